% native.pl: a program of tests/stress/random_programs.pl has the same answers, errors and counts
% of inferences in native code as on the emulator.
:- module(fuzz, [fuzz/0]).
:- use_module(choices).
:- include(random_programs).

% A count can change once, when a conjunction that is often called gets compiled. So the emulator
% runs before and after, and counts are compared only if it agrees with itself.
fuzz :-
    begin_choices,
    random_program(Clauses, Queries),
    one_of([assert, load, load, load], Way),
    with_program(Way, Clauses,
                 ( include(is_short(1000), Queries, Short),
                   maplist(outcomes(Short), [false, true, false], [Before, Native, After]) )),
    maplist(check(Clauses), Before, Native, After).

outcomes(Queries, IsNative, Outcomes) :-
    set_prolog_flag(native_code, IsNative),
    ( IsNative == true -> warm_up(Queries, 600) ; true ),
    findall(Outcome, ( member(Query, Queries), query_outcome(Query, Outcome) ), Outcomes).

check(Clauses, Before, Native, After) :-
    (   Before == After
    ->  Expected = Before
    ;   Before = outcome(Query, Answers, _, _),
        Expected = outcome(Query, Answers, _, _)
    ),
    require(Native = Expected, Clauses).
