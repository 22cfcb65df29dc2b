% prelude_calls.pl: which file of the prelude calls which, read from the sources as data.
%
% A goal may stand in a body, in the argument of a meta-predicate, or in a term that is passed
% around and called later. To find the last kind, each variable that a clause calls is traced.
% If it is an argument of the head, the predicate *takes* a goal there, and what its callers write
% counts as called. If it is an argument of another goal, that predicate may *give* a goal, and what
% its heads have counts as called. Either may show further arguments to carry goals.
:- module(prelude_calls,
          [read_sources/1, infer_carriers/0, source_file_of/2, uses/4, calls_outside/3]).

:- dynamic
    source_file_of/2,   % Module, File
    rule/4,             % Module, Head, Body, Line
    defines/3,          % Name, Arity, Module
    exports/3,          % Name, Arity, Module
    imports/3,          % Module, Other, Line
    import_only/1,      % Module
    declared/3,         % Name, Module, Declaration of a meta-predicate
    carries/6.          % Name, Arity, Module, takes or gives, Position, Specifier

read_sources(Files) :-
    maplist(declare_operators, Files),
    maplist(read_source, Files),
    forall(( rule(system, _, Body, _),     % bootstrap.pl can declare nothing, and just asserts.
             reaches(0, Body, system, goal(_, assertz(Fact))),
             functor(Fact, Name, Arity)
           ),
           note_definition(Name, Arity, system)).

declare_operators(File) :-
    setup_call_cleanup(open(File, read, Stream), read(Stream, First), close(Stream)),
    forall(( First = (:- module(_, Exports)), member(op(Priority, Type, Name), Exports) ),
           op(Priority, Type, Name)).

read_source(File) :-
    setup_call_cleanup(open(File, read, Stream), read_terms(Stream, File, system), close(Stream)).

read_terms(Stream, File, Module) :-
    read_term(Stream, Term, [term_position(Position)]),
    stream_position_data(line_count, Position, Line),
    (   Term == end_of_file
    ->  ( source_file_of(Module, _) -> true ; assertz(source_file_of(Module, File)) )
    ;   Term = (:- module(Name, Exports))
    ->  forall(( member(Export, Exports), indicator(Export, Exported, Arity) ),
               assertz(exports(Exported, Arity, Name))),
        read_terms(Stream, File, Name)
    ;   note_term(Term, Module, Line),
        read_terms(Stream, File, Module)
    ).

indicator(Name/Arity, Name, Arity).
indicator(Name//Visible, Name, Arity) :- Arity is Visible + 2.

note_term((:- Directive), Module, Line) :- !, note_directive(Directive, Module, Line).
note_term((Head --> Body), Module, Line) :-
    !,
    dcg_translate_rule((Head --> Body), Clause),
    note_term(Clause, Module, Line).
note_term((Head :- Body), Module, Line) :-
    !,
    assertz(rule(Module, Head, Body, Line)),
    (   Head = _:_
    ->  true
    ;   functor(Head, Name, Arity),
        note_definition(Name, Arity, Module)
    ).
note_term(Fact, Module, Line) :- note_term((Fact :- true), Module, Line).

note_directive(import_only, Module, _) :- !, assertz(import_only(Module)).
note_directive(library(_), _, _) :- !.
note_directive(qualified_only(_), _, _) :- !.
note_directive(use_module(Other), Module, Line) :- !, assertz(imports(Module, Other, Line)).
note_directive(meta_predicate(Heads), Module, _) :-
    !,
    forall(( element(Head, Heads), functor(Head, Name, _) ), assertz(declared(Name, Module, Head))).
note_directive(Directive, Module, _) :-
    ( Directive = dynamic(Indicators) ; Directive = multifile(Indicators) ),
    !,
    forall(( element(Written, Indicators),
             ( Written = Module:Indicator -> true ; Indicator = Written ),
             indicator(Indicator, Name, Arity)
           ),
           note_definition(Name, Arity, Module)).
note_directive(Goal, Module, Line) :- assertz(rule(Module, directive, Goal, Line)).

note_definition(Name, Arity, Module) :-
    ( defines(Name, Arity, Module) -> true ; assertz(defines(Name, Arity, Module)) ).

element(Element, (First, Rest)) :- !, ( Element = First ; element(Element, Rest) ).
element(Element, Element).

% The build puts a $ in front of a module's name.
plain_name(Qualifier, Name) :-
    ( atom_concat($, Plain, Qualifier) -> Name = Plain ; Name = Qualifier ).

% owner(+Module, +Goal, -Owner): fails for a predicate in C, and for one of the user's. A list is
% data: the prelude never consults a file by calling one.
owner(Module, Goal, Owner) :-
    Goal \= [_|_],
    functor(Goal, Name, Arity),
    (   defines(Name, Arity, Module)
    ->  Owner = Module
    ;   exports(Name, Arity, Owner),
        imports(Module, Owner, _)
    ->  true
    ;   exports(Name, Arity, Owner),
        \+ import_only(Owner)
    ->  true
    ;   defines(Name, Arity, system)
    ->  Owner = system
    ).

% uses(-Module, -Line, -Other, -What): a term of Module needs Other, for Name/Arity or as a whole.
uses(Module, Line, Other, use_module(Other)) :-
    imports(Module, Other, Line).
uses(Module, Line, Other, Name/Arity) :-
    called(Module, Line, Context, Goal),
    owner(Context, Goal, Other),
    functor(Goal, Name, Arity).
uses(Module, Line, Other, Other:Name) :-   % Such as a closure that is stored, or a hook's clause.
    rule(Module, Head, Body, Line),
    sub_term(Term, Head-Body),
    subsumes_term(_:_, Term),
    Term = Qualifier:Named,
    atom(Qualifier),
    plain_name(Qualifier, Other),
    Other \== system,
    source_file_of(Other, _),
    callable(Named),
    functor(Named, Name, _).

% calls_outside(-Module, -Line, -Name/Arity): a body calls what no file of the prelude gives it.
calls_outside(Module, Line, Name/Arity) :-
    rule(Module, _, Body, Line),
    reaches(0, Body, Module, goal(Context, Goal)),
    source_file_of(Context, _),
    \+ owner(Context, Goal, _),
    functor(Goal, Name, Arity).

% called(-Module, -Line, -Context, -Goal): a clause of Module may call Goal in the module Context.
called(Module, Line, Context, Goal) :-
    rule(Module, Head, Body, Line),
    clause_reaches(Module, Head, Body, goal(Context, Goal)).

% Reached is goal(Module, Goal), or variable(Variable, Specifier) for one that is called.
clause_reaches(Module, Head, Body, Reached) :-
    (   reaches(0, Body, Module, First)
    ;   owner(Module, Head, Owner),
        carried(gives, Owner, Head, Specifier, Argument),
        reaches(Specifier, Argument, Module, First)
    ),
    (   Reached = First
    ;   First = variable(Variable, Kind),
        reaches(0, Body, Module, goal(_, Left = Right)),
        Left == Variable,
        reaches(Kind, Right, Module, Reached)
    ).

% reaches(+Specifier, +Term, +Module, -Reached): Specifier is as in a meta_predicate declaration.
reaches(Specifier, Term, _, Reached) :-
    var(Term),
    !,
    Reached = variable(Term, Specifier).
reaches(Specifier, Qualifier:Term, _, Reached) :-
    !,
    ( atom(Qualifier) -> plain_name(Qualifier, Inner) ; Inner = user ),
    reaches(Specifier, Term, Inner, Reached).
reaches(^, Term, Module, Reached) :-
    !,
    (   Term = _^Goal
    ->  reaches(^, Goal, Module, Reached)
    ;   reaches(0, Term, Module, Reached)
    ).
reaches(//, Body, Module, Reached) :-
    !,
    callable(Body),
    catch(dcg_translate_rule((rule --> Body), (_ :- Goal)), error(_, _), fail),
    reaches(0, Goal, Module, Reached).
reaches(Count, Closure, Module, Reached) :-
    callable(Closure),
    Closure =.. Start,
    length(Added, Count),
    append(Start, Added, Parts),
    Goal =.. Parts,
    (   Reached = goal(Module, Goal)
    ;   goal_argument(Module, Goal, Specifier, Argument),
        reaches(Specifier, Argument, Module, Reached)
    ).

goal_argument(Module, Goal, Specifier, Argument) :-
    (   Goal =.. [>>, Parameters, Argument|Values],
        is_list(Parameters)
    ->  length(Parameters, Taken),
        length(Values, Given),
        Specifier is max(0, Given - Taken)
    ;   owner(Module, Goal, Owner)
    ->  (   declaration(Owner, Goal, Declaration)
        ->  arg(Position, Declaration, Specifier),
            ( integer(Specifier) -> true ; memberchk(Specifier, [^, //]) ),
            arg(Position, Goal, Argument)
        ;   carried(takes, Owner, Goal, Specifier, Argument)
        )
    ;   Goal =.. [Name, Clause|_],
        memberchk(Name, [assert, asserta, assertz])
    ->  Specifier = 0,
        ( subsumes_term((_ :- _), Clause) -> arg(_, Clause, Argument) ; Argument = Clause ),
        nonvar(Argument)
    ).

declaration(Owner, Goal, Declaration) :-
    functor(Goal, Name, Arity),
    declared(Name, Owner, Declaration),
    functor(Declaration, _, Arity).

carried(Way, Owner, Goal, Specifier, Argument) :-
    functor(Goal, Name, Arity),
    carries(Name, Arity, Owner, Way, Position, Specifier),
    arg(Position, Goal, Argument).

% This errs on the side of seeing a goal, so it suits uses/4 but not calls_outside/3.
infer_carriers :-
    findall(Carrier, ( carrier(Carrier), \+ Carrier ), Found),
    sort(Found, New),
    (   New == []
    ->  true
    ;   maplist(assertz, New),
        infer_carriers
    ).

% What is exported to programs, such as member/2, serves all kinds of data and so carries nothing.
carrier(carries(Name, Arity, Owner, Way, Position, Specifier)) :-
    rule(Module, Head, Body, _),
    clause_reaches(Module, Head, Body, variable(Variable, Specifier)),
    (   Way-Context-Holder = takes-Module-Head
    ;   Way = gives,
        reaches(0, Body, Module, goal(Context, Holder))
    ),
    compound(Holder),
    arg(Position, Holder, Argument),
    Argument == Variable,
    owner(Context, Holder, Owner),
    functor(Holder, Name, Arity),
    \+ ( Way == gives, carries(Name, Arity, Owner, takes, Position, _) ),
    \+ ( exports(Name, Arity, Owner), \+ import_only(Owner) ).
