% source_text.pl: from the bytes of a program's file to its text.
%
% A byte order mark decides the encoding, else a declaration, else it is UTF-8. The whole text is
% decoded before any of it is loaded, so the loader and every message see the same characters.
:- module(source_text, [read_source/4, declare_encoding/2]).
:- import_only.

:- use_module(readable).
:- use_module(stream_options).

% read_source(+File, +Encoding, -Text, -Stray): Encoding is the caller's choice. Text has plain
% newlines. Stray is the Line-Offset of the first byte that should have been UTF-8, or none.
read_source(File, Encoding, Text, Stray) :-
    setup_call_cleanup('$open_source'(File, Stream),
                       read_decoded(Stream, Encoding, Text, Stray),
                       close(Stream)).

% Unless its start or the caller settles the encoding, each byte is first read as a character.
read_decoded(Stream, Encoding, Text, Stray) :-
    '$stream_properties'(Stream, Properties),
    (   memberchk(encoding(utf8), Properties),
        \+ memberchk(bom(true), Properties),
        '$set_stream'(Stream, encoding, Encoding),
        \+ is_wide(Encoding)
    ->  '$set_stream'(Stream, encoding, octet),
        '$read_rest'(Stream, Bytes),
        (   '$from_utf8'(Bytes, Bytes, none)   % It is all ASCII.
        ->  Text-Stray = Bytes-none
        ;   decode(Bytes, Encoding, Text, Stray)
        )
    ;   '$read_rest'(Stream, Text),
        '$take_stray'(Stream, Stray)
    ).

is_wide(utf16be).
is_wide(utf16le).

decode(Bytes, Encoding, Text, Stray) :-
    findall(Offset, sub_atom(Bytes, Offset, _, _, encoding), Mentions),
    findall(Declaration, declaration(Bytes, Mentions, Declaration), Declarations),
    decode_parts(Declarations, Bytes, 0-Encoding, '', Text, none, Stray).

% Each declaration holds from its end, as far as the next.
decode_parts(Declarations, Bytes, From-Encoding, Before, Text, Stray0, Stray) :-
    ( Declarations = [To-_|_] -> true ; atom_length(Bytes, To) ),
    Length is To - From,
    sub_atom(Bytes, From, Length, _, Part),
    (   memberchk(Encoding, [iso_latin_1, octet])
    ->  Decoded = Part,
        Found = none
    ;   '$from_utf8'(Part, Decoded, Found)
    ),
    ( Stray0 == none -> stray_after(Before, Found, Stray1) ; Stray1 = Stray0 ),
    atom_concat(Before, Decoded, Longer),
    (   Declarations = [Next|Later]
    ->  decode_parts(Later, Bytes, Next, Longer, Text, Stray1, Stray)
    ;   Text = Longer,
        Stray = Stray1
    ).

stray_after(_, none, none).
stray_after(Before, Line-Offset, WholeLine-WholeOffset) :-
    aggregate_all(count, sub_atom(Before, _, _, _, '\n'), Lines),
    atom_length(Before, Length),
    WholeLine is Lines + Line,
    WholeOffset is Length + Offset.

% The reader finds them, so that one in a comment or in quotes does not count.
declaration(Bytes, Mentions, End-Encoding) :-
    last(Mentions, Last),
    setup_call_cleanup(open_program(Bytes, Stream),
                       declaration_until(Last, Stream, End, Encoding),
                       close(Stream)).

declaration_until(Last, Stream, End, Encoding) :-
    repeat,
    '$try_clause'(Stream, Term, _),
    character_count(Stream, End),
    ( ( End > Last ; Term == end_of_file ) -> ! ; true ),
    subsumes_term((:- encoding(_)), Term),
    Term = (:- encoding(Name)),
    catch(encoding_named(Name, encoding/1, Encoding), error(_, _), fail),
    \+ is_wide(Encoding).   % The directive itself shows that the file is not.

% The directive, as the loader meets it. Only a program that comes from a stream is not decoded yet.
declare_encoding(Name, Stream) :-
    encoding_named(Name, encoding/1, Encoding),
    ( stream_property(Stream, bom(true)) -> true ; '$set_stream'(Stream, encoding, Encoding) ).
