% own_files.pl: which files are the student's, so that feedback quotes and names no others.
:- module(own_files, [own_files/1, is_own_file/1, is_own_goal/1, is_own_throughout/1]).
:- import_only.

:- use_module(loader_state).
:- use_module(sources).

:- dynamic own/1.

% own_files(+Files): these are the submission. From now on each is named from the folder they share.
own_files(Files) :-
    maplist(absolute_file_name, Files, Paths),
    forall(member(Path, Paths), assertz(own(Path))),
    ( Paths = [First|_] -> shared_folder(First, Paths, Folder), show_files_from(Folder) ; true ).

shared_folder(Inner, Paths, Folder) :-
    file_directory_name(Inner, Outer),
    atom_concat(Outer, /, Prefix),
    (   ( Outer == Inner ; forall(member(Path, Paths), atom_concat(Prefix, _, Path)) )
    ->  Folder = Outer
    ;   shared_folder(Outer, Paths, Folder)
    ).

is_own_file(File) :-
    ( own(File) -> true ; included(File, Owner), own(Owner) -> true ).

is_own_goal(Module:Goal) :-
    callable(Goal),
    '$resolve'(Module:Goal, Owner),
    '$predicate'(Owner:Goal, file, File),
    is_own_file(File).

% is_own_throughout(+Term): no place in Term, a part of an account or a message, is in another file.
is_own_throughout(Term) :-
    \+ ( sub_term(Place, Term),
         nonvar(Place),
         ( Place = File:Line ; Place = place(File, Line, _, _) ),
         integer(Line),
         atom(File),
         is_absolute_file_name(File),
         \+ is_own_file(File)
       ).
