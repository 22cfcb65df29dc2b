% characters.pl: the types of characters, by Unicode and whatever the locale.
%
% The work is done on codes. The two public predicates accept either form of a character, and
% differ only in the form that they give back.
:- module(characters, [char_type/2, code_type/2]).

%!  char_type(?Char, ?Type) is nondet.
%   Char is of Type: alpha, alnum, csym, csymf, digit, digit(Weight), xdigit(Weight), upper,
%   upper(Lower), lower, lower(Upper), to_lower(Upper), to_upper(Lower), space, white, punct,
%   graph, print, cntrl, ascii, end_of_line, newline, end_of_file, period, quote, paren(Close),
%   decimal, prolog_var_start, prolog_atom_start, prolog_identifier_continue or prolog_symbol.
%       ?- char_type('7', digit(Weight)).
%       Weight = 7.
char_type(Char, Type) :-
    (   atom(Char), atom_length(Char, 1), nonvar(Type)
    ->  char_code(Char, Code),
        test_code(Type, Code, char)
    ;   character_type(Char, Type, char)
    ).

%!  code_type(?Code, ?Type) is nondet.
%   As char_type/2, for a character code.
code_type(Code, Type) :-
    (   integer(Code), Code >= -1, nonvar(Type)
    ->  test_code(Type, Code, code)
    ;   character_type(Code, Type, code)
    ).

% Only a code that fails the test has the type itself checked.
test_code(Type, Code, Form) :-
    (   has_type(Type, Code, Form)
    ->  true
    ;   \+ last_code(Type, _),
        type_error(char_type, Type)
    ).

character_type(Character, Type, Form) :-
    (   var(Type)
    ->  must_be(nonvar, Character),
        last_code(Type, _),
        character_type(Character, Type, Form)
    ;   \+ last_code(Type, _)
    ->  type_error(char_type, Type)
    ;   nonvar(Character)
    ->  code_of(Character, Code),
        once(has_type(Type, Code, Form))
    ;   generate(Type, Code, Form),
        in_form(Form, Code, Character)
    ).

code_of(Character, Code) :-
    (   integer(Character), Character >= -1
    ->  Code = Character
    ;   atom(Character), atom_length(Character, 1)
    ->  char_code(Character, Code)
    ;   Character == end_of_file
    ->  Code = -1
    ;   is_of_type(text, Character), string_codes(Character, [Only])
    ->  Code = Only
    ;   type_error(character, Character)
    ).

in_form(code, Code, Code).
in_form(char, Code, Char) :-
    (   Code < 0
    ->  Char = end_of_file
    ;   char_code(Char, Code)
    ).

generate(Type, Code, Form) :-
    (   compound(Type), arg(1, Type, Argument), nonvar(Argument)
    ->  once(determined_by(Type, Code))
    ;   last_code(Type, Last),
        between(-1, Last, Code),
        once(has_type(Type, Code, Form))
    ).

% determined_by(+Type, -Code): the one character that fits a type whose argument is given.
determined_by(digit(Weight), Code) :- digit_code(Weight, Code), Weight < 10.
determined_by(xdigit(Weight), Code) :- digit_code(Weight, Code).
determined_by(upper(Lower), Code) :-
    determined_by(to_upper(Lower), Code),
    has_type(upper(Lower), Code, _).
determined_by(lower(Upper), Code) :-
    determined_by(to_lower(Upper), Code),
    has_type(lower(Upper), Code, _).
determined_by(to_upper(Other), Code) :- code_of(Other, From), '$character_cases'(From, Code, _).
determined_by(to_lower(Other), Code) :- code_of(Other, From), '$character_cases'(From, _, Code).
determined_by(paren(Close), Code) :- code_of(Close, Closing), brackets(Code, Closing).

digit_code(Weight, Code) :-
    integer(Weight),
    Index is Weight + 1,
    between(1, 16, Index),
    string_code(Index, "0123456789abcdef", Code).

% last_code(?Type, ?Code): the types, each with a bound on its characters.
last_code(alnum, 0x10FFFF).
last_code(alpha, 0x10FFFF).
last_code(csym, 0x10FFFF).
last_code(csymf, 0x10FFFF).
last_code(prolog_var_start, 0x10FFFF).
last_code(prolog_atom_start, 0x10FFFF).
last_code(prolog_identifier_continue, 0x10FFFF).
last_code(prolog_symbol, 0x10FFFF).
last_code(ascii, 127).
last_code(white, 32).
last_code(cntrl, 0x2029).
last_code(digit, 0'9).
last_code(decimal, 0x1FFFF).
last_code(space, 0x3000).
last_code(print, 0x10FFFF).
last_code(graph, 0x10FFFF).
last_code(lower, 0x1FFFF).
last_code(upper, 0x1FFFF).
last_code(punct, 0x10FFFF).
last_code(end_of_file, -1).
last_code(end_of_line, 0'\r).
last_code(newline, 0'\n).
last_code(period, 0'?).
last_code(quote, 0'`).
last_code(paren(_), 0'{).
last_code(lower(_), 0x1FFFF).
last_code(upper(_), 0x1FFFF).
last_code(to_lower(_), 0x10FFFF).
last_code(to_upper(_), 0x10FFFF).
last_code(digit(_), 0'9).
last_code(xdigit(_), 0'f).

has_type(alnum, Code, _) :-
    ( '$character_has'(Code, alphabetic) ; '$character_has'(Code, decimal) ).
has_type(alpha, Code, _) :-
    ( '$character_has'(Code, alphabetic) ; Code > 127, '$character_has'(Code, decimal) ).
has_type(csym, Code, _) :- ( Code == 0'_ ; has_type(alnum, Code, _) ).
has_type(csymf, Code, _) :- ( Code == 0'_ ; has_type(alpha, Code, _) ).
has_type(prolog_var_start, Code, _) :- '$character_class'(Code, upper).
has_type(prolog_atom_start, Code, _) :- '$character_class'(Code, lower).
has_type(prolog_identifier_continue, Code, _) :-
    '$character_class'(Code, Class),
    memberchk(Class, [lower, upper, digit, mark]).
has_type(prolog_symbol, Code, _) :- '$character_class'(Code, symbol).
has_type(ascii, Code, _) :- Code >= 0, Code =< 127.
has_type(white, Code, _) :- ( Code == 0'\s -> true ; Code == 0'\t ).
has_type(cntrl, Code, _) :-
    (   Code < 127
    ->  Code >= 0, Code =< 31
    ;   Code =< 159
    ->  true
    ;   Code >= 0x2028, Code =< 0x2029
    ).
has_type(digit, Code, _) :- Code >= 0'0, Code =< 0'9.
has_type(decimal, Code, _) :- '$character_has'(Code, decimal).
has_type(space, Code, _) :- '$character_class'(Code, layout).
has_type(print, Code, _) :- '$character_has'(Code, assigned), \+ has_type(cntrl, Code, _).
has_type(graph, Code, _) :- has_type(print, Code, _), \+ has_type(space, Code, _).
has_type(lower, Code, _) :- '$character_has'(Code, lowercase).
has_type(upper, Code, _) :- '$character_has'(Code, uppercase).
has_type(punct, Code, _) :- has_type(graph, Code, _), \+ has_type(alnum, Code, _).
has_type(end_of_file, -1, _).
has_type(end_of_line, Code, _) :- Code >= 0'\n, Code =< 0'\r.
has_type(newline, 0'\n, _).
has_type(period, Code, _) :- memberchk(Code, `.!?`).
has_type(quote, Code, _) :- memberchk(Code, `'"\``).
has_type(paren(Close), Code, Form) :- brackets(Code, Closing), stands_for(Close, Closing, Form).
has_type(lower(Upper), Code, Form) :-
    has_type(lower, Code, _),
    has_type(to_lower(Upper), Code, Form).
has_type(upper(Lower), Code, Form) :-
    has_type(upper, Code, _),
    has_type(to_upper(Lower), Code, Form).
has_type(to_lower(Upper), Code, Form) :-
    '$character_cases'(Code, Other, _),
    stands_for(Upper, Other, Form).
has_type(to_upper(Lower), Code, Form) :-
    '$character_cases'(Code, _, Other),
    stands_for(Lower, Other, Form).
has_type(digit(Weight), Code, _) :- has_type(digit, Code, _), Weight is Code - 0'0.
has_type(xdigit(Weight), Code, _) :-
    '$character_cases'(Code, _, Lower),
    string_code(Index, "0123456789abcdef", Lower),
    Weight is Index - 1.

brackets(0'(, 0')).
brackets(0'[, 0']).
brackets(0'{, 0'}).

stands_for(Character, Code, Form) :-
    (   var(Character)
    ->  in_form(Form, Code, Character)
    ;   code_of(Character, Code)
    ).
