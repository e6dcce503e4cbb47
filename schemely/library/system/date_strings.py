"""Dates and times as text, in English whatever the locale."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from schemely.data.errors import SchemeError, bad_range, not_a, wrong_type
from schemely.data.numbers import ratio
from schemely.data.types import FALSE, String, Value
from schemely.library.declare import primitive
from schemely.library.operands import declare_as
from schemely.library.system.dates import (
    EPOCH,
    HOUR,
    DecodedTime,
    Seconds,
    checked_month,
    decoded,
    encoded,
    in_utc,
    is_zone,
    make_decoded_time,
)

_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_ZONES = (
    {"ut": 0, "gmt": 0, "z": 0, "est": 5, "edt": 4, "cst": 6, "cdt": 5}
    | {"mst": 7, "mdt": 6, "pst": 8, "pdt": 7}
    | {letter: -hours for hours, letter in enumerate("abcdefghiklm", 1)}
    | {letter: hours for hours, letter in enumerate("nopqrstuvwxy", 1)}
)


@primitive("month/long-string")
def month_name(month: Value) -> str:
    """The name of a month, from 1 for "January"."""
    return _MONTHS[checked_month(month, "month/long-string") - 1]


@primitive("month/short-string")
def short_month_name(month: Value) -> str:
    """The first three letters of a month's name."""
    return _MONTHS[checked_month(month, "month/short-string") - 1][:3]


def _day_name(day: Value, caller: str) -> str:
    if type(day) is not int:
        raise not_a(day, "a day-of-week integer", caller)
    if not 0 <= day < len(_DAYS):
        raise bad_range(day, caller)
    return _DAYS[day]


@primitive("day-of-week/long-string")
def day_name(day: Value) -> str:
    """The name of a day of the week, from 0 for "Monday"."""
    return _day_name(day, "day-of-week/long-string")


@primitive("day-of-week/short-string")
def short_day_name(day: Value) -> str:
    """The first three letters of the name of a day of the week."""
    return _day_name(day, "day-of-week/short-string")[:3]


def _place_of(name: str, names: tuple[str, ...], what: str) -> int:
    for index, each in enumerate(names):
        if name.title() in (each, each[:3]):
            return index
    raise SchemeError(f"Unknown {what} designation:", String(name))


@primitive("string->month")
def month_named(name: str) -> int:
    """The number of the month with that long or short name."""
    return _place_of(name, _MONTHS, "month") + 1


@primitive("string->day-of-week")
def day_named(name: str) -> int:
    """The number of the day of the week with that long or short name."""
    return _place_of(name, _DAYS, "day-of-week")


def _offset(seconds_west: int) -> str:
    hours, minutes = divmod(round(abs(seconds_west) / 60), 60)
    return f"{'-' if seconds_west > 0 and (hours or minutes) else '+'}{hours:02}{minutes:02}"


@primitive("time-zone->string")
def zone_to_string(zone: Value) -> str:
    """A zone as an offset from Greenwich: "-0500" for 5."""
    if not is_zone(zone):
        raise wrong_type(zone, "write-time-zone")
    return _offset(zone * HOUR)


@primitive("string->time-zone")
def zone_named(text: str) -> Value:
    """The hours west of Greenwich for an offset such as "-0500", or a name such as "EST"."""
    if offset := re.fullmatch(r"([+-])([01]\d|2[0-3]):?([0-5]\d)?", text):
        hours = ratio(60 * int(offset[2]) + int(offset[3] or 0), 60)
        return hours if offset[1] == "-" else -hours
    if text.lower() not in _ZONES:
        raise bad_range(String(text), "string->time-zone")
    return _ZONES[text.lower()]


@primitive("decoded-time/date-string")
def date_string(decoded_time: DecodedTime) -> str:
    """The date, as in "Saturday January 2, 1999"."""
    year, month, day = decoded_time.fields[:3]
    return f"{_DAYS[decoded_time.day_of_week]} {_MONTHS[month - 1]} {day}, {year}"


@primitive("decoded-time/time-string")
def time_string(decoded_time: DecodedTime) -> str:
    """The time of day, as in "3:04:05 PM"."""
    hour, minute, second = decoded_time.fields[3:]
    return f"{hour % 12 or 12}:{minute:02}:{second:02} {'AM' if hour < 12 else 'PM'}"


def _formatted(moment: DecodedTime, layout: str) -> str:
    return layout.format(
        **moment.fields._asdict(),
        weekday=_DAYS[moment.day_of_week][:3],
        named=_MONTHS[moment.fields.month - 1][:3],
        clock="{:02}:{:02}:{:02}".format(*moment.fields[3:]),
    )


_MAIL = "{weekday}, {day} {named} {year} {clock}"


@primitive("decoded-time->string", "decoded-time->rfc2822-string")
def to_rfc2822(decoded_time: DecodedTime) -> str:
    """The time as in "Sat, 2 Jan 1999 15:04:05 -0500"."""
    zone = "" if decoded_time.zone is FALSE else f" {_offset(decoded_time.seconds_west)}"
    return _formatted(decoded_time, _MAIL) + zone


@primitive("%decoded-time->http-string", blame="write-decoded-time-as-http")
def to_http(decoded_time: DecodedTime) -> str:
    return _formatted(in_utc(decoded_time), f"{_MAIL} GMT")


@primitive("decoded-time->ctime-string")
def to_ctime(decoded_time: DecodedTime) -> str:
    """The time as in "Sat Jan 12 15:04:05 1999"."""
    return _formatted(decoded_time, "{weekday} {named} {day:2} {clock} {year}")


@primitive("decoded-time->iso8601-string")
def to_iso8601(decoded_time: DecodedTime) -> str:
    """The time as in "1999-01-02T15:04:05-05"."""
    text = _formatted(decoded_time, "{year}-{month:02}-{day:02}T{clock}")
    if decoded_time.zone is FALSE:
        return text
    offset = _offset(decoded_time.seconds_west)
    return text + ("Z" if offset == "+0000" else f"{offset[:3]}:{offset[3:]}".removesuffix(":00"))


@primitive("decoded-time->xml-rpc-iso8601-string")
def to_xml_rpc(decoded_time: DecodedTime) -> str:
    """The time as in "19990102T15:04:05"."""
    return _formatted(decoded_time, "{year}{month:02}{day:02}T{clock}")


def _parsed(pattern: str, text: str, caller: str, zone: Value = FALSE) -> DecodedTime:
    """The pattern's groups name the fields. A date without a month counts days through its year."""
    match = re.fullmatch(pattern, text, re.ASCII)
    refusal = bad_range(String(text), caller)
    if match is None:
        raise refusal
    found = {name: part for name, part in match.groupdict().items() if part}
    year, day = int(found["year"]), int(found.get("day") or found["ordinal"])
    if len(found["year"]) == 2:
        year += 2000 if year < 70 else 1900
    second = min(60, int(float(found.get("second", "0").replace(",", ".")) + 0.5))
    try:
        if "ordinal" in found:
            year, month, day = (date(year, 1, 1) + timedelta(day - 1)).timetuple()[:3]
        else:
            month = month_named(found["named"]) if "named" in found else int(found["month"])
        zone = zone_named(found["zone"]) if "zone" in found else zone
        minute, hour = int(found["minute"]), int(found["hour"])
        return make_decoded_time(second, minute, hour, day, month, year, zone)
    except (SchemeError, ValueError, OverflowError):
        raise refusal from None


_CLOCK = r"(?P<hour>\d\d?):?(?P<minute>\d\d)(?::?(?P<second>\d\d(?:[.,]\d+)?))?"


@primitive("string->decoded-time", "rfc2822-string->decoded-time")
def from_rfc2822(text: str) -> DecodedTime:
    """The decoded time for a string such as "Sat, 2 Jan 1999 15:04:05 -0500"."""
    day = r"(?:\w+, *)?(?P<day>\d\d?) +(?P<named>\w+) +(?P<year>\d\d(?:\d\d)?)"
    return _parsed(rf"{day} +{_CLOCK} +(?P<zone>\S+)", text, "string->decoded-time")


@primitive("ctime-string->decoded-time")
def from_ctime(text: str, zone: Value = FALSE) -> DecodedTime:
    """The decoded time for a string such as "Sat Jan 12 15:04:05 1999", by default a local one."""
    pattern = rf"\w+ +(?P<named>\w+) +(?P<day>\d\d?) +{_CLOCK} +(?P<year>\d{{4}})"
    return _parsed(pattern, text, "ctime-string->decoded-time", zone)


@primitive("iso8601-string->decoded-time", "xml-rpc-iso8601-string->decoded-time")
def from_iso8601(text: str, start: int = 0, end: int | None = None) -> DecodedTime:
    """The decoded time for a string such as "1999-01-02T15:04:05-05"; local if it has no zone."""
    day = r"(?P<year>\d{4})-?(?:(?P<month>\d\d)-?(?P<day>\d\d)|(?P<ordinal>\d{3}))"
    pattern = rf"{day}[T ]{_CLOCK}(?P<zone>Z|[+-].*)?"
    return _parsed(pattern, text[start:end], "iso8601-string->decoded-time")


def _declare_writer(
    name: str, write: Callable[[DecodedTime], str], like: str, start: int, is_local: bool
) -> None:
    def convert(time: Seconds) -> str:
        return write(decoded(time - start, is_local))

    zone = "the local zone" if is_local else "the zone of Greenwich"
    declare_as(name, f"What `{like}` gives for a time in seconds, in {zone}.", convert)


def _declare_reader(name: str, read: Callable[[str], DecodedTime], like: str, start: int) -> None:
    def convert(text: str) -> int:
        return encoded(read(text)) + start

    def convert_in_zone(text: str, zone: Value = FALSE) -> int:
        return encoded(from_ctime(text, zone)) + start

    description = f"What `{like}` gives, as a time in seconds."
    declare_as(name, description, convert_in_zone if read is from_ctime else convert)


for _kind, _start in (("file-time", 0), ("universal-time", EPOCH)):
    _declare_writer(f"{_kind}->string", to_rfc2822, "decoded-time->string", _start, True)
    for _style, _write, _like in (
        ("time", to_rfc2822, "decoded-time->string"),
        ("rfc2822", to_rfc2822, "decoded-time->string"),
        ("ctime", to_ctime, "decoded-time->ctime-string"),
        ("iso8601", to_iso8601, "decoded-time->iso8601-string"),
    ):
        _declare_writer(f"{_kind}->local-{_style}-string", _write, _like, _start, True)
        _declare_writer(f"{_kind}->global-{_style}-string", _write, _like, _start, False)
    for _source, _read in (
        ("string", from_rfc2822),
        ("ctime-string", from_ctime),
        ("iso8601-string", from_iso8601),
    ):
        _declare_reader(f"{_source}->{_kind}", _read, f"{_source}->decoded-time", _start)
