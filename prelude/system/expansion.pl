% expansion.pl: the one step between a term as it is read and the clauses that are kept.
:- module(expansion, [expand_term/2, '$expand_term'/3, '$set_rewriter'/2]).

:- meta_predicate '$set_rewriter'(+, 2).
:- dynamic rewriter/2.  % Module, Rewriter

%!  expand_term(+Term, -Expanded) is det.
%   Expanded is what loading makes of Term: the program's term_expansion/2 has its turn, grammar
%   rules become clauses, and goals are expanded. It is a term or a list of terms.
expand_term(Term, Expanded) :-
    '$source_module'(Module),
    '$expand_term'(Term, Module, Result),
    Expanded = Result.

% '$set_rewriter'(+Module, :Rewriter): a library's last word on the terms loaded into Module.
'$set_rewriter'(Module, Rewriter) :-
    retractall(rewriter(Module, _)),
    assertz(rewriter(Module, Rewriter)).

'$expand_term'(Term, Module, Expanded) :-
    (   rewriter(Module, Rewriter)
    ->  expand(Term, Module, Clauses),
        call(Rewriter, Clauses, Expanded)
    ;   expand(Term, Module, Expanded)
    ).

expand(Term, Module, Expanded) :-
    (   '$resolve'(Module:term_expansion(_, _), Owner)
    ->  (   Owner \== user,
            '$resolve'(user:term_expansion(_, _), Outer),
            Outer \== Owner
        ->  Steps = [hook(Owner), hook(Outer), translate(Module)]
        ;   Steps = [hook(Owner), translate(Module)]
        ),
        foldl(take_step, Steps, Term, Expanded)
    ;   translate(Module, Term, Expanded)
    ).

take_step(Step, Terms, Results) :-
    (   is_list(Terms)
    ->  maplist(take_step(Step), Terms, Nested),
        flatten(Nested, Results)
    ;   call(Step, Terms, Results)
    ).

hook(Module, Term, Result) :-
    (   nonvar(Term),
        Module:term_expansion(Term, Rewritten)
    ->  Result = Rewritten
    ;   Result = Term
    ).

translate(Module, Term, Clause) :-
    (   var(Term)
    ->  Clause = Term
    ;   translate_rule(Term, Module, Rule)
    ->  Clause = Rule
    ;   Clause = Term
    ).

translate_rule((Left --> Right), Module, Clause) :-
    dcg_translate_rule((Left --> Right), (Head :- Body)),
    '$expand_body'(Body, Module, Expanded),
    match_in_head(Head, Expanded, Clause).
translate_rule((Head :- Body), Module, (Head :- Expanded)) :-
    '$expand_body'(Body, Module, Expanded).
translate_rule((Head => Body), Module, (Head => Expanded)) :-
    '$expand_body'(Body, Module, Expanded).
translate_rule((:- Goal), Module, (:- Expanded)) :-
    '$expand_body'(Goal, Module, Expanded).

% The terminals that a rule starts with move into its head, where indexing sees them.
match_in_head(Head, Body, Clause) :-
    (   leading_terminals(Head, Body)
    ->  Clause = Head
    ;   Body = (First, Others),
        leading_terminals(Head, First)
    ->  Clause = (Head :- Others)
    ;   Clause = (Head :- Body)
    ).

leading_terminals(Head, Goal) :-
    nonvar(Goal),
    Goal = (Input = Terminals),
    nonvar(Terminals),
    Head \= _:_,
    functor(Head, _, Arity),
    Position is Arity - 1,
    arg(Position, Head, Argument),
    Argument == Input,
    var(Input),
    Input = Terminals.
