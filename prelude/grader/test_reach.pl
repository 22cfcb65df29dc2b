% test_reach.pl: what the tests call, as far as their text shows. No submission is loaded yet.
%
% A node is given(Module:Name/Arity) for a predicate of the teacher's, library(Module:Name/Arity),
% submitted for any that nobody defines, or unknown for a goal that is a variable. handed(Name) is a
% name in an argument of the submission's, which may be a closure for it to call.
% face(Module) is the prefix of a goal such as lists:member(X, Xs).
:- module(test_reach, [goal_node/2, reached/2]).
:- import_only.

:- use_module(goal_terms).
:- use_module(names).

:- dynamic known_calls/2.

% goal_node(+Module:Goal, -Node): Goal calls Node without another clause in between.
goal_node(Qualified, Node) :-
    strip_module(Qualified, Module, Goal),
    (   ( \+ callable(Goal) ; Goal = _:_ )
    ->  Node = unknown
    ;   '$resolve'(Module:Goal, Owner)
    ->  functor(Goal, Name, Arity),
        (   (   goal_origin(Module:Goal, program)
            ->  Node = given(Owner:Name/Arity)
            ;   Node = library(Owner:Name/Arity)
            )
        ;   declared_name(Owner, Module),
            '$library'(_, Owner, _),
            Node = face(Module)
        ;   inner_goal(Module:Goal, Inner),
            goal_node(Module:Inner, Node)
        )
    ;   (   Node = submitted
        ;   sub_term(Part, Goal),
            Part \== Goal,
            ( compound(Part) -> compound_name_arity(Part, Name, _) ; atom(Part), Name = Part ),
            Node = handed(Name)
        )
    ).

inner_goal(Module:Goal, Inner) :-
    (   compound(Goal),
        compound_name_arguments(Goal, >>, [_, Body|_])
    ->  Inner = Body
    ;   goal_position(Module:Goal, Index, Specifier),
        arg(Index, Goal, Closure),
        ( Specifier == (//) -> Count = 2 ; Specifier == (^) -> Count = 0 ; Count = Specifier ),
        length(Extra, Count),
        ignore(with_arguments(Closure, Extra, Inner))
    ).

% reached(+Start, -Nodes): the nodes of the list Start, and all that their clauses lead to.
reached(Start, Nodes) :-
    sort(Start, Sorted),
    spread(Sorted, Sorted, Nodes).

spread([], Nodes, Nodes).
spread([Node|Others], Seen, Nodes) :-
    findall(Next, ( member(given(Caller), [Node|Others]), calls(Caller, Next) ), Found),
    sort(Found, Sorted),
    ord_union(Seen, Sorted, More, New),
    spread(New, More, Nodes).

calls(Module:Name/Arity, Node) :-
    (   known_calls(Module:Name/Arity, Nodes)
    ->  true
    ;   functor(Head, Name, Arity),
        findall(Called,
                (   '$clause_source'(Module:Head, Body, _, _, _),
                    Body \== true,
                    goal_node(Module:Body, Called)
                ),
                All),
        sort(All, Nodes),
        assertz(known_calls(Module:Name/Arity, Nodes))
    ),
    member(Node, Nodes).
