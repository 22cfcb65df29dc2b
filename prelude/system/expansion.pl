% expansion.pl: the one step between a term as it is read and the clauses that are kept.
:- module(expansion,
          [expand_term/2, expand_term/4, '$expand_term'/6, '$set_rewriter'/2, '$drop_rewriter'/1]).

:- use_module(expansion_hooks).

:- meta_predicate '$set_rewriter'(+, 2).
:- dynamic rewriter/2.  % Module, Rewriter
:- multifile directive_clauses/3.   % Directive, Module, Clauses: what a library makes of it

%!  expand_term(+Term, -Expanded) is det.
%   Expanded is what loading makes of Term: term_expansion/4 or /2 has its turn in the source
%   module, in user and in system, grammar rules become clauses, and goals are expanded. It is a
%   term or a list of terms.
expand_term(Term, Expanded) :-
    expand_term(Term, _, Expanded, _).

%!  expand_term(+Term, ?Layout, -Expanded, -NewLayout) is det.
%   As expand_term/2, and the hooks get Layout. NewLayout stays unbound if the term has changed.
expand_term(Term, Layout, Expanded, NewLayout) :-
    '$source_module'(Module),
    '$expansion_hooks'(term_expansion, Module, TermTurns),
    '$expansion_hooks'(goal_expansion, Module, GoalTurns),
    expand(TermTurns, Term, Layout, Module, GoalTurns, Result),
    ( Result == Term -> NewLayout = Layout ; true ),
    ( without_dots(term, Result, Module, Plain) -> Expanded = Plain ; Expanded = Result ).

% '$set_rewriter'(+Module, :Rewriter): a library's last word on the terms loaded into Module.
% That may have private names in it, so expand_term/2 leaves it out.
'$set_rewriter'(Module, Rewriter) :-
    '$replace'(rewriter(Module, _), rewriter(Module, Rewriter)).

'$drop_rewriter'(Module) :-
    retractall(rewriter(Module, _)).

% '$expand_term'(+Term, ?Layout, +Module, +TermTurns, +GoalTurns, -Expanded): see
% expansion_hooks.pl for the Layout and the turns.
'$expand_term'(Term, Layout, Module, TermTurns, GoalTurns, Expanded) :-
    (   rewriter(Module, Rewriter)
    ->  expand(TermTurns, Term, Layout, Module, GoalTurns, Clauses),
        call(Rewriter, Clauses, Expanded)
    ;   expand(TermTurns, Term, Layout, Module, GoalTurns, Expanded)
    ).

expand([], Term, Layout, Module, GoalTurns, Expanded) :-
    (   nonvar(Term),
        translate(Term, Layout, Module, GoalTurns, Clause)
    ->  Expanded = Clause
    ;   Expanded = Term
    ).
expand([Turn|Turns], Term, Layout, Module, GoalTurns, Expanded) :-
    take_turn(Turn, Term-Layout, Rewritten-NewLayout),
    (   Turns == [],
        is_list(Rewritten)
    ->  each_term(translate_alone(Module, GoalTurns), Rewritten, Expanded)
    ;   expand(Turns, Rewritten, NewLayout, Module, GoalTurns, Expanded)
    ).

take_turn(Turn, Term-Layout, Result) :-
    (   is_list(Term)
    ->  each_term(take_turn_alone(Turn), Term, Terms),
        Result = Terms-_
    ;   nonvar(Term),
        hook_goal(term_expansion, Turn, Term-Layout, Rewritten, Hook),
        call(Hook)
    ->  Result = Rewritten
    ;   Result = Term-Layout
    ).

% A hook may make a list of terms. Each then takes the later steps by itself.
each_term(Step, Terms, Results) :-
    flatten(Terms, Flat),
    maplist(Step, Flat, Nested),
    flatten(Nested, Results).

take_turn_alone(Turn, Term, Result) :-
    take_turn(Turn, Term-_, Result-_).

translate_alone(Module, GoalTurns, Term, Clause) :-
    expand([], Term, _, Module, GoalTurns, Clause).

translate((Left --> Right), _, Module, Turns, Clause) :-
    dcg_translate_rule((Left --> Right), (Head :- Body)),
    '$expand_body'(Body, _, Module, Turns, Expanded),
    match_in_head(Head, Expanded, Clause).
translate((Head :- Body), Layout, Module, Turns, (Head :- Expanded)) :-
    argument_layout(2, Layout, Part),
    '$expand_body'(Body, Part, Module, Turns, Expanded).
translate((Head => Body), Layout, Module, Turns, (Head => Expanded)) :-
    argument_layout(2, Layout, Part),
    '$expand_body'(Body, Part, Module, Turns, Expanded).
translate((:- Goal), _, Module, _, Clauses) :-
    nonvar(Goal),
    directive_clauses(Goal, Module, Clauses).
translate((:- Goal), Layout, Module, Turns, (:- Expanded)) :-
    argument_layout(1, Layout, Part),
    '$expand_body'(Goal, Part, Module, Turns, Expanded).

% The terminals that a rule starts with move into its head, where indexing sees them.
match_in_head(Head, Body, Clause) :-
    (   leading_terminals(Head, Body)
    ->  Clause = Head
    ;   nonvar(Body),
        Body = (First, Others),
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
