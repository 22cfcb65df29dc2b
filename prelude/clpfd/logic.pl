% logic.pl: constraints whose truth is itself a variable, 0 or 1.
%
% A connective is a comparison of truths: P #\/ Q is P + Q #>= 1.
:- module(clpfd_logic, [reify/2, post_reified/5, run_reified/5, run_membership/4, run_order/4]).
:- import_only.

:- use_module(clpfd_domain).
:- use_module(clpfd_functions).
:- use_module(clpfd_linear).
:- use_module(clpfd_store).

reify(Formula, Truth) :-
    narrow(Truth, 0, 1),
    (   ( var(Formula) ; Formula == 0 ; Formula == 1 )
    ->  Truth = Formula
    ;   Formula = (Left #<==> Right), Truth == 1
    ->  reify(Left, Shared),
        reify(Right, Shared)
    ;   Formula = (_ #\/ _), Truth == 1, alternatives(Formula, X, Domain)
    ->  restrict(X, Domain)
    ;   Formula = (#\ Inner)
    ->  reify(Inner #\ 1, Truth)
    ;   Formula = (X in Term)
    ->  must_be_integral(X),
        term_domain(Term, Domain),
        post(domain, membership(X, Domain, Truth))
    ;   compound(Formula),
        compound_name_arguments(Formula, Name, [Left, Right]),
        (   connective(Name, P, Q, Relation, Terms, Constant)
        ->  Shown =.. [Name, P, Q],
            Goal = ( reify(Left, P), reify(Right, Q),
                     post_reified(Relation, Terms, Constant, Truth, Shown) )
        ;   comparison(Name, Left, Right, Relation, Difference, Start),
            Goal = reify_comparison(Relation, Difference, Start, Truth)
        )
    ->  call(Goal)
    ;   domain_error(clpfd_reifiable_expression, Formula)
    ).

% A choice among values of one variable, as in X #= 1 #\/ X #> 4, is just a domain.
alternatives(Formula, X, Domain) :-
    compound(Formula),
    compound_name_arguments(Formula, Name, [Left, Right]),
    (   Name == (#\/)
    ->  alternatives(Left, X, First),
        alternatives(Right, Y, Second),
        X == Y,
        domain_union(First, Second, Domain)
    ;   Name == in
    ->  var(Left), X = Left,
        term_domain(Right, Domain)
    ;   comparison(Name, _, _, _, _, _),
        ( var(Left), integer(Right) -> X = Left ; integer(Left), var(Right), X = Right ),
        copy_term_nat(X-Left-Right, Trial-TrialLeft-TrialRight),
        post_comparison(Name, TrialLeft, TrialRight),
        domain(Trial, Domain)
    ).

connective(#/\,   P, Q, =<, [-1*P, -1*Q], 2).
connective(#\/,   P, Q, =<, [-1*P, -1*Q], 1).
connective(#==>,  P, Q, =<, [1*P, -1*Q], 0).
connective(#<==,  P, Q, =<, [-1*P, 1*Q], 0).
connective(#<==>, P, Q, =,  [1*P, -1*Q], 0).
connective(#\,    P, Q, =,  [1*P, 1*Q], -1).

% A comparison is true if it holds and all its functions have values.
reify_comparison(Relation, Difference, Start, Truth) :-
    parse(Difference, 1, Terms, [], Start, Constant, Functions, []),
    foldl(post_guarded, Functions, Holds, Formula),
    reify(Formula, Truth),
    post_reified(Relation, Terms, Constant, Holds, sum).

post_guarded(Function-Z, Before, Formula) :-
    (   is_partial(Function)
    ->  narrow(Defined, 0, 1),
        post(domain, partial(Function, Z, Defined)),
        Formula = (Before #/\ Defined)
    ;   post_function(Function, Z),
        Formula = Before
    ).

% Shown is the connective that the sum stands for, or else `sum`.
post_reified(Relation, Given, Before, Truth, Shown) :-
    simplified(Given, Before, Terms, Constant),
    ( Relation == (=<) -> Event = bounds ; Event = domain ),
    post(Event, reified(Relation, Terms, Constant, Truth, Shown)).

run_reified(Relation, Terms, Constant, Truth, Self) :-
    (   Truth == 1
    ->  retire(Self),
        post_linear(Relation, Terms, Constant)
    ;   Truth == 0
    ->  retire(Self),
        negation(Relation, Terms, Constant, Opposite, OtherTerms, OtherConstant),
        post_linear(Opposite, OtherTerms, OtherConstant)
    ;   verdict(Relation, Terms, Constant, Value),
        ( integer(Value) -> retire(Self), assign(Truth, Value) ; true )
    ).

% Truth is 0, 1 or `open`.
verdict(=<, Terms, Constant, Truth) :-
    sum_bounds(Terms, Constant, Low, High),
    ( integer(High), High =< 0 -> Truth = 1 ; integer(Low), Low > 0 -> Truth = 0 ; Truth = open ).
verdict(\=, Terms, Constant, Truth) :-
    verdict(=, Terms, Constant, Opposite),
    ( integer(Opposite) -> Truth is 1 - Opposite ; Truth = open ).
verdict(=, Given, Before, Truth) :-
    simplified(Given, Before, Terms, Constant),
    (   Terms == []
    ->  ( Constant =:= 0 -> Truth = 1 ; Truth = 0 )
    ;   may_be_zero(Terms, Constant)
    ->  Truth = open
    ;   Truth = 0
    ).

may_be_zero(Terms, Constant) :-
    (   Terms = [A*X]
    ->  Constant mod A =:= 0,
        Value is -Constant // A,
        domain(X, Domain),
        contains(Domain, Value)
    ;   sum_bounds(Terms, Constant, Low, High),
        at_most(Low, 0),
        at_most(0, High)
    ).

run_membership(X, Allowed, Truth, Self) :-
    domain(X, Domain),
    domain_intersection(Domain, Allowed, Common),
    (   ( Truth == 1 ; Common == Domain )
    ->  retire(Self),
        Truth = 1,
        restrict(X, Allowed)
    ;   ( Truth == 0 ; Common == 0 )
    ->  retire(Self),
        Truth = 0,
        complement(Allowed, Others),
        restrict(X, Others)
    ;   true
    ).

% zcompare/3. This finds Order from the bounds; a goal frozen on Order works the other way.
run_order(Order, X, Y, Self) :-
    (   ( nonvar(Order) -> Found = Order ; sure_order(X, Y, Found) )
    ->  retire(Self),
        Order = Found
    ;   true
    ).

sure_order(X, Y, Order) :-
    (   X == Y
    ->  Order = (=)
    ;   sum_bounds([1*X, -1*Y], 0, Low, High),
        ( at_most(High, -1) -> Order = (<) ; at_most(1, Low), Order = (>) )
    ).
