% optimum.pl: the least value of an expression, by the simplex method, and by branch and bound.
%
% Sign is 1 for the least value and -1 for the greatest. An expression that is not linear waits.
:- module(clpq_optimum, [extremum/6, optimize/3, least_integral/6]).
:- import_only.

:- use_module(clpq_constraints).
:- use_module(clpq_polynomials).
:- use_module(clpq_rows).
:- use_module(clpq_tableau).

extremum(Field, Sign, Expression, Extremum, Vector, Vertex) :-
    must_be(list, Vector),
    (   objective(Field, Sign * Expression, Objective)
    ->  findall(Value-Values,
                (   maplist(linear_unknown(Field), Vector, Unknowns),
                    descend(Objective, steepest),
                    value(Field, Objective, Least),
                    Signed is Sign * Least,
                    field_number(Field, Signed, Value),
                    maplist(value(Field), Unknowns, Values)
                ),
                [Found]),
        setarg(2, Objective, independent),   % No pivot need keep its row up to date any more.
        Found = Extremum-Vertex
    ;   ( Sign =:= 1 -> Name = inf ; Name = sup ),
        Shown =.. [Name, Expression, Extremum, Vector, Vertex],
        postpone(Expression, Field,
                 extremum(Field, Sign, Expression, Extremum, Vector, Vertex), Shown)
    ).

optimize(Field, Sign, Expression) :-
    (   objective(Field, Sign * Expression, Objective)
    ->  descend(Objective, steepest),
        value(Field, Objective, Least),
        compare_with(Field, Objective, 1, =, Least)
    ;   ( Sign =:= 1 -> Shown = minimize(Expression) ; Shown = maximize(Expression) ),
        postpone(Expression, Field, optimize(Field, Sign, Expression), Shown)
    ).

postpone(Expression, Field, Goal, Shown) :-
    polynomial(Expression, Field, _),
    wait(Expression, Field, Goal, goal(Shown)).

objective(Field, Expression, Objective) :-
    linear_row(Expression, Field, Row, Constant),
    dependent(Row, Constant, Objective).

linear_unknown(Field, Expression, Unknown) :-
    (   var(Expression)
    ->  unknown_of(Expression, Field, Unknown)
    ;   objective(Field, Expression, Unknown)
    ->  true
    ;   instantiation_error(Expression)
    ).

value(Field, Unknown, Number) :-
    position(Unknown, Value, _),
    field_number(Field, Value, Number).

% Sign * Unknown stands in Relation to Sign * Limit.
compare_with(Field, Unknown, Sign, Relation, Limit) :-
    field_number(Field, Sign, Factor),
    Constant is -Factor * Limit,
    constrain_unknown(Unknown, Factor-Constant, Relation, Changed),
    commit(Changed).

% Moves to where Objective is least, and fails if it has no bound. After a step that gains nothing,
% the Rule is Bland's, which cannot go round in a circle.
descend(Objective, Rule) :-
    arg(2, Objective, Row),
    (   improving(Row, Rule, 0, none, Entering-Way)
    ->  Entering = unknown(Number-_, _, _, _, Low, High, Users, _, _),
        stop(Entering, Way, Low, High, none, Own),
        first_stop(Users, Number, Entering, Way, Own, stop(Distance, Lean, Leaving, Limit, Side)),
        ( same_term(Leaving, Entering) -> true ; pivot(Leaving, Entering, [], _) ),
        place(Leaving, Limit, Side),
        (   compare_numbers(=, Distance, 0),
            compare_numbers(=, Lean, 0)
        ->  descend(Objective, bland)
        ;   descend(Objective, steepest)
        )
    ;   true
    ).

improving([], _, _, Best, Best).
improving([t(_, A, Unknown)|Terms], Rule, Slope, Best0, Best) :-
    arg(4, Unknown, Lean),
    ( A > 0 -> Way = -1 ; Way = 1 ),
    (   Lean =\= -Way,
        Size is abs(A),
        Size > Slope
    ->  (   Rule == bland
        ->  Best = Unknown-Way
        ;   improving(Terms, Rule, Size, Unknown-Way, Best)
        )
    ;   improving(Terms, Rule, Slope, Best0, Best)
    ).

first_stop([], _, _, _, Stop, Stop).
first_stop([User|Users], Number, Entering, Way, Stop0, Stop) :-
    User = unknown(_, Row, _, _, Low, High, _, _, _),
    (   ( Low \== none ; High \== none ),
        take_term(Row, Number, Entering, A, _)
    ->  Rate is A * Way,
        stop(User, Rate, Low, High, Stop0, Stop1)
    ;   Stop1 = Stop0
    ),
    first_stop(Users, Number, Entering, Way, Stop1, Stop).

% Unknown changes at Rate. Stop is where it meets a bound, if that comes before Stop0.
stop(Unknown, Rate, Low, High, Stop0, Stop) :-
    (   ( Rate > 0 -> High = bound(Limit, _), Side = -1 ; Low = bound(Limit, _), Side = 1 ),
        position(Unknown, Value, Lean),
        Gap is Limit - Value,
        quotient(Gap, Rate, Distance),
        LeanGap is Side - Lean,
        quotient(LeanGap, Rate, LeanDistance),
        is_sooner(Stop0, Distance, LeanDistance, Unknown)
    ->  Stop = stop(Distance, LeanDistance, Unknown, Limit, Side)
    ;   Stop = Stop0
    ).

is_sooner(none, _, _, _).
is_sooner(stop(Known, KnownLean, Other, _, _), Distance, Lean, Unknown) :-
    compare_numbers(First, Distance, Known),
    ( First == (=) -> compare_numbers(Order, Lean, KnownLean) ; Order = First ),
    (   Order == (=)
    ->  arg(1, Unknown, Key),
        arg(1, Other, OtherKey),
        Key @> OtherKey
    ;   Order == (<)
    ).

% A value within Margin of an integer counts as one.
least_integral(Field, Integers, Expression, Least, Vertex, Margin) :-
    must_be(list, Integers),
    Best = best(none),
    (   \+ \+ linear_row(Expression, Field, _, _)
    ->  (   objective(Field, Expression, Objective),
            maplist(linear_unknown(Field), Integers, Unknowns),
            branch(Field, Objective, Unknowns, Margin, Best),
            fail
        ;   Best = best(Least-Vertex)
        )
    ;   postpone(Expression, Field,
                 least_integral(Field, Integers, Expression, Least, Vertex, Margin),
                 bb_inf(Integers, Expression, Least))
    ).

branch(Field, Objective, Unknowns, Margin, Best) :-
    descend(Objective, steepest),
    value(Field, Objective, Least),
    ( arg(1, Best, Known-_) -> holds(<, Least, Known) ; true ),
    (   member(Unknown, Unknowns),
        position(Unknown, Value, _),
        abs(Value - integer(Value)) > Margin
    ->  Below is floor(Value),
        Above is Below + 1,
        (   compare_with(Field, Unknown, 1, =<, Below)
        ;   compare_with(Field, Unknown, -1, =<, Above)
        ),
        branch(Field, Objective, Unknowns, Margin, Best)
    ;   maplist(value(Field), Unknowns, Values),
        (   \+ \+ maplist(fix(Field), Unknowns, Values)
        ->  maplist(rounded, Values, Vertex),
            nb_setarg(1, Best, Least-Vertex)
        ;   split_at_point(Field, Unknowns),
            branch(Field, Objective, Unknowns, Margin, Best)
        )
    ).

fix(Field, Unknown, Value) :-
    compare_with(Field, Unknown, 1, =, Value).

rounded(Value, Integer) :-
    Integer is integer(Value).

% The point is integral, but a strict bound, a disequation or a waiting constraint rules it out.
split_at_point(Field, Unknowns) :-
    once(( member(Unknown, Unknowns), \+ arg(2, Unknown, []) )),
    position(Unknown, Value, _),
    Whole is integer(Value),
    (   fix(Field, Unknown, Whole)
    ;   compare_with(Field, Unknown, 1, =<, Whole - 1)
    ;   compare_with(Field, Unknown, -1, =<, Whole + 1)
    ).
