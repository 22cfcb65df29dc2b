% libraries.pl: which module library(Name) stands for.
:- module(libraries, [library_module/2]).
:- import_only.

:- use_module(source_files).

% library_module(+Specification, -Module): fails if there is no such library.
library_module(Specification, Module) :-
    path_name(Specification, Path),
    (   atom_concat(Name, '.pl', Path)
    ->  true
    ;   Name = Path
    ),
    (   '$library'(Name, Found, _)
    ->  Module = Found
    ;   moved(Name, Other)
    ->  library_module(Other, Module)
    ;   built_in(Name)
    ->  Module = system
    ).

moved('clp/clpfd', clpfd).
moved('http/dcg_basics', 'dcg/basics').
moved(pure_input, pio).

% SWI-Prolog has these libraries for what is built in here.
built_in(apply_macros).
built_in(arithmetic).
built_in(backcomp).
built_in(main).
built_in(make).
built_in(operators).
built_in(quintus).
built_in(statistics).
built_in(system).
