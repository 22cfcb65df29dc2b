% dead_ends.pl: the furthest dead end of each goal in the source, and which of them to show.
%
% A site is a goal in the source. One that has never succeeded is a likelier fault than one that
% only turns some candidates down, so it is shown first, after the furthest attempt of all.
% why_not.pl describes the notes of the steps.
:- module(dead_ends,
          [ note_success/2, is_furthest/3, keep_dead_end/5, add_remark/3, best_attempts/3,
            forget_dead_ends/1, site/3, is_negation/1, is_constraint/1
          ]).
:- import_only.

:- use_module(clause_origins).
:- use_module(goal_terms).
:- use_module(nearest_clause).
:- use_module(observation).
:- use_module(variable_sets).

% Offset is that of the site, for indexing.
:- dynamic succeeded/3.     % Offset, Site, Run
:- dynamic reached/6.       % Offset, Site, Run, Need, Progress, Calls
:- dynamic dead_end/5.      % Offset, Site, Run, Need, Attempt

most(attempts, 3).
most(callers, 4).
most(levels, 50).
most(earlier, 3).
most(constraints, 4).
most(searched, 500).

forget_dead_ends(Run) :-
    retractall(succeeded(_, _, Run)),
    retractall(reached(_, _, Run, _, _, _)),
    retractall(dead_end(_, _, Run, _, _)).

site(step(Goal, _, at(Place, _), _, _, _), Offset, Place-Indicator) :-
    ( Place = place(_, _, Offset, _) -> true ; Offset = 0 ),
    indicator(Goal, Indicator).

note_success(Run, Step) :-
    site(Step, Offset, Site),
    ( succeeded(Offset, Site, Run) -> true ; assertz(succeeded(Offset, Site, Run)) ).

is_furthest(Run, Step, Progress) :-
    site(Step, Offset, Site),
    arg(4, Step, note(_, Need, _)),
    \+ ( reached(Offset, Site, Run, Need, Best, _), Best >= Progress ).

keep_dead_end(Run, Step, Progress-Calls, Earlier, Posted) :-
    site(Step, Offset, Site),
    Step = step(Goal, _, Where, note(_, Need, State), frame(_, _, _, Names, Parent), _),
    snapshot(Goal, Names, Where, Snapshot),
    arg(5, State, Found),
    reason(Step, Found, Posted, Reason),
    most(levels, Levels),
    callers(Parent, Levels, [], Callers),
    ( Found = answer(_, Steps) -> true ; Steps = Earlier ),
    findall(Remark, parent_remark(Parent, Remark), Remarks, Steps),
    retractall(reached(Offset, Site, Run, Need, _, _)),
    retractall(dead_end(Offset, Site, Run, Need, _)),
    assertz(reached(Offset, Site, Run, Need, Progress, Calls)),
    assertz(dead_end(Offset, Site, Run, Need, attempt(Snapshot, Reason, Callers, Remarks))).

% add_remark(+Run, +Since, +Remark): to the furthest dead end since that count of calls, if any.
add_remark(Run, Since, Remark) :-
    findall(Progress-(Offset-Site),
            ( reached(Offset, Site, Run, needed, Progress, Calls), Calls > Since ),
            Ends),
    max_member(_-(Offset-Site), Ends),
    retract(dead_end(Offset, Site, Run, needed, attempt(Goal, Reason, Callers, Remarks))),
    functor(Remark, Name, 1),
    functor(Inner, Name, 1),
    ( memberchk(Inner, Remarks) -> More = Remarks ; More = [Remark|Remarks] ),
    assertz(dead_end(Offset, Site, Run, needed, attempt(Goal, Reason, Callers, More))).

% The reasons unmatched/1 and unstored/1 and the remark inside/1 wait for finished/4, which looks
% at the clauses only for the attempts that are shown.
reason(Step, Found, Posted, Reason) :-
    Step = step(Goal, Kind, _, _, frame(_, Module, _, Names, _), _),
    (   ( Kind == program ; is_tabled(Step) )
    ->  clause_reason(Kind, Module:Goal, Names, Posted, Reason)
    ;   ( Goal = clause(Head, _) ; Goal = retract(Head) ),
        callable(Head),
        goal_origin(Module:Head, program),
        clause_reason(program, Module:Head, Names, Posted, unmatched(Unmatched))
    ->  Reason = unstored(Unmatched)
    ;   Found = answer(Answer, _)
    ->  Reason = negated(Answer)
    ;   Found = [_|_]
    ->  Reason = gathered(Found)
    ;   Posted \== [],
        constraints(Goal, Names, Posted, Constraints),
        Constraints \== []
    ->  Reason = constrained(Constraints)
    ;   Reason = fails
    ).

clause_reason(Kind, Module:Goal, Names, Posted, Reason) :-
    general(Goal, General),
    plain_outline(Goal, Outline),   % Most goals are ruled out without a copy of all their data.
    (   \+ has_clause(Module:General)
    ->  Reason = no_clauses
    ;   has_clause(Module:Goal)
    ->  ( Kind == program -> Reason = fails ; Reason = empty_table )
    ;   has_clause(Module:Outline),
        copy_term_nat(Goal, Unconstrained),
        has_clause(Module:Unconstrained)
    ->  constraints(Goal, Names, Posted, Constraints),
        Reason = refused(Constraints)
    ;   Reason = unmatched(Module:Outline)
    ).

plain_outline(Goal, Plain) :-
    outline(Goal, Outline, _),
    copy_term_nat(Outline, Plain).

is_negation(\+ _).
is_negation(not(_)).

is_constraint(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, _),
    (   sub_atom(Name, 0, _, _, #)
    ->  true
    ;   memberchk(Name, [in, ins, all_different, all_distinct, sum, element, tuples_in, dif, sat,
                         {}])
    ).

% The domains of the variables of Goal, and the latest constraints that were posted on them. Those
% that have given a variable its value no longer share it, so the very latest stand in for them.
constraints(Goal, Names, Posted, Constraints) :-
    shown_variables([Goal], Shown),
    include(attvar, Shown, Variables),
    most(constraints, Most),
    most(searched, Searched),
    findall(Domain, limit(Most, domain(Variables, Names, Domain)), Domains),
    findall(Snapshot,
            limit(Most, distinct(Where,
                                 ( limit(Searched, member(posted(Other, Known, Where), Posted)),
                                   bears_on(Other, Goal, Variables),
                                   snapshot(Other, Known, Where, Snapshot) ))),
            Latest),
    reverse(Latest, Earlier),
    append(Domains, Earlier, Constraints).

domain(Variables, Names, Snapshot) :-
    copy_term(Variables, Copies, Goals),
    member(Goal, Goals),
    strip_module(Goal, _, in(Copy, Domain)),
    nth1(Index, Copies, Same),
    Same == Copy,
    nth1(Index, Variables, Variable),
    snapshot(in(Variable, Domain), Names, at(none, []), Snapshot),
    arg(2, Snapshot, [_]).  % The domain of a variable with no name would say nothing.

bears_on(Constraint, Goal, Variables) :-
    shown_variables([Constraint], Own),
    (   Own == []
    ->  Variables == [],
        is_constraint(Goal)
    ;   member(Variable, Own),
        is_among(Variables, Variable)
    ->  true
    ).

% A recursion is shown once, so that there is room for what started it.
callers(note(Called, _, _), Levels, Shown, Callers) :-
    (   Called = called(Goal, _, Where, frame(_, _, _, Names, Parent))
    ->  Less is Levels - 1,
        Where = at(Place, _),
        indicator(Goal, Name/_),
        (   ( Levels =:= 0 ; most(callers, Most), length(Shown, Most) )
        ->  Callers = [more]
        ;   memberchk(Place-Name, Shown)
        ->  callers(Parent, Less, Shown, Outer),
            ( Outer = [more|_] -> Callers = Outer ; Callers = [more|Outer] )
        ;   snapshot(Goal, Names, Where, Snapshot),
            Callers = [Snapshot|Outer],
            callers(Parent, Less, [Place-Name|Shown], Outer)
        )
    ;   Callers = []
    ).

parent_remark(note(_, _, state(_, cut(Where), _, _, _, _)), after_cut(Place)) :-
    file_line(Where, Place).
parent_remark(note(called(Goal, program, _, Frame), _, _), inside(Module:Outline)) :-
    arg(2, Frame, Module),
    plain_outline(Goal, Outline).

% best_attempts(+Run, -Attempts, -Barrier): Barrier is the site of the furthest attempt if nothing
% has got past it, and otherwise none.
best_attempts(Run, Attempts, Barrier) :-
    findall(rank(Need, Behind, Calls)-end(Offset, Site, Need),
            ( reached(Offset, Site, Run, Need, Progress, Calls), Behind is -Progress ),
            Found),
    keysort(Found, Sorted),
    pairs_values(Sorted, Ends),
    (   Ends = [First|Others]
    ->  partition(is_barrier(Run), Others, Barriers, Passed),
        exclude(is_optional, Passed, Needed),
        append([First|Barriers], Needed, Ordered),
        ( is_barrier(Run, First) -> arg(2, First, Barrier) ; Barrier = none )
    ;   Ordered-Barrier = []-none
    ),
    most(attempts, Most),
    findall(Attempt,
            ( limit(Most, nth1(Number, Ordered, End)), finished(Run, End, Number, Attempt) ),
            Attempts).

is_barrier(Run, end(Offset, Site, _)) :-
    \+ succeeded(Offset, Site, Run).

is_optional(end(_, _, optional)).

finished(Run, end(Offset, Site, Need), Number, attempt(Goal, Reason, Callers, Remarks)) :-
    dead_end(Offset, Site, Run, Need, attempt(Goal, Noted, Callers, All)),
    (   Noted = unmatched(Head)
    ->  mismatch(Head, Reason)
    ;   Noted = unstored(Head)
    ->  mismatch(Head, no_match(_, Nearest)),
        Reason = not_stored(Nearest)
    ;   Reason = Noted
    ),
    partition(is_step, All, Steps, Others),
    convlist(finished_remark(Number), Others, Finished),
    ( Number =:= 1 -> most(earlier, Most) ; Most = 0 ),
    findall(Step, limit(Most, member(Step, Steps)), Earlier),
    ( Need == optional -> Last = [optional] ; Last = Earlier ),
    append(Finished, Last, Remarks).

is_step(proved(_)).
is_step(failed(_)).

finished_remark(Number, Noted, Remark) :-
    (   Noted = inside(Head)
    ->  Number =:= 1,
        near_miss(Head, Nearest),
        Remark = passed_over(Nearest)
    ;   Remark = Noted
    ).
