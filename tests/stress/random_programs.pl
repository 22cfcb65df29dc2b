% random_programs.pl: random programs that reach every part of the translator to native code.
% tests/cli/test_native_random.py compares what report/3 prints on the two back ends, and
% tests/fuzz/native.pl makes the choices from a fuzzer's bytes.
%
% A clause is made in a scope(Numbers, Terms) of variables. Those in Numbers mostly hold numbers by
% then, so that a program gets far before it meets an error. show_program(Seed) prints the clauses.

% A predicate calls only those of lower rank, or itself on a shorter list. Its arguments are a key,
% some numbers and some terms. The widest have more than the translator holds or reasons about.
shape(Rank, shape(Name, Numbers, Terms)) :-
    nth1(Rank, [random_table, random_leaf, random_walk, random_top], Name),
    (   Rank =:= 1
    ->  Numbers = 1, Terms = 1
    ;   random_member(Numbers-Terms, [1-1, 2-1, 2-2, 2-3, 3-4, 2-7, 8-8])
    ).

random_program(Clauses, Queries) :-
    maplist(shape, [1, 2, 3, 4], Shapes),
    findall(Clause, ( append(Lower, [Shape|_], Shapes), random_clause(Shape, Lower, Clause) ),
            Clauses),
    findall(Query, ( member(Shape, Shapes), between(1, 8, _), random_query(Shape, Query) ),
            Queries).

show_program(Seed) :-
    set_random(seed(Seed)),
    random_program(Clauses, _),
    forall(member(Clause, Clauses), portray_clause(Clause)).

one_in(Count) :-
    random_between(1, Count, 1).

pick(List, Element) :-
    random_member(Element, List).

several(Least, Most, Maker, List) :-
    random_between(Least, Most, Length),
    length(List, Length),
    maplist(Maker, List).

% Terms.

random_number(Number) :-
    (   one_in(3)
    ->  pick([2**60 - 1, -(2**60), 2**60, -(2**60) - 1, 2**59, 2**30, 2**31, -(2**31), 2**32 - 1,
              2**32, 2**28, -(2**28) - 1, 2**53, 2**53 + 1, -(2**53) - 1, 2**63, 10**20, 16, -17,
              59, 60, 0.0, -0.0, 1.0, 2.5, -1.5, 0.1, 2.0**53, 1.0e308, 5.0e-324, inf, nan,
              1 rdiv 3, -7 rdiv 2], Expression),
        Number is Expression
    ;   random_between(-2, 4, Number)
    ).

random_key(Key) :-
    random_between(0, 30, Small),
    atom_concat(key, Small, Atom),
    Compound =.. [Atom, _],
    Float is Small / 2.0,
    random_number(Number),
    pick([Small, Small, Atom, Atom, Compound, Float, Number, "text", "", [], [_|_], f(_), a], Key).

random_term(Scope, Term) :-
    pick([0, 0, 0, 1, 2], Depth),
    random_term(Depth, Scope, Term).

random_term(0, scope(Numbers, Terms), Term) :-
    !,
    maplist(pick, [Numbers, Terms, [a, b, [], 0, 1, 2.5, "text", _]], [Number, Variable, Constant]),
    pick([Variable, Variable, Variable, Number, Constant], Term).
random_term(_, Scope, Term) :-
    one_in(25),
    !,
    pick([12, 12, 40, 150], Most),
    several(10, Most, random_term(0, Scope), Term).
random_term(Depth, Scope, Term) :-
    pick([[_|_], [_|_], f(_), g(_, _), g(_, _), h(_, _, _), k(_, _, _, _, _, _, _, _)], Term),
    Term =.. [_|Arguments],
    maplist(random_part(Depth, Scope), Arguments).

random_part(Depth, Scope, Term) :-
    Below is Depth - 1,
    random_between(0, Below, Chosen),
    random_term(Chosen, Scope, Term).

random_operand(scope(Numbers, Terms), Operand) :-
    (   one_in(3)
    ->  random_number(Operand)
    ;   one_in(40)
    ->  pick(Terms, Operand)
    ;   pick(Numbers, Operand)
    ).

random_expression(0, Scope, Operand) :-
    !,
    random_operand(Scope, Operand).
random_expression(Depth, Scope, Expression) :-
    Below is Depth - 1,
    random_between(0, Below, Other),
    random_permutation([Below, Other], [LeftDepth, RightDepth]),
    random_expression(LeftDepth, Scope, A),
    random_expression(RightDepth, Scope, B),
    pick([0, 1, 3, 31, 59, 60, 64, -1, B mod 67], Count),
    pick([A + B, A + B, A + B, A - B, A - B, A - B, A * B, A * B, A * B, A / B, A // B, A mod B,
          A mod 8, A rem B, A /\ B, A \/ B, A xor B, A << Count, A >> Count, min(A, B), max(A, B),
          abs(A), sign(A), -A, +A, float(A), truncate(A), A * 0.5], Expression).

% Clauses.

random_query(Shape, Query) :-
    several(1, 2, random_number, Numbers),
    length(Terms, 5),
    random_call(Shape, scope(Numbers, Terms), Goal),
    maplist(pick, [Terms, Terms], [A, B]),
    pick([true, true, true, true, dif(A, B), freeze(A, B = 1), freeze(A, member(B, [a, 1])),
          freeze(A, fail), A = B], Before),
    Query = (Before, Goal).

random_call(shape(Name, NumberCount, TermCount), Scope, Goal) :-
    (   Name == random_walk
    ->  several(0, 4, random_operand(Scope), Key)
    ;   one_in(2)
    ->  random_key(Key)
    ;   random_term(Scope, Key)
    ),
    several(NumberCount, NumberCount, random_operand(Scope), Numbers),
    several(TermCount, TermCount, random_term(Scope), Terms),
    goal_of(Name, Key, Numbers, Terms, Goal).

goal_of(Name, Key, Numbers, Terms, Goal) :-
    append(Numbers, Terms, Arguments),
    Goal =.. [Name, Key|Arguments].

random_clause(shape(random_table, _, _), _, random_table(Key, Number, Term)) :-
    !,
    pick([1, 3, 8, 20, 60], Count),
    between(1, Count, _),
    random_key(Key),
    ( one_in(4) -> random_number(Number) ; true ),
    random_term(scope([1], [_, Number]), Term).
random_clause(Shape, Lower, (Head :- Body)) :-
    random_between(2, 4, Count),
    pick([any, any, any, order], Kind),
    between(1, Count, Place),
    random_head(Kind, Shape, Place, Head, Scope),
    random_guard(Kind, Place, Scope, Guard),
    random_between(0, 2, Depth),
    random_body(Depth, Lower, Middle, Scope, Later),
    random_ending(Shape, Lower, Head, Later, Ending),
    exclude(==(true), [Guard, Middle, Ending], Goals),
    ( Goals == [] -> Body = true ; comma_list(Body, Goals) ).

random_head(Kind, shape(Name, NumberCount, TermCount), Place, Head, scope(Known, Variables)) :-
    length(Numbers, NumberCount),
    length(Plain, TermCount),
    Variables = [_, _, Subject|Plain],
    (   Kind == order
    ->  Terms = Plain
    ;   maplist(maybe_pattern(scope(Numbers, Variables)), Plain, Terms)
    ),
    (   Name \== random_walk
    ->  ( Kind == any, one_in(3) -> random_key(Key) ; Key = Subject ),
        Known = Numbers
    ;   Place =:= 1
    ->  Key = [], Known = Numbers
    ;   Key = [Element|_], Known = [Element|Numbers]
    ),
    goal_of(Name, Key, Numbers, Terms, Head).

maybe_pattern(Scope, Variable, Term) :-
    Scope = scope(_, Variables),
    length(Variables, Count),
    ( random_between(1, Count, Draw), Draw =< 2 -> random_term(Scope, Term) ; Term = Variable ).

% Comparing the same two arguments in several clauses makes a switch on their order.
random_guard(order, Place, scope(Numbers, _), Guard) :-
    last(Numbers, A),
    ( Numbers = [B, _|_] -> true ; B = 1 ),
    nth1(Place, [A < B, A =:= B, A > B, A =< B], Guard).
random_guard(any, _, Scope, Guard) :-
    Scope = scope(Numbers, _),
    maplist(pick, [Numbers, [1|Numbers]], [A, B]),
    random_goal(test, [], Test, Scope, _),
    random_goal(unify, [], Unify, Scope, _),
    pick([true, true, A < B, A >= B, A =:= B, A > B, Test, Unify], Goal),
    pick([Goal, Goal, (Goal, !)], Guard).

random_ending(shape(Name, NumberCount, TermCount), Lower, Head, Scope, Ending) :-
    Scope = scope(Numbers, Variables),
    (   Name == random_walk,
        arg(1, Head, [_|Rest])
    ->  several(NumberCount, NumberCount, random_operand(Scope), Passed),
        several(TermCount, TermCount, random_term(Scope), Terms),
        pick([Rest, Rest, Rest, Rest, Rest, Rest, [], a], Next),
        goal_of(Name, Next, Passed, Terms, Last)
    ;   one_in(3)
    ->  random_goal(call, Lower, Last, Scope, _)
    ;   Last = true
    ),
    last(Variables, Result),
    pick([Last, (Last, (var(Result) -> Result = Numbers ; true)),
          ((var(Result) -> Result = Numbers ; true), Last)], Ending).

random_body(0, Lower, Goal) -->
    !,
    { pick([unify, unify, test, test, compute, compute, compute, compare, inspect, call, choose,
            control], Kind) },
    random_goal(Kind, Lower, Goal).
random_body(Depth, Lower, Body) -->
    { Below is Depth - 1, pick([and, and, and, branch, branch, branch, enclose, crowd], Kind) },
    random_construct(Kind, random_body(Below, Lower), Body).

random_construct(and, Part, (First, Second, Third)) -->
    foldl(Part, [First, Second, Third]).
random_construct(branch, Part, (Body, After), Scope, Later) :-
    foldl(Part, [If, Then], Scope, _),
    foldl(Part, [Else, Other], Scope, _),
    call(Part, After, Scope, Later),
    pick([(If, Then ; Else), (If ; Else ; Other), (If -> Then ; Else), (If, Then -> true ; Else),
          (If -> Then ; true), (If -> Then ; Else -> Other ; true), (If *-> Then ; Else),
          (If -> (Then ; Else) ; true), ((If ; Else) -> Then ; true), (If, !, Then ; Else)], Body).
random_construct(enclose, Part, Body, Scope, Scope) :-
    foldl(Part, [Goal, Other], Scope, _),
    maplist(random_term(Scope), [Term, Result]),
    pick([\+ Goal, \+ \+ Goal, \+ (Goal, Other), once(Goal), ignore(Goal), call(Goal),
          forall(Goal, Other), findall(Term, Goal, Result), catch(Goal, error(_, _), true),
          catch((Goal, throw(ball(Term))), ball(Result), true)], Body).
random_construct(crowd, Part, Body, Scope, Later) :-
    pick([4, 8, 12, 16, 16, 70], Count),
    length(Goals, Count),
    foldl(crowd_member, Goals, Scope, Crowded),
    call(Part, Goal, Crowded, Later),
    append(Goals, [Goal], All),
    comma_list(Body, All).

crowd_member(New is Expression, scope(Numbers, Terms), scope([New|Numbers], Terms)) :-
    maplist(pick, [Numbers, Numbers], [A, B]),
    pick([A + 1, A - B, A * 0.5, -A], Expression).

random_goal(compute, _, New is Expression, Scope, scope([New|Numbers], Terms)) :-
    !,
    Scope = scope(Numbers, Terms),
    random_between(1, 2, Depth),
    random_expression(Depth, Scope, Expression).
random_goal(Kind, Lower, Goal, Scope, Scope) :-
    Scope = scope(_, Variables),
    pick(Variables, Variable),
    maplist(random_term(Scope), [A, B]),
    goal_choices(Kind, Lower, Scope, Variable, A, B, Goals),
    pick(Goals, Goal).

goal_choices(unify, _, Scope, Variable, A, B,
             [Variable = A, Variable = A, A = B, Variable is C, (Variable = Key, Goal)]) :-
    random_expression(1, Scope, C),
    random_key(Key), % What is known of Variable may settle the next goal.
    pick([Variable = A, Variable \= a, Variable == A, Variable > 0, atomic(Variable)], Goal).
goal_choices(test, _, Scope, Variable, A, B,
             [Test, Test, \+ Test, Variable == A, A \== B, Variable \== A, Variable \= A]) :-
    pick([var, var, nonvar, atom, integer, float, number, rational, atomic, compound, callable,
          string, is_list, ground], Name),
    random_term(0, Scope, Subject),
    Test =.. [Name, Subject].
goal_choices(compare, _, Scope, _, _, _, [A < B, A =< B, A > B, A >= B, A =:= B, A =\= B]) :-
    maplist(random_between(0, 1), [LeftDepth, RightDepth]),
    random_expression(LeftDepth, Scope, A),
    random_expression(RightDepth, Scope, B).
goal_choices(inspect, _, Scope, Variable, A, B,
             [arg(Place, h(A, B, 1), Variable), (compound(A) -> arg(Place, A, Variable) ; true),
              arg(Place, A, B), functor(f(A), _, Variable), copy_term(A, Variable),
              (Term = g(A, B), setarg(1, Term, B), Variable = Term)]) :-
    random_operand(Scope, Operand),
    pick([1, 2, Operand], Place).
goal_choices(call, Lower, Scope, _, _, _, [Goal, Goal, Goal, (Called = Goal, call(Called))]) :-
    pick(Lower, Shape),
    random_call(Shape, Scope, Goal).
goal_choices(choose, _, _, Variable, A, B,
             [member(Variable, [A, B]), (Variable = A ; Variable = B), between(1, 2, _)]).
goal_choices(control, _, _, Variable, A, B,
             [!, !, true, fail, dif(Variable, A), freeze(Variable, A = B), now_and_then_collect]).

now_and_then_collect :-
    ( nb_current(warming, true) -> true ; garbage_collect ).

% Running a program.

%!  report(+First, +Last, +Rounds) is det.
%   Prints a line for each query of each seed. The short queries are first run Rounds times, which
%   makes the predicates hot.
report(First, Last, Rounds) :-
    forall(between(First, Last, Seed), report(Seed, Rounds)).

report(Seed, Rounds) :-
    set_random(seed(Seed)),
    random_program(Clauses, Queries),
    ( Seed mod 5 =:= 0 -> Way = assert ; Way = load ),
    with_program(Way, Clauses,
                 ( include(is_short(3000), Queries, Short),
                   warm_up(Short, Rounds),
                   forall(member(Query, Short), report_query(Seed, Query)) )).

report_query(Seed, Query) :-
    query_outcome(Query, Outcome),
    format("~d ~q~n", [Seed, Outcome]),
    flush_output.

with_program(Way, Clauses, Goal) :-
    ( Way == assert -> maplist(assertz, Clauses) ; load_clauses(Clauses) ),
    once(Goal),
    findall(Name/Arity, ( member(Clause, Clauses), indicator(Clause, Name/Arity) ), All),
    sort(All, Indicators),
    maplist(abolish, Indicators).

load_clauses(Clauses) :-
    with_output_to(string(Text), forall(member(Term, [(:- style_check(-singleton))|Clauses]),
                                        format("~k .~n", [Term]))),
    gensym(random_source_, Name),
    setup_call_cleanup(open_string(Text, Stream), load_files(Name, [stream(Stream)]),
                       close(Stream)).

indicator(Clause, Name/Arity) :-
    ( Clause = (Head :- _) -> true ; Head = Clause ),
    functor(Head, Name, Arity).

is_short(Limit, Query) :-
    call_with_inference_limit(\+ ( catch(Query, _, true), fail ), Limit, Result),
    Result \== inference_limit_exceeded.

warm_up(Queries, Rounds) :-
    include(is_short(100), Queries, Shortest),
    nb_setval(warming, true),
    forall(( member((_, Goal), Shortest), between(1, Rounds, _) ), ignore(catch(Goal, _, true))),
    nb_setval(warming, false).

% The second run is cut short by a limit, which must strike at the same call.
query_outcome(Query, outcome(Query, Answers, Inferences, Early)) :-
    statistics(inferences, Before),
    findall(Answer, answer(Query, Answer), Answers),
    statistics(inferences, After),
    Inferences is After - Before,
    Limit is Inferences // 3 + 1,
    findall(Result, call_with_inference_limit(catch(Query, _, true), Limit, Result), Early),
    numbervars(Query-Answers, 0, _).

answer(Query, answer(Plain, Goals)) :-
    catch(Query, Ball, true),
    copy_term(Query-Ball, Plain, Goals).
