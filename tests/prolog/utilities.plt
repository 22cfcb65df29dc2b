% Random choices, option lists, the term libraries, and older names.
:- begin_tests(random, [setup(set_random(seed(1)))]).

outcomes(Value, Goal, Outcomes) :-
    findall(Value, (between(1, 300, _), call(Goal)), Values),
    sort(Values, Outcomes).

test(a_fraction) :- random(Float), Float > 0.0, Float < 1.0.
test(high_is_left_out, All == [1, 2]) :- outcomes(X, random(1, 3, X), All).
test(high_is_included, All == [1, 2, 3]) :- outcomes(X, random_between(1, 3, X), All).
test(a_float_bound_gives_a_float) :- random(1, 2.0, Number), float(Number).
test(selects, All == [a-[b], b-[a]]) :- outcomes(X-Rest, random_select(X, [a, b], Rest), All).
test(inserts, All == [[a, x], [x, a]]) :- outcomes(List, random_select(x, List, [a]), All).
test(nothing_to_choose, fail) :- random_member(_, []).
test(every_order_comes, All == Expected) :-
    outcomes(List, random_permutation([1, 2, 3], List), All),
    findall(List, permutation([1, 2, 3], List), Expected).
test(one_list_is_needed, error(instantiation_error)) :- random_permutation(_, _).
test(every_set_comes, All == [[1, 2], [1, 3], [2, 3]]) :- outcomes(Set, randset(2, 3, Set), All).
test(sequences_are_shuffled, All == [[1, 2], [2, 1]]) :- outcomes(List, randseq(2, 2, List), All).
test(too_few_to_draw_from, fail) :- randseq(5, 3, _).
test(interleaves, All == [[a, b, x], [a, x, b], [x, a, b]]) :-
    outcomes(List, random_subseq(List, [a, b], [x]), All).
test(certainties) :- maybe(1.0), \+ maybe(0.0), maybe(2, 2), \+ maybe(0, 2).
test(a_state_repeats, First == Again) :-
    getrand(State), random(First), setrand(State), random(Again).

:- end_tests(random).

:- begin_tests(option).

test(either_notation, A-B == 1-2) :- option(a(A), [a(1)]), option(b(B), [b = 2]).
test(only_the_first_counts, fail) :- option(a(3), [a(1), a(3)]).
test(default, Value == 10) :- option(depth(Value), [width(3)], 10).
test(selected, Value-Rest == 1-[b(1)]) :- select_option(a(Value), [b(1), a = 1], Rest).
test(new_overrides_old, Merged == [a(2), b(1), c(4)]) :-
    merge_options([b(1), a = 2], [a(3), c(4)], Merged).

test(a_command_line_is_split,
     Positional-Options == [a, '-v', '--b']-[max_depth(3), name('x=y'), colour(false), all(true)]) :-
    argv_options([a, '--max-depth=3', '-v', '--name=x=y', '--no-colour', '--all', --, '--b'],
                 Positional, Options).

:- end_tests(option).

:- begin_tests(term_libraries).

doubled(Number, Double) :- integer(Number), Double is 2 * Number.
added(Number, Before, After) :- integer(Number), After is Before + Number.

test(arguments_mapped, Term == f(2, 3)) :- mapargs(succ, f(1, 2), Term).
test(subterms_mapped, Term == f(2, [X, 6])) :- mapsubterms(doubled, f(1, [X, 3]), Term).
test(subterms_folded, Sum == 4) :- foldsubterms(added, f(1, [_, 3]), 0, Sum).
test(subsumer, General =@= f(X, X, c)) :- term_subsumer(f(a, a, c), f(b, b, c), General).
test(factorized, Skeleton-Parts =@= f(X, X)-[X = g(a)]) :-
    term_factorized(f(g(a), g(a)), Skeleton, Parts).
test(subsumes_binds, X == a) :- subsumes_chk(f(X), f(b)), subsumes(f(X), f(a)).
test(size, Cells == 6) :- term_size(f(a, [1]), Cells).
test(shared_variables, Shared == [X]) :-
    sub_term_shared_variables(f(X, Y), g(f(X, Y), X), Shared).
test(varnumbers, Term =@= f(X, _, X, '$VAR'(a))) :-
    varnumbers(f('$VAR'(0), '$VAR'(1), '$VAR'(0), '$VAR'(a)), Term).
test(varnumbers_names, Term-Names =@= f(X)-['X' = X]) :-
    varnumbers_names(f('$VAR'('X')), Term, Names).
test(max_var_number, Largest == 3) :- max_var_number(f('$VAR'(3), '$VAR'(1)), 0, Largest).

:- end_tests(term_libraries).

:- begin_tests(older_names).

test(pow, Whole-Half == 8-0.5) :- pow(2, 3, Whole), pow(2, -1, Half).
test(functions_as_predicates, Rounded-Root == 3-2.0) :- round(2.5, Rounded), sqrt(4, Root).
test(checklist) :- checklist(atom, [a]), \+ checklist(atom, [1]).
test(sublist, Atoms == [a]) :- sublist(atom, [1, a], Atoms).
test(merge_keeps_duplicates, List == [1, 2, 2, 3]) :- merge([1, 2], [2, 3], List).

:- end_tests(older_names).
