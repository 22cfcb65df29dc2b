% store.pl: where the constraints are kept. All is changed in place, and backtracking restores it.
%
% A constraint in the store is a suspension:
%
%     s(Tag, Id, Constraint, Kind, History, Hashes)
%
% Tag numbers its declaration, and becomes `dead` when it is removed, so one unification tells that
% a suspension is both alive and of the right sort. Id grows with time. Kind is `ground`, or `open`
% if a binding may wake it. Hashes has an argument for each index. For History, see runtime.pl.
%
% The rules of one file are a program, which has one store(Clock, Tracing, Slot, ...). Its slots are
% a bag for each declared constraint, and the indexes. Clock has the last Id, and is shared by all.
%
% A bag(Suspensions, Credit) has the newest first. The dead are dropped from its front at once, and
% from the rest when so many have died that the Credit has run out.
:- module(chr_store,
          [ define_program/4, drop_programs/1, new_tags/2, declared/5, current_store/2, clock/1,
            stored/2, living/2, store_tracing/1
          ]).
:- import_only.

:- use_module(chr_rules).

:- dynamic
    program/3,          % Key, File, Slots: each is `bag`, or index(BagPosition, Number)
    declared/5,         % Tag, Key, Module, Head-Position of its bag, the predicate that wakes it
    last_tag/1.

% new_tags(+Count, -First): no tag is used twice, so a reloaded file ignores its old constraints.
new_tags(Count, First) :-
    ( last_tag(Before) -> true ; Before = 0 ),
    First is Before + 1,
    Last is First + Count,
    '$replace'(last_tag(_), last_tag(Last)).

define_program(Key, File, Slots, Declarations) :-
    sig_atomic(( assertz(program(Key, File, Slots)),
                 forall(member(Declaration, Declarations), assertz(Declaration)) )).

drop_programs(File) :-
    sig_atomic(forall(retract(program(Key, File, _)), retractall(declared(_, Key, _, _, _)))).

% current_store(+Key, -Store): makes it at its first use.
current_store(Key, Store) :-
    (   existing_store(Key, Found)
    ->  Store = Found
    ;   (   '$global_value'('$chr', stores(Clock, Others))
        ->  true
        ;   Clock = clock(0, _),
            Others = []
        ),
        ( '$global_value'('$chr_tracing', Tracing) -> true ; Tracing = off ),
        ( program(Key, _, Kinds) -> true ; existence_error(chr_program, Key) ),
        same_length(Kinds, Slots),
        Store =.. [store, Clock, Tracing|Slots],
        maplist(empty_slot(Store), Kinds, Slots),
        b_setval('$chr', stores(Clock, [Key-Store|Others]))
    ).

existing_store(Key, Store) :-
    '$global_value'('$chr', stores(_, Stores)),
    store_among(Stores, Key, Store).

store_among([Other-Found|Stores], Key, Store) :-
    ( Other == Key -> Store = Found ; store_among(Stores, Key, Store) ).

empty_slot(_, bag, Bag) :-
    !,
    duplicate_term(bag([], 4), Bag).
empty_slot(Store, index(Position, Number), index(Buckets, 31, 31, 0, Bag, Number)) :-
    arg(Position, Store, Bag),
    functor(Buckets, buckets, 31).

clock(Clock) :-
    '$global_value'('$chr', stores(Clock, _)).

store_tracing(Tracing) :-
    nb_setval('$chr_tracing', Tracing),
    forall(( '$global_value'('$chr', stores(_, Stores)), member(_-Store, Stores) ),
           nb_setarg(2, Store, Tracing)).

living([], []).
living([Suspension|Suspensions], Living) :-
    (   Suspension = s(dead, _, _, _, _, _)
    ->  living(Suspensions, Living)
    ;   Living = [Suspension|Rest],
        living(Suspensions, Rest)
    ).

% stored(?Module, ?Constraint): in the order of their declarations, and the newest first.
stored(Module, Constraint) :-
    ( is_head(Constraint) -> functor(Constraint, Name, Arity), functor(Head, Name, Arity) ; true ),
    declared(Tag, Key, Module, Head-Position, _),
    existing_store(Key, Store),
    arg(Position, Store, bag(Suspensions, _)),
    member(s(Tag, _, Constraint, _, _, _), Suspensions).

'$attributes':stored_goals(Goals) :-
    '$global_value'('$chr', _),
    all_stored(Goals).

all_stored(Goals) :-
    \+ '$flag_is'(chr_toplevel_show_store, false),
    findall(in(Key, Module, Position), declared(_, Key, Module, _-Position, _), Bags),
    foldl(bag_goals, Bags, Goals, []).

bag_goals(in(Key, Module, Position), Goals, Rest) :-
    (   existing_store(Key, Store)
    ->  arg(Position, Store, bag(Suspensions, _)),
        living(Suspensions, Living),
        foldl(suspension_goal(Module), Living, Goals, Rest)
    ;   Goals = Rest
    ).

suspension_goal(Module, s(_, _, Constraint, _, _, _), [Goal|Goals], Goals) :-
    ( Module == user -> Goal = Constraint ; Goal = Module:Constraint ).
