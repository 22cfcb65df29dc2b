% culprits.pl: finding the goal that raised an error in the source, to speak of it in its own words.
%
% The machine knows the goal's values, and the source knows its names. Laid side by side,
% `_ is _+1` and `Sum is Rest + X` show that Rest is the variable without a value.
:- module(culprits,
          [ blame/5, unbound_text/4, is_in_c/1,
            note_observed_culprit/4, forget_observed_culprit/0, observed_culprit/3
          ]).
:- import_only.

:- use_module(call_sites).
:- use_module(goal_terms).
:- use_module(sources).
:- use_module(variable_names).
:- use_module(variable_sets).

% blame(+Goal, +Frames, +Start, -Place, -Call): Start is the place of the directive, or none.
% Call is one of:
%
%     written(Goal, Values, Written, Clause, Names)    Values has Name = Value for each variable
%     inside(Indicator, Goal)    Goal, or [], is a detail of this library predicate
%     goal(Goal)                 it was not found in the source
%     unknown
blame(Goal, [Frame|_], _, Place, Call) :-
    frame_call(Frame, Origin, Clause, Names, Outer, Layout),
    !,
    (   find_written(Goal, Outer, Layout, Clause, Names, Span, Call)
    ->  span_place(Origin, Span, Place)
    ;   span_place(Origin, Layout, Place),
        arg(5, Frame, Callee),
        unwritten(Goal, Callee, Call)
    ).
blame(Goal, [], Start, Place, Call) :-
    ( Start == none -> latest_query(Origin) ; Origin = Start ),
    read_again(Origin, Clause, Layout, Names),
    (   fitting_part(Goal, Clause, Layout, Names, _, _, _)
    ->  find_written(Goal, Clause, Layout, Clause, Names, Span, Call)
    ;   ( Start == none ; Clause = (:- _) ; Clause = (?- _) ),
        findall(Suspect, suspect(Clause, Layout, Suspect), [Indicator-Span]),
        hides(Indicator, Goal),
        Call = inside(Indicator, Goal)
    ),
    !,
    ( Start == none -> Place = none ; span_place(Origin, Span, Place) ).
blame(Goal, Frames, Start, Place, Call) :-
    ( Frames = [Frame|_], frame_place(Frame, Place) -> true ; Place = Start ),
    ( Goal == [] -> Call = unknown ; Call = goal(Goal) ).

% The machine has no frames for the clauses that observation.pl runs. So that file notes here the
% innermost goal that an exception leaves.
note_observed_culprit(Ball, Goal, Place, Names) :-
    (   \+ nb_current('$culprit', _),
        \+ subsumes_term(error(resource_error(_), _), Ball)
    ->  nb_setval('$culprit', culprit(Ball, Place, written(Goal, Names, Goal, unknown, Names)))
    ;   true
    ).

forget_observed_culprit :-
    nb_delete('$culprit').

observed_culprit(Ball, Place, Call) :-
    nb_current('$culprit', culprit(Noted, Place, Call)),
    Noted =@= Ball.

% A goal of a query that can raise an error and leave neither itself nor a frame to show for it.
suspect(Query, Layout, Indicator-Span) :-
    body_goal(Query, Layout, Written, Span),
    (   callable(Written),
        '$resolve'(user:Written, _)
    ->  indicator(Written, Indicator),
        \+ memberchk(Indicator, [(=)/2, true/0, !/0, fail/0, halt/0]),
        is_provided(Written),
        ( is_in_c(Written) -> Indicator == throw/1 ; true )
    ;   Indicator = call/1
    ).

% The goal is built in or from a library, and the program has not defined its own.
is_provided(Goal) :-
    Goal \= _:_,
    goal_origin(user:Goal, Origin),
    Origin \== program.

is_in_c(Goal) :-
    '$predicate'(system:Goal, summary, _).

unwritten(Goal, Callee, Call) :-
    (   hides(Callee, Goal)
    ->  Call = inside(Callee, Goal)
    ;   Goal == []
    ->  Call = unknown
    ;   Call = goal(Goal)
    ).

% The predicate is provided and runs no goal of the user's, so Goal is a part of its own work.
hides(Name/Arity, Goal) :-
    \+ indicator(Goal, Name/Arity),
    functor(Head, Name, Arity),
    is_provided(Head),
    \+ goal_position(user:Head, _, _),
    \+ memberchk(Name, [:, call, throw, halt]).

% The goal may be an argument of the call, as in catch/3. If two fit, neither is blamed.
find_written(Goal, Outer, Layout, Clause, Names, Span, Call) :-
    compound(Goal),
    findall(Found, fitting_part(Goal, Outer, Layout, Names, _, Found, _), [Span]),
    once(fitting_part(Goal, Outer, Layout, Names, Written, Span, Values)),
    Call = written(Goal, Values, Written, Clause, Names).

fitting_part(Goal, Outer, Layout, Names, Part, Span, Values) :-
    part_layout(Outer, Layout, Part, Span),
    compound(Part),
    (   Goal = (Target is Value),
        Part = (Result is Expression)
    ->  phrase(values(Expression, Value, Names), Operands),
        (   var(Result)
        ->  phrase(values(Result, Target, Names), Values, Operands)
        ;   ignore(Target = Result),    % Compiled code does not keep it.
            append(Operands, Names, Values)
        )
    ;   phrase(values(Part, Goal, Names), Values)
    ).

values(Written, Value, Names) -->
    (   { var(Written) }
    ->  ( { name_of(Written, Names, Name) } -> [Name = Value] ; [] )
    ;   { Value == '...' ; Value == Written }
    ->  []
    ;   { subsumes_term(_:_, Value), Written \= _:_ }
    ->  { Value = _:Plain },
        values(Written, Plain, Names)
    ;   { compound(Written),
          compound(Value),
          compound_name_arguments(Written, Functor, Parts),
          compound_name_arguments(Value, Functor, Arguments)
        },
        all_values(Parts, Arguments, Names)
    ).

all_values([], [], _) -->
    [].
all_values([Part|Parts], [Argument|Arguments], Names) -->
    values(Part, Argument, Names),
    all_values(Parts, Arguments, Names).

% unbound_text(+Call, +Subject, -Text, -Helps): the words for an instantiation error.
unbound_text(written(Goal, Values, Written, Clause, Names), Subject, Text, Helps) :-
    inputs(Goal, Inputs, Need),
    term_variables(Inputs, Variables),
    convlist(named_by(Values), Variables, Unbound),
    (   Unbound = [Name|Others],
        ( Others == [] ; Need == all )
    ->  Text = "~w has no value yet, but ~w needs one"-[code(Name), Subject],
        memberchk(Name = Variable, Names),
        (   origin_help(Variable, code(Name), Written, Clause, Names, Help)
        ->  Helps = [help(Help)]
        ;   Helps = []
        )
    ;   Unbound = [First, Second|_]
    ->  Text = "~w needs more values, but ~w and ~w have no value yet"-
               [Subject, code(First), code(Second)],
        Helps = []
    ;   member(Name = Value, Values),
        member(Variable, Variables),
        contains(Value, Variable)
    ->  Text = "a part of ~w has no value yet, but ~w needs one"-[code(Name), Subject],
        Helps = []
    ).

named_by(Values, Variable, Name) :-
    name_of(Variable, Values, Name).

% inputs(+Goal, -Inputs, -Need): all of Inputs must be bound, or only some of them.
inputs(_ is Expression, Expression, all) :-
    !.
inputs(Goal, Goal, all) :-
    is_arithmetic(Goal),
    !.
inputs(Goal, Inputs, all) :-
    '$predicate'(system:Goal, modes, Text),
    Goal =.. [_|Arguments],
    split_string(Text, ",", " ", Modes),
    marked_inputs(Arguments, Modes, Inputs),
    Inputs \== [],
    !.
inputs(Goal, Goal, some).

marked_inputs([], _, []).
marked_inputs([Argument|Arguments], [Mode|Modes], Inputs) :-
    (   var(Argument),
        sub_string(Mode, 0, 1, _, "+")
    ->  Inputs = [Argument|Others]
    ;   Inputs = Others
    ),
    marked_inputs(Arguments, Modes, Others).

% Where the variable should have got its value from.
origin_help(Variable, _, Result is Value, _, Names, Help) :-
    compound(Result),
    Value == Variable,
    !,
    Help = "`is` works out only its right side: write ~w"-[term(Value is Result, Names)].
origin_help(Variable, Name, Written, Clause, Names, Help) :-
    (   Clause = (Head :- Body)
    ->  true
    ;   Clause \= (_ --> _),
        ( Clause = (:- Body) -> true ; Body = Clause )
    ),
    conjuncts(Body, Goals),
    once(( append(Before, [Goal|After], Goals), contains_var(Written, Goal) )),
    \+ contains(Before, Variable),
    (   Written = (Result is _),
        Result == Variable,
        \+ contains(Head, Variable)
    ->  Help = "a variable never changes: give ~w a value first, and the result a new name"-[Name]
    ;   member(Later, After),
        contains(Later, Variable),
        may_bind(Later, Variable),
        ( \+ contains(Head, Variable) ; '$own_predicate'(_, user:Later) )
    ->  Help = "goals run in order: if ~w gives ~w its value, put that first"-
               [term(Later, Names), Name]
    ;   contains(Head, Variable)
    ->  Help = "~w comes from the caller, which must give it a value"-[Name]
    ;   Goal == Written,
        Help = "nothing before this goal gives ~w a value"-[Name]
    ).

may_bind(Goal, Variable) :-
    callable(Goal),
    (   Goal = (Result is _)
    ->  Result == Variable
    ;   indicator(Goal, Name/_),
        \+ memberchk(Name, [write, writeln, print, format, <, >, =<, >=, =:=, =\=, \=, ==, \+])
    ).

conjuncts(Body, Goals) :-
    (   subsumes_term((_, _), Body)
    ->  Body = (First, Rest),
        Goals = [First|Others],
        conjuncts(Rest, Others)
    ;   Goals = [Body]
    ).

contains(Term, Variable) :-
    term_variables(Term, Variables),
    is_among(Variables, Variable).
