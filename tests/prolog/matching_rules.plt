% matching_rules.plt: asserting rules with =>, and reading rules back.
:- dynamic kind/2, plain/1.

size([], Size) => Size = 0.
size([_|Tail], Size), is_list(Tail) => size(Tail, Less), Size is Less + 1.
plain(1).
plain(X) :- X = 2.

fresh :-
    retractall(kind(_, _)),
    assertz((kind(f(X, X), Kind) => Kind = twins)),
    assertz((kind(N, Kind), integer(N) => Kind = integer)).

:- begin_tests(matching_rules).

test(an_asserted_rule_commits, all(Kind == [twins])) :- fresh, kind(f(a, a), Kind).
test(its_head_binds_nothing, error(existence_error(matching_rule, _))) :- fresh, kind(f(_, _), _).
test(asserta_goes_first, all(Kind == [one])) :-
    fresh, asserta(user:(kind(1, K) => K = one)), kind(1, Kind).
test(a_retracted_rule_is_gone, error(existence_error(matching_rule, _))) :-
    fresh, once(retract((kind(f(_, _), _) => _))), kind(f(a, a), _).
test(retract_gives_the_guard, Guard == integer(N)) :-
    fresh, once(retract((kind(N, _), Guard => _))).
test(a_rule_cannot_join_ordinary_clauses, error(permission_error(assert, procedure, plain/1))) :-
    assertz(user:(plain(3) => true)).
test(a_head_must_be_callable, error(type_error(callable, 1))) :- assertz((1 => true)).
test(the_closing_clause_is_not_counted, Count == 2) :-
    predicate_property(size(_, _), number_of_clauses(Count)).
test(nor_is_it_shown, Count == 2) :- aggregate_all(count, clause(size(_, _), _), Count).
test(rule_gives_rules_as_written,
     Rules =@= [(kind(f(X, X), A) => A = twins), (kind(N, B), integer(N) => B = integer)]) :-
    fresh, findall(Rule, rule(kind(_, _), Rule), Rules).
test(rule_ignores_the_arguments, Rules =@= [plain(1), (plain(X) :- X = 2)]) :-
    findall(Rule, rule(plain(7), Rule), Rules).
test(rule_follows_a_reference, Rule == plain(1)) :-
    nth_clause(plain(_), 1, Reference), rule(_, Rule, Reference).
test(a_program_may_assert_its_own_rule, all(X-Y == [a-b])) :-
    assertz(own_rules:rule(a, b)), own_rules:rule(X, Y).

:- end_tests(matching_rules).
