% expansion.pl: the one step between a term as it is read and the clauses that are kept.
:- module(expansion, [expand_term/2, '$expand_term'/3, '$set_rewriter'/2]).

:- meta_predicate '$set_rewriter'(+, 2).
:- dynamic rewriter/2.  % Module, Rewriter

%!  expand_term(+Term, -Expanded) is det.
%   Expanded is what loading makes of Term: the program's term_expansion/2 has its turn, and then
%   grammar rules become clauses. It is a term or a list of terms.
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
    (   '$resolve'(Module:term_expansion(_, _), _),
        nonvar(Term),
        Module:term_expansion(Term, Rewritten)
    ->  (   is_list(Rewritten)
        ->  maplist(translate, Rewritten, Expanded)
        ;   translate(Rewritten, Expanded)
        )
    ;   translate(Term, Expanded)
    ).

translate(Term, Clause) :-
    (   nonvar(Term),
        Term = (_ --> _)
    ->  dcg_translate_rule(Term, (Head :- Body)),
        match_in_head(Head, Body, Clause)
    ;   Clause = Term
    ).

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
    functor(Head, _, Arity),
    Position is Arity - 1,
    arg(Position, Head, Argument),
    Argument == Input,
    var(Input),
    Input = Terminals.
