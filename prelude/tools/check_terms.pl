% check_terms.pl: the program as it is written, for --check to look at.
%
% A term is known by its Start, the place where it begins. A Layout is as for the option
% subterm_positions of read_term/2, and counts from there.
:- module(check_terms,
          [ start_checking/0, checking/0, written/5, term_order/2, neighbour/3,
            written_clause/4, clause_parts/4, extended/3, inner_layout/3, with_names/3, settled/1,
            in_other_language/1, had_error/0, note_error/0, stop_checking/0
          ]).
:- import_only.

:- use_module(goal_terms).
:- use_module(load_hooks).
:- use_module(loader_state).
:- use_module(sources).
:- use_module(variable_names).

:- meta_predicate settled(0).

:- dynamic
    known/3,            % Hash, Question, true or false
    checking/0,
    had_error/0,        % In loading, so that a definition may be missing
    in_other_language/1,    % Term: such as a CHR rule, which its library checks
    kept/6,             % Offset, Start, Module, Term, Layout, Names
    kept_order/3,       % Offset, Start, Order: apart, since a look-up in kept/6 copies the term
    latest/1,           % Order
    kept_clause/5.      % Name, Arity, Module, Head, Start

start_checking :-
    assertz(checking),
    assertz(latest(0)).

note_error :-
    assertz(had_error).

stop_checking :-
    maplist(retractall,
            [ known(_, _, _), checking, had_error, in_other_language(_), kept(_, _, _, _, _, _),
              kept_order(_, _, _), latest(_), kept_clause(_, _, _, _, _) ]).

% The term is read again at once, while its operators are in force.
'$load_hooks':term_read(Term, Module, Start) :-
    checking,
    callable(Term),
    Start = place(_, _, Offset, _),
    \+ term_order(Start, _),
    once(read_again(Start, Again, Layout, Names)),
    Again =@= Term,
    once(retract(latest(Before))),
    Order is Before + 1,
    assertz(latest(Order)),
    (   once(reading(_, Owner)),
        library_term(Term, Module, Owner)
    ->  assertz(in_other_language(Term))
    ;   assertz(kept_order(Offset, Start, Order)),
        assertz(kept(Offset, Start, Module, Again, Layout, Names)),
        forall(( clause_parts(Term, Head, _, _), indicator(Head, Name/Arity) ),
               assertz(kept_clause(Name, Arity, Module, Head, Start)))
    ).

% written(?Start, -Module, -Term, -Layout, -Names)
written(Start, Module, Term, Layout, Names) :-
    Start = place(_, _, Offset, _),
    kept(Offset, Start, Module, Term, Layout, Names).

term_order(Start, Order) :-
    Start = place(_, _, Offset, _),
    kept_order(Offset, Start, Order).

% neighbour(+Start, +Step, -Other): Step is 1 for the next term, and -1 for the one before.
neighbour(Start, Step, Other) :-
    term_order(Start, Order),
    Wanted is Order + Step,
    kept_order(_, Other, Wanted).

% written_clause(?Name/Arity, ?Module, -Head, -Start): in the order of the text.
written_clause(Name/Arity, Module, Head, Start) :-
    kept_clause(Name, Arity, Module, Head, Start).

% clause_parts(+Term, -Head, -Body, -Hidden): Hidden counts the arguments that a grammar rule adds.
clause_parts(Term, Head, Body, Hidden) :-
    (   Term = (Left --> Body)
    ->  Hidden = 2
    ;   ( Term = (Left :- Body) ; Term = (Left => Body) )
    ->  Hidden = 0
    ;   Term \= (:- _),
        Term \= (?- _),
        Term-true-0 = Left-Body-Hidden
    ),
    callable(Left),
    (   Left = (Plain, _)
    ->  true
    ;   Plain = Left
    ),
    extended(Plain, Hidden, Head).

extended(Closure, Count, Goal) :-
    length(Added, Count),
    with_arguments(Closure, Added, Goal).

% inner_layout(+Index, +Layout, -Part): an argument that is not written has the place of the whole.
inner_layout(Index, Layout, Part) :-
    (   Layout = parentheses_term_position(_, _, Inner)
    ->  inner_layout(Index, Inner, Part)
    ;   Layout = term_position(_, _, _, _, Layouts),
        nth1(Index, Layouts, Found)
    ->  Part = Found
    ;   Layout = brace_term_position(_, _, Found)
    ->  Part = Found
    ;   Part = Layout
    ).

% A ground question about much of the program is worked out only once.
settled(Question) :-
    term_hash(Question, Hash),
    (   known(Hash, Question, Answer)
    ->  true
    ;   ( \+ \+ Question -> Answer = true ; Answer = false ),
        assertz(known(Hash, Question, Answer))
    ),
    Answer == true.

% with_names(+Term, +Names, -Text): Term as it might be written, with its variables' own names.
with_names(Term, Names, Text) :-
    copy_term_nat(Term-Names, Copy-Bindings),
    term_variables(Copy, Variables),
    maplist(written_name(Bindings), Variables, Shown),
    format(string(Text), "~W",
           [Copy, [quoted(true), numbervars(true), spacing(next_argument), max_depth(10),
                   variable_names(Shown)]]).

written_name(Names, Variable, Name = Variable) :-
    ( name_of(Variable, Names, Known) -> Name = Known ; Name = '_' ).
