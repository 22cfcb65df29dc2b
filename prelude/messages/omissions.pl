% omissions.pl: the parts of SWI-Prolog that Hornlet leaves out, so that a message can say so.
:- module(omissions, [omission_help/2]).
:- import_only.

% omission_help(+Wanted, -Help): Wanted is predicate(Name), function(Name) or library(Path).
omission_help(Wanted, "Hornlet has no ~w"-[Feature]) :-
    ground(Wanted),
    (   Wanted = library(Folder/_)
    ->  omission_help(library(Folder), _-[Feature])
    ;   Wanted =.. [Kind, Name],
        omitted(Feature, Kind, Names),
        memberchk(Name, Names)
    ->  true
    ).

omitted("threads", predicate, [thread_create, thread_join, thread_self, thread_send_message,
                               message_queue_create, mutex_create, with_mutex, first_solution,
                               concurrent, concurrent_maplist, concurrent_forall]).
omitted("threads", library, [thread, thread_pool]).
omitted("engines", predicate, [engine_create, engine_next]).
omitted("dicts", predicate, [get_dict, put_dict, dict_pairs, dict_create, is_dict]).
omitted("dicts", library, [dicts]).
omitted("rational numbers", function, [rdiv, rational, rationalize, numerator, denominator]).
omitted("way to run other programs", predicate, [shell, process_create]).
omitted("way to run other programs", library, [process, shell, unix]).
omitted("regular expressions", predicate, [re_match, re_matchsub, re_replace, re_split]).
omitted("regular expressions", library, [pcre]).
omitted("networking", library, [http, socket, url, uri]).
omitted("graphics", predicate, [guitracer, gtrace]).
omitted("graphics", library, [pce]).
omitted("constraint handling rules", library, [chr]).
omitted("constraints but those of library(clpfd)", library, [clpb, clpq, clpr, simplex]).
