% unserved.pl: loading a file that was written for a part of SWI-Prolog which Hornlet leaves out.
%
% The first directive that needs such a feature is reported as usual. That stands for the others of
% the same load, and the feature's operators are defined, so that the rest of the text can be read.
:- module(unserved, [is_known_lack/2, omitted_last/2]).
:- import_only.

:- use_module(loader_state).
:- use_module(omissions).

% is_known_lack(+Ball, +Place): Ball comes of a lack that has been reported. If this is its first
% time, it is noted.
is_known_lack(Ball, place(File, _, _, _)) :-
    subsumes_term(error(existence_error(_, _), _), Ball),
    Ball = error(existence_error(Kind, Culprit), _),
    wanted(Kind, Culprit, Wanted),
    omitted_feature(Wanted, Feature),
    findall(Loading, ( Loading = File ; reading(_, Loading) ), Files),
    ( member(Told, Files), lacks(Told, Feature) -> Known = true ; Known = false ),
    sig_atomic(forall(( member(Loading, Files), \+ lacks(Loading, Feature) ),
                      remember(lacks(Loading, Feature)))),
    '$source_module'(Module),
    forall(( reading(File, _), preparation(Wanted, Feature, Goal) ),
           catch(Module:Goal, error(permission_error(_, _, _), _), true)),
    Known == true.

wanted(source_sink, Library, Library).
wanted(procedure, Indicator, Wanted) :-
    strip_module(Indicator, _, Name/Arity),
    (   Wanted = predicate(Name)
    ;   lacks(_, "graphics"),
        Wanted = common(Name/Arity)
    ).

% What the library would have declared. A program that only calls a predicate has done without it.
preparation(library(_), "networking", op(1150, fx, html_meta)).
preparation(library(_), "RDF", op(1150, fx, rdf_meta)).
preparation(library(semweb/rdf11), _, op(650, xfx, [@, ^^])).
preparation(library(xpath), _, ( op(400, fx, [/, //]), op(200, fy, @) )).
preparation(Wanted, "graphics", Goal) :-
    (   Wanted = library(_),
        member(Goal, [op(200, fy, @), op(250, yfx, ?), op(800, xfx, :=)])
    ;   Wanted == predicate(pce_begin_class),
        member(Goal, [ op(1200, xfx, [:->, :<-]), op(910, xfy, ::), op(100, xf, ...),
                       discontiguous([(:->)/2, (:<-)/2, variable/3, variable/4, class_variable/3,
                                      class_variable/4])
                     ])
    ).

% omitted_last(+Files, -Ordered): so that the error for such a library does not cost the others.
omitted_last(Files, Ordered) :-
    partition(is_omitted, Files, Omitted, Others),
    append(Others, Omitted, Ordered).

is_omitted(File) :-
    subsumes_term(library(_), File),
    omitted_feature(File, _).
