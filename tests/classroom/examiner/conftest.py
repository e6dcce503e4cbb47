import re
from functools import cache
from pathlib import Path

import pytest

from schemely.classroom.grade.marking import Marker
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.sandbox.submissions import Submission
from schemely.data.source import Source
from schemely.wiring import PARTS

_SOUND = Path(__file__).with_name("sound.scm").read_text(encoding="utf-8")
_STYLES = dict(re.findall(r"^;;; ([\w?-]+: .*)\n((?:.+\n)+)", _SOUND, re.MULTILINE))
_rubric = cache(lambda seed: Rubric(PARTS, seed=seed))


def pytest_generate_tests(metafunc):
    if "any_style" in metafunc.fixturenames:
        metafunc.parametrize("any_style", _STYLES)


@pytest.fixture
def sound():
    """Each right procedure, by its name and style."""
    return _STYLES


@pytest.fixture
def marks():
    def mark(problem, text, seed=0, explains=True):
        rubric, submission = _rubric(seed), Submission([Source("hw.scm", text)])
        return Marker(rubric, rubric.problems[problem], submission, explains=explains).mark()

    return mark
