% search_tree.pl: recording the tree that a search walks.
%
% A node holds the goals that are left to prove, and the edge to it says which clause was chosen
% and what that bound. The position in the tree is undone by backtracking, and the nodes are not.
:- module(search_tree, [search_tree/1, search_tree/2]).

:- use_module(clause_origins).
:- use_module(observation).
:- use_module(tree_drawing).
:- use_module(variable_names).

:- meta_predicate search_tree(0), search_tree(0, +).

:- dynamic node/5.      % Number, Parent, Label, Kind, Lines
:- dynamic untried/2.   % Node, Label
:- dynamic cut/2.       % The first and the last node whose choices a cut has removed
:- dynamic exited/1, stopped/1.

most(depth, 30).
most(nodes, 150).
most(goals, 3).

%!  search_tree(:Goal) is det.
%   Runs Goal for all its answers, and prints the search as a tree: the goals that are left, the
%   clause chosen, the bindings, and each success, failure and branch that a cut removed. It
%   stops, and says so, at a depth of 30 or at 150 nodes.
search_tree(Goal) :-
    record_tree(Goal, Tree, Remark),
    write_tree(Tree, Remark).

%!  search_tree(:Goal, +File) is det.
%   As search_tree/1, but draws the tree in File as an SVG picture.
search_tree(Goal, File) :-
    must_be(nonvar, File),
    record_tree(Goal, Tree, Remark),
    setup_call_cleanup(open(File, write, Stream, [encoding(utf8)]),
                       write_svg(Stream, Tree, Remark),
                       close(Stream)).

% The position is position(Node, Depth, Label, Watched, Names, Hints). Label and the Watched
% variables make the next edge. Names last for the whole branch, and come from the Hints.
record_tree(Qualified, Tree, Remark) :-
    strip_module(Qualified, _, Goal),
    must_be(callable, Goal),
    forget_tree,
    duplicate_term(position(0, 0, [], [], [], []), Position),
    \+ \+ ( query_origin(Goal, _, Hints),
            setarg(6, Position, Hints),
            name_variables(Position, [Goal]),
            arg(5, Position, Names),
            catch(forall(observe(search_tree:event(Position), Qualified, 1),
                         add_answer(Position, Names)),
                  Ball,
                  note_ending(Ball)) ),
    findall(Root, subtree(0, Root), Roots),
    (   Roots = [Tree]
    ->  true
    ;   goal_text(Goal, [], Text),
        Tree = tree("", goals, [Text], Roots)
    ),
    ( stopped(Reason) -> format(string(Remark), "Stopped short: ~w.", [Reason]) ; Remark = "" ),
    forget_tree.

forget_tree :-
    maplist(retractall, [node(_, _, _, _, _), untried(_, _), cut(_, _), exited(_), stopped(_)]).

note_ending(Ball) :-
    '$rethrow_unwinding'(Ball),
    (   stopped(_)
    ->  true
    ;   ( Ball = error(Formal, _) -> true ; Formal = Ball ),
        goal_text(Formal, [], Text),
        format(string(Reason), "the exception ~w was not caught", [Text]),
        assertz(stopped(Reason))
    ).

add_answer(Position, Names) :-
    reverse(Names, Ordered),
    equations(Position, Ordered, Equations),
    add_node(Position, success, ["true"|Equations], _).

% A step's note is the number of its node.
event(Position, call, Step) :-
    Step = step(Goal, Kind, _, Node, frame(_, Module, _, _, _), _),
    add_goals(Position, Step),
    most(nodes, Most),
    copy_term_nat(Goal, Plain),  % Looking ahead must wake no goal.
    forall(( Kind == program, limit(Most, '$clause_source'(Module:Plain, _, File, Line, _)) ),
           ( clause_label(File, Line, Label), assertz(untried(Node, Label)) )).
event(Position, clause(at(Place, _), Names), step(_, _, _, Node, _, _)) :-
    ( Place = place(File, Line, _, _) -> true ; File = [] ),
    clause_label(File, Line, Label),
    ignore(( retract(untried(Node, Passed)), Passed == Label )),
    setarg(3, Position, [Label]),
    arg(6, Position, Hints),
    append(Hints, Names, More),
    setarg(6, Position, More).
event(_, choice_left, step(_, library, _, Node, _, _)) :-
    assertz(untried(Node, "other answers")).
event(_, redo, step(_, library, _, Node, _, _)) :-
    retractall(untried(Node, _)).
event(Position, choice, Step) :-
    add_goals(Position, Step),
    (   Step = step((First ; _), _, _, Node, _, _),
        \+ memberchk(First, [(_ -> _), (_ *-> _)])
    ->  assertz(untried(Node, or))
    ;   true
    ).
event(Position, branch(Which), step(Goal, _, _, Node, _, _)) :-
    (   Which \== then
    ->  setarg(3, Position, [Which]),
        retractall(untried(Node, Which))
    ;   arg(3, Position, Label),
        append(Label, [then], Longer),
        setarg(3, Position, Longer),
        ( memberchk(Goal, [(_ -> _), ((_ -> _) ; _)]) -> note_cut(Node) ; true )
    ).
event(Position, cut, Step) :-
    add_goals(Position, Step),
    Step = step(_, _, _, _, frame(_, _, _, _, Owner), _),
    note_cut(Owner).
event(Position, solved, step(Goal, _, _, Node, _, _)) :-
    ( memberchk(Goal, [once(_), ignore(_), \+ _, not(_)]) -> note_cut(Node) ; true ),
    collects(Goal),
    add_node(Position, proved, ["proved"], _).
event(Position, exit, step(Goal, library, _, Node, _, _)) :-
    assertz(exited(Node)),
    collects(Goal),
    setarg(3, Position, [then]).
event(Position, fail, step(Goal, _, _, Node, _, _)) :-
    ( is_cut(Node) -> true ; retractall(untried(Node, _)) ),  % A constraint has refused these.
    ( node(_, Node, _, _, _) -> collects(Goal), \+ exited(Node) ; true ),
    add_node(Position, failure, ["false"], _).
event(Position, exception(_), step(_, _, _, Node, _, _)) :-
    \+ stopped(_),
    \+ node(_, Node, _, _, _),
    add_node(Position, failure, ["exception"], _).

clause_label(File, Line, Label) :-
    ( File == [] -> Label = "asserted" ; format(string(Label), "line ~d", [Line]) ).

note_cut(First) :-
    node_count(Last),
    assertz(cut(First, Last)).

node_count(Count) :-
    aggregate_all(count, node(_, _, _, _, _), Count).

add_goals(Position, step(Goal, _, _, Node, _, Pending)) :-
    phrase(conjuncts([Goal|Pending]), Goals),
    most(goals, Limit),
    (   length(Shown, Limit),
        append(Shown, [_|_], Goals)
    ->  Ending = ["..."]
    ;   Shown-Ending = Goals-[]
    ),
    name_variables(Position, Shown),
    arg(5, Position, Names),
    reverse(Names, Oldest),
    findall(Text, ( member(Each, Shown), goal_text(Each, Oldest, Text) ), Texts),
    append(Texts, Ending, Lines),
    add_node(Position, goals, Lines, Node),
    shown_variables([Goal], Variables),
    maplist(binding_of(Oldest), Variables, Watched),
    setarg(4, Position, Watched).

conjuncts([]) --> [].
conjuncts([Goal|Goals]) -->
    (   { Goal = (First, Second) }
    ->  conjuncts([First, Second|Goals])
    ;   [Goal],
        conjuncts(Goals)
    ).

% The search ends at a limit, since to fail there would show branches that Prolog never takes.
add_node(Position, Kind, Lines, Node) :-
    ( stopped(_) -> throw('$search_too_long') ; true ),
    Position = position(Parent, Depth, Choice, Watched, _, _),
    equations(Position, Watched, Equations),
    append(Choice, Equations, Parts),
    atomic_list_concat(Parts, ', ', Label),
    node_count(Count),
    Node is Count + 1,
    (   limit_reached(Kind, Depth, Count, Reason)
    ->  assertz(node(Node, Parent, Label, unexplored, ["..."])),
        assertz(stopped(Reason)),
        throw('$search_too_long')
    ;   assertz(node(Node, Parent, Label, Kind, Lines))
    ),
    Deeper is Depth + 1,
    setarg(1, Position, Node),
    setarg(2, Position, Deeper),
    setarg(3, Position, []),
    setarg(4, Position, []).

limit_reached(goals, Depth, _, Reason) :-
    most(depth, Depth),
    format(string(Reason), "the search goes deeper than ~d steps", [Depth]).
limit_reached(_, _, Count, Reason) :-
    most(nodes, Count),
    format(string(Reason), "the tree has more than ~d nodes", [Count]).

% Those of Bindings that have a value by now, or have become another variable.
equations(Position, Bindings, Equations) :-
    maplist(arg(2), Bindings, Values),
    name_variables(Position, Values),
    arg(5, Position, Names),
    reverse(Names, Oldest),
    findall(Equation,
            (   member(Name = Value, Bindings),
                goal_text(Value, Oldest, Text),
                \+ ( var(Value), atom_string(Name, Text) ),
                format(string(Equation), "~w = ~w", [Name, Text])
            ),
            Equations).

name_variables(Position, Terms) :-
    shown_variables(Terms, Variables),
    Position = position(_, _, _, _, Names, Hints),
    foldl(name_variable(Hints), Variables, Names, More),
    setarg(5, Position, More).

% A name that the branch has used gets a number, as in Rest2.
name_variable(Hints, Variable, Names, More) :-
    (   name_of(Variable, Names, _)
    ->  More = Names
    ;   ( name_of(Variable, Hints, Stem) -> true ; Stem = '_G' ),
        ( Name = Stem ; between(2, inf, Number), atom_concat(Stem, Number, Name) ),
        \+ memberchk(Name = _, Names)
    ->  More = [Name = Variable|Names]
    ).

binding_of(Names, Variable, Name = Variable) :-
    name_of(Variable, Names, Name).

subtree(Parent, tree(Label, Kind, Lines, Children)) :-
    node(Node, Parent, Label, Kind, Lines),
    findall(Child, ( subtree(Node, Child) ; untried_branch(Node, Child) ), Children).

untried_branch(Node, tree(Label, Kind, [Text], [])) :-
    findall(Untried, untried(Node, Untried), [First|Others]),
    ( Others == [] -> Label = First ; format(string(Label), "~w and later", [First]) ),
    ( is_cut(Node) -> Kind-Text = cut-"cut off" ; Kind-Text = unexplored-"not tried" ).

is_cut(Node) :-
    cut(From, To),
    between(From, To, Node).
