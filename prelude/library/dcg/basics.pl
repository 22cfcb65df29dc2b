% basics.pl: grammar rules for the usual pieces of a text, over character codes.
%
% The rules for numbers also generate: given a number, they describe its text.
:- module(dcg_basics,
          [ string//1, string_without//2, remainder//1, eos//0, eol//0, blank//0, blanks//0,
            blanks_to_nl//0, white//0, whites//0, nonblank//1, nonblanks//1,
            alpha_to_lower//1, digit//1, digits//1, integer//1, number//1, float//1, xdigit//1,
            xdigits//1, xinteger//1, atom//1, prolog_var_name//1, prolog_symbol//1, csym//1,
            csyms//1
          ]).
:- import_only.

%!  string(?Codes)// is nondet.
%   Any Codes, the fewest first.
string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

%!  string_without(+Stops, ?Codes)// is det.
%   All the Codes up to the first one that is in Stops, a string or a list.
string_without(Stops, Codes) -->
    { string(Stops) -> string_codes(Stops, StopCodes) ; StopCodes = Stops },
    codes_without(StopCodes, Codes).

codes_without(Stops, [Code|Codes]) -->
    [Code],
    { \+ memberchk(Code, Stops) },
    !,
    codes_without(Stops, Codes).
codes_without(_, []) --> [].

%!  remainder(?Codes)// is det.
%   All the Codes that are left.
remainder(Codes, Codes, []).

%!  eos// is semidet.
%   The end of the input.
eos([], []).

%!  eol// is semidet.
%   The end of a line, or of the input.
eol --> ( `\n` -> [] ; `\r\n` -> [] ; eos ).

%!  blank// is semidet.
%   One character of white space, which may be a newline.
blank --> [Code], { nonvar(Code), code_type(Code, space) }.

%!  blanks// is det.
%   All the white space that comes next.
blanks --> ( blank -> blanks ; [] ).

%!  blanks_to_nl// is semidet.
%   White space up to and including the end of the line.
blanks_to_nl --> ( `\n` -> [] ; blank -> blanks_to_nl ; eos ).

%!  white// is semidet.
%   One space or tab.
white --> [Code], { nonvar(Code), code_type(Code, white) }.

%!  whites// is det.
%   All the spaces and tabs that come next.
whites --> ( white -> whites ; [] ).

%!  nonblank(?Code)// is semidet.
%   One visible character.
nonblank(Code) --> [Code], { code_type(Code, graph) }.

%!  nonblanks(?Codes)// is det.
%   All the visible characters that come next.
nonblanks([Code|Codes]) --> nonblank(Code), !, nonblanks(Codes).
nonblanks([]) --> [].

%!  alpha_to_lower(?Lower)// is semidet.
%   A letter of either case, whose lower case is the code Lower.
alpha_to_lower(Lower) -->
    [Code],
    (   { var(Code) }
    ->  { Code = Lower }
    ;   { code_type(Code, alpha), '$character_cases'(Code, _, Lower) }
    ).

%!  digit(?Code)// is semidet.
%   One decimal digit.
digit(Code) --> [Code], { code_type(Code, digit) }.

%!  digits(?Codes)// is det.
%   All the decimal digits that come next, which may be none.
digits([Code|Codes]) --> digit(Code), !, digits(Codes).
digits([]) --> [].

%!  integer(?Integer)// is semidet.
%   Decimal digits, with or without a sign.
integer(Integer) --> { nonvar(Integer) }, !, { integer(Integer) }, atom(Integer).
integer(Integer) --> signed_digits(Codes), { number_codes(Integer, Codes) }.

signed_digits(Codes) -->
    sign(Sign),
    digit(First),
    digits(Others),
    { Sign < 0 -> Codes = [0'-, First|Others] ; Codes = [First|Others] }.

sign(Sign) --> ( `-` -> { Sign = -1 } ; `+` -> { Sign = 1 } ; { Sign = 1 } ).

%!  number(?Number)// is semidet.
%   An integer, or a float if a fraction or an exponent follows.
number(Number) --> { nonvar(Number) }, !, { must_be(number, Number) }, atom(Number).
number(Number) -->
    signed_digits(Whole),
    ( `.`, digit(First) -> digits(Others), { Fraction = [0'., First|Others] } ; { Fraction = [] } ),
    ( ( `e` ; `E` ), signed_digits(Power) -> { Exponent = [0'e|Power] } ; { Exponent = [] } ),
    { append([Whole, Fraction, Exponent], Codes), number_codes(Number, Codes) }.

%!  float(?Float)// is semidet.
%   A number with a fraction or an exponent.
float(Float) --> { float(Float) }, !, atom(Float).
float(Float) --> number(Number), { float(Number), Float = Number }.

%!  xdigit(?Weight)// is semidet.
%   One hexadecimal digit, worth Weight.
xdigit(Weight) --> [Code], { code_type(Code, xdigit(Weight)) }.

%!  xdigits(?Weights)// is det.
%   All the hexadecimal digits that come next, which may be none.
xdigits([Weight|Weights]) --> xdigit(Weight), !, xdigits(Weights).
xdigits([]) --> [].

%!  xinteger(?Integer)// is semidet.
%   Hexadecimal digits, with or without a sign, and with no prefix.
xinteger(Integer, Codes, Rest) :-
    (   integer(Integer)
    ->  format(codes(Codes, Rest), '~16r', [Integer])
    ;   sign(Sign, Codes, Digits),
        xdigits([First|Others], Digits, Rest),
        foldl(add_hexadecimal_digit, Others, First, Size),
        Integer is Sign * Size
    ).

add_hexadecimal_digit(Weight, Before, After) :-
    After is Before * 16 + Weight.

%!  atom(+Atomic)// is semidet.
%   The text of Atomic.
atom(Atomic, Codes, Rest) :-
    must_be(nonvar, Atomic),
    format(codes(Text, Rest), '~w', [Atomic]),
    Codes = Text.

%!  prolog_var_name(-Name)// is semidet.
%   The Name of a Prolog variable.
prolog_var_name(Name) -->
    [First],
    { code_type(First, prolog_var_start) },
    all_of_type(prolog_identifier_continue, Others),
    { atom_codes(Name, [First|Others]) }.

%!  prolog_symbol(-Symbol)// is semidet.
%   An atom made of symbol characters, such as =.. is.
prolog_symbol(Symbol) -->
    all_of_type(prolog_symbol, [First|Others]),
    { atom_codes(Symbol, [First|Others]) }.

%!  csym(?Code)// is semidet.
%!  csyms(?Codes)// is det.
%   A letter, digit or underscore, or as many as there are.
csym(Code) --> [Code], { code_type(Code, csym) }.

csyms(Codes) --> all_of_type(csym, Codes).

all_of_type(Type, [Code|Codes]) --> [Code], { code_type(Code, Type) }, !, all_of_type(Type, Codes).
all_of_type(_, []) --> [].
