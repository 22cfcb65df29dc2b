% Negation through loops: single cases, and seeded random programs against the alternating fixpoint.

:- dynamic clause_of/2, move/2.
:- table holds/1, spread/2, win/1, yes/0, no/0, either/0, some/1, stuck/0, ring/0, breaks/0.
:- table least(min).

% A program is a set of clause_of(Atom, Literals), with numbers for atoms.
holds(Atom) :- clause_of(Atom, Body), maplist(literal, Body).

literal(+Atom) :- holds(Atom).
literal(-Atom) :- tnot(holds(Atom)).
literal(unknown) :- undefined.

% The same program through open calls, so that a table has many answers and is read as it fills.
spread(Group, Atom) :- clause_of(Atom, Body), Group =:= Atom mod 3, maplist(open_literal, Body).

open_literal(+Atom) :- Group is Atom mod 3, spread(Group, Found), Found == Atom.
open_literal(-Atom) :- Group is Atom mod 3, tnot(spread(Group, Atom)).
open_literal(unknown) :- undefined.

random_program(Seed, Atoms) :-
    set_random(seed(Seed)),
    abolish_all_tables,
    retractall(clause_of(_, _)),
    random_between(2, 14, Size),
    numlist(1, Size, Ordered),
    random_permutation(Ordered, Atoms),
    Most is 3 * Size,
    random_between(Size, Most, Count),
    forall(between(1, Count, _),
           (   random_member(Head, Atoms),
               random_member(Length, [0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3]),
               length(Body, Length),
               maplist(random_literal(Atoms), Body),
               assertz(clause_of(Head, Body))
           )).

random_literal(Atoms, Literal) :-
    random_member(Atom, Atoms),
    ( random(40) =:= 0 -> Literal = unknown ; random_member(Literal, [+Atom, -Atom]) ).

% What follows if just the atoms of Assumed count as true under a negation.
consequences(Bound, Assumed, Known, Model) :-
    findall(Head, ( clause_of(Head, Body), maplist(granted(Bound, Assumed, Known), Body) ), Heads),
    sort(Heads, More),
    ( More == Known -> Model = Known ; consequences(Bound, Assumed, More, Model) ).

granted(_, _, Known, +Atom) :- memberchk(Atom, Known).
granted(_, Assumed, _, -Atom) :- \+ memberchk(Atom, Assumed).
granted(upper, _, _, unknown).

alternate(Known, True, Possible) :-
    consequences(upper, Known, [], Upper),
    consequences(lower, Upper, [], Lower),
    ( Lower == Known -> True-Possible = Lower-Upper ; alternate(Lower, True, Possible) ).

value(Goal, Value) :-
    (   call_delays(Goal, Condition)
    ->  ( Condition == true -> Value = true ; Value = undefined )
    ;   Value = false
    ).

disagrees(Seed) :-
    random_program(Seed, Atoms),
    alternate([], True, Possible),
    member(Atom, Atoms),
    (   memberchk(Atom, True)
    ->  Value-Opposite = true-false
    ;   memberchk(Atom, Possible)
    ->  Value-Opposite = undefined-undefined
    ;   Value-Opposite = false-true
    ),
    member(Goal-Expected, [ literal(+Atom)-Value, literal(-Atom)-Opposite,
                            open_literal(+Atom)-Value, open_literal(-Atom)-Opposite ]),
    \+ value(Goal, Expected).

win(Position) :- move(Position, Next), tnot(win(Next)).

cycle(Size) :-
    abolish_all_tables,
    retractall(move(_, _)),
    forall(between(1, Size, From), ( To is From mod Size + 1, assertz(move(From, To)) )).

yes :- tnot(no).
no :- tnot(yes).
either :- yes.
either :- undefined, no.
some(1) :- yes.
some(2).
some(f(_)) :- undefined.
stuck :- tnot(ring).
stuck.
ring :- tnot(stuck).
ring :- ring.
breaks :- tnot(breaks).
breaks :- throw(broken).
least(1) :- undefined.

:- begin_tests(well_founded).

test(random_programs_have_the_model_of_the_alternating_fixpoint, all(Seed == [])) :-
    between(1, 1500, Seed),
    once(disagrees(Seed)).
test(a_long_cycle_is_a_draw, Value == undefined) :-
    cycle(20000),
    value(win(1), Value).
test(one_way_out_decides_a_long_cycle, Values == [false, true]) :-
    cycle(20000),
    assertz(user:move(20000, out)),
    maplist(value, [win(1), win(2)], Values).
test(an_unfounded_loop_is_false, Values == [true, false]) :-
    maplist(value, [stuck, ring], Values).
test(each_answer_has_its_own_condition, all(Condition =@= [some(1), true, some(f(_))])) :-
    call_delays(some(_), Condition).
test(a_condition_shares_the_variables_of_its_answer, Condition == some(X)) :-
    once(( call_delays(some(X), Condition), X = f(_) )).
test(the_newest_delay_comes_first, Condition == (undefined, tnot(no), yes)) :-
    call_delays((yes, tnot(no), tnot(undefined)), Condition).
test(earlier_delays_are_left_out, Condition == true) :-
    yes,
    call_delays(some(2), Condition).
test(a_delay_outlives_its_table, Condition == undefined) :-
    call_delays((yes, abolish_all_tables), Condition).
test(a_delay_outlives_a_collection, Condition == yes) :-
    call_delays((yes, garbage_collect), Condition).
test(the_residual_program_has_all_that_is_needed,
     Clauses == [(either :- no, undefined ; yes), (no :- tnot(yes)), (yes :- tnot(no))]) :-
    call_residual_program(either, Found),
    msort(Found, Clauses).
test(an_open_call_has_a_residual_program, all(Size == [3, 0, 1])) :-
    abolish_all_tables,
    call_residual_program(some(_), Clauses),
    length(Clauses, Size).
test(an_exception_leaves_no_conditional_answer, all(Ball == [broken, broken])) :-
    between(1, 2, _),
    catch(breaks, Ball, true).
test(a_mode_refuses_a_condition, error(permission_error(aggregate, conditional_answer, least/1))) :-
    least(_).

:- end_tests(well_founded).
