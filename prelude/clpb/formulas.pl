% formulas.pl: from what the user wrote to a diagram.
%
% A checked formula is formula(Term, Variables, Locals, Atoms). In Term, each quantifier has a
% variable of its own, one of Locals, so that binding X later leaves X^F alone.
%
% Each variable and atom has a slot(Age, Value, Level). Age orders the variables of every diagram.
% Level is scratch: it is the variable's place in the diagram that is being made.
:- module(clpb_formulas,
          [read_formula/2, checked_formula/2, slot/2, formula_diagram/3, level_bits/2]).
:- import_only.

:- use_module(clpb_diagrams).

read_formula(Written, Formula) :-
    ( '$flag_is'(clpb_monotonic, true) -> Bare = refused ; Bare = allowed ),
    checked_formula(Written, Bare, Formula).

checked_formula(Written, Formula) :-
    checked_formula(Written, allowed, Formula).

checked_formula(Written, Bare, formula(Term, Variables, Locals, Atoms)) :-
    must_be(acyclic, Written),
    checked(Written, scope(Written, Bare, []), Term, Found, []),
    partition(var, Found, Locals, Names),
    sort(Names, Atoms),
    term_variables(Written, Variables).

% checked(+Written, +Scope, -Term)// lists the atoms and the local variables. Slots are made on the
% way, since the order of writing tends to keep related variables close, and so diagrams small.
checked(X, Scope, Term) -->
    { var(X) },
    !,
    { arg(2, Scope, allowed) -> renamed(X, Scope, Term) ; instantiation_error(X) },
    { slot(Term, _) }.
checked(0, _, 0) --> !.
checked(1, _, 1) --> !.
checked(v(X), Scope, Term) -->
    { ( var(X) ; integer(X) ; atom(X) ), Scope = scope(Whole, _, Renaming) },
    !,
    checked(X, scope(Whole, allowed, Renaming), Term).
checked(~A, Scope, ~B) --> !, checked(A, Scope, B).
checked(+As, Scope, +Bs) --> !, checked_list(As, Scope, Bs).
checked(*(As), Scope, *(Bs)) --> !, checked_list(As, Scope, Bs).
checked(card(Counts, As), Scope, card(Counts, Bs)) -->
    !,
    { must_be(list(ground), Counts), maplist(must_be_count, Counts) },
    checked_list(As, Scope, Bs).
checked(X^A, scope(Whole, Bare, Renaming), Local^B) -->
    { var(X) },
    !,
    [Local],
    { slot(X, _), slot(Local, _) },
    checked(A, scope(Whole, Bare, [X-Local|Renaming]), B).
checked(Written, Scope, Term) -->
    (   { connective(Written, A, B, Term, C, D) }
    ->  checked(A, Scope, C),
        checked(B, Scope, D)
    ;   { atom(Written), Written \== [] }
    ->  { Term = Written, slot(Term, _) },
        [Written]
    ;   { arg(1, Scope, Whole), domain_error(clpb_expr, Whole) }
    ).

checked_list(Written, Scope, Terms) -->
    { must_be(list, Written) },
    checked_each(Written, Scope, Terms).

checked_each([], _, []) --> [].
checked_each([A|As], Scope, [B|Bs]) --> checked(A, Scope, B), checked_each(As, Scope, Bs).

renamed(X, scope(_, _, Renaming), Term) :-
    ( member(Bound-Local, Renaming), Bound == X -> Term = Local ; Term = X ).

must_be_count(Count) :-
    ( Count = From-To -> must_be(integer, From), must_be(integer, To) ; must_be(integer, Count) ).

connective(A * B, A, B, C * D, C, D).
connective(A + B, A, B, C + D, C, D).
connective(A # B, A, B, C # D, C, D).
connective(A =\= B, A, B, C # D, C, D).
connective(A =:= B, A, B, ~(C # D), C, D).
connective(A =< B, A, B, ~(C * ~D), C, D).
connective(A >= B, A, B, ~(~C * D), C, D).
connective(A < B, A, B, ~C * D, C, D).
connective(A > B, A, B, C * ~D, C, D).

% slot(+VariableOrAtom, -Slot): makes it if need be. A variable's attribute is Slot-Store.
slot(X, Slot) :-
    (   get_attr(X, clpb, Found-_)
    ->  Slot = Found
    ;   var(X)
    ->  new_slot(X, Slot),
        put_attr(X, clpb, Slot-none)
    ;   ( nb_current('$clpb_atoms', Known), Known \== [] -> true ; empty_assoc(Known) ),
        (   get_assoc(X, Known, Found)
        ->  Slot = Found
        ;   new_slot(X, Slot),
            put_assoc(X, Known, Slot, More),
            b_setval('$clpb_atoms', More)
        )
    ).

new_slot(X, slot(Age, X, _)) :-
    ( nb_current('$clpb_age', Last) -> Age is Last + 1 ; Age = 0 ),
    nb_setval('$clpb_age', Age).

% level_bits(+VariablesOrAtoms, -Bits): has a bit for the level of each.
level_bits(Xs, Bits) :-
    foldl(add_level, Xs, 0, Bits).

add_level(X, Before, Bits) :-
    slot(X, slot(_, _, Level)),
    Bits is Before \/ 1 << Level.

% formula_diagram(+Table, +Term, -Node): the slots must have their levels.
formula_diagram(Table, Term, Node) :-
    (   integer(Term)
    ->  leaf(Term, Node)
    ;   compound(Term)
    ->  compound_diagram(Term, Table, Node)
    ;   slot(Term, slot(_, _, Level)),
        leaf(0, False),
        leaf(1, True),
        make_node(Level, False, True, Table, Node)
    ).

compound_diagram(~A, Table, Node) :-
    formula_diagram(Table, A, Positive),
    negation(Positive, Table, Node).
compound_diagram(A * B, Table, Node) :-
    operands(A, *, Terms, [B]),
    fold(and, 1, Terms, Table, Node).
compound_diagram(A + B, Table, Node) :-
    operands(A, +, Terms, [B]),
    fold(or, 0, Terms, Table, Node).
compound_diagram(A # B, Table, Node) :-
    operands(A, #, Terms, [B]),
    fold(xor, 0, Terms, Table, Node).
compound_diagram(*(Terms), Table, Node) :- fold(and, 1, Terms, Table, Node).
compound_diagram(+Terms, Table, Node) :- fold(or, 0, Terms, Table, Node).
compound_diagram(X^A, Table, Node) :-
    formula_diagram(Table, A, Body),
    level_bits([X], Levels),
    quantify(or, Levels, Body, Table, Node).
compound_diagram(card(Counts, Terms), Table, Node) :-
    lowest_first(Terms, Table, Tests),
    length(Tests, Length),
    foldl(greater_count, Counts, 0, Greatest),
    Last is min(Length, Greatest + 1),
    numlist(0, Last, Sums),
    maplist(verdict(Counts), Sums, Leaves),
    foldl(count_test(Table), Tests, Leaves, [Node|_]).

operands(Term, Name, Terms, Rest) :-
    (   compound(Term), Term =.. [Name, A, B]
    ->  operands(A, Name, Terms, [B|Rest])
    ;   Terms = [Term|Rest]
    ).

fold(Operation, Unit, Terms, Table, Node) :-
    lowest_first(Terms, Table, Nodes),
    leaf(Unit, Start),
    foldl(fold_step(Operation, Table), Nodes, Start, Node).

fold_step(Operation, Table, A, B, Node) :-
    combine(Operation, A, B, Table, Node).

% Adding a test on top of a diagram is one step, while adding it underneath copies the diagram.
lowest_first(Terms, Table, Sorted) :-
    maplist(formula_diagram(Table), Terms, Nodes),
    sort(2, @>=, Nodes, Sorted).

greater_count(Count, Before, Greatest) :-
    ( Count = _-To -> Greatest is max(Before, To) ; Greatest is max(Before, Count) ).

verdict(Counts, Sum, Leaf) :-
    (   member(Count, Counts),
        ( Count = From-To -> between(From, To, Sum) ; Count =:= Sum )
    ->  leaf(1, Leaf)
    ;   leaf(0, Leaf)
    ).

% A row has the diagram for each number of true tests so far. Its last one stands for any more.
count_test(Table, Test, [Else|Later], [Node|Row]) :-
    (   Later = [Then|_]
    ->  choice(Test, Then, Else, Table, Node),
        count_test(Table, Test, Later, Row)
    ;   Node = Else,
        Row = []
    ).
