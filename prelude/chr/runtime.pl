% runtime.pl: what compiled rules call. For suspensions and bags, see store.pl.
%
% The clauses of a program are open to clause/2, so they reach this file through its face, and
% hold no private name.
%
% A partner is looked for by a key: those parts of it that the heads matched so far determine. A
% ground key is looked up in a hash table, and any other among the constraints of a variable in it.
%
%     index(Buckets, Size, Room, Loose, Bag, Number)
%
% A bucket is a bag, or unbound. Room counts the insertions until the size is reviewed. Loose counts
% the constraints whose key is not ground yet. A binding may make one match before it is woken, so
% the whole Bag is searched while there are any. Number is this index's place among the Hashes.
:- module(chr_runtime,
          [ store/2, insert/3, insert_ground/3, remove/2, hash/2, index/3, unindex/2, reindex/3,
            bucket/3, watching/2, first_time/3, enter_guard/2, leave_guard/1, check_type/4,
            traced/3, trace_rule/5
          ]).
:- import_only.

:- use_module(chr_store).
:- use_module(chr_tracer).
:- use_module(chr_types).

:- meta_predicate traced(+, +, 0).

store(Key, Store) :-
    (   '$global_value'('$chr', stores(_, [Key-Latest|_]))
    ->  Store = Latest
    ;   current_store(Key, Store)
    ).

% Bags.

% insert(+Suspension, +Bag, +Clock): gives it its Id and Kind.
insert(Suspension, Bag, Clock) :-
    Suspension = s(_, Id, Constraint, Kind, _, _),
    Clock = clock(Last, _),
    Id is Last + 1,
    setarg(1, Clock, Id),
    Bag = bag(Others, _),
    setarg(1, Bag, [Suspension|Others]),
    term_variables(Constraint, Variables),
    (   Variables == []
    ->  Kind = ground
    ;   Kind = open,
        watch_all(Variables, Suspension, Clock)
    ).

insert_ground(Suspension, Bag, Clock) :-
    Suspension = s(_, Id, _, ground, _, _),
    Clock = clock(Last, _),
    Id is Last + 1,
    setarg(1, Clock, Id),
    Bag = bag(Others, _),
    setarg(1, Bag, [Suspension|Others]).

remove(Suspension, Bag) :-
    setarg(1, Suspension, dead),
    note_death(Bag).

note_death(Bag) :-
    Bag = bag(Suspensions, Credit),
    (   Suspensions = [s(dead, _, _, _, _, _)|Others]
    ->  from_first_living(Others, Rest),
        setarg(1, Bag, Rest)
    ;   Credit > 0
    ->  Less is Credit - 1,
        setarg(2, Bag, Less)
    ;   living(Suspensions, Living),
        length(Living, Count),
        Fresh is Count // 4 + 1,
        setarg(1, Bag, Living),
        setarg(2, Bag, Fresh)
    ).

from_first_living(Suspensions, Rest) :-
    (   Suspensions = [s(dead, _, _, _, _, _)|Others]
    ->  from_first_living(Others, Rest)
    ;   Rest = Suspensions
    ).

% Indexes. A Hash is unbound for a key that is not ground.

hash(Key, Hash) :-
    term_hash(Key, Hash).

% index(?Hash, +Suspension, +Index): the suspension is in its bag already.
index(Hash, Suspension, Index) :-
    Index = index(Buckets, Size, Room, Loose, _, _),
    (   var(Hash)
    ->  More is Loose + 1,
        setarg(4, Index, More)
    ;   add_to_bucket(Hash, Suspension, Buckets, Size),
        (   Room > 0
        ->  Less is Room - 1,
            setarg(3, Index, Less)
        ;   review_size(Index)
        )
    ).

add_to_bucket(Hash, Suspension, Buckets, Size) :-
    Position is Hash mod Size + 1,
    arg(Position, Buckets, Bucket),
    (   var(Bucket)
    ->  Bucket = bag([Suspension], 1)
    ;   Bucket = bag(Others, _),
        setarg(1, Bucket, [Suspension|Others])
    ).

review_size(Index) :-
    Index = index(_, Size, _, _, bag(Suspensions, _), Number),
    length(Suspensions, Count),
    (   Count * 2 < Size
    ->  setarg(3, Index, Size)
    ;   Larger is Count * 4 + 1,
        functor(Buckets, buckets, Larger),
        reverse(Suspensions, Oldest),
        fill(Oldest, Number, Buckets, Larger),
        setarg(1, Index, Buckets),
        setarg(2, Index, Larger),
        setarg(3, Index, Larger)
    ).

fill([], _, _, _).
fill([Suspension|Suspensions], Number, Buckets, Size) :-
    Suspension = s(Tag, _, _, _, _, Hashes),
    arg(Number, Hashes, Hash),
    ( Tag \== dead, nonvar(Hash) -> add_to_bucket(Hash, Suspension, Buckets, Size) ; true ),
    fill(Suspensions, Number, Buckets, Size).

unindex(Hash, Index) :-
    Index = index(Buckets, Size, _, Loose, _, _),
    (   var(Hash)
    ->  Less is Loose - 1,
        setarg(4, Index, Less)
    ;   Position is Hash mod Size + 1,
        arg(Position, Buckets, Bucket),
        note_death(Bucket)
    ).

% reindex(?Hash, +Suspension, +Index): it was loose, and has been woken.
reindex(Hash, Suspension, Index) :-
    (   var(Hash)
    ->  true
    ;   unindex(_, Index),
        Index = index(Buckets, Size, _, _, _, _),
        Position is Hash mod Size + 1,
        arg(Position, Buckets, Bucket),
        (   var(Bucket)
        ->  Bucket = bag([Suspension], 1)
        ;   Bucket = bag(Others, _),
            by_age(Others, Suspension, Suspensions),
            setarg(1, Bucket, Suspensions)
        ),
        Index = index(_, _, Room, _, _, _),
        ( Room > 0 -> Less is Room - 1, setarg(3, Index, Less) ; review_size(Index) )
    ).

by_age(Others, Suspension, Suspensions) :-
    (   Others = [Other|Older],
        arg(2, Other, OtherId),
        arg(2, Suspension, Id),
        OtherId > Id
    ->  Suspensions = [Other|Rest],
        by_age(Older, Suspension, Rest)
    ;   Suspensions = [Suspension|Others]
    ).

bucket(Hash, index(Buckets, Size, _, Loose, Bag, _), Suspensions) :-
    (   Loose == 0
    ->  Position is Hash mod Size + 1,
        arg(Position, Buckets, Bucket),
        ( var(Bucket) -> Suspensions = [] ; Bucket = bag(Suspensions, _) )
    ;   Bag = bag(Suspensions, _)
    ).

% Variables. The attribute is watch(Suspensions, Credit, Clock). That of a copied variable has a
% copy of the Clock, and counts for nothing, since its constraints are not in the store.

watch_of(Variable, Clock, Watch) :-
    get_attr(Variable, chr_runtime, Watch),
    Watch = watch(_, _, Own),
    same_term(Own, Clock).

watch_all([], _, _).
watch_all([Variable|Variables], Suspension, Clock) :-
    (   watch_of(Variable, Clock, Watch)
    ->  Watch = watch(Others, Credit, _),
        (   Credit > 0
        ->  Less is Credit - 1,
            setarg(1, Watch, [Suspension|Others]),
            setarg(2, Watch, Less)
        ;   living(Others, Living),
            set_watch(Variable, [Suspension|Living], Clock)
        )
    ;   put_attr(Variable, chr_runtime, watch([Suspension], 4, Clock))
    ),
    watch_all(Variables, Suspension, Clock).

set_watch(Variable, Suspensions, Clock) :-
    length(Suspensions, Count),
    Credit is Count // 2 + 4,
    put_attr(Variable, chr_runtime, watch(Suspensions, Credit, Clock)).

% watching(+Key, -Suspensions): all that can have this Key, which is not ground.
watching(Key, Suspensions) :-
    ( var(Key) -> Variable = Key ; term_variables(Key, [Variable|_]) ),
    (   '$global_value'('$chr', stores(Clock, _)),
        watch_of(Variable, Clock, Watch)
    ->  Watch = watch(Suspensions, _, _)
    ;   Suspensions = []
    ).

attr_unify_hook(watch(Suspensions, _, Own), Value) :-
    (   clock(Clock),
        same_term(Own, Clock),
        \+ '$global_value'('$chr_guard', true)
    ->  living(Suspensions, Living),
        term_variables(Value, Variables),
        maplist(inherit(Living, Clock), Variables),
        (   var(Value)
        ->  watching(Value, Affected)
        ;   Affected = Living
        ),
        sort(Affected, Ordered),    % By declaration, and then the oldest first.
        wake_all(Ordered)
    ;   true
    ).

inherit(Suspensions, Clock, Variable) :-
    ( watch_of(Variable, Clock, watch(Own, _, _)) -> living(Own, Living) ; Living = [] ),
    append(Suspensions, Living, Both),
    sort(2, @>, Both, Merged),
    set_watch(Variable, Merged, Clock).

wake_all([]).
wake_all([Suspension|Suspensions]) :-
    arg(1, Suspension, Tag),
    (   Tag \== dead,
        declared(Tag, Key, Module, _, Waker)
    ->  store(Key, Store),
        call(Module:Waker, Suspension, Store)
    ;   true
    ),
    wake_all(Suspensions).

% An answer shows the whole store instead.
attribute_goals(_) --> [].

% first_time(?History, +Hash, +Firing): adds Firing to the propagation history, or fails if it is
% there. That is a tree with unbound leaves, in which the bits of Hash lead the way.
first_time(History, Hash, Firing) :-
    (   var(History)
    ->  History = fired(Firing, _, _)
    ;   History = fired(Other, Even, Odd),
        Other \== Firing,
        Rest is Hash >> 1,
        ( Hash /\ 1 =:= 0 -> first_time(Even, Rest, Firing) ; first_time(Odd, Rest, Firing) )
    ).

% Guards. One that binds a variable of the heads wakes no constraint, and does not hold.

enter_guard(Terms, Entry) :-
    term_variables(Terms, Variables),
    (   Variables == []
    ->  Entry = ground
    ;   ( '$global_value'('$chr_guard', Before) -> true ; Before = false ),
        Entry = open(Variables, Before),
        b_setval('$chr_guard', true)
    ).

leave_guard(ground).
leave_guard(open(Variables, Before)) :-
    term_variables(Variables, Left),
    Left == Variables,
    b_setval('$chr_guard', Before).

check_type(Value, Type, Module, Constraint) :-
    (   type_clash(Value, Type, Module, Expected, Culprit)
    ->  throw(error(type_error(Expected, Culprit), context(Constraint, 'CHR Runtime Type Error')))
    ;   true
    ).

traced(Port, Suspension, Goal) :-
    show_activation(Port, Suspension, Goal).

trace_rule(Name, Kept, Removed, Guard, Body) :-
    show_firing(Name, Kept, Removed, Guard, Body).
