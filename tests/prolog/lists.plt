% library(lists), length/2 and memberchk/2. A test that is not marked nondet leaves no choice point.
:- begin_tests(lists).

test(length_measures, Length == 2) :- length([a, b], Length).
test(length_builds, List =@= [a, _, _]) :- List = [a|_], length(List, 3).
test(length_enumerates, Tail-Length =@= [_, _]-3) :- length([a|Tail], Length), Length > 2, !.
test(length_cannot_shorten, fail) :- length([a, b|_], 1).
test(a_list_is_not_its_own_length, fail) :- length(List, List).
test(length_is_not_negative, error(domain_error(not_less_than_zero, -1))) :- length(_, -1).
test(length_refuses_a_cycle, error(type_error(list, _))) :- List = [a|List], length(List, _).
test(length_refuses_the_absurd, error(resource_error(_))) :- length(_, 100000000000000000000).

test(memberchk_takes_the_first_match, Value == 2) :- memberchk(b-Value, [a-1, b-2, b-3]).
test(memberchk_undoes_a_near_match, X == 2) :- memberchk(f(X, b), [f(1, a), f(2, b)]).
test(memberchk_compares_boxed_values) :- memberchk(2.5, [1.5, "s", 2.5]), \+ memberchk(1, [1.0]).
test(memberchk_extends_a_partial_list, Tail =@= [b|_]) :- memberchk(b, [a|Tail]).
test(memberchk_refuses_a_cycle, error(type_error(list, _))) :- List = [a|List], memberchk(b, List).

test(member_enumerates, all(X == [a, b])) :- member(X, [a, b]).
test(member_is_determinate_on_the_last) :- member(b, [a, b]).
test(append_splits, all(Front == [[], [a], [a, b]])) :- append(Front, _, [a, b]).
test(append_many, Whole == [a, b, c]) :- append([[a], [], [b, c]], Whole).
test(prefix, all(Front == [[], [a]])) :- prefix(Front, [a]).
test(select_removes, all(X-Rest == [a-[b], b-[a]])) :- select(X, [a, b], Rest).
test(select_inserts, all(List == [[x, a], [a, x]])) :- select(x, List, [a]).
test(select_replaces, all(List == [[x, b, a], [a, b, x]])) :- select(a, [a, b, a], x, List).
test(selectchk_takes_only_the_first, fail) :- selectchk(a, [a, b, a], [a, b]).
test(nextto, all(Pair == [a-b, b-c])) :- Pair = Left-Right, nextto(Left, Right, [a, b, c]).
test(delete_binds_nothing, Rest-X =@= [g]-_) :- delete([f(1), g, f(2)], f(X), Rest).
test(nth_reaches_every_place, Picked == List) :-
    numlist(1, 20, List), findall(X, (between(0, 30, Index), nth1(Index, List, X)), Picked).
test(nth_picks, X-Y == b-a) :- nth0(1, [a, b], X), nth1(1, [a, b], Y).
test(nth_searches, all(Index == [1, 3])) :- nth1(Index, [a, b, a], a).
test(nth_outside_fails, fail) :- member(Index, [-1, 0, 2]), nth1(Index, [a], _).
test(nth_needs_an_integer, error(type_error(integer, one))) :- nth0(one, [a], _).
test(nth_removes, X-Rest == b-[a, c]) :- nth1(2, [a, b, c], X, Rest).
test(nth_inserts, List == [a, x, b]) :- nth0(1, List, x, [a, b]).
test(last, Last == c) :- last([a, b, c], Last).
test(reverse_works_backwards, all(List == [[b, a]])) :- reverse(List, [a, b]).
test(permutations_come_in_order, all(List == [`abc`, `acb`, `bac`, `bca`, `cab`, `cba`])) :-
    permutation(`abc`, List).
test(permutation_works_backwards, all(List == [`abc`, `acb`, `bac`, `cab`, `bca`, `cba`])) :-
    permutation(List, `abc`).
test(flatten_keeps_variables, Flat == [a, X, b, Tail]) :- flatten([a, [[X], []], b|Tail], Flat).
test(clumped, Runs == [a-2, b-1, a-1]) :- clumped([a, a, b, a], Runs).
test(extremes_of_terms, Max-Min == f(x)-1) :-
    max_member(Max, [a, f(x), 1]), min_member(Min, [a, f(x), 1]).
test(extremes_of_numbers, Max-Min-Sum == 3-0.5-5.5) :-
    List = [2, 3, 0.5], max_list(List, Max), min_list(List, Min), sum_list(List, Sum).
test(nothing_has_no_maximum, fail) :- max_list([], _).
test(a_sum_needs_a_list, error(instantiation_error)) :- sum_list(_, _).
test(numlist, List == [2, 3, 4]) :- numlist(2, 4, List).
test(an_empty_numlist_fails, fail) :- numlist(2, 1, _).
test(list_to_set_keeps_first_places, Set == [b, X, 1, 1.0, a]) :-
    list_to_set([b, X, 1, 1.0, b, X, a], Set).
test(is_set) :- is_set([a, _, _]), \+ is_set([a, b, a]), \+ is_set([a|_]).
test(set_operations, [Union, Common, Rest] == [[a, c, b], [b], [a]]) :-
    union([a, b], [c, b], Union), intersection([a, b], [c, b], Common),
    subtract([a, b], [c, b], Rest).
test(subset) :- subset([b, a], [a, b, c]), \+ subset([d], [a]).
test(memberchk_looks_past_terms_that_differ_late_or_not_at_all, Found == [e, 2.5, [z]]) :-
    memberchk([a, b, c, d, Last, y], [[a, b], [a, b, c, d, x, x], [a, b, c, d, e, y]]),
    memberchk(s(1, Float, "b"), [s(1, 1.5, "a"), s(1, 2.5), s(1, 2.5, "b")]),
    memberchk([f(), q|Tail], [[f(), p], [f(), q, z]]),
    Found = [Last, Float, Tail].

:- end_tests(lists).
