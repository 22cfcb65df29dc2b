% The build loads the prelude without the loader's warnings, so they are looked for here.
:- use_module(library(clpb)).   % These two, for their operators.
:- use_module(library(clpfd)).

:- use_module('../../.ci/prelude_calls').

:- dynamic prelude_folder/1, written/4.

:- prolog_load_context(directory, Here),
   atom_concat(Here, '/../../prelude', Folder),
   assertz(prelude_folder(Folder)).

source_below(Folder, File) :-
    directory_files(Folder, Names),
    member(Name, Names),
    \+ sub_atom(Name, 0, _, _, '.'),
    atomic_list_concat([Folder, Name], /, Path),
    (   exists_directory(Path)
    ->  source_below(Path, File)
    ;   file_name_extension(_, pl, Name),
        File = Path
    ).

% Fills written(File, Line, Term, Singletons).
read_prelude :-
    prelude_folder(Folder),
    forall(source_below(Folder, File),
           setup_call_cleanup(open(File, read, Stream), read_terms(Stream, File), close(Stream))).

read_terms(Stream, Path) :-
    file_base_name(Path, File),
    repeat,
    read_term(Stream, Term, [singletons(Singletons)]),
    (   Term == end_of_file
    ->  !
    ;   forall(Term = (:- op(Priority, Type, Name)), op(Priority, Type, Name)),
        line_count(Stream, Line),
        assertz(written(File, Line, Term, Singletons)),
        fail
    ).

defines((:- _), _) :- !, fail.
defines((Head, _ --> _), Indicator) :- !, defines((Head --> []), Indicator).
defines((Head --> _), Name/Arity) :- !, functor(Head, Name, Visible), Arity is Visible + 2.
defines((Head :- _), Name/Arity) :- !, functor(Head, Name, Arity).
defines(Head, Name/Arity) :- functor(Head, Name, Arity).

scattered(File, Indicator) :-
    written(File, _, (:- module(_, _)), _),
    \+ written(File, _, (:- discontiguous(_)), _),
    findall(Defined, ( written(File, _, Term, _), defines(Term, Defined) ), Indicators),
    clumped(Indicators, Runs),
    append(_, [Indicator-_|Later], Runs),
    memberchk(Indicator-_, Later).

% No program can ask about a private primitive, so its row is looked for in the source.
is_in_c(Name/Arity, Rows) :-
    (   sub_atom(Name, 0, _, _, $)
    ->  format(string(Row), "{\"~w\", ~d,", [Name, Arity]),
        once(sub_string(Rows, _, _, _, Row))
    ;   functor(Head, Name, Arity),
        predicate_property(system:Head, foreign)
    ).

builtin_sources(Text) :-
    prelude_folder(Prelude),
    atom_concat(Prelude, '/../src/builtin', Folder),
    directory_files(Folder, Names),
    findall(Source,
            (   member(Name, Names),
                file_name_extension(_, c, Name),
                directory_file_path(Folder, Name, Path),
                read_file_to_string(Path, Source, [])
            ),
            Sources),
    atomics_to_string(Sources, Text).

% updates(+Body, -Count): how many changes to the database one path makes before any hold.
updates(Body, 0) :- var(Body), !.
updates(('$hold', _), 0) :- !.
updates(Body, Count) :-
    memberchk(Body, [(First, Second), (First -> Second), forall(First, Second)]),
    !,
    maplist(updates, [First, Second], Counts),
    sum_list(Counts, Count).
updates((First ; Second), Count) :-
    !,
    maplist(updates, [First, Second], Counts),
    max_list(Counts, Count).
updates(once(Goal), Count) :- !, updates(Goal, Count).
updates(Goal, Count) :-
    functor(Goal, Name, _),
    (   memberchk(Name, [asserta, assertz, retract, retractall, '$replace', '$add_clause',
                         remember, withdraw, withdraw_all])
    ->  Count = 1
    ;   Count = 0
    ).

% No limit can be in force when these run, or what they keep is thrown away when one strikes.
needs_no_hold('bootstrap.pl', _).
needs_no_hold('manual.pl', _).
needs_no_hold('options.pl', _).
needs_no_hold('command.pl', _).
needs_no_hold('ledger.pl', _).
needs_no_hold('check_cycles.pl', _).
needs_no_hold('check_terms.pl', _).
needs_no_hold('search_tree.pl', _).
needs_no_hold('dead_ends.pl', _).                % The clean-up of why_not/2 forgets it all.
needs_no_hold('why_not.pl', forget).             % That clean-up, which is under a hold.
needs_no_hold('table_proofs.pl', take_derivation).
needs_no_hold('trace_calls.pl', _).              % A cache.
needs_no_hold('asserted_clauses.pl', settle).    % Its one caller holds.

:- begin_tests(prelude, [setup(read_prelude)]).

test(the_sources_are_found) :-
    once(written('lists.pl', _, (append(_, _, _) :- _), _)).

test(every_call_is_defined, all(Callers-Indicator == [])) :-
    prelude_folder(Folder),
    findall(File, source_below(Folder, File), Files),
    read_sources(Files),
    builtin_sources(Rows),
    bagof(Module:Line, calls_outside(Module, Line, Indicator), Callers),
    \+ is_in_c(Indicator, Rows),
    \+ memberchk(Indicator, [hornlet_page_send/2, hornlet_page_reply/1]).   % In src/web.

test(two_updates_of_the_systems_state_are_made_under_a_hold, all(File:Name == [])) :-
    written(File, _, (Head :- Body), _),
    updates(Body, Count),
    Count > 1,
    functor(Head, Name, _),
    \+ needs_no_hold(File, Name).

test(no_variable_appears_only_once, all(File:Line-Name == [])) :-
    written(File, Line, _, Singletons),
    member(Name = _, Singletons),
    \+ sub_atom(Name, 0, _, _, '_').

test(the_clauses_of_a_predicate_are_together, all(File-Indicator == [])) :-
    scattered(File, Indicator).

test(no_line_is_wider_than_100_columns, all(File:Number == [])) :-
    prelude_folder(Folder),
    source_below(Folder, File),
    read_file_to_string(File, Text, [encoding(utf8)]),
    split_string(Text, "\n", "", Lines),
    nth1(Number, Lines, Line),
    string_length(Line, Width),
    Width > 100.

:- end_tests(prelude).
