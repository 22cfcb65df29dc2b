% occurs.pl: finding and counting subterms. The _term predicates unify, and the _var ones use ==.
:- module(occurs,
          [ sub_term/2, sub_var/2, contains_term/2, contains_var/2, free_of_term/2, free_of_var/2,
            occurrences_of_term/3, occurrences_of_var/3, sub_term_shared_variables/3
          ]).

%!  sub_term(?Part, +Term) is nondet.
%   Part is Term, or is inside it. A term comes before its arguments.
sub_term(Term, Term).
sub_term(Part, Term) :-
    compound(Term),
    '$arg'(_, Term, Argument),
    sub_term(Part, Argument).

%!  sub_var(@Part, +Term) is nondet.
%   Succeeds once for each subterm of Term that is identical to Part.
sub_var(Part, Term) :-
    sub_term(Candidate, Term),
    Candidate == Part.

%!  contains_term(?Part, +Term) is semidet.
%   Part unifies with a subterm of Term.
contains_term(Part, Term) :-
    once(sub_term(Part, Term)).

%!  contains_var(@Part, +Term) is semidet.
%   Part is identical to a subterm of Term.
contains_var(Part, Term) :-
    once(sub_var(Part, Term)).

%!  free_of_term(@Part, +Term) is semidet.
%   Part unifies with no subterm of Term.
free_of_term(Part, Term) :-
    \+ sub_term(Part, Term).

%!  free_of_var(@Part, +Term) is semidet.
%   Part is identical to no subterm of Term.
free_of_var(Part, Term) :-
    \+ sub_var(Part, Term).

%!  occurrences_of_term(@Part, +Term, ?Count) is det.
%   Part unifies with Count subterms of Term.
occurrences_of_term(Part, Term, Count) :-
    findall(found, sub_term(Part, Term), Finds),
    length(Finds, Count).

%!  occurrences_of_var(@Part, +Term, ?Count) is det.
%   Part is identical to Count subterms of Term.
occurrences_of_var(Part, Term, Count) :-
    findall(found, sub_var(Part, Term), Finds),
    length(Finds, Count).

%!  sub_term_shared_variables(+Part, +Term, -Variables) is det.
%   Variables is the ordered set of those in Part, a subterm of Term, that also occur outside it.
sub_term_shared_variables(Part, Term, Variables) :-
    term_variables(Part, Candidates),
    include(occurs_outside(Part, Term), Candidates, Shared),
    sort(Shared, Variables).

occurs_outside(Part, Term, Variable) :-
    occurrences_of_var(Variable, Part, Inside),
    occurrences_of_var(Variable, Term, Everywhere),
    Everywhere > Inside.
