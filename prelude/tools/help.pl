% help.pl: looking up a predicate at the prompt.
:- module(help, [help/0, help/1, apropos/1]).

:- use_module(manual).
:- use_module(spelling).

%!  help is det.
%   Prints how to look things up, and how to use the prompt.
help :-
    forall(introduction(Example, Meaning), format("~w~t~20|~w~n", [Example, Meaning])).

introduction("help(append).", "describes each predicate of that name").
introduction("help(append/3).", "describes one predicate").
introduction("apropos(sort).", "lists the predicates whose name or description has that word").
introduction("[family].", "loads family.pl").
introduction("halt.", "leaves Hornlet").

%!  help(+What) is det.
%   Describes the built-in or library predicates that What names: Name, Name/Arity or Name//Arity.
%   A module in front is ignored. If there is none, it suggests the nearest.
help(What) :-
    topic(What, Name, Arity),
    findall(Arity-entry(Home, Mode, Lines), manual_entry(Name/Arity, Home, Mode, Lines), Found),
    keysort(Found, Entries),
    (   Entries == []
    ->  suggest(What, Name)
    ;   print_entries(Entries)
    ).

topic(What, Name, Arity) :-
    must_be(nonvar, What),
    (   What = _:_
    ->  strip_module(What, _, Plain),
        ( subsumes_term(_:_, Plain) -> type_error(predicate_indicator, What) ; true ),
        topic(Plain, Name, Arity)
    ;   What = Name/Arity
    ->  ( var(Arity) -> true ; must_be(nonneg, Arity) )
    ;   What = Name//Visible
    ->  must_be(nonneg, Visible),
        Arity is Visible + 2
    ;   string(What)
    ->  atom_string(Name, What)
    ;   compound(What)
    ->  functor(What, Name, Arity)
    ;   Name = What
    ),
    must_be(atom, Name).

% Mode lines that share a description are printed together, above it.
print_entries([]).
print_entries([_-entry(Home, Mode, Lines)|Entries]) :-
    format("~w~n", [Mode]),
    (   Entries = [_-entry(Home, _, Lines)|_]
    ->  true
    ;   print_description(Home, Lines)
    ),
    print_entries(Entries).

print_description(Home, Lines) :-
    forall(member(Line, Lines), format("    ~w~n", [Line])),
    (   Home = file(File, import)
    ->  atom_concat('library/', Library, File),
        format("    Needs :- use_module(library(~w)).~n", [Library])
    ;   true
    ).

suggest(What, Name) :-
    format("No help for ~q.", [What]),
    (   nearest(Name, Indicators)
    ->  findall(Text, ( member(Near, Indicators), format(atom(Text), "~q", [Near]) ), Texts),
        atomic_list_concat(Texts, ' or ', Choices),
        format(" Did you mean ~w?~n", [Choices])
    ;   format(" Try ~q.~n", [apropos(Name)])
    ).

% The predicates whose names are the fewest slips away from Name, if that is few enough.
nearest(Name, Indicators) :-
    findall(Known, manual_entry(Known, _, _, _), All),
    downcase_atom(Name, Lower),
    atom_chars(Lower, Typed),
    length(Typed, Length),
    Most is min(2, Length // 3),
    between(0, Most, Slips),
    findall(Near/Arity,
            ( member(Near/Arity, All), atom_chars(Near, Meant), within_slips(Typed, Meant, Slips) ),
            Found),
    sort(Found, Indicators),
    Indicators \== [],
    !.

%!  apropos(+Word) is det.
%   Lists the built-in and library predicates with Word in their name or description, in any case.
apropos(Word) :-
    must_be(atomic, Word),
    string_lower(Word, Lower),
    findall(Indicator-Sentence, mention(Lower, Indicator, Sentence), Found),
    sort(1, @<, Found, Matches),
    (   Matches == []
    ->  format("Nothing mentions ~q.~n", [Word])
    ;   forall(member(Indicator-Sentence, Matches),
               format("~q ~t~26|~w~n", [Indicator, Sentence]))
    ).

mention(Word, Name/Arity, Sentence) :-
    manual_entry(Name/Arity, _, _, Lines),
    exclude(is_example, Lines, Prose),
    atomic_list_concat(Prose, ' ', Description),
    once(( member(Text, [Name, Description]),
           string_lower(Text, Lower),
           sub_string(Lower, _, _, _, Word)
         )),
    (   sub_atom(Description, Before, _, _, '. ')
    ->  Length is Before + 1,
        sub_atom(Description, 0, Length, _, Sentence)
    ;   Sentence = Description
    ).

is_example(Line) :-
    sub_string(Line, 0, _, _, " ").
