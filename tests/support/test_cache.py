"""The start-up cache never changes what is built."""

import pytest

from schemely.support import cache


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "FOLDER", tmp_path / "cache")
    path = tmp_path / "source"
    path.write_text("one")
    return path


def fetch(source, fresh):
    return cache.cached("data", [str(source)], lambda: fresh)


def test_it_is_used_until_a_source_changes(source):
    assert [fetch(source, b"first"), fetch(source, b"second")] == [b"first", b"first"]
    source.write_text("three")
    assert fetch(source, b"third") == b"third"


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1] + b"?"])
def test_a_damaged_one_is_rebuilt(source, damage):
    fetch(source, b"first")
    (stored,) = cache.FOLDER.iterdir()
    stored.write_bytes(damage(stored.read_bytes()))
    assert fetch(source, b"second") == b"second"


def test_an_unwritable_one_is_done_without(source):
    cache.FOLDER.write_text("a file is in the way")
    assert [fetch(source, b"first"), fetch(source, b"second")] == [b"first", b"second"]
