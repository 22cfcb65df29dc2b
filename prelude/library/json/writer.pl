% writer.pl: a term as JSON, in SWI-Prolog's layout. For a Form, see json.pl.
%
% The term first becomes a tree of word(Atomic), text(Atomic), pair(Key, Tree) and
% group(Open, Trees, Close), so nothing is written of one that has a fault.
:- module(json_writer, ['$write_json'/3, '$json_tree'/3]).
:- import_only.

'$write_json'(Stream, Form, Term) :-
    '$json_tree'(Form, Term, Tree),
    arg(4, Form, Options),
    option(width(Width), Options, 72),
    option(step(Step), Options, 2),
    option(tab(Tab), Options, 8),
    must_be(list(nonneg), [Width, Step, Tab]),
    write_tree(Tree, 0, layout(Width, Step, Tab), Stream).

'$json_tree'(Form, Term, Tree) :-
    must_be(acyclic, Term),
    tree(Form, Term, Tree).

tree(Form, Term, Tree) :-
    Form = form(_, _, Constants, Options),
    (   var(Term)
    ->  instantiation_error(Term)
    ;   member(Name-Constant, Constants),
        Constant == Term
    ->  Tree = word(Name)
    ;   integer(Term)
    ->  Tree = word(Term)
    ;   number(Term),
        abs(Term) < inf
    ->  Float is float(Term),
        Tree = word(Float)
    ;   is_list(Term)
    ->  Tree = group('[', Trees, ']'),
        maplist(tree(Form), Term, Trees)
    ;   ( atom(Term) ; string(Term) )
    ->  Tree = text(Term)
    ;   object_pairs(Term, Options, Pairs)
    ->  Tree = group('{', Trees, '}'),
        maplist(pair(Form), Pairs, Trees)
    ;   Term = #(Inner)
    ->  ( ( atom(Inner) ; string(Inner) ) -> Text = Inner ; term_string(Inner, Text) ),
        Tree = text(Text)
    ;   option(serialize_unknown(true), Options)
    ->  format(string(Text), "~w", [Term]),
        Tree = text(Text)
    ;   type_error(json_term, Term)
    ).

object_pairs(json(Pairs), _, Pairs) :-
    is_list(Pairs).
object_pairs(Dict, Options, Pairs) :-
    is_dict(Dict),
    dict_pairs(Dict, Tag, Own),
    (   atom(Tag),
        option(tag(Key), Options),
        Key \== ''
    ->  Pairs = [Key-Tag|Own]
    ;   Pairs = Own
    ).

pair(Form, Pair, pair(Key, Tree)) :-
    must_be(nonvar, Pair),
    (   ( memberchk(Pair, [Key=Value, Key-Value]) ; Pair =.. [Key, Value] )
    ->  must_be(atomic, Key),
        tree(Form, Value, Tree)
    ;   type_error(pair, Pair)
    ).

write_tree(word(Word), _, _, Stream) :-
    write(Stream, Word).
write_tree(text(Text), _, _, Stream) :-
    ( number(Text) -> number_codes(Text, Codes) ; atom_codes(Text, Codes) ),
    escaped(Codes, Escaped),
    format(Stream, "\"~s\"", [Escaped]).
write_tree(pair(Key, Tree), Indent, Layout, Stream) :-
    write_tree(text(Key), Indent, Layout, Stream),
    put_char(Stream, :),
    write_tree(Tree, Indent, Layout, Stream).
write_tree(group(Open, Trees, Close), Indent, Layout, Stream) :-
    ( line_position(Stream, Indent) -> true ; put_char(Stream, ' ') ),
    put_char(Stream, Open),
    Layout = layout(Width, Step, Tab),
    Room is Width - Indent,
    (   Trees == []
    ->  true
    ;   ( Width =:= 0 ; fit(group(Open, Trees, Close), Room, _) )
    ->  items(Trees, put_char(Stream, ' '), Indent, layout(0, Step, Tab), Stream),
        ( Close == ']' -> put_char(Stream, ' ') ; true )
    ;   Inner is Indent + Step,
        new_line(Stream, Inner, Tab),
        items(Trees, new_line(Stream, Inner, Tab), Inner, Layout, Stream),
        new_line(Stream, Indent, Tab)
    ),
    put_char(Stream, Close).

items([Tree|Trees], Gap, Indent, Layout, Stream) :-
    write_tree(Tree, Indent, Layout, Stream),
    (   Trees == []
    ->  true
    ;   put_char(Stream, ','),
        call(Gap),
        items(Trees, Gap, Indent, Layout, Stream)
    ).

new_line(Stream, Indent, Tab) :-
    ( Tab > 1 -> divmod(Indent, Tab, Tabs, Spaces) ; Tabs-Spaces = 0-Indent ),
    format(Stream, "~n~*c~*c", [Tabs, 0'\t, Spaces, 32]).

% fit(+Tree, +Room, -Left): counts as SWI-Prolog does, which is not quite what is written.
fit(word(Word), Room, Left) :-
    string_length(Word, Length),
    Left is Room - Length,
    Left >= 0.
fit(text(Text), Room, Left) :-
    fit(word(Text), Room - 2, Left).
fit(pair(Key, Tree), Room, Left) :-
    fit(text(Key), Room - 2, Rest),
    fit(Tree, Rest, Left).
fit(group(_, Trees, _), Room, Left) :-
    ( Trees == [] -> fit(text(''), Room, Left) ; foldl(fit_item, Trees, Room, Left) ).

fit_item(Tree, Room, Left) :-
    Rest is Room - 2,
    Rest >= 0,
    fit(Tree, Rest, Left).

% "</" is escaped too, so that the text cannot end a script in a web page.
escaped([], []).
escaped([Code|Codes], Escaped) :-
    (   escape(Code, Letter)
    ->  Escaped = [0'\\, Letter|More]
    ;   Code < 32
    ->  format(codes(Escaped, More), "\\u~`0t~16r~6|", [Code])
    ;   Code == 0'<,
        Codes = [0'/|_]
    ->  Escaped = [Code, 0'\\|More]
    ;   Escaped = [Code|More]
    ),
    escaped(Codes, More).

escape(0'", 0'").
escape(0'\\, 0'\\).
escape(0'\b, 0'b).
escape(0'\f, 0'f).
escape(0'\n, 0'n).
escape(0'\r, 0'r).
escape(0'\t, 0't).
