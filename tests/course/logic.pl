% Truth tables, through a module that exports operators and hides a name that is used here too.
:- use_module(connectives).
truth(mine).
main :-
    table_of([P,Q], P and ~Q implies Q),
    forall(member(F, [A or ~A, (A implies B) and A implies B, ~ (A and B) or B and A, A or B]),
           ( ( tautology(F) -> R = valid ; R = invalid ),
             \+ \+ (numbervars(F,0,_), print(F)), write(': '), writeln(R) )),
    truth(X), findall(Y, connectives:truth(Y), Ys), writeln(X/Ys),
    current_op(Pr, T, implies), writeln(Pr-T).
