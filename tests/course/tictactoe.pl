% Tic-tac-toe: minimax plays both sides, and remembers positions.
:- dynamic memo/4.
line(1,2,3). line(4,5,6). line(7,8,9). line(1,4,7). line(2,5,8). line(3,6,9).
line(1,5,9). line(3,5,7).
other(x,o). other(o,x).
wins(P,B) :- line(I,J,K), nth1(I,B,P), nth1(J,B,P), nth1(K,B,P).
best(B,P,V,N) :- memo(B,P,V,N), !.
best(B,P,-1,none) :- other(P,Q), wins(Q,B), !.
best(B,_,0,none) :- \+ memberchk(-,B), !.
best(B,P,V,N) :-
    other(P,Q),
    findall(W-C, (select(-,B,P,C), best(C,Q,U,_), W is -U), Moves),
    max_member(V-N, Moves), assertz(memo(B,P,V,N)).
play(B,P) :-
    format("~w|~w|~w~n~w|~w|~w~n~w|~w|~w~n~n", B), best(B,P,V,N),
    ( N == none -> format("~w scores ~d~n", [P,V]) ; other(P,Q), play(N,Q) ).
main :- play([x,o,-,-,-,-,-,-,-], x), aggregate_all(count, memo(_,_,_,_), N), writeln(N).
