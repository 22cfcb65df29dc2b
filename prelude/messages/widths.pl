% widths.pl: how many columns a terminal gives to a character.
:- module(widths, [code_width/2, text_columns/2]).
:- import_only.

text_columns(Text, Columns) :-
    string_codes(Text, Codes),
    maplist(code_width, Codes, Widths),
    sum_list(Widths, Columns).

code_width(Code, Width) :-
    (   Code >= 0x300,
        width_range(Low, High, Special),
        between(Low, High, Code)
    ->  Width = Special
    ;   Width = 1
    ).

% The main blocks of combining marks, and of East Asian characters and emoji.
width_range(0x0300, 0x036F, 0).
width_range(0x0591, 0x05BD, 0).
width_range(0x064B, 0x065F, 0).
width_range(0x1AB0, 0x1AFF, 0).
width_range(0x1DC0, 0x1DFF, 0).
width_range(0x200B, 0x200F, 0).
width_range(0x2060, 0x2060, 0).
width_range(0x20D0, 0x20FF, 0).
width_range(0x3099, 0x309A, 0).
width_range(0xFE00, 0xFE0F, 0).
width_range(0xFE20, 0xFE2F, 0).
width_range(0xFEFF, 0xFEFF, 0).
width_range(0x1100, 0x115F, 2).
width_range(0x2E80, 0xA4CF, 2).
width_range(0xAC00, 0xD7A3, 2).
width_range(0xF900, 0xFAFF, 2).
width_range(0xFE30, 0xFE6F, 2).
width_range(0xFF01, 0xFF60, 2).
width_range(0xFFE0, 0xFFE6, 2).
width_range(0x1F300, 0x1F64F, 2).
width_range(0x1F680, 0x1F6FF, 2).
width_range(0x1F900, 0x1FAFF, 2).
width_range(0x20000, 0x3FFFD, 2).
