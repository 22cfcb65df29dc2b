% random.pl: random choices, over the arithmetic function random/1.
:- module(random, [random_between/3, random_member/2]).

%!  random_between(+Low, +High, -Integer) is semidet.
%   Integer is chosen at random from Low to High.
random_between(Low, High, Integer) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    Integer is Low + random(High - Low + 1).

%!  random_member(-Element, +List) is semidet.
%   Element is one of List, chosen at random.
random_member(Element, List) :-
    must_be(list, List),
    length(List, Length),
    Length > 0,
    Index is random(Length),
    nth0(Index, List, Element).
