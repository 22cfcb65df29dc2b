% prelude_layers.pl: fails if a folder of the prelude uses one that the table does not put under it.
%
%     hornlet .ci/prelude_layers.pl docs/architecture.md prelude
:- use_module(prelude_calls).
:- initialization(main, main).

:- dynamic row/2.   % Folder, Number

main([Page, Root]) :-
    read_table(Page),
    findall(File, source_below(Root, File), Files),
    read_sources(Files),
    infer_carriers,
    findall(Problem, problem(Root, Problem), Found),
    sort(Found, Problems),
    forall(member(Format-Arguments, Problems), format(Format, Arguments)),
    ( Problems == [] -> true ; halt(1) ).

read_table(Page) :-
    read_file_to_string(Page, Text, []),
    split_string(Text, "\n", "", Lines),
    forall(( nth1(Number, Lines, Line),
             split_string(Line, "|", " ", ["", Cell|_]),
             split_string(Cell, ",", " `", Names),
             member(Name, Names),
             string_concat("prelude/", Folder, Name)
           ),
           assertz(row(Folder, Number))).

source_below(Folder, File) :-
    directory_files(Folder, Names),
    member(Name, Names),
    \+ sub_atom(Name, 0, _, _, '.'),
    directory_file_path(Folder, Name, Path),
    (   exists_directory(Path)
    ->  source_below(Path, File)
    ;   file_name_extension(_, pl, Name),
        File = Path
    ).

problem(Root, "~w: ~w is not in the table of layers~n"-[File, Folder]) :-
    home(Root, _, File, Folder),
    \+ row(Folder, _).
problem(Root, "~w:~d: ~w may not use ~q of ~w~n"-[File, Line, Folder, What, OtherFile]) :-
    uses(Module, Line, Other, What),
    Other \== Module,
    home(Root, Module, File, Folder),
    home(Root, Other, OtherFile, OtherFolder),
    OtherFolder \== Folder,
    row(Folder, Row),
    row(OtherFolder, OtherRow),
    OtherRow >= Row.

home(Root, Module, File, Folder) :-
    source_file_of(Module, File),
    atom_concat(Root, Inside, File),
    split_string(Inside, "/", "/", Parts),
    once(( member(Folder, Parts), Folder \== "" )).
