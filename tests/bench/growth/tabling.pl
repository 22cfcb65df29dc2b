% Tabled grammars, shortest paths, and negation through cycles.
:- table left_sum//0, right_sum//0, sum_tree//1, term_tree//1, suffixes/2.
left_sum --> left_sum, [+, n] ; [n].
right_sum --> [n, +], right_sum ; [n].
sum_tree(Left+Right) --> sum_tree(Left), [+], term_tree(Right).
sum_tree(Tree) --> term_tree(Tree).
term_tree(Left*n) --> term_tree(Left), [*, n].
term_tree(n) --> [n].
suffixes([], 0).
suffixes([_|Rest], Count) :- suffixes(Rest, Others), Count is Others + 1.

parse(Rule, Size) :-
    findall(Token, ( between(1, Size, _), member(Token, [+, n]) ), Tokens),
    phrase(Rule, [n|Tokens]).
table_left(Size) :- parse(left_sum, Size).
table_right(Size) :- parse(right_sum, Size).
table_tree(Size) :- parse(sum_tree(_), Size).
table_suffix(Size) :- numlist(1, Size, List), suffixes(List, Size).

:- table left_cost(_, _, _, min), right_cost(_, _, _, min).
left_cost(Size, X, Y, C) :- road(Size, X, Y, C).
left_cost(Size, X, Z, C) :- left_cost(Size, X, Y, A), road(Size, Y, Z, B), C is A + B.
right_cost(Size, X, Y, C) :- road(Size, X, Y, C).
right_cost(Size, X, Z, C) :- road(Size, X, Y, A), right_cost(Size, Y, Z, B), C is A + B.
road(Size, X, Y, C) :- member(Step-C, [1-2, -1-2, 2-3, -2-3]), Y is X + Step, between(0, Size, Y).

min_left(Size) :- Middle is Size // 2, left_cost(Size, 0, Middle, C), C =:= Size * 3 // 4.
min_right(Size) :- Middle is Size // 2, right_cost(Size, 0, Middle, C), C =:= Size * 3 // 4.

:- table win/2.
win(Board, From) :- move(Board, From, To), tnot(win(Board, To)).
move(chain(Size), From, To) :- From < Size, To is From + 1.
move(cycle(Size), From, To) :- To is From mod Size + 1.

win_chain(Size) :- call_delays(win(chain(Size), 1), true).
win_cycle(Size) :- call_delays(win(cycle(Size), 1), Condition), Condition = win(_, 1).

:- table stable/2.
% One cycle, in which each step of the model settles only the next position.
stable(Size, At) :- At < Size, Next is At + 1, tnot(stable(Size, Next)).
stable(Size, Size) :- tnot(stable(Size, 1)), fail.

win_unravel(Size) :- call_delays(stable(Size, 1), true).
win_residual(Size) :- call_residual_program(win(cycle(Size), 1), Clauses), length(Clauses, Size).
