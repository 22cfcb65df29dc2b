% hints.pl: what a program tells a compiler or a collector, and Hornlet has no need to be told.
:- module(hints,
          [ require/1, predicate_options/3, set_module/1, license/2, compile_predicates/1,
            noprofile/1, fileerrors/2, garbage_collect_atoms/0,
            garbage_collect_clauses/0, trim_stacks/0
          ]).

%!  require(+Indicators) is det.
%!  compile_predicates(+Indicators) is det.
%!  noprofile(+Indicators) is det.
%!  predicate_options(+Indicator, +Position, +Options) is det.
%!  license(+Name, +Component) is det.
%   Accepted as a directive, and has no effect.
require(Indicators) :-
    must_be(list, Indicators).

compile_predicates(Indicators) :-
    must_be(list, Indicators).

noprofile(_).

predicate_options(_, Position, Options) :-
    must_be(positive_integer, Position),
    must_be(list, Options).

license(_, _).

%!  set_module(+Property) is det.
%   Accepts class(Class), program_space(Bytes), base(user) and base(system), to no effect.
set_module(Qualified) :-
    strip_module(Qualified, _, Property),
    must_be(nonvar, Property),
    (   memberchk(Property, [class(_), program_space(_), base(user), base(system)])
    ->  true
    ;   domain_error(module_property, Property)
    ).

%!  fileerrors(-Old, +New) is det.
%   Old is true, and New must be: a file that cannot be opened always raises an error.
fileerrors(true, New) :-
    must_be(oneof([true, on]), New).

%!  garbage_collect_atoms is det.
%!  garbage_collect_clauses is det.
%!  trim_stacks is det.
%   The same as garbage_collect/0.
garbage_collect_atoms :-
    garbage_collect.

garbage_collect_clauses :-
    garbage_collect.

trim_stacks :-
    garbage_collect.
