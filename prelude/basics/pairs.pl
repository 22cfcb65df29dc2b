% pairs.pl: lists of Key-Value pairs, which is what keysort/2 sorts.
:- module(pairs,
          [ pairs_keys_values/3, pairs_keys/2, pairs_values/2,
            group_pairs_by_key/2, transpose_pairs/2, map_list_to_pairs/3
          ]).
:- library(pairs).

:- meta_predicate map_list_to_pairs(2, +, -).

%!  pairs_keys_values(?Pairs, ?Keys, ?Values) is det.
%   Pairs joins each of Keys to the one of Values in the same position. Any one may be given.
%       ?- pairs_keys_values(Pairs, [a, b], [1, 2]).
%       Pairs = [a-1, b-2].
pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    pairs_keys_values(Pairs, Keys, Values).

%!  pairs_keys(?Pairs, ?Keys) is det.
%   Keys are the left halves of Pairs.
pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :-
    pairs_keys(Pairs, Keys).

%!  pairs_values(?Pairs, ?Values) is det.
%   Values are the right halves of Pairs.
pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :-
    pairs_values(Pairs, Values).

%!  group_pairs_by_key(+Pairs, -Groups) is det.
%   Groups has a Key-Values pair for each run of Pairs with identical keys. Sort Pairs first.
%       ?- group_pairs_by_key([a-1, a-2, b-3], Groups).
%       Groups = [a-[1, 2], b-[3]].
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    values_of_run(Pairs, Key, Values, Rest),
    group_pairs_by_key(Rest, Groups).

values_of_run(Pairs, Key, Values, Rest) :-
    (   Pairs = [Next-Value|Others],
        Next == Key
    ->  Values = [Value|More],
        values_of_run(Others, Key, More, Rest)
    ;   Values = [],
        Rest = Pairs
    ).

%!  transpose_pairs(+Pairs, -Transposed) is det.
%   Transposed has Value-Key for each Key-Value of Pairs, sorted by Value.
transpose_pairs(Pairs, Transposed) :-
    pairs_keys_values(Pairs, Keys, Values),
    pairs_keys_values(Flipped, Values, Keys),
    keysort(Flipped, Transposed).

%!  map_list_to_pairs(:KeyOf, +List, -Pairs) is det.
%   Pairs has Key-Element for each element of List, where call(KeyOf, Element, Key) holds.
map_list_to_pairs(KeyOf, List, Pairs) :-
    keyed(List, KeyOf, Pairs).

keyed([], _, []).
keyed([Element|Elements], KeyOf, [Key-Element|Pairs]) :-
    call(KeyOf, Element, Key),
    keyed(Elements, KeyOf, Pairs).
