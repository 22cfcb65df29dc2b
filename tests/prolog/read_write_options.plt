% The options of reading and writing beyond the standard's, and operators that stand as atoms.
:- begin_tests(read_write_options).
:- op(130, xfy, entails).

written(Term, Options, Text) :-
    with_output_to(string(Text), write_term(Term, [quoted(true)|Options])).

test(comments_come_with_their_lines, Found == [1-"% a\n% b", 4-"% c", 5-"/* d /* e */ */"]) :-
    term_string(_, "% a\n% b\n\n% c\nf(/* d /* e */ */ x). % later", [comments(Comments)]),
    findall(Line-Text,
            ( member(Start-Text, Comments), stream_position_data(line_count, Start, Line) ), Found).
test(an_option_changes_what_is_read,
     [ forall(member(Text-Option-Wanted,
                     [ "'a\\n'"-character_escapes(false)-'a\\n', "`a`"-back_quotes(chars)-[a],
                       "`a`"-backquoted_string(true)-"a", "f(X)"-var_prefix(true)-f('X'),
                       ".(a,[])"-dotlists(true)-[a], "@(f(X),[X=a])"-cycles(true)-f(a),
                       "a"-quasi_quotations([])-a ])),
       Term == Wanted ]) :-
    term_string(Term, Text, [Option]).
test(an_unknown_policy_is_refused, error(domain_error(syntax_errors, loud))) :-
    term_string(_, "a", [syntax_errors(loud)]).
test(an_error_holds_its_text, Context == string("a b . ", 2)) :-
    catch(term_to_atom(_, 'a b'), error(syntax_error(_), Context), true).
test(an_option_changes_what_is_written,
     [ forall(member(Term-Option-Wanted,
                     [ [a]-dotlists(true)-".(a,[])", [a]-no_lists(true)-"'[|]'(a,[])",
                       {a}-brace_terms(false)-"{}(a)", "a"-back_quotes(string)-"`a`",
                       'a\n'-character_escapes(false)-"'a\n'",
                       '\e'-character_escapes_unicode(false)-"'\\x1B\\'",
                       é-quote_non_ascii(true)-"'é'" ])),
       Text == Wanted ]) :-
    written(Term, [Option], Text).
test(attributes_can_be_shown, Text == "f(X{att(colour,red,[])})") :-
    put_attr(X, colour, red),
    written(f(X), [attributes(write), variable_names(['X' = X])], Text).
test(a_goal_can_portray, Text == "f(*,b)") :-
    written(f(a, b), [portray_goal([Term, _]>>(Term == a, write(*)))], Text).
test(a_partial_term_is_kept_apart, Text == "a b") :-
    with_output_to(string(Text), ( write(a), write_term(b, [partial(true)]) )).
test(cycles_can_be_refused, error(domain_error(cyclic_term, _))) :-
    Term = f(Term),
    written(Term, [cycles(false)], _).
test(a_clause_takes_write_options, Text == "f(a,b).\n") :-
    with_output_to(string(Text),
        ( current_output(Out), portray_clause(Out, f(a, b), [spacing(standard)]) )).
test(an_infix_operator_is_the_operand_of_a_looser_prefix_one,
     [ forall(member(Text-Wanted,
                     [ "dynamic entails/2"-dynamic((entails)/2), "dynamic mod"-dynamic((mod)),
                       "dynamic is/2, = / 2"-dynamic(((is)/2, (=)/2)), "- = x"-((-) = x),
                       "\\+ = = a"-(\+ ((=) = a)), "\\+ = -(a)"-((\+) = -(a)) ])),
       Term == Wanted ]) :-
    term_string(Term, Text).

:- end_tests(read_write_options).
