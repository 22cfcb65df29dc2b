% settings.pl: named values of a module, each with a type and a default, which a file can keep.
:- module(settings,
          [ setting/4, setting/2, set_setting/2, set_setting_default/2, restore_setting/1,
            current_setting/1, setting_property/2, list_settings/0, list_settings/1,
            load_settings/1, load_settings/2, save_settings/0, save_settings/1
          ]).
:- library(settings).

:- meta_predicate
    setting(:, +, +, +), set_setting(:, +), set_setting_default(:, +), restore_setting(:),
    setting_property(:, ?).
% Programs assert facts of these names, and a clause that is running would go on qualifying their
% first argument if it were a meta-argument.
:- module_transparent setting/2, current_setting/1.
:- dynamic
    declared/6,         % Name, Module, Type, Default, Comment, File:Line or none
    changed/3,          % Name, Module, Value
    new_default/3,      % Name, Module, Default
    settings_file/1.

%!  setting(:Name, +Type, +Default, +Comment) is det.
%   Declares a setting. Default may be env(Variable) or env(Variable, Otherwise), an expression if
%   Type is numeric, or texts joined by + if it is atom.
setting(Module:Name, Type, Default, Comment) :-
    must_be(atom, Name),
    ( source_location(File, Line) -> Source = File:Line ; Source = none ),
    (   declared(Name, Module, OldType, OldDefault, _, OldSource),
        OldSource \= File:_,
        OldType-OldDefault \=@= Type-Default
    ->  permission_error(redefine, setting, Module:Name)
    ;   '$replace'(declared(Name, Module, _, _, _, _),
                   declared(Name, Module, Type, Default, Comment, Source))
    ).

%!  setting(:Name, ?Value) is nondet.
%   The setting Name has this Value.
setting(Setting, Value) :-
    context_module(Context),
    module_and_name(Context:Setting, Module, Name),
    ( ground(Module:Name) -> type_of(Module:Name, _) ; declared(Name, Module, _, _, _, _) ),
    ( changed(Name, Module, Current) -> true ; default_value(Module:Name, Current) ),
    Value = Current.

% The innermost module counts, also if it is unbound.
module_and_name(Context:Inner, Module, Name) :-
    (   subsumes_term(_:_, Inner)
    ->  module_and_name(Inner, Module, Name)
    ;   Context:Inner = Module:Name
    ).

type_of(Module:Name, Type) :-
    must_be(atom, Name),
    ( declared(Name, Module, Type, _, _, _) -> true ; existence_error(setting, Module:Name) ).

default_value(Module:Name, Value) :-
    once(declared(Name, Module, Type, Declared, _, _)),
    ( new_default(Name, Module, Default) -> true ; Default = Declared ),
    evaluated(Type, Module, Default, Value).

evaluated(Type, Module, Default, Value) :-
    (   \+ compound(Default)
    ->  Value = Default
    ;   memberchk(Default, [env(Variable), env(Variable, _)])
    ->  (   getenv(Variable, Text)
        ->  from_text(Type, Text, Value)
        ;   arg(2, Default, Otherwise)
        ->  evaluated(Type, Module, Otherwise, Value)
        ;   existence_error(environment_variable, Variable)
        )
    ;   Default = setting(Other)
    ->  setting(Module:Other, Value)
    ;   memberchk(Type, [integer, nonneg, positive_integer, number, float, between(_, _)])
    ->  mapargs(evaluated(number, Module), Default, Expression),
        ( Type == float -> Value is float(Expression) ; Value is Expression )
    ;   Type-Default = atom-(_ + _)
    ->  mapargs(evaluated(atom, Module), Default, Left + Right),
        atom_concat(Left, Right, Value)
    ;   Value = Default
    ).

from_text(Type, Text, Value) :-
    (   Type == atom
    ->  Value = Text
    ;   Type == string
    ->  atom_string(Text, Value)
    ;   term_to_atom(Value, Text),
        must_be(Type, Value)
    ).

%!  set_setting(:Name, +Value) is det.
%   Gives the setting a Value, which must be of its type. A change is broadcast as
%   settings(changed(Module:Name, Old, New)).
set_setting(Module:Name, Value) :-
    type_of(Module:Name, Type),
    must_be(Type, Value),
    setting(Module:Name, Old),
    '$replace'(changed(Name, Module, _), changed(Name, Module, Value)),
    announce(Module:Name, Old).

announce(Setting, Old) :-
    setting(Setting, New),
    ( Old =@= New -> true ; broadcast(settings(changed(Setting, Old, New))) ).

%!  set_setting_default(:Name, +Default) is det.
%   Gives the setting another Default.
set_setting_default(Module:Name, Default) :-
    type_of(Module:Name, _),
    '$replace'(new_default(Name, Module, _), new_default(Name, Module, Default)).

%!  restore_setting(:Name) is det.
%   Gives the setting its default value again.
restore_setting(Module:Name) :-
    type_of(Module:Name, _),
    setting(Module:Name, Old),
    retractall(changed(Name, Module, _)),
    announce(Module:Name, Old).

%!  current_setting(:Name) is nondet.
%   Name is a declared setting.
current_setting(Setting) :-
    context_module(Context),
    module_and_name(Context:Setting, Module, Name),
    declared(Name, Module, _, _, _, _).

%!  setting_property(:Name, ?Property) is nondet.
%   Property is comment(Text), type(Type), default(Value) or source(File:Line).
setting_property(Qualified, Property) :-
    module_and_name(Qualified, Module, Name),
    declared(Name, Module, Type, _, Comment, Source),
    member(Property, [comment(Comment), type(Type), default(_), source(Source)]),
    (   Property = default(Value)
    ->  default_value(Module:Name, Default),
        Value = Default
    ;   Property \== source(none)
    ).

%!  list_settings is det.
%!  list_settings(?Module) is det.
%   Prints the settings, with a * after each value that has been changed.
list_settings :-
    list_settings(_).

list_settings(Module) :-
    format("~`=t~72|~nName~26|Value (*=modified) Comment~n~`=t~72|~n"),
    forall(declared(Name, Module, _, _, Comment, _),
           (   setting(Module:Name, Value),
               ( default_value(Module:Name, Value) -> Mark = '' ; Mark = (*) ),
               format("~w ~26|~q~w ~41|~w~n", [Module:Name, Value, Mark, Comment])
           )).

%!  load_settings(+File) is det.
%!  load_settings(+File, +Options) is det.
%   Takes values from File, if it exists. With undefined(load), also of settings to be declared.
load_settings(File) :-
    load_settings(File, []).

load_settings(File, Options) :-
    absolute_file_name(File, Path),
    (   exists_file(Path)
    ->  read_file_to_terms(Path, Terms, [encoding(utf8), double_quotes(string)])
    ;   Terms = []
    ),
    forall(member(Term, Terms),
           catch(load_setting(Term, Options), error(Formal, Context),
                 print_message(error, error(Formal, Context)))),
    '$replace'(settings_file(_), settings_file(Path)).

load_setting(Term, Options) :-
    (   Term = setting(Module:Name, Value),
        atom(Module),
        atom(Name)
    ->  (   option(undefined(load), Options),
            \+ declared(Name, Module, _, _, _, _)
        ->  '$replace'(changed(Name, Module, _), changed(Name, Module, Value))
        ;   set_setting(Module:Name, Value)
        )
    ;   type_error(setting, Term)
    ).

%!  save_settings is det.
%!  save_settings(+File) is det.
%   Writes the values that have been set to File, or to the one that was loaded last.
save_settings :-
    (   settings_file(Path)
    ->  save_settings(Path)
    ;   throw(error(context_error(settings, no_default_file), _))
    ).

save_settings(File) :-
    absolute_file_name(File, Path),
    setup_call_cleanup(open(Path, write, Stream, [encoding(utf8)]),
                       forall(changed(Name, Module, Value),
                              format(Stream, "setting(~q, ~k).~n", [Module:Name, Value])),
                       close(Stream)).
