% clause_rules.pl: a predicate's clauses as whole terms.
%
% SWI-Prolog has these built in. Here they are a library, since many programs have their own rule/2.
% Nor are they meta-predicates: a clause that asserts its own rule/2 and then calls it would have
% been compiled to put a module in front of the first argument.
:- module(clause_rules, [rule/2, rule/3]).
:- use_module(goal_terms).

%!  rule(+Head, -Rule) is nondet.
%!  rule(?Head, -Rule, ?Reference) is nondet.
%   Rule is a fact, a clause with :- or a rule with => of the predicate of Head, whose arguments do
%   not matter. Reference is as for clause/3. Head is in the source module, unless it names one.
rule(Head, Rule) :-
    rule(Head, Rule, _).

rule(Qualified, Rule, Reference) :-
    '$source_module'(Source),
    strip_module(Source:Qualified, Module, Given),
    ( var(Given), nonvar(Reference) -> instance(Reference, (Head :- _)) ; Head = Given ),
    must_be(callable, Head),
    general(Head, General),
    '$closing_clauses'(Module:General, Closing),
    clause(Module:General, Body, Reference),
    (   Closing > 0,
        '$written_rule'((General :- Body), Written)
    ->  Rule = Written
    ;   Body == true
    ->  Rule = General
    ;   Rule = (General :- Body)
    ).
