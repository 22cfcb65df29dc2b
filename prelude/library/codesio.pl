% codesio.pl: reading from and writing to lists of codes. With a Tail, the list is left open.
:- module(codesio,
          [ format_to_codes/3, format_to_codes/4, write_to_codes/2, write_to_codes/3,
            write_term_to_codes/3, with_output_to_codes/2, with_output_to_codes/3,
            read_from_codes/2, read_term_from_codes/3, open_codes_stream/2
          ]).

:- meta_predicate with_output_to_codes(0, -), with_output_to_codes(0, -, ?).

%!  format_to_codes(+Template, +Arguments, -Codes) is det.
%!  format_to_codes(+Template, +Arguments, -Codes, ?Tail) is det.
%   Codes is what format/2 writes.
format_to_codes(Template, Arguments, Codes) :-
    format_to_codes(Template, Arguments, Codes, []).

format_to_codes(Template, Arguments, Codes, Tail) :-
    format(codes(Codes, Tail), Template, user:Arguments).

%!  write_to_codes(+Term, -Codes) is det.
%!  write_to_codes(+Term, -Codes, ?Tail) is det.
%!  write_term_to_codes(+Term, -Codes, +Options) is det.
%   Codes is what write/1, or write_term/2, writes for Term.
write_to_codes(Term, Codes) :-
    write_to_codes(Term, Codes, []).

write_to_codes(Term, Codes, Tail) :-
    format(codes(Codes, Tail), '~w', [Term]).

write_term_to_codes(Term, Codes, Options) :-
    with_output_to(codes(Codes), user:write_term(Term, Options)).

%!  with_output_to_codes(:Goal, -Codes) is semidet.
%!  with_output_to_codes(:Goal, -Codes, ?Tail) is semidet.
%   Runs Goal once. Codes is what it writes.
with_output_to_codes(Goal, Codes) :-
    with_output_to(codes(Codes), Goal).

with_output_to_codes(Goal, Codes, Tail) :-
    with_output_to(codes(Codes, Tail), Goal).

%!  read_from_codes(+Codes, -Term) is det.
%!  read_term_from_codes(+Codes, -Term, +Options) is det.
%   Reads Term from Codes, with the options of read_term/2.
read_from_codes(Codes, Term) :-
    read_term_from_chars(Codes, Term, []).

read_term_from_codes(Codes, Term, Options) :-
    read_term_from_chars(Codes, Term, Options).

%!  open_codes_stream(+Codes, -Stream) is det.
%   Opens a Stream that reads Codes.
open_codes_stream(Codes, Stream) :-
    open_string(Codes, Stream).
