% hprolog.pl: the list predicates of hProlog, another system.
:- module(hprolog,
          [ memberchk_eq/2, substitute_eq/4, intersect_eq/3, list_difference_eq/3, take/3, drop/3,
            split_at/4, max_go_list/2, or_list/2, sublist/2, bounded_sublist/3
          ]).
:- import_only.

%!  memberchk_eq(@Element, +List) is semidet.
%   List has a member that is identical to Element.
memberchk_eq(Element, [First|Others]) :-
    ( Element == First -> true ; nonvar(Others), memberchk_eq(Element, Others) ).

%!  substitute_eq(@Old, +List, @New, -Result) is det.
%   Result is List with New for each member that is identical to Old.
substitute_eq(Old, List, New, Result) :-
    maplist(substituted(Old, New), List, Result).

substituted(Old, New, Element, Result) :-
    ( Element == Old -> Result = New ; Result = Element ).

%!  intersect_eq(+List, +Others, -Common) is det.
%!  list_difference_eq(+List, +Others, -Rest) is det.
%   The members of List that are identical to one of Others, or to none.
intersect_eq(List, Others, Common) :-
    include(has(Others), List, Common).

list_difference_eq(List, Others, Rest) :-
    exclude(has(Others), List, Rest).

has(List, Element) :-
    memberchk_eq(Element, List).

%!  take(+Count, +List, -Front) is semidet.
%!  drop(+Count, +List, -Back) is semidet.
%!  split_at(+Count, +List, -Front, -Back) is semidet.
%   Front has the first Count members of List, and Back the others. Fails if there are too few.
take(Count, List, Front) :-
    split_at(Count, List, Front, _).

drop(Count, List, Back) :-
    split_at(Count, List, _, Back).

split_at(Count, List, Front, Back) :-
    (   Count =:= 0
    ->  Front-Back = []-List
    ;   Count > 0,
        List-Front = [First|Others]-[First|More],
        Fewer is Count - 1,
        split_at(Fewer, Others, More, Back)
    ).

%!  max_go_list(+List, -Greatest) is semidet.
%   Greatest is the last member of List in the standard order.
max_go_list(List, Greatest) :-
    max_member(Greatest, List).

%!  or_list(+Integers, -Bits) is det.
%   Bits has each bit that one of Integers has.
or_list(Integers, Bits) :-
    foldl(or, Integers, 0, Bits).

or(Integer, Earlier, Bits) :-
    Bits is Earlier \/ Integer.

%!  sublist(?Part, +List) is nondet.
%!  bounded_sublist(?Part, +List, +Most) is nondet.
%   Part is List without some of its members, and has at most Most left.
sublist(List, List).
sublist(Part, [First|Others]) :-
    shorter(Others, First, Part).

shorter(Others, _, Part) :-
    sublist(Part, Others).
shorter([Next|Others], First, [First|Part]) :-
    shorter(Others, Next, Part).

bounded_sublist([], _, _).
bounded_sublist([First|Part], List, Most) :-
    Most > 0,
    Fewer is Most - 1,
    append(_, [First|Others], List),
    bounded_sublist(Part, Others, Fewer).
