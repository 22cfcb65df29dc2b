% high_order.pl: grammar rules that repeat or skip other rules.
:- module(dcg_high_order,
          [ sequence//2, sequence//3, sequence//5, optional//2, foreach//2, foreach//3
          ]).
:- import_only.

:- meta_predicate
    sequence(3, ?, ?, ?),
    sequence(3, //, ?, ?, ?),
    sequence(//, 3, //, //, ?, ?, ?),
    optional(//, //, ?, ?),
    foreach(0, //, ?, ?),
    foreach(0, //, //, ?, ?).

%!  sequence(:Element, ?List)// is nondet.
%   An Element for each member of List, the longest List first.
sequence(Element, List) -->
    elements(List, Element).

elements([First|Others], Element) --> call(Element, First), elements(Others, Element).
elements([], _) --> [].

%!  sequence(:Element, :Separator, ?List)// is nondet.
%   As sequence//2, with a Separator between the elements.
sequence(Element, Separator, List) -->
    separated(List, Element, Separator).

separated([First|Others], Element, Separator) -->
    call(Element, First),
    (   Separator, { Others = [_|_] }
    ->  !,
        separated(Others, Element, Separator)
    ;   { Others = [] }
    ).
separated([], _, _) --> [].

%!  sequence(:Start, :Element, :Separator, :End, ?List)// is semidet.
%   As sequence//3, between Start and End.
sequence(Start, Element, Separator, End, List) -->
    Start,
    separated(List, Element, Separator),
    End,
    !.

%!  optional(:Match, :Default)// is det.
%   Match if it fits, and else Default.
optional(Match, Default) -->
    ( Match -> [] ; Default ).

%!  foreach(:Generator, :Element)// is det.
%   An Element for each answer of Generator.
foreach(Generator, Element) -->
    foreach(Generator, Element, []).

%!  foreach(:Generator, :Element, :Separator)// is det.
%   As foreach//2, with a Separator between the elements.
foreach(Generator, Element, Separator) -->
    { findall(Element, Generator, Elements) },
    each_of(Elements, Separator).

each_of([], _) --> [].
each_of([Element|Elements], Separator) -->
    Element,
    ( { Elements == [] } -> [] ; Separator, each_of(Elements, Separator) ).
