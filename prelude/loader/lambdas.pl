% lambdas.pl: compiling the lambdas of a clause, once library(yall) has been imported.
%
% A lambda that is a closure of a meta-predicate becomes a predicate, in a module for all of them:
%
%     maplist({Sum}/[X, Y]>>(Y is X / Sum), Xs, Ys)
%     maplist(yall_lambdas:lambda_1(Sum), Xs, Ys)        lambda_1(Sum, X, Y) :- Y is X / Sum.
%
% So its parameters are its own. Any other variable that it has in common with the clause behaves as
% in a lambda that is not compiled: each call gets a copy of its value.
:- module(lambdas, [note_import/2, compile_lambdas/4]).
:- import_only.

:- use_module(conjunctions).
:- use_module(goal_terms).
:- use_module(variable_sets).

:- dynamic
    importer/1,     % Module
    compiled/3.     % Module, Stored body, Written body

note_import(Source, Module) :-
    (   '$library'(yall, Source, _),
        \+ importer(Module)
    ->  assertz(importer(Module))
    ;   true
    ).

'$inlining':before_lambdas(Stored, Module, Written) :-
    compiled(Module, Pattern, Written),
    subsumes_term(Pattern, Stored),
    Pattern = Stored.

% compile_lambdas(+Clause, +Module, +Place, -Compiled)
compile_lambdas(Clause, Module, Place, Compiled) :-
    (   Clause = (Head :- Body),
        ( importer(Module) -> true ; importer(user) ),
        \+ '$private'(Module),   % Anybody can read the clauses that are made here.
        compiled_body(Head, Body, Module, Place, Stored, Written)
    ->  Compiled = (Head :- Stored),
        assertz(compiled(Module, Stored, Written))
    ;   Compiled = Clause
    ).

% Fails if there is no lambda. Written has the lambdas, and means the same as Stored.
compiled_body(Head, Body, Module, Place, Stored, Written) :-
    goal_body(Body, Kept),
    phrase(lambdas(Module, 0, Kept, Stored), Lambdas),
    Lambdas \== [],
    maplist(arg(1), Lambdas, Holes),
    maplist(arg(3), Lambdas, Frees),
    term_variables(Head-Stored-Frees, Outside),
    copy_term(Outside-Stored, Copies-Written),
    foldl(link_unless_hole(Holes), Outside, Copies, WrittenHoles, []),
    maplist(compile(Outside, Place), Lambdas, WrittenHoles).

link_unless_hole(Holes, Variable, Copy, WrittenHoles, Rest) :-
    (   is_among(Holes, Variable)
    ->  WrittenHoles = [Copy|Rest]
    ;   Copy = Variable,
        WrittenHoles = Rest
    ).

% lambdas(+Module, +Specifier, +Term, -Frame): Frame is Term with a hole for each lambda.
lambdas(Module, Specifier, Term, Frame) -->
    (   { \+ compound(Term) ; \+ integer(Specifier), Specifier \== (^) }
    ->  { Frame = Term }
    ;   { Term = Inner:Plain, atom(Inner) }
    ->  { Frame = Inner:Part },
        lambdas(Inner, Specifier, Plain, Part)
    ;   { Specifier == (^), Term = Variables^Goal }
    ->  { Frame = Variables^Part },
        lambdas(Module, ^, Goal, Part)
    ;   { integer(Specifier), Specifier > 0 }
    ->  (   { lambda_parts(Module, Term, Specifier, Free, Parameters, Goal) }
        ->  [lambda(Frame, Term, Free, Parameters, Module:Goal)]
        ;   { Frame = Term }
        )
    ;   { compound_name_arguments(Term, Name, Arguments), specifiers(Module, Term, Specifiers) }
    ->  foldl(lambdas(Module), Specifiers, Arguments, Parts),
        { compound_name_arguments(Frame, Name, Parts) }
    ;   { Frame = Term }
    ).

specifiers(Module, Goal, Specifiers) :-
    (   is_control(Goal)
    ->  ( Goal = (\+ _) -> Specifiers = [0] ; Specifiers = [0, 0] )
    ;   goal_specifiers(Module:Goal, Specifiers)
    ).

% Fails unless Term is a well-formed lambda with a parameter for each of Count arguments.
lambda_parts(Module, Term, Count, Free, Parameters, Goal) :-
    Term = (Left>>Goal),
    nonvar(Left),
    ( Left = Free/Parameters -> nonvar(Free), Free = {_} ; Free = {}, Parameters = Left ),
    is_list(Parameters),
    length(Parameters, Count),
    callable(Goal),
    goal_body(Goal, _),
    with_arguments(Term, Parameters, Call),
    '$resolve'(Module:Call, '$yall').

compile(Outside, Place, lambda(yall_lambdas:Closure, Term, Free, Parameters, Module:Goal),
        Written) :-
    term_variables(Free, Shared),
    variables_beyond(Shared, Parameters, Own),
    variables_beyond(Shared-Own, Goal, Others),
    partition(is_among(Outside), Others, Copied, Local),
    exclude(is_among(Outside), Own, Unclashing),
    copy_term(Shared-Copied-Local-Unclashing-Term, Shared-Copied-Local-Unclashing-Written),
    new_name(Name),
    append(Shared, Copied, Passed),
    Closure =.. [Name|Passed],
    same_length(Copied, Given),
    append([[Name], Shared, Given, Parameters], HeadParts),
    Head =.. HeadParts,
    copying(Free, Given, Copied, Copying),
    \+ \+ define(Head, Copying, Module, Goal, Place).

define(Head, Copying, Module, Goal, Place) :-
    '$expansion_hooks'(goal_expansion, Module, Turns),
    '$expand_body'(Goal, _, Module, Turns, Expanded),
    ( compiled_body(Head-Copying, Expanded, Module, Place, Body, _) -> true ; Body = Expanded ),
    append(Copying, [Module:Body], Goals),
    conjunction(Goals, Whole),
    Place = place(File, Line, Offset, _),
    '$add_clause'(yall_lambdas:(Head :- Whole), File, Line, Offset).

copying(_, [], [], []) :- !.
copying(Free, Given, Copied, [( Atomic -> Same ; yall:'>>'(Free/[Given], true, Copied) )]) :-
    maplist(atomic_test, Given, Copied, Tests, Equations),
    conjunction(Tests, Atomic),
    conjunction(Equations, Same).

atomic_test(Given, Copy, atomic(Given), Copy = Given).

new_name(Name) :-
    flag('$lambdas', Count, Count + 1),
    Number is Count + 1,
    atomic_list_concat([lambda_, Number], Name).
