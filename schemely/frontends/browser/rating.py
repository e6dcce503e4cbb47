"""The report of `rate-evaluation` on the student's `othello-eval`."""

from schemely.course.games.othello.rating_primitives import Ratings
from schemely.data.types import Symbol
from schemely.frontends.browser.course import Data, Visit, Work
from schemely.frontends.browser.loading import Program


def rate(visit: Visit, work: Work) -> Data:
    """The report, which is kept for the next one to be compared with."""
    program = Program(visit.course, work)
    evaluation = program.own("othello-eval")
    with program.running() as machine:
        ratings = machine.state(Ratings)
        ratings.last = visit.kept.get("rating")
        machine.call(machine.library.lookup(Symbol("rate-evaluation")), evaluation)
    assert ratings.last is not None
    visit.kept["rating"] = found = ratings.last
    mistakes = [{"scene": it.scene.as_json(), "remarks": it.remarks} for it in found.mistakes]
    return {**found._asdict(), "mistakes": mistakes}
