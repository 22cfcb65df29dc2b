% syntax_text.pl: the words for what the reader finds. See renderer.pl for the form of a text.
:- module(syntax_text, [syntax_text/3, typography_text/3, plain_mark/2]).
:- import_only.

:- use_module(repair_text).

% syntax_text(+Kind, -Text, -Remarks): for the error syntax_error(Kind).
syntax_text(Kind, Text, Remarks) :-
    (   ground(Kind),
        wording(Kind, Text, Remarks)
    ->  true
    ;   Text = "this is not valid Prolog syntax: ~w"-[term(Kind)],
        Remarks = []
    ).

wording(mistake(Mistake, Mended), Text, Remarks) :-
    mistake_text(Mistake, Mended, Text, Remarks).
wording(operator_expected, "an operator, a comma or a full stop is missing before this", []).
wording(operator_clash, "the priority of this operator does not fit here",
        [help("add parentheses to say what belongs together")]).
wording(operator_balance, "the operator before this has nothing on its right", []).
wording(cannot_start_term, "this bracket does not close anything here",
        [help("check that each bracket has a partner of the same kind, and a term inside")]).
wording(quoted_punctuation, "a term is missing before this", []).
wording(list_rest, "a list can have only one term after its `|`",
        [help("separate the first elements with commas, as in `[A, B|Rest]`")]).
wording(duplicate_key(Key), "the dict that ends here has the key ~w twice"-[term(Key)], []).
wording(key_expected, "a key of a dict must be an atom or a small integer",
        [help("for a key in a variable, write `Dict.put(Key, Value)`")]).
wording(key_domain, "the key before this is not an atom or a small integer", []).
wording(colon_expected, "a `:` is missing after the key of a dict",
        [help("write `Key: Value`, with a space before a value that starts with a sign")]).
wording(end_of_clause, "the clause ends before it is complete", []).
wording(end_of_file, "the text ends in the middle of a clause",
        [help("end each clause and each query with a full stop")]).
wording(end_of_file_in_block_comment, "this comment is never closed",
        [help("end it with `*/`")]).
wording(end_of_file_in_quoted(Quote), Text, Remarks) :-
    mistake_text(unclosed_quote(Quote), "", Text, Remarks).
wording(end_of_line_in_quoted(Quote), Text, Remarks) :-
    mistake_text(unclosed_quote(Quote), "", Text, Remarks).
wording(undefined_char_escape(Character),
        "a backslash before ~w is not an escape sequence"-[code(Character)],
        [help("for a backslash itself, write it twice: `\\\\`")]).
wording(unterminated_char_escape, "a numeric escape sequence must end with a backslash", []).
wording('Illegal \\u or \\U sequence',
        "after a backslash, `u` needs 4 hexadecimal digits, and `U` needs 8",
        [help("for a backslash itself, write it twice: `\\\\`")]).
wording('Illegal character code', "this escape sequence does not stand for a character", []).
wording(illegal_character, "there is a character here that Prolog does not allow", []).
wording(illegal_number, "this is not a valid number", []).
wording(float_overflow, "this number is too large for a float", []).
wording(back_quoted_string, "text in back quotes is not standard Prolog", []).

% typography_text(+Code, -Text, -Remarks): for a character that was read as the ASCII it imitates.
typography_text(0x2014, "the long dash `\x2014\` was read as a minus sign, or as two before `>`",
                [help("type `-` or `-->` instead: word processors change them")]) :-
    !.
typography_text(Code, Text, [help("type ~w instead: word processors change it"-[code(Plain)])]) :-
    char_code(Character, Code),
    plain_mark(Code, Plain),
    (   Plain == (-)
    ->  Text = "the dash ~w was read as a minus sign"-[code(Character)]
    ;   Text = "the curly quote ~w was read as a straight one"-[code(Character)]
    ).

plain_mark(Code, Plain) :-
    (   between(0x2018, 0x201B, Code)
    ->  Plain = '\''
    ;   between(0x201C, 0x201F, Code)
    ->  Plain = '"'
    ;   Plain = (-)
    ).
