% Big integers: the factorial of 10,000, and how many digits it has.
work(Digits) :-
    factorial(10000, Factorial),
    number_codes(Factorial, Codes),
    length(Codes, Digits).

factorial(0, 1) :- !.
factorial(Number, Factorial) :-
    Previous is Number - 1,
    factorial(Previous, Smaller),
    Factorial is Number * Smaller.
