% modules.pl: a program's modules, and what they export.
%
% An export is Name/Arity or op(Priority, Type, Name). A module keeps its other operators to itself,
% but one that it exports is also defined in user, and so is seen everywhere.
:- module(modules,
          [ current_module/1, module_property/2, export/1, '$start_module'/4, '$release_module'/1,
            '$module_file'/2, '$export_of'/2, '$plain_export'/2, '$share_operator'/2
          ]).

:- use_module(names).

:- meta_predicate export(:).
:- dynamic
    '$module_file'/2,   % Module, File
    exported/2.         % Module, Export

%!  current_module(?Module) is nondet.
%   Module is the name of a module.
current_module(Module) :-
    '$modules'(Modules),
    ( var(Module) -> member(Module-_, Modules) ; memberchk(Module-_, Modules) ).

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
        '$plain_export'(Item, Export),
        \+ ( Export = Name/_, '$private'(Name) )
    ;   exported(Module, Export)
    ).

% '$start_module'(+Name, +Exports, +File, -Module): one of the few names that the prelude keeps
% is changed, so that the program's module and the library stay apart. An unbound Name is that of
% the file.
'$start_module'(Name, Exports, File, Module) :-
    (   var(Name)
    ->  file_base_name(File, Base),
        file_name_extension(Name, _, Base)
    ;   true
    ),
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
    ;   '$set_module_parent'(Module, user),
        ( '$module_file'(Module, File) -> '$reset_syntax'(Module) ; true )
    ),
    '$hold',
    retractall('$module_file'(_, File)),
    retractall(exported(Module, _)),
    assertz('$module_file'(Module, File)),
    forall(member(Export, Exports), export(Module:Export)),
    '$lift'.

% '$share_operator'(+Operator, +Module): Module exports it, or imports it.
'$share_operator'(op(Priority, Type, Names), Module) :-
    op(Priority, Type, Module:Names),
    op(Priority, Type, user:Names).

%!  export(:Export) is det.
%   Adds Name/Arity, Name//Arity or op(Priority, Type, Name) to what the module exports.
export(Qualified) :-
    strip_module(Qualified, Module, Item),
    '$plain_export'(Item, Export),
    (   Export = op(_, _, _)
    ->  '$share_operator'(Export, Module)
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

% Another file may now declare Module.
'$release_module'(Module) :-
    retractall('$module_file'(Module, _)).
