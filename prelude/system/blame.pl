% blame.pl: lets a built-in that is written in Prolog raise errors as one in C does.
:- module(blame, [blaming/2, refuse/1]).
:- import_only.

% Runs Goal. Its errors name this predicate, rather than the built-in that met them.
:- meta_predicate blaming(+, 0).
blaming(Indicator, Goal) :-
    catch(Goal, error(Formal, Context), blame(Indicator, Formal, Context)).

blame(Indicator, Formal, Context) :-
    (   Context = context(system:_, Detail)
    ->  '$rethrow'(error(Formal, context(system:Indicator, Detail)))
    ;   '$rethrow'(error(Formal, Context))
    ).

refuse(Formal) :-
    throw(error(Formal, _)).
