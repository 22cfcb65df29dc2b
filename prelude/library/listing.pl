% listing.pl: showing the clauses of predicates, with the variable names of their source text.
:- module(listing, [listing/0, listing/1]).

:- use_module(clpfd_inlining).
:- use_module(sources).

:- meta_predicate listing(:).

%!  listing is det.
%   Shows the program's predicates that no file has defined.
listing :-
    forall(( current_predicate(Name, user:Head),
             \+ sub_atom(Name, 0, _, _, $),
             \+ predicate_property(user:Head, imported_from(_)),
             (   predicate_property(user:Head, dynamic)
             ->  true
             ;   \+ predicate_property(user:Head, file(_))
             )
           ),
           ( nl, list_clauses(user:Head) )).

%!  listing(:Which) is det.
%   Shows the clauses of Which: a Name, Name/Arity, Name//Arity, a head, or a list of these.
listing(Qualified) :-
    strip_module(Qualified, Module, Which),
    must_be(nonvar, Which),
    (   is_list(Which)
    ->  forall(member(One, Which), listing(Module:One))
    ;   findall(Owner:Head, matching(Which, Module, Owner, Head), Heads),
        (   Heads == []
        ->  existence_error(procedure, Which)
        ;   forall(member(Found, Heads), ( list_clauses(Found), nl ))
        )
    ).

matching(Which, Module, Owner, Head) :-
    (   Which = Name/Arity
    ->  true
    ;   Which = Name//Visible
    ->  ( var(Visible) -> true ; Arity is Visible + 2 )
    ;   atom(Which)
    ->  Name = Which
    ;   compound(Which)
    ->  Head = Which,
        functor(Head, Name, Arity)
    ;   type_error(predicate_indicator, Which)
    ),
    (   setof(Name/Arity, current_predicate(Module:Name/Arity), Indicators)
    ->  member(Name/Arity, Indicators)
    ;   atom(Name),
        between(0, 9, Arity)
    ),
    functor(Head, Name, Arity),
    '$resolve'(Module:Head, Owner).

list_clauses(Module:Head) :-
    (   predicate_property(Module:Head, foreign)
    ->  functor(Head, Name, Arity),
        format("%   Foreign: ~q~n", [Name/Arity])
    ;   list_declarations(Module:Head),
        functor(Head, Name, Arity),
        functor(General, Name, Arity),
        forall(( '$clause_source'(Module:General, Stored, File, Line, Offset), \+ General \= Head ),
               (   written_body(Stored, Module, Body),
                   ignore(restore_names((General :- Body), place(File, Line, Offset, Offset))),
                   portray_clause((General :- Body))
               ))
    ).

list_declarations(Module:Head) :-
    functor(Head, Name, Arity),
    ( Module == user -> Indicator = Name/Arity ; Indicator = Module:Name/Arity ),
    findall(Property-Subject,
            (   member(Property, [dynamic, multifile]),
                predicate_property(Module:Head, Property),
                Subject = Indicator
            ;   predicate_property(Module:Head, meta_predicate(Subject)),
                Property = (meta_predicate)
            ),
            Declarations),
    forall(member(Property-Subject, Declarations), format(":- ~w ~q.~n", [Property, Subject])),
    ( Declarations == [] -> true ; nl ).

% Fails if the clause is not as it was written, as after term_expansion/2.
restore_names(Clause, Place) :-
    \+ ground(Clause),
    read_again(Place, Term, _, Names),
    ( Term = (_ --> _) -> expand_term(Term, Written) ; Written = Term ),
    (   Written = (Head :- Body)
    ->  explicit_calls(Body, Explicit),
        Source = (Head :- Explicit)
    ;   Source = (Written :- true)
    ),
    Source =@= Clause,
    Source = Clause,
    maplist(name_variable, Names).

name_variable(Name = '$VAR'(Name)).

explicit_calls(Goal, Explicit) :-
    (   var(Goal)
    ->  Explicit = call(Goal)
    ;   compound(Goal),
        compound_name_arguments(Goal, Name, Parts),
        memberchk(Name, [',', ;, ->, *->, \+])
    ->  maplist(explicit_calls, Parts, Converted),
        compound_name_arguments(Explicit, Name, Converted)
    ;   Explicit = Goal
    ).
