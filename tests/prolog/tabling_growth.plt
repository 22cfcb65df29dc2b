% Tables over large terms and large graphs stay small, and sharing changes no answer.
:- table left//0, right//0, ping//0, pong//0, tree//1.
left --> left, [+, n].
left --> [n].
right --> [n, +], right.
right --> [n].
ping --> pong, [n].
ping --> [n].
pong --> ping, [+].
tree(Left+n) --> tree(Left), [+, n].
tree(n) --> [n].

tokens(Count, [n|Tokens]) :-
    findall(Token, ( between(1, Count, _), member(Token, [+, n]) ), Tokens).

within_megabytes(Megabytes, Goal) :-
    current_prolog_flag(stack_limit, Limit),
    Bytes is Megabytes << 20,
    abolish_all_tables,
    setup_call_cleanup(set_prolog_flag(stack_limit, Bytes), once(Goal),
                       set_prolog_flag(stack_limit, Limit)).

:- table total/2, rows/1, same/2, growing/1, named/1, distance(_, _, min).
total([], 0).
total([First|Rest], Total) :- total(Rest, Others), Total is First + Others.
rows([Row, Row]) :- numlist(1, 100, Row).
same(Term, Term).
growing([]).
growing([x|List]) :- growing(List).
named(Names) :- findall(Name, ( between(1, 100, N), atom_concat(in_a_node_, N, Name) ), Names).

distance(From, To, Cost) :- road(From, To, Cost).
distance(From, To, Cost) :- road(From, Next, A), distance(Next, To, B), Cost is A + B.

road(From, To, Cost) :-
    member(Step-Cost, [1-2, -1-2, 2-3, -2-3]),
    To is From + Step,
    between(1, 2001, To).

:- table same/2, tower/2.
same(Term, Term).
tower(Height, Tower) :- doubled(Height, leaf, Tower).

doubled(0, Leaf, Leaf) :- !.
doubled(Height, Leaf, f(Half, Half)) :- Lower is Height - 1, doubled(Lower, Leaf, Half).

:- begin_tests(tabling_growth).

test(a_long_text_is_parsed_in_little_memory, forall(member(Rule, [left, right, ping]))) :-
    tokens(5000, Tokens),
    within_megabytes(32, phrase(Rule, Tokens)).
test(parse_trees_share_their_parts, Value == 5001) :-
    tokens(5000, Tokens),
    within_megabytes(32, phrase(tree(Tree), Tokens)),
    mapsubterms([n, 1]>>true, Tree, Sum),
    Value is Sum.
test(suffixes_share_their_cells, Total == 50005000) :-
    numlist(1, 10000, List),
    within_megabytes(32, total(List, Total)).
test(a_term_may_be_ground_in_another_way_after_backtracking, all(Total == [5051, 5052])) :-
    numlist(1, 100, Front),
    append(Front, [Last], List),
    member(Last, [1, 2]),
    total(List, Total).
test(a_changed_argument_is_another_call,
     [forall(member(Change, [setarg, nb_setarg, nb_linkarg])), Totals == [5050, 4950]]) :-
    numlist(1, 100, List),
    total(List, Before),
    length(Front, 99),
    append(Front, End, List),
    call(Change, 1, End, 0),
    total(List, After),
    Totals = [Before, After].
test(changing_an_answer_changes_nothing_else, Firsts == [1, 1, 1]) :-
    rows([Changed, [A|_]]),
    rows([[B|_], _]),
    nb_setarg(1, Changed, changed),
    rows([[C|_], _]),
    Firsts = [A, B, C].
test(changing_a_shared_answer_leaves_the_table, Again == List) :-
    numlist(1, 100, List),
    same(List, Changed),
    nb_setarg(1, Changed, changed),
    same(List, Again).
test(a_large_term_may_have_variables, Copy == [X|List]) :-
    numlist(1, 100, Numbers),
    append(Numbers, [X, _|Numbers], List),
    same([X|List], Copy).
test(a_large_term_may_not_have_attributes, error(type_error(free_of_attvar, _))) :-
    numlist(1, 100, Numbers),
    freeze(X, true),
    same(Numbers-X, _).
test(atoms_in_nodes_are_kept, First == "in_a_node_1") :-
    \+ \+ named(_),
    garbage_collect,
    forall(between(1, 1000, N), atom_concat(passing_, N, _)),
    named([Name|_]),
    atom_string(Name, First).
test(endless_large_answers_are_a_resource_error, error(resource_error(_))) :-
    within_megabytes(16, growing(_)).
test(only_the_tables_that_missed_an_answer_run_again, Cost-Result == 1500-(!)) :-
    call_with_inference_limit(once(distance(1, 1001, Cost)), 2_000_000, Result).

test(an_exponential_ground_call_stays_shared) :-
    doubled(60, other, Tower),
    within_megabytes(32, same(Tower, Copy)),
    Copy == Tower.
test(an_exponential_answer_stays_shared) :-
    within_megabytes(128, tower(60, Answer)),
    doubled(60, leaf, Tower),
    Answer == Tower.
test(an_exponential_open_call_is_refused, error(resource_error(_))) :-
    doubled(60, _, Tower),
    same(Tower, _).
test(an_open_call_may_repeat_its_parts, Copy == Tower) :-
    doubled(12, _, Tower),
    same(Tower, Copy).

:- end_tests(tabling_growth).
