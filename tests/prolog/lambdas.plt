% Lambdas: those that are compiled as they are loaded, and what the others share.
:- module(lambda_tests, []).
:- use_module(library(yall)).

own_parameter(Sum) :- N = 5, foldl([N, A, R]>>(R is A + N), [1, 2, 3], 0, Sum).
called(Y) :- X = 5, call([X, Z]>>(Z = X), 1, Y).
offsets(N, Xs, Ys) :- maplist([X, Y]>>(Y is X + N), Xs, Ys), maplist([X]>>integer(X), Ys).
unshared(Z) :- maplist([X]>>(Z = X), [1, 2]).
shared(Z, Xs) :- maplist({Z}/[X]>>(Z = X), Xs).
table_of(Rows) :- maplist([X, Row]>>maplist([Y, Z]>>(Z is X * Y), [1, 2], Row), [3, 4], Rows).
firsts(Lists, Xs) :- maplist([List, X]>>( member(X, List), ! ), Lists, Xs).

% Keeps Lambda from being compiled.
run(Lambda, Argument) :- call(Lambda, Argument).

:- begin_tests(lambdas).

test(a_parameter_is_its_own, Sum-Y == 6-1) :- own_parameter(Sum), called(Y).
test(a_value_of_the_clause_is_seen, Ys == [11, 12]) :- offsets(10, [1, 2], Ys).
test(a_variable_of_the_clause_is_not_bound, true(var(Z))) :- unshared(Z).
test(a_free_variable_is_bound, Z == 1) :- shared(Z, [1, 1]), \+ shared(_, [1, 2]).
test(lambdas_nest, Rows == [[3, 6], [4, 8]]) :- table_of(Rows).
test(a_cut_is_local, all(Xs == [[a, c]])) :- firsts([[a, b], [c, d]], Xs).
test(the_body_of_a_clause_can_be_called, Ys == [3]) :- clause(offsets(2, [1], Ys), Body), Body.
test(a_listing_shows_what_was_written) :-
    with_output_to(string(Text), listing(offsets/3)),
    once(sub_string(Text, _, _, _, "[X, Y]>>(Y is X+N)")).

test(what_is_ground_is_not_copied) :-
    numlist(1, 1000, List), Lambda = [X]>>(X = List),
    run(Lambda, First), run(Lambda, Second), same_term(First, List), same_term(Second, List).
test(a_free_term_is_not_copied, Count == 2) :-
    Counter = counter(0, _), Lambda = {Counter}/[N]>>setarg(1, Counter, N),
    run(Lambda, 2), arg(1, Counter, Count).
test(a_variable_inside_a_free_term_is_shared, X == 1) :- Free = f(X), run({Free}/[Y]>>(X = Y), 1).
test(backtracking_forgets_what_was_ground, true(var(Tail))) :-
    numlist(1, 1000, Numbers), append(Numbers, Tail, List), Lambda = [X]>>(X = List),
    \+ \+ ( Tail = [], run(Lambda, _) ),
    run(Lambda, Copy), length(Copy, 1000), !.
test(sharing_is_kept, true(Copy =@= Tree)) :-
    length(Levels, 200), foldl([_, Half, Half + Half]>>true, Levels, _, Tree),
    run([X]>>(X = Tree), Copy), Copy \== Tree.
test(a_cyclic_term_is_copied, true(Variable \== New)) :-
    Term = f(Term, Variable), run([X]>>(X = Term), f(_, New)).

:- end_tests(lambdas).
