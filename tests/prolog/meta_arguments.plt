% A meta-argument arrives with exactly one module in front of it, however the caller wrote it.

:- meta_predicate received(:, -), received_goal(0, -).
received(Argument, Argument).
received_goal(Goal, Goal).

in_module(Module, Received) :- received(Module:x, Received).
goal_in_module(Module, Received) :- received_goal(Module:x, Received).
inside(Term, Received) :- received(outer:Term, Received).
between_two(Module, Received) :- received(outer:Module:x, Received).
in_front(Module, Received) :- received(Module:inner:x, Received).
through_call(Module, Received) :- call(received, Module:x, Received).
as_a_variable(Argument, Received) :- received(Argument, Received).
new_module(Received) :- received(_:x, Received).
new_goal(Received) :- received(outer:_, Received).

declared_in(Module) :- dynamic(Module:fresh/1).

:- begin_tests(meta_arguments).

test(a_plain_term_gets_the_callers_module, Received == user:x) :-
    as_a_variable(x, Received).
test(a_module_that_is_bound_at_run_time_counts, Received == m:x) :-
    in_module(m, Received).
test(a_goal_is_qualified_like_any_other_argument, Received == m:x) :-
    goal_in_module(m, Received).
test(a_module_that_is_still_unbound_is_passed_as_it_is, Received == Module:x) :-
    in_module(Module, Received).
test(a_module_that_is_no_atom_is_passed_as_it_is, Received == 1:x) :-
    in_module(1, Received).
test(the_module_may_be_a_new_variable, Received =@= _:x) :-
    new_module(Received).
test(the_goal_may_be_a_new_variable, Received =@= outer:_) :-
    new_goal(Received).
test(the_innermost_written_module_counts, Received == c:x) :-
    received(a:b:c:x, Received).
test(the_innermost_module_of_a_variable_counts, Received == c:x) :-
    as_a_variable(a:b:c:x, Received).
test(a_module_inside_a_variable_beats_the_written_one, Received == m:x) :-
    inside(m:x, Received).
test(the_written_module_stays_for_a_plain_term, Received == outer:x) :-
    inside(x, Received).
test(an_inner_variable_module_counts, Received == m:x) :-
    between_two(m, Received).
test(an_inner_unbound_module_hides_the_outer_one, Received == Module:x) :-
    between_two(Module, Received).
test(an_outer_variable_module_is_dropped, Received == inner:x) :-
    in_front(m, Received).
test(nothing_is_dropped_behind_an_unbound_module, Received == Module:inner:x) :-
    in_front(Module, Received).
test(call_passes_a_bound_module, Received == m:x) :-
    through_call(m, Received).
test(call_passes_an_unbound_module, Received == Module:x) :-
    through_call(Module, Received).
test(call_drops_outer_modules, Received == c:x) :-
    call(received(a:b:c:x), Received).
test(an_asserted_clause_passes_one_module, Received == m:x) :-
    assertz(user:(asserted_caller(Module, Result) :- received(Module:x, Result))),
    asserted_caller(m, Received).
test(the_depth_limit_passes_the_callers_module, Received == user:x) :-
    call_with_depth_limit(as_a_variable(x, Received), 10, _).
test(the_depth_limit_passes_one_module, Received == m:x) :-
    call_with_depth_limit(between_two(m, Received), 10, _).
test(the_debugging_tools_pass_one_module, Received == m:x) :-
    with_output_to(string(_), why(between_two(m, Received))),
    !.
test(a_cyclic_qualifier_ends, Module == m) :-
    Cycle = m:Cycle,
    as_a_variable(Cycle, Module:_).
test(a_library_predicate_sees_the_module_too) :-
    declared_in(declared_here),
    predicate_property(declared_here:fresh(_), dynamic).
test(strip_module_keeps_the_caller_for_an_unbound_module, Context-Plain == Here-(Module:x)) :-
    strip_module(x, Here, _),
    strip_module(Module:x, Context, Plain).

:- end_tests(meta_arguments).
