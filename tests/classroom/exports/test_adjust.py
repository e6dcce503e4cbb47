"""`--adjust`: a teacher's decisions reach every output, at every run."""

import csv
from pathlib import Path

import pytest

EXPORT = {
    "leeann_101_9001_hw.scm": 80,
    "roybob_LATE_102_9002_hw.scm": 50,
    "wudi_103_9003_hw.scm": 4,
}
BOOK = """\
Student,ID,HW (9)
Points Possible,,110
"Lee, Ann",101,
"Roy, Bob",102,
"Wu, Di",103,
"Fox, Ed",104,
"Fox, Ed",105,
"""
HEADER = "student,item,points,out-of,comment\n"
DECISIONS = f"""{HEADER}\
Ann Lee,work,92.5,,"=1+1, <b>Zoë</b>"
101,3a,7
"Roy, Bob",total,-10%,,One day late
roybob,3a,10,10,
102,total,+1.5
wudi,total,-5
104,excused,,,Ill
105,,,,Come and see me
"""
ALL = "--adjust", "adjust.csv", "--csv", "marks.csv", "--feedback", "pages"
ALL += "--gradebook", "in.csv", "out.csv"


def rows(name):
    return list(csv.reader(Path(name).read_text(encoding="utf-8").splitlines()))


def page(name):
    return Path("pages", name).read_text(encoding="utf-8")


@pytest.mark.parametrize("again", [[], ["--student", "Bob Roy"], ["--student", "104"]])
def test_decisions_reach_every_output_and_survive_a_regrade(marked, again):
    status, shown = marked(EXPORT, *ALL, files={"in.csv": BOOK, "adjust.csv": DECISIONS})
    assert (status, marked(EXPORT, *ALL, *again)[0]) == (0, 0)
    assert [row[-1] for row in rows("out.csv")[2:]] == ["99.5", "55.5", "0", "EX", ""]
    assert [row[:4] for row in rows("marks.csv")] == [
        ["submission", "work", "3a", "total"],
        ["leeann", "92.5", "7", "99.5"],
        ["roybob", "50", "10", "55.5"],
        ["wudi", "4", "", "0"],
        ["Fox, Ed", "0", "", "EX"],
        ["Fox, Ed", "0", "", "0"],
    ]
    assert "Total -10%: One day late" in rows("marks.csv")[2][-1]
    assert "3a counts as 0 until you mark it for wudi (103)" in shown
    assert "<b>99.5</b> of 110" in page("leeann_101.html")
    assert "<bdi>Lee, Ann</bdi>" in page("leeann_101.html")
    for name in ("leeann_101.html", "index.html"):
        assert "92.5 of 100: =1+1, &lt;b&gt;Zoë&lt;/b&gt;" in page(name)
    assert "Excused: Ill" in page("Fox, Ed_104.html")
    assert not list(Path().glob("*previous*"))


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffStudent; Item; Points; Out of\r\n;;;\r\n101,00;Total;'−12,50 %;\r\n".encode(),
        "Late work\n\npoints\tstudent\titem\n-12.5%\tlee,  ANN\ttotal".encode("utf-16"),
        b"student,item,points,out-of,comment,by\n101,work,7.0E+01,,,me\n",
        b"student,item,points\n101,total,-4\n101,total,-7.5%\n",
    ],
)
def test_the_file_may_be_as_a_spreadsheet_saved_it(marked, saved):
    marked(EXPORT, *ALL, files={"in.csv": BOOK.replace("110", "100"), "adjust.csv": saved})
    assert rows("out.csv")[2][-1] == "70"


def test_without_a_gradebook_the_table_is_scaled_and_a_comment_is_no_formula(marked):
    marked(EXPORT, *ALL[:6], "--out-of", 10, files={"adjust.csv": HEADER + "101,,,,=A1"})
    assert rows("marks.csv")[1] == ["leeann", "80", "8", "101", "no", "'=A1"]
    assert "<b>80</b> of 100, which is 8 of 10" in page("leeann_101.html")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("zed,work,1", "adjust.csv:2: nobody in the export has the name or ID zed"),
        (",work,1", "name or ID is missing"),
        ("Ed Fox,excused", "could be any of Fox, Ed (104), Fox, Ed (105)"),
        ("101,wrok,1", "wrok is none of work, total, excused"),
        ("101,note,1,5", "a name that no column of the marks has"),
        ("101,work,101", "from 0 to 100 points"),
        ("101,work,-5", "from 0 to 100 points"),
        ("101,work,nan", "is not a number"),
        ('101,work,"1,000"', "is not a number"),
        ("101,work,5,10", "work is out of 100, not 10"),
        ("101,3a,5,10\n102,3a,5,20", "adjust.csv:3: 3a is out of 10, not 20"),
        ("101,3a,0,0", "needs a number above 0"),
        ("101,work,1\nleeann,work,2", "in another row"),
        ("101,total,90", "total takes a change"),
        ("101,excused,5", "5 means nothing"),
        ("101,,,,Good, but late", "A cell with a comma needs quotes"),
        ('101,,,,"Good\n102,excused', "adjust.csv:2: a quotation mark is never closed"),
    ],
)
def test_a_mistake_stops_the_run(marked, text, words):
    status, shown = marked(EXPORT, *ALL, files={"in.csv": BOOK, "adjust.csv": HEADER + text})
    assert (status, words in shown, Path("marks.csv").exists()) == (2, True, False)


WORKSHEET = """\
Identifier,Full name,Grade,Maximum Grade,Feedback comments
Participant 1,Ann,,100,
Participant 2,Bob,,100,By hand
"""
MOODLE = {"Ann_1_assignsubmission_file/hw.scm": 90, "Bob_2_assignsubmission_file/hw.scm": 50}


def test_moodle_gets_the_reason_unless_it_has_a_comment(marked):
    decisions = HEADER + "Ann,total,-5,,a<b\nBob,excused,,,Ill"
    _, shown = marked(MOODLE, *ALL, files={"in.csv": WORKSHEET, "adjust.csv": decisions})
    assert [row[2:] for row in rows("out.csv")[1:]] == [
        ["85", "100", "Total -5: a&lt;b"],
        ["", "100", "By hand"],
    ]
    assert "Bob (2) is excused, which a worksheet cannot say" in shown


def test_a_bonus_past_moodles_maximum_is_refused(marked):
    files = {"in.csv": WORKSHEET, "adjust.csv": HEADER + "Ann,total,+11"}
    status, shown = marked(MOODLE, *ALL, files=files)
    assert (status, "Ann (1) has 101" in shown, Path("out.csv").exists()) == (2, True, False)


def test_a_class_that_is_all_excused_has_an_index(marked):
    marked({"ann.scm": 1}, *ALL[:6], files={"adjust.csv": HEADER + "ann,excused"})
    assert "<b>EX</b>" in page("index.html")
