% loop_patterns.pl: the shapes of a loop, in the records of loop_account.pl.
%
% A recursion is a loop if its callers repeat in *rounds*, in which each argument stays the same,
% grows around its old value, or counts. One that shrinks, or changes in any other way, is progress.
% So is coming closer to the other side of a test, or to a value in a head: see loop_progress.pl.
:- module(loop_patterns,
          [recursion_loop/5, generator_loop/4, never_runs_out/1, latest_calls/3]).
:- import_only.

:- use_module(goal_terms).
:- use_module(loop_progress).

% recursion_loop(+Record, +Branch, +Evidence, -Start, -Account): Start numbers its first call.
recursion_loop(Record, Branch, Evidence, Start, loop(Certainty, Cause, Calls, Related, Cures)) :-
    arg(6, Record, Parent),
    callers(Parent, Chain),
    first_round(Chain, Period, Trends, Rounds),
    Rounds = [First|_],
    arg(1, First, Start),
    nth0(Period, Rounds, Second),
    length(Round, Period),
    append(Round, _, Rounds),
    cause(Trends, Rounds, Second, Evidence, Certainty, Cause),
    ( maplist(==(same), Trends) -> Count is Period + 1 ; Count is max(4, Period + 1) ),
    findall(Call, limit(Count, ( member(Shown, Rounds), as_call(Shown, Call) )), Calls),
    findall(Clause, limit(3, distinct(Clause, way_out(Round, Clause))), Exits),
    findall(used(Goal, Place),
            limit(4, distinct(Place, ( between_calls(Branch, Round, Second, Goal, Place),
                                       Place \== library ))),
            Helpers),
    ( between_calls(Branch, Round, Second, _, _) -> Side = right ; Side = left ),
    outer_calls(First, Outer),
    append([Exits, Helpers, Outer], Related),
    findall(Cure, cure(Cause, Trends, Round, Side, Exits, Cure), Cures).

callers(Record, Chain) :-
    (   Record = record(_, _, _, _, _, Parent, _, _, _)
    ->  Chain = [Record|Outer],
        callers(Parent, Outer)
    ;   Chain = []
    ).

as_call(record(_, Goal, _, Place, _, _, _, _, _), call(Goal, Place)).

% latest_calls(+Record, +Most, -Calls): it and its callers, the outermost first.
latest_calls(Record, Most, Calls) :-
    callers(Record, Chain),
    findall(Call, limit(Most, ( member(Caller, Chain), as_call(Caller, Call) )), Inward),
    reverse(Inward, Calls).

outer_calls(Record, Outer) :-
    arg(6, Record, Parent),
    latest_calls(Parent, 2, Calls),
    findall(caller(Goal, Place), member(call(Goal, Place), Calls), Outer).

% first_round(+Chain, -Period, -Trends, -Rounds): Rounds are the callers from where the loop began,
% the outermost first. It is looked for from the innermost use of each clause.
first_round(Chain, Period, Trends, Rounds) :-
    innermost_use(Chain, [], [Inner|Outer]),
    once(( member(Kind, [variant, changing]),
           limit(300, later_part(Outer, 1, Period, Earlier)),
           Earlier = [Before|_],
           trends(Before, Inner, Trends),
           ( maplist(==(same), Trends) -> Kind == variant ; Kind == changing ),
           repeats([Inner|Outer], Earlier, Kind, 0, Length),
           ( Kind == variant -> true ; Length >= 6 * Period, holds(Earlier, Period, Trends, 5) )
         )),
    Total is Length + Period,
    length(Inward, Total),
    append(Inward, _, [Inner|Outer]),
    reverse(Inward, Rounds).

innermost_use([Record|Outer], Seen, Part) :-
    Record = record(_, Goal, Sizes, _, Clause, _, _, _, _),
    functor(Goal, Name, _),
    (   ( Clause == library ; memberchk(Name-Clause, Seen) ; memberchk(unknown, Sizes) )
    ->  innermost_use(Outer, Seen, Part)
    ;   ( Part = [Record|Outer] ; innermost_use(Outer, [Name-Clause|Seen], Part) )
    ).

later_part([Record|Outer], Distance, Period, Part) :-
    (   Period = Distance,
        Part = [Record|Outer]
    ;   Further is Distance + 1,
        later_part(Outer, Further, Period, Part)
    ).

repeats(Later, Earlier, Kind, Count, Length) :-
    (   Later = [New|Newer],
        Earlier = [Old|Older],
        (   arg(5, Old, library)
        ->  arg(5, New, library)
        ;   trends(Old, New, Trends),
            ( Kind == variant -> maplist(==(same), Trends) ; true )
        )
    ->  More is Count + 1,
        repeats(Newer, Older, Kind, More, Length)
    ;   Length = Count
    ).

% The same goes on in so many earlier rounds, and what is larger is not merely another value.
holds([New|Outer], Period, Trends, Rounds) :-
    (   Rounds =:= 0
    ->  true
    ;   once(later_part(Outer, 1, Period, Earlier)),
        Earlier = [Old|_],
        trends(Old, New, Trends),
        forall(nth1(Index, Trends, grows),
               ( value(Index, Old, Small), value(Index, New, Large), is_within(Small, Large) )),
        Fewer is Rounds - 1,
        holds(Earlier, Period, Trends, Fewer)
    ).

value(Index, Record, Value) :-
    arg(2, Record, Goal),
    arg(Index, Goal, Value).

is_within(Small, Large) :-
    (   ( var(Small) ; Small == [] ; Small == Large )
    ->  true
    ;   compound(Large),
        (   limit(50, sub_term(Part, Large)),
            Part =@= Small
        ->  true
        ;   compound(Small),
            Small =.. [Name|Parts],
            Large =.. [Name|Wholes],
            maplist(is_within, Parts, Wholes)
        )
    ).

trends(record(_, Old, OldSizes, _, Clause, _, Chances, Module, _),
       record(_, New, NewSizes, _, Clause, _, Chances, Module, _), Trends) :-
    Old =.. [Name|Before],
    New =.. [Name|After],
    trends(Before, After, OldSizes, NewSizes, Trends),
    ( maplist(==(same), Trends) -> Old =@= New ; true ).

trends([], [], [], [], []).
trends([Old|Before], [New|After], [Small|Smalls], [Large|Larges], [Trend|Trends]) :-
    integer(Small),
    integer(Large),
    (   Small =:= Large,
        Old =@= New
    ->  Trend = same
    ;   number(Old),
        number(New)
    ->  ( New > Old -> Trend = rises ; Trend = falls )
    ;   Large > Small,
        compound(New),
        Trend = grows
    ),
    trends(Before, After, Smalls, Larges, Trends).

% A variant has the answers of its caller. If it has given all that the caller has so far, each
% waits for the other. If not, the two are a generator, of which some answer may yet do.
cause(Trends, Rounds, Second, Evidence, Certainty, Cause) :-
    Rounds = [First|_],
    arg(9, First, exits(Answers)),
    (   maplist(==(same), Trends),
        arg(9, Second, exits(Answers))
    ->  Certainty-Cause = certain-variant
    ;   (   maplist(==(same), Trends)
        ->  true
        ;   length(Rounds, Length),
            Half is Length // 2,
            nth0(Half, Rounds, Middle),
            \+ arg(9, Middle, exits(0))
        )
    ->  generator(First, Evidence, Certainty, Cause)
    ;   Evidence = evidence(Recent, _, _),
        is_plain(Recent),
        \+ makes_progress(Recent),
        once(( member(Trend, [falls, rises, grows]), nth1(Index, Trends, Trend) )),
        Certainty = likely,
        Cause =.. [Trend, Index]
    ).

% generator_loop(+Record, +Evidence, -Start, -Account), for a library's goal.
generator_loop(Record, Evidence, Start, loop(Certainty, Cause, [Call], Related, [Cure])) :-
    arg(1, Record, Start),
    as_call(Record, Call),
    generator(Record, Evidence, Certainty, Cause),
    outer_calls(Record, Related),
    ( Call = call(repeat, _) -> Cure = change_the_test ; Cure = bind_first ).

generator(Record, evidence(Recent, Rejection, Chances), Certainty, generator(Answers, Rejection)) :-
    Record = record(_, Goal, _, _, _, Parent, Before, _, exits(Answers)),
    callers(Parent, Chain),
    \+ ( member(Caller, Chain),
         arg(5, Caller, library),
         arg(2, Caller, Counting),
         functor(Counting, Name, _),
         memberchk(Name, [limit, call_nth])
       ),
    Chances =:= Before,
    (   Goal == repeat
    ->  Certainty = certain
    ;   \+ makes_progress(Recent),
        (   memberchk(Rejection, [none, call(fail, _), call(false, _)]),
            is_plain(Recent)
        ->  Certainty = likely
        ;   Certainty = possible
        )
    ).

never_runs_out(Record) :-
    arg(2, Record, Goal),
    open_lists(Goal, Lists),
    forall(member(List, Lists), ( '$skip_list'(_, List, End), var(End) )).

% The goal has no last answer if all these lists have an unbound end.
open_lists(repeat, []).
open_lists(between(_, High, _), []) :- atom(High).
open_lists(length(List, _), [List]).
open_lists(append(Front, _, Whole), [Front, Whole]).
open_lists(member(_, List), [List]).
open_lists(last(List, _), [List]).
open_lists(nth0(_, List, _), [List]).
open_lists(nth1(_, List, _), [List]).
open_lists(select(_, List, Rest), [List, Rest]).
open_lists(reverse(List, Other), [List, Other]).
open_lists(permutation(List, Other), [List, Other]).
open_lists(maplist(_, List), [List]).
open_lists(maplist(_, List, Other), [List, Other]).

% A clause of the loop's predicates that calls none of them.
way_out(Round, base(Head, Place)) :-
    limit(8, member(record(_, Goal, _, _, Clause, _, _, Module, _), Round)),
    Clause \== library,
    general(Goal, Head),
    '$resolve'(Module:Head, Owner),
    limit(50, '$clause_source'(Owner:Head, Body, File, Line, _)),
    \+ ( sub_term(Part, Body),
         callable(Part),
         functor(Part, Called, Count),
         member(record(_, Looping, _, _, Used, _, _, _, _), Round),
         Used \== library,
         functor(Looping, Called, Count)
       ),
    ( File == [] -> Place = none ; Place = File:Line ).

% A goal that succeeded in the first round, and so had a hand in the arguments of the second.
between_calls(Branch, Round, Second, Goal, Clause) :-
    Round = [First|_],
    arg(1, First, Start),
    arg(1, Second, End),
    member(record(Number, Goal, _, _, Clause, _, _, _, _), Branch),
    Number > Start,
    Number < End,
    \+ memberchk(record(Number, _, _, _, _, _, _, _, _), Round).

% Side is left if nothing runs before the recursive call.
cure(Cause, Trends, Round, Side, Exits, Cure) :-
    Round = [First|_],
    (   Cause == variant,
        Side == left,
        Exits \== [],
        takes_anything(First)
    ->  ( Cure = reorder ; Cure = table )
    ;   \+ ( member(Trend, Trends), memberchk(Trend, [rises, falls]) ),
        goes_round(Round)
    ->  ( Cure = visited ; maplist(==(same), Trends), Cure = table )
    ;   Cause = generator(_, _)
    ->  Cure = bind_first
    ;   Exits == []
    ->  Cure = base_clause
    ;   Cause = grows(Index),
        is_sum(Index, First)
    ->  Cure = evaluate
    ;   ( Cause == variant ; Cause = grows(_) )
    ->  Cure = progress
    ;   Cure = guard
    ).

takes_anything(Record) :-
    used_clause(Record, Head, _),
    Head =.. [_|Arguments],
    maplist(var, Arguments).

is_sum(Index, Record) :-
    used_clause(Record, Head, Body),
    sub_term(Call, Body),
    nonvar(Call),
    same_functor(Head, Call),
    arg(Index, Call, Argument),
    compound(Argument),
    memberchk(Argument, [_ + _, _ - _]).

used_clause(record(_, Goal, _, _, File:Line, _, _, Module, _), Head, Body) :-
    same_functor(Goal, Head),
    '$resolve'(Module:Head, Owner),
    '$clause_source'(Owner:Head, Body, File, Line, _).

% One predicate passes through several values, as on a cycle in a graph.
goes_round([First|Others]) :-
    arg(2, First, Goal),
    functor(Goal, Name, Arity),
    member(record(_, Other, _, _, _, _, _, _, _), Others),
    functor(Other, Name, Arity),
    !.
