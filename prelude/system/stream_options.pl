% stream_options.pl: checking the options of open/4, close/2 and set_stream/2.
:- module(stream_options, [options/4, setting/4, encoding_named/3]).
:- import_only.

% Settings are the known Options, checked and in their usual spelling.
options(Options, Domain, Caller, Settings) :-
    (   is_list(Options)
    ->  list_settings(Options, Domain, Caller, Settings)
    ;   is_of_type(list_or_partial_list, Options)
    ->  throw(error(instantiation_error, context(system:Caller, _)))
    ;   throw(error(type_error(list, Options), context(system:Caller, _)))
    ).

list_settings([], _, _, []).
list_settings([Option|Options], Domain, Caller, Settings) :-
    (   var(Option)
    ->  throw(error(instantiation_error, context(system:Caller, _)))
    ;   setting(Option, Domain, Caller, Setting)
    ->  Settings = [Setting|Rest]
    ;   '$strict'
    ->  throw(error(domain_error(Domain, Option), context(system:Caller, _)))
    ;   option_parts(Option, _, _)
    ->  Settings = Rest                     % SWI-Prolog ignores an option that it does not know.
    ;   throw(error(type_error(option, Option), context(system:Caller, _)))
    ),
    list_settings(Options, Domain, Caller, Rest).

option_parts(Option, Name, Value) :-
    compound(Option),
    (   Option = (Name = Value)
    ->  atom(Name),
        \+ '$strict'
    ;   compound_name_arguments(Option, Name, [Value])
    ).

% Fails for an unknown option, and raises an error for a known one with a bad value.
setting(Option, Domain, Caller, Setting) :-
    option_parts(Option, Name, Given),
    option_type(Name, Type, Domains),
    memberchk(Domain, Domains),
    \+ ( '$strict', memberchk(Name, [lock, wait, create, locale]) ),
    (   var(Given)
    ->  throw(error(instantiation_error, context(system:Caller, _)))
    ;   option_value(Type, Given, Value)
    ->  Setting =.. [Name, Value]
    ;   '$strict'
    ->  throw(error(domain_error(Domain, Option), context(system:Caller, _)))
    ;   value_error(Type, Given, Formal),
        throw(error(Formal, context(system:Caller, _)))
    ).

% The usual spelling of an encoding's name. Any other term is an error.
encoding_named(Name, Caller, Encoding) :-
    setting(encoding(Name), stream_option, Caller, encoding(Encoding)).

option_type(alias,         atom,       [stream_option, stream_attribute]).
option_type(type,          type,       [stream_option, stream_attribute]).
option_type(eof_action,    eof_action, [stream_option, stream_attribute]).
option_type(encoding,      encoding,   [stream_option, stream_attribute]).
option_type(buffer,        buffer,     [stream_option, stream_attribute]).
option_type(newline,       newline,    [stream_option, stream_attribute]).
option_type(bom,           bool,       [stream_option]).
option_type(reposition,    bool,       [stream_option]).
option_type(lock,          lock,       [stream_option]).
option_type(wait,          bool,       [stream_option]).
option_type(create,        rights,     [stream_option]).
option_type(locale,        locale,     [stream_option]).
option_type(line_position, nonneg,     [stream_attribute]).
option_type(tty,           bool,       [stream_attribute]).
option_type(force,         bool,       [close_option]).

option_value(atom, Atom, Atom) :- atom(Atom).
option_value(nonneg, Count, Count) :- integer(Count), Count >= 0.
option_value(bool, Bool, Bool) :- memberchk(Bool, [true, false]).
option_value(type, Type, Type) :- memberchk(Type, [text, binary]).
option_value(eof_action, Action, Action) :- memberchk(Action, [eof_code, error, reset]).
option_value(buffer, Kind, Kind) :- memberchk(Kind, [full, line, false]).
option_value(newline, Kind, Kind) :- memberchk(Kind, [posix, dos, detect]).
option_value(locale, default, default).
option_value(lock, Name, Kind) :-
    memberchk(Name-Kind, [none-none, read-read, shared-read, write-write, exclusive-write]).
option_value(rights, Rights, Rights) :-
    is_of_type(list(oneof([read, write, execute, default, all])), Rights).
option_value(encoding, Name, Encoding) :-
    (   memberchk(Name, [utf8, iso_latin_1, octet, ascii, utf16be, utf16le])
    ->  Encoding = Name
    ;   memberchk(Name-Encoding, [ text-utf8, default-utf8, 'UTF-8'-utf8, 'utf-8'-utf8,
                                   'ISO-8859-1'-iso_latin_1, 'iso-8859-1'-iso_latin_1,
                                   unicode_be-utf16be, unicode_le-utf16le ])
    ).

value_error(Type, Value, Formal) :-
    (   memberchk(Type, [bool, nonneg])
    ->  Formal = type_error(Type, Value)
    ;   Type == rights
    ->  Formal = domain_error(stream_option, create(Value))
    ;   \+ atom(Value)
    ->  Formal = type_error(atom, Value)
    ;   Type == type
    ->  Formal = domain_error(stream_option, type(Value))
    ;   Formal = domain_error(Type, Value)
    ).
