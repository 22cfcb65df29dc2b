% control.plt: the cut, call/N, exceptions, clean-up handlers, and findall/3 around them.

digit(1).
digit(2).
digit(3).

first_digit(Digit) :- digit(Digit), !.
first_digit(none).

cut_in_branch(Digit) :- ( digit(Digit), Digit > 1, ! ; Digit = other ).
cut_in_branch(last).

cut_in_then(Digit) :- digit(Digit), ( true -> ! ; true ).
cut_in_then(last).

cut_in_condition(Digit) :- ( digit(Digit), !, Digit > 1 -> true ; Digit = else ).
cut_in_condition(last).

cut_in_variable(Digit) :- Cut = !, digit(Digit), Cut.

seven(A, B, C, D, E, F, [A, B, C, D, E, F]).

throws_on_redo(first).
throws_on_redo(_) :- throw(redo).

descend(0) :- !, throw(bottom).
descend(Depth) :- Next is Depth - 1, descend(Next), digit(_).

:- dynamic noted/1.

note(Event) :- assertz(noted(Event)).

% Runs Goal through all its answers, and lists what it noted and how it ended.
events(Goal, Events) :-
    catch(( call(Goal), note(answer), fail ; true ), Ball, note(thrown(Ball))),
    findall(Event, retract(noted(Event)), Events).

:- begin_tests(cut).

test(commits_to_the_clause_and_the_goals_before_it, all(Digit == [1])) :- first_digit(Digit).
test(in_a_disjunction_cuts_the_clause, all(Digit == [2])) :- cut_in_branch(Digit).
test(in_a_then_branch_cuts_the_clause, all(Digit == [1])) :- cut_in_then(Digit).
test(in_a_condition_is_local, all(Digit == [else, last])) :- cut_in_condition(Digit).
test(in_a_variable_goal_is_local, all(Digit == [1, 2, 3])) :- cut_in_variable(Digit).
test(in_a_negation_is_local, all(Digit == [1, 2, 3])) :- digit(Digit), \+ ( !, fail ).
test(in_catch_is_local, all(Digit == [1, 2, 3])) :- digit(Digit), catch(!, _, true).
test(leaves_later_goals_free, all(Digit == [1, 2, 3])) :- call(( digit(_), !, digit(Digit) )).
test(a_soft_cut_keeps_the_answers_of_its_condition, all(Digit == [1, 2, 3])) :-
    ( digit(Digit) *-> true ; Digit = else ).
test(a_soft_cut_takes_else_when_there_are_none, all(Digit == [else])) :-
    ( digit(4) *-> Digit = then ; Digit = else ).

:- end_tests(cut).

:- begin_tests(call).

test(appends_its_arguments, List == [1, 2, 3, 4, 5, 6]) :- call(seven(1, 2), 3, 4, 5, 6, List).
test(takes_seven_arguments, List == [1, 2, 3, 4, 5, 6]) :- call(seven, 1, 2, 3, 4, 5, 6, List).
test(can_call_itself, all(Digit == [1, 2, 3])) :- call(call, call, digit, Digit).
test(can_build_a_control_construct, all(Side == [left, right])) :-
    call(;, Side = left, Side = right).
test(needs_a_goal, error(instantiation_error)) :- copy_term(_, Goal), call(Goal, 1).
test(refuses_a_number, error(type_error(callable, 3))) :- succ(2, Goal), call(Goal, 1).
test(checks_the_whole_body_first, error(type_error(callable, (fail, 3)))) :-
    succ(2, Goal), call(( fail, Goal )).
test(names_a_missing_predicate, error(existence_error(procedure, _))) :- call(digit, 1, 2).
test(a_missing_predicate_has_the_usual_context, throws(error(_, context(_, _)))) :-
    call(digit, 1, 2).

:- end_tests(call).

:- begin_tests(catch).

test(is_transparent_to_backtracking, all(Digit == [1, 2, 3])) :- catch(digit(Digit), _, true).
test(undoes_bindings_but_keeps_them_in_the_ball, Value-Ball =@= _-bound(1)) :-
    catch(( Value = 1, throw(bound(Value)) ), Ball, true).
test(the_ball_is_a_copy_that_keeps_sharing, true(( Left == Right, Left \== Original ))) :-
    catch(throw(Original-Original), Left-Right, true).
test(the_nearest_matching_catcher_wins, Who == middle) :-
    catch(catch(catch(throw(b), a, Who = inner), b, Who = middle), b, Who = outer).
test(a_handler_is_outside_its_own_catch, throws(second)) :- catch(throw(first), _, throw(second)).
test(is_inactive_after_its_goal_exits, throws(late(1))) :-
    catch(digit(Digit), _, Digit = caught), throw(late(Digit)).
test(is_active_again_on_redo, all(Result == [first, caught])) :-
    catch(throws_on_redo(Result), redo, Result = caught).
test(unwinds_a_deep_recursion, Ball == bottom) :- catch(descend(1000), Ball, true).
test(a_ball_must_be_bound, error(instantiation_error)) :- throw(_).

:- end_tests(catch).

:- begin_tests(setup_call_cleanup).

test(cleans_up_at_a_deterministic_exit, Events == [setup, goal, cleanup, answer]) :-
    events(setup_call_cleanup(note(setup), note(goal), note(cleanup)), Events).
test(cleans_up_at_the_last_answer, Events == [answer, answer, cleanup, answer]) :-
    events(setup_call_cleanup(true, digit(_), note(cleanup)), Events).
test(cleans_up_on_failure, Events == [cleanup]) :-
    events(setup_call_cleanup(true, fail, note(cleanup)), Events).
test(cleans_up_before_the_handler, Events == [cleanup, thrown(ball)]) :-
    events(setup_call_cleanup(true, throw(ball), note(cleanup)), Events).
test(cleans_up_on_a_later_throw, Events == [cleanup, thrown(ball)]) :-
    events(( setup_call_cleanup(true, digit(_), note(cleanup)), throw(ball) ), Events).
test(cleans_up_at_a_cut, Events == [before, cleanup, after, answer]) :-
    events(( setup_call_cleanup(true, digit(_), note(cleanup)), note(before), !, note(after) ),
           Events).
test(cleans_up_from_the_inside_out, Events == [inner, outer, answer]) :-
    Inner = setup_call_cleanup(true, digit(_), note(inner)),
    events(once(setup_call_cleanup(true, Inner, note(outer))), Events).
test(a_failed_setup_needs_no_cleanup, Events == []) :-
    events(setup_call_cleanup(fail, note(goal), note(cleanup)), Events).
test(the_setup_runs_once, Events == [1, answer]) :-
    events(setup_call_cleanup(digit(Digit), true, note(Digit)), Events).
test(a_failing_cleanup_is_ignored, Events == [answer]) :-
    events(setup_call_cleanup(true, true, fail), Events).
test(a_cleanup_may_throw, throws(second)) :- setup_call_cleanup(true, true, throw(second)).
test(the_first_exception_wins, throws(first)) :-
    setup_call_cleanup(true, throw(first), throw(second)).
test(the_cleanup_must_be_bound, error(instantiation_error)) :- setup_call_cleanup(true, true, _).

:- end_tests(setup_call_cleanup).

:- begin_tests(findall).

test(nests, Rows == [1-[], 2-[1], 3-[1, 2]]) :-
    findall(High-Lows, ( digit(High), findall(Low, ( digit(Low), Low < High ), Lows) ), Rows).
test(a_cut_ends_only_the_search, all(Digits == [[1], [1], [1]])) :-
    digit(_), findall(Digit, ( digit(Digit), ! ), Digits).
test(keeps_the_answer_found_before_a_caught_throw, Results == [first, caught]) :-
    findall(Result, catch(throws_on_redo(Result), redo, Result = caught), Results).
test(an_exception_escapes, throws(redo)) :- findall(Result, throws_on_redo(Result), _).
test(an_abandoned_inner_search_leaves_no_answers, Digits == [1, 2, 3]) :-
    findall(Digit,
            ( digit(Digit), catch(findall(Inner, throws_on_redo(Inner), _), redo, true) ),
            Digits).
test(a_cleanup_may_search_during_an_exception, Events == [[1, 2, 3], thrown(redo)]) :-
    Cleanup = ( findall(Digit, digit(Digit), Digits), note(Digits) ),
    events(findall(Result, setup_call_cleanup(true, throws_on_redo(Result), Cleanup), _), Events).
test(answers_survive_collection, Items == [item(1, "text"), item(2, "text"), item(3, "text")]) :-
    findall(item(Digit, "text"), ( digit(Digit), garbage_collect ), Items).

:- end_tests(findall).

% The switch on the second argument finds 2, which says nothing about the test in the body.
after_switch(_, 2).
after_switch(_, Y) :- Y = -1.

never(X) :- X < X.
never(_) :- fail.

size(Number, none) :- Number =< 0.
size(Number, large) :- Number > 5.
size(Number, small) :- Number < -5.

:- begin_tests(clause_selection).

test(a_switch_skips_only_its_own_constant, all(x == [x])) :-
    after_switch(_, 2).
test(a_variable_compared_with_itself, fail) :-
    never(1).

test(a_checked_goal_may_have_one_answer, X == 1) :- $(X = 1).
test(a_checked_goal_may_not_fail, error(determinism_error(fail, det, fail, goal))) :- $(fail).
test(a_checked_goal_may_not_leave_a_choice, error(determinism_error(repeat, det, nondet, goal))) :-
    $(repeat).
test(det_wants_indicators, error(type_error(predicate_indicator, p))) :- det((p/1, q//0)), det(p).
test(apply_wants_a_list, error(type_error(list, a))) :- apply(write, a).
test(a_grammar_may_pass_any_state, After == 3) :- call_dcg((succ, succ), 1, After).
test(each_distant_bound_keeps_its_clause, all(Size == [large, none, small, none])) :-
    member(Number, [9, -9, 0]), size(Number, Size).

:- end_tests(clause_selection).
