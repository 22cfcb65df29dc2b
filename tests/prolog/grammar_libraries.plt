% grammar_libraries.plt: library(dcg/basics) and library(dcg/high_order).
:- begin_tests(grammar_libraries).

basic(Rule, Codes, Rest) :- phrase(dcg_basics:Rule, Codes, Rest).

test(numbers, all(Number-Rest == [-1500.0-`x`, 12-`.x`, 1000.0-[], 1-`e`])) :-
    member(Codes, [`-1.5e3x`, `+12.x`, `1e3`, `1e`]), basic(number(Number), Codes, Rest).
test(an_integer_is_not_a_float, fail) :- basic(float(_), `12`, _).
test(an_integer_needs_a_digit, fail) :- basic(integer(_), `-a`, _).
test(numbers_generate, Codes == `121.5ff`) :-
    basic(( integer(12), float(1.5), xinteger(255) ), Codes, []).
test(hexadecimal, Value == 255) :- basic(xinteger(Value), `fF`, []).
test(the_shortest_string_is_first, all(Codes == [[], `a`, `ab`])) :- basic(string(Codes), `ab`, _).
test(a_string_up_to_a_stop, Codes == `a`) :- basic(string_without(",", Codes), `a,b`, `,b`).
test(whites_stay_on_the_line, Rest == `\n a`) :- basic(whites, ` \t\n a`, Rest).
test(blanks_cross_lines, Word == `a`) :- basic(( blanks, nonblanks(Word), eol ), ` \n a\r\n`, []).
test(blanks_to_the_newline, Rest == ` a`) :- basic(blanks_to_nl, `  \n a`, Rest).
test(a_variable_name, Name == 'Ab') :- basic(prolog_var_name(Name), `Ab c`, _).

test(the_longest_sequence_is_first, all(List == [`12`, `1`, []])) :-
    dcg_high_order:sequence(dcg_basics:digit, List, `12a`, _).
test(a_separated_sequence, all(List == [`12`])) :-
    dcg_high_order:sequence(dcg_basics:digit, `,`, List, `1,2a`, _).
test(a_separator_needs_an_element, fail) :-
    dcg_high_order:sequence(dcg_basics:digit, `,`, _, `1,a`, _).
test(an_option_has_a_default, Code == none) :-
    dcg_high_order:optional(dcg_basics:digit(Code), {Code = none}, `a`, _).
test(an_element_for_each_answer, Codes == `1,2`) :-
    dcg_high_order:foreach(member(X, [1, 2]), dcg_basics:integer(X), `,`, Codes, []).

test(a_hexadecimal_number_may_have_a_sign, X == -255) :- basic(xinteger(X), `-ff`, []).
test(an_atom_is_only_generated, error(instantiation_error)) :- basic(atom(_), `ab`, []).

:- end_tests(grammar_libraries).
