% Draws a queens answer or a chess position. Load it beside the program whose answers it shows:
%
%     $ ./run programs/queens3.pl programs/board.pl
%     ?- solution(S), draw_queens(S).
%     8 | . . Q . . . . .
%     7 | . . . . . Q . .
%     ...

:- op(700, xfx, @).

% draw_queens(+Queens): draws a list of Column/Row pairs, or of rows from left to right.
draw_queens(Queens) :-
    queen_marks(Queens, 1, Marks),
    draw_marks(Marks).

queen_marks([], _, []).
queen_marks([Queen|Queens], Position, [Mark|Marks]) :-
    (   Queen = Column/Row
    ->  mark(Column, Row, 'Q', Queen, Mark)
    ;   mark(Position, Queen, 'Q', Queen, Mark)
    ),
    Next is Position + 1,
    queen_marks(Queens, Next, Marks).

% draw_position(+Board): draws a list of Colour-Piece@Column-Row. White's pieces are capitals.
draw_position(Board) :-
    maplist(piece_mark, Board, Marks),
    draw_marks(Marks).

piece_mark(Entry, Mark) :-
    (   ground(Entry),
        Entry = (Colour-Piece@Letter-Row),
        piece_letters(Piece, White, Black),
        memberchk(Colour-Symbol, [white-White, black-Black]),
        nth1(Column, [a, b, c, d, e, f, g, h], Letter)
    ->  mark(Column, Row, Symbol, Entry, Mark)
    ;   cannot_draw(Entry)
    ).

piece_letters(king, 'K', k).
piece_letters(queen, 'Q', q).
piece_letters(rook, 'R', r).
piece_letters(bishop, 'B', b).
piece_letters(knight, 'N', n).
piece_letters(pawn, 'P', p).

% mark(+Column, +Row, +Symbol, +Entry, -Mark): Mark shows Entry as Symbol, if it is on the board.
mark(Column, Row, Symbol, Entry, mark(Column, Row, Symbol)) :-
    (   integer(Column), between(1, 8, Column),
        integer(Row), between(1, 8, Row)
    ->  true
    ;   cannot_draw(Entry)
    ).

cannot_draw(Entry) :-
    throw(error(domain_error(piece_on_square, Entry), _)).

% forall(Choice, Action) is Prolog's for-loop: it does Action for each answer of Choice.
draw_marks(Marks) :-
    forall(member(Row, [8, 7, 6, 5, 4, 3, 2, 1]), draw_row(Marks, Row)),
    format('  +----------------~n'),
    format('    a b c d e f g h~n').

draw_row(Marks, Row) :-
    format('~w |', [Row]),
    forall(between(1, 8, Column), draw_square(Marks, Column, Row)),
    nl.

draw_square(Marks, Column, Row) :-
    (   memberchk(mark(Column, Row, Symbol), Marks)
    ->  format(' ~w', [Symbol])
    ;   write(' .')
    ).
