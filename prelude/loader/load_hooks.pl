% load_hooks.pl: where the tools, the grader and CHR, which lie above the loader, join in its work.
:- module(load_hooks,
          [ text_read/1, term_read/3, permitted_part/2, query_runner/2, after_make/1, file_begun/1,
            library_term/3, take_term/4, closing_clause/4, library_imported/1, supervisor/1
          ]).
:- import_only.

:- multifile
    text_read/1,        % Text: of a file that is about to be loaded
    term_read/3,        % Term, Module, Place: before it is expanded
    permitted_part/2,   % Directive, Goal: what to run of it, if not all
    supervisor/1,       % Closure: it is given the arguments of supervised/4, in directives.pl
    library_imported/1, % Module: it may set other_languages/0, which turns on the next four
    file_begun/1,       % File: it is about to be loaded, perhaps again
    library_term/3,     % Term, Module, File: it is in a library's own language, and no clause
    take_term/4,        % Term, Module, File, Place: hands such a term over
    closing_clause/4,   % File, Module, Clause, Place: what the library has made of those terms
    after_make/1,       % Files: those that make/0 has loaded again
    query_runner/2.     % Module:Query, Goal: what to call in its place
