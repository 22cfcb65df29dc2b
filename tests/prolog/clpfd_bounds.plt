% library(clpfd): the bounds that each function gives its operands, and long chains of constraints.
:- use_module(library(clpfd)).

:- begin_tests(clpfd_bounds).

test(an_operand_can_be_labelled, [forall(solutions(X, Goal, Expected)), Found == Expected]) :-
    findall(X, ( Goal, term_variables(X, Variables), label(Variables) ), Found).

test(each_function_agrees_with_enumeration, [forall(between(1, 400, Seed)), Found == Expected]) :-
    set_random(seed(Seed)),
    random_member(Function, [ X * Y, X // Y, X div Y, X mod Y, X rem Y, X ^ Y, X << Y, X >> Y,
                              X /\ Y, X \/ Y, X xor Y, X ^ X, X mod X, X >> X, \ X, sign(X), msb(X),
                              lsb(X), popcount(X) ]),
    maplist(random_range, [XDomain, YDomain, ZDomain]),
    findall([X, Y, Z], ( value_in(XDomain, X), value_in(YDomain, Y),
                         Z #= Function, Z in ZDomain, abs(Z) =< 12 ), Expected),
    findall([X, Y, Z], ( X in XDomain, Y in YDomain, Z in ZDomain, Z #= Function,
                         [X, Y, Z] ins -12..12, label([X, Y, Z]) ), Found).

test(a_chain_takes_linear_work, [forall(chain_of(Size, Goal)), true(Large < 5 * Small)]) :-
    work(Size, 500, Goal, Small),
    work(Size, 2000, Goal, Large).

test(chain_takes_linear_work_on_finite_domains, true(Large < 5 * Small)) :-
    Goal = ( length(Xs, Size), Xs ins 1..10000, chain(Xs, #<) ),
    work(Size, 500, Goal, Small),
    work(Size, 2000, Goal, Large).

test(a_long_chain_shows_its_bounds, Shown == [499, 499..sup, clpfd:(Copy in 499..sup)]) :-
    falling(500, [First|_]),
    findall(Least, fd_inf(First, Least), [Least]),
    findall(Domain, fd_dom(First, Domain), [Domain]),
    copy_term(First, Copy, Goals),
    once(( member(Goal, Goals), Goal = clpfd:(X in _), X == Copy )),
    Shown = [Least, Domain, Goal].
test(a_long_chain_fails_at_once, fail) :- falling(500, [First|_]), First #< 499.
test(a_long_chain_fixes_its_values, Last == 0) :-
    falling(500, Xs), Xs = [First|_], First #< 500, last(Xs, Last).
test(a_truth_sees_a_long_chain_grow, Truth == 1) :-
    length(Xs, 300), Xs = [First|_], Xs ins 0..sup, First #> 298 #<==> Truth, chain(Xs, #>).
test(a_later_truth_sees_a_long_chain, Truth == 1) :-
    falling(300, [First|_]), First #> 298 #<==> Truth.

:- end_tests(clpfd_bounds).

solutions(X, 100 // X #= 7, [13, 14]).
solutions(X, 100 div X #= -8, [-14, -13]).
solutions(X, X // -3 #= 2, [-8, -7, -6]).
solutions(X, 17 mod X #= 5, [6, 12]).
solutions(X, 17 rem X #= 5, [-12, -6, 6, 12]).
solutions(B-E, B ^ E #= 81, [-9-2, -3-4, 3-4, 9-2, 81-1]).
solutions(X, -2 ^ X #= -32, [5]).
solutions(X, X << 3 #= 40, [5]).
solutions(X, X >> 1 #= -3, [-6, -5]).
solutions(X, 3 << X #= 96, [5]).
solutions(X, 100 >> X #= 12, [3]).
solutions(X, X \/ 4 #= 5, [1, 5]).
solutions(X, X xor 5 #= 3, [6]).
solutions(X, \ X #= 4, [-5]).
solutions(X, msb(X) #= 2, [4, 5, 6, 7]).

random_range(Domain) :-
    random_between(-12, 12, Low),
    random_between(Low, 12, High),
    random_member(Domain, [Low..High, Low..High, Low..Low, Low..sup, inf..High, inf..sup]).

value_in(Domain, X) :-
    between(-12, 12, X),
    X in Domain.

work(Size, Value, Goal, Inferences) :-
    findall(Count, ( Size = Value, statistics(inferences, Before), once(Goal),
                     statistics(inferences, After), Count is After - Before ), [Inferences]).

chain_of(Size, ( length(List, Size), guarded_length(Guard, List, Length), Length == Size )) :-
    member(Guard, [#>, #\=]).
chain_of(Size, ( length(List, Size), guarded_sum(List, Sum), fd_inf(Sum, Size) )).
chain_of(Size, ( length(Xs, Size), Xs ins Domain, chain(Xs, Order) )) :-
    member(Domain-Order, [(0..sup)-(#>), (inf..0)-(#<)]).
chain_of(Size, ( falling(Size, [First|_]), First #< Size, integer(First) )).

guarded_length(_, [], 0).
guarded_length(Guard, [_|Xs], N) :- call(Guard, N, 0), N #= M + 1, guarded_length(Guard, Xs, M).

guarded_sum([], 0).
guarded_sum([X|Xs], Sum) :- X #> 0, Sum #> 0, Sum #= X + Rest, guarded_sum(Xs, Rest).

falling(Size, Xs) :- length(Xs, Size), Xs ins 0..sup, chain(Xs, #>).
