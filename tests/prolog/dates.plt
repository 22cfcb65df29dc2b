:- use_module(library(date)).

:- begin_tests(dates).

test(a_stamp_is_a_date, Date == date(2001, 9, 9, 1, 46, 40.25, 0, 'UTC', -)) :-
    stamp_date_time(1000000000.25, Date, 'UTC').
test(a_stamp_may_be_negative, Date == date(1969, 12, 31, 23, 59, 58.5, 0, -, -)) :-
    stamp_date_time(-1.5, Date, 0).
test(an_offset_counts_westwards, Time == time(1, 0, 0.0)) :-
    stamp_date_time(0, Date, -3600),
    date_time_value(time, Date, Time).
test(a_zone_must_be_known, error(domain_error(timezone, mars))) :- stamp_date_time(0, _, mars).
test(fields_overflow, Stamp == 983923200.0) :-
    date_time_stamp(date(2000, 14, 35, 0, 0, 0, 0, -, -), Stamp).
test(a_date_must_be_one, error(type_error(time, today))) :- date_time_stamp(today, _).
test(centuries_leap_every_400_years, all(Year == [2000, 2024])) :-
    member(Year, [1900, 2000, 2023, 2024]),
    date_time_stamp(date(Year, 2, 29), Stamp),
    stamp_date_time(Stamp, date(Year, 2, 29, _, _, _, _, _, _), 0).
test(a_month_begins_and_ends_where_it_should) :-
    forall(( between(1600, 2000, Year), between(1, 12, Month) ),
           (   date_time_stamp(date(Year, Month, 1), Stamp),
               stamp_date_time(Stamp, date(Year, Month, 1, 0, 0, _, _, _, _), 0),
               Before is Stamp - 1,
               stamp_date_time(Before, date(_, _, Last, 23, 59, _, _, _, _), 0),
               between(28, 31, Last)
           )).
test(today_is_within_a_day_of_now) :-
    date(Today),
    get_time(Now),
    date_time_stamp(Today, Midnight),
    Now >= Midnight,
    Now < Midnight + 86400 + 60.
test(a_day_has_a_weekday, Weekday == 4) :- day_of_the_week(date(2024, 2, 29), Weekday).
test(a_stamp_is_written,
     Text == 'Sun Sep  9 01:46:40 2001|Sunday September|09/09/01|01:46|01 AM|252|7|+0000 UTC|%') :-
    format_time(atom(Text), '%c|%A %B|%D|%R|%I %p|%j|%u|%z %Z|%%', 1000000000.25).
test(weeks_begin_on_sunday_or_on_monday, Text == '0 36 36|1 00 01|09/09/01 01:46:40 AM am') :-
    format_time(atom(Sunday), '%w %U %W', 1000000000),
    format_time(atom(Monday), '%w %U %W', date(2024, 1, 1)),
    format_time(atom(Time), '%x %r %P', 1000000000),
    atomic_list_concat([Sunday, Monday, Time], '|', Text).
test(a_date_is_written_in_its_own_zone, Text == "2020-02-03 04:05:06 -0530 1580722506") :-
    format_time(string(Text), "%F %T %z %s", date(2020, 2, 3, 4, 5, 6, 19800, -, -)).
test(an_unknown_letter_is_an_error, error(existence_error(format, '%q'))) :-
    format_time(atom(_), '%q and so on', 0).
test(a_week_belongs_to_the_year_of_its_thursday, all(Text == ['2020-53 20', '2025-01 25'])) :-
    member(Date, [date(2021, 1, 1), date(2024, 12, 30)]),
    format_time(atom(Text), '%G-%V %g', Date).
test(fractions_and_padded_hours, Text == ' 1| 1|250000|250|Sep\t20') :-
    format_time(atom(Text), '%k|%l|%f|%3f|%h%t%C', 1000000000.25, posix).
test(a_leap_day_counts, Number == 61) :- day_of_the_year(date(2020, 3, 1), Number).
test(iso_texts, all(Stamp == [1577923200.0, 1577934240.0, 1577934245.25, 1577939640.0])) :-
    member(Text, ["2020-01-02", '2020-01-02 03:04', '20200102T030405.25Z',
                  '2020-01-02T03:04-0130']),
    parse_time(Text, Stamp).
test(other_texts_are_no_dates, fail) :-
    member(Text, [abc, '2020-13-01', '2020-1-2', '2020-01-02T25:00', '2020-01-02 x']),
    parse_time(Text, _).
test(another_format_is_refused, error(domain_error(time_format, rfc_1123))) :-
    parse_time('Fri, 08 Dec 2006 15:29:44 GMT', rfc_1123, _).

:- end_tests(dates).
