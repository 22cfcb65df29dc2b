% check_arithmetic.pl: arithmetic that cannot work, and arithmetic that is never worked out.
%
% A term such as N - 1 is also good data. It is taken for a mistake only where the rest of the
% program shows that a number is wanted.
:- module(check_arithmetic, [arithmetic_finding/3, is_calculation/1]).
:- import_only.

:- use_module(arithmetic_text).
:- use_module(check_goals).
:- use_module(check_terms).
:- use_module(check_variables).
:- use_module(goal_terms).

% A clause is clause(Module, Term, Layout, Names), as it is written.
arithmetic_finding(Start, Span, Finding) :-
    written(Start, Context, Term, Layout, Names),
    once(goal_in(Context, Term, Layout, _, _)),
    note_variables(Context, Term, Layout),
    goal_in(Context, Term, Layout, call(Module, Goal, _, Setting), GoalLayout),
    Setting \== caught,
    compound(Goal),
    once(mistake(Goal, GoalLayout, Setting, clause(Module, Term, Layout, Names), Span, Finding)).

mistake(Goal, Layout, _, clause(_, _, _, Names), Layout, changes_variable(Name, Text)) :-
    ( Goal = (Variable is Value) ; Goal = (Variable = Value), is_calculation(Value) ),
    var(Variable),
    changes(Value, Variable),
    with_names(Variable, Names, Name),
    with_names(Value, Names, Text).
mistake(Result is _, Layout, _, clause(_, _, _, Names), Layout, result_not_a_variable(Text)) :-
    compound(Result),
    with_names(Result, Names, Text).
mistake(Goal, Layout, _, clause(Module, _, _, _), Span, not_evaluable(Name/Arity)) :-
    evaluated(Goal, Layout, Part, Span),
    callable(Part),
    Part \= [_|_],
    indicator(Part, Name/Arity),
    \+ is_function(Name, Arity),
    \+ ( Arity > 0, lacks_a_library ),
    \+ ( program_goal(arithmetic_function(_)), '$own_predicate'(Module:Name/_) ).
mistake(Goal, Layout, plain, clause(_, _, _, Names), Span, unbound(Name)) :-
    evaluated(Goal, Layout, Variable, Span),
    var(Variable),
    arg(1, Layout, From),
    \+ occurs_before(Variable, From),
    with_names(Variable, Names, Name).
mistake(Goal, Layout, _, clause(_, _, _, Names), Layout, compares_terms(Name, Better, Text)) :-
    compound_name_arguments(Goal, Name, [Left, Right]),
    memberchk(Name-Better, [(=)-(=:=), (==)-(=:=), (\=)-(=\=), (\==)-(=\=)]),
    member(Number-Value, [Left-Right, Right-Left]),
    number(Number),
    is_calculation(Value),
    \+ ground(Value),
    with_names(Value, Names, Text).
mistake(Variable = Value, Layout, _, Clause, Layout, equals_for_is(Name, Text)) :-
    var(Variable),
    is_calculation(Value),
    \+ ground(Value),
    Clause = clause(_, _, _, Names),
    arg(1, Layout, From),
    term_variables(Value, Inputs),
    forall(member(Input, Inputs), occurs_before(Input, From)),
    \+ is_symbolic(Value, Clause),
    wants_number(Variable, Value, Clause),
    with_names(Variable, Names, Name),
    with_names(Value, Names, Text).
mistake(Goal, Layout, _, Clause, Span, unevaluated(Indicator, Text)) :-
    '$arg'(Index, Goal, Value),
    is_calculation(Value),
    Clause = clause(Module, _, _, Names),
    indicator(Goal, Indicator),
    (   written_clause(Indicator, Module, _, _)
    ->  \+ is_symbolic(Value, Clause),
        steps_a_number(Value, Index, Indicator, Clause),
        settled(matches_number(Module, Indicator, Index))
    ;   integer_argument(Indicator, Index),
        '$resolve'(Module:Goal, Owner),
        \+ written_clause(Indicator, Owner, _, _)
    ),
    inner_layout(Index, Layout, Span),
    with_names(Value, Names, Text).

% X is abs(X) and X is X * X are fair tests.
changes(Value, Variable) :-
    compound(Value),
    compound_name_arguments(Value, Name, [Left, Right]),
    (   Left == Variable,
        memberchk(Name, [+, -, *, /, //]),
        Step = Right
    ;   Right == Variable,
        memberchk(Name, [+, *]),
        Step = Left
    ),
    \+ contains_var(Variable, Step),
    \+ ( Step == 0, memberchk(Name, [+, -]) ),
    \+ ( Step == 1, memberchk(Name, [*, /, //]) ).

% Made only of operators of arithmetic, numbers and variables.
is_calculation(Term) :-
    compound(Term),
    compound_name_arguments(Term, Name, [Left, Right]),
    memberchk(Name, [+, -, *, /, //, mod, rem, **]),
    forall(member(Part, [Left, Right]), ( var(Part) ; number(Part) ; is_calculation(Part) )).

% The program takes such terms apart. Pairs are made with - and / in all kinds of program, so for
% those only the predicate itself counts.
is_symbolic(Value, clause(Module, Term, _, _)) :-
    functor(Value, Name, 2),
    (   clause_parts(Term, Own, _, _),
        indicator(Own, Indicator),
        settled(head_has_operator(Module, Indicator, [Name, +, *]))
    ;   memberchk(Name, [+, *]),
        settled(program_has_sums)
    ),
    !.

program_has_sums :-
    head_has_operator(_, _, [+, *]).

head_has_operator(Module, Indicator, Operators) :-
    written_clause(Indicator, Module, Head, _),
    sub_term(Part, Head),
    compound(Part),
    compound_name_arity(Part, Operator, 2),
    memberchk(Operator, Operators).

% The variable is passed to where a number is matched, or is the result of a predicate whose
% other results are numbers, or is made from what is known to be a number.
wants_number(Variable, Value, Clause) :-
    Clause = clause(Module, _, _, _),
    (   has_use(Variable, argument(Indicator, Index)),
        settled(matches_number(Module, Indicator, Index)),
        steps_a_number(Value, Index, Indicator, Clause)
    ;   \+ has_use(Variable, evaluated),
        head_argument(Clause, Variable, Indicator, Index),
        \+ settled(program_takes_expressions),
        term_variables(Value, Inputs),
        (   settled(matches_number(Module, Indicator, Index)),
            member(Earlier, Inputs),
            has_use(Earlier, argument(Indicator, Index)),
            \+ is_examined(Earlier)
        ;   \+ is_pair(Value),
            (   sub_term(Part, Value),
                float(Part)
            ;   forall(member(Input, Inputs), is_number(Input, Clause))
            )
        ),
        \+ ( member(Input, Inputs), is_given_names(Input, Clause) ),
        \+ has_value_beside(Value, Clause)
    ).

% Some goal works out, or constrains, an expression that was built elsewhere.
program_takes_expressions :-
    (   program_goal(_ is Expression)
    ;   member(Name, [#=, #\=, #<, #>, #=<, #>=]),
        compound_name_arity(Goal, Name, 2),
        program_goal(Goal),
        '$arg'(_, Goal, Expression)
    ;   program_goal({_})
    ),
    var(Expression).

% The clause asks what kind of term it is, as one does to leave out a `+ 0`.
is_examined(Variable) :-
    has_use(Variable, argument(Name/_, 1)),
    memberchk(Name, [=, ==, \=, \==, var, nonvar, number, integer, atom, atomic, compound]).

% The variable comes from an argument in which some call has names and no number.
is_given_names(Variable, clause(_, Term, _, _)) :-
    clause_parts(Term, Head, _, _),
    '$arg'(Index, Head, Argument),
    contains_var(Variable, Argument),
    indicator(Head, Indicator),
    settled(is_called_with_names(Indicator, Index)).

is_called_with_names(Indicator, Index) :-
    given_argument(Indicator, Index, Given),
    ( is_list(Given) -> Items = Given ; Items = [Given] ),
    Items \== [],
    maplist(atom, Items).

is_called_with_numbers(Indicator, Index) :-
    findall(Given, given_argument(Indicator, Index, Given), Values),
    Values \== [],
    maplist(number, Values).

given_argument(Name/Arity, Index, Given) :-
    functor(Call, Name, Arity),
    program_goal(Call),
    arg(Index, Call, Given),
    nonvar(Given).

% The clause also works out the same thing with `is`, so it wants both the value and the formula.
has_value_beside(Value, Clause) :-
    term_variables(Value, Inputs),
    forall(member(Input, Inputs), has_use(Input, evaluated)),
    clause_goal(Clause, _ is Expression),
    Expression == Value.

is_pair(Term) :-
    ( Term = _-_ ; Term = _/_ ).

% N - 1 where N is a number, or is what the same argument was in the head.
steps_a_number(Value, Index, Indicator, Clause) :-
    term_variables(Value, Inputs),
    Inputs \== [],
    (   forall(member(Input, Inputs), is_number(Input, Clause))
    ->  true
    ;   Value =.. [_, Input, Step],
        number(Step),
        head_argument(Clause, Input, Indicator, Index)
    ).

is_number(Variable, Clause) :-
    (   has_use(Variable, Use),
        (   Use = argument(Indicator, Index)
        ->  ( Indicator-Index == (is)/2-1 ; integer_argument(Indicator, Index) )
        ;   Use == evaluated
        )
    ;   head_argument(Clause, Variable, Indicator, Index),
        settled(is_called_with_numbers(Indicator, Index))
    ),
    !.

% Some clause has a number as this argument, and none has anything else but a variable.
matches_number(Module, Indicator, Index) :-
    findall(Pattern,
            ( written_clause(Indicator, Module, Head, _), arg(Index, Head, Pattern),
              nonvar(Pattern) ),
            Patterns),
    Patterns \== [],
    maplist(number, Patterns),
    \+ inspects_argument(Module, Indicator, Index).

inspects_argument(Module, Indicator, Index) :-
    written_clause(Indicator, Module, _, Start),
    written(Start, _, Term, Layout, Names),
    Clause = clause(Module, Term, Layout, Names),
    clause_parts(Term, Head, _, _),
    '$arg'(Index, Head, Variable),
    var(Variable),
    clause_goal(Clause, Goal),
    argument_is(1, Goal, Variable),
    (   indicator(Goal, Name/_),
        memberchk(Name, [=.., functor, compound, number, integer, atomic])
    ;   Goal = (_ = Pattern),
        compound(Pattern),
        term_variables(Pattern, Parts),
        \+ ( member(Part, Parts), clause_goal(Clause, Other), Other \== Goal,
             argument_is(_, Other, Part) )
    ).

clause_goal(clause(Module, Term, Layout, _), Goal) :-
    goal_in(Module, Term, Layout, call(_, Goal, _, _), _).

head_argument(clause(_, Term, _, _), Variable, Indicator, Index) :-
    clause_parts(Term, Head, _, _),
    argument_is(Index, Head, Variable),
    indicator(Head, Indicator).

argument_is(Index, Term, Variable) :-
    compound(Term),
    '$arg'(Index, Term, Argument),
    Argument == Variable.

integer_argument(Indicator, Index) :-
    memberchk(Indicator-Indexes,
              [ between/3-[1, 2, 3], numlist/3-[1, 2], length/2-[2], succ/2-[1, 2], nth0/3-[1],
                nth1/3-[1], arg/3-[1], atom_length/2-[2], sub_atom/5-[2, 3, 4] ]),
    memberchk(Index, Indexes).
