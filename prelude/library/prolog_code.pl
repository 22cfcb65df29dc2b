% prolog_code.pl: taking goals apart and putting them together.
:- module(prolog_code,
          [ comma_list/2, semicolon_list/2, mkconj/3, mkdisj/3, pi_head/2, head_name_arity/3,
            most_general_goal/2, extend_goal/3, is_control_goal/1, is_predicate_indicator/1
          ]).

%!  comma_list(?Conjunction, ?List) is semidet.
%!  semicolon_list(?Disjunction, ?List) is semidet.
%   List has the parts of the conjunction or the disjunction, however they are nested.
comma_list(Conjunction, List) :-
    joined(',', Conjunction, List).

semicolon_list(Disjunction, List) :-
    joined(;, Disjunction, List).

joined(Operator, Term, List) :-
    (   var(Term),
        is_list(List)
    ->  List = [First|Others],
        join(Others, First, Operator, Term)
    ;   must_be(acyclic, Term),
        parts(Term, Operator, List, [])
    ).

join([], Last, _, Last).
join([Next|Others], First, Operator, Term) :-
    Term =.. [Operator, First, Rest],
    join(Others, Next, Operator, Rest).

parts(Term, Operator) -->
    (   { compound(Term), compound_name_arguments(Term, Operator, [Left, Right]) }
    ->  parts(Left, Operator),
        parts(Right, Operator)
    ;   [Term]
    ).

%!  mkconj(+Left, +Right, -Conjunction) is det.
%!  mkdisj(+Left, +Right, -Disjunction) is det.
%   Joins two goals, but leaves true out of a conjunction, and false and fail out of a disjunction.
mkconj(Left, Right, Conjunction) :-
    (   Left == true
    ->  Conjunction = Right
    ;   Right == true
    ->  Conjunction = Left
    ;   Conjunction = (Left, Right)
    ).

mkdisj(Left, Right, Disjunction) :-
    (   ( Left == false ; Left == fail )
    ->  Disjunction = Right
    ;   ( Right == false ; Right == fail )
    ->  Disjunction = Left
    ;   Disjunction = (Left ; Right)
    ).

%!  pi_head(?Indicator, ?Head) is det.
%   Head is a goal of the predicate Name/Arity or Name//Arity. Both may have a module.
pi_head(Indicator, Head) :-
    (   ( subsumes_term(_:_, Indicator) ; subsumes_term(_:_, Head) )
    ->  Indicator-Head = (Module:Plain)-(Module:Goal),
        pi_head(Plain, Goal)
    ;   Indicator = Name/Arity
    ->  head_name_arity(Head, Name, Arity)
    ;   Indicator = Name//Visible
    ->  ( var(Head) -> plus(Visible, 2, Arity) ; true ),
        head_name_arity(Head, Name, Arity),
        plus(Visible, 2, Arity)
    ;   type_error(predicate_indicator, Indicator)
    ).

%!  head_name_arity(?Head, ?Name, ?Arity) is det.
%   As functor/3, but Head may also be a compound without arguments.
head_name_arity(Head, Name, Arity) :-
    ( compound(Head) -> compound_name_arity(Head, Name, Arity) ; functor(Head, Name, Arity) ).

%!  most_general_goal(+Goal, -General) is det.
%   General is Goal with a new variable for each argument.
most_general_goal(Goal, General) :-
    pi_head(Indicator, Goal),
    pi_head(Indicator, General).

%!  extend_goal(+Goal, +Arguments, -Extended) is det.
%   Extended is the goal that call/N would make of Goal and the further Arguments.
extend_goal(Goal, Arguments, Extended) :-
    (   var(Goal)
    ->  Extended =.. [call, Goal|Arguments]
    ;   Goal = Module:Plain
    ->  Extended = Module:Longer,
        extend_goal(Plain, Arguments, Longer)
    ;   must_be(callable, Goal),
        Goal =.. Parts,
        append(Parts, Arguments, All),
        Extended =.. All
    ).

%!  is_control_goal(@Goal) is semidet.
%   Goal is a conjunction, a disjunction, a condition or a negation.
is_control_goal(Goal) :-
    nonvar(Goal),
    memberchk(Goal, [(_, _), (_ ; _), (_ -> _), (_ *-> _), '|'(_, _), \+ _]).

%!  is_predicate_indicator(@Term) is semidet.
%   Term is Name/Arity or Name//Arity, perhaps with a module.
is_predicate_indicator(Term) :-
    ground(Term),
    ( Term = Module:Plain -> atom(Module) ; Plain = Term ),
    memberchk(Plain, [Name/Arity, Name//Arity]),
    atom(Name),
    is_of_type(nonneg, Arity).
