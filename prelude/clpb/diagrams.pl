% diagrams.pl: reduced, ordered binary decision diagrams.
%
%     node(Number, Level, Low, High)
%
% tests the variable at Level, and goes on to Low if that is 0, or else to High. Levels grow on the
% way down. Numbers 0 and 1 are the two leaves. The nodes that one table makes are equal only if
% they are the same node. A table lasts for one constraint, and a diagram that outlives it is a
% plain term, so backtracking, copying and the collector need to know nothing about either.
%
% Results must be unbound at the call: that is how a remembered one is told from a new one.
:- module(clpb_diagrams,
          [ new_table/2, table_size/2, leaf/2, make_node/5, combine/5, negation/3, choice/5,
            quantify/5, conjoin_foreign/5
          ]).
:- import_only.

leaf(0, node(0, 0xfffffff, none, none)).
leaf(1, node(1, 0xfffffff, none, none)).

% The table maps three integers to a node: a level and two children, or a negative code for an
% operation and its two operands. It is table(Count, Size, Buckets), and a bucket is an open chain.
new_table(Expected, table(1, Size, Buckets)) :-
    Size is 2 * Expected + 31,
    functor(Buckets, buckets, Size).

% No node of the table has a greater number.
table_size(table(Count, _, _), Count).

% lookup(+Table, +Key, +First, +Second, -Node): a new entry has an unbound Node, for us to bind.
lookup(Table, Key, First, Second, Node) :-
    Table = table(_, Size, Buckets),
    Position is (Key * 12582917 + First * 4256249 + Second * 741457) mod Size + 1,
    arg(Position, Buckets, Chain),
    find(Chain, Key, First, Second, Node, Table).

find(Chain, Key, First, Second, Node, Table) :-
    (   var(Chain)
    ->  Chain = entry(Key, First, Second, Node, _),
        Table = table(Before, Size, Buckets),
        Count is Before + 1,
        setarg(1, Table, Count),
        ( Count > Size -> grow(Table, Size, Buckets) ; true )
    ;   Chain = entry(ItsKey, ItsFirst, ItsSecond, ItsNode, Next),
        (   ItsFirst == First, ItsSecond == Second, ItsKey == Key
        ->  Node = ItsNode
        ;   find(Next, Key, First, Second, Node, Table)
        )
    ).

grow(Table, Size, Buckets) :-
    Expected is 2 * Size,
    new_table(Expected, Larger),
    move_buckets(Size, Buckets, Larger),
    Larger = table(_, NewSize, NewBuckets),
    setarg(2, Table, NewSize),
    setarg(3, Table, NewBuckets).

move_buckets(Position, Buckets, Table) :-
    (   arg(Position, Buckets, Chain)
    ->  move_chain(Chain, Table),
        Previous is Position - 1,
        move_buckets(Previous, Buckets, Table)
    ;   true
    ).

move_chain(Chain, Table) :-
    (   var(Chain)
    ->  true
    ;   Chain = entry(Key, First, Second, Node, Next),
        lookup(Table, Key, First, Second, Node),
        move_chain(Next, Table)
    ).

% A code for an operation whose results hold for one call only.
fresh_code(Table, Code) :-
    arg(1, Table, Before),
    Count is Before + 1,
    setarg(1, Table, Count),
    Code is -3 - Count.

make_node(Level, Low, High, Table, Node) :-
    Low = node(First, _, _, _),
    High = node(Second, _, _, _),
    (   First == Second
    ->  Node = Low
    ;   lookup(Table, Level, First, Second, Found),
        (   var(Found)
        ->  Table = table(Number, _, _),
            Found = node(Number, Level, Low, High)
        ;   true
        ),
        Node = Found
    ).

% combine(+Operation, +A, +B, +Table, -Node): Operation is and, or, or xor.
combine(Operation, A, B, Table, Node) :-
    A = node(First, _, _, _),
    B = node(Second, _, _, _),
    (   First > Second
    ->  combine(Operation, B, A, Table, Node)
    ;   First == 0
    ->  ( Operation == and -> Node = A ; Node = B )
    ;   First == Second
    ->  ( Operation == xor -> leaf(0, Node) ; Node = A )
    ;   First == 1, Operation \== xor
    ->  ( Operation == and -> Node = B ; Node = A )
    ;   ( Operation == and -> Code = -1 ; Operation == or -> Code = -2 ; Code = -3 ),
        lookup(Table, Code, First, Second, Node),
        ( var(Node) -> combine_branches(Operation, A, B, Table, Node) ; true )
    ).

combine_branches(Operation, A, B, Table, Node) :-
    A = node(_, LevelA, LowA, HighA),
    B = node(_, LevelB, LowB, HighB),
    Level is min(LevelA, LevelB),
    ( LevelA == Level -> A0 = LowA, A1 = HighA ; A0 = A, A1 = A ),
    ( LevelB == Level -> B0 = LowB, B1 = HighB ; B0 = B, B1 = B ),
    combine(Operation, A0, B0, Table, Low),
    combine(Operation, A1, B1, Table, High),
    make_node(Level, Low, High, Table, Node).

negation(Node, Table, Negation) :-
    leaf(1, True),
    combine(xor, True, Node, Table, Negation).

% choice(+Test, +Then, +Else, +Table, -Node)
choice(Test, Then, Else, Table, Node) :-
    (   Test = node(_, Level, node(0, _, _, _), node(1, _, _, _)),
        Then = node(_, ThenLevel, _, _), Level < ThenLevel,
        Else = node(_, ElseLevel, _, _), Level < ElseLevel
    ->  make_node(Level, Else, Then, Table, Node)
    ;   combine(xor, Then, Else, Table, Difference),
        combine(and, Test, Difference, Table, Change),
        combine(xor, Else, Change, Table, Node)
    ).

% quantify(+Operation, +Levels, +Node, +Table, -Result): removes the variables whose bits are set
% in Levels. With `or` some value of theirs must do, and with `and` every value.
quantify(Operation, Levels, Node, Table, Result) :-
    (   Levels == 0
    ->  Result = Node
    ;   fresh_code(Table, Code),
        Last is msb(Levels),
        quantified(Node, job(Operation, Levels, Last, Code, Table), Result)
    ).

quantified(Node, Job, Result) :-
    Node = node(Number, Level, Low, High),
    Job = job(Operation, Levels, Last, Code, Table),
    (   Level > Last
    ->  Result = Node
    ;   lookup(Table, Code, Number, 0, Result),
        (   var(Result)
        ->  quantified(Low, Job, NewLow),
            quantified(High, Job, NewHigh),
            (   getbit(Levels, Level) =:= 1
            ->  combine(Operation, NewLow, NewHigh, Table, Result)
            ;   make_node(Level, NewLow, NewHigh, Table, Result)
            )
        ;   true
        )
    ).

% conjoin_foreign(+Foreign, +Places, +Own, +Table, -Node): Foreign was made by another table. The
% argument of Places for each of its levels is the level here, or `false` or `true`.
conjoin_foreign(Foreign, Places, Own, Table, Node) :-
    fresh_code(Table, Code),
    conjoined(Foreign, Own, job(Places, Code, Table), Node).

conjoined(Foreign, Own, Job, Node) :-
    Foreign = node(First, Old, Low, High),
    Own = node(Second, _, _, _),
    (   First == 0
    ->  Node = Foreign
    ;   ( First == 1 ; Second == 0 )
    ->  Node = Own
    ;   Job = job(Places, Code, Table),
        lookup(Table, Code, First, Second, Node),
        (   nonvar(Node)
        ->  true
        ;   arg(Old, Places, Place),
            (   integer(Place)
            ->  conjoined_branches(Foreign, Place, Own, Job, Node)
            ;   Place == false
            ->  conjoined(Low, Own, Job, Node)
            ;   conjoined(High, Own, Job, Node)
            )
        )
    ).

conjoined_branches(A, LevelA, B, Job, Node) :-
    A = node(_, _, LowA, HighA),
    B = node(_, LevelB, LowB, HighB),
    Level is min(LevelA, LevelB),
    ( LevelA == Level -> A0 = LowA, A1 = HighA ; A0 = A, A1 = A ),
    ( LevelB == Level -> B0 = LowB, B1 = HighB ; B0 = B, B1 = B ),
    conjoined(A0, B0, Job, Low),
    conjoined(A1, B1, Job, High),
    Job = job(_, _, Table),
    make_node(Level, Low, High, Table, Node).
