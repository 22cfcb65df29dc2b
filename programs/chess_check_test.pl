% Twelve positions for game_state/3, each of which tests something different.
%
%     ?- test.
%     #1 should be in_play: in_play
%     ...
%
% To see one, load board.pl too:
%
%     ?- example(11, _, _, Board), draw_position(Board).

:- ensure_loaded(chess_check).

% test: prints every result, and then fails if any was wrong.
test :-
    findall(Number, (example(Number, _, _, _), \+ passes(Number)), Wrong),
    Wrong == [].

passes(Number) :-
    example(Number, Expected, Colour, Board),
    (   game_state(Board, Colour, Answer)
    ->  State = Answer
    ;   State = 'no answer'
    ),
    format('#~w should be ~w: ~w~n', [Number, Expected, State]),
    State == Expected.

% example(?Number, ?State, ?ColourToMove, ?Board)

% No enemy piece is in line with the king.
example(1, in_play, white, [white-king@e-1, black-rook@g-3, black-bishop@b-6]).
% The queen is in line with the king, but the bishop stands between them.
example(2, in_play, black, [black-king@e-8, black-bishop@e-7, white-queen@e-2]).
% The king can step aside.
example(3, check, white, [white-king@d-4, black-bishop@g-7]).
% The only escape is to block, with the bishop on f8.
example(4, check, black, [black-king@h-8, black-bishop@c-5, white-rook@a-8, white-rook@b-7]).
% The only escape is for the rook to take the attacker.
example(5, check, white, [white-king@h-1, white-rook@a-6, black-rook@a-1, black-rook@b-2]).
% The only escape is for the king to take the queen, which nothing guards.
example(6, check, black, [black-king@a-8, white-queen@b-7]).
% Here the king cannot take the queen, because the bishop guards her.
example(7, checkmate, black, [black-king@a-8, white-queen@b-7, white-bishop@g-2]).
% The king cannot back away along the attacker's line, to f1.
example(8, checkmate, white, [white-king@e-1, black-rook@a-1, black-rook@h-2]).
% The bishop could block on f8, but it is pinned to the king by the queen.
example(9, checkmate, black,
        [black-king@h-8, black-bishop@g-7, white-rook@a-8, white-queen@b-2, white-bishop@d-3]).
% Double check: the queen could take either attacker, but not both.
example(10, checkmate, white,
        [white-king@h-1, white-queen@d-8, black-rook@h-8, black-bishop@d-5, black-rook@g-6]).
% The other king helps to mate: it guards the seventh row.
example(11, checkmate, black, [black-king@e-8, white-king@e-6, white-rook@a-8]).
% The other king is present, and plays no part.
example(12, checkmate, black, [black-king@h-5, white-rook@h-1, white-queen@g-2, white-king@a-1]).
