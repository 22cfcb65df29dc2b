% Exercises on a family and a map.

parent(ann, bob).
parent(ann, cat).
parent(bob, dan).
parent(cat, eve).

ancestor(Old, Young) :- parent(Old, Young).
ancestor(Old, Young) :- parent(Old, Child), ancestor(Child, Young).

sibling(A, B) :- parent(Parent, A), parent(Parent, B), A \= B.

cousin(A, B) :- parent(P, A), parent(Q, B), sibling(P, Q).

childless(Person) :- parent(_, Person), \+ parent(Person, _).

road(a, b, 2).
road(b, c, 3).
road(c, a, 4).
road(c, d, 1).

route(From, To, Towns, Length) :- route(From, To, [From], Towns, Length).
route(Town, Town, _, [Town], 0).
route(From, To, Seen, [From|Towns], Length) :-
    road(From, Next, First),
    \+ member(Next, Seen),
    route(Next, To, [Next|Seen], Towns, Rest),
    Length is First + Rest.
