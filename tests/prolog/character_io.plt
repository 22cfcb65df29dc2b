% character_io.plt: characters on the current streams, and their errors.

with_input(Text, Goal) :-
    current_input(Old),
    setup_call_cleanup(( open_string(Text, Stream), set_input(Stream) ),
                       once(Goal),
                       ( set_input(Old), close(Stream) )).

with_keyboard(Text, Goal) :-
    once(stream_property(Old, alias(user_input))),
    setup_call_cleanup(( open_string(Text, Stream), set_stream(Stream, alias(user_input)) ),
                       once(Goal),
                       ( set_stream(Old, alias(user_input)), close(Stream) )).

:- begin_tests(character_io).

test(peeking_leaves_the_character, Seen == [a, 0'a, a]) :-
    Seen = [Char, Code, Taken],
    with_input("a", ( peek_char(Char), peek_code(Code), get_char(Taken) )).
test(the_end_comes_after_the_last_character) :-
    with_input("a", ( \+ at_end_of_stream, get_char(_), at_end_of_stream )).
test(read_term_takes_the_current_input, Term == f(x)) :- with_input("f(x).", read_term(Term, [])).
test(only_a_character_can_be_read, error(type_error(character, ab))) :-
    with_input("a", get_char(ab)).
test(a_text_stream_has_no_bytes, error(permission_error(input, text_stream, _))) :-
    with_input("a", get_byte(_)).
test(without_a_terminal_a_key_is_a_line, Keys == [0'y, 0'\n, 0'n, -1]) :-
    length(Keys, 4),
    with_keyboard(" yes\n\nno", maplist(get_single_char, Keys)).
test(tab_evaluates_its_count, Text == "   ") :-
    with_output_to(string(Text), ( tab(1 + 2), tab(-1) )).
test(tab_needs_an_integer, error(type_error(integer_expression, 1.0))) :- tab(1.0).
test(tab_takes_no_sink, error(domain_error(stream_or_alias, _))) :- tab(atom(_), 1).

:- end_tests(character_io).
