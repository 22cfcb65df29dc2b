% random.pl: random choices, over the arithmetic function random/1.
:- module(random, [random_member/2]).

%!  random_member(-Element, +List) is semidet.
%   Element is one of List, chosen at random.
random_member(Element, List) :-
    must_be(list, List),
    length(List, Length),
    Length > 0,
    Index is random(Length),
    nth0(Index, List, Element).
