% clauses.pl: loads the input as a program, and asks each of its predicates for a few answers.
:- module(fuzz, [fuzz/0]).

fuzz :-
    consult(:(user, 'input.pl')),
    absolute_file_name('input.pl', File),
    forall(source_file(:(user, Head), File), try(Head)).

try(Goal) :-
    catch(call_with_inference_limit(forall(limit(4, :(user, Goal)), show(Goal)), 5000, _),
          Ball, print_message(error, Ball)).

% Collecting while the goal's choice points are live tests what the compiler says of its frames.
show(Goal) :-
    garbage_collect,
    write_term(Goal, [quoted(true), max_depth(8)]).
