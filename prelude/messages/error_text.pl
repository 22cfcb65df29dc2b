% error_text.pl: the words for an exception. See renderer.pl for the form of a text.
:- module(error_text, [exception_text/4]).
:- import_only.

:- use_module(absences).
:- use_module(arithmetic_text).
:- use_module(culprits).
:- use_module(goal_terms).
:- use_module(omissions).
:- use_module(recursions).
:- use_module(sources).
:- use_module(spelling).
:- use_module(syntax_text).

% exception_text(+Ball, +Trail, -Text, -Remarks): Trail is trail(Call, Frames), with a Call of
% blame/5. A program can throw anything, so no part of Ball is trusted.
exception_text(Ball, Trail, Text, Remarks) :-
    (   subsumes_term(error(_, _), Ball),
        Ball = error(Formal, Context),
        nonvar(Formal),
        culprit(Context, Trail, Culprit),
        wording(Formal, Culprit, Trail, Text, Helps)
    ->  phrase((goal_note(Formal, Trail), context_note(Formal, Context)), Remarks, Helps)
    ;   Text = "nothing caught the exception ~w"-[term(Ball)],
        ( Ball == time_limit_exceeded, loop_found(Found) -> Remarks = Found ; Remarks = [] )
    ).

% The predicate that raised the error, as the subject of a sentence.
culprit(Context, Trail, Culprit) :-
    (   raiser(Context, Trail, Indicator),
        ground(Indicator),
        Indicator = Name/Arity,
        spoken_of(Name, Arity)
    ->  (   Arity == 2,
            current_op(700, xfx, Name)
        ->  Culprit = code(Name)
        ;   Culprit = predicate(Indicator)
        )
    ;   Culprit = "the goal"
    ).

raiser(_, trail(inside('[|]'/2, _), _), consult/1).
raiser(_, trail(inside(Indicator, _), _), Indicator).
raiser(_, trail(written(Goal, _, _, _, _), _), Name/Arity) :-
    \+ is_in_c(Goal),
    indicator(Goal, Name/Arity).
raiser(Context, _, Indicator) :-
    subsumes_term(context(_, _), Context),
    Context = context(Qualified, _),
    unqualified(Qualified, Indicator).
raiser(_, trail(_, [frame(_, _, _, _, Indicator, _)|_]), Indicator).

unqualified(Qualified, Plain) :-
    (   subsumes_term(_:_, Qualified)
    ->  Qualified = _:Plain
    ;   Plain = Qualified
    ).

spoken_of(Name, Arity) :-
    atom(Name),
    \+ '$private'(Name),
    \+ memberchk(Name/Arity, [throw/1, catch/3]).

goal_note(Formal, trail(Call, _)) -->
    (   { ( Call = written(Goal, Values, _, _, _) ; Call = goal(Goal), Values = [] ),
          compound(Goal),
          compound_name_arity(Goal, Name, Arity),
          spoken_of(Name, Arity),
          Formal \= resource_error(_)
        }
    ->  [note("the goal was ~w"-[term(Goal, Values)])]
    ;   { Call = inside(Indicator, Goal),
          is_arithmetic(Goal),
          Formal \= resource_error(_)
        }
    ->  [note("~w was working out ~w"-[predicate(Indicator), term(Goal)])]
    ;   []
    ).

context_note(Formal, Context) -->
    (   { \+ subsumes_term(type_error([], _), Formal),
          subsumes_term(context(_, _), Context),
          Context = context(_, Message),
          atomic(Message),
          Message \== ''
        }
    ->  [note(Message)]
    ;   []
    ).

% wording(+Formal, +Culprit, +Trail, -Text, -Helps)
wording(instantiation_error, Culprit, trail(Call, _), Text, Helps) :-
    \+ unbound_help(Culprit, _),
    unbound_text(Call, Culprit, Text, Helps).
wording(instantiation_error, Culprit, _,
        "~w needs a value, but got a variable that has no value yet"-[Culprit], Helps) :-
    findall(help(Help), unbound_help(Culprit, Help), Helps).
wording(uninstantiation_error(Value), Culprit, _,
        "~w needs an unbound variable, but got ~w"-[Culprit, term(Value)], Helps) :-
    (   memberchk(Culprit, [predicate(assert/2), predicate(asserta/2), predicate(assertz/2)])
    ->  Helps = [help("put a rule in parentheses of its own, as in `assertz((a :- b, c))`")]
    ;   Helps = []
    ).
wording(type_error(Type, Value), _, trail(Call, _), Text, Helps) :-
    ( Type == evaluable ; Type == [] ),
    not_evaluable_text(Value, Call, Text, Helps).
wording(type_error(Type, Value), Culprit, _, Text, Helps) :-
    expectation(Type, Value, Culprit, Text),
    (   Culprit == code(in),
        is_list(Value)
    ->  Helps = [help("for a list of variables, write `ins`")]
    ;   atom(Type),
        type_help(Type, Value, Help)
    ->  Helps = [help(Help)]
    ;   Helps = []
    ).
wording(domain_error(Domain, Value), Culprit, _, Text, Helps) :-
    expectation(Domain, Value, Culprit, Text),
    findall(help(Help), ( atom(Domain), domain_help(Domain, Value, Help) ), Helps).
wording(existence_error(reset, Ball), _, _,
        "shift/1 can reach no reset/3 that takes ~w"-[term(Ball)], []).
wording(existence_error(Kind, Indicator), _, trail(_, Frames), Text, Helps) :-
    Kind == procedure,
    Text = "the predicate ~w is not defined"-[predicate(Indicator)],
    undefined_helps(Indicator, Frames, Helps).
wording(existence_error(Kind, Thing), _, _, Text, Helps) :-
    atom(Kind),
    absence(Kind, Thing, Text, Helps).
wording(existence_error(Kind, Key, Dict), _, _,
        "the dict ~w has no key ~w"-[term(Dict), term(Key)],
        [help("where a key may be missing, write `Dict.get(Key, Default)`")]) :-
    Kind == key,
    is_dict(Dict).
wording(duplicate_key(Key), Culprit, _, "~w got the key ~w twice"-[Culprit, term(Key)], []).
wording(permission_error(Action, Kind, Thing), _, _, Text, Helps) :-
    atom(Action),
    atom(Kind),
    refusal(Action, Kind, Thing, Text, Helps).
wording(representation_error(Limit), Culprit, _, Text, Notes) :-
    (   Limit == max_procedure_arity
    ->  Notes = [note("a predicate can have at most 1,024 arguments")]
    ;   Notes = []
    ),
    (   atom(Limit),
        description(Limit, Wanted)
    ->  Text = "~w got something that is not ~w"-[Culprit, Wanted]
    ;   Text = "~w went beyond the limit ~w"-[Culprit, term(Limit)]
    ).
wording(evaluation_error(Cause), _, _, Text, []) :-
    (   atom(Cause),
        arithmetic_fault(Cause, Text)
    ->  true
    ;   Text = "the arithmetic went wrong: ~w"-[term(Cause)]
    ).
wording(resource_error(Resource), _, trail(_, Frames), Text, Helps) :-
    shortage(Resource, Frames, Text, Helps).
wording(syntax_error(Kind), _, trail(Call, _), "the input ended before the full stop of a term",
        [help("read/1 needs a full stop after what is typed, as in `john.`")]) :-
    Kind == end_of_file,
    ( Call = written(Goal, _, _, _, _) ; Call = goal(Goal) ),
    subsumes_term(read(_), Goal).
wording(syntax_error(Kind), _, _, "this is not valid JSON: ~w"-[term(Fault)], []) :-
    nonvar(Kind),
    Kind = json(Fault).
wording(syntax_error(Kind), _, _, Text, Helps) :-
    syntax_text(Kind, Text, Helps).
wording(context_error(nodirective, Goal), _, _, "~w works only as a directive"-[term(Goal)],
        [help("write it in a file, after `:-`")]).
wording(io_error(Action, Stream), _, _, "cannot ~w the stream ~w"-[Verb, term(Stream)], []) :-
    (   Action == read
    ->  Verb = "read from"
    ;   Verb = "write to"
    ).
wording(format(Problem), _, _, "the format does not fit: ~w"-[Problem],
        [help("give a list with one value for each `~w` or other directive that prints one")]) :-
    atomic(Problem).
wording(format(Format, Arguments), _, _, Text, []) :-
    catch(format(string(Text), Format, user:Arguments), error(_, _), fail).
wording(format_argument_type(Directive, Value), _, _,
        "the directive ~~~w of a format cannot print ~w"-[Directive, term(Value)], []) :-
    atomic(Directive).
wording(assertion_failed(Goal), _, _, "the assertion ~w does not hold"-[term(Goal)], []).
wording(assertion_error(_, Qualified), _, _, "the assertion ~w does not hold"-[term(Goal)], []) :-
    strip_module(Qualified, _, Goal).
wording(system_error, Culprit, _, "the operating system could not carry out ~w"-[Culprit], []).

expectation(Expected, Value, Culprit, "~w needs ~w, but got ~w"-[Culprit, Wanted, term(Value)]) :-
    (   atom(Expected),
        description(Expected, Description)
    ->  Wanted = Description
    ;   atom(Expected)
    ->  in_words(Expected, Words),
        Wanted = "a valid ~w"-[Words]
    ;   Wanted = term(Expected)
    ).

in_words(Name, Words) :-
    split_string(Name, "_", "", Parts),
    atomic_list_concat(Parts, ' ', Words).

description(acyclic_term, "a term without cycles").
description(atom, "an atom").
description(atomic, "an atom, a number or a string").
description(bool, "`true` or `false`").
description(boolean, "`true` or `false`").
description(byte, "a byte, from 0 to 255").
description(callable, "a goal (an atom or a compound term)").
description(character, "a single character").
description(character_code, "a character code").
description(compound, "a compound term").
description(dict, "a dict").
description('dict-data', "a dict, or a list of pairs").
description('dict-key', "an atom or a small integer as a key").
description('key-value', "a pair Key-Value").
description(float, "a float").
description(in_byte, "a byte or -1").
description(in_character, "a single character or `end_of_file`").
description(in_character_code, "a character code or -1").
description(integer, "an integer").
description(rational, "an integer or a rational number").
description(io_mode, "the mode `read`, `write` or `append`").
description(list, "a list").
description(list_or_partial_list, "a list").
description(non_empty_list, "a list that is not empty").
description(nonneg, "an integer of at least 0").
description(not_less_than_zero, "an integer of at least 0").
description(number, "a number").
description(operator_priority, "a priority from 0 to 1200").
description(operator_specifier, "one of xfx, xfy, yfx, fx, fy, xf and yf").
description(order, "one of `<`, `=` and `>`").
description(pair, "a pair Key-Value").
description(positive_integer, "an integer of at least 1").
description(predicate_indicator, "Name/Arity").
description(prolog_flag, "the name of a flag").
description(source_sink, "the name of a file").
description(stream, "a stream").
description(stream_or_alias, "a stream or its alias").
description(string, "a string").
description(text, "text").
description(variable, "an unbound variable").

unbound_help(predicate(Name/_), "a capital starts a variable: put a file's name in quotes") :-
    memberchk(Name, [consult, ensure_loaded]).
unbound_help(predicate(Name/_), "first give each variable both its bounds, as in `X in 1..9`") :-
    memberchk(Name, [label, labeling]).

type_help(Type, Value, "arguments are not calculated: do that first, as in `M is N - 1`") :-
    memberchk(Type, [integer, number, nonneg, positive_integer]),
    compound(Value),
    compound_name_arity(Value, Name, 2),
    memberchk(Name, [+, -, *, /, //, mod]).
type_help(dict, _, "only a dict has fields, as in `Point.x`; a full stop needs a space after it").
type_help(integer, Value, "`/` may give a float: divide with `//`, or use round/1") :-
    float(Value).
type_help(rational, Value, "rationalize/1 makes one from a float") :-
    float(Value).
type_help(list, Value, "turn text into a list with atom_chars/2 or string_codes/2") :-
    string(Value).
type_help(list, Value, "write ~w for a list of one, or split text with atom_chars/2"-[List]) :-
    atom(Value),
    List = term([Value]).
type_help(list, Value, "a list is written in square brackets, as in `[a, b]`") :-
    subsumes_term((_, _), Value).
type_help(predicate_indicator, Value, "give the number of its arguments, as in ~w"-[Example]) :-
    callable(Value),
    indicator(Value, Name/Arity),
    \+ current_op(_, _, Name),
    Shown is max(1, Arity),
    Example = term(Name/Shown).
type_help(list, Value, "what follows `|` must be a list: write `[a, b]`, and not `[a|b]`") :-
    subsumes_term([_|_], Value).

domain_help(stream_or_alias, Value, Help) :-
    string(Value),
    stream_help(Help).
domain_help(clpfd_expression, Value, "constraints are over integers: divide with `//` or `div`") :-
    subsumes_term(_ / _, Value).

stream_help("the first argument says which stream; to print several values, use format/2").

absence(source_sink, Library, "there is no ~w"-[term(Library)], Helps) :-
    subsumes_term(library(_), Library),
    !,
    (   omission_help(Library, Help)
    ->  Helps = [help(Help)]
    ;   Library = library(Name),
        findall(Known, '$library'(Known, _, _), Names),
        closest_name(Name, Names, Near)
    ->  Helps = [help("did you mean ~w?"-[term(library(Near))])]
    ;   Helps = []
    ).
absence(Kind, File, "the file ~w does not exist"-[Name], Helps) :-
    memberchk(Kind, [source_sink, file]),
    !,
    file_helps(File, Helps),
    file_text(File, Name).
absence(stream, Stream, "~w is not an open stream"-[term(Stream)], [help(Help)]) :-
    !,
    stream_help(Help).
absence(variable, Name, "the global variable ~w has no value"-[term(Name)], []) :-
    !.
absence(Kind, Thing, "the ~w ~w does not exist"-[Words, term(Thing)], []) :-
    in_words(Kind, Words).

file_text(File, Text) :-
    (   atom(File)
    ->  asked_file_name(File, Name),
        Text = code(Name)
    ;   atomic(File)
    ->  Text = code(File)
    ;   Text = term(File)
    ).

refusal(modify, static_procedure, Indicator, Text, [help(Help)]) :-
    !,
    (   is_built_in(Indicator)
    ->  Text = "~w is built in, and cannot be changed"-[predicate(Indicator)],
        Help = "give your predicate another name"
    ;   Text = "~w is not dynamic, so a running program cannot change it"-[predicate(Indicator)],
        Help = "put `:- dynamic ~w.` before its clauses"-[predicate(Indicator)]
    ).
refusal(access, private_procedure, Indicator, Text, []) :-
    !,
    Text = "the clauses of ~w cannot be read or changed"-[predicate(Indicator)].
refusal(open, source_sink, File, "cannot open ~w"-[Name], []) :-
    !,
    file_text(File, Name).
refusal(Action, Kind, Stream, Text, []) :-
    stream_misuse(Action, Kind, Format),
    !,
    Text = Format-[term(Stream)].
refusal(Action, Kind, Thing, "it is not allowed to ~w the ~w ~w"-[Verb, Noun, term(Thing)], []) :-
    in_words(Action, Verb),
    in_words(Kind, Noun).

is_built_in(Qualified) :-
    unqualified(Qualified, Indicator),
    catch(( Indicator = Name/Arity,
            Arity < 100,
            functor(Head, Name, Arity),
            goal_origin(user:Head, system)
          ),
          error(_, _),
          fail).

stream_misuse(input, stream, "cannot read from ~w, which is open for writing").
stream_misuse(output, stream, "cannot write to ~w, which is open for reading").
stream_misuse(input, past_end_of_stream, "cannot read past the end of ~w").
stream_misuse(_, binary_stream, "~w is a stream of bytes, not of text").
stream_misuse(_, text_stream, "~w is a stream of text, not of bytes").

arithmetic_fault(zero_divisor, "division by zero").
arithmetic_fault(undefined, "the result of this arithmetic is not defined").
arithmetic_fault(float_overflow, "the result is too large for a float").
arithmetic_fault(rational_overflow, "an infinite float is no rational number").
arithmetic_fault(int_overflow, "the result is too large for an integer").
arithmetic_fault(underflow, "the result is too close to zero for a float").

shortage(Resource, Frames, Text, Helps) :-
    ( atom(Resource) -> memberchk(Resource, [memory, stack, stack_overflow]) ; true ),
    !,
    overflow_text(Frames, Text, Helps).
shortage(Resource, _, "the program ran out of a resource: ~w"-[Words], []) :-
    in_words(Resource, Words).
