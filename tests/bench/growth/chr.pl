% Large stores of CHR. long.pl, a large program, is written by scaling_tasks.py.
:- use_module(library(chr)).
:- chr_constraint item/1, seen/1, total/1, waiting/1, edge/2, reached/1.

item(Key) \ item(Key) <=> true.
item(Key) ==> seen(Key).
total(Before), seen(Key) <=> After is Before + Key, total(After).
waiting(Value) <=> nonvar(Value) | true.
reached(From), edge(From, To) ==> reached(To).

chr_store(Size) :-
    numlist(1, Size, Keys), maplist(item, Keys), maplist(item, Keys), total(0),
    find_chr_constraint(total(Sum)), Sum =:= Size * (Size + 1) // 2.

chr_waking(Size) :-
    length(Values, Size), maplist(waiting, Values), numlist(1, Size, Values),
    \+ find_chr_constraint(waiting(_)).

chr_variables(Size) :-
    length([First|Nodes], Size), foldl(link, Nodes, First, _), reached(First),
    aggregate_all(count, find_chr_constraint(reached(_)), Size).

link(To, From, To) :- edge(From, To).

chr_answer(Size) :-
    length(Values, Size), maplist(waiting, Values), copy_term(Values, _, _).

chr_rules(_) :- consult(long), call(step0(0)), find_chr_constraint(_).
