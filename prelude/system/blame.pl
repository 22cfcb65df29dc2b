% blame.pl: lets a built-in that is written in Prolog raise errors as one in C does.
:- module(blame, [blaming/2, refuse/1, refuse/2]).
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

% For use under blaming/2.
refuse(Formal) :-
    throw(error(Formal, _)).

refuse(Formal, Indicator) :-
    throw(error(Formal, context(system:Indicator, _))).
