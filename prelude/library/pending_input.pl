% pending_input.pl: taking the input that has arrived, without waiting for more.
:- module(pending_input,
          [fill_buffer/1, read_pending_codes/3, read_pending_chars/3, read_pending_input/3]).

%!  fill_buffer(+Stream) is det.
%   Waits until Stream has some input, or has ended.
fill_buffer(Stream) :-
    ignore(at_end_of_stream(Stream)).

%!  read_pending_codes(+Stream, -Codes, ?Tail) is det.
%!  read_pending_chars(+Stream, -Chars, ?Tail) is det.
%!  read_pending_input(+Stream, -Codes, ?Tail) is det.
%   Reads what is in the buffer of Stream, as a list that ends in Tail. At the end of the stream,
%   both are [].
read_pending_codes(Stream, Codes, Tail) :-
    pending(Stream, =, Codes, Tail).

read_pending_chars(Stream, Chars, Tail) :-
    pending(Stream, code_char, Chars, Tail).

read_pending_input(Stream, Codes, Tail) :-
    read_pending_codes(Stream, Codes, Tail).

code_char(Code, Char) :-
    char_code(Char, Code).

pending(Stream, Convert, List, Tail) :-
    must_be(nonvar, Stream),
    ( stream_property(Stream, input) -> true ; permission_error(input, stream, Stream) ),
    (   \+ '$has_pending'(Stream),
        \+ stream_property(Stream, end_of_stream(not))
    ->  List-Tail = []-[]
    ;   ( stream_property(Stream, type(binary)) -> Get = get_byte ; Get = get_code ),
        buffered(Stream, Get, Codes),
        maplist(Convert, Codes, Items),
        append(Items, Tail, List)
    ).

buffered(Stream, Get, Codes) :-
    (   '$has_pending'(Stream),
        call(Get, Stream, Code),
        Code >= 0
    ->  Codes = [Code|Rest],
        buffered(Stream, Get, Rest)
    ;   Codes = []
    ).
