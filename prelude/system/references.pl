% references.pl: naming one clause or record, so as to read or erase it later.
%
% A clause's reference is a plain term (see src/builtin/database.c), so it keeps nothing alive.
:- module(references,
          [ assert/2, asserta/2, assertz/2, clause/3, nth_clause/3, erase/1, instance/2,
            clause_property/2
          ]).
:- use_module(goal_terms).

:- meta_predicate assert(:, -), asserta(:, -), assertz(:, -), clause(:, ?, ?), nth_clause(:, ?, ?).

%!  assert(:Clause, -Reference) is det.
%   The same as assertz/2.
assert(Clause, Reference) :-
    assertz(Clause, Reference).

%!  asserta(:Clause, -Reference) is det.
%   As asserta/1. Reference names the new clause, for clause/3 and erase/1.
asserta(Clause, Reference) :-
    '$assert'(Clause, true, Reference).

%!  assertz(:Clause, -Reference) is det.
%   As assertz/1. Reference names the new clause, for clause/3 and erase/1.
assertz(Clause, Reference) :-
    '$assert'(Clause, false, Reference).

%!  clause(:Head, ?Body, ?Reference) is nondet.
%   As clause/2, and Reference names the clause. Given Reference, Head may be unbound.
clause(Head, Body, Reference) :-
    var(Reference),
    !,
    \+ \+ clause(Head, _),   % For its errors.
    '$clause_reference'(Head, Body, Reference, false).
clause(Qualified, Body, Reference) :-
    referred_clause(Reference, Module:Own, Body),
    strip_module(Qualified, Caller, Head),
    (   ( Module == Caller ; Module == user ; nonvar(Head), Head \= _:_ )
    ->  Head = Own
    ;   Head = Module:Own
    ).

%!  nth_clause(:Head, ?Position, ?Reference) is nondet.
%   Reference names the clause at Position, counting from 1, in the predicate of Head.
nth_clause(Qualified, Position, Reference) :-
    ( var(Reference) -> true ; clause(Qualified, _, Reference) ),
    strip_module(Qualified, Module, Head),
    general(Head, General),
    findall(Found, clause(Module:General, _, Found), References),
    ( var(Position) -> true ; must_be(integer, Position) ),
    ( integer(Position), Position < 1 -> domain_error(not_less_than_one, Position) ; true ),
    (   var(Reference)
    ->  nth1(Position, References, Reference)
    ;   once(nth1(Position, References, Reference))
    ).

%!  clause_property(+Reference, ?Property) is nondet.
%   Property is predicate(Indicator), module(Module), fact, erased, file(File) or line_count(Line).
clause_property(Reference, Property) :-
    ( referred_head(Reference, Head) -> true ; type_error(db_reference, Reference) ),
    findall(Found, property_of(Head, Reference, Found), Properties),
    ( var(Property) -> member(Property, Properties) ; memberchk(Property, Properties) ).

property_of(Module:Head, Reference, Property) :-
    functor(Head, Name, Arity),
    functor(General, Name, Arity),
    (   member(Property, [predicate(Module:Name/Arity), module(Module)])
    ;   nth_clause(Module:Head, Position, Reference)
    ->  findall(Body-File-Line,
                ( '$clause_source'(Module:General, Body, File, Line, _),
                  Body \= '$no_rule'(_, _)
                ),
                Sources),
        nth1(Position, Sources, Body-File-Line),
        (   Body == true, Property = fact
        ;   File \== [], member(Property, [file(File), line_count(Line)])
        )
    ;   Property = erased
    ).

%!  erase(+Reference) is semidet.
%   Removes the clause or the recorded term that Reference names.
erase(Reference) :-
    (   referred_head(Reference, Head)
    ->  (   predicate_property(Head, dynamic)
        ->  once('$clause_reference'(Head, _, Reference, true))
        ;   permission_error(clause, erase, Reference)
        )
    ;   '$erase_record'(Reference)
    ).

%!  instance(+Reference, -Term) is semidet.
%   Term is the clause, as Head :- Body, or the recorded term that Reference names.
instance(Reference, Term) :-
    (   referred_head(Reference, _)
    ->  referred_clause(Reference, _:Head, Body),
        Term = (Head :- Body)
    ;   must_be(nonvar, Reference),
        once(recorded(_, Term, Reference))
    ).

referred_clause(Reference, Head, Body) :-
    (   referred_head(Reference, Head)
    ->  once('$clause_reference'(Head, Own, Reference, false)),
        Body = Own
    ;   type_error(db_reference, Reference)
    ).

referred_head(Reference, Module:Head) :-
    ground(Reference),
    Reference = '$clause'(_, Module:Outline),
    (   compound(Outline)
    ->  compound_name_arguments(Outline, Name, Known),
        maplist(open_argument, Known, Arguments),
        compound_name_arguments(Head, Name, Arguments)
    ;   Head = Outline
    ).

open_argument(Known, Argument) :-
    ( Known == [] -> true ; Argument = Known ).
