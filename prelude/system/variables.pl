% variables.pl: numbering the variables of a term, and asking how they are bound.
:- module(variables, [numbervars/1, numbervars/3, (?=)/2, (\=@=)/2, cyclic_term/1]).

%!  numbervars(+Term) is det.
%   As numbervars/3, starting from 0.
numbervars(Term) :-
    numbervars(Term, 0, _).

%!  numbervars(+Term, +Start, -End) is det.
%   Binds the variables of Term to '$VAR'(Start), '$VAR'(Start + 1) and so on, which print/1 shows
%   as letters. End is the next number.
numbervars(Term, Start, End) :-
    must_be(integer, Start),
    term_variables(Term, Variables),
    number_each(Variables, Term, Start, End).

number_each([], _, End, End).
number_each([Variable|Variables], Term, Number, End) :-
    (   attvar(Variable)
    ->  throw(error(type_error(free_of_attvar, Term), context(system:numbervars/3, _)))
    ;   Variable = '$VAR'(Number),
        Next is Number + 1,
        number_each(Variables, Term, Next, End)
    ).

%!  ?=(@Left, @Right) is semidet.
%   The terms are identical, or cannot unify.
?=(Left, Right) :-
    ( Left == Right -> true ; \+ unifiable(Left, Right, _) ).

%!  \=@=(@Left, @Right) is semidet.
%   The terms differ in more than the names of their variables.
Left \=@= Right :-
    \+ Left =@= Right.

%!  cyclic_term(@Term) is semidet.
%   Some part of Term contains itself.
cyclic_term(Term) :-
    \+ acyclic_term(Term).
