% csv.plt: reading and writing tables.
:- begin_tests(csv).

read_text(Text, Rows, Options) :-
    setup_call_cleanup(open_string(Text, Stream), csv_read_stream(Stream, Rows, Options),
                       close(Stream)).

test(numbers_and_quotes, Rows == [row(ann, 31, 'a,"b"\nc'), row(' bob', -4.5, '')]) :-
    read_text("ann,31,\"a,\"\"b\"\"\nc\"\r\n bob,-4.5,", Rows, []).
test(options, Rows == [p(a, '1'), p(b)]) :-
    read_text("#about\n A ;1\nB\n", Rows,
              [ separator(0';), functor(p), strip(true), convert(false), case(down),
                match_arity(false), skip_header(#)
              ]).
test(no_text_has_no_rows, Rows == []) :- read_text("", Rows, []).
test(rows_have_one_length, error(domain_error(row_arity(2), 1))) :- read_text("a,b\nc\n", _, []).
test(an_open_quote_is_reported, error(domain_error(csv_row, '"b'))) :-
    read_text("a\n\"b\n", _, []).
test(only_what_needs_it_is_quoted, Codes == `a,1,"x,y","q""r"\r\n`) :-
    phrase(csv([row(a, 1, 'x,y', "q\"r")]), Codes).
test(a_file_reads_back,
     [cleanup(delete_file('csv-test.tsv')), all(Line-Row == [1-row('a,b', 1), 2-row('c\td', 2)])]) :-
    csv_write_file('csv-test.tsv', [row('a,b', 1), row('c\td', 2)]),
    csv_read_file_row('csv-test.tsv', Row, [line(Line)]).
test(row_by_row, Rows == [row(a, 'b\nc'), row(1, 2), end_of_file]) :-
    open_string("a;\"b\nc\"\r\n1;2", In),
    csv_options(Options, [separator(0';)]),
    findall(Row, ( between(1, 3, _), csv_read_row(In, Row, Options) ), Rows),
    close(In).
test(a_single_row_needs_its_closing_quote,
     [setup(open_string("a,\"b\nc\n", In)), cleanup(close(In)), error(domain_error(csv_row, _))]) :-
    csv_options(Options, []),
    csv_read_row(In, _, Options).

:- end_tests(csv).
