% terms.pl: comparing the shapes of terms, and rebuilding a term part by part.
:- module(terms,
          [ subsumes_chk/2, subsumes/2, variant/2, term_subsumer/3, term_factorized/3, term_size/2,
            same_functor/2, same_functor/3, same_functor/4, term_hash/4, copy_term/4,
            mapargs/3, mapsubterms/3, mapsubterms_var/3, foldsubterms/4, foldsubterms/5
          ]).

:- meta_predicate
    mapargs(2, ?, ?),
    mapsubterms(2, ?, ?),
    mapsubterms_var(2, ?, ?),
    foldsubterms(3, +, +, -),
    foldsubterms(4, +, ?, +, -).

%!  subsumes_chk(@General, @Specific) is semidet.
%   An older name for subsumes_term/2.
subsumes_chk(General, Specific) :-
    subsumes_term(General, Specific).

%!  subsumes(+General, @Specific) is semidet.
%   As subsumes_term/2, and then unifies the two.
subsumes(General, Specific) :-
    subsumes_term(General, Specific),
    General = Specific.

%!  variant(@Term1, @Term2) is semidet.
%   The same as Term1 =@= Term2.
variant(Term1, Term2) :-
    Term1 =@= Term2.

%!  term_subsumer(+Term1, +Term2, -General) is det.
%   General is the most specific term that subsumes both.
%       ?- term_subsumer(f(a, a, c), f(b, b, c), General).
%       General = f(_A, _A, c).
term_subsumer(Term1, Term2, General) :-
    must_be(acyclic, Term1-Term2),
    empty_assoc(None),
    generalise(Term1, Term2, Result, None, _),
    General = Result.

% The assoc has the variable that stands for each pair of terms that differ.
generalise(Term1, Term2, General, Before, After) :-
    (   compound(Term1),
        compound(Term2),
        same_functor(Term1, Term2)
    ->  compound_name_arguments(Term1, Name, Arguments1),
        compound_name_arguments(Term2, Name, Arguments2),
        foldl(generalise, Arguments1, Arguments2, Arguments, Before, After),
        compound_name_arguments(General, Name, Arguments)
    ;   Term1 == Term2
    ->  General = Term1,
        After = Before
    ;   get_assoc(Term1-Term2, Before, General)
    ->  After = Before
    ;   put_assoc(Term1-Term2, Before, General, After)
    ).

%!  term_factorized(+Term, -Skeleton, -Substitutions) is det.
%   Skeleton is Term with a variable for each compound part that it repeats. Substitutions has
%   Variable = Part for each.
term_factorized(Term, Skeleton, Substitutions) :-
    must_be(acyclic, Term),
    empty_assoc(None),
    count_parts(Term, None, Counts),
    assoc_to_list(Counts, Counted),
    convlist(repeated_part, Counted, Repeated),
    ord_list_to_assoc(Repeated, Variables),
    mapsubterms(variable_for(Variables), Term, Skeleton),
    maplist(substitution(Variables), Repeated, Substitutions).

count_parts(Term, Before, After) :-
    (   \+ compound(Term)
    ->  After = Before
    ;   get_assoc(Term, Before, _)
    ->  put_assoc(Term, Before, many, After)
    ;   put_assoc(Term, Before, one, Noted),
        compound_name_arguments(Term, _, Arguments),
        foldl(count_parts, Arguments, Noted, After)
    ).

repeated_part(Part-many, Part-_).

variable_for(Variables, Part, Variable) :-
    get_assoc(Part, Variables, Variable).

substitution(Variables, Part-Variable, Variable = Skeleton) :-
    mapargs(mapsubterms(variable_for(Variables)), Part, Skeleton).

%!  term_size(@Term, -Cells) is det.
%   Cells counts one for each compound term in Term, and one for each of its arguments.
term_size(Term, Cells) :-
    must_be(acyclic, Term),
    foldsubterms(add_cells, Term, 0, Cells).

add_cells(Term, Before, After) :-
    compound(Term),
    compound_name_arguments(Term, _, Arguments),
    length(Arguments, Arity),
    Own is Before + Arity + 1,
    foldl(foldsubterms(add_cells), Arguments, Own, After).

%!  same_functor(?Term1, ?Term2) is semidet.
%   The terms have the same name and arity. One of them may be unbound.
same_functor(Term1, Term2) :-
    same_functor(Term1, Term2, _, _).

%!  same_functor(?Term1, ?Term2, ?Arity) is semidet.
%   As same_functor/2, and that arity is Arity.
same_functor(Term1, Term2, Arity) :-
    same_functor(Term1, Term2, _, Arity).

%!  same_functor(?Term1, ?Term2, ?Name, ?Arity) is semidet.
%   Both terms have Name and Arity.
same_functor(Term1, Term2, Name, Arity) :-
    (   var(Term1),
        nonvar(Term2)
    ->  same_functor(Term2, Term1, Name, Arity)
    ;   compound(Term1)
    ->  \+ atomic(Term2),
        compound_name_arity(Term1, Name, Arity),
        compound_name_arity(Term2, Name, Arity)
    ;   functor(Term1, Name, Arity),
        functor(Term2, Name, Arity)
    ).

%!  mapargs(:Goal, ?Term1, ?Term2) is nondet.
%   The terms have the same functor, and Goal holds for the arguments in each position.
mapargs(Goal, Term1, Term2) :-
    same_functor(Term1, Term2),
    (   compound(Term1)
    ->  compound_name_arguments(Term1, _, Arguments1),
        compound_name_arguments(Term2, _, Arguments2),
        maplist(Goal, Arguments1, Arguments2)
    ;   true
    ).

%!  mapsubterms(:Goal, +Term, -Mapped) is det.
%   Mapped is Term with New for each outermost bound subterm where call(Goal, Subterm, New) holds.
mapsubterms(Goal, Term, Mapped) :-
    foldsubterms(map_only(Goal), Term, Mapped, none, _).

map_only(Goal, Term, Mapped, State, State) :-
    call(Goal, Term, Mapped).

%!  mapsubterms_var(:Goal, +Term, -Mapped) is det.
%   As mapsubterms/3, but Goal is also called for variables.
mapsubterms_var(Goal, Term, Mapped) :-
    (   call(Goal, Term, Mapped)
    ->  true
    ;   compound(Term)
    ->  mapargs(mapsubterms_var(Goal), Term, Mapped)
    ;   Mapped = Term
    ).

%!  foldsubterms(:Goal, +Term, +Start, -End) is det.
%   Folds call(Goal, Subterm, Before, After) over the outermost bound subterms where it succeeds.
foldsubterms(Goal, Term, Start, End) :-
    foldsubterms(fold_only(Goal), Term, _, Start, End).

fold_only(Goal, Term, _, Before, After) :-
    call(Goal, Term, Before, After).

%!  foldsubterms(:Goal, +Term, ?Mapped, +Start, -End) is det.
%   Does mapsubterms/3 and foldsubterms/4 at once, by call(Goal, Subterm, New, Before, After).
foldsubterms(Goal, Term, Mapped, Start, End) :-
    (   nonvar(Term),
        call(Goal, Term, Mapped, Start, End)
    ->  true
    ;   compound(Term)
    ->  same_functor(Term, Mapped),
        compound_name_arguments(Term, _, Arguments),
        compound_name_arguments(Mapped, _, NewArguments),
        foldl(foldsubterms(Goal), Arguments, NewArguments, Start, End)
    ;   Mapped = Term,
        End = Start
    ).

%!  term_hash(+Term, +Depth, +Range, -Hash) is det.
%   As term_hash/2 for the top Depth levels of Term, and Hash is below Range.
term_hash(Term, Depth, Range, Hash) :-
    must_be(integer, Depth),
    must_be(positive_integer, Range),
    ( Depth < 0 -> Top = Term ; top_levels(Depth, Term, Top) ),
    term_hash(Top, Full),
    ( var(Full) -> true ; Hash is Full mod Range ).

top_levels(Depth, Term, Top) :-
    (   Depth =:= 0
    ->  Top = []
    ;   compound(Term)
    ->  Less is Depth - 1,
        mapargs(top_levels(Less), Term, Top)
    ;   Top = Term
    ).

%!  copy_term(+Variables, +Term, -NewVariables, -Copy) is det.
%   As copy_term/2, but only the variables in Variables are renamed.
copy_term(Variables, Term, NewVariables, Copy) :-
    term_variables(Variables, Renamed),
    term_variables(Renamed-Term, All),
    append(Renamed, Shared, All),
    copy_term(Variables-Term-Shared, Fresh-Copied-Kept),
    maplist(del_attrs, Kept),
    Kept = Shared,
    NewVariables-Copy = Fresh-Copied.
