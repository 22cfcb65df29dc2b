% tabling.pl: predicates that remember their answers, so that left recursion ends.
%
% The machine sends each call of a tabled predicate to '$tabled_call'/1. The first call of a
% variant runs the clauses to their end and keeps the answers in a table, and every call then reads
% that table. A recursive call reads the table while it is being filled. If an answer comes after
% such a reader has finished, the table whose clause it was is due to run again, and the reader then
% goes on from where it stopped. builtin/tabling.c keeps the books.
:- module(tabling,
          [ (table)/1, tnot/1, abolish_table_subgoals/1, '$tabled_call'/1, '$untabled_call'/1
          ]).

:- meta_predicate table(:), tnot(0).
:- dynamic moded/7.     % Head, Module, Index: its plain arguments, Wanted: its moded ones,
                        % Call: Head with new variables for those, Values: the variables, Modes

%!  table(:Specifications) is det.
%   Makes these predicates remember their answers, and give each once. Left recursion then ends.
%   A specification is Name/Arity, Name//Arity, or a head such as cost(_, _, min), which keeps one
%   value for each choice of the other arguments: min, max, first, last or lattice(Name/3).
table(Specifications) :-
    must_be(acyclic, Specifications),
    declare(Specifications, user),
    abolish_all_tables.

declare(Qualified, Outer) :-
    strip_module(Outer:Qualified, Module, Specification),
    must_be(nonvar, Specification),
    (   Specification == []
    ->  true
    ;   ( Specification = [First|Rest] ; Specification = (First, Rest) )
    ->  declare(First, Module),
        declare(Rest, Module)
    ;   Specification = as(Inner, Option)
    ->  must_be(nonvar, Option),
        (   memberchk(Option, [variant, subsumptive, shared, private])
        ->  declare(Inner, Module)
        ;   domain_error(table_option, Option)
        )
    ;   ( Specification = Named/Count, Extra = 0 ; Specification = Named//Count, Extra = 2 )
    ->  strip_module(Module:Named, Owner, Name),
        must_be(atom, Name),
        must_be(nonneg, Count),
        Arity is Count + Extra,
        functor(Head, Name, Arity),
        declare_head(Head, Owner)
    ;   callable(Specification)
    ->  declare_head(Specification, Module)
    ;   type_error(predicate_indicator, Specification)
    ).

declare_head(Pattern, Module) :-
    Pattern =.. [Name|Specifiers],
    split_arguments(Specifiers, Module, Arguments, CallArguments, Wanted, Values, Modes),
    maplist(plain_argument, Arguments, CallArguments, Plain),
    Index =.. [Name|Plain],
    Head =.. [Name|Arguments],
    Call =.. [Name|CallArguments],
    '$hold',
    '$declare'(Module:Head, tabled),
    retractall(moded(Head, Module, _, _, _, _, _)),
    (   Modes == []
    ->  true
    ;   assertz(moded(Head, Module, Index, Wanted, Call, Values, Modes))
    ),
    '$lift'.

plain_argument(Argument, CallArgument, Plain) :-
    ( Argument == CallArgument -> Plain = Argument ; Plain = [] ).

split_arguments([], _, [], [], [], [], []).
split_arguments([Specifier|Specifiers], Module, [Argument|Arguments], [Value|CallArguments],
                Wanted, Values, Modes) :-
    (   ( var(Specifier) ; Specifier == index ; Specifier == (+) )
    ->  Value = Argument,
        split_arguments(Specifiers, Module, Arguments, CallArguments, Wanted, Values, Modes)
    ;   mode(Specifier, Module, Mode)
    ->  Wanted-Values-Modes = [Argument|MoreWanted]-[Value|MoreValues]-[Mode|MoreModes],
        split_arguments(Specifiers, Module, Arguments, CallArguments,
                        MoreWanted, MoreValues, MoreModes)
    ;   domain_error(tabled_mode, Specifier)
    ).

mode(min, _, min).
mode(max, _, max).
mode(first, _, first).
mode(-, _, first).
mode(last, _, last).
mode(lattice(Qualified), Outer, lattice(Module:Name)) :-
    strip_module(Outer:Qualified, Inner, Join),
    nonvar(Join),
    (   Join = Named/Arity
    ->  Arity == 3,
        strip_module(Inner:Named, Module, Name)
    ;   Module = Inner,
        ( compound(Join) -> compound_name_arity(Join, Name, 3) ; Name = Join )
    ),
    atom(Name).

%!  abolish_table_subgoals(+Goal) is det.
%   Forgets the tables of Goal, and with them all others, which may have used its answers.
abolish_table_subgoals(Goal) :-
    must_be(callable, Goal),
    abolish_all_tables.

%!  tnot(:Goal) is semidet.
%   The tabled Goal has no answer. It is an error if Goal depends on the goal that negates it.
tnot(Qualified) :-
    strip_module(Qualified, Context, Goal),
    must_be(callable, Goal),
    (   '$resolve'(Context:Goal, Module),
        '$predicate'(Module:Goal, tabled, true)
    ->  filled_table(Module:Goal, Table, Answer)
    ;   functor(Goal, Name, Arity),
        throw(error(permission_error(tnot, non_tabled_procedure, Name/Arity), context(tnot/1, _)))
    ),
    \+ '$table_answer'(Table, Answer),
    (   '$table_is_complete'(Table)
    ->  true
    ;   throw(error(permission_error(tnot, incomplete_table, Goal), context(tnot/1, _)))
    ).

'$tabled_call'(Goal) :-
    filled_table(Goal, Table, Answer),
    '$table_answer'(Table, Answer).

% '$untabled_call'(+Module:Goal): the machine runs the clauses of Goal in place of this one.
'$untabled_call'(_).

% filled_table(+Goal, -Table, -Answer): unifying Answer with an answer of Table solves Goal.
filled_table(Goal, Table, Answer) :-
    find_table(Goal, Table, Answer, MustRun, Work),
    (   MustRun == true
    ->  fill(Table, Work)
    ;   true
    ).

find_table(Goal, Table, Answer, MustRun, Work) :-
    Goal = Module:Head,
    (   moded(Head, Module, Index, Wanted, Call, Values, Modes)
    ->  '$table_find'(Module:Index, Table, Key, MustRun),
        Answer = Key-Wanted,
        Work = improve(Module:Call, Key, Values, Modes)
    ;   '$table_find'(Goal, Table, Answer, MustRun),
        Work = collect(Goal, Answer)
    ).

% If a ball cuts this short, the machine abandons the table.
fill(Table, Work) :-
    '$table_begin'(Table),
    \+ ( add_answer(Work), fail ),
    run_due(Table).

run_due(Table) :-
    (   \+ \+ ( '$table_next'(Table, Call), run_again(Call) )
    ->  run_due(Table)
    ;   true
    ).

% The call of a moded table has [] for each moded argument, and so is one of its own heads.
run_again(Call) :-
    find_table(Call, _, _, _, Work),
    \+ ( add_answer(Work), fail ).

add_answer(collect(Goal, Answer)) :-
    '$untabled_call'(Goal),
    '$table_add'(Answer).
add_answer(improve(Goal, Key, Values, Modes)) :-
    '$untabled_call'(Goal),
    (   ignores_repeats(Modes)
    ->  true
    ;   '$table_offer'(Key-Values)
    ),
    (   '$table_best'(Key, Key-Old)
    ->  join_all(Modes, Old, Values, Best),
        Best \=@= Old
    ;   Best = Values
    ),
    Modes = [Mode|_],
    Best = [Value|_],
    '$table_replace'(Key, Key-Best, Mode, Value).

% A later run finds old answers again, and they must not count as new.
ignores_repeats([]).
ignores_repeats([Mode|Modes]) :-
    atom(Mode),
    Mode \== last,
    ignores_repeats(Modes).

join_all([], [], [], []).
join_all([Mode|Modes], [Old|Olds], [New|News], [Best|Bests]) :-
    join(Mode, Old, New, Best),
    join_all(Modes, Olds, News, Bests).

join(min, Old, New, Best) :-
    ( New @< Old -> Best = New ; Best = Old ).
join(max, Old, New, Best) :-
    ( New @> Old -> Best = New ; Best = Old ).
join(first, Old, _, Old).
join(last, _, New, New).
join(lattice(Join), Old, New, Best) :-
    once(call(Join, Old, New, Best)).
