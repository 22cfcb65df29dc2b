% attributes.pl: what binding a variable with attributes does, and the goals they stand for.
:- module(attributes,
          [ '$wake'/2, '$answer_goals'/3, copy_term/3, frozen/2, put_attrs/2, del_attrs/1,
            call_residue_vars/2
          ]).

:- use_module(conjunctions).
:- use_module(names).

:- multifile stored_goals/1.    % Goals: constraints that a solver keeps apart from any variable

% '$wake'(+Attributes, +Value): the machine runs this before the goal that follows the binding.
'$wake'([], _).
'$wake'(att(Module, Attribute, More), Value) :-
    Module:attr_unify_hook(Attribute, Value),
    '$wake'(More, Value).

%!  put_attrs(-Variable, +Attributes) is det.
%   Replaces all the attributes of Variable by a chain att(Module, Value, More) that ends in [].
put_attrs(Variable, Attributes) :-
    must_be(var, Variable),
    del_attrs(Variable),
    put_each(Attributes, Variable).

put_each(Attributes, Variable) :-
    must_be(nonvar, Attributes),
    (   Attributes = att(Module, Value, More)
    ->  put_attr(Variable, Module, Value),
        put_each(More, Variable)
    ;   Attributes == []
    ->  true
    ;   type_error(attributes, Attributes)
    ).

%!  del_attrs(?Variable) is det.
%   Removes all the attributes of Variable, if it has any.
del_attrs(Variable) :-
    (   get_attrs(Variable, att(Module, _, _))
    ->  del_attr(Variable, Module),
        del_attrs(Variable)
    ;   true
    ).

%!  copy_term(+Term, -Copy, -Goals) is det.
%   Copy is Term with new, plain variables, and Goals would put the constraints of Term on them.
%   A module describes its attribute with attribute_goals//1, or else the goal is put_attr/3.
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Found),
    (   Found == []
    ->  copy_term(Term, Copy),
        Goals = []
    ;   sort(Found, Variables),
        findall(Plain,
                ( variables_goals(Variables, Left, []), copy_term_nat(Term-Left, Plain) ),
                [Copy-Goals])
    ).

% '$answer_goals'(+Bindings, -Plain, -Goals): as copy_term/3, with all that an answer shows.
'$answer_goals'(Bindings, Plain, Goals) :-
    (   stored_goals(Stored)
    ->  projected_copy(Bindings-Stored, Plain-Copies, Others),
        append(Copies, Others, Goals)
    ;   term_attvars(Bindings, [])
    ->  Plain = Bindings,
        Goals = []
    ;   projected_copy(Bindings, Plain, Goals)
    ).

% A module's project_attributes/2 may first restate its constraints for the variables of Term.
projected_copy(Term, Copy, Goals) :-
    findall(Plain-Left, ( project(Term), copy_term(Term, Plain, Left) ), [Copy-Goals]).

project(Term) :-
    term_variables(Term, Visible),
    include(attvar, Visible, Targets),
    term_attvars(Term, Variables),
    findall(Module,
            ( member(Variable, Variables), get_attrs(Variable, Chain), has_module(Chain, Module) ),
            Found),
    sort(Found, Modules),
    maplist(project_module(Targets, Variables), Modules).

has_module(att(First, _, More), Module) :-
    ( Module = First ; has_module(More, Module) ).

project_module(Targets, Variables, Module) :-
    (   '$resolve'(Module:project_attributes(_, _), _)
    ->  ignore(Module:project_attributes(Targets, Variables))
    ;   true
    ).

% So as to give a goal once, attribute_goals//1 may change attributes: findall/3 undoes that.
variables_goals([]) --> [].
variables_goals([Variable|Variables]) -->
    (   { get_attrs(Variable, Attributes) }
    ->  attributes_goals(Attributes, Variable)
    ;   []
    ),
    variables_goals(Variables).

attributes_goals([], _) --> [].
attributes_goals(att(Module, _, More), Variable) -->
    (   { get_attr(Variable, Module, Value) }
    ->  module_goals(Module, Variable, Value)
    ;   []
    ),
    attributes_goals(More, Variable).

module_goals(Module, Variable, Value, Goals, Rest) :-
    (   '$resolve'(Module:attribute_goals(_, _, _), Owner),
        declared_name(Owner, Module),
        Module:attribute_goals(Variable, Goals, Rest)
    ->  true
    ;   Goals = [put_attr(Variable, Module, Value)|Rest]
    ).

%!  frozen(@Term, -Goal) is det.
%   Goal is the conjunction of the goals that wait on the variables of Term, or true.
frozen(Term, Goal) :-
    term_attvars(Term, Variables),
    copy_term(Variables, Copies, Goals),
    Copies = Variables,
    conjunction(Goals, Goal).

%!  call_residue_vars(:Goal, -Variables) is nondet.
%   Runs Goal. Variables are those that it gave attributes, or whose attributes it changed, and that
%   still have some, even if nothing else refers to them.
:- meta_predicate call_residue_vars(0, -).
call_residue_vars(Goal, Variables) :-
    term_attvars(Goal, Before),
    maplist(get_attrs, Before, Attributes),
    copy_term_nat(Attributes, Snapshots),
    ( nb_current('$attribute_log', Outer) -> true ; Outer = off ),
    '$log_attributes'('$attribute_log'),
    b_setval('$attribute_log', []),
    call(Goal),
    b_getval('$attribute_log', Logged),
    ( Outer == off -> Log = off ; append(Logged, Outer, Log) ),
    b_setval('$attribute_log', Log),
    % The log misses an attribute that was changed in place, and a variable made by copying.
    term_attvars(Goal, Reached),
    foldl(add_if_unchanged, Before, Snapshots, [], Unchanged),
    sort(Reached, All),
    sort(Unchanged, Old),
    ord_subtract(All, Old, Changed),
    include(attvar, Logged, Left),
    append(Left, Changed, Found),
    sort(Found, Variables).

add_if_unchanged(Variable, Snapshot, Others, Unchanged) :-
    (   get_attrs(Variable, Attributes),
        \+ \+ ( copy_term_nat(Attributes, Now), Now =@= Snapshot )
    ->  Unchanged = [Variable|Others]
    ;   Unchanged = Others
    ).
