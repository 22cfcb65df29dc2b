% feedback_files.pl: a text file for each student, with their marks and why any were lost.
:- module(feedback_files, [prepare_folder/1, save_feedback/4, write_feedback/2, write_notes/1]).
:- import_only.

:- use_module(grade_messages).
:- use_module(marks).
:- use_module(md5).
:- use_module(plunit_formats).

% prepare_folder(+Folder): only an attempt shows whether it can be written to.
prepare_folder(Folder) :-
    (   catch(make_directory_path(Folder), error(_, _), exists_directory(Folder))
    ->  true
    ;   stop("the feedback folder ~w cannot be made"-[name(Folder)])
    ),
    format(atom(Draft), "~w/.part", [Folder]),
    catch(save_text(Draft, ""), error(_, Context), abandon(Draft, Folder, Context)),
    discard(Draft).

% save_feedback(+Folder, +Everyone, +Plan, +Class): Everyone is the students of the whole class, in
% the order of their names, and Class those of them that have been marked.
save_feedback(Folder, Everyone, Plan, Class) :-
    findall(Lower-Name, ( member(student(Name, _), Everyone), string_lower(Name, Lower) ), Pairs),
    sort(1, @<, Pairs, Distinct),
    list_to_assoc(Distinct, Firsts),
    forall(member(Marked, Class), save_file(Folder, Firsts, Plan, Marked)).

% The file gets its name only when it is whole.
save_file(Folder, Firsts, Plan, Marked) :-
    arg(1, Marked, Name),
    file_stem(Name, Firsts, Stem),
    format(atom(File), "~w/~w.txt", [Folder, Stem]),
    format(atom(Draft), "~w/.~w.part", [Folder, Stem]),
    with_output_to(string(Text), write_feedback(Plan, Marked)),
    sig_atomic(catch(( save_text(Draft, Text), rename_file(Draft, File) ),
                     error(_, Context),
                     abandon(Draft, File, Context))).

abandon(Draft, File, Context) :-
    discard(Draft),
    ( Context = context(_, Why), atomic(Why) -> true ; Why = "the system refuses" ),
    stop("~w cannot be written: ~w"-[name(File), Why]).

discard(Draft) :-
    catch(delete_file(Draft), error(_, _), true).

save_text(File, Text) :-
    setup_call_cleanup(open(File, write, Stream), write(Stream, Text), close(Stream)).

% A name that some file system would refuse, or take for another's, is made plain and then told
% apart by a digest.
file_stem(Name, Firsts, Stem) :-
    string_codes(Name, Codes),
    findall(Safe, limit(60, ( member(Code, Codes), safe_code(Code, Safe) )), Kept),
    string_lower(Name, Lower),
    (   Kept == Codes,
        \+ string_concat("-", _, Name),
        \+ is_device(Lower),
        get_assoc(Lower, Firsts, Name)
    ->  Stem = Name
    ;   md5_hash(Name, Digest, []),
        sub_atom(Digest, 0, 8, _, Short),
        format(string(Stem), "~w-~s", [Short, Kept])
    ).

% On Windows, con.txt is the console.
is_device(Lower) :-
    split_string(Lower, ".", " ", [Stem|_]),
    (   memberchk(Stem, ["con", "prn", "aux", "nul"])
    ;   member(Port, ["com", "lpt"]),
        between(1, 9, Number),
        string_concat(Port, Number, Stem)
    ).

safe_code(Code, Safe) :-
    (   ( Code < 32 ; between(127, 159, Code) ; memberchk(Code, `/\\:*?"<>|`) )
    ->  Safe = 0'_
    ;   Safe = Code
    ).

write_feedback(Plan, Marked) :-
    arg(1, Marked, Name),
    total(Marked, Total),
    out_of(Plan, OutOf),
    write_heading(Name, Total, OutOf, shown),
    nl,
    write_notes(Marked),
    forall(outcome(Plan, Marked, Test, Result), write_test(Test, Result)).

write_test(Test, result(_, _, Earned, Losses)) :-
    Test = test(_, _, Points, Visibility),
    test_name(Test, Title),
    write_heading(Title, Earned, Points, Visibility),
    ( Losses == [] -> true ; loss_text(Losses, Text), write_text("    ", Text) ).

write_heading(Title, Earned, Points, Visibility) :-
    escaped(text, Title, Shown),
    share_text(Earned, Points, Share),
    format("~w: ~w", [Shown, Share]),
    ( Visibility == hidden -> format(" (a hidden test)~n") ; nl ).

% write_notes(+Marked): what there is to say about the submission as a whole.
write_notes(marked(_, Notes, _)) :-
    forall(member(note(_, Text), Notes), ( write_text("", Text), nl )).

write_text(Margin, Text) :-
    split_string(Text, "", "\n", [Trimmed]),
    split_string(Trimmed, "\n", "", Lines),
    forall(member(Line, Lines),
           ( Line == "" -> nl ; escaped(text, Line, Shown), format("~w~w~n", [Margin, Shown]) )).
