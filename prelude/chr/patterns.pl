% patterns.pl: the goals that match a head, find its candidates, and test a guard.
%
% Known lists the variables of the rule that have their values by then. The grammar rules describe
% lists of goals.
:- module(chr_patterns, [match_all//4, key_of/4, hash_goal/3, guard_goals//2, known_count/3]).
:- import_only.

:- use_module(chr_rules).
:- use_module(variable_sets).

known_count(Term, Known, Count) :-
    term_variables(Term, Variables),
    include(is_among(Known), Variables, Shared),
    length(Shared, Count).

% match_all(+Patterns, +Values, +Known0, -Known)//: the goals bind nothing in the Values.
match_all([], [], Known, Known) --> [].
match_all([Pattern|Patterns], [Value|Values], Known0, Known) -->
    match(Pattern, Value, Known0, Known1),
    match_all(Patterns, Values, Known1, Known).

match(Pattern, Value, Known0, Known) -->
    (   { var(Pattern), \+ is_among(Known0, Pattern) }
    ->  { Pattern = Value, Known = [Value|Known0] }
    ;   { \+ compound(Pattern) }
    ->  [Value == Pattern],
        { Known = Known0 }
    ;   { compound_name_arguments(Pattern, Name, Patterns),
          same_length(Patterns, Values),
          compound_name_arguments(Shape, Name, Values)
        },
        [nonvar(Value), Value = Shape],
        match_all(Patterns, Values, Known0, Known)
    ).

% key_of(+Head, +Known, -Index, -Key): Key lists the largest parts of Head that are known. Index is
% Shape-Parts, which picks the same parts out of any constraint.
key_of(Head, Known, Shape-Parts, Key) :-
    phrase(inner_key(Head, Known, Shape), Pairs),
    pairs_keys_values(Pairs, Parts, Key).

inner_key(Term, Known, Shape) -->
    { Term =.. [Name|Arguments] },
    foldl(key_part(Known), Arguments, Shapes),
    { Shape =.. [Name|Shapes] }.

key_part(Known, Term, Shape) -->
    (   { term_variables(Term, Variables), maplist(is_among(Known), Variables) }
    ->  [Shape-Term]
    ;   { compound(Term), known_count(Term, Known, Count), Count > 0 }
    ->  inner_key(Term, Known, Shape)
    ;   []
    ).

% hash_goal(+Key, -Hash, -Goal): a key of integers is the common case, and needs no call. Equal
% keys must hash alike, whether or not a part is known as the rule is compiled.
hash_goal(Key, Hash, Goal) :-
    ( Key = [Whole] -> true ; Whole =.. [key|Key] ),
    General = chr_runtime:hash(Whole, Hash),
    (   member(Part, Key),
        nonvar(Part),
        \+ integer(Part)
    ->  Goal = General
    ;   Key = [First|Others],
        foldl(hash_step, Others, integer(First)-First, Test-Sum),
        ( Others == [] -> Quick = (Hash = First) ; Quick = (Hash is Sum) ),
        Goal = ( Test -> Quick ; General )
    ).

hash_step(Part, Test-Sum, (Test, integer(Part))-((Sum /\ 0xffffffff) * 1000003 + Part)).

% guard_goals(+Guard, +Known)//: only a guard that might bind a variable of the heads is watched.
guard_goals(Guard, Known) -->
    { comma_list(Guard, Goals) },
    watched(Goals, Known, Known).

watched([], _, _) --> [].
watched([Goal|Goals], Known, Seen) -->
    (   { binds_nothing(Goal, Seen) }
    ->  [Goal],
        { term_variables(Seen-Goal, More) },
        watched(Goals, Known, More)
    ;   { term_variables([Goal|Goals], Variables),
          include(is_among(Known), Variables, Shared)
        },
        [chr_runtime:enter_guard(Shared, Entry)],
        foldl(opaque, [Goal|Goals]),
        [chr_runtime:leave_guard(Entry)]
    ).

opaque(Goal) -->
    ( { var(Goal) } -> [call(Goal)] ; [Goal] ).

binds_nothing(Goal, Seen) :-
    nonvar(Goal),
    (   memberchk(Goal, [(First, Second), (First ; Second), (First -> Second)])
    ->  binds_nothing(First, Seen),
        binds_nothing(Second, Seen)
    ;   Goal = (\+ Inner)
    ->  binds_nothing(Inner, Seen)
    ;   Goal = (Result is _)
    ->  \+ is_among(Seen, Result)
    ;   is_head(Goal),
        functor(Goal, Name, Arity),
        tests(Arity, Names),
        memberchk(Name, Names)
    ).

tests(0, [true, fail, false]).
tests(1, [var, nonvar, ground, atom, atomic, number, integer, float, compound, callable, is_list]).
tests(2, [==, \==, <, >, =<, >=, =:=, =\=, @<, @>, @=<, @>=]).
