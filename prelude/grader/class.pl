% class.pl: from a folder, as a course site hands it over, to the students in it.
%
% A student is student(Name, files(Folder, Files)), where Folder is `none` for a single file, or
% student(Name, unusable(Reason)). Whatever could be somebody's work becomes a student or is
% mentioned on standard error. The teacher's own paths come as a list of What-Path.
:- module(class, [class_students/3, sole_student/3, distinct_names/1]).
:- import_only.

:- use_module(grade_messages).
:- use_module(pasted_text).
:- use_module(source_files).

% class_students(+Folder, +Own, -Students): in the order of their names.
class_students(Folder, Own, Students) :-
    (   exists_directory(Folder)
    ->  '$canonical_path'(Folder, Root),
        (   is_own(Root, Own, What)
        ->  stop("~w cannot be the folder of the class"-[What])
        ;   true
        ),
        (   catch(directory_files(Folder, _), error(_, _), fail)
        ->  true
        ;   stop("the folder ~w cannot be read"-[name(Folder)])
        ),
        findall(Path-Student, ( entry(Folder, Path), student(Path, Root, Own, Student) ), All),
        exclude(is_companion(All), All, Found)
    ;   exists_file(Folder),
        \+ is_prolog(Folder)
    ->  stop("~w is not a folder or a Prolog file: unpack an archive first"-[name(Folder)])
    ;   sole_student(Folder, Own, Student),
        Found = [Folder-Student]
    ),
    ( Found == [] -> stop("there are no submissions in ~w"-[name(Folder)]) ; true ),
    findall(Name-Path, member(Path-student(Name, _), Found), Origins),
    distinct_names(Origins),
    ( Found = [Path-Only] -> mention_joining(Path, Only) ; true ),
    pairs_values(Found, Unsorted),
    msort(Unsorted, Students).

% As ann.pdf beside ann.pl, or ann.zip beside the folder that came out of it.
is_companion(All, Path-student(Name, unusable(_))) :-
    exists_file(Path),
    \+ is_prolog(Path),
    memberchk(Work-student(Name, files(_, _)), All),
    \+ left_out(Path, "not Prolog, and ~w is marked"-[name(Work)]).

% A whole class, given one folder too high, would pass for one student.
mention_joining(Path, Student) :-
    (   Student = student(_, files(_, [_, _|_]))
    ->  tell_teacher(informational, "all of ~w is marked as one submission"-[name(Path)])
    ;   true
    ).

% sole_student(+Path, +Own, -Student): the file, or the whole folder, is one submission.
sole_student(Path, Own, student(Name, Work)) :-
    ( access_file(Path, exist) -> true ; stop("there is no folder ~w"-[name(Path)]) ),
    absolute_file_name(Path, Absolute),
    student_name(Absolute, Name),
    ( work(Path, Own, Work) -> true ; Work = unusable("there is no Prolog file in the folder") ),
    mention_joining(Path, student(Name, Work)).

% distinct_names(+Origins): no two of these Name-Path have one name.
distinct_names(Origins) :-
    msort(Origins, Sorted),
    findall("~w and ~w are both the student ~w"-[name(First), name(Second), name(Name)],
            nextto(Name-First, Name-Second, Sorted),
            Clashes),
    ( Clashes == [] -> true ; stop_for_all(Clashes) ).

entry(Folder, Path) :-
    directory_files(Folder, Names),
    msort(Names, Sorted),
    member(Name, Sorted),
    directory_file_path(Folder, Name, Path),
    (   \+ is_litter(Name)
    ->  true
    ;   is_prolog(Name),
        \+ sub_atom(Name, 0, _, _, '._'),
        left_out(Path, "hidden")
    ).

% What archivers, file managers and editors leave behind.
is_litter(Name) :-
    (   sub_atom(Name, 0, _, _, '.')
    ;   sub_atom(Name, _, _, 0, ~)
    ;   sub_atom(Name, 0, _, _, '~$')
    ;   downcase_atom(Name, Lower),
        memberchk(Lower, ['__macosx', 'thumbs.db', 'desktop.ini', 'icon\r'])
    ),
    !.

is_prolog(Path) :-
    downcase_atom(Path, Lower),
    has_source_extension(Lower).

left_out(Path, Why) :-
    tell_teacher(informational, "~w is left out: it is ~w"-[name(Path), Why]),
    fail.

student(Path, Root, Own, student(Name, Work)) :-
    student_name(Path, Name),
    (   '$link_text'(Path, _),
        \+ ( member(_-Given, Own), same_file(Given, Path) ),
        '$canonical_path'(Path, Target),
        ( is_inside(Target, Root) ; is_own(Target, Own, _) )
    ->  Work = unusable("it is a link to somebody else's work")
    ;   work(Path, Own, Work)
    ).

student_name(Path, Name) :-
    file_base_name(Path, Base),
    (   exists_directory(Path)
    ->  Stem = Base
    ;   file_name_extension(Short, _, Base),
        (   \+ is_prolog(Base), is_prolog(Short)   % As in ann.pl.txt.
        ->  file_name_extension(Stem, _, Short)
        ;   Stem = Short
        )
    ),
    atom_string(Stem, Name).

is_own(Path, Own, What) :-
    '$canonical_path'(Path, Canonical),
    member(What-Given, Own),
    '$canonical_path'(Given, Canonical).

is_inside(Path, Folder) :-
    '$canonical_path'(Path, Inner),
    '$canonical_path'(Folder, Outer),
    atom_concat(Outer, /, Start),
    ( Inner == Outer -> true ; sub_atom(Inner, 0, _, _, Start) ).

% work(+Path, +Own, -Work): fails for what is only the teacher's.
work(Path, Own, Work) :-
    (   exists_directory(Path)
    ->  catch(folder_work(Path, Own, Work), error(_, _),
              Work = unusable("the folder cannot be read"))
    ;   is_own(Path, Own, What)
    ->  left_out(Path, What)
    ;   file_fault(Path, Fault)
    ->  format(string(Reason), "the file ~w", [Fault]),
        Work = unusable(Reason)
    ;   absolute_file_name(Path, File),
        Work = files(none, [File])
    ).

% A submission may read its folder, so nothing of the teacher's can be in that.
folder_work(Folder, Own, Work) :-
    findall(File-Fault, folder_file(Folder, Own, File, Fault), Found),
    findall(File, member(File-none, Found), Usable),
    (   member(What-Given, Own),
        is_inside(Given, Folder)
    ->  (   Usable == []
        ->  left_out(Folder, "the place of ~w"-[What])
        ;   stop("~w is inside the submission ~w, which could read it"-[What, name(Folder)])
        )
    ;   Usable == []
    ->  findall(Text,
                (   limit(2, member(File-Fault, Found)),
                    file_base_name(File, Base),
                    format(string(Text), "; ~w ~w", [Base, Fault])
                ),
                Faults),
        atomics_to_string(["there is no Prolog program in the folder"|Faults], Reason),
        Work = unusable(Reason)
    ;   forall(( member(File-Fault, Found), Fault \== none,
                 ( is_prolog(File) ; file_name_extension(Short, _, File), is_prolog(Short) ) ),
               tell_teacher(warning, "~w is left out: it ~w"-[name(File), Fault])),
        maplist(absolute_file_name, [Folder|Usable], [Absolute|Files]),
        Work = files(Absolute, Files)
    ).

% No link is followed, since one could lead to the model, or round in a circle.
folder_file(Folder, Own, File, Fault) :-
    entry(Folder, Path),
    (   '$link_text'(Path, _)
    ->  File-Fault = Path-"is a link"
    ;   exists_directory(Path)
    ->  folder_file(Path, Own, File, Fault)
    ;   \+ is_own(Path, Own, _),
        File = Path,
        ( file_fault(Path, Fault) -> true ; Fault = none )
    ).

file_fault(Path, Fault) :-
    (   \+ is_prolog(Path)
    ->  Fault = "is not a Prolog file: its name must end in .pl"
    ;   exists_file(Path),   % Opening a pipe would wait.
        catch(opening_text(Path, Text), error(_, _), fail)
    ->  text_fault(Text, Fault)
    ;   Fault = "cannot be read"
    ).

opening_text(Path, Text) :-
    setup_call_cleanup('$open_source'(Path, Stream),
                       read_string(Stream, 4096, Text),
                       ( '$take_stray'(Stream, _), close(Stream) )).

text_fault(Text, Fault) :-
    other_document(Text, user, What, _),
    format(string(Fault), "is ~w, not a Prolog program", [What]).
text_fault(Text, "is empty") :-
    \+ string_length(Text, 4096),
    split_string(Text, "", " \t\r\n", [""]).
