% Building atoms and strings, and taking them apart.
work(Length-Sevens) :-
    findall(Word, (between(1, 10000, Number), word(Number, Word)), Words),
    atomic_list_concat(Words, ' ', Line),
    split_string(Line, " ", "", Parts),
    foldl(add_length, Parts, 0, Length),
    aggregate_all(count, sub_atom(Line, _, _, _, '77'), Sevens).

word(Number, Word) :-
    atom_concat(item, Number, Name),
    atom_chars(Name, Characters),
    reverse(Characters, Reversed),
    atom_chars(Backwards, Reversed),
    upcase_atom(Backwards, Upper),
    format(atom(Word), "~w-~d", [Upper, Number]).

add_length(Part, Before, After) :-
    string_concat(Part, "!", Longer),
    string_length(Longer, Length),
    After is Before + Length.
