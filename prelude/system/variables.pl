% variables.pl: finding the variables of a term, and asking how they are bound.
:- module(variables, [nonground/2, term_singletons/2, (?=)/2, (\=@=)/2, cyclic_term/1]).

%!  nonground(@Term, -Variable) is semidet.
%   Variable is the first variable in Term.
nonground(Term, Variable) :-
    term_variables(Term, [Variable|_]).

%!  term_singletons(+Term, -Variables) is det.
%   Variables occur just once in Term.
term_singletons(Term, Singletons) :-
    ( acyclic_term(Term) -> true ; representation_error(acyclic_term) ),
    occurrences(Term, Occurrences, []),
    term_variables(Term, Variables),
    copy_term_nat(Variables-Occurrences, Tallies-Marks),
    maplist(tally, Marks),
    once_only(Variables, Tallies, Found),
    Singletons = Found.

occurrences(Term, Variables, Rest) :-
    (   var(Term)
    ->  Variables = [Term|Rest]
    ;   Term = [Head|Tail]
    ->  occurrences(Head, Variables, Later),
        occurrences(Tail, Later, Rest)
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        occurrences(Arguments, Variables, Rest)
    ;   Variables = Rest
    ).

tally(Mark) :-
    ( var(Mark) -> Mark = seen(_) ; Mark = seen(again) ).

once_only([], [], []).
once_only([Variable|Variables], [seen(Again)|Tallies], Singletons) :-
    ( var(Again) -> Singletons = [Variable|Rest] ; Singletons = Rest ),
    once_only(Variables, Tallies, Rest).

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
