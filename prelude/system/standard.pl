% standard.pl: the predicates that no program may redefine: the standard's, and a few that
% SWI-Prolog adds. The build marks each of them as protected.
:- module(standard, [standard_predicate/1]).
:- import_only.

standard_predicate(Name/Arity) :-
    standard(Names, Arities),
    '$element'(Name, Names),
    '$element'(Arity, Arities).

standard([true, fail, false, !, repeat], [0]).
standard([halt, nl, flush_output, at_end_of_stream], [0, 1]).
standard([ var, nonvar, atom, number, integer, float, atomic, compound, callable, ground,
           acyclic_term, \+, once, throw, asserta, assertz, retract, retractall, abolish,
           current_predicate, current_input, current_output, set_input, set_output,
           dynamic, discontiguous, multifile, initialization
         ], [1]).
standard([ get_char, get_code, get_byte, peek_char, peek_code, peek_byte, put_char, put_code,
           put_byte, read, write, writeq, write_canonical, close
         ], [1, 2]).
standard([ ',', ;, '|', ->, *->, =, \=, ==, \==, @<, @>, @=<, @>=, =.., is, <, >, =<, >=, =:=, =\=,
           unify_with_occurs_check, subsumes_term, copy_term, term_variables, sort, keysort, length,
           clause, predicate_property, atom_length, atom_chars, atom_codes, char_code, number_chars,
           number_codes, stream_property, set_stream_position, char_conversion,
           current_char_conversion, set_prolog_flag, current_prolog_flag
         ], [2]).
standard([read_term, write_term, phrase], [2, 3]).
standard([ catch, findall, bagof, setof, functor, arg, compare, atom_concat, op, current_op,
           numbervars
         ], [3]).
standard([open], [3, 4]).
standard([sub_atom], [5]).
standard([call], [1, 2, 3, 4, 5, 6, 7, 8]).
