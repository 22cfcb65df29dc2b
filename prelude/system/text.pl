% text.pl: text predicates that are simple combinations of those in C.
:- module(text,
          [ normalize_space/2, text_concat/3, atomics_to_string/2,
            string_to_list/2, concat_atom/2, concat_atom/3, atomic_concat/3, atom_prefix/2,
            sub_atom_icasechk/3, name/2, string_to_atom/2, '$each_code'/3
          ]).

%!  normalize_space(+Output, +Text) is det.
%   Writes Text with no white space at its ends, and one space for each run of it inside. Output
%   is as for format/3.
%       ?- normalize_space(atom(Tidy), "  two   words ").
%       Tidy = 'two words'.
normalize_space(Output, Text) :-
    must_be(atomic, Text),
    atom_codes(Text, Codes),
    skip_space(Codes, Start),
    single_spaced(Start, Tidy),
    format(Output, '~s', [Tidy]).

skip_space(Codes, Rest) :-
    (   Codes = [Code|Others],
        '$character_class'(Code, layout)
    ->  skip_space(Others, Rest)
    ;   Rest = Codes
    ).

single_spaced([], []).
single_spaced([Code|Codes], [Code|Tidy]) :-
    skip_space(Codes, Rest),
    (   ( Rest == [] ; same_term(Rest, Codes) )
    ->  Tidy = Later
    ;   Tidy = [0'\s|Later]
    ),
    single_spaced(Rest, Later).

%!  text_concat(?Front, ?Back, ?Whole) is nondet.
%   As atom_concat/3 for any kind of text. A result is a string if any argument is, else a list
%   if any argument is, and else an atom.
text_concat(Front, Back, Whole) :-
    Texts = [Front, Back, Whole],
    Strings = [FrontString, BackString, WholeString],
    maplist(string_if_given, Texts, Strings),
    (   member(Kind, [string, codes, chars]),
        member(Text, Texts),
        is_of_type(Kind, Text),
        Text \== []
    ->  true
    ;   Kind = atom
    ),
    string_concat(FrontString, BackString, WholeString),
    maplist(result_as(Kind), Texts, Strings).

string_if_given(Text, String) :-
    ( var(Text) -> true ; atom_string(Text, String) ).

result_as(Kind, Text, String) :-
    (   var(Text)
    ->  string_as(Kind, String, Text)
    ;   atom_string(Text, String)
    ).

string_as(string, String, String).
string_as(atom, String, Atom) :- atom_string(Atom, String).
string_as(codes, String, Codes) :- string_codes(String, Codes).
string_as(chars, String, Chars) :- string_chars(String, Chars).

%!  atomics_to_string(+List, ?String) is det.
%   String joins the atoms, numbers and strings of List.
atomics_to_string(List, String) :-
    atomics_to_string(List, '', String).

%!  string_to_list(?String, ?Codes) is det.
%   An older name for string_codes/2.
string_to_list(String, Codes) :-
    string_codes(String, Codes).

%!  concat_atom(+List, ?Atom) is det.
%   An older name for atomic_list_concat/2.
concat_atom(List, Atom) :-
    atomic_list_concat(List, Atom).

%!  concat_atom(?List, +Separator, ?Atom) is det.
%   An older name for atomic_list_concat/3.
concat_atom(List, Separator, Atom) :-
    atomic_list_concat(List, Separator, Atom).

%!  atomic_concat(+Front, +Back, -Atom) is det.
%   Atom joins two atoms, numbers or strings.
atomic_concat(Front, Back, Atom) :-
    atomic_list_concat([Front, Back], Atom).

%!  atom_prefix(+Atom, +Prefix) is semidet.
%   Atom starts with Prefix.
atom_prefix(Atom, Prefix) :-
    must_be(atomic, Prefix),
    sub_atom(Atom, 0, _, _, Prefix).

%!  sub_atom_icasechk(+Atom, ?Start, +Part) is semidet.
%   Part occurs in Atom after Start characters, if case is ignored.
sub_atom_icasechk(Atom, Start, Part) :-
    downcase_atom(Atom, LowerAtom),
    downcase_atom(Part, LowerPart),
    once(sub_atom(LowerAtom, Start, _, _, LowerPart)).

%!  name(?Atomic, ?Codes) is semidet.
%   Codes spell Atomic, which is a number if it can be.
name(Atomic, Codes) :-
    (   var(Atomic)
    ->  atom_codes(Atom, Codes),
        ( atom_number(Atom, Number) -> Atomic = Number ; Atomic = Atom )
    ;   atomic(Atomic)
    ->  string_codes(Atomic, Own),
        ( string(Codes) -> string_codes(Codes, Own) ; Codes = Own )
    ;   throw(error(type_error(atomic, Atomic), context(system:name/2, _)))
    ).

%!  string_to_atom(?String, ?Atom) is semidet.
%   String and Atom have the same text.
string_to_atom(String, Atom) :-
    (   var(String)
    ->  atom_string(Atom, String)
    ;   atom_string(Own, String),
        ( var(Atom) -> Atom = Own ; atom_string(Own, Atom) )
    ).

% string_code/3 comes here when its index is unbound. The last answer leaves no choice point.
'$each_code'(Index, String, Code) :-
    string_codes(String, Codes),
    findall(Index-Code, nth1(Index, Codes, Code), Answers),
    member(Index-Code, Answers).
