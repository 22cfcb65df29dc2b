% simplex.pl: linear programs as values, solved by library(clpq).
%
% A state is program(Rows, Integral), with the newest row(Name, Left, Relation, Right) first, or
% solved(Sign, Objective, Program, Optimum, Values). Its variables are ground terms, and none is
% negative. Sign is 1 for the least value and -1 for the greatest.
:- module(simplex,
          [ gen_state/1, constraint/3, constraint/4, constraint_add/4, maximize/3, minimize/3,
            objective/2, variable_value/3, shadow_price/3, transportation/4, assignment/2
          ]).
:- library(simplex).
:- import_only.

:- use_module(clpq).

%!  gen_state(-State) is det.
%   State is a linear program with no constraints.
gen_state(program([], [])).

%!  constraint(+Constraint, +State0, -State) is det.
%   Adds integral(Variable), or a list of Coefficient*Variable that is =, =< or >= to a number.
constraint(Constraint, State0, State) :-
    add_constraint(Constraint, unnamed, State0, State).

%!  constraint(+Name, +Constraint, +State0, -State) is det.
%   Like constraint/3, with a Name for constraint_add/4 and shadow_price/3.
constraint(Name, Constraint, State0, State) :-
    must_be(ground, Name),
    add_constraint(Constraint, named(Name), State0, State).

add_constraint(Constraint, Name, State0, State) :-
    must_be(ground, Constraint),
    program(State0, program(Rows, Integral)),
    (   Constraint = integral(Variable)
    ->  State = program(Rows, [Variable|Integral])
    ;   Constraint =.. [Relation, Terms, Number],
        memberchk(Relation, [=, =<, >=])
    ->  terms(Terms, Left),
        Right is rationalize(Number),
        State = program([row(Name, Left, Relation, Right)|Rows], Integral)
    ;   domain_error(simplex_constraint, Constraint)
    ).

program(State, Program) :-
    must_be(nonvar, State),
    (   State = program(_, _)
    ->  Program = State
    ;   solution(State, solved(_, _, Program, _, _))
    ).

solution(State, Solved) :-
    must_be(nonvar, State),
    ( State = solved(_, _, _, _, _) -> Solved = State ; type_error(solved_state, State) ).

terms(Terms, Pairs) :-
    must_be(list(ground), Terms),
    maplist(term, Terms, Pairs).

term(Term, Variable-Coefficient) :-
    (   Term = Number * Variable
    ->  Coefficient is rationalize(Number)
    ;   Variable-Coefficient = Term-1
    ).

%!  constraint_add(+Name, +Terms, +State0, -State) is det.
%   Adds the list Terms to the left side of the constraint called Name.
constraint_add(Name, Terms, State0, program(Rows, Integral)) :-
    program(State0, program(Rows0, Integral)),
    terms(Terms, Added),
    (   select(row(named(Name), Old, Relation, Right), Rows0,
               row(named(Name), New, Relation, Right), Rows)
    ->  append(Old, Added, New)
    ;   existence_error(constraint, Name)
    ).

%!  maximize(+Objective, +State0, -State) is semidet.
%   State is solved for the greatest sum of Objective, a list of Coefficient*Variable.
maximize(Objective, State0, State) :- solve(-1, Objective, State0, State).

%!  minimize(+Objective, +State0, -State) is semidet.
%   State is solved for the least sum of Objective, a list of Coefficient*Variable.
minimize(Objective, State0, State) :- solve(1, Objective, State0, State).

solve(Sign, Terms, State, solved(Sign, Objective, Program, Optimum, Values)) :-
    program(State, Program),
    terms(Terms, Objective),
    findall(Least-Found, least(Sign, Objective, Program, Least, Found), [Least-Values]),
    Optimum is Sign * Least.

least(Sign, Objective, program(Rows, Integral), Least, Values) :-
    findall(Name-_,
            (   ( Left = Objective ; member(row(_, Left, _, _), Rows) ), member(Name-_, Left)
            ;   member(Name, Integral)
            ),
            Mentions),
    sort(1, @<, Mentions, Pairs),
    list_to_assoc(Pairs, Variables),
    pairs_keys_values(Pairs, Names, Vector),
    maplist(not_negative, Vector),
    maplist(post_row(Variables), Rows),
    foldl(add_term(Variables), Objective, 0, Sum),
    (   Integral == []
    ->  true
    ;   maplist(variable(Variables), Integral, Integers),
        bb_inf(Integers, Sign * Sum, _, Integers)
    ),
    inf(Sign * Sum, Least, Vector, Vertex),
    pairs_keys_values(Solution, Names, Vertex),
    list_to_assoc(Solution, Values).

not_negative(Variable) :- {Variable >= 0}.

variable(Variables, Name, Variable) :- get_assoc(Name, Variables, Variable).

add_term(Variables, Name-Coefficient, Sum, Sum + Coefficient * Variable) :-
    get_assoc(Name, Variables, Variable).

post_row(Variables, row(_, Left, Relation, Right)) :-
    foldl(add_term(Variables), Left, 0, Sum),
    Constraint =.. [Relation, Sum, Right],
    {Constraint}.

%!  objective(+State, -Value) is det.
%   Value is the optimum of a solved State.
objective(State, Value) :- solution(State, solved(_, _, _, Value, _)).

%!  variable_value(+State, +Variable, -Value) is det.
%   Value is that of Variable in a solved State, or 0 if the program does not mention it.
variable_value(State, Variable, Value) :-
    solution(State, solved(_, _, _, _, Values)),
    must_be(ground, Variable),
    ( get_assoc(Variable, Values, Found) -> Value = Found ; Value = 0 ).

%!  shadow_price(+State, +Name, -Price) is semidet.
%   Price is how fast the optimum grows with the right side of constraint Name, integral/1 aside.
shadow_price(State, Name, Price) :-
    solution(State, solved(Sign, Objective, program(Rows, _), _, _)),
    findall(Value, dual_value(Sign, Objective, Rows, Name, Value), [Found]),
    Price is Sign * Found.

% The dual program has a variable for each row, and a constraint for each variable.
dual_value(Sign, Objective, Rows, Name, Value) :-
    foldl(dual_row, Rows, Duals, 0-Uses, Worth-Costs),
    findall(Variable-(-Sign * Cost), member(Variable-Cost, Objective), Costs),
    keysort(Uses, Sorted),
    group_pairs_by_key(Sorted, Columns),
    maplist(dual_column, Columns),
    ( memberchk(named(Name)-Dual, Duals) -> true ; existence_error(constraint, Name) ),
    sup(Worth, _, [Dual], [Value]).

dual_row(row(Name, Left, Relation, Right), Name-Dual, Worth-Uses, (Worth + Right * Dual)-Rest) :-
    ( Relation == (=) -> true ; Constraint =.. [Relation, Dual, 0], {Constraint} ),
    foldl(dual_use(Dual), Left, Uses, Rest).

dual_use(Dual, Variable-Coefficient, [Variable-(Coefficient * Dual)|Rest], Rest).

dual_column(_-Terms) :-
    foldl(added, Terms, 0, Sum),
    {Sum =< 0}.

added(Term, Sum, Sum + Term).

%!  transportation(+Supplies, +Demands, +Costs, -Plan) is semidet.
%   Plan is the cheapest matrix of amounts whose rows add up to Supplies, and columns to Demands.
transportation(Supplies, Demands, Costs, Plan) :-
    maplist(must_be(list(nonneg)), [Supplies, Demands]),
    must_be(list(list(number)), Costs),
    findall(Amounts, cheapest_plan(Supplies, Demands, Costs, Amounts), [Plan]).

% Every vertex of such a problem is integral, so it needs no branching.
cheapest_plan(Supplies, Demands, Costs, Plan) :-
    maplist(same_length, Costs, Rows),
    append(Rows, Amounts),
    maplist(not_negative, Amounts),
    maplist(adds_up_to, Rows, Supplies),
    foldl(column_adds_up, Demands, Rows, Left),
    maplist(==([]), Left),
    append(Costs, Prices),
    foldl(add_cost, Prices, Amounts, 0, Total),
    inf(Total, _, Amounts, Vertex),
    maplist(same_length, Costs, Plan),
    append(Plan, Vertex).

adds_up_to(Amounts, Total) :-
    foldl(added, Amounts, 0, Sum),
    {Sum = Total}.

column_adds_up(Demand, Rows, Rests) :-
    maplist(first_and_rest, Rows, Column, Rests),
    adds_up_to(Column, Demand).

first_and_rest([First|Rest], First, Rest).

add_cost(Price, Amount, Sum, Sum + Price * Amount).

%!  assignment(+Costs, -Assignment) is semidet.
%   Assignment is the cheapest matrix of 0 and 1 that has one 1 in each row and in each column.
assignment(Costs, Assignment) :-
    must_be(list, Costs),
    findall(1, member(_, Costs), Ones),
    transportation(Ones, Ones, Costs, Assignment).
