% allowance.pl: what a submission may use, and the walls of the process in which it runs.
:- module(allowance, [choose_limits/1, is_tight/1, backstop/1, confine/1, allow/1, allow_memory/0]).
:- import_only.

:- dynamic chosen/2, memory_ceiling/1.

usual(inferences, 10000000).
usual(memory, 134217728).
usual(output, 1048576).
usual(seconds, 20).

% choose_limits(+Options): the last of a kind counts, as on the command line.
choose_limits(Options) :-
    reverse(Options, Backwards),
    forall(usual(What, Usual),
           (   Option =.. [What, Amount],
               option(Option, Backwards, Usual),
               Most is min(Amount, 1 << 40),
               '$replace'(chosen(What, _), chosen(What, Most))
           )).

is_tight(Option) :-
    Option =.. [What, Amount],
    usual(What, Usual),
    Amount < Usual.

backstop(Milliseconds) :-
    chosen(seconds, Seconds),
    Milliseconds is ceiling(Seconds * 1000.0).

% confine(+Work): for good, this process can read only the submission. The kernel's limits are wide,
% since they must strike only if ours have failed.
confine(files(Folder, Files)) :-
    (   Folder == none
    ->  maplist('$sandbox_folder', Files)
    ;   '$sandbox_folder'(Folder),
        ignore(catch('$change_directory'(Folder), error(_, _), fail))
    ),
    '$sandbox',
    backstop(Milliseconds),
    chosen(memory, Memory),
    Time is Milliseconds + 60000,
    Space is 8 * Memory + (1 << 30),
    '$confine_process'(Time, Space).

% allow_memory: the limit on memory is to count from what is in use now.
allow_memory :-
    foldl(add_use, [program, heap, trail, stack], 0, Used),
    chosen(memory, More),
    Ceiling is Used + More,
    '$replace'(memory_ceiling(_), memory_ceiling(Ceiling)).

add_use(Part, Before, After) :-
    '$statistics'(Part, Bytes),
    After is Before + Bytes.

% allow(+Activity): counts afresh from here. A tight limit is meant for the tests, not for loading.
allow(Activity) :-
    inferences(Activity, Inferences),
    chosen(output, Output),
    '$lift_run_limits',
    ceiling(Activity, Ceiling),
    '$limit_run'(memory, Ceiling),
    '$limit_run'(output, Output),
    '$limit_run'(inferences, Inferences).

% An explanation has to survive a runaway recursion, so there the stacks overflow first.
ceiling(Activity, Ceiling) :-
    memory_ceiling(Usual),
    (   Activity == explaining
    ->  chosen(memory, Memory),
        set_prolog_flag(stack_limit, Memory),
        Ceiling is Usual + Memory
    ;   Ceiling = Usual
    ).

inferences(Activity, Count) :-
    chosen(inferences, Chosen),
    usual(inferences, Usual),
    (   Activity == test
    ->  Count = Chosen
    ;   Activity == directive
    ->  Count is max(Chosen, Usual)
    ;   Count is 20 * max(Chosen, Usual)
    ).
