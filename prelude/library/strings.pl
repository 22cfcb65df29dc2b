% strings.pl: texts of several lines.
:- module(strings, [string_lines/2, indent_lines/3]).

%!  string_lines(?String, ?Lines) is det.
%   Lines are the lines of String, without their newlines.
string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines),
        append(Lines, [''], Parts),
        atomics_to_string(Parts, '\n', String)
    ;   split_string(String, '\n', '', Parts),
        ( append(Full, [Last], Parts), string_length(Last, 0) -> Lines = Full ; Lines = Parts )
    ).

%!  indent_lines(+Prefix, +Text, -Indented) is det.
%   Indented is Text with Prefix before each line that is not blank.
indent_lines(Prefix, Text, Indented) :-
    split_string(Text, '\n', '', Lines),
    maplist(indent_line(Prefix), Lines, NewLines),
    atomics_to_string(NewLines, '\n', Indented).

indent_line(Prefix, Line, Indented) :-
    (   normalize_space(atom(''), Line)
    ->  Indented = Line
    ;   string_concat(Prefix, Line, Indented)
    ).
