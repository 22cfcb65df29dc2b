% line_input.pl: reading text by the line.
:- module(line_input, [read_line_to_string/2, read_line_to_codes/2, read_line_to_codes/3]).

%!  read_line_to_string(+Stream, -String) is det.
%   String is the next line without its line end, or end_of_file.
read_line_to_string(Stream, String) :-
    read_string(Stream, '\n', '\r', End, Line),
    (   End == -1,
        string_length(Line, 0)
    ->  String = end_of_file
    ;   String = Line
    ).

%!  read_line_to_codes(+Stream, -Codes) is det.
%   Codes is the next line without its line end, or end_of_file.
read_line_to_codes(Stream, Codes) :-
    read_line_to_string(Stream, Line),
    (   Line == end_of_file
    ->  Codes = end_of_file
    ;   string_codes(Line, LineCodes),
        Codes = LineCodes
    ).

%!  read_line_to_codes(+Stream, -Codes, ?Tail) is det.
%   Codes is the next line with its line end, followed by Tail. At the end of the input Tail is [].
read_line_to_codes(Stream, Codes, Tail) :-
    read_string(Stream, '\n', '', End, Line),
    (   End == -1
    ->  Tail = [],
        Ending = []
    ;   Ending = [End|Tail]
    ),
    format(codes(Codes, Ending), '~s', [Line]).
