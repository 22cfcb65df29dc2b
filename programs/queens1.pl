% Eight queens, first way: a queen is a pair Column/Row.
%
% Place eight queens on a chessboard so that none attacks another. No two can share a column, so
% the template fixes the columns, and Prolog searches for the rows.
%
%     ?- template(S), solution(S).
%     S = [1/4, 2/2, 3/7, 4/3, 5/6, 6/8, 7/5, 8/1] ;
%
% Type ; for the next of the 92 answers. board.pl draws them.

% template(-Queens): one queen in each column, with its row still unknown.
template([1/_, 2/_, 3/_, 4/_, 5/_, 6/_, 7/_, 8/_]).

% solution(?Queens): no queen in the list attacks another.
% When noattack/2 fails, Prolog backtracks into member/2 for another row. When the rows run out,
% it backtracks further, and moves a queen that it placed earlier.
solution([]).
solution([Column/Row|Others]) :-
    solution(Others),
    member(Row, [1, 2, 3, 4, 5, 6, 7, 8]),
    noattack(Column/Row, Others).

% noattack(+Queen, +Others): Queen shares no row or diagonal with any of Others.
% Two squares are on a diagonal when they are as many rows apart as columns.
noattack(_, []).
noattack(Column/Row, [OtherColumn/OtherRow|Others]) :-
    Row =\= OtherRow,
    OtherRow - Row =\= OtherColumn - Column,
    OtherRow - Row =\= Column - OtherColumn,
    noattack(Column/Row, Others).

% member(?Item, +List): Item is the first element of List, or a member of the rest.
% The library has a member/2 too. A program's own definition takes its place.
member(Item, [Item|_]).
member(Item, [_|Rest]) :-
    member(Item, Rest).
