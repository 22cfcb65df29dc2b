% load_commands.pl: the ways to ask for a file. Each says when to load it, and what to import.
:- module(load_commands,
          [ consult/1, reconsult/1, '[|]'/2, ensure_loaded/1, use_module/1, use_module/2,
            autoload/1, autoload/2, reexport/1, reexport/2, load_files/1, load_files/2, make/0,
            unload_file/1, exists_source/1, '$changed_files'/1
          ]).

:- use_module(libraries).
:- use_module(load_hooks).
:- use_module(load_options).
:- use_module(loader_state).
:- use_module(stream_options).
:- use_module(unserved).

:- meta_predicate
    consult(:), reconsult(:), '[|]'(:, +), ensure_loaded(:), use_module(:), use_module(:, +),
    autoload(:), autoload(:, +), reexport(:), reexport(:, +), load_files(:), load_files(:, +).

%!  consult(:Files) is det.
%   Loads a file, or a list of files. What an earlier load of the same file defined is replaced.
%   The file user is the keyboard, up to end_of_file or Ctrl-D. Alias(Name) is looked for in each
%   folder that the program's file_search_path(Alias, Folder) gives.
consult(Files) :-
    load_files(Files, []).

%!  reconsult(:Files) is det.
%   The same as consult/1.
reconsult(Files) :-
    consult(Files).

%!  '[|]'(:File, +Files) is det.
%   [File, ...] is short for consult([File, ...]).
[Module:File|Files] :-
    consult(Module:[File|Files]).

%!  ensure_loaded(:Files) is det.
%   As consult/1, but does not read a file that has been loaded already.
ensure_loaded(Files) :-
    load_files(Files, [if(not_loaded)]).

%!  use_module(:Files) is det.
%   Loads each file or library(Name) if need be, and imports all that it exports.
use_module(Files) :-
    ensure_loaded(Files).

%!  use_module(:File, +Imports) is det.
%   As use_module/1, for a list of Name/Arity, Name/Arity as NewName and op(Priority, Type, Name),
%   or for all except(List).
use_module(File, Imports) :-
    load_files(File, [if(not_loaded), imports(Imports)]).

%!  autoload(:Files) is det.
%   The same as use_module/1.
autoload(Files) :-
    use_module(Files).

%!  autoload(:File, +Imports) is det.
%   The same as use_module/2.
autoload(File, Imports) :-
    use_module(File, Imports).

%!  reexport(:Files) is det.
%   As use_module/1, and exports what it imports.
reexport(Files) :-
    reexport(Files, all).

%!  reexport(:File, +Imports) is det.
%   As use_module/2, and exports what it imports.
reexport(File, Imports) :-
    load_files(File, [if(not_loaded), imports(Imports), reexport(true)]).

%!  load_files(:Files) is det.
%   The same as consult/1.
load_files(Files) :-
    load_files(Files, []).

%!  load_files(:Files, +Options) is det.
%   As consult/1, with the options if(true), if(changed), if(not_loaded), if(exists),
%   imports(Imports), reexport(true), stream(Stream), module(Module), must_be_module(true),
%   redefine_module(true), encoding(Name) and scope_settings(false).
load_files(Qualified, Given) :-
    strip_module(Qualified, Module, Files),
    checked_options(Given, Files, Options),
    (   is_list(Files)
    ->  omitted_last(Files, Ordered),
        forall(member(File, Ordered), load_files(Module:File, Options))
    ;   setting(imports(Imports), Options, all),
        ( memberchk(reexport(true), Options) -> Sharing = reexport ; Sharing = private ),
        (   provide(Files, Options, Module, Source)
        ->  '$import_from'(Source, Imports, Module, Sharing)
        ;   true
        )
    ).

% Loads what is asked for, if need be. Fails if that is not a module, or else gives it as Source.
provide(Specification, Options, Module, Source) :-
    (   library_module(Specification, Library)
    ->  Source = Library
    ;   setting(module(Into), Options, Module),
        within(asked_with(Options), load_file(Specification, Options, Into, File)),
        (   memberchk(scope_settings(false), Options)
        ->  style_owner(Owner),
            copy_styles(File, Owner)
        ;   true
        ),
        (   '$module_file'(Found, File)
        ->  Source = Found
        ;   memberchk(must_be_module(true), Options),
            domain_error(module_file, File)
        )
    ).

load_file(Specification, Options, Module, File) :-
    (   memberchk(stream(Stream), Options)
    ->  must_be(atom, Specification),
        File = Specification,
        forall(memberchk(encoding(Name), Options), set_stream(Stream, encoding(Name))),
        '$load'(stream(Stream), File, Module)
    ;   Specification == user
    ->  keyboard_name(File),
        '$load'(stream(user_input), File, Module)
    ;   setting(if(When), Options, true),
        ( When == exists -> exists_source(Specification) ; true ),
        find_from_here(Specification, File),
        (   memberchk(encoding(Name), Options)
        ->  encoding_named(Name, load_files/2, Encoding)
        ;   Encoding = utf8
        ),
        ( is_current(When, File) -> true ; '$load'(file(Encoding), File, Module) )
    ).

setting(Option, Options, Default) :-
    (   memberchk(Option, Options)
    ->  true
    ;   arg(1, Option, Default)
    ).

keyboard_name(File) :-
    between(1, inf, Number),
    atomic_list_concat(['user://', Number], File),
    \+ loaded(File, _),
    !.

is_current(not_loaded, File) :-
    is_whole(File).
is_current(When, File) :-
    memberchk(When, [changed, exists]),
    is_whole(File),
    \+ has_changed(File).

% A load that a limit or Ctrl-C has stopped does not count. One that is under way does.
is_whole(File) :-
    loaded(File, _),
    ( unfinished(File) -> reading(File, File) ; true ).

has_changed(File) :-
    ( Part = File ; included(Part, File) ),
    read_at(Part, Then, _),
    catch(time_file(Part, Now), error(_, _), fail),
    Now =\= Then,
    exists_file(Part),
    !.

% '$changed_files'(-Files): the loaded files that make/0 would load again.
'$changed_files'(Files) :-
    findall(File, ( loaded(File, _), has_changed(File) ), Files).

%!  make is det.
%   Loads again each file that has changed since it was loaded.
make :-
    '$changed_files'(Files),
    forall(( member(File, Files), once(loaded(File, Module)) ),
           (   ( read_at(File, _, Encoding) -> true ; Encoding = utf8 ),
               load_files(Module:File, [if(changed), encoding(Encoding)])
           )),
    forall(after_make(Files), true).

%!  exists_source(+File) is semidet.
%   There is such a file or library(Name) to load.
exists_source(Specification) :-
    (   library_module(Specification, _)
    ->  true
    ;   catch(find_from_here(Specification, _), error(existence_error(_, _), _), fail)
    ).

%!  unload_file(+File) is det.
%   Removes what File defined.
unload_file(Specification) :-
    find_from_here(Specification, File),
    forget(File).
