% marks.pl: the sums and the words that all reports share. marking.pl describes the terms.
:- module(marks,
          [ total/2, out_of/2, rounded/3, share_text/3, test_name/2, outcome/4, loss_text/2,
            caveat/2
          ]).
:- import_only.

total(marked(_, _, Results), Total) :-
    aggregate_all(sum(Earned), member(result(_, _, Earned, _), Results), Total).

out_of(Plan, Total) :-
    aggregate_all(sum(Points), member(test(_, _, Points, _), Plan), Total).

% rounded(+Places, +Exact, -Number): marks are added exactly, and rounded only to be shown.
rounded(Places, Exact, Number) :-
    Scale is 10 ^ Places,
    ( integer(Exact) -> Units is Exact * Scale ; Units is round(Exact * Scale) ),
    ( Units mod Scale =:= 0 -> Number is Units // Scale ; Number is Units / float(Scale) ).

share_text(Part, Whole, Text) :-
    maplist(rounded(2), [Part, Whole], Figures),
    format(string(Text), "~w of ~w", Figures).

test_name(test(Unit, Test, _, _), Name) :-
    format(string(Name), "~w:~w", [Unit, Test]).

% outcome(+Plan, +Marked, -Test, -Result): each test in turn, with what the student made of it.
outcome(Plan, marked(_, _, Results), Test, Result) :-
    pairs_keys_values(Pairs, Plan, Results),
    member(Test-Result, Pairs).

% loss_text(+Losses, -Text): a paragraph for each, or its bare reason if it has no explanation.
% Those that read the same are given once.
loss_text(Losses, Text) :-
    maplist(paragraph, Losses, All),
    list_to_set(All, Distinct),
    maplist(counted(All), Distinct, Paragraphs),
    atomic_list_concat(Paragraphs, '\n\n', Joined),
    atom_string(Joined, Text).

paragraph(loss(Reason, Lines), Text) :-
    ( Lines == [] -> reason_text(Reason, Text) ; atomic_list_concat(Lines, '\n', Text) ).

counted(All, Paragraph, Text) :-
    aggregate_all(count, member(Paragraph, All), Count),
    (   Count =:= 1
    ->  Text = Paragraph
    ;   format(string(Text), "~w~n(in ~D cases)", [Paragraph, Count])
    ).

reason_text(Reason, Text) :-
    (   wording(Reason, Format, Arguments)
    ->  format(string(Text), Format, Arguments)
    ;   term_string(Reason, Text)
    ).

wording(failed, "the test failed", []).
wording(wrong_answer, "the answer was wrong", []).
wording(error, "there was an error", []).
wording(halted, "the program halted", []).
wording(forbidden(Indicator), "the program used ~w, which is forbidden", [Indicator]).
wording(limit(What), "the program passed the limit on ~w", [What]).
wording(backstop, "the clock stopped the program", []).
wording(crashed, "the program crashed", []).
wording(not_run, "the test was not run", []).

% caveat(+Marked, -Text): something that the teacher must know to trust the student's marks.
caveat(marked(_, Notes, _), Text) :-
    member(note(Kind, Text), Notes),
    memberchk(Kind, [unusable, backstop]).
caveat(marked(_, _, Results), Text) :-
    findall(Name,
            (   member(result(Unit, Test, _, Losses), Results),
                memberchk(loss(backstop, _), Losses),
                test_name(test(Unit, Test, _, _), Name)
            ),
            Names),
    Names \== [],
    atomic_list_concat(Names, ', ', List),
    string_concat("the clock, as a backstop, decided ", List, Text).
