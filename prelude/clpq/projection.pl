% projection.pl: what the constraints say about some variables, the targets, and no others.
%
% Pivots make as many targets independent as can be, which leaves an equation for each of the rest.
% Every bound is then an inequality over independent unknowns. Those that are no targets are
% eliminated by the method of Fourier and Motzkin, and what the others imply is dropped.
%
% A target is an unknown that has an owner. All this ruins the tableau: the caller must backtrack.
:- module(clpq_projection, [hide_others/2, projected_goals/2, dump_constraints/3]).
:- import_only.

:- use_module(clpq_polynomials).
:- use_module(clpq_rows).
:- use_module(clpq_tableau).
:- use_module(conjunctions).

% hide_others(+Targets, +Variables): of Variables, only Targets stay targets, and those that a
% waiting goal or another solver will show.
hide_others(Targets, Variables) :-
    sort(Targets, Shown),
    sort(Variables, All),
    ord_subtract(All, Shown, Others),
    maplist(hide, Others).

hide(Variable) :-
    (   get_attrs(Variable, att(clpqr, Unknown, [])),
        arg(9, Unknown, owner(_, _, Waiting)),
        \+ ( member(waiting(Done, _, _), Waiting), var(Done) )
    ->  setarg(9, Unknown, none),
        del_attr(Variable, clpqr)
    ;   true
    ).

dump_constraints(Targets, Names, Constraints) :-
    must_be(list(var), Targets),
    must_be(list, Names),
    findall(Plain,
            (   term_attvars(Targets, Variables),
                maplist(only_own_attribute, Variables),
                hide_others(Targets, Variables),
                foldl(target_constraints, Targets, Found, []),
                copy_term_nat(Targets-Found, Plain)
            ),
            [Names-Constraints]).

only_own_attribute(Variable) :-
    (   get_attr(Variable, clpqr, Unknown)
    ->  put_attrs(Variable, att(clpqr, Unknown, []))
    ;   true
    ).

target_constraints(Variable, Constraints, Rest) :-
    projection(Variable, Own, _),
    append(Own, Rest, Constraints).

% The goals for Variable and all that is connected with it, which then lose their attribute.
projected_goals(Variable, Goals) :-
    projection(Variable, Constraints, Waiting),
    (   Constraints == []
    ->  Goals = Waiting
    ;   conjunction(Constraints, Conjunction),
        Goals = [{Conjunction}|Waiting]
    ).

projection(Variable, Constraints, Goals) :-
    (   get_attr(Variable, clpqr, Start)
    ->  arg(9, Start, owner(Field, _, _)),
        connected([Start], Found),
        sort(1, @<, Found, Unknowns),
        maplist(unmark, Unknowns),
        include(is_target, Unknowns, Targets),
        maplist(drop_needless_exclusions(Field), Unknowns),
        maplist(make_independent, Targets),
        foldl(disequations(Field), Unknowns, Disequations, []),
        foldl(equation(Field), Unknowns, Constraints, AfterEquations),
        foldl(take_bounds, Unknowns, Bounds, []),
        eliminate(Bounds, Inequalities),
        foldl(inequality(Field), Inequalities, AfterEquations, AfterInequalities),
        append(Disequations, Nonlinear, AfterInequalities),
        foldl(take_waiting, Targets, Waiting, []),
        shown_waiting(Waiting, Field, Nonlinear, Goals)
    ;   Constraints = [],
        Goals = []
    ).

% An unknown that has been met is marked by a wrapper round its excluded values.
connected([], []).
connected([Unknown|Others], Found) :-
    Unknown = unknown(_, Row, _, _, _, _, Users, Excluded, Owner),
    (   ( Excluded = met(_) ; Row == [] )
    ->  connected(Others, Found)
    ;   setarg(8, Unknown, met(Excluded)),
        Found = [Unknown|More],
        ( Row == independent -> Near = Users ; maplist(arg(3), Row, Near) ),
        ( Owner = owner(_, _, Waiting) -> foldl(fellows, Waiting, Others, Rest) ; Rest = Others ),
        append(Near, Rest, Next),
        connected(Next, More)
    ).

fellows(waiting(Done, _, Shown), Unknowns0, Unknowns) :-
    ( var(Done) -> term_variables(Shown, Variables) ; Variables = [] ),
    convlist(own_unknown, Variables, Fellows),
    append(Fellows, Unknowns0, Unknowns).

own_unknown(Variable, Unknown) :-
    get_attr(Variable, clpqr, Unknown).

unmark(Unknown) :-
    arg(8, Unknown, met(Excluded)),
    setarg(8, Unknown, Excluded).

is_target(Unknown) :-
    arg(9, Unknown, owner(_, _, _)).

hidden_in(Row, Unknown) :-
    member(t(_, _, Unknown), Row),
    \+ is_target(Unknown).

make_independent(Target) :-
    (   arg(2, Target, Row),
        hidden_in(Row, Hidden)
    ->  pivot(Target, Hidden, [], _)
    ;   true
    ).

drop_needless_exclusions(Field, Unknown) :-
    arg(8, Unknown, Excluded),
    sort(Excluded, Distinct),
    setarg(8, Unknown, []),
    include(can_equal(Field, Unknown), Distinct, Needed),
    setarg(8, Unknown, Needed).

can_equal(Field, Unknown, Value) :-
    field_number(Field, 1, One),
    Negated is -Value,
    \+ \+ ( constrain_unknown(Unknown, One-Negated, =, Changed), settle(Changed, _) ).

% A disequation cannot be eliminated, so if the targets do not decide it, it gets a variable.
disequations(Field, Unknown, Disequations, Rest) :-
    arg(8, Unknown, Excluded),
    setarg(8, Unknown, []),
    (   Excluded \== [],
        \+ is_target(Unknown),
        unknown_row(Unknown, Hidden, _),
        hidden_in(Hidden, _)
    ->  setarg(9, Unknown, owner(Field, _, [])),
        make_independent(Unknown)
    ;   true
    ),
    foldl(disequation(Field, Unknown), Excluded, Disequations, Rest).

disequation(Field, Unknown, Value, [Left =\= Right|Rest], Rest) :-
    unknown_row(Unknown, Row, Constant),
    Difference is Constant - Value,
    sides(Field, Row, Difference, Left, Right, _).

unknown_row(Unknown, Row, Constant) :-
    add_unknown(Unknown, 1, [], 0, Row, Constant).

equation(Field, Unknown, Equations, Rest) :-
    (   Unknown = unknown(_, Row, Constant, _, _, _, _, _, owner(_, Variable, _)),
        Row \== independent
    ->  foldl(monomial, Row, [], Terms),
        ( holds(=, Constant, 0) -> Polynomial = Terms ; Polynomial = [[]-Constant|Terms] ),
        polynomial_expression(Field, Polynomial, Expression),
        Equations = [Variable = Expression|Rest]
    ;   Equations = Rest
    ).

monomial(t(_, A, Unknown), Terms, [[Variable-1]-A|Terms]) :-
    arg(9, Unknown, owner(_, Variable, _)).

% Row + Constant is divided by First, the coefficient of its oldest unknown, and is Left - Right.
sides(Field, Row, Constant, Left, Right, First) :-
    last(Row, t(_, First, _)),
    quotient(1, First, Factor),
    scaled(Row, Factor, Scaled),
    foldl(monomial, Scaled, [], Terms),
    polynomial_expression(Field, Terms, Left),
    Negated is -Constant,
    quotient(Negated, First, Limit),
    field_number(Field, Limit, Right).

% An inequality is below(Row, Constant, Relation): Row + Constant is < or =< zero.
inequality(Field, below(Row, Constant, Relation), [Inequality|Rest], Rest) :-
    sides(Field, Row, Constant, Left, Right, First),
    ( First > 0 -> Name = Relation ; Relation == (<) -> Name = (>) ; Name = (>=) ),
    Inequality =.. [Name, Left, Right].

% Leaves Unknown independent, unbounded and unused, for the tests of redundancy.
take_bounds(Unknown, Inequalities, Rest) :-
    Unknown = unknown(_, _, _, _, Low, High, _, _, _),
    bound_inequality(Low, -1, Unknown, Inequalities, More),
    bound_inequality(High, 1, Unknown, More, Rest),
    setarg(2, Unknown, independent),
    place(Unknown, 0, 0),
    setarg(5, Unknown, none),
    setarg(6, Unknown, none),
    setarg(7, Unknown, []).

bound_inequality(none, _, _, Rest, Rest).
bound_inequality(bound(Limit, Relation), Sign, Unknown, [below(Row, Constant, Relation)|Rest],
                 Rest) :-
    Start is -Sign * Limit,
    add_unknown(Unknown, Sign, [], Start, Row, Constant).

% Redundancy is looked for only when a step has made more inequalities, and at the end.
eliminate(Inequalities, Projected) :-
    (   cheapest_hidden(Inequalities, Growth, Unknown)
    ->  split(Inequalities, Unknown, Uppers, Lowers, Others),
        foldl(combine_each(Lowers), Uppers, Combined, Others),
        ( Growth > 0 -> irredundant(Combined, Next) ; Next = Combined ),
        eliminate(Next, Projected)
    ;   irredundant(Inequalities, Projected)
    ).

cheapest_hidden(Inequalities, Growth, Unknown) :-
    foldl(hidden_uses, Inequalities, Uses, []),
    keysort(Uses, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(growth, Groups, Costs),
    keysort(Costs, [Growth-Unknown|_]).

hidden_uses(below(Row, _, _), Uses, Rest) :-
    foldl(hidden_use, Row, Uses, Rest).

hidden_use(Term, Uses, Rest) :-
    Term = t(_, _, unknown(Key, _, _, _, _, _, _, _, Owner)),
    ( Owner == none -> Uses = [Key-Term|Rest] ; Uses = Rest ).

growth(_-Terms, Growth-Unknown) :-
    Terms = [t(_, _, Unknown)|_],
    length(Terms, Count),
    aggregate_all(count, ( member(t(_, A, _), Terms), A > 0 ), Uppers),
    Growth is Uppers * (Count - Uppers) - Count.

split([], _, [], [], []).
split([Inequality|Inequalities], Unknown, Uppers, Lowers, Others) :-
    Inequality = below(Row, Constant, Relation),
    arg(1, Unknown, Number-_),
    (   take_term(Row, Number, Unknown, A, Rest)
    ->  Size is abs(A),
        Part = Size-below(Rest, Constant, Relation),
        (   A > 0
        ->  Uppers = [Part|More],
            split(Inequalities, Unknown, More, Lowers, Others)
        ;   Lowers = [Part|More],
            split(Inequalities, Unknown, Uppers, More, Others)
        )
    ;   Others = [Inequality|More],
        split(Inequalities, Unknown, Uppers, Lowers, More)
    ).

combine_each(Lowers, Upper, Combined, Rest) :-
    foldl(combine(Upper), Lowers, Combined, Rest).

combine(A-below(RowA, ConstantA, RelationA), B-below(RowB, ConstantB, RelationB), Combined, Rest) :-
    quotient(A, B, Factor),
    add_scaled(RowB, Factor, RowA, none, Row),
    add_product(ConstantA, Factor, ConstantB, Constant),
    ( RelationA == (<) -> Relation = (<) ; Relation = RelationB ),
    ( Row == [] -> Combined = Rest ; Combined = [below(Row, Constant, Relation)|Rest] ).

irredundant(Inequalities, Needed) :-
    maplist(with_verdict, Inequalities, Cases),
    \+ \+ judge(Cases),
    convlist(needed, Cases, Needed).

with_verdict(Inequality, case(needed, Inequality)).

needed(case(needed, Inequality), Inequality).

% Each half is judged with the other one posted, so n inequalities are posted n log n times.
judge([]).
judge([Case|Cases]) :-
    (   Cases == []
    ->  Case = case(_, below(Row, Constant, Relation)),
        ( Relation == (<) -> Opposite = (=<) ; Opposite = (<) ),
        ( assume(Row, Constant, -1, Opposite) -> true ; nb_setarg(1, Case, redundant) )
    ;   length([Case|Cases], Count),
        Half is Count // 2,
        length(Front, Half),
        append(Front, Back, [Case|Cases]),
        \+ \+ judge_given(Front, Back),
        judge_given(Back, Front)
    ).

% Only rounding can make what is given contradict itself, and then nothing is dropped.
judge_given(Cases, Given) :-
    ( maplist(assume_needed, Given) -> judge(Cases) ; true ).

assume_needed(case(Verdict, below(Row, Constant, Relation))) :-
    ( Verdict == needed -> assume(Row, Constant, 1, Relation) ; true ).

assume(Terms, Constant, Sign, Relation) :-
    Start is Sign * Constant,
    foldl(add_signed(Sign), Terms, []-Start, Row-Total),
    constrain(Row, Total, Relation, Changed),
    settle(Changed, _).

add_signed(Sign, t(_, A, Unknown), Row0-Constant0, Row-Constant) :-
    Factor is Sign * A,
    add_unknown(Unknown, Factor, Row0, Constant0, Row, Constant).

take_waiting(Target, All, Rest) :-
    arg(9, Target, owner(_, Variable, Waiting)),
    del_attr(Variable, clpqr),
    reverse(Waiting, InOrder),
    append(InOrder, Rest, All).

shown_waiting([], _, [], []).
shown_waiting([waiting(Done, _, Shown)|Waiting], Field, Constraints, Goals) :-
    (   nonvar(Done)
    ->  shown_waiting(Waiting, Field, Constraints, Goals)
    ;   Done = true,
        (   Shown = constraint(Relation, Polynomial)
        ->  maplist(polynomial_expression(Field), [Polynomial, []], Sides),
            Constraint =.. [Relation|Sides],
            Constraints = [Constraint|More],
            shown_waiting(Waiting, Field, More, Goals)
        ;   Shown = goal(Goal),
            Goals = [Goal|More],
            shown_waiting(Waiting, Field, Constraints, More)
        )
    ).
