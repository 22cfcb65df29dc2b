% Is the king in check, in checkmate, or neither?
%
% A board is a list of pieces, each written Colour-Piece@Column-Row.
%
%     ?- game_state([black-king@h-8, white-rook@a-8, white-rook@b-7], black, State).
%     State = checkmate.
%
% A check is mate when no move ends it. So the program makes each move that might help, and asks
% again whether the king is attacked. That one question covers pins, double checks and a king
% that backs away along the attacker's line, with no rule for any of them.
%
% A board has no history, so there is no castling or en passant. Stalemate counts as in_play.
% chess_check_test.pl has examples, and board.pl draws them.

:- op(700, xfx, @).

% game_state(+Board, +Colour, ?State): with Colour to move, State is in_play, check or checkmate.
% The other side's king may be left out.
game_state(Board, Colour, State) :-
    read_board(Board, Colour, King, Friends, Enemies),
    (   attacker(King, Friends, Enemies, Attacker)
    ->  (   escape(King, Attacker, Friends, Enemies)
        ->  State = check
        ;   State = checkmate
        )
    ;   State = in_play
    ).

% Below, a square is X-Y, with both numbers from 1 to 8, and a piece is Kind@Square. King is the
% square of the king whose turn it is, and Friends are the other pieces of its colour.


% ESCAPING

% escape(+King, +Attacker, +Friends, +Enemies): some move ends the check from the square Attacker.
% Either the king steps to a safe square. Friends lacks the king, so the square that it leaves
% shields nothing...
escape(King, _, Friends, Enemies) :-
    neighbour(King, To),
    vacant(Friends, To),
    capture(Enemies, To, Survivors),
    \+ attacker(To, Friends, Survivors, _).
% ...or a friend takes the attacker, or steps in its way.
escape(King, Attacker, Friends, Enemies) :-
    line_of_attack(Attacker, King, To),
    pick(Friends, Kind@From, Others),
    can_move(Kind, From, To, [king@King|Others], Enemies),
    capture(Enemies, To, Survivors),
    \+ attacker(King, [Kind@To|Others], Survivors, _).

% line_of_attack(+Attacker, +King, -Square): Square is the attacker's own, or one on its way to
% the king. A knight jumps, so it has no such way.
line_of_attack(Attacker, _, Attacker).
line_of_attack(X-Y, KingX-KingY, Square) :-
    Across is KingX - X,
    Up is KingY - Y,
    shape(queen, Across, Up),
    square_between(X-Y, KingX-KingY, Square).

% capture(+Pieces, +Square, -Survivors): Survivors are the Pieces that are not on Square.
capture([], _, []).
capture([Kind@At|Pieces], Square, Survivors) :-
    (   At == Square
    ->  Survivors = Pieces
    ;   Survivors = [Kind@At|Rest],
        capture(Pieces, Square, Rest)
    ).

% pick(+Pieces, ?Piece, -Others): Piece is one of Pieces, and Others are the rest.
pick([Piece|Others], Piece, Others).
pick([Other|Pieces], Piece, [Other|Others]) :-
    pick(Pieces, Piece, Others).


% HOW THE PIECES MOVE

% attacker(+Square, +Friends, +Enemies, -From): the enemy on From attacks Square.
attacker(Square, Friends, Enemies, From) :-
    member(Kind@From, Enemies),
    attacks(Kind, From, Square, Friends, Enemies).

% attacks(+Kind, +From, +To, +Friends, +Enemies): a Kind on From could take a piece on To.
attacks(Kind, X-Y, ToX-ToY, Friends, Enemies) :-
    Across is ToX - X,
    Up is ToY - Y,
    shape(Kind, Across, Up),
    (   Kind == knight
    ->  true
    ;   clear_path(X-Y, ToX-ToY, Friends, Enemies)
    ).

% shape(+Kind, +Across, +Up): on an empty board, Kind attacks the square this far away.
shape(king, Across, Up)          :- max(abs(Across), abs(Up)) =:= 1.
shape(queen, Across, Up)         :- ( shape(rook, Across, Up) -> true ; shape(bishop, Across, Up) ).
shape(rook, Across, Up)          :- Across * Up =:= 0.
shape(bishop, Across, Up)        :- abs(Across) =:= abs(Up).
shape(knight, Across, Up)        :- abs(Across * Up) =:= 2.
shape(pawn(Forward), Across, Up) :- Up =:= Forward, abs(Across) =:= 1.

% can_move(+Kind, +From, +To, +Friends, +Enemies): a Kind on From can go to To, where no friend
% stands. Pieces move as they attack, but for a pawn that takes nothing.
can_move(Kind, From, To, Friends, Enemies) :-
    (   Kind = pawn(Forward),
        vacant(Enemies, To)
    ->  pawn_advance(Forward, From, To),
        clear_path(From, To, Friends, Enemies)
    ;   attacks(Kind, From, To, Friends, Enemies)
    ).

% pawn_advance(+Forward, +From, +To): a pawn goes one square ahead, or two from its first row.
pawn_advance(Forward, X-Y, X-ToY) :- ToY =:= Y + Forward.
pawn_advance(1, X-2, X-4).
pawn_advance(-1, X-7, X-5).


% SQUARES

% neighbour(+Square, -Next): Next is on the board, one step from Square.
neighbour(X-Y, NextX-NextY) :-
    member(Across-Up, [0-1, 1-1, 1-0, 1-(-1), 0-(-1), (-1)-(-1), (-1)-0, (-1)-1]),
    NextX is X + Across, NextX >= 1, NextX =< 8,
    NextY is Y + Up,     NextY >= 1, NextY =< 8.

% square_between(+From, +To, -Square): Square lies between From and To, which are in line.
square_between(X-Y, ToX-ToY, Square) :-
    NextX is X + sign(ToX - X),
    NextY is Y + sign(ToY - Y),
    \+ (NextX =:= ToX, NextY =:= ToY),
    (   Square = NextX-NextY
    ;   square_between(NextX-NextY, ToX-ToY, Square)
    ).

% clear_path(+From, +To, +Friends, +Enemies): every square between From and To is vacant.
% Prolog says "every" as "there is none that is not".
clear_path(From, To, Friends, Enemies) :-
    \+ (   square_between(From, To, Square),
           \+ (vacant(Friends, Square), vacant(Enemies, Square))
       ).

% vacant(+Pieces, +Square): none of Pieces is on Square.
vacant([], _).
vacant([_@At|Pieces], Square) :-
    At \== Square,
    vacant(Pieces, Square).


% READING THE BOARD

% read_board(+Board, +Colour, -King, -Friends, -Enemies): Board, as Colour sees it.
% A misspelt piece is an error: were it just to fail, it would look like a wrong answer.
read_board(Board, Colour, King, Friends, Enemies) :-
    (   atom(Colour), forward(Colour, _)
    ->  split_sides(Board, Colour, Own, Enemies)
    ;   reject(colour, Colour)
    ),
    (   pick(Own, king@King, Friends)
    ->  true
    ;   throw(error(existence_error(king, Colour), context(game_state/3, _)))
    ).

split_sides(Board, Colour, Own, Enemies) :-
    (   Board == []
    ->  Own = [], Enemies = []
    ;   nonvar(Board), Board = [Entry|Entries]
    ->  read_piece(Entry, Owner, Piece),
        (   Owner == Colour
        ->  Own = [Piece|MoreOwn], split_sides(Entries, Colour, MoreOwn, Enemies)
        ;   Enemies = [Piece|MoreEnemies], split_sides(Entries, Colour, Own, MoreEnemies)
        )
    ;   reject(board, Board)
    ).

read_piece(Entry, Owner, Kind@X-Row) :-
    (   Entry = (Owner-Name@Square)
    ->  true
    ;   reject(piece_on_square, Entry)
    ),
    (   atom(Owner), forward(Owner, Forward)
    ->  true
    ;   reject(colour, Owner)
    ),
    (   atom(Name), kind(Name, Forward, Kind)
    ->  true
    ;   reject(piece, Name)
    ),
    (   Square = Column-Row, atom(Column), column(Column, X), integer(Row), Row >= 1, Row =< 8
    ->  true
    ;   reject(square, Square)
    ).

% reject(+Expected, +Found): throws the standard error for Found not being an Expected.
reject(Expected, Found) :-
    (   ground(Found)
    ->  throw(error(domain_error(Expected, Found), context(game_state/3, _)))
    ;   throw(error(instantiation_error, context(game_state/3, _)))
    ).

% forward(?Colour, ?Forward): white pawns go up the board, and black ones down.
forward(white, 1).
forward(black, -1).

% kind(?Name, +Forward, -Kind): only a pawn needs to know which way it faces.
kind(king, _, king).
kind(queen, _, queen).
kind(rook, _, rook).
kind(bishop, _, bishop).
kind(knight, _, knight).
kind(pawn, Forward, pawn(Forward)).

column(a, 1).  column(b, 2).  column(c, 3).  column(d, 4).
column(e, 5).  column(f, 6).  column(g, 7).  column(h, 8).
