% definitions.pl: adding a file's clauses, with a warning if one is out of place.
%
% Latest is latest(Module, Name, Arity), the predicate that got the clause before, and is changed
% in place. Only a clause of another predicate has to be checked.
:- module(definitions, [no_predicate/1, add_clause/5]).
:- import_only.

:- use_module(asserted_clauses).
:- use_module(lambdas).
:- use_module(loader_state).
:- use_module(sources).

no_predicate(Latest) :-
    duplicate_term(latest([], [], 0), Latest).

% add_clause(+Head, +Clause, +Module, +Source, +Place): a bad Head is for '$add_clause'/4 to refuse.
add_clause(Head, Clause, Module, source(_, _, Owner, Latest), Place) :-
    note_head(Head, Module, Latest, Owner, Place),
    Place = place(File, Line, Offset, _),
    compile_lambdas(Clause, Module, Place, Compiled),
    '$add_clause'(Module:Compiled, File, Line, Offset).

note_head(Head, Module, Latest, Owner, Place) :-
    (   \+ callable(Head)
    ->  true
    ;   Head = Inner:Plain
    ->  ( atom(Inner) -> note_head(Plain, Inner, Latest, Owner, Place) ; true )
    ;   ( atom(Head) -> Name = Head, Arity = 0 ; compound_name_arity(Head, Name, Arity) ),
        \+ Latest = latest(Module, Name, Arity)
    ->  nb_setarg(1, Latest, Module),
        nb_setarg(2, Latest, Name),
        nb_setarg(3, Latest, Arity),
        check_earlier_clauses(Module:Head, Module:Name/Arity, Owner, Place)
    ;   true
    ).

check_earlier_clauses(Head, Indicator, Owner, Place) :-
    (   hook(Indicator)
    ->  '$declare'(Head, multifile),
        '$declare'(Head, dynamic)
    ;   '$predicate'(Head, file, File),
        \+ '$predicate'(Head, multifile, true),
        \+ '$predicate'(Head, clauses, 0)
    ->  (   ( File == Owner ; included(File, Owner) )
        ->  warn_if_scattered(Head, Indicator, Owner, Place)
        ;   replace_definition(Head, Indicator, File, Place)
        )
    ;   '$predicate'(Head, import, Source),
        module_property(Source, file(_))
    ->  Indicator = _:Plain,
        '$report'(warning, Place, '$message'(overrides_import(Plain, Source)))
    ;   note_asserted(Head)
    ).

% Any file may add to these without declaring them, and so may assertz/1.
hook(Module:Name/Arity) :-
    ( Name == term_expansion ; Name == goal_expansion ),
    memberchk(Arity, [2, 4]),
    memberchk(Module, [user, system]).
hook(user:portray/1).
hook(user:message_hook/3).
hook(user:file_search_path/2).
hook(user:library_directory/1).

warn_if_scattered(Head, Indicator, Owner, Place) :-
    (   (   '$predicate'(Head, discontiguous, true)
        ;   scattered(Indicator, Owner)
        ;   unchecked(discontiguous, Owner)
        )
    ->  true
    ;   remember(scattered(Indicator, Owner)),
        '$report'(warning, Place, '$message'(discontiguous(Indicator)))
    ).

% The declarations stay, for the new file may just have made them.
replace_definition(Head, Indicator, File, Place) :-
    shown_file_name(File, Name),
    '$report'(warning, Place, '$message'(redefined(Indicator, Name))),
    findall(Property,
            ( member(Property, [dynamic, discontiguous, tabled]),
              '$predicate'(Head, Property, true) ),
            Properties),
    '$wipe'(Head),
    abolish_all_tables,
    forall(member(Property, Properties), '$declare'(Head, Property)).
