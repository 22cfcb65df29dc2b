% pio.pl: running a grammar over a file. The text is read in full before the grammar starts.
:- module(pio,
          [ phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2, stream_to_lazy_list/2,
            syntax_error//1
          ]).

:- meta_predicate
    phrase_from_file(//, +),
    phrase_from_file(//, +, +),
    phrase_from_stream(//, +).

%!  phrase_from_file(:Grammar, +File) is nondet.
%   Grammar describes the character codes of File.
phrase_from_file(Grammar, File) :-
    phrase_from_file(Grammar, File, []).

%!  phrase_from_file(:Grammar, +File, +Options) is nondet.
%   As phrase_from_file/2, with the options of open/4.
phrase_from_file(Grammar, File, Options) :-
    read_file_to_codes(File, Codes, Options),
    catch(phrase(Grammar, Codes), error(syntax_error(What), end_of_file-Left),
          throw_at_place(What, File, Codes, Left)).

throw_at_place(What, File, Codes, Left) :-
    string_codes(Text, Codes),
    sub_string(Text, 0, Offset, Left, Before),
    split_string(Before, "\n", "", Lines),
    length(Lines, Line),
    last(Lines, Last),
    string_length(Last, Column),
    throw(error(syntax_error(What), file(File, Line, Column, Offset))).

%!  phrase_from_stream(:Grammar, +Stream) is nondet.
%   Grammar describes the character codes that are left in Stream.
phrase_from_stream(Grammar, Stream) :-
    read_stream_to_codes(Stream, Codes),
    phrase(Grammar, Codes).

%!  stream_to_lazy_list(+Stream, -Codes) is det.
%   Codes are the character codes that are left in Stream. They are read at once.
stream_to_lazy_list(Stream, Codes) :-
    read_stream_to_codes(Stream, Codes).

%!  syntax_error(+What)// is det.
%   Raises a syntax error at this place of the text.
syntax_error(What, Rest, _) :-
    length(Rest, Left),
    throw(error(syntax_error(What), end_of_file-Left)).
