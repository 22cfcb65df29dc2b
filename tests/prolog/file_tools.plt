% file_tools.plt: folders, temporary files, pending input, snapshots and timed calls.
:- dynamic stock/1.
stock(1).
stock(2).

% Names are those that Options find in a folder with a.pl, .b and sub/c.txt.
found(Options, Names) :-
    tmp_file(walk, Top),
    maplist(directory_file_path(Top), [sub, 'a.pl', '.b', 'sub/c.txt'], [Sub|Files]),
    make_directory_path(Sub),
    forall(member(File, Files), ( open(File, write, Stream), close(Stream) )),
    findall(Name, ( directory_member(Top, Path, Options), file_base_name(Path, Name) ), Names),
    maplist(delete_file, Files),
    maplist(delete_directory, [Sub, Top]).

:- begin_tests(file_tools).

test(a_walk_stays_in_its_folder, Names == ['.b', 'a.pl', sub]) :- found([], Names).
test(or_descends, Names == ['a.pl', sub, 'c.txt']) :-
    found([recursive(true), hidden(false)], Names).
test(a_walk_filters, Names == ['c.txt']) :- found([recursive(true), extensions([txt])], Names).
test(a_temporary_file_reads_back, Extension-Codes-End == txt-[104, 105]-[]) :-
    tmp_file_stream(Path, Output, [extension(txt)]),
    write(Output, hi),
    close(Output),
    \+ read_link(Path, _, _),
    file_name_extension(_, Extension, Path),
    open(Path, read, Input),
    fill_buffer(Input), read_pending_codes(Input, Codes, []),
    fill_buffer(Input), read_pending_codes(Input, End, _),
    close(Input),
    delete_file(Path).
test(a_mode_is_checked, error(domain_error(posix_file_mode, foo))) :- chmod(missing, foo).
test(a_snapshot_is_undone, Inside-After == [2, 3]-[1, 2]) :-
    snapshot(user:( retract(stock(1)), assertz(stock(3)), findall(X, stock(X), Inside) )),
    findall(X, stock(X), After).
test(even_after_a_ball, all(X == [1, 2])) :-
    catch(snapshot(user:( retractall(stock(_)), throw(ball) )), ball, true), stock(X).
test(the_goal_runs_in_the_callers_module, X-Y == 1-1) :-
    assertz(inner:here(1)), inner:snapshot(here(X)), inner:call_time(here(Y), _).
test(a_program_may_assert_these_names, X-Y == 1-2) :-
    assertz(own:snapshot(1)), assertz(own:call_time(2, 3)), own:snapshot(X), own:call_time(Y, _).
test(an_unchanged_term_keeps_its_layout, Layout == 0-1) :- expand_term(a, 0-1, a, Layout).
test(so_does_a_goal, Layout == 0-1) :- expand_goal(a, 0-1, a, Layout).
test(a_time_is_a_dict, Result-Keys == false-[cpu, inferences, wall]) :-
    call_time(fail, Time, Result), dict_pairs(Time, time, Pairs), pairs_keys(Pairs, Keys).

:- end_tests(file_tools).
