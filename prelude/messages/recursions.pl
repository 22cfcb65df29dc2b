% recursions.pl: the words for a program that has run out of memory.
%
% A recursion that leaves frames is named by them. One through last calls leaves none, so then the
% clauses are searched for the recursive predicates that the running goal can reach. Either guess
% gives way to an account of the loop, if the tools can find one.
:- module(recursions, [overflow_text/3, loop_found/1]).
:- import_only.

:- use_module(call_sites).
:- use_module(goal_terms).
:- use_module(sources).

:- multifile loop_found/1.  % Remarks: why the running query does not end

overflow_text(Frames, Text, Remarks) :-
    overflow_guess(Frames, Text, Help),
    (   loop_found(Found)
    ->  '$statistics'(stack_limit, Bytes),
        Megabytes is (Bytes + 0xFFFFF) >> 20,
        append(Found, [note("it had reached the stack limit of ~w MB"-[Megabytes])], Remarks)
    ;   limit_remark(Limit),
        Remarks = [help(Help), Limit]
    ).

overflow_guess(Frames, Text, Help) :-
    (   append(_, [Frame|Outer], Frames),
        include(==(Frame), Outer, [_, _|_])
    ->  arg(1, Frame, Looping),
        Text = "the recursion in ~w went too deep, and ran out of memory"-[predicate(Looping)],
        recursion_help(Frame, Help)
    ;   Text = "the program ran out of memory",
        (   running(Frames, Roots),
            reachable(Roots, 100, Reached),
            include(is_recursive, Reached, Suspects),
            suspects_text(Suspects, Named)
        ->  Help = "check that the recursion in ~w ends"-[Named]
        ;   Help = "look for a loop that never ends, or a term that keeps growing"
        )
    ).

% The machine has less than the flag asks for if the system would not give it more.
limit_remark(Remark) :-
    current_prolog_flag(stack_limit, Asked),
    '$statistics'(stack_limit, Granted),
    (   Granted < Asked
    ->  Remark = note("the operating system allows no more, so `--stack-limit` will not help")
    ;   Larger is max(4, 4 * Asked >> 30),
        Remark = help("if it really needs more, raise the limit, as in `--stack-limit=~wg`"-
                      [Larger])
    ).

recursion_help(Frame, Help) :-
    (   frame_call(Frame, _, (Head :- First, _), _, Goal, _),
        First == Goal,
        Head =.. [Name|Arguments],
        functor(Head, Name, Arity),
        functor(Goal, Name, Arity),
        maplist(var, Arguments)
    ->  Help = "it calls itself before anything else: put a goal that makes progress first"
    ;   Help = "check that a clause ends the recursion, and that each call comes closer to it"
    ).

suspects_text([Only], predicate(Only)).
suspects_text([First, Second], "~w or ~w"-[predicate(First), predicate(Second)]).
suspects_text([First, Second, Third], "~w, ~w"-[predicate(First), Others]) :-
    suspects_text([Second, Third], Others).

running(Frames, Roots) :-
    (   Frames = [Frame|_]
    ->  frame_call(Frame, _, _, _, Goal, _)
    ;   latest_query(Place),
        read_again(Place, Goal, _, _)
    ),
    setof(Root, mentions(Goal, Root), Roots).

% reachable(+Known, +Room, -All): gives up on a program of more than Room predicates.
reachable(Known, Room, All) :-
    length(Known, Count),
    Count =< Room,
    findall(Callee, ( member(Caller, Known), calls(Caller, Callee) ), Callees),
    sort(Callees, Sorted),
    ord_union(Known, Sorted, More),
    (   More == Known
    ->  All = Known
    ;   reachable(More, Room, All)
    ).

is_recursive(Indicator) :-
    setof(Callee, calls(Indicator, Callee), Callees),
    reachable(Callees, 100, Reached),
    memberchk(Indicator, Reached).

calls(Name/Arity, Callee) :-
    functor(Head, Name, Arity),
    '$resolve'(user:Head, Owner),
    limit(200, '$clause_source'(Owner:Head, Body, _, _, _)),
    acyclic_term(Body),
    mentions(Body, Callee).

mentions(Body, Name/Arity) :-
    sub_term(Goal, Body),
    callable(Goal),
    indicator(Goal, Name/Arity),
    '$own_predicate'(user:Name/Arity).
