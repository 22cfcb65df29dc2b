% specialised.plt: maplist/3 and its kin mean the same when a clause names their closure.

scale(Factor, Number, Scaled) :- Scaled is Factor * Number.
add(Number, Before, After) :- After is Before + Number.
digit(1).
digit(2).
first_digit(Digit) :- digit(Digit), !.
order_to(Pivot, Number, Order) :- compare(Order, Number, Pivot).

:- meta_predicate module_of(:, -).
module_of(Module:_, Module).
:- module_transparent context_of/1.
context_of(Module) :- context_module(Module).

specialised_other:scale(_, _, other).

specialised_own:(before_and_after(Before, After) :-
    maplist(succ, [1], Before),
    assertz(specialised_own:maplist(_, _, mine)),
    maplist(succ, [1], After)).

run_late(List) :- maplist(specialised_late:check, List).

:- begin_tests(specialised).

test(the_data_of_a_closure_may_differ, Lists == [[2, 4], [3, 6]]) :-
    findall(List, ( member(Factor, [2, 3]), maplist(scale(Factor), [1, 2], List) ), Lists).
test(closures_differ_by_module, Mine-Other == [2]-[other]) :-
    maplist(scale(2), [1], Mine),
    maplist(specialised_other:scale(2), [1], Other).
test(closures_differ_by_arity, Sums-Sum == [3]-[5]) :-
    maplist(plus(1), [2], Sums),
    maplist(plus, [2], [3], Sum).
test(an_unbound_module_waits_for_the_call, List == [other]) :-
    member(Module, [specialised_other]),
    !,
    maplist(Module:scale(2), [1], List).
test(each_predicate_of_the_library) :-
    foldl(add, [1, 2, 3], 0, 6),
    scanl(add, [1, 2], 0, [0, 1, 3]),
    include(<(1), [1, 2, 3], [2, 3]),
    exclude(integer, [a, 1], [a]),
    partition(digit, [1, 5], [1], [5]),
    partition(order_to(2), [3, 2, 1], [1], [2], [3]),
    convlist(succ, [1], [2]),
    maplist(maplist(scale(2)), [[1], [2]], [[2], [4]]).
test(a_test_that_fails_binds_nothing, Kept =@= [f(1, b)]) :-
    include(=(f(_, b)), [f(2, a), f(1, _)], Kept).
test(a_closure_gives_every_answer, all(List == [[1, 1], [1, 2], [2, 1], [2, 2]])) :-
    List = [_, _],
    maplist(digit, List).
test(a_cut_stays_in_the_closure, all(List == [[], [1], [1, 1]])) :-
    limit(3, maplist(first_digit, List)).
test(a_control_construct_as_a_closure, all(Side == [then])) :-
    maplist(;(( true -> Side = then )), [Side = else]).
test(goals_as_elements, X-Y == 1-2) :-
    maplist(call, [X = 1]),
    maplist(once, [( digit(Y), Y > 1 )]),
    maplist(\+, [fail]).
test(a_meta_argument_gets_the_module, Modules == [specialised_other]) :-
    maplist(specialised_other:module_of, [goal], Modules).
test(a_transparent_closure_gets_the_module, Module == specialised_other) :-
    maplist(specialised_other:context_of, [Module]).
test(an_error_keeps_its_context, throws(error(type_error(_, a), context(system:succ/2, _)))) :-
    maplist(succ, [a], _).
test(a_closure_that_is_no_goal, error(type_error(callable, _))) :-
    maplist(1, [a]).
test(a_closure_may_be_defined_later) :-
    run_late([]),
    catch(( run_late([a]), fail ), error(existence_error(procedure, _), _), true),
    assertz(specialised_late:check(a)),
    run_late([a]),
    \+ run_late([b]).
test(a_clause_may_define_its_own_maplist, Before-After == [2]-mine) :-
    specialised_own:before_and_after(Before, After).
test(a_closure_may_be_redefined_on_the_way, Lasts == [a, mine]) :-
    freeze(First, assertz(specialised_midway:last(_, mine))),
    Lasts = [First, _],
    maplist(specialised_midway:last, [[a], [b]], Lasts).
test(a_woken_goal_runs_before_the_closure, Kept == [1]) :-
    freeze(List, List = [1]),
    maplist(=, [List], [[_]]),
    include(integer, List, Kept).
test(a_continuation_can_be_captured, Balls == [a, b]) :-
    reset(shifts, First, Rest),
    reset(Rest, Second, _),
    Balls = [First, Second].
test(the_code_names_nothing_private) :-
    with_output_to(string(Code), disassemble(run_late/1)),
    once(sub_string(Code, _, _, _, " maplist/2")),
    \+ sub_string(Code, _, _, _, "$").

shifts :- maplist(shift, [a, b]).

:- end_tests(specialised).
