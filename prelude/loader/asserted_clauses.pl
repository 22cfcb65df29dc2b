% asserted_clauses.pl: a file's clauses for a predicate that already has asserted ones.
%
% The file's clauses are added last, as always. Before the next directive, or at the file's end,
% the asserted ones are settled: one that the file also has is dropped, and the others move behind
% the file's if that is where they stood before the file was loaded again.
:- module(asserted_clauses, [note_reload/1, end_reload/1, note_asserted/1, settle_asserted/0]).
:- import_only.
:- use_module(goal_terms).

:- dynamic
    file_leads/2,       % Module:Head, File
    unsettled/2.        % Module:Head, and the number of its asserted clauses

% note_reload(+File): its clauses are about to be removed.
note_reload(File) :-
    forall(( dynamic_from(File, Head), \+ asserted_lead(Head) ), assertz(file_leads(Head, File))).

end_reload(File) :-
    retractall(file_leads(_, File)).

dynamic_from(File, Module:Head) :-
    ( Module = user ; '$module_file'(Module, File) ),
    '$predicates'(Module, _, Indicators),
    member(_:Name/Arity, Indicators),
    functor(Head, Name, Arity),
    '$predicate'(Module:Head, dynamic, true),
    '$predicate'(Module:Head, file, File).

asserted_lead(Head) :-
    findall(File, once('$clause_source'(Head, _, File, _, _)), [[]]),
    \+ \+ ( '$clause_source'(Head, _, Later, _, _), Later \== [] ).

% note_asserted(+Module:Head): a file is about to add a clause.
note_asserted(Module:Head) :-
    (   '$predicate'(Module:Head, dynamic, true),
        \+ '$predicate'(Module:Head, file, _),
        \+ '$predicate'(Module:Head, multifile, true),
        '$predicate'(Module:Head, clauses, Count),
        Count > 0
    ->  general(Head, General),
        assertz(unsettled(Module:General, Count))
    ;   true
    ).

settle_asserted :-
    '$hold',
    forall(retract(unsettled(Head, Count)), settle(Head, Count)),
    '$lift'.

settle(Module:Head, Count) :-
    findall((Head :- Body), limit(Count, retract(Module:(Head :- Body))), Asserted),
    exclude(is_in_file(Module), Asserted, Kept),
    (   file_leads(Module:Head, _)
    ->  forall(member(Clause, Kept), assertz(Module:Clause))
    ;   reverse(Kept, Backwards),
        forall(member(Clause, Backwards), asserta(Module:Clause))
    ).

is_in_file(Module, Clause) :-
    copy_term(Clause, (Head :- Body)),
    '$clause_reference'(Module:Head, Body, Reference, false),
    instance(Reference, Whole),
    Whole =@= Clause.
