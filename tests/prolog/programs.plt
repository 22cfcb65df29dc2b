% The example programs. Each is loaded into a unit of its own, because their names overlap.

% all_placements(+Answers): these lists of rows are all 92 safe placements, each once.
all_placements(Answers) :-
    length(Answers, 92),
    sort(Answers, Distinct),
    length(Distinct, 92),
    forall(member(Rows, Answers), safe_placement(Rows)).

safe_placement(Rows) :-
    msort(Rows, [1, 2, 3, 4, 5, 6, 7, 8]),
    \+ (nth1(X, Rows, Y), nth1(OtherX, Rows, OtherY), X < OtherX, OtherX - X =:= abs(OtherY - Y)).

:- meta_predicate printed_lines(0, -).
printed_lines(Goal, Lines) :-
    with_output_to(string(Text), Goal),
    split_string(Text, "\n", "", Parts),
    once(append(Lines, [""], Parts)).

:- op(700, xfx, @).

:- begin_tests(queens1).
:- consult('../../programs/queens1').

test(finds_every_placement_once) :-
    findall(Rows, (template(S), solution(S), findall(Row, member(_/Row, S), Rows)), Answers),
    all_placements(Answers).
test(the_first_answer, S == [1/4, 2/2, 3/7, 4/3, 5/6, 6/8, 7/5, 8/1]) :-
    once((template(S), solution(S))).
test(rejects_a_shared_diagonal, fail) :- solution([1/1, 3/3]).
:- end_tests(queens1).

:- begin_tests(queens2).
:- consult('../../programs/queens2').

test(finds_every_placement_once) :- findall(S, solution(S), Answers), all_placements(Answers).
test(the_first_answer, S == [5, 2, 6, 1, 7, 4, 8, 3]) :- once(solution(S)).
:- end_tests(queens2).

:- begin_tests(queens3).
:- consult('../../programs/queens3').

test(finds_every_placement_once) :- findall(S, solution(S), Answers), all_placements(Answers).
test(completes_a_partial_answer, all(Rest == [[8, 6, 3, 7, 2, 4]])) :- solution([1, 5|Rest]).
:- end_tests(queens3).

:- begin_tests(chess).
:- consult('../../programs/chess_check_test').

% position(?Why, ?State, ?Board): White is to move.
position(stalemate_is_in_play, in_play, [white-king@a-1, black-queen@b-3]).
position(a_knight_jumps_over_the_guard, checkmate,
         [white-king@h-1, white-rook@g-1, white-pawn@g-2, white-pawn@h-2, black-knight@f-2]).
position(a_knight_can_be_taken, check,
         [white-king@h-1, white-queen@g-1, white-pawn@g-2, white-pawn@h-2, black-knight@f-2]).
position(a_knight_can_block, check,
         [white-king@h-1, white-knight@e-3, black-rook@a-1, black-rook@a-2]).
position(a_pawn_attacks_diagonally_forwards, check, [white-king@e-4, black-pawn@d-5]).
position(a_pawn_does_not_attack_straight_ahead, in_play, [white-king@e-4, black-pawn@e-5]).
position(a_pawn_does_not_attack_backwards, in_play, [white-king@e-4, black-pawn@d-3]).
position(Why, State, [white-king@h-4, black-rook@a-4, black-rook@g-8, black-queen@f-5|Pawns]) :-
    pawn_defence(Why, State, Pawns).

pawn_defence(no_pawn_helps, checkmate, []).
pawn_defence(a_pawn_blocks_by_one_step, check, [white-pawn@c-3]).
pawn_defence(a_pawn_blocks_by_two_from_its_first_row, check, [white-pawn@c-2]).
pawn_defence(a_pawn_cannot_jump, checkmate, [white-pawn@c-2, black-pawn@c-3]).
pawn_defence(a_pawn_cannot_retreat, checkmate, [white-pawn@c-5]).
pawn_defence(a_pawn_cannot_take_straight_ahead, checkmate, [white-pawn@a-3]).

% The same position with the colours swapped and the board upside down.
mirrored(Colour-Piece@Column-Row, Other-Piece@Column-OtherRow) :-
    memberchk(Colour-Other, [white-black, black-white]),
    OtherRow is 9 - Row.

test(each_example_has_one_state, [forall(example(_, State, Colour, Board)), all(S == [State])]) :-
    game_state(Board, Colour, S).
test(white_to_move, [forall(position(_, State, Board)), all(S == [State])]) :-
    game_state(Board, white, S).
test(black_to_move, [forall(position(_, State, Board)), all(S == [State])]) :-
    maplist(mirrored, Board, Mirrored),
    game_state(Mirrored, black, S).
test(a_pawn_takes_the_attacker, State == check) :-
    game_state([white-king@h-1, white-rook@g-1, white-pawn@g-2, white-pawn@h-2, black-knight@g-3],
               white, State).
test(a_wrong_state_given_in_advance_fails, [forall(member(State, [in_play, check])), fail]) :-
    example(7, checkmate, Colour, Board),
    game_state(Board, Colour, State).
test(the_test_file_prints_twelve_lines, Count-Last == 12-"#12 should be checkmate: checkmate") :-
    printed_lines(test, Lines),
    length(Lines, Count),
    last(Lines, Last).

test(an_unknown_piece_is_an_error, error(domain_error(piece, castle))) :-
    game_state([white-king@a-1, black-castle@a-8], white, _).
test(an_unknown_square_is_an_error,
     [forall(member(Square, [i-1, a-9, a-0, a1, a-1.0])), error(domain_error(square, Square))]) :-
    game_state([white-king@Square], white, _).
test(an_unknown_owner_is_an_error, error(domain_error(colour, red))) :-
    game_state([white-king@a-1, red-rook@a-8], white, _).
test(an_unknown_side_is_an_error, error(domain_error(colour, red))) :-
    game_state([white-king@a-1], red, _).
test(a_missing_king_is_an_error, error(existence_error(king, black))) :-
    game_state([white-king@a-1], black, _).
test(a_partial_board_is_an_error, error(instantiation_error)) :-
    game_state([white-king@a-1|_], white, _).
:- end_tests(chess).

:- begin_tests(board).
:- consult('../../programs/board').

test(queens_are_drawn_by_row_or_by_square,
     [forall(member(Queens, [[1, 3], [2/3, 1/1]])),
      Bottom == ["3 | . Q . . . . . .", "2 | . . . . . . . .", "1 | Q . . . . . . .",
                 "  +----------------", "    a b c d e f g h"]]) :-
    printed_lines(draw_queens(Queens), [_, _, _, _, _|Bottom]).
test(white_pieces_are_capitals, Top == "8 | N . . . . . . k") :-
    printed_lines(draw_position([black-king@h-8, white-knight@a-8]), [Top|_]).
test(a_queen_off_the_board_is_an_error, error(domain_error(_, 9))) :- draw_queens([1, 9]).
test(an_unknown_piece_is_an_error, error(domain_error(_, _))) :-
    draw_position([white-castle@a-1]).
:- end_tests(board).

:- begin_tests(zebra).
:- consult('../../programs/zebra').

test(the_puzzle_has_one_solution, all(Who == [japanese])) :- owner(zebra, Who).
:- end_tests(zebra).

:- begin_tests(calculator).
:- consult('../../programs/calculator').

test(products_bind_tighter, Tree == add(number(1), multiply(number(2), variable(x)))) :-
    parse("1 + 2 * x", Tree).
test(an_inner_name_hides_an_outer, Value == 12) :-
    calculate("let x = 2 in x + (let x = 10 in x)", Value).
test(an_open_bracket_is_no_expression, fail) :- parse("(1 + 2", _).
:- end_tests(calculator).

:- begin_tests(maze).
:- consult('../../programs/maze').

test(goes_round_a_wall, Path == [1-3, 2-3, 3-3, 3-4, 3-5, 2-5, 1-5]) :-
    shortest_path(1-3, 1-5, Path).
test(a_wall_cannot_be_reached, fail) :- shortest_path(1-1, 1-4, _).
:- end_tests(maze).

:- begin_tests(explain).
:- consult('../../programs/explain').

test(proves_what_prolog_proves, all(Who == [bob, liz, ann])) :- prove(ancestor(tom, Who), _).
:- end_tests(explain).
