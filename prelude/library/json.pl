% json.pl: JSON as terms or as dicts. SWI-Prolog also has it as library(http/json).
%
%     {"a": [1, "b", null]}    is    json([a=[1, b, @(null)]])    or    _{a:[1, "b", null]}
%
% A Form is form(Objects, Strings, Constants, Options): term or dict, atom or string, and a
% Name-Term for each of null, true and false.
:- module(json,
          [ json_read/2, json_read/3, json_write/2, json_write/3, atom_json_term/3,
            json_read_dict/2, json_read_dict/3, json_write_dict/2, json_write_dict/3,
            atom_json_dict/3, is_json_term/1, is_json_term/2
          ]).
:- import_only.

:- use_module(json_reader).
:- use_module(json_writer).

%!  json_read(+Stream, -Term) is det.
%!  json_read(+Stream, -Term, +Options) is det.
%   Reads one value. An object is json([Name=Value, ...]), a string an atom, and null @(null). The
%   options are null(Term), true(Term), false(Term), value_string_as(Type) and end_of_file(Term).
json_read(Stream, Term) :-
    json_read(Stream, Term, []).

json_read(Stream, Term, Options) :-
    form(term, Options, Form),
    '$read_json'(Stream, Form, Term).

%!  json_read_dict(+Stream, -Dict) is det.
%!  json_read_dict(+Stream, -Dict, +Options) is det.
%   As json_read/3, with dicts, strings and the atoms null, true and false. A dict's tag comes
%   from the key of the option tag(Key), or from default_tag(Tag).
json_read_dict(Stream, Dict) :-
    json_read_dict(Stream, Dict, []).

json_read_dict(Stream, Dict, Options) :-
    form(dict, Options, Form),
    '$read_json'(Stream, Form, Dict).

%!  json_write(+Stream, +Term) is det.
%!  json_write(+Stream, +Term, +Options) is det.
%!  json_write_dict(+Stream, +Dict) is det.
%!  json_write_dict(+Stream, +Dict, +Options) is det.
%   Writes what json_read/3 or json_read_dict/3 would read. Further options are width(Columns),
%   with 0 for one line, step(Columns), tab(Columns) and serialize_unknown(Bool).
json_write(Stream, Term) :-
    json_write(Stream, Term, []).

json_write(Stream, Term, Options) :-
    form(term, Options, Form),
    '$write_json'(Stream, Form, Term).

json_write_dict(Stream, Dict) :-
    json_write_dict(Stream, Dict, []).

json_write_dict(Stream, Dict, Options) :-
    form(dict, Options, Form),
    '$write_json'(Stream, Form, Dict).

%!  atom_json_term(?Text, ?Term, +Options) is det.
%!  atom_json_dict(?Text, ?Dict, +Options) is det.
%   Reads Text, or makes it: an atom, unless Options has as(string), as(codes) or as(chars).
atom_json_term(Text, Term, Options) :-
    convert(term, Text, Term, Options).

atom_json_dict(Text, Dict, Options) :-
    convert(dict, Text, Dict, Options).

convert(Objects, Text, Term, Options) :-
    form(Objects, Options, Form),
    (   var(Text)
    ->  option(as(Type), Options, atom),
        must_be(oneof([atom, string, codes, chars]), Type),
        Sink =.. [Type, Text],
        with_output_to(Sink, ( current_output(Stream), '$write_json'(Stream, Form, Term) ))
    ;   setup_call_cleanup(open_string(Text, Stream), '$read_json'(Stream, Form, Term),
                           close(Stream))
    ).

%!  is_json_term(@Term) is semidet.
%!  is_json_term(@Term, +Options) is semidet.
%   json_write/3 can write Term.
is_json_term(Term) :-
    is_json_term(Term, []).

is_json_term(Term, Options) :-
    form(term, Options, Form),
    catch('$json_tree'(Form, Term, _), error(_, _), fail).

form(Objects, Options, form(Objects, Strings, Constants, Options)) :-
    ( Objects == term -> Usual = atom ; Usual = string ),
    option(value_string_as(Strings), Options, Usual),
    must_be(oneof([atom, string]), Strings),
    maplist(constant(Objects, Options), [null, true, false], Constants).

constant(Objects, Options, Name, Name-Term) :-
    ( Objects == term -> Usual = @(Name) ; Usual = Name ),
    Option =.. [Name, Term],
    option(Option, Options, Usual).
