% dicts.pl: library(dicts), which treats a list of dicts as a table.
:- module(dicts,
          [ dict_keys/2, dict_size/2, dicts_same_tag/2, dicts_same_keys/2, dicts_to_same_keys/3,
            dict_fill/4, dict_no_fill/3, dicts_join/3, dicts_join/4, dicts_slice/3,
            dicts_to_compounds/4
          ]).
:- library(dicts).

:- meta_predicate dicts_to_same_keys(+, 3, -), dicts_to_compounds(?, +, 3, ?).

%!  dict_keys(+Dict, -Keys) is det.
%   Keys is the ordered set of the keys of Dict.
dict_keys(Dict, Keys) :-
    must_be(dict, Dict),
    dict_pairs(Dict, _, Pairs),
    pairs_keys(Pairs, Keys).

%!  dict_size(+Dict, -Count) is det.
%   Dict has Count keys.
dict_size(Dict, Count) :-
    must_be(dict, Dict),
    compound_name_arity(Dict, _, Arity),
    Count is Arity // 2.

%!  dicts_same_tag(+Dicts, ?Tag) is semidet.
%   Each of Dicts has this Tag.
dicts_same_tag(Dicts, Tag) :-
    maplist(has_tag(Tag), Dicts).

has_tag(Tag, Dict) :-
    is_dict(Dict, Tag).

%!  dicts_same_keys(+Dicts, ?Keys) is semidet.
%   Each of Dicts has just this ordered set of Keys.
dicts_same_keys(Dicts, Keys) :-
    maplist(has_keys(Keys), Dicts).

has_keys(Keys, Dict) :-
    dict_keys(Dict, Keys).

%!  dicts_to_same_keys(+Dicts, :OnEmpty, -Filled) is semidet.
%   Each of Filled has the keys of all Dicts. call(OnEmpty, Key, Dict, Value) gives what is missing.
dicts_to_same_keys(Dicts, OnEmpty, Filled) :-
    maplist(dict_keys, Dicts, Sets),
    ord_union(Sets, Keys),
    maplist(filled(Keys, OnEmpty), Dicts, Filled).

filled(Keys, OnEmpty, Dict, Filled) :-
    maplist(cell(OnEmpty, Dict), Keys, Values),
    is_dict(Dict, Tag),
    from_columns(Keys, Values, Tag, Filled).

cell(OnEmpty, Dict, Key, Value) :-
    ( get_dict(Key, Dict, Found) -> Value = Found ; call(OnEmpty, Key, Dict, Value) ).

from_columns(Keys, Values, Tag, Dict) :-
    pairs_keys_values(Pairs, Keys, Values),
    dict_create(Dict, Tag, Pairs).

%!  dict_fill(+Filler, +Key, +Dict, -Value) is det.
%   For OnEmpty: a missing Value is a copy of Filler.
dict_fill(Filler, _, _, Value) :-
    copy_term(Filler, Value).

%!  dict_no_fill(+Key, +Dict, -Value) is det.
%   For OnEmpty: a missing key is an existence error.
dict_no_fill(Key, Dict, Value) :-
    '.'(Dict, Key, Value).

%!  dicts_join(+Key, +Dicts, -Joined) is semidet.
%   Joined has one dict for each value of Key, with the entries of all that have that value. Fails
%   if those conflict.
dicts_join(Key, Dicts, Joined) :-
    map_list_to_pairs(dict_no_fill(Key), Dicts, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(joined, Groups, Joined).

joined(_-[First|Others], Joined) :-
    foldl(join, Others, First, Joined).

join(Dict, Earlier, Joined) :-
    Dict >:< Earlier,
    put_dict(Dict, Earlier, Joined).

%!  dicts_join(+Key, +Left, +Right, -Joined) is semidet.
%   As dicts_join/3, for the dicts of two lists.
dicts_join(Key, Left, Right, Joined) :-
    append(Left, Right, Dicts),
    dicts_join(Key, Dicts, Joined).

%!  dicts_slice(+Keys, +Dicts, -Slices) is det.
%   Slices are Dicts with only those entries that Keys names.
dicts_slice(Keys, Dicts, Slices) :-
    maplist(slice(Keys), Dicts, Slices).

slice(Keys, Dict, Slice) :-
    dict_pairs(Dict, Tag, Pairs),
    include(has_key_among(Keys), Pairs, Kept),
    dict_create(Slice, Tag, Kept).

has_key_among(Keys, Key-_) :-
    memberchk(Key, Keys).

%!  dicts_to_compounds(?Dicts, +Keys, :OnEmpty, ?Compounds) is semidet.
%   Each compound has the values of Keys in a dict, and is named by its tag, or else row. OnEmpty is
%   as for dicts_to_same_keys/3.
dicts_to_compounds(Dicts, Keys, OnEmpty, Compounds) :-
    maplist(row(Keys, OnEmpty), Dicts, Compounds).

row(Keys, OnEmpty, Dict, Compound) :-
    (   is_dict(Dict, Tag)
    ->  ( var(Tag) -> Name = row ; Name = Tag ),
        maplist(cell(OnEmpty, Dict), Keys, Values),
        compound_name_arguments(Compound, Name, Values)
    ;   compound_name_arguments(Compound, Tag, Values),
        from_columns(Keys, Values, Tag, Dict)
    ).
