% observation.pl: an interpreter that runs a goal as the machine would, and tells an observer.
%
% The observer is called with an event and a step, and fails if it has nothing to do.
%
%     step(Goal, Kind, Where, Note, Frame, Pending)
%     frame(Observer, Module, Depth, Names, ParentNote)
%
% Kind is program, library or control. Where is the goal's place (see clause_origins.pl), Names
% are its clause's variables, and Pending are the goals that wait for it. The observer may bind
% Note at a step's first event, and gets it back as the ParentNote of the steps inside that one.
%
%     call, exit, fail, exception(Ball)   the ports of a program or library step
%     clause(Where, Names)                the head of this clause has matched
%     choice_left, redo                   the step has another way to try, and now tries it
%     exhausted                           the step is about to exit, and will have no other port
%     solved                              a goal that the library step was given has succeeded
%     choice, branch(Which), cut          for control: Which is if, then, else, either or or
%
% An observer that is given as steering(Observer) is also asked these, and fails to change nothing:
%
%     instead(Call)                       Call is to run in place of this library or tabled step
%     argument(Index, Note)               Note is the ParentNote inside this argument of the step
%     skip_cut                            this cut is to be left out
%
% A body is rewritten so that its goals tell of themselves, and is then run as call/1 would run it.
% So its choice points, cuts and exceptions are the machine's own, and need no imitation.
:- module(observation, [observe/3, observe_clauses/1, is_tabled/1, is_entered/1, collects/1]).
:- import_only.

:- use_module(clause_origins).
:- use_module(culprits).
:- use_module(goal_terms).

% observe(+Observer, +Module:Goal, +Note): Note is the ParentNote of the outermost steps.
observe(Observer, Qualified, Note) :-
    strip_module(Qualified, Module, Goal),
    query_origin(Goal, Where, Names),
    solve_opaque(Goal, Where, frame(Observer, Module, 1, Names, Note), []).

notify(Event, Step) :-
    arg(5, Step, frame(Observer, _, _, _, _)),
    ( call(Observer, Event, Step) -> true ; true ).

steering(Observer, Event, Step) :-
    call(Observer, Event, Step).

ask(Question, Step) :-
    arg(5, Step, frame(steering(Observer), _, _, _, _)),
    call(Observer, Question, Step).

% The observer around(Take, Observer) also runs each step itself, by call(Take, Step, Run).
around(_, Observer, Event, Step) :-
    call(Observer, Event, Step).

% A cut in Goal goes no further than Goal. What is no goal is left for call/1 to refuse.
solve_opaque(Goal, Where, Frame, Pending) :-
    (   nonvar(Goal),
        goal_body(Goal, Body)
    ->  '$level'(Cut),
        solve(Body, Where, Frame, Pending, Cut)
    ;   arg(2, Frame, Module),
        call(Module:Goal)
    ).

solve(Body, Where, Frame, Pending, Cut) :-
    observed(Body, Where, Frame, Pending, Observed),
    '$run_body'(Observed, '$observation', Cut).

% observed(+Body, +Where, +Frame, +Pending, -Observed): Observed has the control constructs of Body.
observed(true, _, _, _, true) :-
    !.
observed(!, Where, Frame, Pending, Observed) :-
    !,
    Step = step(!, control, Where, _, Frame, Pending),
    ( ask(skip_cut, Step) -> Observed = true ; Observed = (!, notify(cut, Step)) ).
observed((First, Second), Where, Frame, Pending, (ObservedFirst, ObservedSecond)) :-
    !,
    parts(Where, FirstWhere, SecondWhere),
    observed(First, FirstWhere, Frame, [Second|Pending], ObservedFirst),
    observed(Second, SecondWhere, Frame, Pending, ObservedSecond).
observed(Module:Goal, Where, frame(Observer, _, Depth, Names, Note), Pending, Observed) :-
    !,
    part(2, Where, Inner),
    Frame = frame(Observer, Module, Depth, Names, Note),
    (   atom(Module),
        nonvar(Goal),
        goal_body(Goal, Body)
    ->  observed(Body, Inner, Frame, Pending, Observed)
    ;   Observed = (atom(Module) -> solve_opaque(Goal, Inner, Frame, Pending) ; call(Module:Goal))
    ).
observed((First ; Second), Where, Frame, Pending, (start_choice(Step), (Either ; Or))) :-
    !,
    Step = step((First ; Second), control, Where, _, Frame, Pending),
    parts(Where, FirstWhere, SecondWhere),
    (   conditional(First, FirstWhere, Step, Either)
    ->  branch(else, Second, SecondWhere, Step, Or)
    ;   branch(either, First, FirstWhere, Step, Either),
        branch(or, Second, SecondWhere, Step, Or)
    ).
observed(Goal, Where, Frame, Pending, Observed) :-
    Step = step(Goal, control, Where, _, Frame, Pending),
    (   conditional(Goal, Where, Step, Conditional)
    ->  Observed = (start_choice(Step), Conditional)
    ;   arg(1, Frame, around(Take, _))
    ->  Observed = call(Take, Step, observation:take_step(Goal, Where, Frame, Pending))
    ;   Observed = take_step(Goal, Where, Frame, Pending)
    ).

conditional(Goal, Where, Step, Observed) :-
    (   Goal = (If -> Then)
    ->  Observed = (Condition -> Action)
    ;   Goal = (If *-> Then),
        Observed = (Condition *-> Action)
    ),
    Step = step(_, _, _, Note, frame(Observer, Module, Depth, Names, _), Pending),
    parts(Where, IfWhere, ThenWhere),
    Condition = (notify(branch(if), Step), Test),
    observed(If, IfWhere, frame(Observer, Module, Depth, Names, Note), [Then|Pending], Test),
    branch(then, Then, ThenWhere, Step, Action).

branch(Which, Body, Where, Step, (notify(branch(Which), Step), Observed)) :-
    Step = step(_, _, _, _, Frame, Pending),
    observed(Body, Where, Frame, Pending, Observed).

% A choice that the observer takes no note of has the note of its parent.
start_choice(Step) :-
    Step = step(_, _, _, Note, Frame, _),
    notify(choice, Step),
    ( var(Note) -> arg(5, Frame, Note) ; true ).

take_step(Goal, Where, Frame, Pending) :-
    arg(2, Frame, Module),
    (   '$resolve'(Module:Goal, Owner)
    ->  ( is_program(Module, Owner:Goal) -> Kind = program ; Kind = library )
    ;   Kind = library
    ),
    Step = step(Goal, Kind, Where, _, Frame, Pending),
    forget_observed_culprit,
    notify(call, Step),
    '$level'(Start),
    (   '$level'(Before),
        catch(run(Kind, Owner, Step), Ball, pass_on(Ball, Step)),
        '$level'(After),
        ( Before == After -> '$cut'(Start), notify(exhausted, Step) ; true ),
        notify(exit, Step)
    ;   notify(fail, Step),
        fail
    ).

pass_on(Ball, Step) :-
    Step = step(Goal, _, at(Place, _), _, frame(_, _, _, Names, _), _),
    note_observed_culprit(Ball, Goal, Place, Names),
    notify(exception(Ball), Step),
    '$rethrow'(Ball).

% The clauses of a tabled predicate might never end without their table, so its call is one step.
is_program(Module, Head) :-
    goal_origin(Head, program),
    \+ borrows_context(Module, Head),
    \+ '$predicate'(Head, tabled, true).

is_tabled(step(Goal, library, _, _, frame(_, Module, _, _, _), _)) :-
    '$resolve'(Module:Goal, Owner),
    '$predicate'(Owner:Goal, tabled, true).

% observe_clauses(+Step): runs the clauses of a tabled step, with no table.
observe_clauses(Step) :-
    Step = step(Goal, _, _, _, frame(_, Module, _, _, _), _),
    '$resolve'(Module:Goal, Owner),
    run(program, Owner, Step).

run(program, Owner, Step) :-
    Step = step(Goal, _, _, Note, frame(Observer, Module, Depth, _, _), Pending),
    as_received(Module, Owner:Goal, Head),
    '$level'(Cut),
    '$clause_source'(Owner:Head, Stored, File, Line, Offset),
    watch_for_redo(Cut, Step),
    '$written_body'(Stored, Owner, Body),
    clause_origin(File, Line, Offset, (Head :- Body), Where, Names),
    notify(clause(Where, Names), Step),
    Deeper is Depth + 1,
    part(2, Where, BodyWhere),
    solve(Body, BodyWhere, frame(Observer, Owner, Deeper, Names, Note), Pending, Cut).
run(library, Owner, Step) :-
    Step = step(Goal, _, _, _, frame(_, Module, _, _, _), _),
    (   ask(instead(Call), Step)
    ->  call(Call)
    ;   nonvar(Owner),
        entered(Goal, Owner, Step, Call)
    ->  call(Module:Call)
    ;   '$level'(Before),
        call(Module:Goal),
        watch_for_redo(Before, Step)
    ).

watch_for_redo(Before, Step) :-
    '$level'(After),
    (   Before == After
    ->  true
    ;   (   notify(choice_left, Step)
        ;   notify(redo, Step),
            fail
        )
    ).

map_arguments(Change, Owner:Goal, Changed) :-
    goal_specifiers(Owner:Goal, Specifiers),
    Goal =.. [Name|Arguments],
    length(Arguments, Count),
    numlist(1, Count, Indexes),
    maplist(Change, Indexes, Specifiers, Arguments, Results),
    Changed =.. [Name|Results].

% Goals inside library predicates. These are the ones that call a goal while they run, and that
% neither keep it nor look into it.

entered(Goal, Owner, Step, Call) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    (   Name == (>>)
    ->  Arguments = [Parameters, Body|Values],
        is_list(Parameters),
        same_length(Parameters, Values),
        by_reference(Step, 2, Body, Watched),
        Call =.. [Name, Parameters, Watched|Values]
    ;   is_entered(Goal),
        map_arguments(watch(Step), Owner:Goal, Call)
    ).

% is_entered(+Goal): the goals that this library goal is given will be steps.
is_entered(Goal) :-
    ( collects(Goal) -> true ; functor(Goal, Name, _), passes_through(Name) ).

% collects(+Goal): Goal backtracks out of its goals before it succeeds.
collects(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, _),
    memberchk(Name, [\+, not, findall, forall, bagof, setof, aggregate_all]).

passes_through(Name) :-
    memberchk(Name, [call, once, ignore, catch, call_cleanup, setup_call_cleanup, phrase, maplist,
                     foldl, include, exclude, partition, convlist, predsort, limit, call_nth,
                     with_output_to, time]).

watch(Step, Index, Specifier, Argument, Watched) :-
    (   \+ callable(Argument)
    ->  Watched = Argument
    ;   integer(Specifier)
    ->  Watched = observation:inside(Step, Index, Argument)
    ;   Specifier == (//)
    ->  Watched = observation:inside_grammar(Step, Argument)
    ;   Specifier == (^)
    ->  by_reference(Step, Index, Argument, Watched)
    ;   Watched = Argument
    ).

% bagof/3 would group by the variables of a step, and a lambda would copy them. Both call their
% goal at once, so the step can wait in a global variable.
by_reference(Step, Index, Goal, Watched) :-
    (   subsumes_term(_^_, Goal)
    ->  Goal = Variables^Inner,
        Watched = Variables^Rest,
        by_reference(Step, Index, Inner, Rest)
    ;   subsumes_term(_:_, Goal)
    ->  Watched = Goal
    ;   b_setval('$observed_step', Step),
        Watched = observation:inside_latest(Index, Goal)
    ).

inside_latest(Index, Goal) :-
    b_getval('$observed_step', Step),
    inside(Step, Index, Goal).

inside_grammar(Step, Body, List, Rest) :-
    dcg_translate_rule((body --> Body), (body(List, Rest) :- Goal)),
    inside(Step, 1, Goal).

inside(Step, Index, Goal) :-
    Step = step(Outer, _, Where, Note, frame(Observer, Module, Depth, Names, _), Pending),
    Deeper is Depth + 1,
    part(Index, Where, Inner),
    ( collects(Outer) -> Waiting = [] ; Waiting = Pending ),
    ( ask(argument(Index, Given), Step) -> true ; Given = Note ),
    solve_opaque(Goal, Inner, frame(Observer, Module, Deeper, Names, Given), Waiting),
    notify(solved, Step).

inside(Step, Index, Goal, A) :- extended(Step, Index, Goal, [A]).
inside(Step, Index, Goal, A, B) :- extended(Step, Index, Goal, [A, B]).
inside(Step, Index, Goal, A, B, C) :- extended(Step, Index, Goal, [A, B, C]).
inside(Step, Index, Goal, A, B, C, D) :- extended(Step, Index, Goal, [A, B, C, D]).
inside(Step, Index, Goal, A, B, C, D, E) :- extended(Step, Index, Goal, [A, B, C, D, E]).
inside(Step, Index, Goal, A, B, C, D, E, F) :- extended(Step, Index, Goal, [A, B, C, D, E, F]).
inside(Step, Index, Goal, A, B, C, D, E, F, G) :-
    extended(Step, Index, Goal, [A, B, C, D, E, F, G]).

extended(Step, Index, Closure, Extra) :-
    (   with_arguments(Closure, Extra, Goal)
    ->  true
    ;   Goal = system:apply(Closure, Extra)  % Raises the error.
    ),
    inside(Step, Index, Goal).
