"""Dates and times of day.

A file time counts seconds from 1970 and a universal time from 1900. A decoded time has the
calendar's fields, and a zone: the hours west of Greenwich, leaving daylight saving out.
"""

import calendar
import time
from datetime import date
from operator import attrgetter
from typing import Annotated, NamedTuple

from schemely.data.errors import bad_range, not_a, wrong_type
from schemely.data.numbers import Ratio, ratio
from schemely.data.types import FALSE, Opaque, Value
from schemely.library.declare import constant, declare_predicate, primitive
from schemely.library.operands import declare_as, instance_of
from schemely.runtime.machine import Machine

EPOCH = 2_208_988_800
HOUR = 3600


class Fields(NamedTuple):
    year: int
    month: int
    day: int
    hour: int
    minute: int
    second: int


class DecodedTime(Opaque):
    """A date and time. `zone` is #f where the local zone is unknown."""

    def __init__(self, fields: Fields, zone: Value, is_daylight: bool = False) -> None:
        self.fields = fields
        self.zone = zone
        self.is_daylight = is_daylight

    @property
    def day_of_week(self) -> int:
        year, month, day = self.fields[:3]
        return (date(year, month, 1).weekday() + day - 1) % 7

    @property
    def seconds_west(self) -> int:
        if self.zone is FALSE:
            raise bad_range(self, "decoded-time->universal-time")
        seconds: int = (self.zone - self.is_daylight) * HOUR
        return seconds

    def type_name(self) -> str:
        return "decoded-time"


def decoded(seconds: int, is_local: bool) -> DecodedTime:
    """The decoded time for a file time."""
    try:
        parts = time.localtime(seconds) if is_local else time.gmtime(seconds)
    except (OverflowError, OSError, ValueError):
        parts = None
    if seconds < 0 or parts is None or parts.tm_year > date.max.year:
        raise bad_range(seconds, "decode-utc", 1)
    is_daylight = parts.tm_isdst > 0
    zone = ratio(seconds - calendar.timegm(parts), HOUR) + is_daylight
    return DecodedTime(Fields(*parts[:6]), zone, is_daylight)


@primitive("decoded-time->file-time", "encode-file-time")
def encoded(decoded_time: DecodedTime) -> int:
    """The seconds from the start of 1970 to the decoded time."""
    return calendar.timegm(decoded_time.fields) + decoded_time.seconds_west


@primitive("decoded-time->universal-time", "encode-universal-time")
def encoded_universally(decoded_time: DecodedTime) -> int:
    """The seconds from the start of 1900 to the decoded time."""
    return encoded(decoded_time) + EPOCH


@primitive("time-zone?")
def is_zone(value: Value) -> bool:
    """Whether the value is an exact number of hours from -24 to 24, in whole seconds."""
    return type(value) in (int, Ratio) and -24 <= value <= 24 and type(value * HOUR) is int


@primitive("month/max-days")
def most_days(month: Value) -> int:
    """The most days that the month, from 1 to 12, ever has."""
    return calendar.monthrange(2000, checked_month(month, "month/max-days"))[1]


def checked_month(month: Value, caller: str) -> int:
    if type(month) is not int:
        raise not_a(month, "a month integer", caller)
    if not 1 <= month <= 12:
        raise bad_range(month, caller)
    return month


@primitive("make-decoded-time")
def make_decoded_time(
    second: int, minute: int, hour: int, day: int, month: int, year: int, zone: Value = FALSE
) -> DecodedTime:
    """A decoded time, in the local zone unless given one: the hours west of Greenwich."""
    for value, least, most in (
        (second, 0, 60),
        (minute, 0, 59),
        (hour, 0, 23),
        (month, 1, 12),
        (day, 1, most_days(month) if 1 <= month <= 12 else 0),
        (year, date.min.year, date.max.year),
    ):
        if not least <= value <= most:
            raise bad_range(value, "make-decoded-time")
    if zone is not FALSE and not is_zone(zone):
        raise wrong_type(zone, "make-decoded-time")
    fields = Fields(year, month, day, hour, minute, second)
    if zone is not FALSE:
        return DecodedTime(fields, zone)
    try:
        seconds = int(time.mktime((*fields, 0, 0, -1)))
    except (OverflowError, ValueError):
        seconds = -1
    return DecodedTime(fields, FALSE) if seconds < 0 else decoded(seconds, is_local=True)


declare_predicate("decoded-time?", DecodedTime, "a decoded time")


def _declare_field(name: str, attribute: str, what: str) -> None:
    def read(decoded_time: DecodedTime) -> Value:
        return attrgetter(attribute)(decoded_time)

    declare_as(f"decoded-time/{name}", f"The decoded time's {what}.", read)


for _name in Fields._fields:
    _declare_field(_name, f"fields.{_name}", _name)
_declare_field("day-of-week", "day_of_week", "day of the week, from 0 for Monday")
_declare_field("zone", "zone", "zone in hours west of Greenwich, without daylight saving")
_declare_field("daylight-savings-time?", "is_daylight", "flag for daylight saving")


@primitive("decoded-time->utc")
def in_utc(decoded_time: DecodedTime) -> DecodedTime:
    """The same moment in the zone of Greenwich."""
    return decoded(encoded(decoded_time), is_local=False)


@constant("epoch")
def epoch(machine: Machine) -> int:
    """The universal time of the start of 1970."""
    return EPOCH


@primitive("get-universal-time")
def universal_now() -> int:
    """The whole seconds since the start of 1900."""
    return int(time.time()) + EPOCH


@primitive("local-decoded-time", "get-decoded-time", "current-decoded-time")
def local_now() -> DecodedTime:
    """The date and time now, in the local zone."""
    return decoded(int(time.time()), is_local=True)


@primitive("global-decoded-time")
def global_now() -> DecodedTime:
    """The date and time now, at Greenwich."""
    return decoded(int(time.time()), is_local=False)


Seconds = Annotated[int, instance_of(int, "integer-subtract", 0)]


@primitive("universal-time->file-time")
def universal_to_file(universal_time: Seconds) -> int:
    """The same moment in seconds since 1970."""
    return universal_time - EPOCH


@primitive("file-time->universal-time")
def file_to_universal(file_time: Seconds) -> int:
    """The same moment in seconds since 1900."""
    return file_time + EPOCH


@primitive("file-time->local-decoded-time", "decode-file-time")
def file_to_local(file_time: Seconds) -> DecodedTime:
    """The local date and time, so many seconds after the start of 1970."""
    return decoded(file_time, is_local=True)


@primitive("file-time->global-decoded-time")
def file_to_global(file_time: Seconds) -> DecodedTime:
    """The date and time at Greenwich, so many seconds after the start of 1970."""
    return decoded(file_time, is_local=False)


@primitive("universal-time->local-decoded-time", "decode-universal-time")
def universal_to_local(universal_time: Seconds) -> DecodedTime:
    """The local date and time, so many seconds after the start of 1900."""
    return decoded(universal_time - EPOCH, is_local=True)


@primitive("universal-time->global-decoded-time")
def universal_to_global(universal_time: Seconds) -> DecodedTime:
    """The date and time at Greenwich, so many seconds after the start of 1900."""
    return decoded(universal_time - EPOCH, is_local=False)
