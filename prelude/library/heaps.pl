% heaps.pl: priority queues, as pairing heaps. The least priority in the standard order comes first.
%
% A heap is heap(Tree, Size). A tree is nil or t(Key, Priority, Subtrees), and no subtree has a
% lower priority than its root. Adding takes constant time; the work is done when the root is taken.
:- module(heaps,
          [ empty_heap/1, singleton_heap/3, is_heap/1, heap_size/2, add_to_heap/4, merge_heaps/3,
            get_from_heap/4, delete_from_heap/4, min_of_heap/3, min_of_heap/5,
            list_to_heap/2, heap_to_list/2
          ]).

%!  empty_heap(?Heap) is semidet.
%   Heap has no entries.
empty_heap(heap(nil, 0)).

%!  singleton_heap(?Heap, ?Priority, ?Key) is semidet.
%   Heap has just one entry.
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%!  is_heap(@Term) is semidet.
%   Term is a heap, and its priorities are in order.
is_heap(Term) :-
    nonvar(Term),
    Term = heap(Tree, Size),
    integer(Size),
    (   Tree == nil
    ->  Size =:= 0
    ;   Size > 0,
        is_tree(_, Tree)
    ).

is_tree(Priority, Tree) :-
    nonvar(Tree),
    Tree = t(_, Priority, Subtrees),
    is_list(Subtrees),
    forall(member(Subtree, Subtrees), (is_tree(Below, Subtree), Priority @=< Below)).

%!  heap_size(+Heap, -Size) is det.
%   Heap has Size entries.
heap_size(heap(_, Size), Size).

%!  add_to_heap(+Heap, +Priority, ?Key, -Larger) is det.
%   Larger is Heap with an entry for Key at Priority.
add_to_heap(heap(Tree, Size), Priority, Key, heap(NewTree, NewSize)) :-
    meld(Tree, t(Key, Priority, []), NewTree),
    NewSize is Size + 1.

%!  merge_heaps(+Heap1, +Heap2, -Merged) is det.
%   Merged has the entries of both heaps.
merge_heaps(heap(Tree1, Size1), heap(Tree2, Size2), heap(Tree, Size)) :-
    meld(Tree1, Tree2, Tree),
    Size is Size1 + Size2.

meld(Left, Right, Tree) :-
    (   Left = t(LeftKey, LeftPriority, LeftTrees),
        Right = t(RightKey, RightPriority, RightTrees)
    ->  (   LeftPriority @< RightPriority
        ->  Tree = t(LeftKey, LeftPriority, [Right|LeftTrees])
        ;   Tree = t(RightKey, RightPriority, [Left|RightTrees])
        )
    ;   Left == nil
    ->  Tree = Right
    ;   Tree = Left
    ).

%!  get_from_heap(+Heap, ?Priority, ?Key, -Rest) is semidet.
%   Key has the least Priority in Heap, and Rest has the other entries.
%       ?- list_to_heap([2-b, 1-a], Heap), get_from_heap(Heap, Priority, Key, _).
%       Priority = 1, Key = a.
get_from_heap(heap(t(Key, Priority, Subtrees), Size), Priority, Key, heap(Tree, NewSize)) :-
    meld_in_pairs(Subtrees, Tree),
    NewSize is Size - 1.

meld_in_pairs([], nil).
meld_in_pairs([First|Others], Tree) :-
    (   Others = [Second|Rest]
    ->  meld(First, Second, Pair),
        meld_in_pairs(Rest, Later),
        meld(Pair, Later, Tree)
    ;   Tree = First
    ).

%!  delete_from_heap(+Heap, -Priority, +Key, -Rest) is semidet.
%   Rest is Heap without its first entry for Key, which had Priority. This is slow.
delete_from_heap(Heap, Priority, Key, Rest) :-
    get_from_heap(Heap, LeastPriority, LeastKey, Others),
    (   LeastPriority-LeastKey = Priority-Key
    ->  Rest = Others
    ;   delete_from_heap(Others, Priority, Key, Fewer),
        add_to_heap(Fewer, LeastPriority, LeastKey, Rest)
    ).

%!  min_of_heap(+Heap, ?Priority, ?Key) is semidet.
%   Key has the least Priority in Heap.
min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).

%!  min_of_heap(+Heap, ?Priority1, ?Key1, ?Priority2, ?Key2) is semidet.
%   These are the first two entries of Heap.
min_of_heap(Heap, Priority1, Key1, Priority2, Key2) :-
    get_from_heap(Heap, Priority1, Key1, Rest),
    min_of_heap(Rest, Priority2, Key2).

%!  list_to_heap(+Pairs, -Heap) is det.
%   Heap has an entry for each Priority-Key of Pairs.
list_to_heap(Pairs, Heap) :-
    must_be(list, Pairs),
    empty_heap(Empty),
    foldl(add_pair, Pairs, Empty, Heap).

add_pair(Priority-Key, Heap, Larger) :-
    add_to_heap(Heap, Priority, Key, Larger).

%!  heap_to_list(+Heap, -Pairs) is det.
%   Pairs has Priority-Key for each entry of Heap, in ascending order of priority.
heap_to_list(Heap, Pairs) :-
    (   empty_heap(Heap)
    ->  Pairs = []
    ;   get_from_heap(Heap, Priority, Key, Others),
        Pairs = [Priority-Key|Rest],
        heap_to_list(Others, Rest)
    ).
