% consequences.pl: binding the variables that have one value left, and unifying equal ones.
%
% One walk finds three sets of levels for each node, as bits: those that are 0 on every path from
% it to the true leaf, those that are 1 on every path, and those that every path tests. X equals a
% later Y if every path tests X, and each node for X has Y always 0 on one side and 1 on the other.
:- module(clpb_consequences, [draw_consequences/3]).
:- import_only.

draw_consequences(Root, Size, Members) :-
    (   arg(1, Root, 1)
    ->  true
    ;   last(Members, Last-_),
        functor(Seen, seen, Size),
        functor(Twins, twins, Last),
        functor(Values, values, Last),
        survey(Root, Seen, Twins, Sets),
        Sets = sets(Zeros, Ones, Tested),
        Open is Tested /\ \ (Zeros \/ Ones),
        findings(Members, sets(Zeros, Ones, Open), Twins, Values, Left, Right),
        maplist(release, Left, Right),
        Left = Right
    ).

survey(node(Number, Level, Low, High), Seen, Twins, Sets) :-
    (   Number == 0
    ->  Sets = sets(-1, -1, -1)
    ;   Number == 1
    ->  Sets = sets(0, 0, 0)
    ;   arg(Number, Seen, Sets),
        (   nonvar(Sets)
        ->  true
        ;   survey(Low, Seen, Twins, LowSets),
            survey(High, Seen, Twins, HighSets),
            LowSets = sets(LowZeros, LowOnes, LowTested),
            HighSets = sets(HighZeros, HighOnes, HighTested),
            Bit is 1 << Level,
            (   LowTested == -1
            ->  Zeros = HighZeros, Ones is HighOnes \/ Bit
            ;   HighTested == -1
            ->  Zeros is LowZeros \/ Bit, Ones = LowOnes
            ;   Zeros is LowZeros /\ HighZeros, Ones is LowOnes /\ HighOnes
            ),
            Tested is LowTested /\ HighTested \/ Bit,
            Sets = sets(Zeros, Ones, Tested),
            arg(Level, Twins, Before),
            (   Before == 0
            ->  true
            ;   ( var(Before) -> Old = -1 ; Old = Before ),
                Now is Old /\ LowZeros /\ HighOnes,
                setarg(Level, Twins, Now)
            )
        )
    ).

% Left must be unified with Right. Values has the variable or atom at each level.
findings([], _, _, _, [], []).
findings([Level-slot(_, X, _)|Members], Sets, Twins, Values, Left, Right) :-
    Sets = sets(Zeros, Ones, Open),
    arg(Level, Values, X),
    (   getbit(Zeros, Level) =:= 1
    ->  Left = [X|Lefts], Right = [0|Rights]
    ;   getbit(Ones, Level) =:= 1
    ->  Left = [X|Lefts], Right = [1|Rights]
    ;   arg(Level, Twins, Equals), integer(Equals), Equals > 0, getbit(Open, Level) =:= 1
    ->  Next is lsb(Equals),
        arg(Next, Values, Y),
        Left = [X|Lefts], Right = [Y|Rights]
    ;   Left = Lefts, Right = Rights
    ),
    findings(Members, Sets, Twins, Values, Lefts, Rights).

% The store knows this already, and need not be woken.
release(X, Y) :-
    ( var(Y) -> del_attr(Y, clpb) ; del_attr(X, clpb) ).
