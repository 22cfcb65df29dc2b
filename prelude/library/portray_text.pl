% portray_text.pl: printing a list of codes as the text that it spells.
:- module(portray_text, [portray_text/1, set_portray_text/2, set_portray_text/3]).

:- dynamic chosen/2.   % Key, Value

%!  portray_text(+Boolean) is det.
%   Whether print/1, answers and the tracer show a list of ASCII codes as quoted text.
portray_text(Boolean) :-
    set_portray_text(enabled, Boolean).

%!  set_portray_text(+Key, +New) is det.
%!  set_portray_text(+Key, ?Old, +New) is semidet.
%   Sets enabled, min_length (3: a shorter list stays a list) or ellipsis (30: a longer text loses
%   its middle).
set_portray_text(Key, New) :-
    set_portray_text(Key, _, New).

set_portray_text(Key, Old, New) :-
    must_be(atom, Key),
    ( default(Key, Type, _) -> true ; domain_error(portray_text_option, Key) ),
    value(Key, Old),
    must_be(Type, New),
    % The writer looks for something to portray only while portray/1 exists.
    ( New == true, \+ '$resolve'(user:portray(_), _) -> dynamic(user:portray/1) ; true ),
    '$replace'(chosen(Key, _), chosen(Key, New)).

default(enabled, boolean, false).
default(min_length, nonneg, 3).
default(ellipsis, nonneg, 30).

value(Key, Value) :-
    ( chosen(Key, Chosen) -> Value = Chosen ; default(Key, _, Value) ).

'$portraying':library_portray(Term) :-
    chosen(enabled, true),
    text_codes(Term, Codes, Tail),
    length(Codes, Length),
    value(min_length, Least),
    Length >= max(1, Least),
    shortened(Codes, Length, Shown),
    ( current_prolog_flag(back_quotes, codes) -> Quote = 0'` ; Quote = 0'" ),
    put_code(Quote),
    maplist(put_escaped(Quote), Shown),
    ( var(Tail) -> format("|~w", [Tail]) ; true ),
    put_code(Quote).

text_codes(List, Codes, Tail) :-
    (   ( var(List) ; List == [] )
    ->  Codes-Tail = []-List
    ;   List = [Code|Rest],
        integer(Code),
        ( between(32, 126, Code) -> true ; escape(Code, _) ),
        Codes = [Code|More],
        text_codes(Rest, More, Tail)
    ).

shortened(Codes, Length, Shown) :-
    value(ellipsis, Most),
    (   Length > Most
    ->  EndLength is min(5, Most),
        StartLength is Most - EndLength,
        length(Start, StartLength),
        length(End, EndLength),
        append(Start, _, Codes),
        once(append(_, End, Codes)),
        append(Start, [0'., 0'., 0'.|End], Shown)
    ;   Shown = Codes
    ).

put_escaped(Quote, Code) :-
    (   ( Code == Quote -> Letter = Code ; escape(Code, Letter) )
    ->  format("\\~c", [Letter])
    ;   put_code(Code)
    ).

escape(0'\n, 0'n).
escape(0'\r, 0'r).
escape(0'\t, 0't).
escape(0'\\, 0'\\).
