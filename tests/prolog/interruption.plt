% No limit lands in the middle of an update, a set-up or a clean-up.
%
% An inference limit strikes at the same place in every run, so a sweep of them tries each place.

:- dynamic noted/1.

stopped_everywhere(Most, Goal, Check, Limit) :-
    between(0, Most, Limit),
    \+ \+ ignore(call_with_inference_limit(Goal, Limit, _)),
    \+ Check.

spin :- spin.

count_down(0) :- !.
count_down(Count) :- Next is Count - 1, count_down(Next).

load_text(Text) :-
    setup_call_cleanup(open_string(Text, Stream), load_files(user:interrupted, [stream(Stream)]),
                       close(Stream)).

source_text(":- module(interrupted, [size/2]).
             :- dynamic known/1.
             size([], N) => N = 0.
             size([_|T], N) => size(T, M), N is M + 1.
             :- table path/1.
             path(a).").

:- table reachable/1.
reachable(0).
reachable(Next) :- reachable(Number), Number < 5, Next is Number + 1.

:- begin_tests(interruption).

test(a_flag_keeps_its_value, all(Limit == [])) :-
    flag(kept, _, 100),
    stopped_everywhere(40, flag(kept, Old, Old + 1), ( flag(kept, Now, Now), Now >= 100 ), Limit).
test(gensym_never_starts_again, all(Limit == [])) :-
    gensym(swept, First),
    stopped_everywhere(40, gensym(swept, _), ( gensym(swept, Next), Next \== First ), Limit).
test(a_prolog_flag_keeps_a_value, all(Limit == [])) :-
    create_prolog_flag(swept, 1, []),
    stopped_everywhere(80, set_prolog_flag(swept, 2), current_prolog_flag(swept, _), Limit).
test(a_debug_topic_stays_known, all(Limit == [])) :-
    debug(swept),
    stopped_everywhere(40, debug(swept), debugging(swept), Limit).
test(a_table_is_never_left_half_full, all(Limit == [])) :-
    stopped_everywhere(150, ( abolish_all_tables, reachable(_) ),
                       aggregate_all(count, reachable(_), 6), Limit).
test(the_loader_works_after_any_stop, all(Limit == [])) :-
    source_text(Text),
    stopped_everywhere(900, load_text(Text),
                       ( load_text(Text), interrupted:size([a], 1) ), Limit).
test(a_limit_around_a_load_gets_out_of_it, all(Result == [])) :-
    member(Text, [":- spin.", ":- if(spin). :- endif.", ":- initialization(spin)."]),
    call_with_inference_limit(load_text(Text), 5000, Result),
    Result \== inference_limit_exceeded.
test(a_stopped_load_does_not_count_as_loaded,
     [setup(File = 'stopped_load.pl'), cleanup(delete_file(File)), all(Limit == [])]) :-
    setup_call_cleanup(open(File, write, Stream), format(Stream, "part(1). part(2).", []),
                       close(Stream)),
    stopped_everywhere(700, consult(stopped:File),
                       ( ensure_loaded(stopped:File), stopped:part(2) ), Limit).
test(told_closes_whatever_tell_opened,
     [setup(File = 'stopped_tell.txt'), cleanup(delete_file(File)), all(Limit == [])]) :-
    current_output(Output),
    stopped_everywhere(60, tell(File),
                       (   ( current_output(Output) -> true ; told ),
                           \+ ( stream_property(_, file_name(Open)), file_base_name(Open, File) )
                       ),
                       Limit).

test(what_is_set_up_is_cleaned_up, all(Body-Limit == [])) :-
    member(Body, [true, fail, member(_, [1, 2]), catch(throw(ball), _, true), spin]),
    stopped_everywhere(60, once(setup_call_cleanup(( assertz(noted(1)), count_down(5) ), Body,
                                                   ( count_down(5), retract(noted(1)) ))),
                       \+ noted(_), Limit).
test(a_limit_strikes_once_the_hold_is_lifted, Result-Notes == inference_limit_exceeded-[held]) :-
    call_with_inference_limit(( sig_atomic(( count_down(5000), assertz(noted(held)) )),
                                count_down(1), assertz(noted(after)) ), 100, Result),
    findall(Note, retract(noted(Note)), Notes).
test(a_hold_ends_when_its_goal_fails, Result == inference_limit_exceeded) :-
    call_with_inference_limit(( sig_atomic(( count_down(500), fail )) ; spin ), 100, Result).
test(a_hold_ends_when_its_goal_throws, throws(time_limit_exceeded)) :-
    call_with_time_limit(0.01,
                         ( catch(sig_atomic(( sleep(0.03), throw(ball) )), ball, true), spin )).
test(a_held_sleep_is_not_cut_short) :-
    get_time(Start),
    catch(call_with_time_limit(0.01, setup_call_cleanup(true, true, sleep(0.1))),
          time_limit_exceeded, true),
    get_time(End),
    End - Start >= 0.09.
test(a_limit_inside_a_hold_still_strikes, Result == inference_limit_exceeded) :-
    setup_call_cleanup(call_with_inference_limit(spin, 100, Result), true, true).
test(an_outer_limit_outlasts_an_inner_one_that_was_caught, throws(time_limit_exceeded)) :-
    call_with_time_limit(0.05, call_with_time_limit(0.01, ( catch(spin, _, true), spin ))).
test(an_outer_limit_is_not_taken_for_an_inner_one, Outer == inference_limit_exceeded) :-
    call_with_inference_limit(( call_with_inference_limit(spin, 100000, _), fail ; spin ), 100,
                              Outer).

:- end_tests(interruption).
