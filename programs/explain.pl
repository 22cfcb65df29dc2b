% explain.pl: Prolog in Prolog. This interpreter also says why each answer is true.
%
% clause/2 looks up the rules of a program as terms. Unification and backtracking are borrowed from
% the real Prolog, which is why so little is left to write.
%
%     ?- explain(ancestor(tom, Who)).

:- dynamic parent/2, born/2, ancestor/2, elder_sibling/2.

parent(tom, bob).
parent(tom, liz).
parent(bob, ann).

born(bob, 1970).
born(liz, 1974).

ancestor(Old, Young) :- parent(Old, Young).
ancestor(Old, Young) :- parent(Old, Child), ancestor(Child, Young).

elder_sibling(A, B) :- parent(P, A), parent(P, B), born(A, X), born(B, Y), X < Y.

% prove(+Goal, -Proofs): Proofs has a because(Part, Reasons) for each part of Goal. Cut is left out.
prove(true, []) :- !.
prove((First, Second), Proofs) :-
    !,
    prove(First, FirstProofs),
    prove(Second, SecondProofs),
    append(FirstProofs, SecondProofs, Proofs).
prove(Goal, [because(Goal, [])]) :-
    \+ predicate_property(Goal, dynamic),   % Not one of the rules above, so Prolog runs it.
    !,
    call(Goal).
prove(Goal, [because(Goal, Reasons)]) :-
    clause(Goal, Body),
    prove(Body, Reasons).

explain(Goal) :-
    prove(Goal, Proofs),
    maplist(print_proof(0), Proofs).

print_proof(Indent, because(Goal, Reasons)) :-
    tab(Indent),
    print(Goal),
    ( Reasons == [] -> nl ; writeln(' because') ),
    Deeper is Indent + 4,
    maplist(print_proof(Deeper), Reasons).

main :-
    forall(explain(ancestor(tom, ann)), nl),
    forall(explain(elder_sibling(_, _)), nl).
