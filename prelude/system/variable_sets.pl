% variable_sets.pl: lists of variables, which are compared and never unified.
:- module(variable_sets, [is_among/2, variables_beyond/3]).
:- import_only.

is_among(Variables, Variable) :-
    member(Other, Variables),
    Other == Variable,
    !.

% variables_beyond(+Known, +Term, -Variables): those of Term that are not in the term Known.
% Those of Known come first among all the variables, so the others are what follows.
variables_beyond(Known, Term, Variables) :-
    term_variables(Known, All, Variables),
    term_variables(Known-Term, All).
