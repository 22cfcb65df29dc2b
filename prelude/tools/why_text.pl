% why_text.pl: the words for the terms that why/2 and why_not/2 give.
:- module(why_text, [write_proof/1, write_account/1, line/4]).
:- import_only.

:- use_module(clause_origins).
:- use_module(loop_text).

deepest_shown(60).

write_proof(Steps) :-
    write_steps(Steps, 0, none).

% The steps under one goal are all of one clause. Its names are put on its variables once, so that
% no step has to search them. Marked are the names that were put on last.
write_steps(Steps, Depth, Marked) :-
    (   Steps == []
    ->  true
    ;   deepest_shown(Depth)
    ->  line(Depth, "... (deeper steps are left out)", [], none)
    ;   ( member(step(goal(_, Names, _), How, _), Steps), How \== failed -> true ; Names = [] ),
        \+ \+ ( ( same_term(Names, Marked) -> true ; maplist(mark(Names), Names) ),
                forall(member(Step, Steps), write_step(Step, Depth)) )
    ).

mark(Names, Name = Value) :-
    ( var(Value), \+ marked(Names, Value, _) -> put_attr(Value, why, Name-Names) ; true ).

marked(Names, Variable, Name = Variable) :-
    get_attr(Variable, why, Name-Among),
    same_term(Among, Names).

write_step(step(goal(Goal, Names, Called), How, Steps), Depth) :-
    (   How == failed
    ->  Known = Names
    ;   shown_variables([Goal], Variables),
        convlist(marked(Names), Variables, Known)
    ),
    ( How = clause(Place) -> true ; Place = Called ),
    ( step_words(How, Words) -> true ; Words = "~w" ),
    goal_line(Depth, Words, [], goal(Goal, Known, Place)),
    Deeper is Depth + 1,
    write_steps(Steps, Deeper, Names).

step_words(failed, "the condition ~w fails").
step_words(repeated, "~w, as above").
step_words(table, "~w, from its table").

write_account(succeeds) :-
    format("~NThe goal does not fail. why/1 shows its proof.~n").
write_account(fails(Attempts, Cuts)) :-
    format("~NThe goal fails.~n"),
    write_attempts(Attempts),
    maplist(write_cut, Cuts).
write_account(stopped(Calls, Attempts)) :-
    format("~NThe search was stopped after ~D calls. No loop was found.~n", [Calls]),
    write_attempts(Attempts).
write_account(loop(Certainty, Cause, Calls, Related, Cures)) :-
    write_loop_account(loop(Certainty, Cause, Calls, Related, Cures)).

write_cut(cut(Place, Outcome, Answer)) :-
    line(0, "A cut removed a way that goes further:", [], Place),
    (   Outcome == succeeds
    ->  goal_line(1, "without it, ~w succeeds", [], Answer)
    ;   goal_line(1, "without it, the search gets past ~w", [], Answer)
    ).

write_attempts(Attempts) :-
    forall(nth1(Number, Attempts, Attempt), write_attempt(Number, Attempt)).

write_attempt(Number, attempt(Goal, Reason, Callers, Remarks)) :-
    (   memberchk(optional, Remarks)
    ->  format("Inside a condition or a collection, this never succeeds:~n")
    ;   Number =:= 1
    ->  format("The furthest attempt:~n")
    ;   format("Another:~n")
    ),
    write_reason(Reason, Goal),
    forall(member(after_cut(Place), Remarks),
           line(2, "after a cut, so no later clause is tried", [], Place)),
    forall(member(Caller, Callers),
           ( Caller == more -> line(2, "...", [], none) ; goal_line(2, "for ~w", [], Caller) )),
    forall(member(Remark, Remarks), ignore(write_remark(Remark))).

write_reason(fails, Goal) :-
    goal_line(1, "~w fails", [], Goal).
write_reason(no_clauses, Goal) :-
    goal_line(1, "~w has no clauses", [], Goal).
write_reason(empty_table, Goal) :-
    goal_line(1, "~w has no answer in its table", [], Goal).
write_reason(no_match(Lacking, Nearest), Goal) :-
    (   Lacking == together
    ->  goal_line(1, "~w matches no clause: none has these arguments together", [], Goal)
    ;   argument_text(Lacking, Goal, Text),
        goal_line(1, "~w matches no clause: none has ~w as argument ~d", [Text, Lacking], Goal)
    ),
    write_nearest(Nearest).
write_reason(not_stored(Nearest), Goal) :-
    goal_line(1, "~w finds no such clause", [], Goal),
    write_nearest(Nearest).
write_reason(refused(Constraints), Goal) :-
    goal_line(1, "~w matches no clause that the constraints on its variables allow", [], Goal),
    write_constraints(Constraints).
write_reason(constrained(Constraints), Goal) :-
    goal_line(1, "~w fails under the constraints so far", [], Goal),
    write_constraints(Constraints).
write_reason(negated(Answer), Goal) :-
    goal_line(1, "~w fails, since its goal succeeds", [], Goal),
    Answer = goal(Term, Names, _),
    goal_line(2, "with the answer ~w", [], goal(Term, Names, none)).
write_reason(gathered(Answers), Goal) :-
    goal_line(1, "~w fails, since it finds other answers", [], Goal),
    goal_line(2, "the first are ~w", [], goal(Answers, [], none)).

write_constraints(Constraints) :-
    forall(member(Constraint, Constraints),
           (   arg(3, Constraint, none),
               arg(1, Constraint, in(_, _))
           ->  goal_line(2, "where ~w", [], Constraint)
           ;   goal_line(2, "given ~w", [], Constraint)
           )).

write_remark(counterexample(goal(forall(Condition, Action), Names, Place))) :-
    goal_text(Action, Names, Text),
    goal_line(1, "forall/2 fails, since ~w holds but ~w does not", [Text],
              goal(Condition, Names, Place)).
write_remark(no_answer(Goal)) :-
    goal_line(1, "~w fails, since its goal has no answer (findall/3 would give [])", [], Goal).
write_remark(passed_over(nearest(Head, Index))) :-
    goal_line(2, "the clause for ~w does not match: argument ~d differs", [Index], Head).
write_remark(proved(Goal)) :-
    goal_line(2, "after ~w", [], Goal).
write_remark(failed(Condition)) :-
    goal_line(2, "after the condition ~w failed", [], Condition).

write_nearest(none).
write_nearest(nearest(Head, Index)) :-
    goal_line(2, "the nearest is ~w, where argument ~d differs", [Index], Head).

argument_text(Index, goal(Goal, Names, _), Text) :-
    arg(Index, Goal, Argument),
    goal_text(Argument, Names, Text).

goal_line(Depth, Words, Arguments, goal(Goal, Names, Place)) :-
    goal_text(Goal, Names, Text),
    line(Depth, Words, [Text|Arguments], Place).

line(Depth, Words, Arguments, Place) :-
    Indent is 2 * Depth,
    format(string(Text), Words, Arguments),
    format(string(Line), "~*c~w", [Indent, 32, Text]),
    write_line(Line, Place).
