% calculator.pl: a grammar that turns text into a tree, and an evaluator for the tree.
%
%     ?- parse("1 + 2 * x", Tree).
%     ?- calculate("let x = 3 in x * (x - 1)", Value).

parse(Text, Tree) :-
    string_codes(Text, Codes),
    phrase((expression(Tree), spaces), Codes),
    !.

expression(let(Name, Value, Body)) -->
    token(`let`), name(Name), token(`=`), expression(Value), token(`in`), expression(Body).
expression(Tree) --> term(First), more_terms(First, Tree).

% A rule that began with itself would loop. So the tree built so far is passed along instead, which
% also makes 8 - 2 - 1 mean (8 - 2) - 1.
more_terms(Left, Tree) --> token(`+`), term(Right), more_terms(add(Left, Right), Tree).
more_terms(Left, Tree) --> token(`-`), term(Right), more_terms(subtract(Left, Right), Tree).
more_terms(Tree, Tree) --> [].

term(Tree) --> factor(First), more_factors(First, Tree).

more_factors(Left, Tree) --> token(`*`), factor(Right), more_factors(multiply(Left, Right), Tree).
more_factors(Left, Tree) --> token(`/`), factor(Right), more_factors(divide(Left, Right), Tree).
more_factors(Tree, Tree) --> [].

factor(number(N)) --> spaces, run(digit, Digits), { number_codes(N, Digits) }.
factor(variable(Name)) --> name(Name).
factor(subtract(number(0), Tree)) --> token(`-`), factor(Tree).
factor(Tree) --> token(`(`), expression(Tree), token(`)`).

name(Name) --> spaces, run(lower, Letters), { atom_codes(Name, Letters) }.

token(Codes) --> spaces, Codes.

spaces --> ( run(space, _) -> [] ; [] ).

% The longest run of one or more characters of a type.
run(Type, [Code|Codes]) -->
    [Code],
    { code_type(Code, Type) },
    ( run(Type, Codes) -> [] ; { Codes = [] } ).

% value(+Tree, +Bindings, -Value): Bindings is a list of Name-Value, the innermost first.
value(number(N), _, N).
value(variable(Name), Bindings, Value) :-
    (   memberchk(Name-Bound, Bindings)
    ->  Value = Bound
    ;   existence_error(variable, Name)
    ).
value(let(Name, Tree, Body), Bindings, Value) :-
    value(Tree, Bindings, Bound),
    value(Body, [Name-Bound|Bindings], Value).
value(add(A, B), Bindings, Value) :- values(A, B, Bindings, X, Y), Value is X + Y.
value(subtract(A, B), Bindings, Value) :- values(A, B, Bindings, X, Y), Value is X - Y.
value(multiply(A, B), Bindings, Value) :- values(A, B, Bindings, X, Y), Value is X * Y.
value(divide(A, B), Bindings, Value) :- values(A, B, Bindings, X, Y), Value is X / Y.

values(A, B, Bindings, X, Y) :-
    value(A, Bindings, X),
    value(B, Bindings, Y).

calculate(Text, Value) :-
    parse(Text, Tree),
    value(Tree, [], Value).

main :-
    maplist(show, ["8 - 2 - 1", "2 * (3 + -4) / 8", "let x = 3 in x * (x - 1)"]),
    maplist(show, ["1 / 0", "y", "1 +"]).

show(Text) :-
    (   catch(calculate(Text, Result), error(Result, _), true)
    ->  format("~s gives ~p~n", [Text, Result])
    ;   format("~s is not an expression~n", [Text])
    ).
