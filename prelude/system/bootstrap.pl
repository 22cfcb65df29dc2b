% bootstrap.pl: how the build loads the rest of the prelude (see src/bootstrap/build_image.c).
%
% Each other file is a module. What it exports is visible everywhere, unless it says
% `:- import_only`. Another file then says `:- use_module(Name)`, and gets those of the exports that
% it mentions, since each import takes room in the image. This file comes first, so it has no
% directives and uses only built-ins in C.
%
% A file of prelude/library is the library of its name. A library that belongs to another layer
% says `:- library(Name)` after its module. Everything else counts as built in.
%
% A module gets a $ in front of its name, which makes that private (see src/term/atoms.h) and leaves
% names like main, help and lists to programs. So that lists:append/3 can still be called, a
% library has a face: a module of the plain name that imports its exports and hooks, and what it
% lists in `:- qualified_only(Indicators)`.
%
% clause/2 shows the clauses of a library only if it is open: it keeps no state, and uses no private
% name and no other file's helpers. A program that learns its module's name gains nothing by that.

% '$build'(+Path, +Term): takes one term of a file.
'$build'(Path, (:- module(Name, Exports))) :-
    !,
    atom_concat($, Name, Module),
    ( '$private'(Module) -> true ; throw(public_module(Module)) ),
    ( clause('$exports'(Module, _), true) -> throw(two_modules_named(Name)) ; true ),
    '$prelude_module'(Module, system),
    nb_setval('$module', Name-Module),
    nb_setval('$is_global', true),
    nb_setval('$is_open', true),
    assertz('$exports'(Module, Exports)),
    assertz('$built_from'(Path, Exports)),
    assertz('$module_named'(Name, Module)),
    ( '$library_path'(Path, Library) -> '$build_directive'(library(Library), Module) ; true ),
    forall('$element'(op(Priority, Type, Operator), Exports), op(Priority, Type, Operator)).
'$build'(_, Written) :-
    nb_getval('$module', Name-Module),
    ( '$closes_library'(Written) -> nb_setval('$is_open', false) ; true ),
    ( '$keeps_face'(Name) -> Term = Written ; '$rename'(Name, Module, Written, Term) ),
    ( clause('$uses'(Module, _), true) -> '$note_names'(Term, Module) ; true ),
    '$build_term'(Term, Module).

'$note_names'(Term, Module) :-
    (   compound(Term)
    ->  compound_name_arity(Term, Name, _),
        '$note_names'(Name, Module),
        forall('$arg'(_, Term, Argument), '$note_names'(Argument, Module))
    ;   atom(Term),
        \+ clause('$mentioned'(Term, Module), true)
    ->  assertz('$mentioned'(Term, Module))
    ;   true
    ).

% A program may take over any other face. These name an attribute, or serve the project's scripts.
'$keeps_face'(chr_runtime).
'$keeps_face'(clpb).
'$keeps_face'(clpfd).
'$keeps_face'(clpqr).
'$keeps_face'(dif).
'$keeps_face'(freeze).
'$keeps_face'(when).
'$keeps_face'(manual).

'$closes_library'((:- Directive)) :-
    ( Directive = dynamic(_) ; Directive = use_module(_) ).
'$closes_library'(Term) :-
    '$has_private_name'(Term).

'$has_private_name'(Term) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        ( '$private'(Name) ; '$has_private_argument'(Arguments) )
    ;   '$private'(Term)
    ).

'$has_private_argument'([Argument|Others]) :-
    ( '$has_private_name'(Argument) ; '$has_private_argument'(Others) ).

'$library_path'(Path, Library) :-
    atomic_list_concat([_|Parts], 'prelude/library/', Path),
    '$element'(File, Parts),
    atom_concat(Library, '.pl', File).

% A file refers to its own module by the Name that it declared.
'$rename'(Name, Module, Written, Term) :-
    (   \+ compound(Written)
    ->  Term = Written
    ;   Written = Qualifier:Goal,
        Qualifier == Name
    ->  Term = Module:Goal
    ;   compound_name_arguments(Written, Functor, Arguments),
        '$rename_each'(Arguments, Name, Module, Renamed),
        compound_name_arguments(Term, Functor, Renamed)
    ).

'$rename_each'([], _, _, []).
'$rename_each'([Written|Others], Name, Module, [Term|Terms]) :-
    '$rename'(Name, Module, Written, Term),
    '$rename_each'(Others, Name, Module, Terms).

'$build_term'(end_of_file, Module) :-
    !,
    (   nb_getval('$is_global', true)
    ->  '$import_exports'(Module, system)
    ;   true
    ),
    ( nb_getval('$is_open', true) -> assertz('$open_module'(Module)) ; true ).
'$build_term'((:- Directive), Module) :-
    !,
    '$build_directive'(Directive, Module).
'$build_term'((Head --> Body), Module) :-
    !,
    '$expand_term'((Head --> Body), _, Module, [], [], Clause),
    '$add_clause'(Module:Clause, [], 0, 0).
'$build_term'(Clause, Module) :-
    '$add_clause'(Module:Clause, [], 0, 0).

'$build_directive'(import_only, _) :-
    !,
    nb_setval('$is_global', false).
'$build_directive'(library(Library), Module) :-
    !,
    '$prelude_module'(Module, library),
    '$exports'(Module, Exports),
    assertz('$library'(Library, Module, Exports)).
'$build_directive'(use_module(Sibling), Module) :-
    !,
    assertz('$uses'(Module, Sibling)).
'$build_directive'(qualified_only(Indicators), Module) :-
    !,
    forall(( '$element'(Indicator, Indicators), '$export_head'(Indicator, Head) ),
           assertz('$qualified_only'(Module:Head))).
'$build_directive'(meta_predicate(Heads), Module) :-
    !,
    forall('$element'(Head, Heads), '$meta_predicate'(Module, Head)).
'$build_directive'(Goal, Module) :-
    Module:Goal.

'$meta_predicate'(Module, Head) :-
    Head =.. [_|Specifiers],
    findall(Letter, ( '$element'(Specifier, Specifiers), '$meta_letter'(Specifier, Letter) ),
            Letters),
    atomic_list_concat(Letters, Specification),
    '$declare_meta'(Module:Head, Specification).

'$meta_letter'(Specifier, Letter) :-
    (   var(Specifier)
    ->  throw(error(instantiation_error, _))
    ;   '$element'(Specifier-Letter, [(//)-(/), (++)-(+), (--)-(-), (*)-(?)])
    ->  true
    ;   '$element'(Specifier, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, :, ^, +, -, ?, @])
    ->  Letter = Specifier
    ;   throw(error(domain_error(meta_argument_specifier, Specifier), _))
    ).

'$import_exports'(Source, Target) :-
    '$exports'(Source, Exports),
    forall('$element'(Export, Exports), '$import_export'(Source, Export, Target)).

'$import_mentioned'(Source, Target) :-
    '$exports'(Source, Exports),
    forall(( '$element'(Export, Exports), arg(1, Export, Name), '$mentioned'(Name, Target) ),
           '$import_export'(Source, Export, Target)).

'$import_export'(Source, Export, Target) :-
    (   '$export_head'(Export, Head),
        \+ ( '$predicate'(Source:Head, defined, true),
             \+ '$predicate'(Target:Head, import, _),
             '$import'(Source:Head, Target:Head)
           )
    ->  throw(cannot_export(Source:Export))
    ;   true
    ).

'$import_hooks'(Source, Face) :-
    forall(( '$own_head'(Source, Head), '$is_hook'(Source:Head) ),
           '$import'(Source:Head, Face:Head)).

'$is_hook'(Head) :- '$predicate'(Head, multifile, true).
'$is_hook'(Head) :- clause('$qualified_only'(Head), true).
'$is_hook'(_:attr_unify_hook(_, _)).
'$is_hook'(_:attribute_goals(_, _, _)).
'$is_hook'(_:project_attributes(_, _)).

'$own_head'(Module, Head) :-
    '$predicates'(Module, _, Indicators),
    '$element'(_:Indicator, Indicators),
    '$export_head'(Indicator, Head),
    '$predicate'(Module:Head, defined, true).

'$export_head'(Name/Arity, Head) :-
    functor(Head, Name, Arity).
'$export_head'(Name//Visible, Head) :-
    Arity is Visible + 2,
    functor(Head, Name, Arity).

% The elements of a list, or of a conjunction.
'$element'(Element, Elements) :-
    (   nonvar(Elements),
        ( Elements = [First|Rest] ; Elements = (First, Rest) )
    ->  ( Element = First ; '$element'(Element, Rest) )
    ;   Elements \== [],
        Element = Elements
    ).

'$finish_build' :-
    forall('$keeps_face'(Name), '$prelude_module'(Name, library)),
    forall(( '$module_named'(Name, Module),
             once(( '$library'(_, Module, _) ; '$keeps_face'(Name) ))
           ),
           ( '$import_exports'(Module, Name), '$import_hooks'(Module, Name) )),
    forall(( retract('$open_module'(Module)), '$library'(_, Module, _), '$own_head'(Module, Head) ),
           '$declare'(Module:Head, open)),
    forall(retract('$uses'(Module, Name)),
           ( '$module_named'(Name, Sibling), '$import_mentioned'(Sibling, Module) )),
    forall(( '$standard':standard_predicate(Indicator), '$export_head'(Indicator, Head) ),
           (   '$resolve'(Head, Module)
           ->  '$declare'(Module:Head, protected)
           ;   throw(undefined(Indicator))
           )),
    forall(( '$own_head'(system, Head)
           ; '$exports'(_, Exports), '$element'(Export, Exports),
             '$export_head'(Export, Head)
           ),
           '$mark_if_newer'(Head)),
    forall(retract('$built_from'(Path, Exports)), '$manual':collect(Path, Exports)),
    '$wipe'('$exports'(_, _)),
    '$wipe'('$mentioned'(_, _)),
    '$wipe'('$module_named'(_, _)),
    '$wipe'('$open_module'(_)),
    '$wipe'('$qualified_only'(_)),
    '$wipe'('$uses'(_, _)).

'$mark_if_newer'(Head) :-
    functor(Head, Name, Arity),
    (   \+ '$private'(Name),
        '$resolve'(system:Head, Module),
        \+ '$predicate'(Module:Head, protected, true),
        \+ '$predicate'(Module:Head, dynamic, true),
        \+ '$first_names':first_name(Name/Arity)
    ->  '$declare'(Module:Head, newer)
    ;   true
    ).
