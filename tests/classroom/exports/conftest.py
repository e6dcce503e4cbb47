from pathlib import Path

import pytest
from packing import zipped

from schemely.classroom.grade.marks import CheckMark, Failure, Marks
from schemely.commands import grade


def read_marks(settings, handins, bounds):
    """Stands in for the workers. `work` is out of 100, and earns the sum of the numbers in the
    files that count."""
    for handin in handins:
        points = sum(float(each.text.removeprefix("(define")[:-1]) for each in handin.files)
        lost = CheckMark("work", "the rest", 100 - points, Failure("(work)", "more", "less"))
        checks = [CheckMark("work", "some", points), lost]
        marks = Marks(handin.title, checks, list(handin.notes), {}, not handin.files)
        page = settings.page_of(handin, marks, [], []) if settings.page_of else ""
        yield handin, marks._replace(page=page)


@pytest.fixture
def marked(run, monkeypatch):
    """Runs `grade --by-student` on an export that is given as each file's points."""
    monkeypatch.setattr(grade, "grade_all", read_marks)

    def graded(export, *arguments, files=None):
        texts = {
            name: it if isinstance(it, str) else f"(define {it})" for name, it in export.items()
        }
        Path("export.zip").write_bytes(zipped(texts))
        return run("grade", "export.zip", "--by-student", *arguments, files=files)

    return graded
