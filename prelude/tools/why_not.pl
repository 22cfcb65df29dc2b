% why_not.pl: where the attempts to prove a goal came to an end.
%
% A dead end is a goal that failed with nothing inside it to blame. Its attempt has got as far as
% the number of goals that it has called and not backtracked over. A failure that the program
% expects, under \+ or in a condition that has an else, is no dead end.
:- module(why_not, [why_not/1]).

:- use_module(clause_origins).
:- use_module(observation).

:- meta_predicate why_not(0).

most(attempts, 3).
most(callers, 4).
most(calls, 1000000).
most(depth, 10000).

%!  why_not(:Goal) is det.
%   Prints why Goal fails: for the few attempts that got furthest, the goal that failed with its
%   values and its line, and the goals that it was called for.
why_not(Goal) :-
    % Progress on this branch, calls in all, the best dead ends, and whether a limit was reached.
    duplicate_term(search(0, 0, [], false), Search),
    (   \+ \+ catch(observe(why_not:event(Search), Goal, query), '$search_too_long', true)
    ->  Outcome = succeeded
    ;   Outcome = failed
    ),
    Search = search(_, Calls, Best, Stopped),
    (   Stopped == true
    ->  format("~NThe search was stopped after ~D calls. It may never end.~n", [Calls]),
        write_attempts(Best)
    ;   Outcome == succeeded
    ->  format("~NThe goal does not fail. why/1 shows its proof.~n")
    ;   format("~NThe goal fails.~n"),
        write_attempts(Best)
    ).

% A note is query, expected, or goal(Goal, Kind, Where, Names, Parent, state(Blame, Others)). Blame
% turns from self to other for good once the step has succeeded or has a dead end inside it. Others
% is what has become of its later clauses: none, waiting or cut(Where).
event(Search, call, Step) :-
    Step = step(Goal, Kind, Where, Note, frame(_, _, Depth, Names, Parent), _),
    count_call(Search, Depth),
    (   expects_failure(Parent)
    ->  Note = expected
    ;   duplicate_term(state(self, none), State),
        Note = goal(Goal, Kind, Where, Names, Parent, State),
        arg(1, Search, Progress),
        Further is Progress + 1,
        setarg(1, Search, Further)
    ).
event(_, choice, step((First ; Else), _, _, expected, _, _)) :-
    memberchk(First, [(_ -> _), (_ *-> _)]),
    \+ memberchk(Else, [fail, false]).
event(_, choice_left, step(_, program, _, goal(_, _, _, _, _, State), _, _)) :-
    setarg(2, State, waiting).
event(_, cut, step(_, _, Where, _, frame(_, _, _, _, goal(_, _, _, _, _, State)), _)) :-
    arg(2, State, waiting),
    setarg(2, State, cut(Where)).
event(_, exit, step(_, _, _, Note, _, _)) :-
    excuse(Note).
event(Search, fail, step(_, _, _, Note, frame(_, Module, _, _, Parent), _)) :-
    Note = goal(_, _, _, _, _, state(Blame, _)),
    ( excuse(Parent) -> true ; true ),
    Blame == self,
    keep_if_among_best(Search, Module, Note).

excuse(goal(_, _, _, _, _, State)) :-
    nb_setarg(1, State, other).

expects_failure(expected).
expects_failure(goal(Goal, library, _, _, _, _)) :-
    functor(Goal, Name, _),
    memberchk(Name, [\+, not, findall, aggregate_all, ignore, include, exclude, partition]).

count_call(Search, Depth) :-
    Search = search(_, Calls, _, Stopped),
    (   ( Stopped == true ; most(calls, Calls) ; most(depth, Depth) )
    ->  nb_setarg(4, Search, true),
        throw('$search_too_long')
    ;   More is Calls + 1,
        nb_setarg(2, Search, More)
    ).

keep_if_among_best(Search, Module, Note) :-
    Search = search(Progress, _, Best, _),
    most(attempts, Limit),
    \+ ( nth1(Limit, Best, Least-_), Least >= Progress ),
    Note = goal(Goal, Kind, Where, Names, Parent, _),
    goal_text(Goal, Names, Text),
    reason(Kind, Module:Goal, Names, Reason),
    format(string(Line), "~w ~w", [Text, Reason]),
    most(callers, Room),
    callers(Parent, Room, Callers),
    (   Parent = goal(_, _, _, _, _, state(_, cut(Cut)))
    ->  Lines = [Line-Where, "  after a cut, so no later clause is tried"-Cut|Callers]
    ;   Lines = [Line-Where|Callers]
    ),
    \+ memberchk(_-Lines, Best),
    append(Best, [Progress-Lines], All),
    sort(1, @>=, All, Sorted),
    findall(Attempt, limit(Limit, member(Attempt, Sorted)), Kept),
    nb_setarg(3, Search, Kept).

reason(library, _:Goal, _, Reason) :-
    (   ( Goal = (\+ _) ; Goal = not(_) )
    ->  Reason = "fails, since its goal succeeds"
    ;   Reason = "fails"
    ).
reason(program, Module:Goal, Names, Reason) :-
    functor(Goal, Name, Arity),
    functor(General, Name, Arity),
    (   \+ has_clause(Module:General)
    ->  Reason = "has no clauses"
    ;   has_clause(Module:Goal)
    ->  Reason = "fails"
    ;   outline(Goal, Outline, _),  % Most goals are ruled out without a copy of all their data.
        has_clause_unconstrained(Module:Outline),
        has_clause_unconstrained(Module:Goal)
    ->  Reason = "matches no clause that the constraints on its variables allow"
    ;   between(1, Arity, Index),
        arg(Index, Goal, Argument),
        \+ ( arg(Index, General, Argument), has_clause(Module:General) )
    ->  goal_text(Argument, Names, Text),
        format(string(Reason), "matches no clause: none has ~w as argument ~d", [Text, Index])
    ;   Reason = "matches no clause: none has these arguments together"
    ).

has_clause(Head) :-
    \+ \+ '$clause_source'(Head, _, _, _, _).

has_clause_unconstrained(Head) :-
    copy_term_nat(Head, Unconstrained),
    has_clause(Unconstrained).

callers(query, _, []).
callers(goal(Goal, _, Where, Names, Parent, _), Room, [Line-Place|Lines]) :-
    (   Room =:= 0
    ->  Line-Place-Lines = "  ..."-at(none, [])-[]
    ;   goal_text(Goal, Names, Text),
        string_concat("  for ", Text, Line),
        Place = Where,
        Less is Room - 1,
        callers(Parent, Less, Lines)
    ).

write_attempts(Attempts) :-
    current_output(Output),
    forall(nth1(Number, Attempts, _-Lines),
           (   ( Number =:= 1 -> format("The furthest attempt:~n") ; format("Another:~n") ),
               forall(member(Line-Where, Lines),
                      ( string_concat("  ", Line, Text), write_placed(Output, Text, Where), nl ))
           )).
