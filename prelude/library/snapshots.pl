% snapshots.pl: running a goal, and then undoing what it did to the dynamic predicates.
:- module(snapshots, [snapshot/1]).

% Transparent, so that a clause can assert a predicate of this name and then call it unchanged.
:- '$declare'('$snapshots':snapshot(_), module_transparent).

%!  snapshot(:Goal) is semidet.
%   As once(Goal), but whatever Goal asserts or retracts is undone.
snapshot(Goal) :-
    context_module(Module),
    undone(Module:Goal).

undone(Goal) :-
    setup_call_cleanup(database(Before), once(Goal), restore(Before)).

% A sorted list of Module:Name/Arity-Clauses.
database(Predicates) :-
    findall(Module:Name/Arity,
            (   '$own_predicate'(Module:Name/Arity),
                functor(Head, Name, Arity),
                '$resolve'(Module:Head, Module),
                '$predicate'(Module:Head, dynamic, true)
            ),
            Found),
    sort(Found, Indicators),
    maplist(with_clauses, Indicators, Predicates).

with_clauses(Module:Name/Arity, (Module:Name/Arity)-Clauses) :-
    functor(Head, Name, Arity),
    findall(clause((Head :- Body), File, Line, Offset),
            '$clause_source'(Module:Head, Body, File, Line, Offset),
            Clauses).

restore(Before) :-
    database(After),
    list_to_assoc(Before, Saved),
    forall(member(Indicator-Clauses, After),
           (   ( get_assoc(Indicator, Saved, Old) -> true ; Old = [] ),
               ( Old =@= Clauses -> true ; put_back(Indicator, Old) )
           )).

put_back(Module:Name/Arity, Clauses) :-
    functor(Head, Name, Arity),
    '$hold',
    retractall(Module:Head),
    forall(member(clause(Clause, File, Line, Offset), Clauses),
           '$add_clause'(Module:Clause, File, Line, Offset)),
    '$lift'.
