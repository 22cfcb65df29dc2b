% The prelude's primitives can be called by any program, so calling them out of turn must be safe.

:- table ends_early/1, gives_up/1.

ends_early(1).
ends_early(X) :- ends_early(X), '$table_end_round'(0).

gives_up(1).
gives_up(X) :- gives_up(X), '$table_abandon'(0).

:- begin_tests(primitives).

test(an_unknown_stream_setting_fails, fail) :-
    '$set_stream'(user_input, encoding, nonsense).
test(a_table_may_end_while_it_is_read, [setup(abolish_all_tables), all(X == [1])]) :-
    ends_early(X).
test(a_table_may_be_freed_while_it_is_read, [setup(abolish_all_tables), fail]) :-
    gives_up(_).

:- end_tests(primitives).
