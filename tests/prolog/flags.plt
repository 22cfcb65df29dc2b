% The Prolog flags.
:- begin_tests(flags).

test(integers_are_unbounded, Bounded == false) :- current_prolog_flag(bounded, Bounded).
test(each_flag_is_listed_once, Values == [error]) :-
    findall(Value, (current_prolog_flag(Name, Value), Name == unknown), Values).
test(a_missing_flag_has_no_value, fail) :- current_prolog_flag(no_such_flag, _).
test(the_reader_follows_double_quotes,
     [cleanup(set_prolog_flag(double_quotes, string)), true(Term == [a, b])]) :-
    set_prolog_flag(double_quotes, chars),
    term_to_atom(Term, '"ab"').
test(off_means_false, Debug == false) :-
    set_prolog_flag(debug, off), current_prolog_flag(debug, Debug).
test(setting_makes_a_flag, Value == 2) :-
    set_prolog_flag(test_made, 1), set_prolog_flag(test_made, 2),
    current_prolog_flag(test_made, Value).
test(a_made_flag_keeps_its_type, error(type_error(integer, one))) :-
    create_prolog_flag(test_typed, 1, []), set_prolog_flag(test_typed, one).
test(keep_leaves_the_old_value, Value == old) :-
    create_prolog_flag(test_kept, old, []), create_prolog_flag(test_kept, new, [keep(true)]),
    current_prolog_flag(test_kept, Value).
test(a_read_only_flag, error(permission_error(modify, flag, bounded))) :-
    set_prolog_flag(bounded, true).
test(a_wrong_value, error(domain_error(unknown, shrug))) :- set_prolog_flag(unknown, shrug).
test(a_name_is_an_atom, error(type_error(atom, 1))) :- current_prolog_flag(1, _).

:- end_tests(flags).

twins(X, X).
wrapped(X, f(X)).

:- dynamic stored_twins/2.
stored_twins(X, X).

:- begin_tests(occurs_check,
               [ setup(set_prolog_flag(occurs_check, true)),
                 cleanup(set_prolog_flag(occurs_check, false))
               ]).

test(in_a_body, fail) :- length([X], 1), X = f(X).
test(in_a_head, fail) :- twins(X, f(X)).
test(in_a_head_that_builds, fail) :- wrapped(X, X).
test(in_a_dynamic_fact, fail) :- stored_twins(X, f(X)).
test(not_unifiable) :- X \= f(X).
test(other_terms_still_unify, X == f(1)) :- wrapped(1, X).

test(the_stack_limit_can_be_set_the_old_way, Limit == 2000000000) :-
    current_prolog_flag(stack_limit, Usual),
    set_prolog_stack(global, limit(2 * 10 ** 9)),
    current_prolog_flag(stack_limit, Limit),
    set_prolog_flag(stack_limit, Usual).

:- end_tests(occurs_check).
