% clause_origins.pl: the variable names and the lines of a running clause, and goals as text.
%
% A clause is read again from its source, and laid over the running copy. Where a term stands is
% at(Place, Parts), with the same for each of its arguments. Place is as in sources.pl, or none.
:- module(clause_origins,
          [clause_origin/6, query_origin/3, part/3, parts/3, goal_text/3, write_placed/3]).
:- import_only.

:- use_module(goal_terms).
:- use_module(sources).
:- use_module(variable_names).

:- dynamic known_origin/5.  % Offset, File, Clause, Where, Names

% clause_origin(+File, +Line, +Offset, +Clause, -Where, -Names)
clause_origin(File, Line, Offset, Clause, Where, Names) :-
    (   File \== [],
        written_clause(File, Line, Offset, Written, Where, Names),
        subsumes_term(Written, Clause)
    ->  Written = Clause
    ;   ( File == [] -> Where = at(none, []) ; Where = at(place(File, Line, Offset, Offset), []) ),
        Names = []
    ).

written_clause(File, _, Offset, Clause, Where, Names) :-
    known_origin(Offset, File, Clause, Where, Names),
    !.
written_clause(File, Line, Offset, Clause, Where, Names) :-
    Start = place(File, Line, Offset, Offset),
    (   read_again(Start, Term, Layout, Names),
        catch(stored_form(Term, Clause), error(_, _), fail)
    ->  ( Term = (_ :- _) -> lines(Start, Layout, Where) ; Where = at(Start, []) )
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

lines(Start, parentheses_term_position(_, _, Layout), Where) :-
    !,
    lines(Start, Layout, Where).
lines(Start, Layout, at(Place, Parts)) :-
    span_place(Start, Layout, Place),
    (   Layout = term_position(_, _, _, _, Layouts)
    ->  maplist(lines(Start), Layouts, Parts)
    ;   Parts = []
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
    foldl(add_unbound, Names, [], Known),
    fresh_variable_names(Goal, Known, Fresh),
    append(Known, Fresh, All),
    format(string(Text), "~W",
           [Goal, [quoted(true), spacing(next_argument), numbervars(true), max_depth(16),
                   priority(999), variable_names(All)]]).

add_unbound(Name = Value, Known, More) :-
    (   var(Value),
        \+ name_of(Value, Known, _)
    ->  More = [Name = Value|Known]
    ;   More = Known
    ).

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
