% text_libraries.plt: writef, display, message lines, and the small libraries of text.
:- begin_tests(text_libraries).

test(writef_directives, Text == "A 'A' +(1,2) hi A abab") :-
    swritef(Text, '%w %q %d %s %n %r', ['A', 'A', 1 + 2, `hi`, 65, ab, 2]).
test(writef_escapes, Text == "\n\n\tA%\\") :- swritef(Text, '\\n\\l\\t\\65\\%\\\\').
test(writef_keeps_what_it_cannot_fill, Text == "%z a %w") :- swritef(Text, '%z %w %w', [a]).
test(writef_columns, Text == "ab   |   cd|  efg | long|") :-
    swritef(Text, '%5l|%5r|%6c|%2r|', [ab, cd, efg, long]).
test(display_ignores_operators, Text == "+('A',-(1))") :-
    with_output_to(string(Text), display('A' + -(1))).
test(no_colour_without_a_terminal, Text == "a") :-
    with_output_to(string(Text), ansi_format([bold, fg(red)], "~w", [a])).
test(message_lines_have_a_prefix, Text == "P a1\nP b\n") :-
    with_output_to(string(Text), print_message_lines(current_output, 'P ', ['a~w'-[1], nl, b])).
test(flush_leaves_a_message_open, Text == "ERROR: a") :-
    with_output_to(string(Text), print_message_lines(current_output, kind(error), [a, flush])).
test(through_codes_and_back, Codes-Term == `f(a)`-f(a)) :-
    write_to_chars(f(a), Codes), read_from_chars(Codes, Term).
test(sformat_makes_a_string, Text == "a") :- sformat(Text, "~w", [a]).
test(lines_both_ways, Text-Lines == "a\nb\n"-["a", "b"]) :-
    string_lines(Text, [a, "b"]), string_lines(Text, Lines).
test(blank_lines_are_not_indented, Text == "> a\n\n> b") :- indent_lines("> ", "a\n\nb", Text).
test(changing_case, Lower-Upper == 0'a-0'A) :- to_lower(0'A, Lower), to_upper(Lower, Upper).
test(character_tests, all(Code == [0'1])) :- member(Code, `a1 `), is_digit(Code).
test(searching_without_case, Start == 1) :- sub_atom_icasechk('ABC', Start, bc).
test(the_length_of_a_term, Length == 6) :- write_length(f('A'), Length, [quoted(true)]).
test(joining_atomics, Atom == a1) :- atomic_concat(a, 1, Atom), atom_prefix(Atom, a).

:- end_tests(text_libraries).
