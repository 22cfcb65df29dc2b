% Every unification obeys the flag occurs_check, wherever it is made.

:- dynamic same_twice/2, wraps/2.

same_twice(X, X).
wraps(X, f(X)) :- true, true.

compiled_wraps(X, f(g(X))).
compiled_list([X|X]).

under(Value, Goal) :-
    setup_call_cleanup(set_prolog_flag(occurs_check, Value), once(Goal),
                       set_prolog_flag(occurs_check, false)).

% Each would make a cyclic term.
cyclic(X = f(X)).
cyclic(f(X, Y) = f(g(Y), g(X))).
cyclic(compiled_wraps(X, X)).
cyclic(compiled_wraps(f(X), f(X))).
cyclic(compiled_list([X|f(X)])).
cyclic(same_twice(X, f(X))).
cyclic(wraps(X, X)).
cyclic(clause(same_twice(X, f(X)), true)).
cyclic(memberchk(X, [f(X)])).
cyclic(arg(1, box(g(X)), X)).
cyclic(( arg(_, box(g(X)), X) )).
cyclic(X =.. [f, X]).
cyclic(copy_term(p(Y, Y), p(X, g(X)))).
cyclic(findall(Y-Y, true, [X-g(X)])).
cyclic(msort([f(X)], [X])).
cyclic(term_variables(X, X)).
cyclic(term_to_atom(X-f(X), 'A-A')).
cyclic(( b_setval(occurs, f(X)), b_getval(occurs, X) )).
cyclic(( put_attr(Y, occurs, f(X)), get_attr(Y, occurs, X) )).
cyclic(( freeze(X, true), X = f(X) )).
cyclic(f(A, B, C, D, E, F) = f(g(B), g(C), g(D), g(E), g(F), g(A))).
cyclic(( numlist(1, 5000, Numbers), append(Numbers, [X], List), X = List )).

count([], Count, Count).
count([_|Rest], Before, Count) :- Next is Before + 1, count(Rest, Next, Count).

:- begin_tests(occurs_check).

test(without_it_each_succeeds, all(Goal == [])) :-
    cyclic(Goal),
    \+ Goal.
test(with_it_each_fails, all(Goal == [])) :-
    cyclic(Goal),
    \+ \+ under(true, Goal).
test(with_error_each_throws, all(Goal == [])) :-
    cyclic(Goal),
    \+ catch(( under(error, Goal), fail ), error(occurs_check(_, _), _), true).
test(the_error_shows_the_binding, Formal =@= occurs_check(Y, f(Y))) :-
    catch(under(error, X = f(X)), error(Formal, _), true).
test(terms_that_would_be_cyclic_do_not_unify) :-
    under(true, X \= f(X)).
test(the_explicit_check_fails_even_with_error, fail) :-
    under(error, unify_with_occurs_check(X, f(X))).
test(a_later_element_may_still_match, X == a) :-
    under(true, memberchk(X, [f(X), a])).
test(a_term_that_is_cyclic_already_still_unifies) :-
    X = f(X),
    under(true, g(X, X, X, X, X, X) = g(_, _, _, _, _, f(_))).
test(a_sound_binding_is_undone_by_backtracking, true(var(X))) :-
    under(true, ( same_twice(X, f(_)), fail ; true )).
test(a_long_list_is_walked_once, Count == 500000) :-
    numlist(1, 500000, List),
    under(true, count(List, 0, Count)).

:- end_tests(occurs_check).
