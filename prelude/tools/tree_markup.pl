% tree_markup.pl: a worded tree (see tree_drawing.pl) for Graphviz or LaTeX, which lay it out.
:- module(tree_markup, [write_dot/3, write_latex/3]).
:- import_only.

:- use_module(tree_svg).

write_dot(Stream, Tree, Remark) :-
    escaped(dot_code, Remark, Caption),
    format(Stream, 'digraph search_tree {~n  ordering=out; label="~w";~n  \c
                    node [shape=box, fontname=monospace];~n  \c
                    edge [arrowhead=none, fontname=monospace];~n', [Caption]),
    dot_node(Stream, none, Tree, 1, _),
    format(Stream, '}~n', []).

dot_node(Stream, Parent, tree(Label, Kind, Lines, Children), Number, Next) :-
    maplist(escaped(dot_code), [Label|Lines], [Edge|Rows]),
    atomic_list_concat(Rows, '\\n', Text),
    style(Kind, Fill, Stroke, _),
    line_style(Kind, Style),
    format(Stream, '  n~d [label="~w", style="rounded,filled,~w", fillcolor="~w", color="~w"];~n',
           [Number, Text, Style, Fill, Stroke]),
    (   Parent == none
    ->  true
    ;   format(Stream, '  n~d -> n~d [label="~w", style=~w];~n', [Parent, Number, Edge, Style])
    ),
    First is Number + 1,
    foldl(dot_node(Stream, Number), Children, First, Next).

% Graphviz reads entities even in a plain label.
dot_code(Code, Text) :-
    (   memberchk(Code-Text, [0'"-'\\"', 0'\\-'\\\\', 0'&-'&amp;'])
    ->  true
    ;   char_code(Text, Code)
    ).

% A whole document, whose one page is as large as the tree. The forest can be copied out of it.
write_latex(Stream, Tree, Remark) :-
    format(Stream, '\\documentclass{article}~n\\usepackage[T1]{fontenc}~n\\usepackage{forest}~n\c
                    % A character that LaTeX does not know is shown by its number.~n\c
                    \\newcommand\\unichar[2]{\\ifcsname u8:\\detokenize{#1}\\endcsname#1\c
                    \\else U+#2\\fi}~n\c
                    \\begin{document}~n\\setbox0\\hbox{\\begin{tabular}{c}~n\\begin{forest}~n\c
                    for tree={draw, rounded corners, align=center, font=\\ttfamily\\small, \c
                    parent anchor=south, child anchor=north}~n', []),
    latex_node(Stream, 0, Tree),
    escaped(latex_code, Remark, Caption),
    format(Stream, '~n\\end{forest}\\\\~n{~w}~n\\end{tabular}}~n\c
                    \\hoffset=-0.8in \\voffset=-0.8in~n\c
                    \\pdfpagewidth=\\dimexpr\\wd0+0.4in\\relax~n\c
                    \\pdfpageheight=\\dimexpr\\ht0+\\dp0+0.4in\\relax~n\c
                    \\shipout\\box0~n\\end{document}~n', [Caption]).

% An edge's label heads the node below it, where forest keeps it clear of its neighbours.
latex_node(Stream, Indent, tree(Label, Kind, Lines, Children)) :-
    maplist(escaped(latex_code), [Label|Lines], [Edge|Rows]),
    atomic_list_concat(Rows, '\\\\', Text),
    format(Stream, '~N~*c[{', [Indent, 32]),
    ( Edge == '' -> true ; format(Stream, '\\textsl{~w}\\\\\\hline ', [Edge]) ),
    line_style(Kind, Style),
    format(Stream, '~w}, ~w, edge=~w', [Text, Style, Style]),
    ( Kind == success -> write(Stream, ', very thick') ; true ),
    Deeper is Indent + 2,
    maplist(latex_node(Stream, Deeper), Children),
    write(Stream, ']').

% Braces keep a character out of a ligature, and from being read as an option of what precedes it.
latex_code(Code, Text) :-
    (   Code > 127
    ->  format(atom(Text), '\\unichar{~c}{~16R}', [Code, Code])
    ;   memberchk(Code, `_%&#$`)
    ->  format(atom(Text), '\\~c', [Code])
    ;   memberchk(Code, `\\{}^~"`)
    ->  format(atom(Text), '\\symbol{~d}', [Code])
    ;   memberchk(Code-Text, [39-'\\textquotesingle{}', 96-'\\textasciigrave{}'])
    ->  true
    ;   memberchk(Code, `[]<>,-*`)
    ->  format(atom(Text), '{~c{}}', [Code])
    ;   char_code(Text, Code)
    ).

escaped(Escape, Text, Escaped) :-
    string_codes(Text, Codes),
    maplist(Escape, Codes, Pieces),
    atomic_list_concat(Pieces, Escaped).

line_style(Kind, Style) :-
    ( style(Kind, _, _, none) -> Style = solid ; Style = dashed ).
