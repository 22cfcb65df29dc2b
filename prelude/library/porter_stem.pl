% porter_stem.pl: splitting a text into words. SWI-Prolog's library of this name also stems them.
:- module(porter_stem, [tokenize_atom/2]).

:- use_module(dcg_basics).

%!  tokenize_atom(+Text, -Tokens) is det.
%   Tokens are the numbers, the words and the single other characters of Text, without its spaces.
tokenize_atom(Text, Tokens) :-
    atom_codes(Text, Codes),
    tokens(Found, Codes, []),
    Tokens = Found.

tokens(Tokens) -->
    blanks,
    ( token(Token) -> { Tokens = [Token|Rest] }, tokens(Rest) ; { Tokens = [] } ).

token(Number) --> \+ "+", number(Number).
token(Word) -->
    [First],
    ( { code_type(First, alnum) } -> word(Others) ; { Others = [] } ),
    { atom_codes(Word, [First|Others]) }.

word([Code|Codes]) --> [Code], { code_type(Code, alnum) }, !, word(Codes).
word([]) --> [].
