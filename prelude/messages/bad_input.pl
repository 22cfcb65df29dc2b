% bad_input.pl: finding the input in which read/1 or one of its relatives met a syntax error.
%
% src/builtin/bad_input.h has the contexts of such an error. The place that is made of one is
% input(Name, Line, Before, After), with the two halves of the faulty line.
:- module(bad_input, [input_place/2]).
:- import_only.

:- use_module(sources).

% input_place(+Ball, -Place): fails for any other ball.
input_place(Ball, input(Name, Line, Before, After)) :-
    subsumes_term(error(syntax_error(_), _), Ball),
    arg(2, Ball, Context),
    ground(Context),
    catch(once(faulty_line(Context, Name, Line, Before, After)), error(_, _), fail).

faulty_line(string(Ended, Offset), '(text)', Line, Before, After) :-
    ( string_concat(Text, " . ", Ended) -> true ; Text = Ended ),
    source_line(text(Text), Offset, Before, After),
    line_after(Text, 0, Offset, 1, Line).
faulty_line(Context, Name, Line, Before, After) :-
    Context =.. [Kind, Source, Line, Column, _],
    integer(Line),
    input_name(Kind, Source, Name),
    (   '$global_value'('$after_bad_input', line(Context, Before, After))
    ;   Kind == file,
        catch(line_of_file(Source, Line, Text), error(_, _), fail),
        sub_string(Text, 0, Column, _, Before),
        sub_string(Text, Column, _, 0, After)
    ;   Before-After = ""-""
    ).

input_name(file, File, Name) :-
    shown_file_name(File, Name).
input_name(stream, Stream, Name) :-
    ( Stream == user_input -> Name = '(standard input)' ; Name = '(stream)' ).

line_of_file(File, Line, Text) :-
    exists_file(File),
    setup_call_cleanup(open(File, read, Stream), nth_line(Stream, Line, Text), close(Stream)).

nth_line(Stream, Line, Text) :-
    between(1, Line, Number),
    read_line_to_string(Stream, Text),
    ( Text == end_of_file ; Number =:= Line ),
    !,
    string(Text).
