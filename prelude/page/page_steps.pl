% page_steps.pl: the steps of the page's stepper. The page goes back by keeping them.
:- module(page_steps, [step_through/2]).
:- import_only.

:- use_module(clause_origins).
:- use_module(observation).
:- use_module(page_events).

% step_through(+Module:Goal, +Count): calls Goal, and first pauses after Count steps.
step_through(Goal, Count) :-
    duplicate_term(allowed(Count), Allowed),
    observe(page_steps:event(Allowed), Goal, query).

% A step's note is what its call showed. Its redo comes before the bindings of the last answer are
% undone, and so shows that again, as the tracer does.
event(Allowed, call, Step) :-
    arg(4, Step, Fields),
    step_fields(Step, Fields),
    send_step(Allowed, call, Fields).
event(Allowed, redo, step(_, _, _, Fields, _, _)) :-
    send_step(Allowed, redo, Fields).
event(Allowed, branch(Which), step(_, _, _, _, frame(_, _, _, _, Fields), _)) :-
    memberchk(Which, [else, or]),
    is_list(Fields),
    send_step(Allowed, redo, Fields).
event(Allowed, clause(Where, Names), step(Goal, _, _, _, frame(_, _, Depth, _, _), _)) :-
    fields(Goal, Depth, Where, Names, Fields),
    send_step(Allowed, clause, Fields).
event(Allowed, Event, Step) :-
    (   Event = exception(Ball)
    ->  Ball \== '$aborted',
        Port = exception
    ;   memberchk(Event, [exit, fail, cut]),
        Port = Event
    ),
    step_fields(Step, Fields),
    send_step(Allowed, Port, Fields).

step_fields(step(Goal, _, Where, _, frame(_, _, Depth, Names, _), _), Fields) :-
    fields(Goal, Depth, Where, Names, Fields).

fields(Goal, Depth, Where, Names,
       [depth = Depth, goal = Text, place = Json, bindings = Bindings]) :-
    goal_text(Goal, Names, Text),
    file_line(Where, Place),
    place_json(Place, Json),
    maplist(binding(Names), Names, Bindings).

% A variable that shares with an earlier one has that one's name for its value.
binding(Names, Name = Value, json([name = String, value = Shown])) :-
    atom_string(Name, String),
    goal_text(Value, Names, Text),
    ( var(Value), Text == String -> Shown = @(null) ; Shown = Text ).

send_step(Allowed, Port, Fields) :-
    (   arg(1, Allowed, Count),
        Count > 0
    ->  true
    ;   send(paused, []),
        await(Count)
    ),
    Left is Count - 1,
    nb_setarg(1, Allowed, Left),
    send(step, [step = json([port = Port|Fields])]).
