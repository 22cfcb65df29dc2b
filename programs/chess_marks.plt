% The marks for an exercise: write game_state/3, as chess_check.pl describes it.
%
% A student runs these tests with `hornlet --test mine.pl chess_marks.plt`. The teacher marks a
% folder of solutions with `hornlet --grade=chess_marks.plt FOLDER`: see docs/grading.md.

:- op(700, xfx, @).

:- begin_tests(chess).

test(in_play, State == in_play) :-
    game_state([black-king@e-8, black-bishop@e-7, white-queen@e-2], black, State).

% The four cases share two points.
test(check, [ forall(member(Piece, [rook@d-8, bishop@g-7, knight@e-6, pawn@c-5])),
              true(State == check), points(2)
            ]) :-
    Piece = (Kind@Square),
    game_state([white-king@d-4, black-Kind@Square], white, State).

test(mate, [true(State == checkmate), points(2)]) :-
    game_state([white-king@e-1, black-rook@a-1, black-rook@h-2], white, State).

% The bishop could block on f8, but it is pinned.
test(pin, [true(State == checkmate), points(3), hidden]) :-
    game_state([ black-king@h-8, black-bishop@g-7,
                 white-rook@a-8, white-queen@b-2, white-bishop@d-3
               ], black, State).

:- end_tests(chess).
