% store.pl: constrained variables, and the queue that carries a change to all that it affects.
%
% A variable's attribute is changed in place, and backtracking restores it:
%
%     fd(Domain, Min, Max, OnValue, OnBounds, OnDomain, Effort, _)
%
% The last argument keeps the term from being ground, so that no copy shares it. It is put_off(_)
% while a change waits in backlog.pl. The three lists say what to do when the variable gets a value,
% loses a bound, or loses any value. The last two hold propagator(State, Constraint) terms, which
% wait in the queue for their turn. OnValue also has the disequalities, which are so cheap that they
% run at once:
%
%     propagator(Propagator)  a propagator, wrapped so that indexing tells it from the others
%     differs(Y, Offset)      Y is not this variable plus Offset
%     apart(Y, Distance)      Y is not at that Distance from this variable
%     among(Before, After)    the other members of an all_different/1 list
:- module(clpfd_store,
          [ record/2, domain/2, bounds/3, size/2, must_be_integral/1, restrict/2, narrow/3,
            exclude_value/2, exclude_from_all/2, add_watcher/3, post/2, post/3, retire/1,
            assign/2, propagating/1, begin/2, finish/2, unified/2, current_round/1, pass_on/1,
            schedule/1
          ]).
:- import_only.

:- use_module(clpfd_backlog).
:- use_module(clpfd_cumulative).
:- use_module(clpfd_distinct).
:- use_module(clpfd_domain).
:- use_module(clpfd_functions).
:- use_module(clpfd_globals).
:- use_module(clpfd_linear).
:- use_module(clpfd_logic).

:- meta_predicate propagating(0).

record(Variable, Record) :-
    (   get_attr(Variable, clpfd, Found)
    ->  Record = Found
    ;   var(Variable)
    ->  Record = fd([inf-sup], inf, sup, [], [], [], 0-0, _),
        put_attr(Variable, clpfd, Record)
    ;   type_error(integer, Variable)
    ).

must_be_integral(Term) :-
    ( var(Term) -> true ; integer(Term) -> true ; type_error(integer, Term) ).

domain(X, Domain) :-
    (   integer(X)
    ->  ( X >= 0, X < 60 -> Domain is 1 << X ; Domain = [X-X] )
    ;   get_attr(X, clpfd, Record)
    ->  arg(1, Record, Domain)
    ;   record(X, fd(Domain, _, _, _, _, _, _, _))
    ).

bounds(X, Min, Max) :-
    (   integer(X)
    ->  Min = X, Max = X
    ;   get_attr(X, clpfd, Record)
    ->  Record = fd(_, Min, Max, _, _, _, _, _)
    ;   Min = inf, Max = sup
    ).

size(X, Size) :-
    domain(X, Domain),
    domain_size(Domain, Size).

% Narrowing. These run only inside propagating/1.

restrict(X, Allowed) :-
    (   integer(X)
    ->  contains(Allowed, X)
    ;   get_attr(X, clpfd, Record)
    ->  arg(1, Record, Old),
        domain_intersection(Old, Allowed, New),
        ( New == Old -> true ; update(X, Record, New) )
    ;   record(X, _),
        restrict(X, Allowed)
    ).

narrow(X, Low, High) :-
    (   integer(X)
    ->  ( integer(Low) -> Low =< X ; Low == inf ),
        ( integer(High) -> X =< High ; High == sup )
    ;   get_attr(X, clpfd, Record)
    ->  Record = fd(_, Min, Max, _, _, _, _, _),
        (   integer(Min), integer(Max)
        ->  ( integer(Low) -> From is max(Low, Min) ; Low == inf, From = Min ),
            ( integer(High) -> To is min(High, Max) ; High == sup, To = Max ),
            From =< To,
            ( From =:= Min, To =:= Max -> true ; clip(X, Record, From, To) )
        ;   greater(Low, Min, From),
            lesser(High, Max, To),
            at_most(From, To),
            ( From == Min, To == Max -> true ; clip(X, Record, From, To) )
        )
    ;   record(X, _),
        narrow(X, Low, High)
    ).

clip(X, Record, From, To) :-
    arg(1, Record, Old),
    (   integer(Old)
    ->  New is (Old >> From << From) - (Old >> To >> 1 << To << 1),
        New > 0,
        ( (New >> From) /\ 1 =:= 1 -> Min = From ; Min is lsb(New) ),
        ( New >> To =:= 1 -> Max = To ; Max is msb(New) ),
        update_mask(X, Record, New, Min, Max)
    ;   clipped(Old, From, To, New),
        update(X, Record, New)
    ).

exclude_value(X, Value) :-
    (   integer(X)
    ->  X =\= Value
    ;   get_attr(X, clpfd, Record)
    ->  Record = fd(Old, Min, Max, _, _, OnDomain, _, _),
        (   integer(Old)
        ->  (   Value >= Min, Value =< Max, (Old >> Value) /\ 1 =:= 1
            ->  New is Old - (1 << Value),
                (   Value =:= Min
                ->  Least is lsb(New),
                    update_mask(X, Record, New, Least, Max)
                ;   Value =:= Max
                ->  Greatest is msb(New),
                    update_mask(X, Record, New, Min, Greatest)
                ;   setarg(1, Record, New),
                    schedule(OnDomain)
                )
            ;   true
            )
        ;   without(Old, Value, Intervals)
        ->  intervals_domain(Intervals, New),
            update(X, Record, New)
        ;   true
        )
    ;   record(X, _),
        exclude_value(X, Value)
    ).

% As X = Value, but what follows from it may be left in the queue.
assign(X, Value) :-
    (   get_attr(X, clpfd, Record),
        '$bind_quietly'(X, clpfd, Value)
    ->  arg(1, Record, Domain),
        contains(Domain, Value),
        valued(Record, Value)
    ;   X = Value
    ).

% update(+X, +Record, +Domain): Domain is smaller than the one in Record.
update(X, Record, Domain) :-
    Record = fd(_, OldMin, OldMax, _, OnBounds, OnDomain, _, _),
    domain_bounds(Domain, Min, Max),
    (   Min == Max
    ->  settle(X, Record, Min)
    ;   setarg(1, Record, Domain),
        ( Min == OldMin -> true ; setarg(2, Record, Min) ),
        ( Max == OldMax -> true ; setarg(3, Record, Max) ),
        ( Min == OldMin, Max == OldMax -> Affected = [] ; Affected = OnBounds ),
        (   integer(OldMin), integer(OldMax)
        ->  Waits = false
        ;   Affected == [], OnDomain == []
        ->  Waits = false
        ;   stays_infinite(OldMin, OldMax, Min, Max)
        ->  put_off(Record, Waits)
        ;   note_bounded(Record),
            Waits = false
        ),
        (   Waits == false,
            (   integer(Min), integer(Max), Max - Min =< 10000000
            ->  true
            ;   is_worth_telling(Record, Min, Max)
            )
        ->  schedule(Affected, OnDomain)
        ;   true
        )
    ).

% The commonest update: the domain was a mask, and has lost a bound.
update_mask(X, Record, Mask, Min, Max) :-
    (   Min =:= Max
    ->  settle(X, Record, Min)
    ;   Record = fd(_, OldMin, OldMax, _, OnBounds, OnDomain, _, _),
        setarg(1, Record, Mask),
        ( Min =:= OldMin -> true ; setarg(2, Record, Min) ),
        ( Max =:= OldMax -> true ; setarg(3, Record, Max) ),
        schedule(OnBounds, OnDomain)
    ).

settle(X, Record, Value) :-
    ( '$bind_quietly'(X, clpfd, Value) -> true ; del_attr(X, clpfd), X = Value ),
    valued(Record, Value).

stays_infinite(OldMin, OldMax, Min, Max) :-
    (   Max == sup
    ->  ( Min == inf -> true ; integer(OldMin) )
    ;   Min == inf,
        integer(OldMax)
    ).

% Tells the watchers of a change that was put off. All that follows runs ahead of the queue.
pass_on(fd(_, _, _, _, OnBounds, OnDomain, _, _)) :-
    begin(Queue, State),
    Queue = queue(_, Waiting, _, Batch),
    setarg(2, Queue, []),
    setarg(4, Queue, []),
    schedule(OnBounds, OnDomain),
    finish(Queue, State),
    setarg(2, Queue, Waiting),
    setarg(4, Queue, Batch).

% X #> Y, Y #> X would raise each other's bounds for ever. So the changes to a vast domain are
% passed on only so often in one round of propagation. No wrong answer comes of that, since every
% constraint is checked when its variables get their values.
is_worth_telling(Record, Min, Max) :-
    (   integer(Min), integer(Max)
    ->  spend_effort(Record, 1000)
    ;   ( integer(Min) -> End = Min ; integer(Max) -> End = Max ; End = 0 ),
        msb(abs(End) + 1) < 4096,
        spend_effort(Record, 50)
    ).

spend_effort(Record, Limit) :-
    current_round(Round),
    arg(7, Record, Last-Spent),
    ( Last == Round -> Spent < Limit, Now is Spent + 1 ; Now = 1 ),
    setarg(7, Record, Round-Now).

current_round(Round) :-
    b_getval('$clpfd_queue', queue(_, _, Round, _)).

valued(fd(_, _, _, OnValue, OnBounds, OnDomain, _, _), Value) :-
    tell_value(OnValue, Value),
    schedule(OnBounds, OnDomain).

tell_value([], _).
tell_value([Watcher|Watchers], Value) :-
    tell(Watcher, Watchers, Value).

tell(differs(Y, Offset), Watchers, Value) :-
    Taken is Value + Offset,
    ( integer(Y) -> Y =\= Taken ; exclude_value(Y, Taken) ),
    tell_value(Watchers, Value).
tell(apart(Y, Distance), Watchers, Value) :-
    (   integer(Y)
    ->  abs(Y - Value) =\= Distance
    ;   Below is Value - Distance,
        Above is Value + Distance,
        exclude_value(Y, Below),
        exclude_value(Y, Above)
    ),
    tell_value(Watchers, Value).
tell(among(Before, After), Watchers, Value) :-
    exclude_from_all(Before, Value),
    exclude_from_all(After, Value),
    tell_value(Watchers, Value).
tell(propagator(Shared), Watchers, Value) :-
    schedule([Shared]),
    tell_value(Watchers, Value).

exclude_from_all([], _).
exclude_from_all([X|Xs], Value) :-
    (   integer(X)
    ->  X =\= Value,
        exclude_from_all(Xs, Value)
    ;   exclude_value(X, Value),
        exclude_from_all(Xs, Value)
    ).

% unified(+Record, +Other): the program has unified the variable that had Record with Other.
unified(Record, Other) :-
    arg(1, Record, Domain),
    (   integer(Other)
    ->  contains(Domain, Other),
        begin(Queue, State),
        valued(Record, Other),
        finish(Queue, State)
    ;   record(Other, Kept),
        propagating(merge(Record, Kept, Other))
    ).

merge(Record, Kept, X) :-
    maplist(merge_watchers(Record, Kept), [4, 5, 6]),
    Record = fd(Domain, _, _, OnValue, OnBounds, OnDomain, _, _),
    maplist(recheck(X), OnValue),
    maplist(recheck(X), OnBounds),
    maplist(recheck(X), OnDomain),
    restrict(X, Domain),
    Kept = fd(_, _, _, _, AllOnBounds, AllOnDomain, _, _),
    schedule(AllOnBounds, AllOnDomain).

merge_watchers(Record, Kept, Position) :-
    arg(Position, Record, Added),
    arg(Position, Kept, Old),
    append(Added, Old, All),
    setarg(Position, Kept, All).

% A constraint may now have the same variable in two places.
recheck(X, Watcher) :-
    (   Watcher = differs(Y, 0)
    ->  X \== Y
    ;   Watcher = among(Before, After)
    ->  \+ ( ( member(Y, Before) ; member(Y, After) ), Y == X )
    ;   Watcher = propagator(Shared)
    ->  recheck(X, Shared)
    ;   Watcher = propagator(State, Constraint),
        State \== retired,
        restated(Constraint, Goal)
    ->  retire(Watcher),
        call(Goal)
    ;   true
    ).

restated(linear(Relation, Terms, Constant), post_linear(Relation, Terms, Constant)).
restated(offset(X, Y, Offset), post_linear(=, [1*Y, -1*X], Offset)).
restated(mirror(X, Y, Sum), post_linear(=, [-1*X, -1*Y], Sum)).
restated(reified(Relation, Terms, Constant, Truth, Shown),
         post_reified(Relation, Terms, Constant, Truth, Shown)).

% Propagators.

% post(+Event, +Constraint): runs Constraint now, and after each Event of one of its variables.
post(Event, Constraint) :-
    post(Event, Constraint, Constraint).

% As post/2, but only the variables of Watched stand for integers.
post(Event, Watched, Constraint) :-
    Propagator = propagator(idle, Constraint),
    ( Event == value -> Watcher = propagator(Propagator) ; Watcher = Propagator ),
    term_variables(Watched, Variables),
    watch_all(Variables, Event, Watcher),
    schedule([Propagator]),
    note_posted(Propagator, Variables).

watch_all([], _, _).
watch_all([X|Xs], Event, Watcher) :-
    add_watcher(Event, X, Watcher),
    watch_all(Xs, Event, Watcher).

add_watcher(Event, X, Watcher) :-
    event_position(Event, Position),
    record(X, Record),
    arg(Position, Record, Watchers),
    setarg(Position, Record, [Watcher|Watchers]).

event_position(value, 4).
event_position(bounds, 5).
event_position(domain, 6).

% A propagator that can do no more is never run or shown again.
retire(Propagator) :-
    setarg(1, Propagator, retired).

schedule(Propagators) :-
    schedule(Propagators, []).

% schedule(+Propagators, +Others): queues those of both lists that are idle. The queue is fetched
% only if there is one, and changed only once.
schedule([], Others) :-
    ( Others == [] -> true ; schedule(Others, []) ).
schedule([Propagator|Propagators], Others) :-
    Propagator = propagator(State, _),
    (   State == idle
    ->  setarg(1, Propagator, queued),
        b_getval('$clpfd_queue', Queue),
        arg(2, Queue, Waiting),
        enqueue(Propagators, Others, [Propagator|Waiting], Queue)
    ;   schedule(Propagators, Others)
    ).

enqueue([], Others, Waiting, Queue) :-
    ( Others == [] -> setarg(2, Queue, Waiting) ; enqueue(Others, [], Waiting, Queue) ).
enqueue([Propagator|Propagators], Others, Waiting, Queue) :-
    Propagator = propagator(State, _),
    (   State == idle
    ->  setarg(1, Propagator, queued),
        enqueue(Propagators, Others, [Propagator|Waiting], Queue)
    ;   enqueue(Propagators, Others, Waiting, Queue)
    ).

% propagating(:Goal): runs Goal, which narrows domains or posts constraints, and all that follows.
propagating(Goal) :-
    begin(Queue, State),
    call(Goal),
    finish(Queue, State).

% The queue is queue(State, Waiting, Round, Batch). Batch is being run, and Waiting comes next.
% A frozen goal may wake in the middle of that, so an inner call empties the queue as well.
begin(Queue, State) :-
    (   '$global_value'('$clpfd_queue', Queue),
        Queue = queue(State, _, Round, _)
    ->  (   State == busy
        ->  true
        ;   Next is Round + 1,
            setarg(1, Queue, busy),
            setarg(3, Queue, Next)
        )
    ;   State = idle,
        duplicate_term(queue(busy, [], 1, []), Queue),
        b_setval('$clpfd_queue', Queue)
    ).

finish(Queue, State) :-
    Queue = queue(_, Waiting, _, Batch),
    (   Batch \== []
    ->  run_first(Batch, Queue, State)
    ;   Waiting \== []
    ->  setarg(2, Queue, []),
        run_first(Waiting, Queue, State)
    ;   setarg(1, Queue, State)
    ).

run_first([Propagator|Rest], Queue, State) :-
    Propagator = propagator(Own, Constraint),
    setarg(4, Queue, Rest),
    (   Own == queued
    ->  setarg(1, Propagator, idle),
        run(Constraint, Propagator)
    ;   true
    ),
    finish(Queue, State).

run(linear(Relation, Terms, Constant), Self) :- run_linear(Relation, Terms, Constant, Self).
run(offset(X, Y, Offset), Self) :- run_offset(X, Y, Offset, Self).
run(mirror(X, Y, Sum), Self) :- run_mirror(X, Y, Sum, Self).
run(function(Expression, Z), Self) :- run_function(Expression, Z, Self).
run(partial(Expression, Z, Defined), Self) :- run_partial(Expression, Z, Defined, Self).
run(reified(Relation, Terms, Constant, Truth, _), Self) :-
    run_reified(Relation, Terms, Constant, Truth, Self).
run(membership(X, Domain, Truth), Self) :- run_membership(X, Domain, Truth, Self).
run(order(Order, X, Y), Self) :- run_order(Order, X, Y, Self).
run(distinct(Xs), _) :- run_distinct(Xs).
run(element(Index, List, Value), Self) :- run_element(Index, List, Value, Self).
run(tuple(Tuple, Rows), Self) :- run_tuple(Tuple, Rows, Self).
run(cardinality(Xs, Pairs), _) :- run_cardinality(Xs, Pairs).
run(custom(Constraint), Self) :- clpfd:run_propagator(Constraint, Self).
run(catch_up, _) :- catch_up.
run(circuit(Xs), _) :- run_circuit(Xs).
run(cumulative(Tasks, Limit), _) :- run_cumulative(Tasks, Limit).
