% occurs.pl: finding and counting the parts of a term.
:- module(occurs,
          [ sub_term/2, sub_var/2, contains_term/2, contains_var/2, free_of_term/2, free_of_var/2,
            occurrences_of_term/3, occurrences_of_var/3, term_singletons/2
          ]).

%!  sub_term(?Part, +Term) is nondet.
%   Part is Term or a term inside it, from the top down and from left to right.
sub_term(Term, Term).
sub_term(Part, Term) :-
    compound(Term),
    arg(_, Term, Argument),
    sub_term(Part, Argument).

%!  contains_term(?Part, +Term) is semidet.
%!  free_of_term(@Part, +Term) is semidet.
%   Some part of Term unifies with Part; or none does.
contains_term(Part, Term) :- once(sub_term(Part, Term)).

free_of_term(Part, Term) :- \+ sub_term(Part, Term).

%!  sub_var(@Part, +Term) is semidet.
%!  contains_var(@Part, +Term) is semidet.
%!  free_of_var(@Part, +Term) is semidet.
%   Some part of Term is identical to Part; or, for free_of_var/2, none is.
sub_var(Part, Term) :- sub_term(Found, Term), Found == Part, !.

contains_var(Part, Term) :- sub_var(Part, Term).

free_of_var(Part, Term) :- \+ sub_var(Part, Term).

%!  occurrences_of_term(@Part, +Term, -Count) is det.
%!  occurrences_of_var(@Part, +Term, -Count) is det.
%   Count parts of Term unify with Part; or are identical to it.
occurrences_of_term(Part, Term, Count) :-
    aggregate_all(count, sub_term(Part, Term), Count).

occurrences_of_var(Part, Term, Count) :-
    aggregate_all(count, ( sub_term(Found, Term), Found == Part ), Count).

%!  term_singletons(+Term, -Variables) is det.
%   Variables occur just once in Term.
term_singletons(Term, Singletons) :-
    ( acyclic_term(Term) -> true ; representation_error(acyclic_term) ),
    occurrences(Term, Occurrences, []),
    term_variables(Term, Variables),
    copy_term(Variables-Occurrences, Tallies-Marks),
    maplist(tally, Marks),
    once_only(Variables, Tallies, Found),
    Singletons = Found.

occurrences(Term, Variables, Rest) :-
    (   var(Term)
    ->  Variables = [Term|Rest]
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        foldl(occurrences, Arguments, Variables, Rest)
    ;   Variables = Rest
    ).

tally(Mark) :-
    ( var(Mark) -> Mark = seen(_) ; Mark = seen(again) ).

once_only([], [], []).
once_only([Variable|Variables], [seen(Again)|Tallies], Singletons) :-
    ( var(Again) -> Singletons = [Variable|Rest] ; Singletons = Rest ),
    once_only(Variables, Tallies, Rest).
