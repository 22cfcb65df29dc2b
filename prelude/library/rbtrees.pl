% rbtrees.pl: maps under the names of SWI-Prolog's red-black trees. A tree here is an assoc.
:- module(rbtrees,
          [ rb_new/1, rb_empty/1, is_rbtree/1, rb_size/2, rb_lookup/3, rb_in/3, rb_min/3, rb_max/3,
            rb_next/4, rb_previous/4, rb_insert/4, rb_insert_new/4, rb_update/4, rb_update/5,
            rb_apply/4, rb_delete/3, rb_delete/4, rb_del_min/4, rb_del_max/4, rb_visit/2,
            rb_keys/2, rb_map/2, rb_map/3, rb_fold/4, list_to_rbtree/2, ord_list_to_rbtree/2
          ]).

:- meta_predicate rb_apply(+, +, 2, -), rb_map(+, 1), rb_map(+, 2, -), rb_fold(3, +, +, -).

%!  rb_new(-Tree) is det.
%   Tree has no keys.
rb_new(Tree) :-
    empty_assoc(Tree).

%!  rb_empty(?Tree) is semidet.
%   The same as rb_new/1.
rb_empty(Tree) :-
    empty_assoc(Tree).

%!  is_rbtree(@Term) is semidet.
%   Term is a tree.
is_rbtree(Term) :-
    is_assoc(Term).

%!  rb_size(+Tree, -Size) is det.
%   Tree has Size keys.
rb_size(Tree, Size) :-
    assoc_to_keys(Tree, Keys),
    length(Keys, Size).

%!  rb_lookup(+Key, -Value, +Tree) is semidet.
%   Tree maps Key to Value.
rb_lookup(Key, Value, Tree) :-
    get_assoc(Key, Tree, Value).

%!  rb_in(?Key, ?Value, +Tree) is nondet.
%   Tree maps Key to Value. The keys come in ascending order.
rb_in(Key, Value, Tree) :-
    gen_assoc(Key, Tree, Value).

%!  rb_min(+Tree, -Key, -Value) is semidet.
%   Key is the least in Tree, and has Value.
rb_min(Tree, Key, Value) :-
    min_assoc(Tree, Key, Value).

%!  rb_max(+Tree, -Key, -Value) is semidet.
%   Key is the greatest in Tree, and has Value.
rb_max(Tree, Key, Value) :-
    max_assoc(Tree, Key, Value).

%!  rb_next(+Tree, +Key, -Next, -Value) is semidet.
%   Next is the key just after Key, which must be in Tree, and has Value.
rb_next(Tree, Key, Next, Value) :-
    get_assoc(Key, Tree, _),
    nearest(Tree, >, Key, none, Next-Value).

%!  rb_previous(+Tree, +Key, -Previous, -Value) is semidet.
%   Previous is the key just before Key, which must be in Tree, and has Value.
rb_previous(Tree, Key, Previous, Value) :-
    get_assoc(Key, Tree, _),
    nearest(Tree, <, Key, none, Previous-Value).

% Nearest is the closest entry on that Side of Key, or else Best. assoc.pl describes the nodes.
nearest(t, _, _, Best, Best).
nearest(t(Here, Value, _, Left, Right), Side, Key, Best, Nearest) :-
    ( Side == (>) -> Closer-Further = Left-Right ; Closer-Further = Right-Left ),
    (   compare(Side, Here, Key)
    ->  nearest(Closer, Side, Key, Here-Value, Nearest)
    ;   nearest(Further, Side, Key, Best, Nearest)
    ).

%!  rb_insert(+Tree, +Key, ?Value, -Changed) is det.
%   Changed is Tree with Key mapped to Value, in place of any value that it had.
rb_insert(Tree, Key, Value, Changed) :-
    put_assoc(Key, Tree, Value, Changed).

%!  rb_insert_new(+Tree, +Key, ?Value, -Changed) is semidet.
%   As rb_insert/4, but fails if Tree has Key.
rb_insert_new(Tree, Key, Value, Changed) :-
    \+ get_assoc(Key, Tree, _),
    put_assoc(Key, Tree, Value, Changed).

%!  rb_update(+Tree, +Key, ?Value, -Changed) is semidet.
%   As rb_insert/4, but fails unless Tree has Key.
rb_update(Tree, Key, Value, Changed) :-
    get_assoc(Key, Tree, _, Changed, Value).

%!  rb_update(+Tree, +Key, ?Old, ?New, -Changed) is semidet.
%   Tree maps Key to Old, and Changed is the same but for mapping it to New.
rb_update(Tree, Key, Old, New, Changed) :-
    get_assoc(Key, Tree, Old, Changed, New).

%!  rb_apply(+Tree, +Key, :Goal, -Changed) is semidet.
%   As rb_update/5, where call(Goal, Old, New) gives the new value.
rb_apply(Tree, Key, Goal, Changed) :-
    get_assoc(Key, Tree, Old, Changed, New),
    call(Goal, Old, New).

%!  rb_delete(+Tree, +Key, -Rest) is semidet.
%   Tree has Key, and Rest is Tree without it.
rb_delete(Tree, Key, Rest) :-
    del_assoc(Key, Tree, _, Rest).

%!  rb_delete(+Tree, +Key, -Value, -Rest) is semidet.
%   As rb_delete/3, and Key had Value.
rb_delete(Tree, Key, Value, Rest) :-
    del_assoc(Key, Tree, Value, Rest).

%!  rb_del_min(+Tree, -Key, -Value, -Rest) is semidet.
%   As rb_min/3, and Rest is Tree without Key.
rb_del_min(Tree, Key, Value, Rest) :-
    del_min_assoc(Tree, Key, Value, Rest).

%!  rb_del_max(+Tree, -Key, -Value, -Rest) is semidet.
%   As rb_max/3, and Rest is Tree without Key.
rb_del_max(Tree, Key, Value, Rest) :-
    del_max_assoc(Tree, Key, Value, Rest).

%!  rb_visit(+Tree, -Pairs) is det.
%   Pairs has each Key-Value of Tree, in ascending order of key.
rb_visit(Tree, Pairs) :-
    assoc_to_list(Tree, Pairs).

%!  rb_keys(+Tree, -Keys) is det.
%   Keys are those of Tree, in ascending order.
rb_keys(Tree, Keys) :-
    assoc_to_keys(Tree, Keys).

%!  rb_map(+Tree, :Goal) is semidet.
%   Goal holds for each value of Tree.
rb_map(Tree, Goal) :-
    once(map_assoc(Goal, Tree)).

%!  rb_map(+Tree, :Goal, -Mapped) is semidet.
%   Mapped has the keys of Tree, and call(Goal, Value, NewValue) gives their values.
rb_map(Tree, Goal, Mapped) :-
    once(map_assoc(Goal, Tree, Mapped)).

%!  rb_fold(:Goal, +Tree, +Start, -End) is nondet.
%   As foldl/4, over each Key-Value of Tree in ascending order of key.
rb_fold(Goal, Tree, Start, End) :-
    assoc_to_list(Tree, Pairs),
    foldl(Goal, Pairs, Start, End).

%!  list_to_rbtree(+Pairs, -Tree) is det.
%   Tree has each Key-Value of Pairs. No key may come with two values.
list_to_rbtree(Pairs, Tree) :-
    sort(Pairs, Distinct),
    list_to_assoc(Distinct, Tree).

%!  ord_list_to_rbtree(+Pairs, -Tree) is det.
%   As list_to_rbtree/2, for Pairs whose keys already ascend.
ord_list_to_rbtree(Pairs, Tree) :-
    ord_list_to_assoc(Pairs, Tree).
