% pprint.pl: a large term on several lines. What fits on its line stays there, and what does not
% gets a line for each argument.
:- module(pprint, [print_term/2]).

%!  print_term(@Term, +Options) is det.
%   Writes Term within right_margin(Column), which is 72. The other options are output(Stream),
%   left_margin(Column), indent_arguments(Columns), operators(Bool), write_options(List),
%   tab_width(Columns), fullstop(Bool) and nl(Bool).
print_term(Term, Options) :-
    current_output(Current),
    option(output(Stream), Options, Current),
    option(left_margin(Left), Options, 0),
    option(right_margin(Right), Options, 72),
    option(tab_width(Tab), Options, 8),
    must_be(list(nonneg), [Left, Right, Tab]),
    option(indent_arguments(Indent), Options, auto),
    option(write_options(Given), Options, [quoted(true), numbervars(true), portray(true)]),
    ( option(operators(false), Options) -> Write = [ignore_ops(true)|Given] ; Write = Given ),
    (   acyclic_term(Term)
    ->  \+ \+ ( variable_names(Term, Names),
                lay_out(Term, 1200, Left, style(Stream, Right, Indent, Names, Write, Tab)) )
    ;   write_term(Stream, Term, Write)
    ),
    ( option(fullstop(true), Options) -> write(Stream, '.') ; true ),
    ( option(nl(true), Options) -> nl(Stream) ; true ).

variable_names(Term, Names) :-
    term_variables(Term, Variables),
    copy_term(Variables-Term, Numbered-Copy, _),
    numbervars(Copy, 0, _, [singletons(true)]),
    maplist(named, Numbered, Variables, Names).

named(Numbered, Variable, Name = Variable) :-
    (   Numbered == '$VAR'('_')
    ->  Name = '_'
    ;   format(atom(Name), "~W", [Numbered, [numbervars(true)]])
    ).

lay_out(Term, Priority, Column, Style) :-
    Style = style(Stream, Right, _, Names, Write, _),
    Options = [priority(Priority), variable_names(Names)|Write],
    Room is max(0, Right - Column),
    (   compound(Term),
        Term \= '$VAR'(_),
        \+ write_length(Term, _, [max_length(Room)|Options]),
        break(Term, Priority, Column, Style)
    ->  true
    ;   write_term(Stream, Term, Options)
    ).

break([First|Others], _, Column, Style) :-
    !,
    put(Style, "[ ", []),
    Inner is Column + 2,
    lay_out(First, 999, Inner, Style),
    elements(Others, Column, Inner, Style),
    new_line(Column, Style),
    put(Style, "]", []).
break(Term, Priority, Column, Style) :-
    compound_name_arguments(Term, Name, [Left, Right]),
    arg(5, Style, Write),
    \+ memberchk(ignore_ops(true), Write),
    current_op(Own, Type, user:Name),
    memberchk(Type-Less, [xfx-(1-1), xfy-(1-0), yfx-(0-1)]),
    \+ ( member(Side, [Left, Right]), atom(Side), current_op(_, _, user:Side) ),
    !,
    (   Own > Priority
    ->  put(Style, "( ", []),
        Inner is Column + 2,
        break(Term, Own, Inner, Style),
        new_line(Column, Style),
        put(Style, ")", [])
    ;   Less = LeftLess-RightLess,
        LeftPriority is Own - LeftLess,
        RightPriority is Own - RightLess,
        lay_out(Left, LeftPriority, Column, Style),
        (   Name == (',')
        ->  put(Style, ",", []),
            Inner = Column
        ;   put(Style, " ~q", [Name]),
            Inner is Column + 2
        ),
        new_line(Inner, Style),
        lay_out(Right, RightPriority, Inner, Style)
    ).
break(Term, _, Column, Style) :-
    \+ is_dict(Term),
    compound_name_arguments(Term, Name, [First|Others]),
    format(atom(Opening), "~q(", [Name]),
    put(Style, "~w", [Opening]),
    arg(3, Style, Indent),
    (   integer(Indent)
    ->  Inner is Column + Indent,
        new_line(Inner, Style)
    ;   atom_length(Opening, Width),
        Inner is Column + Width
    ),
    lay_out(First, 999, Inner, Style),
    elements(Others, Column, Inner, Style),
    put(Style, ")", []).

elements(List, Column, Inner, Style) :-
    (   List == []
    ->  true
    ;   nonvar(List),
        List = [Next|Others]
    ->  put(Style, ",", []),
        new_line(Inner, Style),
        lay_out(Next, 999, Inner, Style),
        elements(Others, Column, Inner, Style)
    ;   new_line(Column, Style),
        put(Style, "| ", []),
        lay_out(List, 999, Inner, Style)
    ).

new_line(Column, Style) :-
    arg(6, Style, Tab),
    ( Tab > 1 -> divmod(Column, Tab, Tabs, Spaces) ; Tabs-Spaces = 0-Column ),
    put(Style, "~n~*c~*c", [Tabs, 0'\t, Spaces, 32]).

put(Style, Format, Arguments) :-
    arg(1, Style, Stream),
    format(Stream, Format, Arguments).
