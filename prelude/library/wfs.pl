% wfs.pl: the third truth value of the well-founded semantics, and why an answer has it.
%
% A goal that succeeds on a condition leaves a delay (see src/machine/conditions.h). A literal is
% the number by which the tables know such a condition: one of their answers, or a tnot/1.
:- module(wfs,
          [ undefined/0, call_delays/2, call_residual_program/2, delays_residual_program/2,
            '$condition_since'/3
          ]).

:- meta_predicate call_delays(0, :), call_residual_program(0, :), delays_residual_program(:, :).

%!  undefined is det.
%   Succeeds with an answer that is neither true nor false.
undefined :-
    '$delay_undefined'.

%!  call_delays(:Goal, -Condition) is nondet.
%   Condition is `true` for a true answer of Goal, and otherwise the undefined goals that it needs.
call_delays(Goal, Qualified) :-
    strip_module(Qualified, Module, Condition),
    '$delays'(Before),
    call(Goal),
    '$condition_since'(Before, Module, Condition).

% '$condition_since'(+Delays, +Module, -Condition): of the goals that ran since Delays were current.
'$condition_since'(Before, Module, Condition) :-
    '$delays'(After),
    delayed_goals(After, Before, Module, Goals),
    joined(Goals, ',', Condition).

delayed_goals(Delays, Before, Module, Goals) :-
    (   same_term(Delays, Before)
    ->  Goals = []
    ;   Delays = [Delay|Older],
        '$delayed'(Delay, Literal, Answer),
        literal_goal(Literal, Answer, Module, Goal),
        Goals = [Goal|Others],
        delayed_goals(Older, Before, Module, Others)
    ).

% literal_goal(+Literal, ?Answer, +Module, -Goal): Goal is as Module would call it.
literal_goal(Literal, Answer, Module, Goal) :-
    (   '$literal'(Literal, Sign, Owner:Head, Variables, Stored)
    ->  ( '$resolve'(Module:Head, Owner) -> Call = Head ; Call = Owner:Head ),
        (   Sign == (-)
        ->  Goal = tnot(Call)
        ;   Variables-Answer = Stored-Stored,
            Goal = Call
        )
    ;   Goal = undefined
    ).

joined([], _, true).
joined([Goal|Goals], Operator, Joined) :-
    (   Goals == []
    ->  Joined = Goal
    ;   Joined =.. [Operator, Goal, Rest],
        joined(Goals, Operator, Rest)
    ).

%!  call_residual_program(:Goal, -Clauses) is nondet.
%   Clauses are what leaves an answer of Goal undefined. For a true answer there are none.
call_residual_program(Goal, Qualified) :-
    strip_module(Qualified, Module, _),
    call_delays(Goal, Module:Condition),
    delays_residual_program(Module:Condition, Qualified).

%!  delays_residual_program(:Condition, -Clauses) is det.
%   Clauses define the undefined goals in a Condition from call_delays/2, and those that they need.
delays_residual_program(Condition, Qualified) :-
    strip_module(Qualified, Module, Clauses),
    must_be(acyclic, Condition),
    findall(Literal, condition_literal(Condition, Literal), Literals),
    empty_assoc(Seen),
    residual_clauses(Literals, Seen, Module, Clauses).

condition_literal(Qualified, Literal) :-
    strip_module(Qualified, Module, Condition),
    must_be(callable, Condition),
    (   ( Condition = (Left, Right) ; Condition = (Left ; Right) )
    ->  ( condition_literal(Module:Left, Literal) ; condition_literal(Module:Right, Literal) )
    ;   Condition = tnot(Goal)
    ->  condition_literal(Module:Goal, Literal)
    ;   '$resolve'(Module:Condition, Owner),
        answer_literal(Owner:Condition, Literal)
    ).

% A goal that has no table of its own is an answer of a more general one.
answer_literal(Goal, Literal) :-
    (   '$table_known'(Goal, Table)
    ->  '$conditional_answers'(Table, Literals),
        member(Literal, Literals)
    ;   copy_term_nat(Goal, Plain),
        '$table_call'(Table, Call),
        subsumes_term(Call, Plain),
        '$conditional_answers'(Table, Literals),
        member(Literal, Literals),
        '$literal'(Literal, _, Answer, Variables, Variables),
        subsumes_term(Answer, Plain)
    ->  true
    ).

residual_clauses([], _, _, []).
residual_clauses([Literal|Literals], Seen, Module, Clauses) :-
    (   get_assoc(Literal, Seen, _)
    ->  residual_clauses(Literals, Seen, Module, Clauses)
    ;   put_assoc(Literal, Seen, seen, MoreSeen),
        explanation(Literal, Module, Needed, Clauses, Rest),
        append(Needed, Literals, Pending),
        residual_clauses(Pending, MoreSeen, Module, Rest)
    ).

explanation(Literal, Module, Needed, Clauses, Rest) :-
    (   '$literal'(Literal, Sign, _, _, Table),
        Sign == (-)
    ->  '$conditional_answers'(Table, Needed),
        Clauses = Rest
    ;   '$rules'(Literal, Rules)
    ->  append(Rules, Needed),
        literal_goal(Literal, _, Module, Head),
        maplist(rule_body(Module), Rules, Bodies),
        joined(Bodies, ;, Body),
        Clauses = [(Head :- Body)|Rest]
    ;   Needed = [],
        Clauses = Rest
    ).

rule_body(Module, Literals, Body) :-
    maplist(body_goal(Module), Literals, Goals),
    joined(Goals, ',', Body).

body_goal(Module, Literal, Goal) :-
    literal_goal(Literal, _, Module, Goal).
