% An index on places inside the arguments finds just the clauses that a plain scan would.

:- dynamic entry/2.

random_term(0, Term) :- !, random_member(Term, [a, b, 1, 2, 2.5, "s", _]).
random_term(Depth, Term) :-
    Less is Depth - 1,
    random_member(Shape, [f(_, _), f(_, _), f(_, _), [_|_], g(_), leaf]),
    (   Shape == leaf
    ->  random_term(0, Term)
    ;   Term = Shape,
        Term =.. [_|Arguments],
        maplist(random_term(Less), Arguments)
    ).

add_entries(Low, High) :-
    forall(( between(Low, High, Number), random_term(3, Term) ), assertz(entry(Term, Number))).

disagrees(Pattern) :-
    findall(Number, ( entry(Any, Number), \+ Any \= Pattern ), Scanned),
    findall(Number, entry(Pattern, Number), Indexed),
    Indexed \== Scanned.

% More than a few clauses that only an index can tell apart, though they are static.
term_expansion(books, Books) :-
    findall(book(info(Number, title)), between(1, 50, Number), Books).
books.

is_determinate(Goal) :-
    call_cleanup(Goal, Ended = true),
    ( Ended == true -> true ; !, fail ).

:- begin_tests(indexing_inside, [cleanup(retractall(entry(_, _)))]).

test(random_look_ups_agree_with_a_scan, all(Seed-Pattern == [])) :-
    between(1, 30, Seed),
    set_random(seed(Seed)),
    abolish(user:entry/2),
    dynamic(user:entry/2),
    between(0, 2, Round),
    Low is Round * 100, High is Low + 99,
    add_entries(Low, High),
    Gone is Low + 7,
    retractall(entry(_, Gone)),
    between(1, 20, _),
    random_term(3, Pattern),
    disagrees(Pattern).
test(part_of_a_key_finds_its_one_clause) :-
    forall(between(1, 100, Key), assertz(user:pair(Key-value))),
    is_determinate(pair(7-_)).
test(two_parts_find_one_clause_of_a_grid) :-
    forall(( between(1, 20, X), between(1, 20, Y) ), assertz(user:cell(at(X, Y, empty)))),
    is_determinate(cell(at(3, 4, _))).
test(a_clause_may_be_partly_unknown) :-
    forall(between(1, 100, Key), assertz(user:open_pair(Key-_))),
    is_determinate(open_pair(7-value)).
test(static_clauses_are_told_apart) :-
    is_determinate(book(info(7, _))).

:- end_tests(indexing_inside).
