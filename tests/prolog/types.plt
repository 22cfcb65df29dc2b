% The type tests, each against one term of every kind.
:- begin_tests(types).

sample(variable, _).
sample(atom, a).
sample(nil, []).
sample(integer, 1).
sample(big, 100000000000000000000).
sample(float, 1.0).
sample(string, "s").
sample(compound, f(_)).
sample(list, [a]).
sample(partial, [a|_]).
sample(cyclic, List) :- List = [a|List].

passing(Test, Kinds) :-
    findall(Kind, (sample(Kind, Term), call(Test, Term)), Kinds).

test(var, Kinds == [variable]) :- passing(var, Kinds).
test(nonvar, Count == 10) :- passing(nonvar, Kinds), length(Kinds, Count).
test(atom, Kinds == [atom]) :- passing(atom, Kinds).
test(number, Kinds == [integer, big, float]) :- passing(number, Kinds).
test(integer, Kinds == [integer, big]) :- passing(integer, Kinds).
test(rational, Kinds == [integer, big]) :- passing(rational, Kinds).
test(float, Kinds == [float]) :- passing(float, Kinds).
test(string, Kinds == [string]) :- passing(string, Kinds).
test(atomic, Kinds == [atom, nil, integer, big, float, string]) :- passing(atomic, Kinds).
test(compound, Kinds == [compound, list, partial, cyclic]) :- passing(compound, Kinds).
test(callable, Kinds == [atom, compound, list, partial, cyclic]) :- passing(callable, Kinds).
test(is_list, Kinds == [nil, list]) :- passing(is_list, Kinds).
test(ground, Kinds == [atom, nil, integer, big, float, string, list, cyclic]) :-
    passing(ground, Kinds).
test(cyclic_term, Kinds == [cyclic]) :- passing(cyclic_term, Kinds).
test(sharing_is_no_cycle) :- Shared = g(a), acyclic_term(f(Shared, Shared)).

:- end_tests(types).
