% stores.pl: the constraints on a group of connected variables.
%
%     store(State, Members, Root, Size, Terms)
%
% Members are Level-Slot pairs, Root is the diagram, Size bounds the numbers of its nodes, and Terms
% are the formulas that were posted, for answers to show. A new constraint or a binding replaces the
% stores that it touches by one new store, and each old State goes from `live` to `spent`.
%
% A member may have been bound since. If to 0 or 1, that is put in when the diagram is next copied.
% If to anything else, its level is equated with that and then quantified away.
:- module(clpb_stores,
          [ post/2, unified/2, consider/4, load/5, problem_table/2, problem_members/2,
            is_satisfiable/2, restricted/4, is_own/1, attach/2, unconstrain/1
          ]).
:- import_only.

:- use_module(clpb_consequences).
:- use_module(clpb_diagrams).
:- use_module(clpb_formulas).

% A problem is problem(Table, Members, Stores, Atoms): all that is loaded into one table.
problem_table(problem(Table, _, _, _), Table).
problem_members(problem(_, Members, _, _), Members).

% unified(+Store, +Other): a variable of Store has been unified with Other.
unified(Store, Other) :-
    (   Store == none
    ->  ( ( Other == 0 ; Other == 1 ) -> true ; checked_formula(Other, Formula), forget(Formula) )
    ;   arg(1, Store, live)
    ->  post(formula(1, [], [], []), [Store])
    ;   true
    ).

% post(+Formula, +Stores): requires Formula, and brings Stores up to date as well.
post(Formula, Changed) :-
    load(Formula, Changed, Problem, Claim, Root),
    is_satisfiable(Problem, Root),
    Problem = problem(Table, Members, Stores, _),
    arg(1, Formula, Term),
    ( arg(1, Claim, 1) -> New = [] ; New = [Term] ),
    foldl(add_terms, Stores, New, Terms),
    table_size(Table, Size),
    attach(Members, store(live, Members, Root, Size, Terms)),
    draw_consequences(Root, Size, Members).

add_terms(store(_, _, _, _, Terms), Others, All) :-
    ( Others == [] -> All = Terms ; append(Others, Terms, All) ).

attach([], _).
attach([_-Slot|Members], Store) :-
    Slot = slot(_, X, _),
    ( var(X) -> put_attr(X, clpb, Slot-Store) ; true ),
    attach(Members, Store).

% load(+Formula, +Stores, -Problem, -Claim, -Root): Claim is the diagram of Formula, and Root is
% that with Stores and all else that concerns its variables. Those stores are left spent.
load(Formula, Changed, Problem, Claim, Root) :-
    Formula = formula(Term, _, _, _),
    formula_parts(Formula, Parts, Later),
    stores_parts(Changed, Later, []),
    sort_parts(Parts, Slots, Stores, Equations, Named),
    sort(Named, Atoms),
    maplist(slot, Atoms, AtomSlots),
    append(Slots, AtomSlots, Unsorted),
    sort(1, @=<, Unsorted, Sorted),
    number_slots(Sorted, 1),
    foldl(add_size, Stores, 0, Expected),
    new_table(Expected, Table),
    formula_diagram(Table, Term, Claim),
    foldl(conjoin_equation(Table), Equations, Claim, Equated),
    foldl(conjoin_store(Table), Stores, Equated, Whole),
    foldl(add_equated_level, Equations, 0, Gone),
    quantify(or, Gone, Whole, Table, Root),
    forget(Formula),
    pairs_values(Equations, Values),
    maplist(forget, Values),
    own_members(Sorted, Members),
    Problem = problem(Table, Members, Stores, Atoms).

% consider(+Formula, -Problem, -Known, -Claim): as load/5, but only to look: Known is the diagram
% of the stores alone, and they stay live.
consider(formula(Term, Variables, Locals, Atoms), Problem, Known, Claim) :-
    append(Variables, Locals, All),
    load(formula(1, All, [], Atoms), [], Problem, _, Known),
    Problem = problem(Table, _, Stores, _),
    maplist(revive, Stores),
    formula_diagram(Table, Term, Claim),
    maplist(unconstrain, Locals).

revive(Store) :-
    setarg(1, Store, live).

forget(formula(_, _, Locals, _)) :-
    maplist(unconstrain, Locals).

unconstrain(X) :-
    del_attr(X, clpb).

% Finding all that a formula concerns.

formula_parts(formula(_, Variables, Locals, Atoms)) -->
    variables_parts(Variables),
    variables_parts(Locals),
    [atoms(Atoms)].

variables_parts([]) --> [].
variables_parts([X|Xs]) -->
    { get_attr(X, clpb, Slot-Store) },
    ( { Store == none } -> [loose(Slot)] ; stores_parts([Store]) ),
    variables_parts(Xs).

stores_parts([]) --> [].
stores_parts([Store|Stores]) -->
    (   { Store = store(live, Members, _, _, _) }
    ->  { setarg(1, Store, spent) },
        [store(Store)],
        members_parts(Members, Changed),
        changed_parts(Changed)
    ;   []
    ),
    stores_parts(Stores).

members_parts([], []) --> [].
members_parts([_-Slot|Members], Changed) -->
    { Slot = slot(_, X, _) },
    (   { X == 0 ; X == 1 }
    ->  { Changed = Rest }
    ;   { \+ is_own(Slot) }
    ->  [member(Slot)],
        { Changed = [Slot|Rest] }
    ;   ( { var(X) } -> [member(Slot)] ; [atoms([X])] ),
        { Changed = Rest }
    ),
    members_parts(Members, Rest).

changed_parts([]) --> [].
changed_parts([Slot|Slots]) -->
    { arg(2, Slot, Value), checked_formula(Value, Formula) },
    [equation(Slot-Formula)],
    formula_parts(Formula),
    changed_parts(Slots).

% The slot still stands for the variable or atom that it was made for.
is_own(Slot) :-
    Slot = slot(_, X, _),
    ( var(X) -> get_attr(X, clpb, Own-_) ; atom(X), slot(X, Own) ),
    same_term(Own, Slot).

sort_parts(Parts, Slots, Stores, Equations, Atoms) :-
    split_parts(Parts, Slots, Others, Loose, Stores, Equations, Atoms),
    sort(Loose, Others).

split_parts([], Tail, Tail, [], [], [], []).
split_parts([Part|Parts], Slots, Tail, Loose, Stores, Equations, Atoms) :-
    (   Part = member(Slot)
    ->  Slots = [Slot|More], split_parts(Parts, More, Tail, Loose, Stores, Equations, Atoms)
    ;   Part = loose(Slot)
    ->  Loose = [Slot|More], split_parts(Parts, Slots, Tail, More, Stores, Equations, Atoms)
    ;   Part = store(Store)
    ->  Stores = [Store|More], split_parts(Parts, Slots, Tail, Loose, More, Equations, Atoms)
    ;   Part = equation(Equation)
    ->  Equations = [Equation|More], split_parts(Parts, Slots, Tail, Loose, Stores, More, Atoms)
    ;   Part = atoms(Names),
        append(Names, More, Atoms),
        split_parts(Parts, Slots, Tail, Loose, Stores, Equations, More)
    ).

% Making the diagram.

number_slots([], _).
number_slots([Slot|Slots], Level) :-
    setarg(3, Slot, Level),
    Next is Level + 1,
    number_slots(Slots, Next).

own_members([], []).
own_members([Slot|Slots], Members) :-
    ( is_own(Slot) -> arg(3, Slot, Level), Members = [Level-Slot|Rest] ; Members = Rest ),
    own_members(Slots, Rest).

add_size(store(_, _, _, Size, _), Before, Sum) :-
    Sum is Before + Size // 2.

conjoin_equation(Table, slot(_, _, Level)-formula(Term, _, _, _), Before, Node) :-
    formula_diagram(Table, Term, Value),
    leaf(0, False),
    leaf(1, True),
    make_node(Level, True, False, Table, Negated),
    combine(xor, Negated, Value, Table, Equal),
    combine(and, Before, Equal, Table, Node).

add_equated_level(slot(_, _, Level)-_, Before, Levels) :-
    Levels is Before \/ 1 << Level.

conjoin_store(Table, store(_, Members, Root, _, _), Before, Node) :-
    last(Members, Last-_),
    functor(Places, places, Last),
    place_members(Members, Places),
    conjoin_foreign(Root, Places, Before, Table, Node).

place_members([], _).
place_members([Old-slot(_, X, Level)|Members], Places) :-
    arg(Old, Places, Place),
    ( X == 0 -> Place = false ; X == 1 -> Place = true ; Place = Level ),
    place_members(Members, Places).

% Whatever the values of the atoms, the variables have some that make Node true.
is_satisfiable(Problem, Node) :-
    (   arg(4, Problem, [])
    ->  \+ arg(1, Node, 0)
    ;   restricted(Problem, Node, 0, Result),
        arg(1, Result, 1)
    ).

% restricted(+Problem, +Node, +Levels, -Result): Result tests only the variables at Levels, and
% says whether Node can still be satisfied once they have their values.
restricted(problem(Table, Members, _, Atoms), Node, Levels, Result) :-
    level_bits(Atoms, Universal),
    ( last(Members, Last-_) -> true ; Last = 0 ),
    Others is ((2 << Last) - 2) /\ \ (Levels \/ Universal),
    quantify(or, Others, Node, Table, Possible),
    quantify(and, Universal, Possible, Table, Result).
