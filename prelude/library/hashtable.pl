% hashtable.pl: maps that are changed in place, and restored by backtracking.
%
% A table is ht(Size, Assoc). The tree needs no hashing or growing, and keeps the keys in order.
:- module(hashtable,
          [ ht_new/1, ht_is_hashtable/1, ht_size/2, ht_put/3, ht_put/5, ht_put_new/3, ht_update/4,
            ht_get/3, ht_del/3, ht_gen/3, ht_keys/2, ht_pairs/2
          ]).

%!  ht_new(-Table) is det.
%   Table is empty.
ht_new(Table) :-
    duplicate_term(ht(0, t), Table).

%!  ht_is_hashtable(@Term) is semidet.
%   Term is a table.
ht_is_hashtable(Term) :-
    subsumes_term(ht(_, _), Term).

parts(Table, Size, Assoc) :-
    (   nonvar(Table),
        Table = ht(Size, Assoc)
    ->  true
    ;   must_be(nonvar, Table),
        type_error(hashtable, Table)
    ).

change(Table, Size, Assoc) :-
    setarg(1, Table, Size),
    setarg(2, Table, Assoc).

%!  ht_size(+Table, -Size) is det.
%   Table has Size keys.
ht_size(Table, Size) :-
    parts(Table, Count, _),
    Size = Count.

%!  ht_put(+Table, +Key, +Value) is det.
%!  ht_put(+Table, +Key, +Value, +IfNew, -Old) is det.
%   Gives Key this Value. Old is the one that it had, or else IfNew.
ht_put(Table, Key, Value) :-
    ht_put(Table, Key, Value, _, _).

ht_put(Table, Key, Value, IfNew, Old) :-
    parts(Table, Size, Assoc),
    must_be(nonvar, Key),
    (   get_assoc(Key, Assoc, Found, Changed, Value)
    ->  Old = Found,
        change(Table, Size, Changed)
    ;   Old = IfNew,
        put_assoc(Key, Assoc, Value, Changed),
        Larger is Size + 1,
        change(Table, Larger, Changed)
    ).

%!  ht_put_new(+Table, +Key, +Value) is semidet.
%   As ht_put/3, but fails if Table has Key.
ht_put_new(Table, Key, Value) :-
    \+ ht_get(Table, Key, _),
    ht_put(Table, Key, Value).

%!  ht_update(+Table, +Key, ?Old, +New) is semidet.
%   Key had the value Old, and now has New.
ht_update(Table, Key, Old, New) :-
    ht_get(Table, Key, Old),
    ht_put(Table, Key, New).

%!  ht_get(+Table, +Key, ?Value) is semidet.
%   Key has Value.
ht_get(Table, Key, Value) :-
    parts(Table, _, Assoc),
    must_be(nonvar, Key),
    get_assoc(Key, Assoc, Value).

%!  ht_del(+Table, +Key, ?Value) is semidet.
%   Removes Key, which had Value.
ht_del(Table, Key, Value) :-
    parts(Table, Size, Assoc),
    must_be(nonvar, Key),
    del_assoc(Key, Assoc, Value, Changed),
    Smaller is Size - 1,
    change(Table, Smaller, Changed).

%!  ht_gen(+Table, ?Key, ?Value) is nondet.
%   Key is each key in the standard order, and Value its value.
ht_gen(Table, Key, Value) :-
    parts(Table, _, Assoc),
    gen_assoc(Key, Assoc, Value).

%!  ht_keys(+Table, -Keys) is det.
%   Keys are the keys, in the standard order.
ht_keys(Table, Keys) :-
    parts(Table, _, Assoc),
    assoc_to_keys(Assoc, Keys).

%!  ht_pairs(?Table, ?Pairs) is det.
%   Pairs are the Key-Value of Table, in the standard order. An unbound Table is made of them.
ht_pairs(Table, Pairs) :-
    (   var(Table)
    ->  must_be(list(pair), Pairs),
        pairs_keys_values(Pairs, Keys, Values),
        ht_new(Table),
        maplist(ht_put(Table), Keys, Values)
    ;   parts(Table, _, Assoc),
        assoc_to_list(Assoc, Pairs)
    ).
