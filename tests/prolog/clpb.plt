% library(clpb): what each predicate concludes, and random formulas against their truth tables.
:- use_module(library(clpb)).
:- use_module(library(clpfd)).

shown(Term, Goals) :-
    copy_term(Term, Copy, Qualified),
    numbervars(Copy-Qualified, 0, _),
    maplist([_:Goal, Goal]>>true, Qualified, Plain),
    format(string(Goals), "~W", [Plain, [numbervars(true), module(user)]]).

random_formula(Depth, Leaves, Formula) :-
    (   ( Depth =:= 0 ; maybe(0.1) )
    ->  ( maybe(0.05) -> random_member(Formula, [0, 1]) ; random_member(Formula, Leaves) )
    ;   Less is Depth - 1,
        length(Parts, 3),
        maplist(random_formula(Less, Leaves), Parts),
        Parts = [A, B, _],
        include(var, Leaves, Variables),
        ( random_member(X, Variables) -> Some = X^A ; Some = A ),
        random_between(0, 3, Count),
        random_member(Formula, [ ~A, A*B, A+B, A+B, A#B, A=:=B, A=\=B, A=<B, A>=B, A<B, A>B, Some,
                                 +Parts, *(Parts), card([Count], Parts), card([0, 2-Count], Parts)
                               ])
    ).

% value(+Assignment, +Formula, -Value): Assignment has Variable-Value pairs, the innermost first.
value(Assignment, F, Value) :-
    (   integer(F)
    ->  Value = F
    ;   \+ compound(F)
    ->  once(( member(X-Found, Assignment), X == F )), Value = Found
    ;   F = X^A
    ->  value([X-0|Assignment], A, Low), value([X-1|Assignment], A, High), Value is Low \/ High
    ;   ( F = card(Counts, Parts) ; F = +Parts, Counts = [1-9] ; F = *(Parts), Counts = [3] )
    ->  maplist(value(Assignment), Parts, Values),
        sum_list(Values, Sum),
        truth(( member(C, Counts), ( C == Sum ; C = From-To, between(From, To, Sum) ) ), Value)
    ;   F =.. [Name|Parts],
        maplist(value(Assignment), Parts, Values),
        Test =.. [Name|Values],
        truth(holds(Test), Value)
    ).

holds(~A) :- !, A =:= 0.
holds(A # B) :- !, A =\= B.
holds(A + B) :- !, A + B > 0.
holds(A * B) :- !, A * B > 0.
holds(Comparison) :- call(Comparison).

truth(Goal, Value) :- ( call(Goal) -> Value = 1 ; Value = 0 ).

assignment(Keys, Values, Assignment) :-
    pairs_keys_values(Assignment, Keys, Values),
    maplist(between(0, 1), Values).

% The rows in which Formula is true.
true_rows(Variables, Formula, Rows) :-
    findall(Row, ( assignment(Variables, Row, Pairs), value(Pairs, Formula, 1) ), Rows).

labelled(Variables, Goal, Rows) :-
    findall(Variables, ( Goal, labeling(Variables) ), Found),
    msort(Found, Rows).

disagreement(Check, Seed) :-
    between(1, 250, Seed),
    set_random(seed(Seed)),
    length(Variables, 5),
    length(Formulas, 2),
    maplist(random_formula(3, Variables), Formulas),
    \+ call(Check, Variables, Formulas).

labels(Vs, [F, G]) :-
    true_rows(Vs, F*G, Rows),
    labelled(Vs, sat(F*G), Rows),
    ( sat(F*G) -> Rows \== [] ; Rows == [] ).

% Posting may bind variables, which a later quantifier would refuse.
without_quantifiers(Formula) :- \+ ( sub_term(Part, Formula), subsumes_term(_^_, Part) ).

labels_in_steps(Vs, [F, G]) :-
    (   without_quantifiers(G)
    ->  Vs = [A, B, C, D, E],
        true_rows(Vs, F*G*(A =:= B)*(C =:= D#E), Rows),
        findall(Vs, ( sat(F), sat(G), sat(+[1|Vs]), A-Sum = B-(D#E), sat(C =:= Sum),
                      labeling([E, C]), labeling(Vs) ), Found),
        msort(Found, Rows)
    ;   true
    ).

substitutes(Vs, [F, _]) :-
    Vs = [A, B, C|Rest],
    true_rows(Vs, F*(A =:= B+C), Rows),
    findall(Tail, member([_|Tail], Rows), Tails),
    msort(Tails, Expected),
    labelled([B, C|Rest], ( sat(F), ( var(A), A \== B, A \== C, \+ ( member(R, Rest), R == A )
                                    -> A = B+C
                                    ;  sat(A =:= B+C)
                                    ) ), Expected).

propagates(Vs, [F, G]) :-
    true_rows(Vs, F*G, Rows),
    (   sat(F*G)
    ->  transpose(Rows, Columns),
        pairs_keys_values(Pairs, Vs, Columns),
        forall(member(X-Column, Pairs), ( sort(Column, [Only]) -> X == Only ; var(X) )),
        forall(( member(X-Same, Pairs), member(Y-Same, Pairs) ), X == Y)
    ;   true
    ).

counts(Vs, [F, G]) :-
    true_rows(Vs, F, Rows),
    length(Rows, Count),
    sat_count(F * +[1|Vs], Count),
    true_rows(Vs, F*G, Both),
    (   without_quantifiers(G), sat(F)
    ->  ( taut(G, Truth) -> true ; Truth = open ),
        ( Both == [] -> Truth == 0 ; Both == Rows -> Truth == 1 ; Truth == open )
    ;   true
    ).

optimises(Vs, [F, _]) :-
    true_rows(Vs, F, Rows),
    findall(Weight, ( member(_, Vs), random_between(-3, 3, Weight) ), Weights),
    findall(Sum-Row, ( member(Row, Rows), scalar_product(Weights, Row, #=, Sum) ), Scored),
    (   sat(F)
    ->  max_member(Best-_, Scored),
        findall(Best-Row, member(Best-Row, Scored), Expected),
        findall(Sum-Vs, weighted_maximum(Weights, Vs, Sum), Found),
        msort(Found, Expected),
        random_labeling(7, Vs),
        memberchk(Vs, Rows)
    ;   true
    ).

shows(Vs, [F, G]) :-
    true_rows(Vs, F*G, Rows),
    (   sat(F*G)
    ->  copy_term(Vs, Copy, Goals),
        labelled(Copy, maplist(call, Goals), Rows),
        findall(Vs, true, [Twin]),
        labelled(Vs, Twin = Vs, Rows)
    ;   true
    ).

quantifies_atoms([X, Y|_], _) :-
    random_formula(3, [X, Y, p, q], F),
    truth(forall(assignment([p, q], _, Given),
                 ( assignment([X, Y], _, Chosen), append(Given, Chosen, All), value(All, F, 1) )),
          Expected),
    truth(sat(F), Expected).

:- begin_tests(clpb).
test(random_formulas_agree_with_truth_tables,
     [ forall(member(Check, [labels, labels_in_steps, substitutes, propagates, counts, optimises,
                             shows, quantifies_atoms])),
       Seeds == []
     ]) :-
    findall(Seed, disagreement(Check, Seed), Seeds).
test(a_knight_tells_the_truth, A-B == 1-1) :- sat(A =:= ~A + B).
test(implication_is_transitive, T == 1) :- sat(X =< Y), sat(Y =< Z), taut(X =< Z, T).
test(counts_are_unbounded, Count =:= 2^120 - 1) :- length(Vs, 120), sat_count(+Vs, Count).
test(counting_constrains_nothing) :- sat_count(X + Y, 3), term_attvars(X-Y, []).
test(an_atom_must_do_for_both_values, fail) :- sat(X =:= a * b), X = 1.
test(a_variable_may_equal_an_atom, X == a) :- sat(X =:= a).
test(a_quantified_variable_is_local, Y == 1) :- sat(X^(X * Y)), X = 0.
test(answers_are_sums_of_products, Goals == "[sat(A=:=A*B),sat(B=:=B*C)]") :-
    sat(X =< Y), sat(Y =< Z), shown([X, Y, Z], Goals).
test(labeling_follows_first_mention, all(X-Y == [0-1, 1-0, 1-1])) :- sat(X + Y), labeling([Y, X]).
test(both_solvers_share_variables, all(X-Y == [0-1])) :- sat(X # Y), X #< 1, labeling([X, Y]).
test(labeling_wakes_other_constraints, all(X-Y == [1-1])) :-
    sat(X + Y), when(ground(X-Y), X == Y), labeling([X, Y]).
test(random_solutions_are_equally_likely) :-
    sat(X + Y),
    aggregate_all(count, ( between(1, 900, Seed), random_labeling(Seed, [X, Y]), X = 0 ), Count),
    between(240, 360, Count).
test(a_formula_is_checked, error(domain_error(clpb_expr, _ + 2))) :- sat(_ + 2).
test(a_binding_is_checked, error(domain_error(clpb_expr, 2))) :- sat(X + _), X = 2.
test(a_cycle_is_refused, error(domain_error(acyclic_term, _))) :- X = ~X, sat(X).
test(a_label_is_checked, error(domain_error(clpb_variable, a))) :- labeling([a]).
test(monotonic_mode_refuses_a_bare_variable,
     [ setup(set_prolog_flag(clpb_monotonic, true)),
       cleanup(set_prolog_flag(clpb_monotonic, false)), error(instantiation_error)
     ]) :-
    sat(v(X) =:= 1 # 1), X == 0, sat(_).
:- end_tests(clpb).
