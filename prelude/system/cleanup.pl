% cleanup.pl: a cleanup that is told how its goal ended.
:- module(cleanup, [setup_call_catcher_cleanup/4]).

:- meta_predicate setup_call_catcher_cleanup(0, 0, ?, 0).

%!  setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :Cleanup) is nondet.
%   As setup_call_cleanup/3, but runs Cleanup only if Catcher unifies with how Goal ended: exit,
%   fail, exception(Ball) or !.
setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup) :-
    duplicate_term(ending(!), State),
    setup_call_cleanup(Setup,
                       note_ending(Goal, State),
                       ( arg(1, State, Catcher) -> Cleanup ; true )).

note_ending(Goal, State) :-
    '$level'(Start),
    (   '$level'(Before),
        catch(Goal, Ball, ( nb_setarg(1, State, exception(Ball)), '$rethrow'(Ball) )),
        '$level'(After),
        ( Before == After -> '$cut'(Start), nb_setarg(1, State, exit) ; true )
    ;   nb_setarg(1, State, fail),
        fail
    ).
