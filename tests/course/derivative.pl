% Symbolic differentiation, which also tries how operators are written.
d(X,X,1) :- !.
d(C,_,0) :- atomic(C).
d(-U,X,-A) :- d(U,X,A).
d(U+V,X,A+B) :- d(U,X,A), d(V,X,B).
d(U-V,X,A-B) :- d(U,X,A), d(V,X,B).
d(U*V,X,A*V+U*B) :- d(U,X,A), d(V,X,B).
d(U/V,X,(A*V-U*B)/V^2) :- d(U,X,A), d(V,X,B).
d(U^N,X,N*U^M*A) :- number(N), M is N-1, d(U,X,A).
d(sin(U),X,cos(U)*A) :- d(U,X,A).
d(cos(U),X,-(sin(U))*A) :- d(U,X,A).
d(log(U),X,A/U) :- d(U,X,A).
simp(E,E) :- atomic(E), !.
simp(E,S) :- E =.. [F|As], maplist(simp,As,Bs), T =.. [F|Bs], rule(T,S), !.
rule(T,V) :- T =.. [_|As], maplist(number,As), V is T.
rule(0+X,X). rule(X+0,X). rule(X-0,X). rule(0-X,-X). rule(1*X,X). rule(X*1,X).
rule(0*_,0). rule(_*0,0). rule(X^1,X). rule(X,X).
main :-
    forall(member(E, [x^3-2*x+1, 1/x, x^(-2), x^0.5, -cos(2*x), log(x-(1-x)), -(3)*sin(-x)]),
           (d(E,x,D), simp(D,S),
            write(E), write('  ==>  '), print(D), write(' = '), writeq(S), nl)),
    write_canonical([a+'B'*"c", - 1, 1-(-1)]), nl,
    portray_clause((f(X,Y,_) :- X > 0 -> Y = X ; \+ g(X), Y is -X)).
