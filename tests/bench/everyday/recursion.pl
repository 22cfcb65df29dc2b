% Deep recursion that makes garbage on the way down, so that the collector walks a long stack.
work(Sum) :-
    countdown(200000, Numbers),
    sum_of_doubles(Numbers, Sum).

countdown(0, []) :- !.
countdown(Number, [Number|Numbers]) :-
    Next is Number - 1,
    countdown(Next, Numbers).

sum_of_doubles([], 0).
sum_of_doubles([Number|Numbers], Sum) :-
    twice([Number, 1, 2, 3], [First, Second|_]),
    sum_of_doubles(Numbers, Rest),
    Sum is First + Second + Rest.

twice([], []).
twice([Item|Items], [Item, Item|Doubled]) :- twice(Items, Doubled).
