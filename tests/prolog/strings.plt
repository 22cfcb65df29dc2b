% Strings, and the predicates that take any kind of text.
:- encoding(utf8).
:- begin_tests(strings).

test(every_kind_of_text_converts, all(String == ["ab", "ab", "ab", "ab", ""])) :-
    member(Text, [ab, "ab", `ab`, [a, b], []]), text_to_string(Text, String).
test(atom_string_both_ways, String-Atom == "12"-'12') :-
    atom_string(12, String), atom_string(Atom, String).
test(string_to_atom_both_ways, Atom-String == ab-"ab") :-
    string_to_atom("ab", Atom), string_to_atom(String, Atom).
test(spellings, Chars-Codes-String == [é, a]-[233, 97]-"éa") :-
    string_chars("éa", Chars), string_codes("éa", Codes), string_chars(String, Chars).
test(string_length, Length == 2) :- string_length("é😀", Length).
test(number_string_fails_on_other_text, all(Number == [42, -1.5])) :-
    member(String, ["42", "-1.5", " 4", "4 x", ""]), number_string(Number, String).
test(number_string_spells, String == "42") :- number_string(42, String).
test(letter_case, Upper-Lower == "AB"-"ab") :- string_upper(aB, Upper), string_lower(aB, Lower).
test(concat_splits, all(Front == ["", "a", "ab"])) :- string_concat(Front, _, ab).
test(concat_compares_as_text) :- string_concat(a, 1, a1).
test(sub_string_makes_strings, Part == "éc") :- sub_string("aéc", _, 2, 0, Part).

test(string_code_counts_from_one, all(Code == [233, 98])) :-
    between(0, 3, Index), string_code(Index, "éb", Code).
test(string_code_searches, all(Index == [1, 3])) :- string_code(Index, "éaé", 0'é).
test(string_code_is_determinate_on_a_sole_match, Index == 1) :- string_code(Index, "abc", 0'a).

test(split_keeps_empty_pieces, Pieces == ["", "a", "", "b", ""]) :-
    split_string("/a//b/", "/", "", Pieces).
test(split_strips_padding, Pieces == ["a", "é b"]) :- split_string(" a→€é b€ ", "→", " €", Pieces).
test(split_merges_separators_that_are_padding, Pieces == ["a", "b"]) :-
    split_string("  a   b ", " ", " ", Pieces).
test(split_of_nothing_but_padding, Pieces == [""]) :- split_string("  ", "", " ", Pieces).
test(atomics_to_string, Plain-Spaced == "a1"-"a 1") :-
    atomics_to_string([a, 1], Plain), atomics_to_string([a, 1], " ", Spaced).
test(normalize_space, Atom == 'a b cd') :- normalize_space(atom(Atom), " a \t\n b cd  ").
test(text_concat_follows_its_arguments, all(Whole == [ab, "ab", [97, 98], [a, b]])) :-
    member(Back, [b, "b", `b`, [b]]), text_concat(a, Back, Whole).
test(text_concat_finds_a_part, Front == "a") :- text_concat(Front, b, "ab").

test(a_code_is_got_by_its_index, Code == 0'c) :- get_string_code(3, "abc", Code).
test(the_index_of_a_code_is_checked,
     [forall(member(Index, [-1, 0, 4])), error(domain_error(range(1, 3), Index))]) :-
    get_string_code(Index, "abc", _).
test(a_name_may_be_compared_with_a_string) :- name(abc, "abc"), \+ name(abc, "ab").

:- end_tests(strings).
