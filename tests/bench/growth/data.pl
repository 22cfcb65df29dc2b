% Dicts, JSON and CSV.
:- use_module(library(csv)).
:- use_module(library(http/json)).

wide_dict(Size, Dict) :-
    findall(Key-Number, ( between(1, Size, Number), atom_concat(k, Number, Key) ), Pairs),
    dict_pairs(Dict, wide, Pairs).

dict_keys_of(Size) :-
    wide_dict(Size, Dict),
    forall(get_dict(Key, Dict, Value), get_dict(Key, Dict, Value)),
    put_dict(Dict, Dict, Dict), Dict :< Dict,
    term_string(Dict, Text), term_string(Dict, Text).

dict_dots(_) :- consult(long), long(_{key: 1}).

json_rows(Size) :-
    findall(row{id: Number, name: "a\nb", tags: [1.5, null]}, between(1, Size, Number), Rows),
    through_json(Rows, Back), length(Back, Size).
json_keys(Size) :- wide_dict(Size, Dict), through_json(Dict, Back), Back = Dict.
json_deep(Size) :- length(Levels, Size), foldl(nest, Levels, 0, Nest), through_json(Nest, Nest).
json_text(Size) :- format(string(Text), "~*c", [Size, 0'"]), through_json(Text, Text).

nest(_, Inner, [Inner]).

through_json(Term, Back) :-
    atom_json_dict(Text, Term, [as(atom), width(0)]), atom_json_dict(Text, Back, []).

csv_rows(Size) :-
    findall(row(Number, 'a, "b"', 1.5), between(1, Size, Number), Rows), through_csv(Rows).
csv_columns(Size) :- numlist(1, Size, Cells), Row =.. [row|Cells], through_csv([Row, Row]).
csv_text(Size) :- format(atom(Text), "a~*cb", [Size, 0'\n]), through_csv([row(Text, 1)]).

through_csv(Rows) :- csv_write_file('rows.csv', Rows), csv_read_file('rows.csv', Rows).
