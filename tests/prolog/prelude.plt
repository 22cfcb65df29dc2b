% The build loads the prelude without the loader's warnings, so they are looked for here.
:- use_module(library(clpfd)).   % For its operators.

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

prelude_clause(Module, Head, Body) :-
    '$modules'(Modules),
    member(Module-Origin, Modules),
    Origin \== user,
    '$predicates'(Module, _, Indicators),
    member(_:Name/Arity, Indicators),
    functor(Head, Name, Arity),
    '$predicate'(Module:Head, clauses, _),
    \+ '$predicate'(Module:Head, summary, _),
    '$clause_source'(Module:Head, Body, _, _, _).

% called(+Body, +Module, -Goal): Body calls Goal, itself or through a meta-predicate.
called(Body, _, _) :- var(Body), !, fail.
called(Module:Body, _, Goal) :- !, atom(Module), called(Body, Module, Goal).
called(Body, Module, Goal) :-
    memberchk(Body, [(Left, Right), (Left ; Right), (Left -> Right), (Left *-> Right)]),
    !,
    ( called(Left, Module, Goal) ; called(Right, Module, Goal) ).
called(Body, Module, Module:Body).
called(Body, Module, Goal) :-
    predicate_property(Module:Body, meta_predicate(Declaration)),
    arg(Position, Declaration, Specifier),
    arg(Position, Body, Argument),
    as_goal(Specifier, Argument, Inner),
    called(Inner, Module, Goal).

as_goal(_, Argument, _) :- \+ callable(Argument), !, fail.
as_goal(Specifier, Module:Argument, Module:Goal) :- !, as_goal(Specifier, Argument, Goal).
as_goal(^, _^Argument, Goal) :- !, as_goal(^, Argument, Goal).
as_goal(^, Goal, Goal).
as_goal(//, Body, Goal) :- dcg_translate_rule((rule --> Body), (_ :- Goal)).
as_goal(Count, Closure, Goal) :-
    integer(Count),
    length(Added, Count),
    Closure =.. Parts,
    append(Parts, Added, AllParts),
    Goal =.. AllParts.

undefined_in(Body, Module, Owner:Name/Arity) :-
    called(Body, Module, Owner:Goal),
    Owner \== user,   % A hook, which a program may define.
    \+ '$resolve'(Owner:Goal, _),
    functor(Goal, Name, Arity).

:- begin_tests(prelude, [setup(read_prelude)]).

test(the_sources_and_the_clauses_are_found) :-
    once(written('lists.pl', _, (append(_, _, _) :- _), _)),
    once(prelude_clause('$lists', append(_, _, _), _)).

test(the_walk_sees_into_control_and_closures, all(Missing == [lists:a/0, lists:b/2, lists:c/2])) :-
    undefined_in(( \+ a -> maplist(b(1), _) ; phrase(c, _) ), lists, Missing).

test(every_call_is_defined, all(Caller-Missing == [])) :-
    prelude_clause(Module, Head, Body),
    undefined_in(Body, Module, Missing),
    \+ memberchk(Missing, [_:'$exports'/2, _:'$module_named'/2]),   % The build wipes its own notes.
    functor(Head, Caller, _).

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
