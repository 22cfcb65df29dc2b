% quintus.pl: names from Quintus Prolog, which many textbooks were written for.
:- module(quintus,
          [ prolog_flag/2, on_exception/3, raise_exception/1, simple/1, genarg/3, atom_char/2,
            midstring/3, midstring/4, midstring/5, midstring/6, skip_line/0, skip_line/1,
            stream_position/3, current_stream/3
          ]).

:- meta_predicate on_exception(?, 0, 0).

%!  prolog_flag(?Name, ?Value) is nondet.
%   An older name for current_prolog_flag/2.
prolog_flag(Name, Value) :-
    current_prolog_flag(Name, Value).

%!  on_exception(?Ball, :Goal, :Recovery) is nondet.
%!  raise_exception(+Ball) is det.
%   Older forms of catch/3 and throw/1.
on_exception(Ball, Goal, Recovery) :-
    catch(Goal, Ball, Recovery).

raise_exception(Ball) :-
    throw(Ball).

%!  simple(@Term) is semidet.
%   Term is not compound.
simple(Term) :-
    \+ compound(Term).

%!  genarg(?Position, +Term, ?Argument) is nondet.
%   As arg/3, and it tries each Position in strict ISO mode too.
genarg(Position, Term, Argument) :-
    '$arg'(Position, Term, Argument).

%!  atom_char(?Char, ?Code) is det.
%   An older name for char_code/2.
atom_char(Char, Code) :-
    char_code(Char, Code).

%!  midstring(?Whole, ?Middle, ?Fringes) is nondet.
%!  midstring(?Whole, ?Middle, ?Fringes, ?Before) is nondet.
%!  midstring(?Whole, ?Middle, ?Fringes, ?Before, ?Length) is nondet.
%!  midstring(?Whole, ?Middle, ?Fringes, ?Before, ?Length, ?After) is nondet.
%   As sub_atom(Whole, Before, Length, After, Middle), and Fringes is Whole without Middle.
midstring(Whole, Middle, Fringes) :-
    midstring(Whole, Middle, Fringes, _, _, _).

midstring(Whole, Middle, Fringes, Before) :-
    midstring(Whole, Middle, Fringes, Before, _, _).

midstring(Whole, Middle, Fringes, Before, Length) :-
    midstring(Whole, Middle, Fringes, Before, Length, _).

midstring(Whole, Middle, Fringes, Before, Length, After) :-
    (   var(Whole)
    ->  sub_atom(Fringes, 0, Before, After, Start),
        sub_atom(Fringes, Before, After, 0, End),
        atom_length(Middle, Length),
        atomic_list_concat([Start, Middle, End], Whole)
    ;   sub_atom(Whole, Before, Length, After, Middle),
        sub_atom(Whole, 0, Before, _, Start),
        sub_atom(Whole, _, After, 0, End),
        atom_concat(Start, End, Fringes)
    ).

%!  skip_line is det.
%!  skip_line(+Stream) is det.
%   Reads up to and including the end of the line.
skip_line :-
    skip(0'\n).

skip_line(Stream) :-
    skip(Stream, 0'\n).

%!  stream_position(+Stream, -Old, +New) is det.
%   Stream was at the position Old, and moves to New.
stream_position(Stream, Old, New) :-
    stream_property(Stream, position(Old)),
    set_stream_position(Stream, New).

%!  current_stream(?File, ?Mode, ?Stream) is nondet.
%   Stream is open on File, in the Mode read or write. File is [] if there is none.
current_stream(File, Mode, Stream) :-
    stream_property(Stream, mode(Opened)),
    ( Opened == read -> Mode = read ; Mode = write ),
    ( stream_property(Stream, file_name(Name)) -> File = Name ; File = [] ).
