% marking.pl: marks students in child processes (attempts.pl), and keeps the score. No submission
% is ever loaded in this process.
%
%     Student   student(Name, files(Folder, Files)), where Folder is none for a single file,
%               or student(Name, unusable(Text))
%     Plan      a test(Unit, Test, Points, shown or hidden) for each test
%     Marked    marked(Name, Notes, Results)
%     Notes     note(Kind, Text), where Kind is unusable, load, cut_short, backstop or finding
%     Results   a result(Unit, Test, Earned, Losses) for each test
%     Losses    a loss(Reason, Lines) for each lost case. Reason is failed, wrong_answer, error,
%               halted, forbidden(Name/Arity), limit(What), backstop, crashed or not_run
%
% Feedback comes from later processes than the marks, so asking for it cannot change them.
:- module(marking, [read_marks/3, mark_students/3]).
:- import_only.

:- use_module(allowance).
:- use_module(attempts).
:- use_module(children).
:- use_module(marks).
:- use_module(supervision).
:- use_module(test_file).

:- meta_predicate mark_students(+, +, 1).
:- dynamic
    tests/2,        % File, Plan
    running/4,      % Child, Student, Task, the Notes-Results so far
    has_warned/1.   % Name/Arity, or the Index of a test

most(jobs, 64).
most(explained_cases, 3).
most(skips(directive), 50).
most(skips(hooks), 10).
most(backstops, 3).

% read_marks(+File, +Options, -Plan): reports any fault in the test file, and then fails.
read_marks(File, Options, Plan) :-
    (   '$core_count'(_)
    ->  absolute_file_name(File, Path),
        convlist(child_option, Options, Passed),
        ( exists_file(Path) -> try_loading(Path, Passed) ; true ),   % A pipe is read once.
        set_random(seed(0)),
        load_tests(File, Plan),
        assertz(tests(Path, Plan))
    ;   report(error, "this build cannot mark a class, since it cannot start a process"-[], []),
        fail
    ).

% This process has no limits, so a child goes first. A tight limit is meant for the students.
try_loading(File, Options) :-
    exclude(is_tight, Options, Wide),
    choose_limits(Wide),
    start_attempt([tests(File, Wide)], none, Child),
    ( Child = failed(Why) -> give_up(Why) ; await_messages(_, Messages) ),
    (   memberchk(loaded, Messages)
    ->  true
    ;   (   interrupted(Messages, run(Kind, _, Where), _)
        ->  run_text(Kind, Run, _),
            Remarks = [note("~w~w was cut short"-[Where, Run])]
        ;   Remarks = []
        ),
        last_reason(Messages, Reason),
        stop_note("the test file could not be loaded", Reason, note(_, Text)),
        report(error, "~w"-[Text], Remarks),
        fail
    ).

% mark_students(+Students, +Options, :Each): calls Each with each Marked, in any order. Options are
% jobs(N), feedback(true), model(File), inferences(N), memory(Bytes), output(Bytes) and seconds(N).
mark_students(Students, Options, Each) :-
    '$core_count'(Cores),
    option(jobs(Asked), Options, Cores),
    most(jobs, Most),
    Jobs is min(Asked, Most),
    convlist(child_option, Options, Passed),
    choose_limits(Passed),
    warm_up,
    tests(File, _),
    Run = run(tests(File, Passed), Each),
    forall(member(Student, Students), ( await_fewer(Jobs, Run), begin(Student, Run) )),
    await_fewer(1, Run).

child_option(Option, Passed) :-
    (   Option = model(File)
    ->  absolute_file_name(File, Path),
        Passed = model(Path)
    ;   memberchk(Option, [feedback(_), inferences(_), memory(_), output(_), seconds(_)]),
        Passed = Option
    ).

begin(Student, Run) :-
    (   Student = student(_, unusable(Text))
    ->  all_lost(not_run, Results),
        finish(Student, [note(unusable, Text)]-Results, Run)
    ;   start(Student, mark([]), []-[], Run)
    ).

start(Student, Task, Record, run(Tests, _)) :-
    arg(2, Student, Work),
    start_attempt([Tests, student(Work, Task)], none, Child),
    ( Child = failed(Why) -> give_up(Why) ; assertz(running(Child, Student, Task, Record)) ).

finish(student(Name, _), Notes-Results, run(_, Each)) :-
    once(call(Each, marked(Name, Notes, Results))).

await_fewer(Limit, Run) :-
    repeat,
    (   aggregate_all(count, running(_, _, _, _), Count),
        Count < Limit
    ->  !
    ;   await_messages(Child, Messages),
        ( memberchk(cannot_start(Why), Messages) -> give_up(Why) ; true ),
        retract(running(Child, Student, Task, Record)),
        once(go_on(Task, Messages, Student, Record, Run)),
        fail
    ).

% No student is to lose a mark because the machine is short of something.
give_up(Why) :-
    report(error, "a process cannot be started: ~w"-[Why], [help("try a lower --jobs"-[])]),
    '$halt'(1).

report(Severity, Text, Remarks) :-
    '$report'(Severity, none, '$message'(worded(Text, Remarks))).

% go_on(+Task, +Messages, +Student, +Record, +Run): Task has ended.
go_on(mark(Skips), Messages, Student, _, Run) :-
    \+ memberchk(loaded, Messages),
    interrupted(Messages, run(Kind, Number, _), Last),
    ending(Last, Reason),
    skip_too(Kind, Number, Reason, Skips, More),
    start(Student, mark(More), []-[], Run).
go_on(mark(Skips), Messages, Student, _, Run) :-
    forall(member(withheld(Indicator), Messages), warn_of_withheld(Indicator)),
    findall(Note, limit(20, skip_note(Messages, Note)), Skipped),
    (   memberchk(loaded, Messages)
    ->  Notes = Skipped,
        parts(test, Messages, _, Tests),
        tests(_, Plan),
        forall(( member(Index-Told, Tests), memberchk(too_many_cases, Told) ),
               warn_of_cases(Index, Plan)),
        foldl(result(Tests), Plan, Results, Losses, 1, _)
    ;   last_reason(Messages, Reason),
        stop_note("the files could not be loaded", Reason, note(Cause, Text)),
        ( Cause == backstop -> Kind = backstop ; Kind = unusable ),
        append(Skipped, [note(Kind, Text)], Notes),
        all_lost(Reason, Results),
        Losses = []
    ),
    (   Run = run(tests(_, Options), _),
        memberchk(feedback(true), Options)
    ->  exclude(subsumes_term(_-[]), Losses, Lost),
        start(Student, explain(Skips, Lost), Notes-Results, Run)
    ;   finish(Student, Notes-Results, Run)
    ).
go_on(explain(_, Lost), Messages, Student, Notes-Results, Run) :-
    parts(test, Messages, Loading, Tests),
    include(subsumes_term(note(_, _)), Loading, Said),
    append(Said, Notes, All),
    foldl(explained(Lost, Tests), Results, Explained, 1, _),
    start(Student, findings, All-Explained, Run).
go_on(findings, Messages, Student, Notes-Results, Run) :-
    include(subsumes_term(note(_, _)), Messages, Findings),
    append(Notes, Findings, All),
    finish(Student, All-Results, Run).

% Loading.

% The directives inside one that is left out never get their numbers. There is an end to patience.
skip_too(Kind, Number, Reason, Skips, [skip(Kind, Number, Last, Reason)|Earlier]) :-
    exclude(starts_after(Number), Skips, Earlier),
    aggregate_all(count, member(skip(Kind, _, _, _), Earlier), Count),
    aggregate_all(count, member(skip(Kind, _, _, backstop), Earlier), Backstops),
    (   ( most(skips(Kind), Count) ; most(backstops, Backstops) )
    ->  Last = all
    ;   Last = Number
    ).

starts_after(Number, skip(_, First, _, _)) :-
    First > Number.

skip_note(Messages, Note) :-
    member(skipped(Kind, Where, Reason), Messages),
    run_text(Kind, Run, Consequence),
    format(string(What), "~w~w was cut short, and ~w", [Where, Run, Consequence]),
    stop_note(What, Reason, Note).

run_text(directive, "this directive", "left out").
run_text(hooks, "the expansion of this term", "it was loaded as it stands").

last_reason(Messages, Reason) :-
    ( last(Messages, Last) -> ending(Last, Reason) ; Reason = crashed ).

stop_note(What, Reason, note(Kind, Text)) :-
    ( Reason == backstop -> Kind = backstop ; Kind = cut_short ),
    stop_text(Reason, Format, Arguments),
    format(string(Text), "~w: ~@", [What, format(Format, Arguments)]).

stop_text(halted, "the program halted", []).
stop_text(crashed, "the program crashed", []).
stop_text(backstop, "the clock, as a backstop, stopped the program", []).
stop_text(limit(What), "the program passed the limit on ~w", [What]).

warn_of_withheld(Indicator) :-
    warn_once(Indicator,
              "a submission calls ~w, which the tests keep to themselves"-[predicate(Indicator)],
              "if it is meant to, put `:- public ~w.` in the test file"-[predicate(Indicator)]).

warn_of_cases(Index, Plan) :-
    nth1(Index, Plan, Test),
    test_name(Test, Name),
    warn_once(Index, "the test ~w has more than 10,000 cases, and so earns nothing"-[code(Name)],
              "split it, or check the cases with forall/2 inside one test"-[]).

warn_once(Topic, Text, Help) :-
    (   has_warned(Topic)
    ->  true
    ;   assertz(has_warned(Topic)),
        report(warning, Text, [help(Help)])
    ).

% Results.

% parts(+Kind, +Messages, -Before, -Parts): each Number-Messages of Parts follows a Kind(Number).
parts(_, [], [], []).
parts(Kind, [Message|Messages], Before, Parts) :-
    parts(Kind, Messages, Following, Later),
    (   Message =.. [Kind, Number]
    ->  Before = [],
        Parts = [Number-Following|Later]
    ;   Before = [Message|Following],
        Parts = Later
    ).

% A test that has no cases counts as one.
case_parts(Index, Tests, Count, Cases) :-
    ( memberchk(Index-Messages, Tests) -> true ; Messages = [] ),
    (   Messages = [cases(Count)|Rest]
    ->  parts(case, Rest, _, Cases)
    ;   Count-Cases = 1-[1-Messages]
    ).

% The last of a result's terms is Index-Cases: those that are to be explained.
result(Tests, test(Unit, Test, Points, Visibility), result(Unit, Test, Earned, Losses),
       Index-Chosen, Index, Next) :-
    Next is Index + 1,
    case_parts(Index, Tests, Count, Cases),
    lost_cases(1, Count, Cases, Lost),
    findall(loss(Reason, []), member(_-Reason, Lost), Losses),
    length(Lost, Missed),
    Share is Points * (Count - Missed),
    ( '$strict' -> Earned is Share / Count ; Earned is Share rdiv Count ),
    most(explained_cases, Most),
    findall(Case, ( Visibility == shown, limit(Most, member(Case, Lost)) ), Chosen).

% Only the first thing that a case has told counts.
lost_cases(Number, Count, Cases, Lost) :-
    (   Number > Count
    ->  Lost = []
    ;   ( Cases = [Number-[First|_]|Later] -> true ; First-Later = ended-[] ),
        (   First == passed
        ->  Lost = Rest
        ;   ending(First, Reason),
            Lost = [Number-Reason|Rest]
        ),
        Next is Number + 1,
        lost_cases(Next, Count, Later, Rest)
    ).

ending(Message, Reason) :-
    (   memberchk(Message-Meant,
                  [ lost(Meant)-Meant, halted-halted, backstop-backstop,
                    exceeded(inference)-limit(inferences), exceeded(What)-limit(What) ])
    ->  Reason = Meant
    ;   Reason = crashed
    ).

all_lost(Reason, Results) :-
    tests(_, Plan),
    findall(result(Unit, Test, 0, [loss(Reason, [])]),
            member(test(Unit, Test, _, _), Plan),
            Results).

% The cases that were explained are the first that were lost.
explained(Lost, Tests, result(Unit, Test, Earned, Bare), result(Unit, Test, Earned, Losses),
          Index, Next) :-
    Next is Index + 1,
    (   memberchk(Index-Chosen, Lost)
    ->  case_parts(Index, Tests, _, Cases),
        maplist(explained_loss(Cases), Chosen, First),
        same_length(First, Replaced),
        append(Replaced, Others, Bare),
        append(First, Others, Losses)
    ;   Losses = Bare
    ).

explained_loss(Cases, Number-Reason, loss(Reason, Lines)) :-
    findall(Line,
            ( memberchk(Number-Told, Cases), member(lines(Part), Told), member(Line, Part) ),
            Lines).
