% tokens.pl: the tokens of a faulty clause, and what kind each is.
%
% A token is t(Kind, Word, From, To, Line, Column), where Word is its text.
:- module(tokens,
          [ word_tokens/2, open_bracket/2, partners/2, ends_term/1, starts_term/1, infix_only/1,
            plain_word/2, alphabetic/1
          ]).
:- import_only.

% word_tokens(+Text, -Tokens): those of the first clause of Text, with the one that ends it.
word_tokens(String, Tokens) :-
    atom_string(Text, String),
    '$tokens'(Text, Plain),
    maplist(with_word(Text), Plain, Tokens).

with_word(Text, token(Kind, From, To, Line, Column), t(Kind, Word, From, To, Line, Column)) :-
    Length is To - From,
    sub_atom(Text, From, Length, _, Word).

% open_bracket(+Before, -Token): the innermost one.
open_bracket(Before, Token) :-
    open_bracket(Before, 0, Token).

open_bracket([Token|Earlier], Depth, Open) :-
    arg(1, Token, Kind),
    (   partners(Kind, _)
    ->  (   Depth =:= 0
        ->  Open = Token
        ;   Outer is Depth - 1,
            open_bracket(Earlier, Outer, Open)
        )
    ;   partners(_, Kind)
    ->  Inner is Depth + 1,
        open_bracket(Earlier, Inner, Open)
    ;   open_bracket(Earlier, Depth, Open)
    ).

partners('(', ')').
partners('[', ']').
partners('{', '}').

ends_term(t(Kind, Word, _, _, _, _)) :-
    memberchk(Kind, [name, variable, number, text, ')', ']', '}']),
    \+ ( Kind == name, current_op(_, _, Word) ).

infix_only(t(name, Word, _, _, _, _)) :-
    ( Word == '.' ; current_op(_, _, Word) ),
    \+ ( current_op(Priority, Type, Word), Priority < 1200, memberchk(Type, [fy, fx]) ).

starts_term(t(Kind, _, _, _, _, _)) :-
    memberchk(Kind, [name, variable, number, text, '(', '[', '{']).

plain_word(t(Kind, Word, _, _, Line, _), Line) :-
    memberchk(Kind, [name, variable]),
    alphabetic(Word).

alphabetic(Word) :-
    sub_atom(Word, 0, 1, _, Initial),
    char_type(Initial, alpha).
