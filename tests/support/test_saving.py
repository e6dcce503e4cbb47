import os

from schemely.support.saving import obstacle, save


def test_the_bytes_have_left_python_when_the_disk_is_asked_to_keep_them(tmp_path, monkeypatch):
    sizes = []
    monkeypatch.setattr(os, "fsync", lambda file: sizes.append(os.fstat(file).st_size))
    save(tmp_path / "marks.csv", b"12345")
    assert sizes == [5]


def test_an_obstacle_is_found_by_trying_and_leaves_nothing_behind(tmp_path):
    assert obstacle(tmp_path / "marks.csv") is None
    # The name itself fits, but that of its draft does not.
    assert "no file can be made there" in obstacle(tmp_path / ("x" * 252))
    assert list(tmp_path.iterdir()) == []
