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
    ;   built_in(Name, Predicate/Arity),
        functor(Head, Predicate, Arity),
        '$resolve'(system:Head, _)
    ->  Module = system
    ).

moved('clp/clpfd', clpfd).
moved('http/dcg_basics', 'dcg/basics').

% built_in(?Library, ?Sign): SWI-Prolog has a library for what needs no import here, if Sign exists.
built_in(aggregate, aggregate_all/3).
built_in(apply_macros, maplist/2).
built_in(arithmetic, arithmetic_function/1).
built_in(assoc, get_assoc/3).
built_in(backcomp, concat_atom/2).
built_in(charsio, with_output_to/2).
built_in(debug, assertion/1).
built_in(edinburgh, display/1).
built_in(gensym, gensym/2).
built_in(main, main/0).
built_in(listing, portray_clause/1).
built_in(make, make/0).
built_in(occurs, sub_term/2).
built_in(operators, op/3).
built_in(ordsets, ord_union/3).
built_in(pairs, pairs_keys/2).
built_in(pio, phrase_from_file/2).
built_in(pure_input, phrase_from_file/2).
built_in(quintus, pow/3).
built_in(readln, readln/1).
built_in(readutil, read_line_to_string/2).
built_in(solution_sequences, limit/2).
built_in(sort, predsort/3).
built_in(statistics, time/1).
built_in(strings, split_string/4).
built_in(system, (dynamic)/1).
built_in(tabling, (table)/1).
built_in(terms, term_variables/2).
built_in(writef, writef/2).
built_in(yall, (>>)/2).
