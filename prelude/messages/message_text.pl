% message_text.pl: the words for the messages of the loader, the toplevel and the command line.
% See renderer.pl for the form of a text.
:- module(message_text, [message_text/3]).
:- import_only.

:- use_module(syntax_text).

% message_text(+Message, -Text, -Remarks)
message_text(format(Format, Arguments), Text, []) :-
    format(string(Text), Format, user:Arguments).
message_text('$message'(Message), Text, Remarks) :-
    wording(Message, Text, Remarks).

% The findings of --check and of pasted_text.pl come with their words.
wording(worded(Text, Remarks), Text, Remarks).

% Loading.
wording(singletons([Name]), "the variable ~w appears only once in this clause"-[code(Name)],
        [help("check its spelling, or write `_` if its value does not matter")]) :-
    !.
wording(singletons(Names), "the variables ~w each appear only once in this clause"-[List],
        [help("check their spelling, or write `_` where a value does not matter")]) :-
    code_list(Names, List).
wording(doubtful_dot(Name),
        "this full stop has no space after it, so ~w is looked up in a dict"-[code(Name)],
        [help("if the clause ends here, add a space; only a dict has methods or fields")]).
wording(idle_quantifier(Variables, Around),
        "the `^` after ~w has no effect here"-[Variables], [help(Help)]) :-
    (   Around == none
    ->  Help = "leave it out: it matters only in front of the whole goal of bagof/3 or setof/3"
    ;   Help = "move it in front of the whole goal of ~w, as in `X^(First, Second)`"-
               [predicate(Around)]
    ).
wording(typography(Code), Text, Remarks) :-
    typography_text(Code, Text, Remarks).
wording(discontiguous(Indicator), "the clauses of ~w are not together"-[predicate(Indicator)],
        [help("move this one next to the others, or put `:- discontiguous ~w.` before them"-
              [predicate(Indicator)])]).
wording(redefined(Indicator, File),
        "this replaces the definition of ~w from ~w"-[predicate(Indicator), File],
        [help("to keep both, rename one, or put `:- multifile ~w.` in each file"-
              [predicate(Indicator)])]).
wording(directive_failed(Goal), "the directive ~w failed"-[term(Goal)], []).
wording(initialization_failed(Goal), "the initialization goal ~w failed"-[term(Goal)], []).
wording(bad_head(Head), "a clause cannot start with ~w"-[What],
        [help("start it with the name of a predicate, in lower case")]) :-
    (   var(Head)
    ->  What = "a variable"
    ;   What = term(Head)
    ).
wording(bad_body(Body), "something in ~w is not a goal"-[term(Body)],
        [help("a goal is an atom or a compound term, and never a number or a string")]).
wording(comma_in_head, "a comma cannot join facts, or the heads of rules",
        [help("end each fact with a full stop, or put `:-` between a head and its goals")]).
wording(includes_itself(File), "~w includes itself"-[code(File)], []).
wording(without_if(Name), "this ~w has no `:- if(...)` before it"-[code(Name)], []).
wording(without_endif, "this `:- if(...)` has no `:- endif.` after it", []).

% Modules.
wording(undefined_export(Module, Indicator),
        "the module ~w exports ~w, but does not define it"-[term(Module), predicate(Indicator)],
        []).
wording(not_exported(Module, Indicator),
        "the module ~w has no ~w to import"-[term(Module), predicate(Indicator)], []).
wording(overrides_import(Indicator, Module),
        "the local definition of ~w hides the one in the module ~w"-
        [predicate(Indicator), term(Module)], []).
wording(import_clash(Indicator, Module, Earlier),
        "~w is not imported from ~w, because it already comes from ~w"-
        [predicate(Indicator), term(Module), term(Earlier)],
        [help("give one of them another name, with `as` in use_module/2")]).

% The toplevel.
wording(aborted, "execution aborted", []).
wording(clause_as_query, "a rule cannot be added at the prompt, which takes only queries",
        [help("put the rule in a file and load that with `[name].`")]).
wording(goal_failed(Text), "the goal ~w failed"-[code(Text)], []).
wording(main_failed(Goal), "the main goal ~w failed"-[term(Goal)], []).
wording(halt_hook_failed(Goal), "the goal ~w of at_halt/1 failed"-[term(Goal)], []).
wording(text_after_goal, "there is more text after the full stop that ends this goal",
        [help("join goals with a comma")]).
wording(no_goal, "the goal is empty", []).

% The command line.
wording(usage(Problem), Text, [help("`hornlet --help` lists the options")|Helps]) :-
    usage_text(Problem, Text, Helps).

usage_text(unknown(Option), "there is no option ~w"-[code(Option)],
           [help("put `--` before arguments that are meant for your program")]).
usage_text(needs_value(Option), "the option ~w needs a value"-[code(Option)], []).
usage_text(takes_no_value(Option), "the option ~w takes no value"-[code(Option)], []).
usage_text(bad_value(Option, Type, Value),
           "the option ~w needs ~w, but got ~w"-[code(Option), Wanted, code(Value)], []) :-
    value_text(Type, Wanted).
usage_text(needs_option(Option, Other),
           "the option ~w works only with ~w"-[code(Option), code(Other)], []).
usage_text(excludes(Option, Other),
           "the option ~w does not go with ~w"-[code(Option), code(Other)], []).
usage_text(needs_file(Option), "the option ~w needs a file"-[code(Option)], []).
usage_text(needs_folder(Option), "the option ~w needs one folder of submissions"-[code(Option)],
           [help("write it as `hornlet --grade=marks.plt FOLDER`")]).
usage_text(unsupported(Option), "this build does not have the option ~w"-[code(Option)], []).
usage_text(refused(Option, Why), "Hornlet does not have SWI-Prolog's option ~w"-[code(Option)],
           [help(Why)]).
usage_text(repeated(Option), "the option ~w can be given only once"-[code(Option)], []).

value_text(count, "a whole number of at least 1").
value_text(natural, "a whole number").
value_text(boolean, "true or false").
value_text(no_script, "`none`, as there are no start-up scripts").
value_text(search_path, "an alias and its folders, such as library=lib:more").
value_text(size, "a size of at least 1m, such as 512m or 2g").
value_text(bytes, "a size, such as 500, 64k or 2m").
value_text(milliseconds, "a number of seconds above 0").
value_text(seconds, "a number of seconds above 0").
value_text(report, "one of text, tap, junit, csv, json and gradescope").
value_text(part, "a part and the number of parts, such as 2/4").
value_text(policy, "one of print, status and halt").

code_list([Name], code(Name)) :-
    !.
code_list([Name, Last], "~w and ~w"-[code(Name), code(Last)]) :-
    !.
code_list(Names, "~w, ~w, ~w and ~w more"-[code(First), code(Second), code(Third), Count]) :-
    Names = [First, Second, Third|Others],
    length(Others, Count),
    Count > 3,
    !.
code_list([Name|Names], "~w, ~w"-[code(Name), Rest]) :-
    code_list(Names, Rest).
