% error.pl: checking the type of an argument, and throwing the standard errors.
:- module(error,
          [ must_be/2, is_of_type/2,
            type_error/2, domain_error/2, existence_error/2, existence_error/3,
            permission_error/3, instantiation_error/1, uninstantiation_error/1,
            representation_error/1, resource_error/1, syntax_error/1
          ]).
:- library(error).

:- dynamic has_type/2.      % Type, Term: the hook for a program's own types.
:- multifile has_type/2.

%!  must_be(+Type, @Term) is det.
%   Throws the fitting error unless is_of_type(Type, Term).
%       ?- catch(must_be(positive_integer, 0), error(Error, _), true).
%       Error = type_error(positive_integer, 0).
must_be(Type, Term) :-
    (   is_of_type(Type, Term)
    ->  true
    ;   complain(Type, Term)
    ).

complain(var, Term) :- !,
    uninstantiation_error(Term).
complain(cyclic, Term) :- !,
    domain_error(cyclic_term, Term).
complain(acyclic, Term) :- !,
    domain_error(acyclic_term, Term).
complain(list_or_partial_list, Term) :- !,
    type_error(list, Term).
complain(chars, Term) :- !,
    complain(list(char), Term).
complain(codes, Term) :- !,
    complain(list(code), Term).
complain(Type, Term) :-
    (   var(Term)
    ->  instantiation_error(Term)
    ;   Type = list(ElementType),
        is_of_type(list_or_partial_list, Term)
    ->  must_all_be(Term, ElementType)
    ;   may_yet_fit(Type, Term)
    ->  instantiation_error(Term)
    ;   type_error(Type, Term)
    ).

must_all_be(List, Type) :-
    must_be(nonvar, List),
    List = [Element|Elements],
    must_be(Type, Element),
    must_all_be(Elements, Type).

may_yet_fit(list, Term) :- is_of_type(list_or_partial_list, Term).
may_yet_fit(proper_list, Term) :- is_of_type(list_or_partial_list, Term).
may_yet_fit(ground, _).
may_yet_fit(text, Term) :- \+ ground(Term).
may_yet_fit(oneof(_), Term) :- \+ ground(Term).

%!  is_of_type(+Type, @Term) is semidet.
%   Term is of Type: the name of a type test such as integer, or one of any, boolean, nonneg,
%   positive_integer, negative_integer, between(Low, High), oneof(List), char, code, chars,
%   codes, text, pair, list, list(Type), list_or_partial_list, dict, acyclic, cyclic, stream,
%   encoding and type. A program adds a type with a clause for error:has_type(Type, Term).
is_of_type(Type, Term) :-
    (   var(Type)
    ->  instantiation_error(Type)
    ;   conforms(Type, Term)
    ).

conforms(any, _) :- !.
conforms(var, Term) :- !, var(Term).
conforms(nonvar, Term) :- !, nonvar(Term).
conforms(ground, Term) :- !, ground(Term).
conforms(acyclic, Term) :- !, acyclic_term(Term).
conforms(cyclic, Term) :- !, \+ acyclic_term(Term).
conforms(atom, Term) :- !, atom(Term).
conforms(symbol, Term) :- !, atom(Term).
conforms(atomic, Term) :- !, atomic(Term).
conforms(constant, Term) :- !, atomic(Term).
conforms(compound, Term) :- !, compound(Term).
conforms(callable, Term) :- !, callable(Term).
conforms(dict, Term) :- !, '$is_dict'(Term).
conforms(string, Term) :- !, string(Term).
conforms(number, Term) :- !, number(Term).
conforms(float, Term) :- !, float(Term).
conforms(rational, Term) :- !, rational(Term).
conforms(integer, Term) :- !, integer(Term).
conforms(nonneg, Term) :- !, integer(Term), Term >= 0.
conforms(positive_integer, Term) :- !, integer(Term), Term > 0.
conforms(negative_integer, Term) :- !, integer(Term), Term < 0.
conforms(between(Low, High), Term) :- !, is_between(Low, High, Term).
conforms(boolean, Term) :- !, ( Term == true -> true ; Term == false ).
conforms(oneof(List), Term) :- !, ground(Term), \+ \+ memberchk(Term, List).
conforms(pair, Term) :- !, nonvar(Term), Term = _-_.
conforms(char, Term) :- !, atom(Term), atom_length(Term, 1).
conforms(code, Term) :- !, is_between(0, 0x10FFFF, Term).
conforms(chars, Term) :- !, conforms(list(char), Term).
conforms(codes, Term) :- !, conforms(list(code), Term).
conforms(text, Term) :- !, is_text(Term).
conforms(list, Term) :- !, is_list(Term).
conforms(proper_list, Term) :- !, is_list(Term).
conforms(list(Type), Term) :- !, is_list(Term), all_of_type(Term, Type).
conforms(list_or_partial_list, Term) :- !,
    '$skip_list'(_, Term, Tail),
    ( var(Tail) -> true ; Tail == [] ).
conforms(stream, Term) :- !, is_stream(Term).
conforms(encoding, Term) :- !,
    conforms(oneof([octet, ascii, iso_latin_1, text, utf8, unicode_be, unicode_le, wchar_t]), Term).
conforms(type, Term) :- !,
    nonvar(Term),
    catch(ignore(conforms(Term, [])), error(Error, _), Error \= existence_error(type, _)).
conforms(Type, Term) :-
    (   \+ clause(has_type(Type, _), _)
    ->  existence_error(type, Type)
    ;   once(has_type(Type, Term))
    ).

is_between(Low, High, Term) :-
    (   integer(Low), ( integer(High) ; \+ number(High) )
    ->  integer(Term)
    ;   number(Term)
    ),
    Term >= Low,
    ( High == infinite -> true ; Term =< High ).

is_text(Term) :-
    once(( atom(Term) ; string(Term) ; conforms(chars, Term) ; conforms(codes, Term) )).

all_of_type([], _).
all_of_type([Element|Elements], Type) :-
    is_of_type(Type, Element),
    all_of_type(Elements, Type).

%!  type_error(+Type, +Culprit) is det.
%   Throws the error that says Culprit is not of Type.
type_error(Type, Culprit) :-
    throw(error(type_error(Type, Culprit), _)).

%!  domain_error(+Domain, +Culprit) is det.
%   Throws the error that says Culprit has the right type but lies outside Domain.
domain_error(Domain, Culprit) :-
    throw(error(domain_error(Domain, Culprit), _)).

%!  existence_error(+Kind, +Culprit) is det.
%   Throws the error that says Culprit names nothing of this Kind.
existence_error(Kind, Culprit) :-
    throw(error(existence_error(Kind, Culprit), _)).

%!  existence_error(+Kind, +Culprit, +Place) is det.
%   Throws the error that says Culprit names nothing of this Kind in Place.
existence_error(Kind, Culprit, Place) :-
    throw(error(existence_error(Kind, Culprit, Place), _)).

%!  permission_error(+Action, +Kind, +Culprit) is det.
%   Throws the error that says Action may not be done to Culprit.
permission_error(Action, Kind, Culprit) :-
    throw(error(permission_error(Action, Kind, Culprit), _)).

%!  instantiation_error(@Culprit) is det.
%   Throws the error that says an argument is not bound enough.
instantiation_error(_) :-
    throw(error(instantiation_error, _)).

%!  uninstantiation_error(+Culprit) is det.
%   Throws the error that says Culprit should have been an unbound variable.
uninstantiation_error(Culprit) :-
    throw(error(uninstantiation_error(Culprit), _)).

%!  representation_error(+Limit) is det.
%   Throws the error that says a value goes beyond Limit.
representation_error(Limit) :-
    throw(error(representation_error(Limit), _)).

%!  resource_error(+Resource) is det.
%   Throws the error that says Resource has run out.
resource_error(Resource) :-
    throw(error(resource_error(Resource), _)).

%!  syntax_error(+Problem) is det.
%   Throws the error that says a text cannot be read.
syntax_error(Problem) :-
    throw(error(syntax_error(Problem), _)).
