% check_clauses.pl: clauses that are legal, but were meant as something else.
:- module(check_clauses, [clause_finding/3]).
:- import_only.

:- use_module(check_goals).
:- use_module(check_terms).
:- use_module(goal_terms).
:- use_module(sources).
:- use_module(spelling).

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
    ;   lost_base_case(Fact, Module, Term, Finding)
    ->  Start = Fact,
        Span = Layout
    ).
clause_finding(Start, Span, comma_for_stop(Text)) :-
    written(Start, Module, Rule, Layout, Names),
    Rule = (Head :- (_, _)),
    goal_in(Module, Rule, Layout, call(_, Goal, 0, plain), Span),
    arg(2, Layout, End),
    arg(2, Span, End),
    \+ ( indicator(Head, Own), indicator(Goal, Own) ),
    looks_like_a_fact(Start, Goal, Span),
    with_names(Goal, Names, Text).
clause_finding(Start, Span, list_without_brackets(Text)) :-
    written(Start, Module, Term, Layout, Names),
    clause_parts(Term, Head, _, 0),
    compound(Head),
    '$arg'(Index, Head, Argument),
    subsumes_term('|'(_, _), Argument),
    Argument = '|'(First, Rest),
    var(Rest),
    indicator(Head, Indicator),
    settled(is_only_list_pattern(Module, Indicator, Index)),
    ( Head == Term -> HeadLayout = Layout ; inner_layout(1, Layout, HeadLayout) ),
    inner_layout(Index, HeadLayout, Span),
    with_names([First|Rest], Names, Text).
clause_finding(Start, Span, name_for_variable(Name, Indicator)) :-
    written(Start, Module, (Head :- Body), Layout, []),
    compound(Head),
    \+ had_error,
    once(( goal_in(Module, (Head :- Body), Layout, call(Module, Goal, 0, plain), Span),
           shares_a_letter(Head, Goal, Name),
           needed_goal(Body, Needed),
           Needed == Goal,
           indicator(Goal, Indicator),
           once(written_clause(Indicator, Module, _, _)),
           \+ predicate_property(Module:Goal, dynamic),
           \+ written_clause(Indicator, Module, Goal, _)
         )).

% The fact is indented under a rule. Some people indent the clauses of a helper like that, so it
% must also have lost a variable of the rule, or be in line with its goals and defined elsewhere.
stray_goal(Start, Module, Fact, Names, RuleStart, End) :-
    neighbour(Start, -1, RuleStart),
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
    arg(2, Layout, End),
    follows_directly(RuleStart, End, Start).

% What is left of a clause with a syntax error may also be read as an indented fact.
follows_directly(place(File, _, RuleOffset, _), End, place(_, _, Offset, _)) :-
    Gap is Offset - (RuleOffset + End),
    text_before(File, Offset, Gap, Between),
    split_string(Between, "\n", " \t\r.", Lines),
    forall(member(Line, Lines),
           ( Line == "" ; member(Comment, ["%", "/*"]), string_concat(Comment, _, Line) )).

% The rule's last goal comes after a blank line, is not indented, and is followed by its like.
looks_like_a_fact(Start, Goal, Span) :-
    arg(1, Span, From),
    indentation(Start, 0, Depth),
    indentation(Start, From, Depth),
    Start = place(File, _, Offset, _),
    At is Offset + From,
    text_before(File, At, 400, Before),
    split_string(Before, "\n", " \t", Lines),
    append(_, ["", _], Lines),
    neighbour(Start, 1, Next),
    written(Next, _, Term, _, _),
    clause_parts(Term, NextHead, _, _),
    indicator(Goal, Indicator),
    indicator(NextHead, Indicator).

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
    \+ settled(is_declared_operator(Name)),
    goal_in(Module, (Head :- Body), 0-0, call(_, Goal, _, _), _),
    '$resolve'(Module:Goal, _),
    Finding = wrong_neck(Name).
% The loader itself refuses a fact such as dynamic(seen/1).
misread_fact(Term, _, missing_neck(Name)) :-
    indicator(Term, Name/1),
    memberchk(Name, [use_module, ensure_loaded]),
    arg(1, Term, Argument),
    subsumes_term(library(_), Argument).

is_declared_operator(Name) :-
    written(_, _, (:- op(_, _, Declared)), _, _),
    sub_term(Part, Declared),
    Part == Name.

% Another clause has [] as this argument, and none has a longer list.
is_only_list_pattern(Module, Indicator, Index) :-
    findall(Pattern,
            (   written_clause(Indicator, Module, Other, _),
                arg(Index, Other, Pattern),
                nonvar(Pattern)
            ),
            Patterns),
    memberchk([], Patterns),
    \+ memberchk([_|_], Patterns).

shares_a_letter(Head, Goal, Letter) :-
    compound(Goal),
    '$arg'(_, Head, Letter),
    atom(Letter),
    memberchk(Letter, [x, y, z]),
    '$arg'(_, Goal, Argument),
    Argument == Letter.

% The only clause of its predicate stands above rules of nearly the same name, which all recurse.
lost_base_case(Start, Module, Fact, lost_base_case(Name/Arity, Meant/Count)) :-
    \+ had_error,
    indicator(Fact, Name/Arity),
    Arity > 0,
    \+ ( written_clause(Name/Arity, Module, _, Other), Other \== Start ),
    neighbour(Start, 1, Next),
    written(Next, Module, (Head :- _), _, _),
    indicator(Head, Meant/Count),
    ( Meant == Name -> true ; Count == Arity, closest_name(Name, [Meant], _) ),
    \+ predicate_property(Module:Head, dynamic),
    functor(Call, Name, Arity),
    \+ program_goal(Call),
    forall(written_clause(Meant/Count, Module, _, Place),
           (   written(Place, _, (_ :- Body), _, _),
               needed_goal(Body, Needed),
               indicator(Needed, Meant/Count)
           )).
