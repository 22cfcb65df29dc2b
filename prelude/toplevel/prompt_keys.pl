% prompt_keys.pl: from the characters that a terminal sends, to the key that was pressed.
:- module(prompt_keys, [read_key/1]).
:- import_only.

% read_key(-Key): Key is character(Code), control(Letter), alt(Key), paste(Codes), or a name such as
% `left`.
read_key(Key) :-
    get_single_char(Code),
    code_key(Code, Key).

code_key(Code, Key) :-
    (   named_code(Code, Name)
    ->  Key = Name
    ;   Code =:= 0'\e
    ->  escaped_key(Key)
    ;   between(1, 26, Code)
    ->  LetterCode is Code - 1 + 0'a,
        char_code(Letter, LetterCode),
        Key = control(Letter)
    ;   ( Code < 32 ; between(0x80, 0x9F, Code) )
    ->  Key = unknown
    ;   Key = character(Code)
    ).

named_code(-1, end_of_file).
named_code(8, backspace).
named_code(9, tab).
named_code(10, enter).
named_code(13, enter).
named_code(127, backspace).

% Only a pause tells the Escape key from the start of a sequence.
escaped_key(Key) :-
    (   following_code(Code)
    ->  (   memberchk(Code, `[O`)
        ->  sequence_codes(Codes),
            atom_codes(Sequence, Codes),
            (   Sequence == '200~'
            ->  pasted_key(Pasted, Pasted, Key)
            ;   sequence_key(Sequence, Known)
            ->  Key = Known
            ;   Key = unknown
            )
        ;   code_key(Code, Plain),
            Key = alt(Plain)
        )
    ;   Key = escape
    ).

% pasted_key(+Codes, -Tail, -Key): of the control codes, only tabs and newlines are text. Ctrl-C
% gets out of a paste whose end never comes.
pasted_key(Codes, Tail, Key) :-
    get_single_char(Code),
    (   Code =:= 3
    ->  Key = control(c)
    ;   Code =:= -1
    ->  Key = end_of_file
    ;   Code =:= 0'\e
    ->  (   closes_paste
        ->  Tail = [],
            Key = paste(Codes)
        ;   pasted_key(Codes, Tail, Key)
        )
    ;   code_key(Code, Plain),
        (   memberchk(Plain-Kept, [character(Code)-Code, tab-0'\t, enter-0'\n])
        ->  Tail = [Kept|Rest]
        ;   Tail = Rest
        ),
        pasted_key(Codes, Rest, Key)
    ).

% It takes any other sequence too, but leaves what follows a lone Escape.
closes_paste :-
    '$typed_ahead'(soon, [0'[|_]),
    get_single_char(_),
    sequence_codes(Codes),
    Codes == `201~`.

following_code(Code) :-
    '$typed_ahead'(soon, [_|_]),
    get_single_char(Code).

% Digits and punctuation, up to a letter or a tilde.
sequence_codes(Codes) :-
    (   following_code(Code)
    ->  Codes = [Code|Rest],
        (   between(0x20, 0x3F, Code)
        ->  sequence_codes(Rest)
        ;   Rest = []
        )
    ;   Codes = []
    ).

sequence_key('A', up).
sequence_key('B', down).
sequence_key('C', right).
sequence_key('D', left).
sequence_key('H', home).
sequence_key('1~', home).
sequence_key('7~', home).
sequence_key('F', end).
sequence_key('4~', end).
sequence_key('8~', end).
sequence_key('3~', delete).
sequence_key('1;5C', word_right).
sequence_key('1;3C', word_right).
sequence_key('1;5D', word_left).
sequence_key('1;3D', word_left).
