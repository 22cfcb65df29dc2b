% json_answers.pl: one answer as a JSON object. docs/data.md gives the mapping.
:- module(json_answers, [answer_json/3]).
:- import_only.

answer_json(Given, Condition, Text) :-
    (   Condition == true
    ->  Constrained = Given
    ;   append(Given, ['$undefined' = Condition], Constrained)
    ),
    '$answer_goals'(Constrained, Bindings, Goals),
    term_variables(Bindings-Goals, Variables),
    ( Goals == [] -> Fields = Bindings ; append(Bindings, ['$goals' = Goals], Fields) ),
    with_output_to(string(Text), object(Fields, Variables)).

object(Fields, Variables) :-
    write('{'), foldl(field(Variables), Fields, '', _), write('}').

field(Variables, Name = Value, Separator, ',') :-
    write(Separator), quoted(Name), write(:),
    (   acyclic_term(Value)
    ->  value(Value, Variables)
    ;   format(string(Text), "~q", [Value]),
        object([cyclic = Text], [])
    ).

element(Variables, Value, Separator, ',') :-
    write(Separator),
    value(Value, Variables).

value(Term, Variables) :-
    (   var(Term)
    ->  once(( nth0(Number, Variables, Variable), Variable == Term )),
        object([var = Number], [])
    ;   is_list(Term)
    ->  write('['), foldl(element(Variables), Term, '', _), write(']')
    ;   Term = [_|_]
    ->  partial_list(Term, Items, Tail),
        object([items = Items, tail = Tail], Variables)
    ;   is_dict(Term)
    ->  dict_pairs(Term, Tag, Pairs),
        maplist(pair_array, Pairs, Arrays),
        object([tag = Tag, pairs = Arrays], Variables)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        object([functor = Name, args = Arguments], Variables)
    ;   \+ number(Term)
    ->  quoted(Term)
    ;   number_kind(Term, Kind, Text)
    ->  format('{"~w":"~w"}', [Kind, Text])
    ;   write(Term)
    ).

pair_array(Key-Value, [Key, Value]).

number_kind(Number, integer, Number) :- integer(Number), abs(Number) >= 1 << 53.
number_kind(Number, rational, Text) :-
    rational(Number, Numerator, Denominator),
    Denominator > 1,
    format(atom(Text), "~dr~d", [Numerator, Denominator]).
number_kind(Number, float, nan) :- Number =\= Number.
number_kind(Number, float, Text) :-
    float(Number),
    abs(Number) > 1.7976931348623157e308,
    ( Number > 0 -> Text = inf ; Text = '-inf' ).

partial_list(List, Items, Tail) :-
    (   nonvar(List), List = [Item|Rest]
    ->  Items = [Item|Others], partial_list(Rest, Others, Tail)
    ;   Items = [], Tail = List
    ).

quoted(Text) :-
    atom_codes(Text, Codes),
    put_char('"'), maplist(write_code, Codes), put_char('"').

write_code(Code) :-
    (   memberchk(Code, `"\\`)
    ->  format("\\~c", [Code])
    ;   ( Code < 32 ; between(0xD800, 0xDFFF, Code) )
    ->  format("\\u~|~`0t~16r~4+", [Code])
    ;   put_code(Code)
    ).
