% report_parts.pl: the JSON report, which holds all that is known of a class or of a part of one.
% So any other report can be made from the JSON reports of the parts.
%
% A part is part(Number, Count, Size): one of Count parts of a class of Size students.
:- module(report_parts, [write_json_report/3, join_reports/3]).
:- import_only.

:- use_module(class).
:- use_module(grade_messages).
:- use_module(json).
:- use_module(marks).

write_json_report(Plan, Part, Class) :-
    report_json(report(Plan, Part, Class), Json),
    current_output(Output),
    json_write(Output, Json, [width(100), tab(0)]),
    nl.

report_json(report(Plan, part(Number, Count, Size), Class),
            json([ out_of=OutOf, part=Number, parts=Count, class_size=Size, tests=Tests,
                   students=Students ])) :-
    out_of(Plan, Exact),
    rounded(4, Exact, OutOf),
    maplist(test_json, Plan, Tests),
    maplist(student_json(Plan), Class, Students).

test_json(Test, json([name=Name, unit=UnitText, test=TestText, visibility=Visibility|Fields])) :-
    Test = test(Unit, Title, Points, Visibility),
    test_name(Test, Name),
    maplist(written, [Unit, Title], [UnitText, TestText]),
    points_fields(Points, Fields).

student_json(Plan, Marked, json([student=Name, points=Points, notes=Remarks, tests=Tests])) :-
    Marked = marked(Name, Notes, Results),
    total(Marked, Total),
    rounded(4, Total, Points),
    findall(json([kind=Kind, text=Text]), member(note(Kind, Text), Notes), Remarks),
    maplist(result_json, Plan, Results, Tests).

result_json(Test, result(_, _, Earned, Losses), json([name=Name|Fields])) :-
    test_name(Test, Name),
    findall(json([reason=Text, lines=Lines]),
            ( member(loss(Reason, Lines), Losses), term_string(Reason, Text) ),
            Lost),
    points_fields(Earned, Points),
    append(Points, [losses=Lost], Fields).

written(Term, Text) :-
    format(string(Text), "~w", [Term]).

points_fields(Exact, [points=Points|More]) :-
    rounded(4, Exact, Points),
    ( integer(Points), Points =:= Exact -> More = [] ; written(Exact, Text), More = [exact=Text] ).

% join_reports(+Files, -Plan, -Class): stops if their tests differ, or a part is missing.
join_reports(Files, Plan, Class) :-
    maplist(read_report, Files, Reports),
    pairs_keys_values(Named, Files, Reports),
    Named = [First-report(Plan, _, _)|_],
    forall(( member(File-report(Other, _, _), Named), Other \== Plan ),
           stop("~w and ~w were marked with different tests"-[name(First), name(File)])),
    findall(Name-File,
            ( member(File-report(_, _, Some), Named), member(marked(Name, _, _), Some) ),
            Origins),
    distinct_names(Origins),
    findall((Count-Size)-(Number-File), member(File-report(_, part(Number, Count, Size), _), Named),
            Parts),
    keysort(Parts, Sorted),
    group_pairs_by_key(Sorted, Splits),
    maplist(check_parts, Splits),
    maplist(arg(3), Reports, Classes),
    append(Classes, Unsorted),
    msort(Unsorted, Class).

check_parts((Count-_)-Present) :-
    Present = [_-File|_],
    sort(1, @<, Present, Distinct),
    list_to_assoc(Distinct, Files),
    forall(( between(1, Count, Number), \+ get_assoc(Number, Files, _) ),
           stop("part ~w/~w of the class of ~w is missing"-[Number, Count, name(File)])).

read_report(File, Report) :-
    (   catch(( read_json(File, Json), json_report(Json, Report) ), error(_, _), fail)
    ->  true
    ;   stop("~w cannot be read as a report of `--grade --report=json`"-[name(File)])
    ).

read_json(File, Json) :-
    setup_call_cleanup(open(File, read, Stream),
                       (   json_read_dict(Stream, Json),
                           json_read_dict(Stream, end, [end_of_file(end)])
                       ),
                       close(Stream)).

json_report(Json, report(Plan, part(Number, Count, Size), Class)) :-
    fields(Json, [part-Number, parts-Count, class_size-Size, tests-Tests, students-Students]),
    must_be(list(nonneg), [Number, Count, Size]),
    maplist(json_test, Tests, Plan),
    maplist(json_student(Plan), Students, Class).

json_test(Json, test(Unit, Test, Points, Visibility)) :-
    fields(Json, [unit-Unit, test-Test, visibility-Text]),
    atom_string(Visibility, Text),
    json_points(Json, Points).

json_student(Plan, Json, marked(Name, Notes, Results)) :-
    fields(Json, [student-Name, notes-Remarks, tests-Tests]),
    string(Name),
    maplist(json_note, Remarks, Notes),
    maplist(json_result, Plan, Tests, Results).

json_note(Json, note(Kind, Text)) :-
    fields(Json, [kind-Word, text-Text]),
    string(Text),
    atom_string(Kind, Word).

json_result(test(Unit, Test, _, _), Json, result(Unit, Test, Earned, Losses)) :-
    fields(Json, [losses-Lost]),
    json_points(Json, Earned),
    maplist(json_loss, Lost, Losses).

json_loss(Json, loss(Reason, Lines)) :-
    fields(Json, [reason-Text, lines-Lines]),
    must_be(list(string), Lines),
    term_string(Reason, Text),
    ground(Reason).

json_points(Json, Points) :-
    ( fields(Json, [exact-Text]) -> atom_number(Text, Points) ; fields(Json, [points-Points]) ),
    number(Points).

fields(Json, Pairs) :-
    dict_pairs(Json, _, All),
    subset(Pairs, All).
