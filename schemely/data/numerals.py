"""Numbers to text and back."""

import math
import re
import sys
from functools import cache
from typing import NamedTuple

from schemely.data.errors import check_size
from schemely.data.numbers import (
    Complex,
    Ratio,
    parts,
    polar,
    quotient,
    ratio,
    rectangular,
    to_float,
)
from schemely.data.types import Value

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_RADIX_PREFIXES = {"b": 2, "o": 8, "d": 10, "x": 16}
# Python refuses to convert integers past a process-wide length, never set below 640 digits.
_SAFE_DIGITS = 600
_HUGE_BITS = 100_000
_NATIVE_FORMATS = {2: "b", 8: "o", 16: "x"}


class Cutoff(NamedTuple):
    """How to round a float for printing: to `digits` after the point if `rounding` is "absolute",
    or in all if it is "relative". `notation` is "normal", "scientific" or "engineering"."""

    rounding: str
    digits: int
    notation: str = "normal"


def format_number(
    number: Value, radix: int = 10, cutoff: Cutoff | None = None, follows_report: bool = False
) -> str:
    kind = type(number)
    if kind is int:
        return format_integer(number, radix)
    if kind is Ratio:
        return "/".join(format_integer(part, radix) for part in number.as_integer_ratio())
    if kind is Complex:
        real, imag = (format_number(part, radix, cutoff, follows_report) for part in parts(number))
        imag = imag if imag[0] in "+-" else "+" + imag
        return ("" if real == "0" else real) + (imag[0] if imag[1:] == "1" else imag) + "i"
    if follows_report and radix == 10 and math.isfinite(number):
        return _format_portably(number, cutoff)
    return _format_float(number, radix, cutoff)


def format_integer(number: int, radix: int = 10) -> str:
    if radix == 10 and number.bit_length() < 3 * _SAFE_DIGITS:
        return str(number)
    if number < 0:
        return "-" + format_integer(-number, radix)
    if number < radix:
        return DIGITS[number]
    if radix in _NATIVE_FORMATS:
        return format(number, _NATIVE_FORMATS[radix])
    if radix == 10 and number.bit_length() > _HUGE_BITS:
        return _format_huge(number)
    half = max(1, int(number.bit_length() / math.log2(radix)) // 2)
    high, low = divmod(number, radix**half)
    return format_integer(high, radix) + format_integer(low, radix).zfill(half)


def _format_huge(number: int) -> str:
    """Its digits. Python divides in quadratic time, but `decimal` multiplies long numbers
    quickly."""
    import decimal

    context = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)

    @cache
    def scale(bits: int) -> decimal.Decimal:
        return context.power(2, bits)

    def convert(part: int, bits: int) -> decimal.Decimal:
        if bits < 3 * _SAFE_DIGITS:
            return decimal.Decimal(part)
        half = bits // 2
        low = convert(part & ((1 << half) - 1), half)
        return context.fma(convert(part >> half, bits - half), scale(half), low)

    return str(convert(number, number.bit_length()))


def _format_portably(number: float, cutoff: Cutoff | None) -> str:
    """Its text with a point, as the report asks and other Schemes write it: `0.5` and `1.0e+21`."""
    is_denormal = 0 < abs(number) < sys.float_info.min
    text = repr(number) if is_denormal and cutoff is None else _format_float(number, 10, cutoff)
    mantissa, marker, exponent = re.sub(r"^(-?)\.", r"\g<1>0.", text).partition("e")
    return f"{mantissa}{'' if '.' in mantissa else '.0'}e{int(exponent):+}" if marker else mantissa


def _format_float(number: float, radix: int, cutoff: Cutoff | None) -> str:
    sign = "-" if math.copysign(1, number) < 0 else ""
    if not math.isfinite(number):
        return (sign or "+") + ("nan.0" if math.isnan(number) else "inf.0")
    if number == 0:
        return sign + "0."
    if radix == 16:
        return sign + re.sub(r"\.?0*p", "p", abs(number).hex()[2:])
    digits, point = float_digits(abs(number), radix)
    if cutoff is None:
        return sign + place_point(digits, point, radix)
    kept = cutoff.digits + (point if cutoff.rounding == "absolute" else 0)
    if cutoff.rounding != "normal" and kept < len(digits):
        digits, point = _rounded(abs(number), radix, max(kept, -1) - point)
    if not digits:
        return sign + "0."
    if cutoff.notation == "normal":
        return sign + place_point(digits, point, radix)
    leading = 1 if cutoff.notation == "scientific" else (point - 1) % 3 + 1
    return sign + _with_exponent(digits, point, leading, radix)


def _rounded(number: float, radix: int, places: int) -> tuple[str, int]:
    """Like `float_digits`, but to so many places after the point.

    As in MIT, a tie rounds up to a whole number, but down to a fraction.
    """
    top, bottom = number.as_integer_ratio()
    top, bottom = top * radix ** max(places, 0), bottom * radix ** max(-places, 0)
    digits = format_integer((2 * top + bottom - (places > 0)) // (2 * bottom), radix)
    return digits.rstrip("0"), len(digits) - places


def float_digits(number: float, radix: int = 10) -> tuple[str, int]:
    """The shortest digits of a positive float, and how many stand before the point."""
    if radix != 10 or number < sys.float_info.min:
        return _shortest_digits(number, radix)
    mantissa, _, exponent = repr(number).partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    # Python breaks ties otherwise than MIT, and only a float with few binary places has ties.
    if (exponent or len(digits) > 15) and (number * 2**30).is_integer():
        return _shortest_digits(number, radix)
    return digits.rstrip("0"), len(digits) - len(fraction) + int(exponent or 0)


def _shortest_digits(number: float, radix: int) -> tuple[str, int]:
    """The first rounding that is strictly nearer to this float than to its neighbours."""
    # As in MIT, a denormal is taken to have all 53 bits.
    shift = 64 if number < sys.float_info.min else 0
    normal = math.ldexp(number, shift)
    exact, room_below, room_above = (
        quotient(ratio(*each.as_integer_ratio()), 1 << shift)
        for each in (normal, normal - math.nextafter(normal, 0), math.ulp(normal))
    )
    places = -math.floor(math.log(number, radix)) - 1
    while True:
        unit = ratio(radix ** max(-places, 0), radix ** max(places, 0))
        units = quotient(exact, unit)
        lower = units.numerator // units.denominator
        below, above = exact - lower * unit, (lower + 1) * unit - exact
        lower_fits, upper_fits = 2 * below < room_below, 2 * above < room_above
        if lower_fits or upper_fits:
            is_upper = upper_fits and (above < below or not lower_fits)
            digits = format_integer(lower + is_upper, radix)
            return digits.rstrip("0"), len(digits) - places
        places += 1


def place_point(digits: str, point: int, radix: int = 10) -> str:
    # MIT writes a float without an exponent while it takes no more digits than this.
    most = 3 + int(sys.float_info.mant_dig / math.log2(radix))
    if 0 < point <= most or 0 < point < len(digits):
        return digits[:point].ljust(point, "0") + "." + digits[point:]
    if point <= 0 and (len(digits) - point < most or point == 0):
        return "." + "0" * -point + digits
    return _with_exponent(digits, point, 1, radix)


def _with_exponent(digits: str, point: int, leading: int, radix: int) -> str:
    mantissa = f"{digits[:leading].ljust(leading, '0')}.{digits[leading:]}".rstrip(".")
    return f"{mantissa}e{format_integer(point - leading, radix)}"


def parse_number(text: str, radix: int = 10) -> Value | None:
    """The number that `text` spells, or None."""
    if not text.isascii():
        return None
    if radix == 10 and text.isdigit():
        return _parse_digits(text, radix)
    text = text.lower()
    exactness = ""
    has_radix = False
    while text.startswith("#"):
        mark, text = text[1:2], text[2:]
        if mark in _RADIX_PREFIXES and not has_radix:
            radix, has_radix = _RADIX_PREFIXES[mark], True
        elif mark in ("e", "i") and not exactness:
            exactness = mark
        else:
            return None
    real = _parse_real(text, radix, exactness)
    return _parse_complex(text, radix, exactness) if real is None else real


def _parse_complex(text: str, radix: int, exactness: str) -> Value | None:
    if "@" in text:
        size, angle = (_parse_real(part, radix, exactness) for part in text.split("@", 1))
        return None if size is None or angle is None else polar(size, angle)
    if not text.endswith("i"):
        return None
    # The imaginary part starts at the last sign, or at the one before if that is an exponent's.
    for sign in reversed(list(re.finditer("[+-]", text))[-2:]):
        real_text, imag_text = text[: sign.start()], text[sign.start() : -1]
        real = _parse_real(real_text, radix, exactness) if real_text else 0
        imag = _parse_real(imag_text if imag_text[1:] else imag_text + "1", radix, exactness)
        if real is not None and imag is not None:
            return rectangular(real, imag)
    return None


@cache
def _real_pattern(radix: int) -> re.Pattern[str]:
    digit = f"[{DIGITS[:radix]}]"
    marker = {10: "[esfdl]", 16: "p"}.get(radix)
    exponent = rf"(?:{marker}([+-]?\d+))?" if marker else "()"
    return re.compile(
        rf"([+-]?)(?:({digit}+)/({digit}+)|(?=\.?{digit})({digit}*)(\.{digit}*)?{exponent})"
    )


def _parse_real(text: str, radix: int, exactness: str) -> Value | None:
    if text in ("+inf.0", "-inf.0", "+nan.0", "-nan.0"):
        return None if exactness == "e" else float(text[:4])
    match = _real_pattern(radix).fullmatch(text)
    if match is None:
        return None
    sign, top, bottom, whole, fraction, exponent = match.groups("")
    inexact = exactness == "i" or (exactness != "e" and bool(fraction or exponent))
    size: Value
    if top:
        if not bottom.strip("0"):
            return None
        size = ratio(_parse_digits(top, radix), _parse_digits(bottom, radix))
    elif inexact and radix == 10:
        size = float(f"{whole}{fraction}e{exponent or 0}")
    else:
        power = (_parse_real(exponent, 10, "") if exponent else 0) or 0
        check_size(abs(power) * 50)
        # A hexadecimal float's exponent counts powers of two.
        scale = (10 if radix == 10 else 2) ** abs(power)
        size = ratio(_parse_digits(whole + fraction[1:], radix), radix ** len(fraction[1:]))
        size = size * scale if power >= 0 else quotient(size, scale)
    size = to_float(size) if inexact else size
    return -size if sign == "-" else size


def _parse_digits(digits: str, radix: int) -> int:
    if len(digits) <= _SAFE_DIGITS:
        return int(digits, radix)
    half = len(digits) // 2
    shift: int = radix**half
    return _parse_digits(digits[:-half], radix) * shift + _parse_digits(digits[-half:], radix)
