% mortgage.pl: one relation that answers every question about a loan.
%
% Each month the debt grows by the Rate and shrinks by the Payment. The braces hold constraints, so
% any of the amounts may be the unknown. Leave two open, and the answer is a formula.
%
%     ?- mortgage(120000, 360, 0.01, Payment, 0).
%     ?- mortgage(Principal, 12, 0.01, Payment, 0).
%     ?- main.

:- use_module(library(clpr)).

mortgage(Principal, Months, _, _, Balance) :-
    {Months = 0, Balance = Principal}.
mortgage(Principal, Months, Rate, Payment, Balance) :-
    {Months >= 1, Left = Principal * (1 + Rate) - Payment, Fewer = Months - 1},
    mortgage(Left, Fewer, Rate, Payment, Balance).

main :-
    once(mortgage(120000, 360, 0.01, Payment, 0)),
    format("120000 over 30 years costs ~2f a month.~n", [Payment]),
    once(mortgage(Principal, 360, 0.01, 1000, 0)),
    format("1000 a month repays ~2f.~n", [Principal]).
