% library(chr): what each kind of rule does, and random programs against brute force.
:- use_module(library(chr)).

:- chr_type colour ---> red ; mix(colour, colour).
:- chr_constraint leq/2, gcd/1, item/1, pair/2, lazy/1, eager/1, met/1, one/1, ready/1, choose/1,
                  paint(?colour), cell/2, ask/2, path/3, edge/3.

leq(X, X) <=> true.
leq(X, Y), leq(Y, X) <=> X = Y.
leq(X, Y) \ leq(X, Y) <=> true.
leq(X, Y), leq(Y, Z) ==> leq(X, Z).

gcd(0) <=> true.
step @ gcd(N) \ gcd(M) <=> N =< M | L is M - N, gcd(L).

item(X), item(Y) ==> pair(X, Y).
lazy(X) # Id, eager(X) ==> met(X) pragma passive(Id).
one(X) <=> X = 1 | met(one).
ready(X) <=> nonvar(X) | met(X).
choose(List) <=> member(X, List), met(X).
cell(at(X, _), Value) \ ask(X, Answer) <=> Answer = Value.

path(X, Y, Short) \ path(X, Y, Long) <=> Short =< Long | true.
edge(X, Y, Length) ==> path(X, Y, Length).
edge(X, Y, First), path(Y, Z, Rest) ==> Length is First + Rest, path(X, Z, Length).

store(Constraints) :- findall(Constraint, find_chr_constraint(Constraint), Constraints).
all_met(Values) :- findall(Value, find_chr_constraint(met(Value)), Values).

% Random programs. Each constraint has a serial number, and each firing is logged with those.

random_head(Variables, Serial, Head) :-
    random_member(Name, [a, b]),
    maplist(random_argument([1, f(_)|Variables]), [X, Y]),
    Head =.. [Name, Serial, X, Y].

random_argument(Choices, Argument) :-
    random_member(Chosen, Choices),
    ( maybe(0.15) -> Argument = f(Chosen) ; Argument = Chosen ).

random_rule(Number, rule(Number, Kept, Removed, Serials)) :-
    random_between(1, 3, Count),
    length(Serials, Count),
    maplist(random_head([_, _, _]), Serials, Heads),
    findall(Size, ( between(0, Count, Size) ; Size = Count ), Sizes),
    random_member(Size, Sizes),
    length(Kept, Size),
    append(Kept, Removed, Heads).

rule_term(rule(Number, Kept, Removed, Serials), Term) :-
    Body = user:log(Number-Serials),
    ( comma_list(Left, Kept) -> true ; true ),
    ( comma_list(Right, Removed) -> true ; true ),
    (   Removed == []
    ->  Term = (Left ==> Body)
    ;   Kept == []
    ->  Term = (Right <=> Body)
    ;   Term = (Left \ Right <=> Body)
    ).

comma_list(Goal, [Goal]) :- !.
comma_list((First, Others), [First|Rest]) :- comma_list(Others, Rest).

log(Firing) :- b_getval(firings, Earlier), b_setval(firings, [Firing|Earlier]).

load_rules(Rules) :-
    maplist(rule_term, Rules, Terms),
    with_output_to(string(Text),
                   forall(member(Term, [ (:- style_check(-singleton)),
                                         (:- chr_constraint a/3, b/3)|Terms ]),
                          format("~k.~n", [Term]))),
    setup_call_cleanup(open_string(Text, Stream),
                       load_files(random_rules:random_rules, [stream(Stream)]),
                       close(Stream)).

% The heads match the constraints, and bind nothing in them.
fits(rule(_, Kept, Removed, Serials), Constraints, Found) :-
    append(Kept, Removed, Heads),
    foldl([_, Chosen, Before, After]>>select(Chosen, Before, After), Heads, Tuple, Constraints, _),
    subsumes_term(Heads, Tuple),
    same_length(Serials, Found),
    maplist(arg(1), Tuple, Found).

% Each firing was allowed when it happened, and none is left to do.
agrees(Seed) :-
    set_random(seed(Seed)),
    maplist(random_rule, [1, 2, 3], Rules),
    load_rules(Rules),
    numlist(1, 14, Serials),
    maplist(random_head([2, A, B, C]), Serials, Posted),
    b_setval(firings, []),
    length(Early, 9),
    append(Early, Late, Posted),
    maplist(post, Early),
    random_member(Binding, [A = B, A = 1, A-B = 2-2, A-B = f(C)-f(1), true]),
    call(Binding),
    maplist(post, Late),
    ( maybe -> C = 2 ; true ),
    findall(Serial, ( current_chr_constraint(random_rules:Left), arg(1, Left, Serial) ), Stored),
    b_getval(firings, Latest),
    is_set(Latest),
    reverse(Latest, Firings),
    copy_term_nat(Posted, Plain),
    foldl(replay(Rules), Firings, Plain, Remaining),
    maplist(arg(1), Remaining, Expected),
    msort(Stored, Expected),
    forall(( member(Rule, Rules), fits(Rule, Remaining, Found) ),
           ( arg(1, Rule, Number), memberchk(Number-Found, Firings) )).

post(Constraint) :- call(random_rules:Constraint).

replay(Rules, Number-Serials, Before, After) :-
    nth1(Number, Rules, Rule),
    once(fits(Rule, Before, Serials)),
    Rule = rule(_, Kept, _, _),
    same_length(Kept, Staying),
    append(Staying, Gone, Serials),
    exclude(has_serial(Gone), Before, After).

has_serial(Serials, Constraint) :- arg(1, Constraint, Serial), memberchk(Serial, Serials).

random_edge(edge(X, Y, Length)) :- maplist(random_between(1, 6), [X, Y, Length]).

walk(Edges, X, Z, Length) :-
    member(edge(X, Y, First), Edges),
    (   Y-First = Z-Length
    ;   exclude(subsumes_term(edge(X, _, _)), Edges, Others),
        walk(Others, Y, Z, Rest),
        Length is First + Rest
    ).

shortest_paths_agree(Seed) :-
    set_random(seed(Seed)),
    length(Edges, 12),
    maplist(random_edge, Edges),
    maplist(call, Edges),
    setof(X-Y-Length, find_chr_constraint(path(X, Y, Length)), Found),
    setof(X-Y-Least, aggregate(min(Each), walk(Edges, X, Y, Each), Least), Found).

:- begin_tests(chr).

test(a_cycle_collapses, Store == []) :- leq(A, B), leq(B, C), leq(C, A), A == C, store(Store).
test(a_binding_wakes) :- leq(A, B), leq(B, C), leq(C, D), D = A, A == B.
test(simpagation_keeps_one, Store == [gcd(3)]) :- gcd(9), gcd(6), store(Store).
test(the_order_is_the_refined_one, Pairs == [1-3, 2-3, 3-1, 3-2, 1-2, 2-1]) :-
    item(1), item(2), item(3),
    findall(X-Y, find_chr_constraint(pair(X, Y)), Pairs).
test(propagation_is_not_repeated_on_waking, Count == 2) :-
    item(X), item(Y), X = 1, Y = 2,
    aggregate_all(count, find_chr_constraint(pair(_, _)), Count).
test(a_passive_head_starts_nothing, Met == [2]) :-
    eager(1), lazy(1), lazy(2), eager(2), all_met(Met).
test(a_guard_may_not_bind, Met == []) :- one(X), var(X), all_met(Met).
test(a_guard_is_tried_again, Met == [one]) :- one(X), X = 1, all_met(Met).
test(a_copy_wakes_nothing, Met == []) :- ready(X), copy_term(X, Copy), Copy = 1, all_met(Met).
test(backtracking_restores_the_store, all(Met == [[a], [b]])) :- choose([a, b]), all_met(Met).
test(a_part_of_an_argument_is_a_key, Answer == b) :-
    cell(at(1, 1), a), cell(nowhere, c), cell(Place, b), ask(2, Answer), Place = at(2, 2).
test(an_index_grows, Answers == Keys) :-
    numlist(1, 500, Keys),
    maplist([Key]>>cell(at(Key, 0), Key), Keys),
    maplist(ask, Keys, Answers).
test(a_type_is_checked, error(type_error(colour, green))) :- paint(mix(red, green)).
test(a_type_is_checked_on_waking, error(type_error(colour, 1))) :- paint(mix(_, X)), X = 1.
test(the_store_is_shown, Text == "gcd(4)\n") :-
    gcd(4), with_output_to(string(Text), chr_show_store(user)).
test(a_leash_is_checked, error(_)) :- chr_leash([sideways]).
test(random_programs_fire_what_they_should, Wrong == []) :-
    findall(Seed, ( between(1, 200, Seed), \+ agrees(Seed) ), Wrong).
test(shortest_paths_are_those_of_a_search, Wrong == []) :-
    findall(Seed, ( between(1, 40, Seed), \+ shortest_paths_agree(Seed) ), Wrong).

:- end_tests(chr).
