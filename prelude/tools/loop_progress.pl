% loop_progress.pl: telling a long search from a loop, by its latest calls.
%
% A call is seen(Goal, Place, Module), where Module is [] for a library's goal. A *gap* is how far
% one side of a test is from the other, or an argument from what a head asks for: by value for
% numbers, and otherwise by size. While any gap is closing, the search may be on its way to an end.
:- module(loop_progress, [makes_progress/1, is_plain/1]).
:- import_only.
:- use_module(goal_terms).

makes_progress(Calls) :-
    findall(Test-Gap, ( member(Call, Calls), gap(Call, Test, Gap) ), Gaps),
    keysort(Gaps, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(_-Series, Groups),
    is_closing(Series),
    !.

% The least of each half counts, since an inner recursion closes its gaps again in every round.
is_closing(Series) :-
    memberchk(unknown, Series),
    !.
is_closing(Series) :-
    length(Series, Length),
    Length >= 2,
    Half is Length // 2,
    length(Earlier, Half),
    append(Earlier, Later, Series),
    min_list(Earlier, Before),
    min_list(Later, After),
    After > 0,
    After < Before.

gap(seen(Goal, Place, []), Name-Place, Gap) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    (   is_arithmetic(Goal)
    ->  Arguments = [Left, Right],
        catch(Gap is abs(Left - Right), error(_, _), fail)
    ;   memberchk(Name, [=, \=, ==, \==])
    ->  Arguments = [Left, Right],
        distance(Left, Right, Gap)
    ;   Goal = length(List, Wanted),
        is_list(List),
        length(List, Length),
        distance(Length, Wanted, Gap)
    ).
gap(seen(Goal, Place, Module), Test-Place, Gap) :-
    Module \== [],
    compound(Goal),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    '$resolve'(Module:Head, Owner),
    call_nth(limit(41, '$clause_source'(Owner:Head, _, _, _, _)), Nth),
    '$arg'(Index, Goal, Value),
    nonvar(Value),
    arg(Index, Head, Pattern),
    Test = head(Name, Nth, Index, Twin),
    (   Nth > 40
    ->  number(Value),
        Gap = unknown
    ;   var(Pattern)
    ->  '$arg'(Twin, Head, Again),
        Twin > Index,
        Again == Pattern,
        arg(Twin, Goal, Other),
        distance(Value, Other, Gap)
    ;   Twin = 0,
        distance(Value, Pattern, Gap)
    ).

distance(Left, Right, Gap) :-
    (   number(Left),
        number(Right)
    ->  Gap is abs(Left - Right)
    ;   nonvar(Left),
        nonvar(Right),
        acyclic_term(Left-Right),
        '$size'(Left, 1000000, Size),
        '$size'(Right, 1000000, Other),
        Gap is abs(Size - Other)
    ).

% is_plain(+Calls): gaps tell all that these goals will do. A test of primes or of digits may pass
% at any time, but a small remainder has shown all its values.
is_plain(Calls) :-
    forall(member(seen(Goal, _, []), Calls), is_plain_goal(Goal)).

is_plain_goal(Goal) :-
    functor(Goal, Name, _),
    (   is_arithmetic(Goal)
    ->  \+ ( limit(100, sub_term(Part, Goal)), compound(Part), Part \== Goal, \+ is_steady(Part) )
    ;   memberchk(Name, [=, \=, ==, \==, \+, not, call, once, phrase, findall, forall, fail, false,
                         succ, plus, length, append, member, memberchk, var, nonvar, atom, number,
                         integer, is_list, write, writeln, print, format, nl, tab])
    ).

is_steady(Expression) :-
    (   ( Expression = _ mod Divisor ; Expression = _ rem Divisor )
    ->  integer(Divisor),
        abs(Divisor) =< 3
    ;   functor(Expression, Name, _),
        memberchk(Name, [+, -, *, /, //, max, min])
    ).
