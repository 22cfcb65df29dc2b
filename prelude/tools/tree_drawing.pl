% tree_drawing.pl: putting a search tree into words, and drawing it as text or as a picture.
%
% Every format draws the worded tree: tree(Label, Kind, Lines, Children), where Label belongs to
% the edge from its parent.
:- module(tree_drawing, [draw_tree/3, ending_remark/2, edge_label/2]).
:- import_only.

:- use_module(tree_markup).
:- use_module(tree_svg).

longest_line(56).  % In a picture.

% draw_tree(+Format, +Stream, +SearchTree)
draw_tree(Format, Stream, search_tree(Root, Ending)) :-
    worded(Format, Root, Tree),
    ending_remark(Ending, Full),
    ( Format == text -> Remark = Full ; printable(Full, Remark) ),
    draw(Format, Stream, Tree, Remark).

ending_remark(Ending, Remark) :-
    (   reason(Ending, Words, Value)
    ->  format(string(Reason), Words, [Value]),
        format(string(Remark), "Stopped short: ~w.", [Reason])
    ;   Remark = ""
    ).

draw(text, Stream, Tree, Remark) :-
    write_branch(Stream, Tree, "", ""),
    ( Remark == "" -> true ; format(Stream, "~w~n", [Remark]) ).
draw(svg, Stream, Tree, Remark) :- write_svg(Stream, Tree, Remark).
draw(dot, Stream, Tree, Remark) :- write_dot(Stream, Tree, Remark).
draw(latex, Stream, Tree, Remark) :- write_latex(Stream, Tree, Remark).

reason(depth(Count), "the search goes deeper than ~d steps", Count).
reason(nodes(Count), "the tree has more than ~d nodes", Count).
reason(answers(Count), "the search was ended at answer ~d", Count).
reason(exception(Text), "the exception ~w was not caught", Text).

worded(Format, node(Kind, _, Edge, FullLines, Nodes), tree(Label, Kind, Lines, Children)) :-
    edge_label(Edge, FullLabel),
    (   Format == text
    ->  Label-Lines = FullLabel-FullLines
    ;   maplist(shortened, [FullLabel|FullLines], [Label|Lines])
    ),
    maplist(worded(Format), Nodes, Children).

edge_label(edge(Choices, Bindings), Label) :-
    maplist(choice_text, Choices, Texts),
    append(Texts, Bindings, Parts),
    atomic_list_concat(Parts, ', ', Label).

choice_text(Choice, Text) :-
    (   Choice = clause(_:Line)
    ->  format(string(Text), "line ~d", [Line])
    ;   Choice = from(First)
    ->  choice_text(First, Start),
        string_concat(Start, " and later", Text)
    ;   Choice == other_answers
    ->  Text = "other answers"
    ;   Text = Choice
    ).

shortened(Text, Short) :-
    longest_line(Longest),
    (   sub_string(Text, 0, Longest, After, Start),
        After > 3
    ->  string_concat(Start, "...", Kept)
    ;   Kept = Text
    ),
    printable(Kept, Short).

% No format of pictures has a way to write the codes that this replaces.
printable(Text, Printable) :-
    string_codes(Text, Codes),
    maplist(printable_code, Codes, Replaced),
    string_codes(Printable, Replaced).

printable_code(Code, Printable) :-
    (   ( Code < 32 ; between(0xD800, 0xDFFF, Code) ; memberchk(Code, [127, 0xFFFE, 0xFFFF]) )
    ->  Printable = 0xFFFD
    ;   Printable = Code
    ).

write_branch(Stream, tree(Label, Kind, Lines, Children), Lead, Indent) :-
    format(Stream, "~N~w", [Lead]),
    ( string_length(Label, 0) -> true ; format(Stream, "[~w] ", [Label]) ),
    (   Kind == success,
        Lines = [Word, First|Rest]
    ->  atomic_list_concat([First|Rest], ', ', Answer),
        format(Stream, "~w: ~w~n", [Word, Answer])
    ;   atomic_list_concat(Lines, ', ', Text),
        format(Stream, "~w~n", [Text])
    ),
    write_children(Children, Stream, Indent).

write_children([], _, _).
write_children([Child|Children], Stream, Indent) :-
    ( Children == [] -> Marks = ["`- ", "   "] ; Marks = ["|- ", "|  "] ),
    maplist(string_concat(Indent), Marks, [Lead, Below]),
    write_branch(Stream, Child, Lead, Below),
    write_children(Children, Stream, Indent).
