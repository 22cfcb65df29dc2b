% search.pl: labeling/2, which tries values until every variable has one.
:- module(clpfd_search, [search/2, degree/2]).
:- import_only.

:- use_module(clpfd_domain).
:- use_module(clpfd_linear).
:- use_module(clpfd_store).

search(Options, Variables) :-
    must_be(list, Options),
    must_be(list, Variables),
    maplist(must_be_finite, Variables),
    (   Options == []
    ->  assign_all(Variables, leftmost, up, step)
    ;   search_with(Options, Variables)
    ).

search_with(Options, Variables) :-
    maplist(option_kind, Options, Kinds),
    pairs_keys_values(Pairs, Kinds, Options),
    maplist(setting(Pairs, Options), [selection-leftmost, order-up, branching-step],
            [Selection, Order, Branching]),
    convlist(objective, Options, Objectives),
    optimise(Objectives, assign_all(Variables, Selection, Order, Branching)).

must_be_finite(X) :-
    must_be_integral(X),
    bounds(X, Min, Max),
    ( integer(Min), integer(Max) -> true ; instantiation_error(X) ).

option_kind(Option, Kind) :-
    (   var(Option)
    ->  instantiation_error(Option)
    ;   member(Kind-Known, [ selection-[leftmost, ff, ffc, min, max], order-[up, down],
                             branching-[step, enum, bisect], objective-[min(_), max(_)] ]),
        memberchk(Option, Known)
    ->  true
    ;   domain_error(labeling_option, Option)
    ).

setting(Pairs, Options, Kind-Default, Setting) :-
    findall(Option, member(Kind-Option, Pairs), Given),
    (   Given == []
    ->  Setting = Default
    ;   Given = [Setting]
    ->  true
    ;   Given = [Same, Same|_]
    ->  domain_error(nonrepeating_labeling_options, Options)
    ;   domain_error(consistent_labeling_options, Options)
    ).

objective(min(Expression), Expression).
objective(max(Expression), -Expression).

% Gives the answers with the least cost, then those with the next least, and so on.
optimise([], Search) :-
    call(Search).
optimise([Objective|Objectives], Search) :-
    propagating(post_comparison(#=, Cost, Objective)),
    by_cost(Cost, Objectives, Search).

by_cost(Cost, Objectives, Search) :-
    cost_within(Search, Cost, inf, sup, First),
    least_cost(Search, Cost, 1, First, Least),
    (   Cost = Least,
        optimise(Objectives, Search)
    ;   Next is Least + 1,
        propagating(narrow(Cost, Next, sup)),
        by_cost(Cost, Objectives, Search)
    ).

% Asks for a cost that is lower by Gain, which doubles for as long as there is one.
least_cost(Search, Cost, Gain, Known, Least) :-
    Target is Known - Gain,
    (   cost_within(Search, Cost, inf, Target, Better)
    ->  Doubled is Gain * 2,
        least_cost(Search, Cost, Doubled, Better, Least)
    ;   Gain =:= 1
    ->  Least = Known
    ;   propagating(narrow(Cost, Target, sup)),
        least_cost(Search, Cost, 1, Known, Least)
    ).

cost_within(Search, Cost, Low, High, Found) :-
    findall(Cost, once(( propagating(narrow(Cost, Low, High)), Search, must_be(integer, Cost) )),
            [Found]).

assign_all([], _, _, _).
assign_all([First|Others], Selection, Order, Branching) :-
    (   integer(First)
    ->  assign_all(Others, Selection, Order, Branching)
    ;   Selection == leftmost
    ->  branch(Branching, Order, First),
        assign_all([First|Others], Selection, Order, Branching)
    ;   rank(Selection, First, Rank),
        choose(Others, Selection, First, Rank, Chosen, Open),
        branch(Branching, Order, Chosen),
        assign_all([First|Open], Selection, Order, Branching)
    ).

% Chosen is the first variable of the lowest rank. Open are those that have no value yet.
choose([], _, Chosen, _, Chosen, []).
choose([X|Xs], Selection, Best, Lowest, Chosen, Open) :-
    (   integer(X)
    ->  choose(Xs, Selection, Best, Lowest, Chosen, Open)
    ;   Open = [X|More],
        rank(Selection, X, Rank),
        (   ( integer(Rank) -> Rank < Lowest ; Rank @< Lowest )
        ->  choose(Xs, Selection, X, Rank, Chosen, More)
        ;   choose(Xs, Selection, Best, Lowest, Chosen, More)
        )
    ).

rank(ff, X, Size) :-
    get_attr(X, clpfd, Record),
    arg(1, Record, Domain),
    ( integer(Domain) -> Size is popcount(Domain) ; domain_size(Domain, Size) ).
rank(ffc, X, Size-Rank) :-
    size(X, Size),
    degree(X, Degree),
    Rank is -Degree.
rank(min, X, Min) :-
    bounds(X, Min, _).
rank(max, X, Rank) :-
    bounds(X, _, Max),
    Rank is -Max.

% The number of constraints that still involve X.
degree(X, Degree) :-
    (   get_attr(X, clpfd, fd(_, _, _, OnValue, OnBounds, OnDomain, _, _))
    ->  append([OnValue, OnBounds, OnDomain], Watchers),
        exclude(is_spent, Watchers, Live),
        length(Live, Degree)
    ;   Degree = 0
    ).

is_spent(differs(Y, _)) :- integer(Y).
is_spent(apart(Y, _)) :- integer(Y).
is_spent(propagator(Shared)) :- is_spent(Shared).
is_spent(propagator(retired, _)).

branch(step, Order, X) :-
    ( Order == up -> bounds(X, Value, _) ; bounds(X, _, Value) ),
    begin(Queue, State),
    ( assign(X, Value) ; exclude_value(X, Value) ),
    finish(Queue, State).
branch(enum, Order, X) :-
    domain(X, Domain),
    begin(Queue, State),
    domain_value(Order, Domain, Value),
    assign(X, Value),
    finish(Queue, State).
branch(bisect, Order, X) :-
    bounds(X, Min, Max),
    Middle is min((Min + Max) // 2, Max - 1),
    Next is Middle + 1,
    begin(Queue, State),
    (   Order == up
    ->  ( narrow(X, Min, Middle) ; narrow(X, Next, Max) )
    ;   ( narrow(X, Next, Max) ; narrow(X, Min, Middle) )
    ),
    finish(Queue, State).
