% attempts.pl: what the child processes do. They form a tree, and each is known by its path in it:
%
%     [tests(File, Options), student(Work, Task), test(Index, Purpose), case(Number, Purpose)]
%
% A process enters its step, which may run the submission's code, and then either runs a test or
% starts children, one at a time. A copy of its parent has only the last step to enter. A process
% that is started afresh enters them all. Only a test with a forall option has cases.
%
% Task is mark(Skips), findings or explain(Skips, Lost). Lost has Index-Cases, and Cases has
% Number-Reason. Purpose is mark, or explain(Cases).
:- module(attempts, [start_attempt/3, serve_parent/0]).
:- import_only.

:- use_module(allowance).
:- use_module(children).
:- use_module(explanations).
:- use_module(own_files).
:- use_module(plunit_runner).
:- use_module(submission).
:- use_module(test_file).
:- use_module(test_scope).
:- use_module(verdicts).

:- dynamic oracle/1.

most(cases, 10000).
most(backstops, 3).     % In one test, after which its other cases are not waited for.

% start_attempt(+Path, +State, -Child): State is what entering all steps but the last has given.
start_attempt(Path, State, Child) :-
    backstop(Milliseconds),
    start_child(Path, Milliseconds, attempts:attempt(Path, State), Child).

% serve_parent: for a process that has been started afresh.
serve_parent :-
    child_request(Path),
    once(append(Earlier, [_], Path)),
    (   catch(( silently(foldl(enter(Path), Earlier, none, State)), attempt(Path, State) ), _, fail)
    ->  true
    ;   tell_parent(ended)
    ),
    '$halt'(0).

attempt(Path, Before) :-
    last(Path, Step),
    enter(Path, Step, Before, State),
    work(Step, Path, State).

% Entering.

enter(_, tests(File, Options), _, none) :-
    set_random(seed(0)),
    load_tests(File, _),
    choose_limits(Options).
enter([tests(_, Options)|_], student(Work, Task), _, none) :-
    Work = files(_, Files),
    (   Task = explain(_, [_|_]),
        memberchk(model(Model), Options)
    ->  '$model_solution':load_model(Model, '$model'),
        conceal_files('$model'),
        assertz(oracle('$model_solution':model_reply('$model')))
    ;   true
    ),
    own_files(Files),
    confine(Work),
    set_random(seed(0)),
    allow_memory,
    (   Task = mark(Skips)
    ->  load_submission(Files, Skips, dropped)
    ;   Task = explain(Skips, _)
    ->  load_submission(Files, Skips, told)
    ;   allow(loading)
    ).
enter(_, test(Index, _), _, State) :-
    marked_test(Index, _, Unit),
    allow_memory,
    Unit = unit(Name, Module, UnitOptions, [test(Test, Place, Options, Head)]),
    (   selectchk(forall(Generator), Options, Others)
    ->  include(subsumes_term(sto(_)), UnitOptions, Left),
        term_variables(Generator, Values),
        set_random(seed(Index)),
        allow(test),
        generate(UnitOptions, Module, Generator, Values, Cases),
        State = cases(Cases, Values, unit(Name, Module, Left, [test(Test, Place, Others, Head)]))
    ;   State = case([], Unit)
    ).
enter(_, case(Number, _), cases(Cases, Values, Unit), case(Values, Unit)) :-
    nth1(Number, Cases, Values),
    allow_memory.

% Cases is a list, or the verdict on the whole test.
generate(UnitOptions, Module, Generator, Values, Cases) :-
    prepare(UnitOptions, Module, Obstacle),
    most(cases, Most),
    (   Obstacle \== none
    ->  Cases = Obstacle
    ;   catch(findall(Values, Module:Generator, All), Ball, true),
        (   nonvar(Ball)
        ->  Cases = failed(success, in(forall, exception(Ball, [])))
        ;   length(All, Count), between(1, Most, Count)
        ->  Cases = All
        ;   All == []
        ->  Cases = failed(success, in(forall, failure))
        ;   Cases = failed(success, in(forall, limit(cases)))
        )
    ).

% Working.

work(student(files(_, Files), findings), _, _) :-
    !,
    submission_findings(Files, Notes),
    maplist(tell_parent, Notes).
work(student(_, Task), Path, _) :-
    supervise,
    tell_parent(loaded),
    forall(planned(Task, Index, Purpose), run_below(Path, test(Index, Purpose), none, _)).
work(test(_, Purpose), Path, cases(Cases, Values, Unit)) :-
    !,
    (   is_list(Cases)
    ->  supervise,
        length(Cases, Count),
        tell_parent(cases(Count)),
        forall(chosen_case(Purpose, Count, Number),
               run_case(Path, case(Number, Purpose), cases(Cases, Values, Unit)))
    ;   tell_verdict(Purpose, Cases)
    ).
work(test(Index, Purpose), _, Case) :-
    try(Purpose, Index, 1, Case).
work(case(Number, Purpose), Path, Case) :-
    memberchk(test(Index, _), Path),
    try(Purpose, Index, Number, Case).

supervise :-
    '$lift_run_limits',
    stop_clock.

planned(mark(_), Index, mark) :-
    marked_test(Index, _, _).
planned(explain(_, Lost), Index, explain(Cases)) :-
    member(Index-Cases, Lost).

chosen_case(mark, Count, Number) :-
    between(1, Count, Number).
chosen_case(explain(Cases), _, Number) :-
    member(Number-_, Cases).

run_case(Path, Step, State) :-
    flag('$backstops', Count, Count),
    (   most(backstops, Count)
    ->  arg(1, Step, Number),
        maplist(tell_parent, [case(Number), backstop])
    ;   run_below(Path, Step, State, Told),
        ( Told == "backstop.\n" -> flag('$backstops', _, Count + 1) ; true )
    ).

run_below(Path, Step, State, Told) :-
    append(Path, [Step], Longer),
    start_attempt(Longer, State, Child),
    (   Child = failed(Why)
    ->  tell_parent(cannot_start(Why)),
        '$halt'(0)
    ;   Step =.. [Kind, Number, _],
        Heading =.. [Kind, Number],
        relay_child(Heading, Told)
    ).

try(Purpose, Index, Number, case(Values, Unit)) :-
    Seed is Index << 32 + Number,
    (   Purpose = explain(Cases)
    ->  memberchk(Number-Reason, Cases),
        ( oracle(Oracle) -> true ; Oracle = none ),
        allow(explaining),
        explain_case(Unit, Values, Seed, Reason, Oracle)
    ;   allow(test),
        case_verdict(Unit, Seed, Verdict),
        tell_verdict(mark, Verdict)
    ).
