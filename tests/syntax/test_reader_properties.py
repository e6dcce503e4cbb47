"""Seeded properties of the reader."""

import io
import random
import struct

import pytest

from schemely import Interpreter
from schemely.data.errors import InputEndedEarly, ReadError
from schemely.data.numerals import parse_number
from schemely.data.ports import InputPort
from schemely.data.types import (
    FALSE,
    NIL,
    TRUE,
    Bytevector,
    Char,
    Pair,
    String,
    Symbol,
    Vector,
    make_list,
)
from schemely.syntax.outline import is_complete
from schemely.syntax.reader import read_form

AWKWARD = "()[]{}\"'`,;|\\#.+-@/ \t\n\r\0\x7f\xa0\ufeff\u200b019eiaAzßİλ😀‘’“”„−–‐‑ﬁ"
MARKS = r"#( #u8( #; #| |# #\ #\x #0= #0# #1# #t #!eof #!fold-case #@1 #e #x #i ,@ \x41; #\xD800"
NUMERALS = "1/0 1e400 #e1e999999999 +inf.0 +nan.0 #e+inf.0 1@2 +i 300 ٣ ²"
FRAGMENTS = [*AWKWARD, *"((((()))))", *MARKS.split(), *NUMERALS.split(), " . "]


def random_text(chance):
    return "".join(
        chance.choice(AWKWARD) if chance.random() < 0.8 else chr(chance.randrange(0xD800))
        for _ in range(chance.randrange(5))
    )


def random_datum(chance, depth):
    def items():
        return [random_datum(chance, depth - 1) for _ in range(chance.randrange(4))]

    atoms = [
        lambda: chance.choice([TRUE, FALSE, NIL]),
        lambda: chance.randint(-(10**30), 10**30),
        lambda: struct.unpack("d", chance.randbytes(8))[0],
        lambda: parse_number(f"{chance.randint(-99, 99)}/{chance.randint(1, 99)}"),
        lambda: parse_number(f"{chance.randint(-9, 9)}+{chance.randint(1, 9)}i"),
        lambda: Symbol(random_text(chance)),
        lambda: Symbol(random_text(chance)),
        lambda: String(random_text(chance)),
        lambda: Char((random_text(chance) + "a")[0]),
        lambda: Bytevector(bytearray(chance.randbytes(chance.randrange(3)))),
    ]
    compounds = [
        lambda: make_list(items()),
        lambda: make_list(items(), random_datum(chance, 0)),
        lambda: Vector(items()),
    ]
    return chance.choice(compounds if depth and chance.random() < 0.6 else atoms)()


def shape(datum):
    """The datum in Python's terms, owing nothing to the printer."""
    match datum:
        case Pair():
            return shape(datum.car), shape(datum.cdr)
        case Vector():
            return [shape(element) for element in datum.elements]
        case Bytevector():
            return bytes(datum.octets)
        case String() | float():
            return repr(datum)
    return type(datum), datum


@pytest.mark.parametrize("dialect", ["mit", "r7rs"])
def test_what_write_prints_read_reads_back(dialect):
    chance = random.Random(1)
    machine = Interpreter(dialect, stdout=io.StringIO()).machine
    for _ in range(3000):
        datum = random_datum(chance, 3)
        text = machine.printer.write(datum)
        port = InputPort(text)
        assert shape(machine.read(port).datum) == shape(datum), text
        assert machine.read(port) is None, text


def outcome(port):
    """Where each datum stands, and then the error if there is one."""
    places = []
    try:
        while form := read_form(port):
            places.append(form.span[1:])
    except ReadError as error:
        return [*places, error.span[1:]], type(error)
    return places, None


def test_any_text_gives_data_or_a_located_error_however_it_arrives():
    chance = random.Random(2)
    for _ in range(5000):
        text = "".join(chance.choices(FRAGMENTS, k=chance.randrange(12)))
        places, failure = outcome(InputPort(text))
        assert all(0 <= start < end <= len(text) for start, end in places), text
        lines = io.StringIO(text, newline="\n")
        assert outcome(InputPort(next_line=lines.readline)) == (places, failure), text
        if failure is None:
            assert is_complete(text), text
        elif failure is InputEndedEarly:
            assert not is_complete(text), text
