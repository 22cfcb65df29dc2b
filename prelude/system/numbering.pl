% numbering.pl: numbers that stand for variables.
:- module(numbering, [numbervars/1, numbervars/3, numbervars/4, var_number/2]).

%!  numbervars(+Term) is det.
%   As numbervars/3, starting from 0.
numbervars(Term) :-
    numbervars(Term, 0, _).

%!  numbervars(+Term, +Start, -End) is det.
%   Binds the variables of Term to '$VAR'(Start), '$VAR'(Start + 1) and so on, which print/1 shows
%   as letters. End is the next number.
numbervars(Term, Start, End) :-
    must_be(integer, Start),
    plain_variables(Term, numbervars/3, Variables),
    number_each(Variables, '$VAR', Start, End).

%!  numbervars(+Term, +Start, -End, +Options) is det.
%   As numbervars/3. singletons(true) makes a variable that occurs once '$VAR'('_'), and
%   functor_name(Name) replaces '$VAR'. attvar(bind), attvar(skip) or attvar(error) says what to do
%   with a variable that has attributes.
numbervars(Term, Start, End, Options) :-
    must_be(integer, Start),
    option(functor_name(Name), Options, '$VAR'),
    must_be(atom, Name),
    option(attvar(Action), Options, error),
    must_be(oneof([bind, skip, error]), Action),
    chosen_variables(Action, Term, Variables),
    (   option(singletons(true), Options),
        acyclic_term(Term)
    ->  term_singletons(Term, All),
        chosen_variables(Action, All, Singletons),
        Anonymous =.. [Name, '_'],
        maplist(=(Anonymous), Singletons)
    ;   true
    ),
    number_each(Variables, Name, Start, End).

chosen_variables(bind, Term, Variables) :-
    term_variables(Term, Variables).
chosen_variables(skip, Term, Variables) :-
    term_variables(Term, All),
    exclude(attvar, All, Variables).
chosen_variables(error, Term, Variables) :-
    plain_variables(Term, numbervars/4, Variables).

plain_variables(Term, Caller, Variables) :-
    term_variables(Term, Variables),
    (   term_attvars(Variables, [])
    ->  true
    ;   throw(error(type_error(free_of_attvar, Term), context(system:Caller, _)))
    ).

number_each([], _, End, End).
number_each([Variable|Variables], Name, Number, End) :-
    (   var(Variable)
    ->  Variable =.. [Name, Number],
        Next is Number + 1
    ;   Next = Number
    ),
    number_each(Variables, Name, Next, End).

%!  var_number(@Term, -Number) is semidet.
%   Term is '$VAR'(Number).
var_number(Term, Number) :-
    nonvar(Term),
    Term = '$VAR'(Number).
