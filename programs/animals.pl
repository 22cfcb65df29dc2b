% animals.pl: an expert system. Think of an animal, run `main.`, and answer with `yes.` or `no.`
%
% The rules are ordinary clauses, so Prolog's own search chooses the next question. Answers are kept
% in the database, which backtracking does not undo, so nothing is asked twice.

:- dynamic known/2.

animal(cheetah) :- mammal, carnivore, ask('have dark spots').
animal(tiger) :- mammal, carnivore, ask('have black stripes').
animal(giraffe) :- mammal, ask('have hooves'), ask('have a long neck').
animal(zebra) :- mammal, ask('have hooves'), ask('have black stripes').
animal(penguin) :- bird, \+ ask(fly), ask(swim).
animal(ostrich) :- bird, \+ ask(fly), ask('have a long neck').
animal(albatross) :- bird, ask(fly).

mammal :- ask('have hair'), !.
mammal :- ask('give milk').

bird :- ask('have feathers').

carnivore :- ask('eat meat').

% Succeeds if the answer is yes.
ask(Question) :-
    (   known(Question, Answer)
    ->  true
    ;   read_answer(Question, Answer),
        assertz(known(Question, Answer))
    ),
    Answer == yes.

read_answer(Question, Answer) :-
    format("Does it ~w?~n", [Question]),
    read(Reply),
    (   atom(Reply),
        meaning(Reply, Meant)
    ->  Answer = Meant
    ;   writeln('Please type yes. or no.'),
        read_answer(Question, Answer)
    ).

meaning(yes, yes).
meaning(no, no).
meaning(end_of_file, no).

main :-
    retractall(known(_, _)),
    (   animal(Animal)
    ->  findall(Question, known(Question, yes), Reasons),
        atomic_list_concat(Reasons, ', ', Because),
        format("It is the ~w. You said that it does: ~w.~n", [Animal, Because])
    ;   writeln('I do not know that animal.')
    ).
