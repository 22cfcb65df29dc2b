% grade_command.pl: `hornlet --grade` and `hornlet --join`, from their options to the exit status.
%
% All that can stop the run is looked at before anyone is marked, and nothing is written until
% everyone is.
:- module(grade_command, [grade_class/3, join_classes/2]).
:- import_only.

:- use_module(class).
:- use_module(feedback_files).
:- use_module(grade_messages).
:- use_module(marking).
:- use_module(marks).
:- use_module(report_parts).
:- use_module(reports).

:- dynamic finished/1.

% grade_class(+Tests, +Folder, +Options): those of mark_students/3, and feedback_folder(Folder),
% report(Format) and part(Number, Count).
grade_class(Tests, Folder, Options) :-
    option(report(Format), Options, text),
    ( read_marks(Tests, Options, Plan) -> true ; '$halt'(1) ),
    forall(option(feedback_folder(Feedback), Options), prepare_folder(Feedback)),
    findall(What-Path, own_path([tests(Tests)|Options], What, Path), Own),
    students(Format, Folder, Own, Everyone),
    chosen_part(Options, Everyone, Part, Students),
    forall(option(model(Model), Options), check_model(Model, Plan, Options)),
    (   ( Format == gradescope ; option(feedback_folder(_), Options) )
    ->  Explains = true
    ;   Explains = false
    ),
    mark(Students, [feedback(Explains)|Options], Class),
    conclude(forall(option(feedback_folder(Feedback), Options),
                    save_feedback(Feedback, Everyone, Plan, Class)),
             Format, Plan, Part, Class).

join_classes(Files, Options) :-
    option(report(Format), Options, text),
    join_reports(Files, Plan, Class),
    length(Class, Size),
    conclude(true, Format, Plan, part(1, 1, Size), Class).

own_path(Options, What, Path) :-
    member(Option-What, [ tests(Path)-"the test file", model(Path)-"the model",
                          feedback_folder(Path)-"the feedback folder" ]),
    memberchk(Option, Options).

students(Format, Folder, Own, Students) :-
    (   Format == gradescope
    ->  sole_student(Folder, Own, Student),
        Students = [Student]
    ;   class_students(Folder, Own, Students)
    ).

% The students are dealt out in turn, like cards.
chosen_part(Options, Everyone, part(Number, Count, Size), Students) :-
    ( memberchk(part(Number, Count), Options) -> true ; Number-Count = 1-1 ),
    length(Everyone, Size),
    findall(Student, ( nth0(Index, Everyone, Student), Index mod Count + 1 =:= Number ), Students).

check_model(File, Plan, Options) :-
    ( exists_file(File) -> true ; stop("there is no model ~w"-[name(File)]) ),
    absolute_file_name(File, Path),
    selectchk(model(_), Options, Others),
    mark([student("model", files(none, [Path]))], [feedback(true)|Others], [Marked]),
    (   outcome(Plan, Marked, _, result(_, _, _, [_|_]))
    ->  with_output_to(string(Account), write_feedback(Plan, Marked)),
        write(user_error, Account),
        stop("the model ~w does not get full marks, so nobody was marked"-[name(File)])
    ;   true
    ).

mark(Students, Options, Class) :-
    length(Students, Size),
    flag('$students_marked', _, 0),
    show_progress(0, Size),
    mark_students(Students, Options, keep(Size)),
    on_terminal("\r\e[K", []),
    findall(Marked, retract(finished(Marked)), Unsorted),
    msort(Unsorted, Class).

keep(Size, Marked) :-
    assertz(finished(Marked)),
    flag('$students_marked', Before, Before + 1),
    Done is Before + 1,
    show_progress(Done, Size).

show_progress(Done, Size) :-
    Full is 30 * Done // max(Size, 1),
    Empty is 30 - Full,
    on_terminal("\r[~*c~*c] ~d of ~d", [Full, 0'#, Empty, 0'., Done, Size]).

on_terminal(Format, Arguments) :-
    (   stream_property(Errors, alias(user_error)),
        stream_property(Errors, tty(true)),
        \+ getenv('TERM', dumb)
    ->  format(user_error, Format, Arguments),
        flush_output(user_error)
    ;   true
    ).

% From here on Ctrl-C is an exception, which has to wait for a file or a report that is under way.
conclude(SaveFeedback, Format, Plan, Part, Class) :-
    with_output_to(string(Report), write_report(Format, Plan, Part, Class)),
    forall(( Format \== text, member(Marked, Class), caveat(Marked, Caveat) ),
           ( arg(1, Marked, Name), tell_teacher(warning, "~w: ~w"-[name(Name), plain(Caveat)]) )),
    catch(( '$catch_interrupts',
            SaveFeedback,
            sig_atomic(( write(Report), flush_output, '$halt'(0) ))
          ),
          Ball,
          give_up(Ball)).

give_up(Ball) :-
    (   Ball == '$aborted'
    ->  '$halt'(130)
    ;   print_message(error, Ball),
        '$halt'(1)
    ).
