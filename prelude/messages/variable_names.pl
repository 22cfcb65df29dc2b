% variable_names.pl: names, such as _A, for variables that have none in the source.
:- module(variable_names, [fresh_variable_names/3]).
:- import_only.

% fresh_variable_names(+Term, +Known, -Names): names for the variables of Term that are not Known.
fresh_variable_names(Term, Known, Names) :-
    term_variables(Known, Old),
    term_variables(Old-Term, All),
    append(Old, New, All),
    pairs_keys_values(Marked, New, Marks),
    (   New \== [],
        acyclic_term(Term)
    ->  occurrences(Term, Occurrences, []),
        append(Marked, Occurrences, Unsorted),
        keysort(Unsorted, Sorted),
        mark_singletons(Sorted)
    ;   true
    ),
    name_variables(New, Marks, 0, Known, Names).

occurrences(Term) -->
    (   { var(Term) }
    ->  [Term-occurs]
    ;   { Term = [Head|Tail] }
    ->  occurrences(Head),
        occurrences(Tail)
    ;   { compound(Term) }
    ->  { compound_name_arguments(Term, _, Arguments) },
        occurrences(Arguments)
    ;   []
    ).

% After sorting, the pair with a variable's unbound mark is followed by one for each occurrence.
mark_singletons([]).
mark_singletons([Variable-Mark|Pairs]) :-
    (   var(Mark),
        \+ ( Pairs = [_, Second-_|_], Second == Variable )
    ->  Mark = single
    ;   true
    ),
    mark_singletons(Pairs).

name_variables([], [], _, _, []).
name_variables([Variable|Variables], [Mark|Marks], Number, Known, [Name = Variable|Names]) :-
    (   Mark == single
    ->  Name = '_',
        Next = Number
    ;   unused_name(Number, Known, Name, Next)
    ),
    name_variables(Variables, Marks, Next, Known, Names).

unused_name(Number, Known, Name, Next) :-
    format(atom(Candidate), "_~W", ['$VAR'(Number), [numbervars(true)]]),
    Following is Number + 1,
    (   memberchk(Candidate = _, Known)
    ->  unused_name(Following, Known, Name, Next)
    ;   Name = Candidate,
        Next = Following
    ).
