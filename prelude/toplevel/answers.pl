% answers.pl: the text of one answer, as SWI-Prolog's toplevel prints it.
%
% Variables with equal values are chained on one line, as in `X = Y, Y = 1`. An unbound variable
% goes by the last name that the query has for it. Any other is `_`, or `_A`, `_B`... if it
% occurs twice. A cycle is cut, and closed by a name: `X = f(X)`. The goals that still
% wait on the variables come next, and last the condition of an answer that is undefined.
:- module(answers, [answer_text/4]).
:- import_only.

:- use_module(goal_terms).
:- use_module(variable_names).

% answer_text(+Bindings, +Condition, +Layout, -Text): Bindings are Name = Value. Layout is lines
% or one_line.
answer_text(Constrained, Condition, Layout, Text) :-
    ( Condition == true -> Conditions = [] ; Conditions = [Condition] ),
    '$answer_goals'(Constrained-Conditions, Bindings-Copies, Waiting),
    append(Waiting, Copies, Goals),
    chains(Bindings, Chains),
    foldl(name_unbound, Chains, [], Unbound),
    maplist(goal_chain, Goals, GoalChains),
    append(Chains, GoalChains, AllChains),
    cut_cycles(AllChains, Equations, Unbound, Known),
    exclude(says_nothing, Equations, Shown),
    findall(Name = _, member(Name = _, Bindings), Taken),
    append(Known, Taken, Reserved),
    fresh_variable_names(Shown, Reserved, Fresh),
    append(Known, Fresh, Names),
    with_output_to(string(Text), write_equations(Shown, Layout, Names)).

% A goal is shown as the value of no name, and as the user would type it.
goal_chain(Goal, []-Typed) :-
    (   nonvar(Goal),
        Goal = Module:Plain,
        atom(Module),
        callable(Plain),
        '$resolve'(Module:Plain, Owner),
        '$resolve'(user:Plain, Owner)
    ->  goal_chain(Plain, []-Typed)
    ;   compound(Goal),
        goal_specifiers(user:Goal, Kinds)
    ->  Goal =.. [Name|Arguments],
        maplist(typed_argument, Kinds, Arguments, TypedArguments),
        Typed =.. [Name|TypedArguments]
    ;   Typed = Goal
    ).

typed_argument(Kind, Argument, Typed) :-
    (   integer(Kind),
        subsumes_term(user:_, Argument)
    ->  Argument = user:Typed
    ;   Typed = Argument
    ).

% A chain is Names-Value.
chains([], []).
chains([Name = Value|Bindings], [[Name|Names]-Value|Chains]) :-
    same_value(Bindings, Value, Names, Others),
    chains(Others, Chains).

same_value([], _, [], []).
same_value([Name = Value|Bindings], Wanted, Names, Others) :-
    (   Value == Wanted
    ->  Names = [Name|Rest],
        same_value(Bindings, Wanted, Rest, Others)
    ;   Others = [Name = Value|Rest],
        same_value(Bindings, Wanted, Names, Rest)
    ).

name_unbound(Chain-Value, Names, More) :-
    (   var(Value)
    ->  last(Chain, Name),
        More = [Name = Value|Names]
    ;   More = Names
    ).

says_nothing(equation([_], [], [])).

% An equation is equation(Chain, Values, Where). Values is [] for an unbound variable and
% otherwise [Value]. Where are the Variable = Term that define the cycles first met in Value.
cut_cycles(Chains, Equations, Names, MoreNames) :-
    pairs_keys_values(Chains, Keys, Values),
    '$cycles'(Values, Found),
    (   length(Found, Count),
        between(1, 100, Count)  % Naming takes quadratic time: leave a tangle to the writer.
    ->  maplist(cycle_cut, Found, Cuts),
        maplist(skeleton(Cuts), Values, Skeletons),
        maplist(cycle_skeleton(Cuts), Found, Cuts, Cycles)
    ;   Skeletons = Values,
        Cycles = []
    ),
    equations(Keys, Skeletons, Cycles, Cycles, 1, Equations, Names, MoreNames).

cycle_cut(Head = _, Head-_Variable).

cycle_skeleton(Cuts, _ = Body, _-Variable, Variable = Skeleton) :-
    skeleton(Cuts, Body, Skeleton).

skeleton(Cuts, Term, Skeleton) :-
    (   \+ compound(Term)
    ->  Skeleton = Term
    ;   member(Head-Variable, Cuts),
        same_term(Head, Term)
    ->  Skeleton = Variable
    ;   compound_name_arguments(Term, Name, Arguments),
        maplist(skeleton(Cuts), Arguments, Skeletons),
        compound_name_arguments(Skeleton, Name, Skeletons)
    ).

equations([], [], _, _, _, [], Names, Names).
equations([Chain|Chains], [Skeleton|Skeletons], Cycles, Unmet, Number,
          [equation(Chain, Values, Where)|Equations], Names, MoreNames) :-
    (   nonvar(Skeleton)
    ->  Values = [Skeleton]
    ;   select_cycle(Skeleton, Cycles, Value, _)
    ->  Values = [Value]
    ;   Values = []
    ),
    (   select_cycle(Skeleton, Unmet, _, Others),
        last(Chain, Name)
    ->  Named = [Name = Skeleton|Names]
    ;   Others = Unmet,
        Named = Names
    ),
    reached_cycles(Values, Others, Where, Left),
    foldl(name_cycle, Where, Number-Named, Next-AllNamed),
    equations(Chains, Skeletons, Cycles, Left, Next, Equations, AllNamed, MoreNames).

select_cycle(Variable, Cycles, Value, Others) :-
    select(Candidate = Value, Cycles, Others),
    Candidate == Variable,
    !.

reached_cycles(Terms, Unmet, Where, Left) :-
    (   Unmet \== [],
        term_variables(Terms, Variables),
        member(Variable, Variables),
        select_cycle(Variable, Unmet, Value, Others)
    ->  Where = [Variable = Value|Rest],
        reached_cycles([Value|Terms], Others, Rest, Left)
    ;   Where = [],
        Left = Unmet
    ).

name_cycle(Variable = _, Number-Names, Next-[Name = Variable|Names]) :-
    atomic_list_concat(['_S', Number], Name),
    Next is Number + 1.

write_equations([], _, _) :-
    write(true).
write_equations([equation(Chain, Values, Where)|Equations], Layout, Names) :-
    write_chain(Chain, Values, Names),
    foldl(write_cycle(Layout, Names), Where, ", % where\n    ", _),
    (   Equations == []
    ->  true
    ;   (   Layout == lines
        ->  write(",\n")
        ;   write(", ")
        ),
        write_equations(Equations, Layout, Names)
    ).

write_chain([], Goals, Names) :-
    forall(member(Goal, Goals), write_operand(Goal, 999, Names)).
write_chain([Name], [Value], Names) :-
    format("~w = ", [Name]),
    write_value(Value, Names).
write_chain([Name, Next|Chain], Values, Names) :-
    format("~w = ~w", [Name, Next]),
    (   Chain-Values == []-[]
    ->  true
    ;   write(", "),
        write_chain([Next|Chain], Values, Names)
    ).

write_cycle(Layout, Names, Variable = Value, Separator, ",\n    ") :-
    (   Layout == lines
    ->  write(Separator)
    ;   write(", ")
    ),
    write_value(Variable, Names),
    write(" = "),
    write_value(Value, Names).

write_value(Value, Names) :-
    (   atom(Value),
        current_op(_, _, user:Value)
    ->  format("(~q)", [Value])
    ;   write_operand(Value, 699, Names)
    ).

write_operand(Term, Priority, Names) :-
    write_term(Term, [ quoted(true), numbervars(true), portray(true), priority(Priority),
                       spacing(next_argument), variable_names(Names)
                     ]).
