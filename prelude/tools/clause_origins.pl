% clause_origins.pl: the variable names and the lines of a running clause, and goals as text.
%
% A clause is read again from its source, and laid over the running copy. Where a term stands is
% at(Place, Parts), with the same for each of its arguments. Place is as in sources.pl, or none.
:- module(clause_origins,
          [ clause_origin/6, query_origin/3, part/3, parts/3, goal_text/3, outline/3,
            shown_variables/2, write_placed/3, write_line/2, file_line/2, snapshot/4
          ]).
:- import_only.

:- use_module(goal_terms).
:- use_module(sources).
:- use_module(variable_names).

:- dynamic known_origin/5.  % Offset, File, Clause, Where, Names

most(depth, 16).
most(compounds, 1000).

% clause_origin(+File, +Line, +Offset, +Clause, -Where, -Names)
clause_origin(File, Line, Offset, Clause, Where, Names) :-
    (   File \== [],
        written_clause(File, Line, Offset, Written, Where, Names),
        copy_term(Written, Marks),
        lies_over(Written, Marks, Clause)
    ->  Written = Clause
    ;   ( File == [] -> Where = at(none, []) ; Where = at(place(File, Line, Offset, Offset), []) ),
        Names = []
    ).

% As subsumes_term/2, which would walk all the data that the running clause holds. Marks is a copy
% of Written, in which each variable notes what it met first.
lies_over(Written, Marks, Running) :-
    (   var(Written)
    ->  ( var(Marks) -> Marks = met(Running) ; Marks = met(First), First == Running )
    ;   compound(Written)
    ->  compound(Running),
        compound_name_arity(Written, Name, Arity),
        compound_name_arity(Running, Name, Arity),
        arguments_lie_over(Arity, Written, Marks, Running)
    ;   Written == Running
    ).

arguments_lie_over(Index, Written, Marks, Running) :-
    (   Index =:= 0
    ->  true
    ;   arg(Index, Written, Argument),
        arg(Index, Marks, Mark),
        arg(Index, Running, Value),
        lies_over(Argument, Mark, Value),
        Previous is Index - 1,
        arguments_lie_over(Previous, Written, Marks, Running)
    ).

written_clause(File, _, Offset, Clause, Where, Names) :-
    known_origin(Offset, File, Clause, Where, Names),
    !.
written_clause(File, Line, Offset, Clause, Where, Names) :-
    Start = place(File, Line, Offset, Offset),
    (   read_again(Start, Term, Layout, Names),
        catch(stored_form(Term, Clause), error(_, _), fail)
    ->  ( Term = (_ :- _) -> lines(Offset, Layout, Where, Start, _) ; Where = at(Start, []) )
    ;   Clause = unreadable
    ),
    assertz(known_origin(Offset, File, Clause, Where, Names)).

stored_form((Head :- Goal), (Head :- Body)) :-
    !,
    goal_body(Goal, Body).
stored_form((Head --> Body), Clause) :-
    !,
    dcg_translate_rule((Head --> Body), Clause).
stored_form(Fact, (Fact :- true)).

% lines(+Offset, +Layout, -Where, +Before, -Last): Layout counts from Offset. Lines are counted on
% from the place Before, so the text is passed over only once.
lines(Offset, parentheses_term_position(_, _, Layout), Where, Before, Last) :-
    !,
    lines(Offset, Layout, Where, Before, Last).
lines(Offset, Layout, at(Place, Parts), Before, Last) :-
    arg(3, Before, Reached),
    arg(1, Layout, Start),
    arg(2, Layout, End),
    From is max(0, Offset + Start - Reached),
    To is Offset + End - Reached,
    span_place(Before, From-To, Place),
    (   Layout = term_position(_, _, _, _, Layouts)
    ->  foldl(lines(Offset), Layouts, Parts, Place, Last)
    ;   Parts = [],
        Last = Place
    ).

% query_origin(+Goal, -Where, -Names): finds Goal in the running directive or query. Files may
% have been loaded since the last one, so what is known of their clauses is dropped.
query_origin(Goal, at(Place, []), Names) :-
    retractall(known_origin(_, _, _, _, _)),
    (   '$directive_place'(Start),
        Start = place(_, _, _, _)
    ->  Place = Start
    ;   Place = none,
        ignore(latest_query(Start))
    ),
    (   nonvar(Start),
        read_again(Start, Query, Layout, Names),
        part_layout(Query, Layout, Written, _),
        nonvar(Written),
        subsumes_term(Written, Goal)
    ->  Written = Goal
    ;   Names = []
    ).

% part(+Index, +Where, -Part): where an argument stands, or else where the whole does.
part(Index, at(Place, Parts), Part) :-
    ( nth1(Index, Parts, Found) -> Part = Found ; Part = at(Place, []) ).

parts(Where, First, Second) :-
    ( Where = at(_, [First, Second]) -> true ; First = Where, Second = Where ).

% goal_text(+Goal, +Names, -Text): a variable goes by the first of its Names.
goal_text(Goal, Names, Text) :-
    shown_part(Goal, Names, Shown, Known),
    fresh_variable_names(Shown, Known, Fresh),
    append(Known, Fresh, All),
    most(depth, Depth),
    format(string(Text), "~W",
           [Shown, [quoted(true), spacing(next_argument), numbervars(true), max_depth(Depth),
                    priority(999), variable_names(All)]]).

% shown_part(+Goal, +Names, -Shown, -Known): Known are the Names of the variables in Shown.
shown_part(Goal, Names, Shown, Known) :-
    outline(Goal, Shown, Holes),
    maplist(=(...), Holes),
    term_variables(Shown, Variables),
    convlist(named(Names), Variables, Known).

named(Names, Variable, Name = Variable) :-
    name_of(Variable, Names, Name).

% snapshot(+Goal, +Names, +Where, -Snapshot): goal(Copy, Names, Place), with as much of Goal as is
% ever shown. Later bindings leave it as it is.
snapshot(Goal, Names, Where, goal(Copy, CopiedNames, Place)) :-
    shown_part(Goal, Names, Shown, Known),
    copy_term_nat(Shown-Known, Copy-CopiedNames),
    file_line(Where, Place).

% file_line(+Where, -Place): File:Line, or none.
file_line(Where, Place) :-
    ( Where = at(place(File, Line, _, _), _) -> Place = File:Line ; Place = none ).

% shown_variables(+Goals, -Variables): those that goal_text/3 may show of any of Goals.
shown_variables(Goals, Variables) :-
    maplist(outline, Goals, Outlines, Holes),
    append(Holes, AllHoles),
    maplist(=(...), AllHoles),
    term_variables(Outlines, Variables).

% outline(+Term, -Outline, -Holes): Term with new variables, the Holes, for the parts that are too
% deep or too many to show. So a step costs the same whatever the size of its data.
outline(Term, Outline, Holes) :-
    most(depth, Depth),
    most(compounds, Room),
    outline(Depth, Term, Outline, Room-Holes, _-[]).

outline(Depth, Term, Outline, Room-Holes, Left) :-
    (   \+ compound(Term)
    ->  Outline = Term,
        Left = Room-Holes
    ;   ( Depth < 0 ; Room =:= 0 )
    ->  Holes = [Outline|Others],
        Left = Room-Others
    ;   Deeper is Depth - 1,
        Less is Room - 1,
        compound_name_arguments(Term, Name, Arguments),
        outlines(Arguments, Deeper, Parts, Less-Holes, Left),
        compound_name_arguments(Outline, Name, Parts)
    ).

outlines([], _, [], Left, Left).
outlines([Term|Terms], Depth, [Outline|Outlines], Before, Left) :-
    outline(Depth, Term, Outline, Before, After),
    outlines(Terms, Depth, Outlines, After, Left).

% place_text(+Where, -Text): fails for a place in no file.
place_text(at(place(File, Line, _, _), _), Text) :-
    shown_file_name(File, Shown),
    format(string(Text), "~w:~d", [Shown, Line]).

% write_placed(+Stream, +Text, +Where): starts a line with Text, and its place as a comment.
write_placed(Stream, Text, Where) :-
    (   place_text(Where, Place)
    ->  format(Stream, "~N~w~t~50|  % ~w", [Text, Place])
    ;   format(Stream, "~N~w", [Text])
    ).

% write_line(+Text, +Place): a whole line of the current output. Place is as file_line/2 gives it.
write_line(Text, Place) :-
    ( Place = File:Line -> Start = place(File, Line, 0, 0) ; Start = none ),
    current_output(Output),
    write_placed(Output, Text, at(Start, [])),
    nl.
