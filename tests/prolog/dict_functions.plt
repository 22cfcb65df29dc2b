field(Dict, Dict.x).

doubled(Dict) --> [Dict.x], { Twice is Dict.x * 2 }, [Twice].

sign(Dict, Sign), Dict.x < 0 => Sign = negative(Dict.x).
sign(_, Sign) => Sign = other.

Box.area() := Area :- Area is Box.width * Box.height.
Box.wider(By) := Box.put(width, Width) :- Width is Box.width + By.

cell('.'(Head, _), Head).

:- begin_tests(dict_functions).
test(a_chain, X == 2) :- X = p{a: q{b: 1}}.put(a/b, 2)
                                          .a.b.
test(an_operator_is_a_key, X == 0) :- Dict = _{table: 1}, X is Dict.table - 1.
test(a_variable_key, all(Key-X == [a-1, b-2])) :- X = _{a: 1, b: 2}.Key.
test(a_missing_key, error(existence_error(key, b, p{a: 1}))) :- _ = p{a: 1}.b.
test(get_fails, fail) :- _ = p{a: 1}.get(b).
test(get_has_a_default, X-Y == 1-none) :-
    Dict = _{a: _{b: 1}},
    X-Y = Dict.get(a/b, 0)-Dict.get(c, none).
test(put_makes_a_path, X == 1) :- X = _{a: 0}.put(a/b/c, 1).a.b.c.
test(no_dict, error(type_error(dict, [1]))) :- List = [1], _ = List.size.
test(in_a_head, X == 1) :- field(_{x: 1}, X).
test(in_a_grammar_rule, List == [2, 4]) :- phrase(doubled(_{x: 2}), List).
test(in_a_guard, Signs == [negative(-1), other]) :- maplist(sign, [_{x: -1}, _{x: 1}], Signs).
test(only_in_the_branch_taken, X == 0) :- Dict = none, ( is_dict(Dict) -> X = Dict.a ; X = 0 ).
test(in_a_meta_argument, Xs == [1, 2]) :-
    findall(X, ( member(Dict, [_{a: 1}, _{a: 2}]), X = Dict.a ), Xs).
test(in_bagof, all(Xs == [[1, 2]])) :- Dict = t{a: 1, b: 2}, bagof(X, Key^(X = Dict.Key), Xs).
test(in_a_lambda, Xs-Ys == [1]-[2]) :-
    maplist([Dict, X]>>(X = Dict.a), [_{a: 1}], Xs),
    maplist([Other]>>succ(Other.a), [_{a: 1}], Ys).
test(defined_functions, Area == 12) :- Area = user{width: 2, height: 3}.wider(2).area().
test(a_quoted_dot_is_data, Head == a) :- cell('.'(a, []), Head).
test(a_text_may_have_any_term_before_a_dot, Parts == ['.', a, b]) :-
    term_string(Term, "a.b"),
    Term =.. Parts.
test(written_back, Text == "A.b.put(c,A.K)") :-
    term_string(Term, "A.b.put(c, A.K)", [variable_names(Names)]),
    format(string(Text), "~W", [Term, [variable_names(Names)]]).
test(expand_goal, X == 1) :-
    term_string(X-Goal, "X-(X = _{a: 1}.a)"),
    expand_goal(Goal, Plain),
    Plain.
:- end_tests(dict_functions).

:- begin_tests(dict_libraries).
test(must_be, error(type_error(dict, a))) :- must_be(dict, _{}), must_be(dict, a).
test(options, [A, B, Rest] == [1, 0, t{c: 2}]) :-
    select_option(a(A), t{a: 1, c: 2}, Rest),
    option(b(B), Rest, 0).
test(merged_options, Dict-List == t{a: 1, b: 2}-[a(1), b(2)]) :-
    merge_options([a(1)], t{a: 0, b: 2}, Dict),
    merge_options(t{a: 1}, [a(0), b(2)], List).
test(the_first_option_counts, Options == [a(1)]) :-
    dict_options(Dict, [a(1), a = 2]),
    dict_options(Dict, Options).
test(keys, Keys-Size == [a, b]-2) :- dict_keys(_{b: 1, a: 2}, Keys), dict_size(_{b: 1, a: 2}, Size).
test(same_keys, Dicts == [r{x: 1, y: 0}, r{x: 0, y: 2}]) :-
    dicts_to_same_keys([r{x: 1}, r{y: 2}], dict_fill(0), Dicts),
    dicts_same_keys(Dicts, [x, y]),
    dicts_same_tag(Dicts, r).
test(join, Dicts == [r{k: 1, a: 2, b: 3}, r{k: 2}]) :-
    dicts_join(k, [r{k: 2}, r{k: 1, a: 2}], [r{k: 1, b: 3}], Dicts).
test(slice, Dicts == [r{a: 1}]) :- dicts_slice([a, c], [r{a: 1, b: 2}], Dicts).
test(rows, Rows-Dicts == [row(0, 1)]-[p{a: 1}]) :-
    dicts_to_compounds([_{a: 1}], [b, a], dict_fill(0), Rows),
    dicts_to_compounds(Dicts, [a], dict_no_fill, [p(1)]).
test(a_long_dict_is_portrayed_as_it_reads, Read == Dict) :-
    numlist(1, 40, Numbers),
    Dict = t{a: Numbers, b: -1, + : u{c: (x :- y)}},
    with_output_to(string(Text), portray_clause(Dict)),
    term_string(Read, Text).
:- end_tests(dict_libraries).
