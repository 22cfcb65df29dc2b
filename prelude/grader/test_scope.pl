% test_scope.pl: which names the tests and the submission see of each other.
%
% The test file is in private modules, whose parent is user, where the submission will be. So tests
% find the submission's predicates, and it cannot name theirs. docs/grading-safety.md has the rules.
:- module(test_scope, [separate_scopes/3, is_withheld/1, conceal_files/1]).
:- import_only.

:- use_module(goal_terms).
:- use_module(loader_state).
:- use_module(plunit_forbidden).
:- use_module(test_reach).

:- dynamic is_withheld/1.

% separate_scopes(+Modules, +Reaches, +Public): Modules are the test file's, the outer one first.
% Reaches has the nodes that each test reaches, and Public the predicates that are declared so.
separate_scopes(Modules, Reaches, Public) :-
    Modules = [Outer|_],
    ord_union(Reaches, Used),
    findall((Module:Indicator)-Node, teachers(Modules, Module, Indicator, Node), Defined),
    findall(Node,
            ( member(Entry-Node, Defined), is_for_submission(Entry, Node, Outer, Used, Public) ),
            Offered),
    reached(Offered, Supplied),
    maplist(supply, Supplied),
    forall(( member((_:Indicator)-Node, Defined), \+ memberchk(Node, Supplied) ),
           assertz(is_withheld(Indicator))),
    forall(( is_under_test(Reaches, Head), member(Module, Modules) ), refer_to_user(Module, Head)),
    forall(member(face(Face), Used), '$seal_face'(Face)),
    prefer_library(Outer).

teachers(Modules, Module, Name/Arity, given(Owner:Name/Arity)) :-
    member(Module, Modules),
    '$predicates'(Module, _, Indicators),
    member(_:Name/Arity, Indicators),
    \+ memberchk(Name, [term_expansion, goal_expansion]),
    functor(Head, Name, Arity),
    goal_origin(Module:Head, program),
    '$resolve'(Module:Head, Owner).

is_for_submission(Module:Name/Arity, Node, Outer, Used, Public) :-
    functor(Head, Name, Arity),
    once((   memberchk(handed(Name), Used)
         ;   memberchk(Name/Arity, Public)
         ;   Module == Outer,
             ( \+ memberchk(Node, Used) ; '$predicate'(Module:Head, dynamic, true) )
         )).

% The submission gets a copy, since a clause's reference would give its module away.
supply(Node) :-
    (   ( Node = given(Owner:Name/Arity) ; Node = library(Owner:Name/Arity) ),
        functor(Head, Name, Arity),
        \+ '$resolve'(user:Head, Owner),
        \+ '$predicate'(user:Head, defined, true),
        \+ is_forbidden(Name/Arity)
    ->  (   Node = given(_), '$private'(Owner)
        ->  copy_to_user(Owner, Head, Name/Arity)
        ;   ignore('$import'(Owner:Head, user:Head))
        )
    ;   true
    ).

% Both sides have to see the changes to a dynamic predicate, so only the copy of that stays.
copy_to_user(Owner, Head, Indicator) :-
    ( '$predicate'(Owner:Head, dynamic, true) -> dynamic(user:Indicator) ; true ),
    ( '$predicate'(Owner:Head, tabled, true) -> table(user:Indicator) ; true ),
    forall('$clause_source'(Owner:Head, Body, File, Line, Offset),
           (   File == []
           ->  assertz(user:(Head :- Body))
           ;   '$add_clause'(user:(Head :- Body), File, Line, Offset)
           )),
    ( '$predicate'(Owner:Head, dynamic, true) -> '$wipe'(Owner:Head) ; true ).

% A test that calls a forbidden name, and nothing else of the submission's, is a test of that name.
is_under_test(Reaches, Head) :-
    is_forbidden(Name/Arity),
    once(( member(Reach, Reaches),
           memberchk(library(_:Name/Arity), Reach),
           \+ memberchk(submitted, Reach) )),
    functor(Head, Name, Arity).

refer_to_user(Module, Head) :-
    (   goal_origin(Module:Head, program)
    ->  true
    ;   '$add_clause'(Module:(Head :- user:Head), [], 0, 0)
    ).

% With a link to each name of the library, the search never gets as far as the submission's.
prefer_library(Module) :-
    '$predicates'(system, _, Indicators),
    forall((   member(_:Name/Arity, Indicators),
               functor(Head, Name, Arity),
               '$resolve'(test_scope:Head, Owner),
               ( is_forbidden(Name/Arity) -> true ; \+ '$predicate'(Owner:Head, protected, true) ),
               \+ '$predicate'(Module:Head, import, _),
               \+ '$predicate'(user:Head, defined, true)
           ),
           ignore('$import'(test_scope:Head, Module:Head))).

% conceal_files(+Module): no message can quote what has been loaded, and no record leads to Module.
% The model's file has a private name too.
conceal_files(Module) :-
    '$hold',
    retractall('$sources':kept_text(_, _)),
    retractall('$sources':read_in(_, _, _)),
    '$release_module'(Module),
    forall(( loaded(File, Owner), '$private'(Owner) ),
           (   withdraw_all(loaded(File, _)),
               (   '$private'(File)
               ->  withdraw_all(included(_, File))
               ;   remember(loaded(File, user))
               )
           )),
    '$lift'.
