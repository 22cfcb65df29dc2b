% portray_clause/1 and listing/1.
:- dynamic stock/2.

stock(Item, _Count) :- ( Item = nut -> true ; \+ stock(bolt, _) ).

echo(A) --> [A].

:- table known/1.
known(_Anything).

shown(Goal, Lines) :-
    with_output_to(string(Text), Goal),
    split_string(Text, "\n", "", Lines).

:- begin_tests(listing).

test(letters_and_singletons, Lines == ["f(A, _, A, 'B', \"c\").", ""]) :-
    shown(portray_clause(f(X, _, X, 'B', "c")), Lines).
test(a_symbol_is_kept_from_the_full_stop, Lines == ["+ .", ""]) :-
    shown(portray_clause(+), Lines).
test(goal_arguments,
     Lines == [ "h :-", "    forall(a,", "           ( b,", "             c", "           )).",
                "" ]) :-
    shown(portray_clause((h :- forall(a, (b, c)))), Lines).
test(the_margin, Counts == [3, 4]) :-
    findall(Count,
            ( member(Width, [63, 64]),
              format(atom(Long), "~*c", [Width, 0'a]),
              shown(portray_clause((h :- f(Long, _))), Lines),
              length(Lines, Count)
            ),
            Counts).
test(source_names,
     Lines == [ ":- dynamic stock/2.", "", "stock(Item, _Count) :-", "    (   Item=nut",
                "    ->  true", "    ;   \\+ stock(bolt, _)", "    ).", "", "" ]) :-
    shown(listing(user:stock/2), Lines).
test(names_in_a_grammar_rule, Line == "echo(A, [A|B], B).") :-
    shown(listing(user:echo//1), [Line|_]).
test(a_table_and_generated_names, Lines == [":- table known/1 as variant.", "", "known(_).", "", ""]) :-
    shown(listing(user:known/1, [variable_names(generated)]), Lines).
test(given_names_and_an_indent, Lines == ["  f(Own, _) :-", "      g(Own).", ""]) :-
    Options = [variable_names(['Own' = X]), indent(2)],
    shown(( current_output(Stream), portray_clause(Stream, (f(X, _) :- g(X)), Options) ), Lines).
test(a_lone_disjunction, Lines == ["(   a", ";   b", ").", ""]) :-
    shown(portray_clause((a ; b)), Lines).
test(an_unknown_predicate, error(existence_error(procedure, _))) :- listing(no_such_thing/3).
test(a_whole_module,
     Lines == ["", ":- dynamic a/1.", "", "a(1).", "", ":- dynamic b/0.", "", "b.", ""]) :-
    assertz(listed_module:b), assertz(listed_module:a(1)),
    shown(listing(listed_module:_), Lines).

:- end_tests(listing).
