% trace_calls.pl: whether a goal may come to call trace/0 or spy/1, judged before it runs.
:- module(trace_calls, [may_start_tracing/1]).
:- import_only.

:- use_module(goal_terms).

:- dynamic source_may_trace/0.
:- dynamic visited/1.
:- dynamic only_facts/3.    % Head, Module, and how many clauses it had then

% Clauses are searched for trace/0 only once a source has the word.
'$load_hooks':text_read(Text) :-
    retractall(only_facts(_, _, _)),
    (   \+ source_may_trace,
        sub_string(Text, Before, _, _, "trace"),
        End is Before + 5,
        sub_string(Text, End, 1, _, Next),
        sub_string(",.); \r\n", _, _, _, Next),
        \+ in_comment_line(Text, Before)
    ->  assertz(source_may_trace)
    ;   true
    ).

in_comment_line(Text, Offset) :-
    Length is min(Offset, 200),
    Start is Offset - Length,
    sub_string(Text, Start, Length, _, Preceding),
    split_string(Preceding, "\n", " \t", Lines),
    last(Lines, Line),
    sub_string(Line, 0, 1, _, "%").

may_start_tracing(Goal) :-
    ( source_may_trace -> retractall(visited(_)) ; true ),
    strip_module(Goal, Module, Plain),
    reaches_tracer(Plain, Module).

% Any term may be a goal or a closure, so this goes by names alone. A list is taken for data.
reaches_tracer(Term, Module) :-
    callable(Term),
    Term \= [_|_],
    indicator(Term, Name/_),
    (   ( Term == trace ; Name == spy ),
        '$resolve'(Module:Term, '$tracer')
    ;   compound(Term),
        compound_name_arguments(Term, _, Arguments),
        member(Argument, Arguments),
        reaches_tracer(Argument, Module)
    ;   source_may_trace,
        \+ visited(Name),
        assertz(visited(Name)),
        '$own_predicate'(Name, Module:Head),
        '$resolve'(Module:Head, Owner),
        has_rules(Owner, Head),
        '$clause_source'(Owner:Head, Body, _, _, _),
        reaches_tracer(Body, Owner)
    ).

% Remembers a large table, so that each query does not go through it again.
has_rules(Module, Head) :-
    '$predicate'(Module:Head, clauses, Count),
    \+ only_facts(Head, Module, Count),
    (   \+ ( '$clause_source'(Module:Head, Body, _, _, _), Body \== true )
    ->  '$replace'(only_facts(Head, Module, _), only_facts(Head, Module, Count)),
        fail
    ;   true
    ).
