% omissions.pl: the parts of SWI-Prolog that Hornlet leaves out, so that a message can say so.
:- module(omissions, [omission_help/2, omitted_feature/2]).
:- import_only.

% omission_help(+Wanted, -Help): Wanted is predicate(Name), library(Path), or
% common(Name/Arity) for a name that may as well be the program's own.
omission_help(Wanted, "Hornlet has no ~w"-[Feature]) :-
    omitted_feature(Wanted, Feature).

omitted_feature(Wanted, Feature) :-
    ground(Wanted),
    Wanted =.. [Kind, Name],
    (   omitted(Feature, Kind, Names),
        memberchk(Name, Names)
    ->  true
    ;   Kind-Name = library-Folder/_
    ->  omitted_feature(library(Folder), Feature)
    ;   atom(Name),
        omitted(Feature, prefix, Prefixes),
        member(Prefix, Prefixes),
        sub_atom(Name, 0, _, _, Prefix)
    ->  true
    ).

omitted("threads", predicate, [thread_create, thread_join, thread_detach, thread_exit,
                               thread_signal, thread_property, thread_send_message,
                               thread_get_message, thread_peek_message, thread_initialization,
                               mutex_create, mutex_lock, mutex_unlock, first_solution]).
omitted("threads", library, [thread_pool, threadutil]).
omitted("threads", prefix, [message_queue_, thread_pool_]).
omitted("engines", predicate, [engine_create, engine_next]).
omitted("way to run other programs", predicate, [shell, process_create]).
omitted("way to run other programs", library, [process, shell, unix]).
omitted("regular expressions", predicate, [re_match, re_matchsub, re_replace, re_split, re_foldl,
                                           re_compile]).
omitted("regular expressions", library, [pcre, regex]).
omitted("networking", library, [http, socket, ssl, url, pengines, www_browser]).
omitted("networking", predicate, [html_meta, html_resource, html_set_options, print_html,
                                  reply_html_page, reply_json, reply_json_dict, uri_components,
                                  parse_url, www_open_url]).
omitted("networking", prefix, ['http/', http_, tcp_, udp_]).
omitted("RDF", library, [semweb, rdf]).
omitted("RDF", predicate, [rdf]).
omitted("RDF", prefix, ['semweb/', rdf_, rdfs_, sparql_]).
omitted("XML parser", library, [sgml, sgml_write, xpath]).
omitted("XML parser", predicate, [load_xml, load_html, load_structure, xpath]).
omitted("graphics", predicate, [guitracer, gtrace]).
omitted("graphics", library, [pce, tabular, autowin, toolbar, find_file, gui_tracer]).
omitted("graphics", prefix, [pce_]).
omitted("graphics", common, [new/2, send/2, send/3, send/4, send/5, send_list/3, get/3, get/4,
                             free/1]).
