% recovery.pl: reporting a faulty clause or query, and finding where the next clause starts.
%
% The reader skips to the next full stop, which may be that of an innocent clause. So the stream is
% wound back, the text goes to diagnosis.pl, and reading goes on from where the mended clause ends.
:- module(recovery, [recover/4, misshapen_clause/3, report_faulty_query/3]).
:- import_only.

:- use_module(diagnosis).
:- use_module(fixes).
:- use_module(goal_terms).
:- use_module(sources).
:- use_module(tokens).

% recover(+Fault, +Stream, +File, +Faults): Faults counts those of this file, and a long clause as
% several. Past a hundred, the text is hardly a program, and the reader's own messages will do.
recover(fault(Kind, Line, Offset, Start), Stream, File, Faults) :-
    arg(1, Faults, Count),
    arg(1, Start, First),
    Next is Count + 1 + (Offset - First) // 1000,
    nb_setarg(1, Faults, Next),
    (   Count < 100,
        \+ within_token(Kind),
        stream_property(Stream, reposition(true)),
        stream_property(Stream, position(Skipped)),
        (   report_mistakes(Stream, File, Start, Skipped, Offset)
        ->  true
        ;   set_stream_position(Stream, Skipped),
            fail
        )
    ->  true
    ;   report(place(File, Line, Offset, Offset), Kind)
    ).

% The lexer has already found the cause of these.
within_token(Kind) :-
    \+ memberchk(Kind, [ operator_expected, operator_clash, operator_balance, cannot_start_term,
                         quoted_punctuation, list_rest, end_of_clause, end_of_file
                       ]).

report_mistakes(Stream, File, Start, Skipped, Fault) :-
    Start = '$stream_position'(Offset, Line, Column, _),
    stream_position_data(char_count, Skipped, Reached),
    Size is min(Reached - Offset, 20000) + 2000,
    Fault - Offset < 20000,
    set_stream_position(Stream, Start),
    read_string(Stream, Size, Window),
    Margin is min(Column, 80),
    format(string(Text), "~*c~w", [Margin, 0' , Window]),
    diagnose(Text, Margin, Mistakes, End),
    Base is Offset - Margin,
    forall(member(Found, Mistakes), report_found(Found, Text, File, Line, Base)),
    (   End == unknown
    ->  set_stream_position(Stream, Skipped)
    ;   set_stream_position(Stream, Start),
        Length is max(1, End - Margin),
        read_string(Stream, Length, _)
    ).

report_found(found(Found, Start-End, Mended, Edits), Text, Source, FirstLine, Base) :-
    line_after(Text, 0, Start, FirstLine, Line),
    From is Base + Start,
    To is Base + End,
    (   memberchk(Found, [missing_stop, missing_comma]),
        percent_as_operator(Text, End)
    ->  Mistake = percent
    ;   Mistake = Found
    ),
    (   repair_fix(Mistake, Edits, Text, Span, New)
    ->  span_place(place(text(Text), FirstLine, 0, 0), Span, place(_, FixLine, Left, Right)),
        FixFrom is Base + Left,
        FixTo is Base + Right,
        Fixes = [fix(place(Source, FixLine, FixFrom, FixTo), New)]
    ;   Fixes = []
    ),
    '$report'(error, place(Source, Line, From, To),
              error(syntax_error(mistake(Mistake, Mended)), _), Fixes).

% In `R is N % 2,` the comment has swallowed the comma.
percent_as_operator(Text, Offset) :-
    sub_string(Text, Offset, _, 0, Rest),
    split_string(Rest, "\n", " ", [Comment|_]),
    string_concat("%", Code, Comment),
    '$tokens'(Code, [token(Kind, _, _, _, _), token(Next, _, _, _, _)|_]),
    ( Kind == number ; Kind == variable ),
    ( memberchk(Next, [',', stop]) ; sub_string(Code, _, _, _, "=") ),
    !.

report(Place, Kind) :-
    '$report'(error, Place, error(syntax_error(Kind), _)).

% report_faulty_query(+Text, +Kind, +Offset): the last two are what the reader found.
report_faulty_query(Text, Kind, Found) :-
    string_length(Text, Length),
    string_concat(Text, "\n.\n", Ended),
    (   Length < 20000,
        \+ within_token(Kind),
        diagnose(Ended, none, Mistakes, _)
    ->  forall(member(Mistake, Mistakes), report_found(Mistake, Ended, text(Text), 1, 0))
    ;   Kind == end_of_file
    ->  word_tokens(Text, Tokens),
        once(append(_, [t(_, _, _, End, _, _), _], Tokens)),
        report(place(text(Text), 1, End, End), mistake(unended_query, ""))
    ;   Offset is min(Found, Length),
        report(place(text(Text), 1, Offset, Offset), Kind)
    ).

% misshapen_clause(+Term, +Stream, +Place): Term parses, but has no proper head. Reports the
% punctuation that made it so. Fails if there is none to blame, or if Term may yet be expanded.
misshapen_clause(Clause, Stream, Place) :-
    lacks_a_head(Clause),
    blame_punctuation(Clause, Stream, Place).

lacks_a_head((_, _)).
lacks_a_head(Head:_) :-
    compound(Head).
lacks_a_head((_ ; _)).
lacks_a_head((Head :- _)) :-
    nonvar(Head),
    ( Head = (_, _) ; Head = (_ ; _) ).

blame_punctuation(Clause, Stream, place(File, Line, Offset, _)) :-
    '$source_module'(Module),
    '$expansion_hooks'(term_expansion, Module, []),
    stream_property(Stream, reposition(true)),
    source_line(File, Offset, Indentation, _),
    string_length(Indentation, Margin),
    character_count(Stream, End),
    End - Offset < 20000,
    source_text(File, Source),
    Length is End - Offset,
    sub_string(Source, Offset, Length, _, Text),
    word_tokens(Text, Tokens),
    (   nextto(t(')', _, _, _, _, _), t(name, Neck, Start, After, _, _), Tokens),
        member(Wrong, [': -', ';-', :=, :]),
        sub_atom(Text, Start, _, _, Wrong),
        Neck \== (:-)
    ->  report_found(found(habit(Wrong, :-), Start-After, "", []), Text, File, Line, Offset)
    ;   split_string(Indentation, "", " \t", [""]),
        ( has_built_in_goal(Clause) -> Reach = Margin ; Reach is Margin - 1 ),
        stop_above(Source, Offset, Margin, Reach, Line, StopLine, Stop)
    ->  report(place(File, StopLine, Stop, Stop), mistake(stop_for_comma, ""))
    ;   findall(found(not_a_stop(Word), From-To, "", [From-To-'. ']),
                (   nextto(t(_, Word, From, To, Above, _), t(_, _, _, _, Below, Column), Tokens),
                    memberchk(Word, [',', ;]),
                    Below > Above,
                    Column =< Margin,
                    sub_string(Text, 0, From, _, Facts),
                    catch(term_string(Term, Facts), error(syntax_error(_), _), fail),
                    Term \= (_ :- _)
                ),
                Mistakes),
        Mistakes \== [],
        forall(member(Found, Mistakes), report_found(Found, Text, File, Line, Offset)),
        last(Mistakes, found(_, _-Resume, _, _)),
        wind_back(Stream, Text, Resume)
    ).

% Text has just been read. What follows its first Keep characters will be read again.
wind_back(Stream, Text, Keep) :-
    sub_string(Text, Keep, Length, 0, Rest),
    string_codes(Rest, Codes),
    aggregate_all(count, member(0'\n, Codes), Lines),
    aggregate_all(count,
                  ( member(Code, Codes), member(Least, [0, 0x80, 0x800, 0x10000]), Code >= Least ),
                  Bytes),
    stream_property(Stream, position('$stream_position'(Offset0, Line0, _, Byte0))),
    Offset is Offset0 - Length,
    Line is Line0 - Lines,
    Byte is Byte0 - Bytes,
    set_stream_position(Stream, '$stream_position'(Offset, Line, 0, Byte)).

has_built_in_goal(Goals) :-
    callable(Goals),
    (   ( Goals = (First, Rest) ; Goals = (First ; Rest) )
    ->  ( has_built_in_goal(First) ; has_built_in_goal(Rest) )
    ;   goal_origin(user:Goals, system)
    ).

% The nearest line of code above ends with a full stop, and belongs to a rule that starts no further
% to the right than the column Reach.
stop_above(Source, Offset, Margin, Reach, Line, StopLine, Stop) :-
    Start is max(0, Offset - 2000),
    Length is Offset - Margin - Start,
    sub_string(Source, Start, Length, _, Above),
    split_string(Above, "\n", "", Lines),
    reverse(Lines, [_|Upwards]),
    nearest_code(Upwards, Blank, [Last|Higher], Tokens),
    last(Tokens, token(stop, Column, _, _, _)),
    once(( append(_, [Head|Earlier], [Last|Higher]),
           '$tokens'(Head, [token(name, Indent, _, _, _)|_]),
           Indent =< Reach,
           ( Indent < Margin ; starts_a_clause(Earlier) )
         )),
    ( sub_string(Head, _, _, _, ":-") ; sub_string(Head, _, _, _, "-->") ),
    !,
    length(Blank, Count),
    StopLine is Line - Count - 1,
    atomics_to_string([Last|Blank], Passed),
    string_length(Passed, Size),
    Stop is Offset - Margin - Size - Count - 1 + Column.

% starts_a_clause(+Lines): the line below Lines, which come nearest first, starts a clause.
starts_a_clause(Lines) :-
    ( nearest_code(Lines, _, _, Tokens) -> last(Tokens, token(stop, _, _, _, _)) ; true ).

% nearest_code(+Lines, -Blank, -Rest, -Tokens): Rest starts with the first line that has Tokens.
nearest_code(Lines, Blank, [Line|Others], Tokens) :-
    append(Blank, [Line|Others], Lines),
    '$tokens'(Line, Tokens),
    Tokens \= [token(end, _, _, _, _)],
    !.
