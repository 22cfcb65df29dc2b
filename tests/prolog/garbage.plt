% garbage.plt: what the collector must keep, and what it must give back.

:- dynamic leaving/1.

% New atoms take the places of any that were freed.
sweep_and_refill :-
    garbage_collect_atoms,
    forall(between(1, 2000, Number), atom_concat(filler, Number, _)).

% Once this clause has removed itself, only its code mentions the atom.
add_leaving :-
    atom_concat(only_in, '_code', Atom),
    assertz((leaving(Codes) :- retractall(leaving(_)), sweep_and_refill, atom_codes(Atom, Codes))).

keep_above_garbage :-
    numlist(1, 100000, _),
    nb_setval(kept, f(x)).

:- begin_tests(garbage).

test(an_atom_that_only_findall_holds, Codes == `only_found`) :-
    findall(Atom, ( atom_concat(only, '_found', Atom) ; sweep_and_refill, fail ), [Found]),
    atom_codes(Found, Codes).
test(an_atom_that_only_retired_code_holds, Codes == `only_in_code`) :-
    \+ \+ add_leaving,
    leaving(Codes).
test(the_garbage_below_a_global_variable, true(Bytes < 1000000)) :-
    keep_above_garbage,
    garbage_collect,
    ( once(member(_, [1, 2])), fail ; true ),
    statistics(globalused, Bytes).

:- end_tests(garbage).
