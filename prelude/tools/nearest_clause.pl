% nearest_clause.pl: the clause whose head comes closest to a goal that it does not match.
%
% That is the head with the fewest arguments of another shape, as [] is to a longer list, then with
% the fewest that differ at all, and then the one whose first such argument is most like the goal's.
% It is given as nearest(Head, Index), with Head a snapshot.
:- module(nearest_clause, [has_clause/1, mismatch/2, near_miss/2]).
:- import_only.

:- use_module(clause_origins).
:- use_module(goal_terms).

most(clauses, 200).

has_clause(Head) :-
    \+ \+ '$clause_source'(Head, _, _, _, _).

% mismatch(+Module:Goal, -Reason): no_match(Lacking, Nearest). Lacking is the number of an argument
% that no head has, or together.
mismatch(Module:Goal, no_match(Lacking, Nearest)) :-
    (   compound(Goal),
        '$arg'(Index, Goal, Argument),
        general(Goal, General),
        arg(Index, General, Argument),
        \+ has_clause(Module:General)
    ->  Lacking = Index
    ;   Lacking = together
    ),
    ( nearest(Module:Goal, _, Nearest) -> true ; Nearest = none ).

% near_miss(+Module:Goal, -Nearest): one argument differs, and it has the right shape.
near_miss(Goal, Nearest) :-
    nearest(Goal, Distance, Nearest),
    Distance = distance(0, 1, _).

nearest(Module:Goal, Distance, nearest(Snapshot, Index)) :-
    compound(Goal),
    findall(Far-found(Number, Source),
            ( candidate(Module:Goal, Source), distance(Goal, Source, Number, Far) ),
            Found),
    keysort(Found, [Distance-found(Index, source(Head, Stored, File, Line, Offset))|_]),
    '$resolve'(Module:Goal, Owner),
    '$written_body'(Stored, Owner, Body),
    clause_origin(File, Line, Offset, (Head :- Body), Where, Names),
    snapshot(Head, Names, Where, Snapshot).

% The first clauses, and in a large table the first that have one of the goal's constants.
candidate(Module:Goal, source(Head, Stored, File, Line, Offset)) :-
    general(Goal, Head),
    (   true
    ;   '$arg'(Index, Goal, Argument),
        atomic(Argument),
        arg(Index, Head, Argument),
        general(Goal, Any),
        most(clauses, Many),
        \+ \+ call_nth('$clause_source'(Module:Any, _, _, _, _), Many)
    ),
    most(clauses, Most),
    limit(Most, '$clause_source'(Module:Head, Stored, File, Line, Offset)).

distance(Goal, source(Head, _, _, _, _), Index, distance(Shapes, Count, Unlike)) :-
    copy_term(Goal-Head, Wanted-Offered),
    functor(Goal, _, Arity),
    numlist(1, Arity, Indexes),
    exclude(unify_argument(Wanted, Offered), Indexes, Differing),
    Differing = [Index|_],
    length(Differing, Count),
    include(has_another_shape(Goal, Head), Differing, Misshapen),
    length(Misshapen, Shapes),
    arg(Index, Wanted, Mine),
    arg(Index, Offered, Theirs),
    likeness(Mine, Theirs, Likeness),
    Unlike is -Likeness.

unify_argument(Goal, Head, Index) :-
    arg(Index, Goal, Argument),
    arg(Index, Head, Argument).

has_another_shape(Goal, Head, Index) :-
    arg(Index, Goal, Mine),
    arg(Index, Head, Theirs),
    Mine \= Theirs,
    likeness(Mine, Theirs, 0).

% Terms of one shape are alike, and names the more so the more letters they share.
likeness(First, Second, Likeness) :-
    (   number(First), number(Second)
    ->  Likeness = 1
    ;   atomic(First), atomic(Second), First \== [], Second \== []
    ->  string_chars(First, Letters),
        string_chars(Second, Others),
        intersection(Letters, Others, Shared),
        length(Shared, Count),
        Likeness is Count + 1
    ;   compound(First), compound(Second)
    ->  ( general(First, Shape), subsumes_term(Shape, Second) -> Likeness = 2 ; Likeness = 1 )
    ;   Likeness = 0
    ).
