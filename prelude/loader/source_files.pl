% source_files.pl: from the name that a program gives to the file that it means.
:- module(source_files, [find_source/3, path_name/2, has_source_extension/1, is_script/1]).
:- import_only.

extension('.pl').
extension('.pro').
extension('.prolog').
extension('.plt').

has_source_extension(Name) :-
    ( '$on_windows' -> downcase_atom(Name, Plain) ; Plain = Name ),
    extension(Extension),
    sub_atom(Plain, _, _, 0, Extension),
    !.

% find_source(+Specification, +Loading, -File): File is absolute. It is looked for beside the file
% that is being loaded, unless that is [], and then in the working directory.
find_source(Specification, Loading, File) :-
    findall(Name, written_name(Specification, [], Name), Names),
    (   member(Name, Names),
        candidate(Name, Loading, Path),
        is_readable_as_text(Path)
    ->  absolute_file_name(Path, File)
    ;   member(Name, Names),
        candidate(Name, Loading, Path),
        exists_directory(Path)
    ->  throw(error(permission_error(open, source_sink, Specification),
                    context(_, 'it is a folder, not a file')))
    ;   throw(error(existence_error(source_sink, Specification), _))
    ).

% written_name(+Specification, +Passed, -Name): Alias(Base) is Base in each folder of Alias, which
% may itself have this form. Passed has the aliases on the way, lest they go round in a circle.
written_name(Specification, Passed, Name) :-
    (   compound(Specification),
        compound_name_arguments(Specification, Alias, [Base])
    ->  \+ memberchk(Alias, Passed),
        alias_folder(Alias, Folder),
        written_name(Folder, [Alias|Passed], FolderName),
        path_name(FolderName/Base, Name)
    ;   path_name(Specification, Name)
    ).

alias_folder(Alias, Folder) :-
    '$resolve'(user:file_search_path(_, _), _),
    user:file_search_path(Alias, Folder).
alias_folder(library, Folder) :-
    '$resolve'(user:library_directory(_), _),
    user:library_directory(Folder).

path_name(Specification, Name) :-
    (   var(Specification)
    ->  throw(error(instantiation_error, _))
    ;   atomic(Specification)
    ->  atomic_list_concat([Specification], Name)
    ;   Specification = Directory/Base,
        acyclic_term(Specification)
    ->  path_name(Directory, DirectoryName),
        path_name(Base, BaseName),
        atomic_list_concat([DirectoryName, BaseName], /, Name)
    ;   throw(error(existence_error(source_sink, Specification), _))
    ).

candidate(Name, Loading, Path) :-
    (   Loading \== [],
        \+ is_absolute_file_name(Name),
        file_directory_name(Loading, Directory),
        atomic_list_concat([Directory, Name], /, Stem)
    ;   Stem = Name
    ),
    (   \+ has_source_extension(Name),
        extension(Extension),
        atom_concat(Stem, Extension, Path)
    ;   Path = Stem
    ).

% A pipe will do, as in `hornlet <(make_facts)`.
is_readable_as_text(Path) :-
    catch(time_file(Path, _), error(_, _), fail),
    \+ exists_directory(Path).

is_script(Path) :-
    exists_file(Path),
    catch(setup_call_cleanup(open(Path, read, Stream, [type(binary)]),
                             ( get_byte(Stream, 0'#), get_byte(Stream, 0'!) ),
                             close(Stream)),
          error(_, _),
          fail).
