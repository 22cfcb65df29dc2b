% page_views.pl: the search tree, the questions of why_wrong/2 and the unit tests, as events.
:- module(page_views, [send_tree/2, send_verdict/1, send_tests/0]).
:- import_only.

:- use_module(page_events).
:- use_module(tree_drawing).
:- use_module(why_wrong_text).

send_tree(Goal, Options) :-
    search_tree(Goal, term(Tree), Options),
    Tree = search_tree(Root, Ending),
    node_json(Root, Json),
    ending_remark(Ending, Remark),
    with_output_to(string(Picture), ( current_output(Stream), draw_tree(svg, Stream, Tree) )),
    send(tree, [root = Json, remark = Remark], Picture).

node_json(node(Kind, Place, Edge, Lines, Nodes),
          json([ kind = Kind, place = PlaceJson, label = Label, clause = ClauseJson,
                 lines = Texts, children = Children
               ])) :-
    place_json(Place, PlaceJson),
    edge_label(Edge, Words),
    maplist(text_json, [Words|Lines], [Label|Texts]),
    Edge = edge(Choices, _),
    (   member(Choice, Choices),
        ( Choice = clause(Clause) ; Choice = from(clause(Clause)) )
    ->  true
    ;   Clause = none
    ),
    place_json(Clause, ClauseJson),
    maplist(node_json, Nodes, Children).

send_verdict(Goal) :-
    strip_module(Goal, _, Plain),
    ( ground(Plain) -> Wrong = [Plain] ; Wrong = [] ),
    why_wrong(Goal, [oracle(page_views:ask(Wrong)), verdict(Verdict)]),
    send_report(write_verdict(Verdict)).

% As in the terminal, a goal with no variables is taken to be wrong.
ask(Wrong, Question, Reply) :-
    (   Question = answer(_, Answer),
        Wrong == [Answer]
    ->  Reply = no
    ;   '$why_wrong_text':question_text(Question, Text),
        send(question, [], Text),
        await(Number),
        nth0(Number, [yes, no, unsure], Reply)
    ).

send_tests :-
    findall(Unit, '$plunit':unit_with_tests(_, _, Unit), Units),
    '$plunit':report_units(Units, Results),
    maplist(test_json, Results, Jsons),
    send(tests, [results = Jsons]).

test_json(tested(Unit:Name, Place, Outcome),
          json([unit = UnitText, name = NameText, place = Json, outcome = Outcome])) :-
    maplist(text_json, [Unit, Name], [UnitText, NameText]),
    place_json(Place, Json).
