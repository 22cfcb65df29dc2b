% term_options.plt: the options of read_term/2 and write_term/2.

written(Term, Options, Text) :-
    with_output_to(string(Text), write_term(Term, Options)).

refusal(Goal, Formal) :-
    catch(Goal, error(Formal, _), true).

:- begin_tests(write_options).

test(the_last_of_two_options_wins, Text == "a b") :-
    written('a b', [quoted(true), quoted(false)], Text).
test(an_option_may_be_an_equation, Text == "'a b'") :- written('a b', [quoted = true], Text).
test(an_unknown_option_is_ignored, Text == "a") :- written(a, [colour(red)], Text).
test(a_negative_depth_is_no_limit, Text == "[1,2,3]") :- written([1, 2, 3], [max_depth(-1)], Text).
test(each_wrong_option_has_its_error, forall(member(Options-Expected,
        [ [_]-instantiation_error, [nl(true)|_]-instantiation_error, a-type_error(list, a),
          [a]-domain_error(write_option, a), [quoted(1)]-type_error(bool, 1),
          [max_depth(a)]-type_error(integer, a), [spacing(a)]-domain_error(spacing, a),
          [priority(1201)]-domain_error(operator_priority, 1201),
          [variable_names([_])]-instantiation_error,
          [variable_names([a])]-type_error(variable_assignment, a),
          [variable_names([1 = _])]-type_error(atom, 1) ]))) :-
    refusal(write_term(a, Options), Formal),
    Formal == Expected.
test(an_error_names_the_predicate_that_was_called, Culprit == write_term/3) :-
    catch(write_term(nowhere, a, []), error(_, context(system:Culprit, _)), true).
test(term_string_quotes_unless_told_otherwise, Texts == ["'A'", "A"]) :-
    maplist(term_string('A'), Texts, [[], [quoted(false)]]).

:- end_tests(write_options).

:- begin_tests(read_options).

test(double_quotes_holds_for_one_term, Terms == [a, "a"]) :-
    maplist(term_string, Terms, ["\"a\"", "\"a\""], [[double_quotes(atom)], []]).
test(double_quotes_is_restored_after_an_error, Flag == string) :-
    \+ term_string(_, "f(", [double_quotes(atom), syntax_errors(fail)]),
    current_prolog_flag(double_quotes, Flag).
test(double_quotes_has_few_meanings, error(domain_error(double_quotes, a))) :-
    term_string(_, "a", [double_quotes(a)]).
test(a_term_starts_at_its_first_token, Line == 2) :-
    term_string(_, "\n a", [term_position(Position)]),
    stream_position_data(line_count, Position, Line).
test(one_result_does_not_change_another, Variables == [1]) :-
    term_string(_, "f(X)", [variables(Variables), variable_names(['X' = 1])]).

test(portraying_shows_numbered_variables, Text == "B") :-
    with_output_to(string(Text), write_term('$VAR'(1), [portray(true)])).
test(a_length_may_have_a_bound, all(Most-Length == [3-3])) :-
    member(Most, [2, 3]),
    write_length(abc, Length, [max_length(Most)]).

:- end_tests(read_options).
