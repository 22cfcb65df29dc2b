% reset/3 and shift/1.

:- dynamic changing/1, kept/1.

yield_each([]).
yield_each([Element|Elements]) :- shift(Element), yield_each(Elements).

% Each level leaves a frame, so the continuations are long.
yield_deeply(0) :- !.
yield_deeply(Count) :- shift(Count), Less is Count - 1, yield_deeply(Less), true, atom(a).

yielded(Goal, Elements) :-
    reset(Goal, Element, Rest),
    ( Rest == 0 -> Elements = [] ; Elements = [Element|Later], yielded(Rest, Later) ).

ask_and_add(Sum) :- shift(ask(Number)), Sum is Number + 1.
first_after_shift(X) :- shift(wait), member(X, [1, 2]), !.
condition(X) :- ( shift(wait), member(X, [1, 2]) -> true ; X = else ).
soft_condition(X) :- ( shift(wait), member(X, [1, 2]) *-> true ; X = else ).
inner_choice(X) :- shift(wait), member(X, [1, 2]), atom(a).
outer_cut(X) :- inner_choice(X), !.

% The answers of a continuation that is called when all its own choice points have gone.
resumed(Goal, Template, Answers) :-
    once(reset(Goal, wait, Rest)),
    findall(Letter-Template, ( member(Letter, [a, b]), Rest ), Answers).

:- begin_tests(continuations).

test(a_goal_that_never_shifts_gives_zero, Rest == 0) :- reset(true, _, Rest).
test(a_generator, Elements == [a, b, c]) :- yielded(yield_each([a, b, c]), Elements).
test(through_a_library, Elements == [a, b]) :- yielded(maplist(shift, [a, b]), Elements).
test(through_a_grammar_and_a_lambda, Elements == [a, b]) :-
    yielded(phrase(( {shift(a)}, call([S, S]>>shift(b)) ), []), Elements).
test(a_deep_recursion, Length == 200000) :-
    yielded(yield_deeply(200000), Elements),
    length(Elements, Length).
test(it_can_be_called_twice, all(Sum == [2, 11])) :-
    reset(ask_and_add(Sum), ask(Number), Rest),
    member(Number, [1, 10]),
    Rest.
test(it_survives_a_collection_and_a_copy, Sum == 42) :-
    \+ \+ ( reset(ask_and_add(Total), ask(Asked), Rest), assertz(kept(Asked-Total-Rest)) ),
    garbage_collect,
    retract(kept(41-Sum-Copy)),
    garbage_collect,
    Copy.
test(it_outlives_its_clause, X == old) :-
    assertz((changing(Y) :- shift(wait), atom_concat(o, ld, Y), atom(Y))),
    reset(changing(X), wait, Rest),
    retractall(changing(_)),
    garbage_collect,
    Rest.
test(backtracking_goes_back_into_the_goal, all(Ball == [1, 2])) :-
    reset(( member(X, [1, 2]), shift(X) ), Ball, _).

test(a_cut_is_local_to_the_continuation, all(Answers == [[a-1, b-1]])) :-
    setof(Found, Goal^X^( member(Goal, [first_after_shift(X), condition(X), outer_cut(X),
                                        ( shift(wait), member(X, [1, 2]), ! ),
                                        ( shift(wait), member(X, [1, 2]) -> true )]),
                          resumed(Goal, X, Found) ),
          Distinct),
    member(Answers, Distinct).
test(a_soft_cut_disturbs_nothing, Answers == [a-1, a-2, b-1, b-2]) :-
    resumed(soft_condition(X), X, Answers).
test(a_catch_inside_still_catches, Caught == ball) :-
    reset(catch(( shift(wait), throw(ball) ), Caught, true), wait, Rest),
    Rest.
test(a_catch_that_was_left_does_not, throws(ball)) :-
    reset(catch(shift(wait), _, true), wait, _),
    throw(ball).
test(the_nearest_reset_that_matches_is_left, Inner == 0) :-
    reset(reset(shift(outer), inner, Inner), outer, Rest),
    var(Inner),
    Rest.
test(an_inner_reset_is_set_up_again, true(callable(Inner))) :-
    reset(reset(( shift(outer), shift(inner) ), inner, Inner), outer, Rest),
    Rest.

test(there_must_be_a_reset, error(existence_error(reset, ball))) :- reset(shift(ball), other, _).
test(what_keeps_state_cannot_be_left, all(Goal == [])) :-
    member(Goal, [findall(_, shift(a), _), with_output_to(string(_), shift(a)),
                  call_with_time_limit(10, shift(a)), ( freeze(X, shift(a)), X = 1 )]),
    \+ catch(( reset(Goal, a, _), fail ), error(existence_error(reset, a), _), true).
test(a_changed_frame_is_refused, error(type_error(continuation, _))) :-
    reset(ask_and_add(_), _, call_continuation([Frame|_])),
    setarg(1, Frame, 12345),
    call_continuation([Frame]).
test(a_shortened_frame_is_refused, error(type_error(continuation, _))) :-
    reset(ask_and_add(_), _, call_continuation([Frame|_])),
    Frame =.. [Name, Address, _|Slots],
    Shorter =.. [Name, Address|Slots],
    call_continuation([Shorter]).

:- end_tests(continuations).
