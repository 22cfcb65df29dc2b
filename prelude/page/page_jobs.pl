% page_jobs.pl: the jobs of the web page. Only the page's build has this folder.
%
% The worker (src/web/engine/session.ts) starts each job as a command line:
%
%     --page KIND TEXT OPTIONS load FILE...       or, for an engine that has them,  ... keep
%
% A job that is not halted or stopped sends the event `end`, and the engine can then take another.
:- module(page_jobs, []).
:- import_only.

:- use_module(answers).
:- use_module(check_program).
:- use_module(check_terms).
:- use_module(loop_text).
:- use_module(page_events).
:- use_module(page_steps).
:- use_module(page_views).
:- use_module(queries).
:- use_module(why_text).

'$main':other_command(['--page', Kind, Text, Written, Loading|Files]) :-
    prepare,
    catch(( term_to_atom(Options, Written),
            load(Loading, Kind, Files),
            atom_string(Text, String),
            job(Kind, String, Options, Outcome)
          ),
          Ball, report(Ball, Outcome)),
    send(end, [outcome = Outcome]),
    '$halt'(0).

% The job before may have been stopped anywhere.
prepare :-
    send_messages,
    '$drop_input',
    set_input(user_input),
    set_output(user_output),
    set_stream(user_output, buffer(line)),
    forall(member(Stream, [user_output, user_error]), set_stream(Stream, line_position(0))),
    prompt(_, '').

load(keep, _, _).
load(load, Kind, Files) :-
    set_prolog_flag(on_error, print),
    ( Kind == check -> start_checking ; true ),
    forall(member(File, Files), consult(user:File)),
    (   Kind == check
    ->  ( '$messages':printed(error) -> note_error ; true )
    ;   end_line,
        send(loaded, [])
    ).

report(Ball, Outcome) :-
    end_line,
    (   Ball == '$aborted'
    ->  Outcome = stopped
    ;   '$report_exception'(Ball, none),
        Outcome = error
    ).

end_line :-
    catch(format(user_output, "~N", []), error(_, _), true).

job(check, _, _, done) :-
    !,
    report_findings.
job(tests, _, _, done) :-
    !,
    send_tests.
job(help, Text, _, done) :-
    !,
    (   split_string(Text, "", " \t\n", [""])
    ->  send_report(help)
    ;   ( catch(term_string(Term, Text), error(_, _), fail), nonvar(Term) -> true ; Term = Text ),
        send_report(help(Term))
    ).
job(Kind, Text, Options, Outcome) :-
    '$prompt_module'(Module),
    '$set_source_module'(Module),
    text_query(Text, Query),
    (   Query = query(Goal, Bindings)
    ->  query_job(Kind, Module:Goal, Bindings, Options, Outcome)
    ;   Query == faulty
    ->  Outcome = error
    ;   Outcome = done
    ).

query_job(query, Goal, Bindings, _, Outcome) :-
    answers('$run_query'(Goal, all), Goal, Bindings, Outcome).
query_job(why, Goal, Bindings, _, Outcome) :-
    Run = ( why(Goal, Proof), end_line, send_report(write_proof(Proof)) ),
    answers(Run, Goal, Bindings, Outcome).
query_job(step, Goal, Bindings, [count(Count)], Outcome) :-
    answers(step_through(Goal, Count), Goal, Bindings, Outcome).
query_job(why_not, Goal, _, _, done) :-
    why_not(Goal, Account),
    end_line,
    send_report(write_account(Account)).
query_job(loop, Goal, _, _, done) :-
    loop_account(Goal, Account),
    send_report(write_loop_account(Account)).
query_job(why_wrong, Goal, _, _, done) :-
    send_verdict(Goal).
query_job(tree, Goal, _, Options, done) :-
    send_tree(Goal, Options).

% As at the prompt, the cleanup handler runs at once if, and only if, Run leaves no choice point.
answers(Run, Module:_, Bindings, Outcome) :-
    '$delays'(Delays),
    (   call_cleanup(Run, Last = true),
        '$condition_since'(Delays, Module, Condition),
        '$toplevel':show_residual_program(Module:Condition),
        answer_text(Bindings, Condition, lines, Text),
        end_line,
        (   Last == true
        ->  send(answer, [more = @(false)], Text)
        ;   send(answer, [more = @(true)], Text),
            await(_),
            fail
        )
    ->  Outcome = done
    ;   end_line,
        Outcome = false
    ).
