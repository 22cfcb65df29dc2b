% message_lines.pl: writing a message that a program has given as a list of lines.
:- module(message_lines, [print_message_lines/3]).

%!  print_message_lines(+Stream, +Prefix, +Lines) is det.
%   Writes a message with Prefix at the start of each line. Lines has the elements Template-
%   Arguments, Template, ansi(Attributes, Template, Arguments) and nl. It may start with
%   at_same_line, and end with flush to leave the line open.
print_message_lines(Name, Given, Lines) :-
    must_be(list, Lines),
    ( Name == current_output -> current_output(Stream) ; Stream = Name ),
    line_prefix(Given, Prefix),
    (   Lines = [at_same_line|Elements]
    ->  true
    ;   Elements = Lines,
        start_line(Stream, Prefix)
    ),
    write_elements(Elements, Stream, Prefix).

line_prefix(kind(error), 'ERROR: ') :- !.
line_prefix(kind(warning), 'Warning: ') :- !.
line_prefix(kind(informational), '% ') :- !.
line_prefix(kind(_), '') :- !.
line_prefix(Prefix, Prefix).

start_line(Stream, Prefix) :-
    format(Stream, '~N', []),
    write_element(Prefix, Stream).

write_elements([], Stream, _) :-
    nl(Stream).
write_elements([Element|Elements], Stream, Prefix) :-
    (   Element-Elements == flush-[]
    ->  flush_output(Stream)
    ;   Element-Elements == nl-[]
    ->  nl(Stream)
    ;   (   Element == nl
        ->  nl(Stream),
            start_line(Stream, Prefix)
        ;   write_element(Element, Stream)
        ),
        write_elements(Elements, Stream, Prefix)
    ).

write_element(Template-Arguments, Stream) :- !, format(Stream, Template, user:Arguments).
write_element(ansi(Attributes, Template, Arguments), Stream) :-
    !,
    ansi_format(Stream, Attributes, Template, Arguments).
write_element(flush, Stream) :- !, flush_output(Stream).
write_element(Template, Stream) :- format(Stream, Template, []).
