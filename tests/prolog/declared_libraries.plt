% declared_libraries.plt: records, persistent facts and settings, which directives declare.
:- use_module(library(record)).
:- use_module(library(persistency)).

:- record spot(x:integer=0, y:integer=1, label), stroke(from:spot).
:- persistent stock(item:atom, count:integer), remark(text).
:- setting(retries, integer, 1 + 2, "How often").
:- setting(greeting, atom, env('HORNLET_NO_SUCH_VARIABLE', hello), "What to say").

with_file(File, Goal) :-
    File = 'declared-libraries-test.tmp',
    call_cleanup(once(Goal), ( db_detach, delete_file(File) )).

stocks(Stocks) :- findall(Item-Count, stock(Item, Count), Stocks).
add_text(File, Text) :- open(File, append, Stream), write(Stream, Text), close(Stream).

:- begin_tests(record).
test(defaults_and_fields, Spot-Y =@= spot(0, 5, _)-5) :- make_spot([y(5)], Spot), spot_y(Spot, Y).
test(other_fields_are_left, Spot-Rest == spot(2, 1, a)-[z(1)]) :-
    make_spot([x(2), z(1), label(a)], Spot, Rest).
test(an_unknown_field_fails, fail) :- make_spot([z(1)], _).
test(a_setter_checks_the_type, error(type_error(integer, a))) :- make_spot([x(a)], _).
test(a_record_is_a_type, error(type_error(record(user:spot), a))) :- make_stroke([from(a)], _).
test(the_test_checks_types, all(X == [1])) :- member(X, [1, a]), is_spot(spot(X, 1, _)).
test(fields_by_name, all(Name == [x, label])) :- spot_data(Name, spot(1, 2, 1), 1).
test(assignments, Spot == spot(0, 7, a)) :-
    make_spot([label(a)], Spot),
    ( set_x_of_spot(6, Spot), nb_set_y_of_spot(7, Spot), fail ; true ).
test(reflection, Declaration == stroke(from:spot)) :- user:current_record(stroke, Declaration).
test(only_a_directive, error(context_error(nodirective, _))) :- record(a(b)).
:- end_tests(record).

:- begin_tests(own_record).
:- dynamic noted/1.
record(Term) :- assertz(noted(Term)).
:- record(a).
test(a_programs_own_directive_is_left_alone, all(Term == [a])) :- noted(Term).
:- end_tests(own_record).

:- begin_tests(persistency).
test(changes_are_played_back, Gone-Stocks == []-[c-3, 'B b'-2]) :-
    with_file(File,
              user:( db_attach(File, []), assert_stock(a, 1), assert_stock('B b', 2),
                     asserta_stock(c, 3), assert_stock(d, 4), assert_stock(d, 5),
                     retract_stock(a, _), retractall_stock(d, _), db_detach, stocks(Gone),
                     db_attach(File, []), stocks(Stocks) )).
test(any_term_comes_back, Back =@= Term) :-
    Term = f(X, X, _, "é", '$VAR'(1), - 1, [a|b], (a :- b)),
    with_file(File, user:( db_attach(File, []), assert_remark(Term), db_detach,
                           db_attach(File, []), remark(Back) )).
test(collecting_drops_the_history, Entries == [assert(stock(b, 2))]) :-
    with_file(File, user:( db_attach(File, []), assert_stock(a, 1), assert_stock(b, 2),
                           retract_stock(a, 1), db_sync(gc(always)),
                           read_file_to_terms(File, [created(_)|Entries], []) )).
test(a_change_from_outside_is_seen, Stocks == [a-1, b-2]) :-
    with_file(File, user:( db_attach(File, []), assert_stock(a, 1),
                           add_text(File, "assert(stock(b,2)).\n"), db_sync(reload),
                           stocks(Stocks) )).
test(a_foreign_term_is_refused, error(domain_error(persistent_term, assert(other(1))))) :-
    with_file(File, user:( add_text(File, "assert(other(1)).\n"), db_attach(File, []) )).
test(types_are_checked, error(type_error(atom, 1))) :- assert_stock(1, 1).
test(a_file_is_needed, error(existence_error(db_file, user))) :- assert_stock(a, 1).
:- end_tests(persistency).

:- begin_tests(settings).
test(defaults_are_evaluated, all(Name-Value == [retries-3, greeting-hello])) :-
    setting(user:Name, Value).
test(any_module, all(Module == [user])) :- setting(Module:retries, _).
test(saved_and_loaded, Default-Loaded == 3-7) :-
    with_file(File, user:( set_setting(retries, 7), save_settings(File), restore_setting(retries),
                           setting(retries, Default), load_settings(File),
                           setting(retries, Loaded), restore_setting(retries) )).
test(types_are_checked, error(type_error(integer, x))) :- set_setting(user:retries, x).
test(a_change_is_broadcast, Text == "hello-hi hi-hello ") :-
    listen(watcher, settings(changed(user:greeting, Old, New)), format("~w-~w ", [Old, New])),
    with_output_to(string(Text), user:( set_setting(greeting, hi), restore_setting(greeting) )),
    unlisten(watcher).
test(unknown, error(existence_error(setting, user:none))) :- setting(user:none, _).
test(a_clash, error(permission_error(redefine, setting, _))) :-
    setting(clash:a, atom, x, ''), setting(clash:a, integer, 1, '').
:- end_tests(settings).

:- begin_tests(own_settings).
test(a_program_may_assert_the_name, Name-Value == a-b) :-
    assertz(setting(a, b)), setting(Name, Value).
:- end_tests(own_settings).
