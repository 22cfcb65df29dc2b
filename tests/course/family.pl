% A family tree, with the usual ways to collect answers.
:- dynamic parent/2.
male(tom). male(bob). male(jim).
female(pam). female(liz). female(ann). female(pat).
parent(pam,bob). parent(tom,bob). parent(tom,liz).
parent(bob,ann). parent(bob,pat). parent(pat,jim).
age(tom,71). age(pam,68). age(bob,45). age(liz,45). age(ann,22). age(pat,24). age(jim,1).
sister(X,Y) :- parent(Z,X), parent(Z,Y), female(X), not(X = Y).
:- dynamic ancestor/2.
ancestor(X,Y) :- parent(X,Y).
ancestor(X,Y) :- parent(X,Z), ancestor(Z,Y).
show :- sister(X,Y), write(X), write(' is a sister of '), write(Y), nl, fail.
show.
main :-
    show,
    setof(X, ancestor(X,jim), As), print(As), nl,
    forall(bagof(C, parent(P,C), Cs), writef('%w has %w\n', [P,Cs])),
    aggregate_all(count, male(_), N), aggregate_all(max(A,W), age(W,A), Oldest),
    writeln(N-Oldest),
    findall(A-W, age(W,A), Ps), keysort(Ps, Sorted), group_pairs_by_key(Sorted, Gs), writeln(Gs),
    pairs_keys(Ps, Ages), sumlist(Ages, S), length(Ages, L), Mean is S/L,
    format("~2f ~w~n", [Mean,Mean]),
    assert(parent(jim,'Mary Ann')), retract(parent(tom,liz)),
    listing(parent/2).
