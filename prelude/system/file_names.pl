% file_names.pl: taking the names of files apart. None of this looks at the files.
:- module(file_names,
          [file_base_name/2, file_directory_name/2, file_name_extension/3, absolute_file_name/2,
           '$has_wildcard'/1]).

% The parts between the slashes, last first.
reversed_parts(Path, Parts) :-
    path_atom(Path, Atom),
    atomic_list_concat(Forwards, /, Atom),
    reverse(Forwards, Parts).

path_atom(Path, Atom) :-
    text_to_string(Path, String),
    atom_string(Atom, String).

% The option expand(true) would change this name.
'$has_wildcard'(Path) :-
    atomic(Path),
    Path \== [],
    (   sub_atom(Path, 0, _, _, ~)
    ;   member(Mark, [*, ?, '[', '{', $]),
        sub_atom(Path, _, _, _, Mark)
    ),
    !.

joined(Parts, Path) :-
    reverse(Parts, Forwards),
    atomic_list_concat(Forwards, /, Path).

% Drops the empty parts that slashes at the end leave, but not the one that stands for the root.
trimmed(Parts, Trimmed) :-
    ( Parts = ['', Next|Rest] -> trimmed([Next|Rest], Trimmed) ; Trimmed = Parts ).

%!  file_base_name(+Path, -Name) is det.
%   Name is the last part of Path.
file_base_name(Path, Name) :-
    reversed_parts(Path, Parts),
    trimmed(Parts, [Last|_]),
    ( Last == '', Parts \== [''] -> Name = (/) ; Name = Last ).

%!  file_directory_name(+Path, -Folder) is det.
%   Folder is Path without its last part.
file_directory_name(Path, Folder) :-
    reversed_parts(Path, Parts),
    trimmed(Parts, [Last|Before]),
    trimmed(Before, Kept),
    (   ( Kept == [''] ; Last == '', Parts \== [''] )
    ->  Folder = (/)
    ;   Kept == []
    ->  Folder = '.'
    ;   joined(Kept, Folder)
    ).

%!  file_name_extension(?Base, ?Extension, ?Name) is semidet.
%   Name is Base with this Extension.
file_name_extension(Base, Extension, Name) :-
    (   nonvar(Name)
    ->  split_extension(Name, Base, Own),
        ( var(Extension) -> Extension = Own ; without_dot(Extension, Own) )
    ;   path_atom(Base, Stem),
        without_dot(Extension, Wanted),
        (   ( Wanted == '' ; split_extension(Stem, _, Wanted) )
        ->  Name = Stem
        ;   atomic_list_concat([Stem, '.', Wanted], Name)
        )
    ).

split_extension(Path, Base, Extension) :-
    path_atom(Path, Atom),
    atomic_list_concat(Pieces, '.', Atom),
    (   once(append([First|Others], [Last], Pieces)),
        \+ sub_atom(Last, _, _, _, /)
    ->  atomic_list_concat([First|Others], '.', Stem),
        Base-Extension = Stem-Last
    ;   Base-Extension = Atom-''
    ).

without_dot(Extension, Plain) :-
    path_atom(Extension, Atom),
    ( atom_concat('.', Rest, Atom) -> Plain = Rest ; Plain = Atom ).

%!  absolute_file_name(+Path, -Absolute) is det.
%   Absolute names the same file from the root folder.
absolute_file_name(Path, Absolute) :-
    path_atom(Path, Atom),
    atomic_list_concat(Steps, /, Atom),
    (   Steps = ['', _|_]
    ->  Start = ['']
    ;   '$working_directory'(Folder),
        reversed_parts(Folder, Parts),
        trimmed(Parts, Start)
    ),
    foldl(follow, Steps, Start, End),
    ( ( End == [''] ; last(Steps, '') ) -> joined([''|End], Absolute) ; joined(End, Absolute) ).

% Above a relative start, which only the ISO platform gives, `..` has to be kept.
follow(Step, Parts, Next) :-
    (   ( Step == '' ; Step == '.' ; Step == '..', Parts == [''] )
    ->  Next = Parts
    ;   Step == '..',
        Parts = [Last|Before],
        \+ memberchk(Last, ['.', '..'])
    ->  Next = Before
    ;   Next = [Step|Parts]
    ).
