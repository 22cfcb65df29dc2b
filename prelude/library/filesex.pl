% filesex.pl: finding files, asking about them, and copying them.
:- module(filesex,
          [ access_file/2, size_file/2, directory_file_path/3, is_absolute_file_name/1,
            absolute_file_name/3, working_directory/2, same_file/2, tmp_file/2,
            prolog_to_os_filename/2, make_directory_path/1, copy_file/2, '$from_first_folder'/2
          ]).

:- dynamic first_folder/1.  % Known once a program has tried to leave it.

%!  access_file(+File, +Mode) is semidet.
%   File can be used in Mode: read, write, append, exist or none. A file that is missing counts as
%   writable if its folder exists.
access_file(File, Mode) :-
    must_be(atom, Mode),
    (   memberchk(Mode, [read, write, append, update, exist, none])
    ->  once(allows(Mode, File))
    ;   domain_error(io_mode, Mode)
    ).

allows(none, _).
allows(Mode, File) :-
    (   exists_file(File)
    ->  ( Mode == exist ; can_open(File, Mode) )
    ;   exists_directory(File)
    ->  true
    ;   memberchk(Mode, [write, append, update]),
        file_directory_name(File, Folder),
        exists_directory(Folder)
    ).

can_open(File, Mode) :-
    ( Mode == read -> Harmless = read ; Harmless = append ),
    catch(open(File, Harmless, Stream), error(permission_error(_, _, _), _), fail),
    close(Stream).

%!  size_file(+File, -Size) is det.
%   File is Size bytes long.
size_file(File, Size) :-
    setup_call_cleanup(open(File, read, Stream, [encoding(octet)]),
                       read_string(Stream, Length, _),
                       close(Stream)),
    Size = Length.

%!  directory_file_path(?Folder, ?File, ?Path) is det.
%   Path names File inside Folder.
directory_file_path(Folder, File, Path) :-
    (   ( var(Folder) ; var(File) )
    ->  file_directory_name(Path, Folder),
        file_base_name(Path, File)
    ;   ( is_absolute_file_name(File) ; Folder == '.' )
    ->  Path = File
    ;   ( sub_atom(Folder, _, _, 0, /) ; '$on_windows', sub_atom(Folder, _, _, 0, \) )
    ->  atom_concat(Folder, File, Path)
    ;   atomic_list_concat([Folder, /, File], Path)
    ).

%!  is_absolute_file_name(+Path) is semidet.
%   Path starts at the root folder.
is_absolute_file_name(Path) :-
    atomic(Path),
    (   sub_atom(Path, 0, _, _, /)
    ->  true
    ;   '$on_windows',
        atom_string(Path, String),
        '$split_drive'(String, Drive, Rest),
        ( Drive \== '' -> true ; sub_atom(Rest, 0, _, _, /) )
    ).

%!  absolute_file_name(+Path, -Absolute, +Options) is nondet.
%   As absolute_file_name/2, for the first file that fits the options: extensions(List),
%   file_type(prolog), file_type(directory), access(Mode) and relative_to(Place). If none fits that
%   is an error, unless file_errors(fail) is given. solutions(all) gives each that fits. A Place
%   that is a file stands for the folder that it is in.
absolute_file_name(Path, Absolute, Options) :-
    must_be(list, Options),
    path_name(Path, Name),
    (   option(expand(true), Options),
        '$has_wildcard'(Name)
    ->  domain_error(absolute_file_name_option, expand(true))
    ;   option(solutions(all), Options)
    ->  ( fitting(Name, Options, Found) *-> Absolute = Found ; none_fits(Path, Options) )
    ;   fitting(Name, Options, Found)
    ->  Absolute = Found
    ;   none_fits(Path, Options)
    ).

fitting(Name, Options, Absolute) :-
    candidate(Name, Options, Candidate),
    fits(Candidate, Options),
    absolute_file_name(Candidate, Absolute).

none_fits(Path, Options) :-
    \+ option(file_errors(fail), Options),
    existence_error(source_sink, Path).

type_extensions(Type, Extensions) :-
    (   memberchk(Type, [prolog, source])
    ->  Extensions = [pl, prolog, '']
    ;   Type == executable
    ->  Extensions = [so, '']
    ;   Type == qlf
    ->  Extensions = [qlf, '']
    ;   Extensions = ['']
    ).

path_name(Path, Name) :-
    (   nonvar(Path), Path = Folder/File
    ->  path_name(Folder, FolderName),
        directory_file_path(FolderName, File, Name)
    ;   must_be(atomic, Path),
        atom_string(Name, Path)
    ).

candidate(Name, Options, Candidate) :-
    (   option(relative_to(Place), Options)
    ->  folder_at(Place, Folder),
        directory_file_path(Folder, Name, Base)
    ;   Base = Name
    ),
    (   option(extensions(Extensions), Options)
    ->  true
    ;   option(file_type(Type), Options, txt),
        type_extensions(Type, Extensions)
    ),
    member(Extension, Extensions),
    ( Extension == '' -> Candidate = Base ; file_name_extension(Base, Extension, Candidate) ).

folder_at(Place, Folder) :-
    (   exists_file(Place)
    ->  file_directory_name(Place, Folder)
    ;   Folder = Place
    ).

fits(Path, Options) :-
    (   option(file_type(directory), Options)
    ->  exists_directory(Path)
    ;   option(file_type(regular), Options),
        exists_directory(Path)
    ->  fail
    ;   forall(member(access(Mode), Options), access_file(Path, Mode))
    ).

%!  working_directory(-Old, +New) is det.
%   Old is the folder that relative names start from, and New is from now on. The sandbox refuses
%   a change, and so does an engine inside a program that has not lent it the folder.
working_directory(Old, New) :-
    absolute_file_name('./', Current),
    Old = Current,
    must_be(nonvar, New),
    (   ( New == '' ; same_file(New, Current) )
    ->  true
    ;   exists_directory(New)
    ->  change_directory(New)
    ;   existence_error(directory, New)
    ).

change_directory(Folder) :-
    ( first_folder(_) -> true ; absolute_file_name('.', First), assertz(first_folder(First)) ),
    (   '$change_directory'(Folder)
    ->  true
    ;   throw(error(permission_error(change, working_directory, Folder),
                    context(working_directory/2, 'the sandbox or the host program forbids it')))
    ).

% '$from_first_folder'(+Name, -Path): a name on the command line keeps its meaning after cd/1.
'$from_first_folder'(Name, Path) :-
    ( first_folder(First) -> directory_file_path(First, Name, Path) ; Path = Name ).

%!  same_file(+Path1, +Path2) is semidet.
%   The two have the same absolute name. Links are not followed.
same_file(Path1, Path2) :-
    maplist(absolute_file_name, [Path1, Path2], [First, Second]),
    ( First == Second ; atom_concat(First, /, Second) ; atom_concat(Second, /, First) ),
    !.

%!  tmp_file(+Base, -Path) is det.
%   Path is a new name in the folder for temporary files. The program must delete the file itself.
tmp_file(Base, Path) :-
    (   '$on_windows', getenv('TEMP', Native)
    ->  prolog_to_os_filename(Folder, Native)
    ;   getenv('TMPDIR', Folder)
    ->  true
    ;   Folder = '/tmp'
    ),
    repeat,
    get_time(Now),
    flag('$temporary_files', Count, Count + 1),
    format(atom(Name), '~w/hornlet_~w_~0f_~d', [Folder, Base, Now * 1000000, Count]),
    \+ access_file(Name, exist),
    !,
    Path = Name.

%!  prolog_to_os_filename(?Path, ?Native) is det.
%   The two are the same name. On Windows, Native has backslashes.
prolog_to_os_filename(Path, Native) :-
    (   var(Path)
    ->  atom_string(Name, Native),
        with_slashes(Name, \, /, Path)
    ;   path_name(Path, Name),
        with_slashes(Name, /, \, Native)
    ).

with_slashes(Name, Old, New, Changed) :-
    (   '$on_windows'
    ->  atomic_list_concat(Steps, Old, Name),
        atomic_list_concat(Steps, New, Atom)
    ;   Atom = Name
    ),
    ( string(Changed) -> atom_string(Atom, Changed) ; Changed = Atom ).

%!  make_directory_path(+Folder) is det.
%   Creates Folder and those above it, where they are missing.
make_directory_path(Folder) :-
    (   exists_directory(Folder)
    ->  true
    ;   file_directory_name(Folder, Parent),
        ( same_file(Parent, Folder) -> true ; make_directory_path(Parent) ),
        ( exists_directory(Folder) -> true ; make_directory(Folder) )
    ).

%!  copy_file(+From, +To) is det.
%   Copies the bytes of the file From to the file To, or into the folder To.
copy_file(From, To) :-
    (   exists_directory(To)
    ->  file_base_name(From, Name),
        directory_file_path(To, Name, Target)
    ;   Target = To
    ),
    % All is read first, since the two names may be links to one file.
    setup_call_cleanup(open(From, read, Input, [encoding(octet)]),
                       read_string(Input, _, Bytes),
                       close(Input)),
    setup_call_cleanup(open(Target, write, Output, [encoding(octet)]),
                       write(Output, Bytes),
                       close(Output)).
