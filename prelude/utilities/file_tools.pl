% file_tools.pl: walking folders, links, permissions and temporary files.
:- module(file_tools, [directory_member/3, read_link/3, chmod/2, tmp_file_stream/3]).
:- library(file_tools).

%!  directory_member(+Folder, -Path, +Options) is nondet.
%   Path is in Folder. The options are recursive(Bool), follow_links(Bool), hidden(Bool),
%   extensions(List), file_type(Type), access(Mode), matches(Pattern), exclude(Pattern),
%   exclude_directory(Pattern), and file_errors(How): fail, warning or error.
directory_member(Folder, Path, Options) :-
    must_be(list, Options),
    member_below(Folder, [], Options, Path).

% Above holds the folders on the way here, so that a link back to one of them is not followed.
member_below(Folder, Above, Options, Path) :-
    catch(directory_files(Folder, Unsorted), error(Formal, Context),
          unreadable(error(Formal, Context), Options)),
    '$canonical_path'(Folder, Canonical),
    \+ memberchk(Canonical, Above),
    sort(Unsorted, Names),
    member(Name, Names),
    \+ memberchk(Name, ['.', '..']),
    \+ ( option(hidden(false), Options), sub_atom(Name, 0, _, _, '.') ),
    directory_file_path(Folder, Name, Entry),
    (   \+ unwanted(Name, Entry, Options),
        Path = Entry
    ;   option(recursive(true), Options),
        exists_directory(Entry),
        \+ ( option(exclude_directory(Pattern), Options), wildcard_match(Pattern, Name) ),
        \+ ( option(follow_links(false), Options), '$link_text'(Entry, _) ),
        member_below(Entry, [Canonical|Above], Options, Path)
    ).

unreadable(Error, Options) :-
    option(file_errors(How), Options, warning),
    (   ( How == error ; Error = error(instantiation_error, _) )
    ->  throw(Error)
    ;   How == warning,
        print_message(warning, Error),
        fail
    ).

unwanted(Name, Entry, Options) :-
    (   option(matches(Pattern), Options), \+ wildcard_match(Pattern, Name)
    ;   option(exclude(Pattern), Options), wildcard_match(Pattern, Name)
    ;   option(extensions(Extensions), Options), \+ has_extension(Name, Extensions)
    ;   option(file_type(Type), Options), \+ has_type(Type, Entry)
    ;   option(access(Mode), Options), \+ access_file(Entry, Mode)
    ).

has_extension(Name, Extensions) :-
    file_name_extension(_, Extension, Name),
    memberchk(Extension, Extensions).

has_type(Type, Entry) :-
    (   Type == directory
    ->  exists_directory(Entry)
    ;   \+ exists_directory(Entry),
        ( memberchk(Type, [prolog, source]) -> has_extension(Entry, [pl, prolog]) ; true )
    ).

%!  read_link(+Path, -Text, -Target) is semidet.
%   Path is a symbolic link that holds Text. Following at most 20 links leads to Target.
read_link(Path, Text, Target) :-
    '$link_text'(Path, Text),
    link_target(Path, 20, Target).

link_target(Path, Allowed, Target) :-
    (   '$link_text'(Path, Text)
    ->  succ(Fewer, Allowed),
        file_directory_name(Path, Folder),
        directory_file_path(Folder, Text, Next),
        link_target(Next, Fewer, Target)
    ;   Target = Path
    ).

%!  chmod(+Path, +Mode) is det.
%   Sets a file's permissions to Mode, or adds +Mode, or takes away -Mode. A mode is an integer,
%   suid, sgid, svtx, an atom such as ugor or uwx, or Mode+Mode.
chmod(Path, Change) :-
    must_be(nonvar, Change),
    (   Change = +Mode
    ->  mode_bits(Mode, Set), Cleared = 0
    ;   Change = -Mode
    ->  mode_bits(Mode, Cleared), Set = 0
    ;   mode_bits(Change, Set), Cleared = 0o7777
    ),
    '$change_mode'(Path, Cleared, Set).

mode_bits(Mode, Bits) :-
    must_be(nonvar, Mode),
    (   integer(Mode), between(0, 0o7777, Mode)
    ->  Bits = Mode
    ;   Mode = First + Second
    ->  mode_bits(First, Some), mode_bits(Second, More), Bits is Some \/ More
    ;   memberchk(Mode-Special, [suid-0o4000, sgid-0o2000, svtx-0o1000])
    ->  Bits = Special
    ;   atom(Mode),
        atom_chars(Mode, Letters),
        phrase(( letters([u-0o100, g-0o10, o-1], Who), letters([r-4, w-2, x-1], What) ), Letters)
    ->  ( Who =:= 0 -> Bits is 0o111 * What ; Bits is Who * What )
    ;   domain_error(posix_file_mode, Mode)
    ).

letters(Values, Bits) -->
    (   [Letter], { memberchk(Letter-Value, Values) }
    ->  letters(Values, Others), { Bits is Value \/ Others }
    ;   { Bits = 0 }
    ).

%!  tmp_file_stream(+Encoding, -Path, -Stream) is det.
%!  tmp_file_stream(-Path, -Stream, +Options) is det.
%   Stream writes a new temporary file that only this user can read. The options are
%   encoding(Encoding), which may be binary, and extension(Extension). The program must delete it.
tmp_file_stream(First, Second, Third) :-
    (   nonvar(First)
    ->  temporary_stream(Second, Third, [encoding(First)])
    ;   temporary_stream(First, Second, Third)
    ).

temporary_stream(Path, Stream, Options) :-
    must_be(list, Options),
    option(encoding(Encoding), Options, utf8),
    option(extension(Extension), Options, ''),
    ( Encoding == binary -> Setting = type(binary) ; Setting = encoding(Encoding) ),
    tmp_file(stream, Base),
    file_name_extension(Base, Extension, Path),
    '$make_private_file'(Path),
    catch(open(Path, write, Stream, [Setting]), Ball, ( delete_file(Path), throw(Ball) )).
