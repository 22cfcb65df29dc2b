% loop_account.pl: watching a goal for a while, to find out why it does not end.
%
% Each call leaves a record, which holds its goal as it was then. A recursion shows in the chain of
% callers, which loop_patterns.pl reads whenever the depth or the work has doubled. A generator
% shows when it is asked for more. So the work is in proportion to the steps, and those are limited.
%
%     record(Number, Goal, Sizes, Place, Clause, Parent, Chances, Module, exits(Count))
%
% Number counts calls. Sizes has one for each argument, or `unknown`. Clause is the place of the
% clause in use, or `library`. Chances counts the goals so far that might go otherwise next time.
:- module(loop_account, [loop_account/2, loop_account/3]).

:- use_module(clause_origins).
:- use_module(loop_patterns).
:- use_module(observation).
:- use_module(rehearsal).

:- meta_predicate loop_account(0, -), loop_account(0, -, +).

%!  loop_account(:Goal, -Account) is det.
%!  loop_account(:Goal, -Account, +Options) is det.
%   Runs Goal for a while, with no output and no lasting effect, to see whether it ends. Account
%   is ends, undecided(Why, Calls) or loop(Certainty, Cause, Calls, Related, Cures), as
%   docs/data.md describes. Options are answers(all) or answers(first), and steps(Most).
loop_account(Goal, Account) :-
    loop_account(Goal, Account, []).

loop_account(Goal, Account, Options) :-
    option(answers(Wanted), Options, all),
    must_be(oneof([all, first]), Wanted),
    option(steps(Allowed), Options, 200000),
    must_be(positive_integer, Allowed),
    '$statistics'(stack_budget, Bytes),
    Most is min(Allowed, Bytes // 4000 + 1),   % The records must fit.
    recent_calls_kept(Kept),
    length(Slots, Kept),
    Recent =.. [recent|Slots],
    Start = watch(Most, 0, 0, 0, 64, 16, 0, Recent, [], none, none, none, none),
    duplicate_term(Start, Watch),
    renew_credit(Watch),
    Inferences is 500 * Most,
    Seconds is max(1, Most / 40000),
    Search = call_with_inference_limit(\+ \+ search(Goal, Wanted, Watch), Inferences, End),
    unheard(catch(call_with_time_limit(Seconds, Search), Ball, stopped_by(Ball, End))),
    conclusion(End, Watch, Account).

recent_calls_kept(400).

field(most, 1).
field(steps, 2).
field(calls, 3).
field(chances, 4).
field(next_steps, 5).   % The callers are read again at this many steps,
field(next_depth, 6).   % or at this depth.
field(credit, 7).       % Cells of large arguments that may still be copied.
field(recent, 8).       % The latest calls, in a ring.
field(branch, 9).       % The records that backtracking has not undone, the latest first.
field(failure, 10).     % The latest call that failed with no answer.
field(rejection, 11).   % That, when an answer was last turned down.
field(suspect, 12).     % Steps-Account
field(verdict, 13).

get(Watch, Name, Value) :- field(Name, Index), arg(Index, Watch, Value).
put(Watch, Name, Value) :- field(Name, Index), nb_setarg(Index, Watch, Value).
add(Watch, Name, Amount, Sum) :- get(Watch, Name, Old), Sum is Old + Amount, put(Watch, Name, Sum).

renew_credit(Watch) :-
    get(Watch, most, Most),
    Credit is 5 * Most,
    put(Watch, credit, Credit).

search(Goal, Wanted, Watch) :-
    (   observe(loop_account:event(Watch), Goal, query),
        put(Watch, failure, none),
        Wanted == first
    ->  true
    ;   true
    ).

stopped_by(Ball, End) :-
    '$rethrow_unwinding'(Ball),
    (   '$has_struck'(Ball)
    ->  '$rethrow'(Ball)
    ;   ( Ball == time_limit_exceeded ; subsumes_term(error(resource_error(_), _), Ball) )
    ->  End = inference_limit_exceeded
    ;   End = threw
    ).

conclusion(End, Watch, Account) :-
    get(Watch, verdict, Verdict),
    (   Verdict \== none
    ->  Account = Verdict
    ;   End == inference_limit_exceeded
    ->  recent_calls(Watch, Recent),
        ( last(Recent, seen(Goal, Place, _)) -> Calls = [call(Goal, Place)] ; Calls = [] ),
        best_guess(Watch, Calls, Account)
    ;   Account = ends
    ).

% A suspect that has not been seen for long was only a part of the work.
best_guess(Watch, Calls, Account) :-
    (   get(Watch, suspect, Seen-Suspect),
        get(Watch, steps, Steps),
        Seen * 8 > Steps
    ->  Account = Suspect
    ;   Account = undecided(long, Calls)
    ).

stop(Watch, Account) :-
    put(Watch, verdict, Account),
    throw(search_stopped).

% The program may have caught the ball.
event(Watch, Event, Step) :-
    Step = step(_, Kind, _, _, _, _),
    Kind \== control,
    Event \= exception(_),
    ( get(Watch, verdict, none) -> true ; throw(search_stopped) ),
    add(Watch, steps, 1, _),
    arg(4, Step, Record),
    note(Event, Watch, Record, Step).

note(call, Watch, Record, step(Goal, Kind, Where, _, frame(_, Module, Depth, _, Parent), _)) :-
    callable(Goal),
    add(Watch, calls, 1, Number),
    get(Watch, chances, Chances),
    get(Watch, credit, Credit),
    as_called(Watch, Goal, Copy, Sizes),
    file_line(Where, Place),
    duplicate_term(exits(0), Exits),
    Record = record(Number, Copy, Sizes, Place, Clause, Parent, Chances, Module, Exits),
    get(Watch, recent, Recent),
    recent_calls_kept(Kept),
    Slot is Number mod Kept + 1,
    field(branch, Index),
    arg(Index, Watch, Branch),
    setarg(Index, Watch, [Record|Branch]),
    (   Kind == program
    ->  nb_setarg(Slot, Recent, seen(Copy, Place, Module))
    ;   Clause = library,
        nb_setarg(Slot, Recent, seen(Copy, Place, [])),
        goal_effect(Module:Goal, Effect),
        heed(Effect, Watch, Record)
    ),
    ignore(look_if_due(Watch, Record, Depth, Credit)).
note(clause(Where, _), _, Record, _) :-
    file_line(Where, Place),
    arg(5, Record, Place).
note(exit, _, Record, _) :-
    arg(9, Record, Exits),
    arg(1, Exits, Count),
    More is Count + 1,
    nb_setarg(1, Exits, More).
note(fail, Watch, record(_, Goal, _, Place, _, _, _, _, exits(0)), _) :-
    put(Watch, failure, call(Goal, Place)).
note(redo, Watch, Record, step(_, Kind, _, _, _, _)) :-
    arg(9, Record, exits(Count)),
    Count > 0,
    get(Watch, failure, Failure),
    (   get(Watch, rejection, call(_, Place)),
        Failure = call(Goal, Place),
        \+ ( '$size'(Goal, 20, _), \+ sub_var('...', Goal) )
    ->  true    % An earlier example is easier to read.
    ;   put(Watch, rejection, Failure)
    ),
    (   Kind == library,
        Count >= 4,
        Count /\ (Count - 1) =:= 0,
        never_runs_out(Record)
    ->  evidence(Watch, Evidence),
        weigh(Watch, Record, generator_loop(Record, Evidence))
    ;   stop_if_spent(Watch, Record)
    ).

heed(none, _, _).
heed(chance, Watch, _) :-
    add(Watch, chances, 1, _).
heed(lasting, Watch, Record) :-
    latest_calls(Record, 4, Calls),
    stop(Watch, undecided(effect, Calls)).

as_called(Watch, Goal, Copy, Sizes) :-
    (   compound(Goal)
    ->  compound_name_arguments(Goal, Name, Arguments),
        kept_arguments(Arguments, Watch, Kept, Sizes),
        compound_name_arguments(Shown, Name, Kept),
        copy_term(Shown, Copy)
    ;   Copy = Goal,
        Sizes = []
    ).

kept_arguments([], _, [], []).
kept_arguments([Argument|Arguments], Watch, [Kept|Others], [Size|Sizes]) :-
    get(Watch, credit, Credit),
    Room is max(100, Credit),
    (   Credit > 100,
        cyclic_term(Argument)
    ->  Size = 100,
        Kept = Argument,
        add(Watch, credit, -Size, _)
    ;   '$size'(Argument, Room, Cells)
    ->  Size = Cells,
        Kept = Argument,
        ( Size > 100 -> add(Watch, credit, -Size, _) ; true )
    ;   Size = unknown,
        ( var(Argument) -> true ; Kept = '...', put(Watch, credit, 0) )
    ),
    kept_arguments(Arguments, Watch, Others, Sizes).

% The last look before the credit runs out is the only one at an argument that grows fast.
look_if_due(Watch, Record, Depth, Credit) :-
    Watch = watch(Most, Steps, _, _, NextSteps, NextDepth, Left, _, _, _, _, _, _),
    (   Steps >= min(Most, NextSteps)
    ->  add(Watch, next_steps, Steps, _),
        put(Watch, next_depth, 16),
        renew_credit(Watch)
    ;   Depth >= NextDepth
    ->  add(Watch, next_depth, Depth, _)
    ;   Credit > 100,
        Left =< 100
    ),
    evidence(Watch, Evidence),
    get(Watch, branch, Branch),
    weigh(Watch, Record, recursion_loop(Record, Branch, Evidence)).

evidence(Watch, evidence(Recent, Rejection, Chances)) :-
    recent_calls(Watch, Recent),
    get(Watch, rejection, Rejection),
    get(Watch, chances, Chances).

recent_calls(Watch, Oldest) :-
    get(Watch, recent, Recent),
    get(Watch, calls, Last),
    recent_calls_kept(Kept),
    First is max(1, Last - Kept + 1),
    findall(Call,
            ( between(First, Last, Number), Slot is Number mod Kept + 1, arg(Slot, Recent, Call),
              nonvar(Call)
            ),
            Oldest).

% Only a certain loop is believed at once. A likely one must last, or be about to fill the memory.
weigh(Watch, Record, Finder) :-
    (   call(Finder, Start, Account)
    ->  Watch = watch(_, Steps, Calls, _, _, _, Credit, _, _, _, _, _, _),
        arg(1, Account, Certainty),
        (   (   Certainty == certain
            ;   Certainty == likely,
                ( Calls - Start > 4000 ; Credit =< 100 )
            )
        ->  stop(Watch, Account)
        ;   Span is Steps * (Calls - Start + 1) // Calls,
            put(Watch, suspect, Span-Account)
        )
    ;   true
    ),
    stop_if_spent(Watch, Record).

stop_if_spent(Watch, Record) :-
    Watch = watch(Most, Steps, _, _, _, _, _, _, _, _, _, _, _),
    (   Steps >= Most
    ->  latest_calls(Record, 4, Calls),
        best_guess(Watch, Calls, Account),
        stop(Watch, Account)
    ;   true
    ).
