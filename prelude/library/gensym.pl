% gensym.pl: making atoms that have not been made before.
:- module(gensym, [gensym/2, reset_gensym/0, reset_gensym/1]).

:- dynamic last_number/2.

%!  gensym(+Base, -Atom) is det.
%   Atom is Base followed by 1, and then by 2 at the next call, and so on.
gensym(Base, Atom) :-
    atom_concat(Base, '', Key),
    '$hold',
    ( retract(last_number(Key, Last)) -> Number is Last + 1 ; Number = 1 ),
    assertz(last_number(Key, Number)),
    '$lift',
    atomic_list_concat([Key, Number], Atom).

%!  reset_gensym is det.
%!  reset_gensym(+Base) is det.
%   Makes gensym/2 count from 1 again, for every base or for this one.
reset_gensym :-
    retractall(last_number(_, _)).

reset_gensym(Base) :-
    atom_concat(Base, '', Key),
    retractall(last_number(Key, _)).
