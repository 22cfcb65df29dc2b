% coroutines.plt: dif/2, freeze/2, when/2, and the goals that attributes stand for.

described:attribute_goals(Variable) --> [is_described(Variable)].

written_by(Goal, Text) :- with_output_to(string(Text), Goal).

:- begin_tests(dif).
test(identical_terms_fail, fail) :- dif(f(X), f(X)).
test(a_later_binding_is_refused, all(X == [b])) :- dif(X, a), member(X, [a, b]).
test(aliasing_is_refused, fail) :- dif(X, Y), X = Z, Z = Y.
test(one_difference_is_enough, all(Y == [c])) :- dif(X-Y, a-b), X = a, member(Y, [b, c]).
test(partial_terms_stay_watched, fail) :- dif(X, Y), X = f(A), Y = f(B), A = 1, B = 1.
test(equal_cycles_fail, fail) :- dif(X, Y), X = f(X), Y = f(f(Y)).
test(cycles_wait_for_their_variables, all(B == [2])) :-
    X = f(X, A), Y = f(Y, B), dif(X, Y), A = 1, member(B, [1, 2]).
test(long_lists_are_followed_to_the_end, fail) :-
    numlist(1, 100000, Numbers), dif(List, Numbers), maplist(=, Numbers, List).
test(only_the_open_part_is_left, Goals == [dif(Copy, b)]) :-
    dif(X-Y, a-b), X = a, copy_term(Y, Copy, Goals).
test(nothing_is_left_once_the_terms_cannot_unify, Goals == []) :-
    dif(X-Y, a-b), X = Y, copy_term(X, _, Goals).
test(it_agrees_with_a_test_made_afterwards) :-
    Variables = [A, B, C],
    Terms = [A, B, C, a, f(A, B), f(B, C), f(C, a), f(A, A)],
    forall(( member(Left, Terms), member(Right, Terms), member(One, Terms), member(Two, Terms) ),
           (   Bind = ( Variables = [One|_], B = Two ),
               ( \+ \+ ( Bind, Left \== Right ) -> dif(Left, Right), Bind
               ; \+ ( dif(Left, Right), Bind )
               )
           )).
:- end_tests(dif).

:- begin_tests(waiting).
test(frozen_goals_run_in_order, Text == "12") :-
    written_by(( freeze(X, write(1)), freeze(Y, write(2)), X = Y, X = a ), Text).
test(a_frozen_goal_may_have_several_answers, all(Y == [1, 2])) :-
    freeze(X, member(Y, [1, 2])), X = a.
test(frozen_gives_the_goal) :- freeze(X, fail), frozen(X, freeze(Y, _:fail)), X == Y.
test(nothing_frozen_is_true, Goal == true) :- frozen(_, Goal).
test(ground_waits_for_every_part, Text == "ab") :-
    written_by(( when(ground(X+Y), write(b)), X = f(Z), Y = 1, write(a), Z = 2 ), Text).
test(a_disjunction_runs_its_goal_once, Text == "a") :-
    written_by(( when(( nonvar(X) ; nonvar(Y) ), write(a)), X = 1, Y = 2 ), Text).
test(aliasing_decides_a_comparison, Woken == yes) :- when(?=(X, Y), Woken = yes), X = Y.
test(a_condition_is_checked, error(domain_error(when_condition, odd))) :-
    when(( nonvar(_), odd ), true).
test(a_condition_must_be_given, error(instantiation_error)) :- when(_, true).
:- end_tests(waiting).

:- begin_tests(attributes).
test(a_module_describes_its_attribute, Goals == [is_described(Y), put_attr(Y, other, 2)]) :-
    put_attrs(X, att(described, 1, att(other, 2, []))), copy_term(X, Y, Goals), \+ attvar(Y).
test(all_attributes_can_be_removed) :- dif(X, a), freeze(X, fail), del_attrs(X), X = a.
test(unifiable_wakes_nothing, Unifier == [Y = 2, X = 1]) :-
    freeze(X, fail), unifiable(X-Y, 1-2, Unifier).
test(variants_have_like_attributes) :-
    dif(X, a), dif(Y, b), dif(Z, a), X \=@= Y, X =@= Z.
test(portray_clause_wakes_nothing, Text == "f(_).\n") :-
    freeze(X, fail), written_by(portray_clause(f(X)), Text).
test(a_lambda_copies_no_attributes) :- freeze(X, fail), call([Y]>>(Y = X), a), var(X).
:- end_tests(attributes).
