% check_variables.pl: what a clause does with each of its variables.
%
% One pass over the clause leaves this on the variables as attributes, so that no question about a
% variable has to walk the clause again.
:- module(check_variables, [note_variables/3, occurs_before/2, has_use/2, evaluated/4]).
:- import_only.

:- use_module(check_goals).
:- use_module(check_terms).
:- use_module(goal_terms).

% The attribute is seen(First, Uses). First is the offset of the first occurrence. A use is:
%
%     evaluated                     it is a part of what arithmetic works out
%     argument(Name/Arity, Index)   it is this argument of a goal
note_variables(Module, Term, Layout) :-
    note_places(Term, Layout),
    term_variables(Term, Variables),
    findall(Number-Use,
            (   foldl(number_variable, Variables, 1, _),
                goal_in(Module, Term, Layout, call(_, Goal, _, _), _),
                use_in(Goal, Variable, Use),
                get_attr(Variable, check_variables, Number)
            ),
            Repeated),
    sort(Repeated, Uses),
    Table =.. [variables|Variables],
    maplist(note_use(Table), Uses).

number_variable(Variable, Number, Next) :-
    put_attr(Variable, check_variables, Number),
    Next is Number + 1.

note_places(Term, Layout) :-
    (   var(Term)
    ->  arg(1, Layout, From),
        ( attvar(Term) -> true ; put_attr(Term, check_variables, seen(From, [])) )
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        foldl(note_argument_places(Layout), Arguments, 1, _)
    ;   true
    ).

note_argument_places(Layout, Argument, Index, Next) :-
    (   atomic(Argument)
    ->  true
    ;   inner_layout(Index, Layout, Inner),
        note_places(Argument, Inner)
    ),
    Next is Index + 1.

use_in(Goal, Variable, evaluated) :-
    evaluated(Goal, 0-0, Variable, _),
    var(Variable).
use_in(Goal, Variable, argument(Indicator, Index)) :-
    compound(Goal),
    indicator(Goal, Indicator),
    '$arg'(Index, Goal, Variable),
    var(Variable).

note_use(Table, Number-Use) :-
    arg(Number, Table, Variable),
    get_attr(Variable, check_variables, seen(First, Uses)),
    put_attr(Variable, check_variables, seen(First, [Use|Uses])).

% Fails for a variable that is not written, such as one that a grammar rule adds.
occurs_before(Variable, Limit) :-
    get_attr(Variable, check_variables, seen(First, _)),
    First < Limit.

has_use(Variable, Use) :-
    get_attr(Variable, check_variables, seen(_, Uses)),
    member(Use, Uses).

% evaluated(+Goal, +Layout, -Part, -PartLayout): each part of what the goal works out.
evaluated(Goal, Layout, Part, PartLayout) :-
    is_arithmetic(Goal),
    ( Goal = (_ is _) -> Index = 2 ; member(Index, [1, 2]) ),
    operand(Index, Goal, Layout, Part, PartLayout).

operand(Index, Term, Layout, Part, PartLayout) :-
    '$arg'(Index, Term, Argument),
    \+ indicator(Argument, '.'/2),      % Dict.Function is a value by then.
    inner_layout(Index, Layout, Inner),
    (   Part = Argument,
        PartLayout = Inner
    ;   compound(Argument),
        Argument \= [_|_],
        Argument \= roundtoward(_, _),
        operand(_, Argument, Inner, Part, PartLayout)
    ).
