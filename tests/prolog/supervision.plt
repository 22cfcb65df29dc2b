% Depth limits, cleanups that know the outcome, assertions, and the parts of a term.
:- begin_tests(supervision).

down(0) :- !.
down(N) :- M is N - 1, down(M).

natural(0).
natural(s(N)) :- natural(N).

ending(Goal, Ending) :-
    ignore(catch(setup_call_catcher_cleanup(true, Goal, How, nb_setval(ending, How)), _, true)),
    nb_getval(ending, Ending).

test(the_depth_used, Depth == 4) :- call_with_depth_limit(down(3), 10, Depth).
test(too_deep, Depth == depth_limit_exceeded) :- call_with_depth_limit(down(30), 10, Depth).
test(plain_failure, fail) :- call_with_depth_limit(natural(a), 10, _).
test(each_answer, all(Depth == [1, 2, depth_limit_exceeded])) :-
    call_with_depth_limit(natural(_), 2, Depth).
test(a_cut_under_a_depth_limit_stops_at_its_condition, all(X == [1, 3])) :-
    call_with_depth_limit(( ( member(X, [1, 2]), user:! -> true ; X = 0 ) ; X = 3 ), 10, _).
test(a_qualified_condition_under_a_depth_limit_has_no_else, all(X == [1, 2])) :-
    call_with_depth_limit(( user:(true -> X = 1) ; X = 2 ), 10, _).
test(endings, Endings == [exit, fail, exception(ball), !]) :-
    maplist(ending, [true, fail, throw(ball), natural(_)], Endings).
test(an_assertion_binds_nothing, true(var(X))) :- assertion(X = 1).
test(topics, all(Topic == [b])) :-
    debug(topic(a)), debug(topic(b)), nodebug(topic(a)), debugging(topic(Topic)).
test(sub_terms, all(Part == [f(g(a), b), g(a), a, b])) :- sub_term(Part, f(g(a), b)).
test(singletons, Variables == [Y]) :- term_singletons(f(X, Y, g(X)), Variables).
test(a_type_is_a_type) :- is_of_type(type, atom), \+ is_of_type(type, colour).

:- end_tests(supervision).
