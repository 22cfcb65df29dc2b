% char_conversion.pl: the standard's table of characters that are read as other characters.
:- module(char_conversion, [char_conversion/2, current_char_conversion/2]).

:- dynamic conversion/2.

%!  char_conversion(+From, +To) is det.
%   Outside quotes, From is read as To while the flag char_conversion is on.
char_conversion(From, To) :-
    (   sig_atomic(( '$define_conversion'(From, To),
                     '$replace'(conversion(From, _), conversion(From, To)) ))
    ->  true
    ;   '$strict',
        nonvar(From),
        nonvar(To)
    ->  throw(error(representation_error(character), context(system:char_conversion/2, _)))
    ;   maplist(must_be(char), [From, To])
    ).

%!  current_char_conversion(?From, ?To) is nondet.
%   The character From is converted to To. Of those that stand for themselves, it lists Latin-1.
current_char_conversion(From, To) :-
    forall(( member(Given, [From, To]), nonvar(Given) ), must_be(char, Given)),
    findall(From-To,
            (   ( var(From) -> convertible(From) ; true ),
                ( conversion(From, Converted) -> To = Converted ; To = From )
            ),
            Pairs),
    member(From-To, Pairs).             % It leaves no choice point after the last.

convertible(Character) :-
    between(0, 255, Code),
    char_code(Character, Code).
convertible(Character) :-
    conversion(Character, _),
    Character @> '\xFF\'.
