"""The teacher's index of a folder of pages: the spread of marks, and the commonest faults."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from schemely.classroom.exports.sheets import Snapshot
from schemely.classroom.grade.marks import WRONG, figure, losses
from schemely.classroom.reports.scorecards import EXCUSED_MARK, Scorecard
from schemely.classroom.reports.templates import render
from schemely.classroom.sandbox.handins import TOTAL, Handin
from schemely.support.saving import save_if_changed
from schemely.support.text import printable

INDEX = "index.html"
# What the index was made from, so that grading some students again keeps the others in it.
RECORD = ".marks.json"
_BANDS = 10


class IndexRow(NamedTuple):
    """One student in the index. `faults` are pairs of a problem and a kind of failure, and
    `reviews` of a problem and a reason. A `reason` is for a forfeit."""

    page: str
    name: str
    id: str
    is_late: bool | None
    points: dict[str, float]
    faults: list[list[str]]
    reason: str
    total: float | None
    decisions: Sequence[str] = ()
    reviews: Sequence[Sequence[str]] = ()

    def cells(self) -> dict[str, str]:
        total = EXCUSED_MARK if self.total is None else figure(self.total)
        return {problem: figure(points) for problem, points in self.points.items()} | {TOTAL: total}


def page_name(handin: Handin, is_for_moodle: bool) -> str:
    if is_for_moodle and handin.id:
        return f"{handin.label}_assignsubmission_file_feedback.html"
    is_taken = f"{handin.label}.html".casefold() == INDEX
    return f"{handin.label}_.html" if is_taken else f"{handin.label}.html"


def write_pages(folder: Path, cards: Sequence[Scorecard], is_for_moodle: bool) -> None:
    worth = cards[0].worth
    entries = {entry.id or entry.page: entry for entry in recorded(folder, worth) or []}
    for card in cards:
        page = page_name(card.handin, is_for_moodle)
        save_if_changed(folder / page, card.marks.page.encode())
        entries[card.handin.id or page] = _entry(page, card)
    ordered = sorted(entries.values(), key=lambda entry: (entry.name.casefold(), entry.page))
    save_if_changed(folder / INDEX, _index(ordered, worth).encode())
    record = {"format": 2, "worth": worth, "students": [each._asdict() for each in ordered]}
    save_if_changed(folder / RECORD, json.dumps(record).encode())


def recorded(folder: Path, worth: Mapping[str, float]) -> list[IndexRow] | None:
    """Those in the index whose pages are still there. None if they were marked on other problems,
    or the record is damaged."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        theirs, ours = ({it: figure(each[it]) for it in each} for each in (record["worth"], worth))
        # Format 1 has no totals, since they were always the sums.
        rows = ({"total": sum(each["points"].values())} | each for each in record["students"])
        entries = [IndexRow(**row) for row in rows if (folder / row["page"]).is_file()]
    except FileNotFoundError:
        return []
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    return entries if theirs == ours else None


def marks(folder: Path, worth: Mapping[str, float]) -> Snapshot:
    return {it.id or it.name: (it.name, it.cells()) for it in recorded(folder, worth) or []}


def _entry(page: str, card: Scorecard) -> IndexRow:
    handin, marks = card.handin, card.marks
    faults: dict[tuple[str, str], str] = {}
    if not marks.is_forfeit:
        for failure, (check, *_) in losses(marks.checks):
            # This kind would say little, so the first check that it cost stands for it.
            text = f'fails "{check.title}"' if failure.kind == WRONG else failure.kind
            faults.setdefault((printable(check.problem), failure.kind), text)
    return IndexRow(
        page,
        handin.real_name,
        handin.id,
        handin.is_late,
        card.points,
        [[problem, text] for (problem, _), text in faults.items()],
        " ".join(marks.notes) if marks.is_forfeit else "",
        card.total,
        card.decisions,
        marks.reviews,
    )


def _index(entries: list[IndexRow], worth: dict[str, float]) -> str:
    counting = [entry for entry in entries if entry.total is not None]
    most, totals = round(sum(worth.values()), 2), [round(it.total or 0, 2) for it in counting]
    # Full marks are a band of their own.
    counts = Counter(min(int(round(total / most * _BANDS, 6)), _BANDS) for total in totals)
    columns = [[it.points[name] for it in counting if name in it.points] for name in worth]
    faults: dict[tuple[str, ...], list[IndexRow]] = {}
    for entry in entries:
        for fault in entry.faults:
            faults.setdefault(tuple(fault), []).append(entry)
    return render(
        "overview.html",
        entries=entries,
        namesakes=Counter(entry.name for entry in entries),
        worth=worth,
        most=most,
        median=median(totals) if totals else None,
        means=[figure(round(mean(each), 1)) if each else "" for each in (*columns, totals)],
        bands=[(most * band / _BANDS, counts[band]) for band in range(_BANDS + 1)],
        tallest=max(counts.values(), default=1),
        faults=sorted(faults.items(), key=lambda item: (-len(item[1]), item[0])),
    )
