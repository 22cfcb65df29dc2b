% lazy_lists.pl: lists whose elements are made when something unifies with their end.
%
% The end has the attribute lazy(Source, Made). Made keeps what Source gave, also on backtracking,
% so that a source that reads is asked only once.
:- module(lazy_lists,
          [ lazy_list/2, lazy_list/3, lazy_list_materialize/1, lazy_list_length/2,
            lazy_get_codes/4, lazy_read_terms/4, lazy_read_lines/4
          ]).

:- meta_predicate lazy_list(2, -), lazy_list(3, +, -).

%!  lazy_list(:Next, -List) is det.
%   Whenever more of List is needed, call(Next, Part, Tail) makes it. Tail is [] at the end.
lazy_list(Next, List) :-
    lazy(parts(Next), List).

%!  lazy_list(:Next, +State, -List) is det.
%   Each element of List comes from call(Next, State, NewState, Element), until that fails.
lazy_list(Next, State, List) :-
    lazy(steps(Next, State), List).

lazy(Source, List) :-
    put_attr(End, lazy_lists, lazy(Source, _)),
    List = End.

attr_unify_hook(Lazy, Value) :-
    Lazy = lazy(Source, Known),
    ( var(Known) -> more(Source, List), nb_setarg(2, Lazy, made(List)) ; true ),
    arg(2, Lazy, made(Value)).

more(parts(Module:Next), List) :-
    once(call(Module:Next, List, Tail)),
    ( Tail == [] -> true ; lazy(parts(Module:Next), Tail) ).
more(steps(Module:Next, State), List) :-
    (   call(Module:Next, State, NewState, Element)
    ->  List = [Element|Tail],
        lazy(steps(Module:Next, NewState), Tail)
    ;   List = []
    ).

attribute_goals(List) -->
    { get_attr(List, lazy_lists, lazy(Source, _)) },
    (   { Source = steps(Next, State) }
    ->  [lazy_list(Next, State, List)]
    ;   { Source = parts(Next) },
        [lazy_list(Next, List)]
    ).

%!  lazy_list_materialize(?List) is det.
%!  lazy_list_length(?List, -Length) is det.
%   Makes all of the lazy List, which has Length elements.
lazy_list_materialize(List) :-
    lazy_list_length(List, _).

lazy_list_length(List, Length) :-
    count(List, 0, Length).

count(List, Earlier, Length) :-
    ( attvar(List) -> true ; must_be(nonvar, List) ),
    (   List = [_|Tail]
    ->  Count is Earlier + 1,
        count(Tail, Count, Length)
    ;   List = []
    ->  Length = Earlier
    ;   type_error(list, List)
    ).

%!  lazy_get_codes(+Stream, +Count, -List, -Tail) is det.
%!  lazy_read_terms(+Stream, +Options, -List, -Tail) is det.
%!  lazy_read_lines(+Stream, +Options, -List, -Tail) is det.
%   Sources for lazy_list/2, which read Count codes, or chunk(Count) terms or lines, at a time.
%   A line is a string, unless Options has as(atom), as(codes) or as(chars).
lazy_get_codes(Stream, Count, List, Tail) :-
    chunk(Count, get_code(Stream), -1, List, Tail).

lazy_read_terms(Stream, Options, List, Tail) :-
    select_option(chunk(Count), Options, ReadOptions, 10),
    chunk(Count, next_term(Stream, ReadOptions), end_of_file, List, Tail).

lazy_read_lines(Stream, Options, List, Tail) :-
    option(chunk(Count), Options, 10),
    option(as(Type), Options, string),
    must_be(oneof([string, atom, codes, chars]), Type),
    chunk(Count, next_line(Stream, Type), -1, List, Tail).

next_term(Stream, Options, Term) :-
    read_term(Stream, Term, Options).

next_line(Stream, Type, Line) :-
    read_line_to_string(Stream, Text),
    ( Text == end_of_file -> Line = -1 ; Sink =.. [Type, Line], format(Sink, "~w", [Text]) ).

chunk(Count, Read, End, List, Tail) :-
    must_be(positive_integer, Count),
    call(Read, Item),
    (   Item == End
    ->  List-Tail = []-[]
    ;   List = [Item|Items],
        Fewer is Count - 1,
        ( Fewer =:= 0 -> Items = Tail ; chunk(Fewer, Read, End, Items, Tail) )
    ).
