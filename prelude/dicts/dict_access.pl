% dict_access.pl: making dicts, looking into them and changing them.
%
% src/term/dict.h gives their layout. The primitives fail on a bad argument, so the checks come
% after them, and cost a good call nothing.
:- module(dict_access,
          [ is_dict/1, is_dict/2, get_dict/3, get_dict/5, put_dict/3, put_dict/4, del_dict/4,
            dict_pairs/3, dict_create/3, (:<)/2, (>:<)/2, select_dict/3, b_set_dict/3,
            nb_set_dict/3, nb_link_dict/3
          ]).

%!  is_dict(@Term) is semidet.
%   Term is a dict, such as point{x: 1, y: 2}.
is_dict(Term) :-
    '$is_dict'(Term).

%!  is_dict(@Term, ?Tag) is semidet.
%   Term is a dict with this Tag.
is_dict(Term, Tag) :-
    '$is_dict'(Term),
    arg(1, Term, Tag).

%!  get_dict(?Key, +Dict, ?Value) is nondet.
%   Dict has Value under Key. An unbound Key takes each key in turn.
%       ?- get_dict(x, point{x: 1, y: 2}, Value).
%       Value = 1.
get_dict(Key, Dict, Value) :-
    (   '$dict_get'(Key, Dict, Found)
    ->  Value = Found
    ;   \+ '$is_dict'(Dict)
    ->  refuse(dict, Dict)
    ;   var(Key)
    ->  pairs_of(Dict, _, Pairs),
        member(Key-Value, Pairs)
    ;   \+ atom(Key),
        must_be_key(Key),
        fail
    ).

%!  get_dict(+Key, +Dict, ?Value, ?NewDict, ?NewValue) is semidet.
%   Dict has Value under Key, and NewDict is the same but for having NewValue there.
get_dict(Key, Data, Value, NewDict, NewValue) :-
    as_dict(Data, Dict),
    get_dict(Key, Dict, Value),
    put_dict(Key, Dict, NewValue, NewDict).

%!  put_dict(+New, +Dict, -Result) is det.
%   Result is Dict with the entries of New, which is a dict or a list as for dict_create/3.
put_dict(New, Data, Result) :-
    entries(Data, Tag, Old),
    entries(New, _, Added),
    append(Added, Old, Both),
    sort(1, @<, Both, Pairs),
    from_sorted(Pairs, Tag, Result).

%!  put_dict(+Key, +Dict, +Value, -Result) is det.
%   Result is Dict with Value under Key.
%       ?- put_dict(y, point{x: 1}, 2, Point).
%       Point = point{x:1, y:2}.
put_dict(Key, Data, Value, Result) :-
    (   '$dict_put'(Key, Data, Value, New)
    ->  Result = New
    ;   must_be_key(Key),
        as_dict(Data, Dict),
        '$dict_put'(Key, Dict, Value, Result)
    ).

%!  del_dict(+Key, +Dict, ?Value, -Rest) is semidet.
%   Dict has Value under Key, and Rest has its other entries.
del_dict(Key, Data, Value, Rest) :-
    must_be_key(Key),
    entries(Data, Tag, Pairs),
    selectchk(Key-Found, Pairs, Others),
    Value = Found,
    from_sorted(Others, Tag, Rest).

%!  dict_pairs(?Dict, ?Tag, ?Pairs) is det.
%   Dict has this Tag and these Key-Value pairs, which it gives in the order of their keys.
%       ?- dict_pairs(point{y: 2, x: 1}, Tag, Pairs).
%       Tag = point,
%       Pairs = [x-1, y-2].
dict_pairs(Dict, Tag, Pairs) :-
    (   var(Dict)
    ->  dict_create(Dict, Tag, Pairs)
    ;   entries(Dict, Tag, Found),
        Pairs = Found
    ).

%!  dict_create(-Dict, ?Tag, +Entries) is det.
%   Dict has this Tag and these Entries, each Key-Value, Key=Value, Key:Value or Key(Value).
dict_create(Dict, Tag, Entries) :-
    (   '$is_dict'(Entries)
    ->  pairs_of(Entries, _, Pairs)
    ;   is_list(Entries)
    ->  sorted_pairs(Entries, Pairs)
    ;   refuse(list, Entries)
    ),
    from_sorted(Pairs, Tag, Dict).

%!  :<(+Select, +Dict) is semidet.
%   The tags unify, and Dict has each key of Select, with a value that unifies.
%       ?- _{x: X} :< point{x: 1, y: 2}.
%       X = 1.
Select :< Data :-
    entries(Select, Tag, Pairs),
    as_dict(Data, Dict),
    arg(1, Dict, Tag),
    has_all(Pairs, Dict).

has_all([], _).
has_all([Key-Value|Pairs], Dict) :-
    '$dict_get'(Key, Dict, Value),
    has_all(Pairs, Dict).

%!  >:<(+Left, +Right) is semidet.
%   The tags of two dicts unify, and so do the values of the keys that both have.
Left >:< Right :-
    entries(Left, Tag, Pairs),
    as_dict(Right, Dict),
    arg(1, Dict, Tag),
    maplist(agrees_with(Dict), Pairs).

agrees_with(Dict, Key-Value) :-
    ( '$dict_get'(Key, Dict, Found) -> Value = Found ; true ).

%!  select_dict(+Select, +Dict, -Rest) is semidet.
%   As Select :< Dict, and Rest has the other entries of Dict, and no tag.
select_dict(Select, Data, Rest) :-
    as_dict(Select, Wanted),
    Wanted :< Data,
    entries(Data, _, Pairs),
    exclude(has_key_in(Wanted), Pairs, Others),
    from_sorted(Others, _, Rest).

has_key_in(Dict, Key-_) :-
    '$dict_get'(Key, Dict, _).

%!  b_set_dict(+Key, +Dict, +Value) is det.
%   Replaces the value of a Key that Dict has, until backtracking.
b_set_dict(Key, Dict, Value) :-
    position(Key, Dict, Position),
    setarg(Position, Dict, Value).

%!  nb_set_dict(+Key, +Dict, +Value) is det.
%   Replaces the value of a Key that Dict has for good, by a copy of Value.
nb_set_dict(Key, Dict, Value) :-
    position(Key, Dict, Position),
    nb_setarg(Position, Dict, Value).

%!  nb_link_dict(+Key, +Dict, +Value) is det.
%   The same as nb_set_dict/3.
nb_link_dict(Key, Dict, Value) :-
    nb_set_dict(Key, Dict, Value).

position(Key, Dict, Position) :-
    (   '$dict_position'(Key, Dict, Position)
    ->  true
    ;   '$is_dict'(Dict)
    ->  must_be_key(Key),
        throw(error(existence_error(key, Key, Dict), _))
    ;   refuse(dict, Dict)
    ).

% Between dicts and lists. Most predicates take a list of entries for a dict without a tag.

as_dict(Data, Dict) :-
    (   '$is_dict'(Data)
    ->  Dict = Data
    ;   entries(Data, Tag, Pairs),
        from_sorted(Pairs, Tag, Dict)
    ).

entries(Data, Tag, Pairs) :-
    (   '$is_dict'(Data)
    ->  pairs_of(Data, Tag, Pairs)
    ;   is_list(Data)
    ->  sorted_pairs(Data, Pairs)
    ;   refuse('dict-data', Data)
    ).

pairs_of(Dict, Tag, Pairs) :-
    compound_name_arguments(Dict, _, [Tag|Arguments]),
    arguments_pairs(Arguments, Pairs).

arguments_pairs([], []).
arguments_pairs([Value, Key|Arguments], [Key-Value|Pairs]) :-
    arguments_pairs(Arguments, Pairs).

from_sorted(Pairs, Tag, Dict) :-
    pairs_arguments(Pairs, Arguments),
    compound_name_arity(_{}, Name, _),
    compound_name_arguments(Made, Name, [Tag|Arguments]),
    Dict = Made.

pairs_arguments([], []).
pairs_arguments([Key-Value|Pairs], [Value, Key|Arguments]) :-
    pairs_arguments(Pairs, Arguments).

sorted_pairs(Entries, Sorted) :-
    maplist(entry_pair, Entries, Pairs),
    keysort(Pairs, Sorted),
    refuse_duplicates(Sorted, _).

entry_pair(Entry, Key-Value) :-
    (   nonvar(Entry),
        (   Entry = Key-Value
        ;   Entry = (Key = Value)
        ;   Entry = Key:Value
        ;   compound(Entry),
            compound_name_arguments(Entry, Key, [Value])
        )
    ->  must_be_key(Key)
    ;   refuse('key-value', Entry)
    ).

refuse_duplicates([], _).
refuse_duplicates([Key-_|Pairs], Previous) :-
    (   Key == Previous
    ->  throw(error(duplicate_key(Key), _))
    ;   refuse_duplicates(Pairs, Key)
    ).

must_be_key(Key) :-
    ( ( atom(Key) ; '$dict_put'(Key, _{}, [], _) ) -> true ; refuse('dict-key', Key) ).

refuse(Type, Culprit) :-
    ( var(Culprit) -> instantiation_error(Culprit) ; type_error(Type, Culprit) ).
