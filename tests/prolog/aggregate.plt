% Aggregates, sequences of answers, and lambdas.
:- begin_tests(aggregate).

age(ann, 31). age(bob, 45). age(cyd, 31). age(dee, 45).

test(count, N == 4) :- aggregate_all(count, age(_, _), N).
test(an_empty_sum, N == 0) :- aggregate_all(sum(_), fail, N).
test(an_empty_maximum, fail) :- aggregate_all(max(_), fail, _).
test(a_maximum_is_evaluated, N == 46) :- aggregate_all(max(A + 1), age(_, A), N).
test(the_first_witness_wins, M == max(45, bob)) :- aggregate_all(max(A, P), age(P, A), M).
test(several, R == r(4, 31, [31, 45])) :- aggregate_all(r(count, min(A), set(A)), age(_, A), R).
test(discriminated, N == 2) :- aggregate_all(count, A, age(_, A), N).
test(grouped, all(A-N == [31-2, 45-2])) :- aggregate(count, P^age(P, A), N).
test(grouped_and_discriminated, N == 152) :- aggregate(sum(A), P, age(P, A), N).
test(an_unbound_template, error(instantiation_error)) :- aggregate_all(_, true, _).
test(foreach_keeps_bindings, L == [a, b]) :-
    length(L, 2), foreach(member(I-X, [1-a, 2-b]), nth1(I, L, X)).

test(limit, all(X == [1, 2])) :- limit(2, between(1, inf, X)).
test(offset, all(X == [3])) :- offset(2, between(1, 3, X)).
test(call_nth, X == 3) :- call_nth(between(1, inf, X), 3).
test(there_is_no_answer_zero, error(domain_error(not_less_than_one, 0))) :- call_nth(true, 0).
test(distinct, all(P == [ann, bob])) :- distinct(A, age(P, A)).
test(distinct_variants, N == 1) :- aggregate_all(count, distinct(X, member(X, [f(_), f(_)])), N).
test(order_by, all(P == [dee, bob, cyd, ann])) :- order_by([desc(A), desc(P)], age(P, A)).
test(group_by, all(L == [[ann, cyd], [bob, dee]])) :- group_by(A, P, age(P, A), L).
test(chunks, all(L == [[1, 2], [3, 4], [5]])) :- findnsols(2, X, between(1, 5, X), L).
test(a_full_last_chunk, all(L == [[1, 2]])) :- findnsols(2, X, between(1, 2, X), L).
test(an_empty_last_chunk, all(L == [[1], []])) :- findnsols(1, X, ( X = 1 ; fail ), L).
test(no_answers, L == []) :- findnsols(2, _, fail, L).

test(a_lambda, L == [1, 4]) :- maplist([X, Y]>>(Y is X * X), [1, 2], L).
test(extra_arguments, L == [2]) :- maplist([X]>>succ(X), [1], L).
test(a_lambda_is_copied, true(var(Y))) :- Lambda = [X]>>(X = Y), call(Lambda, 1).
test(free_variables, Y == 1) :- call({Y}/[X]>>(X = Y), 1).
test(too_many_parameters, error(domain_error(lambda_parameters, _))) :-
    Lambda = [_, _]>>true, call(Lambda, 1).
test(hats, L == [2, 3]) :- maplist(\X^Y^(Y is X + 1), [1, 2], L).

test(gensym, A-B == leaf1-leaf2) :- reset_gensym(leaf), gensym(leaf, A), gensym(leaf, B).
test(flag, A-B == 0-5) :- flag(tally(1), A, A + 5), flag(tally(2), B, 0).
test(records, all(X == [a, c])) :-
    recordz(shelf, b, Reference), recorda(shelf, a), recordz(shelf, c),
    instance(Reference, b), erase(Reference), recorded(shelf, X).

test(a_witnessed_extreme_is_evaluated, Best == max(4, 2)) :-
    aggregate(max(X * 2, X), member(X, [1, 2]), Best).

:- end_tests(aggregate).
