% check_text.pl: the words for the findings of --check. See renderer.pl for the form of a text.
:- module(check_text, [finding_text/3]).
:- import_only.

:- use_module(absences).
:- use_module(arithmetic_text).

% finding_text(+Finding, -Text, -Remarks)
finding_text(undefined(Module, Indicator, Added, Kind),
             "the predicate ~w is not defined"-[predicate(Indicator)], Remarks) :-
    flag('$undefined_findings', Earlier, Earlier + 1),
    (   Earlier < 100   % The search for a cause goes through the whole program.
    ->  predicate_helps(Kind, Module:Indicator, Helps)
    ;   Helps = []
    ),
    (   Added =:= 0
    ->  Remarks = Helps
    ;   Remarks = [note("~w added to those written here"-[Count])|Helps],
        ( Added =:= 1 -> Count = "1 argument is" ; Count = "~w arguments are"-[Added] )
    ).
finding_text(format_arguments(Wanted, Given),
             "this format needs ~w, but gets ~w"-[Arguments, Given],
             [help("give a list with one element for each `~~w`, `~~a` or the like"-[])]) :-
    ( Wanted =:= 1 -> Arguments = "1 argument" ; Arguments = "~w arguments"-[Wanted] ).
finding_text(stop_for_comma(Goal),
             "this full stop ends the rule, so ~w after it is read as a fact"-[code(Goal)],
             [help("write a comma here if the rule goes on")]).
finding_text(comma_for_stop(Goal), "~w is read as the last goal of the rule above"-[code(Goal)],
             [help("if it is a fact, end that rule with a full stop instead of a comma")]).
finding_text(wrong_neck(Name), "this is read as a fact about ~w, and not as a rule"-[code(Name)],
             [help("put `:-` between the head of a rule and its goals")]).
finding_text(missing_neck(Name), "this is read as a fact, so ~w is never run"-[code(Name)],
             [help("put `:-` in front of it to make it a directive")]).
finding_text(changes_variable(Name, Value),
             "~w is on both sides, but a variable cannot change its value"-[code(Name)],
             [help("give the result a new name, as in `New~w is ~w`"-[Name, Value])]).
finding_text(not_evaluable(Name/0), "~w is not a number"-[term(Name)],
             [help("a variable starts with a capital; for terms that are not numbers, use `=`")]).
finding_text(not_evaluable(Indicator), "~w is not an arithmetic function"-[predicate(Indicator)],
             Helps) :-
    function_helps(Indicator, Helps).
finding_text(result_not_a_variable(Left),
             "`is` does not work out its left side, so ~w never equals a number"-[code(Left)],
             [help("put a variable on the left, or compare two calculations with `=:=`")]).
finding_text(list_without_brackets(List), "this is not a list, since it has no square brackets",
             [help("write ~w"-[code(List)])]).
finding_text(name_for_variable(Name, Indicator),
             "~w is a name and not a variable, so this matches no clause of ~w"-
             [code(Name), predicate(Indicator)],
             [help("start a variable with a capital letter: ~w"-[code(Upper)])]) :-
    upcase_atom(Name, Upper).
finding_text(lost_base_case(Own, Meant),
             "this defines ~w, which nothing calls, and no clause ends the recursion in ~w"-
             [predicate(Own), predicate(Meant)],
             [help("if it is meant to end it, give it the same name and number of arguments")]).
finding_text(unbound(Name), "~w has no value yet when this is worked out"-[code(Name)],
             [help("check its spelling, or put the goal that gives it a value first")]).
finding_text(compares_terms(Name, Better, Value),
             "~w does not work out ~w, so it never equals a number"-[code(Name), code(Value)],
             [help("compare numbers with ~w"-[code(Better)])]).
finding_text(equals_for_is(Name, Value),
             "`=` does not work out ~w, so ~w will not be a number"-[code(Value), code(Name)],
             [help("write `~w is ~w`"-[Name, Value])]).
finding_text(unevaluated(Indicator, Value),
             "~w is passed as it is, not evaluated, but ~w needs a number here"-
             [code(Value), predicate(Indicator)],
             [help("work it out first, as in `Next is ~w`, and pass `Next`"-[Value])]).
finding_text(left_recursion(Indicator, Through),
             "~w calls itself~w before it does anything else, so it can loop for ever"-
             [predicate(Indicator), Route],
             [help("start with a goal that makes progress, or put `:- table ~w.` above it"-
                   [predicate(Indicator)])]) :-
    route(Through, " through", Route).
finding_text(no_base_clause(Indicator),
             "every clause of ~w calls it again, so it can never succeed"-[predicate(Indicator)],
             [help("add a clause for the simplest case, such as `[]` or 0")]).
finding_text(early_test(Name, Indicator),
             "this test runs before ~w gives ~w a value"-[predicate(Indicator), code(Name)],
             [help("move it after that goal: a variable with no value matches anything")]).
finding_text(cut_off(Cut), "this clause is never reached, because of the cut at ~w"-[Cut],
             [help("put it before that clause, or put a test in front of the cut")]).

route([], _, "").
route([Indicator|Others], Word, "~w ~w~w"-[Word, predicate(Indicator), Rest]) :-
    route(Others, " and", Rest).
