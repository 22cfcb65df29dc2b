colour(red).
colour(green) :- colour(red).

:- begin_tests(references).

:- dynamic item/1, item/2, rule/1.

test(erases_only_the_clause_named, Items == [a, b]) :-
    retractall(item(_)),
    assertz(item(a)), assertz(item(b)), assertz(item(a), Reference),
    erase(Reference),
    findall(Item, item(Item), Items).
test(asserta_puts_the_clause_first, First == new) :-
    assertz(item(old)), asserta(item(new), _),
    once(item(First)).
test(a_reference_gives_the_clause_back, Clause =@= (rule(X) :- colour(X))) :-
    assert((rule(Y) :- colour(Y)), Reference),
    clause(Head, Body, Reference),
    Clause = (Head :- Body),
    instance(Reference, Instance),
    assertion(Instance =@= Clause).
test(a_clause_has_one_reference_however_it_is_found, Found == Reference) :-
    assertz(item(_, f("text", [])), Reference),
    once(clause(item(bound, f(_, _)), true, Found)).
test(an_erased_clause_is_gone) :-
    assertz(item(gone), Reference),
    erase(Reference),
    \+ clause(_, _, Reference), \+ instance(Reference, _), \+ erase(Reference).
test(a_running_search_still_sees_an_erased_clause, Items == [1, 2]) :-
    retractall(item(_)),
    assertz(item(1)), assertz(item(2), Second),
    findall(Item, ( item(Item), ignore(erase(Second)) ), Items).
test(the_module_is_told, Head == elsewhere:fact(1)) :-
    assertz(elsewhere:fact(1), Reference),
    clause(Head, true, Reference).
test(clauses_are_numbered, all(Position-Colour == [1-red, 2-green])) :-
    nth_clause(colour(_), Position, Reference),
    clause(colour(Colour), _, Reference).
test(a_reference_knows_its_position, [nondet, Head-Position == colour(green)-2]) :-
    clause(colour(green), _, Reference),
    nth_clause(Head, Position, Reference).
test(finding_the_position_leaves_no_choice_point, Position-Done == 1-true) :-
    once(clause(colour(red), _, Reference)),
    call_cleanup(nth_clause(_, Position, Reference), Done = true).
test(each_key_is_listed_once, all(Arity == [1, 2])) :-
    recordz(listed(a), 1), recordz(listed(b), 2), recordz(listed(a, b), 3),
    current_key(Key),
    functor(Key, listed, Arity).
test(finding_a_key_leaves_no_choice_point, Done == true) :-
    recordz(found, 1), recordz(found, 2),
    call_cleanup(current_key(found), Done = true).
test(a_static_clause_stays, error(permission_error(clause, erase, _))) :-
    clause(colour(red), true, Reference),
    erase(Reference).
test(a_new_reference_must_be_unbound, error(uninstantiation_error(mine))) :-
    assertz(item(1), mine).
test(only_a_reference_will_do,
     [ forall(member(Goal, [erase(mine), clause(_, _, mine), instance(mine, _)])),
       error(type_error(db_reference, mine))
     ]) :-
    Goal.
test(built_ins_stay_private, error(permission_error(access, private_procedure, atom/1))) :-
    clause(atom(_), _, _).

:- end_tests(references).
