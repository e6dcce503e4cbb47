"""A later run loses nothing that an earlier one wrote, or that a person entered."""

import errno
import os
import shutil
import signal
import threading
from pathlib import Path

import pytest

from schemely.classroom.reports import display
from schemely.support.saving import locked

RELEASED = Path(__file__).parent / "released"
EXPORT = {"ann_101_9001_hw.scm": 80, "bob_102_9002_hw.scm": 50, "cy_103_9003_hw.scm": 4}
BETTER = dict.fromkeys(EXPORT, 99)
BOOK = "Student,ID,HW (9)\nAnn,101,\nBob,102,\nCy,103,\n"
ALL = "--csv", "marks.csv", "--feedback", "pages", "--gradebook", "in.csv", "out.csv"


def text(name):
    return Path(name).read_text(encoding="utf-8")


def test_each_version_that_differs_is_kept(marked):
    marked(EXPORT, *ALL, files={"in.csv": BOOK})
    first = text("marks.csv")
    edited = text("out.csv").replace(",50", ",55")
    _, shown = marked(EXPORT, *ALL, files={"out.csv": edited})
    assert "Changed in out.csv for Bob (102): HW (9) from 55 to 50" in shown
    assert shown.count("Changed") == 1
    _, shown = marked(EXPORT | {"cy_103_9003_hw.scm": 5}, *ALL)
    assert "Changed in marks.csv for cy (103): work from 4 to 5, total from 4 to 5" in shown
    assert {path.name: text(path) for path in Path().glob("*previous*")} == {
        "marks.previous-1.csv": first,
        "out.previous-1.csv": edited,
        "out.previous-2.csv": edited.replace(",55", ",50"),
    }


def test_pages_alone_tell_what_changed(marked):
    marked(EXPORT, "--feedback", "pages")
    assert "for cy (103): work from 4 to 99" in marked(BETTER, "--feedback", "pages")[1]


def test_ctrl_c_on_a_rerun_keeps_the_earlier_results(marked, monkeypatch):
    reports = "--junit", "j.xml", "--gradescope", "g.json"
    marked(EXPORT, *ALL, *reports, files={"in.csv": BOOK})
    before = {name: text(name) for name in ("marks.csv", "out.csv", "j.xml", "g.json")}
    monkeypatch.setattr(display.Progress, "advance", lambda *_: signal.raise_signal(signal.SIGINT))
    assert marked(BETTER, *ALL, *reports)[0] == 130
    for name in ("marks.csv", "out.csv"):
        before[name] = before[name].replace(",80", ",99")
    assert {name: text(name) for name in before} == before
    assert "3 students" in text("pages/index.html")


@pytest.mark.parametrize("output", ["out.csv", "in.csv"])
def test_a_regrade_waits_for_another_and_keeps_its_mark(marked, monkeypatch, output):
    options = "--gradebook", "in.csv", output
    marked(EXPORT, *options, files={"in.csv": BOOK})
    is_locked, collect = threading.Event(), display.collect

    def regrade_cy():
        with locked(Path(output)):
            is_locked.set()
            before = text(output)
            threading.Event().wait(0.2)
            Path(output).write_text(before.replace(",4\n", ",77\n"))

    def collect_meanwhile(*arguments):
        other.start()
        is_locked.wait()
        return collect(*arguments)

    other = threading.Thread(target=regrade_cy)
    monkeypatch.setattr(display, "collect", collect_meanwhile)
    marked(BETTER, *options, "--student", "ann")
    other.join()
    assert text(output).endswith("Ann,101,99\nBob,102,50\nCy,103,77\n")


def test_a_regrade_adds_to_an_edited_copy_but_not_to_one_of_an_older_download(marked):
    book, options = "Student,ID,HW (9),Score\nAnn,101,,{}\nBob,102,,1\n", ALL[4:]
    marked(EXPORT, *options, files={"in.csv": book.format(1), "out.csv": ""})
    marked(BETTER, *options, "--student", "bob", files={"out.csv": book.format(2)})
    assert text("out.csv").endswith("Ann,101,,2\nBob,102,99,1\n")
    os.utime("out.csv", (10**9, 10**9))
    status, shown = marked(EXPORT, *options, "--student", "bob")
    assert (status, "not a copy of in.csv as that is now" in shown) == (2, True)


@pytest.mark.parametrize("output", [ALL[:2], ALL[2:4]])
def test_one_student_cannot_be_added_to_marks_of_other_problems(marked, output):
    marked(EXPORT, *output)
    files = {"a.csv": "student,item,points,out-of\nann,3a,1,5"}
    status, shown = marked(EXPORT, *output, "--adjust", "a.csv", "--student", "ann", files=files)
    assert (status, "Grade everybody" in shown) == (2, True)


@pytest.mark.parametrize(
    ("option", "file"),
    [("--csv", ""), ("--feedback", "ann_101.html"), ("--extract", "ann_101/hw.scm")],
)
def test_a_full_disk_names_the_file(marked, monkeypatch, option, file):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    status, shown = marked(EXPORT, option, "out")
    assert (status, f"cannot write {Path('out', file)}: No space left" in shown) == (2, True)


def test_what_the_first_release_wrote_opens_whole(run):
    """released/ has that release's outputs for these options, and its inputs."""
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)
    options = "--by-student", "--rubric", "rubric.scm", *ALL, "--extract", "clean"
    Path("export/roybob_LATE_102_9002_hw.scm").rename("export/roybob_LATE_102_9005_new.scm")
    files = {"a.csv": "student,item,points\nBob Roy,halve,1"}
    status, _ = run(
        "grade", "export", *options, "--adjust", "a.csv", "--student", "Bob Roy", files=files
    )
    assert status == 0
    note = '3,1,4,102,yes,"halve was marked by hand, 1 of 2"'
    assert text("marks.csv") == text(RELEASED / "marks.csv").replace("3,0,3,102,yes,", note)
    assert text("out.csv") == text(RELEASED / "out.csv").replace("broy,3", "broy,4")
    assert text("pages/leeann_101.html") == text(RELEASED / "pages/leeann_101.html")
    assert os.listdir("clean/roybob_102") == ["new.scm"]
    for words in ("4 students", "mean <b>2.8</b> median <b>3</b>", "hw.txt holds no Scheme"):
        assert words in text("pages/index.html")


def test_marks_to_review_are_listed_everywhere_and_outlast_anothers_regrade(run):
    right, wrong = "(define (double n) (* 2 n))", "(define (double n) n)"
    files = {"e/ann_101_9001_hw-2.scm": wrong, "e/ann_101_9002_hw-1.scm": right}
    files |= {"e/bob_102_9003_a.scm": '(load "b")' + right, "e/bob_102_9004_b.scm": wrong}
    files["rubric.scm"] = "(problem 'double 3 (check \"doubles\" 1 (expect '(double 1) 2)))"
    options = "e", "--by-student", "--rubric", "rubric.scm", "--review", "r.csv", *ALL[:4]
    _, shown = run("grade", *options, "--jobs", 1, files=files)
    run("grade", *options, "--student", "bob")
    reason = "double is defined in hw-2.scm and hw-1.scm. The one in hw-1.scm counts."
    assert text("r.csv") == f"submission,problem,reason\nann,double,{reason}\n"
    assert f"  ann, double: {reason}" in shown
    assert reason in text("pages/index.html")
    assert text("marks.csv").splitlines()[1:] == ["ann,3,3,101,no,", "bob,3,3,102,no,"]
