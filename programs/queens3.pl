% Eight queens, third way: each queen uses up four lines.
%
% A square lies on a column, a row, a rising diagonal and a falling one. Along a rising diagonal
% Column - Row stays the same, and along a falling one Column + Row does, so those numbers can
% name them. The program keeps lists of the lines that are still free, and a queen takes one from
% each. No queen is ever compared with another.
%
%     ?- solution(S).
%     S = [1, 5, 8, 6, 3, 7, 2, 4] ;
%
% Type ; for the next of the 92 answers. board.pl draws them.

% solution(?Rows): queens on these rows, from left to right, do not attack each other.
solution(Rows) :-
    sol(Rows,
        [1, 2, 3, 4, 5, 6, 7, 8],                               % columns
        [1, 2, 3, 4, 5, 6, 7, 8],                               % rows
        [-7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7],   % rising diagonals
        [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]).  % falling diagonals

% sol(?Rows, +Columns, +FreeRows, +FreeRising, +FreeFalling): Rows places a queen in each of
% Columns, on free lines only. If a diagonal is taken, del/3 fails and another row is tried.
sol([], [], _, _, _).
sol([Row|Rows], [Column|Columns], FreeRows, FreeRising, FreeFalling) :-
    del(Row, FreeRows, RowsLeft),
    Rising is Column - Row,
    del(Rising, FreeRising, RisingLeft),
    Falling is Column + Row,
    del(Falling, FreeFalling, FallingLeft),
    sol(Rows, Columns, RowsLeft, RisingLeft, FallingLeft).

% del(?Item, +List, ?Rest): taking Item out of List leaves Rest.
% It chooses an Item that is unknown, and checks one that is known.
del(Item, [Item|Rest], Rest).
del(Item, [Other|List], [Other|Rest]) :-
    del(Item, List, Rest).
