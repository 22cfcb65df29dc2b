% file_names.pl: taking the names of files apart. None of this looks at the files.
:- module(file_names,
          [file_base_name/2, file_directory_name/2, file_name_extension/3, absolute_file_name/2,
           '$has_wildcard'/1, '$split_drive'/3]).

% The parts between the slashes, last first.
reversed_parts(Path, Parts) :-
    atomic_list_concat(Forwards, /, Path),
    reverse(Forwards, Parts).

path_atom(Path, Atom) :-
    text_to_string(Path, String),
    atom_string(Atom, String).

% '$split_drive'(+Path, -Drive, -Rest): on Windows, Drive may be C: or //server/share, and each
% backslash becomes a slash. Elsewhere Drive is '', and Rest is all of Path.
'$split_drive'(Path, Drive, Rest) :-
    path_atom(Path, Atom),
    (   '$on_windows'
    ->  atomic_list_concat(Steps, \, Atom),
        atomic_list_concat(Steps, /, Slashed),
        drive(Slashed, Drive),
        atom_concat(Drive, Rest, Slashed)
    ;   Drive-Rest = ''-Atom
    ).

drive(Path, Drive) :-
    atomic_list_concat(Steps, /, Path),
    (   sub_atom(Path, 1, 1, _, :)
    ->  sub_atom(Path, 0, 2, _, Drive)
    ;   Steps = ['', '', Server, Share|_],
        Server \== ''
    ->  atomic_list_concat(['', '', Server, Share], /, Drive)
    ;   Drive = ''
    ).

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
    '$split_drive'(Path, _, Rest),
    reversed_parts(Rest, Parts),
    trimmed(Parts, [Last|_]),
    ( Last == '', Parts \== [''] -> Name = (/) ; Name = Last ).

%!  file_directory_name(+Path, -Folder) is det.
%   Folder is Path without its last part.
file_directory_name(Path, Folder) :-
    '$split_drive'(Path, Drive, Rest),
    reversed_parts(Rest, Parts),
    trimmed(Parts, [Last|Before]),
    trimmed(Before, Kept),
    (   ( Kept == [''] ; Last == '', Parts \== [''] )
    ->  Above = (/)
    ;   Kept == []
    ->  ( Drive == '' -> Above = '.' ; Above = '' )
    ;   joined(Kept, Above)
    ),
    atomic_list_concat([Drive, Above], Whole),
    Folder = Whole.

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
        \+ sub_atom(Last, _, _, _, /),
        \+ ( '$on_windows', sub_atom(Last, _, _, _, \) )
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
    ( '$on_windows' -> absolute_on_windows(Atom, Absolute) ; from_root(Atom, Absolute) ).

% A file has one name, in whatever case it is typed, so that loading it again replaces it.
absolute_on_windows(Path, Absolute) :-
    ( Path == '' -> Given = './' ; Given = Path ),
    ( '$full_path'(Given, Full) -> true ; domain_error(file_name, Path) ),
    (   catch('$canonical_path'(Full, Stored), error(permission_error(_, _, _), _), fail),
        downcase_atom(Stored, Letters),
        downcase_atom(Full, Letters)
    ->  Absolute = Stored
    ;   Absolute = Full
    ).

from_root(Atom, Absolute) :-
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
