% widths.pl: how many columns a terminal gives to a character.
:- module(widths, [code_width/2, text_columns/2]).
:- import_only.

text_columns(Text, Columns) :-
    string_codes(Text, Codes),
    maplist(code_width, Codes, Widths),
    sum_list(Widths, Columns).

code_width(Code, Width) :-
    '$character_width'(Code, Width).
