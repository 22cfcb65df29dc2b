% zebra.pl: who owns the zebra, and who drinks water?
%
% Five houses stand in a row, each house(Colour, Nationality, Pet, Drink, Sport). The row starts as
% five unknowns. Each clue fills in a little by unification, and a clash makes Prolog backtrack.
%
%     ?- owner(zebra, Who).
%     ?- main.

street(Houses) :-
    length(Houses, 5),
    Houses = [house(_, norwegian, _, _, _), _, house(_, _, _, milk, _), _, _],
    member(house(red, english, _, _, _), Houses),
    member(house(_, spanish, dog, _, _), Houses),
    member(house(green, _, _, coffee, _), Houses),
    member(house(_, ukrainian, _, tea, _), Houses),
    nextto(house(ivory, _, _, _, _), house(green, _, _, _, _), Houses),
    member(house(_, _, snails, _, tennis), Houses),
    member(house(yellow, _, _, _, chess), Houses),
    neighbours(house(_, _, _, _, rugby), house(_, _, fox, _, _), Houses),
    neighbours(house(_, _, _, _, chess), house(_, _, horse, _, _), Houses),
    member(house(_, _, _, juice, judo), Houses),
    member(house(_, japanese, _, _, golf), Houses),
    neighbours(house(_, norwegian, _, _, _), house(blue, _, _, _, _), Houses),
    member(house(_, _, zebra, _, _), Houses),   % No clue mentions these two.
    member(house(_, _, _, water, _), Houses).

% nextto/3 puts its first argument on the left, so neighbours need it both ways round.
neighbours(A, B, Houses) :- nextto(A, B, Houses).
neighbours(A, B, Houses) :- nextto(B, A, Houses).

owner(Pet, Who) :-
    street(Houses),
    member(house(_, Who, Pet, _, _), Houses).

main :-
    forall(street(Houses), maplist(print_house, Houses)),
    forall(owner(zebra, Who), format("The ~w resident owns the zebra.~n", [Who])).

print_house(House) :-
    House =.. [house|Columns],
    format("~w~t~8|~w~t~11+~w~t~8+~w~t~8+~w~n", Columns).
