% prompt_history.pl: the queries of this run and of earlier ones.
%
% A file has a query on each line, with a unit separator for a newline inside one. Files are only
% appended to, a query at a time, so prompts that share them need no lock. For the same reason none
% is trimmed: a full one is followed by history.1, history.2 and so on, and the older ones are
% deleted. The history is a convenience, so trouble with it is not reported.
:- module(prompt_history, [history_entries/1, add_to_history/1]).
:- import_only.

:- dynamic entry/1, restored/0.

queries_kept(1000).

% history_entries(-Entries): strings, the newest first.
history_entries(Entries) :-
    (   restored
    ->  true
    ;   assertz(restored),
        if_possible(restore)
    ),
    findall(Entry, entry(Entry), Entries).

add_to_history(Text) :-
    split_string(Text, "", " \t\n", [Entry]),
    (   once(entry(Newest)),
        Newest == Entry
    ->  true
    ;   asserta(entry(Entry)),
        if_possible(save(Entry))
    ).

if_possible(Goal) :-
    ignore(catch(Goal, error(_, _), true)).

history_folder(Folder) :-
    (   getenv('XDG_STATE_HOME', State),
        is_absolute_file_name(State)
    ->  atom_concat(State, '/hornlet', Folder)
    ;   '$on_windows'
    ->  getenv('LOCALAPPDATA', Data),
        atom_concat(Data, '/hornlet', Folder)
    ;   getenv('HOME', Home),
        Home \== '',
        atom_concat(Home, '/.local/state/hornlet', Folder)
    ).

% history_files(+Folder, -Files): each as Number-Path, the newest first.
history_files(Folder, Files) :-
    directory_files(Folder, Names),
    findall(Number-Path,
            (   member(Name, Names),
                file_number(Name, Number),
                atomic_list_concat([Folder, /, Name], Path)
            ),
            Found),
    sort(0, @>, Found, Files).

file_number(history, 0).
file_number(Name, Number) :-
    atom_concat('history.', Digits, Name),
    atom_number(Digits, Number),
    integer(Number).

restore :-
    history_folder(Folder),
    history_files(Folder, Files),
    queries_kept(Most),
    forall(limit(Most, ( member(_-File, Files), saved_entry(File, Entry) )), assertz(entry(Entry))),
    Files = [Number-Newest|Older],
    call_nth(saved_entry(Newest, _), Most),
    Next is Number + 1,
    atomic_list_concat([Folder, '/history.', Next], Fresh),
    append_text(Fresh, ""),
    forall(member(_-Old, Older), delete_file(Old)).

% The newest first.
saved_entry(File, Entry) :-
    read_file_to_string(File, Text, []),
    split_string(Text, "\n", "", Lines),
    reverse(Lines, NewestFirst),
    member(Line, NewestFirst),
    Line \== "",
    replace("\x1F\", "\n", Line, Entry).

% Another prompt may have started a file since the last query.
save(Entry) :-
    history_folder(Folder),
    make_folder(Folder),
    (   history_files(Folder, [_-File|_])
    ->  true
    ;   atom_concat(Folder, '/history', File)
    ),
    replace("\n", "\x1F\", Entry, Line),
    string_concat(Line, "\n", Record),
    append_text(File, Record).

append_text(File, Text) :-
    setup_call_cleanup(open(File, append, Stream), write(Stream, Text), close(Stream)).

make_folder(Folder) :-
    file_directory_name(Folder, Parent),
    (   ( Parent == Folder ; exists_directory(Folder) )
    ->  true
    ;   make_folder(Parent),
        if_possible(make_directory(Folder)) % Another prompt may just have made it.
    ).

replace(Old, New, Text, Replaced) :-
    split_string(Text, Old, "", Parts),
    atomic_list_concat(Parts, New, Atom),
    atom_string(Atom, Replaced).
