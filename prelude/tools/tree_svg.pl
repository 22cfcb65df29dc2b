% tree_svg.pl: a worded tree (see tree_drawing.pl) as an SVG picture.
%
% Each subtree has a column of its own, and its root stands over its children.
:- module(tree_svg, [write_svg/3, style/4]).
:- import_only.

:- use_module(widths).

% style(?Kind, ?Fill, ?Stroke, ?Dashes)
style(goals, '#eef3fb', '#34558b', none).
style(success, '#dcf3df', '#1e7a34', none).
style(proved, '#ffffff', '#1e7a34', none).
style(failure, '#fde6e4', '#b3261e', none).
style(cut, '#fff4dc', '#9a6700', '6 4').
style(unexplored, '#f4f4f4', '#666666', '6 4').

% In pixels.
size(character, 10).
size(line, 21).
size(padding, 8).
size(gap, 24).
size(edge, 66).

write_svg(Stream, Tree, Remark) :-
    measure(Tree, Box),
    Box = box(_, _, _, _, _, TreeWidth, TreeHeight, _),
    size(gap, Gap),
    text_width(Remark, RemarkWidth),
    Width is max(TreeWidth, RemarkWidth + Gap) + Gap,
    ( Remark == "" -> Height is TreeHeight + 2 * Gap ; Height is TreeHeight + 4 * Gap ),
    format(Stream, '<svg xmlns="http://www.w3.org/2000/svg" width="~d" height="~d" \c
                    viewBox="0 0 ~d ~d" font-family="DejaVu Sans Mono, Menlo, Consolas, \c
                    monospace" font-size="16" text-anchor="middle">~n\c
                    <rect width="100%" height="100%" fill="white"/>~n',
           [Width, Height, Width, Height]),
    Left is (Width - TreeWidth) // 2,
    draw(Stream, Box, Left, Gap),
    Middle is Width // 2,
    Bottom is Height - Gap,
    ( Remark == "" -> true ; draw_text(Stream, Middle, Bottom, 'fill="#666666"', Remark) ),
    format(Stream, '</svg>~n', []).

measure(tree(Label, Kind, Lines, Children),
        box(Label, Kind, Lines, Width, Height, TreeWidth, TreeHeight, Boxes)) :-
    maplist(text_width, [Label|Lines], [LabelWidth|Widths]),
    maplist(size, [line, padding, gap, edge], [Line, Padding, Gap, Edge]),
    max_list(Widths, Widest),
    length(Lines, Count),
    Width is Widest + 3 * Padding,
    Height is Count * Line + 2 * Padding,
    maplist(measure, Children, Boxes),
    row_width(Boxes, RowWidth),
    TreeWidth is max(RowWidth, max(Width, LabelWidth) + Gap),
    findall(Reach, ( member(Box, Boxes), arg(7, Box, Below), Reach is Edge + Below ), Reaches),
    max_list([0|Reaches], Furthest),
    TreeHeight is Height + Furthest.

row_width(Boxes, Width) :-
    maplist(arg(6), Boxes, Widths),
    sum_list(Widths, Width).

text_width(Text, Width) :-
    text_columns(Text, Columns),
    size(character, Character),
    Width is Columns * Character.

draw(Stream, box(_, Kind, Lines, Width, Height, TreeWidth, _, Boxes), Left, Top) :-
    Middle is Left + TreeWidth // 2,
    Bottom is Top + Height,
    row_width(Boxes, RowWidth),
    Start is Middle - RowWidth // 2,
    foldl(draw_child(Stream, Middle, Bottom), Boxes, Start, _),
    style(Kind, Fill, Stroke, Dashes),
    Corner is Middle - Width // 2,
    format(Stream, '<rect x="~d" y="~d" width="~d" height="~d" rx="8" fill="~w" stroke="~w" \c
                    stroke-width="1.5" stroke-dasharray="~w"/>~n',
           [Corner, Top, Width, Height, Fill, Stroke, Dashes]),
    maplist(size, [line, padding], [Line, Padding]),
    forall(nth1(Number, Lines, Text),
           (   Baseline is Top + Padding + Number * Line - 5,
               ( Number =:= 1 -> Look = 'font-weight="bold"' ; Look = 'fill="#444444"' ),
               draw_text(Stream, Middle, Baseline, Look, Text)
           )).

% An edge slants to the child's column, and then drops behind its label.
draw_child(Stream, FromX, FromY, Box, Left, Right) :-
    Box = box(Label, Kind, _, _, _, TreeWidth, _, _),
    Right is Left + TreeWidth,
    Middle is Left + TreeWidth // 2,
    size(edge, Edge),
    Top is FromY + Edge,
    Bend is Top - 40,
    style(Kind, _, _, Dashes),
    format(Stream, '<path d="M~d ~d L~d ~d V~d" fill="none" stroke="#777777" stroke-width="1.5" \c
                    stroke-dasharray="~w"/>~n', [FromX, FromY, Middle, Bend, Top, Dashes]),
    (   Label == ""
    ->  true
    ;   Behind is Middle - 4,
        LabelTop is Top - 32,
        Baseline is Top - 16,
        format(Stream, '<rect x="~d" y="~d" width="8" height="22" fill="white"/>~n',
               [Behind, LabelTop]),
        draw_text(Stream, Middle, Baseline, 'font-size="15" fill="#34558b"', Label)
    ),
    draw(Stream, Box, Left, Top).

draw_text(Stream, X, Y, Look, Text) :-
    format(Stream, '<text x="~d" y="~d" ~w>', [X, Y, Look]),
    string_codes(Text, Codes),
    forall(member(Code, Codes), put_escaped(Stream, Code)),
    format(Stream, '</text>~n', []).

put_escaped(Stream, Code) :-
    (   memberchk(Code-Entity, [0'<-lt, 0'>-gt, 0'&-amp])
    ->  format(Stream, '&~w;', [Entity])
    ;   put_code(Stream, Code)
    ).
