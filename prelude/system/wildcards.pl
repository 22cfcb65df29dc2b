% wildcards.pl: matching names, and finding files, by the patterns of a shell.
%
% A pattern is parsed to a list of: star, any, char(Char), among(Ranges) and either(Patterns).
:- module(wildcards, [wildcard_match/2, expand_file_name/2]).

%!  wildcard_match(+Pattern, +Text) is semidet.
%   Text fits Pattern, in which * is any text, ? any character, [a-z] one of some characters,
%   {a,b} one of some patterns, and \ takes the next character as it is.
wildcard_match(Pattern, Text) :-
    parsed(Pattern, Items),
    fits(Items, Text).

parsed(Pattern, Items) :-
    text_to_string(Pattern, String),
    string_chars(String, Chars),
    phrase(items([], Items), Chars).

items(Stops, Items) -->
    (   [Char], { \+ memberchk(Char, Stops) }
    ->  item(Char, Item), { Items = [Item|Rest] }, items(Stops, Rest)
    ;   { Items = [] }
    ).

item(*, star) --> !.
item(?, any) --> !.
item(\, char(Char)) --> [Char], !.
item('[', among(Ranges)) --> !, ranges(Ranges).
item('{', either(Patterns)) --> !, choices(Patterns).
item(Char, char(Char)) --> [].

ranges([]) --> [']'], !.
ranges([Low-High|Ranges]) -->
    ( [\, Low] -> [] ; [Low] -> [] ; { syntax_error('Unmatched \'[\'') } ),
    ( [-, High], { High \== ']' } -> [] ; { High = Low } ),
    ranges(Ranges).

choices([Items|Patterns]) -->
    items([',', '}'], Items),
    (   [',']
    ->  choices(Patterns)
    ;   ['}']
    ->  { Patterns = [] }
    ;   { syntax_error('Unmatched \'{\'') }
    ).

% All the ways to match advance together, as the set of the texts that they leave, so that many
% stars cannot make the search exponential. Each such text is Length-Chars.
fits(Items, Text) :-
    ( is_list(Text) -> text_to_string(Text, String) ; String = Text ),
    atom_chars(String, Chars),
    length(Chars, Length),
    foldl(advance, Items, [Length-Chars], Left),
    memberchk(0-_, Left).

advance(Item, Before, After) :-
    (   Item = either(Patterns)
    ->  maplist(advance_over(Before), Patterns, Each),
        append(Each, Found),
        sort(1, @>, Found, After)
    ;   Item == star,
        Before = [Longest|_]
    ->  endings(Longest, After)
    ;   convlist(step(Item), Before, After)
    ).

advance_over(Before, Items, After) :-
    foldl(advance, Items, Before, After).

endings(Text, [Text|Shorter]) :-
    ( step(any, Text, Next) -> endings(Next, Shorter) ; Shorter = [] ).

step(Item, Length-[Char|Chars], Less-Chars) :-
    accepts(Item, Char),
    Less is Length - 1.

accepts(any, _).
accepts(char(Char), Char).
accepts(among(Ranges), Char) :-
    member(Low-High, Ranges),
    Low @=< Char,
    Char @=< High.

%!  expand_file_name(+Pattern, -Paths) is det.
%   Paths are the files that fit Pattern, in order: see wildcard_match/2. A step of it may be $NAME,
%   a variable of the environment, and the first may be ~. Without wildcards it need not exist.
expand_file_name(Pattern, Paths) :-
    '$split_drive'(Pattern, Drive, Rest),
    atom_concat(Drive, Rest, Slashed),
    atomic_list_concat([Start|Later], /, Slashed),
    ( Start == (~) -> First = '$HOME' ; First = Start ),
    maplist(path_step, [First|Later], Steps),
    (   maplist(atom, Steps)
    ->  atomic_list_concat(Steps, /, Path),
        Paths = [Path]
    ;   findall(Path, path_from(Steps, '', Path), Found),
        sort(Found, Paths)
    ).

% A Step is a name, or a parsed pattern.
path_step(Written, Step) :-
    (   atom_concat($, Name, Written),
        Name \== ''
    ->  ( getenv(Name, Step) -> true ; existence_error(variable, Name) )
    ;   parsed(Written, Items),
        ( maplist(plain_char, Items, Chars) -> atom_chars(Step, Chars) ; Step = Items )
    ).

plain_char(char(Char), Char).

path_from([Step|Steps], Folder, Path) :-
    step_name(Step, Folder, Name),
    atom_concat(Folder, Name, Next),
    (   Steps == []
    ->  once(( \+ atom(Step) ; exists_file(Next) ; exists_directory(Next) )),
        Path = Next
    ;   atom_concat(Next, /, Inner),
        path_from(Steps, Inner, Path)
    ).

step_name(Step, Prefix, Name) :-
    (   atom(Step)
    ->  Name = Step
    ;   atom_concat(Prefix, '.', Folder),
        exists_directory(Folder),
        directory_files(Folder, Names),
        member(Name, Names),
        ( sub_atom(Name, 0, _, _, '.') -> Step = [char('.')|_] ; true ),
        fits(Step, Name)
    ).
