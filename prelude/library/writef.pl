% writef.pl: formatted output in the Edinburgh style, which came before format/2.
%
% A directive that is unknown, or that has no argument left, is written as it stands.
:- module(writef, [writef/1, writef/2, swritef/2, swritef/3]).

:- use_module(dcg_basics).

%!  writef(+Template) is det.
%   As writef/2, with no arguments.
writef(Template) :-
    writef(Template, []).

%!  writef(+Template, +Arguments) is det.
%   Writes Template, in which %w writes an argument, %p prints it, %q quotes it, %d displays it,
%   %s writes a list of codes, %n one code, and %r an argument as often as the next one says.
%   %8l, %8r and %8c align an argument in 8 columns. Both \n and \l start a new line.
writef(Template, Arguments) :-
    string_codes(Template, Codes),
    must_be(list, Arguments),
    write_template(Codes, Arguments).

%!  swritef(-String, +Template) is det.
%   As writef/1, into String.
swritef(String, Template) :-
    swritef(String, Template, []).

%!  swritef(-String, +Template, +Arguments) is det.
%   As writef/2, into String.
%       ?- swritef(String, '%w and %w', [salt, pepper]).
%       String = "salt and pepper".
swritef(String, Template, Arguments) :-
    with_output_to(string(String), writef(Template, Arguments)).

write_template([], _).
write_template([Code|Codes], Arguments) :-
    (   Code == 0'%, directive(Goal, Arguments, Left, Codes, Rest)
    ->  call(Goal),
        write_template(Rest, Left)
    ;   Code == 0'\\, escape(Meant, Codes, Rest)
    ->  put_code(Meant),
        write_template(Rest, Arguments)
    ;   put_code(Code),
        write_template(Codes, Arguments)
    ).

directive(write(Term), [Term|Left], Left) --> `w`.
directive(print(Term), [Term|Left], Left) --> `p`.
directive(writeq(Term), [Term|Left], Left) --> `q`.
directive(displayq(Term), [Term|Left], Left) --> `d`.
directive(format('~s', [Codes]), [Codes|Left], Left) --> `s`, { is_list(Codes) }.
directive(put_code(Code), [Code|Left], Left) --> `n`.
directive(forall(between(1, Count, _), write(Term)), [Term, Count|Left], Left) --> `r`.
directive(ttyflush, Left, Left) --> `f`.
directive(write_aligned(Side, Width, Term), [Term|Left], Left) -->
    decimal(Width),
    [Letter],
    { memberchk(Letter-Side, [0'l-left, 0'L-left, 0'r-right, 0'R-right, 0'c-middle, 0'C-middle]) }.

escape(Code) -->
    [Letter],
    { memberchk(Letter-Code, [0'n-10, 0'l-10, 0'r-10, 0't-9, 0'% - 0'%, 0'\\ - 0'\\]) }.
escape(Code) -->
    decimal(Code).

decimal(Value) -->
    digits([First|Others]),
    { number_codes(Value, [First|Others]) }.

write_aligned(Side, Width, Term) :-
    format(atom(Text), '~w', [Term]),
    atom_length(Text, Length),
    Spare is Width - Length,
    margins(Side, Spare, Before, After),
    tab(Before),
    write(Text),
    tab(After).

% Text that fills its field still gets a space, so that columns do not run together.
margins(left, Spare, 0, max(1, Spare)).
margins(right, Spare, max(1, Spare), 0).
margins(middle, Spare, max(1, Spare - Spare // 2), max(1, Spare // 2)).
