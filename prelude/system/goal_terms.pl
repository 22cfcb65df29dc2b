% goal_terms.pl: goals as data: their control constructs, their arguments and their predicates.
:- module(goal_terms,
          [ indicator/2, general/2, is_control/1, is_arithmetic/1, map_body/3, goal_body/2,
            goal_specifiers/2, goal_position/3, with_arguments/3, goal_origin/2, as_received/3,
            borrows_context/2
          ]).
:- import_only.

:- meta_predicate map_body(2, +, -).

% indicator(+Term, ?Name/Arity): as functor/3, which refuses a term such as f().
indicator(Term, Name/Arity) :-
    (   compound(Term)
    ->  compound_name_arity(Term, Name, Arity)
    ;   Name/Arity = Term/0
    ).

% general(+Goal, -General): with a new variable for each argument.
general(Goal, General) :-
    functor(Goal, Name, Arity),
    functor(General, Name, Arity).

% connective(+Goal, -First, -Second, -Rebuilt, ?NewFirst, ?NewSecond)
connective((A, B), A, B, (C, D), C, D).
connective((A ; B), A, B, (C ; D), C, D).
connective('|'(A, B), A, B, (C ; D), C, D).
connective((A -> B), A, B, (C -> D), C, D).
connective((A *-> B), A, B, (C *-> D), C, D).

is_control(Goal) :-
    nonvar(Goal),
    ( connective(Goal, _, _, _, _, _) -> true ; Goal = (\+ _) ).

is_arithmetic(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, 2),
    memberchk(Name, [is, <, >, =<, >=, =:=, =\=]).

% map_body(:Change, +Body, -Changed): changes each goal between the connectives. \+ is such a goal.
map_body(Change, Body, Changed) :-
    (   nonvar(Body),
        connective(Body, First, Second, Changed, NewFirst, NewSecond)
    ->  map_body(Change, First, NewFirst),
        map_body(Change, Second, NewSecond)
    ;   call(Change, Body, Changed)
    ).

% goal_body(+Goal, -Body): Goal as a clause would keep it. Fails if some part cannot be called.
goal_body(Goal, Body) :-
    map_body(as_kept, Goal, Body).

as_kept(Goal, Kept) :-
    ( var(Goal) -> Kept = call(Goal) ; callable(Goal), Kept = Goal ).

% goal_specifiers(+Module:Goal, -Specifiers): one for each argument, as meta_predicate/1 has them.
% Fails unless Goal calls a meta-predicate. It is resolved first, because predicate_property/2 would
% bind a goal such as M:G to each predicate in turn.
goal_specifiers(Qualified, Specifiers) :-
    '$resolve'(Qualified, Owner),
    strip_module(Qualified, _, Goal),
    '$predicate'(Owner:Goal, meta, _),
    predicate_property(Owner:Goal, meta_predicate(Declaration)),
    Declaration =.. [_|Specifiers].

is_goal_specifier(Specifier) :-
    ( integer(Specifier) -> true ; memberchk(Specifier, [^, //]) ).

% goal_position(+Module:Goal, -Index, -Specifier): this argument of Goal is a goal or a closure.
goal_position(Goal, Index, Specifier) :-
    goal_specifiers(Goal, Specifiers),
    nth1(Index, Specifiers, Specifier),
    is_goal_specifier(Specifier).

% as_received(+Caller, +Owner:Goal, -Head): Goal as its clauses get it when the module Caller calls
% it. Each meta-argument has just one module in front, as in compiled code.
as_received(Caller, Owner:Goal, Head) :-
    (   '$predicate'(Owner:Goal, meta, _)
    ->  goal_specifiers(Owner:Goal, Specifiers),
        Goal =.. [Name|Arguments],
        (   '$private'(Caller), \+ '$private'(Owner), goal_origin(Owner:Goal, program)
        ->  Context = user
        ;   Context = Caller
        ),
        maplist(received(Context), Specifiers, Arguments, Received),
        Head =.. [Name|Received]
    ;   Head = Goal
    ).

received(Caller, Specifier, Argument, Received) :-
    (   ( is_goal_specifier(Specifier) ; Specifier == (:) )
    ->  strip_module(Caller:Argument, Module, Plain),
        ( subsumes_term(_:_, Plain) -> Received = Plain ; Received = Module:Plain )
    ;   Received = Argument
    ).

% with_arguments(+Closure, +Extra, -Goal): what call/N would call. Fails if that is no goal.
with_arguments(Closure, Extra, Goal) :-
    callable(Closure),
    (   Extra == []
    ->  Goal = Closure
    ;   Closure = Module:Inner
    ->  Goal = Module:Extended,
        with_arguments(Inner, Extra, Extended)
    ;   (   compound(Closure)
        ->  compound_name_arguments(Closure, Name, Given)
        ;   Name-Given = Closure-[]
        ),
        append(Given, Extra, Arguments),
        compound_name_arguments(Goal, Name, Arguments)
    ).

% goal_origin(+Module:Goal, ?Origin): the predicate that Goal calls is from the system, a library
% or the program. Fails if there is none.
goal_origin(Qualified, Origin) :-
    '$resolve'(Qualified, Owner),
    strip_module(Qualified, _, Goal),
    (   '$predicate'(Owner:Goal, system, true)
    ->  Origin = system
    ;   '$predicate'(Owner:Goal, library, true)
    ->  Origin = library
    ;   Origin = program
    ).

% borrows_context(+Module, +Owner:Goal): called from Module, the clauses of Goal have a context that
% is not their own module. An interpreter cannot follow that, so it must leave Goal to the machine.
borrows_context(Module, Owner:Goal) :-
    Module \== Owner,
    '$predicate'(Owner:Goal, module_transparent, true).
