% csv.pl: tables as text, with a line for each row and commas between the fields.
%
%     ann,31,"says ""hello"", twice"    is    row(ann, 31, 'says "hello", twice')
:- module(csv,
          [ csv_read_file/2, csv_read_file/3, csv_read_file_row/3, csv_read_stream/3,
            csv_options/2, csv_read_row/3, csv_write_file/2, csv_write_file/3, csv_write_stream/3,
            csv//1, csv//2
          ]).

:- use_module(dcg_basics).

%!  csv_read_file(+File, -Rows) is det.
%!  csv_read_file(+File, -Rows, +Options) is det.
%   Rows are those of File, with the options of csv//2. The fields of a .tsv file end at tabs.
csv_read_file(File, Rows) :-
    csv_read_file(File, Rows, []).

csv_read_file(File, Rows, Options) :-
    read_file_to_codes(File, Codes, Options),
    file_options(File, Options, All),
    read_rows(Codes, Rows, All).

file_options(File, Options, All) :-
    (   file_name_extension(_, tsv, File)
    ->  append(Options, [separator(0'\t)], All)
    ;   All = Options
    ).

%!  csv_read_file_row(+File, -Row, +Options) is nondet.
%   Row is each row of File in turn. The option line(Number) gives its number.
csv_read_file_row(File, Row, Options) :-
    csv_read_file(File, Rows, Options),
    ignore(option(line(Number), Options)),
    nth1(Number, Rows, Row).

%!  csv_read_stream(+Stream, -Rows, +Options) is det.
%   As csv_read_file/3, for what is left of Stream.
csv_read_stream(Stream, Rows, Options) :-
    read_stream_to_codes(Stream, Codes),
    read_rows(Codes, Rows, Options).

%!  csv_options(-Compiled, +Options) is det.
%!  csv_read_row(+Stream, -Row, +Compiled) is det.
%   Row is the next row of Stream, or end_of_file. Compiled stands for the Options of csv//2.
csv_options(Compiled, Options) :-
    must_be(list, Options),
    append(Options, [arity(_)], Compiled).   % The first row binds it for the later ones.

csv_read_row(Stream, Row, Options) :-
    (   at_end_of_stream(Stream)
    ->  Row = end_of_file
    ;   read_whole_row(Stream, Options, [], Read),
        Row = Read
    ).

% A quoted field may go on for several lines.
read_whole_row(Stream, Options, Earlier, Row) :-
    read_line_to_codes(Stream, Line, []),
    append(Earlier, Line, Codes),
    (   phrase(csv(Rows, Options), Codes)
    ->  ( Rows = [Row|_] -> true ; csv_read_row(Stream, Row, Options) )
    ;   at_end_of_stream(Stream)
    ->  read_rows(Codes, [Row], Options)
    ;   read_whole_row(Stream, Options, Codes, Row)
    ).

read_rows(Codes, Rows, Options) :-
    phrase(csv(Read, Options), Codes, Rest),
    (   Rest == []
    ->  Rows = Read
    ;   length([_|Read], Number),
        phrase(line(Start), Rest, _),
        atom_codes(Line, Start),
        format(atom(Why), "a field of row ~d lacks its closing quote, or has text after it",
               [Number]),
        throw(error(domain_error(csv_row, Line), context(_, Why)))
    ).

%!  csv_write_file(+File, +Rows) is det.
%!  csv_write_file(+File, +Rows, +Options) is det.
%   Writes Rows to File, in the form that csv_read_file/3 reads.
csv_write_file(File, Rows) :-
    csv_write_file(File, Rows, []).

csv_write_file(File, Rows, Options) :-
    must_be(list(ground), Rows),
    file_options(File, Options, All),
    phrase(csv(Rows, All), Codes),   % First, so that a bad row does not empty the file.
    option(encoding(Encoding), Options, utf8),
    setup_call_cleanup(open(File, write, Stream, [encoding(Encoding)]),
                       format(Stream, "~s", [Codes]),
                       close(Stream)).

%!  csv_write_stream(+Stream, +Rows, +Options) is det.
%   As csv_write_file/3, to Stream.
csv_write_stream(Stream, Rows, Options) :-
    must_be(list(ground), Rows),
    phrase(csv(Rows, Options), Codes),
    format(Stream, "~s", [Codes]).

%!  csv(?Rows)// is det.
%!  csv(?Rows, +Options)// is det.
%   The text of Rows, which is written if they are given. The options are separator(Code),
%   functor(Name), arity(Count), match_arity(false), convert(false) to keep numbers as atoms,
%   strip(true), case(up), case(down), ignore_quotes(true) and skip_header(CommentStart).
csv(Rows) -->
    csv(Rows, []).

csv(Rows, Options) -->
    { option(separator(Separator), Options, 0',), must_be(code, Separator) },
    (   { ground(Rows) }
    ->  { must_be(list(compound), Rows) },
        foldl(written_row(Separator), Rows)
    ;   ( { option(skip_header(Start), Options) } -> comments(Start), empty_lines ; [] ),
        { ignore(option(arity(Arity), Options)) },
        rows(Separator, Options, Arity, Read),
        { Rows = Read }
    ).

% Reading.

comments(Start) -->
    ( atom(Start), line(_), line_end -> comments(Start) ; [] ).

empty_lines -->
    ( ( `\n` ; `\r\n` ) -> empty_lines ; [] ).

line(Codes) --> string_without(`\r\n`, Codes).

line_end --> ( eol -> [] ; `\r` ).

rows(Separator, Options, Arity, Rows) -->
    (   \+ eos,
        fields(Separator, Options, Values)
    ->  { row(Values, Options, Arity, Row), Rows = [Row|More] },
        rows(Separator, Options, Arity, More)
    ;   { Rows = [] }
    ).

row(Values, Options, Arity, Row) :-
    length(Values, Count),
    (   ( Arity = Count ; option(match_arity(false), Options) )
    ->  option(functor(Name), Options, row),
        Row =.. [Name|Values]
    ;   format(atom(Why), "the row ~q differs in length; match_arity(false) allows it", [Values]),
        throw(error(domain_error(row_arity(Arity), Count), context(_, Why)))
    ).

fields(Separator, Options, [Value|Values]) -->
    (   `"`, { \+ option(ignore_quotes(true), Options) }
    ->  quoted(Codes)
    ;   string_without([Separator|`\r\n`], Bare),
        { stripped(Bare, Options, Codes) }
    ),
    { value(Codes, Options, Value) },
    ( [Separator] -> fields(Separator, Options, Values) ; line_end, { Values = [] } ).

quoted(Codes) -->
    (   `""`
    ->  { Codes = [0'"|More] }, quoted(More)
    ;   `"`
    ->  { Codes = [] }
    ;   [Code], { Codes = [Code|More] }, quoted(More)
    ).

stripped(Bare, Options, Codes) :-
    (   option(strip(true), Options)
    ->  split_string(Bare, "", " \t", [Text]),
        string_codes(Text, Codes)
    ;   Codes = Bare
    ).

value(Codes, Options, Value) :-
    atom_codes(Atom, Codes),
    (   \+ option(convert(false), Options),
        atom_number(Atom, Number)
    ->  Value = Number
    ;   option(case(down), Options)
    ->  downcase_atom(Atom, Value)
    ;   option(case(up), Options)
    ->  upcase_atom(Atom, Value)
    ;   Value = Atom
    ).

% Writing.

written_row(Separator, Row) -->
    { compound_name_arguments(Row, _, Values) },
    written_fields(Values, Separator),
    `\r\n`.

written_fields([], _) --> [].
written_fields([Value|Values], Separator) -->
    { must_be(atomic, Value),
      ( number(Value) -> number_codes(Value, Codes) ; atom_codes(Value, Codes) )
    },
    (   { member(Special, [Separator|`"\r\n`]), memberchk(Special, Codes) }
    ->  `"`, foldl(escaped, Codes), `"`
    ;   string(Codes)
    ),
    ( { Values == [] } -> [] ; [Separator], written_fields(Values, Separator) ).

escaped(Code) --> ( { Code == 0'" } -> `""` ; [Code] ).
