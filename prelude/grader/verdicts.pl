% verdicts.pl: running one test or case, and telling the parent how it went.
:- module(verdicts, [case_verdict/3, tell_verdict/2, explain_case/5]).
:- import_only.

:- use_module(children).
:- use_module(explanations).
:- use_module(plunit_report).
:- use_module(plunit_runner).
:- use_module(test_scope).

% case_verdict(+Unit, +Seed, -Verdict): Unit has one test. Verdict is as in plunit/runner.pl.
case_verdict(Unit, Seed, Verdict) :-
    set_random(seed(Seed)),
    catch(once(unit_result(Unit, result(_, _, _, Verdict))), Ball,
          Verdict = failed(success, exception(Ball, []))).

% The verdict's own terms are the submission's, and stay in this process.
tell_verdict(mark, Verdict) :-
    (   result_outcome(result(_, _, _, Verdict), passed)
    ->  tell_parent(passed)
    ;   once(reason(Verdict, Reason)),
        tell_parent(lost(Reason)),
        forall(lacked(Verdict, Indicator), tell_parent(withheld(Indicator))),
        forall(Verdict = failed(_, in(forall, limit(cases))), tell_parent(too_many_cases))
    ).
tell_verdict(explain(_), Verdict) :-
    verdict_lines(Verdict, Lines),
    tell_parent(lines(Lines)).

reason(skipped(_), not_run).
reason(assertions(_, Verdict), Reason) :-
    ( Verdict = failed(_, _) -> reason(Verdict, Reason) ; Reason = wrong_answer ).
reason(failed(Expected, in(_, Got)), Reason) :-
    reason(failed(Expected, Got), Reason).
reason(failed(_, forbidden(Indicator)), forbidden(Indicator)).
reason(failed(_, exception(Ball, _)), limit(memory)) :-
    subsumes_term(error(resource_error(memory), _), Ball).
reason(failed(_, exception(_, _)), error).
reason(failed(_, limit(_)), error).
reason(failed(Expected, failure), failed) :-
    Expected \= holds(_).
reason(failed(_, _), wrong_answer).

lacked(failed(_, exception(Ball, _)), Indicator) :-
    is_withheld(Indicator),
    subsumes_term(error(existence_error(procedure, Indicator), _), Ball).

% explain_case(+Unit, +Values, +Seed, +Reason, +Oracle): runs a lost case again to explain it. Each
% part is told as soon as it is known, since the next may be cut short.
explain_case(Unit, Values, Seed, Reason, Oracle) :-
    (   Values == []
    ->  true
    ;   term_text(Values, Text),
        tell_line("     for: ~w", [Text])
    ),
    Unit = unit(_, Module, UnitOptions, [test(_, _, Options, Head)]),
    test_expectation(Options, Expectation),
    (   ( Reason = limit(_) -> Outcome = Reason ; unfinished(Reason, Outcome) )
    ->  expected(Expectation, Wanted),
        Verdict = failed(Wanted, Outcome)
    ;   findall(Found, snapshot(verdicts:case_verdict(Unit, Seed, Found)), [Verdict])
    ),
    tell_verdict(explain(_), Verdict),
    (   (   Verdict = assertions(_, _)
        ->  Expected-Got = success-failure
        ;   Verdict = failed(Expected, Got)
        ),
        \+ unfinished(Reason, _),
        Got \= forbidden(_),
        set_random(seed(Seed)),
        prepare(UnitOptions, Module, none),
        prepare(Options, Module, none)
    ->  ( Expectation = answers(_, _) -> Goal = ( Head, fail ) ; Goal = Head ),
        explain_loss(Module:Goal, Expected, Got, Oracle, Lines),
        tell_parent(lines(Lines))
    ;   true
    ).

unfinished(halted, "nothing: the program halted").
unfinished(crashed, "nothing: the program crashed").
unfinished(backstop, "nothing: the clock stopped the program").

expected(success(Conditions), Expected) :-
    (   Conditions = [Condition|_],
        member(Pattern, [_ == Value, _ = Value, _ =:= Value, _ =@= Value]),
        subsumes_term(Pattern, Condition)
    ->  Pattern = Condition,
        Expected = value(Value)
    ;   Expected = success
    ).
expected(failure, failure).
expected(throws(Ball), exception(Ball, [])).
expected(answers(_, Comparison), value(Value)) :-
    arg(2, Comparison, Value).

verdict_lines(Verdict, Lines) :-
    (   Verdict = failed(_, forbidden(Indicator))
    ->  format(string(Line), "the program used ~q, which is forbidden", [Indicator]),
        Lines = [Line]
    ;   Verdict = failed(value(Wanted), Got),
        var(Wanted),    % The test works it out, and has not got that far.
        Got \= value(_)
    ->  loss_summary(success, Got, Lines)
    ;   Verdict = failed(Expected, Got)
    ->  loss_summary(Expected, Got, Lines)
    ;   Verdict = assertions([broken(Goal, _, _)|_], _)
    ->  ( sub_string(Goal, 0, 300, _, Shown) -> true ; Shown = Goal ),
        format(string(Line), "this assertion does not hold: ~w", [Shown]),
        Lines = [Line]
    ;   Lines = []
    ).

tell_line(Format, Arguments) :-
    format(string(Whole), Format, Arguments),
    ( sub_string(Whole, 0, 300, _, Line) -> true ; Line = Whole ),
    tell_parent(lines([Line])).
