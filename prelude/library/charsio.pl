% charsio.pl: reading from and writing to lists of character codes.
:- module(charsio,
          [ write_to_chars/2, format_to_chars/3, with_output_to_chars/2, atom_to_chars/2,
            number_to_chars/2, read_from_chars/2, read_term_from_chars/3, open_chars_stream/2,
            sformat/2, sformat/3
          ]).

%!  write_to_chars(+Term, -Codes) is det.
%   Codes is what write/1 writes for Term.
write_to_chars(Term, Codes) :-
    format(codes(Codes), '~w', [Term]).

%!  format_to_chars(+Template, +Arguments, -Codes) is det.
%   Codes is what format/2 writes.
format_to_chars(Template, Arguments, Codes) :-
    format(codes(Codes), Template, user:Arguments).

%!  with_output_to_chars(:Goal, -Codes) is semidet.
%   Runs Goal once. Codes is what it writes.
:- meta_predicate with_output_to_chars(0, -).
with_output_to_chars(Goal, Codes) :-
    with_output_to(codes(Codes), Goal).

%!  atom_to_chars(+Atom, -Codes) is det.
%   An older name for atom_codes/2.
atom_to_chars(Atom, Codes) :-
    atom_codes(Atom, Codes).

%!  number_to_chars(+Number, -Codes) is det.
%   An older name for number_codes/2.
number_to_chars(Number, Codes) :-
    number_codes(Number, Codes).

%!  read_from_chars(+Codes, -Term) is det.
%   Reads Term from Codes.
read_from_chars(Codes, Term) :-
    read_term_from_chars(Codes, Term, []).

%!  read_term_from_chars(+Codes, -Term, +Options) is det.
%   As read_from_chars/2, with the options of read_term/2.
read_term_from_chars(Codes, Term, Options) :-
    atom_codes(Text, Codes),
    read_term_from_atom(Text, Term, Options).

%!  open_chars_stream(+Codes, -Stream) is det.
%   Opens a Stream that reads Codes.
open_chars_stream(Codes, Stream) :-
    open_string(Codes, Stream).

%!  sformat(-String, +Template) is det.
%   String is what format/1 writes.
sformat(String, Template) :-
    sformat(String, Template, []).

%!  sformat(-String, +Template, +Arguments) is det.
%   String is what format/2 writes.
sformat(String, Template, Arguments) :-
    format(string(String), Template, user:Arguments).
