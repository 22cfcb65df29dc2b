% declarations.pl: takes chr_constraint/1, chr_type/1 and chr_option/2 apart, into items:
%
%     constraint(Name/Arity, Arguments)   each argument is Mode-Type
%     type(Type, Definition)              see types.pl
%     option(Name, Value)
:- module(chr_declarations, [is_declaration/1, declared_item/2]).
:- import_only.

:- use_module(chr_rules).

is_declaration(chr_constraint(_)).
is_declaration(chr_type(_)).
is_declaration(chr_option(_, _)).
is_declaration(chr_declaration(_)).
is_declaration(constraints(_)).
is_declaration(handler(_)).
is_declaration(rules(_)).

% declared_item(+Declaration, -Item) is nondet: the others are only hints, and declare nothing.
declared_item(chr_constraint(Written), Item) :-
    comma_list(Written, Specifications),
    member(Specification, Specifications),
    constraint_item(Specification, Item).
declared_item(constraints(Written), Item) :-
    declared_item(chr_constraint(Written), Item).
declared_item(chr_type(Written), type(Type, Definition)) :-
    (   nonvar(Written),
        (   Written = (Type == Other)
        ->  Definition = alias(Other)
        ;   Written = --->(Type, Alternatives)
        ->  semicolon_list(Alternatives, Constructors),
            maplist(nonvar, Constructors),
            Definition = one_of(Constructors)
        ;   Type-Definition = Written-alias(any)
        ),
        is_head(Type),
        Type =.. [_|Parameters],
        term_variables(Type-Definition, Variables),
        Variables == Parameters
    ->  true
    ;   mistake("~w does not define a type", [term(Written)],
                "write it like `list(T) ---> [] ; [T|list(T)]`, or `count == int`")
    ).
declared_item(chr_option(Name, Value), option(Name, Value)) :-
    (   atom(Name),
        option_values(Name, Values)
    ->  (   nonvar(Value),
            ( Values == any ; memberchk(Value, Values) )
        ->  true
        ;   atomic_list_concat(Values, ', ', Listed),
            mistake("~w is no value for the CHR option ~w", [term(Value), term(Name)],
                    "choose one of ~w"-[Listed])
        )
    ;   mistake("there is no CHR option ~w", [term(Name)],
                "the options are debug, optimize and check_guard_bindings")
    ).

option_values(debug, [on, off]).
option_values(optimize, [full, off, experimental]).
option_values(check_guard_bindings, [on, off, error]).
option_values(Name, [on, off]) :-   % These tune SWI-Prolog's compiler, and change nothing here.
    memberchk(Name, [ line_numbers, check_unnecessary_active, check_impossible_rules, verbosity,
                      guard_simplification, occurrence_subsumption, late_allocation, dynattr,
                      storage_analysis, observation, ai_observation, reorder_heads,
                      set_semantics_rule, functional_dependency_analysis, declare_stored_constraints
                    ]).

constraint_item(Specification, constraint(Name/Arity, Arguments)) :-
    (   subsumes_term(#(_, _), Specification)
    ->  arg(1, Specification, Plain),
        constraint_item(Plain, constraint(Name/Arity, Arguments))
    ;   ground(Specification),
        Specification = Name/Arity,
        atom(Name),
        integer(Arity),
        Arity >= 0
    ->  check_arity(Name/Arity),
        length(Arguments, Arity),
        maplist(=((?)-any), Arguments)
    ;   is_head(Specification),
        Specification =.. [Name|Written],
        maplist(argument, Written, Arguments)
    ->  length(Arguments, Arity),
        check_arity(Name/Arity)
    ;   mistake("~w does not declare a constraint", [term(Specification)],
                "write it like `leq/2`, or with modes and types, like `leq(?int, ?int)`")
    ).

% The clauses of a rule take the arguments of all its heads, and a predicate has room for 1,024.
check_arity(Name/Arity) :-
    (   Arity =< 200
    ->  true
    ;   mistake("the constraint ~w has more than 200 arguments", [predicate(Name/Arity)],
                "put some of them in a list or a compound term")
    ).

argument(Written, Mode-Type) :-
    ground(Written),
    ( is_head(Written), Written =.. [Mode, Type] -> true ; Mode-Type = Written-any ),
    memberchk(Mode, [+, -, ?]).
