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
test(each_part_of_a_uri_has_its_own_escapes,
     all(Encoded == ['a%20/?%26%3A%2B', 'a%20/?&:+', 'a%20/%3F&%3A+', 'a%20%2F%3F&%3A+'])) :-
    member(Component, [query_value, fragment, path, segment]),
    uri_encoded(Component, 'a /?&:+', Encoded).
test(a_uri_is_in_utf8, Encoded-Back == '%0A%C3%A9%E2%82%AC%F0%9F%98%80'-Text) :-
    atom_codes(Text, [10, 0xe9, 0x20ac, 0x1f600]),
    uri_encoded(path, Text, Encoded),
    uri_encoded(path, Back, Encoded).
test(decoding_a_uri_loses_nothing, Codes == [32, 0'+, 0xe9, 0xc0, 0x80, 0'%, 0'4]) :-
    uri_encoded(query_value, Value, '+%2b%e9%C0%80%4'),
    atom_codes(Value, Codes).
test(a_part_of_a_uri_must_be_known, error(domain_error(uri_component, host))) :-
    uri_encoded(host, a, _).

:- end_tests(text_libraries).
