% sort/2, msort/2, keysort/2 and sort/4.
:- begin_tests(sort).

scattered(Count, Modulus, Pairs) :-
    findall(Key-Index, (between(1, Count, Index), Key is Index * 7919 mod Modulus - 5), Pairs).

ascending([_]) :- !.
ascending([Left, Right|Rest]) :- Left @< Right, ascending([Right|Rest]).

test(every_kind_of_term, Sorted == [X, -1, 1.0, 1, 100000000000000000000, "s", a, f(x)]) :-
    sort([f(x), 1, a, 100000000000000000000, "s", X, 1.0, -1, a], Sorted).
test(msort_keeps_duplicates, Sorted == [a, a, b]) :- msort([a, b, a], Sorted).
test(the_empty_list, Sorted == []) :- sort([], Sorted).
test(keysort_is_stable_at_every_length) :-
    forall(between(1, 200, Count),
           ( scattered(Count, 11, Pairs), keysort(Pairs, Sorted),
             length(Sorted, Count), ascending(Sorted) )).
test(each_order_of_sort_on_a_key,
     all(Sorted == [[1-a, 2-b], [1-a, 1-c, 2-b], [2-b, 1-a], [2-b, 1-a, 1-c]])) :-
    member(Order, [@<, @=<, @>, @>=]),
    sort(1, Order, [1-a, 2-b, 1-c], Sorted).
test(a_key_may_be_a_path, Sorted == [b-f(1), a-f(2)]) :- sort([2, 1], @<, [a-f(2), b-f(1)], Sorted).
test(a_partial_list, error(instantiation_error)) :- msort([a|_], _).
test(an_improper_list, error(type_error(list, [a|b]))) :- sort([a|b], _).
test(keysort_needs_pairs, error(type_error(pair, a))) :- keysort([a], _).
test(an_unknown_order, error(domain_error(order, up))) :- sort(0, up, [], _).
test(a_missing_key, error(existence_error(argument, 2, f(a)))) :- sort(2, @<, [f(a)], _).

:- end_tests(sort).
