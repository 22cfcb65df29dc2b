% call_residue_vars/2, and the constraints that a program adds to library(clpfd).
:- use_module(library(clpfd)).
:- multifile clpfd:run_propagator/2.

posted(Constraint, Watched) :-
    clpfd:make_propagator(Constraint, Propagator),
    maplist(watched_by(Propagator), Watched),
    clpfd:trigger_once(Propagator).

watched_by(Propagator, X) :- clpfd:init_propagator(X, Propagator).

clpfd:run_propagator(odd(X), State) :-
    ( integer(X) -> clpfd:kill(State), X mod 2 =:= 1 ; true ).
clpfd:run_propagator(at_most(X, Y), _) :-
    fd_sup(Y, Most),
    ( integer(Most) -> X #=< Most ; true ).
clpfd:run_propagator(either_known(X, Y, Z), State) :-
    ( ( integer(X) ; integer(Y) ) -> clpfd:kill(State), Z = 1 ; true ).

hidden_contradiction :- freeze(X, fail), dif(X, a).

:- begin_tests(custom_propagators).
test(labeling_runs_them, all(X == [1, 3])) :- X in 1..4, posted(odd(X), [X]), label([X]).
test(they_run_when_posted, fail) :- posted(odd(2), [2]).
test(a_narrower_domain_wakes_them, Most == 5) :-
    posted(at_most(X, Y), [Y]), Y #< 6, fd_sup(X, Most).
test(they_survive_unification, fail) :- Y in 0..9, posted(odd(X), [X]), X = Y, Y = 2.
test(a_live_one_is_shown_once, Goals =@= [either_known(_, _, _)]) :-
    posted(either_known(X, Y, _), [X, Y]), copy_term(X-Y, _, Goals).
test(it_is_shown_without_its_first_variable, Goals =@= [at_most(_, _)]) :-
    posted(at_most(_, Y), [Y]), copy_term(Y, _, Goals).
test(a_killed_one_is_not_shown, Z-Goals =@= 1-[clpfd:(_ in inf..sup)]) :-
    posted(either_known(X, Y, Z), [X, Y]), Y = 5, copy_term(X, _, Goals).
test(a_propagator_is_checked, error(type_error(propagator, a))) :- clpfd:trigger_once(a).
test(their_names_are_not_imported, fail) :- current_predicate(user:kill/1).
:- end_tests(custom_propagators).

:- begin_tests(call_residue_vars).
test(an_unreachable_variable_survives_a_collection) :-
    call_residue_vars(( hidden_contradiction, garbage_collect ), [X]), \+ X = b.
test(a_bound_variable_is_left_out, Vs == []) :- call_residue_vars(( freeze(X, true), X = 1 ), Vs).
test(an_untouched_variable_is_left_out, Vs == []) :- dif(X, a), call_residue_vars(var(X), Vs).
test(a_narrowed_domain_counts, Vs == [X]) :- X in 1..5, call_residue_vars(X #> 2, Vs).
test(a_copy_counts, Vs == [Y]) :- freeze(X, true), call_residue_vars(copy_term(X, Y), Vs).
test(backtracking_forgets, all(Count == [1, 0])) :-
    call_residue_vars(( hidden_contradiction ; true ), Vs), length(Vs, Count).
test(calls_nest, Inner-Outer =@= 1-2) :-
    call_residue_vars(( hidden_contradiction, call_residue_vars(hidden_contradiction, Some) ), All),
    length(Some, Inner), length(All, Outer).
:- end_tests(call_residue_vars).
