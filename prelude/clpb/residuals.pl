% residuals.pl: the goals that say what is still required of a store's variables.
%
% Each posted formula is split into conjuncts, and each of those is written as an exclusive or of
% products. These predicates run inside findall/3, so they are free to take a store apart.
:- module(clpb_residuals, [residual_goals//1, hide_unnamed/2]).
:- import_only.

:- use_module(clpb_diagrams).
:- use_module(clpb_formulas).
:- use_module(clpb_stores).
:- use_module(variable_sets).

residual_goals(X) -->
    { get_attr(X, clpb, _-Store) },
    (   { Store = store(_, Members, _, _, Terms) }
    ->  { convlist(member_variable, Members, Found), term_variables(Found, Variables) },
        (   { '$flag_is'(clpb_residuals, bdd) }
        ->  diagram_goals(Store, Variables)
        ;   { maplist(loosen, Variables),
              foldl(conjuncts, Terms, Conjuncts, []),
              convlist(normal_form, Conjuncts, Forms),
              sort(Forms, Sorted)
            },
            foldl(sat_goal, Sorted),
            unmentioned_goals(Sorted, Variables)
        ),
        { maplist(unconstrain, Variables) }
    ;   sat_goal(X =:= X)
    ).

member_variable(_-slot(_, X, _), X) :-
    attvar(X).

loosen(X) :-
    slot(X, Slot),
    put_attr(X, clpb, Slot-none).

sat_goal(Term) -->
    { '$flag_is'(clpb_monotonic, true) -> wrapped(Term, Shown) ; Shown = Term },
    [clpb:sat(Shown)].

wrapped(Term, Wrapped) :-
    (   var(Term)
    ->  Wrapped = v(Term)
    ;   Term =.. [Name|Parts],
        maplist(wrapped, Parts, WrappedParts),
        Wrapped =.. [Name|WrappedParts]
    ).

unmentioned_goals(Shown, Variables) -->
    { variables_beyond(Shown, Variables, Others) },
    foldl(boolean_goal, Others).

boolean_goal(X) -->
    sat_goal(X =:= X).

conjuncts(Term) -->
    (   { var(Term) }
    ->  [Term]
    ;   { Term = A * B }
    ->  conjuncts(A),
        conjuncts(B)
    ;   { Term = *(Terms) }
    ->  foldl(conjuncts, Terms)
    ;   { Term = A + B, conjuncts(A, As, []), conjuncts(B, Bs, []), are_few(As, Bs) }
    ->  foldl(disjunctions(Bs), As)
    ;   [Term]
    ).

% Multiplying out a long sum of products would take exponential time.
are_few(As, Bs) :-
    length(As, Left),
    length(Bs, Right),
    Left * Right =< 64.

disjunctions(Bs, A) --> foldl(disjunction(A), Bs).

disjunction(A, B) --> [A + B].

% normal_form(+Term, -Form): fails if Term is always true.
normal_form(Term, Form) :-
    checked_formula(Term, Formula),
    load(Formula, [], Problem, _, Root),
    diagram_form(Problem, Root, Form).

diagram_form(Problem, Root, Form) :-
    \+ arg(1, Root, 1),
    problem_table(Problem, Table),
    problem_members(Problem, Members),
    list_to_assoc(Members, Slots),
    findall(Sorted, ( product(Root, Table, Slots, Keys), msort(Keys, Sorted) ), Found),
    msort(Found, Products),
    (   Products = [[], [Key], Next|Rest], integer(Key)
    ->  Form = (X =:= Sum), factor(Slots, Key, X), sum([Next|Rest], Slots, Sum)
    ;   Products = [[Key], Next|Rest], integer(Key)
    ->  Form = (X =\= Sum), factor(Slots, Key, X), sum([Next|Rest], Slots, Sum)
    ;   sum(Products, Slots, Form)
    ).

% A node is Low # X*(Low # High). A factor's key is its level, or the atom, so atoms sort last.
product(node(Number, Level, Low, High), Table, Slots, Keys) :-
    (   Number < 2
    ->  Number == 1,
        Keys = []
    ;   product(Low, Table, Slots, Keys)
    ;   get_assoc(Level, Slots, slot(_, X, _)),
        ( var(X) -> Keys = [Level|Rest] ; Keys = [X|Rest] ),
        combine(xor, Low, High, Table, Difference),
        product(Difference, Table, Slots, Rest)
    ).

factor(Slots, Key, X) :-
    ( integer(Key) -> get_assoc(Key, Slots, slot(_, X, _)) ; X = Key ).

sum(Products, Slots, Sum) :-
    maplist(product_term(Slots), Products, [First|Terms]),
    foldl(joined(#), Terms, First, Sum).

product_term(Slots, Keys, Term) :-
    maplist(factor(Slots), Keys, Factors),
    ( Factors = [First|Others] -> foldl(joined(*), Others, First, Term) ; Term = 1 ).

joined(Name, Right, Left, Term) :-
    Term =.. [Name, Left, Right].

% With the flag clpb_residuals set to bdd, each node is a goal.
diagram_goals(Store, Variables, Goals, Rest) :-
    load(formula(1, [], [], []), [Store], Problem, _, Root),
    problem_members(Problem, Members),
    list_to_assoc(Members, Slots),
    empty_assoc(None),
    node_goals(Root, Slots, _, None-1, _, Nodes, []),
    append(Nodes, Others, Goals),
    unmentioned_goals(Nodes, Variables, Others, Rest).

node_goals(node(Number, Level, Low, High), Slots, Name, Seen-Count, After) -->
    (   { nth0(Number, [false, true], Name) ; get_assoc(Number, Seen, Name) }
    ->  { After = Seen-Count }
    ;   { get_assoc(Level, Slots, slot(_, X, _)), Position is Level - 1 },
        [Name-(v(X, Position) -> Then ; Else)],
        node_goals(Low, Slots, Else, Seen-Count, Between),
        node_goals(High, Slots, Then, Between, Below-Own),
        { Name = node(Own), Next is Own + 1, put_assoc(Number, Below, Name, All), After = All-Next }
    ).

% hide_unnamed(+Named, +Constrained): an answer speaks only of the variables of the query. Any that
% another kind of constraint mentions stays as well.
hide_unnamed(Named, Constrained) :-
    variables_beyond(Named, Constrained, Unnamed),
    include(is_only_boolean, Unnamed, Hidden),
    sort(Hidden, Sorted),
    maplist(hide(Sorted), Hidden).

is_only_boolean(X) :-
    get_attrs(X, att(clpb, _, [])).

hide(Hidden, X) :-
    (   get_attr(X, clpb, _-Store),
        Store \== none
    ->  load(formula(1, [], [], []), [Store], Problem, _, Root),
        problem_table(Problem, Table),
        problem_members(Problem, Members),
        convlist(member_variable, Members, Variables),
        sort(Variables, Sorted),
        ord_intersection(Sorted, Hidden, Gone),
        level_bits(Gone, Levels),
        quantify(or, Levels, Root, Table, Visible),
        ( diagram_form(Problem, Visible, Form) -> Terms = [Form] ; Terms = [] ),
        maplist(unconstrain, Gone),
        include(is_still_own, Members, Kept),
        table_size(Table, Size),
        attach(Kept, store(live, Kept, Visible, Size, Terms))
    ;   unconstrain(X)
    ).

is_still_own(_-Slot) :-
    is_own(Slot).
