% The modes sum and po, the options of table/1, and looking at tables and taking them away.

:- table total(_, sum), routes(_, sum), weight(_, sum), lowest(_, po(<)), widest(po(covers/2)).
:- table twice/1, kept/1, undoing/0, interrupted(sum), retrying/1.
:- table (stored/1, spare/1) as (dynamic, subsumptive).

total(Key, Part) :- member(Key-Part, [a-1, a-1, b-3, a-2]).
routes(0, 1).
routes(Stair, Count) :-
    member(Step, [1, 2]), Below is Stair - Step, Below >= 0, routes(Below, Count).
weight(Node, Weight) :- weight(Parent, Weight), member(Parent-Node, [a-b, b-c]).
weight(a, 2).
lowest(a, Value) :- member(Value, [2, 1, 3]).
widest(Set) :- member(Set, [[1], [1, 2], [2]]).
covers(Old, New) :- subset(New, Old).
twice(X) :- member(X, [a, a]).
kept(_).
undoing :- untable(undoing/0).
interrupted(1).
interrupted(2) :- ( retract(fuse) -> throw(blown) ; true ).
retrying(Sum) :- catch(interrupted(Sum), blown, interrupted(Sum)).

:- dynamic fuse/0.

:- begin_tests(tabling_declarations).

test(equal_parts_of_a_sum_all_count, set(Key-Sum == [a-4, b-3])) :-
    total(Key, Sum).
test(a_sum_counts_routes, Count == 1346269) :-
    routes(30, Count).
test(a_second_run_adds_nothing_twice, set(Node-Weight == [a-2, b-2, c-2])) :-
    weight(Node, Weight).
test(an_interrupted_sum_starts_again, all(Sum == [3])) :-
    assertz(user:fuse),
    retrying(Sum).
test(po_keeps_the_old_value_if_the_order_holds, all(Value-Set == [1-[1, 2]])) :-
    lowest(a, Value),
    widest(Set).
test(untable_brings_back_the_repeats, Before-After == [a]-[a, a]) :-
    findall(X, twice(X), Before),
    untable(twice/1),
    findall(X, twice(X), After).
test(untable_passes_over_other_predicates, fail) :-
    untable((covers/2, unheard_of/3)),
    current_predicate(unheard_of/3).
test(untable_is_refused_while_a_table_fills, error(permission_error(untable, procedure, _))) :-
    undoing.
test(current_table_finds_only_a_variant, all(Goal =@= [kept(f(_))])) :-
    abolish_all_tables,
    kept(f(_)),
    member(Goal, [kept(_), kept(f(_)), kept(f(1))]),
    current_table(Goal, _).
test(current_table_lists_the_tables, all(Goal =@= [kept(1), total(a, _)])) :-
    abolish_all_tables,
    kept(1),
    total(a, _),
    current_table(user:Goal, _).
test(the_option_dynamic_allows_assert, all(X == [1])) :-
    assertz(user:stored(1)),
    assertz(user:stored(1)),
    stored(X),
    predicate_property(spare(_), dynamic).
test(an_option_that_is_missing_is_refused, error(domain_error(table_option, incremental))) :-
    table(later/1 as (dynamic, incremental)).

:- end_tests(tabling_declarations).
