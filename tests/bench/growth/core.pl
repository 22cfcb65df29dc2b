% Loading, the database, text, sorting, numbers and collection.
loading(Size) :- consult(long), fact(Size, _, _).

asserting(Size) :-
    forall(between(1, Size, Key), ( Other is -Key, assertz(pair(Key, Other)) )),
    forall(between(1, Size, Key), ( Other is -Key, pair(Found, Other), Found == Key )).

part_of_a_key(Size) :-
    forall(between(1, Size, Key), assertz(keyed(Key-value))),
    forall(between(1, Size, Key), keyed(Key-_)).

occurs_check(Size) :-
    set_prolog_flag(occurs_check, true),
    numlist(1, Size, List), sum_list(List, _), length(Copy, Size),
    unify_with_occurs_check(Copy, List).

text_index(Size) :-
    length(Codes, Size), maplist(=(0x436), Codes), atom_codes(Atom, Codes), atom_string(Atom, Text),
    forall(between(1, Size, Index),
           ( string_code(Index, Text, 0x436), sub_atom(Atom, _, 1, Index, _) ; Index == Size )).

sorting(Size) :- scattered(Size, List), sort(List, Sorted), length(Sorted, Size).

% Keeps a list of Size elements alive while it makes garbage in proportion.
collection(Size) :- scattered(Size, List), litter(Size), garbage_collect, length(List, Size).

scattered(0, []) :- !.
scattered(Count, [Key|Keys]) :-
    Key is Count * 48271 mod 2147483647, Next is Count - 1, scattered(Next, Keys).

litter(0) :- !.
litter(Count) :- length(_, 50), Next is Count - 1, litter(Next).

fractions(Size) :-
    numlist(1, Size, Numbers), foldl(add_fraction, Numbers, 0, Sum), Sum =:= Size rdiv (Size + 1),
    findall(Part, ( member(Number, Numbers), Part is Number * 48271 mod 65537 rdiv Number ), Parts),
    msort(Parts, Sorted), length(Sorted, Size).

add_fraction(Number, Before, After) :- After is Before + 1 rdiv (Number * (Number + 1)).

fraction_keys(Size) :-
    forall(between(1, Size, Number), ( Key is 1 rdiv Number, assertz(part(Key, Number)) )),
    forall(between(1, Size, Number), ( Key is 1 rdiv Number, part(Key, Found), Found == Number )).

yields(Size) :- numlist(1, Size, List), gather(maplist(shift, List), List).

% Each shift has the rest of the recursion still to return to.
yields_deep(Size) :- numlist(1, Size, List), gather(descend(1, Size), List).

gather(Goal, Items) :-
    reset(Goal, Item, Rest),
    ( Rest == 0 -> Items = [] ; Items = [Item|Later], gather(Rest, Later) ).

descend(Level, Size) :-
    ( Level > Size -> true ; shift(Level), Next is Level + 1, descend(Next, Size), noted(Level) ).

noted(_).

resets_nested(0) :- !.
resets_nested(Size) :- Less is Size - 1, gather(( shift(Size), resets_nested(Less) ), [Size]).

% long.pl is written by scaling_tasks.py. Its predicates run often enough to become native code.
native_many(Size) :-
    consult(long), atom_concat(step, Size, Last),
    forall(between(1, 3000, Number), call(Last, Number)).
native_long(_) :- consult(long), forall(between(1, 3000, Number), once(long(Number))).
