% inlining.pl: lets a solver replace its goals by quicker ones as a clause is loaded.
%
% The solver adds clauses to the first three hooks, and the compiler of lambdas to the last.
% Whatever shows a clause puts the written goals back.
:- module(inlining, ['$inlines_in'/1, '$inlined'/3, '$written_body'/3]).

:- use_module(goal_terms).

:- multifile
    '$inlines_in'/1,    % Module: it has imported the solver
    '$inlined'/3,       % Goal, Module, Replacement
    inlined_from/2,     % Replacement, Goal
    before_lambdas/3.   % Stored body, Module, the body with its lambdas

% '$written_body'(+Stored, +Module, -Written)
'$written_body'(Stored, Module, Written) :-
    ( before_lambdas(Stored, Module, Body) -> true ; Body = Stored ),
    ( '$inlines_in'(Module) -> restored(Module, Body, Written) ; Written = Body ).

restored(Module, Stored, Written) :-
    (   \+ compound(Stored)
    ->  Written = Stored
    ;   inlined_from(Stored, Goal)
    ->  Written = Goal
    ;   Stored =.. [Name|Arguments],
        goal_specifiers(Module:Stored, Specifiers),
        maplist(restored_argument(Module), Specifiers, Arguments, Restored)
    ->  Written =.. [Name|Restored]
    ;   Written = Stored
    ).

restored_argument(Module, Specifier, Stored, Written) :-
    ( memberchk(Specifier, [0, ^]) -> restored(Module, Stored, Written) ; Written = Stored ).
