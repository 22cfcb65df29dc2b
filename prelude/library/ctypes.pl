% ctypes.pl: the older tests and conversions of single characters.
:- module(ctypes,
          [ is_alnum/1, is_alpha/1, is_ascii/1, is_cntrl/1, is_csym/1, is_csymf/1, is_digit/1,
            is_graph/1, is_lower/1, is_upper/1, is_period/1, is_punct/1, is_quote/1, is_space/1,
            is_white/1, is_newline/1, is_endline/1, to_lower/2, to_upper/2, upper_lower/2,
            is_digit/3, is_endfile/1, is_newpage/1, is_paren/2, is_print/1
          ]).

%!  is_alnum(?Code) is nondet.
%   As code_type(Code, alnum).
is_alnum(Code) :-
    code_type(Code, alnum).

%!  is_alpha(?Code) is nondet.
%   As code_type(Code, alpha).
is_alpha(Code) :-
    code_type(Code, alpha).

%!  is_ascii(?Code) is nondet.
%   As code_type(Code, ascii).
is_ascii(Code) :-
    code_type(Code, ascii).

%!  is_cntrl(?Code) is nondet.
%   As code_type(Code, cntrl).
is_cntrl(Code) :-
    code_type(Code, cntrl).

%!  is_csym(?Code) is nondet.
%   As code_type(Code, csym).
is_csym(Code) :-
    code_type(Code, csym).

%!  is_csymf(?Code) is nondet.
%   As code_type(Code, csymf).
is_csymf(Code) :-
    code_type(Code, csymf).

%!  is_digit(?Code) is nondet.
%   As code_type(Code, digit).
is_digit(Code) :-
    code_type(Code, digit).

%!  is_graph(?Code) is nondet.
%   As code_type(Code, graph).
is_graph(Code) :-
    code_type(Code, graph).

%!  is_lower(?Code) is nondet.
%   As code_type(Code, lower).
is_lower(Code) :-
    code_type(Code, lower).

%!  is_upper(?Code) is nondet.
%   As code_type(Code, upper).
is_upper(Code) :-
    code_type(Code, upper).

%!  is_period(?Code) is nondet.
%   As code_type(Code, period).
is_period(Code) :-
    code_type(Code, period).

%!  is_punct(?Code) is nondet.
%   As code_type(Code, punct).
is_punct(Code) :-
    code_type(Code, punct).

%!  is_quote(?Code) is nondet.
%   As code_type(Code, quote).
is_quote(Code) :-
    code_type(Code, quote).

%!  is_space(?Code) is nondet.
%   As code_type(Code, space).
is_space(Code) :-
    code_type(Code, space).

%!  is_white(?Code) is nondet.
%   As code_type(Code, white).
is_white(Code) :-
    code_type(Code, white).

%!  is_newline(?Code) is nondet.
%   As code_type(Code, newline).
is_newline(Code) :-
    code_type(Code, newline).

%!  is_endline(?Code) is nondet.
%   As code_type(Code, end_of_line).
is_endline(Code) :-
    code_type(Code, end_of_line).

%!  to_lower(+Code, -Lower) is det.
%   Lower is the code of the same character in lower case.
to_lower(Code, Lower) :-
    code_type(Code, to_upper(Lower)).

%!  to_upper(+Code, -Upper) is det.
%   Upper is the code of the same character in upper case.
to_upper(Code, Upper) :-
    code_type(Code, to_lower(Upper)).

%!  upper_lower(?Upper, ?Lower) is nondet.
%   Upper and Lower are the codes of one letter in its two cases.
upper_lower(Upper, Lower) :-
    code_type(Upper, upper(Lower)).

%!  is_digit(?Code, +Base, ?Weight) is nondet.
%   Code is the digit for Weight in Base, which is at most 36.
is_digit(Code, Base, Weight) :-
    ( nonvar(Code) -> once(digit_weight(Code, Weight)) ; digit_weight(Code, Weight) ),
    Weight < Base.

digit_weight(Code, Weight) :-
    member(Low-High-First, [0'0-0'9-0, 0'a-0'z-10, 0'A-0'Z-10]),
    between(Low, High, Code),
    Weight is Code - Low + First.

%!  is_endfile(?Code) is semidet.
%!  is_newpage(?Code) is semidet.
%   Code marks the end of a file, or a new page.
is_endfile(-1).

is_newpage(12).

%!  is_paren(?Open, ?Close) is nondet.
%   Open and Close are the codes of a pair of brackets.
is_paren(0'(, 0')).
is_paren(0'[, 0']).
is_paren(0'{, 0'}).

%!  is_print(?Code) is nondet.
%   The same as is_graph/1.
is_print(Code) :-
    is_graph(Code).
