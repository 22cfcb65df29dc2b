% source_module.pl: the module that clauses go into and directives run in.
:- module(source_module, ['$source_module'/1, '$set_source_module'/1, '$with_source_module'/2]).

:- meta_predicate '$with_source_module'(+, 0).
:- dynamic source_module/1.  % Module: innermost first

'$source_module'(Module) :-
    (   source_module(Current)
    ->  Module = Current
    ;   Module = user
    ).

% Lasts until the end of the file.
'$set_source_module'(Module) :-
    ignore(retract(source_module(_))),
    asserta(source_module(Module)).

'$with_source_module'(Module, Goal) :-
    setup_call_cleanup(asserta(source_module(Module)), once(Goal), once(retract(source_module(_)))).
