% rules.pl: takes a rule apart, into
%
%     rule(Name, Heads, Guard, Body, Pragmas)
%
% Name is named(Name) or `unnamed`. A head is head(Constraint, Fate, Role, Suspension): its Fate is
% `kept` or `removed`, its Role is `active` or `passive`, and Suspension is for the compiler.
:- module(chr_rules, [parse_rule/2, mistake/3, is_head/1]).
:- import_only.

% mistake(+Format, +Arguments, +Help): gives up the term in hand. See renderer.pl for the text.
mistake(Format, Arguments, Help) :-
    throw('$chr_mistake'(Format-Arguments, [help(Help)])).

parse_rule(Term, rule(Name, Heads, Guard, Body, Pragmas)) :-
    ( has_form(Term, @(Given, Unnamed)) -> Name = named(Given) ; Name-Unnamed = unnamed-Term ),
    (   has_form(Unnamed, pragma(Plain, Written))
    ->  comma_list(Written, Pragmas)
    ;   Plain-Pragmas = Unnamed-[]
    ),
    sides(Plain, Kept, Removed, Right),
    foldl(head(kept), Kept, KeptHeads, Labels, Others),
    foldl(head(removed), Removed, RemovedHeads, Others, []),
    append(KeptHeads, RemovedHeads, Heads),
    check_labels(Labels),
    maplist(apply_pragma(Labels), Pragmas),
    maplist(active_unless_passive, Heads),
    ( has_form(Right, '|'(Guard, Body)) -> true ; Guard-Body = true-Right ),
    check_goals((Guard, Body)).

% f() is callable, but has no name and arity of its own.
is_head(Term) :-
    ( compound(Term) -> arg(1, Term, _) ; atom(Term) ).

has_form(Term, Form) :-
    nonvar(Term),
    Term = Form.

sides(Rule, Kept, Removed, Right) :-
    (   has_form(Rule, <=>(Left, Right))
    ->  ( has_form(Left, \(Before, After)) -> comma_list(Before, Kept) ; Kept-After = []-Left ),
        comma_list(After, Removed)
    ;   has_form(Rule, ==>(Left, Right))
    ->  (   has_form(Left, \(_, _))
        ->  mistake("a rule with `==>` removes nothing, so it cannot have `\\`", [],
                    "write `<=>` to remove the constraints after the `\\`")
        ;   comma_list(Left, Kept),
            Removed = []
        )
    ;   mistake("~w is not a CHR rule", [term(Rule)], "a rule has `<=>` or `==>` after its heads")
    ).

head(Fate, Written, head(Constraint, Fate, Role, _), Labels, Others) :-
    (   has_form(Written, #(Constraint, Label))
    ->  (   var(Label)
        ->  Labels = [Label-Role|Others]
        ;   Label == passive
        ->  Role-Labels = passive-Others
        ;   mistake("~w cannot label a head", [term(Label)],
                    "put a variable or `passive` after `#`")
        )
    ;   Constraint-Labels = Written-Others
    ),
    (   is_head(Constraint)
    ->  true
    ;   ( var(Constraint) -> What = "a variable" ; What = term(Constraint) ),
        mistake("the head of a rule cannot be ~w", [What], "each head is a declared constraint")
    ).

check_labels(Labels) :-
    pairs_keys(Labels, Variables),
    (   term_variables(Variables, Variables)
    ->  true
    ;   mistake("two heads have the same label", [], "put another variable after each `#`")
    ).

apply_pragma(Labels, Pragma) :-
    (   has_form(Pragma, passive(Label))
    ->  make_passive(Labels, Label)
    ;   has_form(Pragma, mpassive(Several)),
        is_list(Several)
    ->  maplist(make_passive(Labels), Several)
    ;   member(Known, [no_history, already_in_heads, already_in_head(_)]),
        subsumes_term(Known, Pragma)
    ->  true
    ;   mistake("there is no pragma ~w", [term(Pragma)],
                "`pragma passive(Id)` makes the head with `# Id` passive")
    ).

make_passive(Labels, Label) :-
    (   member(Other-Role, Labels),
        Other == Label
    ->  Role = passive
    ;   mistake("this `passive` pragma names no head of the rule", [],
                "label a head with `# Id`, and write `pragma passive(Id)`")
    ).

active_unless_passive(head(_, _, Role, _)) :-
    ( var(Role) -> Role = active ; true ).

check_goals(Goal) :-
    (   var(Goal)
    ->  true
    ;   \+ callable(Goal)
    ->  mistake("~w is not a goal", [term(Goal)], "a goal is an atom or a compound term")
    ;   memberchk(Goal, [(First, Second), (First ; Second), (First -> Second), (First *-> Second)])
    ->  check_goals(First),
        check_goals(Second)
    ;   true
    ).
