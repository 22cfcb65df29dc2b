% chr.pl: rules, now and then with a senseless part, either load or get a message about that part.
% They then do the same whether or not they are compiled for debugging, and none is left to fire.
:- module(fuzz, [fuzz/0]).
:- use_module(library(chr)).
:- use_module(choices).
:- dynamic complaint/1.

:- multifile user:message_hook/3.
user:message_hook(Message, Kind, _) :-
    ( Kind == error -> assertz(complaint(Message)) ; true ).

fuzz :-
    begin_choices,
    one_of([a/1, a(?any), a(?)], Declaration),
    some(4, rule, Rules),
    some(6, query_goal([_, _, _]), Goals),
    one_of([Rules, Rules, [Odd|Rules]], Terms),
    odd_term(Odd),
    Program = [(:- chr_constraint Declaration, b/2, c/0, d/2)|Terms],
    maplist(run(Program, Goals, Rules), [on, off], [Checked, Trusted]),
    require(( memberchk(endless, [Checked, Trusted]) ; Checked =@= Trusted ), Program-Goals).

some(Most, Maker, List) :-
    random_between(1, Most, Length),
    length(List, Length),
    maplist(Maker, List).

conjunction(Most, Maker, Conjunction) :-
    some(Most, Maker, List),
    comma_list(Conjunction, List).

% Rules.

senseless(Term) :-
    one_of([_, 1, "s", [], f(), _{a: 1}, _:_, m:c, (_, _), (c \ c), (c | c), _ # _, c # 1, a/1, a/a,
            (c <=> c), n @ c, passive(_), +int, ?(t(_)), t(_), !, \+ _], Term).

odd_term(Term) :-
    maplist(senseless, [A, B]),
    one_of([ (:- chr_constraint A), (:- chr_constraint e(A)), (:- chr_constraint e(+A)),
             (:- chr_type A), (:- chr_type A ---> B), (:- chr_type t(_) == A),
             (:- chr_option(A, B)), (A <=> B), (A \ B <=> true), (c ==> A | B), A @ B,
             (c, A # B <=> true pragma passive(B)), (c <=> true pragma A) ], Term).

term(Variables, Term) :-
    maplist(one_of(Variables), [X, Y]),
    one_of([X, X, X, X, X, X, 0, 1, f(X), [X|Y], g(X, 1), 1r2, "s", f(), t{k: X}], Term).

constraint(Variables, Constraint) :-
    maplist(term(Variables), [X, Y]),
    one_of([a(X), a(X), b(X, Y), b(X, Y), c, d(X, Y)], Constraint).

guard(Variables, Guard) :-
    maplist(term(Variables), [X, Y]),
    one_of([true, true, true, X == Y, X \== Y, nonvar(X), ground(X), (integer(X), X > 0)], Guard).

goal(Variables, Goal) :-
    maplist(term(Variables), [X, Y]),
    constraint(Variables, Constraint),
    one_of([ true, true, Constraint, Constraint, d(X, Y), ignore(unify_with_occurs_check(X, Y)),
             (Constraint, fail ; true), garbage_collect ], Goal).

query_goal(Variables, Goal) :-
    one_of([constraint, constraint, goal], Maker),
    call(Maker, Variables, Goal).

rule(Rule) :-
    Variables = [_, _, _],
    maplist(conjunction(2, constraint(Variables)), [Kept, Removed]),
    term_variables(Removed, Matched),
    guard([0|Matched], Guard),
    conjunction(2, goal(Variables), Body),
    one_of([ (Removed <=> Guard | Body), (Kept \ Removed <=> Guard | Body),
             (Removed ==> Guard | Body), (name @ Kept, Removed ==> Body),
             (c # Id, Removed <=> Body pragma passive(Id)) ], Rule).

% Running them.

run(Program, Goals, Rules, Debug, Result) :-
    retractall(complaint(_)),
    with_output_to(string(Text),
                   forall(member(Term, [ (:- use_module(library(chr))),
                                         (:- chr_option(debug, Debug))|Program ]),
                          format("~k .~n", [Term]))),
    require(load_text(rules, Text), Text),
    forall(complaint(error(Formal, _)), require(Formal = permission_error(_, _, _), Text)),
    findall(Found, result(Goals, Rules, Text, Found), [Result]).

result(Goals, Rules, Text, Result) :-
    comma_list(Query, Goals),
    call_with_inference_limit(outcome(rules:Query, Outcome), 5000, Ending),
    (   Ending == inference_limit_exceeded
    ->  Result = endless
    ;   findall(Constraint, current_chr_constraint(rules:Constraint), Store),
        maplist([Term, Plain]>>( copy_term_nat(Term, Plain), numbervars(Plain, 0, _) ),
                [Goals|Store], Plains),
        msort(Plains, Sorted),
        Result = Outcome-Sorted,
        require(\+ ( member(Rule, Rules), can_fire(Rule) ), Text-Goals)
    ).

can_fire((Left <=> Guard | _)) :-
    ( Left = (Kept \ Removed) -> Both = (Kept, Removed) ; Both = Left ),
    comma_list(Both, Heads),
    same_length(Heads, Partners),
    maplist([Head, Partner]>>( functor(Head, Name, Arity), functor(Partner, Name, Arity) ),
            Heads, Partners),
    maplist([Partner]>>current_chr_constraint(rules:Partner), Partners),
    is_set(Partners),
    copy_term_nat(Partners, Plain),
    subsumes_term(Heads, Plain),
    Heads = Plain,
    call(Guard).
