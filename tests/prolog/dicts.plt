:- begin_tests(dict_syntax).
test(keys_are_put_in_order, Text == "p{-1:c,2:d,a:2,b:1}") :-
    term_string(p{b: 1, a: 2, 2: d, -1: c}, Text).
test(dicts_with_the_same_keys_unify, Tag-X == p-1) :- p{x: 1, y: 2} = Tag{y: 2, x: X}.
test(dicts_with_other_keys_do_not, fail) :- p{x: 1} = p{y: 1}.
test(a_compound_named_dict_is_none, fail) :- is_dict(dict(p, 1, x)).
test(a_dict_precedes_compounds_of_its_size, Order == (<)) :- compare(Order, z{}, 'A'(a)).
test(faults, [forall(member(Text-Kind, ["a{k:1,k:2}"-duplicate_key(k), "a{K:1}"-key_expected,
                                        "a{1.0:1}"-key_domain, "a{k=1}"-colon_expected,
                                        "a{k:1,}"-key_expected, "a {k:1}"-operator_expected])),
              error(syntax_error(Kind))]) :-
    term_string(_, Text).
test(a_prefix_operator_keeps_its_braces, Terms == [-({a}), dynamic({a:1}), \+({a})]) :-
    Terms = [-{a}, dynamic{a:1}, \+{a}].
test(what_is_written_reads_back, [forall(member(Tag, [a, 'A b', table, -, mod])), Read == Term]) :-
    dict_pairs(Dict, Tag, [(+)-(-), a-(b :- c), b-(-1), c-(d, e), []-{x}, f-"s"]),
    Term = f(Dict, - Dict, 1 - Dict),
    term_string(Term, Text),
    term_string(Read, Text).
test(positions,
     Layout == dict_position(0, 6, 0, 1, [key_value_position(2, 5, 3, 4, b, 2-3, 4-5)])) :-
    term_string(_, "a{b:1}", [subterm_positions(Layout)]).
:- end_tests(dict_syntax).

:- begin_tests(dict_predicates).
test(get_enumerates, all(Key-Value == [x-1, y-2])) :- get_dict(Key, _{y: 2, x: 1}, Value).
test(get_fails_without_the_key, fail) :- get_dict(z, _{x: 1}, _).
test(get_needs_a_dict, error(type_error(dict, foo))) :- get_dict(a, foo, _).
test(get_needs_a_key, error(type_error('dict-key', 1.0))) :- get_dict(1.0, _{}, _).
test(get_and_replace, Old-New == 1-p{x: 2}) :- get_dict(x, p{x: 1}, Old, New, 2).
test(put_merges, New == p{a: 1, b: 2, c: 3, d: 4, e: 5}) :-
    put_dict([a=1, b-2, c(3), d:4], p{a: 0, e: 5}, New).
test(a_large_dict_agrees_with_its_pairs, Found == Pairs) :-
    findall(Key-Number, ( between(1, 100, Number), ( Key = Number ; atom_concat(k, Number, Key) ) ),
            Unsorted),
    foldl([Key-Value, Old, New]>>put_dict(Key, Old, Value, New), Unsorted, t{}, Dict),
    keysort(Unsorted, Pairs),
    dict_pairs(Dict, t, Pairs),
    findall(Key-Value, ( member(Key-_, Pairs), get_dict(Key, Dict, Value) ), Found).
test(create_refuses_a_duplicate, error(duplicate_key(a))) :- dict_create(_, t, [a-1, a=2]).
test(create_refuses_other_entries, error(type_error('key-value', foo))) :- dict_create(_, t, [foo]).
test(delete, Value-Rest == 1-p{y: 2}) :- del_dict(x, p{x: 1, y: 2}, Value, Rest).
test(select, Tag-X-Pairs == p-1-[y-2]) :-
    select_dict(Tag{x: X}, p{x: 1, y: 2}, Rest),
    dict_pairs(Rest, _, Pairs).
test(a_selection_needs_every_key, fail) :- _{x: _, z: _} :< p{x: 1}.
test(partial_unification, X-Y == 1-2) :- _{x: X, y: 2, a: 0} >:< p{x: 1, y: Y, b: 0}.
test(assignments, Dict == p{x: 1, y: 4}) :-
    dict_create(Dict, p, [x-1, y-2]),
    \+ \+ ( b_set_dict(x, Dict, 3), get_dict(x, Dict, 3), nb_set_dict(y, Dict, 4) ).
test(assignment_adds_no_key, error(existence_error(key, z, p{}))) :- b_set_dict(z, p{}, 1).
test(sorting_on_a_key, Sorted == [p{a: 0, n: 2}, p{n: 1}]) :-
    sort(n, @>=, [p{n: 1}, p{a: 0, n: 2}], Sorted).
test(sorting_on_a_path_of_keys, Sorted == [p{7: f(q{n: 1})}, p{7: f(q{n: 2})}]) :-
    sort([7, 1, n], @<, [p{7: f(q{n: 2})}, p{7: f(q{n: 1})}], Sorted).
test(sorting_needs_the_key, error(existence_error(key, z, p{}))) :- sort(z, @<, [p{}], _).
test(a_named_sort_key_needs_dicts, error(type_error(dict, f(1)))) :- sort(n, @<, [f(1)], _).
:- end_tests(dict_predicates).
