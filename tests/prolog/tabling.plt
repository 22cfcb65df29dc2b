% Tabled predicates: their answers, their modes, and what happens to their tables.
:- dynamic edge/3, armed/0, ran/1.

:- table left/2, right/2, double/2, odd_walk/2, even_walk/2, two_ways/2.
left(X, Z) :- left(X, Y), edge(Y, Z, _).
left(X, Y) :- edge(X, Y, _).
right(X, Z) :- edge(X, Y, _), right(Y, Z).
right(X, Y) :- edge(X, Y, _).
double(X, Z) :- double(X, Y), double(Y, Z).
double(X, Y) :- edge(X, Y, _).
odd_walk(X, Y) :- edge(X, Y, _).
odd_walk(X, Z) :- even_walk(X, Y), edge(Y, Z, _).
even_walk(X, Z) :- edge(X, Y, _), odd_walk(Y, Z).
two_ways(X, Z) :- two_ways(X, Y), edge(Y, Z, Cost), Cost < 5.
two_ways(X, Z) :- two_ways(X, Y), edge(Y, Z, Cost), Cost >= 5.
two_ways(X, Y) :- edge(X, Y, _).
mutual(X, Y) :- odd_walk(X, Y).
mutual(X, Y) :- even_walk(X, Y), \+ odd_walk(X, Y).

:- table left_cost(_, _, min), right_cost(_, _, min), double_cost(_, _, min).
left_cost(X, Z, C) :- left_cost(X, Y, A), edge(Y, Z, B), C is A + B.
left_cost(X, Y, C) :- edge(X, Y, C).
right_cost(X, Z, C) :- edge(X, Y, A), right_cost(Y, Z, B), C is A + B.
right_cost(X, Y, C) :- edge(X, Y, C).
double_cost(X, Z, C) :- double_cost(X, Y, A), double_cost(Y, Z, B), C is A + B.
double_cost(X, Y, C) :- edge(X, Y, C).

random_graph(Seed, Size) :-
    set_random(seed(Seed)),
    abolish_all_tables,
    retractall(edge(_, _, _)),
    random_between(1, 10, Size),
    Most is 3 * Size,
    random_between(0, Most, Count),
    forall(between(1, Count, _),
           (   maplist(random_between(1), [Size, Size, 9], [From, To, Cost]),
               assertz(edge(From, To, Cost))
           )).

% Dijkstra's search, which gives Node-Cost for each node that one or more edges lead to.
searched(From, Costs) :-
    findall(Cost-To, edge(From, To, Cost), Frontier),
    settle(Frontier, [], Settled),
    msort(Settled, Costs).

settle(Frontier, Known, Settled) :-
    (   msort(Frontier, [Cost-Node|Rest])
    ->  (   memberchk(Node-_, Known)
        ->  settle(Rest, Known, Settled)
        ;   findall(Sum-To, ( edge(Node, To, Step), Sum is Cost + Step ), Wider, Rest),
            settle(Wider, [Node-Cost|Known], Settled)
        )
    ;   Settled = Known
    ).

sorted_answers(Template, Goal, Sorted) :-
    findall(Template, Goal, Answers),
    msort(Answers, Sorted).

disagreement(Seed, Name) :-
    between(1, 150, Seed),
    random_graph(Seed, Size),
    findall(X-Y-C, ( between(1, Size, X), searched(X, Found), member(Y-C, Found) ), Costs),
    pairs_keys(Costs, Pairs),
    member(Start, [true, between(1, Size, X), between(1, Size, Y)]),
    abolish_all_tables,
    (   member(Name, [left, right, double, mutual, two_ways]),
        \+ sorted_answers(X-Y, ( Start, call(Name, X, Y) ), Pairs)
    ;   member(Name, [left_cost, right_cost, double_cost]),
        \+ sorted_answers(X-Y-C, ( Start, call(Name, X, Y, C) ), Costs)
    ).

:- table sum//1.
sum(Value) --> sum(Left), [+], [Right], { Value is Left + Right }.
sum(Value) --> sum(Left), [-], [Right], { Value is Left - Right }.
sum(Value) --> [Value].

:- table largest(max), earliest(first), latest(last), united(lattice(ord_union/3)).
largest(X) :- member(X, [2, 3, 1]).
earliest(X) :- member(X, [2, 3, 1]).
latest(X) :- latest(_), X = 1.
latest(X) :- member(X, [2, 3]).
united([X]) :- member(X, [2, 3, 1]).

:- table fragile/1, guarded/1, endless/1, deeper/1, noted/1, shape/1, liar/0, unreached/1, named/1.
fragile(0).
fragile(N) :- fragile(M), M < 3, N is M + 1, ( N =:= 2, retract(armed) -> throw(oops) ; true ).
guarded(N) :- catch(fragile(N), oops, fail).
guarded(N) :- fragile(N).
endless(0).
endless(N) :- endless(M), N is M + 1.
deeper(N) :- M is N + 1, deeper(M).
noted(X) :- assertz(ran(noted)), member(X, [a, b, c]).
shape(X) :- member(X, [f(_, _), f(A, A), f(_, _), "text", 1.5, 1.5, f(B, B)]).
liar :- tnot(liar).
unreached(X) :- member(X, [a, z]), tnot(noted(X)).
named(Name) :- between(1, 3, N), atom_concat(kept_only_in_a_table_, N, Name).

:- table changing/1.
:- dynamic changing/1.

runs_out(Goal) :-
    current_prolog_flag(stack_limit, Limit),
    setup_call_cleanup(set_prolog_flag(stack_limit, 16_000_000),
                       catch(( Goal, fail ), error(resource_error(_), _), true),
                       set_prolog_flag(stack_limit, Limit)).

consult_text(File, Text) :-
    setup_call_cleanup(open_string(Text, Stream), load_files(user:File, [stream(Stream)]),
                       close(Stream)).

:- dynamic price/1.
:- table remembered_price/1.
remembered_price(Price) :- price(Price).

:- begin_tests(tabling).

test(random_graphs_agree_with_a_plain_search, all(Seed-Name == [])) :-
    disagreement(Seed, Name).
test(a_grammar_may_be_left_recursive, all(Value == [6])) :-
    phrase(sum(Value), [9, -, 4, +, 2, -, 1]).
test(a_later_round_reads_only_new_answers, Count == 2000) :-
    abolish_all_tables,
    retractall(user:edge(_, _, _)),
    forall(between(1, 2000, N),
           ( M is N + 1, Cost is N mod 2 * 9, assertz(user:edge(N, M, Cost)) )),
    call_with_inference_limit(aggregate_all(count, two_ways(1, _), Count), 200000, _).
test(modes_keep_one_answer, all(Values == [[3, 2, 1, [1, 2, 3]]])) :-
    maplist(call, [largest, earliest, latest, united], Values).
test(a_bound_moded_argument_is_compared_with_the_best, fail) :-
    largest(2).
test(variants_count_once, Shapes =@= [f(_, _), f(A, A), "text", 1.5]) :-
    findall(Shape, shape(Shape), Shapes).
test(clauses_run_once_until_tables_are_abolished, Counts == [1, 1, 2]) :-
    abolish_all_tables,
    retractall(user:ran(_)),
    findall(Count,
            (   member(Step, [true, true, abolish_all_tables]),
                Step,
                once(noted(_)),
                aggregate_all(count, ran(_), Count)
            ),
            Counts).
test(a_reader_outlives_abolishing, all(X == [a, b, c])) :-
    noted(X),
    abolish_all_tables,
    once(shape(_)).
test(an_exception_leaves_no_half_filled_table, all(N == [0, 1, 2, 3])) :-
    abolish_all_tables,
    assertz(user:armed),
    catch(( fragile(_), fail ), oops, true),
    fragile(N).
test(an_exception_may_be_caught_inside_a_table, all(N == [0, 1, 2, 3])) :-
    abolish_all_tables,
    assertz(user:armed),
    guarded(N).
test(endless_answers_are_a_resource_error) :-
    runs_out(endless(_)).
test(endless_calls_are_a_resource_error) :-
    runs_out(deeper(0)).
test(atoms_in_tables_are_kept, all(Length == [22, 22, 22])) :-
    \+ \+ named(_),
    forall(between(1, 200000, N), atom_concat(passing_, N, _)),
    garbage_collect,
    named(Name),
    sub_atom(Name, 0, _, _, kept_only),
    atom_length(Name, Length).
test(a_dynamic_predicate_may_be_tabled, all(X == [1, 2])) :-
    forall(member(N, [1, 2, 1]), assertz(user:changing(N))),
    changing(X).
test(reconsulting_clears_tables, Answers == [[1], [2], [3, 3]]) :-
    findall(Values,
            (   member(Text, [":- table again/1. again(1). again(1).",
                              ":- table again/1. again(2). again(2).", "again(3). again(3)."]),
                consult_text(tabled_again, Text),
                Goal =.. [again, Value],
                findall(Value, Goal, Values)
            ),
            Answers).
test(the_clauses_stay_as_written, Body =@= (left(a, Y), edge(Y, b, _))) :-
    predicate_property(left(_, _), tabled),
    once(clause(left(a, b), Body)).
test(tnot_negates, all(X == [z])) :-
    unreached(X).
test(a_loop_through_tnot_is_undefined, Condition == liar) :-
    call_delays(liar, Condition).
test(a_cyclic_call_is_refused, error(type_error(acyclic_term, _))) :-
    Term = f(Term),
    shape(Term).
test(a_mode_must_be_known, error(domain_error(tabled_mode, best))) :-
    table(unheard(_, best)).
test(a_specification_must_name_a_predicate, error(type_error(predicate_indicator, 3))) :-
    table(3).

test(an_abolished_goal_runs_again, all(Price == [2])) :-
    \+ remembered_price(_),
    assertz(user:price(2)),
    abolish_table_subgoals(remembered_price(_)),
    remembered_price(Price).

:- end_tests(tabling).
