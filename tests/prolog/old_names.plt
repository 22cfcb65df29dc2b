% old_names.plt: the names of older systems, the hints, and what one thread makes trivial.
:- use_module(library(dcg/basics)).

:- dynamic sample/1.
sample(1).
sample(2) :- fail.

:- begin_tests(old_names).

test(concat_splits_too, all(A-B == [''-a, a-''])) :- concat(A, B, a).
test(write_ln_does_not_quote, Text == "A\n") :- with_output_to(string(Text), write_ln('A')).
test(substring_counts_from_one, Part == "ell") :- substring("hello", 2, 3, Part).
test(flags_have_older_names, A-B == false-false) :- prolog_flag(bounded, A), feature(bounded, B).
test(a_word_is_read_with_c, Word-Rest == a-[b]) :- 'C'([a, b], Word, Rest).
test(exceptions_have_older_names, Ball == up) :- on_exception(Ball, raise_exception(up), true).
test(midstring_takes_apart, Rest-Before == ac-1) :- once(midstring(abc, b, Rest, Before)).
test(midstring_joins, all(Whole == [xab, axb, abx])) :- midstring(Whole, x, ab).
test(a_stamp_is_converted, Parts == [1970, 1, 2, 0, 0, 1, 500]) :-
    Parts = [Y, Mo, D, H, Mi, S, Ms], convert_time(86401.5, Y, Mo, D, H, Mi, S, Ms).
test(a_catcher_hears_of_failure, Text == "fail") :-
    with_output_to(string(Text), \+ call_cleanup(fail, Catcher, write(Catcher))).
test(a_line_is_skipped, Term-Names =@= f(X)-['X'=X]) :-
    open_string("junk (\nf(X).", In), skip_line(In), read_variables(In, Term, Names), close(In).
test(codes_are_read, Term =@= a(_)) :- read_term_from_codes(`a(X)`, Term, []).
test(codes_are_written, A-B == `'A'`-`a!`) :-
    write_term_to_codes('A', A, [quoted(true)]), format_to_codes("~w", [a], B, `!`).
test(a_digit_has_a_base, all(Weight == [15])) :-
    ( is_digit(0'f, 16, Weight) ; is_digit(0'f, 10, Weight) ).
test(symbols_are_parsed, A-B == `a_1`-(=..)) :- phrase((csyms(A), prolog_symbol(B)), `a_1=..`).
test(a_hash_stops_at_its_depth, A == B) :-
    term_hash(f(a, _), 1, 100, A), term_hash(f(b, c), 1, 100, B), between(0, 99, A).
test(a_hash_needs_its_levels_ground, true(var(Hash))) :- term_hash(f(_), 2, 100, Hash).
test(only_some_variables_are_renamed) :-
    copy_term([X], f(X, Y), [New], Copy), Copy == f(New, Y), New \== X.
test(a_linked_value_is_no_copy) :-
    Term = f(_), nb_linkval(linked, Term), nb_getval(linked, Value), Value == Term.
test(a_linked_value_outlives_backtracking, Value-Box == [1, 2, 3]-box([4, 5])) :-
    duplicate_term(box(0), Box),
    \+ \+ ( numlist(1, 3, A), nb_linkval(linked, A), numlist(4, 5, B), nb_linkarg(1, Box, B) ),
    numlist(1, 100, _), garbage_collect_atoms, nb_getval(linked, Value).
test(a_mutex_runs_its_goal_once, all(X == [1])) :- with_mutex(lock, member(X, [1, 2])).
test(a_mutex_is_an_atom, error(type_error(mutex, 1))) :- with_mutex(1, true).
test(concurrent_calls_run_once, all(Firsts == [[a, c]])) :-
    concurrent_maplist([List, First]>>member(First, List), [[a, b], [c]], Firsts).
test(concurrent_goals_bind, A-B == 1-2) :- concurrent(2, [A = 1, succ(1, B)], []).
test(concurrent_forall_can_fail, fail) :- concurrent_forall(member(X, [1, 2]), X < 2).
test(another_base_is_refused, error(domain_error(module_property, base(other)))) :-
    set_module(base(other)).
test(quiet_file_errors_are_refused, error(_)) :- fileerrors(_, false).
test(flags_tell_of_one_thread, Values == [false, false, 1]) :-
    maplist(current_prolog_flag, [xref, threads, cpu_count], Values).
test(peeking_reads_nothing, A-B == "ab"-"abc") :-
    open_string("abcd", In), peek_string(In, 2, A),
    with_output_to(string(B), ( current_output(Out), copy_stream_data(In, Out, 3) )), close(In).

test(seeking_moves_by_bytes, Char-Byte == b-1) :-
    open_string("abc", In), seek(In, 1, bof, _), get_char(In, Char), seek(In, -1, current, Byte),
    close(In).
test(seeking_counts_from_the_end, Byte-Char == 2-c) :-
    tmp_file(seek, File), tell(File), write(abc), told,
    open(File, read, In), seek(In, -1, eof, Byte), get_char(In, Char), close(In), delete_file(File).
test(common_names_are_left_to_programs, fail) :-
    ( current_predicate(rule/2) ; current_predicate(non_terminal/1) ).
test(a_clause_knows_its_line, Line == 6) :-
    clause(sample(2), _, Clause), clause_property(Clause, line_count(Line)),
    \+ clause_property(Clause, fact).
test(a_clause_knows_that_it_is_erased) :-
    assertz(sample(4), Clause), clause_property(Clause, fact), \+ clause_property(Clause, erased),
    erase(Clause), clause_property(Clause, erased).
test(a_text_has_tokens, Tokens == ['Hi', ',', -350.0, a, '_', b, 12, ab, x12, +, 1, '.']) :-
    tokenize_atom('Hi, -3.5e2 a_b 12ab x12 +1. ', Tokens).
test(listeners_hear_until_they_leave, Text == "1") :-
    listen(me, news(X), write(X)), listen(me, news(X), write(X)), listen(me, news(_), fail),
    with_output_to(string(Text), ( broadcast(news(1)), unlisten(me), broadcast(news(2)) )).

:- end_tests(old_names).

:- begin_tests(file_patterns).

test(patterns_match, all(Name == [abc, 'b.pl'])) :-
    member(Name, [abc, 'b.pl', dbc, 'b.h', '']), wildcard_match("[a-c]{?c,*.pl}", Name).
test(a_backslash_quotes, all(Name == [*])) :- member(Name, [a, *]), wildcard_match("\\*", Name).
test(many_stars_end, fail) :-
    format(atom(Name), "~*c", [200, 0'a]), wildcard_match("*a*a*a*a*a*a*a*a*a*a*a*a*b", Name).
test(an_open_bracket_is_an_error, error(syntax_error(_))) :- wildcard_match("[a", a).
test(a_plain_name_need_not_exist, Paths == ['no/such']) :- expand_file_name('no/such', Paths).
test(files_are_made_found_and_removed, Names-Text == ['a.pl', 'b.pl']-"é") :-
    tmp_file(test, Top), directory_file_path(Top, inner, Folder), make_directory_path(Folder),
    maplist(directory_file_path(Folder), ['a.pl', 'b.pl', '.c.pl', d], [A, B, C, D]),
    tell(A), write("é"), told, copy_file(A, A), copy_file(A, C), copy_file(A, D), rename_file(D, B),
    atom_concat(Top, '/*/*.pl', Pattern), expand_file_name(Pattern, Paths),
    maplist(file_base_name, Paths, Names), read_file_to_string(B, Text, []),
    maplist(delete_file, [A, B, C]), maplist(delete_directory, [Folder, Top]),
    \+ exists_directory(Top).
test(the_working_folder_is_told) :- working_directory(Old, Old), same_file(Old, '.').
test(the_working_folder_must_exist, error(existence_error(directory, 'no such folder'))) :-
    working_directory(_, 'no such folder').

:- end_tests(file_patterns).
