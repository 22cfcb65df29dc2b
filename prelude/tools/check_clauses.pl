% check_clauses.pl: facts that are legal, but were meant as something else.
:- module(check_clauses, [clause_finding/3]).
:- import_only.

:- use_module(check_goals).
:- use_module(check_terms).
:- use_module(sources).

clause_finding(Start, Span, Finding) :-
    written(Fact, Module, Term, Layout, Names),
    clause_parts(Term, Head, _, _),
    Head == Term,
    (   stray_goal(Fact, Module, Term, Names, Start, End)
    ->  After is End + 1,
        Span = End-After,
        with_names(Term, Names, Text),
        Finding = stop_for_comma(Text)
    ;   misread_fact(Term, Module, Finding)
    ->  Start = Fact,
        Span = Layout
    ).

% The fact is indented under a rule. Some people indent the clauses of a helper like that, so it
% must also have lost a variable of the rule, or be in line with its goals and defined elsewhere.
stray_goal(Start, Module, Fact, Names, RuleStart, End) :-
    follows(Start, RuleStart),
    written(RuleStart, _, Rule, Layout, RuleNames),
    Rule = (Head :- _),
    arg(1, Start, File),
    arg(1, RuleStart, File),
    indicator(Fact, Indicator),
    \+ indicator(Head, Indicator),
    indentation(Start, 0, Depth),
    indentation(RuleStart, 0, RuleDepth),
    Depth > RuleDepth,
    (   member(Name = Variable, Names),
        \+ sub_atom(Name, 0, _, _, '_'),
        memberchk(Name = _, RuleNames),
        occurrences_of_var(Variable, Fact, 1)
    ;   goal_in(Module, Rule, Layout, _, GoalLayout),
        arg(1, GoalLayout, From),
        indentation(RuleStart, From, Depth),
        defined_elsewhere(Fact, Indicator, Module, Start)
    ),
    !,
    arg(2, Layout, End).

defined_elsewhere(Fact, Indicator, Module, Start) :-
    (   written_clause(Indicator, Module, _, Other),
        Other \== Start
    ->  (   atom(Fact)
        ;   term_order(Other, Earlier),
            term_order(Start, Later),
            Earlier < Later
        )
    ;   '$resolve'(system:Fact, _)
    ).

% Fails unless only spaces come before that offset in its line.
indentation(place(File, _, Start, _), Offset, Depth) :-
    From is Start + Offset,
    source_line(File, From, Before, _),
    split_string(Before, "", " \t", [""]),
    string_length(Before, Depth).

misread_fact(Term, Module, Finding) :-
    compound(Term),
    compound_name_arguments(Term, Name, [Head, Body]),
    memberchk(Name, [:=, :, -]),
    compound(Head),
    callable(Body),
    \+ program_goal(Term),
    \+ ( written(_, _, (:- op(_, _, Declared)), _, _), sub_term(Part, Declared), Part == Name ),
    goal_in(Module, (Head :- Body), 0-0, call(_, Goal, _, _), _),
    '$resolve'(Module:Goal, _),
    Finding = wrong_neck(Name).
% The loader itself refuses a fact such as dynamic(seen/1).
misread_fact(Term, _, missing_neck(Name)) :-
    indicator(Term, Name/1),
    memberchk(Name, [use_module, ensure_loaded]),
    arg(1, Term, Argument),
    subsumes_term(library(_), Argument).
