% format.plt: the directives of format/2, its columns, and the places that it writes to.
:- encoding(utf8).

formatted(Template, Arguments, String) :-
    format(string(String), Template, Arguments).

:- begin_tests(format_directives).

test(writes_terms, S == "A b 'A b' f(A,_,A)") :- formatted("~w ~q ~k", ['A b', 'A b', f(X, _, X)], S).
test(a_single_argument_needs_no_list, S == "[a|b]") :- formatted("~w", [a|b], S).
test(the_template_is_any_text, [A, B] == ["hi", "hi"]) :-
    formatted([h, i], [], A),
    formatted(`hi`, [], B).
test(tilde_and_ignore, S == "~b") :- formatted("~~~i~a", [a, b], S).
test(newlines, S == "a\nb\n\n") :- formatted("~Na~N~Nb~2n", [], S).
test(characters, S == "éxxx") :- formatted("~c~0c~*c", [0xE9, 0'a, 3, 0'x], S).
test(strings, S == "hi hi hi é") :- formatted("~s ~s ~s ~1s", ["hi", `hi`, [h, i], "éa"], S).
test(fixed_point_integers, S == "-3.14 0.01 -0.001 5") :-
    formatted("~2d ~2d ~3d ~0d", [-314, 1, -1, 5], S).
test(grouped_integers, S == "-123,456 1,234,567.89 1_00_00") :-
    formatted("~D ~2D ~2I", [-123456, 123456789, 10000], S).
test(big_integers, S == "1,267,650,600,228,229,401,496,703,205,376") :-
    formatted("~D", [2 ** 100], S).
test(radixes, S == "-11 ff FF") :- formatted("~r ~16r ~16R", [-9, 255, 255], S).
test(floats, S == "1.000000 2.67 2 1.500e+02 1.0E+00 0.1") :-
    formatted("~f ~2f ~0f ~3e ~1E ~g", [1, 2.675, 1.5, 150, 1.0, 0.1], S).
test(a_big_integer_keeps_its_digits_as_a_float, S == "100000000000000000000001.0") :-
    formatted("~1f", [100000000000000000000001], S).
test(goals_run_in_order, S == "<'A'|b|+(1,2)>") :-
    formatted("<~p|~@|~W>", ['A', write(b), 1+2, [ignore_ops(true)]], S).
test(a_goal_binds_nothing) :- formatted("~@", [X = 1], _), var(X).
test(a_failing_goal_fails, fail) :- formatted("~@", [fail], _).
test(output_of_a_goal_comes_before_later_output, S == "a'B'c") :-
    with_output_to(string(S), (format("a~p", ['B']), write(c))).

:- end_tests(format_directives).

:- begin_tests(format_columns).

test(pads_on_the_right, S == "é    b") :- formatted("~w~5|b", [é], S).
test(pads_on_the_left, S == "   42") :- formatted("~t~d~5|", [42], S).
test(centres, S == "  a   |") :- formatted("~t~w~t~6||", [a], S).
test(the_last_fills_take_the_remainder, S == "---····++++") :- formatted("~`-t~`·t~`+t~11|", [], S).
test(stops_may_be_relative, S == "a       b  c") :- formatted("a~+b~3+c", [], S).
test(a_stop_that_is_passed_moves, S == "abcdb   c") :- formatted("~w~2|b~4+c", [abcd], S).
test(a_colon_starts_a_new_line_instead, S == "abcd\n--x") :- formatted("abcd~`-t~2:|x", [], S).
test(a_tab_counts_to_its_stop, S == "a\tb   c") :- formatted("a\tb~12|c", [], S).
test(columns_count_earlier_output, S == "abc  d") :-
    with_output_to(string(S), (write(abc), format("~t~w~6|", [d]))).
test(output_of_a_goal_is_padded, S == "  'A'") :- formatted("~t~p~5|", ['A'], S).
test(an_overflow_pushes_the_later_columns_along, S == "abcdefg    hi") :-
    formatted("~w~t~5|~t~w~10|~w", [abcdefg, h, i], S).

:- end_tests(format_columns).

:- begin_tests(format_sinks).

test(atom, A == '12') :- format(atom(A), "~d", [12]).
test(codes_with_a_tail, Codes == [0'a|Tail]) :- format(codes(Codes, Tail), "a", []).
test(chars, Chars == [a, b]) :- format(chars(Chars), "a~p", [b]).
test(an_unknown_sink, error(type_error(output, file(x)))) :- format(file(x), "a", []).

:- end_tests(format_sinks).

:- begin_tests(format_errors).

test(too_few, error(format('not enough arguments'))) :- formatted("~w~w", [a], _).
test(too_many, error(format('too many arguments'))) :- formatted("~p", [a, b], _).
test(unknown_directive, error(existence_error(format_character, z))) :- formatted("~z", [a], _).
test(unfinished_directive, error(existence_error(format_character, _))) :- formatted("~`", [], _).
test(not_an_integer, error(format_argument_type(d, 1.0))) :- formatted("~d", [1.0], _).
test(not_atomic, error(format_argument_type(a, f(x)))) :- formatted("~a", [f(x)], _).
test(not_a_character, error(representation_error(code_point))) :- formatted("~c", [0xD800], _).
test(not_a_radix, error(domain_error(radix, 37))) :- formatted("~37r", [1], _).
test(not_a_count, error(format(_))) :- formatted("~*c", [-1, 0'x], _).
test(text_before_a_mistake_is_written, S == "ab") :-
    with_output_to(string(S), catch(format("a~w~w", [b]), error(format(_), _), true)).
test(an_absurd_size_is_refused,
     [ forall(member(Template-Arguments,
                     ["~*c"-[0'x], "~*n"-[], "~t~*|"-[], "~*+"-[], "~*d"-[1], "~*f"-[1.5]])),
       error(resource_error(_))
     ]) :-
    Size is 10 ** 30,
    formatted(Template, [Size|Arguments], _).

:- end_tests(format_errors).
