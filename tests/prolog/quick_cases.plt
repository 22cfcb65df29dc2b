% quick_cases.plt: where the prelude takes a short way for the usual case, the edges of that way.

':'(_, _, three).
pair(A, B, A-B).

:- begin_tests(quick_cases).

test(nth_reaches_each_place) :-
    numlist(1, 26, List),
    forall(member(N, List), ( nth1(N, List, N), Before is N - 1, nth0(Before, List, N) )).
test(nth_leaves_no_choice, Element == h) :-
    call_cleanup(nth0(7, [a, b, c, d, e, f, g, h, i], Element), Done = true),
    Done == true.
test(nth_fails_outside_the_list) :-
    \+ nth1(0, [a], _), \+ nth1(2, [a], _), \+ nth0(1, [a], _),
    \+ nth0(100000000000000000000, [a], _).
test(nth_extends_a_partial_list, List =@= [_, _, _, _, _, _, _, _, _, x|_]) :-
    nth0(9, List, x).
test(nth_wants_an_integer, error(type_error(integer, a))) :-
    nth1(a, [a], _).

test(a_code_with_an_unknown_type, error(type_error(char_type, vowel))) :-
    code_type(0'a, vowel).
test(a_character_with_an_unknown_type, error(type_error(char_type, vowel))) :-
    char_type(a, vowel).
test(a_code_below_the_end_of_file, error(type_error(character, -2))) :-
    code_type(-2, alpha).
test(control_codes, Codes == [0, 31, 127, 159, 0x2028, 0x2029]) :-
    include([Code]>>code_type(Code, cntrl),
            [-1, 0, 31, 32, 126, 127, 159, 160, 0x2027, 0x2028, 0x2029, 0x202A], Codes).
test(white_codes, all(Code == [9, 32])) :-
    code_type(Code, white).

test(a_list_as_a_grammar, Rest == [c]) :-
    phrase([a, b], [a, b, c], Rest),
    \+ phrase([a, c], [a, b, c], _).
test(a_string_as_a_grammar, Rest == `c`) :-
    phrase("ab", `abc`, Rest),
    \+ phrase("ac", `abc`, _).
test(a_list_as_a_grammar_generates, List == [a, b|Rest]) :-
    phrase([a, b], List, Rest).

test(an_unknown_flag_has_no_value, fail) :-
    current_prolog_flag(no_such_flag, _).
test(a_flag_is_an_atom, error(type_error(atom, 1))) :-
    current_prolog_flag(1, _).

test(two_qualifiers_are_not_a_closure, Pair == a-b) :-
    call(:, a, b, three),
    Closure = user:user:pair(a, b),
    call(Closure, Pair).

test(a_lambda_of_any_size_is_copied, forall(member(Size, [1, 8, 9, 60, 64, 65, 200]))) :-
    length(List, Size),
    functor(Wide, wide, Size),
    Lambda = {Shared}/[X]>>( X = f(List, Wide, List, Shared) ),
    call(Lambda, f(First, Copy, Second, Same)),
    First == Second, Same == Shared,
    First-Copy =@= List-Wide, First \== List, Copy \== Wide.

:- end_tests(quick_cases).
