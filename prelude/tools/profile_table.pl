% profile_table.pl: the rows of call_profile/3 as a table.
:- module(profile_table, [write_profile/1]).
:- import_only.

most_rows(25).

write_profile(Rows) :-
    aggregate_all(sum(Seconds), member(row(_, _, Seconds), Rows), Total),
    most_rows(Most),
    format("~N~tCalls~14|~tSeconds~24|~tTime~30|  Predicate~n"),
    forall(limit(Most, member(row(Indicator, Calls, Seconds), Rows)),
           (   ( Total > 0 -> Share is round(100 * Seconds / Total) ; Share = 0 ),
               format("~t~D~14|~t~3f~24|~t~d%~30|  ~q~n", [Calls, Seconds, Share, Indicator])
           )),
    length(Rows, Count),
    Others is Count - Most,
    ( Others > 0 -> format("and ~D more, which call_profile/3 gives~n", [Others]) ; true ).
