% aggregate.pl: counting, summing and picking the best among the answers of a goal.
%
% A count, a sum or an extreme is kept in one term that survives backtracking, so it needs no list
% of the answers. Any other template collects a row of values for each answer, and reduces each
% column.
:- module(aggregate, [aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foreach/2]).

:- meta_predicate
    aggregate_all(?, 0, -), aggregate_all(?, ?, 0, -), aggregate(?, ^, -), aggregate(?, ?, ^, -),
    foreach(0, 0).

%!  aggregate_all(+Template, :Goal, -Result) is semidet.
%   Result sums up all the answers of Goal. Template is count, sum(X), bag(X), set(X), max(X),
%   min(X), max(X, Witness), min(X, Witness), or a term with several of these as its arguments.
%   With no answers, max and min fail.
%       ?- aggregate_all(max(Age, Name), member(Name-Age, [ann-31, bob-45]), Oldest).
%       Oldest = max(45, bob).
aggregate_all(Template, Goal, Result) :-
    must_be(nonvar, Template),
    all(Template, Goal, Value),
    Result = Value.

all(count, Goal, Count) :-
    !,
    all(sum(1), Goal, Count).
all(sum(Term), Goal, Sum) :-
    !,
    functor(State, sum, 1),
    nb_setarg(1, State, 0),
    (   call(Goal),
        arg(1, State, Earlier),
        Later is Earlier + Term,
        nb_setarg(1, State, Later),
        fail
    ;   arg(1, State, Sum)
    ).
all(bag(Term), Goal, Bag) :-
    !,
    findall(Term, Goal, Bag).
all(set(Term), Goal, Set) :-
    !,
    findall(Term, Goal, Bag),
    sort(Bag, Set).
all(Template, Goal, Best) :-
    operation(Template, Operation, Term),
    !,
    functor(State, best, 1),
    (   call(Goal),
        arg(1, State, Earlier),
        (   var(Earlier)
        ->  first(Operation, Term, Later)
        ;   step(Operation, Term, Earlier, Later),
            Later \== Earlier
        ),
        nb_setarg(1, State, Later),
        fail
    ;   arg(1, State, Best),
        nonvar(Best)
    ).
all(Template, Goal, Result) :-
    plan(Template, Operation, Row),
    findall(Row, Goal, Rows),
    reduce(Operation, Rows, Result).

%!  aggregate_all(+Template, +Discriminator, :Goal, -Result) is semidet.
%   As aggregate_all/3, over the answers that differ in Discriminator or in Template.
aggregate_all(Template, Discriminator, Goal, Result) :-
    plan(Template, Operation, Row),
    findall(Discriminator-Row, Goal, Pairs),
    sort(Pairs, Sorted),
    reduce_pairs(Operation, Sorted, Result).

%!  aggregate(+Template, :Goal, -Result) is nondet.
%   As aggregate_all/3, with one Result for each value of Goal's free variables, as in bagof/3.
aggregate(Template, Goal, Result) :-
    plan(Template, Operation, Row),
    bagof(Row, Goal, Rows),
    reduce(Operation, Rows, Value),
    Result = Value.

%!  aggregate(+Template, +Discriminator, :Goal, -Result) is nondet.
%   As aggregate/3, over the answers that differ in Discriminator or in Template.
aggregate(Template, Discriminator, Goal, Result) :-
    plan(Template, Operation, Row),
    setof(Discriminator-Row, Goal, Pairs),
    reduce_pairs(Operation, Pairs, Result).

% plan(+Template, -Operation, -Row): Row is what to collect from each answer.
plan(Template, Operation, Row) :-
    must_be(nonvar, Template),
    (   operation(Template, Operation, Row)
    ->  true
    ;   compound(Template)
    ->  Template =.. [Name|Templates],
        maplist(plan_column, Templates, Operations, Row),
        Operation = columns(Name, Operations)
    ;   domain_error(aggregate_template, Template)
    ).

plan_column(Template, Operation, Term) :-
    must_be(nonvar, Template),
    (   operation(Template, Operation, Term)
    ->  true
    ;   domain_error(aggregate_template, Template)
    ).

operation(count, count, 1).
operation(sum(Term), sum, Term).
operation(bag(Term), bag, Term).
operation(set(Term), set, Term).
operation(max(Term), max, Term).
operation(min(Term), min, Term).
operation(max(Term, Witness), max_witness, max(Term, Witness)).
operation(min(Term, Witness), min_witness, min(Term, Witness)).

reduce_pairs(Operation, Pairs, Result) :-
    maplist(arg(2), Pairs, Rows),
    reduce(Operation, Rows, Value),
    Result = Value.

reduce(count, Rows, Count) :- !, length(Rows, Count).
reduce(sum, Rows, Sum) :- !, sum_list(Rows, Sum).
reduce(bag, Rows, Rows) :- !.
reduce(set, Rows, Set) :- !, sort(Rows, Set).
reduce(columns(Name, Operations), Rows, Result) :-
    !,
    reduce_columns(Operations, Rows, Values),
    Result =.. [Name|Values].
reduce(Operation, [Row|Rows], Best) :-
    first(Operation, Row, First),
    foldl(step(Operation), Rows, First, Best).

reduce_columns([], _, []).
reduce_columns([Operation|Operations], Rows, [Value|Values]) :-
    maplist(split_row, Rows, Column, Rests),
    reduce(Operation, Column, Value),
    reduce_columns(Operations, Rests, Values).

split_row([First|Rest], First, Rest).

first(max, Term, Value) :- Value is Term.
first(min, Term, Value) :- Value is Term.
first(max_witness, max(Term, Witness), max(Value, Witness)) :- Value is Term.
first(min_witness, min(Term, Witness), min(Value, Witness)) :- Value is Term.

step(max, Term, Earlier, Later) :- Later is max(Earlier, Term).
step(min, Term, Earlier, Later) :- Later is min(Earlier, Term).
step(max_witness, max(Term, Witness), max(Best, Holder), Later) :-
    Value is Term,
    ( Value > Best -> Later = max(Value, Witness) ; Later = max(Best, Holder) ).
step(min_witness, min(Term, Witness), min(Best, Holder), Later) :-
    Value is Term,
    ( Value < Best -> Later = min(Value, Witness) ; Later = min(Best, Holder) ).

%!  foreach(:Generator, :Goal) is nondet.
%   Goal holds for every answer of Generator. Unlike forall/2, it keeps the bindings of the
%   variables that only Goal has.
foreach(Generator, Goal) :-
    term_variables(Generator, Own),
    term_variables(Own-Goal, All),
    append(Own, Shared, All),
    findall(Shared-Goal, Generator, Instances),
    prove_each(Instances, Shared).

prove_each([], _).
prove_each([Shared-Goal|Instances], Shared) :-
    call(Goal),
    prove_each(Instances, Shared).
