% library(clpfd): what each constraint concludes, and random systems against plain enumeration.
:- use_module(library(clpfd)).

successor(X, Y) :- Y #= X + 1.
quotient(X, Y, Z) :- Z #= X // Y.

residue(Term, Goals) :-
    copy_term(Term, Term1, Qualified),
    findall(Term1-Plain, maplist([Goal, Bare]>>strip_module(Goal, _, Bare), Qualified, Plain),
            [Copy-Goals]),
    numbervars(Copy, 0, _).

:- begin_tests(clpfd).

test(an_equation_runs_backwards, X == 3) :- 10 #= 3 * X + 1.
test(an_offset_keeps_holes, D == (3..6\/8..12)) :- X in 1..10, X #\= 5, Y #= X + 2, fd_dom(Y, D).
test(a_sum_keeps_holes, D == (3\/7..9)) :- X + Y #= 10, X in 1..3\/7, fd_dom(Y, D).
test(a_choice_of_values_is_a_domain, D == (1\/5..sup)) :- X #= 1 #\/ 4 #< X, fd_dom(X, D).
test(a_woken_goal_can_search, Ys == [1, 2]) :-
    freeze(X, findall(Y, ( Y in 1..5, Y #< Z, Z = X, label([Y]) ), Ys)),
    X + 1 #= W, W = 4.
test(a_domain_may_be_infinite, D == (inf..2\/4..sup)) :- X #\= 3, fd_dom(X, D).
test(a_square_has_two_roots, D == (-12\/12)) :- X * X #= 144, fd_dom(X, D).
test(an_exponent_is_found, X == 100) :- 2 ^ X #= 2 ^ 100.
test(inlined_arithmetic_takes_big_integers, Y =:= 2 ** 80 + 1) :- X is 2 ** 80, successor(X, Y).
test(inlined_arithmetic_still_runs_backwards, X == 4) :- successor(X, 5).
test(division_by_zero_fails, fail) :- quotient(1, 0, _).
test(division_by_zero_is_false, B == 0) :- 1 // Y #= 0 #<==> B, Y = 0.
test(a_float_is_refused, error(domain_error(clpfd_expression, 1.5))) :- successor(1.5, _).
test(a_value_must_be_an_integer, error(type_error(integer, a))) :- X in 1..3, X = a.
test(a_domain_is_checked, error(domain_error(clpfd_domain, a))) :- _ in a.
test(labeling_needs_bounds, error(instantiation_error)) :- X #> 0, label([X]).
test(an_option_is_checked, error(domain_error(labeling_option, a))) :- labeling([a], []).
test(unifying_what_must_differ_fails, fail) :- X #\= Y, X = Y.
test(unifying_what_is_ordered_fails, fail) :- X #< Y, X = Y.
test(endless_narrowing_stops, fail) :- X #> 0, X #< Y, Y #< X, X = 1000000.
test(endless_holes_stop, fail) :- X #= Y + 1, Y #= X + 1, X #\= 0, X = 1000.
test(endless_squaring_stops, fail) :- X #> 1, X * X #= Y, Y #< X, X = 5.
test(all_distinct_sees_a_closed_set, Z == 300) :-
    [X, Y] ins 100\/200, Z in 100\/200\/300, all_distinct([X, Y, Z]).
test(the_best_answers_come_first, all(X-Y == [2-1, 1-1, 2-2, 1-2])) :-
    [X, Y] ins 1..2, labeling([max(X - Y)], [X, Y]).
test(a_circuit_is_one_tour, all(Xs == [[2, 3, 1], [3, 1, 2]])) :-
    length(Xs, 3), circuit(Xs), label(Xs).
test(zcompare_follows_the_bounds, Order == (<)) :- zcompare(Order, X, 5), X in 1..3.
test(zcompare_follows_the_order, D == (6..sup)) :- zcompare(Order, X, 5), Order = (>), fd_dom(X, D).
test(zcompare_follows_unification, Order == (=)) :- zcompare(Order, X, Y), X = Y.
test(a_solved_square_leaves_only_a_domain, Goals == ['$VAR'(0) in -12\/12]) :-
    X * X #= 144, residue(X, Goals).
test(a_task_avoids_a_full_period, D-End == (0..1\/6..9)-6) :-
    Start in 0..9,
    cumulative([task(3, 3, End, 2, a), task(Start, 2, _, 1, _)], [limit(2)]),
    fd_dom(Start, D).
test(the_shortest_schedule, Starts == [0, 0, 2]) :-
    Starts = [A, B, C],
    Starts ins 0..10,
    cumulative([task(A, 3, X, 1, _), task(B, 2, Y, 1, _), task(C, 2, Z, 1, _)], [limit(2)]),
    once(labeling([min(max(X, max(Y, Z)))], Starts)).
test(a_task_is_checked, error(domain_error(cumulative_task, a))) :- cumulative([a]).
test(a_rectangle_is_checked, error(domain_error(rectangle, r(1)))) :- disjoint2([r(1)]).
test(an_automaton_needs_two_ones_in_a_row, all(Xs == [[0, 1, 1], [1, 1, 0], [1, 1, 1]])) :-
    length(Xs, 3),
    automaton(Xs, [source(a), sink(c)],
              [arc(a, 0, a), arc(a, 1, b), arc(b, 0, a), arc(b, 1, c), arc(c, 0, c), arc(c, 1, c)]),
    label(Xs).
test(an_assignment_has_a_cost, all(Xs-Cost == [[1, 2]-3, [2, 1]-12])) :-
    length(Xs, 2), global_cardinality(Xs, [1-1, 2-1], [cost(Cost, [[1, 5], [7, 2]])]), label(Xs).
test(transposing, Columns == [[1, 3], [2, 4]]) :- transpose([[1, 2], [3, 4]], Columns).
test(a_copy_is_independent, D == (1..3)) :- X in 1..3, copy_term(X, Y), Y #> 1, fd_dom(X, D).
test(what_is_left_is_shown, Goals == ['$VAR'(0) in 4..6]) :- X #> 3, X #< 7, residue(X, Goals).

test(random_systems_agree_with_enumeration, [forall(between(1, 600, Seed)), Found == Expected]) :-
    set_random(seed(Seed)),
    Xs = [_, _, _],
    random_member(Low, [-3, -2, 0, 1]),
    High is Low + 5,
    random_between(1, 3, Count),
    length(System, Count),
    maplist(random_constraint(Xs), System),
    findall(Xs, ( maplist(between(Low, High), Xs), maplist(is_true, System) ), Expected),
    random_member(Options, [[], [ff], [ffc, down], [min, bisect], [max, enum]]),
    random_permutation([Xs ins Low..High|System], Goals),
    findall(Xs, ( maplist(call, Goals), labeling(Options, Xs) ), Answers),
    ( Options == [] -> Found = Answers ; msort(Answers, Found) ).
test(help_knows_custom_propagators,
     forall(member(Name/Arity, [make_propagator/2, init_propagator/2, trigger_once/1, kill/1,
                                run_propagator/2]))) :-
    with_output_to(string(Text), help(clpfd:Name/Arity)),
    with_output_to(string(Text), help(Name)),
    format(string(Start), "clpfd:~w(", [Name]),
    sub_string(Text, 0, _, _, Start).

:- end_tests(clpfd).

random_constraint(Xs, Constraint) :-
    Xs = [X, Y, Z],
    random_formula(2, Xs, Formula),
    random_formula(0, Xs, Comparison),
    length(Rows, 12),
    maplist([[A, B]]>>( random_between(-1, 3, A), random_between(-1, 3, B) ), Rows),
    random_between(-1, 3, N),
    random_member(Global,
                  [ all_different(Xs), all_distinct(Xs), all_distinct([X, N, Z]), X = Y,
                    element(X, [Y, N, 2], Z), tuples_in([[X, Y], [Y, Z]], Rows), sum(Xs, #=, N),
                    global_cardinality([X, Y], [0-Z, 1-1, 2-0]), chain(Xs, #=<), circuit(Xs),
                    abs(X - Y) #\= N, lex_chain([[X, Y], [Z, N]]), zcompare(_, X, Y),
                    cumulative([task(X, 2, _, 1, a), task(Y, Z, _, 2, b), task(N, 2, _, Z, c)],
                               [limit(3)]),
                    disjoint2([r(X, 2, Y, 1), r(Z, 1, N, 3)])
                  ]),
    random_member(Constraint, [Formula, Comparison, Comparison, Global]).

random_formula(Depth, Xs, Formula) :-
    (   Depth =:= 0
    ->  random_member(Name, [#=, #=, #\=, #<, #>, #=<, #>=]),
        random_expression(2, Xs, Left),
        random_expression(1, Xs, Right),
        Formula =.. [Name, Left, Right]
    ;   random_between(1, Depth, Drop),
        Lower is Depth - Drop,
        random_formula(Lower, Xs, P),
        random_formula(0, Xs, Q),
        random_member(X, Xs),
        random_member(Formula, [ P #\/ Q, P #/\ Q, P #==> Q, P #<== Q, P #<==> Q, P #\ Q, #\ P,
                                 P #<==> X in 0\/2..3 ])
    ).

random_expression(Depth, Xs, Expression) :-
    random_between(-3, 4, N),
    random_member(Leaf, [N|Xs]),
    (   Depth =:= 0
    ->  Expression = Leaf
    ;   random_between(1, Depth, Drop),
        Lower is Depth - Drop,
        random_expression(Lower, Xs, A),
        random_expression(0, Xs, B),
        random_member(Expression, [ Leaf, Leaf, A + B, A - B, A * B, B * A, N * A, -A, abs(A),
                                    min(A, B), max(A, B), A // B, A div B, A mod B, A rem B,
                                    A ^ B, A /\ B ])
    ).

% The meaning of a constraint on integers, with no help from the solver.
is_true(P #\/ Q) :- !, once(( is_true(P) ; is_true(Q) )).
is_true(P #/\ Q) :- !, is_true(P), is_true(Q).
is_true(P #==> Q) :- !, ( is_true(P) -> is_true(Q) ; true ).
is_true(P #<== Q) :- !, is_true(Q #==> P).
is_true(P #<==> Q) :- !, is_true(P #==> Q), is_true(Q #==> P).
is_true(P #\ Q) :- !, \+ is_true(P #<==> Q).
is_true(#\ P) :- !, \+ is_true(P).
is_true(X in 0\/2..3) :- !, memberchk(X, [0, 2, 3]).
is_true(X = Y) :- !, X == Y.
is_true(all_different(Xs)) :- !, is_set(Xs).
is_true(all_distinct(Xs)) :- !, is_set(Xs).
is_true(element(Index, Xs, X)) :- !, Index > 0, nth1(Index, Xs, X).
is_true(tuples_in(Tuples, Rows)) :- !, subset(Tuples, Rows).
is_true(sum(Xs, #=, Sum)) :- !, sum_list(Xs, Sum).
is_true(chain(Xs, #=<)) :- !, msort(Xs, Xs).
is_true(circuit(Xs)) :- !, memberchk(Xs, [[2, 3, 1], [3, 1, 2]]).
is_true(lex_chain(Lists)) :- !, msort(Lists, Lists).
is_true(zcompare(_, _, _)) :- !.
is_true(cumulative(Tasks, [limit(Limit)])) :-
    !,
    forall(member(task(Time, Length, _, Own, _), Tasks),
           (   Length > 0, Own >= 0,
               aggregate_all(sum(Use),
                             (   member(task(Start, Duration, _, Use, _), Tasks),
                                 Start =< Time, Time < Start + Duration
                             ),
                             Load),
               Load =< Limit
           )).
is_true(disjoint2([r(X, 2, Y, 1), r(Z, 1, N, 3)])) :- !, \+ ( Z - X >= 0, Z - X < 2, Y >= N, Y < N + 3 ).
is_true(global_cardinality(Xs, Pairs)) :-
    !,
    forall(member(X, Xs), memberchk(X-_, Pairs)),
    forall(member(Key-Count, Pairs), aggregate_all(count, member(Key, Xs), Count)).
is_true(Comparison) :-
    Comparison =.. [Name, Left, Right],
    memberchk(Name-Test, [(#=)-(=:=), (#\=)-(=\=), (#<)-(<), (#>)-(>), (#=<)-(=<), (#>=)-(>=)]),
    catch(call(Test, Left, Right), error(_, _), fail),
    \+ ( sub_term(Base ^ Exponent, Comparison), Exponent < 0, abs(Base) =\= 1 ).
