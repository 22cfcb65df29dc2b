% stream_properties.pl: asking what a stream is like, and how far it has come.
:- module(stream_properties,
          [ stream_property/2, stream_position_data/3, line_count/2, line_position/2,
            character_count/2, '$on_terminal'/0
          ]).

%!  line_count(+Stream, -Line) is det.
%   Stream has reached this line, counting from 1.
line_count(Stream, Line) :-
    stream_place(Stream, '$stream_position'(_, Line, _, _)).

%!  line_position(+Stream, -Column) is det.
%   Stream has reached this column, counting from 0.
line_position(Stream, Column) :-
    stream_place(Stream, '$stream_position'(_, _, Column, _)).

%!  character_count(+Stream, -Count) is det.
%   Count characters have passed through Stream.
character_count(Stream, Count) :-
    stream_place(Stream, '$stream_position'(Count, _, _, _)).

stream_place(Stream, Position) :-
    '$stream_properties'(Stream, Properties),
    memberchk(position(Position), Properties).

%!  stream_property(?Stream, ?Property) is nondet.
%   An open Stream has this Property: file_name(File), mode(Mode), input, output, alias(Name),
%   position(Position), end_of_stream(Where), eof_action(Action), reposition(Bool), type(Type),
%   buffer(Kind), encoding(Name), newline(Kind), bom(true) or tty(true).
stream_property(Stream, Property) :-
    (   '$strict'
    ->  check_property_query(Stream, Property)
    ;   true
    ),
    (   var(Stream)
    ->  '$streams'(Streams)
    ;   Streams = [Stream]
    ),
    % Listing the answers first leaves no choice point after the last, and lets the caller close
    % streams on the way.
    findall(Stream-Property,
            ( member(Stream, Streams),
              '$stream_properties'(Stream, Properties),
              member(Property, Properties)
            ),
            Answers),
    member(Stream-Property, Answers).

check_property_query(Stream, Property) :-
    (   nonvar(Stream),
        \+ ( compound(Stream), is_stream(Stream) )
    ->  throw(error(domain_error(stream, Stream), context(system:stream_property/2, _)))
    ;   \+ property(Property)
    ->  throw(error(domain_error(stream_property, Property), context(system:stream_property/2, _)))
    ;   true
    ).

property(Property) :-
    memberchk(Property, [ input, output, file_name(_), mode(_), alias(_), position(_),
                          end_of_stream(_), eof_action(_), reposition(_), type(_), buffer(_),
                          encoding(_), newline(_), bom(_), tty(_) ]).

%!  stream_position_data(?Field, +Position, -Value) is nondet.
%   Value is the char_count, line_count, line_position or byte_count of a stream's Position.
stream_position_data(char_count,    '$stream_position'(Count, _, _, _), Count).
stream_position_data(line_count,    '$stream_position'(_, Line, _, _), Line).
stream_position_data(line_position, '$stream_position'(_, _, Column, _), Column).
stream_position_data(byte_count,    '$stream_position'(_, _, _, Count), Count).

'$on_terminal' :-
    '$stream_properties'(user_input, Properties),
    memberchk(tty(true), Properties).
