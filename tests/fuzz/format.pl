% format.pl: the input's first line is a template for format/2, and the rest is its arguments.
:- module(fuzz, [fuzz/0]).

fuzz :-
    open('input.pl', read, Stream),
    read_line_to_codes(Stream, Template),
    catch(read(Stream, Arguments), error(_, _), Arguments = [1, 2.5, a, "b", f(_)]),
    close(Stream),
    forall(member(Goal, [format(Template, Arguments), format(atom(_), Template, Arguments)]),
           catch(ignore(Goal), Ball, print_message(error, Ball))).
