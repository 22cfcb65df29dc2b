% residuals.pl: the goals that say what is still required of a variable.
%
% A constraint is known to all its variables, and is shown by the first of them.
:- module(clpfd_residuals, [residual_goals/2]).
:- import_only.

:- use_module(clpfd_domain).
:- use_module(clpfd_linear).
:- use_module(clpfd_store).

residual_goals(X, Goals) :-
    record(X, fd(Domain, _, _, OnValue, OnBounds, OnDomain, _, _)),
    append([OnValue, OnBounds, OnDomain], Watchers),
    convlist(shown(X), Watchers, Found),
    list_to_set(Found, Constraints),
    (   Domain == [inf-sup],
        ( Constraints \== [] ; member(Watcher, Watchers), goal_of(Watcher, X, _) )
    ->  Goals = Constraints
    ;   domain_term(Domain, Term),
        Goals = [X in Term|Constraints]
    ).

shown(X, Watcher, Goal) :-
    goal_of(Watcher, X, Goal),
    (   Goal = custom(_)    % Its first variable may not know it, so whichever comes first shows it.
    ->  \+ arg(1, Watcher, shown),
        setarg(1, Watcher, shown)
    ;   term_variables(Goal, [First|_]),
        First == X
    ).

goal_of(differs(Y, Offset), X, Goal) :-
    var(Y),
    domain(X, Own),
    domain(Y, Other),
    shifted(Own, Offset, Taken),
    \+ domain_intersection(Taken, Other, 0),
    (   Offset =:= 0
    ->  msort([X, Y], [First, Second]), Goal = (First #\= Second)
    ;   Offset > 0
    ->  Goal = (Y #\= X + Offset)
    ;   Opposite is -Offset, Goal = (X #\= Y + Opposite)
    ).
goal_of(apart(Y, Distance), X, abs(First - Second) #\= Distance) :-
    var(Y),
    msort([X, Y], [First, Second]).
goal_of(among(Before, After), X, all_different(Xs)) :-
    reverse(Before, Start),
    append(Start, [X|After], Xs),
    term_variables(Xs, [_, _|_]),
    \+ ( record(X, Record), arg(6, Record, Watchers),
         member(propagator(_, distinct(Same)), Watchers), Same == Xs ).
goal_of(propagator(Shared), X, Goal) :-
    goal_of(Shared, X, Goal).
goal_of(propagator(State, Constraint), _, Goal) :-
    State \== retired,
    constraint_goal(Constraint, Goal).

constraint_goal(linear(Relation, Terms, Constant), Goal) :-
    sum_goal(Relation, Terms, Constant, Goal).
constraint_goal(offset(X, Y, Offset), Goal) :-
    ( Offset > 0 -> Goal = (Y + Offset #= X) ; Size is -Offset, Goal = (X + Size #= Y) ).
constraint_goal(mirror(X, Y, Sum), X + Y #= Sum).
constraint_goal(function(Function, Z), Goal) :-
    (   Function = X * Y, X == Y
    ->  Goal = (X ^ 2 #= Z)
    ;   memberchk(Function, [abs(_), min(_, _), max(_, _)])
    ->  Goal = (Z #= Function)
    ;   Goal = (Function #= Z)
    ).
constraint_goal(partial(Function, Z, Defined), Function #= Z #<==> Defined).
constraint_goal(reified(Relation, Terms, Constant, Truth, Shown), Goal #<==> Truth) :-
    ( Shown == sum -> sum_goal(Relation, Terms, Constant, Goal) ; Goal = Shown ).
constraint_goal(membership(X, Domain, Truth), X in Term #<==> Truth) :-
    domain_term(Domain, Term).
constraint_goal(order(Order, X, Y), zcompare(Order, X, Y)) :-
    var(Order).
constraint_goal(distinct(Xs), all_distinct(Xs)).
constraint_goal(element(Index, List, Value), element(Index, List, Value)).
constraint_goal(tuple(Tuple, Rows), tuples_in([Tuple], Rows)).
constraint_goal(cardinality(Xs, Pairs), global_cardinality(Xs, Pairs)).
constraint_goal(custom(Constraint), custom(Constraint)).
constraint_goal(circuit(Xs), circuit(Xs)).
constraint_goal(cumulative(Tasks, Limit), cumulative(Tasks, [limit(Limit)])).

sum_goal(Relation, Given, Before, Goal) :-
    simplified(Given, Before, Terms, Constant),
    sides(Terms, Added, Subtracted),
    Opposite is -Constant,
    (   Added == []
    ->  side(Subtracted, 0, Left), Right = Constant,
        memberchk(Relation-Operator, [(=)-(#=), (\=)-(#\=), (=<)-(#>=)])
    ;   Relation == (=<), Constant =:= 0, Added = [_], Subtracted = [_]
    ->  side(Subtracted, 0, Left), side(Added, 0, Right), Operator = (#>=)
    ;   Relation == (=), Added = [Only], var(Only), Subtracted = [_|_],
        \+ ( Constant =:= 0, Subtracted = [Other], var(Other) )
    ->  side(Subtracted, 0, Left), side(Added, Constant, Right), Operator = (#=)
    ;   side(Added, 0, Left), side(Subtracted, Opposite, Right),
        memberchk(Relation-Operator, [(=)-(#=), (\=)-(#\=), (=<)-(#=<)])
    ),
    Goal =.. [Operator, Left, Right].

sides([], [], []).
sides([A*X|Terms], Added, Subtracted) :-
    Size is abs(A),
    ( Size =:= 1 -> Term = X ; Term = Size*X ),
    (   A > 0
    ->  Added = [Term|More], sides(Terms, More, Subtracted)
    ;   Subtracted = [Term|More], sides(Terms, Added, More)
    ).

side([], Constant, Constant).
side([First|Terms], Constant, Side) :-
    foldl(add_term, Terms, First, Sum),
    ( Constant =:= 0 -> Side = Sum ; Side = Sum + Constant ).

add_term(Term, Sum, Sum + Term).
