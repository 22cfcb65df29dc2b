% json.plt: reading and writing JSON.
:- use_module(library(http/json)).

:- begin_tests(json).

test(reading, Term == json([a=[1, -2.5, 100.0, 0.015, @(null), @(true)], ''=json([])])) :-
    atom_json_term(' {"a" : [1, -2.5, 1e2, 1.5E-2, null, true], "": {}}', Term, []).
test(escapes, Codes == [34, 92, 47, 10, 0xe9, 0x1f600]) :-
    atom_json_term('"\\"\\\\\\/\\n\\u00e9\\ud83d\\uDE00"', Atom, []), atom_codes(Atom, Codes).
test(options, Term == [nil, "a"]) :-
    atom_json_term('[null,"a"]', Term, [null(nil), value_string_as(string)]).
test(one_value_after_another, Values == [1, [2], done]) :-
    open_string("1[2] ", Stream),
    findall(Value, ( between(1, 3, _), json_read(Stream, Value, [end_of_file(done)]) ), Values),
    close(Stream).
test(faults, all(Fault == [ json(unexpected_end_of_file), json(illegal_array), illegal_number,
                            json(eof_in_string), json(illegal_string_escape),
                            json(json_expected(true)), json(illegal_object) ])) :-
    member(Text, ['', '[1,2', '1.', '"a', '"\\ud83d"', tru, '{"a" 1}']),
    catch(atom_json_term(Text, _, []), error(syntax_error(Fault), _), true).
test(one_line, Text == '{"a":1, "b": [1, 2 ], "c":"true", "d":null}') :-
    atom_json_term(Text, json([a=1, b-[1, 2], c(true), d= @(null)]), []).
test(several_lines, Text == "{\n  \"abc\": [1, 2 ],\n  \"d\":1\n}") :-
    atom_json_term(Text, json([abc=[1, 2], d=1]), [width(10), as(string)]).
test(text_stays_text, Text == '"\\"\\u001b\\n<\\/b>"') :- atom_json_term(Text, '"\e\n</b>', []).
test(nothing_is_written_of_a_bad_term, Text-Culprit == ""-f(x)) :-
    with_output_to(string(Text), catch(json_write(current_output, [1, f(x)]),
                                       error(type_error(json_term, Culprit), _), true)).
test(infinity_is_no_json, fail) :- X is inf, is_json_term([X]).
test(reading_dicts, Tag-Pairs == point-[a-[null, "b"]]) :-
    atom_json_dict('{"type":"point","a":[null,"b"]}', Dict, [tag(type)]),
    dict_pairs(Dict, Tag, Pairs).
test(writing_dicts, Text == '{"a":true, "b":"x"}') :-
    dict_pairs(Dict, _, [b-"x", a-true]), atom_json_dict(Text, Dict, []).

:- end_tests(json).
