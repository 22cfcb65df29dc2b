% native.plt: what a program can do to code that is hot enough to have become native.
% The results are the same in a build that has only the emulator.

hot(Goal) :-
    forall(between(1, 4000, _), ignore(Goal)).

% Loads a text as the file of that name, which replaces what the file held before.
load_text(Name, Text) :-
    setup_call_cleanup(open_string(Text, Stream), load_files(user:Name, [stream(Stream)]),
                       close(Stream)).

count_down(0) :- !.
count_down(N) :- M is N - 1, count_down(M).

spin :- spin.

pass(_).

% Only the second branch saves X to its slot, for its choice points. So X is saved again after the
% join, by when the comparison has looked through its binding.
saved_again(Way, Term, Result) :-
    pass(Way),
    Term = f(X),
    (   Way == given
    ->  true
    ;   ( X = 1 ; X = 2 ; X = 3 )
    ),
    X > 0,
    pass(X),
    Result = X.

litter(0, Kept, Kept) :- !.
litter(N, Kept0, Kept) :-
    Half is N * 0.5,
    pass(f(Half, [N, N, N], _)),
    ( N mod 50000 =:= 0 -> Kept1 = [Half|Kept0] ; Kept1 = Kept0 ),
    M is N - 1,
    litter(M, Kept1, Kept).

fill([], _).
fill([N|Rest], N) :- M is N + 1, fill(Rest, M).

kind(a, Kind) :- !, Kind = first.
kind(_, other).

:- table reaches/1.
reaches(0).
reaches(M) :- reaches(N), N < 6000, successor(N, M).

successor(N, M) :- M is N + 1.

yield_down(0) :- !.
yield_down(N) :- shift(N), M is N - 1, yield_down(M).

sum_yields(Goal, Sum0, Sum) :-
    reset(Goal, N, Rest),
    ( Rest == 0 -> Sum = Sum0 ; Sum1 is Sum0 + N, sum_yields(Rest, Sum1, Sum) ).

% Runs the goal once, when the loop has long been hot.
act_at(Step, Step, Goal) :- !, call(Goal).
act_at(_, _, _).

switching(0, Sum, Sum) :- !.
switching(N, Sum0, Sum) :-
    (   N mod 5000 =:= 0
    ->  ( N mod 15000 =:= 0 -> Value = false ; Value = true ),
        set_prolog_flag(native_code, Value)
    ;   true
    ),
    M is N - 1,
    switching(M, Sum0, Sum1),
    Sum is Sum1 + N.

bind_pair(f(X), X).

:- dynamic hot_rule/2.

% X lives in the cell that is overwritten, and the comparison looks through it before that.
overwritten(Result) :-
    Term = f(X),
    X = 1,
    X > 0,
    setarg(1, Term, 2),
    Result = X.

minus_least(X, Y) :- Y is X - -1152921504606846976.
halve(X, Y) :- Y is X * 0.5.
double(X, Y) :- Y is X * 2.0.
argument(Position, Term, Argument) :- arg(Position, Term, Argument).

cut_open_goal :- call_cleanup(member(_, [1, 2]), flag(cleanups, N, N + 1)), !.

keep_past_cut(_) :- once(( member(X, [1, 2]), nb_setval(kept, f([X, 2, 3])) )), fail.
keep_past_cut(Kept) :- numlist(1, 20, List), pass(List), nb_getval(kept, Kept).

:- begin_tests(native).
test(setarg_reaches_a_variable_in_that_cell, Results == [2]) :-
    setof(Result, Round^( between(1, 4000, Round), overwritten(Result) ), Results).

test(a_slot_that_is_saved_again_keeps_its_variable, all(Result == [1, 2, 3])) :-
    hot(saved_again(choose, f(_), _)),
    saved_again(choose, f(_), Result).
test(each_call_is_an_inference, Difference == 30000) :-
    findall(Count, ( member(Length, [10000, 40000]),
                     statistics(inferences, Before),
                     count_down(Length),
                     statistics(inferences, After),
                     Count is After - Before ),
            [Short, Long]),
    Difference is Long - Short.
test(an_inference_limit_stops_a_loop, Result == inference_limit_exceeded) :-
    call_with_inference_limit(spin, 100000, Result).
test(a_time_limit_stops_a_loop, throws(time_limit_exceeded)) :-
    call_with_time_limit(0.1, spin).
test(collection_keeps_what_is_live, Kept == [25000.0, 50000.0, 75000.0, 100000.0]) :-
    litter(200000, [], Kept).
test(a_goal_is_woken_in_a_loop, Seen == 9000-later_is_unbound) :-
    length(List, 10000),
    nth0(9000, List, Watched),
    last(List, Later),
    freeze(Watched, ( var(Later), Seen = Watched-later_is_unbound )),
    fill(List, 0).
test(a_woken_goal_that_fails_comes_before_the_cut, Kind == other) :-
    hot(kind(_, _)),
    dif(X, a),
    kind(X, Kind).
test(a_table_is_filled, Count == 6001) :-
    aggregate_all(count, reaches(_), Count).
test(continuations_resume, Sum == 50005000) :-
    sum_yields(yield_down(10000), 0, Sum).
test(a_running_predicate_is_redefined, Result == new(9001)) :-
    load_text(changing, "changing(20000, _, old) :- !.
                         changing(N, G, R) :- act_at(9000, N, G), M is N + 1, changing(M, G, R)."),
    user:changing(0, load_text(changing, "changing(N, _, new(N))."), Result).
test(a_running_predicate_is_abolished, error(existence_error(procedure, doomed/2))) :-
    load_text(doomed, "doomed(20000, _) :- !.
                       doomed(N, G) :- act_at(9000, N, G), M is N + 1, doomed(M, G)."),
    user:doomed(0, abolish(user:doomed/2)).
test(a_hot_caller_sees_the_new_callee, Results == [1, 2, 3]) :-
    load_text(caller, "hot_caller(X) :- hot_callee(X)."),
    findall(X, ( between(1, 3, N),
                 format(string(Text), "hot_callee(~d).", [N]),
                 load_text(callee, Text),
                 user:hot_caller(X),
                 hot(user:hot_caller(_)) ),
            Results).
test(a_running_rule_is_retracted, Results == [1-7, 2-7]) :-
    assertz(user:(hot_rule(Goal, X-Y) :- ( X = 1 ; X = 2 ), call(Goal), Y is 3 + 4)),
    hot(user:hot_rule(true, _)),
    findall(Result, user:hot_rule(( retractall(user:hot_rule(_, _)), garbage_collect ), Result),
            Results),
    \+ user:hot_rule(true, _).
test(the_flag_is_switched_in_a_recursion, Sum == 1800030000) :-
    switching(60000, 0, Sum).
test(the_occurs_check_is_switched_on, [cleanup(set_prolog_flag(occurs_check, false)), fail]) :-
    hot(bind_pair(_, _)),
    set_prolog_flag(occurs_check, true),
    bind_pair(X, X).
test(hot_arithmetic_is_right_at_its_edges,
     [ forall(member(Goal-Expected,
                     [ minus_least(0)-1152921504606846976,
                       halve(9007199254740993)-4503599627370496.0 ])),
       Cold-Hot == Expected-Expected
     ]) :-
    call(Goal, Cold),
    hot(call(Goal, _)),
    call(Goal, Hot).
test(a_hot_float_overflows, error(evaluation_error(float_overflow))) :-
    hot(double(1.5, _)),
    double(1.0e308, _).
test(a_hot_call_of_arg_fails_past_the_end, fail) :-
    hot(argument(2, f(a, b), _)),
    argument(3, f(a, b), _).
test(a_hot_cut_runs_the_cleanup, Count == 4000) :-
    flag(cleanups, _, 0),
    hot(cut_open_goal),
    flag(cleanups, Count, Count).
test(a_hot_cut_keeps_what_a_global_variable_holds, Kept == f([1, 2, 3])) :-
    hot(keep_past_cut(_)),
    keep_past_cut(Kept).

:- end_tests(native).
