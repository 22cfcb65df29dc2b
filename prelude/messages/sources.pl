% sources.pl: the text of every loaded file, and finding things in it.
%
% A place is place(Source, Line, From, To), where From and To count characters from the start of
% the text. Source is the absolute name of a file, or text(Text) for a query. Running code keeps
% only the place where each clause starts: a goal or a variable is found by reading the clause
% again, so only a program that gets a message pays for it.
:- module(sources,
          [ keep_source/2, keep_source_module/2, keep_query/1, latest_query/1, source_text/2,
            text_before/4, source_line/4, line_after/5, occurs_in_source/1, starts_a_source_line/1,
            show_files_from/1, shown_file_name/2, asked_file_name/2, read_again/4,
            layout_in_file/2, part_layout/4, argument_layout/5, span_place/3, variable_place/3,
            clause_around/2
          ]).
:- import_only.


% The text is an atom, so that looking it up does not copy it.
:- dynamic kept_text/2.
:- dynamic read_in/3.   % File, Offset, Module: from there on; the last part first
:- dynamic latest_query/1, latest_clause/1.
:- dynamic shown_from/1.

keep_source(File, String) :-
    atom_string(Text, String),
    '$hold',
    retractall(kept_text(File, _)),
    retractall(read_in(File, _, _)),
    assertz(kept_text(File, Text)),
    '$lift'.

% File is read with the syntax of the present source module, from Offset on.
keep_source_module(File, Offset) :-
    '$source_module'(Module),
    asserta(read_in(File, Offset, Module)).

% module_at(+Place, -Module): the text at Place was read with the syntax of Module.
module_at(place(Source, _, Offset, _), Module) :-
    (   read_in(Source, From, Found),
        From =< Offset
    ->  Module = Found
    ;   '$source_module'(Module)
    ).

keep_query(Text) :-
    string_concat(Text, "\n.", Ended),
    '$replace'(latest_query(_), latest_query(place(text(Ended), 1, 0, 0))).

occurs_in_source(Piece) :-
    kept_text(_, Text),
    sub_atom(Text, _, _, _, Piece),
    !.

starts_a_source_line(Piece) :-
    (   kept_text(_, Text),
        sub_atom(Text, 0, _, _, Piece)
    ->  true
    ;   atom_concat('\n', Piece, Later),
        occurs_in_source(Later)
    ).

text_before(Source, Offset, Reach, Preceding) :-
    source_text(Source, Text),
    Length is min(Reach, Offset),
    Start is Offset - Length,
    sub_string(Text, Start, Length, _, Preceding).

source_text(text(Text), Text) :-
    !.
source_text(File, Text) :-
    kept_text(File, Text).

show_files_from(Directory) :-
    asserta(shown_from(Directory)).

% A file is shown from the directory given above, or else the working one, if it is inside it. Once
% one is given, the reader is a student, who is not to see where the teacher keeps any other file.
shown_file_name(File, Shown) :-
    (   ( shown_from(Directory) ; absolute_file_name('.', Directory) ),
        name_below(Directory, File, Relative)
    ->  Shown = Relative
    ;   shown_from(_)
    ->  file_base_name(File, Shown)
    ;   Shown = File
    ).

% asked_file_name(+File, -Shown): a name from an error stays as it is, but for a given directory.
asked_file_name(File, Shown) :-
    (   shown_from(Directory),
        name_below(Directory, File, Relative)
    ->  Shown = Relative
    ;   Shown = File
    ).

name_below(Directory, File, Relative) :-
    atom_concat(Directory, /, Prefix),
    atom_concat(Prefix, Relative, File).

% source_line(+Source, +Offset, -Before, -After): the two halves of the line around Offset.
source_line(Source, Offset, Before, After) :-
    source_text(Source, Text),
    string_length(Text, Length),
    Offset =< Length,
    line_before(Source, Offset, 256, Before),
    window(Text, Offset, 256, Following),
    split_string(Following, "\n", "", [After|_]).

line_before(Source, Offset, Reach, Before) :-
    text_before(Source, Offset, Reach, Preceding),
    split_string(Preceding, "\n", "", Lines),
    (   Lines = [_],
        Offset > Reach
    ->  Further is Reach * 8,
        line_before(Source, Offset, Further, Before)
    ;   last(Lines, Before)
    ).

window(Text, Offset, Reach, Window) :-
    string_length(Text, Length),
    Size is min(Reach, Length - Offset),
    sub_string(Text, Offset, Size, _, Window).

% variable_place(+Start, +Name, -Place): where a variable first occurs in the clause at Start.
variable_place(Start, Name, Place) :-
    '$replace'(latest_clause(_), latest_clause(Start)),
    (   read_again(Start, Clause, Layout, Names),
        memberchk(Name = Variable, Names),
        part_layout(Clause, Layout, Part, Span),
        Part == Variable
    ->  span_place(Start, Span, Place)
    ;   Place = Start
    ).

% clause_around(+Place, -Start): the way back from the place that variable_place/3 gave last.
clause_around(place(Source, _, From, _), Start) :-
    latest_clause(Start),
    Start = place(Source, _, Offset, _),
    Offset =< From.

% part_layout(+Term, +Layout, -Part, -PartLayout): each subterm, from left to right.
part_layout(Term, parentheses_term_position(_, _, Layout), Part, PartLayout) :-
    !,
    part_layout(Term, Layout, Part, PartLayout).
part_layout(Term, Layout, Term, Layout).
part_layout(Term, Layout, Part, PartLayout) :-
    compound(Term),
    argument_layout(_, Term, Layout, Argument, ArgumentLayout),
    part_layout(Argument, ArgumentLayout, Part, PartLayout).

% The layouts are those of the option subterm_positions of read_term/2.
argument_layout(Index, Term, parentheses_term_position(_, _, Layout), Argument, Inner) :-
    argument_layout(Index, Term, Layout, Argument, Inner).
argument_layout(Index, Term, term_position(_, _, _, _, Layouts), Argument, Layout) :-
    nth1(Index, Layouts, Layout),
    arg(Index, Term, Argument).
argument_layout(1, Dict, dict_position(_, _, From, To, _), Tag, From-To) :-
    is_dict(Dict, Tag).
argument_layout(Index, Dict, dict_position(_, _, _, _, Entries), Value, Layout) :-
    member(key_value_position(_, _, _, _, Key, _, Layout), Entries),
    '$dict_position'(Key, Dict, Index),
    arg(Index, Dict, Value).
argument_layout(1, {Argument}, brace_term_position(_, _, Layout), Argument, Layout).
argument_layout(1, [Head|_], list_position(_, _, [Layout|_], _), Head, Layout).
argument_layout(2, [_|Tail], list_position(From, To, [_|Layouts], End), Tail, Layout) :-
    (   Layouts == []
    ->  Layout = End
    ;   Layout = list_position(From, To, Layouts, End)
    ).

% Reads from a window of the text, and widens it only for a clause that does not fit.
read_again(Start, Clause, Layout, Names) :-
    Start = place(Source, _, Offset, _),
    source_text(Source, Text),
    module_at(Start, Module),
    Options = [module(Module), subterm_positions(Layout), variable_names(Names)],
    member(Reach, [1024, 65536, 4194304]),
    window(Text, Offset, Reach, Window),
    setup_call_cleanup(open_string(Window, Stream),
                       catch(read_term(Stream, Clause, Options), error(_, _), fail),
                       close(Stream)),
    !.

% As the Layout of read_again/4, but counted from the start of the file.
layout_in_file(Start, Layout) :-
    read_again(Start, _, Relative, _),
    Start = place(_, _, Offset, _),
    shifted(Offset, Relative, Layout).

shifted(Offset, Layout, Shifted) :-
    (   integer(Layout)
    ->  Shifted is Layout + Offset
    ;   Layout =.. [Name|Parts],
        maplist(shifted(Offset), Parts, ShiftedParts),
        Shifted =.. [Name|ShiftedParts]
    ).

span_place(place(Source, FirstLine, Offset, _), Layout, place(Source, Line, From, To)) :-
    arg(1, Layout, Start),
    arg(2, Layout, End),
    From is Offset + Start,
    To is Offset + End,
    source_text(Source, Text),
    line_after(Text, Offset, Start, FirstLine, Line).

% line_after(+Text, +Offset, +Length, +FirstLine, -Line): Offset is on FirstLine, and Line is
% Length characters further on.
line_after(Text, Offset, Length, FirstLine, Line) :-
    sub_string(Text, Offset, Length, _, Skipped),
    split_string(Skipped, "\n", "", Lines),
    length(Lines, Count),
    Line is FirstLine + Count - 1.
