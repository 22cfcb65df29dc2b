% What belongs to the system is out of a program's reach, by whatever route.

'$cut'(hair).
'$halt'(lame).

:- dynamic by_clause/0.

% route(+Goal, -Call): Call tries to run Goal, in one of the ways that a program has.
route(Goal, Goal).
route(Goal, system:Goal).
route(Goal, lists:Goal).
route(Goal, '$control':Goal).
route(Goal, maplist(call, [system:Goal])).
route(Goal, ( freeze(Variable, system:Goal), Variable = 1 )).
route(Goal, format("~@", [system:Goal])).
route(Goal, setup_call_cleanup(assertz((by_clause :- system:Goal)), by_clause,
                               retractall(by_clause))).

% A private name differs from the atom that its letters make.
private_name_in(Term, Name) :-
    sub_term(Part, Term),
    ( compound(Part) -> compound_name_arity(Part, Name, _) ; Name = Part ),
    atom(Name),
    atom_codes(Name, Codes),
    atom_codes(Spelt, Codes),
    Spelt \== Name,
    Name \== [].

library_clause(Head, Body) :-
    predicate_property(system:Head, visible),
    \+ predicate_property(system:Head, built_in),
    clause(system:Head, Body).

% The modules that clause/2 names, from the clauses of their own helpers too.
shown_clause(Head, Body) :-
    findall(Module, ( library_clause(_, Outer), sub_term(Part, Outer), compound(Part),
                      Part = Module:_, atom(Module), private_name_in(Module, _) ), Found),
    sort(Found, Modules),
    (   library_clause(Head, Body)
    ;   member(Module, Modules),
        predicate_property(Module:Head, interpreted),
        \+ predicate_property(Module:Head, built_in),
        clause(Module:Head, Body)
    ).

solve(true) :- !.
solve((First, Second)) :- !, solve(First), solve(Second).
solve(Goal) :- predicate_property(Goal, built_in), !, call(Goal).
solve(Goal) :- clause(Goal, Body), solve(Body).

:- dynamic expanded_in_a_unit/1, called_in/1.

:- meta_predicate note_module(:).
note_module(Module:_) :- assertz(called_in(Module)).

% formatting(+Template, +Arguments, -Goal): Goal hands both to format/3.
formatting(Template, Arguments, sformat(_, Template, Arguments)).
formatting(Template, Arguments, format_to_chars(Template, Arguments, _)).
formatting(Template, Arguments, ansi_format([], Template, Arguments)).
formatting(Template, Arguments,
           print_message_lines(current_output, '', [Template-Arguments, flush])).
formatting(Template, Arguments, print_message(informational, format(Template, Arguments))).
formatting(Template, Arguments,
           print_message(informational, error(format(Template, Arguments), _))).

message_hook(format("~@", _), informational, _).
message_hook(error(format("~@", _), _), informational, _).

:- begin_tests(privacy).

:- expand_term(test(sample), Expanded), assertz(user:expanded_in_a_unit(Expanded)).

test(no_route_leads_to_a_primitive, all(Call == [])) :-
    member(Goal, ['$streams'(_), '$level'(_), '$call_body'(true, user), '$run_pending'([])]),
    route(Goal, Call),
    \+ catch(( Call, fail ), error(existence_error(procedure, _), _), true).
test(every_route_leads_to_a_public_predicate, all(Call == [])) :-
    route(atom(a), Call),
    \+ Call.
test(a_program_has_its_own_dollar_names, [Hair, Lame] == [hair, lame]) :-
    '$cut'(Hair),
    '$halt'(Lame).
test(a_helper_cannot_be_named, error(existence_error(procedure, _))) :-
    '$source_files':read_source(file, _).
test(the_names_of_data_are_shared, Stream-Reference = '$stream'(_)-'$record'(_)) :-
    current_output(Stream),
    recordz(key, value, Reference).

test(the_systems_global_variables_are_its_own, Text == "caught") :-
    setup_call_cleanup(nb_setval('$recovery_check', write),
                       with_output_to(string(Text), catch(throw(ball), ball, write(caught))),
                       nb_delete('$recovery_check')).
test(the_systems_counters_are_its_own) :-
    recordz(key, one, First),
    flag('$records', Count, 0),
    recordz(key, two, Second),
    Count == 0,
    First \== Second.
test(a_face_cannot_hide_a_built_in_from_its_library, Goal == freeze(X, user:true)) :-
    assertz(freeze:strip_module(_, wrong, wrong)),
    freeze(X, user:true),
    frozen(X, Goal).
test(a_module_that_clause_names_takes_no_clause, error(permission_error(modify, _, _))) :-
    once(( clause(last(_, _), Body), sub_term(Module:_, Body), atom(Module) )),
    assertz(Module:is_list(_)).

test(a_goal_put_in_an_attribute_runs_in_user, Module == user) :-
    put_attr(X, when, [waiting(_, nonvar(X), context_module(Module))]),
    X = 1.
test(a_goal_in_a_format_runs_in_user, [forall(formatting("~@", [note_module(_)], Goal)),
                                       set(Module == [user])]) :-
    with_output_to(string(_), Goal),
    retract(called_in(Module)).
test(expand_term_does_not_show_how_a_test_is_kept, Expanded == test(sample)) :-
    expanded_in_a_unit(Expanded).
test(a_program_cannot_name_the_body_of_a_test, all(Name == [])) :-
    context_module(Module),
    current_predicate(Module:Name/_),
    \+ current_predicate(user:Name/_).
test(a_unit_that_has_ended_takes_no_more_tests) :-
    context_module(Module),
    setup_call_cleanup(open_string("test(late).", Stream),
                       load_files(Module:late, [stream(Stream)]),
                       close(Stream)),
    clause(Module:test(late), true),
    abolish(Module:test/1).

test(no_list_of_names_has_a_private_one, all(Name == [])) :-
    dif(_, _), call_with_time_limit(10, true), findnsols(1, X, member(X, [a]), _),
    (   current_module(Found)
    ;   current_predicate(Module:Indicator), Found = Module:Indicator
    ;   predicate_property(Module:Head, Property), Found = Module:Head-Property
    ;   module_property(_, Found)
    ;   nb_current(Found, _)
    ;   current_op(_, _, Found)
    ),
    private_name_in(Found, Name).
test(clause_shows_no_private_name_but_a_module, all(Name == [])) :-
    shown_clause(_, Body),
    mapsubterms([Part, Goal]>>( compound(Part), Part = _:Goal ), Body, Plain),
    private_name_in(Plain, Name).
test(clause_still_shows_the_lists_library, Bodies = [true, append(_, _, _)]) :-
    findall(Body, clause(append(_, _, _), Body), Bodies).
test(a_meta_interpreter_runs_a_library_that_keeps_state, Atom == interpreted1) :-
    once(solve(gensym(interpreted, Atom))).
test(no_reference_names_a_private_module, all(Name == [])) :-
    library_clause(Head, _),
    clause(system:Head, _, Reference),
    private_name_in(Reference, Name).
test(errors_about_a_library_clause_name_nothing_private,
     all(Kind == [permission_error, type_error, uninstantiation_error])) :-
    once(clause(maplist(_, _, _), _, Reference)),
    member(Goal, [erase(Reference), recorded(_, _, Reference), assertz(fact, Reference)]),
    catch(Goal, error(Error, Context), true),
    \+ private_name_in(Error-Context, _),
    functor(Error, Kind, _).
test(a_library_clause_belongs_to_its_face, Indicator-Head =@= (lists:append/3)-append([], L, L)) :-
    nth_clause(append(_, _, _), 1, Reference),
    clause_property(Reference, predicate(Indicator)),
    clause(lists:Head, true, Reference).

:- end_tests(privacy).
