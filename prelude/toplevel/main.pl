% main.pl: what a run does, in order: load the files, run the -g goals, then run a script's main
% goal, the -e query, the -t goal or the toplevel.
:- module(main, ['$main'/1, main/0]).

:- use_module(answers).
:- use_module(attempts).
:- use_module(check_program).
:- use_module(check_terms).
:- use_module(grade_command).
:- use_module(json_answers).
:- use_module(options).
:- use_module(plunit_command).
:- use_module(queries).
:- use_module(toplevel).

version_number('0.2.0').

% other_command(+Words): a higher layer knows this command line, and has done what it asks.
:- multifile other_command/1.

'$main'(['--as-child'|Dialect]) :-   % See src/cli/children.c.
    !,
    ( Dialect == ['--iso'], \+ '$strict' -> '$halt'(-1) ; serve_parent ).
'$main'(Words) :-
    ( other_command(Words) -> true ; catch(run(Words), Ball, end_with(Ball, none)) ),
    halt.

run(Words) :-
    catch(parse_options(Words), usage(Problem), refuse(Problem)),
    nb_setval('$command_words', Words),   % For the flag os_argv.
    (   option(help)
    ->  write_usage
    ;   option(version)
    ->  version_number(Version),
        format("Hornlet ~w~n", [Version])
    ;   option(iso), \+ '$strict'
    ->  '$halt'(-1)   % HORNLET_NEEDS_ISO: the dialect is fixed when an engine is made.
    ;   option(check)
    ->  check_files
    ;   option(test)
    ->  run_test_files
    ;   ( option(grade(_)) ; option(join) )
    ->  run_grader
    ;   set_flags,
        forall(startup_file(File), load_or_exit(File)),
        forall(option(goal(Text)), run_text(Text)),
        finish
    ).

run_test_files :-
    findall(File, startup_file(File), Files),
    ( option(report(Format)) -> true ; Format = text ),
    ( option(test_time_limit(Seconds)) -> true ; Seconds = 60 ),
    prepare_report(Files, Format),
    set_flags,
    test_files(Files, Seconds).

% The limits and the sandbox are for each test, and not for the process that keeps the score.
run_grader :-
    set_plain_flags,
    findall(File, option(file(File)), Files),
    findall(Option, ( option(Given), grader_option(Given, Option) ), Options),
    (   option(grade(Tests))
    ->  Files = [Folder],
        grade_class(Tests, Folder, Options)
    ;   join_classes(Files, Options)
    ).

grader_option(Given, Option) :-
    (   Given = run_limit(milliseconds, Time)
    ->  Seconds is Time / 1000,
        Option = seconds(Seconds)
    ;   Given = test_time_limit(Seconds)
    ->  Option = seconds(Seconds)
    ;   Given = run_limit(What, Amount)
    ->  Option =.. [What, Amount]
    ;   Option = Given
    ).

% Any message makes the exit status 1, those of loading too.
check_files :-
    ( option(json) -> '$print_as_json' ; true ),
    set_flags,
    start_checking,
    forall(startup_file(File), load_or_exit(File)),
    ( '$blemished' -> note_error ; true ),
    report_findings,
    set_prolog_flag(on_error, status),
    set_prolog_flag(on_warning, status).

refuse(Problem) :-
    '$report'(error, none, '$message'(usage(Problem))),
    halt(2).

end_with(Ball, Start) :-
    (   Ball == '$aborted'
    ->  '$report'(informational, none, '$message'(aborted)),
        halt(1)
    ;   '$report_exception'(Ball, Start),
        halt(2)
    ).

set_flags :-
    set_plain_flags,
    confine.

set_plain_flags :-
    ( is_switched_off(tty) -> '$plain_lines' ; true ),
    option(arguments(Arguments)),
    '$store_flag'(argv, Arguments),
    forall(option(set(Flag, Value)),
           ( Flag == verbose -> '$store_flag'(Flag, Value) ; set_prolog_flag(Flag, Value) )),
    ( option(perf_map) -> '$keep_perf_map' ; true ),
    forall(option(search_path(Alias-Folders)), add_search_path(Alias, Folders)).

add_search_path(Alias, Folders) :-
    reverse(Folders, Backwards),
    forall(member(Folder, Backwards), asserta(user:file_search_path(Alias, Folder))).

% Inferences are counted from here on, so they come last.
confine :-
    (   option(sandbox)
    ->  forall(( startup_file(File), file_directory_name(File, Folder) ),
               '$sandbox_folder'(Folder)),
        ( '$sandbox' -> true ; refuse(unsupported('--sandbox')) )
    ;   true
    ),
    forall(( member(What, [milliseconds, memory, output, inferences]),
             option(run_limit(What, Amount))
           ),
           '$limit_run'(What, Amount)).

startup_file(File) :-
    option(first_file(File)),
    File \== none.
startup_file(File) :-
    option(file(File)).

% Faults inside a file are the loader's to report. What arrives here is a file that cannot be read.
load_or_exit(File) :-
    '$from_first_folder'(File, Path),
    catch(consult(user:Path), error(Formal, Context),
          ( print_message(error, error(Formal, Context)), halt(1) )).

finish :-
    '$main_goal'(Goal, Place),
    !,
    (   catch('$run_query'(Goal), Ball, end_with(Ball, Place))
    ->  true
    ;   '$report'(error, Place, '$message'(main_failed(Goal))),
        halt(1)
    ).
finish :-
    option(query(Text)),
    !,
    parse_or_exit(Text, Goal, Bindings),
    print_answers(Goal, Bindings).
finish :-
    option(batch),
    !.
finish :-
    findall(Text, option(toplevel(Text)), Texts),
    last(Texts, Last),
    Last \== prolog,
    !,
    run_text(Last).
finish :-
    (   '$on_terminal'
    ->  welcome
    ;   true
    ),
    run_toplevel.

% At a terminal, mistakes are part of the work and do not change the exit status.
welcome :-
    ( is_switched_off(signals) -> true ; '$catch_interrupts' ),
    (   option(set(on_error, _))
    ->  true
    ;   set_prolog_flag(on_error, print)
    ),
    (   current_prolog_flag(verbose, silent)
    ->  true
    ;   version_number(Version),
        format(user_error, "Hornlet ~w. End a query with a full stop; `halt.` leaves.~n~n",
               [Version])
    ).

parse_or_exit(Text, Goal, Bindings) :-
    text_query(Text, Query),
    (   Query = query(Goal, Bindings)
    ->  true
    ;   halt(2)
    ).

run_text(Text) :-
    parse_or_exit(Text, Goal, _),
    (   '$run_query'(user:Goal)
    ->  true
    ;   '$report'(error, none, '$message'(goal_failed(Text))),
        halt(1)
    ).

print_answers(Goal, Bindings) :-
    Found = found(0),
    ignore(option(limit(Limit))),
    '$delays'(Delays),
    (   '$run_query'(user:Goal, all),
        '$condition_since'(Delays, user, Condition),
        arg(1, Found, Before),
        Count is Before + 1,
        nb_setarg(1, Found, Count),
        (   option(count)
        ->  true
        ;   option(json)
        ->  answer_json(Bindings, Condition, Text),
            format(user_output, "~N~w~n", [Text])
        ;   answer_text(Bindings, Condition, one_line, Text),
            format(user_output, "~N~w~n", [Text])
        ),
        Count == Limit
    ->  true
    ;   true
    ),
    arg(1, Found, Total),
    print_total(Total).

print_total(Total) :-
    (   option(count)
    ->  format(user_output, "~N~w~n", [Total])
    ;   Total =:= 0,
        \+ option(json)
    ->  format(user_output, "~Nfalse~n", [])
    ;   true
    ),
    (   Total =:= 0
    ->  halt(1)
    ;   true
    ).

%!  main is semidet.
%   Calls the program's main/1 with the list of the script's arguments.
main :-
    (   '$main_goal'(Module:_, _)
    ->  true
    ;   Module = user
    ),
    (   '$resolve'(Module:main(_), _)
    ->  current_prolog_flag(argv, Arguments),
        Module:main(Arguments)
    ;   throw(error(existence_error(procedure, main/0), main/0))
    ).
