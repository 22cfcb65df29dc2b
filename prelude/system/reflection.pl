% reflection.pl: asking which predicates and global variables there are, and what they are like.
:- module(reflection,
          [current_predicate/1, current_predicate/2, predicate_property/2, nb_current/2,
           '$own_predicate'/1, '$own_predicate'/2, '$note_library'/3]).

:- use_module(goal_terms).
:- use_module(names).

:- dynamic asked_for/3.   % Module, Library, Which: as use_module/2 got it
:- meta_predicate current_predicate(:), current_predicate(?, :), predicate_property(:, ?),
                  '$own_predicate'(:), '$own_predicate'(?, :).

%!  current_predicate(:Indicator) is nondet.
%   Name/Arity is a predicate of the program's own. If Name is given, it may also be a built-in, or
%   one that the program has imported from a library.
current_predicate(Qualified) :-
    ( '$strict' -> Reach = own ; Reach = all ),
    indicated(Qualified, Reach).

% These two are current_predicate/1,2 without anything of the prelude's.
'$own_predicate'(Qualified) :-
    indicated(Qualified, own).

'$own_predicate'(Name, Qualified) :-
    scope(Qualified, Module, Head),
    (   nonvar(Head)
    ->  functor(Head, Name, Arity)
    ;   true
    ),
    indicated(Module:Name/Arity, own),
    functor(Head, Name, Arity).

indicated(Qualified, Reach) :-
    scope(Qualified, Outer, Indicator),
    (   Indicator = Named/Arity,
        scope(Outer:Named, Module, Name),
        ( var(Name) ; atom(Name) ),
        ( var(Arity) ; integer(Arity), Arity >= 0 )
    ->  (   Reach == all,
            atom(Name)
        ->  named(Module, Name, Arity)
        ;   own(Module, Name, Arity)
        )
    ;   Indicator = Name//Visible,
        ( var(Visible) ; integer(Visible) )
    ->  indicated(Outer:Name/Arity, Reach),
        Arity >= 2,
        Visible is Arity - 2
    ;   throw(error(type_error(predicate_indicator, Indicator),
                    context(system:current_predicate/1, _)))
    ).

own(Module, Name, Arity) :-
    visible(Module, Name, Arity, Owner:Head),
    \+ from_prelude(Owner:Head),
    (   '$strict'
    ->  \+ '$predicate'(Owner:Head, clauses, 0)
    ;   true
    ).

named(Module, Name, Arity) :-
    (   ground(Module-Arity)
    ->  ( own(Module, Name, Arity) -> true ; provided(Module, Name, Arity) )
    ;   findall(Module-Arity,
                ( own(Module, Name, Arity) ; provided(Module, Name, Arity) ), Found),
        member(Module-Arity, Found)
    ).

% A library predicate counts only where it is at home or has been imported, so that a program can
% ask whether it has yet to define its own append/3.
provided(Module, Name, Arity) :-
    ( var(Module) -> Module = system ; true ),
    ( var(Arity) -> visible(system, Name, Arity, _) ; true ),
    visible(Module, Name, Arity, Owner:Head),
    (   '$predicate'(Owner:Head, system, true)
    ->  true
    ;   '$predicate'(Owner:Head, library, true),
        once(( declared_name(Owner, Module)
             ; '$predicate'(Module:Head, import, _)
             ; was_asked_for(Module, Name/Arity)
             ))
    ).

% The loader makes no link to what is visible anyway, so it leaves a note.
'$note_library'(Module, Library, Which) :-
    ( asked_for(Module, Library, Which) -> true ; assertz(asked_for(Module, Library, Which)) ).

was_asked_for(Module, Indicator) :-
    asked_for(Module, Library, Which),
    '$export_of'(Library, Indicator),
    (   Which = except(Listed)
    ->  \+ memberchk(Indicator, Listed)
    ;   ( Which == all ; memberchk(Indicator, Which) )
    ).

%!  current_predicate(?Name, :Head) is nondet.
%   Head is the most general goal of a predicate of the program's own, which has this Name. If Head
%   is given, it may also call a built-in or a library.
current_predicate(Name, Qualified) :-
    scope(Qualified, Module, Head),
    (   atom(Module),
        callable(Head),
        \+ '$strict'
    ->  functor(Head, Name, Arity),
        visible(Module, Name, Arity, _)
    ;   '$own_predicate'(Name, Qualified)
    ).

% As strip_module/3, but the module may be a variable.
scope(Outer:Term, Module, Plain) :-
    (   atom(Outer)
    ->  strip_module(Outer:Term, Known, Rest)
    ;   Known = Outer,
        Rest = Term
    ),
    (   nonvar(Rest),
        Rest = Inner:_,
        var(Inner)
    ->  Module:Plain = Rest
    ;   Module:Plain = Known:Rest
    ).

visible(Module, Name, Arity, Owner:Head) :-
    (   ground(Module-Name-Arity)
    ->  Arity =< 1024
    ;   '$predicates'(Module, Name, Indicators),
        member(Module:Name/Arity, Indicators)
    ),
    functor(Head, Name, Arity),
    '$resolve'(Module:Head, Owner).

from_prelude(Head) :-
    ( '$predicate'(Head, system, true) -> true ; '$predicate'(Head, library, true) ).

%!  predicate_property(:Head, ?Property) is nondet.
%   The predicate that Head calls has Property: defined, visible, dynamic, static, built_in,
%   discontiguous, multifile, number_of_clauses(N), number_of_rules(N), file(File),
%   line_count(Line), imported_from(Module), meta_predicate(Head) and a few more.
predicate_property(Qualified, Property) :-
    scope(Qualified, Module, Head),
    (   var(Head)
    ->  (   atom(Module),
            Module \== system
        ->  ( visible(Module, Name, Arity, _) ; inherited(Module, Name, Arity) )
        ;   visible(Module, Name, Arity, _)
        ),
        functor(Head, Name, Arity)
    ;   var(Module)
    ->  functor(Head, Name, Arity),
        visible(Module, Name, Arity, _)
    ;   true
    ),
    '$resolve'(Module:Head, Owner),
    (   nonvar(Property)
    ->  once(property(Property, Owner:Head, Module))
    ;   property(Property, Owner:Head, Module)
    ).

inherited(Module, Name, Arity) :-
    visible(system, Name, Arity, _:Head),
    \+ '$predicate'(Module:Head, defined, true),
    \+ '$predicate'(Module:Head, import, _).

property(defined, _, _).
property(visible, _, _).
property(interpreted, Head, _) :-
    has_readable_clauses(Head).
property(foreign, Head, _) :-
    '$predicate'(Head, summary, _).
property(built_in, Head, _) :-
    '$predicate'(Head, system, true).
property(system, Head, _) :-
    '$predicate'(Head, system, true).
property(iso, Head, _) :-
    '$predicate'(Head, protected, true).
property(static, Head, _) :-
    \+ '$predicate'(Head, dynamic, true).
property(tabled, Head, _) :-
    '$predicate'(Head, tabled, true).
property(dynamic, Head, _) :-
    '$predicate'(Head, dynamic, true).
property(discontiguous, Head, _) :-
    '$predicate'(Head, discontiguous, true).
property(multifile, Head, _) :-
    '$predicate'(Head, multifile, true).
property(transparent, Head, _) :-
    '$predicate'(Head, module_transparent, true).
property(imported_from(Source), Owner:Head, Module) :-
    Owner \== Module,
    property(implementation_module(Source), Owner:Head, Module).
property(implementation_module(Home), Owner:Head, _) :-
    ( '$predicate'(Owner:Head, system, true) -> Home = system ; declared_name(Owner, Home) ).
property(file(File), Head, _) :-
    '$predicate'(Head, file, File).
property(line_count(Line), Module:Head, _) :-
    general(Head, General),
    once('$clause_source'(Module:General, _, File, First, _)),
    File \== [],
    Line = First.
property(number_of_clauses(Count), Head, _) :-
    has_readable_clauses(Head),
    '$predicate'(Head, clauses, All),
    '$closing_clauses'(Head, Closing),
    Count is All - Closing.
property(number_of_rules(Count), Module:Head, _) :-
    has_readable_clauses(Module:Head),
    general(Head, General),
    findall(rule, ( '$clause_source'(Module:General, Body, _, _, _), Body \== true ), Rules),
    length(Rules, All),
    '$closing_clauses'(Module:Head, Closing),
    Count is All - Closing.
property(meta_predicate(Declaration), Module:Head, _) :-
    '$predicate'(Module:Head, meta, Letters),
    atom_chars(Letters, Characters),
    maplist(meta_specifier, Characters, Specifiers),
    functor(Head, Name, _),
    Declaration =.. [Name|Specifiers].

% A meta-interpreter asks this before it calls clause/2, which refuses a built-in in any language.
has_readable_clauses(Head) :-
    \+ '$predicate'(Head, summary, _),
    ( '$predicate'(Head, system, true) -> '$predicate'(Head, dynamic, true) ; true ).

meta_specifier(Letter, Specifier) :-
    (   Letter == (/)
    ->  Specifier = (//)
    ;   atom_number(Letter, Specifier)
    ->  true
    ;   Specifier = Letter
    ).

%!  nb_current(?Name, ?Value) is nondet.
%   The global variable Name has Value.
nb_current(Name, Value) :-
    (   var(Name)
    ->  '$global_names'(Names),
        member(Name, Names)
    ;   true
    ),
    '$global_value'(Name, Value).
