% A program may assert a predicate that has a library's name, and call it in the same clause.

% Each case has a module of its own, where the name is still the library's.
asserts_and_calls(Name/Arity, Preparation) :-
    gensym(taker, Module),
    findall(Number, between(1, Arity, Number), Numbers),
    Fact =.. [Name|Numbers],
    functor(Goal, Name, Arity),
    assertz(Module:(run :- Preparation, assertz(Fact), Goal, Goal == Fact)),
    catch(Module:run, _, fail).

taken(Indicator) :-
    member(Indicator, [ at_initialization/1, setting/4, setting/2, broadcast/1, listen/2, record/1,
                        concurrent_maplist/3, reset/3, shift/1, with_mutex/2, rule/2,
                        rational/3, rename_file/2, delete_directory/1, nb_linkval/2, nb_linkarg/3
                      ]).

:- begin_tests(taking_over).

test(with_no_declaration, forall(taken(Indicator))) :-
    asserts_and_calls(Indicator, true).
test(after_a_declaration_in_the_clause, forall(taken(Indicator))) :-
    asserts_and_calls(Indicator, dynamic(Indicator)).
test(after_abolishing, forall(taken(Indicator))) :-
    asserts_and_calls(Indicator, abolish(Indicator)).
test(a_module_in_the_data_is_kept, Found == own_data:news) :-
    assertz(own_data:(run(X) :- assertz(at_initialization(own_data:news)),
                                at_initialization(own_data:news), at_initialization(X))),
    own_data:run(Found).
test(the_library_serves_until_then, Values == [library, own]) :-
    assertz(serving:(run([A, B]) :- with_mutex(lock, A = library),
                                    assertz(with_mutex(lock, own)),
                                    with_mutex(lock, B))),
    serving:run(Values).
test(an_abolished_name_is_unknown, [forall(taken(Name/Arity)),
                                    error(existence_error(procedure, _))]) :-
    gensym(abolisher, Module),
    functor(Goal, Name, Arity),
    assertz(Module:(run :- assertz(Goal), abolish(Name/Arity), Goal)),
    Module:run.
test(a_first_name_is_the_librarys_again_after_abolishing, Last == b) :-
    assertz(returning:last(_, own)),
    abolish(returning:last/2),
    returning:last([a, b], Last).
test(an_imported_name_gives_way, Found == own) :-
    importing:use_module(library(quintus)),
    assertz(importing:(run(X) :- assertz(simple(own)), simple(X))),
    importing:run(Found).

:- end_tests(taking_over).
