% ansi_term.pl: output in colour, and the lines of a message.
:- module(ansi_term,
          [ ansi_format/3, print_message_lines/3
          ]).

%!  ansi_format(+Attributes, +Template, +Arguments) is det.
%   As format/2. On a terminal the text has these Attributes: bold, faint, italic, underline,
%   fg(Colour), bg(Colour), hfg(Colour) and hbg(Colour).
ansi_format(Attributes, Template, Arguments) :-
    current_output(Stream),
    styled(Stream, Attributes, Template, Arguments).

styled(Stream, Attributes, Template, Arguments) :-
    (   stream_property(Stream, tty(true)),
        \+ getenv('NO_COLOR', _)
    ->  flatten([Attributes], List),
        findall(Code, ( member(Attribute, List), style_code(Attribute, Code) ), Codes),
        atomic_list_concat(Codes, ;, Style),
        format(string(Text), Template, Arguments),
        format(Stream, '\e[~wm~w\e[0m', [Style, Text])
    ;   format(Stream, Template, Arguments)
    ).

style_code(Attribute, Code) :-
    nth1(Code, [bold, faint, italic, underline], Attribute).
style_code(Attribute, Code) :-
    member(Attribute-Base, [fg(Colour)-30, bg(Colour)-40, hfg(Colour)-90, hbg(Colour)-100]),
    nth0(Offset, [black, red, green, yellow, blue, magenta, cyan, white], Colour),
    Code is Base + Offset.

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

write_element(Template-Arguments, Stream) :- !, format(Stream, Template, Arguments).
write_element(ansi(Attributes, Template, Arguments), Stream) :-
    !,
    styled(Stream, Attributes, Template, Arguments).
write_element(flush, Stream) :- !, flush_output(Stream).
write_element(Template, Stream) :- format(Stream, Template, []).
