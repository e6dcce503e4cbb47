"""Files as they really arrive read as a clean one does, or get a line that says what they are."""

import io
import subprocess
import sys
import zipfile

import pytest
from harness import command, printed, written
from hypothesis import given
from hypothesis import strategies as st

from schemely import Interpreter, SchemeError
from schemely.support.decoding import decode
from schemely.syntax.files import decode_source, read_source

CLEAN = """\
; A comment
(define (shift state) (map (lambda (n) (- n 1)) state))
(write (list (shift '(1 -2)) "é's
" 'café))
"""
RESULT = '((0 -3) "é\'s\\n" café)'
TYPESET = CLEAN.translate(str.maketrans({"'": "’", "-": "−", " ": "\xa0"}))

VARIANTS = {
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 LE": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows-1252": CLEAN.replace("'(", "‘(").encode("cp1252"),
    "form feeds": CLEAN.replace("\n(", "\n\f(").encode(),
    "Ctrl-Z": CLEAN.encode() + b"\x1a",
    "capitals": CLEAN.upper().replace("É'S", "é's").encode(),
    "square brackets": CLEAN.replace("(n)", "[n]").encode(),
    "script": b"#!/usr/bin/env schemely\n" + CLEAN.encode(),
    "Racket": b"#lang racket\n" + CLEAN.encode(),
    "typeset": TYPESET.replace('"', "“", 1).replace('"', "”").replace("fi", "ﬁ").encode(),
}


def word_document():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("word/document.xml", CLEAN)
    return archive.getvalue()


@pytest.mark.parametrize("variant", VARIANTS)
def test_variant_reads_as_the_clean_file(variant):
    assert printed(decode_source(VARIANTS[variant], "a.scm")) == RESULT


@pytest.mark.parametrize("variant", ["CR", "UTF-16 LE", "Windows-1252", "Ctrl-Z", "script"])
def test_variant_on_a_pipe(variant):
    quiet = [sys.executable, "-m", "schemely", "--quiet"]
    done = subprocess.run(quiet, input=VARIANTS[variant], capture_output=True, check=True)
    assert done.stdout.decode() == RESULT


def test_a_plain_string_keeps_its_typography():
    assert printed('(display "“a” ‘b’ −1\xa0ﬁ")') == "“a” ‘b’ −1\xa0ﬁ"
    assert written("(char->integer #\\’)") == "8217"


def test_a_header_line_counts_and_an_unknown_language_gets_a_note(tmp_path):
    (tmp_path / "a.scm").write_bytes(b"#lang plai\r\n(car\r\n oops)")
    note, _, place, *_ = command("a.scm", cwd=tmp_path).stderr.splitlines()
    assert note == "schemely: a.scm: #lang plai is run as #lang racket."
    assert place == "a.scm:3:2"


def test_a_library_user_gets_no_note(capsys):
    assert written("#lang plai\n(add1 1)") == "2"
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7\n", "a PDF document"),
        (b"{\\rtf1\\ansi (car x)}", "an RTF document"),
        (word_document(), "a Word document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a Word or other Office document"),
        (bytes(range(256)), "a binary file"),
    ],
)
def test_other_files_are_named(data, kind):
    with pytest.raises(SchemeError) as caught:
        decode_source(data, "a.scm")
    assert str(caught.value) == f"a.scm is {kind}, not plain text."
    assert caught.value.kind == "file-error"


def test_a_folder_and_a_missing_file(tmp_path):
    with pytest.raises(SchemeError, match="is a folder"):
        read_source(tmp_path)
    with pytest.raises(SchemeError, match="does not exist"):
        read_source(tmp_path / "absent.scm")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_program_reads_a_file_as_load_would(tmp_path, encoding):
    path = tmp_path / "words.txt"
    path.write_bytes("café".encode(encoding))
    scheme = Interpreter(folders=[tmp_path])
    assert scheme["read-line"](scheme["open-input-file"](str(path))) == "café"


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_any_unicode_text_comes_back(text, encoding):
    assert decode(text.encode(encoding)) == text
