% The rows that declare the predicates written in C, as help/1 shows them.

row_modes(Name/Arity, Modes) :-
    manual:manual_entry(Name/Arity, builtin, Line, _),
    atom_length(Name, Length),
    sub_string(Line, Length, _, 0, Arguments),
    ( Arguments == "" -> Modes = [] ; split_string(Arguments, ",", "() ", Modes) ).

is_mode(Text) :-
    string_chars(Text, [Mark, Initial|_]),
    memberchk(Mark, [+, -, ?, @, :]),
    char_type(Initial, upper).

:- begin_tests(builtin_rows).

test(a_row_gives_its_modes, all(Modes == [["@Term"]])) :-
    row_modes(var/1, Modes).
test(every_row_has_one_mode_for_each_argument, all(Name/Arity == [])) :-
    row_modes(Name/Arity, Modes),
    \+ ( length(Modes, Arity), maplist(is_mode, Modes) ).

:- end_tests(builtin_rows).
