% maze.pl: the shortest way through a maze, by A* search.
%
% The frontier holds paths, sorted by their length so far plus a guess at what is left. The guess is
% never too high, so the first path to reach the goal is a shortest one.
%
%     ?- main.

maze(["S..#......",
      ".#.#.####.",
      ".#...#....",
      ".####..##.",
      "......#..G"]).

cell(Row-Column, Mark) :-
    maze(Lines),
    nth1(Row, Lines, Line),
    string_chars(Line, Marks),
    nth1(Column, Marks, Mark).

step(Row-Column, NextRow-NextColumn) :-
    member(Down/Right, [0/1, 1/0, 0/(-1), -1/0]),
    NextRow is Row + Down,
    NextColumn is Column + Right,
    NextRow > 0,
    NextColumn > 0,
    cell(NextRow-NextColumn, Mark),
    Mark \== '#'.

% The number of steps if there were no walls.
guess(Row-Column, GoalRow-GoalColumn, Steps) :-
    Steps is abs(Row - GoalRow) + abs(Column - GoalColumn).

shortest_path(Start, Goal, Path) :-
    search([0-[Start]], Goal, [], Backwards),
    reverse(Backwards, Path).

% search(+Frontier, +Goal, +Visited, -Path): each path is held newest cell first.
search([_-[Here|Before]|Others], Goal, Visited, Path) :-
    (   Here == Goal
    ->  Path = [Here|Before]
    ;   memberchk(Here, Visited)
    ->  search(Others, Goal, Visited, Path)
    ;   findall(Longer, extend([Here|Before], Goal, Longer), New),
        append(New, Others, Unsorted),
        keysort(Unsorted, Frontier),
        search(Frontier, Goal, [Here|Visited], Path)
    ).

extend([Here|Before], Goal, Estimate-[Next, Here|Before]) :-
    step(Here, Next),
    length([Here|Before], Taken),
    guess(Next, Goal, Left),
    Estimate is Taken + Left.

main :-
    once(cell(Start, 'S')),
    once(cell(Goal, 'G')),
    shortest_path(Start, Goal, [_|Steps]),
    maze(Lines),
    forall(nth1(Row, Lines, _), draw_row(Row, Steps)),
    length(Steps, Count),
    format("~d steps~n", [Count]).

draw_row(Row, Steps) :-
    forall(cell(Row-Column, Mark),
           ( Mark == '.', memberchk(Row-Column, Steps) -> write(o) ; write(Mark) )),
    nl.
