% renderer.pl: how every message looks.
%
%     family.pl:2:14: error: this clause has no full stop
%       2 | planet(venus)
%         |              ^
%     help: end the clause with `.`
%
% A diagnostic is diagnostic(Severity, Place, Text, Remarks). The place is as in sources.pl, or
% bad_input.pl, or none. A remark is help(Text), note(Text), or fix(Place, Replacement), which is
% only for editors. A text is a string, or Format-Arguments with a ~w for each argument, which is
% one of:
%
%     term(Term)        quoted and clipped, in back quotes
%     term(Term, Names) the same, with the variables that Names has as Name = Variable
%     code(Text)        as it is, in back quotes
%     predicate(Name/Arity)
%     place(...)        file:line:column
%     a text, or an atomic term
:- module(renderer, [render/1, render_remarks/1, rendered/3, plain_text/2]).
:- import_only.

:- use_module(sources).
:- use_module(variable_names).
:- use_module(widths).

render(Diagnostic) :-
    ( wants_colour -> Colour = true ; Colour = false ),
    rendered(Diagnostic, Colour, Message),
    % There is nobody to tell if a message cannot be written.
    catch(flush_output(user_output), error(_, _), true),
    catch(format(user_error, "~N~w", [Message]), error(_, _), true).

% render_remarks(+Remarks): more for a message that has been printed.
render_remarks(Remarks) :-
    render(remarks(Remarks)).

rendered(remarks(Remarks), Colour, Message) :-
    !,
    phrase(remarks(Remarks), Pieces),
    pieces_text(Pieces, Colour, Message).
rendered(diagnostic(Severity, Place, Text, Remarks), Colour, Message) :-
    phrase((headline(Severity, Place, Text), excerpt(Severity, Place), remarks(Remarks)), Pieces),
    pieces_text(Pieces, Colour, Message).

pieces_text(Pieces, Colour, Message) :-
    maplist(piece_text(Colour), Pieces, Texts),
    atomics_to_string(Texts, Message).

% A message is first a list of pieces: nl, a string, or Style-String.

headline(informational, _, Text) -->
    !,
    ["% "], text(Text), [nl].
headline(Severity, Place, Text) -->
    (   { place_text(Place, Where) }
    ->  [bold-Where, bold-": "]
    ;   []
    ),
    [Severity-Severity, ": "], text(Text), [nl].

remarks([]) -->
    [].
remarks([Remark|Remarks]) -->
    (   { Remark =.. [Kind, Text] }
    ->  [Kind-Kind, ": "], text(Text), [nl]
    ;   []
    ),
    remarks(Remarks).

place_text(input(Name, Line, _, _), Text) :-
    format(string(Text), "~w:~w", [Name, Line]).
place_text(place(File, Line, From, _), Text) :-
    atom(File),
    shown_file_name(File, Name),
    (   source_line(File, From, Before, _)
    ->  string_length(Before, Length),
        Column is Length + 1,
        format(string(Text), "~w:~w:~w", [Name, Line, Column])
    ;   format(string(Text), "~w:~w", [Name, Line])
    ).

% The quoted line.

excerpt(Severity, place(Source, Line, From, To)) -->
    { source_line(Source, From, WholeBefore, WholeAfter) },
    !,
    { ( atom(Source) -> Label = Line ; Label = '' ), Length is To - From },
    marked_line(Severity, Label, WholeBefore, WholeAfter, Length).
excerpt(Severity, input(_, Line, Before, After)) -->
    { Before-After \== ""-"" },
    !,
    marked_line(Severity, Line, Before, After, 1).
excerpt(_, _) -->
    [].

marked_line(Severity, Label, WholeBefore, WholeAfter, Length) -->
    { clip_start(WholeBefore, 70, Before),
      clip_end(WholeAfter, 90, After),
      Marked is min(Length, 90),
      carets(Before, After, Marked, Carets),
      format(string(Margin), "~t~w~3| | ", [Label]),
      string_length(Margin, Width),
      Indent is Width - 2,
      format(string(BlankMargin), "~*c| ", [Indent, 0' ])
    },
    [margin-Margin, Before, After, nl, margin-BlankMargin, Severity-Carets, nl].

carets(Before, After, Marked, Carets) :-
    string_length(After, Available),
    Length is min(Marked, Available),
    sub_string(After, 0, Length, _, Culprit),
    shown_width(Before, Indent),
    shown_width(Culprit, Width),
    Count is max(1, Width),
    format(string(Carets), "~*c~*c", [Indent, 0' , Count, 0'^]).

shown_width(Text, Width) :-
    harmless(Text, Shown),
    text_columns(Shown, Width).

% Texts.

text(Text) -->
    { plain_text(Text, String),
      split_string(String, "\n", "", Lines)
    },
    lines(Lines).

lines([Line|Lines]) -->
    [Line],
    (   { Lines == [] }
    ->  []
    ;   [nl],
        lines(Lines)
    ).

% plain_text(+Text, -String): also for an argument of a text.
plain_text(Format-Arguments, Text) :-
    !,
    maplist(plain_text, Arguments, Texts),
    format(string(Text), Format, Texts).
plain_text(term(Term), Text) :-
    !,
    plain_text(term(Term, []), Text).
plain_text(term(Term, Names), Text) :-
    !,
    term_text(Term, Names, Written),
    plain_text(code(Written), Text).
plain_text(code(Code), Text) :-
    !,
    clip_end(Code, 160, Clipped),
    harmless(Clipped, OneLine),
    atomics_to_string(["`", OneLine, "`"], Text).
plain_text(predicate(Indicator), Text) :-
    !,
    term_text(Indicator, [], Written),
    clip_end(Written, 160, Text).
plain_text(place(Source, Line, From, To), Text) :-
    !,
    place_text(place(Source, Line, From, To), Text).
plain_text(Atomic, Text) :-
    format(string(Whole), "~w", [Atomic]),
    clip_end(Whole, 2000, Text).

term_text(Term, Bindings, Text) :-
    clip_term(Term, 8, Clipped, 40, _),
    include(names_a_variable, Bindings, Known),
    fresh_variable_names(Clipped, Known, Fresh),
    append(Known, Fresh, Names),
    format(string(Text), "~W",
           [Clipped, [quoted(true), spacing(next_argument), variable_names(Names)]]).

names_a_variable(_ = Value) :-
    var(Value).

% clip_term(+Term, +Depth, -Clipped, +Budget, -Left): a copy of at most about Budget subterms, so
% that a huge, shared or cyclic term costs no more than a small one. Attributes are left behind.
clip_term(Term, Depth, Clipped, Budget, Left) :-
    (   \+ compound(Term)
    ->  Clipped = Term,
        Left is Budget - 1
    ;   ( Depth =< 0 ; Budget =< 0 )
    ->  Clipped = '...',
        Left = Budget
    ;   Term = Module:Inner,
        unspoken_module(Module)
    ->  Deeper is Depth - 1,
        clip_term(Inner, Deeper, Clipped, Budget, Left)
    ;   Term = [_|_]
    ->  clip_elements(Term, 10, Depth, Clipped, Budget, Left)
    ;   compound_name_arguments(Term, Name, Arguments),
        clip_elements(Arguments, 10, Depth, Kept, Budget - 1, Left),
        compound_name_arguments(Clipped, Name, Kept)
    ).

clip_elements(List, Count, Depth, Clipped, Budget, Left) :-
    Deeper is Depth - 1,
    (   List == []
    ->  Clipped = [],
        Left is Budget
    ;   ( var(List) ; List \= [_|_] )
    ->  clip_term(List, Deeper, Clipped, Budget, Left)
    ;   Count =:= 0
    ->  Clipped = ['...'],
        Left is Budget
    ;   List = [Element|Elements],
        Clipped = [First|Rest],
        clip_term(Element, Deeper, First, Budget, Between),
        Fewer is Count - 1,
        clip_elements(Elements, Fewer, Depth, Rest, Between, Left)
    ).

unspoken_module(Module) :-
    atom(Module),
    (   memberchk(Module, [user, system])
    ->  true
    ;   '$private'(Module)
    ).

clip_end(Text, Limit, Clipped) :-
    (   string_length(Text, Length),
        Length > Limit
    ->  sub_string(Text, 0, Limit, _, Start),
        string_concat(Start, "...", Clipped)
    ;   Clipped = Text
    ).

clip_start(Text, Limit, Clipped) :-
    (   string_length(Text, Length),
        Length > Limit
    ->  sub_string(Text, _, Limit, 0, End),
        string_concat("...", End, Clipped)
    ;   Clipped = Text
    ).

% Characters and colours.

piece_text(_, nl, "\n") :-
    !.
piece_text(Colour, Style-Text, Shown) :-
    !,
    harmless(Text, Plain),
    (   Colour == true
    ->  style_code(Style, Code),
        atomics_to_string(["\e[", Code, "m", Plain, "\e[0m"], Shown)
    ;   Shown = Plain
    ).
piece_text(_, Text, Shown) :-
    harmless(Text, Shown).

% A program's text must not be able to drive the terminal, or to reorder what it shows.
harmless(Text, Harmless) :-
    string_codes(Text, Codes),
    phrase(harmless_codes(Codes), Shown),
    string_codes(Harmless, Shown).

harmless_codes([]) -->
    [].
harmless_codes([Code|Codes]) -->
    (   { Code =:= 0'\t }
    ->  "    "
    ;   { Code < 32 }
    ->  { Picture is 0x2400 + Code },
        [Picture]
    ;   { Code >= 0x7F, Code =< 0x9F
        ; Code >= 0x202A, Code =< 0x202E
        ; Code >= 0x2066, Code =< 0x2069
        }
    ->  [0xFFFD]
    ;   [Code]
    ),
    harmless_codes(Codes).

wants_colour :-
    '$stream_properties'(user_error, Properties),
    memberchk(tty(true), Properties),
    \+ ( getenv('NO_COLOR', Value), Value \== '' ),
    \+ getenv('TERM', dumb).

style_code(bold, "1").
style_code(error, "1;31").
style_code(warning, "1;33").
style_code(help, "1;32").
style_code(note, "1;36").
style_code(margin, "34").
