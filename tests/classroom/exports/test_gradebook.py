"""Gradebooks as course systems write them, and as spreadsheets save them again."""

from pathlib import Path

import pytest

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
EXPORTS = {
    CANVAS: {"leezoe_1011_9001_hw.scm": 87.5, "roybob_1012_9002_hw.scm": 0},
    MOODLE: {
        "Zoë Lee_1011_assignsubmission_file_/hw.scm": 87.5,
        "Bob Roy_1012_assignsubmission_file_/hw.scm": 0,
    },
}
TEAMS = """\
Identifier,Full name,Group,Grade,Maximum Grade
Participant 7,Ann Lee,Team 1/A,,100
Participant 8,Bob Roy,Team 2,,100
Participant 9,Cy Wu,Team 1/A,,100
"""


@pytest.fixture
def fill(marked):
    def filled(book, export, *arguments):
        """The status, the text shown, and the gradebook's copy."""
        arguments = "--gradebook", "in.csv", "out.csv", *arguments
        status, shown = marked(export, *arguments, files={"in.csv": book})
        return status, shown, Path("out.csv").exists() and Path("out.csv").read_bytes()

    return filled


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
@pytest.mark.parametrize(("text", "column"), [(CANVAS, "hw 4"), (MOODLE, "Grade")], ids="CM")
def test_only_the_totals_change(fill, text, column, saved):
    status, shown, copy = fill(saved(with_marks(text)), EXPORTS[text], "--column", column)
    assert (status, copy) == (0, saved(with_marks(text, "87.5", "0")))
    assert shown.count("Only in the gradebook") == 1


def test_a_row_that_a_spreadsheet_cut_short_is_filled(fill):
    copy = fill("Student,ID,Section,HW (1)\nAnn,1011\n", EXPORTS[CANVAS])[2]
    assert copy.endswith(b"\nAnn,1011,,87.5\n")


@pytest.mark.parametrize("column", ["78", "HW 4 (78)"])
def test_a_column_goes_by_its_number_too(fill, column):
    copy = fill(with_marks(CANVAS), EXPORTS[CANVAS], "--column", column)[2]
    assert copy.decode() == with_marks(CANVAS, "87.5", "0")


@pytest.mark.parametrize("wanted", [[], ["--column", "HW"], ["--column", "Current Score"]])
def test_the_column_is_never_a_guess_among_several(fill, wanted):
    status, shown, copy = fill(with_marks(CANVAS), EXPORTS[CANVAS], *wanted)
    assert (status, copy) == (2, False)
    assert '--column which column of in.csv to fill: "HW 3 (77)", "HW 4 (78)"' in shown


@pytest.mark.parametrize(
    ("cells", "arguments", "after", "words"),
    [
        (("90", ""), [], ("90", "0"), "Kept 90 for leezoe (1011), in place of 87.5"),
        (("87.50", "B+"), [], ("87.50", "B+"), "Filled in 0 totals"),
        (("90", "EX"), ["--overwrite"], ("87.5", "EX"), "Kept EX for roybob (1012)"),
        (("N/A", "ex"), ["--overwrite"], ("N/A", "ex"), "Kept N/A"),
        (("90", "90"), ["--student", "roy bob"], ("90", "0"), "Filled in 1 total"),
        (("EX", "90"), ["--student", "1011"], ("EX", "90"), "Kept EX"),
        (("", ""), ["--out-of", "10"], ("8.75", "0"), "Filled in 2 totals"),
    ],
)
def test_what_a_person_entered_stays(fill, cells, arguments, after, words):
    status, shown, copy = fill(
        with_marks(CANVAS, *cells), EXPORTS[CANVAS], "--column", 78, *arguments
    )
    assert (status, copy.decode(), words in shown) == (0, with_marks(CANVAS, *after), True)


@pytest.mark.parametrize("text", [CANVAS.replace(" (77)", ""), MOODLE], ids="CM")
def test_another_export_is_matched_by_login(fill, text):
    _, shown, copy = fill(with_marks(text), {"ZLee.scm": 50, "nobody.scm": 1, "1012.scm": 25})
    assert copy.decode() == with_marks(text, "50", "25")
    assert "Only in the export, so not filled in: nobody" in shown


def test_another_systems_number_is_no_id(fill):
    export = {"HW_1011_attempt_2026-10-01-10-00-00_hw.scm": 50}
    export["HW_008_attempt_2026-10-01-10-00-00_hw.scm"] = 25
    assert fill(with_marks(CANVAS), export, "--column", 78)[2].decode() == with_marks(
        CANVAS, "", "25"
    )


def test_moodles_worksheet_tells_who_was_late(fill):
    _, shown, _ = fill(with_marks(MOODLE), EXPORTS[MOODLE], "--csv", "marks.csv")
    assert [row.split(",")[-2] for row in Path("marks.csv").read_text().splitlines()[1:]] == [
        "no",
        "yes",
    ]
    assert "Moodle skips each row that has changed" in shown


def test_a_teams_number_is_no_participants(fill):
    export = {
        "Team 1A_8_assignsubmission_file/hw.scm": 50,
        "Gone_7_assignsubmission_file/hw.scm": 1,
    }
    _, shown, copy = fill(TEAMS, export, "--feedback", "pages")
    assert copy.decode() == TEAMS.replace("1/A,", "1/A,50")
    assert "Only in the gradebook, so left as it was: Bob Roy (8)" in shown
    pages = sorted(path.name.split("_assign")[0] for path in Path().glob("pages/*_feedback.html"))
    assert pages == ["Ann Lee_7", "Cy Wu_9"]


def test_the_rest_of_a_canvas_group_is_listed(fill):
    _, shown, copy = fill(with_marks(CANVAS), {"team_1_1012_9001_hw.scm": 50}, "--column", 78)
    assert copy.decode() == with_marks(CANVAS, "", "50")
    assert "If team_1 (1012) is a group, only Roy Bob has its mark." in shown
    assert "left as it was: Lee Zoë (1011)" in shown


@pytest.mark.parametrize(
    ("data", "export", "arguments", "words"),
    [
        (b"PK\x03\x04", CANVAS, [], "is a workbook"),
        (b"name,mark\n", CANVAS, [], "is neither Canvas's gradebook"),
        (b"", CANVAS, [], "is neither Canvas's gradebook"),
        (MOODLE, CANVAS, [], "their IDs differ"),
        (CANVAS, {"anon_01011_9001_hw.scm": 1}, [], "their IDs differ"),
        (CANVAS.replace("1012", "1.2E+15"), CANVAS, [], "in.csv:5: a spreadsheet has rounded"),
        (CANVAS.replace("Test", 'T\n"'), CANVAS, [], "in.csv:8: a quotation mark is never closed"),
        (CANVAS, CANVAS, ["--column", 77], "is out of 10.00. Give --out-of"),
        (CANVAS, {"broy.scm": 1, "1012.scm": 2}, [], "are both the work of Roy Bob"),
        (CANVAS.replace("007", "1012"), {"1012.scm": 2}, [], "may be the work of any of"),
        (MOODLE.replace("Maximum Grade", "Scale"), MOODLE, [], "is marked on a scale"),
        (MOODLE, MOODLE, ["--out-of", 101], "Moodle skips a mark above that"),
        (MOODLE, {"Team 1_1012_assignsubmission_file/hw.scm": 1}, [], "the column Group"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_filled(fill, data, export, arguments, words):
    status, shown, copy = fill(
        data, EXPORTS[export] if isinstance(export, str) else export, *arguments
    )
    assert (status, copy, words in shown, "submission " in shown) == (2, False, True, False)
