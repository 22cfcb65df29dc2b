% tableau.pl: linear equations and bounds, kept solved by the simplex method.
%
% An unknown is changed in place, and backtracking restores it:
%
%     unknown(Key, Row, Value, Lean, Low, High, Users, Excluded, Owner)
%
% A dependent unknown equals Value plus its Row, a sum of independent ones. With an empty Row it is
% fixed. An independent one has the Row `independent`, and Users lists the rows that mention it, or
% once did. Low and High are none, or bound(Number, Relation) with < or =<. Excluded are values that
% it may not take. Owner is none, or owner(Field, Variable, Waiting): see constraints.pl.
%
% The independent unknowns stand at a point that satisfies every bound *strictly*: each is at
% Value + Lean * e, for an infinitesimal e. Lean is 1 at the low bound, -1 at the high one, and 0 if
% there is neither. When no such point exists, the row that shows this names bounds which can only
% hold as equations. So the search for a solution also finds every implied equation.
%
% A change gives the unknowns that it may have fixed or pushed out of bounds, for settle/2.
:- module(clpq_tableau,
          [ new_unknown/2, dependent/3, add_unknown/6, constrain/4, constrain_unknown/4, settle/2,
            position/3, pivot/4, place/3, holds/3
          ]).
:- import_only.

:- use_module(clpq_rows).

new_unknown(Owner, unknown(Number-_, independent, 0, 0, none, none, [], [], Owner)) :-
    ( nb_current('$clpq_unknowns', Last) -> Number is Last + 1 ; Number = 0 ),
    nb_setval('$clpq_unknowns', Number).

% dependent(+Row, +Constant, -Unknown): a new Unknown stands for Row + Constant.
dependent(Row, Constant, Unknown) :-
    new_unknown(none, Unknown),
    set_row(Unknown, Row, Constant).

set_row(Unknown, Row, Constant) :-
    setarg(2, Unknown, Row),
    setarg(3, Unknown, Constant),
    used_by(Row, Unknown).

used_by([], _).
used_by([t(_, _, Unknown)|Terms], User) :-
    add_user(Unknown, User),
    used_by(Terms, User).

% Adds Factor * Unknown to a sum of independent unknowns and its constant.
add_unknown(Unknown, Factor, Row0, Constant0, Row, Constant) :-
    Unknown = unknown(Number-_, Own, Value, _, _, _, _, _, _),
    (   Own == independent
    ->  Constant = Constant0,
        add_scaled([t(Number, 1, Unknown)], Factor, Row0, none, Row)
    ;   add_product(Constant0, Factor, Value, Constant),
        add_scaled(Own, Factor, Row0, none, Row)
    ).

holds(Relation, A, B) :-
    compare_numbers(Order, A, B),
    allows(Relation, Order).

allows(=, =).
allows(<, <).
allows(=<, Order) :- Order \== (>).
allows(=\=, Order) :- Order \== (=).

% constrain(+Row, +Constant, +Relation, -Changed): Row + Constant is =, <, =< or =\= to zero.
constrain([], Constant, Relation, []) :-
    holds(Relation, Constant, 0).
constrain([Term|Terms], Constant, Relation, Changed) :-
    (   Relation == (=)
    ->  subject(Terms, Term, Subject),
        solve_for(Subject, [Term|Terms], Constant, [], Changed)
    ;   Terms == []
    ->  Term = t(_, Factor, Unknown),
        restrict(Relation, Unknown, Factor, Constant, Changed)
    ;   dependent([Term|Terms], 0, Slack),
        restrict(Relation, Slack, 1, Constant, Changed)
    ).

% constrain_unknown(+Unknown, +Factor-Constant, +Relation, -Changed): the same for
% Factor * Unknown + Constant, which needs no new row.
constrain_unknown(Unknown, Factor-Constant, Relation, Changed) :-
    arg(2, Unknown, Own),
    (   Relation \== (=),
        ( Own == independent ; Own = [_, _|_] )
    ->  restrict(Relation, Unknown, Factor, Constant, Changed)
    ;   add_unknown(Unknown, Factor, [], Constant, Row, Total),
        constrain(Row, Total, Relation, Changed)
    ).

% An equation is solved for the unknown that disturbs least: one without bounds, and best unused.
subject([], t(_, _, Unknown), Unknown).
subject([Next|Terms], Best, Subject) :-
    Best = t(_, _, Unknown),
    Unknown = unknown(_, _, _, Lean, _, _, Users, _, _),
    Next = t(_, _, unknown(_, _, _, NextLean, _, _, NextUsers, _, _)),
    (   Lean == 0,
        Users == []
    ->  Subject = Unknown
    ;   NextLean == 0,
        ( Lean \== 0 ; NextUsers == [] )
    ->  subject(Terms, Next, Subject)
    ;   subject(Terms, Best, Subject)
    ).

% Makes Unknown dependent, by the equation Row + Constant = 0.
solve_for(Unknown, Row, Constant, Changed0, Changed) :-
    arg(1, Unknown, Number-_),
    take_term(Row, Number, Unknown, Coefficient, Others),
    Divisor is -Coefficient,
    quotient(Constant, Divisor, Value),
    (   ( Others == [] ; Divisor == 1 )
    ->  Solved = Others
    ;   quotient(1, Divisor, Factor),
        scaled(Others, Factor, Solved)
    ),
    define(Unknown, Solved, Value, Changed0, Changed).

define(Unknown, Row, Constant, Changed0, Changed) :-
    Unknown = unknown(Number-_, _, _, _, _, _, Users, _, _),
    set_row(Unknown, Row, Constant),
    setarg(7, Unknown, []),
    note(Unknown, Changed0, Changed1),
    substitute(Users, Number, Unknown, Row, Constant, Changed1, Changed).

substitute([], _, _, _, _, Changed, Changed).
substitute([User|Users], Number, Unknown, Row, Constant, Changed0, Changed) :-
    User = unknown(_, Old, OldConstant, _, _, _, _, _, _),
    (   take_term(Old, Number, Unknown, Factor, Others)
    ->  add_scaled(Row, Factor, Others, User, New),
        setarg(2, User, New),
        (   Constant == 0
        ->  true
        ;   add_product(OldConstant, Factor, Constant, NewConstant),
            setarg(3, User, NewConstant)
        ),
        note(User, Changed0, Changed1)
    ;   Changed1 = Changed0
    ),
    substitute(Users, Number, Unknown, Row, Constant, Changed1, Changed).

note(Unknown, Changed0, Changed) :-
    (   Unknown = unknown(_, [_|_], _, _, none, none, _, _, _)
    ->  Changed = Changed0
    ;   Changed = [Unknown|Changed0]
    ).

note_all([], Changed, Changed).
note_all([Unknown|Unknowns], Changed0, Changed) :-
    note(Unknown, Changed0, Changed1),
    note_all(Unknowns, Changed1, Changed).

restrict(Relation, Unknown, Factor, Constant, Changed) :-
    Negated is -Constant,
    quotient(Negated, Factor, Limit),
    Unknown = unknown(_, _, _, _, Low, High, _, Excluded, _),
    (   Relation == (=\=)
    ->  setarg(8, Unknown, [Limit|Excluded]),
        Changed = []
    ;   Factor > 0
    ->  tighten(Unknown, -1, Limit, Relation, High, Low, Changed)
    ;   tighten(Unknown, 1, Limit, Relation, Low, High, Changed)
    ).

% Side is 1 for the low bound and -1 for the high one: the way in which the bound pushes.
tighten(Unknown, Side, Limit, Relation, Old, Opposite, Changed) :-
    (   Old = bound(Known, _),
        inwards(Side, Order, Limit, Known),
        ( Order == (<) ; Order == (=), Relation == (=<) )
    ->  Changed = []
    ;   ( Opposite = bound(Far, _) -> inwards(Side, Room, Far, Limit) ; Room = (>) ),
        Room \== (<),
        ( Side == 1 -> Place = 5 ; Place = 6 ),
        setarg(Place, Unknown, bound(Limit, Relation)),
        Unknown = unknown(_, Row, _, Lean, _, _, Users, _, _),
        (   Room == (=)
        ->  Negated is -Limit,
            ( float(Limit) -> One = 1.0 ; One = 1 ),
            constrain_unknown(Unknown, One-Negated, =, Changed)
        ;   Row \== independent
        ->  Changed = [Unknown]
        ;   Lean =:= -Side
        ->  Changed = []
        ;   place(Unknown, Limit, Side),
            note_all(Users, [], Changed)
        )
    ).

inwards(1, Order, A, B) :- compare_numbers(Order, A, B).
inwards(-1, Order, A, B) :- compare_numbers(Order, B, A).

place(Unknown, Value, Lean) :-
    setarg(3, Unknown, Value),
    setarg(4, Unknown, Lean).

% position(+Unknown, -Value, -Lean): at the present point, Unknown is Value + Lean * e.
position(unknown(_, Row, Own, OwnLean, _, _, _, _, _), Value, Lean) :-
    (   Row == independent
    ->  Value = Own,
        Lean = OwnLean
    ;   row_position(Row, Own, 0, Value, Lean)
    ).

row_position([], Value, Lean, Value, Lean).
row_position([t(_, A, unknown(_, _, Own, OwnLean, _, _, _, _, _))|Terms], Value0, Lean0,
             Value, Lean) :-
    ( Own == 0 -> Value1 = Value0 ; add_product(Value0, A, Own, Value1) ),
    Lean1 is Lean0 + A * OwnLean,
    row_position(Terms, Value1, Lean1, Value, Lean).

% pivot(+Leaving, +Entering, +Changed0, -Changed): Entering becomes dependent in place of Leaving,
% which the caller must then place.
pivot(Leaving, Entering, Changed0, Changed) :-
    Leaving = unknown(Number-_, Row, Constant, _, _, _, _, _, _),
    setarg(2, Leaving, independent),
    add_scaled([t(Number, -1, Leaving)], 1, Row, none, Equation),
    solve_for(Entering, Equation, Constant, Changed0, Changed).

% settle(+Changed, -Fixed): brings every unknown within its bounds, or fails. Always taking the
% newest unknown that will do is Bland's rule, by which the pivots cannot go round in a circle.
settle(Changed, Fixed) :-
    (   Changed = [_, _|_]
    ->  sort(1, @>, Changed, Sorted),
        settle_sorted(Sorted, Fixed)
    ;   settle_sorted(Changed, Fixed)
    ).

settle_sorted([], []).
settle_sorted([Unknown|Others], Fixed) :-
    Unknown = unknown(_, Row, Constant, _, Low, High, _, Excluded, _),
    (   Row == []
    ->  ( Low = bound(Least, Above) -> holds(Above, Least, Constant) ; true ),
        ( High = bound(Most, Below) -> holds(Below, Constant, Most) ; true ),
        differs_from_all(Excluded, Constant),
        Fixed = [Unknown|Rest],
        settle_sorted(Others, Rest)
    ;   Row \== independent,
        row_position(Row, Constant, 0, Value, Lean),
        (   violates(Low, 1, Value, Lean, Limit, Order)
        ->  Side = 1
        ;   violates(High, -1, Value, Lean, Limit, Order)
        ->  Side = -1
        )
    ->  (   entering(Row, Side, none, Entering)
        ->  pivot(Unknown, Entering, Others, Changed),
            place(Unknown, Limit, Side)
        ;   Order == (=),
            fix_in_place(Row, Others, Changed)
        ),
        settle(Changed, Fixed)
    ;   settle_sorted(Others, Fixed)
    ).

differs_from_all([], _).
differs_from_all([Excluded|Others], Value) :-
    holds(=\=, Excluded, Value),
    differs_from_all(Others, Value).

violates(bound(Limit, _), Side, Value, Lean, Limit, Order) :-
    inwards(Side, Order, Value, Limit),
    (   Order == (=)
    ->  Inwards is Side * Lean,
        compare_numbers(<, Inwards, 1)
    ;   Order == (<)
    ).

% An unknown that can move the row towards Side. One without bounds is best: it never comes back.
entering([], _, Found, Found) :-
    Found \== none.
entering([t(_, A, Unknown)|Terms], Side, Found, Entering) :-
    arg(4, Unknown, Lean),
    (   Lean == 0
    ->  Entering = Unknown
    ;   Found == none,
        ( A > 0 -> Lean == Side ; Lean \== Side )
    ->  entering(Terms, Side, Unknown, Entering)
    ;   entering(Terms, Side, Found, Entering)
    ).

fix_in_place([], Changed, Changed).
fix_in_place([t(_, _, Unknown)|Terms], Changed0, Changed) :-
    arg(3, Unknown, Value),
    define(Unknown, [], Value, Changed0, Changed1),
    fix_in_place(Terms, Changed1, Changed).
