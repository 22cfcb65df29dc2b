% shapes.plt: a goal of call/1 means the same once it has been called often enough to be compiled.

digit(1).
digit(2).
digit(3).

% Outcomes are the distinct results of many runs of Goal: a list of answers, or thrown(Ball).
outcomes(Template, Goal, Outcomes) :-
    findall(Outcome, ( between(1, 200, _), outcome(Template, Goal, Outcome) ), All),
    sort(All, Outcomes).

outcome(Template, Goal, Outcome) :-
    catch(findall(Template, Goal, Outcome), Ball, Outcome = thrown(Ball)),
    numbervars(Outcome, 0, _).

often(Goal) :- forall(between(1, 200, _), Goal).

inferences(Goal, Count) :-
    statistics(inferences, Before),
    call(Goal),
    statistics(inferences, After),
    Count is After - Before.

% The Nth of endlessly many shapes with the same arity.
numbered_shape(Number, Value, ( Value = Number, ( true ; Name ) )) :-
    atom_concat(never_called_, Number, Name).

crowd_out :-
    forall(( between(1, 1500, Number), numbered_shape(Number, Value, Goal) ),
           forall(between(1, 70, _), ( once(Goal), Value == Number ))).

count_down(0, _) :- !.
count_down(Number, Call) :-
    call(( Next is Number - 1, apply(Call, [Next, Call]) )).

define_if(no, _).
define_if(yes, Clause) :- assertz(Clause).

:- begin_tests(shapes).

test(a_common_shape_is_compiled) :-
    Goal = ( atom(a), 1 < 2, a \== b, var(_), 2 =:= 1 + 1 ),
    inferences(Goal, Cold),
    often(Goal),
    inferences(Goal, Hot),
    Hot < Cold - 5.
test(the_data_may_differ, Sum == 45450) :-
    aggregate_all(sum(Y), ( between(1, 300, X), Y is X + 1, Y > X ), Sum).
test(answers_keep_their_order, Outcomes == [[1-2, 1-3, 2-3, none]]) :-
    outcomes(R, ( digit(X), digit(Y), X < Y, R = X-Y ; R = none ), Outcomes).
test(a_cut_commits_the_whole_goal, Outcomes == [[2]]) :-
    outcomes(X, ( digit(X), X > 1, ! ; X = other ), Outcomes).
test(a_cut_goes_no_further, Outcomes == [[1, 2, 3]]) :-
    outcomes(X, ( digit(X), call(( digit(_), ! )) ), Outcomes).
test(a_cut_in_a_condition_is_local, Outcomes == [[else, last]]) :-
    outcomes(X, ( ( digit(X), !, X > 1 -> true ; X = else ) ; X = last ), Outcomes).
test(a_cut_in_a_negation_is_local, Outcomes == [[1, 2, 3]]) :-
    outcomes(X, ( digit(X), \+ ( !, fail ) ), Outcomes).
test(a_cut_in_a_variable_is_local, Outcomes == [[1, 2, 3]]) :-
    outcomes(X, ( Cut = !, digit(X), Cut ), Outcomes).
test(a_qualified_cut_does_not_change_its_mind) :-
    outcomes(X, ( digit(X), user:! ), [_]).
test(a_soft_cut_keeps_its_answers, Outcomes == [[1, 2, 3]]) :-
    outcomes(X, ( digit(X) *-> true ; X = else ), Outcomes).
test(goals_inside_goals, Outcomes == [[[2, 3]-1]]) :-
    outcomes(L-Y, ( findall(X, ( digit(X), X > 1 ), L), forall(digit(Z), Z < 4), once(digit(Y)),
                    ignore(fail), not(fail) ), Outcomes).
test(a_bound_expression_is_evaluated, Outcomes == [[7]]) :-
    outcomes(Y, ( X = 1 + 2, Y is X * 2 + 1 ), Outcomes).
test(an_error_keeps_its_context, Error-Culprit == type_error(evaluable, a/0)-(is)/2) :-
    outcomes(X, ( true, X is a + 1 ), [thrown(error(Error, context(system:Culprit, _)))]).
test(an_unknown_goal_is_an_error, Name == no_such_goal/1) :-
    outcomes(X, ( digit(X), no_such_goal(X) ), [thrown(error(existence_error(_, Found), _))]),
    strip_module(Found, _, Name).
test(the_whole_goal_is_checked_first) :-
    outcomes(_, ( fail, 1 ), [thrown(error(type_error(callable, _), _))]).
test(a_cyclic_goal_is_an_error, error(representation_error(_))) :-
    Goal = ( true, Goal ),
    call(Goal).
test(a_large_goal_runs, Outcomes == [[60]]) :-
    numlist(1, 60, Numbers),
    foldl([N, Rest, ( N > 0, Rest )]>>true, Numbers, last(Numbers, X), Goal),
    outcomes(X, Goal, Outcomes).
test(each_module_has_its_own_shapes, Names == [first, second]) :-
    assertz(shapes_first:name_is(first)),
    assertz(shapes_second:name_is(second)),
    findall(Name, ( member(Module, [shapes_first, shapes_second]),
                    outcomes(X, Module:( true, name_is(X) ), [[Name]]) ), Names).
test(a_meta_argument_gets_the_module, Outcomes == [[shapes_third]]) :-
    outcomes(M, ( true, shapes_third:( true, context_module(M) ) ), Outcomes).
test(goals_are_woken_between_unifications, Outcomes == [[unbound]]) :-
    outcomes(Seen, ( freeze(X, ( var(Y) -> Seen = unbound ; Seen = bound )), X = 1, Y = 2 ),
             Outcomes).
test(arg_wakes_goals_only_for_a_match, Outcomes == [["1"]]) :-
    outcomes(Text, with_output_to(string(Text), forall(( freeze(N, write(N)), arg(N, f(a, b), a) ),
                                                       true)), Outcomes).
test(the_occurs_check_is_obeyed, cleanup(set_prolog_flag(occurs_check, false))) :-
    Goal = ( true, X = f(X) ),
    often(Goal),
    set_prolog_flag(occurs_check, true),
    \+ Goal.
test(a_new_definition_is_seen, Outcomes == [[mine]]) :-
    Goal = shapes_fourth:( true, last([a], X) ),
    often(Goal),
    assertz(shapes_fourth:last(_, mine)),
    outcomes(X, Goal, Outcomes).
test(a_definition_by_the_goal_itself_is_seen, X == mine) :-
    Goal = shapes_fifth:( user:define_if(When, shapes_fifth:last(_, mine)), last([a], X) ),
    often(( When = no, Goal )),
    When = yes,
    call(Goal).
test(a_call_imports_nothing, Values == [1]) :-
    assertz(user:shapes_datum(1)),
    often(shapes_sixth:( true, shapes_datum(_) )),
    assertz(shapes_sixth:shapes_datum(2)),
    findall(Value, user:shapes_datum(Value), Values).
test(a_displaced_shape_runs_on, Values == [1, 2]) :-
    Goal = ( member(X, [1, 2]), call(Disturb), true ),
    often(( Disturb = true, Goal )),
    Disturb = ( crowd_out, garbage_collect, garbage_collect_atoms ),
    findall(X, Goal, Values).
test(a_last_call_leaves_no_frame, [ setup(current_prolog_flag(stack_limit, Limit)),
                                    cleanup(set_prolog_flag(stack_limit, Limit)) ]) :-
    set_prolog_flag(stack_limit, 4000000),
    count_down(500000, count_down).
test(a_continuation_can_be_captured, Outcomes == [[1-3]]) :-
    outcomes(Ball-Y, ( reset(( X = 1, shift(X), Y is X + Z ), Ball, Rest), Z = 2, call(Rest) ),
             Outcomes).

:- end_tests(shapes).
