% combinations.pl: exact bounds for Z #= Function, found by trying every value of the operands.
:- module(clpfd_combinations, [try_combinations/2]).
:- import_only.

:- use_module(clpfd_domain).
:- use_module(clpfd_functions).
:- use_module(clpfd_store).

% Does nothing unless there are few. A function of one operand is taken to have it twice.
try_combinations(Function, Z) :-
    compound_name_arity(Function, _, Arity),
    arg(1, Function, X),
    arg(Arity, Function, Y),
    (   are_few(X, Y),
        \+ is_explosive(Function)
    ->  values(X, As),
        ( X == Y -> Bs = same ; values(Y, Bs) ),
        domain(Z, Results),
        ( Z == X -> Alias = left ; Z == Y -> Alias = right ; Alias = none ),
        try_rows(As, Bs, trial(Function, Results, Alias), none, Box),
        Box = box(XMin, XMax, YMin, YMax, ZMin, ZMax),
        narrow(Z, ZMin, ZMax),
        narrow(X, XMin, XMax),
        narrow(Y, YMin, YMax)
    ;   true
    ).

are_few(X, Y) :-
    size(X, Rows),
    ( X == Y -> Columns = 1 ; size(Y, Columns) ),
    integer(Rows), integer(Columns),
    Rows * Columns =< 128.

is_explosive(Function) :-
    ( Function = _ ^ Y ; Function = _ << Y ; Function = _ >> Y ),
    magnitude(Y, Most),
    \+ at_most(Most, 4096).

values(X, Values) :-
    domain(X, Domain),
    domain_values(Domain, Values).

% Box is the least that holds all the solutions so far, or `none`.
try_rows([], _, _, Box, Box).
try_rows([A|As], Bs, Trial, Before, Box) :-
    ( Bs == same -> Row = [A] ; Row = Bs ),
    try_row(Row, A, Trial, Before, After),
    try_rows(As, Bs, Trial, After, Box).

try_row([], _, _, Box, Box).
try_row([B|Bs], A, Trial, Before, Box) :-
    Trial = trial(Function, Results, Alias),
    (   outcome(Function, A, B, C),
        ( Alias == none -> true ; Alias == left -> C =:= A ; C =:= B ),
        contains(Results, C)
    ->  enclose(Before, A, B, C, After)
    ;   After = Before
    ),
    try_row(Bs, A, Trial, After, Box).

% The rows come in rising order.
enclose(none, A, B, C, box(A, A, B, B, C, C)).
enclose(box(XMin, _, YLow, YHigh, ZLow, ZHigh), A, B, C, box(XMin, A, YMin, YMax, ZMin, ZMax)) :-
    YMin is min(YLow, B), YMax is max(YHigh, B),
    ZMin is min(ZLow, C), ZMax is max(ZHigh, C).

% C is the value of Function with the operands A and B. The usual functions need no term built.
outcome(Function, A, B, C) :-
    (   Function = _ mod _ -> B =\= 0, C is A mod B
    ;   Function = _ // _ -> B =\= 0, C is A // B
    ;   Function = min(_, _) -> C is min(A, B)
    ;   Function = max(_, _) -> C is max(A, B)
    ;   Function =.. [Name|Operands],
        ( Operands = [_] -> Instance =.. [Name, A] ; Instance =.. [Name, A, B] ),
        value_of(Instance, C)
    ).
