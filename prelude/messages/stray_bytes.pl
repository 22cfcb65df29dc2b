% stray_bytes.pl: the one warning for a file that was read as UTF-8, and is not.
:- module(stray_bytes, ['$warn_of_stray_byte'/3, '$warn_of_stray_byte'/2]).

:- use_module(sources).

% In a program.
'$warn_of_stray_byte'(Line-Offset, File, Text) :-
    keep_source(File, Text),
    End is Offset + 1,
    warn(place(File, Line, Offset, End),
         "this line is not UTF-8, so it was read as Windows-1252").

% In a file of data, as that is closed. Its text has not been kept.
'$warn_of_stray_byte'(File, Line) :-
    shown_file_name(File, Name),
    warn(none, "line ~w of ~w is not UTF-8, so it was read as Windows-1252"-[Line, code(Name)]).

warn(Place, Text) :-
    '$report'(warning, Place, '$message'(worded(Text, [help("save the file as UTF-8")]))).
