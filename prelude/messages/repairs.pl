% repairs.pl: the small changes that might mend a faulty clause. diagnosis.pl tries them.
%
% A site is the gap between two tokens of tokens.pl: Before holds those on its left, nearest first,
% and After the others. A repair is repair(Cost, Mistake, From-To, Edits): the cheaper, the
% likelier. From-To is the text to blame, and an edit is From-To-Replacement.
:- module(repairs, [repair/5]).
:- import_only.

:- use_module(habits).
:- use_module(tokens).

% repair(+Reach, +Before, +After, +Clause, -Repair): Clause is clause(Text, Margin), where Margin
% is the column at which it starts, or none for a query. Repairs of reach `near` are worth trying
% only where the parser gave up, and those of reach `far` anywhere before that.
repair(near, Before, After, Clause, repair(Cost, Mistake, Span, Edits)) :-
    (   habit(Before, After, Clause, Cost, Mistake, Span, Edits)
    ;   slip(Before, After, Clause, Cost, Mistake, Span, Edits)
    ).
repair(far, Before, After, Clause, repair(Cost, Mistake, Span, Edits)) :-
    (   ending(Before, After, Clause, Cost, Mistake, Span, Edits)
    ;   bracket(Before, After, Cost, Mistake, Span, Edits)
    ;   quoting(After, Cost, Mistake, Span, Edits)
    ;   opening_quote(Before, Clause, Cost, Mistake, Span, Edits)
    ).

% Slips of one token.

slip([t(name, Name, _, From, Line, _)|_], [t('(', _, To, _, Line, _)|_], _, 1,
     space_before_bracket(Name), From-To, [From-To-'']) :-
    From < To.
slip([Previous|_], [Next|After], clause(_, Margin), Cost, Mistake, End-End, [End-End-New]) :-
    Previous = t(_, _, _, End, Line, _),
    ends_term(Previous),
    starts_term(Next),
    \+ infix_only(Next),
    \+ ( member(t(name, Mark, _, _, _, _), [Previous, Next]), memberchk(Mark, [?, @, #, &, ~]) ),
    (   New-Mistake = (',')-missing_comma,
        ( arg(5, Next, Line) -> Cost = 4 ; Cost = 3 )
    ;   Margin \== none,
        New-Mistake-Cost = ' :- '-missing_neck-5
    ;   Margin \== none,
        Previous = t(')', _, _, _, _, _),
        Next = t(name, _, _, NameEnd, Line, _),
        After = [t('(', _, NameEnd, _, _, _)|_],
        New-Mistake-Cost = ' . '-missing_stop-6
    ;   member(New, [' = ', ' * ']),
        Mistake-Cost = missing_operator-5.5
    ).
slip([t(name, Name, From, End, Line, _)|_], [t(Kind, _, _, To, Line, _)|_], _, 3,
     bare_argument(Name), From-To, [End-End-'(', To-To-')']) :-
    memberchk(Kind, [name, variable, number, text]),
    functor(Goal, Name, 1),
    '$resolve'(user:Goal, _).
% Under --iso, a declaration is not an operator.
slip([t(name, Name, From, End, _, _), t(name, :-, _, _, _, _)], After, _, 2, bare_declaration(Name),
     From-End, [End-Start-Opener, Stop-Stop-Closer]) :-
    \+ current_op(_, _, Name),
    memberchk(Name, [dynamic, discontiguous, initialization, multifile, table]),
    After = [t(_, _, Start, _, _, _)|_],
    last(After, t(stop, _, Stop, _, _, _)),
    (   memberchk(t(',', _, _, _, _, _), After)
    ->  Opener-Closer = '(('-'))'
    ;   Opener-Closer = '('-')'
    ).
% Under --iso, the priority of an argument is at most 999.
slip(Before, [t(name, Word, From, To, _, _)|_], _, 1.5, loose_argument(Word), From-To,
     [From-To-' - ']) :-
    current_prolog_flag(iso, true),
    once(( current_op(Priority, _, Word), Priority > 999 )),
    open_bracket(Before, t(Opener, _, Start, _, _, _)),
    ( Opener == '[' ; memberchk(t(name, _, _, Start, _, _), Before) ).
slip(Before, [t(name, Second, From, To, Line, _)|_], _, 2.5, chained(First, Second), From-To,
     [From-To-' - ']) :-
    current_op(700, xfx, Second),
    Before = [Previous|_],
    ends_term(Previous),
    once(( member(t(name, First, _, _, Line, _), Before), current_op(700, xfx, First) )).
slip([t(_, Word, From, To, _, _)|_], [t(Kind, _, _, _, _, _)|_], _, 5, missing_term(Word), From-To,
     [To-To-' x ']) :-
    \+ memberchk(Kind, [variable, number, text]).
slip(Before, [t(name, Word, From, To, _, _)|_], _, 3, second_neck, From-To, [From-To-',']) :-
    Word == (:-),
    memberchk(t(name, Word, _, _, _, _), Before).
slip([], [t(name, Word, From, To, _, _)|_], _, 6, missing_head, From-To, [From-From-'x ']) :-
    Word == (-->).
slip(Before, [t(Kind, Word, From, To, _, _)|_], _, Cost, Mistake, From-To, [From-To-' ']) :-
    \+ memberchk(Kind, [end, ')', ']', '}']),
    (   Before = [t(_, Word, _, _, _, _)|_]
    ->  Cost-Mistake = 2-doubled(Word)
    ;   memberchk(Word-Cost, [(',')-4, (;)-4.2])
    ->  Mistake = stray(Word)
    ;   Cost-Mistake = 8-stray(Word)
    ).
slip([t(_, First, From, _, Line, _)|_], [t(Kind, Second, _, To, Line, _)|_], _, 7,
     swapped(First, Second), From-To, [From-To-New]) :-
    Kind \== end,
    (   Second == '('
    ->  atomic_list_concat([Second, First, ' '], New)
    ;   First == '('
    ->  atomic_list_concat([' ', Second, First], New)
    ;   atomic_list_concat([' ', Second, ' ', First, ' '], New)
    ).
slip([t(_, _, _, _, _, _)|Earlier], [t('|', _, _, _, _, _)|_], _, 2, second_bar, From-To,
     [From-To-',']) :-
    memberchk(t('|', _, From, To, _, _), Earlier).
slip(_, [t(name, Word, From, To, _, _)|_], _, Cost, Mistake, From-To, [From-To-New]) :-
    (   Word == '.'
    ->  member(New-Cost-Mistake, ['. '-2-stop_without_space, '0.'-2-bare_fraction])
    ;   Word == '..'
    ->  New-Cost-Mistake = '. '-2-doubled('.')
    ;   \+ current_op(_, _, Word),
        atom_length(Word, Length),
        Length =< 8,
        atom_concat(Left, Right, Word),
        current_op(_, _, Left),
        \+ alphabetic(Left),
        ( Right == '.' -> true ; once(current_op(_, _, Right)) ),
        atomic_list_concat([Left, ' ', Right], New),
        ( Left == Right -> Cost-Mistake = 2-doubled(Left) ; Cost-Mistake = 3-glued(Word, New) )
    ).
slip([First|Earlier], [Second|After], clause(Text, _), Cost, Mistake, From-To, [From-To-x]) :-
    First = t(Kind, Word, From, End, Line, _),
    Earlier = [t(Opening, _, _, _, _, _)|_],
    memberchk(Opening, ['(', '[', ',']),
    ( Kind == number -> arg(3, Second, End) ; plain_word(First, Line) ),
    plain_word(Second, Line),
    last_word(After, Second, t(_, _, _, To, _, _)),
    Length is To - From,
    sub_atom(Text, From, Length, _, Words),
    (   Kind == number
    ->  Cost-Mistake = 3-digit_first(Words)
    ;   Mistake = unquoted(Words),
        (   ( atom_length(Word, 1) ; Second = t(variable, _, _, _, _, _), Kind == name
            ; member(t(variable, Word, _, _, _, _), Earlier)
            ; member(t(variable, Word, _, _, _, _), After)
            )
        ->  Cost = 6
        ;   Cost = 3
        )
    ).
slip([First, t(Opening, _, _, _, _, _)|_], [Second|After], clause(Text, _), 3.8, odd_name(Name),
     From-To, [From-To-x]) :-
    memberchk(Opening, ['(', '[', ',']),
    First = t(Kind, _, From, End, Line, _),
    plain_word(First, Line),
    Second = t(name, Mark, End, _, _, _),
    ( Kind == name -> true ; Mark == '.' ),
    last_word(After, Second, t(_, _, _, To, _, _)),
    Length is To - From,
    sub_atom(Text, From, Length, _, Name),
    \+ sub_atom(Name, _, _, _, ' ').

last_word([Token|Tokens], Previous, Last) :-
    arg(5, Previous, Line),
    (   Token = t(Kind, Word, _, _, Line, _),
        ( memberchk(Kind, [name, variable, number]), Word \== (:-) )
    ->  last_word(Tokens, Token, Last)
    ;   Last = Previous
    ).

% Where a clause ends.

ending([Previous|Earlier], [Next|_], clause(_, Margin), Cost, Mistake, Span, [Edit]) :-
    Margin \== none,
    Previous = t(_, Word, From, To, Line, _),
    Next = t(Kind, _, _, _, NextLine, Column),
    ( Kind == end -> true ; NextLine > Line, Column =< Margin ),
    (   memberchk(Word, [',', ;])
    ->  Cost-Mistake-Span-Edit = 1-not_a_stop(Word)-(From-To)-(From-To-' . ')
    ;   ends_term(Previous),
        Span = To-To,
        (   open_bracket([Previous|Earlier], t(Opener, _, _, _, _, _))
        ->  partners(Opener, Closer),
            atom_concat(Closer, '. ', New),
            Cost-Mistake-Edit = 5-unfinished(Closer)-(To-To-New)
        ;   memberchk(Kind, [end, name, variable]),
            \+ ( arg(2, Next, Operator), memberchk(Operator, [;, ->]) ),
            (   Kind \== end,
                NextLine =:= Line + 1,
                flush_body([Previous|Earlier], Margin)
            ->  Cost = 6
            ;   Cost = 0
            ),
            Mistake-Edit = missing_stop-(To-To-' . ')
        )
    ).
ending([_|_], [t(stop, _, From, To, _, _)|_], clause(_, Margin), 5, Mistake, From-To,
       [From-To-New]) :-
    Margin \== none,
    member(New-Mistake, [(',')-stop_for_comma, ' '-early_stop]).

% Where the goals of a rule are not indented, a line at the margin need not start a clause.
flush_body(Before, Margin) :-
    nextto(t(_, _, _, _, Line, Column), t(name, Neck, _, _, Above, _), Before),
    Neck == (:-),
    Line > Above,
    Column =< Margin.

% Brackets.

bracket([Previous|Earlier], [Next|_], Cost, unclosed(Opener, Closer), From-To, [End-End-Closer]) :-
    Previous = t(Kind, _, _, End, _, _),
    ( ends_term(Previous) -> true ; memberchk(Kind, ['[', name]) ),
    open_bracket([Previous|Earlier], t(Opener, _, From, To, _, _)),
    partners(Opener, Closer),
    ( Next = t(name, _, _, _, _, _) -> Cost = 3.5 ; Cost = 3 ).
bracket(Before, [t(Closer, _, From, To, _, _)|_], Cost, Mistake, From-To, [From-To-New]) :-
    partners(_, Closer),
    (   ( Before = [t(Closer, _, _, _, _, _)|_] -> Cost = 2 ; Cost = 4 ),
        New-Mistake = ' '-unopened(Closer)
    ;   open_bracket(Before, t(Opener, _, _, _, _, _)),
        partners(Opener, New),
        New \== Closer,
        Cost-Mistake = 2-mismatched(Opener, Closer, New)
    ).
bracket([t(Kind, _, _, End, Line, _)|_], [Next|_], Cost, missing_opener(Opener), At-At,
        [At-At-Opener]) :-
    Next = t(NextKind, _, From, _, NextLine, _),
    ( starts_term(Next) -> true ; NextKind == ']' ),
    member(Opener, ['(', '[', '{']),
    (   Kind-Opener-Line = name-'('-NextLine
    ->  At-Cost = End-4
    ;   At-Cost = From-4.5
    ).

% Quotes that pair up wrongly.

quoting([t(_, Word, From, To, _, _), t(Kind, _, To, _, _, _)|After], Cost, Mistake, Span, Edits) :-
    memberchk(Kind, [name, variable, number]),
    sub_atom(Word, 0, 1, _, Quote),
    memberchk(Quote, ['\'', '"']),
    Last is To - 1,
    (   ( sub_atom(Word, _, 1, 1, '(') -> Cost = 6 ; Cost = 1 ),
        Mistake-Span = inner_quote(Quote)-(Last-To),
        (   Edits = [Last-Last-(\)]
        ;   once(( member(t(_, Later, Start, _, _, _), After), sub_atom(Later, 0, 1, _, Quote) )),
            Edits = [Last-Last-(\), Start-Start-(\)]
        )
    ;   member(Mark, [')', ',']),
        once(sub_atom(Word, Inside, 1, _, Mark)),
        At is From + Inside,
        Cost-Mistake-Span-Edits = 2-unclosed_quote(Quote)-(From-From)-[At-At-Quote]
    ).

% The rest of the line has one quote of its kind, at the end of an argument.
opening_quote([t('(', _, _, At, _, _)|_], clause(Text, _), 0.5, unopened_quote(Quote), At-At,
              [At-At-Quote]) :-
    sub_atom(Text, At, _, 0, Rest),
    once(sub_atom(Rest, Length, _, _, '\n')),
    sub_atom(Rest, 0, Length, _, Line),
    member(Quote, ['\'', '"']),
    atomic_list_concat([Inside, Outside], Quote, Line),
    \+ ( member(Mark, ['(', '%']), sub_atom(Inside, _, _, _, Mark) ),
    sub_atom(Outside, 0, 1, _, Next),
    memberchk(Next, [',', ')']).
