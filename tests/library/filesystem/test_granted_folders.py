"""An embedded interpreter's file operations stay inside the folders that it was granted."""

import io
import os

import pytest

from schemely import Interpreter, SchemeError


@pytest.fixture
def scheme(tmp_path, monkeypatch):
    (tmp_path / "granted").mkdir()
    (tmp_path / "granted" / "own.txt").write_text("own")
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "marks.txt").write_text("marks")
    monkeypatch.chdir(tmp_path / "granted")
    return Interpreter(stdout=io.StringIO(), folders=[tmp_path / "granted"])


@pytest.mark.parametrize(
    "expression",
    [
        '(set-working-directory-pathname! "..")',
        '(with-working-directory-pathname "../private/" list)',
        '(directory-read "../private/")',
        '(directory-file-names "..")',
        '(make-directory "../new")',
        '(delete-directory ".")',
        '(rename-file "." "../moved")',
        '(rename-file "own.txt" "../private/own.txt")',
        '(rename-file "../private/marks.txt" "marks.txt")',
        '(copy-file "../private/marks.txt" "marks.txt")',
        '(copy-file "own.txt" "../private/marks.txt")',
        '(hard-link-file "../private/marks.txt" "marks.txt")',
        '(soft-link-file "../private" "way-out")',
        '(file-touch "../private/new")',
        '(file-length "../private/marks.txt")',
        '(file-attributes (merge-pathnames "../private/marks.txt"))',
        '(set-file-modes! "../private/marks.txt" 0)',
        '(temporary-file-pathname "../private/")',
        '(transcript-on "../private/marks.txt")',
        '(open-exclusive-output-file "../private/new")',
    ],
)
def test_nothing_outside_is_reached(scheme, tmp_path, expression):
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(SchemeError, match="no access to the file"):
        scheme.eval(expression)
    assert sorted(tmp_path.rglob("*")) == before
    assert (tmp_path / "private" / "marks.txt").read_text() == "marks"


def test_the_working_directory_is_the_interpreters_own(scheme, tmp_path):
    scheme.eval('(make-directory "work") (cd "work") (file-touch "made")')
    assert (tmp_path / "granted" / "work" / "made").exists()
    assert os.path.samefile(".", tmp_path / "granted")


def test_temporary_files_are_in_the_granted_folder(scheme, tmp_path):
    name = scheme.eval("(->namestring (temporary-file-pathname))")
    assert os.path.samefile(os.path.dirname(name), tmp_path / "granted")


def test_an_exclusive_file_keeps_one_that_exists(scheme, tmp_path):
    with pytest.raises(SchemeError, match="Unable to open file"):
        scheme.eval('(call-with-exclusive-output-file "own.txt" list)')
    assert (tmp_path / "granted" / "own.txt").read_text() == "own"
