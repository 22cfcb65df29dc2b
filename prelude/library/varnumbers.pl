% varnumbers.pl: the inverse of numbervars/3, which turns '$VAR'(N) terms back into variables.
:- module(varnumbers, [varnumbers/2, varnumbers/3, varnumbers_names/3, max_var_number/3]).

%!  varnumbers(+Term, -Copy) is det.
%   Copy is Term with a fresh variable for each '$VAR'(N).
varnumbers(Term, Copy) :-
    varnumbers(Term, 0, Copy).

%!  varnumbers(+Term, +Start, -Copy) is det.
%   As varnumbers/2, but only where N is Start or more.
varnumbers(Term, Start, Copy) :-
    must_be(integer, Start),
    unnumber(is_number_from(Start), Term, Copy, _).

is_number_from(Start, Number) :-
    integer(Number),
    Number >= Start.

%!  varnumbers_names(+Term, -Copy, -Bindings) is det.
%   Copy has a fresh variable for each '$VAR'(Name), and Bindings lists them as Name = Variable.
varnumbers_names(Term, Copy, Bindings) :-
    unnumber(nonvar, Term, Copy, Variables),
    assoc_to_list(Variables, Pairs),
    maplist(binding, Pairs, Bindings).

binding(Name-Variable, Name = Variable).

unnumber(Wanted, Term, Copy, Variables) :-
    must_be(acyclic, Term),
    empty_assoc(None),
    foldsubterms(variable_for(Wanted), Term, Copy, None, Variables).

variable_for(Wanted, '$VAR'(Name), Variable, Before, After) :-
    call(Wanted, Name),
    (   get_assoc(Name, Before, Known)
    ->  Variable = Known,
        After = Before
    ;   put_assoc(Name, Before, Variable, After)
    ).

%!  max_var_number(+Term, +Start, -Largest) is det.
%   Largest is the greatest of Start and each N of a '$VAR'(N) in Term.
max_var_number(Term, Start, Largest) :-
    must_be(acyclic, Term),
    foldsubterms(larger_number, Term, Start, Largest).

larger_number('$VAR'(Number), Before, After) :-
    integer(Number),
    After is max(Before, Number).
