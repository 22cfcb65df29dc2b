% Water jugs by breadth-first search, and missionaries by iterative deepening.
move(j(_,B), fill(a), j(4,B)).
move(j(A,_), fill(b), j(A,3)).
move(j(_,B), empty(a), j(0,B)).
move(j(A,_), empty(b), j(A,0)).
move(j(A,B), a->b, j(C,D)) :- T is min(A,3-B), C is A-T, D is B+T.
move(j(A,B), b->a, j(C,D)) :- T is min(B,4-A), C is A+T, D is B-T.
bfs([j(2,_)-P|_], _, Plan) :- !, reverse(P, Plan).
bfs([S-P|Q], Seen, Plan) :-
    findall(T-[M|P], (move(S,M,T), \+ ord_memberchk(T,Seen)), New),
    pairs_keys(New, Ts), list_to_ord_set(Ts, Set), ord_union(Seen, Set, Seen1),
    append(Q, New, Q1), bfs(Q1, Seen1, Plan).
safe(M,C) :- between(0,3,M), between(0,3,C), once((M =:= 0 ; M =:= 3 ; M =:= C)).
cross(s(M,C,B), X+Y, s(M1,C1,B1)) :-
    member(X+Y, [1+0,2+0,0+1,0+2,1+1]), M1 is M-B*X, C1 is C-B*Y, B1 is -B, safe(M1,C1).
plan(s(0,0,-1), _, []).
plan(S, Seen, [M|Ms]) :- cross(S,M,T), \+ member(T,Seen), plan(T,[T|Seen],Ms).
main :-
    bfs([j(0,0)-[]], [j(0,0)], Plan),
    forall(nth1(I,Plan,M), format("~t~d~3|. ~w~n", [I,M])),
    length(Ms, N), plan(s(3,3,1), [s(3,3,1)], Ms), !, writeln(N:Ms).
