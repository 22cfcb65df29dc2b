% A loan of thirty years, solved for the payment, for the principal and for the term.
:- use_module(library(clpr)).

mortgage(Principal, Months, _, _, Balance) :- {Months = 0, Balance = Principal}.
mortgage(Principal, Months, Rate, Payment, Balance) :-
    {Months >= 1, Left = Principal * (1 + Rate) - Payment, Fewer = Months - 1},
    mortgage(Left, Fewer, Rate, Payment, Balance).

work(Result) :-
    once(mortgage(120000, 360, 0.01, Payment, 0)),
    once(mortgage(Principal, 360, 0.01, 1000, 0)),
    {Balance =< 0},
    once(mortgage(120000, Months, 0.01, 1300, Balance)),
    maplist(rounded, [Payment, Principal, Months], Result).

rounded(Float, Integer) :- Integer is round(Float).
