"""What the grading commands show on the terminal. Students' text is never read as markup."""

import sys
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import TypeVar

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from schemely.classroom.check.answers import Marked
from schemely.classroom.grade.marks import figure, loss_lines
from schemely.classroom.reports.scorecards import Scorecard
from schemely.support.terminals import Painter, is_terminal
from schemely.support.text import printable

Result = TypeVar("Result")

# Of a long line, how much shows on each side of a difference.
_CONTEXT = 44


def console() -> Console:
    """Standard output, for tables. On a pipe, they take the width that they need."""
    width = None if is_terminal(sys.stdout) else 10_000
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True, width=width)


def collect(
    results: Generator[Result, None, None], total: int, label: str
) -> tuple[list[Result], bool]:
    """Shows a progress bar. Gives the results that came before any Ctrl-C, and if that is all."""
    finished: list[Result] = []
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    errors = Console(stderr=True)
    progress = Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal)
    try:
        with closing(results), progress:
            task = progress.add_task(label, total=total)
            for result in results:
                finished.append(result)
                progress.advance(task)
    except KeyboardInterrupt:
        return finished, False
    return finished, True


def table(first: str, *others: str) -> Table:
    """A table of names and figures. Only the names may wrap."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    grid.add_column(Text(first), overflow="fold")
    for heading in others:
        grid.add_column(Text(printable(heading)), justify="right", no_wrap=True)
    return grid


def marks_table(cards: Sequence[Scorecard], out_of: float | None) -> Table:
    worth = cards[0].worth
    grid = table("submission", *worth, "total")
    for card in cards:
        cells = []
        for points, most in zip(
            card.cells(out_of), [*worth.values(), out_of or card.most], strict=True
        ):
            style = "green" if points == figure(most) else "red" if points == "0" else "yellow"
            cells.append(Text(points, style))
        late = " late" if card.handin.is_late else ""
        grid.add_row(Text.assemble(card.marks.name, (late, "yellow")), *cells)
    return grid


def feedback_lines(card: Scorecard, paint: Painter) -> list[str]:
    """The submission's name, notes and lost points; nothing if it has none."""
    marks = card.marks
    lines = [paint("dim", f"  Note: {note}") for note in marks.notes]
    lines += [f"  Adjusted: {decision}" for decision in card.decisions]
    if not marks.is_forfeit:
        lines += loss_lines(marks.checks, paint, is_for_teacher=True)
    return [paint("bold", marks.name), *lines, ""] if lines else []


def difference(expected: Marked, actual: Marked) -> Text:
    """Two lines, each with carets under its first differing part."""
    text = Text()
    for label, colour, (line, start, end) in (
        ("expected:", "green", expected),
        ("actual:", "red", actual),
    ):
        text.append(f"  {label:10}")
        if not line:
            text.append("(nothing)\n", "dim")
            continue
        end = min(end, start + 4 * _CONTEXT)
        before = ("... " if start > 2 * _CONTEXT else "") + printable(
            line[start - _CONTEXT if start > 2 * _CONTEXT else 0 : start]
        )
        part = Text(printable(line[start:end]), f"bold {colour}")
        after = printable(line[end : end + _CONTEXT]) + (
            " ..." if len(line) > end + _CONTEXT else ""
        )
        text.append_text(Text.assemble(before, part, after, "\n"))
        if end > start:
            text.append(" " * (12 + Text(before).cell_len))
            text.append("^" * max(part.cell_len, 1) + "\n", colour)
    return text
