% modules.pl: a program's modules, and what they export.
%
% An export is Name/Arity or op(Priority, Type, Name).
:- module(modules,
          [ current_module/1, context_module/1, module_property/2, export/1, (module_transparent)/1,
            '$start_module'/4, '$end_module'/1, '$note_operator'/3, '$module_file'/2,
            '$export_of'/2, '$plain_export'/2
          ]).

:- use_module(names).

:- meta_predicate context_module(:), export(:).
:- dynamic
    '$module_file'/2,   % Module, File
    exported/2,         % Module, Export
    hidden_operator/2.  % Module, Goal: puts one back at the end of the file, newest first

%!  current_module(?Module) is nondet.
%   Module is the name of a module.
current_module(Module) :-
    '$modules'(Modules),
    ( var(Module) -> member(Module-_, Modules) ; memberchk(Module-_, Modules) ).

%!  context_module(-Module) is det.
%   Module is the module of the clause that makes this call.
context_module(Qualified) :-
    strip_module(Qualified, Module, Module).

%!  module_property(?Module, ?Property) is nondet.
%   Module has Property: file(File), exports(Indicators) or exported_operators(Operators).
module_property(Module, Property) :-
    current_module(Module),
    (   nonvar(Property)
    ->  once(property(Property, Module))
    ;   property(Property, Module)
    ).

property(file(File), Module) :-
    '$module_file'(Module, File).
property(exports(Indicators), Module) :-
    findall(Name/Arity, '$export_of'(Module, Name/Arity), Indicators).
property(exported_operators(Operators), Module) :-
    Operator = op(_, _, _),
    findall(Operator, '$export_of'(Module, Operator), Operators),
    Operators \== [].

'$export_of'(Module, Export) :-
    (   \+ '$module_file'(Module, _),
        '$library'(_, Home, Listed),
        ( Home == Module ; declared_name(Home, Module) )
    ->  member(Item, Listed),
        '$plain_export'(Item, Export)
    ;   exported(Module, Export)
    ).

%!  module_transparent(+Indicators) is det.
%   Accepted so that old programs load. Use meta_predicate/1 to pass goals between modules.
module_transparent(Indicators) :-
    must_be(nonvar, Indicators).

% '$start_module'(+Name, +Exports, +File, -Module): one of the few names that the prelude keeps
% is changed, so that the program's module and the library stay apart.
'$start_module'(Name, Exports, File, Module) :-
    must_be(atom, Name),
    must_be(list, Exports),
    '$modules'(Modules),
    (   memberchk(Name-Origin, Modules),
        Origin \== user
    ->  atom_concat(user_, Name, Module)
    ;   Module = Name
    ),
    (   '$module_file'(Module, Other),
        Other \== File
    ->  format(atom(Why), "it is already loaded from ~w", [Other]),
        throw(error(permission_error(redefine, module, Name), context(module/2, Why)))
    ;   true
    ),
    (   Module == user
    ->  true
    ;   '$set_module_parent'(Module, user)
    ),
    retractall('$module_file'(_, File)),
    retractall(exported(Module, _)),
    assertz('$module_file'(Module, File)),
    forall(member(Export, Exports), export(Module:Export)).

% '$end_module'(+File): puts back the operators that its module hid. Fails for a plain file.
'$end_module'(File) :-
    once('$module_file'(Module, File)),
    forall(retract(hidden_operator(Module, Restore)), Restore),
    forall(exported(Module, op(Priority, Type, Name)), op(Priority, Type, Name)).

% '$note_operator'(+Module, +Type, +Names): a directive in Module is about to define these.
'$note_operator'(Module, Type, Names) :-
    forall(( '$module_file'(Module, _), atom(Type), '$element'(Name, Names), atom(Name) ),
           (   current_op(Priority, Earlier, Name),
               '$fixity'(Earlier, Fixity),
               '$fixity'(Type, Fixity)
           ->  asserta(hidden_operator(Module, op(Priority, Earlier, Name)))
           ;   '$fixity'(Type, _)
           ->  asserta(hidden_operator(Module, catch(op(0, Type, Name), error(_, _), true)))
           ;   true
           )).

%!  export(:Export) is det.
%   Adds Name/Arity, Name//Arity or op(Priority, Type, Name) to what the module exports.
export(Qualified) :-
    strip_module(Qualified, Module, Item),
    '$plain_export'(Item, Export),
    (   Export = op(_, _, _)
    ->  call(Export)
    ;   true
    ),
    (   exported(Module, Export)
    ->  true
    ;   assertz(exported(Module, Export))
    ).

'$plain_export'(Item, Export) :-
    must_be(nonvar, Item),
    (   Item = op(_, _, _)
    ->  Export = Item
    ;   ( Item = Name/Count, Extra = 0 ; Item = Name//Count, Extra = 2 )
    ->  must_be(atom, Name),
        must_be(nonneg, Count),
        Arity is Count + Extra,
        Export = Name/Arity
    ;   type_error(predicate_indicator, Item)
    ).
