% maplist/3, include/3 and foldl/4 over closures.
work(Sum) :-
    numlist(1, 100000, Numbers),
    maplist(scale(3), Numbers, Tripled),
    include(multiple_of(2), Tripled, Even),
    maplist(scale(5), Even, Scaled),
    foldl(add, Scaled, 0, Sum).

scale(Factor, Number, Scaled) :- Scaled is Factor * Number.
multiple_of(Divisor, Number) :- Number mod Divisor =:= 0.
add(Number, Before, After) :- After is Before + Number.
