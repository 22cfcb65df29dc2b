% record.pl: names for the arguments of a term. The directive becomes plain clauses of its file.
%
% A field is field(Position, Name, Type, Default) here.
:- module(record_fields, [(record)/1, current_record/2, op(1150, fx, record)]).
:- op(0, fx, record).   % The rest of the prelude is read without it.

:- meta_predicate current_record(?, :).
:- dynamic declared_record/3.   % Name, Module, Declaration
:- multifile declared_record/3.

%!  record(+Declarations) is det.
%   The directive `:- record point(x:integer=0, y).` defines default_point/1, is_point/1,
%   make_point/2,3, point_data/3, set_point_field/3 and set_point_fields/3,4. For the field x it
%   defines point_x/2, set_x_of_point/2,3 and nb_set_x_of_point/2.
record(Declarations) :-
    throw(error(context_error(nodirective, record(Declarations)), _)).

%!  current_record(?Name, :Declaration) is nondet.
%   The record Name was declared in this module by Declaration.
current_record(Name, Module:Declaration) :-
    declared_record(Name, Module, Declaration).

'$expansion':directive_clauses(record(Declarations), Module, Clauses) :-
    '$resolve'(Module:record(_), '$record_fields'),
    comma_list(Declarations, List),
    must_be(list(compound), List),
    maplist(record_clauses(Module-List), List, Lists),
    append(Lists, Clauses).

% A Scope is the module and all the declarations of the directive.
record_clauses(Scope, Declaration, [Face:declared_record(Name, Module, Declaration)|Clauses]) :-
    Face = record_fields,
    Scope = Module-_,
    compound_name_arguments(Declaration, Name, Arguments),
    foldl(field, Arguments, Fields, 1, _),
    length(Fields, Arity),
    functor(Record, Name, Arity),
    findall(Clause, record_clause(Name, Fields, Record, Scope, Clause), Clauses).

field(Argument, field(Position, Name, Type, Default), Position, Next) :-
    ( subsumes_term(_ = _, Argument) -> Argument = (Typed = Default) ; Typed = Argument ),
    ( subsumes_term(_:_, Typed) -> Typed = Name:Type ; Typed-Type = Name-any ),
    must_be(atom, Name),
    must_be(callable, Type),
    Next is Position + 1.

record_clause(Name, Fields, Record, _, Head) :-
    maplist(arg(4), Fields, Defaults),
    Record =.. [_|Defaults],
    goal([default_, Name], [Record], Head).
record_clause(Name, Fields, Record, Scope, (Head :- nonvar(Term), Term = Record, Tests)) :-
    goal([is_, Name], [Term], Head),
    foldl(field_test(Record, Scope), Fields, true, Tests).
record_clause(Name, Fields, Record, _, Head) :-
    member(field(Position, Field, _, _), Fields),
    arg(Position, Record, Value),
    goal([Name, '_data'], [Field, Record, Value], Head).
record_clause(Name, Fields, Record, _, (Head :- Set)) :-
    member(field(_, Field, _, _), Fields),
    Given =.. [Field, Value],
    goal([set_, Name, '_field'], [Given, Record, New], Head),
    goal([set_, Field, '_of_', Name], [Value, Record, New], Set).
record_clause(Name, Fields, Record, Scope, Clause) :-
    member(field(Position, Field, Type, _), Fields),
    type_goals(Type, Scope, Value, _, Check),
    field_clause(Name, Field, Position, Record, Value, Check, Clause).
record_clause(Name, _, _, _, Clause) :-
    goal([default_, Name], [Old], Default),
    goal([make_, Name], [List, New], Make),
    goal([make_, Name], [List, New, Rest], MakeSome),
    goal([set_, Name, '_field'], [First, Old, Next], SetFirst),
    Setter = [set_, Name, '_fields'],
    goal(Setter, [List, Old, New], Set),
    goal(Setter, [List, Old, New, []], SetAll),
    goal(Setter, [List, Old, New, Rest], SetSome),
    goal(Setter, [[], Old, Old, []], SetNone),
    goal(Setter, [[First|List], Old, New, Left], SetMore),
    goal(Setter, [List, Next, New, Rest], SetOthers),
    member(Clause,
           [ (Make :- Default, SetAll), (MakeSome :- Default, SetSome), (Set :- SetAll), SetNone,
             (SetMore :- ( SetFirst -> Left = Rest ; Next = Old, Left = [First|Rest] ), SetOthers)
           ]).

field_clause(Name, Field, Position, Record, Value, _, Head) :-
    arg(Position, Record, Value),
    goal([Name, '_', Field], [Record, Value], Head).
field_clause(Name, Field, Position, Record, Value, Check, (Head :- Check)) :-
    Record =.. [_|Values],
    nth1(Position, Values, _, Others),
    nth1(Position, NewValues, Value, Others),
    New =.. [Name|NewValues],
    goal([set_, Field, '_of_', Name], [Value, Record, New], Head).
field_clause(Name, Field, Position, _, Value, Check, (Head :- Body)) :-
    member(Prefix-Assign, [set_-setarg, nb_set_-nb_setarg]),
    goal([Prefix, Field, '_of_', Name], [Value, Record], Head),
    goal([Assign], [Position, Record, Value], Assignment),
    mkconj(Check, Assignment, Body).

field_test(Record, Scope, field(Position, _, Type, _), Earlier, Tests) :-
    arg(Position, Record, Value),
    type_goals(Type, Scope, Value, Test, _),
    mkconj(Earlier, Test, Tests).

% type_goals(+Type, +Scope, ?Value, -Test, -Check): a Type may also be a record's name.
type_goals(Type, Module-Declarations, Value, Test, Check) :-
    (   Type == any
    ->  Test-Check = true-true
    ;   atom(Type),
        ( declared_record(_, Module, Other) ; member(Other, Declarations) ),
        functor(Other, Type, _)
    ->  goal([is_, Type], [Value], Test),
        Check = ( Test -> true ; error:type_error(record(Module:Type), Value) )
    ;   Test = error:is_of_type(Type, Value),
        Check = error:must_be(Type, Value)
    ).

goal(Parts, Arguments, Goal) :-
    atomic_list_concat(Parts, Name),
    Goal =.. [Name|Arguments].
