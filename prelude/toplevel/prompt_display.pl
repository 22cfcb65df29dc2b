% prompt_display.pl: showing the line that is being edited, over as many rows as it takes.
%
% A line is line(Before, After): the codes before the cursor, nearest first, and those after it.
% A view is view(Prompt, Line, Columns, Row-Column): what the screen shows, and where its cursor is,
% counted from the start of the prompt.
:- module(prompt_display,
          [open_view/3, adopt_view/2, update_view/4, close_view/2, line_codes/2, write_choices/1]).
:- import_only.

:- use_module(widths).

line_codes(line(Before, After), Codes) :-
    reverse(Before, Front),
    append(Front, After, Codes).

columns(Columns) :-
    (   '$terminal_columns'(Known)
    ->  Columns = Known
    ;   Columns = 80
    ).

% open_view(+Prompt, +Line, -View): draws them, with the cursor at the start of an empty row.
open_view(Prompt, Line, view(Prompt, Line, Columns, Cursor)) :-
    columns(Columns),
    up_to_cursor(Prompt, Line, Front),
    Line = line(_, After),
    draw(Front, Columns, 0-0, Cursor),
    draw(After, Columns, Cursor, End),
    move(End, Cursor).

% adopt_view(+Prompt, -View): the view of an empty line after a prompt that is on the screen.
adopt_view(Prompt, view(Prompt, line([], []), Columns, Cursor)) :-
    columns(Columns),
    prompt_codes(Prompt, Codes),
    foldl(advance(Columns), Codes, 0-0, Cursor),
    leave_full_row(0-0, Cursor).

up_to_cursor(Prompt, line(Before, _), Codes) :-
    prompt_codes(Prompt, PromptCodes),
    reverse(Before, Front),
    append(PromptCodes, Front, Codes).

% Among the codes of a program's prompt, style(Codes) sets a colour or the like, and takes no room.
prompt_codes(written(Text), Codes) :-
    !,
    string_codes(Text, Written),
    replay(Written, [], Reversed),
    reverse(Reversed, Codes).
prompt_codes(Text, Codes) :-
    string_codes(Text, Codes).

% replay(+Written, +Shown, -Final): what the control codes leave on the screen, last first.
replay([], Shown, Shown).
replay([Code|Codes], Shown, Final) :-
    (   Code =:= 0'\e,
        Codes = [0'[|Sequence],
        append(Parameters, [Letter|Rest], Sequence),
        Letter >= 0x40
    ->  (   Letter =:= 0'm
        ->  Next = [style(Parameters)|Shown]
        ;   memberchk(Letter, `HG`) % The cursor has gone elsewhere, usually to the margin.
        ->  Next = []
        ;   Next = Shown
        )
    ;   Rest = Codes,
        replay_code(Code, Shown, Next)
    ),
    replay(Rest, Next, Final).

replay_code(Code, Shown, Next) :-
    (   Code >= 32
    ->  Next = [Code|Shown]
    ;   Code =:= 0'\t
    ->  foldl(advance(8), Shown, 0-0, _-Column),
        findall(32, between(Column, 7, _), Spaces),
        append(Spaces, Shown, Next)
    ;   Code =:= 0'\b,
        Shown = [_|Earlier]
    ->  Next = Earlier
    ;   Next = Shown
    ).

% Typing at the end, which is most typing and all pasting, only echoes.
update_view(Prompt, Line, Old, View) :-
    Old = view(OldPrompt, OldLine, OldColumns, OldCursor),
    columns(Columns),
    (   Prompt-Line == OldPrompt-OldLine
    ->  View = Old
    ;   Prompt-Columns == OldPrompt-OldColumns,
        Line = line([Code|Before], []),
        OldLine == line(Before, [])
    ->  draw([Code], Columns, OldCursor, Cursor),
        View = view(Prompt, Line, Columns, Cursor)
    ;   up_to_cursor(OldPrompt, OldLine, Front),
        foldl(advance(Columns), Front, 0-0, Here), % A terminal wraps afresh when it is resized.
        move(Here, 0-0),
        write(user_output, '\e[J'),
        open_view(Prompt, Line, View)
    ).

% close_view(+View, +Mark): writes Mark after the line, and goes to the start of the next row.
close_view(view(_, line(_, After), Columns, Cursor), Mark) :-
    append(After, Mark, Codes),
    draw(Codes, Columns, Cursor, _),
    nl(user_output).

move(FromRow-FromColumn, Row-Column) :-
    (   FromRow-FromColumn == Row-Column
    ->  true
    ;   Up is FromRow - Row,
        move_by(Up, 'A'),
        write(user_output, '\r'),
        move_by(Column, 'C')
    ).

move_by(Count, Direction) :-
    (   Count > 0
    ->  format(user_output, "\e[~d~w", [Count, Direction])
    ;   true
    ).

draw([], _, Place, Place).
draw([Code|Codes], Columns, Place, End) :-
    advance(Columns, Code, Place, Next),
    (   Code = style(Parameters)
    ->  format(user_output, "\e[~sm", [Parameters])
    ;   Code =:= 0'\n
    ->  nl(user_output)
    ;   Shown is max(Code, 32), % A tab takes one column.
        put_code(user_output, Shown),
        leave_full_row(Place, Next)
    ),
    draw(Codes, Columns, Next, End).

% The cursor stays in a full row until more is written.
leave_full_row(Place, Next) :-
    (   Next = _-0,
        Next \== Place
    ->  write(user_output, ' \r')
    ;   true
    ).

advance(_, style(_), Place, Place) :-
    !.
advance(Columns, Code, Row-Column, NextRow-NextColumn) :-
    code_width(Code, Width),
    Reached is Column + Width,
    (   ( Code =:= 0'\n ; Reached =:= Columns )
    ->  NextRow is Row + 1,
        NextColumn = 0
    ;   Reached > Columns
    ->  NextRow is Row + 1,
        NextColumn = Width
    ;   NextRow = Row,
        NextColumn = Reached
    ).

% write_choices(+Names): as a table of at most a dozen rows.
write_choices(Names) :-
    maplist(atom_length, Names, Lengths),
    max_list(Lengths, Longest),
    Width is Longest + 2,
    columns(Columns),
    PerRow is max(1, Columns // Width),
    Most is 12 * PerRow,
    forall(( nth0(Index, Names, Name), Index < Most ),
           (   Index mod PerRow =:= 0
           ->  format(user_output, "~N~w~t~*|", [Name, Width])
           ;   Stop is (Index mod PerRow + 1) * Width,
               format(user_output, "~w~t~*|", [Name, Stop])
           )),
    nl(user_output),
    length(Names, Count),
    (   Count > Most
    ->  Others is Count - Most,
        format(user_output, "and ~d more~n", [Others])
    ;   true
    ).
