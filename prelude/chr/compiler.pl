% compiler.pl: turns the rules of a file into clauses, in the refined order of execution.
%
% A constraint that is called or woken is active: it tries each head that it can match, from the
% first rule to the last, and in a rule the removed heads first. If it lives through all of these
% occurrences, it stays in the store. Beside them, leq/2 gets these predicates:
%
%     leq(X, Y)                             finds the store
%     'leq/2 call'(X, Y, Store)             what the body of a rule calls instead
%     'leq/2 wake'(Suspension, Store)
%     'leq/2 insert'(X, Y, Suspension, Store), 'leq/2 remove'(Suspension, Store)
%     'leq/2 keep'(X, Y, Suspension, Store) comes after the last occurrence
:- module(chr_compiler, [compile_program/4]).
:- import_only.

:- use_module(chr_occurrences).
:- use_module(chr_patterns).
:- use_module(chr_store).
:- use_module(chr_types).
:- use_module(conjunctions).

% compile_program(+Source, +Constraints, +Rules, -Clauses): each element of the lists is Term-Place.
compile_program(source(File, Module, Debug), Constraints, Rules, Clauses) :-
    length(Constraints, Count),
    new_tags(Count, Key),
    foldl(new_layout, Constraints, Layouts, Key-3, _-Free),
    map_list_to_pairs(arg(1), Layouts, Named),
    list_to_assoc(Named, ByName),
    Program = program(Module, Debug, ByName),
    foldl(prepare_rule(Program), Rules, Prepared, 1, _),
    heads_by_constraint(Prepared, Heads),
    foldl(occurrences(Program, Heads), Layouts, Firsts, Clauses, Others),
    foldl(place_indexes, Layouts, IndexSlots, Free, _),
    maplist(constraint_clauses(Program, Key), Constraints, Firsts, Own),
    append(Own, Others),
    length(Bags, Count),
    maplist(=(bag), Bags),
    append([Bags|IndexSlots], Slots),
    maplist(declaration(Key, Module), Layouts, Declarations),
    define_program(Key, File, Slots, Declarations).

new_layout(constraint(Indicator, _)-_, layout(Indicator, Tag, Bag, _), Tag-Bag, NextTag-NextBag) :-
    NextTag is Tag + 1,
    NextBag is Bag + 1.

place_indexes(layout(_, _, Bag, Indexes), Slots, Free, Next) :-
    once(length(Indexes, _)),
    foldl(place_index(Bag), Indexes, Slots, Free-1, Next-_).

place_index(Bag, _-Position, index(Bag, Number), Position-Number, Next-NextNumber) :-
    Next is Position + 1,
    NextNumber is Number + 1.

declaration(Key, Module, layout(Name/Arity, Tag, Bag, _),
            declared(Tag, Key, Module, Head-Bag, Waker)) :-
    functor(Head, Name, Arity),
    helper(Name/Arity, wake, [], Waker).

% The tracer shows the guard and the body as they are written, so the rule keeps both forms.
prepare_rule(Program, rule(Name, Heads, Guard, Body, Pragmas)-Place,
             prepared(Number-rule(Name, Heads, Test-Guard, Body-Direct, Pragmas), Store, Place),
             Number, Next) :-
    Next is Number + 1,
    Program = program(Module, _, _),
    '$expansion_hooks'(goal_expansion, Module, Turns),
    '$expand_body'(Guard, _, Module, Turns, Test),
    '$expand_body'(Body, _, Module, Turns, Expanded),
    direct_calls(Program, Store, Expanded, Direct).

direct_calls(Program, Store, Goal, Direct) :-
    (   var(Goal)
    ->  Direct = call(Goal)
    ;   memberchk(Goal, [(_, _), (_ ; _), (_ -> _), (_ *-> _)])
    ->  mapargs(direct_calls(Program, Store), Goal, Direct)
    ;   layout_of(Goal, Program, layout(Indicator, _, _, _))
    ->  Goal =.. [_|Values],
        append(Values, [Store], Arguments),
        helper(Indicator, call, Arguments, Direct)
    ;   Direct = Goal
    ).

% heads_by_constraint(+Rules, -Tree): has each Rule-Position that a constraint tries, in order.
heads_by_constraint(Rules, Tree) :-
    findall(Name/Arity-(Rule-Position),
            (   member(Rule, Rules),
                Rule = prepared(_-rule(_, Heads, _, _, _), _, _),
                member(Fate, [removed, kept]),
                nth1(Position, Heads, head(Constraint, Fate, active, _)),
                functor(Constraint, Name, Arity)
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Tree).

% occurrences(+Program, +Heads, +Layout, -First)//: First is the job of the first occurrence.
occurrences(Program, Heads, layout(Name/Arity, _, _, _), First) -->
    { get_assoc(Name/Arity, Heads, Found) -> Occurrences = Found ; Occurrences = [] },
    occurrence_chain(Occurrences, Name/Arity, Program, First).

occurrence_chain([], _, _, keep) --> [].
occurrence_chain([prepared(Rule, Store, Place)-Position|Others], Name/Arity, Program, Job) -->
    occurrence_chain(Others, Name/Arity, Program, NextJob),
    { Rule = Number-_,
      format(atom(Job), "in rule ~d, head ~d", [Number, Position]),
      Count is Arity + 2,
      length(Arguments, Count),
      helper(Name/Arity, Job, Arguments, Entry),
      helper(Name/Arity, NextJob, Arguments, Next),
      phrase(occurrence_clauses(Rule, Position, Program, Entry, Next, Store), Clauses)
    },
    foldl(placed(Place), Clauses).

placed(Place, Clause) --> [Clause-Place].

constraint_clauses(Program, Key, constraint(Name/Arity, Declared)-Place, First, Placed) :-
    functor(Head, Name, Arity),
    Head =.. [_|Values],
    layout_of(Head, Program, layout(_, Tag, Bag, Indexes)),
    append(Values, [Store], Called),
    append(Values, [Suspension, Store], Arguments),
    maplist(helper(Name/Arity), [call, wake, insert, remove, keep, First],
            [Called, [Suspension, Store], Arguments, [Suspension, Store], Arguments, Arguments],
            [Call, Wake, Insert, Remove, Keep, Start]),
    same_length(Indexes, Hashes),
    Hashed =.. [hashes|Hashes],
    Parts = s(Tag, _, Head, _, _, Hashed),
    maplist(index_goals(Head, Suspension, Store), Indexes, Hashes, Upkeep),
    maplist(upkeep(Upkeep), [1, 2, 3], [Indexing, Unindexing, Reindexing]),
    Program = program(Module, Debug, _),
    (   Debug == on
    ->  foldl(type_check(Module, Name/Arity), Declared, Values, Checks, []),
        conjunction(Checks, Check),
        Calling = ( Check, arg(2, Store, Tracing),
                    ( Tracing == off -> Start ; Insert, Traced ) ),
        Traced = chr_runtime:traced(call, Suspension, Module:Start),
        Waking = ( Check, arg(2, Store, Tracing),
                   ( Tracing == off -> Start ; Woken ) ),
        Woken = chr_runtime:traced(wake, Suspension, Module:Start)
    ;   Calling-Waking = Start-Start
    ),
    (   ( Debug == off ; Arity =:= 0 ),
        forall(member(Mode-_, Declared), Mode == (+))
    ->  Add = chr_runtime:insert_ground(Suspension, Slot, Clock)
    ;   Add = chr_runtime:insert(Suspension, Slot, Clock)
    ),
    Clauses = [ (Head :- chr_runtime:store(Key, Store), Call),
                (Call :- Calling),
                (Wake :- Suspension = Parts, Reindexing, Waking),
                (Keep :- ( var(Suspension) -> Insert ; true )),
                (Insert :- Suspension = Parts, arg(1, Store, Clock), arg(Bag, Store, Slot), Add,
                           Indexing),
                (Remove :- Suspension = s(_, _, _, _, _, Hashed), arg(Bag, Store, Slot),
                           chr_runtime:remove(Suspension, Slot), Unindexing)
              ],
    foldl(placed(Place), Clauses, Placed, []).

upkeep(Upkeep, Which, Goal) :-
    maplist(arg(Which), Upkeep, Goals),
    conjunction(Goals, Goal).

% A ground constraint of another shape never matches, so any hash will do for it.
index_goals(Head, Suspension, Store, Index-Position, Hash, upkeep(Add, Drop, Renew)) :-
    copy_term(Index, Shape-Key),
    Shape =.. [_|Patterns],
    Head =.. [_|Values],
    phrase(match_all(Patterns, Values, [], _), Tests),
    hash_goal(Key, Hash, OfKey),
    (   Tests == []
    ->  Hashing = OfKey
    ;   conjunction(Tests, Fits),
        Hashing = ( Fits -> OfKey ; chr_runtime:hash(Head, Hash) )
    ),
    Find = arg(Position, Store, Slot),
    Add = ( Hashing, Find, chr_runtime:index(Hash, Suspension, Slot) ),
    Drop = ( Find, chr_runtime:unindex(Hash, Slot) ),
    Renew = ( var(Hash) -> Hashing, Find, chr_runtime:reindex(Hash, Suspension, Slot) ; true ).

type_check(Module, Indicator, _-Type, Value) -->
    { Check = chr_runtime:check_type(Value, Type, Module, Indicator) },
    (   { quick_test(Type, Value, Test) }
    ->  ( { Test == true } -> [] ; [( Test -> true ; Check )] )
    ;   [Check]
    ).
