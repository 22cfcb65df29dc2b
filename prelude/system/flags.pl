% flags.pl: the Prolog flags.
%
% A flag's first value is a fact, so start-up has nothing to set; changed/2 overrides it. The
% reader keeps its own flags, with a double_quotes and a back_quotes for each module, and the engine
% is told when one of its flags changes.
:- module(flags,
          [ current_prolog_flag/2, set_prolog_flag/2, create_prolog_flag/3, unknown/2,
            set_prolog_stack/2, '$store_flag'/2, '$flag_is'/2
          ]).

:- dynamic changed/2, created/2.

% known_flag(?Name, ?Type, ?Default): the Type is read_only or one that must_be/2 knows.
known_flag(bounded, read_only, false).
known_flag(max_integer, read_only, 9223372036854775807).
known_flag(min_integer, read_only, -9223372036854775808).
known_flag(integer_rounding_function, read_only, toward_zero).
known_flag(max_arity, read_only, unbounded).
known_flag(char_conversion, boolean, false).
known_flag(debug, boolean, false).
known_flag(unknown, oneof([error, fail, warning]), error).
known_flag(double_quotes, oneof([codes, chars, atom, string]), string).
known_flag(back_quotes, oneof([codes, chars, atom, string]), codes).
known_flag(occurs_check, oneof([false, true, error]), false).
known_flag(prefer_rationals, boolean, false) :- \+ '$strict'.
known_flag(rational_syntax, oneof([compatibility, natural]), compatibility) :- \+ '$strict'.
known_flag(float_overflow, oneof([error, infinity]), error) :- \+ '$strict'.
known_flag(float_zero_div, oneof([error, infinity]), error) :- \+ '$strict'.
known_flag(float_undefined, oneof([error, nan]), error) :- \+ '$strict'.
known_flag(dialect, read_only, swi).
known_flag(version, read_only, 90004).
known_flag(iso, boolean, Strict) :-
    ( '$strict' -> Strict = true ; Strict = false ).
known_flag(encoding, atom, utf8).
known_flag(argv, list, []).
known_flag(stack_limit, positive_integer, 1073741824).
known_flag(on_error, oneof([print, halt, status]), status).
known_flag(on_warning, oneof([print, halt, status]), print).
known_flag(verbose, atom, normal).
known_flag(optimise, boolean, false).
known_flag(native_code, boolean, true).
known_flag(answer_write_options, list,
           [quoted(true), portray(true), max_depth(10), spacing(next_argument)]).
known_flag(version_data, read_only, swi(9, 0, 4, [])).

% Programs ask for these, and may give them any value. Hornlet itself never looks at them, so they
% are kept out of the table that start-up compiles.
idle_flag(xref, false).
idle_flag(generate_debug_info, true).
idle_flag(optimise_debug, default).
idle_flag(report_error, true).
idle_flag(write_attributes, ignore).
idle_flag(prompt_alternatives_on, determinism).
idle_flag(verbose_load, silent).
idle_flag(autoload, true).
idle_flag(gc, true).
idle_flag(last_call_optimisation, true).
idle_flag(character_escapes, true).
idle_flag(threads, false).
idle_flag(cpu_count, 1).
idle_flag(max_char_code, 0x10FFFF).
idle_flag(max_tagged_integer, 1152921504606846975).
idle_flag(min_tagged_integer, -1152921504606846976).
idle_flag(os_argv, [hornlet|Words]) :-
    ( '$global_value'('$command_words', Given) -> Words = Given ; Words = [] ).
idle_flag(unix, true) :-
    absolute_file_name('.', Folder),
    sub_atom(Folder, 0, _, _, /),
    \+ '$on_windows'.
idle_flag(windows, true) :-
    '$on_windows'.

syntax_flag(double_quotes).
syntax_flag(back_quotes).
syntax_flag(char_conversion).
syntax_flag(rational_syntax).

engine_flag(stack_limit).
engine_flag(unknown).
engine_flag(occurs_check).
engine_flag(native_code).
engine_flag(prefer_rationals).
engine_flag(float_overflow).
engine_flag(float_zero_div).
engine_flag(float_undefined).

% The standard spells the values of these flags on and off.
switch(debug).
switch(char_conversion).

switch_value(on, true).
switch_value(off, false).

flag_type(Name, Type) :-
    (   known_flag(Name, Known, _)
    ->  Type = Known
    ;   created(Name, Type)
    ->  true
    ;   idle_flag(Name, _)
    ->  Type = any
    ).

%!  current_prolog_flag(?Name, ?Value) is nondet.
%   The flag Name has this Value. Module:Name asks about the syntax of that module.
current_prolog_flag(Qualified, Value) :-
    flag_name(Qualified, Name),
    (   var(Name)
    ->  ( known_flag(Name, _, _) ; idle_flag(Name, _) ; created(Name, _) )
    ;   \+ atom(Name)
    ->  type_error(atom, Name)
    ;   '$strict', \+ flag_type(Name, _)
    ->  domain_error(prolog_flag, Name)
    ;   true
    ),
    stored_value(Name, Qualified, Stored),
    (   '$strict', switch(Name), switch_value(Spelled, Stored)
    ->  Value = Spelled
    ;   Value = Stored
    ).

% For a library's flag, which exists only once a program has set it. In strict ISO mode,
% current_prolog_flag/2 would raise an error until then.
'$flag_is'(Name, Value) :-
    changed(Name, Value).

flag_name(Qualified, Name) :-
    ( compound(Qualified) -> strip_module(Qualified, _, Name) ; Name = Qualified ).

stored_value(Name, Qualified, Value) :- syntax_flag(Name), !, '$syntax_flag'(Qualified, Value).
stored_value(Name, _, Value) :- changed(Name, Value), !.
stored_value(Name, _, Value) :- ( known_flag(Name, _, Value) ; idle_flag(Name, Value) ), !.

%!  set_prolog_flag(+Name, +Value) is det.
%   Gives a flag a new value. An unknown Name makes a new flag, except in strict ISO mode.
%   double_quotes and back_quotes change only for the module that is being loaded, or else for
%   user, unless Name is Module:Name.
set_prolog_flag(Qualified, Value) :-
    flag_name(Qualified, Name),
    must_be(nonvar, Value),
    must_be(atom, Name),
    (   flag_type(Name, Type)
    ->  checked_value(Name, Type, Value, Checked),
        (   syntax_flag(Name)
        ->  '$set_syntax_flag'(Qualified, Checked)
        ;   '$store_flag'(Name, Checked)
        )
    ;   '$strict'
    ->  domain_error(prolog_flag, Name)
    ;   create_prolog_flag(Name, Value, [type(term)])
    ).

checked_value(Name, Type, Value, Checked) :-
    (   Type == read_only
    ->  permission_error(modify, flag, Name)
    ;   Type == boolean, switch_value(Value, Checked)
    ->  true
    ;   is_of_type(Type, Value), \+ ( '$strict', switch(Name) )
    ->  Checked = Value
    ;   '$strict'
    ->  domain_error(flag_value, Name+Value)
    ;   Type = oneof(_)
    ->  domain_error(Name, Value)
    ;   Type == boolean
    ->  type_error(bool, Value)
    ;   type_error(Type, Value)
    ).

% For the flags that most runs set, which would otherwise pay to compile the checks.
'$store_flag'(Name, Value) :-
    '$hold',
    ( engine_flag(Name) -> '$set_engine_flag'(Name, Value) ; true ),
    retractall(changed(Name, _)),
    assertz(changed(Name, Value)),
    '$lift'.

%!  unknown(-Old, +New) is det.
%   The old way to read and set the flag unknown. The value trace stands for error.
unknown(Old, New) :-
    current_prolog_flag(unknown, Current),
    ( Current == error -> Old = trace ; Old = Current ),
    (   New == trace
    ->  set_prolog_flag(unknown, error)
    ;   set_prolog_flag(unknown, New)
    ).

%!  set_prolog_stack(+Stack, +Setting) is det.
%   The old way to set the flag stack_limit, as limit(Bytes). Any other Setting has no effect.
set_prolog_stack(Stack, Setting) :-
    must_be(oneof([global, local, trail]), Stack),
    must_be(compound, Setting),
    (   Setting = limit(Size)
    ->  Bytes is Size,
        set_prolog_flag(stack_limit, Bytes)
    ;   true
    ).

%!  create_prolog_flag(+Name, +Value, +Options) is det.
%   Makes a flag. The options are access(read_only), keep(true) to leave an existing flag alone,
%   and type(Type), where Type is boolean, atom, integer, float or term.
create_prolog_flag(Name, Value, Options) :-
    must_be(atom, Name),
    must_be(ground, Value),
    must_be(list, Options),
    (   flag_type(Name, _)
    ->  ( option(keep(true), Options) -> true ; set_prolog_flag(Name, Value) )
    ;   new_flag_type(Options, Value, Type),
        checked_value(Name, Type, Value, Checked),
        ( option(access(read_only), Options) -> Access = read_only ; Access = Type ),
        sig_atomic(( assertz(created(Name, Access)), '$store_flag'(Name, Checked) ))
    ).

new_flag_type(Options, Value, Type) :-
    (   option(type(Named), Options)
    ->  must_be(oneof([boolean, atom, integer, float, term]), Named),
        ( Named == term -> Type = any ; Type = Named )
    ;   member(Type, [boolean, atom, integer, float, any]),
        is_of_type(Type, Value)
    ->  true
    ).
