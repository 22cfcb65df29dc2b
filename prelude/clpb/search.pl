% search.pl: listing, counting and choosing solutions, which are the paths through a diagram.
:- module(clpb_search, [label_in_order/1, solution_count/2, label_best/1, label_at_random/1]).
:- import_only.

:- use_module(clpb_diagrams).
:- use_module(clpb_formulas).
:- use_module(clpb_stores).

% As in SWI-Prolog, unconstrained variables go first, and then the rest in the diagrams' order.
label_in_order(Terms) :-
    term_variables(Terms, Variables),
    partition(is_constrained, Variables, Constrained, Free),
    maplist(slot, Free, First),
    maplist(slot, Constrained, Slots),
    sort(1, @=<, Slots, Sorted),
    append(First, Sorted, All),
    label(All).

is_constrained(X) :-
    get_attr(X, clpb, _).

label([]).
label([slot(_, X, _)|Slots]) :-
    (   nonvar(X)
    ->  label(Slots)
    ;   get_attr(X, clpb, _-Store),
        Store = store(_, Members, Root, _, _),
        come_next(Members, Store, [slot(_, X, _)|Slots], Later)
    ->  maplist(detach, Members),
        follow(Members, Root),
        label(Later)
    ;   ( X = 0 ; X = 1 ),
        label(Slots)
    ).

% If a whole store is to be labelled next, and nothing else watches it, no new diagram is needed.
come_next([], _, Slots, Slots).
come_next([_-Slot|Members], Store, Slots, Later) :-
    arg(2, Slot, X),
    (   var(X)
    ->  get_attrs(X, att(clpb, _-Own, [])),
        same_term(Own, Store),
        ( is_own(Slot) -> after_variable(Slots, X, Rest) ; Rest = Slots )
    ;   ( X == 0 -> true ; X == 1 ),
        Rest = Slots
    ),
    come_next(Members, Store, Rest, Later).

after_variable([slot(_, Y, _)|Slots], X, Rest) :-
    ( var(Y) -> Y == X, Rest = Slots ; after_variable(Slots, X, Rest) ).

detach(_-slot(_, X, _)) :-
    del_attr(X, clpb).

follow([], _).
follow([Level-slot(_, X, _)|Members], Node) :-
    branches(Node, Level, Low, High),
    (   Low = node(0, _, _, _)
    ->  X = 1, follow(Members, High)
    ;   High = node(0, _, _, _)
    ->  X = 0, follow(Members, Low)
    ;   X = 0, follow(Members, Low)
    ;   X = 1, follow(Members, High)
    ).

branches(Node, Level, Low, High) :-
    ( Node = node(_, Level, Low, High) -> true ; Low = Node, High = Node ).

% solutions(+Formula, -Root, -Pairs, -Memo): Root tests only the variables of Formula, which Pairs
% lists as Level-Variable in order. Memo has an argument for each node.
solutions(Formula, Root, Pairs, Memo) :-
    consider(Formula, Problem, Known, Claim),
    problem_table(Problem, Table),
    combine(and, Known, Claim, Table, Both),
    arg(2, Formula, Variables),
    level_bits(Variables, Levels),
    restricted(Problem, Both, Levels, Root),
    maplist(with_level, Variables, Unsorted),
    keysort(Unsorted, Pairs),
    table_size(Table, Size),
    functor(Memo, memo, Size).

with_level(X, Level-X) :-
    slot(X, slot(_, _, Level)).

allowed(Terms, Root, Pairs, Memo) :-
    checked_formula(+[1|Terms], Formula),
    solutions(Formula, Root, Pairs, Memo),
    \+ arg(1, Root, 0).

solution_count(Formula, Count) :-
    solutions(Formula, Root, Pairs, Memo),
    length(Pairs, Length),
    share(Root, Length, Memo, Count).

% share(+Node, +Length, +Memo, -Count): so many assignments to Length variables satisfy Node.
share(node(Number, _, Low, High), Length, Memo, Count) :-
    (   Number < 2
    ->  Count is Number << Length
    ;   arg(Number, Memo, Count),
        (   var(Count)
        ->  share(Low, Length, Memo, IfFalse),
            share(High, Length, Memo, IfTrue),
            Count is (IfFalse + IfTrue) >> 1
        ;   true
        )
    ).

label_at_random(Terms) :-
    allowed(Terms, Root, Pairs, Memo),
    length(Pairs, Length),
    pairs_keys_values(Pairs, Levels, Variables),
    foldl(random_step(Length, Memo), Levels, Values, Root, _),
    Variables = Values.

random_step(Length, Memo, Level, Value, Node, Next) :-
    branches(Node, Level, Low, High),
    share(Low, Length, Memo, IfFalse),
    share(High, Length, Memo, IfTrue),
    ( random(IfFalse + IfTrue) < IfFalse -> Value = 0, Next = Low ; Value = 1, Next = High ).

% label_best(+Weighted): a path loses by each value that is not the better one for its weight. A
% variable that the path skips loses nothing.
label_best(Weighted) :-
    pairs_keys(Weighted, Terms),
    allowed(Terms, Root, Pairs, Memo),
    pairs_keys_values(Pairs, Levels, Variables),
    max_list([0|Levels], Last),
    findall(0, between(1, Last, _), Zeros),
    Weights =.. [weights|Zeros],
    maplist(note_weight(Weights), Weighted),
    loss(Root, Weights, Memo, _),
    foldl(best_step(Weights, Memo), Levels, Values, Root, _),
    Variables = Values.

note_weight(Weights, X-Weight) :-
    (   var(X)
    ->  with_level(X, Level-_),
        arg(Level, Weights, Before),
        Sum is Before + Weight,
        setarg(Level, Weights, Sum)
    ;   true
    ).

loss(node(Number, Level, Low, High), Weights, Memo, Loss) :-
    (   Number == 1
    ->  Loss = 0
    ;   arg(Number, Memo, Loss),
        (   var(Loss)
        ->  best_values(Level, Low, High, Weights, Memo, Loss, _)
        ;   true
        )
    ).

best_values(Level, Low, High, Weights, Memo, Loss, Values) :-
    arg(Level, Weights, Weight),
    branch_loss(Low, Weight, Weights, Memo, IfFalse),
    Opposite is -Weight,
    branch_loss(High, Opposite, Weights, Memo, IfTrue),
    compare(Order, IfFalse, IfTrue),
    (   Order == (<)
    ->  Loss = IfFalse, Values = [0]
    ;   Loss = IfTrue,
        ( Order == (>) -> Values = [1] ; Values = [0, 1] )
    ).

% `impossible` comes after every number in the standard order.
branch_loss(Node, Forgone, Weights, Memo, Loss) :-
    (   arg(1, Node, 0)
    ->  Loss = impossible
    ;   loss(Node, Weights, Memo, Below),
        Loss is Below + max(0, Forgone)
    ).

best_step(Weights, Memo, Level, Value, Node, Next) :-
    branches(Node, Level, Low, High),
    best_values(Level, Low, High, Weights, Memo, _, Values),
    member(Value, Values),
    ( Value == 0 -> Next = Low ; Next = High ).
