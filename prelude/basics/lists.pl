% lists.pl: the everyday predicates on lists. length/2, memberchk/2 and sorting are in C.
%
% Several workers take the tail of a list and its head as separate arguments. Indexing then sees
% the end one step early, so the last answer leaves no choice point.
:- module(lists,
          [ member/2, append/3, append/2, prefix/2, select/3, selectchk/3, select/4, selectchk/4,
            nextto/3, delete/3, nth0/3, nth1/3, nth0/4, nth1/4, last/2, proper_length/2,
            same_length/2, reverse/2, permutation/2, flatten/2, clumped/2,
            max_member/2, min_member/2, max_member/3, min_member/3,
            sum_list/2, sumlist/2, max_list/2, min_list/2, numlist/3,
            is_set/1, list_to_set/2, intersection/3, union/3, subset/2, subtract/3,
            proper_list/1, merge/3, merge_set/3
          ]).
:- library(lists).

:- meta_predicate
    max_member(2, -, +),
    min_member(2, -, +).

%!  member(?Element, ?List) is nondet.
%   Element is in List.
%       ?- member(X, [a, b]).
%       X = a ;
%       X = b.
member(Element, [First|Rest]) :-
    member_from(Rest, First, Element).

member_from(_, Element, Element).
member_from([Next|Rest], _, Element) :-
    member_from(Rest, Next, Element).

%!  append(?Front, ?Back, ?Whole) is nondet.
%   Whole is Front followed by Back.
%       ?- append([a], [b, c], Whole).
%       Whole = [a, b, c].
append([], Back, Back).
append([Element|Front], Back, [Element|Whole]) :-
    append(Front, Back, Whole).

%!  append(+Lists, ?Whole) is nondet.
%   Whole is all of Lists, one after another.
append(Lists, Whole) :-
    must_be(list, Lists),
    append_all(Lists, Whole).

append_all([], []).
append_all([List|Lists], Whole) :-
    append(List, Rest, Whole),
    append_all(Lists, Rest).

%!  prefix(?Front, ?Whole) is nondet.
%   Whole starts with Front.
prefix(Front, Whole) :-
    append(Front, _, Whole).

%!  select(?Element, ?List, ?Rest) is nondet.
%   Rest is List with one occurrence of Element taken out.
select(Element, [First|Others], Rest) :-
    select_from(Others, First, Element, Rest).

select_from(Rest, Element, Element, Rest).
select_from([Next|Others], Passed, Element, [Passed|Rest]) :-
    select_from(Others, Next, Element, Rest).

%!  selectchk(?Element, ?List, ?Rest) is semidet.
%   Rest is List without the first element that unifies with Element.
selectchk(Element, List, Rest) :-
    select(Element, List, Others),
    !,
    Rest = Others.

%!  select(?Old, ?OldList, ?New, ?NewList) is nondet.
%   NewList is OldList with one occurrence of Old replaced by New.
select(Old, [Old|Rest], New, [New|Rest]).
select(Old, [Passed|OldList], New, [Passed|NewList]) :-
    select(Old, OldList, New, NewList).

%!  selectchk(?Old, ?OldList, ?New, ?NewList) is semidet.
%   The first answer of select/4.
selectchk(Old, OldList, New, NewList) :-
    select(Old, OldList, New, NewList),
    !.

%!  nextto(?Left, ?Right, ?List) is nondet.
%   Right comes just after Left in List.
nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|Rest]) :-
    nextto(Left, Right, Rest).

%!  delete(+List, @Pattern, -Rest) is det.
%   Rest is List without the elements that could unify with Pattern.
delete([], _, []).
delete([Element|Elements], Pattern, Kept) :-
    (   Element \= Pattern
    ->  Kept = [Element|Rest]
    ;   Kept = Rest
    ),
    delete(Elements, Pattern, Rest).

%!  nth0(?Index, ?List, ?Element) is nondet.
%   Element is at Index in List, counting from 0.
nth0(Index, List, Element) :-
    (   integer(Index)
    ->  Index >= 0,
        element_after(Index, List, Element)
    ;   any_element(Index, 0, List, Element)
    ).

%!  nth1(?Index, ?List, ?Element) is nondet.
%   Element is at Index in List, counting from 1.
nth1(Index, List, Element) :-
    (   integer(Index)
    ->  Index >= 1,
        Skip is Index - 1,
        element_after(Skip, List, Element)
    ;   any_element(Index, 1, List, Element)
    ).

% Long strides save most of the counting.
element_after(Skip, List, Element) :-
    (   Skip >= 8
    ->  List = [_, _, _, _, _, _, _, _|Later],
        Fewer is Skip - 8,
        element_after(Fewer, Later, Element)
    ;   early_element(Skip, List, Element)
    ).

early_element(0, [Element|_], Element).
early_element(1, [_, Element|_], Element).
early_element(2, [_, _, Element|_], Element).
early_element(3, [_, _, _, Element|_], Element).
early_element(4, [_, _, _, _, Element|_], Element).
early_element(5, [_, _, _, _, _, Element|_], Element).
early_element(6, [_, _, _, _, _, _, Element|_], Element).
early_element(7, [_, _, _, _, _, _, _, Element|_], Element).

any_element(Index, Base, List, Element) :-
    (   var(Index)
    ->  List = [First|Rest],
        indexed_member(Rest, First, Base, Index, Element)
    ;   type_error(integer, Index)
    ).

indexed_member(_, Element, Index, Index, Element).
indexed_member([Next|Rest], _, Here, Index, Element) :-
    There is Here + 1,
    indexed_member(Rest, Next, There, Index, Element).

%!  nth0(?Index, ?List, ?Element, ?Rest) is nondet.
%   As nth0/3, and Rest is List without that element. It can also insert one.
nth0(Index, List, Element, Rest) :-
    (   var(Index)
    ->  indexed_select(List, 0, Index, Element, Rest)
    ;   must_be(nonneg, Index),
        select_after(Index, List, Element, Rest)
    ).

%!  nth1(?Index, ?List, ?Element, ?Rest) is nondet.
%   As nth1/3, and Rest is List without that element. It can also insert one.
nth1(Index, List, Element, Rest) :-
    (   var(Index)
    ->  indexed_select(List, 1, Index, Element, Rest)
    ;   must_be(positive_integer, Index),
        Skip is Index - 1,
        select_after(Skip, List, Element, Rest)
    ).

indexed_select([Element|Rest], Index, Index, Element, Rest).
indexed_select([Passed|List], Here, Index, Element, [Passed|Rest]) :-
    There is Here + 1,
    indexed_select(List, There, Index, Element, Rest).

select_after(Skip, [First|Others], Element, Rest) :-
    (   Skip =:= 0
    ->  Element = First,
        Rest = Others
    ;   Rest = [First|Later],
        Fewer is Skip - 1,
        select_after(Fewer, Others, Element, Later)
    ).

%!  last(?List, ?Last) is nondet.
%   Last is the final element of List.
last([First|Rest], Last) :-
    last_from(Rest, First, Last).

last_from([], Last, Last).
last_from([Next|Rest], _, Last) :-
    last_from(Rest, Next, Last).

%!  proper_length(@List, -Length) is semidet.
%   List ends in [] and has Length elements.
proper_length(List, Length) :-
    is_list(List),
    length(List, Count),
    Length = Count.

%!  same_length(?List1, ?List2) is nondet.
%   The lists have as many elements as each other.
same_length([], []).
same_length([_|Rest1], [_|Rest2]) :-
    same_length(Rest1, Rest2).

%!  reverse(?List, ?Reversed) is semidet.
%   Reversed has the elements of List, last first. Either one may be the given list.
reverse(List, Reversed) :-
    (   is_list(List)
    ->  true
    ;   same_length(Reversed, List)
    ),
    reverse_onto(List, [], Reversed).

reverse_onto([], Reversed, Reversed).
reverse_onto([Element|Elements], Passed, Reversed) :-
    reverse_onto(Elements, [Element|Passed], Reversed).

%!  permutation(?List, ?Arrangement) is nondet.
%   Arrangement has the elements of List, in some order.
permutation(List, Arrangement) :-
    must_be(list_or_partial_list, List),
    must_be(list_or_partial_list, Arrangement),
    same_length(List, Arrangement),
    arrange(Arrangement, List).

arrange([], []).
arrange([Element|Elements], List) :-
    select(Element, List, Rest),
    arrange(Elements, Rest).

%!  flatten(+Nested, -Flat) is det.
%   Flat lists all that is in Nested, at any depth, and is not itself a list.
%       ?- flatten([a, [b, [], [c]]], Flat).
%       Flat = [a, b, c].
flatten(Nested, Flat) :-
    leaves(Nested, Leaves, []),
    Flat = Leaves.

leaves(Term, Leaves, Tail) :-
    (   Term == []
    ->  Leaves = Tail
    ;   nonvar(Term),
        Term = [First|Rest]
    ->  leaves(First, Leaves, Middle),
        leaves(Rest, Middle, Tail)
    ;   Leaves = [Term|Tail]
    ).

%!  clumped(+List, -Runs) is det.
%   Runs has an Element-Count pair for each run of identical elements in List.
%       ?- clumped([a, a, b, a], Runs).
%       Runs = [a-2, b-1, a-1].
clumped(List, Runs) :-
    must_be(list, List),
    runs(List, Runs).

runs([], []).
runs([Element|Elements], [Element-Count|Runs]) :-
    count_run(Elements, Element, 1, Count, Rest),
    runs(Rest, Runs).

count_run(List, Element, SoFar, Count, Rest) :-
    (   List = [Next|Others],
        Next == Element
    ->  More is SoFar + 1,
        count_run(Others, Element, More, Count, Rest)
    ;   Count = SoFar,
        Rest = List
    ).

%!  max_member(-Largest, +List) is semidet.
%   Largest is the last element of List in the standard order of terms.
max_member(Largest, List) :-
    max_member(@=<, Largest, List).

%!  min_member(-Smallest, +List) is semidet.
%   Smallest is the first element of List in the standard order of terms.
min_member(Smallest, List) :-
    min_member(@=<, Smallest, List).

%!  max_member(:AtMost, -Largest, +List) is semidet.
%   Largest is the greatest element of List, where AtMost compares two as @=< does.
max_member(AtMost, Largest, List) :-
    first_and_rest(List, First, Rest),
    largest(Rest, AtMost, First, Largest).

largest([], _, Largest, Largest).
largest([Element|Elements], AtMost, Best, Largest) :-
    (   call(AtMost, Element, Best)
    ->  largest(Elements, AtMost, Best, Largest)
    ;   largest(Elements, AtMost, Element, Largest)
    ).

%!  min_member(:AtMost, -Smallest, +List) is semidet.
%   Smallest is the least element of List, where AtMost compares two as @=< does.
min_member(AtMost, Smallest, List) :-
    first_and_rest(List, First, Rest),
    smallest(Rest, AtMost, First, Smallest).

smallest([], _, Smallest, Smallest).
smallest([Element|Elements], AtMost, Best, Smallest) :-
    (   call(AtMost, Best, Element)
    ->  smallest(Elements, AtMost, Best, Smallest)
    ;   smallest(Elements, AtMost, Element, Smallest)
    ).

first_and_rest(List, First, Rest) :-
    must_be(list, List),
    List = [First|Rest].

%!  sum_list(+Numbers, -Sum) is det.
%   Sum is the total of Numbers.
sum_list(Numbers, Sum) :-
    must_be(list, Numbers),
    sum_from(Numbers, 0, Sum).

sum_from([], Sum, Sum).
sum_from([Number|Numbers], SoFar, Sum) :-
    Next is SoFar + Number,
    sum_from(Numbers, Next, Sum).

%!  sumlist(+Numbers, -Sum) is det.
%   An older name for sum_list/2.
sumlist(Numbers, Sum) :-
    sum_list(Numbers, Sum).

%!  max_list(+Numbers, -Largest) is semidet.
%   Largest is the greatest of Numbers. Fails if there are none.
max_list(Numbers, Largest) :-
    first_and_rest(Numbers, First, Rest),
    max_from(Rest, First, Largest).

max_from([], Largest, Largest).
max_from([Number|Numbers], SoFar, Largest) :-
    Next is max(SoFar, Number),
    max_from(Numbers, Next, Largest).

%!  min_list(+Numbers, -Smallest) is semidet.
%   Smallest is the least of Numbers. Fails if there are none.
min_list(Numbers, Smallest) :-
    first_and_rest(Numbers, First, Rest),
    min_from(Rest, First, Smallest).

min_from([], Smallest, Smallest).
min_from([Number|Numbers], SoFar, Smallest) :-
    Next is min(SoFar, Number),
    min_from(Numbers, Next, Smallest).

%!  numlist(+Low, +High, -Integers) is semidet.
%   Integers counts from Low to High. Fails if High is below Low.
numlist(Low, High, Integers) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    count_up(Low, High, Integers).

count_up(Low, High, [Low|Rest]) :-
    (   Low =:= High
    ->  Rest = []
    ;   Next is Low + 1,
        count_up(Next, High, Rest)
    ).

%!  is_set(@List) is semidet.
%   List is a list in which no two elements are identical.
is_set(List) :-
    proper_length(List, Length),
    sort(List, Distinct),
    length(Distinct, Length).

%!  list_to_set(+List, -Set) is det.
%   Set is List with only the first of any identical elements.
list_to_set(List, Set) :-
    must_be(list, List),
    numbered(List, 1, Numbered),
    sort(2, @<, Numbered, Firsts),
    keysort(Firsts, InOrder),
    pairs_values(InOrder, Set).

numbered([], _, []).
numbered([Element|Elements], Number, [Number-Element|Pairs]) :-
    Next is Number + 1,
    numbered(Elements, Next, Pairs).

%!  intersection(+Set1, +Set2, -Common) is det.
%   Common has the elements of Set1 that unify with an element of Set2.
intersection(Set1, Set2, Common) :-
    must_be(list, Set1),
    those_in(Set1, Set2, Common).

those_in([], _, []).
those_in([Element|Elements], Set, Kept) :-
    (   memberchk(Element, Set)
    ->  Kept = [Element|Rest]
    ;   Kept = Rest
    ),
    those_in(Elements, Set, Rest).

%!  union(+Set1, +Set2, -Union) is det.
%   Union has the elements of Set1 that are not in Set2, and then all of Set2.
union(Set1, Set2, Union) :-
    must_be(list, Set1),
    those_not_in(Set1, Set2, Union, Set2).

%!  subtract(+Set, +Unwanted, -Rest) is det.
%   Rest has the elements of Set that unify with no element of Unwanted.
subtract(Set, Unwanted, Rest) :-
    must_be(list, Set),
    those_not_in(Set, Unwanted, Rest, []).

those_not_in([], _, Tail, Tail).
those_not_in([Element|Elements], Set, Kept, Tail) :-
    (   memberchk(Element, Set)
    ->  Kept = Rest
    ;   Kept = [Element|Rest]
    ),
    those_not_in(Elements, Set, Rest, Tail).

%!  subset(+Part, +Set) is semidet.
%   Every element of Part unifies with an element of Set.
subset(Part, Set) :-
    must_be(list, Part),
    all_in(Part, Set).

all_in([], _).
all_in([Element|Elements], Set) :-
    memberchk(Element, Set),
    all_in(Elements, Set).

%!  proper_list(@Term) is semidet.
%   An older name for is_list/1.
proper_list(Term) :-
    is_list(Term).

%!  merge(+Sorted1, +Sorted2, -Merged) is det.
%   Merged has the elements of two sorted lists, in order and with any duplicates.
merge(Sorted1, Sorted2, Merged) :-
    (   Sorted1 = []
    ->  Merged = Sorted2
    ;   Sorted2 = []
    ->  Merged = Sorted1
    ;   Sorted1 = [A|As],
        Sorted2 = [B|Bs],
        (   A @=< B
        ->  Merged = [A|Rest],
            merge(As, Sorted2, Rest)
        ;   Merged = [B|Rest],
            merge(Sorted1, Bs, Rest)
        )
    ).

%!  merge_set(+Set1, +Set2, -Union) is det.
%   An older name for ord_union/3.
merge_set(Set1, Set2, Union) :-
    ord_union(Set1, Set2, Union).
