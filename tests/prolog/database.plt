% database.plt: changing the program while it runs, asking about it, and global variables.

:- dynamic item/1, row/3, rule/2, never_filled/1.

fixed(1).
fixed(2).

items(Values) :- retractall(item(_)), forall(member(Value, Values), assertz(item(Value))).
remaining(Values) :- findall(Value, item(Value), Values).

% Enough rows for the look-up to go by hash.
rows :-
    retractall(row(_, _, _)),
    forall(between(1, 100, Key), ( Group is Key mod 25, assertz(row(Key, Group, at(Key))) )).

group(Group, Keys) :- findall(Key, row(Key, Group, _), Keys).

% A unit has its own predicates, so these change the ones above on its behalf.
add_first(Clause) :- asserta(Clause).
add(Clause) :- assertz(Clause).
remove(Clause) :- retract(Clause).

:- begin_tests(logical_update_view).

test(a_call_misses_clauses_added_since, Seen-Left == [1, 2]-[1, 2, 1, 2]) :-
    items([1, 2]), findall(Value, ( item(Value), add(item(Value)) ), Seen), remaining(Left).
test(a_call_sees_clauses_removed_since, all(Value == [1, 2, 3])) :-
    items([1, 2, 3]), item(Value), items([]), garbage_collect.
test(retract_misses_clauses_added_since, Left == [new(1), new(2)]) :-
    items([1, 2]), forall(remove(item(Value)), add(item(new(Value)))), remaining(Left).
test(clause_misses_clauses_added_since, all(Value == [1, 2])) :-
    items([1, 2]), clause(item(Value), true), add(item(3)).
test(a_running_clause_outlives_its_removal, Value == done("text")) :-
    add(( rule(self, Result) :- remove(( rule(self, _) :- _ )), !, garbage_collect,
                                Result = done("text") )),
    rule(self, Value).
test(asserta_and_assertz_choose_the_end, Left == [0, 1, 2]) :-
    items([1]), add_first(item(0)), add(item(2)), remaining(Left).
:- dynamic sized/2.
test(facts_of_every_size_come_and_go, Left == Expected) :-
    forall((between(1, 1500, Key), Length is Key mod 140, numlist(0, Length, List)),
           assertz(sized(Key, List))),
    forall((between(1, 1500, Key), Key mod 500 =\= 139), retract(sized(Key, _))),
    forall(between(1, 3, Key), assertz(sized(Key, [Key]))),
    findall(Key-Last, (retract(sized(Key, List)), last(List, Last)), Left),
    Expected = [139-139, 639-79, 1139-19, 1-1, 2-2, 3-3].
test(a_later_call_misses_a_clause_that_an_earlier_one_still_sees, Left == [1, 3]) :-
    items([1, 2, 3]), once(( item(_), remove(item(2)), remaining(Left) )).

:- end_tests(logical_update_view).

:- begin_tests(indexes).

test(any_bound_argument_finds_its_rows_in_order, Keys == [7, 32, 57, 82]) :- rows, group(7, Keys).
test(the_inside_of_an_argument_finds_its_row, all(Key == [42])) :- rows, row(Key, _, at(42)).
test(an_index_follows_assert_and_retract, Keys == [first, 7, 57, 82, last]) :-
    rows, group(7, _),
    add_first(row(first, 7, _)), add(row(last, 7, _)), once(remove(row(32, _, at(32)))),
    group(7, Keys).
test(a_variable_matches_every_key_in_its_turn, Keys == [7, 32, 57, 82, any, last]) :-
    rows, group(7, _), add(row(any, _, _)), add(row(last, 7, _)), group(7, Keys).
test(an_indexed_call_keeps_its_view, all(Key == [7, 32, 57, 82])) :-
    rows, row(Key, 7, _), rows.
test(similar_keys_stay_apart, Keys == [[1], [2], [3], [4], [5], [6]]) :-
    Big is 10^30, Groups = [100, 100.0, '100', "100", Big, '100'(0)],
    rows, forall(nth1(Key, Groups, Group), add(row(Key, Group, _))),
    maplist(group, Groups, Keys).
test(a_unique_key_leaves_no_choice_point, Exited == true) :-
    rows, setup_call_cleanup(true, row(50, _, _), Exited = true).

:- end_tests(indexes).

:- begin_tests(permissions).

test(a_static_predicate_takes_no_clause, error(permission_error(modify, static_procedure, _))) :-
    add(fixed(3)).
test(a_static_predicate_loses_no_clause, error(permission_error(modify, static_procedure, _))) :-
    remove(fixed(1)).
test(a_built_in_takes_no_clause, error(permission_error(modify, static_procedure, _))) :-
    add(atom_length(a, 1)).
test(a_built_in_is_private, error(permission_error(access, private_procedure, _))) :-
    clause(atom_length(_, _), _).
test(a_head_must_be_bound, error(instantiation_error)) :- add(( _ :- true )).
test(a_head_must_be_callable, error(type_error(callable, 3))) :- add(( 3 :- true )).
test(a_clause_must_be_acyclic, error(representation_error(cyclic_term))) :-
    Cycle = f(Cycle), add(item(Cycle)).
test(an_arity_has_a_limit, error(representation_error(max_procedure_arity))) :-
    functor(Head, wide, 1025), add(Head).

:- end_tests(permissions).

:- begin_tests(abolish).

test(removes_every_clause, fail) :-
    assertz(doomed(1)), abolish(doomed/1), clause(doomed(_), _).
test(leaves_other_arities, Value == 2) :-
    assertz(twin(1)), assertz(twin(1, 2)), abolish(twin/1), clause(twin(1, Value), true).
test(spares_built_ins, error(permission_error(_, _, _))) :- abolish(atom_length/2).
test(needs_an_arity, error(instantiation_error)) :- abolish(doomed/_).
test(needs_an_integer_arity, error(type_error(integer, one))) :- abolish(doomed/one).

:- end_tests(abolish).

:- begin_tests(reflection).

test(clause_gives_the_body_back, Body == ( item(Value), \+ fixed(Value) -> ! ; fail )) :-
    add(( rule(body, Old) :- ( item(Old), \+ fixed(Old) -> ! ; fail ) )),
    once(clause(rule(body, Value), Body)).
test(clause_wraps_a_variable_goal, Body == call(Goal)) :-
    add(( rule(variable, Old) :- Old )), once(clause(rule(variable, Goal), Body)).
test(clause_reads_static_code, all(Value == [1, 2])) :- clause(fixed(Value), true).
test(a_declared_predicate_is_dynamic) :- predicate_property(never_filled(_), dynamic).
test(a_loaded_predicate_is_not, fail) :- predicate_property(fixed(_), dynamic).
test(a_built_in_says_so) :- predicate_property(atom_length(_, _), built_in).
test(an_unknown_predicate_is_not_defined, fail) :- predicate_property(unheard_of(_), defined).
test(the_clause_count_follows_retract, Count == 2) :-
    items([1, 2, 3]), once(remove(item(2))), predicate_property(item(_), number_of_clauses(Count)).
test(current_predicate_finds_each_arity, set(Arity == [1, 2])) :-
    assertz(sized(1)), assertz(sized(1, 2)), current_predicate(sized/Arity).
test(current_predicate_skips_the_unknown, fail) :- current_predicate(unheard_of/_).
test(current_predicate_needs_an_indicator, error(type_error(predicate_indicator, _))) :-
    current_predicate(3).

:- end_tests(reflection).

:- begin_tests(global_variables).

test(nb_setval_survives_backtracking, Value == kept([1, 2])) :-
    ( numlist(1, 2, List), nb_setval(key, kept(List)), fail ; garbage_collect ),
    nb_getval(key, Value).
test(nb_setval_copies, Value =@= box(_)) :-
    nb_setval(key, box(Inside)), Inside = 1, nb_getval(key, Value).
test(b_setval_shares, Value == box(1)) :-
    b_setval(key, box(Inside)), Inside = 1, b_getval(key, Value).
test(b_setval_is_undone_even_after_collection, Value == old([1, 2])) :-
    numlist(1, 2, List), b_setval(key, old(List)),
    ( b_setval(key, new), garbage_collect, fail ; b_getval(key, Value) ).
test(b_setval_is_undone_by_an_exception, Value == old) :-
    b_setval(key, old), catch(( b_setval(key, new), throw(ball) ), ball, b_getval(key, Value)).
test(an_unset_variable_is_an_error, error(existence_error(variable, unset))) :-
    nb_getval(unset, _).

:- end_tests(global_variables).

:- dynamic unseen/1, seen_first/1.

% A running clause must notice that a name has come to mean something else.
:- begin_tests(hiding).

test(asserting_hides_a_library_predicate_at_once, Own-Library == b-2) :-
    assertz(last(a, b)), last(a, Own), lists:last([1, 2], Library).
test(asserting_hides_a_predicate_of_user, Own-Users == [a]-[]) :-
    assertz(unseen(a)), findall(X, unseen(X), Own), findall(X, user:unseen(X), Users).
test(a_predicate_that_was_called_is_shared, Users == [a]) :-
    \+ seen_first(_), assertz(seen_first(a)), findall(X, user:seen_first(X), Users).

:- end_tests(hiding).

:- begin_tests(readable_clauses).
test(a_built_in_offers_no_clauses, fail) :-
    member(Goal, [true, (_, _), findall(_, _, _), length(_, _), atom(_)]),
    member(Property, [interpreted, number_of_clauses(_), number_of_rules(_)]),
    predicate_property(Goal, Property).
test(a_library_does) :- predicate_property(append(_, _, _), number_of_clauses(Count)), Count > 0.
:- end_tests(readable_clauses).
