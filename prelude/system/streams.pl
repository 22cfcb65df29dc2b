% streams.pl: opening and inspecting streams.
%
% Options are checked here, all of them before anything is opened or changed. The primitives in
% src/builtin/streams.c then apply them one at a time.
:- module(streams,
          [ open/3, open/4, close/2, set_stream/2, stream_property/2, stream_position_data/3,
            line_count/2, line_position/2, character_count/2
          ]).

%!  open(+File, +Mode, -Stream) is det.
%   Opens File as UTF-8 text. Mode is read, write, append or update.
open(File, Mode, Stream) :-
    open(File, Mode, Stream, []).

%!  open(+File, +Mode, -Stream, +Options) is det.
%   As open/3, with options: alias(Name), type(binary), eof_action(Action), encoding(Name),
%   bom(Bool), buffer(Kind), newline(Kind) and reposition(Bool).
open(File, Mode, Stream, Options) :-
    options(Options, stream_option, open/4, Settings),
    forall(member(alias(Alias), Settings), check_alias_is_free(Alias)),
    '$open'(File, Mode, Stream),
    catch(set_up(Stream, Mode, Settings), Error, (close(Stream), throw(Error))).

check_alias_is_free(Alias) :-
    (   is_stream(Alias)
    ->  raise(permission_error(open, source_sink, alias(Alias)), open/4)
    ;   true
    ).

% The type implies an encoding, and the encoding says how a byte order mark is written.
set_up(Stream, Mode, Settings) :-
    forall(( member(Name, [type, encoding, alias, eof_action, buffer, newline]),
             Setting =.. [Name, _],
             member(Setting, Settings)
           ),
           apply_setting(Stream, Setting)),
    (   wants_bom(Stream, Mode, Settings)
    ->  '$set_stream'(Stream, bom, true)
    ;   true
    ),
    (   memberchk(reposition(Wanted), Settings)
    ->  set_reposition(Wanted, Stream)
    ;   true
    ).

% Unless asked to, we do not look for a mark where that could mean waiting for input.
wants_bom(Stream, Mode, Settings) :-
    (   memberchk(bom(Wanted), Settings)
    ->  Wanted == true
    ;   Mode == read,
        \+ memberchk(type(binary), Settings),
        \+ memberchk(encoding(_), Settings),
        stream_property(Stream, reposition(true))
    ).

set_reposition(false, Stream) :-
    '$set_stream'(Stream, reposition, false).
set_reposition(true, Stream) :-
    (   stream_property(Stream, reposition(true))
    ->  true
    ;   raise(permission_error(open, source_sink, reposition(true)), open/4)
    ).

apply_setting(Stream, Setting) :-
    Setting =.. [Name, Value],
    '$set_stream'(Stream, Name, Value).

%!  close(+Stream, +Options) is det.
%   As close/1. With the option force(true), output that cannot be written is not an error.
close(Stream, Options) :-
    options(Options, close_option, close/2, Settings),
    (   memberchk(force(true), Settings),
        is_stream(Stream)
    ->  catch(close(Stream), error(_, _), true)
    ;   close(Stream)
    ).

%!  set_stream(+Stream, +Setting) is det.
%   Changes one of: alias(Name), type(Type), eof_action(Action), encoding(Name), buffer(Kind),
%   newline(Kind), line_position(Column) and tty(Bool).
set_stream(Stream, Option) :-
    (   var(Option)
    ->  raise(instantiation_error, set_stream/2)
    ;   \+ ( compound(Option), compound_name_arity(Option, _, 1) )
    ->  raise(type_error(stream_attribute, Option), set_stream/2)
    ;   setting(Option, stream_attribute, set_stream/2, Setting)
    ->  apply_setting(Stream, Setting)
    ;   raise(domain_error(stream_attribute, Option), set_stream/2)
    ).

% Options.

% Settings are the known Options, checked and in their usual spelling.
options(Options, Domain, Caller, Settings) :-
    (   is_list(Options)
    ->  list_settings(Options, Domain, Caller, Settings)
    ;   is_of_type(list_or_partial_list, Options)
    ->  raise(instantiation_error, Caller)
    ;   raise(type_error(list, Options), Caller)
    ).

list_settings([], _, _, []).
list_settings([Option|Options], Domain, Caller, Settings) :-
    (   var(Option)
    ->  raise(instantiation_error, Caller)
    ;   setting(Option, Domain, Caller, Setting)
    ->  Settings = [Setting|Rest]
    ;   '$strict'
    ->  raise(domain_error(Domain, Option), Caller)
    ;   option_parts(Option, _, _)
    ->  Settings = Rest                     % SWI-Prolog ignores an option that it does not know.
    ;   raise(type_error(option, Option), Caller)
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
    (   var(Given)
    ->  raise(instantiation_error, Caller)
    ;   option_value(Type, Given, Value)
    ->  Setting =.. [Name, Value]
    ;   '$strict'
    ->  raise(domain_error(Domain, Option), Caller)
    ;   value_error(Type, Given, Formal),
        raise(Formal, Caller)
    ).

option_type(alias,         atom,       [stream_option, stream_attribute]).
option_type(type,          type,       [stream_option, stream_attribute]).
option_type(eof_action,    eof_action, [stream_option, stream_attribute]).
option_type(encoding,      encoding,   [stream_option, stream_attribute]).
option_type(buffer,        buffer,     [stream_option, stream_attribute]).
option_type(newline,       newline,    [stream_option, stream_attribute]).
option_type(bom,           bool,       [stream_option]).
option_type(reposition,    bool,       [stream_option]).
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
    ;   \+ atom(Value)
    ->  Formal = type_error(atom, Value)
    ;   Type == type
    ->  Formal = domain_error(stream_option, type(Value))
    ;   Formal = domain_error(Type, Value)
    ).

raise(Formal, Caller) :-
    throw(error(Formal, context(system:Caller, _))).

% Properties.

%!  line_count(+Stream, -Line) is det.
%   Stream has reached this line, counting from 1.
line_count(Stream, Line) :-
    stream_place(Stream, '$stream_position'(_, Line, _, _)).

%!  line_position(+Stream, -Column) is det.
%   Stream has reached this column, counting from 0.
line_position(Stream, Column) :-
    stream_place(Stream, '$stream_position'(_, _, Column, _)).

%!  character_count(+Stream, -Count) is det.
%   Count characters have passed through Stream.
character_count(Stream, Count) :-
    stream_place(Stream, '$stream_position'(Count, _, _, _)).

stream_place(Stream, Position) :-
    '$stream_properties'(Stream, Properties),
    memberchk(position(Position), Properties).

%!  stream_property(?Stream, ?Property) is nondet.
%   An open Stream has this Property: file_name(File), mode(Mode), input, output, alias(Name),
%   position(Position), end_of_stream(Where), eof_action(Action), reposition(Bool), type(Type),
%   buffer(Kind), encoding(Name), bom(true) or tty(true).
stream_property(Stream, Property) :-
    (   '$strict'
    ->  check_property_query(Stream, Property)
    ;   true
    ),
    (   var(Stream)
    ->  '$streams'(Streams)
    ;   Streams = [Stream]
    ),
    % Listing the answers first leaves no choice point after the last, and lets the caller close
    % streams on the way.
    findall(Stream-Property,
            ( member(Stream, Streams),
              '$stream_properties'(Stream, Properties),
              member(Property, Properties)
            ),
            Answers),
    member(Stream-Property, Answers).

check_property_query(Stream, Property) :-
    (   nonvar(Stream),
        \+ ( compound(Stream), is_stream(Stream) )
    ->  raise(domain_error(stream, Stream), stream_property/2)
    ;   \+ property(Property)
    ->  raise(domain_error(stream_property, Property), stream_property/2)
    ;   true
    ).

property(Property) :-
    memberchk(Property, [ input, output, file_name(_), mode(_), alias(_), position(_),
                          end_of_stream(_), eof_action(_), reposition(_), type(_), buffer(_),
                          encoding(_), bom(_), tty(_) ]).

%!  stream_position_data(?Field, +Position, -Value) is nondet.
%   Value is the char_count, line_count, line_position or byte_count of a stream's Position.
stream_position_data(char_count,    '$stream_position'(Count, _, _, _), Count).
stream_position_data(line_count,    '$stream_position'(_, Line, _, _), Line).
stream_position_data(line_position, '$stream_position'(_, _, Column, _), Column).
stream_position_data(byte_count,    '$stream_position'(_, _, _, Count), Count).
