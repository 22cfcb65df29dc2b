% streams.pl: opening, closing and setting up streams.
%
% All the options are checked before anything is opened or changed. The primitives in
% src/builtin/stream_settings.c then apply them one at a time.
:- module(streams,
          [ open/3, open/4, open_null_stream/1, close/2, set_stream/2, copy_stream_data/3,
            peek_string/3, read_clause/3, seek/4, tty_size/2
          ]).

:- use_module(stream_options).

%!  open(+File, +Mode, -Stream) is det.
%   Opens File as UTF-8 text. Mode is read, write, append or update.
open(File, Mode, Stream) :-
    open(File, Mode, Stream, []).

%!  open(+File, +Mode, -Stream, +Options) is det.
%   As open/3, with options: alias(Name), type(binary), eof_action(Action), encoding(Name),
%   bom(Bool), buffer(Kind), newline(Kind), reposition(Bool), create(Rights), lock(Kind) and
%   wait(Bool). newline(dos) writes CR LF and drops each CR that is read, as newline(detect) also
%   does; newline(posix) changes nothing.
open(File, Mode, Stream, Options) :-
    options(Options, stream_option, open/4, Settings),
    forall(member(alias(Alias), Settings), check_alias_is_free(Alias)),
    (   memberchk(create(Given), Settings),
        \+ exists_file(File)
    ->  Rights = Given
    ;   Rights = [default]
    ),
    (   Mode == write,
        memberchk(lock(write), Settings)
    ->  % Opening empties the file, which must wait until its holder has done.
        setup_call_cleanup('$open'(File, append, Probe), lock(Probe, File, Settings), close(Probe))
    ;   true
    ),
    '$open'(File, Mode, Stream),
    catch(( lock(Stream, File, Settings),
            set_rights(Rights, Stream),
            set_up(Stream, Mode, Settings)
          ),
          Error, (close(Stream), throw(Error))).

lock(Stream, File, Settings) :-
    (   memberchk(lock(Kind), Settings),
        Kind \== none,
        ( Kind == write -> Exclusive = true ; Exclusive = false ),
        \+ '$try_lock'(Stream, Exclusive)
    ->  (   memberchk(wait(false), Settings)
        ->  throw(error(permission_error(lock, source_sink, File), context(system:open/4, _)))
        ;   sleep(0.02),
            lock(Stream, File, Settings)
        )
    ;   true
    ).

set_rights(Rights, Stream) :-
    (   Rights == [default]
    ->  true
    ;   maplist(is_granted(Rights), [[read, default], [write, default], [execute]],
                [Read, Write, Execute]),
        '$set_rights'(Stream, Read, Write, Execute)
    ).

is_granted(Rights, Names, Granted) :-
    ( member(Name, [all|Names]), memberchk(Name, Rights) -> Granted = true ; Granted = false ).

check_alias_is_free(Alias) :-
    (   is_stream(Alias)
    ->  throw(error(permission_error(open, source_sink, alias(Alias)), context(system:open/4, _)))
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
    ;   throw(error(permission_error(open, source_sink, reposition(true)),
                    context(system:open/4, _)))
    ).

apply_setting(Stream, Setting) :-
    Setting =.. [Name, Value],
    '$set_stream'(Stream, Name, Value).

%!  open_null_stream(-Stream) is det.
%   Stream is a new output stream that shows nothing of what is written to it.
open_null_stream(Stream) :-
    must_be(var, Stream),
    '$begin_capture'(string(_), Stream, Output),
    set_output(Output).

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
    ->  throw(error(instantiation_error, context(system:set_stream/2, _)))
    ;   \+ ( compound(Option), compound_name_arity(Option, _, 1) )
    ->  throw(error(type_error(stream_attribute, Option), context(system:set_stream/2, _)))
    ;   setting(Option, stream_attribute, set_stream/2, Setting)
    ->  apply_setting(Stream, Setting)
    ;   throw(error(domain_error(stream_attribute, Option), context(system:set_stream/2, _)))
    ).

%!  copy_stream_data(+Input, +Output, +Length) is det.
%   Copies at most Length characters.
copy_stream_data(Input, Output, Length) :-
    must_be(nonneg, Length),
    read_string(Input, Length, Text),
    write(Output, Text).

%!  peek_string(+Stream, +Length, -String) is det.
%   String is the next Length characters, which stay unread. Stream must be a file or a string.
peek_string(Stream, Length, String) :-
    must_be(nonneg, Length),
    stream_property(Stream, position(Start)),
    set_stream_position(Stream, Start),   % If it cannot go back, nothing must be read.
    read_string(Stream, Length, Text),
    set_stream_position(Stream, Start),
    String = Text.

%!  read_clause(+Stream, -Term, +Options) is det.
%   As read_term/3, but by default a syntax error is printed, and the next term is read.
read_clause(Stream, Term, Options) :-
    must_be(list, Options),
    (   memberchk(syntax_errors(_), Options)
    ->  read_term(Stream, Term, Options)
    ;   read_term(Stream, Term, [syntax_errors(dec10)|Options])
    ).

%!  seek(+Stream, +Offset, +Origin, -Byte) is det.
%   Moves Stream to Byte, which is Offset bytes from bof, from current or, in a file, from eof.
seek(Stream, Offset, Origin, Byte) :-
    must_be(integer, Offset),
    must_be(atom, Origin),
    stream_property(Stream, position('$stream_position'(_, _, _, Current))),
    (   memberchk(Origin-Base, [bof-0, current-Current])
    ->  true
    ;   Origin == eof,
        stream_property(Stream, file_name(File))
    ->  forall(stream_property(Stream, output), flush_output(Stream)),
        setup_call_cleanup(open(File, read, Copy, [encoding(octet)]),
                           read_string(Copy, Base, _), close(Copy))
    ;   domain_error(seek_method, Origin)
    ),
    Target is Base + Offset,
    ( Target < 0 -> domain_error(position, Offset) ; true ),
    (   Target =:= Current
    ->  true
    ;   set_stream_position(Stream, '$stream_position'(Target, 1, 0, Target))
    ),
    Byte = Target.

%!  tty_size(-Rows, -Columns) is det.
%   The terminal is Columns wide; without one this is an error. Its height is taken to be 24.
tty_size(24, Columns) :-
    ( '$terminal_columns'(Width) -> Columns = Width ; throw(error(system_error, _)) ).
