"""`schemely grade`, from an export to all that it writes."""

import csv
import json
import os
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import pytest
from packing import zipped

from schemely.commands import grade as command

RUBRIC = """
(problem 'double 3 (check "doubles" 1 (expect '(double 1) 2)))
(problem 'halve 2 (check "halves <all>" 1 (expect '(halve 4) 2)))"""
DOUBLE, HALVE = "(define (double n) (* 2 n))\n", "(define (halve n) (/ n 2))\n"
MARKUP = "</code><script>alert(1)</script><img src=x>&amp;{{ 7 * 7 }}"
EXPORT = {
    "ann_1_10_hw.scm": '(load "aid.scm")' + HALVE,
    "ann_1_11_aid.scm": DOUBLE,
    "bob_LATE_2_12_hw.txt": DOUBLE,
    "=cy<b>_3_13_<i>.scm": f'; \x1b[2J\u202e\n(define (double n) (eror "{MARKUP}"))',
    "di_4_14_hw.pdf": b"%PDF-1.4",
}
NO_SCHEME = "No Scheme file was handed in. hw.pdf is a PDF document, not plain text."
BOOK = "Student,ID,HW (9)\nPoints Possible,,5\nAnn,1,\nBob,2,\nDi,4,\nEd,5,1\n"
ALL = "--csv", "marks.csv", "--feedback", "pages", "--gradebook", "in.csv", "out.csv"


def grade(run, export, *arguments, rubric=RUBRIC):
    files = {"export.zip": zipped(export), "rubric.scm": rubric, "in.csv": BOOK}
    fixed = "export.zip", "--by-student", "--rubric", "rubric.scm", "--jobs", 1
    return run("grade", *fixed, *arguments, files=files)


def contents():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(Path(path).read_text(encoding="utf-8"))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_a_class_goes_to_its_gradebook_and_its_pages(run):
    status, shown = grade(run, EXPORT, *ALL, "--extract", "clean")
    assert status == 0
    assert list(csv.reader(Path("marks.csv").read_text().splitlines())) == [
        ["submission", "double", "halve", "total", "id", "late", "note"],
        ["'=cy<b>", "0", "0", "0", "3", "no", ""],
        ["ann", "3", "2", "5", "1", "no", ""],
        ["bob", "3", "0", "3", "2", "yes", ""],
        ["di", "0", "0", "0", "4", "no", NO_SCHEME],
    ]
    assert Path("out.csv").read_text().endswith("5\nAnn,1,5\nBob,2,3\nDi,4,0\nEd,5,1\n")
    for words in (
        "Layout: Canvas. Found 4 students.",
        f"di (4) has 0. {NO_SCHEME}",
        "Only in the export, so not filled in: =cy<b> (3)",
        "Only in the gradebook, so left as it was: Ed (5)",
    ):
        assert words in shown
    assert sorted(name for name in contents() if name.endswith(".scm") and "/" in name) == [
        "clean/=cy_b__3/_i_.scm",
        "clean/ann_1/aid.scm",
        "clean/ann_1/hw.scm",
        "clean/bob_2/hw.scm",
    ]
    page, index = Page("pages/=cy_b__3.html"), Page("pages/index.html")
    assert page.tags.isdisjoint(["script", "img", "i"])
    assert page.addresses == []
    assert r"\x1b;[2J\x202e;" in page.text
    assert f'(eror "{MARKUP}"))Warning: eror is not defined.' in page.text
    assert "halves <all> (halve 4) Expected2" in page.text
    assert "2 halve: not defined =cy<b> · Bob" in index.text
    assert "mean 2 median 1.5 of 5" in index.text
    assert len({unquote(it) for it in index.addresses if Path("pages", unquote(it)).exists()}) == 4
    assert NO_SCHEME.split(". ")[1] in Page("pages/di_4.html").text


@pytest.mark.parametrize("only", [[], ["--student", "2"]])
def test_regrading_one_student_changes_nobody_elses_row_or_page(run, only):
    grade(run, EXPORT, *ALL, "--extract", "clean")
    before = contents()
    again = {name: text for name, text in EXPORT.items() if not name.startswith("bob")}
    again["bob_2_20_new.scm"] = DOUBLE + HALVE
    if only:
        again["ann_1_30_aid-1.scm"] = ""
    assert grade(run, again, *ALL, "--extract", "clean", *only)[0] == 0
    after = contents()
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    assert {name for name in changed if "/." not in name} - {"export.zip"} == {
        *("marks.csv", "out.csv", "pages/bob_2.html", "pages/index.html"),
        *("clean/bob_2/hw.scm", "clean/bob_2/new.scm"),
        *("marks.previous-1.csv", "out.previous-1.csv"),
    }
    assert after["out.csv"] == before["out.csv"].replace(b"Bob,2,3", b"Bob,2,5")
    assert after["marks.csv"] == before["marks.csv"].replace(b"3,0,3,2,yes", b"3,2,5,2,no")
    assert "4 students" in Page("pages/index.html").text


def test_moodles_pages_fit_its_bulk_upload_and_show_the_examiners_picture(run):
    blind = "(define (minimax start children end?) (list 1 (list start '())))"
    files = {"export/Zoë_x Lee_21_assignsubmission_file_/hw.scm": blind}
    run("grade", "export", "--by-student", "--feedback", "out", "--problem", "minimax", files=files)
    assert "svg" in Page("out/Zoë x Lee_21_assignsubmission_file_feedback.html").tags


def test_a_hidden_check_stays_off_the_page_until_it_is_published(run):
    rubric = RUBRIC.replace("1 (expect '(halve 4) 2)", "1 (hidden) (expect '(halve 4177) 2)")
    pages = []
    for options in ([], ["--published"]):
        grade(run, {"ann.scm": DOUBLE + HALVE}, "--feedback", "pages", *options, rubric=rubric)
        pages.append(Page("pages/ann.html").text)
    assert [("4177" in page, "halves" in page) for page in pages] == [(False, False), (True, True)]
    assert ("3 of 3" in pages[0], "3 of 5" in pages[1]) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--feedback", "in.csv"], "it is not a folder"),
        (["--extract", "in.csv/x"], "is not a folder"),
        (["--feedback", "taken"], "index.html: it is a folder"),
        (["--feedback", "x", "--extract", "x"], "already uses it"),
        (["--gradebook", "in.csv", "no/out.csv"], "its folder does not exist"),
        (["--gradebook", "none.csv", "out.csv"], "none.csv cannot be read"),
        (["--gradebook", "rubric.scm", "out.csv"], "neither Canvas's"),
        (["--gradebook", "in.csv", "out.csv", "--csv", "in.csv"], "already uses it"),
        (["--csv", "export.zip"], "part of the export"),
        (["--student", "zed"], "nobody in the export has the name or ID zed"),
        (["--student", "1", "--csv", "in.csv"], "not a table that --by-student wrote"),
        (["--column", "HW"], "--column needs --gradebook"),
        (["--support", "in.csv"], "found no Scheme for --support"),
        (["--together"], "cannot go with --together"),
    ],
)
def test_what_cannot_be_written_stops_the_run_before_it_starts(run, monkeypatch, arguments, words):
    monkeypatch.setattr(command, "grade_all", lambda *arguments: pytest.fail("It started."))
    os.makedirs("taken/index.html")
    status, shown = grade(run, EXPORT, *arguments)
    assert (status, words in shown) == (2, True)


@pytest.mark.parametrize("output", [["--extract", "class/ann"], ["--csv", "class/ann/hw.scm"]])
def test_no_output_takes_the_place_of_a_students_work(run, output):
    status, shown = run(
        "grade", "class", "--by-student", *output, files={"class/ann/hw.scm": "", "class/b.scm": ""}
    )
    assert (status, "part of the export" in shown) == (2, True)


def test_without_the_flag_all_that_is_passed_over_is_named(run):
    names = "a.scm", "b.txt", "c", "sub/d.scm.txt", "e.zip", ".f.scm"
    files = {f"class/{name}": DOUBLE for name in names} | {"rubric.scm": RUBRIC}
    status, shown = run("grade", "class", "--rubric", "rubric.scm", files=files)
    assert status == 0
    passed = [line.split()[-1] for line in shown.splitlines() if "passed over" in line]
    assert sorted(passed) == sorted(str(Path("class", name)) for name in names[1:])
    assert "e.zip is an archive" in shown


def test_an_export_without_the_flag_gets_no_marks(run):
    status, shown = run("grade", "export.zip", files={"export.zip": zipped(EXPORT)})
    assert (status, "--by-student" in shown) == (2, True)


@pytest.mark.parametrize(
    ("rubric", "arguments", "output", "cause"),
    [
        ("(problem 'f", [], "The rubric has a mistake", "rubric.scm"),
        (RUBRIC.replace("(halve 4)", "(halve secret)"), [], "The rubric has a mistake", "secret"),
        (RUBRIC, ["nowhere"], "could not finish", "nowhere does not exist"),
    ],
)
def test_gradescope_gets_results_whatever_goes_wrong(run, rubric, arguments, output, cause):
    files = {"a.scm": DOUBLE + HALVE, "rubric.scm": rubric}
    options = "--together", "--rubric", "rubric.scm", "--gradescope", "g.json"
    assert run("grade", "a.scm", *arguments, *options, files=files)[0] == 2
    results = json.loads(Path("g.json").read_text())
    (test,) = results["tests"]
    assert (results["score"], test["visibility"]) == (0, "hidden")
    assert output in results["output"]
    assert (cause in test["output"], cause in results["output"]) == (True, False)
