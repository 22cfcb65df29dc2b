% variable_names.pl: lists of Name = Variable, and names such as _A for variables that have none.
:- module(variable_names, [name_of/3, fresh_variable_names/3]).
:- import_only.
:- use_module(variable_sets).

name_of(Variable, Names, Name) :-
    member(Name = Other, Names),
    Other == Variable,
    !.

% fresh_variable_names(+Term, +Known, -Names): names for the variables of Term that are not Known.
fresh_variable_names(Term, Known, Names) :-
    variables_beyond(Known, Term, New),
    (   New \== [],
        acyclic_term(Term)
    ->  term_singletons(Term, Singletons)
    ;   Singletons = []
    ),
    copy_term_nat(New-Singletons, Marks-Singles),
    maplist(=(single), Singles),
    name_variables(New, Marks, 0, Known, Names).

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
