% tracer.pl: showing each goal as it is called, succeeds, is tried again and fails.
%
% Compiled code has no hooks for this. A query or directive that may come to be traced runs in
% the observing interpreter from its start, and every other one runs as it always does.
:- module(tracer, [trace/0, notrace/0, tracing/0, spy/1, nospy/1, nospyall/0, debugging/0]).

:- use_module(absences).
:- use_module(clause_origins).
:- use_module(goal_terms).
:- use_module(observation).
:- use_module(trace_calls).

:- dynamic switched_on/0.
:- dynamic spy_point/2.     % Name, Arity
:- dynamic showing/1.       % The deepest level whose ports are shown, or all. Absent in a leap.
:- dynamic paused/0.        % A command is loading files, and none has asked for the tracer.

most_goals(20).

%!  trace is det.
%   Shows the Call, Exit, Redo and Fail of every goal from here on, on standard error. On a
%   terminal it waits at each: Enter creeps, s skips the goal, u goes up to its caller, r retries
%   it, f fails it, g shows the running goals, l leaps to a spy point, a aborts.
trace :-
    '$hold',
    ( switched_on -> true ; assertz(switched_on) ),
    retractall(paused),
    '$lift',
    show(all).

%!  notrace is det.
%   Stops tracing. Spy points stay.
notrace :-
    '$hold',
    retractall(switched_on),
    retractall(showing(_)),
    '$lift'.

%!  tracing is semidet.
%   trace/0 is in force.
tracing :-
    switched_on.

%!  spy(+Predicates) is det.
%   Starts tracing at each port of Name, Name/Arity or a list of these, until nodebug/0.
spy(Predicates) :-
    forall(indicated(Predicates, Name, Arity), add_spy_point(Name, Arity)),
    retractall(paused),
    debug.

add_spy_point(Name, Arity) :-
    ( \+ ( spy_point(Name, Other), Other =@= Arity ) -> assertz(spy_point(Name, Arity)) ; true ),
    '$predicates'(_, Name, Found),
    (   memberchk(_:Name/Arity, Found)
    ->  true
    ;   ( var(Arity) -> Shown = term(Name) ; Shown = predicate(Name/Arity) ),
        ( Found == [] -> predicate_helps(plain, Name/Arity, Helps) ; Helps = [] ),
        '$report'(warning, none, '$message'(worded("there is no ~w to spy on yet"-[Shown], Helps)))
    ).

%!  nospy(+Predicates) is det.
%   Removes the spy points on Name, Name/Arity or a list of these.
nospy(Predicates) :-
    forall(indicated(Predicates, Name, Arity), retractall(spy_point(Name, Arity))).

%!  nospyall is det.
%   Removes every spy point.
nospyall :-
    retractall(spy_point(_, _)).

%!  debugging is det.
%   Prints whether spy points are in force, and which there are.
debugging :-
    ( current_prolog_flag(debug, true) -> Mode = on ; Mode = off ),
    format(user_error, "% Debug mode is ~w~n", [Mode]),
    forall(spy_point(Name, Arity),
           (   ( var(Arity) -> Point = Name ; Point = Name/Arity ),
               format(user_error, "% Spy point on ~q~n", [Point])
           )).

active_spy_point(Name, Arity) :-
    spy_point(Name, Arity),
    ( switched_on ; current_prolog_flag(debug, true) ).

end_leap_at(Goal) :-
    (   \+ showing(_),
        indicator(Goal, Name/Arity),
        active_spy_point(Name, Arity)
    ->  show(all)
    ;   true
    ).

indicated(Qualified, Name, Arity) :-
    strip_module(Qualified, _, Predicates),
    (   is_list(Predicates)
    ->  member(Predicate, Predicates),
        indicated(Predicate, Name, Arity)
    ;   must_be(nonvar, Predicates),
        (   Predicates = Written/Arity
        ->  must_be(nonneg, Arity)
        ;   Predicates = Written//Visible
        ->  must_be(nonneg, Visible),
            Arity is Visible + 2
        ;   Written = Predicates
        ),
        strip_module(Written, _, Name),
        must_be(atom, Name)
    ).

show(Depth) :-
    '$replace'(showing(_), showing(Depth)).

'$load_hooks':query_runner(Goal, tracer:traced(Goal)) :-
    ( ( switched_on ; active_spy_point(_, _) ), \+ paused ; may_start_tracing(Goal) ).

traced(Goal) :-
    ( switched_on, \+ paused -> show(all) ; retractall(showing(_)) ),
    b_setval('$traced_steps', []),
    observe(around(tracer:take, tracer:event), Goal, query).

% take(+Step, +Run): Run makes the ports of Step. The steps that are running form a list.
take(step(Goal, _, _, _, frame(_, Module, 1, _, _), _), _) :-
    indicator(Goal, Name/_),
    command(Name, Effect),
    goal_origin(Module:Goal, Origin),
    Origin \== program,
    !,
    (   Effect == loads
    ->  setup_call_cleanup(assertz(paused), Module:Goal, retractall(paused))
    ;   call(Module:Goal)
    ).
take(Step, Run) :-
    b_getval('$traced_steps', Callers),
    b_setval('$traced_steps', [Step|Callers]),
    steered(Step, Run),
    b_setval('$traced_steps', Callers).

% A key that retries or fails a step throws a ball at one of its ports. So its bindings are undone
% and its clean-ups are run, as for any other.
steered(Step, Run) :-
    catch(Run, '$steer'(Order), true),
    (   var(Order)
    ->  true
    ;   Order == retry
    ->  steered(Step, Run)
    ;   catch(( event(fail, Step), fail ), '$steer'(retry), true),
        steered(Step, Run)
    ).

command(Name, loads) :-
    memberchk(Name, [make, edit, consult, reconsult, '[|]', ensure_loaded, use_module, load_files]).
command(Name, other) :-
    memberchk(Name, [listing, help, apropos, pwd, cd, module, debug, debugging, spy, nospy,
                     nospyall, leash, visible, why, why_not, why_wrong, search_tree, profile]).

% A step's note is called(Text, Where, Depth) if its call was shown, for Redo to show it the same.
event(call, Step) :-
    arg(4, Step, Note),
    shown_step(Step, Note),
    port('Call', Note).
event(exit, Step) :-
    step_port('Exit', Step).
event(fail, Step) :-
    step_port('Fail', Step).
event(exception(Ball), Step) :-
    Ball \== '$aborted',
    Ball \= unwind(_),
    Ball \= '$steer'(_),
    step_port('Exception', Step).
event(redo, Step) :-
    Step = step(Goal, _, _, Note, _, _),
    ( var(Note) -> step_port('Redo', Step) ; end_leap_at(Goal), redo_port(Note) ).
event(branch(Which), step(_, _, _, _, frame(_, _, _, _, Note), _)) :-
    memberchk(Which, [else, or]),
    nonvar(Note),
    redo_port(Note).

redo_port(Note) :-
    Note = called(_, _, Depth),
    is_shown(Depth),
    port('Redo', Note).

step_port(Port, Step) :-
    shown_step(Step, Note),
    port(Port, Note).

shown_step(Step, called(Text, Where, Depth)) :-
    Step = step(Goal, _, Where, _, frame(_, _, Depth, Names, _), _),
    end_leap_at(Goal),
    is_shown(Depth),
    \+ is_switch(Step),
    goal_text(Goal, Names, Text).

is_shown(Depth) :-
    showing(Deepest),
    ( Deepest == all -> true ; Depth =< Deepest ).

is_switch(step(Goal, library, _, _, _, _)) :-
    memberchk(Goal, [trace, notrace, nodebug, halt]).

port(Port, called(Text, Where, Depth)) :-
    ( showing(all) -> true ; show(all) ),
    downcase_atom(Port, Name),
    (   '$port_is'(visible, Name)
    ->  flush_output(user_output),
        format(string(Line), "   ~w: (~d) ~w", [Port, Depth, Text]),
        write_placed(user_error, Line, Where),
        ( '$on_terminal', '$port_is'(leashed, Name) -> ask(Port, Depth) ; nl(user_error) )
    ;   true
    ).

ask(Port, Depth) :-
    write(user_error, ' ? '),
    flush_output(user_error),
    get_single_char(Code),
    (   key_command(Code, Command)
    ->  format(user_error, "~w~n", [Command]),
        obey(Command, Port, Depth)
    ;   format(user_error, "~n% Enter: creep   s: skip   u: up   r: retry   f: fail   g: goals~n\c
                            % l: leap   n: notrace   a: abort", []),
        ask(Port, Depth)
    ).

key_command(Code, Command) :-
    member(Command-Codes, [creep-[0'c, 32, 10, 13], skip-[0's], leap-[0'l], notrace-[0'n],
                           up-[0'u], retry-[0'r], fail-[0'f], goals-[0'g],
                           abort-[0'a, 3, 4, -1]]),
    memberchk(Code, Codes).

obey(creep, _, _).
obey(skip, Port, Depth) :-
    ( memberchk(Port, ['Call', 'Redo']) -> show(Depth) ; true ).
obey(up, _, Depth) :-
    Caller is Depth - 1,
    show(Caller).
obey(retry, Port, Depth) :-
    steer(retry, Port, Depth).
obey(fail, Port, Depth) :-
    ( Port == 'Fail' -> true ; steer(fail, Port, Depth) ).
obey(goals, Port, Depth) :-
    b_getval('$traced_steps', Steps),
    most_goals(Most),
    forall(limit(Most, member(step(Goal, _, Where, _, frame(_, _, Level, Names, _), _), Steps)),
           (   goal_text(Goal, Names, Text),
               format(string(Line), "     [~d] ~w", [Level, Text]),
               write_placed(user_error, Line, Where)
           )),
    Others is Depth - Most,
    ( Others > 0 -> format(user_error, "~N     and ~D more", [Others]) ; true ),
    format(user_error, "~N   ~w: (~d)", [Port, Depth]),
    ask(Port, Depth).
obey(leap, _, _) :-
    retractall(showing(_)).
obey(notrace, _, _) :-
    nodebug.
obey(abort, _, _) :-
    abort.

% The Redo of a branch in the goal of catch/3 lies inside it, where the program might take the ball.
steer(Order, Port, Depth) :-
    (   Port == 'Redo',
        b_getval('$traced_steps', [step(catch(_, _, _), _, _, _, _, _)|_])
    ->  format(user_error, "% Not at the Redo of catch/3: creep to its next port first", []),
        ask(Port, Depth)
    ;   throw('$steer'(Order))
    ).
