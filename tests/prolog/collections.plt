% Association lists, pairs, ordered sets, predsort/3, heaps and graphs.
% A test that is not marked nondet leaves no choice point.
:- begin_tests(assoc).

abc(Assoc) :- list_to_assoc([c-3, a-1, b-2], Assoc).

% Adds or removes a key, in a tree and in a sorted list, and checks that they still agree.
toggle(Step, Assoc-Keys, NewAssoc-NewKeys) :-
    Key is Step * Step * 7919 mod 1009 mod 61,
    (   del_assoc(Key, Assoc, _, NewAssoc)
    ->  ord_selectchk(Key, Keys, NewKeys)
    ;   put_assoc(Key, Assoc, Step, NewAssoc),
        ord_add_element(Keys, Key, NewKeys)
    ),
    is_assoc(NewAssoc),
    assoc_to_keys(NewAssoc, NewKeys).

test(stays_balanced) :- numlist(1, 500, Steps), foldl(toggle, Steps, t-[], _).
test(putting_leaves_the_old_tree_alone, Values == [1, 2, 3]) :-
    abc(Assoc), put_assoc(c, Assoc, x, _), put_assoc(d, Assoc, y, _),
    assoc_to_values(Assoc, Values).
test(putting_checks_a_given_result, fail) :- abc(Assoc), put_assoc(c, Assoc, x, Assoc).
test(a_tree_of_any_height, Old-New == 300-x) :-
    numlist(1, 300, Keys), reverse(Keys, Falling),
    foldl([Key, Right, t(Key, Key, >, t, Right)]>>true, Falling, t, Chain),
    get_assoc(300, Chain, Old), put_assoc(300, Chain, x, Changed), get_assoc(300, Changed, New).
test(a_limit_ends_the_search_of_a_cyclic_tree, Result == inference_limit_exceeded) :-
    Tree = t(1, a, -, Tree, Tree),
    call_with_inference_limit(get_assoc(2, Tree, _), 1000, Result).
test(built_leaning_left, Assoc == t(b, 2, <, t(a, 1, -, t, t), t)) :-
    list_to_assoc([a-1, b-2], Assoc).
test(removal_lifts_the_key_before, Rest == t(a, 1, >, t, t(c, 3, -, t, t))) :-
    abc(Assoc), del_assoc(b, Assoc, 2, Rest).
test(get, Value == 3) :- abc(Assoc), get_assoc(c, Assoc, Value).
test(get_a_missing_key, fail) :- abc(Assoc), get_assoc(d, Assoc, _).
test(get_and_replace, Values == [1, x, 3]) :-
    abc(Assoc), get_assoc(b, Assoc, 2, New, x), assoc_to_values(New, Values).
test(enumerates_in_order, all(Key == [a, b, c])) :- abc(Assoc), gen_assoc(Key, Assoc, _).
test(extremes, Low-High == a-c) :- abc(Assoc), min_assoc(Assoc, Low, _), max_assoc(Assoc, High, _).
test(extremes_removed, Pairs == [b-2]) :-
    abc(Assoc), del_min_assoc(Assoc, a, 1, Two), del_max_assoc(Two, c, 3, One),
    assoc_to_list(One, Pairs).
test(map, Values == [2, 3, 4]) :-
    abc(Assoc), map_assoc(integer, Assoc), map_assoc(succ, Assoc, New),
    assoc_to_values(New, Values).
test(keys_are_unique, error(domain_error(unique_key_pairs, _))) :- list_to_assoc([a-1, a-2], _).
test(keys_ascend, error(domain_error(key_ordered_pairs, _))) :- ord_list_to_assoc([b-1, a-2], _).
test(needs_a_tree, error(type_error(assoc, foo))) :- put_assoc(a, foo, 1, _).
test(needs_a_bound_tree, error(instantiation_error)) :- get_assoc(a, _, _).
test(a_wrong_balance_is_seen, fail) :- is_assoc(t(a, 1, <, t, t)).

:- end_tests(assoc).

:- begin_tests(pairs).

test(zips, Pairs == [a-1, b-2]) :- pairs_keys_values(Pairs, [a, b], [1, 2]).
test(groups_runs, Groups == [a-[1, 2], b-[1], a-[3]]) :-
    group_pairs_by_key([a-1, a-2, b-1, a-3], Groups).
test(transposes_and_sorts, Pairs == [1-b, 2-a]) :- transpose_pairs([a-2, b-1], Pairs).
test(computes_keys, Pairs == [2-ab, 1-c]) :- map_list_to_pairs(atom_length, [ab, c], Pairs).

:- end_tests(pairs).

:- begin_tests(ordsets).

small_set(Set) :- foldl(with_or_without, [1, 2, 3, 4], Set, []).

with_or_without(Element, [Element|Rest], Rest).
with_or_without(_, Rest, Rest).

test(agree_with_unordered_sets, forall((small_set(A), small_set(B)))) :-
    union(A, B, Either), sort(Either, Union), ord_union(A, B, Union),
    intersection(A, B, Common), ord_intersection(A, B, Common),
    subtract(A, B, Rest), ord_subtract(A, B, Rest),
    subtract(Union, Common, Difference), ord_symdiff(A, B, Difference),
    ( subset(A, B) -> ord_subset(A, B) ; \+ ord_subset(A, B) ),
    ( Common == [] -> ord_disjoint(A, B) ; ord_intersect(A, B) ).
test(union_of_many, Set == [a, b, c]) :- ord_union([[c], [a, c], [b]], Set).
test(intersection_of_many, Set == [b]) :- ord_intersection([[a, b], [b, c]], Set).
test(union_reports_the_new, New == [c]) :- ord_union([a, b], [b, c], _, New).
test(membership_does_not_unify, fail) :- ord_memberchk(f(_), [f(1)]).
test(select_inserts, Set == [a, b]) :- ord_selectchk(a, Set, [b]).
test(needs_a_whole_list, error(instantiation_error)) :- ord_memberchk(b, [a|_]).
test(needs_a_list, error(type_error(list, foo))) :- ord_union([a], foo, _).

:- end_tests(ordsets).

:- begin_tests(predsort).

by_key(Order, A-_, B-_) :- compare(Order, A, B).

test(keeps_the_first_of_equals, Sorted == [0-c, 1-a]) :-
    predsort(by_key, [1-a, 1-b, 0-c, 1-d], Sorted).
test(empty, Sorted == []) :- predsort(by_key, [], Sorted).
test(a_comparison_of_a_pair_is_retried, all(Sorted == [[a, b, c], [a, c, b]])) :-
    predsort([Order, _, _]>>member(Order, [<, >]), [a, b, c], Sorted).
test(fails_with_its_comparison, fail) :- predsort(by_key, [a, b], _).
test(agrees_with_sort, Sorted == Expected) :-
    findall(Square, (between(1, 200, Number), Square is Number * Number mod 97), List),
    predsort(compare, List, Sorted), sort(List, Expected).

:- end_tests(predsort).

:- begin_tests(heaps).

test(newer_wins_a_tie, Pairs == [1-d, 1-b, 2-a, 3-c]) :-
    list_to_heap([2-a, 1-b, 3-c, 1-d], Heap), is_heap(Heap), heap_to_list(Heap, Pairs).
test(nothing_in_an_empty_heap, fail) :- empty_heap(Heap), get_from_heap(Heap, _, _, _).
test(merged, Size-First-Second == 2-a-b) :-
    singleton_heap(One, 2, b), singleton_heap(Other, 1, a), merge_heaps(One, Other, Heap),
    heap_size(Heap, Size), min_of_heap(Heap, _, First, _, Second).
test(deleted_by_key, Priority-Pairs == 2-[1-a, 3-c]) :-
    list_to_heap([1-a, 2-b, 3-c], Heap), delete_from_heap(Heap, Priority, b, Rest),
    heap_to_list(Rest, Pairs).

:- end_tests(heaps).

:- begin_tests(ugraphs).

chain([a-[b], b-[c], c-[]]).

test(built, Graph == [a-[b], b-[], c-[]]) :- vertices_edges_to_ugraph([c], [a-b, a-b], Graph).
test(edges, Edges == [a-b, b-c]) :- chain(Graph), edges(Graph, Edges).
test(edges_changed, New == [a-[], b-[c], c-[], d-[a]]) :-
    chain(Graph), add_edges(Graph, [d-a], Larger), del_edges(Larger, [a-b], New).
test(vertex_removed, New == [a-[], c-[]]) :- chain(Graph), del_vertices(Graph, [b], New).
test(closure, New == [a-[b, c], b-[c], c-[]]) :- chain(Graph), transitive_closure(Graph, New).
test(composed, New == [a-[c], b-[], c-[]]) :- chain(Graph), compose(Graph, Graph, New).
test(complement, New == [a-[c], b-[a], c-[a, b]]) :- chain(Graph), complement(Graph, New).
test(reachable_round_a_cycle, Seen == [a, b]) :- reachable(b, [a-[b], b-[a], c-[a]], Seen).
test(sorted, Order == [a, b, d, c, e, f]) :-
    top_sort([a-[c], b-[c, d], c-[e], d-[], e-[], f-[]], Order).
test(sorted_onto_a_tail, Order == [a, b, c, z]) :- chain(Graph), top_sort(Graph, [z], Order).
test(a_cycle_has_no_order, fail) :- top_sort([a-[b], b-[a]], _).
test(connected, New == [0-[1], 1-[]]) :- connect_ugraph([1-[]], _, New).

:- end_tests(ugraphs).

:- begin_tests(rbtrees).

test(changes_add_up, Pairs == [a-2, c-5]) :-
    list_to_rbtree([b-0, a-1], Start),
    rb_insert_new(Start, c, 3, Added),
    rb_apply(Added, a, succ, Raised),
    rb_update(Raised, c, 5, Updated),
    rb_delete(Updated, b, Tree),
    rb_visit(Tree, Pairs).
test(a_new_key_must_be_new, fail) :- list_to_rbtree([a-1], Tree), rb_insert_new(Tree, a, 2, _).
test(an_updated_key_must_exist, fail) :- rb_new(Tree), rb_update(Tree, a, 2, _).
test(each_key_has_its_neighbours, Steps == Expected) :-
    findall(Key-x, between(1, 20, Key), Pairs),
    list_to_rbtree(Pairs, Tree),
    findall(Before-After,
            ( rb_in(Key, _, Tree), rb_previous(Tree, Key, Before, _), rb_next(Tree, Key, After, _) ),
            Steps),
    findall(Before-After, ( between(1, 18, Before), After is Before + 2 ), Expected).
test(a_fold_goes_upwards, Seen == [b-2, a-1]) :-
    list_to_rbtree([b-2, a-1], Tree), rb_fold([Pair, Rest, [Pair|Rest]]>>true, Tree, [], Seen).

:- end_tests(rbtrees).
