% prompt_history.pl: the queries of this run and of earlier ones.
%
% The file has a query on each line, with a unit separator for a newline inside one. It is only ever
% appended to, a query at a time, so prompts that share it need no lock. It is a convenience, so
% trouble with it is not reported.
:- module(prompt_history, [history_entries/1, add_to_history/1]).
:- import_only.

:- dynamic entry/1, restored/0.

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

history_file(File) :-
    (   getenv('XDG_STATE_HOME', State),
        sub_atom(State, 0, _, _, /)
    ->  atom_concat(State, '/hornlet/history', File)
    ;   getenv('HOME', Home),
        Home \== '',
        atom_concat(Home, '/.local/state/hornlet/history', File)
    ).

restore :-
    history_file(File),
    exists_file(File),
    setup_call_cleanup(open(File, read, Stream), read_string(Stream, _, Text), close(Stream)),
    split_string(Text, "\n", "", Lines),
    exclude(==(""), Lines, Queries),
    reverse(Queries, NewestFirst),
    forall(limit(1000, member(Line, NewestFirst)),
           ( replace("\x1F\", "\n", Line, Entry), assertz(entry(Entry)) )).

save(Entry) :-
    history_file(File),
    make_parents(File),
    replace("\n", "\x1F\", Entry, Line),
    string_concat(Line, "\n", Record),
    setup_call_cleanup(open(File, append, Stream), write(Stream, Record), close(Stream)).

make_parents(Path) :-
    file_directory_name(Path, Folder),
    (   ( Folder == Path ; exists_directory(Folder) )
    ->  true
    ;   make_parents(Folder),
        if_possible(make_directory(Folder)) % Another prompt may just have made it.
    ).

replace(Old, New, Text, Replaced) :-
    split_string(Text, Old, "", Parts),
    atomic_list_concat(Parts, New, Atom),
    atom_string(Atom, Replaced).
