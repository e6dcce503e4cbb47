"""Othello: what `rate-evaluation` needs from Python."""

from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from schemely.course.games.dialogue import painter, print_figure
from schemely.course.games.othello.boards import board_of
from schemely.course.games.othello.pictures import as_text
from schemely.course.games.scenes import scene_svg
from schemely.data.procedures import info_of
from schemely.data.types import FALSE, Symbol, Value, split_list
from schemely.library.declare import Flag, primitive
from schemely.runtime.machine import Machine
from schemely.support.layout import wrapped
from schemely.support.text import excerpt

if TYPE_CHECKING:
    from schemely.course.games.othello.rating_report import Report

_LONGEST = 40


class Ratings:
    """A session's `last` report, with which the next is compared."""

    def __init__(self, machine: Machine) -> None:
        self.last: Report | None = None


@primitive("%boards-to-rate")
def boards_to_rate() -> list[Value]:
    from schemely.course.games.othello.rating import stored

    return [board_of(choice.position) for choice in stored()[1]]


@primitive("%report-rating")
def report_rating(
    machine: Machine, evaluation: Value, takes_player: Flag, scores: list[Value]
) -> float:
    from schemely.course.games.othello.rating_report import report_on

    name = excerpt(str(info_of(evaluation).name or "this evaluation"), _LONGEST)
    if evaluation is machine.library.peek(Symbol("othello-eval")):
        name = f"the built-in {name}"
    ratings = machine.state(Ratings)
    ratings.last = report_on(
        name,
        [split_list(each)[0] for each in scores],
        takes_player is not FALSE,
        lambda score: excerpt(machine.printer.write(score), _LONGEST),
        ratings.last,
    )
    _print(machine, ratings.last)
    return ratings.last.loss


def _print(machine: Machine, report: "Report") -> None:
    """The boards come first, so that the figures are still in view at the end."""
    paint, say = painter(machine), partial(print, sep="\n", file=machine.output)
    machine.output.fresh_line()
    for number, mistake in enumerate(report.mistakes, 1):
        say(f"Worst choice {number}:")
        lines = as_text(mistake.position, paint, mistake.signs).splitlines()
        print_figure(machine, lines, partial(scene_svg, mistake.scene, mistake.scene.summary))
        say(*chain.from_iterable(map(wrapped, mistake.remarks)), "")
    stages = ", ".join(f"{stage} {loss:.2f}" for stage, loss in report.stages.items())
    say(f"Discs lost a move against the best, in {len(report.losses)} positions (less is better):")
    for place, (name, loss) in enumerate(report.ladder):
        row = f"{loss:6.2f}  {name}"
        say(paint("bold", f"=>{row} ({stages})") if place == report.place else f"  {row}")
    for remark in report.remarks:
        say(*wrapped(remark))
