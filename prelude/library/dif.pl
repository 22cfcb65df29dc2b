% dif.pl: two terms that must never become identical.
%
% The terms are identical once every equation of their unifier holds. Each equation waits on its
% own variables, and a binding replaces it by the equations that are then left of it, so no part
% of the terms is looked at twice. The constraint counts its open equations, and fails at none.
%
% A constraint is different(Left, Right, Open), where Open is that count, or settled. The attribute
% is a list of equation(Variable, Value, Replaced, Constraint), the newest first.
:- module(dif, [dif/2]).

%!  dif(?Left, ?Right) is semidet.
%   Left and Right are different terms. If that is not yet known, any later unification that would
%   make them identical fails.
dif(Left, Right) :-
    (   unifiable(Left, Right, Unifier)
    ->  reverse(Unifier, InOrder),
        watch(InOrder, 0, different(Left, Right, 0))
    ;   true
    ).

watch([], Open, Constraint) :-
    Open > 0,
    setarg(3, Constraint, Open).
watch([Variable = Value|Unifier], Open, Constraint) :-
    Equation = equation(Variable, Value, _, Constraint),
    (   var(Value)
    ->  attach(Value, Equation)
    ;   true
    ),
    attach(Variable, Equation),
    More is Open + 1,
    watch(Unifier, More, Constraint).

attach(Variable, Equation) :-
    (   get_attr(Variable, dif, Equations)
    ->  put_attr(Variable, dif, [Equation|Equations])
    ;   put_attr(Variable, dif, [Equation])
    ).

attr_unify_hook(Equations, _) :-
    revise(Equations).

revise([]).
revise([equation(Left, Right, Replaced, Constraint)|Equations]) :-
    Constraint = different(_, _, Open),
    (   ( nonvar(Replaced) ; Open == settled )
    ->  true
    ;   unifiable(Left, Right, Unifier)
    ->  Replaced = true,
        Others is Open - 1,
        watch(Unifier, Others, Constraint)
    ;   setarg(3, Constraint, settled)
    ),
    revise(Equations).

attribute_goals(Variable) -->
    { get_attr(Variable, dif, Newest), reverse(Newest, Equations) },
    equations_goals(Equations).

equations_goals([]) --> [].
equations_goals([equation(_, _, _, Constraint)|Equations]) -->
    (   { Constraint = different(Left, Right, Open),
          Open \== settled,
          setarg(3, Constraint, settled)
        }
    ->  remainder(Left, Right)
    ;   []
    ),
    equations_goals(Equations).

remainder(Left, Right) -->
    (   { var(Left) }
    ->  [dif(Left, Right)]
    ;   { unifiable(Left, Right, Unifier) }
    ->  { foldl(add_sides, Unifier, []-[], Lefts-Rights) },
        (   { Lefts-Rights = [One]-[Other] }
        ->  []
        ;   { One =.. [f|Lefts], Other =.. [f|Rights] }
        ),
        [dif(One, Other)]
    ;   []
    ).

% Of two variables the younger is bound, but the older was written first.
add_sides(Variable = Value, Lefts-Rights, Sides) :-
    (   var(Value)
    ->  Sides = [Value|Lefts]-[Variable|Rights]
    ;   Sides = [Variable|Lefts]-[Value|Rights]
    ).
