% bootstrap.pl: how the build loads the rest of the prelude (see src/cli/build_image.c).
%
% Each other file is a module. What it exports is visible everywhere, unless it says
% `:- import_only`. This file comes first, so it has no directives and uses only built-ins in C.
%
% A file of prelude/library is the library of its name. A library that belongs to another layer
% says `:- library(Name)` after its module. Everything else counts as built in.
%
% A module gets a $ in front of its name, which leaves names like main, help and lists to programs.
% So that lists:append/3 can still be called, a library's exports and hooks are imported into an
% otherwise empty module of the plain name, which a program may take over.

% '$build'(+Path, +Term): takes one term of a file.
'$build'(Path, (:- module(Name, Exports))) :-
    !,
    ( '$keeps_name'(Name) -> Module = Name ; atom_concat($, Name, Module) ),
    ( clause('$exports'(Module, _), true) -> throw(two_modules_named(Name)) ; true ),
    '$prelude_module'(Module, system),
    nb_setval('$module', Name-Module),
    nb_setval('$is_global', true),
    assertz('$exports'(Module, Exports)),
    assertz('$built_from'(Path, Exports)),
    assertz('$module_named'(Name, Module)),
    ( '$library_path'(Path, Library) -> '$build_directive'(library(Library), Module) ; true ),
    forall('$element'(op(Priority, Type, Operator), Exports), op(Priority, Type, Operator)).
'$build'(_, Written) :-
    nb_getval('$module', Name-Module),
    '$rename'(Name, Module, Written, Term),
    '$build_term'(Term, Module).

% These name an attribute, or have predicates that are called from outside without an import.
'$keeps_name'(clpfd).
'$keeps_name'(dif).
'$keeps_name'(freeze).
'$keeps_name'(when).
'$keeps_name'(manual).
'$keeps_name'(plunit).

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
    ).
'$build_term'((:- Directive), Module) :-
    !,
    '$build_directive'(Directive, Module).
'$build_term'((Head --> Body), Module) :-
    !,
    '$expand_term'((Head --> Body), Module, Clause),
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
    forall(( '$element'(Export, Exports), '$export_head'(Export, Head) ),
           (   '$predicate'(Source:Head, defined, true),
               \+ '$predicate'(Target:Head, import, _),
               '$import'(Source:Head, Target:Head)
           ->  true
           ;   throw(cannot_export(Source:Export))
           )).

'$import_hooks'(Source, Target) :-
    '$predicates'(Source, _, Indicators),
    forall(( '$element'(_:Indicator, Indicators),
             '$export_head'(Indicator, Head),
             '$predicate'(Source:Head, multifile, true)
           ),
           '$import'(Source:Head, Target:Head)).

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
    forall(( '$library'(_, Module, _), '$module_named'(Name, Module), Name \== Module ),
           ( '$import_exports'(Module, Name), '$import_hooks'(Module, Name) )),
    forall(retract('$uses'(Module, Name)),
           ( '$module_named'(Name, Sibling), '$import_exports'(Sibling, Module) )),
    forall(( '$standard':standard_predicate(Indicator), '$export_head'(Indicator, Head) ),
           (   '$resolve'(Head, Module)
           ->  '$declare'(Module:Head, protected)
           ;   throw(undefined(Indicator))
           )),
    forall(retract('$built_from'(Path, Exports)), manual:collect(Path, Exports)),
    '$wipe'('$exports'(_, _)),
    '$wipe'('$module_named'(_, _)),
    '$wipe'('$uses'(_, _)).
