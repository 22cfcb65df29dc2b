% Counting keys in a balanced tree.
work(Distinct-Most) :-
    empty_assoc(Empty),
    tally(20000, Empty, Counts),
    assoc_to_values(Counts, Values),
    length(Values, Distinct),
    max_list(Values, Most).

tally(0, Counts, Counts) :- !.
tally(Number, Before, Counts) :-
    Key is Number * Number mod 10007,
    (   get_assoc(Key, Before, Seen)
    ->  Count is Seen + 1
    ;   Count = 1
    ),
    put_assoc(Key, Before, Count, After),
    Next is Number - 1,
    tally(Next, After, Counts).
