% diagnosis.pl: finding the mistake behind a syntax error, by trying repairs.
%
% Each repair of repairs.pl is made to the text, and the result is read. Of those that parse, the
% winner is the cheapest once its oddities are added: lines whose indentation belies the brackets,
% and goals that nothing defines. If none parses, the clause has several mistakes: a likely repair
% that takes the parser well past this one is kept, and the search goes on from there.
:- module(diagnosis, [diagnose/4]).
:- import_only.

:- use_module(goal_terms).
:- use_module(habits).
:- use_module(repairs).
:- use_module(tokens).

% diagnose(+Text, +Margin, -Mistakes, -End): Text starts with a faulty clause at the column Margin,
% which is none for a query. Mistakes has found(Mistake, From-To, MendedLine, Edits) for each. End
% is the offset at which the next clause starts, or unknown. Fails if nothing explains the fault.
diagnose(String, Margin, Mistakes, End) :-
    atom_string(Text, String),
    word_tokens(Text, Tokens),
    (   Margin \== none,
        foreign_comment(Tokens, Text, repair(_, Mistake, Span, [_-End-_]))
    ->  Mistakes = [found(Mistake, Span, "", [])]
    ;   Tokens = [t(Kind, Word, From, End, _, _)|_],
        Margin \== none,
        memberchk(Kind, [stop, ',', ')', ']', '}'])
    ->  Mistakes = [found(stray(Word), From-End, "", [From-End-''])]
    ;   attempt(Text, [], fault(Offset)),
        search(clause(Text, Margin), Tokens, [], Offset, 8, Found, End),
        Found \== [],
        once_a_line(Found, Text, Mistakes)
    ).

% `[1 2 3 4]` is one mistake.
once_a_line([Found], _, [Found]).
once_a_line([First, Second|Others], Text, Mistakes) :-
    (   First = found(Mistake, From-_, _, _),
        Second = found(Mistake, To-_, _, _),
        Length is To - From,
        Length >= 0,
        sub_string(Text, From, Length, _, Between),
        \+ sub_string(Between, _, _, _, "\n")
    ->  once_a_line([First|Others], Text, Mistakes)
    ;   Mistakes = [First|Rest],
        once_a_line([Second|Others], Text, Rest)
    ).

search(Clause, Tokens, Made, Offset, Rounds, Mistakes, End) :-
    Clause = clause(Text, _),
    candidates(Clause, Tokens, Made, Offset, Repairs),
    foldl(try_repair(Clause, Tokens, Made, Offset), Repairs, best(1000, none), best(_, Best)),
    (   Best = Outcome-repair(_, Mistake, Span, Edits)
    ->  mended_line(Text, Edits, Line),
        Mistakes = [found(Mistake, Span, Line, Edits)|Others],
        append(Edits, Made, All),
        (   Outcome = parsed(_, _, End)
        ->  Others = []
        ;   Outcome = fault(Later),
            Rounds > 1
        ->  Left is Rounds - 1,
            search(Clause, Tokens, All, Later, Left, Others, End)
        ;   Others-End = []-unknown
        )
    ;   Mistakes-End = []-unknown
    ).

% The cheapest first, and only as many as can be read in a moment.
candidates(Clause, Tokens, Made, Offset, Repairs) :-
    split_at(Tokens, Offset, [], Before, After),
    findall(Cost-Repair,
            (   site(Before, After, 0, Left, Right, Distance),
                ( Distance =< 2, Reach = near ; Reach = far ),
                repair(Reach, Left, Right, Clause, repair(Base, Mistake, Span, Edits)),
                \+ overlaps(Edits, Made),
                Cost is Base + Distance / 200.0,
                Repair = repair(Cost, Mistake, Span, Edits)
            ),
            Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, All),
    length(Tokens, Size),
    Limit is 300000 // Size,
    (   length(Repairs, Limit),
        append(Repairs, _, All)
    ->  true
    ;   Repairs = All
    ).

split_at([Token|Tokens], Offset, Seen, Before, After) :-
    (   Tokens \== [],
        arg(3, Token, From),
        From < Offset
    ->  split_at(Tokens, Offset, [Token|Seen], Before, After)
    ;   Before-After = Seen-[Token|Tokens]
    ).

site(Before, After, Distance, Before, After, Distance).
site([Token|Before], After, Passed, Left, Right, Distance) :-
    Passed < 300,
    Further is Passed + 1,
    site(Before, [Token|After], Further, Left, Right, Distance).

overlaps(Edits, Made) :-
    member(From-To-_, Edits),
    member(Start-End-_, Made),
    ( From =:= Start ; From < End, Start < To ).

try_repair(Clause, Tokens, Made, Offset, Repair, best(Least, Earlier), Best) :-
    Repair = repair(Cost, _, _, Edits),
    Clause = clause(Text, _),
    (   Cost < Least,
        append(Edits, Made, All),
        attempt(Text, All, Outcome),
        penalty(Outcome, Repair, Clause, Tokens, Offset, Penalty),
        Total is Cost + Penalty,
        Total < Least
    ->  Best = best(Total, Outcome-Repair)
    ;   Best = best(Least, Earlier)
    ).

penalty(parsed(Term, Mended, End), repair(Cost, _, _, _), clause(Text, Margin), _, Offset,
        Penalty) :-
    clause_oddities(Term, Margin, Odd),
    \+ fault_remains(Text, End, Offset),
    (   Cost < 2
    ->  ( goals_follow(Text, End) -> Penalty = 6 ; Penalty = 0 )
    ;   '$tokens'(Mended, Tokens),
        misplaced_lines(Tokens, 0, 0, [], none, 0, Misplaced),
        ( body_goes_on(Text, End, Margin) -> Cut = 3 ; Cut = 0 ),
        Penalty is Odd + Cut + 2 * Misplaced
    ).
penalty(fault(Later), repair(Cost, Mistake, _, _), _, Tokens, Offset, Penalty) :-
    Later > Offset,
    (   Cost < 2
    ->  Needed-Penalty = 1-8
    ;   Mistake == missing_comma
    ->  Needed-Penalty = 1-20
    ;   memberchk(Mistake, [unquoted(_), second_bar, glued(_, _)]),
        Needed-Penalty = 3-19
    ),
    aggregate_all(count, ( member(t(_, _, From, _, _, _), Tokens), From >= Offset, From < Later ),
                  Passed),
    Passed >= Needed.

% Ending the clause early has only passed the fault on to the next.
fault_remains(Text, End, Offset) :-
    End =< Offset,
    sub_string(Text, End, _, 0, Rest),
    attempt(Rest, [], fault(Again)),
    Offset =:= End + Again.

% What is left of the text makes sense only as the rest of a rule.
goals_follow(Text, End) :-
    sub_string(Text, End, _, 0, Rest),
    attempt(Rest, [], parsed(Term, _, _)),
    callable(Term),
    Term \= _:_,
    '$resolve'(system:Term, Owner),
    '$predicate'(Owner:Term, protected, true).

body_goes_on(Text, End, Margin) :-
    Margin \== none,
    sub_string(Text, End, _, 0, Rest),
    '$tokens'(Rest, [token(Kind, _, _, Line, Column)|_]),
    Kind \== end,
    ( Line > 1 -> Column > Margin ; Kind \== name ).

% attempt(+Text, +Edits, -Outcome): parsed(Term, Mended, End) or fault(Offset), with the offsets of
% the text as it was written.
attempt(Text, Edits, Outcome) :-
    msort(Edits, Sorted),
    edited(Text, Sorted, Mended),
    setup_call_cleanup(
        open_string(Mended, Stream),
        ( '$try_clause'(Stream, Term, Info), character_count(Stream, Read) ),
        close(Stream)),
    (   Info = fault(_, _, Found, _)
    ->  original_offset(Sorted, Found, Offset),
        Outcome = fault(Offset)
    ;   original_offset(Sorted, Read, End),
        Outcome = parsed(Term, Mended, End)
    ).

edited(Text, Edits, Mended) :-
    pieces(Edits, Text, 0, Pieces),
    atomics_to_string(Pieces, Mended).

pieces([], Text, At, [Rest]) :-
    sub_string(Text, At, _, 0, Rest).
pieces([From-To-New|Edits], Text, At, [Kept, New|Pieces]) :-
    Length is From - At,
    sub_string(Text, At, Length, _, Kept),
    pieces(Edits, Text, To, Pieces).

original_offset([], Offset, Offset).
original_offset([From-To-New|Edits], Offset, Original) :-
    atom_length(New, Length),
    (   Offset < From
    ->  Original = Offset
    ;   Shifted is max(To, Offset - Length + To - From),
        original_offset(Edits, Shifted, Original)
    ).

mended_line(Text, [Edit|Edits], Line) :-
    Edit = From-_-_,
    msort([Edit|Edits], Sorted),
    edited(Text, Sorted, Mended),
    sub_string(Text, 0, From, _, Start),
    split_string(Start, "\n", "", Above),
    length(Above, Number),
    split_string(Mended, "\n", "", Lines),
    nth1(Number, Lines, Spaced),
    atom_string(Atom, Spaced),
    normalize_space(string(Line), Atom).

% Oddities.

% Fails for what cannot be a clause at all.
clause_oddities(Term, Margin, Count) :-
    (   Margin == none
    ->  Term \= (_ :- _),
        goal_oddities(Term, none, Count)
    ;   var(Term)
    ->  fail
    ;   Term = (:- Goal)
    ->  goal_oddities(Goal, none, Count)
    ;   Term = (Head :- Body)
    ->  possible_head(Head),
        goal_oddities(Body, Head, Count)
    ;   ( Term = (_ --> _) ; Term = (_ => _) )
    ->  Count = 0
    ;   possible_head(Term),
        (   sub_term(Part, Term),
            ( subsumes_term((_ :- _), Part) ; subsumes_term((:- _), Part) )
        ->  Count = 3
        ;   term_singletons(Term, [_|_])
        ->  Count = 1
        ;   Count = 0
        )
    ).

possible_head(Head) :-
    callable(Head),
    \+ memberchk(Head, [(_, _), (_ ; _), (_ -> _), _ = _, _ >= _, \+ _, [_|_], end_of_file]).

goal_oddities(Goal, Head, Count) :-
    (   ( \+ callable(Goal) ; memberchk(Goal, [[_|_], _ + _, _ - _, _ * _, _ / _]) )
    ->  Count = 2
    ;   atom(Goal),
        current_op(_, _, Goal)
    ->  Count = 3
    ;   memberchk(Goal, [(Left, Right), (Left ; Right), (Left -> Right)])
    ->  goal_oddities(Left, Head, First),
        goal_oddities(Right, Head, Second),
        Count is First + Second
    ;   '$source_module'(Module),
        (   Goal \= _:_, '$resolve'(Module:Goal, _)
        ;   indicator(Goal, Indicator), indicator(Head, Indicator)
        )
    ->  Count = 0
    ;   Count = 0.4
    ).

% misplaced_lines(+Tokens, +Line, +Indent, +Open, +Goals, +Before, -Count): Open has the indentation
% of the line of each open bracket, and Goals that of the body's first line. A line inside a bracket
% should be indented further than the bracket's, and one outside all brackets like the other goals.
misplaced_lines([], _, _, _, _, Count, Count).
misplaced_lines([token(Kind, _, _, Line, Column)|Tokens], Above, Indent0, Open0, Goals0, Before,
                Count) :-
    (   Line =:= Above
    ->  Indent-Goals-After = Indent0-Goals0-Before
    ;   Indent = Column,
        ( Goals0 == none, Open0 == [], Above > 0 -> Goals = Column ; Goals = Goals0 ),
        ( misplaced(Open0, Kind, Column, Goals) -> After is Before + 1 ; After = Before )
    ),
    (   memberchk(Kind, ['(', '[', '{'])
    ->  ( Line =:= Above -> Least is Indent + 1 ; Least = Indent ),
        Open = [Least|Open0]
    ;   memberchk(Kind, [')', ']', '}'])
    ->  Open0 = [_|Open]
    ;   Open = Open0
    ),
    misplaced_lines(Tokens, Line, Indent, Open, Goals, After, Count).

misplaced([Least|_], Kind, Column, _) :-
    Column < Least,
    \+ memberchk(Kind, [')', ']', '}']).
misplaced([], Kind, Column, Goals) :-
    Goals \== none,
    ( Column =\= Goals ; Kind == stop ).
