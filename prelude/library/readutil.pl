% readutil.pl: reading a whole file or stream at once.
:- module(readutil,
          [ read_file_to_string/3, read_file_to_codes/3, read_file_to_terms/3,
            read_stream_to_codes/2, read_stream_to_codes/3, copy_stream_data/2
          ]).

%!  read_file_to_string(+File, -String, +Options) is det.
%   String is all the text of File. Options are those of open/4 and absolute_file_name/3.
read_file_to_string(File, String, Options) :-
    reading(File, Options, Stream, read_string(Stream, _, String)).

%!  read_file_to_codes(+File, -Codes, +Options) is det.
%   Codes is all the text of File. Options are those of open/4, and tail(Tail) to end the list.
read_file_to_codes(File, Codes, Options) :-
    tail_option(Options, Tail),
    reading(File, Options, Stream, read_stream_to_codes(Stream, Codes, Tail)).

%!  read_file_to_terms(+File, -Terms, +Options) is det.
%   Terms are the terms in File. Options are those of open/4 and read_term/2, and tail(Tail).
read_file_to_terms(File, Terms, Options) :-
    tail_option(Options, Tail),
    include(is_read_option, Options, ReadOptions),
    reading(File, Options, Stream, read_terms(Stream, ReadOptions, Read, Tail)),
    Terms = Read.

read_terms(Stream, Options, Terms, Tail) :-
    read_term(Stream, Term, Options),
    (   Term == end_of_file
    ->  Terms = Tail
    ;   Terms = [Term|Rest],
        read_terms(Stream, Options, Rest, Tail)
    ).

reading(File, Options, Stream, Goal) :-
    must_be(list, Options),
    include(is_open_option, Options, OpenOptions),
    (   member(Option, Options),
        memberchk(Option, [extensions(_), file_type(_), relative_to(_), file_errors(_)])
    ->  absolute_file_name(File, Path, [access(read)|Options])
    ;   Path = File
    ),
    setup_call_cleanup(open(Path, read, Stream, OpenOptions), Goal, close(Stream)).

is_open_option(Option) :-
    memberchk(Option, [encoding(_), type(_), bom(_), newline(_), lock(_), wait(_)]).

is_read_option(Option) :-
    memberchk(Option, [ double_quotes(_), back_quotes(_), backquoted_string(_), syntax_errors(_),
                        module(_), character_escapes(_), var_prefix(_), dotlists(_), cycles(_),
                        singletons(warning) ]).

tail_option(Options, Tail) :-
    must_be(list, Options),
    ( memberchk(tail(Given), Options) -> Tail = Given ; Tail = [] ).

%!  read_stream_to_codes(+Stream, -Codes) is det.
%   Codes is all that is left to read of Stream.
read_stream_to_codes(Stream, Codes) :-
    read_stream_to_codes(Stream, Codes, []).

%!  read_stream_to_codes(+Stream, -Codes, ?Tail) is det.
%   As read_stream_to_codes/2, with Tail at the end of the list.
read_stream_to_codes(Stream, Codes, Tail) :-
    (   stream_property(Stream, type(binary))
    ->  read_bytes(Stream, Read, Tail)
    ;   read_string(Stream, _, String),
        format(codes(Read, Tail), '~s', [String])
    ),
    Codes = Read.

read_bytes(Stream, Bytes, Tail) :-
    get_byte(Stream, Byte),
    (   Byte == -1
    ->  Bytes = Tail
    ;   Bytes = [Byte|Rest],
        read_bytes(Stream, Rest, Tail)
    ).

%!  copy_stream_data(+Input, +Output) is det.
%   Writes all that is left to read of Input to Output.
copy_stream_data(Input, Output) :-
    read_stream_to_codes(Input, Codes),
    (   stream_property(Output, type(binary))
    ->  maplist(put_byte(Output), Codes)
    ;   format(Output, '~s', [Codes])
    ).
