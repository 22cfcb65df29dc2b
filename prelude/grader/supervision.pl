% supervision.pl: the code that a file runs while it is loaded, in a child process.
%
% No Prolog runs after a limit or a halt. So the parent is told what is running, and if the process
% ends there, can name it, or have the files loaded again without it. Each run of a `directive`, or
% of the expansion `hooks` on one term, has a number. Skips is a list of skip(Kind, First, Last,
% Reason), where Last may be `all`.
:- module(supervision, [under_supervision/3, interrupted/3]).
:- import_only.

:- use_module(allowance).
:- use_module(children).
:- use_module(load_hooks).
:- use_module(sources).

:- meta_predicate under_supervision(+, +, 0).
:- dynamic supervising/2, innermost/1.

% under_supervision(+Activity, +Skips, :Load): each run has what allow/1 gives for Activity.
under_supervision(Activity, Skips, Load) :-
    allow(loading),
    setup_call_cleanup(assertz(supervising(Activity, Skips)), once(Load),
                       retractall(supervising(_, _))).

% interrupted(+Messages, -Run, -Last): the child that told Messages ended inside Run, which is
% run(Kind, Number, Where). Last says how.
interrupted(Messages, Run, Last) :-
    findall(Each, member(running(Each), Messages), Runs),
    last(Runs, Run),
    Run \== none,
    last(Messages, Last).

'$load_hooks':supervisor(supervision:supervise) :-
    supervising(_, _).

supervise(Kind, Place, Goal, Instead) :-
    flag('$supervised_runs', Before, Before + 1),
    Number is Before + 1,
    place_text(Place, Where),
    supervising(_, Skips),
    (   member(skip(Kind, First, Last, Reason), Skips),
        First =< Number,
        ( Last == all -> true ; Number =< Last )
    ->  tell_parent(skipped(Kind, Where, Reason)),
        call(Instead)
    ;   ( innermost(Outer) -> true ; Outer = none ),
        resume(run(Kind, Number, Where)),
        ( catch(Goal, Ball, true) -> Outcome = true ; Outcome = fail ),
        resume(Outer),
        (   var(Ball)
        ->  call(Outcome)
        ;   call(Instead),
            ( Kind == hooks -> '$report_exception'(Ball, Place) ; true )
        )
    ).

resume(Run) :-
    '$replace'(innermost(_), innermost(Run)),
    tell_parent(running(Run)),
    ( Run == none -> Activity = loading ; supervising(Activity, _) ),
    allow(Activity).

place_text(Place, Where) :-
    (   Place = place(File, Line, _, _)
    ->  shown_file_name(File, Shown),
        format(string(Where), "~w:~d: ", [Shown, Line])
    ;   Where = ""
    ).
