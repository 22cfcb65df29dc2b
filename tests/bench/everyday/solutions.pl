% findall/3 with sorting, and setof/3 with a free variable.
work(Distinct-Groups-Middle) :-
    findall(Score-Player, score(Player, _, Score), Pairs),
    keysort(Pairs, ByScore),
    nth1(10000, ByScore, _-Middle),
    findall(Score, score(_, _, Score), Scores),
    sort(Scores, Set),
    length(Set, Distinct),
    findall(Team, setof(Score, Player^score(Player, Team, Score), _), Teams),
    length(Teams, Groups).

score(Player, Team, Score) :-
    between(1, 20000, Player),
    Team is Player mod 101,
    Score is Player * 7919 mod 10007.
