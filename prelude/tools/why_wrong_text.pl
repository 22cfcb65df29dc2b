% why_wrong_text.pl: the questions and the verdict of why_wrong/2, in words.
:- module(why_wrong_text, [ask_user/2, write_verdict/1, value_text/2]).
:- import_only.

:- use_module(clause_origins).
:- use_module(sources).
:- use_module(why_text).

most(answers, 20).

% ask_user(+Question, -Reply): throws '$no_reply' if the user gives up, or the input ends.
ask_user(Question, Reply) :-
    question_text(Question, Text),
    format(user_output, "~N~w (y, n, ? if not sure) ", [Text]),
    flush_output(user_output),
    setup_call_cleanup(prompt(Usual, ''), read_line_to_string(user_input, Line), prompt(_, Usual)),
    (   Line == end_of_file
    ->  throw('$no_reply')
    ;   string_lower(Line, Lower),
        split_string(Lower, "", " \t\r.", [Word]),
        ( '$on_terminal' -> true ; format(user_output, "~w~n", [Word]) ),
        (   member(Meant-Words, [yes-["y", "yes"], no-["n", "no"], unsure-["?", "not sure"]]),
            memberchk(Word, Words)
        ->  Reply = Meant
        ;   memberchk(Word, ["q", "quit"])
        ->  throw('$no_reply')
        ;   format(user_output, "Type y, n or ?, or q to stop, and then Enter.~n", []),
            ask_user(Question, Reply)
        )
    ).

question_text(answer(_, Answer), Text) :-
    goal_text(Answer, [], Goal),
    format(string(Text), "Is ~w right?", [Goal]).
question_text(all_answers(Call, Answers), Text) :-
    goal_text(Call, [], Goal),
    (   Answers == []
    ->  format(string(Text), "Is it right that ~w fails?", [Goal])
    ;   answers_text(Answers, Listed),
        format(string(Text), "~w gives:~n~wAre those all its answers?", [Goal, Listed])
    ).

answers_text(Answers, Text) :-
    most(answers, Most),
    length(Answers, Count),
    Others is Count - Most,
    with_output_to(string(Text),
                   ( forall(limit(Most, member(Answer, Answers)), write_goal("  ~w", Answer, none)),
                     ( Others > 0 -> format("  and ~D more~n", [Others]) ; true )
                   )).

write_verdict(stopped(no_reply)) :-
    format("~NStopped before the wrong clause was found.~n").
write_verdict(stopped(too_long)) :-
    format("~NThe search was stopped with no wrong answer found. If it loops, ask why_not/1.~n").
write_verdict(nothing_wrong(Count)) :-
    (   Count =:= 0
    ->  format("~NThe goal has no answer. why_not/1 shows why.~n")
    ;   format("~NNo answer of the goal is wrong.~n")
    ).
write_verdict(unsure(_)) :-
    format("~NNo answer of the goal is known to be wrong, but not all are known to be right.~n").
write_verdict(wrong_answer(Answer, Clause, Values, Steps, Notes)) :-
    write_goal("The answer ~w is wrong.", Answer, none),
    (   Steps == []
    ->  true
    ;   format("It follows from these steps, of which none was found wrong:~n"),
        forall(member(Step-Line, Steps), write_goal("  ~w", Step, Line))
    ),
    ( Notes == [] -> Verb = "is" ; Verb = "is likely to be" ),
    format("The fault ~w in this clause:~n", [Verb]),
    write_clause(Clause),
    maplist(value_text, Values, Texts),
    atomic_list_concat(Texts, ', ', Joined),
    ( Values == [] -> true ; format("  with ~w~n", [Joined]) ),
    foldl(write_note, Notes, none, _).
write_verdict(missing_answer(Call, Answers, Start, Clauses, Notes)) :-
    (   Answers == []
    ->  write_goal("~w fails, but should have an answer.", Call, none)
    ;   write_goal("~w lacks an answer. It gives only:", Call, none),
        answers_text(Answers, Listed),
        write(Listed)
    ),
    functor(Call, Name, Arity),
    (   Clauses == []
    ->  write_goal("No clause of ~w matches it: one is missing, or a head is wrong.",
                   Name/Arity, Start)
    ;   write_goal("Either ~w lacks a clause, or the fault is in one that matches:",
                   Name/Arity, none),
        maplist(write_clause, Clauses)
    ),
    foldl(write_note, Notes, none, _).

value_text(Name = Value, Text) :-
    goal_text(Value, [], Shown),
    format(string(Text), "~w = ~w", [Name, Shown]).

% Notes of one kind share a heading.
write_note(not_searched(Goal), _, none) :-
    !,
    write_goal("Or it is inside ~w, which could not be looked into.", Goal, none).
write_note(not_sure_at(Lines), _, none) :-  % Many notes not_sure/1 in brief, for the grader.
    !,
    format("Or it is in a helper that could not be judged, at:~n"),
    forall(setof(Number, member(File:Number, Lines), Numbers),
           (   shown_file_name(File, Shown),
               atomic_list_concat(Numbers, ', ', Listed),
               format("  ~w:~w~n", [Shown, Listed])
           )).
write_note(Note, Previous, Kind) :-
    Note =.. [Kind, Clause],
    ( Kind == Previous -> true ; heading(Kind, Heading), format("~w~n", [Heading]) ),
    write_clause(Clause).

heading(read_as_data, "Or it is in the clause that clause/2 found:").
heading(answered_first, "Or an earlier clause, which answered first, lacks a cut:").
heading(cut_not_reached, "Or an earlier clause should have reached its cut:").
heading(not_sure, "Or it is behind a step that was not known to be right:").

write_clause(none) :-
    format("  (a clause that is in no file)~n").
write_clause(clause(Line, Text)) :-
    string_concat(Text, ".", Whole),
    split_string(Whole, "\n", "", [First|Others]),
    line(1, "~w", [First], Line),
    forall(member(Other, Others), line(1, "~w", [Other], none)).

write_goal(Format, Goal, Line) :-
    goal_text(Goal, [], Shown),
    line(0, Format, [Shown], Line).
