% assertions.pl: inside a test, assertion/1 notes a failure here and succeeds. Nothing is thrown,
% so no catch/3 can hide it.
:- module(plunit_assertions, [watching_assertions/2]).
:- import_only.

:- use_module(plunit_report).

:- meta_predicate watching_assertions(0, -).

% A test that loops could fail any number. Those beyond this are only counted.
most_listed(1000).

% watching_assertions(:Goal, -Broken): as once/1. Broken has a broken(GoalText, Why, Frames) for
% each assertion that failed, and may end with more(Count). Why is failure or raised(BallText).
watching_assertions(Goal, Broken) :-
    ( '$global_value'('$assertion_handler', Outer) -> true ; Outer = [] ),
    duplicate_term(log(0, []), Log),
    b_setval('$assertion_handler', plunit_assertions:note(Log)),
    once(Goal),
    b_setval('$assertion_handler', Outer),
    Log = log(Count, NewestFirst),
    most_listed(Most),
    Unlisted is Count - Most,
    (   Unlisted > 0
    ->  reverse([more(Unlisted)|NewestFirst], Broken)
    ;   reverse(NewestFirst, Broken)
    ).

note(Log, Reason, Qualified) :-
    Log = log(Before, Earlier),
    Count is Before + 1,
    nb_setarg(1, Log, Count),
    (   most_listed(Most), Count > Most
    ->  true
    ;   strip_module(Qualified, _, Goal),
        term_text(Goal, Text),
        ( Reason == fail -> Why = failure ; term_text(Reason, Ball), Why = raised(Ball) ),
        catch(throw(error(probe, _)), error(probe, _), '$error_trail'(_, Frames)),
        ( Frames = [Innermost|_] -> Kept = [Innermost] ; Kept = [] ),
        nb_setarg(2, Log, [broken(Text, Why, Kept)|Earlier])
    ).
