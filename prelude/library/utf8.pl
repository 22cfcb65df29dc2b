% utf8.pl: characters as the bytes of UTF-8, and back.
:- module(utf8, [utf8_codes//1]).
:- import_only.

%!  utf8_codes(?Codes)// is nondet.
%   The bytes are Codes in UTF-8. Decoding gives the longest reading first, and takes only the
%   shortest form of a character.
utf8_codes([Code|Codes]) -->
    ( { var(Code) } -> decoded(Code) ; encoded(Code) ),
    utf8_codes(Codes).
utf8_codes([]) --> [].

decoded(Code) -->
    [First],
    (   { First < 0x80 }
    ->  { Code = First }
    ;   { between(0xc2, 0xf4, First),
          Count is 6 - msb(First xor 0xff),
          High is First /\ (0x3f >> Count)
        },
        decoded_rest(Count, High, Code),
        { Code >= 0x80, Count =:= (msb(Code) - 1) // 5,
          Code =< 0x10ffff, \+ between(0xd800, 0xdfff, Code)
        }
    ).

decoded_rest(0, Code, Code) --> !.
decoded_rest(Count, High, Code) -->
    [Byte],
    { Byte >> 6 =:= 2, Left is Count - 1, More is High << 6 \/ (Byte /\ 0x3f) },
    decoded_rest(Left, More, Code).

encoded(Code) -->
    (   { Code < 0x80 }
    ->  [Code]
    ;   { Count is (msb(Code) - 1) // 5,
          First is (0xff80 >> Count) /\ 0xff \/ (Code >> (6 * Count))
        },
        [First],
        encoded_rest(Count, Code)
    ).

encoded_rest(0, _) --> !.
encoded_rest(Count, Code) -->
    { Left is Count - 1, Byte is 0x80 \/ ((Code >> (6 * Left)) /\ 0x3f) },
    [Byte],
    encoded_rest(Left, Code).
