% singletons.pl: finding the variables that a term has only once.
:- module(singletons, [term_singletons/2]).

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
