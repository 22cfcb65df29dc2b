% types.pl: the types of chr_type/1, and whether a term fits one as far as it is bound.
:- module(chr_types, [define_type/4, drop_types/1, unknown_type/3, type_clash/5, quick_test/3]).
:- import_only.

:- use_module(chr_rules).

:- dynamic type/4.      % Type, Module, File, alias(Other) or one_of(Constructors)

define_type(Type, Module, File, Definition) :-
    assertz(type(Type, Module, File, Definition)).

drop_types(File) :-
    retractall(type(_, _, File, _)).

% quick_test(?Type, ?Value, -Test): the built-in types.
quick_test(any, _, true).
quick_test(chr_identifier, _, true).
quick_test(int, Value, integer(Value)).
quick_test(float, Value, float(Value)).
quick_test(number, Value, number(Value)).
quick_test(natural, Value, ( integer(Value), Value >= 0 )).
quick_test(dense_int, Value, ( integer(Value), Value >= 0 )).
quick_test(chr_enum(Constants), Value, ( nonvar(Value), memberchk(Value, Constants) )).

% unknown_type(+Type, +Module, -Unknown): a part of Type that is not defined, or only as itself.
unknown_type(Type, Module, Unknown) :-
    nonvar(Type),
    \+ quick_test(Type, _, _),
    (   \+ is_founded(Type, Module, [])
    ->  Unknown = Type
    ;   compound(Type),
        '$arg'(_, Type, Parameter),
        unknown_type(Parameter, Module, Unknown)
    ).

is_founded(Type, Module, Seen) :-
    (   ( var(Type) ; quick_test(Type, _, _) )
    ->  true
    ;   is_head(Type),
        functor(Type, Name, Arity),
        \+ memberchk(Name/Arity, Seen),
        functor(General, Name, Arity),
        once(type(General, Module, _, Definition)),
        ( Definition = alias(Other) -> is_founded(Other, Module, [Name/Arity|Seen]) ; true )
    ).

% type_clash(+Value, +Type, +Module, -Expected, -Culprit): the first part of Value that is wrong.
type_clash(Value, Type, Module, Expected, Culprit) :-
    acyclic_term(Value),
    clash(Value, Type, Module, Expected, Culprit),
    !.

clash(Value, Type, Module, Expected, Culprit) :-
    nonvar(Value),
    nonvar(Type),
    (   quick_test(Type, Value, Test)
    ->  \+ Test,
        Expected-Culprit = Type-Value
    ;   once(type(Type, Module, _, Definition)),
        (   Definition = alias(Other)
        ->  is_founded(Type, Module, []),
            clash(Value, Other, Module, Expected, Culprit)
        ;   Definition = one_of(Constructors),
            (   compound(Value)
            ->  compound_name_arity(Value, Name, Arity),
                compound_name_arity(Constructor, Name, Arity)
            ;   Constructor = Value
            ),
            memberchk(Constructor, Constructors)
        ->  compound(Value),
            '$arg'(Position, Value, Argument),
            arg(Position, Constructor, Inner),
            clash(Argument, Inner, Module, Expected, Culprit)
        ;   Expected-Culprit = Type-Value
        )
    ).
