% ansi_term.pl: colours, and clearing the screen.
:- module(ansi_term, [ansi_format/3, ansi_format/4, tty_clear/0]).

%!  ansi_format(+Attributes, +Template, +Arguments) is det.
%!  ansi_format(+Stream, +Attributes, +Template, +Arguments) is det.
%   As format/2. On a terminal the text has these Attributes: bold, faint, italic, underline,
%   fg(Colour), bg(Colour), hfg(Colour) and hbg(Colour).
ansi_format(Attributes, Template, Arguments) :-
    current_output(Stream),
    ansi_format(Stream, Attributes, Template, Arguments).

ansi_format(Stream, Attributes, Template, Arguments) :-
    (   stream_property(Stream, tty(true)),
        \+ getenv('NO_COLOR', _)
    ->  flatten([Attributes], List),
        findall(Code, ( member(Attribute, List), style_code(Attribute, Code) ), Codes),
        atomic_list_concat(Codes, ;, Style),
        format(string(Text), Template, user:Arguments),
        format(Stream, '\e[~wm~w\e[0m', [Style, Text])
    ;   format(Stream, Template, user:Arguments)
    ).

style_code(Attribute, Code) :-
    nth1(Code, [bold, faint, italic, underline], Attribute).
style_code(Attribute, Code) :-
    member(Attribute-Base, [fg(Colour)-30, bg(Colour)-40, hfg(Colour)-90, hbg(Colour)-100]),
    nth0(Offset, [black, red, green, yellow, blue, magenta, cyan, white], Colour),
    Code is Base + Offset.

%!  tty_clear is det.
%   Clears the screen, if the output goes to a terminal.
tty_clear :-
    (   stream_property(user_output, tty(true))
    ->  write(user_output, '\e[H\e[2J')
    ;   true
    ).
