% clpfd.pl: constraints over integers.
%
% A constraint removes the values that its variables cannot have, now and whenever one of them
% changes. This file checks the arguments; the solver itself starts at store.pl.
:- module(clpfd,
          [ op(760, yfx, #<==>), op(750, xfy, #==>), op(750, yfx, #<==), op(740, yfx, #\/),
            op(730, yfx, #\), op(720, yfx, #/\), op(710, fy, #\), op(700, xfx, #>),
            op(700, xfx, #<), op(700, xfx, #>=), op(700, xfx, #=<), op(700, xfx, #=),
            op(700, xfx, #\=), op(700, xfx, in), op(700, xfx, ins), op(450, xfx, ..),
            (#=)/2, (#\=)/2, (#<)/2, (#>)/2, (#=<)/2, (#>=)/2, (in)/2, (ins)/2,
            (#<==>)/2, (#==>)/2, (#<==)/2, (#\/)/2, (#/\)/2, (#\)/2, (#\)/1,
            label/1, labeling/2, indomain/1, all_different/1, all_distinct/1, sum/3,
            scalar_product/4, element/3, tuples_in/2, global_cardinality/2, global_cardinality/3,
            circuit/1, chain/2, lex_chain/1, serialized/2, cumulative/1, cumulative/2, disjoint2/1,
            automaton/3, zcompare/3, fd_var/1, fd_dom/2, fd_inf/2, fd_sup/2, fd_size/2,
            fd_degree/2, transpose/2
          ]).
:- library(clpfd).
:- import_only.

:- use_module(clpfd_backlog).
:- use_module(clpfd_derived).
:- use_module(clpfd_distinct).
:- use_module(clpfd_domain).
:- use_module(clpfd_globals).
:- use_module(clpfd_linear).
:- use_module(clpfd_logic).
:- use_module(clpfd_residuals).
:- use_module(clpfd_search).
:- use_module(clpfd_store).

% A program's own constraints: it calls these as clpfd:Goal, and adds clauses to the hook.
:- qualified_only([make_propagator/2, init_propagator/2, trigger_once/1, kill/1]).

%!  clpfd:run_propagator(+Constraint, +State) is semidet.
%   A multifile hook: the program's clause narrows the variables of Constraint, or fails.
:- multifile clpfd:run_propagator/2.
:- dynamic clpfd:run_propagator/2.

%!  clpfd:make_propagator(+Constraint, -Propagator) is det.
%   Running Propagator calls the program's clause for Constraint in the multifile hook
%   clpfd:run_propagator(Constraint, State).
make_propagator(Constraint, propagator(idle, custom(Constraint))).

%!  clpfd:init_propagator(?X, +Propagator) is det.
%   Has Propagator run whenever the domain of X changes.
init_propagator(X, Propagator) :-
    must_be_propagator(Propagator),
    (   var(X)
    ->  propagating(( add_watcher(domain, X, Propagator), note_posted(Propagator, [X]) ))
    ;   true
    ).

%!  clpfd:trigger_once(+Propagator) is semidet.
%   Runs Propagator now.
trigger_once(Propagator) :-
    must_be_propagator(Propagator),
    propagating(schedule([Propagator])).

%!  clpfd:kill(+State) is det.
%   Retires the propagator that gave State to clpfd:run_propagator/2. No answer shows it any more.
kill(Propagator) :-
    must_be_propagator(Propagator),
    retire(Propagator).

must_be_propagator(Term) :-
    must_be(nonvar, Term),
    ( subsumes_term(propagator(_, custom(_)), Term) -> true ; type_error(propagator, Term) ).

attr_unify_hook(Record, Other) :-
    unified(Record, Other).

attribute_goals(X) -->
    {   catch_up
    ->  ( var(X) -> residual_goals(X, Goals) ; Goals = [] )
    ;   residual_goals(X, Goals)
    },
    qualified(Goals).

qualified([]) --> [].
qualified([Goal|Goals]) -->
    ( { Goal = custom(Own) } -> [Own] ; [clpfd:Goal] ),
    qualified(Goals).

%!  #=(?Left, ?Right) is semidet.
%   The integer expressions Left and Right are equal. Unlike is/2, it works in every direction.
%       ?- 10 #= 3 * X + 1.
%       X = 3.
Left #= Right :- compare_sides(#=, Left, Right).

%!  #\=(?Left, ?Right) is semidet.
%   The integer expressions Left and Right differ.
Left #\= Right :- compare_sides(#\=, Left, Right).

%!  #<(?Left, ?Right) is semidet.
%   The integer expression Left is less than Right.
Left #< Right :- compare_sides(#<, Left, Right).

%!  #>(?Left, ?Right) is semidet.
%   The integer expression Left is greater than Right.
Left #> Right :- compare_sides(#>, Left, Right).

%!  #=<(?Left, ?Right) is semidet.
%   The integer expression Left is at most Right.
Left #=< Right :- compare_sides(#=<, Left, Right).

%!  #>=(?Left, ?Right) is semidet.
%   The integer expression Left is at least Right.
Left #>= Right :- compare_sides(#>=, Left, Right).

compare_sides(Operator, Left, Right) :-
    must_be_acyclic(Left - Right),
    begin(Queue, State),
    post_comparison(Operator, Left, Right),
    finish(Queue, State).

must_be_acyclic(Term) :-
    ( acyclic_term(Term) -> true ; domain_error(clpfd_expression, Term) ).

%!  in(?X, +Domain) is semidet.
%   X is in Domain: an integer, Low..High, or two domains joined by \/. Low may be inf, and High
%   may be sup.
X in Domain :-
    [X] ins Domain.

%!  ins(+Xs, +Domain) is semidet.
%   Each of Xs is in Domain.
Xs ins Term :-
    must_be_integrals(Xs),
    term_domain(Term, Domain),
    propagating(restrict_all(Xs, Domain)).

restrict_all([], _).
restrict_all([X|Xs], Domain) :-
    restrict(X, Domain),
    restrict_all(Xs, Domain).

must_be_integrals(Xs) :-
    must_be(list, Xs),
    maplist(must_be_integral, Xs).

%!  #<==>(?P, ?Q) is semidet.
%   P and Q are both true or both false. Each is a comparison, an in/2, a variable that stands for
%   0 or 1, or a formula made of these.
P #<==> Q :- require(P #<==> Q).

%!  #==>(?P, ?Q) is semidet.
%   If the constraint P is true, so is Q.
P #==> Q :- require(P #==> Q).

%!  #<==(?P, ?Q) is semidet.
%   If the constraint Q is true, so is P.
P #<== Q :- require(P #<== Q).

%!  #\/(?P, ?Q) is semidet.
%   At least one of the constraints P and Q is true.
P #\/ Q :- require(P #\/ Q).

%!  #/\(?P, ?Q) is semidet.
%   The constraints P and Q are both true.
P #/\ Q :- require(P #/\ Q).

%!  #\(?P, ?Q) is semidet.
%   Exactly one of the constraints P and Q is true.
P #\ Q :- require(P #\ Q).

%!  #\(?P) is semidet.
%   The constraint P is false.
#\ P :- require(#\ P).

require(Formula) :-
    must_be_acyclic(Formula),
    propagating(reify(Formula, 1)).

%!  label(+Xs) is nondet.
%   Gives each of Xs a value from its finite domain, in every way that the constraints allow.
label(Xs) :-
    search([], Xs).

%!  labeling(+Options, +Xs) is nondet.
%   As label/1. Options choose the next variable (leftmost, ff, ffc, min, max), the order of values
%   (up, down), the kind of choice (step, enum, bisect), and which answers come first (min(Cost),
%   max(Cost)).
labeling(Options, Xs) :-
    search(Options, Xs).

%!  indomain(?X) is nondet.
%   X is each value of its finite domain, from the least.
indomain(X) :-
    search([], [X]).

%!  all_different(+Xs) is semidet.
%   No two of Xs are equal.
all_different(Xs) :-
    must_be_integrals(Xs),
    propagating(post_different(Xs)).

%!  all_distinct(+Xs) is semidet.
%   As all_different/1, but works harder: it removes every value that Xs could not all differ with.
all_distinct(Xs) :-
    all_different(Xs),
    propagating(post(domain, distinct(Xs))).

%!  sum(+Xs, +Comparison, ?Expression) is semidet.
%   The sum of Xs stands in Comparison, such as #=, to Expression.
sum(Xs, Comparison, Expression) :-
    must_be(list, Xs),
    same_length(Xs, Ones),
    maplist(=(1), Ones),
    scalar_product(Ones, Xs, Comparison, Expression).

%!  scalar_product(+Factors, +Xs, +Comparison, ?Expression) is semidet.
%   The sum of each of Xs times its integer in Factors stands in Comparison to Expression.
scalar_product(Factors, Xs, Comparison, Expression) :-
    must_be(list(integer), Factors),
    must_be_integrals(Xs),
    must_be_one_of([#=, #\=, #<, #>, #=<, #>=], scalar_product_relation, Comparison),
    foldl(add_product, Factors, Xs, 0, Sum),
    compare_sides(Comparison, Sum, Expression).

add_product(Factor, X, Sum, Sum + Factor * X).

must_be_one_of(Known, Kind, Given) :-
    must_be(nonvar, Given),
    ( memberchk(Given, Known) -> true ; domain_error(Kind, Given) ).

%!  element(?Index, +Xs, ?Value) is semidet.
%   Value is the member of Xs at Index, counting from 1.
element(Index, Xs, Value) :-
    must_be_integrals(Xs),
    must_be_integral(Value),
    length(Xs, Length),
    Index in 1..Length,
    propagating(post(domain, element(Index, Xs, Value))).

%!  tuples_in(+Tuples, +Rows) is semidet.
%   Each of Tuples, a list of variables and integers, is one of Rows.
tuples_in(Tuples, Rows) :-
    must_be(list, Tuples),
    maplist(must_be_integrals, Tuples),
    must_be(list(list(integer)), Rows),
    propagating(maplist(post_tuple(Rows), Tuples)).

post_tuple(Rows, Tuple) :-
    post(domain, tuple(Tuple, Rows)).

%!  global_cardinality(+Xs, +Pairs) is semidet.
%   Each of Xs is a Key of the Key-Count Pairs, and each Key occurs Count times.
global_cardinality(Xs, Pairs) :-
    must_be_integrals(Xs),
    must_be(list(pair), Pairs),
    pairs_keys_values(Pairs, Keys, Counts),
    must_be(list(integer), Keys),
    ( is_set(Keys) -> true ; domain_error(gcc_unique_key_pairs, Pairs) ),
    values_domain(Keys, Domain),
    length(Xs, Length),
    sum(Counts, #=, Length),
    propagating(( restrict_all(Xs, Domain), post(domain, cardinality(Xs, Pairs)) )).

%!  global_cardinality(+Xs, +Pairs, +Options) is semidet.
%   As global_cardinality/2. The option cost(Cost, Rows) has a row for each of Xs, with a price
%   for each key, and Cost is the total of the prices chosen. consistency(value) has no effect.
global_cardinality(Xs, Pairs, Options) :-
    global_cardinality(Xs, Pairs),
    (   option(cost(Cost, Rows), Options)
    ->  pairs_keys(Pairs, Keys),
        maplist(price(Keys), Xs, Rows, Prices),
        sum(Prices, #=, Cost)
    ;   true
    ).

price(Keys, X, Row, Price) :-
    element(Position, Keys, X),
    element(Position, Row, Price).

%!  circuit(+Successors) is semidet.
%   Going from each position to the one that Successors has there makes one tour of them all.
circuit(Successors) :-
    must_be_integrals(Successors),
    length(Successors, Length),
    Successors ins 1..Length,
    all_distinct(Successors),
    ( Length =:= 0 -> true ; propagating(post(value, circuit(Successors))) ).

%!  chain(+Xs, +Comparison) is semidet.
%   Each of Xs stands in Comparison, such as #<, to the next.
chain(Xs, Comparison) :-
    must_be_integrals(Xs),
    must_be_one_of([#=, #<, #>, #=<, #>=], chain_relation, Comparison),
    propagating(neighbours(Xs, post_comparison(Comparison))).

%!  lex_chain(+Lists) is semidet.
%   Lists, all of one length, are in dictionary order. Neighbours may be equal.
lex_chain(Lists) :-
    must_be(list, Lists),
    maplist(must_be_integrals, Lists),
    neighbours(Lists, not_after).

%!  serialized(+Starts, +Durations) is semidet.
%   No two of the tasks with these Starts and Durations overlap.
serialized(Starts, Durations) :-
    must_be_integrals(Starts),
    must_be(list(integer), Durations),
    pairs_keys_values(Tasks, Starts, Durations),
    each_pair(Tasks, one_after_the_other).

%!  cumulative(+Tasks) is semidet.
%!  cumulative(+Tasks, +Options) is semidet.
%   Each of Tasks is task(Start, Duration, End, Use, Name). At no time do those that are running
%   use more than the option limit(Limit) between them. The default is 1.
cumulative(Tasks) :-
    cumulative(Tasks, []).

cumulative(Tasks, Options) :-
    must_be(list, Tasks),
    must_be(list, Options),
    (   ( Options = [], Limit = 1 ; Options = [limit(Limit)] )
    ->  must_be(integer, Limit)
    ;   domain_error(cumulative_options_empty_or_limit, Options)
    ),
    foldl(numbered_task(Limit), Tasks, Numbered, 1, _),
    propagating(post(bounds, cumulative(Numbered, Limit))).

% A name may be any term, so the solver gets a number in its place.
numbered_task(Limit, Task, task(Start, Duration, End, Use, Number), Number, Next) :-
    must_be_like(task(Start, Duration, End, Use, _), cumulative_task, Task),
    must_be_integrals([Start, Duration, End]),
    Duration #> 0,
    Use in 0..Limit,
    Start + Duration #= End,
    Next is Number + 1.

must_be_like(Pattern, Kind, Given) :-
    must_be_one_of([Pattern], Kind, Given).

%!  disjoint2(+Rectangles) is semidet.
%   No two of Rectangles overlap. Each is a term of any name, such as r(X, Width, Y, Height).
disjoint2(Rectangles) :-
    must_be(list(compound), Rectangles),
    maplist(rectangle_spans, Rectangles, Spans),
    each_pair(Spans, side_by_side).

rectangle_spans(Rectangle, (X-Width)/(Y-Height)) :-
    (   Rectangle =.. [_, X, Width, Y, Height]
    ->  must_be_integrals([X, Width, Y, Height])
    ;   domain_error(rectangle, Rectangle)
    ).

%!  automaton(+Xs, +Nodes, +Arcs) is semidet.
%   Xs are the labels along a path from a source(State) of Nodes to a sink(State). Each of Arcs is
%   arc(From, Label, To).
automaton(Xs, Nodes, Arcs) :-
    must_be_integrals(Xs),
    maplist(must_be(list(ground)), [Nodes, Arcs]),
    forall(member(Node, Nodes), must_be_one_of([source(_), sink(_)], automaton_node, Node)),
    forall(member(Arc, Arcs), must_be_like(arc(_, _, _), automaton_arc, Arc)),
    accepts(Xs, Nodes, Arcs).

%!  zcompare(?Order, ?X, ?Y) is semidet.
%   As compare/3 for integers, but any of the three may become known later.
zcompare(Order, X, Y) :-
    ( var(Order) -> true ; must_be_one_of([<, =, >], order, Order) ),
    (   integer(X), integer(Y)
    ->  compare(Order, X, Y)
    ;   must_be_integrals([X, Y]),
        (   nonvar(Order)
        ->  impose_order(Order, X, Y)
        ;   freeze(Order, zcompare(Order, X, Y)),
            propagating(post(bounds, X-Y, order(Order, X, Y)))
        )
    ).

impose_order(<, X, Y) :- X #< Y.
impose_order(=, X, Y) :- X #= Y.
impose_order(>, X, Y) :- X #> Y.

%!  fd_var(@Term) is semidet.
%   Term is a variable with integer constraints.
fd_var(Term) :-
    get_attr(Term, clpfd, _).

%!  fd_dom(?X, -Domain) is det.
%   Domain holds the values that X may still take, written as for in/2.
fd_dom(X, Term) :-
    catch_up,
    (   fd_var(X)
    ->  domain(X, Domain),
        domain_term(Domain, Term)
    ;   fd_inf(X, Min),
        fd_sup(X, Max),
        Term = Min..Max
    ).

%!  fd_inf(?X, -Least) is det.
%   Least is the least value that X may still take, or inf.
fd_inf(X, Least) :-
    must_be_integral(X),
    catch_up,
    bounds(X, Least, _).

%!  fd_sup(?X, -Greatest) is det.
%   Greatest is the greatest value that X may still take, or sup.
fd_sup(X, Greatest) :-
    must_be_integral(X),
    catch_up,
    bounds(X, _, Greatest).

%!  fd_size(?X, -Size) is det.
%   Size is the number of values that X may still take, or sup.
fd_size(X, Size) :-
    ( var(X), \+ fd_var(X) -> Size = sup ; size(X, Size) ).

%!  fd_degree(?X, -Degree) is det.
%   Degree is the number of constraints that still involve X.
fd_degree(X, Degree) :-
    must_be_integral(X),
    catch_up,
    degree(X, Degree).

%!  transpose(+Rows, ?Columns) is semidet.
%   Columns are the columns of Rows, a list of lists of one length.
transpose(Rows, Columns) :-
    must_be(list(list), Rows),
    columns(Rows, Columns).
