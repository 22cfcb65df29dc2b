% Atoms as text: spelling, joining and searching.
:- encoding(utf8).
:- begin_tests(atoms).

test(length_counts_characters, all(Length == [4, 3, 2, 2])) :-
    member(Text, ['é€😀x', 1.5, "ab", [a, b]]), atom_length(Text, Length).
test(length_needs_text, error(type_error(text, f(x)))) :- atom_length(f(x), _).
test(codes_both_ways, Codes-Atom == [233, 0, 0x1F600]-'é\0\😀') :-
    atom_codes('é\0\😀', Codes), atom_codes(Atom, Codes).
test(digits_stay_an_atom, Atom == '12') :- atom_chars(Atom, ['1', '2']).
test(a_partial_spelling_is_completed, Rest == [b]) :- atom_chars(ab, [a|Rest]).
test(any_spelling_is_compared) :- atom_chars(ab, `ab`), atom_codes(ab, "ab").
test(a_spelling_must_be_bound, error(instantiation_error)) :- atom_chars(_, [a, _]).
test(a_spelling_holds_characters, error(type_error(character, 1))) :- atom_chars(_, [a, 1]).
test(a_surrogate_is_no_character, error(type_error(character_code, 0xD800))) :-
    char_code(_, 0xD800).
test(char_code_both_ways, Code-Char == 8364-'€') :- char_code('€', Code), char_code(Char, Code).

test(number_codes_skips_layout, Number == -31) :- number_codes(Number, ` -0x1F`).
test(number_chars_spells, Chars == ['1', '.', '5']) :- number_chars(1.5, Chars).
test(number_codes_reads_a_given_spelling) :- number_codes(1, `01`).
test(number_codes_refuses_other_text, error(syntax_error(_))) :- number_codes(_, `1x`).
test(atom_number_fails_on_other_text, all(Number == [12, 1])) :-
    member(Atom, ['12', ' 1', '1 ', '', one, '+1', '- 1']), atom_number(Atom, Number).
test(name_prefers_a_number, all(Term == [12, '12a', ''])) :-
    member(Codes, [`12`, `12a`, []]), name(Term, Codes).
test(letter_case, Upper-Lower == 'ÉA1'-'éa1') :-
    upcase_atom('éa1', Upper), downcase_atom(Upper, Lower).

test(concat_joins_any_atomic, Whole == '1.5s') :- atom_concat(1.5, "s", Whole).
test(concat_finds_either_end, Front-Back == a-é) :-
    atom_concat(Front, é, aé), atom_concat(a, Back, aé).
test(concat_refuses_a_longer_part, fail) :- atom_concat(_, abc, bc).
test(concat_splits_between_characters, all(Front-Back == [''-éa, é-a, éa-''])) :-
    atom_concat(Front, Back, éa).
test(concat_needs_the_whole_or_both_parts, error(instantiation_error)) :- atom_concat(a, _, _).
test(list_concat_joins, Atom == 'a, 1, s') :- atomic_list_concat([a, 1, "s"], ', ', Atom).
test(list_concat_splits, Parts == ['', '1', '', b]) :- atomic_list_concat(Parts, '->', '->1->->b').
test(list_concat_fills_a_gap, Second == b) :- atomic_list_concat([a, Second], -, 'a-b').
test(list_concat_cannot_split_at_nothing, error(domain_error(non_empty_atom, ''))) :-
    atomic_list_concat(_, '', ab).
test(list_concat_needs_atomics, error(type_error(text, f(x)))) :- atomic_list_concat([f(x)], _).

% The definition of sub_atom/5, in the order of its answers.
slice(Atom, [Before, Length, After, Part]) :-
    atom_chars(Atom, Chars),
    append(Left, Rest, Chars), append(Middle, Right, Rest),
    length(Left, Before), length(Middle, Length), length(Right, After),
    atom_chars(Part, Middle).

some_of([], []).
some_of([Value|Values], [Given|Others]) :- ( Given = Value ; true ), some_of(Values, Others).

test(sub_atom_meets_its_definition_in_every_mode) :-
    forall(( member(Atom, ['', abab, 'éaé€😀aéaé€😀a']), slice(Atom, Answer), some_of(Answer, Given) ),
           ( Given = [Before, Length, After, Part],
             findall(Given, sub_atom(Atom, Before, Length, After, Part), Answers),
             findall(Given, slice(Atom, Given), Answers) )).
test(sub_atom_outside_the_text_fails, fail) :-
    member(Before-Length-After, [4-_-_, 2-2-_, _-2-2, 1-1-0]),
    sub_atom(abc, Before, Length, After, _).
test(sub_atom_refuses_a_negative_place, error(domain_error(not_less_than_zero, -1))) :-
    sub_atom(abc, -1, _, _, _).
test(sub_atom_walks_long_unicode_text_in_linear_time, Count == 300000) :-
    findall(0'é, between(1, 300000, _), Codes), atom_codes(Atom, Codes),
    findall(x, sub_atom(Atom, _, 1, _, _), Answers), length(Answers, Count).
test(a_character_is_made_again_after_it_is_swept, Codes == [1]) :-
    \+ \+ char_code(_, 1),
    garbage_collect_atoms,
    forall(between(1, 100, Number), atom_concat(filler, Number, _)),
    char_code(Character, 1),
    atom_codes(Character, Codes).

:- end_tests(atoms).
