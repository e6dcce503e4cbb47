"""The teacher's index of a folder of pages: the spread of marks, and the commonest faults."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from schemely.classroom.grade.marks import WRONG, Marks, losses
from schemely.classroom.reports.templates import render
from schemely.classroom.sandbox.handins import Handin
from schemely.support.saving import save_if_changed
from schemely.support.text import printable

INDEX = "index.html"
# What the index was made from, so that grading some students again keeps the others in it.
RECORD = ".marks.json"
_BANDS = 10


class _IndexRow(NamedTuple):
    """One student in the index. `faults` are pairs of a problem and a kind of failure. A `reason`
    is for a forfeit."""

    page: str
    name: str
    id: str
    is_late: bool | None
    points: dict[str, float]
    faults: list[list[str]]
    reason: str

    @property
    def total(self) -> float:
        return round(sum(self.points.values()), 2)


def page_name(handin: Handin, is_for_moodle: bool) -> str:
    if is_for_moodle and handin.id:
        return f"{handin.label}_assignsubmission_file_feedback.html"
    is_taken = f"{handin.label}.html".casefold() == INDEX
    return f"{handin.label}_.html" if is_taken else f"{handin.label}.html"


def write_pages(folder: Path, graded: Sequence[tuple[Handin, Marks]], is_for_moodle: bool) -> None:
    worth = graded[0][1].worth()
    entries = {entry.page: entry for entry in _earlier_entries(folder, worth)}
    for handin, marks in graded:
        page = page_name(handin, is_for_moodle)
        save_if_changed(folder / page, marks.page.encode())
        entries[page] = _entry(page, handin, marks)
    ordered = sorted(entries.values(), key=lambda entry: (entry.name.casefold(), entry.page))
    save_if_changed(folder / INDEX, _index(ordered, worth).encode())
    record = {"format": 1, "worth": worth, "students": [each._asdict() for each in ordered]}
    save_if_changed(folder / RECORD, json.dumps(record).encode())


def _earlier_entries(folder: Path, worth: dict[str, float]) -> list[_IndexRow]:
    """Those whose pages are still there, and were marked on the same problems."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        record = json.loads((folder / RECORD).read_bytes())
        entries = (_IndexRow(**each) for each in record["students"] if record["worth"] == worth)
        return [entry for entry in entries if (folder / entry.page).is_file()]
    return []


def _entry(page: str, handin: Handin, marks: Marks) -> _IndexRow:
    faults: dict[tuple[str, str], str] = {}
    if not marks.is_forfeit:
        for failure, (check, *_) in losses(marks.checks):
            # This kind would say little, so the first check that it cost stands for it.
            text = f'fails "{check.title}"' if failure.kind == WRONG else failure.kind
            faults.setdefault((printable(check.problem), failure.kind), text)
    return _IndexRow(
        page,
        handin.name,
        handin.id,
        handin.is_late,
        {problem: marks.points(problem) for problem in marks.worth()},
        [[problem, text] for (problem, _), text in faults.items()],
        " ".join(marks.notes) if marks.is_forfeit else "",
    )


def _index(entries: list[_IndexRow], worth: dict[str, float]) -> str:
    most, totals = round(sum(worth.values()), 2), [entry.total for entry in entries]
    # Full marks are a band of their own.
    counts = Counter(int(round(total / most * _BANDS, 6)) for total in totals)
    faults: dict[tuple[str, ...], list[_IndexRow]] = {}
    for entry in entries:
        for fault in entry.faults:
            faults.setdefault(tuple(fault), []).append(entry)
    return render(
        "overview.html",
        entries=entries,
        namesakes=Counter(entry.name for entry in entries),
        worth=worth,
        most=most,
        mean=mean(totals),
        median=median(totals),
        means={problem: mean(entry.points[problem] for entry in entries) for problem in worth},
        bands=[(most * band / _BANDS, counts[band]) for band in range(_BANDS + 1)],
        tallest=max(counts.values()),
        faults=sorted(faults.items(), key=lambda item: (-len(item[1]), item[0])),
    )
