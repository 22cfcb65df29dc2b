% sort/2, msort/2, keysort/2 and sort/4.
:- begin_tests(sort).

scattered(Count, Modulus, Pairs) :-
    findall(Key-Index, (between(1, Count, Index), Key is Index * 7919 mod Modulus - 5), Pairs).

ascending([_]) :- !.
ascending([Left, Right|Rest]) :- Left @< Right, ascending([Right|Rest]).

% Long lists of keys that are alike are sorted by rank. predsort/3 only ever compares.
leaf(narrow, Leaf) :- random_between(-20, 20, Leaf).
leaf(wide, Leaf) :- Leaf is (random(3) - 1) * random(1 << random(61)).
leaf(extreme, Leaf) :- random_member(Value, [-(1 << 60), 1 << 60 - 1, 0, -1]), Leaf is Value.
leaf(float, Leaf) :-
    random_member(Value, [0.0, -0.0, inf, -inf, random_float, -random_float, 1.0e-310]),
    Leaf is Value.
leaf(atom, Leaf) :-
    random_member(Front, ['', a, abcdefg, abcdefgh, 'a\0\', '\xE9\']),
    random_member(Back, ['', '\0\', b, 'B', '\x20AC\']),
    atom_concat(Front, Back, Leaf).
leaf(string, Leaf) :- leaf(atom, Atom), atom_string(Atom, Leaf).
leaf(odd(Kind, Other), Leaf) :- ( random(50) =:= 0 -> Leaf = Other ; leaf(Kind, Leaf) ).

key(bare, Leaf, Leaf).
key(pair, Leaf, Leaf-Digit) :- random_between(0, 2, Digit).
key(deep, Leaf, [f([Leaf], Digit)]) :- random_between(0, 2, Digit).
key(mixed, Leaf, Key) :- random_member(Key, [f(Leaf), f(Leaf), g(Leaf), f(Leaf, 0)]).

random_pairs(Pairs) :-
    set_random(seed(1)),
    NaN is nan,
    member(Kind, [narrow, wide, extreme, float, atom, string, odd(atom, []), odd(float, NaN),
                  odd(narrow, 0.5), odd(wide, 100000000000000000000), odd(atom, f())]),
    member(Shape, [bare, pair, deep, mixed]),
    member(Count, [7, 8, 17, 400]),
    findall(Key-Index, (between(1, Count, Index), leaf(Kind, Leaf), key(Shape, Leaf, Key)), Pairs).

later_key_first(Order, Left-Earlier, Right-Later) :- compare(Order, Right-Earlier, Left-Later).

first_of_each_key(Pairs, Firsts) :-
    group_pairs_by_key(Pairs, Groups),
    findall(Key-First, member(Key-[First|_], Groups), Firsts).

test(ranks_agree_with_the_standard_order, forall(random_pairs(Pairs))) :-
    predsort(compare, Pairs, Up), keysort(Pairs, Up), msort(Pairs, Up),
    predsort(later_key_first, Pairs, Down), sort(1, @>=, Pairs, Down),
    first_of_each_key(Up, SetUp), sort(1, @<, Pairs, SetUp),
    first_of_each_key(Down, SetDown), sort(1, @>, Pairs, SetDown).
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
