% uri.pl: percent-encoding, for the parts of a URI (RFC 3986).
:- module(uri, [uri_encoded/3]).

:- use_module(utf8).

%!  uri_encoded(+Component, ?Value, ?Encoded) is det.
%   The atom Encoded is Value with %XX for each UTF-8 byte that Component cannot hold. Component is
%   query_value, fragment, path or segment. In a query_value, + is decoded as a space.
%       ?- uri_encoded(query_value, 'a&b c', Encoded).
%       Encoded = 'a%26b%20c'.
uri_encoded(Component, Value, Encoded) :-
    must_be(atom, Component),
    ( plain_marks(Component, Marks) -> true ; domain_error(uri_component, Component) ),
    (   nonvar(Value)
    ->  must_be(atomic, Value),
        atom_codes(Value, Codes),
        once(utf8_codes(Codes, Bytes, [])),
        maplist(escaped(Marks), Bytes, Parts),
        atomic_list_concat(Parts, Result),
        Encoded = Result
    ;   ( string(Encoded) -> true ; must_be(atom, Encoded) ),
        atom_codes(Encoded, Codes),
        unescaped(Component, Decoded, Codes, []),
        atom_codes(Value, Decoded)
    ).

% What stands for itself, besides letters and digits.
plain_marks(query_value, "-._~!$'()*,@/?").
plain_marks(fragment, "-._~!$'()*,@/?&+;=:").
plain_marks(path, "-._~!$'()*,@/&+;=").
plain_marks(segment, "-._~!$'()*,@&+;=").

escaped(Marks, Byte, Part) :-
    char_code(Character, Byte),
    (   Byte < 0x80,
        ( code_type(Byte, alnum) ; sub_string(Marks, _, 1, _, Character) )
    ->  Part = Character
    ;   format(atom(Part), "%~|~`0t~16R~2+", [Byte])
    ).

% A byte that is no part of a UTF-8 sequence is Latin-1, and a % without its digits is itself.
unescaped(Component, Codes) -->
    (   escaped_bytes([Byte|Bytes])
    ->  { characters([Byte|Bytes], Codes, Rest) },
        unescaped(Component, Rest)
    ;   [Code]
    ->  { Component-Code == query_value-0'+ -> Codes = [0'\s|Rest] ; Codes = [Code|Rest] },
        unescaped(Component, Rest)
    ;   { Codes = [] }
    ).

escaped_bytes(Bytes) -->
    (   [0'%, First, Second],
        { code_type(First, xdigit(High)), code_type(Second, xdigit(Low)) }
    ->  { Byte is High * 16 + Low, Bytes = [Byte|Rest] },
        escaped_bytes(Rest)
    ;   { Bytes = [] }
    ).

characters([], Codes, Codes).
characters([Byte|Bytes], [Code|Codes], Tail) :-
    ( utf8_codes([Code], [Byte|Bytes], Rest) -> true ; Code = Byte, Rest = Bytes ),
    characters(Rest, Codes, Tail).
