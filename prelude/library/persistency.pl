% persistency.pl: facts that outlast the process.
%
% Each change is a term added to the module's file, and attaching the file plays them back:
%
%     created(Time).  assert(Fact).  asserta(Fact).  retract(Fact).  retractall(Fact, Count).
%
% The file is closed after each change, so nothing is lost however the process ends.
:- module(persistency,
          [ (persistent)/1, current_persistent_predicate/1, db_attach/2, db_attached/1,
            db_detach/0, db_sync/1, db_sync_all/1, db_assert/1, db_asserta/1, db_retract/1,
            db_retractall/1, op(1150, fx, persistent)
          ]).
:- op(0, fx, persistent).   % The rest of the prelude is read without it.

:- meta_predicate
    current_persistent_predicate(:), db_attach(:, +), db_attached(:), db_sync(:), db_assert(:),
    db_asserta(:), db_retract(:), db_retractall(:).
:- module_transparent db_detach/0.
:- multifile persistent_fact/2.
:- dynamic
    persistent_fact/2,  % Module, Fact: a most general one
    attached/3,         % Module, the file as it was given, Path
    seen/3.             % Module, Stamp of the file, and how many facts in it have been removed

%!  persistent(+Declarations) is det.
%   The directive `:- persistent age(name:atom, years:integer).` makes age/2 dynamic, and defines
%   assert_age/2, asserta_age/2, retract_age/2 and retractall_age/2, which also change the file.
persistent(Declarations) :-
    throw(error(context_error(nodirective, persistent(Declarations)), _)).

'$expansion':directive_clauses(persistent(Declarations), Module, Clauses) :-
    '$resolve'(Module:persistent(_), '$persistency'),
    comma_list(Declarations, List),
    findall(Clause, ( member(Each, List), declared_clause(Each, Module, Clause) ), Clauses).

declared_clause(Qualified, Context, Clause) :-
    strip_module(Context:Qualified, Module, Declaration),
    must_be(callable, Declaration),
    Declaration =.. [Name|Fields],
    foldl(type_check, Fields, Values, true, Checks),
    Fact =.. [Name|Values],
    length(Values, Arity),
    Face = persistency,
    (   Clause = (:- dynamic(Module:Name/Arity))
    ;   Clause = Face:persistent_fact(Module, Fact)
    ;   member(Verb-Check, [assert-Checks, asserta-Checks, retract-true, retractall-true]),
        atomic_list_concat([Verb, Name], '_', Changer),
        Head =.. [Changer|Values],
        atom_concat(db_, Verb, Worker),
        Change =.. [Worker, Module:Fact],
        mkconj(Check, Face:Change, Body),
        Clause = Module:(Head :- Body)
    ).

type_check(Field, Value, Earlier, Checks) :-
    (   subsumes_term(_:_, Field)
    ->  Field = _:Type,
        mkconj(Earlier, error:must_be(Type, Value), Checks)
    ;   Checks = Earlier
    ).

%!  current_persistent_predicate(:Indicator) is nondet.
%   Indicator is a predicate that persistent/1 has defined.
current_persistent_predicate(Module:Name/Arity) :-
    persistent_fact(Module, Fact),
    functor(Fact, Base, Arity),
    member(Prefix, ['', assert_, retract_, retractall_]),
    atom_concat(Prefix, Base, Name).

%!  db_attach(:File, +Options) is det.
%   Loads this module's persistent facts from File, if it exists, and keeps their changes there.
db_attach(Module:File, Options) :-
    option(sync(Sync), Options, close),
    must_be(oneof([close, flush, none]), Sync),
    absolute_file_name(File, Path),
    (   attached(Module, _, Earlier)
    ->  ( Earlier == Path -> true ; permission_error(attach, db, File) )
    ;   load(Module, Path),
        assertz(attached(Module, File, Path))
    ).

%!  db_attached(:File) is semidet.
%   This module keeps its persistent facts in File.
db_attached(Module:File) :-
    attached(Module, File, _).

%!  db_detach is det.
%   Forgets this module's file and its persistent facts. The file stays as it is.
db_detach :-
    context_module(Module),
    db_sync(Module:detach).

% The whole file is checked first, so a damaged one changes nothing and is not written over.
load(Module, Path) :-
    (   exists_file(Path)
    ->  read_file_to_terms(Path, Entries, [encoding(utf8), double_quotes(string)])
    ;   Entries = []
    ),
    maplist(entry_goal(Module), Entries, Goals, Counts),
    sum_list(Counts, Removed),
    sig_atomic(( remove_facts(Module), maplist(ignore, Goals), note(Module, Path, Removed) )).

entry_goal(Module, Entry, Goal, Removed) :-
    (   subsumes_term(created(_), Entry)
    ->  Goal-Removed = true-0
    ;   change(Entry, Module:Fact, Goal, Removed),
        nonvar(Fact),
        integer(Removed),
        persistent_fact(Module, Fact)
    ->  true
    ;   domain_error(persistent_term, Entry)
    ).

% change(?Entry, ?Module:Fact, -Goal, -Removed)
change(assert(Fact), Module:Fact, assertz(Module:Fact), 0).
change(asserta(Fact), Module:Fact, asserta(Module:Fact), 0).
change(retract(Fact), Module:Fact, retract(Module:Fact), 1).
change(retractall(Fact, Count), Module:Fact, retractall(Module:Fact), Count).

remove_facts(Module) :-
    forall(persistent_fact(Module, Fact), retractall(Module:Fact)).

note(Module, Path, Removed) :-
    stamp(Path, Stamp),
    '$replace'(seen(Module, _, _), seen(Module, Stamp, Removed)).

stamp(Path, Stamp) :-
    (   exists_file(Path)
    ->  size_file(Path, Size),
        time_file(Path, Time),
        Stamp = Size-Time
    ;   Stamp = none
    ).

% current_file(+Module, -Path): loads the file again if something else has changed it.
current_file(Module, Path) :-
    ( attached(Module, _, Path) -> true ; existence_error(db_file, Module) ),
    stamp(Path, Stamp),
    ( seen(Module, Stamp, _) -> true ; load(Module, Path) ).

%!  db_assert(:Fact) is det.
%!  db_asserta(:Fact) is det.
%!  db_retract(:Fact) is nondet.
%!  db_retractall(:Fact) is det.
%   As assertz/1 and the others, for a persistent Fact and its file. Types are not checked.
db_assert(Module:Fact) :-
    current_file(Module, _),
    commit(Module, assert(Fact)).

db_asserta(Module:Fact) :-
    current_file(Module, _),
    commit(Module, asserta(Fact)).

db_retract(Module:Fact) :-
    current_file(Module, _),
    clause(Module:Fact, true),
    \+ \+ clause(Module:Fact, true),    % It may have gone since the search began.
    commit(Module, retract(Fact)).

db_retractall(Module:Fact) :-
    current_file(Module, _),
    forall(( persistent_fact(Module, Fact), aggregate_all(count, Module:Fact, Count), Count > 0 ),
           commit(Module, retractall(Fact, Count))).

% The file goes first: if it cannot be written, the facts stay as they were.
commit(Module, Entry) :-
    must_be(acyclic, Entry),
    entry_goal(Module, Entry, Goal, More),
    ( attached(Module, _, Path) -> true ; existence_error(db_file, Module) ),
    once(seen(Module, Stamp, Earlier)),
    Removed is Earlier + More,
    ( Stamp == none -> get_time(Now), Entries = [created(Now), Entry] ; Entries = [Entry] ),
    sig_atomic(( write_entries(Path, append, Entries), Goal, note(Module, Path, Removed) )).

write_entries(Path, Mode, Entries) :-
    setup_call_cleanup(open(Path, Mode, Stream, [encoding(utf8)]),
                       forall(member(Entry, Entries), format(Stream, "~k.~n", [Entry])),
                       close(Stream)).

%!  db_sync(:What) is det.
%!  db_sync_all(+What) is det.
%   Brings this module, or every one, in step with its file. What is reload, update, close, nop,
%   detach, or gc, gc(Percentage) or gc(always) to write the file anew without the removed facts.
db_sync(Module:What) :-
    forall(attached(Module, _, _), synchronize(What, Module)).

db_sync_all(What) :-
    forall(attached(Module, _, _), synchronize(What, Module)).

synchronize(What, Module) :-
    (   ( var(What) ; What == gc )
    ->  synchronize(gc(50), Module)
    ;   What = gc(Percentage)
    ->  compact(Module, Percentage)
    ;   What == detach
    ->  sig_atomic(( retractall(attached(Module, _, _)), remove_facts(Module) ))
    ;   memberchk(What, [reload, update])
    ->  current_file(Module, _)
    ;   must_be(oneof([close, nop]), What)
    ).

compact(Module, Percentage) :-
    current_file(Module, Path),
    seen(Module, _, Removed),
    findall(assert(Fact), ( persistent_fact(Module, Fact), Module:Fact ), Entries),
    length(Entries, Kept),
    (   ( Percentage == always ; 100 * Removed > Percentage * (Kept + Removed) )
    ->  get_time(Now),
        atom_concat(Path, '.new', Fresh),
        write_entries(Fresh, write, [created(Now)|Entries]),
        sig_atomic(( rename_file(Fresh, Path), note(Module, Path, 0) ))
    ;   true
    ).
