% prompt_display.pl: showing the line that is being edited, over as many rows as it takes.
%
% A line is line(Before, After): the codes before the cursor, nearest first, and those after it.
% A view is view(Prompt, Line, Columns, Row-Column): what the screen shows, and where its cursor is,
% counted from the start of the prompt.
:- module(prompt_display, [open_view/3, update_view/4, close_view/2, line_codes/2, code_width/2,
                           write_choices/1]).
:- import_only.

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

up_to_cursor(Prompt, line(Before, _), Codes) :-
    string_codes(Prompt, PromptCodes),
    reverse(Before, Front),
    append(PromptCodes, Front, Codes).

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
    (   Code =:= 0'\n
    ->  nl(user_output)
    ;   Shown is max(Code, 32), % A tab takes one column.
        put_code(user_output, Shown),
        (   Next = _-0,
            Next \== Place
        ->  write(user_output, ' \r') % The cursor stays in a full row until more is written.
        ;   true
        )
    ),
    draw(Codes, Columns, Next, End).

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

code_width(Code, Width) :-
    (   Code >= 0x300,
        width_range(Low, High, Special),
        between(Low, High, Code)
    ->  Width = Special
    ;   Width = 1
    ).

% The main blocks of combining marks, and of East Asian characters and emoji.
width_range(0x0300, 0x036F, 0).
width_range(0x0591, 0x05BD, 0).
width_range(0x064B, 0x065F, 0).
width_range(0x1AB0, 0x1AFF, 0).
width_range(0x1DC0, 0x1DFF, 0).
width_range(0x200B, 0x200F, 0).
width_range(0x20D0, 0x20FF, 0).
width_range(0x3099, 0x309A, 0).
width_range(0xFE00, 0xFE0F, 0).
width_range(0xFE20, 0xFE2F, 0).
width_range(0xFEFF, 0xFEFF, 0).
width_range(0x1100, 0x115F, 2).
width_range(0x2E80, 0xA4CF, 2).
width_range(0xAC00, 0xD7A3, 2).
width_range(0xF900, 0xFAFF, 2).
width_range(0xFE30, 0xFE6F, 2).
width_range(0xFF01, 0xFF60, 2).
width_range(0xFFE0, 0xFFE6, 2).
width_range(0x1F300, 0x1F64F, 2).
width_range(0x1F680, 0x1F6FF, 2).
width_range(0x1F900, 0x1FAFF, 2).
width_range(0x20000, 0x3FFFD, 2).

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
