% readln.pl: reading a line as a list of words, numbers and punctuation marks.
:- module(readln, [readln/1, readln/2, readln/5]).

%!  readln(-Words) is det.
%   Reads a line. Each word becomes an atom, each number a number, and each other visible character
%   an atom by itself.
readln(Words) :-
    readln(Words, _).

%!  readln(-Words, -Last) is det.
%   As readln/1. Last is the code that ended the line, or end_of_file.
readln(Words, Last) :-
    readln(Words, Last, _, _, _).

%!  readln(-Words, -Last, ?Stops, ?WordChars, ?Case) is det.
%   As readln/2, up to one of the characters of Stops. Words are made of letters and WordChars,
%   which by default are the digits and the underscore. Case may be lowercase.
readln(Words, Last, Stops, WordChars, Case) :-
    ignore(Stops = `\n`),
    ignore(WordChars = `_0123456789`),
    current_input(Stream),
    read_string(Stream, Stops, '', End, Line),
    ( Case == lowercase -> string_lower(Line, Text) ; Text = Line ),
    (   End == -1
    ->  Last = end_of_file,
        string_codes(Text, Codes)
    ;   Last = End,
        format(codes(Codes), '~s~c', [Text, End])
    ),
    string_codes(WordChars, Extra),
    tokens(Extra, Tokens, Codes, []),
    Words = Tokens.

tokens(Extra, Tokens) --> [Code], { \+ code_type(Code, graph) }, !, tokens(Extra, Tokens).
tokens(Extra, [Token|Tokens]) --> token(Extra, Token), !, tokens(Extra, Tokens).
tokens(_, []) --> [].

token(_, Number) -->
    digits(Codes, Fraction),
    ( `.`, digits(Digits, []) -> { Fraction = [0'.|Digits] } ; { Fraction = [] } ),
    { number_codes(Number, Codes) }.
token(Extra, Word) -->
    letters(Extra, [First|Others]),
    { atom_codes(Word, [First|Others]) }.
token(_, Mark) -->
    [Code],
    { char_code(Mark, Code) }.

digits([Digit|Digits], Tail) -->
    [Digit],
    { code_type(Digit, digit) },
    ( digits(Digits, Tail) -> [] ; { Digits = Tail } ).

letters(Extra, [Code|Codes]) -->
    [Code],
    { code_type(Code, alpha) ; memberchk(Code, Extra) },
    !,
    ( letters(Extra, Codes) -> [] ; { Codes = [] } ).
