% habits.pl: the repairs for what other languages have taught. repairs.pl gives their form.
:- module(habits, [habit/7, foreign_comment/3]).
:- import_only.

:- use_module(tokens).

% habit(+Before, +After, +Clause, -Cost, -Mistake, -Span, -Edits)
habit(_, After, clause(Text, _), Cost, habit(Wrong, Right), From-To, [From-To-Spaced]) :-
    After = [t(_, _, From, _, _, _)|_],
    foreign(Wrong, Right, Cost),
    sub_atom(Text, From, Length, _, Wrong),
    To is From + Length,
    memberchk(t(_, _, _, To, _, _), After),
    atomic_list_concat([' ', Right, ' '], Spaced).
habit(_, After, clause(Text, _), 1, Mistake, Span, [Edit]) :-
    foreign_comment(After, Text, repair(_, Mistake, Span, [Edit])),
    Mistake = comment(_).
habit(Before, [t(name, Word, From, To, _, _)|_], _, Cost, Mistake, From-To, [From-To-New]) :-
    Before = [Previous|_],
    ends_term(Previous),
    \+ current_op(_, _, Word),
    member(New, [' @< ', ' * ']),
    (   memberchk(Word, [+=, -=, *=])
    ->  Cost-Mistake = 1-assignment(Word)
    ;   Cost-Mistake = 7-not_an_operator(Word)
    ).
habit([_|_], After, _, 1, needs_library(Word, clpfd), From-To, Edits) :-
    After = [t(name, Word, From, To, _, _)|_],
    constraint_operator(Word),
    \+ current_op(_, _, Word),
    findall(Start-End-' - ',
            (   member(t(name, Other, Start, End, _, _), After),
                ( constraint_operator(Other) ; Other == '..' )
            ),
            Edits).
habit([t(variable, _, _, _, _, _)|_], [t(name, Word, From, To, _, _)|_], _, 1, assignment(Word),
      From-To, [From-To-'']) :-
    memberchk(Word, [++, --]).
habit([t(name, if, From, To, _, _)|_], After, _, 0, if_then, From-To, [From-To-''|Edits]) :-
    memberchk(t(name, then, _, _, _, _), After),
    findall(Start-End-New,
            ( member(t(name, Word, Start, End, _, _), After), keyword(Word, New) ),
            Edits).
habit([t(name, Word, From, To, _, _)|_], _, _, 2, keyword(Word), From-To, [From-To-' \\+ ']) :-
    memberchk(Word, [return, if, while, print, def]).
habit([t(variable, Name, From, To, _, _)|Earlier], [t('(', _, To, _, _, _)|_], _, 0, Mistake,
      From-To, [From-To-Lower]) :-
    sub_atom(Name, 0, 1, _, Initial),
    sub_atom(Name, 1, _, 0, Rest),
    downcase_atom(Initial, Small),
    (   ( Small == Initial ; memberchk(t(variable, Name, _, _, _, _), Earlier) )
    ->  Lower-Mistake = call-variable_called(Name)
    ;   atom_concat(Small, Rest, Lower),
        Mistake = capital(Name, Lower)
    ).

foreign(<=, =<, 1).
foreign(=>, >=, 1).
foreign('!=', \=, 1).
foreign('!==', \==, 0).
foreign('=!', \=, 1).
foreign(<>, \=, 1).
foreign(/=, \=, 1).
foreign(=/=, =\=, 1).
foreign(===, ==, 1).
foreign('= <', =<, 1).
foreign('> =', >=, 1).
foreign('< =', =<, 1).
foreign(&&, ',', 1).
foreign(&, ',', 1).
foreign(and, ',', 1).
foreign('AND', ',', 1).
foreign('||', ;, 1).
foreign(or, ;, 1).
foreign('OR', ;, 1).
foreign(not, \+, 1).
foreign(!, \+, 4).
foreign(/+, \+, 1).
foreign(then, ->, 2).
foreign(else, ;, 2).
foreign('Is', is, 1).
foreign(Neck, :-, 1) :-
    member(Neck, [': -', ';-', -:, <-, :=, :--, ::-, if]).
foreign(:, :-, 3).

keyword(if, '').
keyword(then, ->).
keyword(else, ;).
keyword(elif, ;).

constraint_operator(Word) :-
    memberchk(Word, [#=, #\=, #<, #>, #=<, #>=, #<==>, #==>, #<==, #\/, #/\, in, ins]).

% foreign_comment(+Tokens, +Text, -Repair): the rest of the line is meant for people.
foreign_comment(Tokens, Text, repair(0, Mistake, From-To, [From-End-''])) :-
    Tokens = [t(_, Word, From, To, Line, _)|_],
    (   member(Mark, [//, #, --]),
        sub_atom(Word, 0, _, _, Mark),
        \+ constraint_operator(Word),
        Word \== (-->)
    ->  Mistake = comment(Mark)
    ;   Tokens = [First, Second, Third|_],
        forall(member(Token, [First, Second, Third]), plain_word(Token, Line)),
        \+ ( member(t(_, Sign, _, _, Line, _), Tokens), memberchk(Sign, [:-, '(', '.']) ),
        Mistake = prose
    ),
    sub_string(Text, From, _, 0, Rest),
    split_string(Rest, "\n", "", [Comment|_]),
    string_length(Comment, Length),
    End is From + Length.
