% waking.plt: a goal that a binding wakes runs before the next goal, wherever the binding is made.

waker:attr_unify_hook(Goal, _) :- call(user:Goal).

on_binding(Variable, Goal) :- put_attr(Variable, waker, Goal).

in_guard(1, Y, first) :- Y > 0, !.
in_guard(_, _, second).

before_neck(1, Y, first) :- nonvar(Y).
before_neck(_, _, second).

in_condition(X, Y, Result) :- ( X = f(Z), Z = 1, Y == 5 -> Result = then ; Result = else ).

with_frame(X, Y, Kept-Result) :-
    length(Kept, 2),
    ( X = 1, Y > 1 -> Result = then(Y) ; Result = else ),
    length(Kept, _).

sum_after(1, Y, Sum) :- Sum is Y + 1.

show_woken_positions(Term, Wanted) :-
    freeze(N, write(N)),
    (   arg(N, Term, b), fail
    ;   write(-), arg(N, Term, Wanted), fail
    ;   write(-), arg(N, Term, g(X, X)), format("(~w)", [X]), fail
    ;   write(-), ( arg(N, Term, b) -> true ; write(none) )
    ).

cut_after_call(X, first) :- length(_, 0), X = 1, !.
cut_after_call(_, second).

:- begin_tests(waking).

test(before_arithmetic, Sum == 3) :-
    on_binding(X, Y = 2),
    sum_after(X, Y, Sum).
test(a_guard_sees_the_woken_binding, all(R == [first])) :-
    on_binding(X, (Y = 2, garbage_collect)),
    in_guard(X, Y, R).
test(a_failed_wake_tries_the_next_clause, all(R == [second])) :-
    on_binding(X, fail),
    in_guard(X, 1, R).
test(the_cut_removes_the_woken_choices, all(Y-R == [1-first])) :-
    on_binding(X, member(Y, [0, 1, 2])),
    in_guard(X, Y, R).
test(without_a_cut_every_choice_stays, all(R == [first, first, second])) :-
    on_binding(X, member(Y, [a, b])),
    before_neck(X, Y, R).
test(a_condition_commits_once, all(R == [then])) :-
    on_binding(X, member(Y, [4, 5, 5])),
    in_condition(X, Y, R).
test(a_condition_fails_to_its_else, all(R == [else])) :-
    on_binding(X, member(Y, [1, 2])),
    in_condition(X, Y, R).
test(the_frame_survives_a_collection, all(R =@= [[_, _]-then(2)])) :-
    on_binding(X, (member(Y, [1, 2, 3]), garbage_collect)),
    with_frame(X, Y, R).
test(not_unifiable_asks_the_hook) :-
    on_binding(X, fail),
    X \= 1.
test(before_a_failure, Seen == yes) :-
    State = seen(no),
    on_binding(X, nb_setarg(1, State, yes)),
    \+ ( X = 1, fail ),
    arg(1, State, Seen).
test(attributes_are_undone, Value == true) :-
    on_binding(X, true),
    \+ \+ ( put_attr(X, waker, fail), put_attr(X, other, 1), del_attr(X, waker) ),
    get_attrs(X, att(waker, Value, [])).
test(deleting_the_last_leaves_a_plain_variable) :-
    on_binding(X, fail),
    del_attr(X, waker),
    \+ attvar(X),
    X = 1.
test(variables_inside_attributes_are_found, Found == [X, Y]) :-
    on_binding(Y, X = 1),
    on_binding(X, Y = 1),
    term_attvars(f(X, _), Found).
test(arg_wakes_only_for_a_position_that_matches, Output == "24-24-3(1)-2") :-
    with_output_to(string(Output), show_woken_positions(f(a, b, g(1, 1), b), b)).
test(a_woken_goal_fails_before_a_cut_that_follows_a_call, Which == second) :-
    freeze(X, fail), cut_after_call(X, Which).

:- end_tests(waking).
