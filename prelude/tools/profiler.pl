% profiler.pl: how often a goal calls each predicate, and where its time goes.
%
% The machine does the counting (src/machine/profile.h), on the code that always runs.
:- module(profiler, [profile/1, call_profile/3]).

:- use_module(profile_table).

:- meta_predicate profile(0), call_profile(0, -, -).

%!  profile(:Goal) is semidet.
%   As once/1, and prints the calls and the time of each predicate, even if Goal fails or throws.
profile(Goal) :-
    call_profile(Goal, Outcome, Rows),
    write_profile(Rows),
    ( Outcome = exception(Ball) -> '$rethrow'(Ball) ; Outcome == true ).

%!  call_profile(:Goal, -Outcome, -Rows) is det.
%   Runs Goal once, with the Outcome true, false or exception(Ball). Rows has a term
%   row(Name/Arity, Calls, Seconds) for each predicate, those with the most time first.
call_profile(Goal, Outcome, Rows) :-
    '$profile_totals'(Before),
    '$profile_depth'(Depth),
    catch(counted(Goal, Depth, Result), Ball, thrown(Ball, Depth, Result)),
    '$profile_totals'(After),
    findall(Indicator-(Calls-Seconds), member(row(Indicator, Calls, Seconds), Before), Pairs),
    list_to_assoc(Pairs, Earlier),
    convlist(gain(Earlier), After, Gains),
    sort(2, @>=, Gains, ByCalls),
    sort(3, @>=, ByCalls, Sorted),
    Outcome-Rows = Result-Sorted.

% With setup_call_cleanup/3, its own calls would be among the rows.
counted(Goal, Depth, Result) :-
    Deeper is Depth + 1,
    '$set_profile_depth'(Deeper),
    ( call(Goal) -> Result = true ; Result = false ),
    '$set_profile_depth'(Depth).

thrown(Ball, Depth, exception(Ball)) :-
    '$set_profile_depth'(Depth),
    '$rethrow_unwinding'(Ball).

gain(Earlier, row(Indicator, AllCalls, AllSeconds), row(Indicator, Calls, Seconds)) :-
    ( get_assoc(Indicator, Earlier, OldCalls-OldSeconds) -> true ; OldCalls-OldSeconds = 0-0 ),
    Calls is AllCalls - OldCalls,
    Calls > 0,
    Seconds is AllSeconds - OldSeconds.
