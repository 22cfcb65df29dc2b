% bootstrap.pl: how the build loads the rest of the prelude (see src/cli/build_image.c).
%
% Each other file is a module. What it exports is visible everywhere, unless it says
% `:- import_only`. This file comes first, so it has no directives and uses only built-ins in C.

% '$build'(+Path, +Term): takes one term of a file.
'$build'(Path, (:- module(Name, Exports))) :-
    !,
    '$build_origin'(Path, Name, Module, Exports, Origin),
    '$prelude_module'(Module, Origin),
    nb_setval('$module', Module),
    nb_setval('$is_global', true),
    assertz('$exports'(Module, Exports)),
    assertz('$built_from'(Path, Exports)),
    assertz('$module_named'(Name, Module)),
    forall('$element'(op(Priority, Type, Operator), Exports), op(Priority, Type, Operator)).
'$build'(_, Term) :-
    nb_getval('$module', Module),
    '$build_term'(Term, Module).

% The system's modules get a $ in front, which leaves names like main and grammar to programs.
'$build_origin'(Path, Declared, Module, Exports, Origin) :-
    atomic_list_concat(Parts, 'prelude/library/', Path),
    (   Parts = [_, _|_]
    ->  once(( '$element'(File, Parts), atom_concat(Name, '.pl', File) )),
        Module = Declared,
        assertz('$library'(Name, Module, Exports)),
        Origin = library
    ;   (   '$element'(Folder, [system, loader, messages, toplevel]),
            atomic_list_concat(['prelude/', Folder, /], Part),
            sub_atom(Path, _, _, _, Part)
        ->  atom_concat($, Declared, Module)
        ;   Module = Declared
        ),
        Origin = system
    ).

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
    forall(retract('$uses'(Module, Name)),
           ( '$module_named'(Name, Sibling), '$import_exports'(Sibling, Module) )),
    forall(( '$standard_predicate'(Indicator), '$export_head'(Indicator, Head) ),
           (   '$resolve'(Head, Module)
           ->  '$declare'(Module:Head, protected)
           ;   throw(undefined(Indicator))
           )),
    forall(retract('$built_from'(Path, Exports)), manual:collect(Path, Exports)),
    '$wipe'('$exports'(_, _)),
    '$wipe'('$module_named'(_, _)),
    '$wipe'('$uses'(_, _)).
