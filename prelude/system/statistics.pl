% statistics.pl: how much time and memory a program has used.
:- module(statistics, [statistics/0, statistics/2, time/1]).

:- meta_predicate time(0).

:- dynamic last_reading/2.

%!  statistics is det.
%   Prints the main figures of this run to standard error.
statistics :-
    maplist('$statistics', [cputime, inferences, heap, stack, trail, stack_limit, collections],
            Figures),
    format(user_error,
           "% ~3f seconds of CPU time for ~D inferences~n\c
            % Bytes in use: ~D global, ~D local and ~D trail, of at most ~D~n\c
            % Garbage collections: ~D~n",
           Figures).

%!  statistics(+Key, -Value) is det.
%   Value is a figure of this run. The keys cputime (in seconds), inferences, globalused, localused,
%   trailused and stack_limit (in bytes) give a number. The keys runtime and walltime give
%   [Total, SinceLastAsked] in milliseconds, and real_time gives the same in seconds.
statistics(Key, Value) :-
    must_be(atom, Key),
    (   figure(Key, Figure)
    ->  Value = Figure
    ;   throw(error(domain_error(key, Key), context(system:statistics/2, _)))
    ).

figure(Key, Value) :-
    plain(Key, Name),
    '$statistics'(Name, Value).
figure(Key, [Total, Difference]) :-
    clock(Key, Name, Scale),
    '$statistics'(Name, Seconds),
    Total is truncate(Seconds * Scale),
    ( last_reading(Key, Earlier) -> Difference is Total - Earlier ; Difference = Total ),
    '$replace'(last_reading(Key, _), last_reading(Key, Total)).
figure(Key, [Used, Free]) :-
    area(Key, Name),
    '$statistics'(Name, Used),
    '$statistics'(stack_limit, Limit),
    Free is max(0, Limit - Used).
figure(stack, Bytes) :-
    '$statistics'(heap, Heap),
    '$statistics'(stack, Stack),
    '$statistics'(trail, Trail),
    Bytes is Heap + Stack + Trail.

plain(cputime, cputime).
plain(process_cputime, cputime).
plain(inferences, inferences).
plain(globalused, heap).
plain(localused, stack).
plain(trailused, trail).
plain(stack_limit, stack_limit).
plain(program_space, program).
plain(heapused, program).
plain(atoms, atoms).
plain(collections, collections).

clock(runtime, cputime, 1000).
clock(walltime, elapsed, 1000).
clock(real_time, now, 1).

area(global_stack, heap).
area(local_stack, stack).
area(memory, heap).
area(core, heap).
area(program, program).

%!  time(:Goal) is nondet.
%   Calls Goal, and prints to standard error what each answer, or its failure, has cost.
time(Goal) :-
    usage(Usage),
    State = since(Usage),
    '$level'(Start),
    (   '$level'(Before),
        catch(Goal, Ball, true),
        '$level'(After),
        report_usage(State),
        (   nonvar(Ball)
        ->  '$rethrow'(Ball)
        ;   Before == After
        ->  '$cut'(Start)
        ;   ( true ; usage(Resumed), nb_setarg(1, State, Resumed), fail )
        )
    ;   report_usage(State),
        fail
    ).

usage(usage(Inferences, Processor, Wall)) :-
    '$statistics'(inferences, Inferences),
    '$statistics'(cputime, Processor),
    '$statistics'(elapsed, Wall).

report_usage(since(usage(FirstInference, ProcessorStart, WallStart))) :-
    usage(usage(LastInference, ProcessorEnd, WallEnd)),
    Inferences is LastInference - FirstInference,
    Processor is ProcessorEnd - ProcessorStart,
    Wall is WallEnd - WallStart,
    ( Wall > 0 -> Share is min(100, round(100 * Processor / Wall)) ; Share = 100 ),
    ( Processor > 0 -> Speed is round(Inferences / Processor) ; Speed = 'Infinite' ),
    format(user_error, "% ~D inferences, ~3f CPU in ~3f seconds (~d% CPU, ~w Lips)~n",
           [Inferences, Processor, Wall, Share, Speed]).
