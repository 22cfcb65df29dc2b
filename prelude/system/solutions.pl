% solutions.pl: collecting answers in groups, one for each value of a goal's free variables.
%
% The free variables, taken together, are the witness. Every answer is collected at once as
% Witness-Template, and one sort by witness brings each group together.
:- module(solutions, [bagof/3, setof/3]).
:- use_module(variable_sets).

:- meta_predicate
    bagof(?, ^, -),
    setof(?, ^, -).

%!  bagof(+Template, :Goal, -Bag) is nondet.
%   Bag lists Template for each answer of Goal, and is never empty. There is one Bag for each
%   value of Goal's other variables, except those marked as in Variable^Goal.
%       ?- bagof(Child, member(Parent-Child, [ann-bob, tom-liz, ann-pat]), Children).
%       Parent = ann, Children = [bob, pat] ;
%       Parent = tom, Children = [liz].
bagof(Template, Goal, Bag) :-
    check_result(Bag),
    strip_quantifiers(Goal, user, Bare, Template, Bound),
    variables_beyond(Bound, Bare, Witness),
    (   Witness == []
    ->  findall(Template, Bare, Answers),
        Answers \== [],
        Bag = Answers
    ;   findall(Witness-Template, Bare, Pairs),
        share_variables(Pairs, _),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Groups),
        member(Witness-Bag, Groups)
    ).

%!  setof(+Template, :Goal, -Set) is nondet.
%   As bagof/3, with each list sorted and free of duplicates.
setof(Template, Goal, Set) :-
    check_result(Set),
    bagof(Template, Goal, Bag),
    sort(Bag, Set).

check_result(List) :-
    (   '$strict'
    ->  must_be(list_or_partial_list, List)
    ;   true
    ).

strip_quantifiers(Goal, Outer, Bare, Earlier, Bound) :-
    strip_module(Outer:Goal, Module, Plain),
    (   nonvar(Plain),
        Plain = Variables^Inner
    ->  strip_quantifiers(Inner, Module, Bare, Variables-Earlier, Bound)
    ;   Bare = Module:Plain,
        Bound = Earlier
    ).

% Gives the Nth variable of every witness one name, so that variants become identical.
share_variables([], _).
share_variables([Witness-_|Pairs], Variables) :-
    (   ground(Witness)
    ->  true
    ;   term_variables(Witness, Variables, _)
    ),
    share_variables(Pairs, Variables).
