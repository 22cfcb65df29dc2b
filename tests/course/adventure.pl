% A text adventure that reads lines and keeps its state in the database.
:- dynamic at/1, item/2, holding/1.
at(hall).
item(key, kitchen). item(lamp, hall).
path(hall, north, kitchen). path(kitchen, south, hall).
path(hall, down, cellar) :- holding(key).
help :- writeln('Try: go, take, look, inventory, quit.').
do([help]) :- !, help.
do([go,D]) :- at(H), path(H,D,T), !, retract(at(H)), assert(at(T)), do([look]).
do([go,_]) :- !, write('You can''t go that way.'), nl.
do([take,X]) :- at(H), retract(item(X,H)), !, asserta(holding(X)), format("Taken: ~a.~n", X).
do([look]) :- !, at(H), upcase_atom(H,U), format("~`-t ~w ~`-t~30|~n", [U]),
    forall(item(X,H), (tab(2), write(X), nl)).
do([inventory]) :- !, findall(X, holding(X), Xs), format("You have ~w~n", [Xs]).
do(Ws) :- format("I don't understand ~q.~n", [Ws]).
main :-
    prompt(_, ''), do([look]),
    repeat,
    read_line_to_string(user_input, Line),
    (   Line == end_of_file -> true
    ;   string_lower(Line, Low), normalize_space(atom(A), Low), atomic_list_concat(Ws, ' ', A),
        do(Ws), at(cellar), writeln("You win!")
    ), !.
