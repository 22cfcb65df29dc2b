% Eight queens, second way: generate and test.
%
% An answer lists only the rows: the first queen is in column 1, the second in column 2, and so
% on. Each row is used once, so an answer is an ordering of the numbers 1 to 8. This program tries
% all 40,320 orderings and keeps the safe ones. It is the slowest of the three, because it finds a
% clash only after it has placed every queen.
%
%     ?- solution(S).
%     S = [5, 2, 6, 1, 7, 4, 8, 3] ;
%
% Type ; for the next of the 92 answers. board.pl draws them.

% solution(?Rows): queens on these rows, from left to right, do not attack each other.
solution(Rows) :-
    permutation([1, 2, 3, 4, 5, 6, 7, 8], Rows),
    safe(Rows).

% permutation(+List, ?Shuffled): Shuffled has the elements of List, in any order.
% Shuffle the tail, and then put the head in somewhere.
permutation([], []).
permutation([Head|Tail], Shuffled) :-
    permutation(Tail, ShuffledTail),
    del(Head, Shuffled, ShuffledTail).

% del(?Item, ?List, ?Rest): taking Item out of List leaves Rest.
% A relation works in both directions: above, Rest is known, and so del/3 inserts.
del(Item, [Item|Rest], Rest).
del(Item, [Other|List], [Other|Rest]) :-
    del(Item, List, Rest).

% safe(+Rows): no two of these queens share a diagonal.
safe([]).
safe([Row|Rows]) :-
    safe(Rows),
    noattack(Row, Rows, 1).

% noattack(+Row, +Rows, +Distance): the queen on Row shares no diagonal with those on Rows, the
% first of which stands Distance columns to its right.
noattack(_, [], _).
noattack(Row, [OtherRow|Rows], Distance) :-
    OtherRow - Row =\= Distance,
    Row - OtherRow =\= Distance,
    NextDistance is Distance + 1,
    noattack(Row, Rows, NextDistance).
