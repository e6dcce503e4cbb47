import os

from schemely.support.saving import save


def test_the_bytes_have_left_python_when_the_disk_is_asked_to_keep_them(tmp_path, monkeypatch):
    sizes = []
    monkeypatch.setattr(os, "fsync", lambda file: sizes.append(os.fstat(file).st_size))
    save(tmp_path / "marks.csv", b"12345")
    assert sizes == [5]
