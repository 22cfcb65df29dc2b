% search_tree.pl: recording the tree that a search walks.
%
% A node holds the goals that are left to prove, and the edge to it says which clause was chosen
% and what that bound. The position in the tree is undone by backtracking, and the nodes are not.
% The result is a term, which docs/data.md describes and tree_drawing.pl draws.
:- module(search_tree, [search_tree/1, search_tree/2, search_tree/3]).

:- use_module(clause_origins).
:- use_module(observation).
:- use_module(tree_drawing).
:- use_module(variable_names).

:- meta_predicate search_tree(0), search_tree(0, +), search_tree(0, +, +).

:- dynamic node/6.      % Number, Parent, Kind, Place, Edge, Lines
:- dynamic untried/2.   % Node, Choice
:- dynamic cut/3.       % The first and the last node whose choices a cut has removed; its Place
:- dynamic asked/1, exited/1, stopped/1.

most(depth, 30).
most(nodes, 150).
most(goals, 3).
most(hidden_events, 20000).

%!  search_tree(:Goal) is det.
%   Runs Goal for all its answers, and prints the search as a tree: the goals that are left, the
%   clause chosen, the bindings, and each success, failure and branch that a cut removed. It
%   stops, and says so, at a depth of 30 or at 150 nodes.
search_tree(Goal) :-
    current_output(Stream),
    search_tree(Goal, stream(Stream), []).

%!  search_tree(:Goal, +File) is det.
%   As search_tree/1, but draws the tree in File: for Graphviz if its name ends in .dot or .gv, for
%   LaTeX if in .tex, and else as an SVG picture.
search_tree(Goal, File) :-
    search_tree(Goal, File, []).

%!  search_tree(:Goal, +Target, +Options) is det.
%   As search_tree/2. Target may also be stream(Stream) for text, or term(Tree) for the tree as a
%   term. The options depth(N), nodes(N) and answers(N) say how much of the search to show.
search_tree(Goal, Target, Options) :-
    must_be(nonvar, Target),
    must_be(list, Options),
    maplist(check_option, Options),
    (   Target = term(Tree)
    ->  record_tree(Goal, Options, Tree)
    ;   Target = stream(Stream)
    ->  record_tree(Goal, Options, Tree),
        draw_tree(text, Stream, Tree)
    ;   file_format(Target, Format),
        record_tree(Goal, Options, Tree),
        setup_call_cleanup(open(Target, write, Stream, [encoding(utf8)]),
                           draw_tree(Format, Stream, Tree),
                           close(Stream))
    ).

check_option(Option) :-
    must_be(nonvar, Option),
    (   memberchk(Option, [depth(Count), nodes(Count), answers(Count)])
    ->  must_be(positive_integer, Count)
    ;   domain_error(search_tree_option, Option)
    ).

file_format(File, Format) :-
    file_name_extension(_, Written, File),
    downcase_atom(Written, Extension),
    ( memberchk(Extension-Format, [dot-dot, gv-dot, tex-latex]) -> true ; Format = svg ).

% The position is position(Node, Depth, Choices, Watched, Names, Hints, Counts). Choices and the
% Watched variables make the next edge. Names last for the whole branch, and come from the Hints.
% Counts are of nodes, answers and hidden events, and outlive backtracking.
record_tree(Qualified, Options, search_tree(Root, Ending)) :-
    strip_module(Qualified, _, Goal),
    must_be(callable, Goal),
    forget_tree,
    forall(member(Option, Options), assertz(asked(Option))),
    duplicate_term(position(0, 0, [], [], [], [], counts(0, 0, 0)), Position),
    \+ \+ ( query_origin(Goal, _, Hints),
            setarg(6, Position, Hints),
            name_variables(Position, [Goal]),
            arg(5, Position, Names),
            catch(forall(observe(search_tree:follow(Position), Qualified, 1),
                         add_answer(Position, Names)),
                  Ball,
                  note_ending(Ball)) ),
    children(0, Roots),
    (   Roots = [Only]
    ->  Top = Only
    ;   goal_text(Goal, [], Text),
        Top = node(goals, none, edge([], []), [Text], Roots)
    ),
    ( stopped(Reason), \+ has_last_answer(Reason) -> true ; Reason = complete ),
    forget_tree,
    Root-Ending = Top-Reason.

has_last_answer(answers(_)) :-
    forall(untried(Node, _), is_cut(Node, _)),
    \+ node(_, _, unexplored, _, _, _).

forget_tree :-
    maplist(retractall, [node(_, _, _, _, _, _), untried(_, _), cut(_, _, _), asked(_), exited(_),
                         stopped(_)]).

note_ending(Ball) :-
    '$rethrow_unwinding'(Ball),
    (   stopped(_)
    ->  true
    ;   ( Ball = error(Formal, _) -> true ; Formal = Ball ),
        goal_text(Formal, [], Text),
        assertz(stopped(exception(Text)))
    ).

stop(Reason) :-
    ( stopped(_) -> true ; assertz(stopped(Reason)) ),
    throw('$search_too_long').

count(Index, Position, Count) :-
    arg(7, Position, Counts),
    arg(Index, Counts, Before),
    Count is Before + 1,
    nb_setarg(Index, Counts, Count).

add_answer(Position, Names) :-
    (   is_hidden(Position)
    ->  true
    ;   reverse(Names, Ordered),
        equations(Position, Ordered, Equations),
        add_node(Position, success, none, ["true"|Equations], _)
    ),
    count(2, Position, Count),
    ( once(asked(answers(Most))), Count =:= Most -> stop(answers(Most)) ; true ).

is_hidden(Position) :-
    arg(1, Position, hidden).

% Below the depth that was asked for, the search goes on unseen, for a while. So the branches
% after it are those that Prolog takes, and a cut down there still removes those above.
follow(Position, Event, Step) :-
    arg(4, Step, Node),
    (   is_hidden(Position)
    ->  count(3, Position, Count),
        most(hidden_events, Most),
        ( Count > Most -> asked(depth(Depth)), stop(depth(Depth)) ; true )
    ;   true
    ),
    Node \== hidden,
    event(Position, Event, Step).

% A step's note is the number of its node.
event(Position, call, Step) :-
    Step = step(Goal, Kind, _, Node, frame(_, Module, _, _, _), _),
    add_goals(Position, Step),
    most(nodes, Most),
    copy_term_nat(Goal, Plain),  % Looking ahead must wake no goal.
    forall(( Kind == program,
             Node \== hidden,
             limit(Most, '$clause_source'(Module:Plain, _, File, Line, _)) ),
           ( clause_choice(File, Line, Choice), assertz(untried(Node, Choice)) )).
event(Position, clause(at(Place, _), Names), step(_, _, _, Node, _, _)) :-
    ( Place = place(File, Line, _, _) -> true ; File = [] ),
    clause_choice(File, Line, Choice),
    ignore(( retract(untried(Node, Passed)), Passed == Choice )),
    setarg(3, Position, [Choice]),
    arg(6, Position, Hints),
    append(Hints, Names, More),
    setarg(6, Position, More).
event(_, choice_left, step(_, library, _, Node, _, _)) :-
    assertz(untried(Node, other_answers)).
event(_, redo, step(_, library, _, Node, _, _)) :-
    retractall(untried(Node, _)).
event(Position, choice, Step) :-
    add_goals(Position, Step),
    (   Step = step((First ; _), _, _, Node, _, _),
        \+ memberchk(First, [(_ -> _), (_ *-> _)])
    ->  assertz(untried(Node, or))
    ;   true
    ).
event(Position, branch(Which), step(Goal, _, Where, Node, _, _)) :-
    (   Which \== then
    ->  setarg(3, Position, [Which]),
        retractall(untried(Node, Which))
    ;   arg(3, Position, Choices),
        append(Choices, [then], Longer),
        setarg(3, Position, Longer),
        ( memberchk(Goal, [(_ -> _), ((_ -> _) ; _)]) -> note_cut(Position, Node, Where) ; true )
    ).
event(Position, cut, Step) :-
    add_goals(Position, Step),
    Step = step(_, _, Where, _, frame(_, _, _, _, Owner), _),
    note_cut(Position, Owner, Where).
event(Position, solved, step(Goal, _, Where, Node, _, _)) :-
    (   memberchk(Goal, [once(_), ignore(_), \+ _, not(_)])
    ->  note_cut(Position, Node, Where)
    ;   true
    ),
    collects(Goal),
    add_node(Position, proved, none, ["proved"], _).
event(Position, exit, step(Goal, library, _, Node, _, _)) :-
    assertz(exited(Node)),
    collects(Goal),
    setarg(3, Position, [then]).
event(Position, fail, step(Goal, _, Where, Node, _, _)) :-
    ( is_cut(Node, _) -> true ; retractall(untried(Node, _)) ),  % A constraint has refused these.
    ( node(_, Node, _, _, _, _) -> collects(Goal), \+ exited(Node) ; true ),
    add_node(Position, failure, Where, ["false"], _).
event(Position, exception(_), step(_, _, Where, Node, _, _)) :-
    \+ stopped(_),
    \+ node(_, Node, _, _, _, _),
    add_node(Position, failure, Where, ["exception"], _).

clause_choice(File, Line, Choice) :-
    ( File == [] -> Choice = asserted ; Choice = clause(File:Line) ).

note_cut(Position, First, Where) :-
    (   First == hidden
    ->  true
    ;   arg(7, Position, counts(Last, _, _)),
        file_line(Where, Place),
        assertz(cut(First, Last, Place))
    ).

add_goals(Position, Step) :-
    is_hidden(Position),
    !,
    arg(4, Step, hidden).
add_goals(Position, step(Goal, _, Where, Node, _, Pending)) :-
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
    add_node(Position, goals, Where, Lines, Node),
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
add_node(Position, _, _, _, hidden) :-
    is_hidden(Position),
    !.
add_node(Position, Kind, Where, Lines, Node) :-
    ( stopped(Reason) -> stop(Reason) ; true ),
    Position = position(Parent, Depth, Choices, Watched, _, _, _),
    equations(Position, Watched, Equations),
    Edge = edge(Choices, Equations),
    file_line(Where, Place),
    count(1, Position, Number),
    (   limit_reached(Kind, Depth, Number, Limit)
    ->  assertz(node(Number, Parent, unexplored, Place, Edge, ["..."])),
        ( Limit = depth(_), asked(Limit) -> Node = hidden ; stop(Limit) )
    ;   assertz(node(Number, Parent, Kind, Place, Edge, Lines)),
        Node = Number
    ),
    Deeper is Depth + 1,
    setarg(1, Position, Node),
    setarg(2, Position, Deeper),
    setarg(3, Position, []),
    setarg(4, Position, []).

limit_reached(Kind, Depth, Number, Limit) :-
    ( asked(nodes(Nodes)) -> true ; most(nodes, Nodes) ),
    ( asked(depth(Deepest)) -> true ; most(depth, Deepest) ),
    (   Kind == goals,
        Depth =:= Deepest,
        ( Number =< Nodes ; \+ asked(depth(_)) )
    ->  Limit = depth(Deepest)
    ;   Number > Nodes,
        Limit = nodes(Nodes)
    ).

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
    Position = position(_, _, _, _, Names, Hints, _),
    foldl(name_variable(Hints), Variables, Names, More),
    setarg(5, Position, More).

% A name that the branch has used gets a number, as in Rest2.
name_variable(Hints, Variable, Names, More) :-
    (   name_of(Variable, Names, _)
    ->  More = Names
    ;   ( name_of(Variable, Hints, Stem) -> true ; Stem = '_G' ),
        ( Name = Stem ; between(2, inf, Number), atomic_list_concat([Stem, Number], Name) ),
        \+ memberchk(Name = _, Names)
    ->  More = [Name = Variable|Names]
    ).

binding_of(Names, Variable, Name = Variable) :-
    name_of(Variable, Names, Name).

% A node gets its children after findall/3, which would copy a deep tree once for each level.
children(Parent, Children) :-
    findall(Node-node(Kind, Place, Edge, Lines, _), node(Node, Parent, Kind, Place, Edge, Lines),
            Numbered),
    maplist(grown, Numbered, Tried),
    findall(Branch, untried_branch(Parent, Branch), Untried),
    append(Tried, Untried, Children).

grown(Number-Node, Node) :-
    arg(5, Node, Children),
    children(Number, Children).

untried_branch(Node, node(Kind, Place, edge([Choice], []), [Text], [])) :-
    findall(Untried, untried(Node, Untried), [First|Others]),
    ( Others == [] -> Choice = First ; Choice = from(First) ),
    (   is_cut(Node, Place)
    ->  Kind-Text = cut-"cut off"
    ;   Kind-Place-Text = unexplored-none-"not tried"
    ).

is_cut(Node, Place) :-
    cut(From, To, Place),
    between(From, To, Node),
    !.
