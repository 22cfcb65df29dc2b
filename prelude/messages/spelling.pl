% spelling.pl: which name a misspelt one was meant to be.
:- module(spelling, [closest_name/3, one_slip_from/2, within_slips/3, accents_differ/2]).
:- import_only.

% closest_name(+Name, +Candidates, -Closest): fails unless one is close enough to be a slip. Case
% and underscores count for nothing, and a longer name may have more slips.
closest_name(Name, Candidates, Closest) :-
    letters(Name, Letters),
    length(Letters, Length),
    Length =< 64,
    Most is min(2, (Length + 2) // 5),
    between(0, Most, Slips),
    member(Closest, Candidates),
    Closest \== Name,
    letters(Closest, Others),
    within_slips(Letters, Others, Slips),
    !.

% one_slip_from(+Name, -Variant): for when the candidates cannot be listed, but only tried.
one_slip_from(Name, Variant) :-
    atom_codes(Name, Codes),
    append(Front, Back, Codes),
    (   Back = [First, Second|Rest],
        Changed = [Second, First|Rest]
    ;   Back = [_|Changed]
    ;   ( Rest = Back ; Back = [_|Rest] ),
        between(0'a, 0'z, Letter),
        Changed = [Letter|Rest]
    ),
    append(Front, Changed, Result),
    atom_codes(Variant, Result).

% accents_differ(+Name, +Other): where one has a letter and then combining accents, the other has
% one character beyond ASCII. So they are likely to look the same.
accents_differ(Name, Other) :-
    Name \== Other,
    maplist(atom_codes, [Name, Other], [These, Those]),
    ( composes(These, Those) -> true ; composes(Those, These) ).

composes([], []).
composes([Code|Codes], [Whole|Wholes]) :-
    (   Code == Whole,
        Rest = Codes
    ;   Whole > 127,
        after_accents(Codes, Rest)
    ),
    composes(Rest, Wholes).

after_accents([Code|Codes], Rest) :-
    between(0x300, 0x36F, Code),
    ( Rest = Codes ; after_accents(Codes, Rest) ).

letters(Name, Letters) :-
    atom(Name),
    downcase_atom(Name, Lower),
    atom_chars(Lower, Characters),
    exclude(==('_'), Characters, Letters),
    Letters = [First|_],
    char_type(First, alpha).

% within_slips(+These, +Those, +Slips): at most so many slips turn one list into the other.
within_slips([], [], _).
within_slips([Same|These], [Same|Those], Slips) :-
    !,
    within_slips(These, Those, Slips).
within_slips(These, Those, Slips) :-
    Slips > 0,
    Fewer is Slips - 1,
    slip(These, Those, TheseAfter, ThoseAfter),
    within_slips(TheseAfter, ThoseAfter, Fewer).

slip([_|These], Those, These, Those).
slip(These, [_|Those], These, Those).
slip([_|These], [_|Those], These, Those).
slip([First, Second|These], [Second, First|Those], These, Those).
