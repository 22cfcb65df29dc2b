% prompt_display.pl: showing the line that is being edited, over as many rows as it takes.
%
% A line is line(Before, After): the codes before the cursor, nearest first, and those after it.
% A view is view(Prompt, Line, Columns, Row-Column): what the screen shows, and where its cursor is,
% counted from the start of the prompt.
:- module(prompt_display,
          [open_view/3, update_view/4, close_view/2, line_codes/2, write_choices/1]).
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
