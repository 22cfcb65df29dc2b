% reader.pl: reads the input in two encodings, checks that each term is written so that it reads
% back the same, and then loads the input for its diagnostics.
:- module(fuzz, [fuzz/0]).

fuzz :-
    size_file('input.pl', Size),
    Choice is Size mod 5,
    nth0(Choice, [iso_latin_1, octet, ascii, utf16be, utf16le], Other),
    read_all(utf8),
    read_all(Other),
    setup_call_cleanup(assertz(:(user, term_expansion(_, []))),
                       consult(:(user, 'input.pl')),
                       retractall(:(user, term_expansion(_, _)))).

read_all(Encoding) :-
    open('input.pl', read, Stream, [encoding(Encoding)]),
    repeat,
    catch(read_term(Stream, Term, [variable_names(_), singletons(_)]), error(_, _), fail),
    (   Term == end_of_file
    ->  !,
        close(Stream)
    ;   member(Options, [[], [ignore_ops(true)], [spacing(next_argument)]]),
        \+ reads_back(Term, Options),
        print_message(error, format('~k does not read back with ~q', [Term, Options])),
        halt(113)
    ).

reads_back(Term, Options) :-
    format(atom(Text), '~W .', [Term, [quoted(true)|Options]]),
    open_string(Text, Stream),
    catch(read(Stream, Copy), error(syntax_error(_), _), fail),
    close(Stream),
    =@=(Copy, Term).
