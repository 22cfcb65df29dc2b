% md5.pl: the MD5 digest of RFC 1321, which puzzles ask for. It is no protection against forgery.
%
% The message is padded to blocks of sixteen 32-bit words. Each block stirs a state of four words
% in 64 steps.
:- module(md5, [md5_hash/3]).

:- use_module(utf8).

%!  md5_hash(+Text, -Hash, +Options) is det.
%   Hash is an atom of 32 hexadecimal digits. The option encoding(octet) takes each character as
%   a byte, where the default is utf8.
md5_hash(Text, Hash, Options) :-
    must_be(text, Text),
    option(encoding(Encoding), Options, utf8),
    must_be(oneof([utf8, octet]), Encoding),
    text_to_string(Text, String),
    string_codes(String, Codes),
    (   Encoding == utf8
    ->  once(utf8_codes(Codes, Bytes, []))
    ;   must_be(list(between(0, 255)), Codes),
        Bytes = Codes
    ),
    padded_words(Bytes, Words),
    digest(Words, [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476], State),
    foldl(append_word, State, 0, Number),
    format(atom(Digits), "~`0t~16r~32|", [Number]),
    Hash = Digits.

% A set bit follows the message, then zeros, then its length in bits.
padded_words(Bytes, Words) :-
    length(Bytes, Length),
    Count is (55 - Length) mod 64,
    length(Zeros, Count),
    maplist(=(0), Zeros),
    append(Bytes, [0x80|Zeros], Padded),
    Low is (Length << 3) /\ 0xffffffff,
    High is Length >> 29,
    words(Padded, Words, [Low, High]).

words([], Words, Words).
words([A, B, C, D|Bytes], [Word|Words], Tail) :-
    Word is A + (B << 8) + (C << 16) + (D << 24),
    words(Bytes, Words, Tail).

% The digest shows the lowest byte of each word first.
append_word(Word, Earlier, Number) :-
    Number is (Earlier << 32) + ((Word /\ 0xff) << 24) + ((Word /\ 0xff00) << 8)
            + ((Word >> 8) /\ 0xff00) + (Word >> 24).

digest([], State, State) :- !.
digest(Words, State, Final) :-
    length(Front, 16),
    append(Front, Rest, Words),
    Block =.. [block|Front],
    State = [A, B, C, D],
    steps(0, Block, turns(7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21),
          A, B, C, D, Stirred),
    maplist(add, State, Stirred, Next),
    digest(Rest, Next, Final).

add(Left, Right, Sum) :-
    Sum is (Left + Right) /\ 0xffffffff.

steps(64, _, _, A, B, C, D, [A, B, C, D]) :- !.
steps(Step, Block, Turns, A, B, C, D, State) :-
    Round is Step >> 4,
    mix(Round, Step, B, C, D, Mixed, Offset),
    Index is (Offset /\ 15) + 1,
    arg(Index, Block, Word),
    Which is 4 * Round + (Step /\ 3) + 1,
    arg(Which, Turns, Turn),
    Next is Step + 1,
    Sum is (A + Mixed + Word + truncate(abs(sin(Next)) * 0x100000000)) /\ 0xffffffff,
    New is (B + (Sum << Turn) + (Sum >> (32 - Turn))) /\ 0xffffffff,
    steps(Next, Block, Turns, D, New, B, C, State).

mix(0, Step, B, C, D, Mixed, Step) :- Mixed is (B /\ C) \/ (\B /\ D).
mix(1, Step, B, C, D, Mixed, Offset) :- Mixed is (D /\ B) \/ (\D /\ C), Offset is 5 * Step + 1.
mix(2, Step, B, C, D, Mixed, Offset) :- Mixed is B xor C xor D, Offset is 3 * Step + 5.
mix(3, Step, B, C, D, Mixed, Offset) :- Mixed is C xor (B \/ \D), Offset is 7 * Step.
