% modules.pl: what a program's modules export, and importing from them and from libraries.
%
% An import is an entry in one module that stands for a predicate of another. A definition of the
% module's own always wins over it. An export is Name/Arity or op(Priority, Type, Name).
:- module(modules,
          [ current_module/1, context_module/1, module_property/2, export/1, import/1,
            (module_transparent)/1,
            '$start_module'/4, '$end_module'/1, '$note_operator'/3, '$import_file'/4,
            '$import_library'/4
          ]).

:- use_module(libraries).
:- use_module(names).

:- meta_predicate context_module(:), export(:), import(:).
:- dynamic
    module_file/2,      % Module, File
    exported/2,         % Module, Export
    hidden_operator/2.  % Module, Goal: puts one back at the end of the file, newest first

%!  current_module(?Module) is nondet.
%   Module is the name of a module.
current_module(Module) :-
    '$modules'(Modules),
    (   var(Module)
    ->  member(Module-_, Modules),
        \+ is_hidden(Module)
    ;   memberchk(Module-_, Modules)
    ).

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
    module_file(Module, File).
property(exports(Indicators), Module) :-
    findall(Name/Arity, export_of(Module, Name/Arity), Indicators).
property(exported_operators(Operators), Module) :-
    findall(op(Priority, Type, Name), export_of(Module, op(Priority, Type, Name)), Operators),
    Operators \== [].

export_of(Module, Export) :-
    (   \+ module_file(Module, _),
        '$library'(_, Home, Listed),
        ( Home == Module ; declared_name(Home, Module) )
    ->  member(Item, Listed),
        plain_export(Item, Export)
    ;   exported(Module, Export)
    ).

%!  module_transparent(+Indicators) is det.
%   Accepted so that old programs load. Use meta_predicate/1 to pass goals between modules.
module_transparent(Indicators) :-
    must_be(nonvar, Indicators).

% Exporting.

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
    (   module_file(Module, Other),
        Other \== File
    ->  format(atom(Why), "it is already loaded from ~w", [Other]),
        throw(error(permission_error(redefine, module, Name), context(module/2, Why)))
    ;   true
    ),
    (   Module == user
    ->  true
    ;   '$set_module_parent'(Module, user)
    ),
    retractall(module_file(_, File)),
    retractall(exported(Module, _)),
    assertz(module_file(Module, File)),
    forall(member(Export, Exports), export(Module:Export)).

% '$end_module'(+File): puts back the operators that its module hid. Fails for a plain file.
'$end_module'(File) :-
    once(module_file(Module, File)),
    forall(retract(hidden_operator(Module, Restore)), Restore),
    forall(exported(Module, op(Priority, Type, Name)), op(Priority, Type, Name)),
    forall(exported(Module, Name/Arity), check_defined(Module, Name, Arity)).

check_defined(Module, Name, Arity) :-
    functor(Head, Name, Arity),
    (   '$resolve'(Module:Head, _)
    ->  true
    ;   '$report'(error, none, '$message'(undefined_export(Module, Name/Arity)))
    ).

% '$note_operator'(+Module, +Type, +Names): a directive in Module is about to define these.
'$note_operator'(Module, Type, Names) :-
    forall(( module_file(Module, _), atom(Type), '$element'(Name, Names), atom(Name) ),
           (   current_op(Priority, Earlier, Name),
               fixity(Earlier, Fixity),
               fixity(Type, Fixity)
           ->  asserta(hidden_operator(Module, op(Priority, Earlier, Name)))
           ;   fixity(Type, _)
           ->  asserta(hidden_operator(Module, catch(op(0, Type, Name), error(_, _), true)))
           ;   true
           )).

fixity(Type, prefix) :- memberchk(Type, [fx, fy]).
fixity(Type, infix) :- memberchk(Type, [xfx, xfy, yfx]).
fixity(Type, postfix) :- memberchk(Type, [xf, yf]).

%!  export(:Export) is det.
%   Adds Name/Arity, Name//Arity or op(Priority, Type, Name) to what the module exports.
export(Qualified) :-
    strip_module(Qualified, Module, Item),
    plain_export(Item, Export),
    (   Export = op(_, _, _)
    ->  call(Export)
    ;   true
    ),
    (   exported(Module, Export)
    ->  true
    ;   assertz(exported(Module, Export))
    ).

plain_export(Item, Export) :-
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

% Importing. Which is all, a list or except(List). Sharing is reexport or private.

%!  import(:Indicator) is det.
%   Makes the predicate Module:Name/Arity callable here by its plain name.
import(Qualified) :-
    (   Qualified = Source:Item,
        '$source_module'(Target),
        plain_export(Item, Name/Arity)
    ->  import_item(Name/Arity-Name, Source, Target, private)
    ;   type_error(predicate_indicator, Qualified)
    ).

'$import_file'(File, Which, Target, Sharing) :-
    forall(module_file(Source, File), import_from(Source, Which, Target, Sharing)).

'$import_library'(Name, Which, Target, Sharing) :-
    (   library_module(Name, Source)
    ->  import_from(Source, Which, Target, Sharing)
    ;   throw(error(existence_error(source_sink, library(Name)), _))
    ).

import_from(Source, Which, Target, Sharing) :-
    findall(Export, export_of(Source, Export), Exports),
    forall(chosen(Which, Exports, Item), import_item(Item, Source, Target, Sharing)).

% chosen(+Which, +Exports, -Item): Item is an operator, or Name/Arity-NewName.
chosen(Which, Exports, Item) :-
    (   Which == all
    ->  chosen(except([]), Exports, Item)
    ;   nonvar(Which),
        Which = except(Listed)
    ->  must_be(list, Listed),
        maplist(listed_item, Listed, Exceptions),
        member(Export, Exports),
        unless_excepted(Export, Exceptions, Item)
    ;   must_be(list, Which),
        member(Listed, Which),
        listed_item(Listed, Item),
        (   Item = op(_, _, _),
            \+ ground(Item)
        ->  member(Item, Exports)
        ;   true
        )
    ).

listed_item(Listed, Item) :-
    (   nonvar(Listed),
        Listed = as(Indicator, NewName)
    ->  must_be(atom, NewName),
        plain_export(Indicator, Export),
        Item = Export-NewName
    ;   plain_export(Listed, Export),
        ( Export = Name/_ -> Item = Export-Name ; Item = Export )
    ).

unless_excepted(op(Priority, Type, Name), Exceptions, op(Priority, Type, Name)) :-
    \+ memberchk(op(Priority, Type, Name), Exceptions).
unless_excepted(Name/Arity, Exceptions, Name/Arity-NewName) :-
    (   memberchk(Name/Arity-NewName, Exceptions)
    ->  NewName \== Name
    ;   NewName = Name
    ).

import_item(op(Priority, Type, Name), _, Target, Sharing) :-
    op(Priority, Type, Name),
    share(Sharing, Target:op(Priority, Type, Name)).
import_item(Name/Arity-NewName, Source, Target, Sharing) :-
    functor(Head, Name, Arity),
    functor(NewHead, NewName, Arity),
    (   '$resolve'(Source:Head, Owner)
    ->  link(Source:Head, Owner, Target:NewHead)
    ;   exported(Source, Name/Arity)    % Its file is still being loaded.
    ->  link(Source:Head, Source, Target:NewHead)
    ;   declared_name(Source, Shown),
        warn(not_exported(Shown, Name/Arity))
    ),
    share(Sharing, Target:NewName/Arity).

share(private, _).
share(reexport, Export) :-
    export(Export).

% Owner is the module that defines what Source calls Head.
link(Source:Head, Owner, Target:NewHead) :-
    functor(NewHead, Name, Arity),
    (   needs_no_link(Owner:Head, Target:NewHead)
    ->  true
    ;   '$predicate'(Target:NewHead, import, Earlier),
        Earlier \== Owner,
        module_file(Earlier, _)
    ->  warn(import_clash(Name/Arity, Source, Earlier))
    ;   '$import'(Source:Head, Target:NewHead)
    ->  true
    ;   module_file(Owner, _)
    ->  warn(overrides_import(Name/Arity, Source))
    ;   true
    ).

% A module other than user needs a link even to what it can see, or user could hide that later.
needs_no_link(Source:Head, Target:NewHead) :-
    Head = NewHead,
    '$resolve'(Target:Head, Source),
    ( Target == user ; Target == Source ; '$predicate'(Source:Head, protected, true) ).

warn(Message) :-
    '$directive_place'(Place),
    '$report'(warning, Place, '$message'(Message)).
