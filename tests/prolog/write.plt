% write.plt: the text of a term.

prints(Goal, Expected) :-
    with_output_to(string(Text), Goal),
    Text == Expected.

:- begin_tests(write).

test(text_that_is_written_as_it_was_read, forall(member(Text,
        [ "a:-b,c;d->e", "1-(2-3)", "1- -1", "- 1", "-a", "- -a", "- (1+2)", "(- 1)^2", "-1^2",
          "\\+ (a,b)", "\\+ {a}", "\\+[a]", "a= \\b", "a mod -1", "f(a)is[b]", "a is (b,c)",
          "(-)-(-)", "- (-)", "f(:-,-)", "[(a,b),(c:-d)|e]", "{a,b}", "dynamic a,b", "f()",
          "'a b'(c)", "[[],'[]',{},;,!,',','|','.','']", "'it\\'s\\n'", "\"say \\\"so\\\"\"",
          "'\\x1B\\'", "'/*'", "f(é,'É')", "'–'" ]))) :-
    term_string(Term, Text),
    prints(writeq(Term), Text).
test(write_leaves_out_quotes) :- prints(write(['a b', "c d", 'E']), "[a b,c d,E]").
test(writeln_ends_the_line) :- prints(writeln(a), "a\n").
test(numbered_variables) :- prints(print(['$VAR'(1), '$VAR'(27), '$VAR'(x)]), "[B,B1,'$VAR'(x)]").
test(canonical_names_variables) :-
    prints(write_canonical([X + _, X, '$VAR'(1)]), "[+(A,_),A,'$VAR'(1)]").
test(a_cycle_is_named) :-
    Term = f(Term),
    prints(print(Term), "@(S_1,[S_1=f(S_1)])").
test(a_long_text_arrives_whole, Length == 588896) :-
    numlist(1, 100000, List),
    with_output_to(string(Text), write(List)),
    string_length(Text, Length).
test(term_to_atom_quotes, Atom == 'f(\'A\',"b")') :- term_to_atom(f('A', "b"), Atom).

:- end_tests(write).

:- begin_tests(write_term).

test(options, forall(member(Term-Options-Text,
        [ (1+2)-[ignore_ops(true)]-"+(1,2)",
          f(a, [b, c])-[spacing(next_argument)]-"f(a, [b, c])",
          [a, b, c, d]-[max_depth(3)]-"[a,b|...]",
          f(g(h(i)), k)-[max_depth(2)]-"f(g(...),k)",
          (a:-b)-[priority(999)]-"(a:-b)",
          (+)-[fullstop(true), nl(true)]-"+ .\n",
          f(X, X)-[variable_names(['First'=X, 'Second'=X])]-"f(First,First)",
          '$VAR'(0)-[]-"$VAR(0)",
          '\e'-[quoted(true), unheard_of(1)]-"'\\u001B'" ]))) :-
    prints(write_term(Term, Options), Text).
test(a_switch_is_a_boolean, error(type_error(bool, yes))) :- write_term(a, [quoted(yes)]).
test(options_are_a_whole_list, error(instantiation_error)) :- write_term(a, [quoted(true)|_]).
test(portray_sees_subterms,
     [ setup(assertz((user:portray(secret(_)) :- write(***)))),
       cleanup(retractall(user:portray(_))) ]) :-
    prints(print(f('A', [secret(1)])), "f('A',[***])"),
    prints(write_term(g(secret(2), X), [portray(true), variable_names(['X'=X])]), "g(***,X)").

:- end_tests(write_term).
