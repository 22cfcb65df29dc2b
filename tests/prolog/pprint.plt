% pprint.plt: print_term/2.
:- begin_tests(pprint).

printed(Term, Margin, Text) :-
    with_output_to(string(Text), print_term(Term, [right_margin(Margin)])).

test(what_fits_has_one_line, Text == "f('A',[1,2],A,A,_)") :-
    printed(f('A', [1, 2], X, X, _), 72, Text).
test(arguments_line_up, Text == "foo(aaaa,\n    [ bbbbb,\n      ccccc\n    | _\n    ])") :-
    printed(foo(aaaa, [bbbbb, ccccc|_]), 12, Text).
test(every_layout_reads_back, [forall(between(1, 40, Margin)), true(Back =@= Term)]) :-
    Term = f((a :- b, c ; \+ d), 1 * (2 + 3) - -4, - 1, (-) - a, {X, y}, [a:b|X], "s", - a ^ 2),
    printed(Term, Margin, Text),
    term_string(Back, Text).

:- end_tests(pprint).
