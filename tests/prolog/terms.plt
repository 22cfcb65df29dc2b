% Taking terms apart, building, copying and changing them.
:- begin_tests(terms).

test(functor_takes_apart, Name/Arity == point/2) :- functor(point(1, 2), Name, Arity).
test(functor_of_a_list_cell, Name/Arity == '[|]'/2) :- functor([a], Name, Arity).
test(functor_builds, Term =@= f(_, _)) :- functor(Term, f, 2).
test(functor_builds_a_list_cell, Term =@= [_|_]) :- functor(Term, '[|]', 2).
test(functor_builds_a_constant, Term == 1.5) :- functor(Term, 1.5, 0).
test(functor_needs_an_atom_for_a_name, error(type_error(atom, 1))) :- functor(_, 1, 2).
test(functor_refuses_an_absurd_arity, error(resource_error(_))) :- functor(_, f, 10000000000).
test(functor_refuses_an_empty_compound, error(domain_error(compound_non_zero_arity, _))) :-
    compound_name_arity(Term, f, 0), functor(Term, _, _).

test(arg_picks, Value == b) :- arg(2, f(a, b), Value).
test(arg_enumerates, all(Position == [1, 3])) :- arg(Position, f(a, b, a), a).
test(arg_beyond_the_ends_fails, fail) :- member(Position, [0, 2]), arg(Position, f(a), _).
test(arg_needs_a_compound, error(type_error(compound, a))) :- arg(1, a, _).

test(univ_takes_apart, List == [f, X, a]) :- f(X, a) =.. List.
test(univ_builds, Term == f(X, a)) :- Term =.. [f, X, a].
test(univ_of_a_constant, List-Term == [7]-7) :- 7 =.. List, Term =.. List.
test(univ_needs_a_whole_list, error(instantiation_error)) :- _ =.. [f|_].
test(univ_needs_a_name, error(domain_error(non_empty_list, []))) :- _ =.. [].
test(univ_refuses_a_cyclic_list, error(type_error(list, _))) :- List = [f|List], _ =.. List.
test(a_compound_may_have_no_arguments, Name-Arity == f-0) :-
    compound_name_arguments(Term, f, []), compound_name_arity(Term, Name, Arity).

test(a_copy_has_fresh_variables, true(Y \== X)) :- copy_term(f(X, X), f(Y, Z)), Y == Z.
test(a_duplicate_is_changed_alone, Term-Copy == f(a)-f(b)) :-
    Term = f(a), duplicate_term(Term, Copy), setarg(1, Copy, b).
test(variables_come_in_order, Variables == [Y, X]) :- term_variables(f(Y, g(X, Y)), Variables).
test(variables_with_a_tail, Variables == [X, end]) :- term_variables(f(X), Variables, [end]).
test(numbervars_counts_on, Term-End == f('$VAR'(5), '$VAR'(6), '$VAR'(5))-7) :-
    Term = f(X, _, X), numbervars(Term, 5, End).

test(setarg_is_undone, Term == f(a)) :- Term = f(a), ( setarg(1, Term, b), fail ; true ).
test(setarg_binds_an_unbound_argument, X == a) :- Term = f(X), setarg(1, Term, a).
test(nb_setarg_lasts, Term == f(g([3]))) :-
    duplicate_term(f(a), Term),
    ( between(1, 3, Number), nb_setarg(1, Term, g([Number])), fail ; true ).

test(numbering_can_mark_singletons, Term-End == f('$VAR'(3), '$VAR'('_'), '$VAR'(3))-4) :-
    Term = f(X, _, X),
    numbervars(Term, 3, End, [singletons(true)]).
test(numbering_can_use_another_name, X == v(0)) :- numbervars(X, 0, _, [functor_name(v)]).
test(numbering_can_skip_attributes, Y-End == '$VAR'(0)-1) :-
    freeze(X, fail),
    numbervars(f(X, Y), 0, End, [attvar(skip)]).
test(numbering_can_wake_goals, fail) :- freeze(X, fail), numbervars(X, 0, _, [attvar(bind)]).
test(numbering_refuses_attributes, error(type_error(free_of_attvar, _))) :-
    freeze(X, true),
    numbervars(X, 0, _, []).
test(a_numbered_variable_tells_its_number, all(N == [2])) :-
    member(Term, [_, a, '$VAR'(2)]),
    var_number(Term, N).
test(the_first_variable_is_found, Found == X) :-
    \+ nonground(f(a), _),
    nonground(f(a, X, _), Found).
test(finding_singletons_wakes_no_goal, Singletons == [X]) :-
    freeze(X, fail),
    term_singletons(f(X, Y, Y), Singletons).
test(a_hash_tells_terms_apart, Count == 6) :-
    maplist(term_hash, [f(a, b), f(b, a), f(a, b), 1, '1', "1", 1.0], Hashes),
    sort(Hashes, Distinct),
    length(Distinct, Count).
test(a_term_with_variables_has_no_hash) :- term_hash(f(_), Hash), var(Hash).
test(a_variable_is_found_far_down) :- numlist(1, 999, List), term_hash(List-_, Hash), var(Hash).
test(a_hash_is_the_same_on_every_machine, Hashes == [4730558, 14428844, 4501215]) :-
    Large is -(2 ** 70),
    maplist(term_hash, [a, f('A b', -12, [1.5, "é"|x], {y}), Large], Hashes).
test(sharing_does_not_change_a_hash, Shared == Apart) :-
    numlist(1, 999, List),
    numlist(1, 999, Second),
    numlist(0, 999, Third),
    term_hash(f(List, List, [0|List]), Shared),
    term_hash(f(List, Second, Third), Apart).
test(a_shared_subterm_is_hashed_once) :-
    numlist(1, 100, Levels),
    foldl([_, Half, Half+Half]>>true, Levels, leaf, Tree),
    term_hash(Tree, Hash),
    integer(Hash).
test(a_deep_term_has_a_hash) :-
    numlist(1, 100000, Levels),
    foldl([Level, Inner, Inner+Level]>>true, Levels, leaf, Deep),
    term_hash(Deep, Hash),
    integer(Hash).
test(identical_cyclic_terms_have_one_hash) :-
    Short = f(Short, a), Long = f(f(Long, a), a), Other = f(Other, b), Open = f(Open, _),
    maplist(term_hash, [Short, Long, Other, Open], [First, Second, Third, None]),
    integer(First), First == Second, First \== Third, var(None).
test(a_variable_or_a_cycle_is_found_after_any_number_of_constants,
     forall(member(Length, [1, 255, 256, 257, 600]))) :-
    numlist(1, Length, Closed), ground(Closed), acyclic_term(Closed),
    append(Closed, Tail, Open), \+ ground(Open),
    Tail = Open, ground(Open), \+ acyclic_term(Open).
test(univ_completes_a_partial_list, First-Rest == a-[b, c]) :- f(a, b, c) =.. [f, First|Rest].
test(univ_closes_a_list_that_is_long_enough, Rest == []) :- f(a) =.. [f, a|Rest].
test(univ_refuses_another_list, [forall(member(List, [[f], [g, _], [f, b], [f, a, _]])), fail]) :-
    f(a) =.. List.

:- end_tests(terms).
