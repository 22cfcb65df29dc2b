% libraries.pl: which module library(Name) stands for.
:- module(libraries, [library_module/2]).
:- import_only.

:- use_module(source_files).

% library_module(+Specification, -Module): fails unless it is library(Name), and one of Hornlet's.
library_module(Specification, Module) :-
    subsumes_term(library(_), Specification),
    Specification = library(Written),
    path_name(Written, Path),
    ( atom_concat(Name, '.pl', Path) -> true ; Name = Path ),
    named_library(Name, Module).

named_library(Name, Module) :-
    (   '$library'(Name, Found, _)
    ->  Module = Found
    ;   moved(Name, Other)
    ->  named_library(Other, Module)
    ;   built_in(Name)
    ->  Module = system
    ).

moved('clp/clpb', clpb).
moved('clp/clpfd', clpfd).
moved('clp/clpq', clpq).
moved('clp/clpr', clpr).
moved('http/dcg_basics', 'dcg/basics').
moved('http/json', json).
moved(pure_input, pio).

% SWI-Prolog has these libraries for what is built in here.
built_in(apply_macros).
built_in(arithmetic).
built_in(date).
built_in(dialect).
built_in(edit).
built_in(main).
built_in(make).
built_in(operators).
built_in(predicate_options).
built_in(prolog_debug).
built_in(statistics).
built_in(system).
built_in(tty).
