% library(clpq) and library(clpr): what they conclude, and random systems against Fourier-Motzkin.
:- use_module(library(clpq)).
:- use_module(library(clpr), []).
:- use_module(library(simplex)).

% A row is row(Coefficients, Relation, Constant).
random_row(Relations, row(Coefficients, Relation, Constant)) :-
    length(Coefficients, 3),
    maplist(random_between(-2, 2), Coefficients),
    random_member(Relation, Relations),
    random_between(-2, 4, Constant).

random_system(Seed, Relations, Rows) :-
    between(1, 300, Seed),
    set_random(seed(Seed)),
    random_between(2, 7, Count),
    length(Rows, Count),
    maplist(random_row(Relations), Rows).

any_system(Seed, Rows) :- random_system(Seed, [=<, =<, =<, =<, <, =, =\=], Rows).
convex_system(Seed, Rows) :- random_system(Seed, [=<, =<, =<, =<, <, =], Rows).

row_constraint([X, Y, Z], row([A, B, C], Relation, Constant), Constraint) :-
    Constraint =.. [Relation, A * X + B * Y + C * Z, Constant].

posted(Library, Rows, Variables) :-
    maplist(row_constraint(Variables), Rows, Constraints),
    post_all(Library, Constraints).

post_all(_, []).
post_all(Library, [Constraint|Constraints]) :- Library:{Constraint}, post_all(Library, Constraints).

opposite(row(As, _, A), Relation, row(Bs, Relation, B)) :-
    maplist([P, Q]>>(Q is -P), [A|As], [B|Bs]).

inequalities(row(As, Relation, A), Rows) :-
    (   Relation == (=)
    ->  opposite(row(As, _, A), =<, Other), Rows = [row(As, =<, A), Other]
    ;   Relation == (=\=)
    ->  ( Rows = [row(As, <, A)] ; opposite(row(As, _, A), <, Other), Rows = [Other] )
    ;   Rows = [row(As, Relation, A)]
    ).

solvable(Rows) :-
    once(( maplist(inequalities, Rows, Lists), append(Lists, Plain), eliminated(3, Plain) )).

eliminated(0, Rows) :- !, forall(member(row(_, Relation, A), Rows), call(Relation, 0, A)).
eliminated(Count, Rows) :-
    findall(Row, without_first(Rows, Row), Found),
    sort(Found, Next),
    Fewer is Count - 1,
    eliminated(Fewer, Next).

without_first(Rows, row(As, Relation, A)) :- member(row([0|As], Relation, A), Rows).
without_first(Rows, row(Cs, Relation, C)) :-
    member(row([P|As], Upper, A), Rows), P > 0,
    member(row([Q|Bs], Lower, B), Rows), Q < 0,
    maplist(cancel(P, Q), [A|As], [B|Bs], [C|Cs]),
    ( Upper == (<) -> Relation = (<) ; Relation = Lower ).

cancel(P, Q, A, B, C) :- C is P * B - Q * A.

same_truth(A, B) :- ( \+ A -> \+ B ; \+ \+ B ).

coins(State) :-
    gen_state(Empty),
    foldl(constraint, [ [c(1), 5 * c(5), 20 * c(20)] = 111, [c(1)] =< 3, [c(5)] =< 20,
                        integral(c(1)), integral(c(5)), integral(c(20))
                      ], Empty, Full),
    minimize([c(1), c(5), c(20)], Full, State).

:- begin_tests(clpq).

test(a_system_is_solvable_when_elimination_says_so, all(Library-Seed == [])) :-
    member(Library, [clpq, clpr]),
    any_system(Seed, Rows),
    \+ same_truth(solvable(Rows), posted(Library, Rows, _)).
test(a_variable_is_bound_just_if_it_has_one_value, all(Seed == [])) :-
    any_system(Seed, Rows),
    posted(clpq, Rows, [X, _, _]),
    (   nonvar(X)
    ->  solvable([row([1, 0, 0], =\=, X)|Rows])
    ;   inf(X, Value), sup(X, Value)
    ).
test(an_infimum_is_the_greatest_lower_bound, all(Seed == [])) :-
    any_system(Seed, Rows),
    posted(clpq, Rows, [X, Y, Z]),
    (   inf(X + 2 * Y - Z, Least)
    ->  Above is Least + 1r1000,
        \+ ( \+ solvable([row([1, 2, -1], <, Least)|Rows]),
             solvable([row([1, 2, -1], <, Above)|Rows]) )
    ;   \+ solvable([row([1, 2, -1], <, -10000)|Rows])
    ).
test(floats_reach_the_same_infimum, all(Seed == [])) :-
    any_system(Seed, Rows),
    posted(clpq, Rows, [X, Y, _]),
    inf(X - Y, Exact),
    \+ ( posted(clpr, Rows, [A, B, _]), clpr:inf(A - B, Float), abs(Float - Exact) < 1.0e-9 ).
test(unifying_is_posting_an_equation, all(Seed == [])) :-
    any_system(Seed, Rows),
    \+ same_truth(solvable([row([1, -1, 0], =, 0), row([0, 0, 1], =, 1)|Rows]),
                  ( posted(clpq, Rows, Variables), Variables = [X, X, 1] )).
test(a_projection_has_the_same_points, all(Seed == [])) :-
    any_system(Seed, Rows),
    posted(clpq, Rows, [X, Y, _]),
    var(X), var(Y),
    dump([X, Y], [A, B], Projected),
    \+ forall(( between(-2, 2, A), between(-2, 2, B) ),
              same_truth(post_all(clpq, Projected), X-Y = A-B)).
test(a_projection_says_nothing_twice, all(Seed == [])) :-
    convex_system(Seed, Rows),
    posted(clpq, Rows, [X, Y, _]),
    var(X), var(Y),
    dump([X, Y], [_, _], Projected),
    select(Constraint, Projected, Others),
    post_all(clpq, Others),
    entailed(Constraint).
test(branch_and_bound_agrees_with_enumeration, all(Library-Seed == [])) :-
    member(Library, [clpq, clpr]),
    any_system(Seed, Rows),
    Variables = [X, Y, Z],
    findall(Least,
            aggregate_all(min(X - 2 * Y + 3 * Z),
                          (   maplist(between(-2, 2), Variables),
                              maplist(row_constraint(Variables), Rows, Tests),
                              forall(member(Test, Tests),
                                     ( Test = (L = R) -> L =:= R ; call(Test) ))
                          ),
                          Least),
            Expected),
    findall(Rounded,
            (   Library:{X >= -2, X =< 2, Y >= -2, Y =< 2, Z >= -2, Z =< 2},
                posted(Library, Rows, Variables),
                Library:bb_inf(Variables, X - 2 * Y + 3 * Z, Least),
                Rounded is round(Least)
            ),
            Found),
    Found \== Expected.

test(inequalities_imply_values, X-Y == 0-0) :- {X >= 0, Y >= 0, X + Y =< 0}.
test(a_disjunction_backtracks, all(X == [1, 2])) :- {X = 1 ; X = 2}.
test(a_strict_bound_has_no_minimum, fail) :- {X > 1}, minimize(X).
test(a_vertex_is_reported, Most-Vertex == 310-[7, 2]) :-
    {2 * X + Y =< 16, X + 2 * Y =< 11, X + 3 * Y =< 15},
    sup(30 * X + 50 * Y, Most, [X, Y], Vertex).
test(a_product_waits, Z == 5) :- {X = Y * Z}, X = 20, Y = 4.
test(a_divisor_is_isolated, X == 3) :- {4 = 12 / X}.
test(a_divisor_is_not_zero, fail) :- {_ = 1 / X}, X = 0.
test(an_exponent_is_isolated, X == 3) :- {8 = 2 ^ X}.
test(a_square_has_two_roots, all(X == [2.0, -2.0])) :- clpr:{X * Y = 4}, X = Y.
test(a_sine_is_inverted, true(abs(X - pi / 2) < 1.0e-9)) :- clpr:{1 = sin(X)}.
test(an_objective_waits, Least == 6) :- {X >= 2}, inf(X * Y, Least), Y = 3.
test(a_copy_is_independent, Y-B == 2-6) :-
    {Y = X + 1}, copy_term(X-Y, A-B), {X + A = 6, A - X = 4}.
test(a_solution_keeps_its_constraints, Y == 3) :-
    findall(A-B, {B = A + Z, Z >= 1, Z =< A}, [X-Y]), {X = 2, Y =< 3}.
test(dump_hides_other_variables, Constraints == [x - z >= 1]) :-
    {X >= Y + 1, Y >= Z}, dump([X, Z], [x, z], Constraints).
test(an_atom_is_no_expression, error(type_error(clpq_expression, a))) :- {_ = a}.
test(an_atom_is_no_constraint, error(type_error(clpr_constraint, a))) :- clpr:{a}.
test(a_float_is_no_rational, error(type_error(rational, 2.0))) :- {X > 1}, X = 2.0.
test(a_cycle_is_refused, error(domain_error(acyclic_term, _))) :- X = 1 + X, {_ = X}.
test(the_fields_do_not_mix, error(permission_error(_, _, _))) :- {X > 1}, clpr:{X < 2}.

test(simplex_finds_integers, Count-Twenties == 8-5) :-
    coins(State), objective(State, Count), variable_value(State, c(20), Twenties).
test(simplex_gives_shadow_prices, Most-Price == 21-1r2) :-
    gen_state(Empty),
    constraint(wood, [6 * x, 4 * y] =< 24, Empty, One),
    constraint(time, [x] =< 6, One, Two),
    constraint_add(time, [2 * y], Two, Three),
    maximize([5 * x, 4 * y], Three, State),
    objective(State, Most),
    shadow_price(State, time, Price).
test(simplex_transports, Plan == [[3, 0], [1, 4]]) :-
    transportation([3, 5], [4, 4], [[1, 5], [2, 3]], Plan).
test(simplex_assigns, Matrix == [[0, 1, 0], [1, 0, 0], [0, 0, 1]]) :-
    assignment([[4, 1, 3], [2, 0, 5], [3, 2, 2]], Matrix).

:- end_tests(clpq).
