% repair_text.pl: the words for the mistakes of repairs.pl. See renderer.pl for the form of a text.
:- module(repair_text, [mistake_text/4]).
:- import_only.

% mistake_text(+Mistake, +MendedLine, -Text, -Remarks)
mistake_text(Mistake, Mended, Text, [help(Help)]) :-
    wording(Mistake, code(Mended), Text, Help).

% Full stops and commas.
wording(missing_stop, _, "this clause has no full stop", "end the clause with `.`").
wording(unended_query, _, "this query has no full stop", "end the query with `.`").
wording(unfinished(Closer), _, "this clause lacks its closing ~w and its full stop"-[code(Closer)],
        "end the clause with `~w.`"-[Closer]).
wording(not_a_stop(Word), _, "this clause ends with a ~w instead of a full stop"-[Name],
        "end the clause with `.`") :-
    memberchk(Word-Name, [(;)-"semicolon", (',')-"comma", (?)-"question mark"]).
wording(stop_for_comma, _, "this full stop ends the clause, but more of it follows",
        "write a comma here: only the end of a clause takes a full stop").
wording(early_stop, _, "this full stop ends the clause, but more of it follows", "remove it").
wording(stop_without_space, _, "a full stop needs a space or a new line after it",
        "start the next clause on a new line; a name with a dot in it needs single quotes").
wording(missing_comma, _, "a comma is missing here",
        "put `,` between goals, between arguments and between the elements of a list").
wording(missing_neck, _, "`:-` is missing between the head of this rule and its goals",
        "write `:-` here, or `.` if this is a fact").
wording(second_neck, _, "this rule already has a `:-`",
        "join its goals with commas, or end it with `.` before the next rule").
wording(missing_head, _, "this rule has no head", "put the name of the rule before the arrow").
wording(missing_operator, _, "an operator or a comma is missing here",
        "two terms cannot stand side by side with nothing between them").
wording(missing_term(Word), _, "something is missing after this ~w"-[code(Word)],
        "write the term or goal that belongs there, or remove what is left over").
wording(doubled(Word), _, "~w is written twice"-[code(Word)], "remove one of them").
wording(stray(Word), _, "this ~w does not belong here"-[code(Word)],
        "remove it, or add what is missing next to it").
wording(swapped(First, Second), Mended,
        "~w and ~w seem to be in the wrong order"-[code(First), code(Second)],
        "did you mean ~w?"-[Mended]).

% Brackets and quotes.
wording(unclosed(Opener, Closer), Mended, "this ~w is never closed"-[code(Opener)],
        "add the missing ~w, perhaps like this: ~w"-[code(Closer), Mended]).
wording(unopened(Closer), _, "this ~w has no opening bracket to match"-[code(Closer)],
        "remove it, or add the opening bracket").
wording(missing_opener(Opener), Mended,
        "a closing bracket has no partner: ~w seems to be missing here"-[code(Opener)],
        "did you mean ~w?"-[Mended]).
wording(mismatched(Opener, Closer, Right), _,
        "this ~w does not match the ~w that is open"-[code(Closer), code(Opener)],
        "close it with ~w"-[code(Right)]).
wording(second_bar, Mended, "a list can have only one `|`, before its tail",
        "separate the elements with commas: ~w"-[Mended]).
wording(space_before_bracket(Name), _, "there is a space between ~w and its `(`"-[code(Name)],
        "remove the space: `~w(...)`"-[Name]).
wording(unclosed_quote(Quote), _, "this quote is never closed",
        "end the text with ~w; for a quote inside quoted text, write `\\~w`"-[code(Quote), Quote]).
wording(unopened_quote(Quote), Mended, "an opening ~w is missing here"-[code(Quote)],
        "did you mean ~w?"-[Mended]).
wording(inner_quote(Quote), Mended, "this ~w ends the quoted text too early"-[code(Quote)],
        "escape it with a backslash: ~w"-[Mended]).

% Names.
wording(capital(Name, Lower), _,
        "~w starts with a capital letter, so it is a variable and takes no arguments"-[code(Name)],
        "start the name in lower case: ~w"-[code(Lower)]).
wording(variable_called(Name), _, "the variable ~w cannot take arguments"-[code(Name)],
        "to call the predicate in it, write `call(~w, ...)`; to multiply, write `*`"-[Name]).
wording(unquoted(Words), _, "~w is several words where one term belongs"-[code(Words)],
        "for one name, put it in quotes: `'~w'`; otherwise add a comma"-[Words]).
wording(digit_first(Word), _, "~w is neither a number nor a name"-[code(Word)],
        "for a name, put it in quotes: `'~w'`; to multiply, write `*`"-[Word]).
wording(odd_name(Name), _, "~w has characters that a plain name cannot have"-[code(Name)],
        "put it in quotes: `'~w'`"-[Name]).
wording(bare_fraction, _, "a number cannot start with a point", "put a zero first, as in `0.5`").
wording(bare_argument(Name), _, "the argument of ~w needs parentheses"-[code(Name)],
        "write `~w(...)`"-[Name]).
wording(bare_declaration(Name), Mended, "~w is not an operator in ISO Prolog"-[code(Name)],
        "write ~w"-[Mended]).
wording(loose_argument(Word), _,
        "in ISO Prolog, an argument with ~w needs parentheses of its own"-[code(Word)],
        "add them, as in `f((a ~w b))`"-[Word]).
wording(chained(First, Second), _,
        "~w cannot follow ~w in the same goal"-[code(Second), code(First)],
        "make two goals, as in `1 < X, X < 3`; if one part is data, put that in parentheses").
wording(glued(Word, Apart), _, "~w is read as one symbol, which is not an operator"-[code(Word)],
        "put a space between the two: ~w"-[code(Apart)]).
wording(not_an_operator(Word), _, "~w is not an operator"-[code(Word)],
        "check its spelling, put it first as in `name(A, B)`, or declare it with op/3").
wording(needs_library(Word, Library), _,
        "~w is an operator of library(~w), which is not loaded"-[code(Word), Library],
        "put `:- use_module(library(~w)).` at the top of the file"-[Library]).

% Habits from other languages.
wording(habit(Wrong, Right), _, "~w is not Prolog's way to say ~w"-[code(Wrong), Meaning], Help) :-
    ( Wrong == else -> Meaning = "\"otherwise\"" ; meaning(Right, Meaning) ),
    (   Right == (\=)
    ->  Help = "write `\\=` for terms that do not match, or `=\\=` for numbers that differ"
    ;   Help = "write ~w instead"-[code(Right)]
    ).
wording(comment(Mark), _, "~w does not start a comment in Prolog"-[code(Mark)],
        "start the comment with `%`, or put it between `/*` and `*/`").
wording(prose, _, "this line looks like plain text, not like a clause",
        "if it is a comment, start it with `%`").
wording(percent, _, "the `%` after this starts a comment, which hides the rest of the line",
        "for the remainder of a division, write `mod`").
wording(if_then, _, "Prolog has no `if ... then ... else`",
        "write `( Condition -> Then ; Else )`").
wording(keyword(Word), _, "~w is not a keyword in Prolog"-[code(Word)], Help) :-
    keyword_help(Word, Help).
wording(full_width(Word, Plain), _, "~w is full-width punctuation"-[code(Word)],
        "type ~w, with the keyboard set to half-width or English"-[code(Plain)]).
wording(concatenation, _, "Prolog has no `++`",
        "join lists with `append(Front, Back, Whole)`, and text with atom_concat/3").
wording(membership, _, "`in` is not an operator",
        "for an element of a list, write `member(X, List)`; for a domain, load library(clpfd)").
wording(subscript, _, "`[` after a variable does not pick an element",
        "write `nth0(Index, List, Element)`; if these are two terms, add a comma").
wording(method(Name), _, "Prolog has no methods or fields, except in dicts",
        "write a goal such as `~w(Object, Result)`; if the clause ends here, add a space"-[Name]).
wording(iso_dict, _, "this is a dict, and standard Prolog has no dicts",
        "use a compound term, a list of `Key-Value` pairs, or library(assoc)").
wording(dict_key, _, "a dict is written `Tag{key: Value}`, and each key is an atom or an integer",
        "for a key in a variable, write `_{}.put(Key, Value)`").
wording(prime(Name), _, "the name of a variable cannot have a `'`, which starts quoted text",
        "number it instead: `~w1`"-[Name]).
wording(marked_variable, _, "`?` does not mark a variable in Prolog",
        "start the name of a variable with a capital letter, as in `X`").
wording(equation, _, "Prolog does not define functions by equations",
        "write a rule with an argument for the result, as in `double(X, Y) :- Y is X * 2.`").
wording(assignment(Word), _, "Prolog has no ~w: a variable never changes its value"-[code(Word)],
        "give the new value a new name, as in `Next is N + 1`").

meaning(=<, "\"less than or equal\"").
meaning(>=, "\"greater than or equal\"").
meaning(\=, "\"not equal\"").
meaning(\==, "\"not identical\"").
meaning(=\=, "\"not equal\"").
meaning(==, "\"identical\"").
meaning(',', "\"and\"").
meaning(;, "\"or\"").
meaning(\+, "\"not\"").
meaning(->, "\"then\"").
meaning(*, "\"times\"").
meaning(/, "\"divided by\"").
meaning(is, "`is`").
meaning(:-, "the \"if\" of a rule").

keyword_help(return, "give the predicate one more argument, and bind that to the result").
keyword_help(if, "write `( Condition -> Then ; Else )`").
keyword_help(while, "repeat with recursion, or with forall/2").
keyword_help(for, "repeat with recursion, or with `forall(member(X, List), Goal)`").
keyword_help(foreach, Help) :-
    keyword_help(for, Help).
keyword_help(import, "load a library with `:- use_module(library(Name)).`").
keyword_help(print, "put what is to be printed in parentheses: `print(X)`").
keyword_help(def, "write a rule as `name(Arguments) :- Goals.`").
