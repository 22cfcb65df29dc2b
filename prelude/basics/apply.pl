% apply.pl: calling one goal for each element of a list.
%
% Each predicate hands over to a worker that takes the lists first, so that indexing picks the
% clause and the goal is qualified with its module only once. The compiler makes a copy of both for
% a closure that a clause names (src/code/specialise.h). So each predicate here must have exactly
% one closure, first if it is exported, and call/N must call nothing else.
:- module(apply,
          [ maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, maplist/7,
            foldl/4, foldl/5, foldl/6, foldl/7,
            scanl/4, scanl/5, scanl/6, scanl/7,
            include/3, exclude/3, partition/4, partition/5, convlist/3,
            checklist/2, sublist/3
          ]).
:- library(apply).

:- meta_predicate
    maplist(1, ?),
    maplist(2, ?, ?),
    maplist(3, ?, ?, ?),
    maplist(4, ?, ?, ?, ?),
    maplist(5, ?, ?, ?, ?, ?),
    maplist(6, ?, ?, ?, ?, ?, ?),
    foldl(3, ?, +, -),
    foldl(4, ?, ?, +, -),
    foldl(5, ?, ?, ?, +, -),
    foldl(6, ?, ?, ?, ?, +, -),
    scanl(3, ?, +, -),
    scanl(4, ?, ?, +, -),
    scanl(5, ?, ?, ?, +, -),
    scanl(6, ?, ?, ?, ?, +, -),
    include(1, +, -),
    exclude(1, +, -),
    partition(1, +, -, -),
    partition(2, +, -, -, -),
    convlist(2, +, -),
    checklist(1, ?),
    sublist(1, +, -).

%!  maplist(:Goal, ?As) is nondet.
%   Goal holds for each element of As.
maplist(Goal, As) :-
    map(As, Goal).

map([], _).
map([A|As], Goal) :-
    call(Goal, A),
    map(As, Goal).

%!  maplist(:Goal, ?As, ?Bs) is nondet.
%   Goal holds for the elements in each position of the two lists.
%       ?- maplist(succ, [1, 2, 3], Next).
%       Next = [2, 3, 4].
maplist(Goal, As, Bs) :-
    map(As, Bs, Goal).

map([], [], _).
map([A|As], [B|Bs], Goal) :-
    call(Goal, A, B),
    map(As, Bs, Goal).

%!  maplist(:Goal, ?As, ?Bs, ?Cs) is nondet.
%   Goal holds for the elements in each position of the three lists.
maplist(Goal, As, Bs, Cs) :-
    map(As, Bs, Cs, Goal).

map([], [], [], _).
map([A|As], [B|Bs], [C|Cs], Goal) :-
    call(Goal, A, B, C),
    map(As, Bs, Cs, Goal).

%!  maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds) is nondet.
%   Goal holds for the elements in each position of the four lists.
maplist(Goal, As, Bs, Cs, Ds) :-
    map(As, Bs, Cs, Ds, Goal).

map([], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], Goal) :-
    call(Goal, A, B, C, D),
    map(As, Bs, Cs, Ds, Goal).

%!  maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds, ?Es) is nondet.
%   Goal holds for the elements in each position of the five lists.
maplist(Goal, As, Bs, Cs, Ds, Es) :-
    map(As, Bs, Cs, Ds, Es, Goal).

map([], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], Goal) :-
    call(Goal, A, B, C, D, E),
    map(As, Bs, Cs, Ds, Es, Goal).

%!  maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds, ?Es, ?Fs) is nondet.
%   Goal holds for the elements in each position of the six lists.
maplist(Goal, As, Bs, Cs, Ds, Es, Fs) :-
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

map([], [], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], Goal) :-
    call(Goal, A, B, C, D, E, F),
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

%!  foldl(:Goal, ?As, +Start, -End) is nondet.
%   End is Start after call(Goal, A, Before, After) for each A, from the left.
%       ?- foldl(plus, [1, 2, 3], 0, Sum).
%       Sum = 6.
foldl(Goal, As, Start, End) :-
    fold(As, Goal, Start, End).

fold([], _, End, End).
fold([A|As], Goal, Before, End) :-
    call(Goal, A, Before, After),
    fold(As, Goal, After, End).

%!  foldl(:Goal, ?As, ?Bs, +Start, -End) is nondet.
%   As foldl/4, over two lists in step.
foldl(Goal, As, Bs, Start, End) :-
    fold(As, Bs, Goal, Start, End).

fold([], [], _, End, End).
fold([A|As], [B|Bs], Goal, Before, End) :-
    call(Goal, A, B, Before, After),
    fold(As, Bs, Goal, After, End).

%!  foldl(:Goal, ?As, ?Bs, ?Cs, +Start, -End) is nondet.
%   As foldl/4, over three lists in step.
foldl(Goal, As, Bs, Cs, Start, End) :-
    fold(As, Bs, Cs, Goal, Start, End).

fold([], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], Goal, Before, End) :-
    call(Goal, A, B, C, Before, After),
    fold(As, Bs, Cs, Goal, After, End).

%!  foldl(:Goal, ?As, ?Bs, ?Cs, ?Ds, +Start, -End) is nondet.
%   As foldl/4, over four lists in step.
foldl(Goal, As, Bs, Cs, Ds, Start, End) :-
    fold(As, Bs, Cs, Ds, Goal, Start, End).

fold([], [], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, Before, End) :-
    call(Goal, A, B, C, D, Before, After),
    fold(As, Bs, Cs, Ds, Goal, After, End).

%!  scanl(:Goal, ?As, +Start, -Values) is nondet.
%   Values are Start and each value that foldl/4 reaches from it.
scanl(Goal, As, Start, [Start|Values]) :-
    scan(As, Goal, Start, Values).

scan([], _, _, []).
scan([A|As], Goal, Before, [After|Values]) :-
    call(Goal, A, Before, After),
    scan(As, Goal, After, Values).

%!  scanl(:Goal, ?As, ?Bs, +Start, -Values) is nondet.
%   As scanl/4, over two lists in step.
scanl(Goal, As, Bs, Start, [Start|Values]) :-
    scan(As, Bs, Goal, Start, Values).

scan([], [], _, _, []).
scan([A|As], [B|Bs], Goal, Before, [After|Values]) :-
    call(Goal, A, B, Before, After),
    scan(As, Bs, Goal, After, Values).

%!  scanl(:Goal, ?As, ?Bs, ?Cs, +Start, -Values) is nondet.
%   As scanl/4, over three lists in step.
scanl(Goal, As, Bs, Cs, Start, [Start|Values]) :-
    scan(As, Bs, Cs, Goal, Start, Values).

scan([], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], Goal, Before, [After|Values]) :-
    call(Goal, A, B, C, Before, After),
    scan(As, Bs, Cs, Goal, After, Values).

%!  scanl(:Goal, ?As, ?Bs, ?Cs, ?Ds, +Start, -Values) is nondet.
%   As scanl/4, over four lists in step.
scanl(Goal, As, Bs, Cs, Ds, Start, [Start|Values]) :-
    scan(As, Bs, Cs, Ds, Goal, Start, Values).

scan([], [], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, Before, [After|Values]) :-
    call(Goal, A, B, C, D, Before, After),
    scan(As, Bs, Cs, Ds, Goal, After, Values).

%!  include(:Test, +List, -Included) is det.
%   Included are the elements of List that pass Test.
include(Test, List, Included) :-
    passing(List, Test, Included).

passing([], _, []).
passing([Element|Elements], Test, Kept) :-
    (   call(Test, Element)
    ->  Kept = [Element|Rest]
    ;   Kept = Rest
    ),
    passing(Elements, Test, Rest).

%!  exclude(:Test, +List, -Excluded) is det.
%   Excluded are the elements of List that do not pass Test.
exclude(Test, List, Excluded) :-
    failing(List, Test, Excluded).

failing([], _, []).
failing([Element|Elements], Test, Kept) :-
    (   call(Test, Element)
    ->  Kept = Rest
    ;   Kept = [Element|Rest]
    ),
    failing(Elements, Test, Rest).

%!  partition(:Test, +List, -Included, -Excluded) is det.
%   Included are the elements of List that pass Test, and Excluded are the others.
partition(Test, List, Included, Excluded) :-
    split(List, Test, Included, Excluded).

split([], _, [], []).
split([Element|Elements], Test, Included, Excluded) :-
    (   call(Test, Element)
    ->  Included = [Element|Rest],
        split(Elements, Test, Rest, Excluded)
    ;   Excluded = [Element|Rest],
        split(Elements, Test, Included, Rest)
    ).

%!  partition(:Compare, +List, -Less, -Equal, -Greater) is semidet.
%   Splits List by whether call(Compare, Element, Order) gives <, = or >.
partition(Compare, List, Less, Equal, Greater) :-
    split_by_order(List, Compare, Less, Equal, Greater).

split_by_order([], _, [], [], []).
split_by_order([Element|Elements], Compare, Less, Equal, Greater) :-
    call(Compare, Element, Order),
    (   Order == (<)
    ->  Less = [Element|Rest],
        split_by_order(Elements, Compare, Rest, Equal, Greater)
    ;   Order == (=)
    ->  Equal = [Element|Rest],
        split_by_order(Elements, Compare, Less, Rest, Greater)
    ;   Order == (>)
    ->  Greater = [Element|Rest],
        split_by_order(Elements, Compare, Less, Equal, Rest)
    ;   must_be(oneof([<, =, >]), Order)
    ).

%!  convlist(:Goal, +List, -Converted) is det.
%   As maplist/3, but leaves out the elements for which Goal fails.
convlist(Goal, List, Converted) :-
    convert(List, Goal, Converted).

convert([], _, []).
convert([Element|Elements], Goal, Converted) :-
    (   call(Goal, Element, Result)
    ->  Converted = [Result|Rest]
    ;   Converted = Rest
    ),
    convert(Elements, Goal, Rest).

%!  checklist(:Goal, ?List) is nondet.
%   An older name for maplist/2.
checklist(Goal, List) :-
    map(List, Goal).

%!  sublist(:Test, +List, -Included) is det.
%   An older name for include/3.
sublist(Test, List, Included) :-
    passing(List, Test, Included).
