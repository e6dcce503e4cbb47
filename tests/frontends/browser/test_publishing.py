"""A teacher's choices are checked while the page is built."""

import json
from base64 import b64encode

import pytest
from harness import ROOT

from schemely.frontends.browser.course import Course
from schemely.frontends.browser.publishing import prepare


def prepared(rubric=None, starter=b"", **choices):
    files = {
        "starters": {"hw.scm": b64encode(starter).decode()},
        "folder": {"rubric.scm": b64encode(rubric.encode()).decode()} if rubric else {},
    }
    usual = {"title": "", "assignment": "search", "dialect": "handout"}
    return json.loads(prepare(json.dumps(usual | files | choices)))


def test_a_starter_becomes_plain_text():
    course = prepared(starter="; é\r\n(f)\r\n".encode("utf-16"))["answer"]
    assert course["starters"] == {"hw.scm": "; é\n(f)\n"}


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"dialect": "lisp"}, "--dialect must be one of handout"),
        ({"assignment": "chess"}, "An assignment is search, sim, or a folder"),
        ({"starter": b"%PDF-1.7\n\0"}, "hw.scm"),
        ({"rubric": "(define x 1)"}, "is not a rubric"),
        ({"rubric": '(load "cases.scm")'}, "cases.scm"),
        ({"rubric": "(problem 'f 1 (check \"\" 1 (hidden) (expect '(f) 1)))"}, "(hidden) checks"),
    ],
)
def test_a_faulty_choice_is_refused(choices, cause):
    assert cause in prepared(**choices)["refusal"]


def test_our_starter_is_offered_where_the_teacher_gives_none():
    starters = prepared(assignment="sim", starters={})["answer"]["starters"]
    assert "(to-do 'sim-choose)" in starters["homework.scm"]


def test_a_teachers_folder_is_the_whole_course(visit, tmp_path):
    place = ROOT / "examples/tic-tac-toe"
    files = {it.relative_to(place).as_posix(): it.read_bytes() for it in place.rglob("*.scm")}
    files |= {"secret.scm": b"(define answer 42)", "handout.pdf": b"%PDF-1.7\n\0"}
    folder = {path: b64encode(data).decode() for path, data in files.items()}
    course = prepared(assignment="tic-tac-toe", starters={}, folder=folder)["answer"]
    assert sorted(course["folder"]) == ["model.scm", "rubric.scm", "support/board.scm"]
    assert list(course["starters"]) == ["homework.scm", "board.scm"]

    student = visit(Course(**course).unpacked(tmp_path / "assignment"))
    starter = course["starters"]["homework.scm"]
    assert set(student.ask("run", starter)["owners"].values()) == {"unwritten"}
    # The support files are there without a load, for lint and for marks too.
    work = "(define (ttt-end? board) (and (pair? ttt-lines) #f))"
    assert student.ask("lint", work) == []
    marks = student.ask("check", work)
    assert [each["isAttempted"] for each in marks["problems"]] == [False, True, False]
    assert marks["problems"][1]["checks"][0]["failure"]["actual"] == "#f"
