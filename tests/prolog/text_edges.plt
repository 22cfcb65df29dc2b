% Where the reader stops and recovers, very deep terms, and what streams remember.
:- begin_tests(text_edges).

% Each clause of a text, or at(Message, Line, Column, Offset) for a faulty one.
clauses(Text, Clauses) :-
    setup_call_cleanup(open_string(Text, Stream), clauses_in(Stream, Clauses), close(Stream)).

clauses_in(Stream, Clauses) :-
    catch(read(Stream, Clause), error(syntax_error(Message), stream(_, Line, Before, Offset)),
          ( Column is Before + 1, Clause = at(Message, Line, Column, Offset) )),
    (   Clause == end_of_file
    ->  Clauses = []
    ;   Clauses = [Clause|Rest],
        clauses_in(Stream, Rest)
    ).

test(reading_stops_right_after_the_full_stop, Term-Rest =@= first(A, _, A)-" ; rest") :-
    open_string("first(X, Y, X). ; rest", Stream),
    read(Stream, Term),
    read_string(Stream, _, Rest),
    close(Stream).
test(an_error_is_placed_in_characters_and_costs_one_clause,
     Clauses == [a, at(operator_expected, 2, 5, 7), d]) :-
    clauses("a.\né(b c, 'x. y').\nd.", Clauses).
test(a_quote_that_never_closes_spares_later_clauses,
     Clauses == [at(end_of_file_in_quoted('"'), 1, 3, 2), p(2)]) :-
    clauses("p(\"one).\np(2).\n", Clauses).
test(a_quote_closed_by_a_later_clause_is_blamed,
     Clauses == [at(end_of_line_in_quoted('\''), 1, 3, 2), p(2), p(three)]) :-
    clauses("p('one).\np(2).\np('three').\n", Clauses).
test(a_quote_meant_to_span_lines_is_not_blamed, Clauses == [at(operator_expected, 3, 3, 22), t]) :-
    clauses("p :- q('one.\ntwo'),\nr s.\nt.", Clauses).

million_times(Text, Long) :-
    length(Copies, 1000),
    maplist(=(Text), Copies),
    atomics_to_string(Copies, Thousand),
    findall(Thousand, member(_, Copies), Thousands),
    atomics_to_string(Thousands, Long).
atomics_to_string(Parts, String) :-
    atomic_list_concat(Parts, Atom),
    atom_string(Atom, String).

test(terms_a_million_deep_are_read_and_written,
     forall(member(Open-Close, ["f("-")", "["-"]", "{"-"}", "a^"-"", ""-"+a"]))) :-
    maplist(million_times, [Open, Close], [Before, After]),
    atomics_to_string([Before, z, After], Text),
    term_string(Term, Text),
    format(string(Written), "~q", [Term]),
    Written == Text.
test(each_cycle_is_written_once, Text == "@(f(S_1,S_1),[S_1=[true|S_1]])") :-
    List = [true|List],
    format(string(Text), "~q", [f(List, List)]).

ideograph(Name, Priority) :-
    between(1, 1000, Priority),
    Code is 0x4E00 + Priority,
    char_code(Name, Code).

test(the_operator_table_grows, cleanup(forall(ideograph(Name, _), op(0, xfy, Name)))) :-
    forall(ideograph(Name, Priority), op(Priority, xfy, Name)),
    forall(ideograph(Name, Priority), current_op(Priority, xfy, Name)),
    once(current_op(700, xfx, is)).

test(output_columns_count_characters_and_tab_stops, Line-Column-Text == 2-9-"one\né\tx") :-
    with_output_to(string(Text),
                   ( write("one\né\tx"),
                     current_output(Stream),
                     line_count(Stream, Line),
                     line_position(Stream, Column) )).
test(closing_forgets_the_number_and_the_alias) :-
    current_output(Output),
    stream_property(Errors, alias(user_error)),
    with_output_to(string(_),
                   ( current_output(Closed),
                     set_stream(Closed, alias(brief)),
                     set_stream(Closed, alias(user_error)),
                     stream_property(Closed, alias(brief)) )),
    with_output_to(string(_), ( current_output(Next), Next \== Closed )),
    \+ is_stream(Closed),
    \+ is_stream(brief),
    current_output(Output),
    stream_property(Errors, alias(user_error)),
    !.

:- end_tests(text_edges).
