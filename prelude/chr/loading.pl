% loading.pl: collects the declarations and rules of a file, and compiles them at its end.
%
% Only a file that loads the library or declares something has rules, so `<=>` and `==>` stay free
% for any other. A mistake costs only the rule or the declaration that it is in.
:- module(chr_loading, []).
:- import_only.

:- use_module(chr_compiler).
:- use_module(chr_declarations).
:- use_module(chr_rules).
:- use_module(chr_store).
:- use_module(chr_types).
:- use_module(loader_state).

:- dynamic
    has_rules/1,        % File
    item/4.             % File, Module, a rule or an item of declarations.pl, Place

'$load_hooks':library_imported('$chr') :-
    ( other_languages -> true ; remember(other_languages) ),
    once(reading(_, File)),
    note_rules(File).
'$load_hooks':library_term(Term, Module, File) :- is_chr_term(Term, Module, File).
'$load_hooks':take_term(Term, Module, File, Place) :- take(Term, Module, File, Place).
'$load_hooks':file_begun(File) :- has_rules(File), forget_rules(File).
'$load_hooks':closing_clause(File, Module, Clause, Place) :-
    has_rules(File),
    compiled_clause(File, Module, Clause, Place).

is_chr_term(<=>(_, _), _, File) :- has_rules(File).
is_chr_term(==>(_, _), _, File) :- has_rules(File).
is_chr_term(@(_, _), _, File) :- has_rules(File).
is_chr_term(pragma(_, _), _, File) :- has_rules(File).
is_chr_term(chr_type(_), _, File) :- has_rules(File).
is_chr_term(handler(_), _, File) :- has_rules(File), \+ item(File, _, _, _).
is_chr_term(constraints(_), _, File) :- has_rules(File), \+ item(File, _, _, _).
is_chr_term((:- Goal), Module, File) :-
    nonvar(Goal),
    is_declaration(Goal),
    \+ '$resolve'(Module:Goal, _),
    current_op(1150, fx, Module:chr_constraint),
    note_rules(File).

note_rules(File) :-
    ( has_rules(File) -> true ; assertz(has_rules(File)) ).

forget_rules(File) :-
    sig_atomic(( retractall(has_rules(File)),
                 retractall(item(File, _, _, _)),
                 drop_types(File),
                 drop_programs(File) )).

take(Term, Module, File, Place) :-
    ignore(reporting(Place, forall(term_item(Term, Item), keep(Item, Module, File, Place)))).

term_item(Term, Item) :-
    (   ( Term = (:- Declaration) ; is_declaration(Term), Declaration = Term )
    ->  declared_item(Declaration, Item)
    ;   parse_rule(Term, Item)
    ).

keep(Item, Module, File, Place) :-
    (   Item = constraint(Indicator, _),
        item(File, Module, constraint(Indicator, _), _)
    ->  ignore(reporting(Place, mistake("the constraint ~w is declared twice",
                                        [predicate(Indicator)], "leave one declaration out")))
    ;   ( Item = type(Type, Definition) -> define_type(Type, Module, File, Definition) ; true ),
        assertz(item(File, Module, Item, Place))
    ).

% Fails if Goal finds a mistake.
reporting(Place, Goal) :-
    catch(Goal, '$chr_mistake'(Text, Remarks),
          ( '$report'(error, Place, '$message'(worded(Text, Remarks))), fail )).

% The end of the file.

compiled_clause(File, Module, Clause, Place) :-
    findall(Owner, item(File, Owner, _, _), Owners),
    sort(Owners, Modules),
    member(Module, Modules),
    findall(Item-Start, retract(item(File, Module, Item, Start)), Items),
    include(is_constraint, Items, Declared),
    include(is_free(Module, File), Declared, Constraints),
    forall(( member(Item-Start, Items), item_type(Item, Type) ),
           ignore(reporting(Start, check_type_exists(Type, Module)))),
    findall(Indicator-Arguments, member(constraint(Indicator, Arguments)-_, Constraints), Pairs),
    list_to_assoc(Pairs, ByName),
    include(is_sound_rule(ByName, Module), Items, Rules),
    foldl(debugging, Items, on, Debug),
    compile_program(source(File, Module, Debug), Constraints, Rules, Clauses),
    member(Clause-Place, Clauses).

is_constraint(constraint(_, _)-_).

is_free(Module, File, constraint(Name/Arity, _)-Place) :-
    functor(Head, Name, Arity),
    (   (   '$predicate'(Module:Head, file, File)
        ->  What = "has clauses too"
        ;   '$predicate'(system:Head, protected, true)
        ->  What = "is a built-in predicate"
        )
    ->  reporting(Place, mistake("the constraint ~w ~w", [predicate(Name/Arity), What],
                                 "give the constraint another name"))
    ;   true
    ).

debugging(Item-_, Before, Debug) :-
    (   Item = option(debug, Debug)
    ->  true
    ;   Item = option(optimize, full)
    ->  Debug = off
    ;   Debug = Before
    ).

item_type(constraint(_, Arguments), Type) :-
    member(_-Type, Arguments).
item_type(type(_, alias(Type)), Type).
item_type(type(_, one_of(Constructors)), Type) :-
    member(Constructor, Constructors),
    compound(Constructor),
    '$arg'(_, Constructor, Type).

check_type_exists(Type, Module) :-
    (   unknown_type(Type, Module, Unknown)
    ->  mistake("the type ~w is not defined", [term(Unknown)],
                "define it with `:- chr_type`, or use int, natural, float, number or any")
    ;   true
    ).

is_sound_rule(Constraints, Module, rule(_, Heads, _, _, _)-Place) :-
    reporting(Place, maplist(check_head(Constraints, Module), Heads)).

check_head(Constraints, Module, head(Head, _, _, _)) :-
    Head =.. [Name|Values],
    length(Values, Arity),
    (   get_assoc(Name/Arity, Constraints, Arguments)
    ->  maplist(check_argument(Module, Name/Arity), Values, Arguments)
    ;   (   gen_assoc(Name/Other, Constraints, _)
        ->  Help = "there is a constraint ~w"-[predicate(Name/Other)]
        ;   Help = "declare it with `:- chr_constraint ~w.`"-[predicate(Name/Arity)]
        ),
        mistake("~w is in the head of a rule, but is not a declared constraint",
                [predicate(Name/Arity)], Help)
    ).

check_argument(Module, Indicator, Value, _-Type) :-
    (   type_clash(Value, Type, Module, Expected, Culprit)
    ->  mistake("~w is not of the type ~w", [term(Culprit), term(Expected)],
                "see the declaration of ~w"-[predicate(Indicator)])
    ;   true
    ).
