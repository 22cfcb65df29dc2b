% freeze.pl: a goal that waits for a variable. The attribute is Module:Goal, or both(First, Second).
:- module(freeze, [freeze/2]).

%!  freeze(?Variable, :Goal) is nondet.
%   Runs Goal as soon as Variable is bound, which may be now.
:- meta_predicate freeze(?, 0).
freeze(Variable, Goal) :-
    (   var(Variable)
    ->  strip_module(Goal, Module, Plain),
        add_goals(Variable, Module:Plain)
    ;   call(Goal)
    ).

add_goals(Variable, Goals) :-
    (   get_attr(Variable, freeze, Earlier)
    ->  put_attr(Variable, freeze, both(Earlier, Goals))
    ;   put_attr(Variable, freeze, Goals)
    ).

attr_unify_hook(Goals, Value) :-
    (   var(Value)
    ->  add_goals(Value, Goals)
    ;   run(Goals)
    ).

run(both(First, Second)) :-
    run(First),
    run(Second).
run(Module:Goal) :-
    call(Module:Goal).

attribute_goals(Variable) -->
    { get_attr(Variable, freeze, Goals) },
    waiting(Goals, Variable).

waiting(both(First, Second), Variable) -->
    waiting(First, Variable),
    waiting(Second, Variable).
waiting(Module:Goal, Variable) -->
    [freeze(Variable, Module:Goal)].
