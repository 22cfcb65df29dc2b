% clpq.pl: linear constraints over rational numbers. clpqr.pl leads to the solver.
:- module(clpq,
          [ {}/1, entailed/1, inf/2, inf/4, sup/2, sup/4, minimize/1, maximize/1, bb_inf/3,
            bb_inf/4, dump/3
          ]).
:- library(clpq).
:- import_only.

:- use_module(clpq_constraints).
:- use_module(clpq_optimum).
:- use_module(clpq_projection).

%!  {}(+Constraints) is nondet.
%   Posts equations, inequalities and disequations over rational numbers, joined by `,` and `;`.
%       ?- {3 * X = 1}.
%       X = 1r3.
{Constraints} :- post(Constraints, clpq).

%!  entailed(+Constraint) is semidet.
%   Constraint holds in every solution of the constraints so far.
entailed(Constraint) :- is_entailed(Constraint, clpq).

%!  inf(+Expression, -Infimum) is semidet.
%   Infimum is the greatest lower bound of Expression. Fails if there is none.
inf(Expression, Infimum) :- extremum(clpq, 1, Expression, Infimum, [], _).

%!  inf(+Expression, -Infimum, +Vector, -Vertex) is semidet.
%   Like inf/2, and Vertex has the values of the list Vector at that bound.
inf(Expression, Infimum, Vector, Vertex) :- extremum(clpq, 1, Expression, Infimum, Vector, Vertex).

%!  sup(+Expression, -Supremum) is semidet.
%   Supremum is the least upper bound of Expression. Fails if there is none.
sup(Expression, Supremum) :- extremum(clpq, -1, Expression, Supremum, [], _).

%!  sup(+Expression, -Supremum, +Vector, -Vertex) is semidet.
%   Like sup/2, and Vertex has the values of the list Vector at that bound.
sup(Expression, Supremum, Vector, Vertex) :-
    extremum(clpq, -1, Expression, Supremum, Vector, Vertex).

%!  minimize(+Expression) is semidet.
%   Constrains Expression to equal its infimum.
minimize(Expression) :- optimize(clpq, 1, Expression).

%!  maximize(+Expression) is semidet.
%   Constrains Expression to equal its supremum.
maximize(Expression) :- optimize(clpq, -1, Expression).

%!  bb_inf(+Integers, +Expression, -Infimum) is semidet.
%   Infimum is that of Expression when the variables of the list Integers have whole values.
bb_inf(Integers, Expression, Infimum) :-
    least_integral(clpq, Integers, Expression, Infimum, _, 0).

%!  bb_inf(+Integers, +Expression, -Infimum, -Vertex) is semidet.
%   Like bb_inf/3, and Vertex has the values of Integers at the infimum.
bb_inf(Integers, Expression, Infimum, Vertex) :-
    least_integral(clpq, Integers, Expression, Infimum, Vertex, 0).

%!  dump(+Variables, +Names, -Constraints) is det.
%   Constraints lists what is known of Variables alone, with Names in their place.
dump(Variables, Names, Constraints) :- dump_constraints(Variables, Names, Constraints).
