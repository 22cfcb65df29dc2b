% dict_functions.pl: functional notation, which becomes calls of '.'/3 as a clause is loaded.
%
%     area(Box, Area) :- Area is Box.width * Box.size().
%     area(Box, Area) :- '.'(Box, width, W), '.'(Box, size(), S), Area is W * S.
%
% The reader notes that a clause has such dots, so no other clause is searched for them.
:- module(dict_functions, ['.'/3, '$function_turn'/1, '$goal_without_dots'/3]).

:- use_module(conjunctions).
:- use_module(goal_terms).
:- use_module(variable_sets).

%!  '.'(+Dict, +Function, -Value) is nondet.
%   Value is Dict.Function, where Function is a key, get(Path), get(Path, Default), put(New),
%   put(Path, Value), or one that the module of the tag defines with :=. A Path is Key or Path/Key.
%       ?- X = point{x: 1}.put(y, 2).y.
%       X = 2.
'.'(Dict, Function, Value) :-
    (   '$dict_get'(Function, Dict, Found)
    ->  Value = Found
    ;   '$is_dict'(Dict)
    ->  evaluate(Function, Dict, Value)
    ;   is_list(Dict),
        catch(dict_create(Made, _, Dict), error(type_error(_, _), _), fail)
    ->  '.'(Made, Function, Value)
    ;   must_be(dict, Dict)
    ).

evaluate(Function, Dict, Value) :-
    (   compound(Function)
    ->  apply_function(Function, Dict, Value)
    ;   var(Function)
    ->  get_dict(Function, Dict, Value)
    ;   ( atom(Function) ; integer(Function) ; Function == [] )
    ->  throw(error(existence_error(key, Function, Dict), _))
    ;   type_error(callable, Function)
    ).

apply_function(get(Path), Dict, Value) :- !,
    get_path(Path, Dict, Value).
apply_function(get(Path, Default), Dict, Value) :- !,
    ( get_path(Path, Dict, Found) *-> Value = Found ; Value = Default ).
apply_function(put(New), Dict, Result) :- !,
    put_dict(New, Dict, Result).
apply_function(put(Path, Value), Dict, Result) :- !,
    path_keys(Path, [Key|Keys], []),
    put_path(Keys, Key, Dict, Value, Result).
apply_function(Function, Dict, Value) :-
    arg(1, Dict, Tag),
    with_arguments(Function, [Dict, Value], Goal),
    (   atom(Tag)
    ->  call(Tag:Goal)
    ;   functor(Goal, Name, Arity),
        existence_error(procedure, Name/Arity)
    ).

get_path(Path, Dict, Value) :-
    (   nonvar(Path),
        Path = Outer/Key
    ->  get_path(Outer, Dict, Inner),
        get_dict(Key, Inner, Value)
    ;   get_dict(Path, Dict, Value)
    ).

path_keys(Path) -->
    ( { nonvar(Path), Path = Outer/Key } -> path_keys(Outer), [Key] ; [Path] ).

put_path([], Key, Dict, Value, Result) :-
    put_dict(Key, Dict, Value, Result).
put_path([Next|Keys], Key, Dict, Value, Result) :-
    ( '$dict_get'(Key, Dict, Inner), '$is_dict'(Inner) -> true ; Inner = _{} ),
    put_path(Keys, Next, Inner, Value, Changed),
    put_dict(Key, Dict, Changed, Result).

% Clauses.

% '$function_turn'(-Turn): to follow those of the program's own term_expansion/2,4.
'$function_turn'(['$dict_functions'/2]).

term_expansion(Term, Clause) :-
    '$source_module'(Module),
    has_dots(Term),
    clause_without_dots(Module, Term, Clause).

'$expansion_hooks':without_dots(term, Term, Module, Clause) :-
    may_be_expanded(Term),
    (   is_list(Term)
    ->  maplist(clause_without_dots(Module), Term, Clause)
    ;   clause_without_dots(Module, Term, Clause)
    ).
'$expansion_hooks':without_dots(goal, Goal, Module, Plain) :-
    may_be_expanded(Goal),
    goal(Goal, Module, Plain).

% For a term that the reader has not vouched for: '.'/2 may be an older program's list cell.
may_be_expanded(Term) :-
    acyclic_term(Term),
    has_dots(Term),
    current_prolog_flag(iso, false),
    \+ current_op(_, _, '.').

has_dots(Term) :-
    '$mentions'(Term, '.').

is_dot(Term, Dict, Function) :-
    compound(Term),
    compound_name_arguments(Term, '.', [Dict, Function]).

clause_without_dots(Module, Term, Clause) :-
    (   \+ has_dots(Term)
    ->  Clause = Term
    ;   Term = Inner:Plain,
        atom(Inner)
    ->  Clause = Inner:Result,
        clause_without_dots(Inner, Plain, Result)
    ;   ( Term = (:- Goal) ; Term = (?- Goal) )
    ->  Clause = (:- Plain),
        goal(Goal, Module, Plain)
    ;   Term = (_ --> _)
    ->  dcg_translate_rule(Term, Translated),
        clause_without_dots(Module, Translated, Clause)
    ;   Term = (Left => Body)
    ->  (   nonvar(Left),
            Left = (Head, Guard)
        ->  Clause = ((PlainHead, PlainGuard) => PlainBody),
            goal(Guard, Module, PlainGuard)
        ;   Head = Left,
            Clause = (PlainHead => PlainBody)
        ),
        rule(Head, Body, Module, PlainHead, PlainBody)
    ;   ( Term = (Head :- Body) -> true ; Head-Body = Term-true ),
        rule(Head, Body, Module, PlainHead, PlainBody),
        Clause = (PlainHead :- PlainBody)
    ).

% The functions in a head are worked out first, but the value that := defines comes last.
rule(Head, Body, Module, PlainHead, PlainBody) :-
    goal(Body, Module, Goal),
    ( Goal == true -> Goals = Last ; Goals = [Goal|Last] ),
    (   nonvar(Head),
        Head = (Defined := Expression),
        is_dot(Defined, Dict, Function)
    ->  must_be(callable, Function),
        lifted(Expression, Value, Last, []),
        with_arguments(Function, [Dict, Value], Written)
    ;   Written-Last = Head-[]
    ),
    lifted(Written, PlainHead, All, Goals),
    conjunction(All, PlainBody).

% lifted(+Term, -Plain)//: Plain has a variable for each function, which the goals work out.
lifted(Term, Plain) -->
    (   { compound(Term) }
    ->  { compound_name_arguments(Term, Name, Arguments) },
        foldl(lifted, Arguments, Values),
        (   { Name == '.', Values = [Dict, Function] }
        ->  ['.'(Dict, Function, Plain)]
        ;   { compound_name_arguments(Plain, Name, Values) }
        )
    ;   { Plain = Term }
    ).

% Goals. A function is worked out just before the innermost goal that has it.

'$goal_without_dots'(Goal, Module, Plain) :-
    goal(Goal, Module, Plain).

goal(Goal, Module, Plain) :-
    map_body(simple_goal(Module), Goal, Plain).

simple_goal(Module, Goal, Plain) :-
    (   \+ has_dots(Goal)
    ->  Plain = Goal
    ;   Goal = Inner:Qualified,
        atom(Inner)
    ->  Plain = Inner:Result,
        goal(Qualified, Inner, Result)
    ;   (   ( Goal = (\+ _) -> Specifiers = [0] ; goal_specifiers(Module:Goal, Specifiers) ),
            Goal \= _:_
        ->  compound_name_arguments(Goal, Name, Arguments),
            foldl(argument(Module), Specifiers, Arguments, Values, Goals, [Call]),
            compound_name_arguments(Call, Name, Values)
        ;   lifted(Goal, Call, Goals, [Call])
        ),
        conjunction(Goals, Plain)
    ).

argument(Module, Specifier, Argument, Plain) -->
    (   { \+ has_dots(Argument) }
    ->  { Plain = Argument }
    ;   { Specifier == (^) }
    ->  { quantified(Argument, Module, Plain) }
    ;   { integer(Specifier), closure(Specifier, Argument, Module, Plain) }
    ->  []
    ;   lifted(Argument, Plain)
    ).

% The new variables must not split the answers of bagof/3.
quantified(Goal, Module, Plain) :-
    (   nonvar(Goal),
        Goal = Variables^Inner
    ->  Plain = Variables^Result,
        quantified(Inner, Module, Result)
    ;   goal(Goal, Module, Result),
        variables_beyond(Goal, Result, New),
        Plain = New^Result
    ).

% closure(+Count, +Closure, +Module, -Plain): Closure is a goal, or a lambda for Count arguments.
closure(Count, Closure, Module, Plain) :-
    compound(Closure),
    (   Count =:= 0
    ->  goal(Closure, Module, Plain)
    ;   compound_name_arguments(Closure, >>, [Left, Body])
    ->  nonvar(Left),
        ( Left = Free/Given -> NewLeft = Free/Parameters ; Left-NewLeft = Given-Parameters ),
        is_list(Given),
        length(Parameters, Count),
        append(Given, Extra, Parameters),
        ( Extra == [] -> Goal = Body ; Goal =.. [call, Body|Extra] ),
        goal(Goal, Module, Result),
        Plain =.. [>>, NewLeft, Result]
    ;   compound_name_arguments(Closure, \, [Lambda])
    ->  Plain =.. [\, Result],
        closure(Count, Lambda, Module, Result)
    ;   Closure = Parameter^Lambda,
        Fewer is Count - 1,
        Plain = Parameter^Result,
        closure(Fewer, Lambda, Module, Result)
    ).
