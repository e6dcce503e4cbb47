"""Seeded properties of the reader."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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


texts = st.text(st.sampled_from(AWKWARD) | st.characters(codec="utf-8"), max_size=5)
atoms = st.one_of(
    st.sampled_from([TRUE, FALSE, NIL]),
    st.integers(),
    st.floats(),
    st.fractions().map(str).map(parse_number),
    st.builds("{}+{}i".format, st.integers(-9, 9), st.integers(1, 9)).map(parse_number),
    texts.map(Symbol),
    texts.map(String),
    texts.map(lambda text: Char((text + "a")[0])),
    st.binary(max_size=3).map(bytearray).map(Bytevector),
)
data = st.recursive(
    atoms,
    lambda parts: st.one_of(
        st.lists(parts).map(make_list),
        st.builds(make_list, st.lists(parts), atoms),
        st.lists(parts).map(Vector),
    ),
    max_leaves=20,
)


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


@pytest.mark.slow
@pytest.mark.parametrize("dialect", ["mit", "r7rs"])
@settings(max_examples=500)
@given(data)
def test_what_write_prints_read_reads_back(dialect, datum):
    machine = Interpreter(dialect, stdout=io.StringIO()).machine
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


@pytest.mark.slow
@settings(max_examples=2000)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_any_text_gives_data_or_a_located_error_however_it_arrives(text):
    places, failure = outcome(InputPort(text))
    assert all(0 <= start < end <= len(text) for start, end in places)
    lines = io.StringIO(text, newline="\n")
    assert outcome(InputPort(next_line=lines.readline)) == (places, failure)
    if failure is None:
        assert is_complete(text)
    elif failure is InputEndedEarly:
        assert not is_complete(text)
