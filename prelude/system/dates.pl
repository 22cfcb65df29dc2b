% dates.pl: the clock and the Gregorian calendar.
%
% A stamp counts the seconds since 1970 began. A date is date(Year, Month, Day) or
% date(Year, Month, Day, Hour, Minute, Second, Offset, Zone, Summer), where Offset is in seconds
% west of Greenwich. The machine's time zone is not known, so local time is UTC.
:- module(dates,
          [ get_time/1, stamp_date_time/3, date_time_stamp/2, date_time_value/3, day_of_the_week/2,
            day_of_the_year/2, date/1, format_time/3, format_time/4
          ]).

%!  get_time(-Seconds) is det.
%   Seconds is the time since 1970, as a float.
get_time(Seconds) :-
    '$statistics'(now, Seconds).

%!  date(-Today) is det.
%   Today is date(Year, Month, Day).
date(Today) :-
    get_time(Now),
    stamp_date_time(Now, Date, local),
    date_time_value(date, Date, Today).

%!  stamp_date_time(+Stamp, -Date, +Zone) is det.
%   Date is date(Year, Month, Day, Hour, Minute, Second, Offset, Name, Summer) at the time Stamp.
%   Zone is 'UTC', local, which means the same, or an Offset in seconds west of Greenwich.
stamp_date_time(Stamp, Date, Zone) :-
    must_be(number, Stamp),
    must_be(nonvar, Zone),
    ( zone(Zone, Offset, Name, Summer) -> true ; domain_error(timezone, Zone) ),
    ( integer(Stamp) -> Whole = Stamp ; Whole is floor(Stamp) ),
    Local is Whole - Offset,
    Days is Local div 86400,
    calendar_day(Days, Year, Month, Day),
    Hour is Local mod 86400 // 3600,
    Minute is Local mod 3600 // 60,
    Second is float(Local mod 60 + (Stamp - Whole)),
    Date = date(Year, Month, Day, Hour, Minute, Second, Offset, Name, Summer).

zone('UTC', 0, 'UTC', -).
zone(local, 0, 'UTC', false).
zone(Offset, Offset, -, -) :- integer(Offset).

%!  date_time_stamp(+Date, -Stamp) is det.
%   The reverse of stamp_date_time/3. A field may overflow: the 32nd of January is in February.
date_time_stamp(Date, Stamp) :-
    must_be(nonvar, Date),
    (   Date = date(Year, Month, Day)
    ->  date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Stamp)
    ;   Date = date(Year, Month, Day, Hour, Minute, Second, Offset, _, _)
    ->  ( var(Offset) -> Offset = 0 ; true ),
        maplist(must_be(integer), [Year, Month, Day, Hour, Minute, Offset]),
        must_be(number, Second),
        day_number(Year, Month, Day, Days),
        Stamp is float(Days * 86400 + Hour * 3600 + Minute * 60 + Second + Offset)
    ;   type_error(time, Date)
    ).

% Days since 1970. Years are counted from March, which puts the leap day last.
day_number(Year, Month, Day, Days) :-
    Years is Year + (Month - 3) div 12,
    Months is (Month - 3) mod 12,
    LeapDays is Years div 4 - Years div 100 + Years div 400,
    Days is 365 * Years + LeapDays + (153 * Months + 2) // 5 + Day - 719469.

% The reverse: counts months back from a guess that is a little late. 400 years have 146,097 days.
calendar_day(Days, Year, Month, Day) :-
    Late is Days * 4800 div 146097 + 1,
    between(0, 3, Back),
    Year is 1970 + (Late - Back) div 12,
    Month is 1 + (Late - Back) mod 12,
    day_number(Year, Month, 0, Before),
    Day is Days - Before,
    Day > 0,
    !.

%!  date_time_value(?Key, +Date, ?Value) is nondet.
%   Value is the year, month, day, hour, minute, second, utc_offset, time_zone, date or time of a
%   Date from stamp_date_time/3.
date_time_value(Key, date(Year, Month, Day, Hour, Minute, Second, Offset, Zone, _), Value) :-
    Fields = [ year-Year, month-Month, day-Day, hour-Hour, minute-Minute, second-Second,
               utc_offset-Offset, time_zone-Zone, date-date(Year, Month, Day),
               time-time(Hour, Minute, Second) ],
    ( var(Key) -> member(Key-Value, Fields) ; memberchk(Key-Value, Fields) ),
    Value \== (-).

%!  day_of_the_week(+Date, -Weekday) is det.
%   Weekday counts from 1 for Monday to 7 for Sunday. Date is date(Year, Month, Day).
day_of_the_week(Date, Weekday) :-
    date_time_stamp(Date, Stamp),
    Weekday is (floor(Stamp) div 86400 + 3) mod 7 + 1.

%!  day_of_the_year(+Date, -Number) is det.
%   Number counts from 1 for the first of January. Date is date(Year, Month, Day).
day_of_the_year(date(Year, Month, Day), Number) :-
    day_number(Year, Month, Day, Today),
    day_number(Year, 1, 0, Before),
    Number is Today - Before.

%!  format_time(+Output, +Template, +Time) is det.
%!  format_time(+Output, +Template, +Time, +Locale) is det.
%   Writes a stamp or a date as C's strftime does, for % and one of
%   aAbBcCdDeFgGhHIjklmMnpPrRsStTuUVwWxXyYzZ+%. %f is the microseconds, and %3f three digits of
%   the fraction. Output is as for format/3, and the only Locale is posix.
%       ?- format_time(atom(Text), '%A %F %T', 0).
%       Text = 'Thursday 1970-01-01 00:00:00'.
format_time(Output, Template, Time) :-
    ( number(Time) -> Stamp = Time ; date_time_stamp(Time, Stamp) ),
    ( date_time_value(utc_offset, Time, Offset) -> true ; Offset = 0 ),
    stamp_date_time(Stamp, Date, Offset),
    with_output_to(string(Text), write_time(Template, Date)),
    format(Output, '~s', [Text]).

format_time(Output, Template, Time, Locale) :-
    must_be(oneof([posix]), Locale),
    format_time(Output, Template, Time).

write_time(Template, Date) :-
    text_to_string(Template, String),
    string_chars(String, Characters),
    write_characters(Characters, Date).

write_characters([], _).
write_characters([Character|Characters], Date) :-
    (   Character \== '%'
    ->  put_char(Character),
        Rest = Characters
    ;   Characters = [Letter|Rest],
        write_field(Letter, Date)
    ->  true
    ;   Characters = [Digit, f|Rest],
        atom_number(Digit, Places)
    ->  write_fraction(Places, Date)
    ;   ( Characters = [Letter|_] -> atom_concat('%', Letter, Unknown) ; Unknown = '%' ),
        throw(error(existence_error(format, Unknown),
                    context(format_time/3, 'help(format_time) lists those that Hornlet has')))
    ),
    write_characters(Rest, Date).

write_field(Letter, Date) :-
    (   shorthand(Letter, Template)
    ->  write_time(Template, Date)
    ;   number_field(Letter, Date, Expression, Width)
    ->  Number is Expression,
        format('~|~`0t~d~*+', [Number, Width])
    ;   text_field(Letter, Date, Text),
        write(Text)
    ).

write_fraction(Places, Date) :-
    arg(6, Date, Second),
    Fraction is min(round(float_fractional_part(Second) * 10^Places), 10^Places - 1),
    format('~|~`0t~d~*+', [Fraction, Places]).

shorthand(+, '%c').
shorthand(c, '%a %b %e %T %Y').
shorthand(f, '%6f').
shorthand(h, '%b').
shorthand(n, '\n').
shorthand(t, '\t').
shorthand('D', '%m/%d/%y').
shorthand('F', '%Y-%m-%d').
shorthand(r, '%I:%M:%S %p').
shorthand('R', '%H:%M').
shorthand('T', '%H:%M:%S').
shorthand(x, '%D').
shorthand('X', '%T').

number_field('Y', Date, Year, 1) :- arg(1, Date, Year).
number_field(y, Date, Year mod 100, 2) :- arg(1, Date, Year).
number_field(m, Date, Month, 2) :- arg(2, Date, Month).
number_field(d, Date, Day, 2) :- arg(3, Date, Day).
number_field('H', Date, Hour, 2) :- arg(4, Date, Hour).
number_field('I', Date, (Hour - 1) mod 12 + 1, 2) :- arg(4, Date, Hour).
number_field('M', Date, Minute, 2) :- arg(5, Date, Minute).
number_field('S', Date, floor(Second), 2) :- arg(6, Date, Second).
number_field(s, Date, floor(Stamp), 1) :- date_time_stamp(Date, Stamp).
number_field(u, Date, Weekday, 1) :-
    date_time_value(date, Date, Day),
    day_of_the_week(Day, Weekday).
number_field(w, Date, Weekday mod 7, 1) :- number_field(u, Date, Weekday, _).
number_field('U', Date, (Day + 6 - Weekday mod 7) // 7, 2) :- year_and_week_day(Date, Day, Weekday).
number_field('W', Date, (Day + 7 - Weekday) // 7, 2) :- year_and_week_day(Date, Day, Weekday).
number_field(j, Date, Number, 3) :-
    date_time_value(date, Date, Day),
    day_of_the_year(Day, Number).
number_field('C', Date, Year div 100, 2) :- arg(1, Date, Year).
number_field('G', Date, Year, 1) :- thursday(Date, date(Year, _, _)).
number_field(g, Date, Year mod 100, 2) :- thursday(Date, date(Year, _, _)).
number_field('V', Date, (Number + 6) // 7, 2) :-
    thursday(Date, Day),
    day_of_the_year(Day, Number).

% In ISO 8601, a week belongs to the year of its Thursday.
thursday(Date, date(Year, Month, Day)) :-
    number_field(u, Date, Weekday, _),
    date_time_stamp(Date, Stamp),
    arg(7, Date, Offset),
    Days is (floor(Stamp) - Offset) div 86400 + 4 - Weekday,
    calendar_day(Days, Year, Month, Day).

year_and_week_day(Date, Day, Weekday) :-
    number_field(j, Date, Day, _),
    number_field(u, Date, Weekday, _).

text_field('%', _, '%').
text_field(a, Date, Short) :- text_field('A', Date, Name), sub_atom(Name, 0, 3, _, Short).
text_field(b, Date, Short) :- text_field('B', Date, Name), sub_atom(Name, 0, 3, _, Short).
text_field('A', Date, Name) :-
    number_field(u, Date, Weekday, _),
    nth1(Weekday, ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'],
         Name).
text_field('B', Date, Name) :-
    arg(2, Date, Month),
    nth1(Month, [ 'January', 'February', 'March', 'April', 'May', 'June', 'July', 'August',
                  'September', 'October', 'November', 'December' ], Name).
text_field(Letter, Date, Text) :-
    memberchk(Letter-WithZero, [e-d, k-'H', l-'I']),
    number_field(WithZero, Date, Expression, _),
    Number is Expression,
    format(atom(Text), '~t~d~2|', [Number]).
text_field(p, Date, Half) :- arg(4, Date, Hour), ( Hour < 12 -> Half = 'AM' ; Half = 'PM' ).
text_field('P', Date, Half) :- text_field(p, Date, Upper), downcase_atom(Upper, Half).
text_field('Z', Date, Name) :- ( arg(7, Date, 0) -> Name = 'UTC' ; text_field(z, Date, Name) ).
text_field(z, Date, Text) :-
    arg(7, Date, West),
    ( West > 0 -> Sign = (-) ; Sign = (+) ),
    Digits is abs(West) // 3600 * 100 + abs(West) // 60 mod 60,
    format(atom(Text), '~w~`0t~d~5|', [Sign, Digits]).
