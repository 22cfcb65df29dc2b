% reader.pl: one JSON value from a stream, and not a character more. For a Form, see json.pl.
:- module(json_reader, ['$read_json'/3]).
:- import_only.

'$read_json'(Stream, Form, Term) :-
    next(Stream, Code),
    arg(4, Form, Options),
    (   Code == -1,
        option(end_of_file(End), Options),
        End \== error
    ->  Value = End
    ;   value(Code, Stream, Form, Value)
    ),
    Term = Value.

next(Stream, Code) :-
    get_code(Stream, First),
    ( is_blank(First) -> next(Stream, Code) ; Code = First ).

is_blank(32).
is_blank(0'\t).
is_blank(0'\n).
is_blank(0'\r).

value(0'{, Stream, Form, Object) :- !,
    next(Stream, Code),
    pairs(Code, Stream, Form, Pairs),
    object(Form, Pairs, Object).
value(0'[, Stream, Form, List) :- !,
    next(Stream, Code),
    elements(Code, Stream, Form, List).
value(0'", Stream, form(_, Strings, _, _), Text) :- !,
    text(Stream, Codes),
    ( Strings == atom -> atom_codes(Text, Codes) ; string_codes(Text, Codes) ).
value(-1, Stream, _, _) :- !,
    refuse(json(unexpected_end_of_file), Stream).
value(Code, Stream, form(_, _, Constants, _), Value) :-
    (   ( Code == 0'- ; is_digit_code(Code) )
    ->  number_rest(Stream, Codes),
        ( number_text(Text, [Code|Codes], []) -> true ; refuse(illegal_number, Stream) ),
        number_codes(Value, Text)
    ;   member(Name-Value, Constants),
        atom_codes(Name, [Code|Codes])
    ->  ( maplist(get_code(Stream), Codes) -> true ; refuse(json(json_expected(Name)), Stream) )
    ;   refuse(json(illegal_json), Stream)
    ).

% A comma may follow the last element or pair, as in SWI-Prolog.
elements(0'], _, _, []) :- !.
elements(Code, Stream, Form, [Value|Values]) :-
    value(Code, Stream, Form, Value),
    after_item(Stream, 0'], illegal_array, Next),
    elements(Next, Stream, Form, Values).

pairs(0'}, _, _, []) :- !.
pairs(Code, Stream, Form, [Key=Value|Pairs]) :-
    ( Code == 0'" -> text(Stream, Codes) ; refuse(json(illegal_json), Stream) ),
    atom_codes(Key, Codes),
    ( next(Stream, 0':) -> next(Stream, First) ; refuse(json(illegal_object), Stream) ),
    value(First, Stream, Form, Value),
    after_item(Stream, 0'}, illegal_object, Next),
    pairs(Next, Stream, Form, Pairs).

after_item(Stream, Close, Fault, Next) :-
    next(Stream, Code),
    (   Code == 0',
    ->  next(Stream, Next)
    ;   Code == Close
    ->  Next = Close
    ;   refuse(json(Fault), Stream)
    ).

object(form(term, _, _, _), Pairs, json(Pairs)).
object(form(dict, _, _, Options), Pairs, Dict) :-
    (   option(tag(Key), Options),
        Key \== '',
        selectchk(Key=Text, Pairs, Others),
        ( atom(Text) ; string(Text) )
    ->  atom_string(Tag, Text)
    ;   ignore(option(default_tag(Tag), Options)),
        Others = Pairs
    ),
    dict_create(Dict, Tag, Others).

text(Stream, Codes) :-
    get_code(Stream, Code),
    (   Code == 0'"
    ->  Codes = []
    ;   Code == -1
    ->  refuse(json(eof_in_string), Stream)
    ;   Code \== 0'\\
    ->  Codes = [Code|More],
        text(Stream, More)
    ;   get_char(Stream, Letter),
        escape(Letter, Stream, Meant)
    ->  Codes = [Meant|More],
        text(Stream, More)
    ;   refuse(json(illegal_string_escape), Stream)
    ).

% A character beyond 16 bits is written as two halves, neither of which may stand alone.
escape(u, Stream, Code) :-
    !,
    unit(Stream, High),
    (   High >> 11 =\= 0xd800 >> 11
    ->  Code = High
    ;   High < 0xdc00,
        maplist(get_char(Stream), [\, u]),
        unit(Stream, Low),
        between(0xdc00, 0xdfff, Low),
        Code is 0x10000 + ((High - 0xd800) << 10) + Low - 0xdc00
    ).
escape(Letter, _, Code) :-
    memberchk(Letter-Code, ['"'-34, (\)-92, (/)-47, b-8, f-12, n-10, r-13, t-9]).

unit(Stream, Unit) :-
    foldl(hexadecimal(Stream), [12, 8, 4, 0], 0, Unit).

hexadecimal(Stream, Shift, Earlier, Sum) :-
    get_code(Stream, Code),
    Code >= 0,
    code_type(Code, xdigit(Weight)),
    Sum is Earlier + (Weight << Shift).

number_rest(Stream, Codes) :-
    peek_code(Stream, Code),
    (   ( is_digit_code(Code) ; memberchk(Code, [0'., 0'e, 0'E, 0'+, 0'-]) )
    ->  get_code(Stream, _),
        Codes = [Code|More],
        number_rest(Stream, More)
    ;   Codes = []
    ).

% number_text(-Text)//: Text is the number in Prolog's syntax, where 1e3 needs a fraction.
number_text(Text) -->
    ( "-" -> { Text = [0'-|Whole] } ; { Text = Whole } ),
    digits(Whole, Rest),
    (   "."
    ->  { Rest = [0'.|Fraction] },
        digits(Fraction, Exponent),
        ( exponent(Exponent) -> [] ; { Exponent = [] } )
    ;   exponent(Exponent)
    ->  { Rest = [0'., 0'0|Exponent] }
    ;   { Rest = [] }
    ).

exponent([0'e, Sign|Digits]) -->
    ( "e" ; "E" ),
    ( "-" -> { Sign = 0'- } ; ( "+" ; [] ), { Sign = 0'+ } ),
    digits(Digits, []).

digits([Digit|Digits], Tail) -->
    [Digit],
    { is_digit_code(Digit) },
    ( digits(Digits, Tail) -> [] ; { Digits = Tail } ).

is_digit_code(Code) :-
    Code >= 0'0,
    Code =< 0'9.

refuse(Fault, Stream) :-
    line_count(Stream, Line),
    line_position(Stream, Column),
    character_count(Stream, Offset),
    throw(error(syntax_error(Fault), stream(Stream, Line, Column, Offset))).
