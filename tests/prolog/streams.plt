% streams.plt: files, characters, bytes, positions, collected output and file names.
:- encoding(utf8).

scratch_file('streams-test.tmp').

% Calls Goal with the name of a file that holds these Bytes, and then removes the file.
with_file(Bytes, File, Goal) :-
    scratch_file(File),
    setup_call_cleanup(save_bytes(File, Bytes), once(Goal), delete_file(File)).

save_bytes(File, Bytes) :-
    with_stream(File, write, [type(binary)], Out, maplist(put_byte(Out), Bytes)).

with_stream(File, Mode, Options, Stream, Goal) :-
    setup_call_cleanup(open(File, Mode, Stream, Options), once(Goal), close(Stream)).

reading(Bytes, Options, In, Goal) :-
    with_file(Bytes, File, with_stream(File, read, Options, In, Goal)).

% Bytes are what is in a file that held Before, once Goal has written to it.
written(Before, Mode, Options, Out, Goal, Bytes) :-
    with_file(Before, File,
              ( with_stream(File, Mode, Options, Out, Goal),
                with_stream(File, read, [type(binary)], In, read_string(In, _, String))
              )),
    string_codes(String, Bytes).

:- begin_tests(stream_input).

test(peeking_leaves_the_character, [A, B, C, D] == [é, 0xE9, 0'b, end_of_file]) :-
    reading([0xC3, 0xA9, 0'b], [], In,
            (peek_char(In, A), get_code(In, B), get_code(In, C), get_char(In, D))).
test(bytes_are_not_decoded, [A, B, C] == [0xEF, 0xEF, 0xBB]) :-
    reading([0xEF, 0xBB, 0xBF], [type(binary)], In,
            (peek_byte(In, A), get_byte(In, B), get_byte(In, C))).
test(a_byte_order_mark_is_obeyed, S == "hi") :-
    reading([0xFF, 0xFE, 0'h, 0, 0'i, 0], [], In, read_string(In, _, S)).
test(an_encoding_can_be_chosen, S == "Ã©") :-
    reading([0xC3, 0xA9], [encoding(iso_latin_1)], In, read_string(In, _, S)).
test(going_back_undoes_the_end, Char == a) :-
    reading(`a`, [eof_action(error)], In,
            ( stream_property(In, position(Start)), get_char(In, a), get_char(In, end_of_file),
              set_stream_position(In, Start), get_char(In, Char) )).
test(a_word_that_is_read_takes_its_columns, Column == 12) :-
    reading(`some(Words). more.`, [], In, ( read(In, _), line_position(In, Column) )).
test(a_source_has_plain_newlines, S == 'é\nb\n') :-
    append([`loaded_text('`, [0xE9], `\r\nb\r').`], Bytes),
    with_file(Bytes, File, consult(user:File)),
    user:loaded_text(S).
test(reading_a_term_leaves_what_follows, Term-Char == a-' ') :-
    reading(`a. b`, [], In, (read(In, Term), get_char(In, Char))).
test(text_has_no_bytes, error(permission_error(input, text_stream, _))) :-
    reading(`a`, [], In, get_byte(In, _)).
test(a_folder_cannot_be_read,
     [condition(\+ current_prolog_flag(windows, true)), error(io_error(read, _))]) :-
    with_stream('.', read, [bom(false)], In, get_char(In, _)).
test(the_end_is_first_reached_and_then_passed, [A, B, C] == [not, at, past]) :-
    reading(`a`, [], In,
            ( stream_property(In, end_of_stream(A)),
              get_char(In, a),
              at_end_of_stream(In),
              stream_property(In, end_of_stream(B)),
              get_char(In, end_of_file),
              stream_property(In, end_of_stream(C))
            )).
test(the_end_repeats_by_default, Code == -1) :-
    reading([], [], In, (get_code(In, _), get_code(In, Code))).
test(the_end_can_be_an_error, error(permission_error(input, past_end_of_stream, _))) :-
    reading([], [eof_action(error)], In, (peek_code(In, -1), get_code(In, -1), get_code(In, _))).
test(a_reset_stream_sees_later_output, Char == a) :-
    with_file([], File,
              with_stream(File, read, [eof_action(reset)], In,
                          (get_code(In, -1), save_bytes(File, `a`), get_char(In, Char)))).
test(lines_lose_their_ends, Lines == ["a", "", "b", end_of_file]) :-
    open_string("a\r\n\nb", In),
    length(Lines, 4),
    maplist(read_line_to_string(In), Lines),
    close(In).
test(lines_as_codes, [A, B, C] == [`a`, [0'b, 0'\n|Tail], end_of_file]) :-
    open_string("a\nb\n", In),
    read_line_to_codes(In, A),
    read_line_to_codes(In, B, Tail),
    read_line_to_codes(In, C),
    close(In).
test(fields_lose_their_padding, [A-First, B-Second] == [0',-"a b", -1-"c"]) :-
    open_string(" a b , c ", In),
    read_string(In, ",", " ", A, First),
    read_string(In, ",", " ", B, Second),
    close(In).
test(a_position_can_be_returned_to, [Line, Column, Count, Rest] == [2, 1, 3, "c"]) :-
    reading([0xC3, 0xA9|`\nbc`], [], In,
            ( read_string(In, 3, _),
              stream_property(In, position(Position)),
              read_string(In, _, _),
              set_stream_position(In, Position),
              line_count(In, Line),
              line_position(In, Column),
              character_count(In, Count),
              read_string(In, _, Rest)
            )).

:- end_tests(stream_input).

:- begin_tests(stream_output).

test(a_dos_line_ends_in_one_return, Bytes == `a\r\nb\r\n`) :-
    written([], write, [newline(dos)], Out, format(Out, "a\nb\r\n", []), Bytes).
test(writing_replaces_a_file, Bytes == [0xC3, 0xA9|`  b\n`]) :-
    written(`old text`, write, [], Out,
            (put_char(Out, é), tab(Out, 1 + 1), put_code(Out, 0'b), nl(Out)), Bytes).
test(appending_keeps_it, Bytes == `abx`) :- written(`ab`, append, [], Out, write(Out, x), Bytes).
test(updating_overwrites_it, Bytes == `xb`) :- written(`ab`, update, [], Out, write(Out, x), Bytes).
test(utf16_with_a_mark, Bytes == [0xFE, 0xFF, 0xD8, 0x3D, 0xDE, 0x00]) :-
    written([], write, [bom(true), encoding(utf16be)], Out, put_code(Out, 0x1F600), Bytes).
test(a_character_must_fit_the_encoding, error(io_error(write, _))) :-
    written([], write, [encoding(ascii)], Out, put_char(Out, é), _).
test(output_can_go_back, Bytes == `aXc`) :-
    written([], write, [], Out,
            ( write(Out, a),
              stream_property(Out, position(Position)),
              write(Out, bc),
              set_stream_position(Out, Position),
              write(Out, 'X')
            ), Bytes).
test(a_byte_is_below_256, error(type_error(byte, 256))) :-
    written([], write, [type(binary)], Out, put_byte(Out, 256), _).
test(absurd_indentation_is_refused, error(resource_error(_))) :- tab(10 ** 20).
test(input_cannot_be_written, error(permission_error(output, stream, user_input))) :-
    nl(user_input).

:- end_tests(stream_output).

:- begin_tests(stream_table).

test(an_alias_lasts_until_the_close, Char == a) :-
    reading(`a`, [alias(source)], _, get_char(source, Char)),
    \+ is_stream(source).
test(an_alias_is_unique, error(permission_error(open, source_sink, alias(user_input)))) :-
    reading([], [alias(user_input)], _, true).
test(a_closed_stream_is_gone, error(existence_error(stream, Old))) :-
    open_string("a", Old),
    close(Old),
    reading(`b`, [], _, get_char(Old, _)).
test(closing_the_current_input_restores_the_user_input, Alias == user_input) :-
    reading([], [], In, set_input(In)),
    current_input(Current),
    stream_property(Current, alias(Alias)).
test(a_stream_is_found_by_a_property, Found == In) :-
    scratch_file(File),
    reading([], [], In, stream_property(Found, file_name(File))).
test(a_missing_file, error(existence_error(source_sink, 'no/such/file'))) :-
    open('no/such/file', read, _).
test(a_name_is_not_cut_short_at_a_nul, error(domain_error(file_name, _))) :-
    open('meson.build\0\x', read, _).
test(an_unknown_mode, error(domain_error(io_mode, peruse))) :- open(file, peruse, _).
test(a_bad_option_does_not_empty_the_file, S == "keep") :-
    with_file(`keep`, File,
              ( catch(open(File, write, _, [eof_action(x)]), error(domain_error(_, _), _), true),
                read_file_to_string(File, S, [])
              )).
test(a_standard_alias_keeps_its_direction, error(permission_error(alias, stream, user_output))) :-
    set_stream(user_input, alias(user_output)).

:- end_tests(stream_table).

:- begin_tests(with_output_to).

nest(0) :- !.
nest(Depth) :-
    Less is Depth - 1,
    with_output_to(string(_), nest(Less)),
    write(x).

test(collects_each_kind, [A, S, Cs, Ch] == ['1', "1", [0'1|Tail], ['1']]) :-
    with_output_to(atom(A), write(1)),
    with_output_to(string(S), write(1)),
    with_output_to(codes(Cs, Tail), write(1)),
    with_output_to(chars(Ch), write(1)).
test(runs_the_goal_once, all(X-A == [1-'1'])) :-
    with_output_to(atom(A), (member(X, [1, 2]), write(X))).
test(nests_deeply, S == "x") :- with_output_to(string(S), nest(20000)).
test(restores_the_output_however_the_goal_ends, S == "ab") :-
    with_output_to(string(S),
                   ( \+ with_output_to(atom(_), (write(lost), fail)),
                     write(a),
                     catch(with_output_to(atom(_), throw(ball)), ball, true),
                     write(b)
                   )).
test(the_goal_may_close_the_stream, error(existence_error(stream, _))) :-
    with_output_to(atom(_), (current_output(Out), close(Out))).

:- end_tests(with_output_to).

:- begin_tests(file_names).

test(parts_of_a_path,
     [ forall(member(Path-Expected, ['a/b/c.pl'-('a/b'-'c.pl'), 'a/b/'-(a-b), a-('.'-a),
                                     '/a'-((/)-a), (/)-((/)-(/))])),
       true(Folder-Name == Expected)
     ]) :-
    file_directory_name(Path, Folder),
    file_base_name(Path, Name).
test(the_extension_follows_the_last_dot, Base-Extension == 'a.b'-c) :-
    file_name_extension(Base, Extension, 'a.b.c').
test(a_folder_has_no_say_in_the_extension, Extension == '') :-
    file_name_extension(_, Extension, 'a.b/c').
test(an_extension_is_added_once, [A, B] == ['a.pl', 'a.pl']) :-
    file_name_extension(a, pl, A),
    file_name_extension(A, '.pl', B).
test(an_absolute_name_has_no_dots,
     [condition(\+ current_prolog_flag(windows, true)), [A, B] == ['/b/c', /]]) :-
    absolute_file_name('/../a/../b/.//c', A),
    absolute_file_name('/a/..', B).
test(a_file_exists_until_it_is_deleted) :-
    with_file([], File, (exists_file(File), \+ exists_directory(File))),
    \+ exists_file(File).
test(a_missing_file_has_no_time, error(existence_error(file, 'no/such/file'))) :-
    time_file('no/such/file', _).

test(a_null_stream_counts_but_shows_nothing, Shown-Count == "b"-3) :-
    with_output_to(string(Shown), ( open_null_stream(Null), write(Null, aaa), write(b) )),
    character_count(Null, Count),
    close(Null).

:- end_tests(file_names).
