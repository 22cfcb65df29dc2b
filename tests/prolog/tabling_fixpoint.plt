% Seeded random programs give the same answers when tabled as by a naive fixpoint.
:- dynamic rule/3, known/3, constant/2.

% rule(Name, X-Y-Cost, Body) defines one of four relations. Some of the constants are large, and
% share their tails, so that they are stored as nodes.
random_program(Seed) :-
    set_random(seed(Seed)),
    abolish_all_tables,
    retractall(rule(_, _, _)),
    retractall(constant(_, _)),
    forall(between(1, 5, Number), ( random_constant(Number, C), assertz(constant(Number, C)) )),
    random_between(3, 12, Facts),
    forall(between(1, Facts, _), random_fact),
    random_between(2, 9, Rules),
    forall(between(1, Rules, _), random_rule).

random_constant(Number, Constant) :-
    First is 10 - Number,
    numlist(First, 38, Border),
    numlist(First, 90, Long),
    Big is 7 ** (2000 + Number),
    random_member(Constant, [Number, Border, Long, f(Long, "text", Long), Big]).

random_fact :-
    maplist(random_between(1), [4, 5, 5, 9], [Name, X, Y, Cost]),
    assertz(rule(Name, X-Y-Cost, [])).

random_rule :-
    maplist(random_between(1), [4, 4, 4, 4, 5], [Name, P, Q, R, Number]),
    random_member(Body, [[P-X-Y], [P-Y-X], [P-X-Z, Q-Z-Y], [P-Z-Y, Q-X-Z], [P-X-Y, Q-Y-_],
                         [P-X-Z, Q-Z-W, R-W-Y], [P-X-Number, Q-Number-Y]]),
    random_member(Add, [asserta, assertz]),
    call(Add, rule(Name, X-Y-1, Body)).

derive(Lookup, Name, X, Y, Cost) :-
    rule(Name, X-Y-Own, Body),
    foldl(add_cost(Lookup), Body, Own, Cost).

add_cost(Lookup, Name-X-Y, Before, After) :-
    call(Lookup, Name, X, Y, Cost),
    After is Before + Cost.

known_cost(Name, X, Y, Cost) :- known(Name, X-Y, Cost).

fixpoint(Old, Final) :-
    retractall(known(_, _, _)),
    forall(member(Name-Pair-Cost, Old), assertz(known(Name, Pair, Cost))),
    findall(Name-(X-Y)-Least, aggregate(min(C), derive(known_cost, Name, X, Y, C), Least), New),
    ( New == Old -> Final = Old ; fixpoint(New, Final) ).

:- table holds/3, cheapest(_, _, _, min).
holds(Name, A, B) :- encoded(X-Y, A-B, derive(plain_cost, Name, X, Y, _)).
cheapest(Name, A, B, Cost) :- encoded(X-Y, A-B, derive(moded_cost, Name, X, Y, Cost)).

plain_cost(Name, X, Y, 0) :- encoded(X-Y, A-B, holds(Name, A, B)).
moded_cost(Name, X, Y, Cost) :- encoded(X-Y, A-B, cheapest(Name, A, B, Cost)).

% Whichever of a number and its constant is bound gives the other, before and after Goal.
encoded(X-Y, A-B, Goal) :-
    maplist(translate, [X, Y], [A, B]),
    Goal,
    ( random(500) =:= 0 -> garbage_collect ; true ),
    maplist(translate, [X, Y], [A, B]).

translate(Number, Constant) :-
    ( var(Number), var(Constant) -> true ; constant(Number, Constant) ).

answers_are(Template, Goal, Expected) :-
    findall(Template, Goal, Answers),
    msort(Answers, Expected).

disagreement(Seed) :-
    between(1, 30, Seed),
    random_program(Seed),
    fixpoint([], Costs),
    pairs_keys(Costs, Facts),
    member(Start, [true, between(1, 5, X), between(1, 5, Y)]),
    abolish_all_tables,
    \+ ( answers_are(N-(X-Y), ( between(1, 4, N), Start, plain_cost(N, X, Y, _) ), Facts),
         answers_are(N-(X-Y)-C, ( between(1, 4, N), Start, moded_cost(N, X, Y, C) ), Costs)
       ).

:- begin_tests(tabling_fixpoint).

test(random_programs_agree_with_a_naive_fixpoint, all(Seed == [])) :-
    disagreement(Seed).

:- end_tests(tabling_fixpoint).
