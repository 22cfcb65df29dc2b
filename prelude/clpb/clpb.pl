% clpb.pl: constraints over truth values.
%
% All that is required of some connected variables is kept as one decision diagram, so a constraint
% that cannot be met fails at once. This file checks the arguments; the solver starts at stores.pl.
:- module(clpb,
          [ op(300, fy, ~), op(500, yfx, #),
            sat/1, taut/2, labeling/1, sat_count/2, weighted_maximum/3, random_labeling/2
          ]).
:- library(clpb).
:- import_only.

:- use_module(clpb_diagrams).
:- use_module(clpb_formulas).
:- use_module(clpb_residuals).
:- use_module(clpb_search).
:- use_module(clpb_stores).

attr_unify_hook(_-Store, Other) :-
    unified(Store, Other).

attribute_goals(X) -->
    residual_goals(X).

project_attributes(Named, Constrained) :-
    hide_unnamed(Named, Constrained).

%!  sat(+Formula) is semidet.
%   Formula is true. It is made of 0, 1, variables, ~ (not), * (and), + (or), # (exclusive or), the
%   six comparisons, *(List), +(List), Variable^Formula (for some Variable), and card(Counts, List)
%   (the number of true ones is among Counts, as in [0, 2-4]). An atom stands for both values.
%       ?- sat(X * (X =< Y)).
%       X = Y, Y = 1.
sat(Written) :-
    read_formula(Written, Formula),
    post(Formula, []).

%!  taut(+Formula, -Truth) is semidet.
%   Truth is 1 if Formula follows from the constraints, and 0 if it cannot be met. Else this fails.
taut(Written, Truth) :-
    read_formula(Written, Formula),
    consider(Formula, Problem, Known, Claim),
    problem_table(Problem, Table),
    combine(and, Known, Claim, Table, Both),
    (   \+ is_satisfiable(Problem, Both)
    ->  Truth = 0
    ;   same_term(Both, Known),
        Truth = 1
    ).

%!  labeling(+Variables) is nondet.
%   Gives each of Variables the value 0 or 1, in every way that the constraints allow.
labeling(Variables) :-
    must_be_truths(Variables),
    label_in_order(Variables).

must_be_truths(Terms) :-
    must_be(list, Terms),
    maplist(must_be_truth, Terms).

must_be_truth(Term) :-
    ( is_truth(Term) -> true ; domain_error(clpb_variable, Term) ).

is_truth(Term) :-
    ( var(Term) -> true ; Term == 0 -> true ; Term == 1 ).

%!  sat_count(+Formula, -Count) is det.
%   Count assignments to the variables of Formula make it true and are allowed by the constraints.
%       ?- sat_count(card([2], [_, _, _, _]), Count).
%       Count = 6.
sat_count(Written, Count) :-
    findall(Found, ( read_formula(Written, Formula), solution_count(Formula, Found) ), [Count]).

%!  weighted_maximum(+Weights, +Variables, -Maximum) is nondet.
%   Labels Variables in each allowed way that makes the sum of the Weights of the true ones
%   greatest. Maximum is that sum.
weighted_maximum(Weights, Variables, Maximum) :-
    must_be(list(integer), Weights),
    must_be(list, Variables),
    forall(( member(X, Variables), \+ is_truth(X) ), must_be(var, X)),
    pairs_keys_values(Weighted, Variables, Weights),
    label_best(Weighted),
    foldl(add_weight, Weighted, 0, Maximum).

add_weight(Value-Weight, Before, Sum) :-
    Sum is Before + Value * Weight.

%!  random_labeling(+Seed, +Variables) is semidet.
%   Labels Variables in one allowed way, each as likely as any other. Seed starts the random
%   numbers.
random_labeling(Seed, Variables) :-
    must_be_truths(Variables),
    set_random(seed(Seed)),
    label_at_random(Variables).
