% suspects.pl: a run of a goal as a tree of questions, for why_wrong.pl.
%
%     suspect(Weight, Question, Module, Evidence, Children)
%
% If the reply to a Question is no, and to those of its Children yes, the fault is in the suspect's
% own predicate. Weight counts the suspects in the tree, and the heaviest child comes first.
%
% A proof shares its goals with the running program, so it costs the same whatever their size. A
% search is backtracked over, so its goals must be copied, and it is given up if they are too large.
:- module(suspects, [proof_suspects/3, table_suspect/2, search_suspects/2, parts_of_proof/3]).
:- import_only.

:- use_module(goal_terms).
:- use_module(observation).
:- use_module(table_proofs).

most(calls, 1000000).
most(cells, 3000000).

% spend(+Budget, +Amount): throws again at each step, since the program may catch the ball.
spend(Budget, Amount) :-
    arg(1, Budget, Before),
    Left is Before - Amount,
    nb_setarg(1, Budget, Left),
    ( Left < 0 -> throw('$search_too_long') ; true ).

budget(Kind, Budget) :-
    most(Kind, Most),
    duplicate_term(budget(Most), Budget).

is_own(Module, Goal) :-
    goal_origin(Module:Goal, program).

suspect(Question, Module, Evidence, Unordered, Suspect) :-
    sort(1, @>=, Unordered, Children),
    foldl(add_weight, Children, 1, Weight),
    Suspect = suspect(Weight, Question, Module, Evidence, Children).

add_weight(Suspect, Before, After) :-
    arg(1, Suspect, Weight),
    After is Before + Weight.

% Proofs. A note is step(about(Goal, Module, Call, Where, Answered), How, Steps), with the latest
% step first. Call is none for a library's goal. Answered outlives backtracking, and has the place
% of the first clause that gave the call an answer. How is clause(Where, Names), none, or for a
% tabled call table(Copy, Key), which stays closed until it is known to be wrong.

% proof_suspects(+Goal, -Suspects, -Searched) is nondet: for each answer of Goal. Searched are the
% goals outside Suspects whose failure, or whole set of answers, the answer rests on.
proof_suspects(Goal, Suspects, Searched) :-
    budget(calls, Budget),
    Root = step(_, none, []),
    observe(suspects:proof_event(Budget), Goal, Root),
    suspects_under(Root, closed, [], Suspects),
    parts_of_proof(Root, _, Searched).

% table_suspect(+Proof, -Suspect): with the steps that first gave the table that answer.
table_suspect(Proof, Suspect) :-
    arg(2, Proof, table(Call, _)),
    budget(calls, Budget),
    with_derivations([Call], suspects:proof_event(Budget),
                     add_suspects(open, Proof, [], [Suspect])).

proof_event(Budget, call, Step) :-
    Step = step(Goal, _, Where, Proof, frame(_, Module, _, _, Parent), _),
    spend(Budget, 1),
    ( is_own(Module, Goal) -> as_called(Goal, Call) ; Call = none ),
    ( is_tabled(Step) -> copy_term_nat(Module:Goal, Copy), How = table(Copy, _) ; How = none ),
    duplicate_term(answered(none), Answered),
    Proof = step(about(Goal, Module, Call, Where, Answered), How, []),
    add_step(Parent, Proof).
proof_event(_, clause(Where, Names), step(_, _, _, Proof, _, _)) :-
    setarg(2, Proof, clause(Where, Names)).
proof_event(_, exit, step(Goal, _, _, step(about(_, _, _, _, Answered), How, _), _, _)) :-
    (   How = table(Call, Key)
    ->  answer_key(Call, Goal, Key)
    ;   How = clause(at(Place, _), _),
        arg(1, Answered, none),
        nb_setarg(1, Answered, Place)
    ).
proof_event(_, branch(else), step((First ; _), _, Where, _, frame(_, Module, _, _, Parent), _)) :-
    arg(1, First, Condition),
    add_step(Parent, step(about(\+ Condition, Module, none, Where, _), none, [])).

% The arguments that are unbound now stay so in Call, which tells the inputs from the outputs.
as_called(Goal, Call) :-
    (   compound(Goal)
    ->  compound_name_arguments(Goal, Name, Arguments),
        include(var, Arguments, Unbound),
        copy_term_nat(Unbound, Fresh),
        foldl(as_given, Arguments, Given, Fresh, []),
        compound_name_arguments(Call, Name, Given)
    ;   Call = Goal
    ).

as_given(Argument, Given, Fresh, Left) :-
    ( var(Argument) -> Fresh = [Given|Left] ; Given = Argument, Left = Fresh ).

suspects_under(step(_, _, Steps), Tables, Later, Suspects) :-
    foldl(add_suspects(Tables), Steps, Later, Suspects).

add_suspects(Tables, Noted, Later, Suspects) :-
    Noted = step(About, How, _),
    About = about(Goal, Module, Call, _, _),
    (   Tables == open,
        How = table(_, Key),
        take_derivation(Key, Goal, clause(Where, Names), Steps)
    ->  Proof = step(About, clause(Where, Names), Steps)
    ;   Proof = Noted
    ),
    (   Call == none
    ->  suspects_under(Proof, Tables, Later, Suspects)
    ;   suspects_under(Proof, Tables, [], Children),
        suspect(answer(Call, Goal), Module, Proof, Children, Suspect),
        Suspects = [Suspect|Later]
    ).

% parts_of_proof(+Proof, -Steps, -Searched): Steps are the goals of its clause, as Goal-Where.
parts_of_proof(step(_, _, Latest), Steps, Searched) :-
    foldl(add_goal, Latest, [], Steps),
    foldl(add_searched, Latest, [], Searched).

add_goal(step(about(Goal, _, _, Where, _), _, _), Later, [Goal-Where|Later]).

add_searched(step(about(Goal, Module, Call, _, _), _, Steps), Later, Searched) :-
    (   Call \== none
    ->  Searched = Later
    ;   (   collects(Goal)
        ;   functor(Goal, Name, _),
            memberchk(Name, [ignore, include, exclude, partition, convlist])
        )
    ->  Searched = [Module:Goal|Later]
    ;   foldl(add_searched, Steps, Later, Searched)
    ).

% Searches. A note is call(Module, Goal, Answers, End, Calls), and all of it outlives backtracking.
% The latest of Answers and of Calls come first. End is open while the call may have more answers.

% search_suspects(+Goal, -Suspects): the calls that Goal makes, or fails if they are too many.
search_suspects(Goal, Suspects) :-
    budget(cells, Budget),
    duplicate_term(call(_, _, [], open, []), Root),
    catch(forall(observe(suspects:search_event(Budget), Goal, Root), true),
          '$search_too_long', fail),
    arg(5, Root, Calls),
    foldl(add_call_suspects, Calls, [], Suspects).

search_event(Budget, call, step(Goal, _, _, Note, frame(_, Module, _, _, Parent), _)) :-
    spend(Budget, 10),
    (   is_own(Module, Goal)
    ->  paid_copy(Budget, Goal, Call),
        push(5, Parent, call(Module, Call, [], open, []), Note)
    ;   Note = Parent
    ).
search_event(Budget, exit, Step) :-
    own_step(Step, Goal, Note),
    paid_copy(Budget, Goal, Answer),
    push(3, Note, Answer, _).
search_event(_, Event, Step) :-
    memberchk(Event, [fail, exhausted]),
    own_step(Step, _, Note),
    nb_setarg(4, Note, ended).

own_step(step(Goal, _, _, Note, frame(_, _, _, _, Parent), _), Goal, Note) :-
    \+ same_term(Note, Parent).

paid_copy(Budget, Term, Copy) :-
    term_size(Term, Cells),
    spend(Budget, Cells),
    copy_term_nat(Term, Copy).

% Copies only the new item, and not the list that it joins.
push(Index, Note, Item, Kept) :-
    arg(Index, Note, Earlier),
    nb_setarg(Index, Note, [Item]),
    arg(Index, Note, Cell),
    nb_linkarg(2, Cell, Earlier),
    Cell = [Kept|_].

add_call_suspects(call(Module, Call, Latest, End, Calls), Later, Suspects) :-
    reverse(Latest, Answers),
    (   End == ended
    ->  foldl(add_call_suspects, Calls, [], Children),
        suspect(all_answers(Call, Answers), Module, search, Children, Suspect),
        Others = [Suspect|Later]
    ;   Others = Later
    ),
    foldl(add_answer_suspect(Module, Call), Latest, Others, Suspects).

add_answer_suspect(Module, Call, Answer, Later, [Suspect|Later]) :-
    suspect(answer(Call, Answer), Module, search, [], Suspect).
