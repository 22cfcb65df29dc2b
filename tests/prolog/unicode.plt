% Characters beyond Western Europe, places in text that has them, and partly known spellings.
:- encoding(utf8).
:- begin_tests(unicode).

test(case_need_not_map_back, Upper-Lower == 'ILIK ΜSǄß'-'ikωßǆ') :-
    upcase_atom('ılık µſǅß', Upper),
    downcase_atom('İ\x212A\\x2126\ẞǅ', Lower).
test(alternating_cases, Upper-Lower == "ĀĀĂĂ"-"āāăă") :-
    string_upper("ĀāĂă", Upper),
    string_lower("ĀāĂă", Lower).
test(a_capital_with_no_small_letter_starts_a_variable) :-
    forall(member(Name, ['ℕ', '𝐀', 'ẞ']), ( term_to_atom(Term, Name), var(Term) )).
test(a_small_letter_with_no_capital_is_lower) :-
    char_type(ĸ, lower).
test(punctuation_of_any_script_is_no_letter, Types == [punct]) :-
    findall(Type, ( member(Type, [alpha, punct]), code_type(0x104A, Type) ), Types).
test(digits_of_another_script_are_an_atom, Term == '٣٤') :-
    term_to_atom(Term, '٣٤').
test(what_cannot_start_a_name_is_quoted, Text == "['٣',a٣,'\\x378\\','⁴']") :-
    format(string(Text), "~q", [['٣', 'a٣', '\x378\', '⁴']]).
test(each_script_has_ten_digits, Count == 680) :-
    aggregate_all(count, code_type(_, decimal), Count).

mixed_codes(Length, Codes) :-
    findall(Code, ( between(1, Length, Index),
                    Kind is Index * Index mod 7 mod 4,
                    nth0(Kind, [0x20000, 0x400, 0x4E00, 0x20], Base),
                    Code is Base + Index mod 90
                  ), Codes).

test(every_place_in_mixed_text, forall(( member(Length, [127, 128, 129, 256, 257, 700]),
                                         member(Make, [atom_codes, string_codes]) ))) :-
    mixed_codes(Length, Codes),
    call(Make, Text, Codes),
    forall(nth1(Index, Codes, Code),
           ( string_code(Index, Text, Code),
             string_code(Index, Codes, Code),
             Before is Index - 1,
             sub_string(Text, Before, _, 0, Rest),
             string_codes(Rest, [Code|Later]),
             length(Later, Left),
             Left =:= Length - Index
           )).
test(long_strings_are_equal_however_made, Copy == String) :-
    mixed_codes(700, Codes),
    string_codes(String, Codes),
    string_concat("é", String, Longer),
    sub_string(Longer, 1, _, 0, Copy).

test(a_partly_known_spelling_is_unified, First-Rest == c-[t]) :-
    atom_chars(cat, [First, a|Rest]).
test(a_partly_known_number_is_unified, First == '1') :-
    number_chars(123, [First, '2', _]).
test(another_spelling_fails,
     [ forall(member(Goal, [ atom_chars(cat, [_, o, _]), atom_chars(cat, [_, f(x), _]),
                             atom_codes(cat, [_, a, _]), atom_chars(cat, [_|foo]),
                             number_codes(123, [_, a, _]), string_chars("cat", [_, o, _]) ])),
       fail
     ]) :-
    call(Goal).
test(a_partly_known_input_is_too_little, error(instantiation_error)) :-
    atom_chars(_, [_, o, _]).

:- end_tests(unicode).
