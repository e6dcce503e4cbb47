"""A teacher's copy of the first release's rubric gives the marks that it gave in that release."""

from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "released"
SUBMISSIONS = Path(__file__).parent.parent / "submissions"


@pytest.mark.slow
def test_the_marks_are_the_same(run):
    assert run("grade", SUBMISSIONS, "--rubric", RELEASED / "search.scm", "--csv", "m.csv")[0] == 0
    assert Path("m.csv").read_text() == (RELEASED / "marks.csv").read_text()
