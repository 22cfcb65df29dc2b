% explanations.pl: what a student reads about a lost mark. docs/grading.md has examples.
%
% All of this runs the student's code again, so it belongs in a process whose verdict has been
% sent. Expected and Outcome are the Expected and Got of a verdict of plunit/runner.pl. Outcome may
% also be limit(Kind).
:- module(explanations, [loss_summary/3, explain_loss/5, submission_findings/2]).
:- import_only.

:- use_module(check_program).
:- use_module(check_terms).
:- use_module(clause_origins).
:- use_module(error_text).
:- use_module(loader_state).
:- use_module(loop_text).
:- use_module(message_hooks).
:- use_module(own_files).
:- use_module(plunit_report).
:- use_module(rehearsal).
:- use_module(renderer).
:- use_module(sources).
:- use_module(student_calls).
:- use_module(why_text).
:- use_module(why_wrong_text).

:- meta_predicate explain_loss(0, +, +, +, -).

:- dynamic listening/0, heard/1.

most(findings, 20).
most(lines, 16).
most(width, 300).

% Messages.

'$message_hooks':diverted(Diagnostic, kept) :-
    listening,
    assertz(heard(Diagnostic)).

messages_of(Goal, Diagnostics) :-
    setup_call_cleanup(asserta(listening), ignore(Goal), once(retract(listening))),
    findall(Diagnostic, retract(heard(Diagnostic)), Diagnostics).

message_text(diagnostic(Severity, Place, Text, Remarks), Message) :-
    ( is_own_throughout(Place) -> Shown = Place ; Shown = none ),
    include(is_own_throughout, Remarks, Kept),
    rendered(diagnostic(Severity, Shown, Text, Kept), false, Whole),
    split_string(Whole, "", "\n", [Message]).

% submission_findings(+Files, -Notes): loads Files as --check does, which spoils this process for
% marking. What loading says is left out, since the real load says it too.
submission_findings(Files, Notes) :-
    start_checking,
    messages_of(unheard(forall(member(File, Files), catch(ensure_loaded(user:File), _, true))),
                Loading),
    ( memberchk(diagnostic(error, _, _, _), Loading) -> note_error ; true ),
    messages_of(report_findings, Findings),
    most(findings, Most),
    findall(note(finding, Text),
            limit(Most, ( member(Finding, Findings), message_text(Finding, Text) )),
            Notes).

% What was expected, and what came.

% loss_summary(+Expected, +Outcome, -Lines): this runs none of the student's code.
loss_summary(Expected, Outcome, Lines) :-
    outcome_text(Expected, Wanted),
    outcome_text(Outcome, Got),
    lines_of(( format("expected: ~w~n     got: ~w~n", [Wanted, Got]),
               ignore(write_difference(Expected, Outcome))
             ),
             Lines).

% Two long lists may look alike as far as they are shown.
write_difference(value(Wanted), value(Got)) :-
    maplist(is_list, [Wanted, Got]),
    first_difference(Wanted, Got, 0, Same, [WantedRest, GotRest]),
    Same >= 10,
    goal_text(WantedRest, [], Due),
    goal_text(GotRest, [], Came),
    format("After ~D equal elements, ~w was expected and ~w came.", [Same, Due, Came]).

first_difference(Wanted, Got, Before, Same, Rests) :-
    (   Wanted = [One|Others], Got = [Other|More], One =@= Other
    ->  Next is Before + 1,
        first_difference(Others, More, Next, Same, Rests)
    ;   Same-Rests = Before-[Wanted, Got]
    ).

outcome_text(Outcome, Text) :-
    (   wording(Outcome, Format, Arguments)
    ->  format(string(Text), Format, Arguments)
    ;   Text = Outcome
    ).

wording(value(Term), "~w", [Text]) :- term_text(Term, Text).
wording(holds(Goal), "~w to succeed", [Text]) :- term_text(Goal, Text).
wording(exception(Ball, _), Format, [Text]) :-
    (   missing_predicate(Ball, Shown)
    ->  Format = "an error, since ~w is not defined"
    ;   subsumes_term(error(_, _), Ball)
    ->  arg(1, Ball, Shown),
        Format = "the error ~w"
    ;   Shown = Ball,
        Format = "the exception ~w"
    ),
    term_text(Shown, Text).
wording(in(Option, Got), "~w, in the test's ~w", [Text, Option]) :- outcome_text(Got, Text).
wording(limit(Kind), "no end: it passed the limit on ~w", [Kind]).

missing_predicate(Ball, Indicator) :-
    subsumes_term(error(existence_error(procedure, _), _), Ball),
    Ball = error(existence_error(_, Missing), _),
    strip_module(Missing, _, Indicator),
    ground(Indicator).

% The account.

% explain_loss(:Test, +Expected, +Outcome, +Oracle, -Lines): what became of the student's goal
% inside Test. Oracle is none, or as for why_wrong/2. Lines is empty if nothing can be said.
explain_loss(Test, Expected, Outcome, Oracle, Lines) :-
    latest_calls(Test, Calls),
    findall(Part, part(Calls, Test, Expected, Outcome, Oracle, Part), Parts),
    append(Parts, Lines).

part(Calls, _, _, _, _, Lines) :-
    reverse(Calls, InOrder),
    lines_of(maplist(write_call, InOrder), Lines).
part(Calls, Test, Expected, Outcome, Oracle, Lines) :-
    Calls = [Latest|_],
    (   arg(5, Latest, running)
    ->  ( is_runaway(Outcome) -> Account = loop ; Outcome = exception(_, _), Account = error ),
        at_call(Test, Latest, account(Account), Lines)
    ;   Oracle \== none,
        member(Call, Calls),
        at_call(Test, Call, account(fault(Oracle)), Fault)
    ->  ( arg(3, Call, 0), at_call(Test, Call, account(failure), Lines) ; Lines = Fault )
    ;   fitting_account(Latest, Expected, Outcome, Account),
        at_call(Test, Latest, account(Account), Lines)
    ->  true
    ).
part(Calls, _, _, exception(Ball, _), _, Lines) :-
    \+ memberchk(call(_, _, _, _, running), Calls),
    missing_predicate(Ball, Indicator),
    exception_text(error(existence_error(procedure, Indicator), _), trail(unknown, []), _, Remarks),
    member(help(Help), Remarks),
    plain_text(Help, Text),
    lines_of(format("help: ~w", [Text]), Lines).

is_runaway(limit(_)).
is_runaway(exception(error(resource_error(_), _), _)).

fitting_account(call(_, _, 0, _, _), _, _, failure).
fitting_account(call(_, Called, 1, [Answer], _), value(Wanted), value(Got), lacks(Index, Wanted)) :-
    output(Called, Answer, Index, Value),
    Value =@= Got.
fitting_account(call(_, Called, _, Answers, exhausted), value(Wanted), value(Got), Account) :-
    maplist(is_list, [Wanted, Got]),   % The test has collected the answers.
    nth1(Number, Answers, Answer),
    output(Called, Answer, Index, Value),
    is_among(Value, Got),
    (   \+ is_among(Value, Wanted),
        Account = proof(Number)
    ;   Number =:= 1,
        once(( member(Missing, Wanted), \+ is_among(Missing, Got) )),
        Account = lacks(Index, Missing)
    ).
fitting_account(call(_, _, _, Answers, _), _, _, proof(Number)) :-
    append(Earlier, [Repeated|_], Answers),
    is_among(Repeated, Earlier),
    length([Repeated|Earlier], Number).
fitting_account(call(_, _, 1, _, _), _, _, proof(1)).

output(Called, Answer, Index, Value) :-
    compound(Called),
    '$arg'(Index, Called, Output),
    var(Output),
    arg(Index, Answer, Value).

is_among(Term, List) :-
    once(( member(Element, List), Element =@= Term )).

write_call(call(_, Goal, Count, Answers, State)) :-
    term_variables(Goal, Variables),
    foldl(name_variable, Variables, Names, 0, _),
    goal_text(Goal, Names, Text),
    format("The test called ~w", [Text]),
    maplist(answer_text(Goal, Names), Answers, Texts),
    (   Count =:= 0
    ->  ( State == running -> format(".~n") ; format(", which failed.~n") )
    ;   Answers =@= [Goal]
    ->  format(", which succeeded.~n")
    ;   Count =:= 1
    ->  format(", and got ~w.~n", Texts)
    ;   format(", and got ~D answers:~n", [Count]),
        forall(member(Shown, Texts), format("  ~w~n", [Shown])),
        ( length(Answers, Count) -> true ; format("  ...~n") )
    ),
    ( State == running, Count > 0 -> format("It was then asked for another answer.~n") ; true ).

name_variable(Variable, Name = Variable, Number, Next) :-
    format(atom(Name), "~W", ['$VAR'(Number), [numbervars(true)]]),
    Next is Number + 1.

% As the prompt would show it, unless the call or the answer had to be cut down.
answer_text(Goal, Names, Answer, Text) :-
    copy_term(Goal-Names, Copy-Values),
    (   Copy = Answer,
        findall(Shown,
                ( member(Name = Value, Values), nonvar(Value), value_text(Name = Value, Shown) ),
                [First|Others])
    ->  atomic_list_concat([First|Others], ', ', Text)
    ;   goal_text(Answer, [], Text)
    ).

% account(+Kind, +Goal, -Lines): fails if Goal has no account of that Kind.
account(loop, Goal, Lines) :-
    loop_account(Goal, Account, [steps(20000)]),
    Account \== ends,
    (   Account = loop(Certainty, Cause, Calls, Related, Cures)
    ->  exclude(subsumes_term(caller(_, none)), Related, Placed),   % The test's call is known.
        Shown = loop(Certainty, Cause, Calls, Placed, Cures)
    ;   Shown = Account
    ),
    lines_of(write_loop_account(Shown), Lines).
account(error, Goal, Lines) :-
    messages_of(catch(( Goal, fail ), Ball, '$report_exception'(Ball, none)), Diagnostics),
    nonvar(Ball),
    last(Diagnostics, Diagnostic),
    message_text(Diagnostic, Message),
    lines_of(write(Message), Lines).
account(failure, Goal, Lines) :-
    why_not(Goal, fails(Attempts, Cuts)),
    findall(Attempt, limit(2, own_attempt(Attempts, Attempt)), Shown),
    include(is_own_throughout, Cuts, OwnCuts),
    lines_of(write_account(fails(Shown, OwnCuts)), [_ItFails|Lines]).
account(lacks(Index, Wanted), Module:Goal, [Heading|Lines]) :-
    arg(Index, Goal, Wanted),
    goal_text(Wanted, [], Text),
    account(failure, Module:Goal, Lines),
    lines_of(format("With the expected ~w as argument ~d, it fails.", [Text, Index]), [Heading]).
account(proof(Number), Goal, [Heading|Lines]) :-
    call_nth(why(Goal, Proof), Number),
    nth1(Number, [first, second, third, fourth], Ordinal),
    format(string(Heading), "Its ~w answer was proved like this:", [Ordinal]),
    member(Depth, [5, 3, 2, 1]),
    own_steps(Depth, Proof, Steps),
    lines_of(write_proof(Steps), Flush),
    length(Flush, Count),
    ( Count =< 12 ; Depth =:= 1 ),
    maplist(string_concat("  "), Flush, Lines).
account(fault(Oracle), Module:Goal, Lines) :-
    why_wrong(Module:Goal, [oracle(explanations:ask(Oracle, Module)), verdict(Verdict)]),
    lines_of(write_fault(Verdict), Lines).

% An attempt that ended among the teacher's facts is shown without the nearest of them.
own_attempt(Attempts, attempt(Goal, Shown, OwnCallers, OwnRemarks)) :-
    member(attempt(Goal, Reason, Callers, Remarks), Attempts),
    is_own_throughout(Goal),
    ( is_own_throughout(Reason) -> Shown = Reason ; Shown = fails ),
    include(is_own_throughout, Callers, OwnCallers),
    include(is_own_throughout, Remarks, OwnRemarks).

% A goal that the teacher's clauses proved is shown as a library's is, with nothing below it.
own_steps(Depth, Steps, Shown) :-
    ( Depth =:= 0 -> Shown = [] ; Deeper is Depth - 1, maplist(own_step(Deeper), Steps, Shown) ).

own_step(Depth, step(Goal, How, Steps), Shown) :-
    (   is_own_throughout(How)
    ->  Shown = step(Goal, How, Below),
        own_steps(Depth, Steps, Below)
    ;   Shown = step(Goal, library, [])
    ).

% What the teacher supplies is right.
ask(Oracle, Module, Question, Reply) :-
    arg(1, Question, Call),
    (   '$resolve'(Module:Call, Owner),
        '$predicate'(Owner:Call, file, File),
        File \== [],
        \+ is_own_file(File)
    ->  Reply = yes
    ;   call(Oracle, Question, Reply)
    ).

write_fault(wrong_answer(Answer, Clause, Values, _, Notes)) :-
    Clause \== none,
    is_own_throughout(Clause),
    write_verdict_briefly(wrong_answer(Answer, Clause, Values, [], Kept), Notes, Kept).
write_fault(missing_answer(Call, Answers, Start, Clauses, Notes)) :-
    is_own_throughout(Start-Clauses),
    write_verdict_briefly(missing_answer(Call, Answers, Start, Clauses, Kept), Notes, Kept).

% The model cannot judge the student's own helpers, which may be most of the program.
write_verdict_briefly(Verdict, Notes, Kept) :-
    include(is_own_throughout, Notes, Own),
    partition(subsumes_term(not_sure(_)), Own, Doubts, Others),
    findall(Place, member(not_sure(clause(Place, _)), Doubts), Places),
    ( Places == [] -> Kept = Others ; append(Others, [not_sure_at(Places)], Kept) ),
    write_verdict(Verdict).

% lines_of(+Writer, -Lines): what Writer prints, kept short, and without any line that is placed in
% a file of the teacher's.
lines_of(Writer, Lines) :-
    with_output_to(string(Text), Writer),
    split_string(Text, "\n", "", All),
    convlist(shown_line, All, Shown),
    most(lines, Most),
    length(First, Most),
    ( append(First, [_, _|_], Shown) -> append(First, ["..."], Lines) ; Lines = Shown ).

shown_line(Line, Shown) :-
    Line \== "",
    \+ ( ( loaded(File, _) ; included(File, _) ),
         \+ is_own_file(File),
         shown_file_name(File, Name),
         format(string(Place), "% ~w:", [Name]),
         sub_string(Line, _, _, _, Place)
       ),
    most(width, Width),
    ( sub_string(Line, 0, Width, _, Start) -> string_concat(Start, "...", Shown) ; Shown = Line ).
