% The rows that enter the predicates written in C. The compiler relies on their modes.

row_modes(Name/Arity, Modes) :-
    '$predicates'(system, _, Indicators),
    member(_:Name/Arity, Indicators),
    functor(Head, Name, Arity),
    '$predicate'(system:Head, modes, Text),
    split_string(Text, " ", ",", Words),
    exclude(==(""), Words, Modes).

is_mode(Word) :-
    sub_atom(Word, 0, 1, _, Mark),
    memberchk(Mark, [+, -, ?, @, :]).

:- begin_tests(builtin_rows).

test(a_row_gives_its_modes, all(Modes == [["@Term"]])) :-
    row_modes(ground/1, Modes).
test(every_row_has_one_mode_for_each_argument, all(Name/Arity == [])) :-
    row_modes(Name/Arity, Modes),
    \+ ( length(Modes, Arity), maplist(is_mode, Modes) ).

:- end_tests(builtin_rows).
