% option.pl: reading lists of options, each of which is Name(Value) or Name = Value.
:- module(option, [option/2, option/3, select_option/3, select_option/4, merge_options/3]).
:- library(option).

% For options that are given as a dict: see prelude/dicts/dict_options.pl.
:- multifile namesake_in_dict/4, merged_with_dict/3.

%!  option(?Option, +Options) is semidet.
%   Option unifies with the first of Options that has its name.
option(Option, Options) :-
    select_option(Option, Options, _).

%!  option(?Option, +Options, +Default) is semidet.
%   As option/2, but the value is Default if Options lacks the name.
%       ?- option(depth(Depth), [width(3)], 10).
%       Depth = 10.
option(Option, Options, Default) :-
    select_option(Option, Options, _, Default).

%!  select_option(?Option, +Options, -Rest) is semidet.
%   As option/2, and Rest has the other options.
select_option(Option, Options, Rest) :-
    select_namesake(Option, Options, Found, Others),
    Option = Found,
    Rest = Others.

%!  select_option(?Option, +Options, -Rest, +Default) is semidet.
%   As option/3, and Rest has the other options.
select_option(Option, Options, Rest, Default) :-
    (   select_namesake(Option, Options, Found, Others)
    ->  Option = Found,
        Rest = Others
    ;   arg(1, Option, Default),
        Rest = Options
    ).

select_namesake(Option, Options, Found, Rest) :-
    \+ is_list(Options),
    is_of_type(dict, Options),
    !,
    namesake_in_dict(Option, Options, Found, Rest).
select_namesake(Option, Options, Found, Rest) :-
    must_be(list, Options),
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    (   selectchk(Found, Options, Rest)
    ->  true
    ;   Arity =:= 1,
        arg(1, Found, Value),
        selectchk(Name = Value, Options, Rest)
    ).

%!  merge_options(+New, +Old, -Merged) is det.
%   Merged has the options of New, and those of Old whose names New lacks, each as Name(Value).
merge_options(New, Old, Merged) :-
    ( is_of_type(dict, New) ; is_of_type(dict, Old) ),
    !,
    merged_with_dict(New, Old, Merged).
merge_options(New, Old, Merged) :-
    append([New, Old], Options),
    maplist(named_option, Options, Named),
    (   ( New == [] ; Old == [] )
    ->  Kept = Named
    ;   sort(1, @<, Named, Kept)
    ),
    pairs_values(Kept, Merged).

named_option(Option, Name-Canonical) :-
    must_be(callable, Option),
    (   Option = (Name = Value)
    ->  Canonical =.. [Name, Value]
    ;   functor(Option, Name, _),
        Canonical = Option
    ).
