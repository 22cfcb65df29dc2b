% sort.pl: merge sort in an order of the caller's choosing. The standard order is sorted in C.
:- module(sort, [predsort/3, locale_sort/2]).

:- meta_predicate predsort(3, +, -).

%!  predsort(:Compare, +List, -Sorted) is nondet.
%   Sorts by call(Compare, Order, A, B), which gives <, > or =. Of equal elements the first is kept.
%       ?- predsort(compare, [b, a, b], Sorted).
%       Sorted = [a, b].
predsort(Compare, List, Sorted) :-
    must_be(list, List),
    length(List, Length),
    (   Length =:= 0
    ->  Sorted = []
    ;   sort_front(Length, Compare, List, _, Result),
        Sorted = Result
    ).

% Sorts the first Count elements of List, and leaves the Rest. As in SWI-Prolog, the comparison of
% a lone pair may be retried, and one in a merge may not.
sort_front(Count, Compare, List, Rest, Sorted) :-
    (   Count =:= 1
    ->  List = [Only|Rest],
        Sorted = [Only]
    ;   Count =:= 2
    ->  List = [A, B|Rest],
        call(Compare, Order, A, B),
        merge_in_order(Order, A, [], B, [], Compare, Sorted)
    ;   FrontCount is Count >> 1,
        BackCount is Count - FrontCount,
        sort_front(FrontCount, Compare, List, Middle, [A|As]),
        sort_front(BackCount, Compare, Middle, Rest, [B|Bs]),
        merge_heads(A, As, B, Bs, Compare, Sorted)
    ).

merge_heads(A, As, B, Bs, Compare, Merged) :-
    call(Compare, Order, A, B),
    !,
    merge_in_order(Order, A, As, B, Bs, Compare, Merged).

merge_in_order(<, A, As, B, Bs, Compare, [A|Merged]) :-
    (   As = [Next|Others]
    ->  merge_heads(Next, Others, B, Bs, Compare, Merged)
    ;   Merged = [B|Bs]
    ).
merge_in_order(=, A, As, _, Bs, Compare, [A|Merged]) :-
    (   As = [NextA|OtherAs],
        Bs = [NextB|OtherBs]
    ->  merge_heads(NextA, OtherAs, NextB, OtherBs, Compare, Merged)
    ;   append(As, Bs, Merged)
    ).
merge_in_order(>, A, As, B, Bs, Compare, [B|Merged]) :-
    (   Bs = [Next|Others]
    ->  merge_heads(A, As, Next, Others, Compare, Merged)
    ;   Merged = [A|As]
    ).

%!  locale_sort(+Atoms, -Sorted) is det.
%   Sorts Atoms as the C locale does, which is by character code, and keeps duplicates.
locale_sort(Atoms, Sorted) :-
    must_be(list, Atoms),
    map_list_to_pairs(atom_codes, Atoms, Pairs),
    keysort(Pairs, InOrder),
    pairs_values(InOrder, Sorted).
