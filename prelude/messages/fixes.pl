% fixes.pl: which repairs of a syntax error an editor may make as they stand.
%
% The others only get the parser past the mistake, as by putting `x` for a missing term.
:- module(fixes, [repair_fix/5]).
:- import_only.

% repair_fix(+Mistake, +Edits, +Text, -From-To, -Replacement)
repair_fix(Mistake, [From-To-New], Text, From-To, Replacement) :-
    functor(Mistake, Name, _),
    memberchk(Name, [ missing_stop, not_a_stop, stop_for_comma, early_stop, stop_without_space,
                      missing_comma, missing_neck, doubled, stray, swapped, unclosed, unopened,
                      missing_opener, mismatched, second_bar, space_before_bracket, capital,
                      bare_fraction, glued, habit ]),
    % A repair has spaces around it, lest it join its neighbours. They are kept only if it would.
    split_string(New, "", " ", [Core]),
    Previous is max(0, From - 1),
    (   sub_atom(New, 0, 1, _, ' '),
        sub_atom(Text, Previous, 1, _, Left),
        char_type(Left, graph),
        \+ ( memberchk(Core, [".", ""]), \+ char_type(Left, prolog_symbol), Name \== stray )
    ->  Before = " "
    ;   Before = ""
    ),
    (   sub_atom(New, _, 1, 0, ' '),
        Core \== "",
        sub_atom(Text, To, 1, _, Right),
        char_type(Right, graph)
    ->  After = " "
    ;   After = ""
    ),
    atomics_to_string([Before, Core, After], Replacement).
