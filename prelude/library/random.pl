% random.pl: random choices, over the arithmetic functions random/1 and random_float/0.
:- module(random,
          [ random/1, random/3, random_between/3, maybe/0, maybe/1, maybe/2,
            random_member/2, random_select/3, random_permutation/2, random_perm2/4,
            random_subseq/3, random_numlist/4, randseq/3, randset/3, getrand/1, setrand/1
          ]).

%!  random(-Float) is det.
%   Float is chosen at random from between 0.0 and 1.0, and is neither of them.
random(Float) :-
    Float is random_float.

%!  random(+Low, +High, -Number) is det.
%   Number is at least Low and below High. It is an integer if they both are, or else a float.
random(Low, High, Number) :-
    must_be(number, Low),
    must_be(number, High),
    (   integer(Low),
        integer(High)
    ->  Number is Low + random(High - Low)
    ;   Number is Low + (High - Low) * random_float
    ).

%!  random_between(+Low, +High, -Integer) is semidet.
%   Integer is chosen at random from Low to High.
random_between(Low, High, Integer) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    Integer is Low + random(High - Low + 1).

%!  maybe is semidet.
%   Succeeds half of the time.
maybe :-
    random(2) =:= 0.

%!  maybe(+Probability) is semidet.
%   Succeeds with Probability, which is from 0.0 to 1.0.
maybe(Probability) :-
    must_be(between(0.0, 1.0), Probability),
    random_float < Probability.

%!  maybe(+Chances, +Total) is semidet.
%   Succeeds Chances times in Total.
maybe(Chances, Total) :-
    must_be(nonneg, Chances),
    must_be(nonneg, Total),
    (   Chances =< Total
    ->  random(Total) < Chances
    ;   domain_error(not_less_than_zero, Total-Chances)
    ).

%!  random_member(-Element, +List) is semidet.
%   Element is one of List, chosen at random.
random_member(Element, List) :-
    random_index(List, Index),
    nth0(Index, List, Element).

random_index(List, Index) :-
    must_be(list, List),
    length(List, Length),
    Length > 0,
    Index is random(Length).

%!  random_select(?Element, ?List, ?Rest) is semidet.
%   Takes a random Element out of List, or puts it in a random place of Rest.
random_select(Element, List, Rest) :-
    (   is_list(List)
    ->  random_index(List, Index)
    ;   must_be(list_or_partial_list, List),
        must_be(list, Rest),
        random_index([Element|Rest], Index)
    ),
    nth0(Index, List, Element, Rest).

%!  random_permutation(?List, ?Shuffled) is det.
%   Shuffled has the elements of List in a random order. Either one may be the given list.
random_permutation(List, Shuffled) :-
    (   is_list(List)
    ->  shuffle(List, Shuffled)
    ;   must_be(list_or_partial_list, List),
        must_be(list, Shuffled),
        shuffle(Shuffled, List)
    ).

shuffle(List, Shuffled) :-
    map_list_to_pairs(random_key, List, Pairs),
    keysort(Pairs, InOrder),
    pairs_values(InOrder, Shuffled).

random_key(_, Key) :-
    Key is random_float.

%!  random_perm2(?A, ?B, ?X, ?Y) is semidet.
%   X and Y are A and B in a random order, or in the one order that unifies.
random_perm2(A, B, X, Y) :-
    shuffle([A-B, B-A], Orders),
    memberchk(X-Y, Orders).

%!  random_subseq(?List, ?Chosen, ?Rest) is det.
%   Each element of List goes to Chosen or to Rest at random. Given those two, it interleaves them.
random_subseq(List, Chosen, Rest) :-
    (   is_list(List)
    ->  partition(by_chance(0.5), List, Chosen, Rest)
    ;   must_be(list_or_partial_list, List),
        must_be(list, Chosen),
        must_be(list, Rest),
        length(Chosen, ChosenCount),
        length(Rest, RestCount),
        Total is ChosenCount + RestCount,
        interleave(ChosenCount, Total, Chosen, Rest, List)
    ).

by_chance(Probability, _) :-
    random_float < Probability.

interleave(FirstCount, Total, Firsts, Seconds, List) :-
    (   FirstCount =:= 0
    ->  List = Seconds
    ;   List = [Element|Rest],
        Left is Total - 1,
        (   random(Total) < FirstCount
        ->  Firsts = [Element|Others],
            Fewer is FirstCount - 1,
            interleave(Fewer, Left, Others, Seconds, Rest)
        ;   Seconds = [Element|Others],
            interleave(FirstCount, Left, Firsts, Others, Rest)
        )
    ).

%!  random_numlist(+Probability, +Low, +High, -Integers) is det.
%   Each integer from Low to High is in Integers with Probability.
random_numlist(Probability, Low, High, Integers) :-
    must_be(between(0.0, 1.0), Probability),
    findall(Integer, (between(Low, High, Integer), random_float < Probability), Integers).

%!  randseq(+Count, +High, -Integers) is semidet.
%   Integers are Count different ones from 1 to High, in a random order.
randseq(Count, High, Integers) :-
    randset(Count, High, Set),
    shuffle(Set, Integers).

%!  randset(+Count, +High, -Integers) is semidet.
%   Integers are Count different ones from 1 to High, in ascending order.
randset(Count, High, Integers) :-
    must_be(nonneg, Count),
    must_be(integer, High),
    Count =< High,
    First is High - Count + 1,
    findall(Limit, between(First, High, Limit), Limits),
    empty_assoc(None),
    foldl(sample_up_to, Limits, None, Sample),
    assoc_to_keys(Sample, Integers).

% Floyd's sampling: a draw that is already taken is replaced by Limit, which cannot be.
sample_up_to(Limit, Before, After) :-
    Draw is 1 + random(Limit),
    (   get_assoc(Draw, Before, _)
    ->  put_assoc(Limit, Before, taken, After)
    ;   put_assoc(Draw, Before, taken, After)
    ).

%!  getrand(-State) is det.
%   State lets setrand/1 repeat the random numbers that come next.
getrand(State) :-
    State is random(1 << 64),
    setrand(State).

%!  setrand(+State) is det.
%   Goes back to a State from getrand/1.
setrand(State) :-
    must_be(integer, State),
    set_random(seed(State)).
