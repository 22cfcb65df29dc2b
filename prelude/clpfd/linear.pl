% linear.pl: comparisons, which all become a sum that is compared with zero.
%
%     2*X #< Y + abs(Z)    is    linear(=<, [2*X, -1*Y, -1*A], 1)    and    function(abs(Z), A)
:- module(clpfd_linear,
          [ comparison/6, post_comparison/3, parse/8, simplified/4, post_linear/3, negation/6,
            sum_bounds/4, run_linear/4, run_offset/4, run_mirror/4
          ]).
:- import_only.

:- use_module(clpfd_domain).
:- use_module(clpfd_functions).
:- use_module(clpfd_store).

% comparison(?Operator, ?Left, ?Right, -Relation, -Difference, -Constant): Left Operator Right
% means that Difference + Constant is in Relation to zero.
comparison(#=,  Left, Right, =,  Left - Right, 0).
comparison(#\=, Left, Right, \=, Left - Right, 0).
comparison(#=<, Left, Right, =<, Left - Right, 0).
comparison(#<,  Left, Right, =<, Left - Right, 1).
comparison(#>=, Left, Right, =<, Right - Left, 0).
comparison(#>,  Left, Right, =<, Right - Left, 1).

post_comparison(Operator, Left, Right) :-
    (   Operator == (#\=), var(Left), var(Right), Left \== Right
    ->  post_offset(\=, Right, Left, 0)
    ;   Operator == (#\=),
        ( distance(Left, Right, X, Y, Distance) ; distance(Right, Left, X, Y, Distance) )
    ->  add_watcher(value, X, apart(Y, Distance)),
        add_watcher(value, Y, apart(X, Distance))
    ;   comparison(Operator, Left, Right, Relation, Difference, Start),
        parse(Difference, 1, Terms, [], Start, Constant, Functions, []),
        (   Relation == (=), Constant == 0, Functions = [Function-Z],
            Terms = [A*X, B*Y], A =:= -B, A =\= 0, ( X == Z ; Y == Z )
        ->  X = Y,
            post_function(Function, Z)
        ;   post_functions(Functions),
            post_linear(Relation, Terms, Constant)
        )
    ).

distance(Expression, Distance, X, Y, Distance) :-
    integer(Distance), Distance > 0,
    nonvar(Expression), Expression = abs(Difference),
    nonvar(Difference), Difference = X - Y,
    var(X), var(Y).

post_functions([]).
post_functions([Function-Z|Functions]) :-
    post_function(Function, Z),
    post_functions(Functions).

% parse(+Part, +Factor, -Terms, ?Rest, +Before, -Constant, -Functions, ?More): adds Factor
% times Part to a sum. Whatever is not linear gets a variable, as Function-Variable.
parse(Part, Factor, Terms, Rest, Before, Constant, Functions, More) :-
    (   var(Part)
    ->  Terms = [Factor*Part|Rest], Constant = Before, Functions = More
    ;   integer(Part)
    ->  Terms = Rest, Constant is Before + Factor * Part, Functions = More
    ;   Part = Left + Right
    ->  parse(Left, Factor, Terms, Middle, Before, Between, Functions, Later),
        parse(Right, Factor, Middle, Rest, Between, Constant, Later, More)
    ;   Part = Left - Right
    ->  Opposite is -Factor,
        parse(Left, Factor, Terms, Middle, Before, Between, Functions, Later),
        parse(Right, Opposite, Middle, Rest, Between, Constant, Later, More)
    ;   scaled(Part, Scale, Inner)
    ->  Product is Factor * Scale,
        parse(Inner, Product, Terms, Rest, Before, Constant, Functions, More)
    ;   ( Part = ?(X) ; Part = #(X) )
    ->  must_be_integral(X),
        parse(X, Factor, Terms, Rest, Before, Constant, Functions, More)
    ;   is_function(Part)
    ->  Part =.. [Name|Arguments],
        foldl(operand, Arguments, Operands, Functions, Later),
        Function =.. [Name|Operands],
        (   ground(Function), value_of(Function, Value)
        ->  parse(Value, Factor, Terms, Rest, Before, Constant, Later, More)
        ;   scaled(Function, _, _)
        ->  parse(Function, Factor, Terms, Rest, Before, Constant, Later, More)
        ;   Later = [Function-Z|More], Terms = [Factor*Z|Rest], Constant = Before
        )
    ;   domain_error(clpfd_expression, Part)
    ).

scaled(-Inner, -1, Inner).
scaled(Left * Right, Scale, Inner) :-
    ( integer(Left) -> Scale = Left, Inner = Right ; integer(Right), Scale = Right, Inner = Left ).

% operand(+Expression, -X, -Functions, ?More): X is an integer or a variable equal to Expression.
operand(Expression, X, Functions, More) :-
    parse(Expression, 1, Terms, [], 0, Constant, Functions, More),
    (   Terms == []
    ->  X = Constant
    ;   Terms = [1*Y], Constant == 0
    ->  X = Y
    ;   post_linear(=, [-1*X|Terms], Constant)
    ).

% simplified(+Terms, +Before, -Simple, -Constant): no integers, and each variable once.
simplified(Terms, Before, Simple, Constant) :-
    unknowns(Terms, Before, Open, Constant),
    (   (   ( Open == [] ; Open = [_] )
        ->  true
        ;   Open = [_*X, _*Y]
        ->  X \== Y
        ;   term_variables(Open, Variables),
            same_length(Variables, Open)
        )
    ->  Simple = Open
    ;   sort(2, @=<, Open, Sorted),
        combined(Sorted, Combined),
        unknowns(Combined, 0, Simple, _)
    ).

unknowns([], Constant, [], Constant).
unknowns([A*X|Terms], Before, Open, Constant) :-
    (   integer(X)
    ->  After is Before + A * X, Open = More
    ;   A =:= 0
    ->  record(X, _), After = Before, Open = More
    ;   After = Before, Open = [A*X|More]
    ),
    unknowns(Terms, After, More, Constant).

combined([], []).
combined([A*X|Terms], Combined) :-
    (   Terms = [B*Y|Rest], X == Y
    ->  Sum is A + B,
        combined([Sum*X|Rest], Combined)
    ;   Combined = [A*X|More],
        combined(Terms, More)
    ).

post_linear(Relation, Given, Before) :-
    simplified(Given, Before, Terms, Constant),
    (   Terms == []
    ->  holds(Relation, Constant)
    ;   Terms = [A*X]
    ->  solve(Relation, A, X, Constant)
    ;   Relation \== (=<), Terms = [A*X, B*Y], A =:= -B, Constant mod A =:= 0
    ->  Offset is Constant // A,
        post_offset(Relation, Y, X, Offset)
    ;   Relation == (=), Terms = [A*X, A*Y], Constant mod A =:= 0
    ->  Sum is -Constant // A,
        post(domain, mirror(X, Y, Sum))
    ;   Relation == (\=)
    ->  post(value, linear(\=, Terms, Constant))
    ;   Relation == (=)
    ->  common_divisor(Terms, 0, Divisor),
        Constant mod Divisor =:= 0,
        post(bounds, linear(=, Terms, Constant))
    ;   post(bounds, linear(=<, Terms, Constant))
    ).

common_divisor([], Divisor, Divisor).
common_divisor([A*_|Terms], Before, Divisor) :-
    After is gcd(A, Before),
    ( After =:= 1 -> Divisor = 1 ; common_divisor(Terms, After, Divisor) ).

holds(=, Constant) :- Constant =:= 0.
holds(\=, Constant) :- Constant =\= 0.
holds(=<, Constant) :- Constant =< 0.

solve(=, A, X, Constant) :-
    Constant mod A =:= 0,
    X is -Constant // A.
solve(\=, A, X, Constant) :-
    ( Constant mod A =:= 0 -> Value is -Constant // A, exclude_value(X, Value) ; record(X, _) ).
solve(=<, A, X, Constant) :-
    (   A > 0
    ->  High is -Constant div A, narrow(X, inf, High)
    ;   Low is -(Constant div A), narrow(X, Low, sup)
    ).

% X is, or is not, Y + Offset.
post_offset(=, X, Y, Offset) :-
    ( Offset =:= 0 -> record(X, _), X = Y ; post(domain, offset(X, Y, Offset)) ).
post_offset(\=, X, Y, Offset) :-
    Opposite is -Offset,
    add_watcher(value, Y, differs(X, Offset)),
    add_watcher(value, X, differs(Y, Opposite)).

negation(=, Terms, Constant, \=, Terms, Constant).
negation(\=, Terms, Constant, =, Terms, Constant).
negation(=<, Terms, Constant, =<, Opposites, Other) :-
    opposite_terms(Terms, Opposites),
    Other is 1 - Constant.

opposite_terms([], []).
opposite_terms([A*X|Terms], [B*X|Opposites]) :-
    B is -A,
    opposite_terms(Terms, Opposites).

% Propagation.

run_offset(X, Y, Offset, Self) :-
    (   integer(Y)
    ->  retire(Self), Value is Y + Offset, assign(X, Value)
    ;   integer(X)
    ->  retire(Self), Value is X - Offset, assign(Y, Value)
    ;   domain(X, Own),
        domain(Y, Other),
        shifted(Other, Offset, Shifted),
        (   Shifted == Own
        ->  true
        ;   restrict(X, Shifted),
            domain(X, Left),
            Opposite is -Offset,
            shifted(Left, Opposite, Back),
            restrict(Y, Back)
        )
    ).

% X + Y is Sum.
run_mirror(X, Y, Sum, Self) :-
    (   integer(Y)
    ->  retire(Self), Value is Sum - Y, assign(X, Value)
    ;   integer(X)
    ->  retire(Self), Value is Sum - X, assign(Y, Value)
    ;   domain(X, Own),
        domain(Y, Other),
        subtracted(Other, Sum, Reflected),
        (   Reflected == Own
        ->  true
        ;   restrict(X, Reflected),
            domain(X, Left),
            subtracted(Left, Sum, Back),
            restrict(Y, Back)
        )
    ).

run_linear(Relation, Terms, Constant, Self) :-
    (   Relation == (\=)
    ->  unknowns(Terms, Constant, Open, Rest),
        ( Open = [_, _|_] -> true ; retire(Self), post_linear(\=, Open, Rest) )
    ;   measure(Terms, Constant, 0, Spans, Spans, Self)
    ).

% Adds up the least value of the sum and the width of its range, and then narrows. Each unknown term
% leaves span(Width, Factor, X, Min, Max).
measure([], Low, Width, [], Spans, Self) :-
    Low =< 0,
    Self = propagator(_, linear(Relation, Terms, Constant)),
    Rise is -Low,
    (   Relation == (=)
    ->  Fall is Low + Width,
        Fall >= 0,
        (   Terms = [_, _, _],
            Spans = [span(_, A, _, _, _), span(_, B, _, _, _)], abs(A) =:= abs(B)
        ->  retire(Self),   % X + Y #= Z with one of them known also passes on holes.
            post_linear(=, Terms, Constant)
        ;   tighten(Spans, Rise, Fall)
        )
    ;   Width =< Rise
    ->  retire(Self)
    ;   tighten(Spans, Rise, Width)
    ).
measure([A*X|Terms], Low, Width, End, Spans, Self) :-
    (   integer(X)
    ->  NextLow is Low + A * X,
        measure(Terms, NextLow, Width, End, Spans, Self)
    ;   get_attr(X, clpfd, Record),
        Record = fd(_, Min, Max, _, _, _, _, _),
        integer(Min), integer(Max)
    ->  (   A > 0
        ->  NextLow is Low + A * Min, Own is A * (Max - Min)
        ;   NextLow is Low + A * Max, Own is A * (Min - Max)
        ),
        NextWidth is Width + Own,
        End = [span(Own, A, X, Min, Max)|More],
        measure(Terms, NextLow, NextWidth, More, Spans, Self)
    ;   run_unbounded(Self)
    ).

% No term may be more than Rise above its least value, or more than Fall below its greatest.
tighten([], _, _).
tighten([span(Width, A, X, Min, Max)|Spans], Rise, Fall) :-
    (   Width =< Rise, Width =< Fall
    ->  tighten(Spans, Rise, Fall)
    ;   (   A =:= 1
        ->  Low is Max - Fall, High is Min + Rise
        ;   A > 0
        ->  Low is Max - Fall // A, High is Min + Rise // A
        ;   Size is -A,
            Low is Max - Rise // Size, High is Min + Fall // Size
        ),
        narrow(X, Low, High),
        tighten(Spans, Rise, Fall)
    ).

run_unbounded(Self) :-
    Self = propagator(_, linear(Relation, Terms, Constant)),
    unknowns(Terms, Constant, Open, Rest),
    (   ( Open = [_] ; Open = [A*_, B*_], Relation == (=), abs(A) =:= abs(B) )
    ->  retire(Self),
        post_linear(Relation, Open, Rest)
    ;   Relation == (=)
    ->  opposite_terms(Open, Opposites),
        Opposite is -Rest,
        limit_unbounded(Open, Rest),
        limit_unbounded(Opposites, Opposite)
    ;   sum_bounds(Open, Rest, _, High), at_most(High, 0)
    ->  retire(Self)
    ;   limit_unbounded(Open, Rest)
    ).

% Keeps a sum at or below zero. A term has a limit only if all the others have a least value.
limit_unbounded(Terms, Constant) :-
    least_values(Terms, Constant, Least, Bounded, Unbounded),
    (   Unbounded == []
    ->  Least =< 0,
        limit_terms(Bounded, Least)
    ;   Unbounded = [A*X]
    ->  solve(=<, A, X, Least)
    ;   true
    ).

least_values([], Least, Least, [], []).
least_values([A*X|Terms], Before, Least, Bounded, Unbounded) :-
    bounds(X, Min, Max),
    ( A > 0 -> End = Min ; End = Max ),
    (   integer(End)
    ->  Own is A * End,
        After is Before + Own,
        Bounded = [Own-A*X|More],
        least_values(Terms, After, Least, More, Unbounded)
    ;   Unbounded = [A*X|More],
        least_values(Terms, Before, Least, Bounded, More)
    ).

limit_terms([], _).
limit_terms([Own-A*X|Terms], Least) :-
    Others is Least - Own,
    solve(=<, A, X, Others),
    limit_terms(Terms, Least).

sum_bounds(Terms, Constant, Low, High) :-
    add_bounds(Terms, Constant, Constant, Low, High).

add_bounds([], Low, High, Low, High).
add_bounds([A*X|Terms], LowSoFar, HighSoFar, Low, High) :-
    (   integer(X)
    ->  From = X, To = X
    ;   get_attr(X, clpfd, Record)
    ->  Record = fd(_, Min, Max, _, _, _, _, _),
        ( A > 0 -> From = Min, To = Max ; From = Max, To = Min )
    ;   From = inf, To = sup
    ),
    ( integer(LowSoFar), integer(From) -> NextLow is LowSoFar + A * From ; NextLow = inf ),
    ( integer(HighSoFar), integer(To) -> NextHigh is HighSoFar + A * To ; NextHigh = sup ),
    add_bounds(Terms, NextLow, NextHigh, Low, High).
