% tabling.pl: predicates that remember their answers, so that left recursion ends.
%
% The machine sends each call of a tabled predicate to '$tabled_call'/1. The first call of a
% variant runs the clauses to their end and keeps the answers in a table, and every call then reads
% that table. A recursive call reads the table while it is being filled. If an answer comes after
% such a reader has finished, the table whose clause it was is due to run again, and the reader then
% goes on from where it stopped. builtin/tabling.c keeps the books, also of the negations that
% a loop leaves undecided (see wfs.pl).
:- module(tabling,
          [ (table)/1, untable/1, current_table/2, tnot/1, abolish_table_subgoals/1,
            '$tabled_call'/1, '$untabled_call'/1, '$has_modes'/1
          ]).
:- use_module(goal_terms).

:- meta_predicate table(:), untable(:), current_table(:, -), tnot(0).
:- dynamic moded/7.     % Head, Module, Index: its plain arguments, Wanted: its moded ones,
                        % Call: Head with new variables for those, Values: the variables, Modes

%!  table(:Specifications) is det.
%   Makes these predicates remember their answers, and give each once. Left recursion then ends.
%   A specification is Name/Arity, Name//Arity, or a head such as cost(_, _, min), which keeps one
%   value for each choice of the other arguments: min, max, sum, first, last, po(Name/2) or
%   lattice(Name/3).
table(Specifications) :-
    must_be(acyclic, Specifications),
    forall(specified(Specifications, user, [], Pattern, Module, Options),
           declare(Pattern, Module, Options)),
    abolish_all_tables.

%!  untable(:Specifications) is det.
%   Makes these tabled predicates plain ones again, and forgets all tables.
untable(Specifications) :-
    must_be(acyclic, Specifications),
    forall(specified(Specifications, user, [], Pattern, Module, _), undeclare(Pattern, Module)).

undeclare(Pattern, Context) :-
    general(Pattern, Head),
    (   '$resolve'(Context:Head, Module)
    ->  sig_atomic(forget_declaration(Head, Module))
    ;   true
    ).

forget_declaration(Head, Module) :-
    (   '$untable'(Module:Head)
    ->  retractall(moded(Head, Module, _, _, _, _, _)),
        abolish_all_tables
    ;   true
    ).

% specified(+Specifications, +Outer, +OuterOptions, -Pattern, -Module, -Options): each in turn.
specified(Qualified, Outer, Given, Pattern, Owner, Options) :-
    strip_module(Outer:Qualified, Module, Specification),
    must_be(nonvar, Specification),
    (   Specification == []
    ->  fail
    ;   ( Specification = [First|Rest] ; Specification = (First, Rest) )
    ->  ( Part = First ; Part = Rest ),
        specified(Part, Module, Given, Pattern, Owner, Options)
    ;   Specification = as(Inner, Written)
    ->  add_options(Written, Given, More),
        specified(Inner, Module, More, Pattern, Owner, Options)
    ;   ( Specification = Named/Count, Extra = 0 ; Specification = Named//Count, Extra = 2 )
    ->  strip_module(Module:Named, Owner, Name),
        must_be(atom, Name),
        must_be(nonneg, Count),
        Arity is Count + Extra,
        functor(Pattern, Name, Arity),
        Options = Given
    ;   callable(Specification)
    ->  Pattern-Owner-Options = Specification-Module-Given
    ;   type_error(predicate_indicator, Specification)
    ).

% Only `dynamic` does anything. The options that are refused would change the answers.
add_options(Written, Given, Options) :-
    must_be(nonvar, Written),
    (   Written = (First, Rest)
    ->  add_options(First, Given, More),
        add_options(Rest, More, Options)
    ;   memberchk(Written, [variant, subsumptive, shared, private, dynamic])
    ->  Options = [Written|Given]
    ;   domain_error(table_option, Written)
    ).

declare(Pattern, Module, Options) :-
    Pattern =.. [Name|Specifiers],
    split_arguments(Specifiers, Module, Arguments, CallArguments, Wanted, Values, Modes),
    maplist(plain_argument, Arguments, CallArguments, Plain),
    Index =.. [Name|Plain],
    Head =.. [Name|Arguments],
    Call =.. [Name|CallArguments],
    ( memberchk(dynamic, Options) -> '$declare'(Module:Head, dynamic) ; true ),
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
mode(sum, _, sum).
mode(lattice(Join), Module, lattice(Closure)) :-
    closure(Join, Module, 3, Closure).
mode(po(Order), Module, po(Closure)) :-
    closure(Order, Module, 2, Closure).

closure(Qualified, Outer, Arity, Module:Name) :-
    strip_module(Outer:Qualified, Inner, Written),
    nonvar(Written),
    (   Written = Named/Count
    ->  Count == Arity,
        strip_module(Inner:Named, Module, Name)
    ;   Module = Inner,
        ( compound(Written) -> compound_name_arity(Written, Name, Arity) ; Name = Written )
    ),
    atom(Name).

%!  current_table(:Goal, -Table) is nondet.
%   There is a table for the variants of Goal, whose number is Table. A variable finds each table.
current_table(Qualified, Table) :-
    strip_module(Qualified, Context, Goal),
    (   var(Goal)
    ->  '$table_call'(Table, Context:Index),
        ( moded(Head, Context, Index, _, _, _, _) -> Goal = Head ; Goal = Index )
    ;   must_be(callable, Goal),
        '$resolve'(Context:Goal, Module),
        ( moded(Goal, Module, Index, _, _, _, _) -> true ; Index = Goal ),
        '$table_known'(Module:Index, Table)
    ).

%!  abolish_table_subgoals(+Goal) is det.
%   Forgets the tables of Goal, and with them all others, which may have used its answers.
abolish_table_subgoals(Goal) :-
    must_be(callable, Goal),
    abolish_all_tables.

%!  tnot(:Goal) is semidet.
%   The tabled Goal has no answer. A loop through tnot/1 may leave that undefined.
tnot(Qualified) :-
    strip_module(Qualified, Context, Goal),
    must_be(callable, Goal),
    (   '$resolve'(Context:Goal, Module),
        '$predicate'(Module:Goal, tabled, true)
    ->  negate(Module:Goal)
    ;   Goal == undefined,
        '$resolve'(Context:Goal, Module),
        '$resolve'(system:Goal, Module)
    ->  undefined
    ;   functor(Goal, Name, Arity),
        throw(error(permission_error(tnot, non_tabled_procedure, Name/Arity), context(tnot/1, _)))
    ).

% A moded table may have answers that Goal does not match, and lose those that it does.
negate(Goal) :-
    filled_table(Goal, Table, Answer),
    Goal = Module:Head,
    (   moded(Head, Module, _, _, _, _, _)
    ->  \+ '$table_answer'(Table, Answer),
        (   '$table_is_complete'(Table)
        ->  true
        ;   throw(error(permission_error(tnot, incomplete_table, Head), context(tnot/1, _)))
        )
    ;   '$table_negate'(Table)
    ).

'$tabled_call'(Goal) :-
    filled_table(Goal, Table, Answer),
    '$table_answer'(Table, Answer).

% '$untabled_call'(+Module:Goal): the machine runs the clauses of Goal in place of this one.
'$untabled_call'(_).

'$has_modes'(Context:Goal) :-
    '$resolve'(Context:Goal, Module),
    \+ \+ moded(Goal, Module, _, _, _, _, _).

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
    \+ add_answers(Work),
    run_due(Table).

run_due(Table) :-
    (   \+ \+ ( '$table_next'(Table, Call), run_again(Call) )
    ->  run_due(Table)
    ;   true
    ).

% The call of a moded table has [] for each moded argument, and so is one of its own heads.
run_again(Call) :-
    find_table(Call, _, _, _, Work),
    \+ add_answers(Work).

% Fails when the clauses have no more.
add_answers(collect(Goal, Answer)) :-
    '$untabled_call'(Goal),
    '$table_add'(Answer),
    fail.
add_answers(improve(Goal, Key, Values, Modes)) :-
    '$untabled_call'(Goal),
    (   ignores_repeats(Modes)
    ->  true
    ;   memberchk(sum, Modes)
    ->  '$table_offer_part'(Key-Values)
    ;   '$table_offer'(Key-Values)
    ),
    (   '$table_best'(Key, Key-Old)
    ->  join_all(Modes, Old, Values, Best),
        Best \=@= Old
    ;   Best = Values
    ),
    Modes = [Mode|_],
    Best = [Value|_],
    '$table_replace'(Key, Key-Best, Mode, Value),
    fail.

% A later run finds old answers again, and they must not count as new.
ignores_repeats([]).
ignores_repeats([Mode|Modes]) :-
    atom(Mode),
    Mode \== last,
    Mode \== sum,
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
join(sum, Old, New, Sum) :-
    Sum is Old + New.
join(po(Order), Old, New, Best) :-
    ( call(Order, Old, New) -> Best = Old ; Best = New ).
join(lattice(Join), Old, New, Best) :-
    once(call(Join, Old, New, Best)).
