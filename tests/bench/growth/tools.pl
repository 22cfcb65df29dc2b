% The debugging tools. long.pl is written by scaling_tasks.py.
why_deep(Size) :- numlist(1, Size, List), says(why(count(List, Size)), "deeper steps").
why_long(_) :- consult(long), says(why(long(0)), "fits(").
why_not_deep(Size) :- numlist(1, Size, List), says(why_not(count(List, 0)), "The goal fails").
tree_wide(Size) :- length(List, Size), says(search_tree(count(List, _)), "deeper than").
trace_deep(Size) :- numlist(1, Size, List), trace, count(List, Size), notrace.

says(Goal, Words) :- with_output_to(string(Text), Goal), sub_string(Text, _, _, _, Words), !.

count([], 0).
count([_|Rest], Size) :- count(Rest, Less), Size is Less + 1.

why_not_wide(Size) :-
    forall(between(1, Size, Key), assertz(row(Key))),
    says(why_not(( row(Key), Key < 0 )), "The goal fails").
why_not_long(_) :- consult(long), says(why_not(long(0)), "The goal fails").
tree_nodes(Size) :-
    Goal = ( between(1, Size, Number), count([Number], _) ),
    says(( current_output(Out), search_tree(Goal, stream(Out), [nodes(1000000)]) ), "true").

why_wrong_deep(Size) :-
    numlist(1, Size, List),
    why_wrong(miscount(List, _), [oracle(counts_right), verdict(Verdict)]),
    arg(1, Verdict, miscount([], 1)).

miscount([], 1).
miscount([_|Rest], Size) :- miscount(Rest, Less), Size is Less + 1.

counts_right(answer(_, miscount(List, Size)), Reply) :-
    ( length(List, Size) -> Reply = yes ; Reply = no ).

loop_data(Size) :- numlist(1, Size, List), says(why_not(spin(List)), "never ends").
loop_long(_) :- consult(long), says(why_not(step0(_)), "never ends").

spin(List) :- spin(List).
