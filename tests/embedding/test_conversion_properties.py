"""Whatever crosses into Scheme and back is what it was."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemely import Char, Interpreter, Pair, Symbol, Vector

atoms = st.one_of(
    st.booleans(),
    st.integers(),
    st.floats(),
    st.fractions().filter(lambda ratio: ratio.denominator > 1),
    st.text(),
    st.text().map(Symbol),
    st.characters().map(Char),
    st.binary().map(bytearray),
)
values = st.recursive(
    atoms,
    lambda parts: st.lists(parts) | st.lists(parts).map(Vector) | st.builds(Pair, parts, atoms),
)


@pytest.fixture(scope="module")
def scheme():
    return Interpreter(stdout=io.StringIO())


@given(values)
def test_a_value_comes_back_as_it_went(scheme, value):
    assert repr(scheme["list"](value)) == repr([value])


@given(values)
def test_a_host_procedure_is_given_what_scheme_holds(scheme, value):
    assert scheme["apply"](repr, [value]) == repr(value)


@pytest.mark.slow
@given(st.lists(values, min_size=1))
def test_what_is_shared_stays_shared(scheme, part):
    first, second = scheme["list"](part, part)
    assert first is second
