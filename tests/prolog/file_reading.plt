% file_reading.plt: Edinburgh input and output, and reading lines or whole files.

% Calls Goal with the name of a file that holds Text, and then removes the file.
holding(Text, File, Goal) :-
    File = 'file-reading-test.tmp',
    setup_call_cleanup(( tell(File), write(Text), told ), once(Goal), delete_file(File)).

seeing_text(Text, Goal) :-
    holding(Text, File, setup_call_cleanup(see(File), once(Goal), seen)).

:- begin_tests(file_reading).

test(get_skips_blanks_and_get0_does_not, Codes == [0'a, 32, 0'b, -1]) :-
    Codes = [A, B, C, D], seeing_text("a  \nb ", ( get0(A), get0(B), get(C), get(D) )).
test(skip_stops_after_the_character_or_at_the_end, A-B == 0'c - -1) :-
    seeing_text("abcd", ( skip(b), get0(A), skip(0'z), get0(B) )).
test(a_file_keeps_its_place_while_another_is_seen, A-Name-B == a-user-b) :-
    holding("a. b.", File, ( see(File), read(A), see(user), seeing(Name),
                             see(File), read(B), seen )).
test(told_returns_to_the_earlier_output, Text == "after") :-
    with_output_to(string(Text), holding("inside", _, write(after))).
test(append_adds_to_a_file, Text == "abcd") :-
    holding("a", File, ( append(File), put(b), put(99), put("d"), told,
                         read_file_to_string(File, Text, []) )).
test(seeing_a_missing_file, error(existence_error(source_sink, 'no such file'))) :-
    see('no such file').
test(see_needs_a_name, error(instantiation_error)) :- see(_).

test(readln_splits_words, Lines == [['It', '\'', s, x_1, 5.5, -, 4, '.'], [b], []]) :-
    Lines = [A, B, C], seeing_text("It's x_1 5.5 -4.\nb", ( readln(A), readln(B), readln(C) )).
test(readln_up_to_a_stop, Words-Last == [a, b, !]-0'!) :-
    seeing_text("A\nb! c", readln(Words, Last, `!`, _, lowercase)).

test(terms_of_a_file, Terms == [a(1), b]) :-
    holding("a(1). b.", File, read_file_to_terms(File, Terms, [])).
test(codes_with_a_tail, Codes == [0'a, 0'b|Tail]) :-
    holding("ab", File, read_file_to_codes(File, Codes, [tail(Tail)])).
test(bytes_of_a_file, Codes == [0'a, 0'b]) :-
    holding("ab", File, read_file_to_codes(File, Codes, [type(binary)])).
test(a_grammar_over_a_file, Rest == `b`) :-
    holding("ab", File, phrase_from_file(( `a`, dcg_basics:remainder(Rest) ), File)).

test(asking_about_a_file_leaves_it_whole, Size == 3) :-
    holding("abc", File, ( access_file(File, read), access_file(File, write),
                           size_file(File, Size) )).
test(a_missing_file_can_only_be_written, all(Mode == [write, none])) :-
    member(Mode, [read, write, exist, none]), access_file('no such file', Mode).
test(finding_a_file_by_extension, Found == Expected) :-
    holding("", File, ( file_name_extension(Base, tmp, File), absolute_file_name(File, Expected),
                        absolute_file_name(Base, Found, [extensions([pl, tmp]), access(read)]) )).
test(finding_no_file, error(existence_error(source_sink, 'no such file'))) :-
    absolute_file_name('no such file', _, [access(read)]).
test(a_path_from_another_folder,
     [condition(\+ current_prolog_flag(windows, true)), Path == '/a/b/c']) :-
    absolute_file_name(b/c, Path, [relative_to('/a')]), is_absolute_file_name(Path).
test(a_place_that_is_not_there_counts_as_a_folder,
     [condition(\+ current_prolog_flag(windows, true)), Path == '/no/such/b']) :-
    absolute_file_name(b, Path, [relative_to('/no/such')]).
test(copying_a_stream, Text == "ab") :-
    seeing_text("ab", with_output_to(string(Text), ( current_input(In), current_output(Out),
                                                     copy_stream_data(In, Out) ))).
test(joining_paths, all(Path == ['a/b', 'a/b', '/b', b])) :-
    member(Folder-File, [a-b, 'a/'-b, a-'/b', '.'-b]), directory_file_path(Folder, File, Path).
test(a_stream_as_a_list, Codes == `ab`) :-
    setup_call_cleanup(open_string("ab", In), stream_to_lazy_list(In, Codes), close(In)).
test(a_grammar_blames_a_place_in_the_file, Place == file(File, 2, 1, 4)) :-
    tmp_file_stream(text, File, Out), format(Out, "ab~ncd", []), close(Out),
    catch(phrase_from_file(( "ab\nc", syntax_error(oops) ), File),
          error(syntax_error(oops), Place), true),
    delete_file(File).

:- end_tests(file_reading).
