% The module that logic.pl uses.
:- module(connectives, [tautology/1, table_of/2, op(200,fy,~), op(600,xfy,and), op(650,xfy,or),
                        op(690,xfy,implies)]).
truth(t). truth(f).
holds(t).
holds(~A) :- \+ holds(A).
holds(A and B) :- holds(A), holds(B).
holds(A or B) :- holds(A) ; holds(B).
holds(A implies B) :- holds(~A or B).
tautology(F) :- term_variables(F,Vs), forall(maplist(truth,Vs), holds(F)).
table_of(Vs,F) :-
    forall(maplist(truth,Vs), ((holds(F) -> V = t ; V = f), format("~w ~w~t~28|~w~n", [Vs,F,V]))).
