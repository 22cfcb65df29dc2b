% assoc.pl: maps from keys to values, as AVL trees.
%
% The empty tree is t, and a node is t(Key, Value, Balance, Left, Right). The sides of a node differ
% in height by one at most: Balance is < if Left is the taller, > if Right is, and - if neither is.
% A change to a subtree reports whether its height changed, and the node above reacts to that.
:- module(assoc,
          [ empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, gen_assoc/3, put_assoc/4,
            list_to_assoc/2, ord_list_to_assoc/2,
            assoc_to_list/2, assoc_to_keys/2, assoc_to_values/2, map_assoc/2, map_assoc/3,
            min_assoc/3, max_assoc/3, del_assoc/4, del_min_assoc/4, del_max_assoc/4
          ]).

:- meta_predicate
    map_assoc(1, ?),
    map_assoc(2, ?, ?).

%!  empty_assoc(?Assoc) is semidet.
%   Assoc has no keys.
empty_assoc(t).

%!  is_assoc(@Term) is semidet.
%   Term is a balanced tree whose keys are in order.
is_assoc(Term) :-
    balanced_height(Term, _),
    assoc_to_keys(Term, Keys),
    is_ordset(Keys).

balanced_height(Tree, Height) :-
    (   Tree == t
    ->  Height = 0
    ;   nonvar(Tree),
        Tree = t(_, _, Balance, Left, Right),
        atom(Balance),
        balanced_height(Left, LeftHeight),
        balanced_height(Right, RightHeight),
        Difference is RightHeight - LeftHeight,
        balance_of(Difference, Balance),
        Height is max(LeftHeight, RightHeight) + 1
    ).

balance_of(-1, <).
balance_of(0, -).
balance_of(1, >).

must_be_assoc(Term) :-
    (   var(Term)
    ->  instantiation_error(Term)
    ;   Term = t(_, _, _, _, _)
    ->  true
    ;   Term == t
    ->  true
    ;   type_error(assoc, Term)
    ).

%!  get_assoc(+Key, +Assoc, -Value) is semidet.
%   Assoc maps Key to Value.
get_assoc(Key, Assoc, Value) :-
    must_be_assoc(Assoc),
    '$assoc_descend'(Assoc, Key, Subtree),
    look_up(Subtree, Key, Value).

look_up(t(Here, Stored, _, Left, Right), Key, Value) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  look_up(Left, Key, Value)
    ;   Order == (>)
    ->  look_up(Right, Key, Value)
    ;   Value = Stored
    ).

%!  get_assoc(+Key, +Assoc, ?Value, ?Changed, ?NewValue) is semidet.
%   Assoc maps Key to Value, and Changed is the same but for mapping it to NewValue.
get_assoc(Key, Assoc, Value, Changed, NewValue) :-
    get_assoc(Key, Assoc, Value),
    put_assoc(Key, Assoc, NewValue, Changed).

%!  gen_assoc(?Key, +Assoc, ?Value) is nondet.
%   Assoc maps Key to Value. The keys come in ascending order.
gen_assoc(Key, Assoc, Value) :-
    must_be_assoc(Assoc),
    (   ground(Key)
    ->  get_assoc(Key, Assoc, Value)
    ;   entry(Assoc, Key, Value)
    ).

entry(t(_, _, _, Left, _), Key, Value) :-
    entry(Left, Key, Value).
entry(t(Key, Value, _, _, _), Key, Value).
entry(t(_, _, _, _, Right), Key, Value) :-
    entry(Right, Key, Value).

%!  put_assoc(+Key, +Assoc, +Value, -Changed) is det.
%   Changed is Assoc with Key mapped to Value, in place of any value that it had.
%       ?- list_to_assoc([a-1], Old), put_assoc(b, Old, 2, New), assoc_to_list(New, Pairs).
%       Pairs = [a-1, b-2].
put_assoc(Key, Assoc, Value, Changed) :-
    must_be_assoc(Assoc),
    '$assoc_open'(Assoc, Key, Changed, Subtree, NewSubtree),
    insert(Subtree, Key, Value, NewSubtree, _).

insert(t, Key, Value, t(Key, Value, -, t, t), taller).
insert(t(Here, Stored, Balance, Left, Right), Key, Value, Tree, Height) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  insert(Left, Key, Value, NewLeft, Below),
        (   Below == same
        ->  Tree = t(Here, Stored, Balance, NewLeft, Right),
            Height = same
        ;   lean_left(Balance, Here, Stored, NewLeft, Right, Tree),
            height_after_growth(Balance, Height)
        )
    ;   Order == (>)
    ->  insert(Right, Key, Value, NewRight, Below),
        (   Below == same
        ->  Tree = t(Here, Stored, Balance, Left, NewRight),
            Height = same
        ;   lean_right(Balance, Here, Stored, Left, NewRight, Tree),
            height_after_growth(Balance, Height)
        )
    ;   Tree = t(Here, Value, Balance, Left, Right),
        Height = same
    ).

height_after_growth(-, taller).
height_after_growth(<, same).
height_after_growth(>, same).

% lean_left(+OldBalance, +Key, +Value, +Left, +Right, -Tree): Left has gained a level on Right.
lean_left(>, Key, Value, Left, Right, t(Key, Value, -, Left, Right)).
lean_left(-, Key, Value, Left, Right, t(Key, Value, <, Left, Right)).
lean_left(<, Key, Value, t(LeftKey, LeftValue, Balance, Outer, Inner), Right, Tree) :-
    (   Balance == (<)
    ->  Tree = t(LeftKey, LeftValue, -, Outer, t(Key, Value, -, Inner, Right))
    ;   Balance == (-)
    ->  Tree = t(LeftKey, LeftValue, >, Outer, t(Key, Value, <, Inner, Right))
    ;   lift(Inner, LeftKey, LeftValue, Outer, Key, Value, Right, Tree)
    ).

lean_right(<, Key, Value, Left, Right, t(Key, Value, -, Left, Right)).
lean_right(-, Key, Value, Left, Right, t(Key, Value, >, Left, Right)).
lean_right(>, Key, Value, Left, t(RightKey, RightValue, Balance, Inner, Outer), Tree) :-
    (   Balance == (>)
    ->  Tree = t(RightKey, RightValue, -, t(Key, Value, -, Left, Inner), Outer)
    ;   Balance == (-)
    ->  Tree = t(RightKey, RightValue, <, t(Key, Value, >, Left, Inner), Outer)
    ;   lift(Inner, Key, Value, Left, RightKey, RightValue, Outer, Tree)
    ).

% The double rotation: a grandchild becomes the root, and its two neighbours adopt its sides.
lift(t(Key, Value, Balance, Left, Right), LowKey, LowValue, Lowest, HighKey, HighValue, Highest,
     t(Key, Value, -, t(LowKey, LowValue, LowBalance, Lowest, Left),
       t(HighKey, HighValue, HighBalance, Right, Highest))) :-
    balances_after_lift(Balance, LowBalance, HighBalance).

balances_after_lift(<, -, >).
balances_after_lift(-, -, -).
balances_after_lift(>, <, -).

%!  list_to_assoc(+Pairs, -Assoc) is det.
%   Assoc has each Key-Value of Pairs. No key may come twice.
list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    keysort(Pairs, Sorted),
    (   from_ascending(Sorted, Tree)
    ->  Assoc = Tree
    ;   domain_error(unique_key_pairs, Pairs)
    ).

%!  ord_list_to_assoc(+Pairs, -Assoc) is det.
%   As list_to_assoc/2, for Pairs whose keys already ascend.
ord_list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    (   from_ascending(Pairs, Tree)
    ->  Assoc = Tree
    ;   domain_error(key_ordered_pairs, Pairs)
    ).

from_ascending(Pairs, Tree) :-
    pairs_keys(Pairs, Keys),
    is_ordset(Keys),
    length(Pairs, Count),
    build(Count, Pairs, [], Tree, _).

build(Count, Pairs, Rest, Tree, Height) :-
    (   Count =:= 0
    ->  Tree = t,
        Rest = Pairs,
        Height = 0
    ;   LeftCount is Count // 2,
        RightCount is Count - LeftCount - 1,
        build(LeftCount, Pairs, [Key-Value|Later], Left, LeftHeight),
        build(RightCount, Later, Rest, Right, RightHeight),
        Difference is RightHeight - LeftHeight,
        balance_of(Difference, Balance),
        Height is LeftHeight + 1,
        Tree = t(Key, Value, Balance, Left, Right)
    ).

%!  assoc_to_list(+Assoc, -Pairs) is det.
%   Pairs has each Key-Value of Assoc, in ascending order of key.
assoc_to_list(Assoc, Pairs) :-
    must_be_assoc(Assoc),
    in_order(Assoc, Pairs, []).

in_order(t, Pairs, Pairs).
in_order(t(Key, Value, _, Left, Right), Pairs, Tail) :-
    in_order(Left, Pairs, [Key-Value|Later]),
    in_order(Right, Later, Tail).

%!  assoc_to_keys(+Assoc, -Keys) is det.
%   Keys are those of Assoc, in ascending order.
assoc_to_keys(Assoc, Keys) :-
    assoc_to_list(Assoc, Pairs),
    pairs_keys(Pairs, Keys).

%!  assoc_to_values(+Assoc, -Values) is det.
%   Values are those of Assoc, in ascending order of their keys.
assoc_to_values(Assoc, Values) :-
    assoc_to_list(Assoc, Pairs),
    pairs_values(Pairs, Values).

%!  map_assoc(:Goal, +Assoc) is nondet.
%   Goal holds for each value of Assoc.
map_assoc(Goal, Assoc) :-
    assoc_to_values(Assoc, Values),
    maplist(Goal, Values).

%!  map_assoc(:Goal, +Assoc, ?Mapped) is nondet.
%   Mapped has the keys of Assoc, and call(Goal, Value, NewValue) gives their values.
map_assoc(Goal, Assoc, Mapped) :-
    must_be_assoc(Assoc),
    map_values(Assoc, Goal, Mapped).

map_values(t, _, t).
map_values(t(Key, Value, Balance, Left, Right), Goal,
           t(Key, NewValue, Balance, NewLeft, NewRight)) :-
    map_values(Left, Goal, NewLeft),
    call(Goal, Value, NewValue),
    map_values(Right, Goal, NewRight).

%!  min_assoc(+Assoc, -Key, -Value) is semidet.
%   Key is the least in Assoc, and has Value.
min_assoc(Assoc, Key, Value) :-
    must_be_assoc(Assoc),
    Assoc = t(Here, Stored, _, Left, _),
    (   Left == t
    ->  Key = Here,
        Value = Stored
    ;   min_assoc(Left, Key, Value)
    ).

%!  max_assoc(+Assoc, -Key, -Value) is semidet.
%   Key is the greatest in Assoc, and has Value.
max_assoc(Assoc, Key, Value) :-
    must_be_assoc(Assoc),
    Assoc = t(Here, Stored, _, _, Right),
    (   Right == t
    ->  Key = Here,
        Value = Stored
    ;   max_assoc(Right, Key, Value)
    ).

%!  del_assoc(+Key, +Assoc, ?Value, -Rest) is semidet.
%   Assoc maps Key to Value, and Rest is Assoc without Key.
del_assoc(Key, Assoc, Value, Rest) :-
    must_be_assoc(Assoc),
    remove(Assoc, Key, Value, Rest, _).

remove(t(Here, Stored, Balance, Left, Right), Key, Value, Tree, Height) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  remove(Left, Key, Value, NewLeft, Below),
        after_left_removal(Below, Balance, Here, Stored, NewLeft, Right, Tree, Height)
    ;   Order == (>)
    ->  remove(Right, Key, Value, NewRight, Below),
        after_right_removal(Below, Balance, Here, Stored, Left, NewRight, Tree, Height)
    ;   Value = Stored,
        join(Balance, Left, Right, Tree, Height)
    ).

% Fills the place of a removed node with the nearest key from its taller side.
join(Balance, Left, Right, Tree, Height) :-
    (   Left == t
    ->  Tree = Right,
        Height = shorter
    ;   Balance == (>)
    ->  remove_least(Right, Key, Value, NewRight, Below),
        after_right_removal(Below, Balance, Key, Value, Left, NewRight, Tree, Height)
    ;   remove_greatest(Left, Key, Value, NewLeft, Below),
        after_left_removal(Below, Balance, Key, Value, NewLeft, Right, Tree, Height)
    ).

after_left_removal(same, Balance, Key, Value, Left, Right,
                   t(Key, Value, Balance, Left, Right), same).
after_left_removal(shorter, Balance, Key, Value, Left, Right, Tree, Height) :-
    lean_right(Balance, Key, Value, Left, Right, Tree),
    height_after_shrinking(Tree, Height).

after_right_removal(same, Balance, Key, Value, Left, Right,
                    t(Key, Value, Balance, Left, Right), same).
after_right_removal(shorter, Balance, Key, Value, Left, Right, Tree, Height) :-
    lean_left(Balance, Key, Value, Left, Right, Tree),
    height_after_shrinking(Tree, Height).

height_after_shrinking(t(_, _, Balance, _, _), Height) :-
    (   Balance == (-)
    ->  Height = shorter
    ;   Height = same
    ).

%!  del_min_assoc(+Assoc, ?Key, ?Value, -Rest) is semidet.
%   Key is the least in Assoc and has Value, and Rest is Assoc without it.
del_min_assoc(Assoc, Key, Value, Rest) :-
    must_be_assoc(Assoc),
    remove_least(Assoc, Key, Value, Rest, _).

remove_least(t(Here, Stored, Balance, Left, Right), Key, Value, Tree, Height) :-
    (   Left == t
    ->  Key = Here,
        Value = Stored,
        Tree = Right,
        Height = shorter
    ;   remove_least(Left, Key, Value, NewLeft, Below),
        after_left_removal(Below, Balance, Here, Stored, NewLeft, Right, Tree, Height)
    ).

%!  del_max_assoc(+Assoc, ?Key, ?Value, -Rest) is semidet.
%   Key is the greatest in Assoc and has Value, and Rest is Assoc without it.
del_max_assoc(Assoc, Key, Value, Rest) :-
    must_be_assoc(Assoc),
    remove_greatest(Assoc, Key, Value, Rest, _).

remove_greatest(t(Here, Stored, Balance, Left, Right), Key, Value, Tree, Height) :-
    (   Right == t
    ->  Key = Here,
        Value = Stored,
        Tree = Left,
        Height = shorter
    ;   remove_greatest(Right, Key, Value, NewRight, Below),
        after_right_removal(Below, Balance, Here, Stored, Left, NewRight, Tree, Height)
    ).
