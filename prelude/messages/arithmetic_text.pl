% arithmetic_text.pl: the words for a term that arithmetic cannot work out.
:- module(arithmetic_text, [not_evaluable_text/4, function_helps/2, is_function/2]).
:- import_only.

:- use_module(absences).

% not_evaluable_text(+Value, +Call, -Text, -Helps): Call is as in culprits.pl.
not_evaluable_text(Value, Call, Text, Helps) :-
    not_evaluable(Value, Text, Kind),
    evaluation_helps(Kind, Value, Call, Helps).

not_evaluable(Value, Text, Kind) :-
    (   member(List, ['[|]'/2, [_|_], [], []/0]),
        subsumes_term(List, Value)
    ->  Text = "a list is not a number",
        Kind = data
    ;   subsumes_term(_/0, Value)
    ->  Value = Name/0,
        Text = "~w is not a number"-[term(Name)],
        Kind = data
    ;   subsumes_term(_/_, Value)
    ->  Text = "~w is not an arithmetic function"-[predicate(Value)],
        Kind = function
    ;   Text = "~w is not a number"-[term(Value)],
        Kind = data
    ).

evaluation_helps(Kind, Value, Call, Helps) :-
    (   subsumes_term(_/_, Value),
        function_helps(Value, Helps),
        ( Helps \== [] ; Kind == function )
    ->  true
    ;   data_help(Value, Call, Help)
    ->  Helps = [help(Help)]
    ;   Helps = []
    ).

data_help(Name/0, written(_, _, _, _, Names), "did you mean the variable ~w?"-[code(Variable)]) :-
    member(Variable = _, Names),
    downcase_atom(Variable, Lower),
    Lower == Name.
data_help(Value, _, "it is text: turn it into a number with atom_number/2") :-
    ( string(Value) -> Text = Value ; Value = Text/0, atom(Text) ),
    atom_string(Atom, Text),
    catch(atom_number(Atom, _), error(_, _), fail).
data_help(_, Call, Help) :-
    ( Call = written(Goal, _, _, _, _) ; Call = goal(Goal) ),
    goal_help(Goal, Help).

goal_help(_ is Value, "`is` is only for arithmetic: for any other term, use `=`") :-
    ( atomic(Value) ; Value = [_|_] ).
goal_help(_ is Value, Help) :-
    compound(Value),
    compound_name_arguments(Value, Name, [[_|_]]),
    function_help(Name, 1, Help).
goal_help(_ is Left + Right, "if this `[]` comes from a base case, make that give a number") :-
    ( Left == [], number(Right) ; Right == [], number(Left) ).
goal_help(_ is Left + Right, "`+` only adds numbers: join lists with append/3") :-
    ( is_list(Left) ; is_list(Right) ).
goal_help(_ is Left + Right, "`+` only adds numbers: join text with atom_concat/3") :-
    forall(member(Side, [Left, Right]), ( atom(Side) ; string(Side) )).
goal_help(_ =:= _, "`=:=` compares numbers: for other terms, use `==` or `=`").
goal_help(_ =\= _, "`=\\=` compares numbers: for other terms, use `\\==` or `\\=`").
goal_help(Goal, "`~w` compares numbers: to order other terms, use `@~w`"-[Name, Name]) :-
    functor(Goal, Name, 2),
    memberchk(Name, [<, >, =<, >=]).

% function_helps(+Indicator, -Helps): for a term that arithmetic met, and does not know.
function_helps(Name/Arity, Helps) :-
    (   atom(Name),
        integer(Arity),
        between(0, 100, Arity),
        function_help(Name, Arity, Help)
    ->  Helps = [help(Help)]
    ;   Helps = []
    ).

function_help(Name, 2, "a comparison is a goal, and has no value: use `( Test -> ... ; ... )`") :-
    memberchk(Name, [<, >, =<, >=, =:=, =\=, =, ==]).
function_help(',', 2, "a comma cannot be part of a number: write a fraction as in `1.5`").
function_help(Name, 1, "call ~w first, and calculate with its last argument"-[predicate(Own)]) :-
    memberchk(Name-Own, [len-length/2, size-length/2, sum-sum_list/2, max-max_list/2,
                         min-min_list/2]),
    \+ known(own, user, Name, 2).
function_help(Name, Arity, Help) :-
    Longer is Arity + 1,
    ( known(own, user, Name, Longer) ; Arity > 0, known(built_in, user, Name, Longer) ),
    Help = "~w is a predicate: call it first, and calculate with its last argument"-
           [predicate(Name/Longer)].
function_help(Name, Arity, "the function is ~w"-[predicate(Name/Other)]) :-
    Arity > 0,
    between(1, 2, Other),
    is_function(Name, Other).

is_function(Name, Arity) :-
    length(Ones, Arity),
    maplist(=(1), Ones),
    Sample =.. [Name|Ones],
    catch(_ is Sample, error(Formal, _), Formal \= type_error(evaluable, _)).
