"""Gradebooks as course systems write them, and as spreadsheets save them again."""

import pytest

from schemely.classroom.exports.gradebook import Gradebook
from schemely.classroom.sandbox.handins import Handin
from schemely.data.errors import SchemeError

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,HW 3 (77),HW 4 (78),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,100.00,(read only)
"Lee  Zoë",1011,007,zlee,"=A""1",9.50,ANN,95
Roy Bob,1012,008,broy,"two
lines",,"BOB",
Student Test,1013,,,B,1,,
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Feedback comments"
"Participant 1011","Zoë Lee",zlee@example.org,"Submitted for grading - 2 hours late",ANN,100.00,
"Participant 1012","Bob Roy",broy@example.org,"Submitted for grading","BOB",100.00,"Late, he says"
"Participant 1013","Cy Wu",cwu@example.org,"No submission",,100.00,
"""
CLASS = [Handin(name, [], id=id, label=name) for name, id in [("a", "1011"), ("b", "1012")]]


def opened(tmp_path, data):
    (tmp_path / "book.csv").write_bytes(data)
    return Gradebook(tmp_path / "book.csv")


def with_marks(text, ann="", bob=""):
    return text.replace("ANN", ann).replace("BOB", bob)


SAVINGS = {
    "plain": str.encode,
    "marked": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": lambda text: text.replace("\n", "\r").encode("mac-roman"),
    "Windows": lambda text: text.encode("cp1252"),
    "Unicode text": lambda text: text.replace(",", "\t").encode("utf-16"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ",").encode(),
    "a line for Excel": lambda text: ("sep=;\n" + text.replace(",", ";")).encode(),
    "a title": lambda text: ("Marks,,\n\n" + text + ",,,\n\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "numbers": lambda text: text.replace(",1011", ",1011.0").replace(",1012", ',"1,012"').encode(),
}


@pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)
@pytest.mark.parametrize(("system", "text"), [("Canvas", CANVAS), ("Moodle", MOODLE)])
def test_only_the_totals_change(tmp_path, system, text, saved):
    book = opened(tmp_path, saved(with_marks(text)))
    places, column = book.places(CLASS, system), book.column(None)
    filled = book.filled(column, {places["a"][0]: 87.5, places["b"][0]: 0})
    assert filled == saved(with_marks(text, "87.5", "0"))
    assert (book.most_points(column), len(book.others(places))) == (100, 1)


def test_a_row_that_a_spreadsheet_cut_short_is_filled(tmp_path):
    book = opened(tmp_path, b"Student,ID,Section,HW (1)\nAnn,1011\n")
    totals = {book.places(CLASS, "Canvas")["a"][0]: 5}
    assert book.filled("HW (1)", totals).endswith(b"\nAnn,1011,,5\n")


def test_the_column_is_never_a_guess_among_several(tmp_path):
    book = opened(tmp_path, with_marks(CANVAS, "80").encode())
    assert {book.column(word) for word in ("hw 4", "78", "HW 4 (78)")} == {"HW 4 (78)"}
    for wanted in (None, "HW", "Current Score"):
        with pytest.raises(SchemeError, match=r'--column .* "HW 3 \(77\)", "HW 4 \(78\)"'):
            book.column(wanted)


@pytest.mark.parametrize("text", [CANVAS, MOODLE])
def test_another_export_is_matched_by_login(tmp_path, text):
    handins = [Handin(name, [], label=name) for name in ("ZLee", "nobody", "broy", "1012")]
    places = opened(tmp_path, text.encode()).places(handins, "GitHub Classroom")
    assert list(places) == ["ZLee"]


def test_moodles_worksheet_tells_who_was_late(tmp_path):
    book = opened(tmp_path, MOODLE.encode())
    assert [book.is_late(row) for (row,) in book.places(CLASS, "Moodle").values()] == [True, False]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK\x03\x04", "is a workbook"),
        (b"name,mark\n", "is neither Canvas's gradebook"),
        (b"", "is neither Canvas's gradebook"),
        (MOODLE.encode(), "their IDs differ"),
        (CANVAS.replace("1012", "1.2E+15").encode(), "book.csv:5: a spreadsheet has rounded"),
    ],
)
def test_a_file_that_cannot_be_filled(tmp_path, data, words):
    with pytest.raises(SchemeError, match=words):
        opened(tmp_path, data).places(CLASS, "Canvas")
