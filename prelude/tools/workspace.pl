% workspace.pl: the prompt's commands for the working folder and the editor.
:- module(workspace, [edit/1, pwd/0, cd/1]).

:- use_module(loader_state).

%!  pwd is det.
%   Prints the working folder.
pwd :-
    absolute_file_name('.', Folder),
    format("~w~n", [Folder]).

%!  cd(+Folder) is det.
%   Makes Folder the working folder, as working_directory/2 does. A leading ~ is the home folder.
cd(Folder) :-
    (   atomic(Folder),
        atom_concat(~, Rest, Folder),
        ( Rest == '' ; is_absolute_file_name(Rest) ),
        getenv('HOME', Home)
    ->  atom_concat(Home, Rest, Path)
    ;   Path = Folder
    ),
    working_directory(_, Path).

%!  edit(+What) is det.
%   Opens a predicate (Name or Name/Arity) or a file in the editor that $EDITOR names, and then
%   calls make/0. file(Name) may be a new file. The sandbox refuses this.
edit(What) :-
    must_be(nonvar, What),
    ( '$can_run_editor' -> true ; refuse(What, 'the sandbox or the host program forbids it') ),
    ( location(What, File, Line) -> true ; existence_error(source, What) ),
    (   member(Variable, ['EDITOR', 'VISUAL']),
        getenv(Variable, Editor),
        Editor \== ''
    ->  true
    ;   refuse(What, 'set the environment variable EDITOR to your editor, such as nano')
    ),
    ( takes_a_line(Editor) -> Start = Line ; Start = 0 ),
    (   '$run_editor'(Editor, File, Start)
    ->  make
    ;   format(atom(Reason), "the editor `~w` failed, so nothing was reloaded", [Editor]),
        refuse(What, Reason)
    ).

refuse(What, Reason) :-
    throw(error(permission_error(edit, source, What), context(edit/1, Reason))).

% location(+What, -File, -Line): Line is 0 for a whole file.
location(file(Name), File, 0) :-
    absolute_file_name(Name, File).
location(What, File, Line) :-
    strip_module(user:What, Module, Plain),
    (   Plain = Name//Visible
    ->  integer(Visible),
        Arity is Visible + 2
    ;   ( Plain = Name/Arity -> \+ atom(Arity) ; Name = Plain )
    ),
    atom(Name),
    '$predicates'(_, Name, Found),
    ( member(Module:Name/Arity, Found), Owner = Module ; member(Owner:Name/Arity, Found) ),
    functor(Head, Name, Arity),
    predicate_property(Owner:Head, file(File)),
    loaded_part(File),
    once('$clause_source'(Owner:Head, _, File, Line, _)).
location(What, File, 0) :-
    catch(find_from_here(What, File), error(_, _), fail).
location(Name, File, 0) :-
    atom(Name),
    loaded_part(File),
    file_base_name(File, Base),
    file_name_extension(Name, _, Base).

loaded_part(File) :-
    ( loaded(File, _) ; included(File, _) ),
    exists_file(File).

% These take +Line before the file. Another editor might take that for a file's name.
takes_a_line(Editor) :-
    split_string(Editor, " ", "", [Program|_]),
    file_base_name(Program, Name),
    memberchk(Name, [vi, vim, nvim, gvim, nano, pico, emacs, emacsclient, gedit, joe, kak, micro]).
