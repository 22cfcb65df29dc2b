% load_hooks.pl: where the tools, which lie above the loader, join in its work.
:- module(load_hooks, [text_read/1, term_read/3, permitted_part/2, query_runner/2, after_make/1]).
:- import_only.

:- multifile
    text_read/1,        % Text: of a file that is about to be loaded
    term_read/3,        % Term, Module, Place: before it is expanded
    permitted_part/2,   % Directive, Goal: what to run of it, if not all
    after_make/1,       % Files: those that make/0 has loaded again
    query_runner/2.     % Module:Query, Goal: what to call in its place
