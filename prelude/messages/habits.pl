% habits.pl: the repairs for what other languages have taught. repairs.pl gives their form.
:- module(habits, [habit/7, foreign_comment/3]).
:- import_only.

:- use_module(tokens).

% habit(+Before, +After, +Clause, -Cost, -Mistake, -Span, -Edits)
habit(_, After, clause(Text, _), Cost, habit(Wrong, Right), From-To, [From-To-Spaced]) :-
    After = [t(_, _, From, _, _, _)|_],
    foreign(Wrong, Right, Cost),
    sub_atom(Text, From, Length, _, Wrong),
    ( current_op(_, _, Wrong) -> memberchk(Wrong, [=>, :=, :]) ; true ),
    To is From + Length,
    memberchk(t(_, _, _, To, _, _), After),
    atomic_list_concat([' ', Right, ' '], Spaced).
habit(_, After, _, 0.5, full_width(Word, Plain), From-To, Edits) :-
    After = [t(name, Word, From, To, Line, _)|_],
    narrowed(Word, Plain),
    findall(Start-End-New,
            ( member(t(name, Other, Start, End, Line, _), After), narrowed(Other, New) ),
            Edits).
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
    ;   Word == (++)
    ->  Cost-Mistake = 1-concatenation
    ;   Cost-Mistake = 7-not_an_operator(Word)
    ).
habit([_|_], After, _, 1, Mistake, From-To, Edits) :-
    After = [t(name, Word, From, To, _, _)|_],
    constraint_operator(Word),
    \+ current_op(_, _, Word),
    findall(Start-End-' - ',
            (   member(t(name, Other, Start, End, _, _), After),
                ( constraint_operator(Other) ; Other == '..' )
            ),
            Edits),
    (   Word == in,
        Edits = [_]
    ->  Mistake = membership
    ;   Mistake = needs_library(Word, clpfd)
    ).
habit([t(variable, _, _, _, _, _)|_], [t(name, Word, From, To, _, _)|_], _, 1, assignment(Word),
      From-To, [From-To-'']) :-
    memberchk(Word, [++, --]).
habit([t(name, if, From, To, _, _)|_], After, _, 0, if_then, From-To, [From-To-''|Edits]) :-
    memberchk(t(name, then, _, _, _, _), After),
    findall(Start-End-New,
            ( member(t(name, Word, Start, End, _, _), After), keyword(Word, New) ),
            Edits).
habit([t(name, Word, From, To, _, _)|_], _, _, 2, keyword(Word), From-To, [From-To-' \\+ ']) :-
    memberchk(Word, [return, print, def]).
habit([t(name, import, From, To, _, _)], _, _, 2, keyword(import), From-To, [From-To-' :- ']).
% The rest of the clause is in the other language too, so nothing more is said of it.
habit([t(name, Word, From, To, _, _)|_], [Next|After], _, 0.5, keyword(Word), From-To,
      [From-End-x]) :-
    memberchk(Word, [if, for, foreach, while]),
    starts_term(Next),
    \+ arg(3, Next, To),
    last(After, t(stop, _, End, _, _, _)).
habit([t(variable, _, _, From, _, _)|_], [t('[', _, From, To, _, _)|_], _, 1.5, subscript, From-To,
      [From-From-' - ']).
habit([t(Kind, _, _, From, _, _)|_], [t('{', _, From, To, _, _)|After], _, 1.5, Mistake, From-To,
      [From-From-' - ']) :-
    memberchk(Kind, [variable, name]),
    ( After = [t('}', _, _, _, _, _)|_] ; After = [_, t(name, :, _, _, _, _)|_] ),
    ( current_prolog_flag(iso, true) -> Mistake = iso_dict ; Mistake = dict_key ).
habit([t(variable, _, _, From, _, _)|_], After, _, 1.5, method(Name), From-To, [From-To-' - ']) :-
    After = [t(name, '.', From, To, _, _), t(name, Name, To, _, _, _)|_],
    Name \== pl.
habit([t(variable, Name, From, End, _, _)|_], [t(_, Quoted, End, Last, _, _)|_], _, 1.5,
      prime(Name), From-To, [End-To-'', Closing-Last-'']) :-
    sub_atom(Quoted, 0, 1, _, '\''),
    To is End + 1,
    Closing is Last - 1.
habit([t(name, ?, From, End, _, _)|_], [t(name, _, End, To, _, _)|_], _, 1, marked_variable,
      From-To, [From-End-'_']).
habit(_, [t(name, ?, From, To, Line, _), Next|_], clause(_, Margin), 1, not_a_stop(?), From-To,
      [From-To-' . ']) :-
    Margin \== none,
    ( arg(1, Next, end) ; \+ arg(5, Next, Line) ).
habit([t(name, _, From, NameEnd, Line, _)], After, clause(_, Margin), 1, equation, From-To,
      [From-End-x]) :-
    Margin \== none,
    After = [t(Kind, Argument, Start, _, _, _)|_],
    Start > NameEnd,
    ( Kind == number ; Kind == '[' ; Kind == name, atom_length(Argument, 1), alphabetic(Argument) ),
    memberchk(t(name, =, _, To, Line, _), After),
    \+ ( member(t(_, Word, _, _, _, _), After), memberchk(Word, [:-, ',']) ),
    last(After, t(stop, _, End, _, Line, _)).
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
foreign(=\, =\=, 1).
foreign(\=\, =\=, 1).
foreign('\x2260\', \=, 1).
foreign('\x2264\', =<, 1).
foreign('\x2265\', >=, 1).
foreign('\xD7\', *, 1).
foreign('\xF7\', /, 1).
foreign('\x2227\', ',', 1).
foreign('\x2228\', ;, 1).
foreign('\xAC\', \+, 1).
foreign(~, \+, 1).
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
    member(Neck, [': -', ';-', -:, <-, :=, :--, ::-, if, '\x2190\']).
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

% A keyboard that is set for Chinese or Japanese types wide twins of the punctuation.
narrowed(Word, Plain) :-
    atom_codes(Word, Codes),
    maplist(narrow_code, Codes, Narrow),
    Narrow \== Codes,
    atom_codes(Plain, Narrow).

narrow_code(Code, Narrow) :-
    (   between(0xFF01, 0xFF5E, Code)
    ->  Narrow is Code - 0xFF01 + 0'!
    ;   memberchk(Code-Twin, [0x3001-0',, 0x3002-0'., 0x3010-0'[, 0x3011-0']])
    ->  Narrow = Twin
    ;   Narrow = Code
    ).
