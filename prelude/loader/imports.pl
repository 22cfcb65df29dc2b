% imports.pl: making what one module exports callable in another.
%
% An import is an entry in one module that stands for a predicate of another. A definition of the
% module's own always wins over it.
:- module(imports, [import/1, '$import_from'/4]).

:- use_module(lambdas).
:- use_module(load_hooks).
:- use_module(names).

:- meta_predicate import(:).

%!  import(:Indicator) is det.
%   Makes the predicate Module:Name/Arity callable here by its plain name.
import(Qualified) :-
    (   Qualified = Source:Item,
        '$source_module'(Target),
        '$plain_export'(Item, Name/Arity)
    ->  import_item(Name/Arity-Name, Source, Target, private)
    ;   type_error(predicate_indicator, Qualified)
    ).

% '$import_from'(+Source, +Which, +Target, +Sharing): Which is all, a list or except(List), and
% Sharing is reexport or private.
'$import_from'(Source, Which, Target, Sharing) :-
    note_import(Source, Target),
    findall(Export, '$export_of'(Source, Export), Exports),
    forall(chosen(Which, Exports, Item), import_item(Item, Source, Target, Sharing)),
    (   '$module_file'(Source, _)
    ->  true
    ;   '$note_library'(Target, Source, Which),
        forall(library_imported(Source), true)
    ).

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
        '$plain_export'(Indicator, Export),
        Item = Export-NewName
    ;   atom(Listed)
    ->  Item = Listed/0-Listed
    ;   '$plain_export'(Listed, Export),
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
    '$share_operator'(op(Priority, Type, Name), Target),
    share(Sharing, Target:op(Priority, Type, Name)).
import_item(Name/Arity-NewName, Source, Target, Sharing) :-
    functor(Head, Name, Arity),
    functor(NewHead, NewName, Arity),
    (   '$resolve'(Source:Head, Owner)
    ->  link(Source:Head, Owner, Target:NewHead)
    ;   '$export_of'(Source, Name/Arity)    % Its file is still being loaded.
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
        '$module_file'(Earlier, _)
    ->  warn(import_clash(Name/Arity, Source, Earlier))
    ;   '$import'(Source:Head, Target:NewHead)
    ->  true
    ;   '$module_file'(Owner, _)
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
