% clpqr.pl: the attribute that library(clpq) and library(clpr) share, and so its hooks.
%
% The solver starts at constraints.pl, and its heart is tableau.pl.
:- module(clpqr, []).
:- import_only.

:- use_module(clpq_constraints).
:- use_module(clpq_projection).

attr_unify_hook(Unknown, Other) :-
    unified(Unknown, Other).

project_attributes(Targets, Variables) :-
    hide_others(Targets, Variables).

attribute_goals(Variable, Goals, Rest) :-
    projected_goals(Variable, Own),
    append(Own, Rest, Goals).
