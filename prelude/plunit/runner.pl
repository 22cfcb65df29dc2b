% runner.pl: runs tests and judges them. It prints nothing.
%
% A unit is unit(Name, Module, Options, Tests), and a test is test(Name, File:Line, Options, Head).
% A result is result(Unit:Name, File:Line, Case, Verdict), where Case lists the values that a
% forall option chose. A verdict is one of:
%
%     passed                     left_choice_point          skipped(Reason)
%     failed(Expected, Got)      bad_option(Option)         assertions(Broken, OtherVerdict)
%
% Expected and Got are each success, failure, value(Term), holds(Goal), exception(Ball, Frames),
% forbidden(Name/Arity), or in(Option, Got) for what happened around the test's body.
:- module(plunit_runner,
          [ unit_result/2, unit_result/4, result_outcome/2, fixture_option/1, test_expectation/2,
            prepare/3
          ]).
:- import_only.

:- use_module(plunit_assertions).
:- use_module(plunit_forbidden).
:- use_module(plunit_guard).
:- use_module(plunit_settings).

% result_outcome(+Result, -Outcome): Outcome is passed, failed or skipped.
result_outcome(result(_, _, _, Verdict), Outcome) :-
    verdict_outcome(Verdict, Outcome).

verdict_outcome(passed, passed).
verdict_outcome(left_choice_point, passed).
verdict_outcome(skipped(_), skipped).
verdict_outcome(failed(_, _), failed).
verdict_outcome(bad_option(_), failed).
verdict_outcome(assertions(_, _), failed).

% unit_result(+Unit, -Result): runs one more test each time that it is retried.
unit_result(Unit, Result) :-
    unit_result(Unit, shown, Result, _).

% Output is shown or captured(Observer). If it is captured, Printed is what the test wrote, and
% Observer is called with what is about to run: the `next` test or case, a fixture(Unit:Name), or
% the cases(Unit:Test, Cases) that a generator has given.
unit_result(unit(Unit, Module, Options, Tests), Output, result(Unit:Name, Place, Case, Verdict),
            Printed) :-
    announce_fixture(Output, Unit:setup, [condition(_), setup(_)], Options),
    prepare(Options, Module, Obstacle),
    (   member(test(Name, Place, Own, Head), Tests),
        announce(Output, next),
        (   Obstacle == none
        ->  ( memberchk(sto(Terms), Options) -> append(Own, [sto(Terms)], All) ; All = Own ),
            test_verdict(Output, Unit:Name, All, Module, Head, Case, Verdict, Printed)
        ;   Case-Verdict-Printed = []-Obstacle-''
        )
    ;   Obstacle == none,
        announce_fixture(Output, Unit:cleanup, [cleanup(_)], Options),
        cleanup_fault(Options, Module, Verdict),
        last(Tests, test(_, Place, _, _)),
        Name-Case-Printed = cleanup-[]-''
    ).

announce(shown, _).
announce(captured(Observer), Event) :-
    once(call(Observer, Event)).

announce_fixture(Output, Name, Kinds, Options) :-
    (   member(Kind, Kinds), memberchk(Kind, Options)
    ->  announce(Output, fixture(Name))
    ;   true
    ).

% supervised(+Output, :Goal, -Verdict, -Printed)
supervised(shown, Goal, Verdict, '') :-
    call(Goal, Verdict).
supervised(captured(_), Goal, Verdict, Printed) :-
    captured_answers(Goal, [], [_-Verdict|_], Printed).

% cases(+Output, +Test, :Generator, ?Case, -Obstacle, -Printed): each Case that Generator gives.
cases(shown, _, Generator, _, Obstacle, '') :-
    generate(Generator, Obstacle).
cases(captured(Observer), Test, Generator, Case, Obstacle, Printed) :-
    captured_answers(generate(Generator), Case, Answers, Printed),
    (   Answers = [_-Only], Only \== none
    ->  Obstacle = Only
    ;   maplist(answer_case, Answers, Cases),
        announce(captured(Observer), cases(Test, Cases)),
        member(Case-Obstacle, Answers),
        announce(captured(Observer), next)
    ).

answer_case(Values-Obstacle, Case) :-
    ( Obstacle == none -> Case = Values ; Case = [] ).

% Under --test, every call of this has a capture and a time limit of its own.
captured_answers(Goal, Case, Answers, Printed) :-
    captured(catch(guarded(findall(Case-Verdict, call(Goal, Verdict), Answers)),
                   stopped(Ball),
                   Answers = [_-failed(success, exception(Ball, []))]),
             Printed).

% Options.

fixture_option(blocked(_)).
fixture_option(condition(_)).
fixture_option(setup(_)).
fixture_option(cleanup(_)).
fixture_option(sto(Terms)) :- atom(Terms), checks_occurrence(Terms, _).

checks_occurrence(finite_trees, true).
checks_occurrence(rational_trees, false).

modifier(nondet).
modifier(true).
modifier(fixme(_)).
modifier(forall(_)).
modifier(hidden).
modifier(points(Points)) :- number(Points), Points >= 0, Points =< 1000000.

% expectation(+Option, -Expectation)
expectation(fail, failure).
expectation(false, failure).
expectation(throws(Ball), throws(Ball)).
expectation(exception(Ball), throws(Ball)).
expectation(error(Formal), throws(error(Formal, _))).
expectation(error(Formal, Context), throws(error(Formal, Context))).
expectation(all(Comparison), answers(=, Comparison)) :- comparison(Comparison, _, _, _).
expectation(set(Comparison), answers(sort, Comparison)) :- comparison(Comparison, _, _, _).
expectation(true(Condition), success([Condition])).
expectation(Comparison, success([Comparison])) :- comparison(Comparison, _, _, _).

comparison(Comparison, Test, Left, Right) :-
    compound(Comparison),
    compound_name_arguments(Comparison, Test, [Left, Right]),
    memberchk(Test, [=, ==, =:=, =@=]).

test_expectation(Options, Expectation) :-
    foldl(add_option, Options, success([]), Expectation).

% Adds an option to what is expected. Several conditions go together, and nothing else does.
add_option(Option, Before, After) :-
    (   Before = bad_option(_)
    ->  After = Before
    ;   var(Option)
    ->  After = bad_option(Option)
    ;   ( fixture_option(Option) ; modifier(Option) )
    ->  After = Before
    ;   expectation(Option, Added),
        combined(Before, Added, Both)
    ->  After = Both
    ;   After = bad_option(Option)
    ).

combined(success([]), Added, Added).
combined(success(Conditions), success(More), success(All)) :-
    append(Conditions, More, All).

% Around the body.

test_verdict(Output, Test, Options, Module, Head, Case, Verdict, Printed) :-
    test_expectation(Options, Expectation),
    (   Expectation = bad_option(_)
    ->  Obstacle-Generated = Expectation-''
    ;   \+ '$clause_source'(Module:Head, _, _, _, _)
    ->  Obstacle-Generated = failed(success, 'a test whose body is not loaded')-''
    ;   \+ memberchk(blocked(_), Options),
        memberchk(forall(Generator), Options)
    ->  term_variables(Generator, Values),
        cases(Output, Test, Module:Generator, Values, Obstacle, Generated)
    ;   Obstacle-Values = none-[]
    ),
    (   Obstacle == none
    ->  Case = Values,
        Run = trees_verdict(Options, case_verdict(Options, Expectation, Module, Head)),
        ignore(take_forbidden_call(_)),
        watching_assertions(supervised(Output, Run, Judged, Printed), Broken),
        final_verdict(Broken, Options, Judged, Verdict)
    ;   Case-Verdict-Printed = []-Obstacle-Generated
    ).

final_verdict(Broken, Options, Judged, Verdict) :-
    (   take_forbidden_call(Indicator)
    ->  Verdict = failed('no forbidden call', forbidden(Indicator))
    ;   Broken == []
    ->  Verdict = Judged
    ;   memberchk(fixme(Reason), Options),
        \+ verdict_outcome(Judged, failed)
    ->  Verdict = skipped(fixme(Reason))
    ;   Verdict = assertions(Broken, Judged)
    ).

% trees_verdict(+Options, :Run, -Verdict): runs a case with the kind of terms that it asks for.
trees_verdict(Options, Run, Verdict) :-
    (   memberchk(sto(Terms), Options)
    ->  with_trees(Terms, Run, Verdict)
    ;   test_setting(sto(true))
    ->  findall(First, with_trees(rational_trees, Run, First), [Rational]),
        (   verdict_outcome(Rational, passed)
        ->  with_trees(finite_trees, Run, Finite),
            (   Finite = failed(Expected, Got)
            ->  Verdict = failed(Expected, in(sto, Got))
            ;   Verdict = Finite
            )
        ;   Verdict = Rational
        )
    ;   call(Run, Verdict)
    ).

with_trees(Terms, Run, Verdict) :-
    checks_occurrence(Terms, Checks),
    current_prolog_flag(occurs_check, Usual),
    setup_call_cleanup(set_prolog_flag(occurs_check, Checks),
                       once(call(Run, Verdict)),
                       set_prolog_flag(occurs_check, Usual)).

% generate(:Generator, -Obstacle): Obstacle is none for each answer, and else a verdict.
generate(Generator, Obstacle) :-
    (   attempt(Generator, Got)
    *-> ( Got == success -> Obstacle = none ; Obstacle = failed(success, in(forall, Got)) )
    ;   Obstacle = skipped('its forall option has no answer')
    ).

case_verdict(Options, Expectation, Module, Head, Verdict) :-
    prepare(Options, Module, Obstacle),
    (   Obstacle \== none
    ->  Verdict = Obstacle
    ;   judge(Expectation, Module, Head, Judged),
        (   cleanup_fault(Options, Module, Fault),
            verdict_outcome(Judged, passed)
        ->  Verdict = Fault
        ;   Judged == left_choice_point,
            memberchk(nondet, Options)
        ->  Verdict = passed
        ;   Judged = failed(_, _),
            memberchk(fixme(Reason), Options)
        ->  Verdict = skipped(fixme(Reason))
        ;   Verdict = Judged
        )
    ).

% prepare(+Options, +Module, -Obstacle): runs the condition and the setup of a test or a unit.
% Obstacle is none, or the verdict to give in place of running it.
prepare(Options, Module, Obstacle) :-
    (   memberchk(blocked(Reason), Options)
    ->  Obstacle = skipped(blocked(Reason))
    ;   run_option(condition, Options, Module, Condition),
        (   Condition == failure
        ->  Obstacle = skipped(condition)
        ;   Condition \== success
        ->  Obstacle = failed(success, in(condition, Condition))
        ;   run_option(setup, Options, Module, Setup),
            (   Setup == success
            ->  Obstacle = none
            ;   Obstacle = failed(success, in(setup, Setup))
            )
        )
    ).

% A cleanup may fail, as with setup_call_cleanup/3, but not throw.
cleanup_fault(Options, Module, failed(success, in(cleanup, Got))) :-
    run_option(cleanup, Options, Module, Got),
    Got = exception(_, _).

run_option(Name, Options, Module, Got) :-
    Option =.. [Name, Goal],
    (   memberchk(Option, Options)
    ->  catch(guarded(attempt_once(Module:Goal, Got)), stopped(Ball), Got = exception(Ball, []))
    ;   Got = success
    ).

% The body.

judge(success(Conditions), Module, Head, Verdict) :-
    attempt_once(noting_choice_point(Module:Head, Passed), Got),
    (   Got == success
    ->  check_conditions(Conditions, Module, Passed, Verdict)
    ;   Conditions = [Condition|_],
        comparison(Condition, _, _, Wanted)
    ->  Verdict = failed(value(Wanted), Got)
    ;   Verdict = failed(success, Got)
    ).
judge(failure, Module, Head, Verdict) :-
    attempt_once(Module:Head, Got),
    verdict(Got == failure, failure, Got, Verdict).
judge(throws(Ball), Module, Head, Verdict) :-
    attempt_once(Module:Head, Got),
    verdict(subsumes_term(exception(Ball, _), Got), exception(Ball, []), Got, Verdict).
judge(answers(Arrange, Comparison), Module, Head, Verdict) :-
    comparison(Comparison, Test, Template, Listed),
    attempt_once(( findall(Template, Module:Head, Found),
                   call(Arrange, Found, Answers),
                   call(Arrange, Listed, Wanted),
                   verdict(maplist(Test, Answers, Wanted), value(Wanted), value(Answers), Verdict)
                 ),
                 Got),
    (   Got == success
    ->  true
    ;   Verdict = failed(value(Listed), Got)
    ).

check_conditions([], _, Passed, Passed).
check_conditions([Condition|Conditions], Module, Passed, Verdict) :-
    attempt_once(Module:Condition, Got),
    (   Got == success
    ->  check_conditions(Conditions, Module, Passed, Verdict)
    ;   Got == failure,
        comparison(Condition, _, Value, Wanted)
    ->  Verdict = failed(value(Wanted), value(Value))
    ;   Verdict = failed(holds(Condition), Got)
    ).

verdict(Test, Expected, Got, Verdict) :-
    (   call(Test)
    ->  Verdict = passed
    ;   Verdict = failed(Expected, Got)
    ).

noting_choice_point(Goal, Verdict) :-
    call_cleanup(Goal, Finished = true),
    (   Finished == true
    ->  Verdict = passed
    ;   Verdict = left_choice_point
    ).

attempt_once(Goal, Got) :-
    (   attempt(Goal, First)
    ->  Got = First
    ;   Got = failure
    ).

attempt(Goal, Got) :-
    catch((Goal, Got = success), Ball, caught(Ball, Got)).

caught(Ball, exception(Ball, Frames)) :-
    '$error_trail'(_, Frames),
    '$rethrow_unwinding'(Ball).
