% constraints.pl: from what a program writes to rows of the tableau, and back to its variables.
%
% A variable's attribute is its unknown, whose owner is owner(Field, Variable, Waiting). Waiting has
% what is not linear yet, as waiting(Done, Goal, Shown). Goal runs when one of its variables is
% bound, and Shown stands for it in an answer. Variables are bound only once the tableau is settled,
% so that a goal which they wake may post constraints.
:- module(clpq_constraints,
          [ post/2, is_entailed/2, unified/2, linear_row/4, unknown_of/3, commit/1, wait/4 ]).
:- import_only.

:- use_module(clpq_polynomials).
:- use_module(clpq_rows).
:- use_module(clpq_tableau).

:- meta_predicate wait(+, +, 0, +).

post(Constraint, Field) :-
    must_be_finite(Constraint),
    post_part(Constraint, Field).

must_be_finite(Term) :-
    ( acyclic_term(Term) -> true ; must_be(acyclic, Term) ).

post_part(Constraint, Field) :-
    ( var(Constraint) -> instantiation_error(Constraint) ; post_known(Constraint, Field) ).

post_known((A, B), Field) :- !, post_part(A, Field), post_part(B, Field).
post_known((A ; B), Field) :- !, ( post_part(A, Field) ; post_part(B, Field) ).
post_known(A = B, Field) :- !, equate(A, B, Field).
post_known(A =:= B, Field) :- !, equate(A, B, Field).
post_known(A < B, Field) :- !, relate(<, A, B, Field).
post_known(A > B, Field) :- !, relate(<, B, A, Field).
post_known(A =< B, Field) :- !, relate(=<, A, B, Field).
post_known(<=(A, B), Field) :- !, relate(=<, A, B, Field).
post_known(A >= B, Field) :- !, relate(=<, B, A, Field).
post_known(A =\= B, Field) :- !, relate(=\=, A, B, Field).
post_known(Other, Field) :- no_constraint(Other, Field).

no_constraint(Culprit, Field) :-
    atom_concat(Field, '_constraint', Type),
    type_error(Type, Culprit).

is_entailed(Constraint, Field) :-
    must_be_finite(Constraint),
    negation(Field, Constraint, Negation),
    \+ post_part(Negation, Field).

negation(Field, Constraint, Negation) :-
    must_be(nonvar, Constraint),
    (   Constraint =.. [Name, A, B],
        memberchk(Name-Opposite, [ (',')-(;), (;)-(','), (=)-(=\=), (=:=)-(=\=), (=\=)-(=),
                                   (<)-(>=), (>)-(=<), (=<)-(>), (<=)-(>), (>=)-(<)
                                 ])
    ->  (   memberchk(Name, [',', ;])
        ->  maplist(negation(Field), [A, B], Parts)
        ;   Parts = [A, B]
        ),
        Negation =.. [Opposite|Parts]
    ;   no_constraint(Constraint, Field)
    ).

% A new variable that stands alone is made the newest unknown, so the equation is solved for it.
equate(A, B, Field) :-
    ( var(B), nonvar(A) -> relate(=, B, A, Field) ; relate(=, A, B, Field) ).

relate(Relation, A, B, Field) :-
    units(Field, One, MinusOne),
    (   linear(B, Field, MinusOne, Pairs, Rest, 0, Part),
        linear(A, Field, One, Rest, [], Part, Constant)
    ->  relate_linear(Pairs, Constant, Relation, Field)
    ;   polynomial(A - B, Field, Polynomial),
        relate_polynomial(Polynomial, Relation, A, B, Field)
    ).

units(clpq, 1, -1).
units(clpr, 1.0, -1.0).

% linear(+Expression, +Field, +Factor, -Pairs, ?Rest, +Constant0, -Constant): the quick way to take
% Factor * Expression apart, into Variable-Coefficient. It fails for all that is not plainly linear.
linear(Expression, Field, Factor, Pairs, Rest, Constant0, Constant) :-
    (   var(Expression)
    ->  Pairs = [Expression-Factor|Rest],
        Constant = Constant0
    ;   number(Expression)
    ->  Pairs = Rest,
        (   float(Expression)
        ->  field_number(Field, Expression, Number),
            add_product(Constant0, Factor, Number, Constant)
        ;   add_product(Constant0, Factor, Expression, Constant)
        )
    ;   linear_compound(Expression, Field, Factor, Pairs, Rest, Constant0, Constant)
    ).

linear_compound(A + B, Field, Factor, Pairs, Rest, Constant0, Constant) :-
    linear(A, Field, Factor, Pairs, More, Constant0, Constant1),
    linear(B, Field, Factor, More, Rest, Constant1, Constant).
linear_compound(A - B, Field, Factor, Pairs, Rest, Constant0, Constant) :-
    linear(A, Field, Factor, Pairs, More, Constant0, Constant1),
    Negated is -Factor,
    linear(B, Field, Negated, More, Rest, Constant1, Constant).
linear_compound(-A, Field, Factor, Pairs, Rest, Constant0, Constant) :-
    Negated is -Factor,
    linear(A, Field, Negated, Pairs, Rest, Constant0, Constant).
linear_compound(A * B, Field, Factor, Pairs, Rest, Constant0, Constant) :-
    (   known(A, Field, Number)
    ->  Other = B
    ;   known(B, Field, Number),
        Other = A
    ),
    Product is Factor * Number,
    linear(Other, Field, Product, Pairs, Rest, Constant0, Constant).
linear_compound(A / B, Field, Factor, Pairs, Rest, Constant0, Constant) :-
    known(B, Field, Divisor),
    Divisor =\= 0,
    quotient(Factor, Divisor, Quotient),
    linear(A, Field, Quotient, Pairs, Rest, Constant0, Constant).

known(Expression, Field, Number) :-
    (   number(Expression)
    ->  field_number(Field, Expression, Number)
    ;   ground(Expression),
        units(Field, One, _),
        linear_compound(Expression, Field, One, [], [], 0, Number)
    ).

relate_linear([], Constant, Relation, _) :-
    holds(Relation, Constant, 0).
relate_linear([Pair|Pairs], Constant, Relation, Field) :-
    (   Pairs == [],
        Pair = Variable-Factor,
        Factor =\= 0
    ->  (   Relation == (=),
            \+ attvar(Variable)
        ->  Negated is -Constant,
            quotient(Negated, Factor, Value),
            field_number(Field, Value, Variable)
        ;   unknown_of(Variable, Field, Unknown),
            constrain_unknown(Unknown, Factor-Constant, Relation, Changed),
            commit(Changed)
        )
    ;   pairs_row([Pair|Pairs], Field, [], Constant, Row, Total),
        constrain(Row, Total, Relation, Changed),
        commit(Changed)
    ).

pairs_row([], _, Row, Constant, Row, Constant).
pairs_row([Variable-Factor|Pairs], Field, Row0, Constant0, Row, Constant) :-
    (   Factor =:= 0
    ->  pairs_row(Pairs, Field, Row0, Constant0, Row, Constant)
    ;   unknown_of(Variable, Field, Unknown),
        add_unknown(Unknown, Factor, Row0, Constant0, Row1, Constant1),
        pairs_row(Pairs, Field, Row1, Constant1, Row, Constant)
    ).

% linear_row(+Expression, +Field, -Row, -Constant): fails unless Expression is linear by now.
linear_row(Expression, Field, Row, Constant) :-
    must_be_finite(Expression),
    units(Field, One, _),
    (   linear(Expression, Field, One, Pairs, [], 0, Part)
    ->  true
    ;   polynomial(Expression, Field, Polynomial),
        linear_polynomial(Polynomial, Field, Pairs, Part)
    ),
    pairs_row(Pairs, Field, [], Part, Row, Constant).

linear_polynomial(Polynomial, Field, Pairs, Constant) :-
    is_linear(Polynomial),
    ( Polynomial = [[]-Constant|Terms] -> true ; Constant = 0, Terms = Polynomial ),
    maplist(linear_pair(Field), Terms, Pairs).

linear_pair(Field, [Variable-1]-A, Variable-Coefficient) :-
    field_number(Field, A, Coefficient).

relate_polynomial(Polynomial, Relation, A, B, Field) :-
    (   linear_polynomial(Polynomial, Field, Pairs, Constant)
    ->  relate_linear(Pairs, Constant, Relation, Field)
    ;   Relation == (=),
        isolated(Polynomial, Field, Base-Values)
    ->  member(Value, Values),
        relate(=, Base, Value, Field),
        ( ground(A-B) -> polynomial(A - B, Field, _) ; true )   % No divisor has become zero.
    ;   wait(A-B, Field, relate(Relation, A, B, Field), constraint(Relation, Polynomial))
    ).

% wait(+Term, +Field, :Goal, +Shown): Goal runs when the next variable of Term is bound.
wait(Term, Field, Goal, Shown) :-
    term_variables(Term, Variables),
    maplist(add_waiting(Field, waiting(_, Goal, Shown)), Variables).

add_waiting(Field, Waiting, Variable) :-
    unknown_of(Variable, Field, Unknown),
    arg(9, Unknown, owner(_, _, Others)),
    setarg(9, Unknown, owner(Field, Variable, [Waiting|Others])).

resume([]).
resume([waiting(Done, Goal, _)|Earlier]) :-
    resume(Earlier),
    ( var(Done) -> Done = true, call(Goal) ; true ).

unknown_of(Variable, Field, Unknown) :-
    (   get_attr(Variable, clpqr, Found)
    ->  Unknown = Found,
        (   Found = unknown(_, _, _, _, _, _, _, _, owner(Field, _, _))
        ->  true
        ;   permission_error('mix CLP(Q) variables with', 'CLP(R) variables:', Variable)
        )
    ;   new_unknown(owner(Field, Variable, []), Unknown),
        put_attr(Variable, clpqr, Unknown)
    ).

% commit(+Changed): settles the tableau, and binds the variables that now have a value.
commit([]).
commit([Unknown|Unknowns]) :-
    settle([Unknown|Unknowns], Fixed),
    bind(Fixed).

bind([]).
bind([Unknown|Unknowns]) :-
    (   Unknown = unknown(_, _, Value, _, _, _, _, _, owner(Field, Variable, Waiting)),
        var(Variable)
    ->  field_number(Field, Value, Number),
        (   Waiting == [],
            get_attr(Variable, clpqr, Own),
            same_term(Own, Unknown)
        ->  del_attr(Variable, clpqr)   % The hook would have nothing to do.
        ;   true
        ),
        Variable = Number
    ;   true
    ),
    bind(Unknowns).

% unified(+Unknown, +Other): the variable of Unknown has been bound to Other.
unified(Unknown, Other) :-
    arg(9, Unknown, owner(Field, _, Waiting)),
    (   var(Other),
        \+ get_attr(Other, clpqr, _)
    ->  put_attr(Other, clpqr, Unknown)
    ;   must_fit(Field, Other),
        setarg(9, Unknown, none),
        linear_row(Other, Field, Row0, Constant0),
        units(Field, _, MinusOne),
        add_unknown(Unknown, MinusOne, Row0, Constant0, Row, Constant),
        constrain(Row, Constant, =, Changed),
        commit(Changed),
        resume(Waiting)
    ).

must_fit(clpq, Value) :-
    ( ( var(Value) ; rational(Value) ) -> true ; type_error(rational, Value) ).
must_fit(clpr, Value) :-
    ( ( var(Value) ; float(Value) ; integer(Value) ) -> true ; type_error(real, Value) ).
