% pasted_text.pl: files that are not programs, and what gets pasted along with a program.
%
% Before a file is read, each kind of stray text in it is reported once and blanked out, so that the
% rest loads with its lines and columns unchanged. pasted_lines.pl recognises the stray text.
% Every change waits for cannot_load/2, so a program that is right as it stands stays as it is.
:- module(pasted_text, [program_text/4, other_document/4, warn_of_skipped_line/2]).
:- import_only.

:- use_module(pasted_lines).
:- use_module(readable).
:- use_module(sources).

% program_text(+File, +Module, +Saved, -Text): Text is the Prolog in Saved, the contents of File.
program_text(File, Module, Saved, Text) :-
    (   other_document(Saved, Module, What, Advice)
    ->  shown_file_name(File, Name),
        report(none, "~w is ~w, not a Prolog program: ~w"-[code(Name), What, Advice], []),
        Text = ''
    ;   without_padding(Saved, Shorter),
        cannot_load(Saved, Module)
    ->  program_text(File, Module, Shorter, Text)
    ;   '$odd_lines'(Saved, [_|_]),
        page(Saved, Module, Page),
        foldl(remove(File), [colours, line_numbers, markdown, transcript, prompt],
              Saved-Page, Cleaned-CleanedPage),
        Cleaned \== Saved
    ->  remove(File, prose, Cleaned-CleanedPage, Text-_)
    ;   Text = Saved
    ).

% DOS ended a text file with Ctrl-Z, and some programs fill its last block with those or with NULs.
without_padding(Saved, Shorter) :-
    atom_length(Saved, Length),
    padding_start(Saved, Length, none, Start),
    sub_atom(Saved, 0, Start, _, Shorter).

padding_start(Text, End, Found, Start) :-
    (   End > 0,
        string_code(End, Text, Code),
        memberchk(Code, [0, 0x1A, 0'\n])
    ->  Before is End - 1,
        ( Code == 0'\n -> Earliest = Found ; Earliest = Before ),
        padding_start(Text, Before, Earliest, Start)
    ;   End > 0,
        integer(Found),
        Start = Found
    ).

report(Place, Text, Remarks) :-
    '$report'(error, Place, '$message'(worded(Text, Remarks))).

% For a text that starts with #. The first line of a script needs no warning.
warn_of_skipped_line(File, Text) :-
    (   sub_atom(Text, 0, _, _, '#!')
    ->  true
    ;   '$report'(warning, place(File, 1, 0, 1),
                  '$message'(worded("this first line was skipped, because it starts with `#`",
                                    [help("in Prolog, a comment starts with `%`")])))
    ).

% Other kinds of file.

% other_document(+Text, +Module, -What, -Advice): Text is What, and no program for Module.
other_document(Text, Module, What, Advice) :-
    ( without_padding(Text, Shorter) -> document(Shorter, Kind) ; document(Text, Kind) ),
    cannot_load(Text, Module),
    document_text(Kind, What, Advice).

document(Text, Kind) :-
    string_length(Text, Length),
    Size is min(Length, 512),
    sub_string(Text, 0, Size, _, Opening),
    split_string(Opening, "", " \t\n", [Start]),
    once(opens(Start, Kind)).

opens(Start, Kind) :-
    signature(Signature, Kind),
    string_concat(Signature, _, Start).
opens(Start, html) :-
    string_codes(Start, [0'<, Code|_]),
    ( code_type(Code, alpha) ; memberchk(Code, `!?`) ).
opens(Start, binary) :-
    string_codes(Start, Codes),
    include(is_control_code, Codes, Controls),
    length(Controls, Count),
    Count >= 8,
    string_length(Start, Length),
    Count * 20 > Length.

is_control_code(Code) :-
    Code < 0'\s,
    \+ memberchk(Code, `\t\n\v\f\r\e`).

signature("%PDF-", pdf).
signature("{\\rtf", rtf).
signature("PK\3\\4\", zip).
signature("\xD0\\xCF\\x11\", word).
signature("{\n \"cells\": [", notebook).
signature("{\n  \"nbformat\":", notebook).
signature("version https://git-lfs.", pointer).
signature("#!/usr/bin/perl", perl).
signature("#!/usr/bin/env perl", perl).

document_text(pdf, "a PDF document", "copy the code into a plain text file").
document_text(rtf, "a rich text (RTF) document", "save it as plain text").
document_text(word, "a Word document", "save it as plain text").
document_text(zip, "a Word document or a ZIP archive", "save it as plain text, or unpack it").
document_text(html, "a web page (HTML or XML)", "copy the code into a plain text file").
document_text(notebook, "a Jupyter notebook", "copy the code into a plain text file").
document_text(pointer, "a pointer of Git LFS", "fetch the file with `git lfs pull`").
document_text(perl, "a Perl script", "run it with `perl`").
document_text(binary, "a binary file", "a program must be saved as plain text").

% Stray text.

page(Text, Module, page(Lines, Odd, Module)) :-
    '$odd_lines'(Text, Odd),
    split_string(Text, "\n", "", List),
    compound_name_arguments(Lines, lines, List).

remove(File, Kind, Text-Page, Result) :-
    findall(Number-Width, stray(Kind, Page, Number, Width), Found),
    sort(1, @<, Found, Strays),
    Page = page(Lines, _, Module),
    (   ( Strays == [] ; \+ cannot_load(Text, Module) )
    ->  Result = Text-Page
    ;   compound_name_arguments(Lines, _, List),
        report_strays(Kind, Strays, File, Text, List),
        (   Kind == colours
        ->  maplist(without_colours, List, Kept)
        ;   blank_out(List, 1, Strays, Kept)
        ),
        atomic_list_concat(Kept, '\n', Cleaned),
        page(Cleaned, Module, CleanedPage),
        Result = Cleaned-CleanedPage
    ).

% blank_out(+Lines, +Number, +Strays, -Kept): a stray is Number-Width, the start of a line.
blank_out(Lines, _, [], Lines) :-
    !.
blank_out([Line|Lines], Number, Strays, [Kept|Rest]) :-
    (   Strays = [Number-Width|Later]
    ->  sub_string(Line, Width, _, 0, Code),
        format(string(Kept), "~*c~w", [Width, 0'\s, Code])
    ;   Kept = Line,
        Later = Strays
    ),
    Next is Number + 1,
    blank_out(Lines, Next, Later, Rest).

report_strays(Kind, Strays, File, Text, Lines) :-
    shown_stray(Kind, Strays, Lines, Number-Width),
    Preceding is Number - 1,
    length(Before, Preceding),
    append(Before, _, Lines),
    foldl(add_line_length, Before, 0, From),
    To is From + Width,
    wording(Kind, Headline, Helps),
    pairs_keys(Strays, Numbers),
    extent(Numbers, Notes),
    append(Notes, Helps, Remarks),
    keep_source(File, Text),
    report(place(File, Number, From, To), Headline, Remarks).

% A fence says more than the sentence before it.
shown_stray(markdown, Strays, Lines, Number-Width) :-
    member(Number-Width, Strays),
    nth1(Number, Lines, Line),
    fence(Line, _),
    !.
shown_stray(_, [First|_], _, First).

add_line_length(Line, Before, After) :-
    string_length(Line, Length),
    After is Before + Length + 1.

extent([_], []) :-
    !.
extent([_|Others], [note("there is more of it, as far as line ~w"-[Last])]) :-
    last(Others, Last).

wording(colours, "a terminal's colour codes were saved along with the program",
        [help("copy the code from the screen, or save it again with colours turned off")]).
wording(line_numbers, "line numbers were pasted along with the program",
        [help("delete the numbers, or copy the code again without them")]).
wording(markdown, "this is a Markdown fence, which marks code in a document or a chat",
        [help("keep only the code between the fences")]).
wording(transcript, "this query was pasted from a transcript of the `?-` prompt",
        [help("delete the query and its answers, or put them between `/*` and `*/`"),
         help("to ask the query, load the file and then type it at the prompt")]).
wording(prompt, "the prompt `?-` makes this a query, but it looks like a fact or a rule",
        [help("delete the `?-`: in a file, facts and rules have nothing before them")]).
wording(prose, "this is ordinary text, not Prolog",
        [help("delete it, or start the line with `%` to make it a comment")]).
