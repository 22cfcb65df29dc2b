% initializing.pl: goals that wait until their file is loaded.
:- module(initializing, [(initialization)/1, (initialization)/2, '$main_goal'/2]).

:- use_module(directives).
:- use_module(loader_state).

:- meta_predicate initialization(0), initialization(0, +).
:- dynamic main_goal/2.     % Goal, Place

%!  initialization(:Goal) is det.
%   Runs Goal once the file that is being loaded has been read to its end.
initialization(Goal) :-
    initialization(Goal, after_load).

%!  initialization(:Goal, +When) is det.
%   Runs Goal now, after_load, or as the main goal of a script, which then exits.
initialization(Goal, When) :-
    must_be(atom, When),
    '$directive_place'(Place),
    (   When == main
    ->  '$replace'(main_goal(_, _), main_goal(Goal, Place))
    ;   \+ memberchk(When, [now, after_load, program])
    ->  throw(error(domain_error(initialization_type, When), context((initialization)/2, _)))
    ;   When \== now,
        reading(_, Owner)
    ->  remember(postponed(Owner, Goal, Place))
    ;   run_goal(Goal, Place, initialization_failed(Goal))
    ).

'$main_goal'(Goal, Place) :-
    main_goal(Goal, Place).
