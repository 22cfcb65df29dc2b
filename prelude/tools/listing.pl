% listing.pl: showing the clauses of predicates, with the variable names of their source text.
:- module(listing, [listing/0, listing/1, listing/2]).
:- library(listing).

:- use_module(goal_terms).
:- use_module(sources).

:- meta_predicate listing(:), listing(:, +).

%!  listing is det.
%   Shows the program's predicates that no file has defined.
listing :-
    forall(( '$own_predicate'(Name, user:Head),
             \+ sub_atom(Name, 0, _, _, $),
             \+ predicate_property(user:Head, imported_from(_)),
             (   predicate_property(user:Head, dynamic)
             ->  true
             ;   \+ predicate_property(user:Head, file(_))
             )
           ),
           ( nl, list_clauses(user:Head, user, source) )).

%!  listing(:Which) is det.
%   Shows the clauses of Which: a Name, Name/Arity, Name//Arity, a head, or a list of these.
%   Module:_ stands for all the predicates of Module.
listing(Which) :-
    listing(Which, []).

%!  listing(:Which, +Options) is det.
%   As listing/1. With variable_names(generated), the variables are A, B and so on. With
%   source(true), a clause from a file is shown as it is written there.
listing(Qualified, Options) :-
    strip_module(Qualified, Module, Which),
    option(variable_names(Names), Options, source),
    must_be(oneof([source, generated]), Names),
    ( option(source(true), Options) -> Naming = verbatim ; Naming = Names ),
    (   var(Which)
    ->  forall(matching(_/_, Module, Module, Head),
               ( nl, list_clauses(Module:Head, Module, Naming) ))
    ;   is_list(Which)
    ->  forall(member(One, Which), listing(Module:One, Options))
    ;   findall(Owner:Head, matching(Which, Module, Owner, Head), Heads),
        (   Heads \== []
        ->  forall(member(Found, Heads), ( list_clauses(Found, Module, Naming), nl ))
        ;   Module == user,
            '$module_file'(Other, _),
            matching(Which, Other, _, _)
        ->  listing(Other:Which, Options)
        ;   existence_error(procedure, Which)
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
    (   setof(Name/Arity, '$own_predicate'(Module:Name/Arity), Indicators)
    ->  member(Name/Arity, Indicators)
    ;   atom(Name),
        between(0, 9, Arity)
    ),
    functor(Head, Name, Arity),
    '$resolve'(Module:Head, Owner).

list_clauses(Module:Head, Asker, Naming) :-
    functor(Head, Name, Arity),
    (   predicate_property(Module:Head, foreign)
    ->  format("%   Foreign: ~q~n", [Name/Arity])
    ;   list_declarations(Module:Head, Asker),
        functor(General, Name, Arity),
        forall(( '$clause_source'(Module:General, Stored, File, Line, Offset),
                 \+ General \= Head,
                 Stored \= '$no_rule'(_, _)
               ),
               (   '$written_body'(Stored, Module, Body),
                   Clause = (General :- Body),
                   Place = place(File, Line, Offset, Offset),
                   list_clause(Naming, Clause, Place)
               ))
    ).

list_clause(Naming, Clause, Place) :-
    (   Naming == verbatim,
        read_again(Place, _, Layout, _)
    ->  span_place(Place, Layout, place(File, _, From, To)),
        source_text(File, Text),
        Length is To - From,
        sub_string(Text, From, Length, _, Written),
        format("~w.~n", [Written])
    ;   ignore(( Naming == source, restore_names(Clause, Place) )),
        portray_clause(Clause)
    ).

list_declarations(Module:Head, Asker) :-
    functor(Head, Name, Arity),
    ( Module == Asker -> Indicator = Name/Arity ; Indicator = Module:Name/Arity ),
    findall(Property-Subject, declaration(Module:Head, Indicator, Property, Subject), Declarations),
    forall(member(Property-Subject, Declarations), format(":- ~w ~q.~n", [Property, Subject])),
    ( Declarations == [] -> true ; nl ).

declaration(Head, Indicator, Property, Indicator) :-
    member(Property, [dynamic, multifile]),
    predicate_property(Head, Property).
declaration(Head, Indicator, table, as(Indicator, variant)) :-
    predicate_property(Head, tabled).
declaration(Head, _, meta_predicate, Specifiers) :-
    predicate_property(Head, meta_predicate(Specifiers)).

% Fails if the clause is not as it was written, as after term_expansion/2.
restore_names(Clause, Place) :-
    \+ ground(Clause),
    read_again(Place, Term, _, Names),
    ( Term = (_ --> _) -> expand_term(Term, Written) ; Written = Term ),
    (   Written = (Head :- Body)
    ->  map_body(explicit_call, Body, Explicit),
        Source = (Head :- Explicit)
    ;   Source = (Written :- true)
    ),
    Source =@= Clause,
    Source = Clause,
    maplist(bind_name, Names).

bind_name(Name = Variable) :-
    ignore(Variable = '$VAR'(Name)).

explicit_call(Goal, Explicit) :-
    (   var(Goal)
    ->  Explicit = call(Goal)
    ;   Goal = (\+ Inner)
    ->  Explicit = (\+ Converted),
        map_body(explicit_call, Inner, Converted)
    ;   Explicit = Goal
    ).
