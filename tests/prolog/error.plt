% must_be/2 and is_of_type/2.
:- multifile error:has_type/2.
error:has_type(even, Term) :- is_even(Term).

is_even(Term) :- integer(Term), Term mod 2 =:= 0.

:- begin_tests(error).

test(fitting_terms_pass) :-
    forall(member(Type-Term,
                  [ nonneg-0, boolean-false, between(1, inf)-9, between(0.0, 1.0)-1, oneof([a])-a,
                    list(integer)-[1], text-`ab`, pair-(a-_), list_or_partial_list-[a|_], var-_ ]),
           must_be(Type, Term)).
test(is_of_type_just_fails, fail) :-
    member(Type-Term, [integer-_, between(1, 3)-2.0, list-[a|_], char-ab, oneof([a])-_]),
    is_of_type(Type, Term).
test(an_unbound_term, error(instantiation_error)) :- must_be(integer, _).
test(a_partial_list, error(instantiation_error)) :- must_be(list(integer), [1|_]).
test(the_wrong_type, error(type_error(positive_integer, 0))) :- must_be(positive_integer, 0).
test(the_wrong_element_is_blamed, error(type_error(integer, a))) :- must_be(list(integer), [1, a]).
test(a_cyclic_list, error(type_error(list, _))) :- List = [a|List], must_be(list, List).
test(a_bound_term, error(uninstantiation_error(a))) :- must_be(var, a).
test(an_unknown_type, error(existence_error(type, colour))) :- must_be(colour, red).

test(a_program_may_add_a_type) :- must_be(type, even), must_be(list(even), [2, 4]).
test(an_added_type_is_enforced, error(type_error(even, 3))) :- must_be(list(even), [2, 3]).

:- end_tests(error).
