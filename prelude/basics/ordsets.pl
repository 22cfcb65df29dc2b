% ordsets.pl: sets as lists in the standard order of terms with no duplicates, as sort/2 makes them.
%
% The operations walk along both sets in step. Their workers take one of the sets as a head and a
% tail, so that an element is unpacked only once.
:- module(ordsets,
          [ is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_seteq/2, ord_memberchk/2,
            ord_add_element/3, ord_del_element/3, ord_selectchk/3, ord_subset/2,
            ord_union/2, ord_union/3, ord_union/4, ord_subtract/3, ord_symdiff/3,
            ord_intersection/2, ord_intersection/3, ord_intersection/4,
            ord_intersect/2, ord_intersect/3, ord_disjoint/2
          ]).
:- library(ordsets).

%!  is_ordset(@Term) is semidet.
%   Term is a list whose elements strictly ascend.
is_ordset(Term) :-
    is_list(Term),
    (   Term = [First|Rest]
    ->  ascends_from(Rest, First)
    ;   true
    ).

ascends_from([], _).
ascends_from([Next|Rest], Previous) :-
    Previous @< Next,
    ascends_from(Rest, Next).

%!  list_to_ord_set(+List, -Set) is det.
%   Set has the elements of List.
list_to_ord_set(List, Set) :-
    sort(List, Set).

%!  ord_empty(?Set) is semidet.
%   Set has no elements.
ord_empty([]).

%!  ord_seteq(+Set1, +Set2) is semidet.
%   The sets have identical elements.
ord_seteq(Set1, Set2) :-
    Set1 == Set2.

% Called where a walk meets something other than [_|_], so that only [] passes for an end.
end_of_set(End) :-
    (   End == []
    ->  true
    ;   must_be(list, End)
    ).

%!  ord_memberchk(+Element, +Set) is semidet.
%   Element is identical to one in Set.
ord_memberchk(Element, Set) :-
    from_element(Set, Element, _).

% Later is what follows Element in Set.
from_element(Set, Element, Later) :-
    (   nonvar(Set),
        Set = [First|Rest]
    ->  compare(Order, Element, First),
        (   Order == (>)
        ->  from_element(Rest, Element, Later)
        ;   Order == (=),
            Later = Rest
        )
    ;   end_of_set(Set),
        fail
    ).

%!  ord_subset(+Part, +Set) is semidet.
%   Every element of Part is in Set.
ord_subset(Part, Set) :-
    (   nonvar(Part),
        Part = [Element|Elements]
    ->  from_element(Set, Element, Later),
        ord_subset(Elements, Later)
    ;   end_of_set(Part)
    ).

%!  ord_add_element(+Set, +Element, -Larger) is det.
%   Larger is Set with Element.
ord_add_element(Set, Element, Larger) :-
    union_from(Set, Element, [], Larger).

%!  ord_del_element(+Set, +Element, -Smaller) is det.
%   Smaller is Set without Element.
ord_del_element(Set, Element, Smaller) :-
    ord_subtract(Set, [Element], Smaller).

%!  ord_selectchk(+Element, ?Set, ?Rest) is semidet.
%   Element is in Set, and Rest is Set without it. Either set may be the given one.
ord_selectchk(Element, Set, Rest) :-
    (   is_list(Set)
    ->  selectchk(Element, Set, Rest)
    ;   \+ ord_memberchk(Element, Rest),
        ord_add_element(Rest, Element, Set)
    ).

%!  ord_union(+Sets, -Union) is det.
%   Union has the elements that are in any of Sets.
ord_union(Sets, Union) :-
    must_be(list(list), Sets),
    append(Sets, Elements),
    sort(Elements, Union).

%!  ord_union(+Set1, +Set2, -Union) is det.
%   Union has the elements that are in either set.
%       ?- ord_union([a, c], [b, c], Union).
%       Union = [a, b, c].
ord_union(Set1, Set2, Union) :-
    (   nonvar(Set1),
        Set1 = [A|As]
    ->  union_from(Set2, A, As, Union)
    ;   end_of_set(Set1),
        Union = Set2
    ).

union_from(Set2, A, As, Union) :-
    (   nonvar(Set2),
        Set2 = [B|Bs]
    ->  compare(Order, A, B),
        (   Order == (<)
        ->  Union = [A|Rest],
            union_from(As, B, Bs, Rest)
        ;   Order == (>)
        ->  Union = [B|Rest],
            union_from(Bs, A, As, Rest)
        ;   Union = [A|Rest],
            ord_union(As, Bs, Rest)
        )
    ;   end_of_set(Set2),
        Union = [A|As]
    ).

%!  ord_union(+Set1, +Set2, -Union, -New) is det.
%   As ord_union/3, and New has the elements of Set2 that are not in Set1.
ord_union(Set1, Set2, Union, New) :-
    ord_union(Set1, Set2, Union),
    ord_subtract(Set2, Set1, New).

%!  ord_subtract(+Set, +Unwanted, -Rest) is det.
%   Rest has the elements of Set that are not in Unwanted.
ord_subtract(Set, Unwanted, Rest) :-
    (   nonvar(Set),
        Set = [A|As]
    ->  subtract_from(Unwanted, A, As, Rest)
    ;   end_of_set(Set),
        Rest = []
    ).

subtract_from(Unwanted, A, As, Kept) :-
    (   nonvar(Unwanted),
        Unwanted = [B|Bs]
    ->  compare(Order, A, B),
        (   Order == (<)
        ->  Kept = [A|Rest],
            ord_subtract(As, Unwanted, Rest)
        ;   Order == (>)
        ->  subtract_from(Bs, A, As, Kept)
        ;   ord_subtract(As, Bs, Kept)
        )
    ;   end_of_set(Unwanted),
        Kept = [A|As]
    ).

%!  ord_symdiff(+Set1, +Set2, -Difference) is det.
%   Difference has the elements that are in just one of the sets.
ord_symdiff(Set1, Set2, Difference) :-
    ord_subtract(Set1, Set2, Only1),
    ord_subtract(Set2, Set1, Only2),
    ord_union(Only1, Only2, Difference).

%!  ord_intersection(+Sets, -Common) is semidet.
%   Common has the elements that are in all of Sets. Fails if there are no Sets.
ord_intersection(Sets, Common) :-
    must_be(list, Sets),
    Sets = [First|Others],
    foldl(ord_intersection, Others, First, Common).

%!  ord_intersection(+Set1, +Set2, -Common) is det.
%   Common has the elements that are in both sets.
ord_intersection(Set1, Set2, Common) :-
    (   nonvar(Set1),
        Set1 = [A|As]
    ->  intersection_from(Set2, A, As, Common)
    ;   end_of_set(Set1),
        Common = []
    ).

intersection_from(Set2, A, As, Common) :-
    (   nonvar(Set2),
        Set2 = [B|Bs]
    ->  compare(Order, A, B),
        (   Order == (<)
        ->  intersection_from(As, B, Bs, Common)
        ;   Order == (>)
        ->  intersection_from(Bs, A, As, Common)
        ;   Common = [A|Rest],
            ord_intersection(As, Bs, Rest)
        )
    ;   end_of_set(Set2),
        Common = []
    ).

%!  ord_intersection(+Set1, +Set2, -Common, -Only2) is det.
%   As ord_intersection/3, and Only2 has the other elements of Set2.
ord_intersection(Set1, Set2, Common, Only2) :-
    ord_intersection(Set1, Set2, Common),
    ord_subtract(Set2, Set1, Only2).

%!  ord_intersect(+Set1, +Set2, -Common) is det.
%   An older name for ord_intersection/3.
ord_intersect(Set1, Set2, Common) :-
    ord_intersection(Set1, Set2, Common).

%!  ord_intersect(+Set1, +Set2) is semidet.
%   Some element is in both sets.
ord_intersect(Set1, Set2) :-
    \+ ord_disjoint(Set1, Set2).

%!  ord_disjoint(+Set1, +Set2) is semidet.
%   No element is in both sets.
ord_disjoint(Set1, Set2) :-
    ord_intersection(Set1, Set2, []).
