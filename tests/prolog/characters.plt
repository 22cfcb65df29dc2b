% char_type/2 and code_type/2.
:- encoding(utf8).
:- begin_tests(characters).

having(Type, Atom) :-
    findall(Char, (sub_atom('aZ7_ \n.+(éÉ中', _, 1, _, Char), char_type(Char, Type)), Chars),
    atom_chars(Atom, Chars).

test(alpha, Chars == 'aZéÉ中') :- having(alpha, Chars).
test(alnum, Chars == 'aZ7éÉ中') :- having(alnum, Chars).
test(csym, Chars == 'aZ7_éÉ中') :- having(csym, Chars).
test(upper, Chars == 'ZÉ') :- having(upper, Chars).
test(lower, Chars == aé) :- having(lower, Chars).
test(punct, Chars == '_.+(') :- having(punct, Chars).
test(space, Chars == ' \n') :- having(space, Chars).
test(white, Chars == ' ') :- having(white, Chars).
test(graph, Chars == 'aZ7_.+(éÉ中') :- having(graph, Chars).
test(weights, Digit-Hex == 7-11) :- char_type('7', digit(Digit)), code_type(0'B, xdigit(Hex)).
test(a_weight_gives_its_digit, Char-Code == '3'-0'b) :-
    char_type(Char, digit(3)), code_type(Code, xdigit(11)).
test(ten_is_no_digit, fail) :- char_type(_, digit(10)).
test(digits_are_enumerated, all(Code == `0123456789`)) :- code_type(Code, digit).
test(the_other_case, Lower-Upper == é-65) :-
    char_type('É', upper(Lower)), code_type(a, lower(Upper)).
test(converting_case, all(Char == ['A', 'A', '1'])) :-
    member(From, [a, 'A', '1']), char_type(Char, to_upper(From)).
test(the_end_of_a_file_has_one_type, all(Type == [end_of_file])) :- code_type(-1, Type).
test(an_unknown_type, error(type_error(char_type, vowel))) :- char_type(a, vowel).
test(not_a_character, error(type_error(character, ab))) :- char_type(ab, alpha).

test(a_decimal_is_a_digit, all(Char == ['7'])) :-
    member(Char, [a, '7', '.']),
    char_type(Char, decimal).

:- end_tests(characters).
