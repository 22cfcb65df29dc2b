% pasted_lines.pl: telling line numbers, Markdown, transcripts and sentences from Prolog.
%
% A page is page(Lines, Odd, Module). Lines has a string for each line as its arguments, Odd lists
% the lines that '$odd_lines'/2 found, and Module is where the text will be loaded. What is found
% here is not loaded, so each test asks for something that a working program would not have.
:- module(pasted_lines, [stray/4, fence/2, without_colours/2]).
:- import_only.

% stray(+Kind, +Page, -Number, -Width): the first Width characters of that line are not Prolog.
stray(colours, page(Lines, Odd, _), Number, 1) :-
    member(Number, Odd),
    line_starts(Lines, Number, colour_code, _).
stray(line_numbers, page(Lines, Odd, _), Number, Width) :-
    member(First, Odd),
    numbered_run(Lines, First, Last),
    between(First, Last, Number),
    numbered(Lines, Number, _, Rest),
    width_before(Lines, Number, Rest, Width).
stray(markdown, page(Lines, Odd, _), Number, Width) :-
    findall(At-Language, ( member(At, Odd), arg(At, Lines, Line), fence(Line, Language) ), Fences),
    Fences \== [],
    (   member(Number-_, Fences)
    ;   around_code(Fences, 1, Lines, From, To),
        \+ ( line_between(Lines, From, To, _, Text), looks_like_clause(Text) ),
        between(From, To, Number)
    ),
    whole_line(Lines, Number, Width).
stray(transcript, page(Lines, Odd, _), Number, Width) :-
    member(First, Odd),
    prompted(Lines, First, Prompt, _),
    query_end(Lines, First, End),
    (   answers_end(Lines, End, Last)
    ->  true
    ;   Prompt \== plain,
        Last = End
    ),
    between(First, Last, Number),
    whole_line(Lines, Number, Width).
stray(prompt, page(Lines, Odd, Module), Number, Width) :-
    findall(At-Kind, ( member(At, Odd), prompted_clause(Lines, At, Module, Kind) ), Clauses),
    (   memberchk(_-rule, Clauses)
    ->  true
    ;   Clauses = [First-_|_], % Only at the top is it sure that nothing will define it.
        \+ ( line_between(Lines, 1, First, At, Text), At < First, \+ is_layout(Text) )
    ),
    member(Number-Kind, Clauses),
    \+ ( Kind = fact(Start), line(Lines, _, Other), string_concat(Start, _, Other) ),
    prompted(Lines, Number, _, Rest),
    width_before(Lines, Number, Rest, Width).
stray(prose, page(Lines, _, _), Number, Width) :-
    findall(At, ( '$arg'(At, Lines, Line), is_sentence(Lines, At, Line) ), Sentences),
    outside_comments(Lines, Sentences, Outside),
    member(Number, Outside),
    whole_line(Lines, Number, Width).

% Lines.

line(Lines, Number, Trimmed) :-
    '$arg'(Number, Lines, Line),
    split_string(Line, "", " \t\xA0\", [Trimmed]).

line_between(Lines, From, To, Number, Text) :-
    between(From, To, Number),
    line(Lines, Number, Text).

whole_line(Lines, Number, Width) :-
    \+ line(Lines, Number, ""),
    width_before(Lines, Number, [], Width).

width_before(Lines, Number, Rest, Width) :-
    '$arg'(Number, Lines, Line),
    string_length(Line, Length),
    length(Rest, Kept),
    Width is Length - Kept.

line_starts(Lines, Number, Grammar, Rest) :-
    '$arg'(Number, Lines, Line),
    string_codes(Line, Codes),
    once(phrase((spaces, Grammar), Codes, Rest)).

contains_any(Text, Parts) :-
    member(Part, Parts),
    sub_string(Text, _, _, _, Part),
    !.

is_layout("").
is_layout(Text) :-
    string_concat("%", _, Text).

looks_like_clause(Text) :-
    string_codes(Text, Codes),
    phrase(clause_start(_), Codes, _),
    !.

clause_start(none) --> ( ":-" ; "?-" ), !.
clause_start(Name) --> word(Name, lower), ( "(" ; "." ; spaces, ( ":-" ; "-->" ) ), !.

spaces --> [Code], { memberchk(Code, `\s\t\xA0\`) }, !, spaces.
spaces --> [].

word(Word, Type) -->
    [First], { code_type(First, Type) },
    run_of(csym, Codes),
    { atom_codes(Word, [First|Codes]) }.

run_of(Type, [Code|Codes]) --> [Code], { code_type(Code, Type) }, !, run_of(Type, Codes).
run_of(_, []) --> [].

counter(Value) -->
    run_of(digit, Digits),
    { Digits \== [], catch(number_codes(Value, Digits), error(_, _), fail) }.

at_end([], []).

% The file has not been loaded yet, so its own operators are known only from its text.
may_be_operator(_, Word) :-
    current_op(_, _, Word),
    !.
may_be_operator(Lines, Word) :-
    '$arg'(_, Lines, Line),
    sub_string(Line, _, _, _, "op("),
    sub_string(Line, _, _, _, Word),
    !.

% Colours.

without_colours(Line, Plain) :-
    string_codes(Line, Codes),
    phrase(uncoloured(Kept), Codes),
    string_codes(Plain, Kept).

uncoloured(Codes) --> colour_code, !, uncoloured(Codes).
uncoloured([Code|Codes]) --> [Code], !, uncoloured(Codes).
uncoloured([]) --> [].

colour_code --> "\e[", colour_settings.

colour_settings --> run_of(digit, _), ( ";" -> colour_settings ; ( "m" ; "K" ) ).

% Line numbers count upwards, either beside the code or in a column of their own.

numbered(Lines, Number, Value, Rest) :-
    line_starts(Lines, Number, (counter(Value), separator), Rest).

separator --> spaces, [Code], { memberchk(Code, `.:|)`) }, \+ "-", !.
separator --> [].

numbered_run(Lines, First, Last) :-
    numbered(Lines, First, Value, _),
    \+ neighbour(Lines, First, Value, -1, _),
    run_end(Lines, First, Value, Last),
    Last > First,
    (   forall(numbered_between(Lines, First, Last, Rest), phrase(spaces, Rest))
    ->  true
    ;   numbered_between(Lines, First, Last, Rest),
        phrase((spaces, clause_start(Name)), Rest, _),
        \+ may_be_operator(Lines, Name)
    ->  true
    ).

numbered_between(Lines, First, Last, Rest) :-
    between(First, Last, Number),
    numbered(Lines, Number, _, Rest).

run_end(Lines, Number, Value, Last) :-
    (   neighbour(Lines, Number, Value, 1, Next)
    ->  Following is Value + 1,
        run_end(Lines, Next, Following, Last)
    ;   Last = Number
    ).

% The nearest line in the direction of Step that is not empty carries on the count.
neighbour(Lines, Number, Value, Step, Found) :-
    Next is Number + Step,
    Next > 0,
    (   line(Lines, Next, "")
    ->  neighbour(Lines, Next, Value, Step, Found)
    ;   numbered(Lines, Next, Other, _),
        Other =:= Value + Step,
        Found = Next
    ).

% Markdown.

fence(Line, Language) :-
    string_codes(Line, Codes),
    once(phrase((spaces, ( "```" ; "~~~" ), spaces, run_of(alnum, Name), spaces), Codes)),
    string_codes(Written, Name),
    string_lower(Written, Language).

% around_code(+Fences, +Start, +Lines, -From, -To): a stretch that is not a block of Prolog.
around_code([], From, Lines, From, To) :-
    functor(Lines, _, To).
around_code([To-_|_], From, _, From, To).
around_code([From-Language, To-_|_], _, _, From, To) :-
    \+ memberchk(Language, ["", "prolog", "pl", "swipl"]).
around_code([_, Closing-_|Fences], _, Lines, From, To) :-
    around_code(Fences, Closing, Lines, From, To).

% Transcripts. Only the plain prompt is also Prolog.

prompted(Lines, Number, Prompt, Rest) :-
    line_starts(Lines, Number, prompt(Prompt), Rest).

prompt(plain) --> "?-".
prompt(barred) --> "| ?-".
prompt(counted) --> counter(_), " ?-".

query_end(Lines, First, End) :-
    Limit is First + 20,
    line_between(Lines, First, Limit, End, Text),
    split_string(Text, "%", " \t", [Code|_]),
    ( string_concat(_, ".", Text) ; string_concat(_, ".", Code) ),
    !.

% What the query printed may come before its first answer.
answers_end(Lines, QueryEnd, Last) :-
    From is QueryEnd + 1,
    Limit is From + 40,
    line_between(Lines, From, Limit, Number, Text),
    (   line_starts(Lines, Number, answer, _)
    ->  !,
        more_answers(Lines, Number, Number, Last)
    ;   (   contains_any(Text, ["(", ":-", "?-", "-->", "=>", "/*"])
        ;   looks_like_clause(Text)
        )
    ->  !,
        fail
    ).

more_answers(Lines, Number, Latest, Last) :-
    Next is Number + 1,
    (   line(Lines, Next, "")
    ->  more_answers(Lines, Next, Latest, Last)
    ;   (   line_starts(Lines, Next, answer, _)
        ;   line(Lines, Number, Unfinished),
            string_concat(_, ",", Unfinished),
            arg(Next, Lines, _)
        )
    ->  more_answers(Lines, Next, Next, Last)
    ;   Last = Latest
    ).

answer --> ( "true" ; "false" ), spaces, ( "." ; ";" ; "?" ; at_end ).
answer --> ( "yes" ; "no" ; "Yes" ; "No" ), spaces, at_end.
answer --> word(_, upper), " = ".
answer --> "ERROR:" ; "Warning:" ; "uncaught exception:".
answer --> ";", spaces, ( at_end ; answer ).

% Kind is rule, or fact(Start) for a predicate that is not known, whose clauses would start so.
prompted_clause(Lines, Number, Module, Kind) :-
    prompted(Lines, Number, plain, Rest),
    query_end(Lines, Number, End),
    findall(Line, ( between(Number, End, At), At > Number, arg(At, Lines, Line) ), More),
    string_codes(First, Rest),
    atomic_list_concat([First|More], '\n', Text),
    catch(term_to_atom(Term, Text), error(_, _), fail),
    compound(Term),
    (   ( Term = (_ :- _) ; Term = (_ --> _) )
    ->  Kind = rule
    ;   ground(Term),
        phrase((spaces, word(Name, lower), "("), Rest, _),
        compound_name_arity(Term, Name, _),
        \+ memberchk(Name, [module, include, if, elif]),
        \+ '$resolve'(Module:Term, _),
        string_concat(Name, "(", Start),
        Kind = fact(Start)
    ).

% Sentences, which are looked for only in a file that has other stray text.

is_sentence(Lines, Number, Line) :-
    string_codes(Line, Codes),
    phrase(word(First, alpha), Codes, Rest),
    (   phrase((( "," ; [] ), " ", word(Second, alnum)), Rest, _)
    ->  \+ ( Rest = [0',|_], \+ stands_alone(Lines, Number) ),
        \+ may_be_operator(Lines, First),
        ( may_be_operator(Lines, Second) -> is_heading(Lines, Number, First) ; true )
    ;   memberchk(Rest, [``, `:`]),
        is_heading(Lines, Number, First)
    ),
    \+ contains_any(Line, ["/*", "*/"]).

is_heading(Lines, Number, Word) :-
    atom_codes(Word, [Initial|_]),
    code_type(Initial, upper),
    stands_alone(Lines, Number).

stands_alone(Lines, Number) :-
    forall(( member(Step, [-1, 1]), Next is Number + Step, Next > 0, line(Lines, Next, Text) ),
           Text == "").

% Prompts in the place of these lines would count as odd only outside comments and quotes.
outside_comments(Lines, Numbers, Outside) :-
    findall([Line, "\n"], '$arg'(_, Lines, Line), Rows),
    compound_name_arguments(Probe, rows, Rows),
    maplist(put_prompt(Probe), Numbers),
    compound_name_arguments(Probe, rows, Changed),
    append(Changed, Pieces),
    atomics_to_string(Pieces, Text),
    '$odd_lines'(Text, Odd),
    ord_intersection(Numbers, Odd, Outside).

put_prompt(Probe, Number) :-
    arg(Number, Probe, Row),
    setarg(Number, Probe, ["?-"|Row]).
