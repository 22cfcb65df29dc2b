% choices.pl: what the targets share that build their own case, with each byte for a choice.
%
% These take the place of library(random). The first three bytes seed a generator, and each later
% one is added to one of its draws. So a short input makes a whole case, and a changed byte changes
% one choice.
:- module(choices, [ begin_choices/0, random_between/3, random_member/2, random_permutation/2,
                     one_of/2, load_text/2, outcome/2, require/2 ]).

begin_choices :-
    read_file_to_codes('input.pl', Bytes, [type(binary)]),
    append(Bytes, [0, 0, 0], [A, B, C|Others]),
    Seed is A << 16 + B << 8 + C,
    set_random(seed(Seed)),
    Changes =.. [bytes, 0|Others],
    nb_setval(choices, choices(1, Changes)).

random_between(Low, High, Chosen) :-
    nb_getval(choices, Choices),
    Choices = choices(Used, Changes),
    Place is Used + 1,
    nb_setarg(1, Choices, Place),
    ( arg(Place, Changes, Change) -> true ; Change = 0 ),
    Count is High - Low + 1,
    Chosen is Low + (random(Count) + Change) mod Count.

random_member(Element, List) :-
    length(List, Length),
    random_between(1, Length, Place),
    nth1(Place, List, Element).

random_permutation(List, Permutation) :-
    map_list_to_pairs([_, Key]>>random_between(0, 255, Key), List, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Permutation).

one_of(List, Element) :-
    random_member(Element, List).

% Replaces what was last loaded into the module.
load_text(Module, Text) :-
    setup_call_cleanup(open_string(Text, Stream), load_files(Module:Module, [stream(Stream)]),
                       close(Stream)).

:- meta_predicate outcome(0, -), require(0, +).

% Outcome is true, false or error(Formal).
outcome(Goal, Outcome) :-
    catch(( Goal -> Outcome = true ; Outcome = false ), error(Formal, _), Outcome = error(Formal)).

% target.c takes this exit status for a wrong answer.
require(Goal, Case) :-
    outcome(Goal, Outcome),
    (   Outcome == true
    ->  true
    ;   format(user_error, "~q gives ~q for~n~w~n", [Goal, Outcome, Case]),
        halt(113)
    ).
