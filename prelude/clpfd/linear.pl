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
    (   Operator == (#\=),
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
    (   (   Open = [_*X, _*Y]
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
    ->  foldl(common_divisor, Terms, 0, Divisor),
        Constant mod Divisor =:= 0,
        post(bounds, linear(=, Terms, Constant))
    ;   post(bounds, linear(=<, Terms, Constant))
    ).

common_divisor(A*_, Before, Divisor) :-
    Divisor is gcd(A, Before).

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
    maplist(opposite_term, Terms, Opposites),
    Other is 1 - Constant.

opposite_term(A*X, B*X) :-
    B is -A.

% Propagation.

run_offset(X, Y, Offset, Self) :-
    (   integer(Y)
    ->  retire(Self), X is Y + Offset
    ;   integer(X)
    ->  retire(Self), Y is X - Offset
    ;   Opposite is -Offset,
        follow(X, Y, Offset),
        follow(Y, X, Opposite)
    ).

follow(X, Y, Offset) :-
    domain(Y, Domain),
    shifted(Domain, Offset, Shifted),
    restrict(X, Shifted).

% X + Y is Sum.
run_mirror(X, Y, Sum, Self) :-
    (   integer(Y)
    ->  retire(Self), X is Sum - Y
    ;   integer(X)
    ->  retire(Self), Y is Sum - X
    ;   reflect(X, Y, Sum),
        reflect(Y, X, Sum)
    ).

reflect(X, Y, Sum) :-
    domain(Y, Domain),
    negated(Domain, Negated),
    shifted(Negated, Sum, Reflected),
    restrict(X, Reflected).

run_linear(Relation, Terms, Constant, Self) :-
    (   Relation == (\=)
    ->  unknowns(Terms, Constant, Open, Rest),
        ( Open = [_, _|_] -> true ; retire(Self), post_linear(\=, Open, Rest) )
    ;   finite_sum(Terms, Constant, Constant, Low, High, Spans)
    ->  Low =< 0,
        Rise is -Low,
        (   Relation == (=)
        ->  High >= 0,
            (   Spans = [span(A, _, _, _), span(B, _, _, _)], abs(A) =:= abs(B),
                Terms = [_, _, _]
            ->  retire(Self),   % X + Y #= Z with one of them known also passes on holes.
                post_linear(=, Terms, Constant)
            ;   tighten(Spans, Rise, High)
            )
        ;   High =< 0
        ->  retire(Self)
        ;   Fall is High - Low,
            tighten(Spans, Rise, Fall)
        )
    ;   unknowns(Terms, Constant, Open, Rest),
        (   ( Open = [_] ; Open = [A*_, B*_], Relation == (=), abs(A) =:= abs(B) )
        ->  retire(Self),
            post_linear(Relation, Open, Rest)
        ;   Relation == (=)
        ->  maplist(opposite_term, Open, Opposites),
            Opposite is -Rest,
            limit_unbounded(Open, Rest),
            limit_unbounded(Opposites, Opposite)
        ;   sum_bounds(Open, Rest, _, High), at_most(High, 0)
        ->  retire(Self)
        ;   limit_unbounded(Open, Rest)
        )
    ).

% The least and greatest value of the sum, and the bounds that gave them. Fails if one is infinite.
finite_sum([], Low, High, Low, High, []).
finite_sum([A*X|Terms], LowSoFar, HighSoFar, Low, High, Spans) :-
    (   integer(X)
    ->  NextLow is LowSoFar + A * X, NextHigh is HighSoFar + A * X,
        finite_sum(Terms, NextLow, NextHigh, Low, High, Spans)
    ;   get_attr(X, clpfd, Record),
        Record = fd(_, Min, Max, _, _, _, _, _),
        integer(Min), integer(Max),
        (   A > 0
        ->  NextLow is LowSoFar + A * Min, NextHigh is HighSoFar + A * Max
        ;   NextLow is LowSoFar + A * Max, NextHigh is HighSoFar + A * Min
        ),
        Spans = [span(A, X, Min, Max)|More],
        finite_sum(Terms, NextLow, NextHigh, Low, High, More)
    ).

% No term may be more than Rise above its least value, or more than Fall below its greatest.
tighten([], _, _).
tighten([span(A, X, Min, Max)|Spans], Rise, Fall) :-
    (   abs(A) * (Max - Min) =< min(Rise, Fall)
    ->  true
    ;   A > 0
    ->  Low is Max - Fall // A, High is Min + Rise // A,
        narrow(X, Low, High)
    ;   Low is Max + Rise // A, High is Min - Fall // A,
        narrow(X, Low, High)
    ),
    tighten(Spans, Rise, Fall).

% Keeps a sum at or below zero. A term has a limit only if all the others have a least value.
limit_unbounded(Terms, Constant) :-
    maplist(term_bounds, Terms, Lows, _),
    pairs_keys_values(Pairs, Lows, Terms),
    partition(is_unbounded, Pairs, Unbounded, Bounded),
    pairs_keys(Bounded, Finite),
    sum_list([Constant|Finite], Least),
    (   Unbounded == []
    ->  Least =< 0,
        maplist(limit_term(Least), Bounded)
    ;   Unbounded = [_-Term]
    ->  limit_term(Least, 0-Term)
    ;   true
    ).

is_unbounded(inf-_).

limit_term(Least, Own-A*X) :-
    Others is Least - Own,
    solve(=<, A, X, Others).

term_bounds(A*X, Low, High) :-
    bounds(X, Min, Max),
    ( A > 0 -> From = Min, To = Max ; From = Max, To = Min ),
    ( integer(From) -> Low is A * From ; Low = inf ),
    ( integer(To) -> High is A * To ; High = sup ).

sum_bounds(Terms, Constant, Low, High) :-
    add_bounds(Terms, Constant, Constant, Low, High).

add_bounds([], Low, High, Low, High).
add_bounds([Term|Terms], LowSoFar, HighSoFar, Low, High) :-
    term_bounds(Term, From, To),
    ( integer(LowSoFar), integer(From) -> NextLow is LowSoFar + From ; NextLow = inf ),
    ( integer(HighSoFar), integer(To) -> NextHigh is HighSoFar + To ; NextHigh = sup ),
    add_bounds(Terms, NextLow, NextHigh, Low, High).
