% time.plt: goals under a limit of time or of inferences.

forever :- forever.

count_down(0) :- !.
count_down(N) :- M is N - 1, count_down(M).

:- begin_tests(time_limit).

test(stops_a_loop, throws(time_limit_exceeded)) :-
    call_with_time_limit(0.02, forever).
test(stops_one_long_computation,
     [ forall(member(Long, [7 ^ 7 ^ 9, powm(3, 1 << 10 ** 9, 10 ** 100),
                            gcd(random(1 << 10 ** 8), random(1 << 10 ** 8))])),
       throws(time_limit_exceeded)
     ]) :-
    call_with_time_limit(0.05, _ is Long).
test(stops_backtracking, throws(time_limit_exceeded)) :-
    call_with_time_limit(0.02, (between(1, inf, _), fail)).
test(stops_a_sleep, throws(time_limit_exceeded)) :-
    call_with_time_limit(0.02, sleep(1000)).
test(takes_one_answer, all(X == [a])) :-
    call_with_time_limit(1000, member(X, [a, b])).
test(the_outer_limit_outlasts_the_inner, throws(time_limit_exceeded)) :-
    call_with_time_limit(0.1, (catch(call_with_time_limit(0.01, forever), _, true), forever)).

:- end_tests(time_limit).

:- begin_tests(inference_limit).

test(stops_a_loop, Result == inference_limit_exceeded) :-
    call_with_inference_limit(forever, 1000, Result).
test(enough, Result == (!)) :-
    call_with_inference_limit(count_down(100), 110, Result).
test(too_few, Result == inference_limit_exceeded) :-
    call_with_inference_limit(count_down(100), 90, Result).
test(each_answer_has_its_own_allowance, all(X-Result == [1-true, 2-true, 3-(!)])) :-
    call_with_inference_limit((between(1, 3, X), count_down(80)), 100, Result).
test(ends_with_its_goal, Result == (!)) :-
    call_with_inference_limit(true, 10, Result),
    \+ call_with_inference_limit(fail, 10, _),
    count_down(1000).
test(the_nearer_limit_wins, Outer == inference_limit_exceeded) :-
    call_with_inference_limit(call_with_inference_limit(forever, 100000, _), 100, Outer).
test(other_balls_pass, throws(ball)) :-
    call_with_inference_limit(throw(ball), 100, _).
test(a_limit_that_strikes_as_a_ball_leaves_is_still_caught, Balls == [ball]) :-
    setof(Ball, Limit^Result^( between(0, 40, Limit),
                               catch(call_with_inference_limit(throw(ball), Limit, Result), Ball,
                                     true),
                               nonvar(Ball) ),
          Balls).
test(a_stopped_goal_leaves_no_deadline_behind) :-
    forall(( between(0, 40, Limit), member(Goal, [true, fail, throw(inference_limit_exceeded)]) ),
           ignore(call_with_inference_limit(call_with_time_limit(0.2, Goal), Limit, _))),
    sleep(0.3).
test(a_stopped_capture_gives_the_output_back, Outputs == [Before]) :-
    current_output(Before),
    setof(After, Limit^Text^Result^(
                     between(0, 40, Limit),
                     call_with_inference_limit(with_output_to(string(Text), write(a)), Limit,
                                               Result),
                     current_output(After) ),
          Outputs).

:- end_tests(inference_limit).
