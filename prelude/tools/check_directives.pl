% check_directives.pl: what --check runs of a directive, which is only what later text depends on.
:- module(check_directives, []).
:- import_only.

:- use_module(check_terms).
:- use_module(conjunctions).
:- use_module(goal_terms).

'$load_hooks':permitted_part(Goal, Permitted) :-
    checking,
    declarations(Goal, Permitted).

declarations(Goal, Permitted) :-
    (   subsumes_term((_, _), Goal)
    ->  Goal = (First, Second),
        Permitted = (Before, After),
        declarations(First, Before),
        declarations(Second, After)
    ;   subsumes_term(catch(_, _, _), Goal)
    ->  Goal = catch(Tried, Catcher, Recovery),
        Permitted = catch(Before, Catcher, After),
        declarations(Tried, Before),
        declarations(Recovery, After)
    ;   subsumes_term((_ -> _ ; _), Goal),
        Goal = (Condition -> Then ; Else),
        is_question(Condition)
    ->  Permitted = (catch(Condition, error(_, _), fail) -> Before ; After),
        declarations(Then, Before),
        declarations(Else, After)
    ;   is_question(Goal)
    ->  Permitted = ignore(catch(Goal, error(_, _), fail))
    ;   extends_search_path(Goal)
    ->  Permitted = (ground(Goal) -> Goal ; true)
    ;   atom(Goal),
        redefined(Goal)
    ->  findall(Operator, declares_operator(Goal, Operator), Operators),
        conjunction(Operators, Permitted)
    ;   is_declaration(Goal),
        (   Goal = op(_, _, _)
        ->  ground(Goal)
        ;   true
        )
    ->  Permitted = Goal
    ;   Permitted = true
    ).

is_declaration(Goal) :-
    callable(Goal),
    (   Goal = _:Plain
    ->  is_declaration(Plain)
    ;   Goal = forall(Choice, Declaration)
    ->  subsumes_term(member(_, _), Choice),
        arg(2, Choice, Items),
        is_list(Items),
        is_declaration(Declaration)
    ;   is_built_in(Goal, [ op, dynamic, discontiguous, multifile, meta_predicate, thread_local,
                            table, set_prolog_flag, style_check, char_conversion, encoding,
                            use_module, ensure_loaded, consult, reconsult, '[|]', load_files,
                            autoload, reexport, begin_tests, end_tests ]),
        \+ ( arg(1, Goal, First), ( var(First) ; First == user ; First == [user] ) )
    ).

% It changes nothing, and ends.
is_question(Goal) :-
    is_built_in(Goal, [ current_prolog_flag, prolog_load_context, exists_source, current_op,
                        file_directory_name, directory_file_path, atom_concat,
                        atomic_list_concat ]).

% Goal has one of these Names, and the program has not defined its own.
is_built_in(Goal, Names) :-
    callable(Goal),
    indicator(Goal, Name/_),
    memberchk(Name, Names),
    '$resolve'(system:Goal, _),
    \+ redefined(Goal).

extends_search_path(Goal) :-
    member(Assert, [assert(Qualified), asserta(Qualified), assertz(Qualified)]),
    subsumes_term(Assert, Goal),
    Assert = Goal,
    strip_module(Qualified, _, Fact),
    ( subsumes_term(file_search_path(_, _), Fact) ; subsumes_term(library_directory(_), Fact) ).

declares_operator(Name, Goal) :-
    '$source_module'(Module),
    '$clause_source'(Module:Name, Body, _, _, _),
    sub_term(Goal, Body),
    subsumes_term(op(_, _, _), Goal),
    ground(Goal),
    Goal = op(Priority, Type, _),
    integer(Priority),
    memberchk(Type, [fy, fx, xfx, xfy, yfx, xf, yf]).

redefined(Goal) :-
    '$source_module'(Module),
    '$resolve'(Module:Goal, Owner),
    '$predicate'(Owner:Goal, file, File),
    File \== [].
