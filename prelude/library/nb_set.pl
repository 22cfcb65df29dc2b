% nb_set.pl: sets that keep their members on backtracking.
%
% A set is nb_set(Size, Table), a hash table whose slots are [] or key(Key). A key that finds its
% slot taken goes to the next free one. So adding changes one slot, and copies only that key.
:- module(nb_set,
          [ empty_nb_set/1, add_nb_set/2, add_nb_set/3, gen_nb_set/2, size_nb_set/2,
            nb_set_to_list/2
          ]).

%!  empty_nb_set(?Set) is semidet.
%   Set is an empty set that backtracking does not restore.
empty_nb_set(nb_set(0, Table)) :-
    ( var(Table) -> empty_table(8, Table) ; true ).

empty_table(Capacity, Table) :-
    length(Slots, Capacity),
    maplist(=([]), Slots),
    Table =.. [slots|Slots].

%!  add_nb_set(+Key, +Set) is det.
%!  add_nb_set(+Key, +Set, ?New) is semidet.
%   Adds a copy of Key, unless Set has a variant of it. New says whether it was added, so false
%   only tests for a member.
add_nb_set(Key, Set) :-
    add_nb_set(Key, Set, _).

add_nb_set(Key, Set, New) :-
    set_parts(Set, Size, Table),
    slot(Key, Table, Index),
    (   arg(Index, Table, [])
    ->  New = true,
        Larger is Size + 1,
        nb_setarg(Index, Table, key(Key)),
        nb_setarg(1, Set, Larger),
        functor(Table, _, Capacity),
        ( 2 * Larger > Capacity -> grow(Set, Table, Capacity) ; true )
    ;   New = false
    ).

set_parts(Set, Size, Table) :-
    (   nonvar(Set),
        Set = nb_set(Size, Table)
    ->  true
    ;   must_be(nonvar, Set),
        type_error(nb_set, Set)
    ).

% slot(+Key, +Table, -Index): where Key is, or else where it belongs.
slot(Key, Table, Index) :-
    term_hash(Key, Known),
    (   var(Known)
    ->  copy_term(Key, Copy, _),
        numbervars(Copy, 0, _),
        term_hash(Copy, Hash)
    ;   Hash = Known
    ),
    functor(Table, _, Capacity),
    probe(Hash, Key, Table, Capacity, Index).

probe(Start, Key, Table, Capacity, Index) :-
    Here is Start mod Capacity + 1,
    (   arg(Here, Table, key(Other)),
        Other \=@= Key
    ->  probe(Here, Key, Table, Capacity, Index)
    ;   Index = Here
    ).

grow(Set, Table, Capacity) :-
    Greater is 4 * Capacity,
    empty_table(Greater, Larger),
    Table =.. [_|Slots],
    maplist(move_to(Larger), Slots),
    nb_setarg(2, Set, Larger).

move_to(Table, Slot) :-
    ( Slot = key(Key) -> slot(Key, Table, Index), setarg(Index, Table, Slot) ; true ).

%!  gen_nb_set(+Set, -Key) is nondet.
%   Key is each member of Set, in the standard order.
gen_nb_set(Set, Key) :-
    nb_set_to_list(Set, Keys),
    member(Key, Keys).

%!  size_nb_set(+Set, -Size) is det.
%   Set has Size members.
size_nb_set(Set, Size) :-
    set_parts(Set, Count, _),
    Size = Count.

%!  nb_set_to_list(+Set, -List) is det.
%   List has the members of Set, in the standard order.
nb_set_to_list(Set, List) :-
    set_parts(Set, _, Table),
    findall(Key, '$arg'(_, Table, key(Key)), Keys),
    sort(Keys, List).
