% dict_options.pl: a dict in the place of a list of options. What comes out is then a dict too.
:- module(dict_options, [dict_options/2]).

'$option':namesake_in_dict(Option, Dict, Found, Rest) :-
    functor(Option, Name, 1),
    del_dict(Name, Dict, Value, Rest),
    Found =.. [Name, Value].

'$option':merged_with_dict(New, Old, Merged) :-
    (   is_dict(Old)
    ->  put_dict(New, Old, Merged)
    ;   dict_options(New, Options),
        merge_options(Options, Old, Merged)
    ).

%!  dict_options(?Dict, ?Options) is det.
%   Dict has the entries of the list Options. Of two options with one name, the first counts.
dict_options(Dict, Options) :-
    (   nonvar(Dict)
    ->  dict_pairs(Dict, _, Pairs),
        maplist(pair_option, Pairs, Options)
    ;   must_be(list, Options),
        reverse(Options, Reversed),
        foldl(put_option, Reversed, _{}, Dict)
    ).

pair_option(Name-Value, Option) :-
    Option =.. [Name, Value].

put_option(Option, Dict, New) :-
    put_dict([Option], Dict, New).
