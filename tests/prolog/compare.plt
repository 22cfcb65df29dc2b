% The standard order, variants, subsumption and the occurs check.
:- begin_tests(compare).

doubled(0, Term, Term) :- !.
doubled(Depth, Leaf, f(Half, Half)) :- Less is Depth - 1, doubled(Less, Leaf, Half).

test(compare_gives_each_order, Orders == [<, =, >]) :-
    findall(Order, (member(Left, [1, 2, 3]), compare(Order, Left, 2)), Orders).
test(the_empty_list_precedes_every_atom, Sorted == ["s", [], '', 'A', '[]']) :-
    msort(['[]', 'A', [], '', "s"], Sorted).
test(a_float_precedes_an_equal_integer) :- 1.0 @< 1, 1 @> 1.0, 1.0 \== 1.
test(arity_counts_before_name) :- z(a) @=< a(a, a), a(a, a) @>= z(a).
test(an_order_is_an_atom, error(type_error(atom, 1))) :- compare(1, a, b).
test(an_order_is_one_of_three, error(domain_error(order, less))) :- compare(less, a, b).
test(same_term_tells_a_copy_apart, fail) :-
    Term = f(a), duplicate_term(Term, Copy), same_term(Term, Copy).
test(equal_floats_are_the_same_term) :- Half is 1 / 2.0, same_term(Half, 0.5).

test(variants_may_share_variables) :- f(X, Y) =@= f(Y, X).
test(a_renaming_is_one_to_one) :- f(X, X) \=@= f(_, _), f(_, _) \=@= f(X, X).
test(a_variable_is_no_variant_of_a_value) :- f(_) \=@= f(a), f(a) \=@= f(_).
test(cycles_of_different_length_are_variants) :- A = f(A, _), B = f(f(B, Y), Y), A =@= B.
test(shared_variants_take_linear_time) :- doubled(100, _, A), doubled(100, _, B), A =@= B.

test(identical_terms_are_decided) :- ?=(f(X), f(X)).
test(clashing_terms_are_decided) :- ?=(f(_, a), f(_, b)).
test(unifiable_terms_are_undecided, fail) :- ?=(f(_), f(a)).

test(subsumption_binds_nothing, true(var(X))) :- subsumes_term(f(X), f(a)).
test(subsumption_keeps_specific_variables_apart, fail) :- subsumes_term(f(X, X), f(_, _)).
test(a_variable_does_not_subsume_a_term_around_it, fail) :- subsumes_term(X, f(X)).

test(occurs_check_unifies, X-Y == a-g(a)) :- unify_with_occurs_check(f(X, g(X)), f(a, Y)).
test(occurs_check_sees_an_indirect_cycle, fail) :-
    unify_with_occurs_check(f(X, Y), f(g(Y), g(X))).
test(occurs_check_accepts_an_old_cycle, Y == X) :- X = f(X), unify_with_occurs_check(X, Y).
test(occurs_check_refuses_a_new_cycle_beside_an_old_one, fail) :-
    X = f(X), unify_with_occurs_check(g(X, Y), g(X, h(Y))).
test(terms_unify_at_every_depth_on_the_left, forall(between(1, 40, Depth))) :-
    length(Variables, Depth), numlist(1, Depth, Numbers),
    foldl([Leaf, Inner, f(Inner, Leaf)]>>true, Variables, end, Open),
    foldl([Leaf, Inner, f(Inner, Leaf)]>>true, Numbers, end, Closed),
    foldl([Leaf, Inner, f(Inner, Leaf)]>>true, Numbers, other, Different),
    Open \= Different,
    Closed @< Different,
    Open = Closed,
    Variables == Numbers.
test(lists_that_differ_only_at_the_end, forall(between(4095, 4099, Length))) :-
    numlist(1, Length, Front),
    append(Front, [a], Lower), append(Front, [b], Higher), append(Front, [Last], Open),
    Lower @< Higher, Lower \= Higher,
    Open = Higher, Last == b, Open == Higher.

:- end_tests(compare).
