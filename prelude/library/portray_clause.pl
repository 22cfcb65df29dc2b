% portray_clause.pl: writing a clause as a person would lay it out.
%
% Variables are first bound to '$VAR'(Name). The text is made in a string, whose column tells each
% part how far to indent its later lines.
:- module(portray_clause, [portray_clause/1, portray_clause/2, portray_clause/3]).

:- use_module(goal_terms).

%!  portray_clause(+Clause) is det.
%!  portray_clause(+Stream, +Clause) is det.
%   Writes Clause with one goal on each line, letters for its variables, and a full stop.
portray_clause(Clause) :-
    current_output(Stream),
    portray_clause(Stream, Clause).

portray_clause(Stream, Clause) :-
    portray_clause(Stream, Clause, []).

%!  portray_clause(+Stream, +Clause, +Options) is det.
%   As portray_clause/2, with the options variable_names(Bindings) and indent(Columns), and those
%   of write_term/2 that say how a term looks.
portray_clause(Stream, Clause, Options) :-
    option(variable_names(Bindings), Options, []),
    option(indent(Indent), Options, 0),
    must_be(list, Bindings),
    must_be(nonneg, Indent),
    copy_term_nat(Clause-Bindings, Copy-Named),
    exclude(is_layout_option, Options, Style),
    \+ \+ ( b_setval('$clause_style', Style),
            maplist(give_name, Named),
            name_variables(Copy),
            with_output_to(string(Text), ( tab(Indent), write_clause(Copy) )),
            (   sub_atom(Text, _, 1, 0, Last),
                is_symbol(Last)
            ->  format(Stream, "~w .~n", [Text])
            ;   format(Stream, "~w.~n", [Text])
            )
          ).

is_layout_option(Option) :-
    member(Own, [variable_names(_), indent(_), priority(_), fullstop(_), nl(_)]),
    option(Own, [Option]).

give_name(Binding) :-
    (   Binding = (Name = Value), atom(Name)
    ->  ignore(( var(Value), Value = '$VAR'(Name) ))
    ;   type_error(variable_assignment, Binding)
    ).

name_variables(Term) :-
    (   acyclic_term(Term)
    ->  term_singletons(Term, Singletons),
        maplist(=('$VAR'('_')), Singletons)
    ;   true
    ),
    term_variables(Term, Variables),
    findall(Name, ( Variables \== [], acyclic_term(Term), sub_term(Part, Term),
                    given_name(Part, Name) ), Names),
    sort(Names, Taken),
    foldl(name_variable(Taken), Variables, 0, _).

given_name(Term, Name) :-
    nonvar(Term),
    Term = '$VAR'(Name),
    atom(Name).

name_variable(Taken, Variable, Number, Next) :-
    format(atom(Name), "~w", ['$VAR'(Number)]),
    Following is Number + 1,
    (   memberchk(Name, Taken)
    ->  name_variable(Taken, Variable, Following, Next)
    ;   Variable = '$VAR'(Name),
        Next = Following
    ).

write_clause(Term) :-
    cyclic_term(Term),
    !,
    write_term(Term, [cycles(true), quoted(true), numbervars(true), spacing(next_argument)]).
write_clause((Head :- true)) :-
    !,
    write_plain(Head, 1199).
write_clause(Rule) :-
    compound(Rule),
    compound_name_arguments(Rule, Neck, [Head, Body]),
    memberchk(Neck, [:-, -->, =>]),
    !,
    column(Column),
    write_plain(Head, 1199),
    format(" ~w", [Neck]),
    new_line(Column + 4),
    write_body(Body).
write_clause(Directive) :-
    memberchk(Directive-Sign, [(:- Goal)-':- ', (?- Goal)-'?- ']),
    !,
    write(Sign),
    write_body(Goal).
write_clause(Goal) :-
    ( has_layout(Goal) ; Goal = (\+ _) ),
    !,
    write_body(Goal).
write_clause(Fact) :-
    write_plain(Fact, 1200).

write_body((First, Second)) :-
    !,
    column(Column),
    write_body(First),
    write(','),
    new_line(Column),
    write_body(Second).
write_body(Goal) :-
    branches(Goal, _, _, _),
    !,
    enclose('(   ', write_branches(Goal, 1200), ')').
write_body(\+ Goal) :-
    !,
    write('\\+ '),
    write_operand(Goal).
write_body({Goal}) :-
    !,
    enclose('{ ', write_body(Goal), '}').
write_body(Module:Goal) :-
    has_layout(Goal),
    !,
    column(Column),
    write_plain(Module, 199),
    write(:),
    new_line(Column),
    enclose('(   ', write_branches(Goal, 1200), ')').
write_body(Goal) :-
    compound(Goal),
    once(( '$arg'(Index, Goal, Argument), has_layout(Argument), is_goal_argument(Goal, Index) )),
    \+ is_operation(Goal),
    !,
    write_arguments(Goal, goal).
write_body(Goal) :-
    write_fitted(Goal).

branches((Left ; Right), ';   ', Left, Right).
branches((Left -> Right), '->  ', Left, Right).
branches((Left *-> Right), '*-> ', Left, Right).

has_layout(Goal) :-
    ( Goal = (_, _) -> true ; branches(Goal, _, _, _) ).

is_goal_argument(Goal, Index) :-
    b_getval('$clause_style', Style),
    option(module(Module), Style, user),
    goal_specifiers(Module:Goal, Specifiers),
    nth1(Index, Specifiers, Specifier),
    ( integer(Specifier) -> true ; Specifier == (^) ).

% A branch that binds more loosely than Room allows gets parentheses of its own.
write_branches(Goal, Room) :-
    (   branches(Goal, Sign, Left, Right),
        ( Goal = (_ ; _) -> Priority = 1100 ; Priority = 1050 ),
        Priority =< Room
    ->  column(Column),
        Tighter is Priority - 1,
        write_branches(Left, Tighter),
        Margin is Column - 4,
        new_line(Margin),
        write(Sign),
        write_branches(Right, Priority)
    ;   write_body(Goal)
    ).

write_operand(Goal) :-
    (   Goal = (_, _)
    ->  enclose('( ', write_body(Goal), ')')
    ;   write_body(Goal)
    ).

% A list or a compound term that would pass the margin gets a line for each argument. As in
% SWI-Prolog, it is measured with no quotes or spaces, and with each variable as $VAR(Name).
write_fitted(Term) :-
    with_output_to(string(Text), write_term(Term, [numbervars(false), priority(999)])),
    string_length(Text, Length),
    column(Column),
    (   ( Column + Length =< 78 ; \+ compound(Term) ; is_operation(Term) ; Term = '$VAR'(_) )
    ->  write_plain(Term, 999)
    ;   Term = [_|_]
    ->  enclose('[ ', write_elements(Term, Column), ']')
    ;   Term = {Inner}
    ->  enclose('{ ', write_body(Inner), '}')
    ;   is_dict(Term)
    ->  write_entries(Term, Column)
    ;   write_arguments(Term, data)
    ).

write_entries(Dict, Column) :-
    dict_pairs(Dict, Tag, Pairs),
    dict_pairs(Empty, Tag, []),
    with_output_to(string(Text), write_plain(Empty, 999)),
    sub_string(Text, 0, _, 1, Opening),
    format("~w ", [Opening]),
    column(Inner),
    forall(nth1(Index, Pairs, Key-Value),
           (   ( Index > 1 -> write(','), new_line(Inner) ; true ),
               write_plain(Key, 0),
               ( atom(Key), sub_atom(Key, _, 1, 0, Last), is_symbol(Last) -> write(' ') ; true ),
               write(:),
               ( starts_with_symbol(Value) -> write(' ') ; true ),
               write_fitted(Value)
           )),
    new_line(max(Column, Inner - 2)),
    write('}').

starts_with_symbol(Term) :-
    with_output_to(string(Text), write_plain(Term, 999)),
    sub_atom(Text, 0, 1, _, First),
    is_symbol(First).

is_symbol(Character) :-
    char_type(Character, prolog_symbol).

is_operation(Term) :-
    compound_name_arity(Term, Name, Arity),
    current_op(_, Type, user:Name),
    atom_length(Type, Length),
    Arity =:= Length - 1,
    !.

write_elements([Element|Rest], Column) :-
    write_fitted(Element),
    (   Rest == []
    ->  true
    ;   Rest = [_|_]
    ->  write(','),
        new_line(Column + 2),
        write_elements(Rest, Column)
    ;   new_line(Column),
        write('| '),
        write_fitted(Rest)
    ).

write_arguments(Term, Kind) :-
    compound_name_arity(Term, Name, _),
    format("~q(", [Name]),
    column(Column),
    forall('$arg'(Index, Term, Argument),
           (   ( Index > 1 -> write(','), new_line(Column) ; true ),
               (   Kind == goal,
                   is_goal_argument(Term, Index)
               ->  write_operand(Argument)
               ;   write_fitted(Argument)
               )
           )),
    write(')').

enclose(Open, Writer, Close) :-
    column(Column),
    write(Open),
    call(Writer),
    new_line(Column),
    write(Close).

write_plain(Term, Priority) :-
    (   current_prolog_flag(iso, true)
    ->  with_variables(Term, Shown, Names, [])
    ;   Shown-Names = Term-[]
    ),
    b_getval('$clause_style', Style),
    write_term(Shown, [ quoted(true), numbervars(true), spacing(next_argument), portray(true),
                        variable_names(Names), priority(Priority)
                      | Style
                      ]).

column(Column) :-
    current_output(Stream),
    line_position(Stream, Column).

new_line(Column) :-
    nl,
    tab(Column).

% In strict mode the writer does not take '$VAR'(Name) for a variable.
with_variables(Term, Shown) -->
    (   { given_name(Term, Name) }
    ->  [Name = Shown]
    ;   { compound(Term) }
    ->  { compound_name_arguments(Term, Functor, Arguments) },
        foldl(with_variables, Arguments, ShownArguments),
        { compound_name_arguments(Shown, Functor, ShownArguments) }
    ;   { Shown = Term }
    ).
