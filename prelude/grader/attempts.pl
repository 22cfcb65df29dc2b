% attempts.pl: what the child processes do. They form a tree, and each is known by its path in it:
%
%     [tests(File, Options), student(Work, Task), test(Index, Purpose), case(Number, Purpose)]
%
% A process enters its step, which may run the submission's code, and then either runs a test or
% starts children, one at a time. A copy of its parent has only the last step to enter. A process
% that is started afresh enters them all. Only a test with a forall option has cases.
% A path with the first step alone is a trial of whether the test file can be loaded at all.
%
% Task is mark(Skips), findings or explain(Skips, Lost). Lost has Index-Cases, and Cases has
% Number-Reason. Purpose is mark, explain(Cases), or after(Heading) for a test or case that follows
% another in one process (see effects.pl).
:- module(attempts, [start_attempt/3, serve_parent/0, warm_up/0]).
:- import_only.

:- use_module(allowance).
:- use_module(children).
:- use_module(effects).
:- use_module(explanations).
:- use_module(own_files).
:- use_module(plunit_runner).
:- use_module(rehearsal).
:- use_module(submission).
:- use_module(supervision).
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
    take_step(Step, Path, Before),
    ignore(( follower(Step, Before, Next),
             \+ ( is_unchanged, take_step(Next, Path, Before) ) )).

take_step(Step, Path, Before) :-
    \+ \+ ( enter(Path, Step, Before, State), work(Step, Path, State) ).

% follower(+Step, +State, -Next): the tests or cases that the same process may go on to, in order.
follower(test(First, mark), _, test(Index, after(test(Index)))) :-
    is_single(First),
    between(First, inf, Last),
    Index is Last + 1,
    ( is_single(Index) -> true ; !, fail ).
follower(case(First, mark), cases(Cases, _, _), case(Number, after(case(Number)))) :-
    length(Cases, Count),
    Second is First + 1,
    between(Second, Count, Number).

is_single(Index) :-
    marked_test(Index, _, unit(_, _, _, [test(_, _, Options, _)])),
    \+ memberchk(forall(_), Options).

% warm_up: goes through the motions of a test. What that compiles, no copy has to compile again.
warm_up :-
    silently(forall(member(Option, [nondet, 1 == 1, 1 == 2, all(_ == [])]),
                    (   Unit = unit(u, attempts, [], [test(t, none, [Option], most(_, _))]),
                        allow_memory,
                        work(test(0, mark), [], case([], Unit))
                    ))),
    forall(member(Goal, [findall(_, _, _), between(_, _, _)]), goal_effect(system:Goal, _)),
    restore_settings,
    '$compile_ahead'.

% Entering.

enter(Path, tests(File, Options), _, none) :-
    set_random(seed(0)),
    choose_limits(Options),
    (   Path = [_]
    ->  allow_memory,
        ignore(under_supervision(loading, [], load_tests(File, _)))
    ;   load_tests(File, _)
    ).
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
    ->  load_submission(Files, Skips, dropped),
        watch_effects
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
    ;   Enough is Most + 1,
        catch(findall(Values, limit(Enough, Module:Generator), All), Ball, true),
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

work(tests(_, _), _, _) :-
    tell_parent(loaded).
work(student(files(_, Files), findings), _, _) :-
    !,
    submission_findings(Files, Notes),
    maplist(tell_parent, Notes).
work(student(_, Task), Path, _) :-
    '$compile_ahead',
    ignore(is_unchanged),
    supervise,
    tell_parent(loaded),
    findall(test(Index, Purpose), planned(Task, Index, Purpose), Steps),
    run_below(Steps, Path, none, 0).
work(test(_, Purpose), Path, cases(Cases, Values, Unit)) :-
    !,
    (   is_list(Cases)
    ->  supervise,
        length(Cases, Count),
        tell_parent(cases(Count)),
        findall(case(Number, Purpose), chosen_case(Purpose, Count, Number), Steps),
        run_below(Steps, Path, cases(Cases, Values, Unit), 0)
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

% run_below(+Steps, +Path, +State, +Backstops): a child that ends during a follower has told nothing
% of it. So whatever ends a process is always judged in a fresh one.
run_below([], _, _, _).
run_below([Step|Steps], Path, State, Backstops) :-
    Step =.. [Kind, Number, _],
    Heading =.. [Kind, Number],
    (   Kind == case,
        most(backstops, Backstops)
    ->  maplist(tell_parent, [Heading, backstop]),
        Told = ""
    ;   append(Path, [Step], Longer),
        start_attempt(Longer, State, Child),
        ( Child = failed(Why) -> tell_parent(cannot_start(Why)), '$halt'(0) ; true ),
        relay_child(Heading, Told)
    ),
    format(atom(Mark), "\n~w(", [Kind]),
    atomic_list_concat([_|Followers], Mark, Told),
    same_length(Followers, Done),
    append(Done, Left, Steps),
    ( Told == "backstop.\n" -> More is Backstops + 1 ; More = Backstops ),
    run_below(Left, Path, State, More).

try(Purpose, Index, Number, case(Values, Unit)) :-
    Seed is Index << 32 + Number,
    (   Purpose = explain(Cases)
    ->  memberchk(Number-Reason, Cases),
        ( oracle(Oracle) -> true ; Oracle = none ),
        allow(explaining),
        explain_case(Unit, Values, Seed, Reason, Oracle)
    ;   allow(test),
        case_verdict(Unit, Seed, Verdict),
        '$lift_run_limits',
        ( Purpose = after(Heading) -> tell_parent(Heading) ; true ),
        tell_verdict(mark, Verdict)
    ).
