% absences.pl: what was probably meant by a predicate or a file that is not there.
:- module(absences, [undefined_helps/3, predicate_helps/3, file_helps/2, known/4]).
:- import_only.

:- use_module(call_sites).
:- use_module(goal_terms).
:- use_module(omissions).
:- use_module(sources).
:- use_module(spelling).

% undefined_helps(+Indicator, +Frames, -Helps): for a call that a running program has made.
undefined_helps(Indicator, Frames, Helps) :-
    (   written_call(Frames, Written),
        is_nonterminal(Written, Indicator)
    ->  predicate_helps(grammar, Indicator, Helps)
    ;   predicate_helps(plain, Indicator, Found),
        (   Found-Frames == []-[],
            is_fact_as_query(Indicator)
        ->  Helps = [help("if it is your own, write it in a file, and load that with `[name].`")]
        ;   Helps = Found
        )
    ).

written_call([Frame|_], Goal) :-
    frame_call(Frame, _, _, _, Goal, _).
written_call([], Goal) :-
    latest_query(Place),
    read_again(Place, Query, Layout, _),
    body_goal(Query, Layout, Goal, _),
    ( subsumes_term(phrase(_, _), Goal) ; subsumes_term(phrase(_, _, _), Goal) ).

is_nonterminal(Written, Indicator) :-
    callable(Written),
    indicator(Written, Name/Visible),
    (   Name == phrase,
        arg(1, Written, Body)
    ->  is_nonterminal(Body, Indicator)
    ;   Arity is Visible + 2,
        strip_module(Indicator, _, Plain),
        Plain == Name/Arity
    ).

is_fact_as_query(Indicator) :-
    latest_query(Place),
    read_again(Place, Query, _, _),
    compound(Query),
    compound_name_arity(Query, Name, Arity),
    Indicator == Name/Arity.

% predicate_helps(+Setting, +Indicator, -Helps): Setting is `grammar` for a call that has been given
% the two lists of a grammar rule, and otherwise `plain`. Only the likeliest cause is given.
predicate_helps(Setting, Qualified, Helps) :-
    (   ground(Qualified),
        strip_module(user:Qualified, Module, Name/Arity),
        atom(Name),
        integer(Arity),
        between(0, 1024, Arity),
        (   Setting == grammar,
            goal_in_grammar_helps(Module, Name, Arity, Helps)
        ;   habit(Name, Arity, Help),
            library_help(Name, Arity, Load)
        ->  Helps = [help(Help), help("or ~w"-[Load])]
        ;   predicate_help(Module, Name, Arity, Help),
            Helps = [help(Help)]
        ;   Setting-Arity == grammar-2,
            Helps = [help("define it with `-->`, or write ~w if it is a word of the input"-
                          [term([Name])])]
        )
    ->  true
    ;   Helps = []
    ).

goal_in_grammar_helps(Module, Name, Arity, [help(Help)|Others]) :-
    Visible is Arity - 2,
    known(Kind, Module, Name, Visible),
    \+ is_grammar_rule(Module, Name, Visible),
    Plain = predicate(Name/Visible),
    (   Kind == own
    ->  Help = "~w is not a grammar rule: define it with `-->`, or call it inside `{ }`"-[Plain]
    ;   Help = "~w is not a grammar rule: call it inside `{ }`"-[Plain]
    ),
    findall(help("or ~w"-[Load]), limit(1, library_help(Name, Arity, Load)), Others).

library_help(Name, Arity, "load its library with `:- use_module(library(~w)).`"-[Library]) :-
    '$library'(Library, _, Exports),
    (   memberchk(Name/Arity, Exports)
    ;   Written is Arity - 2,
        memberchk(Name//Written, Exports)
    ).

predicate_help(Module, Name, Arity, Help) :-
    own_arities(Module, Name, Arities),
    (   Arities = [Longer],
        Longer =:= Arity + 2,
        is_grammar_rule(Module, Name, Longer)
    ->  Help = "~w is a grammar rule: call it with phrase/2"-[predicate(Name//Arity)]
    ;   arity_help(Name, Arity, Arities, Help)
    ).
predicate_help(Module, Name, Arity, Help) :-
    known(own, Module, Other, Arity),
    accents_differ(Name, Other),
    accents_help(predicate(Other/Arity), Help).
predicate_help(_, Name, Arity, Help) :-
    library_help(Name, Arity, Help).
predicate_help(Module, Name, Arity, Help) :-
    '$predicates'(_, Name, Indicators),
    member(Other:Name/Arity, Indicators),
    Other \== Module,
    '$own_predicate'(Other:Name/Arity),
    module_help(Module, Other, Name/Arity, Help).
predicate_help(_, Name, _, Help) :-
    member(Assert, [assertz, asserta, assert]),
    member(End, ['(', ')']),
    atomic_list_concat([Assert, '(', Name, End], Piece),
    occurs_in_source(Piece),
    Help = "nothing has been asserted for it yet: declare it with `:- dynamic`, so that it fails".
predicate_help(_, Name, _, Help) :-
    member(End, ['(', ' :-', ':-', ' -->']),
    atom_concat(Name, End, Piece),
    starts_a_source_line(Piece),
    Help = "its clauses are not loaded: they have an error, come later, or are in a comment".
predicate_help(_, Name, Arity, Help) :-
    habit(Name, Arity, Help).
predicate_help(_, Name, _, Help) :-
    omission_help(predicate(Name), Help).
predicate_help(_, Name, Arity, Help) :-
    omission_help(common(Name/Arity), Help),
    occurs_in_source('new('),
    occurs_in_source('send(').
predicate_help(_, Name, Arity, Help) :-
    findall(Other, ( built_in(Name, Other), Other \== Arity ), Found),
    sort(Found, Arities),
    arity_help(Name, Arity, Arities, Help).
predicate_help(Module, Name, Arity, "did you mean ~w?"-[predicate(Near/Count)]) :-
    member(Kind-Count, [own-Arity, built_in-Arity, own-_]),
    findall(Other, known(Kind, Module, Other, Count), Names),
    closest_name(Name, Names, Near),
    known(Kind, Module, Near, Count).

% module_help(+Caller, +Owner, +Indicator, -Help)
module_help(Caller, Owner, Indicator, Help) :-
    (   '$export_of'(Owner, Indicator)
    ->  Help = "the module ~w exports it: import it with use_module/1"-[term(Owner)]
    ;   '$export_of'(Caller, Name/Arity),
        functor(Head, Name, Arity),
        '$predicate'(Owner:Head, import, Caller)
    ->  Help = "it is in the module ~w: if it was passed to ~w, that needs `:- meta_predicate`"-
               [term(Owner), term(Caller)]
    ;   Help = "the module ~w has it: export and import it, or put `~w:` before the call"-
               [term(Owner), Owner]
    ).

% known(?Kind, +Module, ?Name, ?Arity): the predicates that can be called from Module.
known(own, Module, Name, Arity) :-
    ( Home = Module ; Module \== user, Home = user ),
    '$own_predicate'(Home:Name/Arity).
known(built_in, _, Name, Arity) :-
    built_in(Name, Arity).

built_in(Name, Arity) :-
    '$predicates'(system, Name, Indicators),
    member(_:Name/Arity, Indicators).

own_arities(Module, Name, Arities) :-
    findall(Arity, known(own, Module, Name, Arity), Found),
    sort(Found, Arities).

is_grammar_rule(Module, Name, Arity) :-
    functor(Head, Name, Arity),
    '$resolve'(Module:Head, Owner),
    once('$clause_source'(Owner:Head, _, File, Line, Offset)),
    read_again(place(File, Line, Offset, Offset), Clause, _, _),
    subsumes_term((_ --> _), Clause).

arity_help(Name, Arity, Arities, "there is ~w, but this call has ~w ~w"-[List, Arity, Noun]) :-
    indicator_list(Arities, Name, List),
    ( Arity =:= 1 -> Noun = argument ; Noun = arguments ).

indicator_list([Arity|Arities], Name, List) :-
    (   Arities == []
    ->  List = predicate(Name/Arity)
    ;   List = "~w and ~w"-[predicate(Name/Arity), Rest],
        indicator_list(Arities, Name, Rest)
    ).

% What other languages have taught, and other common guesses.
habit(:=, 2, "use `is` to calculate a number, as in `Y is X * 2`, and `=` for any other term").
habit(=>, 2, "write `>=` to compare numbers, or `->` for if-then-else").
habit(Name, 2, "arithmetic is not a goal: give its result a name, as in `Y is X + 1`") :-
    memberchk(Name, [+, -, *, /, //, **, mod]).
habit(Name, _, "write a choice as `( Condition -> Then ; Else )`") :-
    memberchk(Name, [if, then, else]).
habit(Name, _, "print with write/1, writeln/1 or format/2") :-
    memberchk(Name, [println, printf, puts, echo]).
habit(Name, Arity, "to print several values, use format/2, as in `format(\"~w ~w\", [X, Y])`") :-
    memberchk(Name, [write, writeln, print]),
    Arity > 2.
habit(Name, Arity, "its commas separate arguments: put a rule, or several goals, in parentheses") :-
    memberchk(Name-Most, [assert-2, asserta-2, assertz-2, (\+)-1, not-1, once-1, forall-2,
                          findall-4, bagof-3, setof-3]),
    Arity > Most.
habit(:-, 1, "`:-` starts a directive in a file: leave it out here").
habit({}, 1, "braces belong in grammar rules: group goals with parentheses").
habit(Name, 0, "`halt.` leaves Hornlet") :-
    memberchk(Name, [exit, quit]).
habit(return, _, "a predicate returns nothing: give it one more argument for its result").
habit(and, 2, "join goals with a comma").
habit(or, 2, "write alternatives as `( First ; Second )`").
habit(module, 1, "list what the module exports too, as in `:- module(name, [main/0]).`").
habit(load, 1, "load a file with consult/1, or with `[name].`").

accents_help(Twin, "there is ~w, with the accents stored another way: copy that name"-[Twin]).

% file_helps(+Name, -Helps): looks for what keeps the file from being found, or for a library.
file_helps(Name, Helps) :-
    (   catch(file_help(Name, Help), error(_, _), fail)
    ->  Helps = [help(Help)]
    ;   atom(Name),
        '$library'(Name, _, _)
    ->  Helps = [help("for the library, write ~w"-[term(library(Name))])]
    ;   Helps = []
    ).

file_help(Name, "it is a link to ~w, which leads to no file"-[code(Target)]) :-
    '$link_text'(Name, Target).
file_help(Name, Help) :-
    file_directory_name(Name, Folder),
    exists_directory(Folder),
    atom_concat(Folder, '/.', Inside),
    (   exists_directory(Inside)
    ->  file_base_name(Name, Base),
        catch(directory_files(Folder, Others), error(_, _), fail),
        member(Other, Others),
        twin_file(Base, Other, Near, Help),
        atom_concat(Start, Base, Name),
        atom_concat(Start, Other, Near)
    ;   Help = "the folder ~w may not be entered"-[code(Folder)]
    ).
file_help(Name, "did you mean ~w?"-[code(Near)]) :-
    near_file(Name, Near).

% Windows and macOS take these for one name.
twin_file(Base, Other, Near, Help) :-
    Other \== Base,
    maplist(downcase_atom, [Base, Other], [Lower, OtherLower]),
    ( Whole = Lower ; atom_concat(Lower, '.pl', Whole) ),
    (   Whole == OtherLower
    ->  Help = "did you mean ~w?"-[code(Near)]
    ;   accents_differ(Whole, OtherLower),
        accents_help(code(Near), Help)
    ).

near_file(Name, Near) :-
    atom_length(Name, Length),
    Length =< 200,
    ( Variant = Name ; Length > 3, one_slip_from(Name, Variant) ),
    member(Ending, ['', '.pl', '.txt', '.pl.txt']),
    atom_concat(Variant, Ending, Near),
    \+ atom_string(Near, Name),
    exists_file(Near).
