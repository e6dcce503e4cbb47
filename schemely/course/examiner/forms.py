"""Finds the parameter list of a search with a depth, by trial, since the handout gives none."""

from contextlib import suppress
from functools import cache
from itertools import permutations
from weakref import WeakKeyDictionary

from schemely.course.examiner.candidate import OUR_FORM, PLAYER, Candidate
from schemely.course.examiner.positions import Puzzle, PuzzleRules
from schemely.course.examiner.record import Question, SearchRecord
from schemely.course.games.othello.boards import board_of, position_of
from schemely.course.games.othello.rules import Position
from schemely.data.errors import LimitExceeded
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import Symbol, Value, make_list
from schemely.runtime.machine import Machine

# What a list of each length has besides our five. Alpha and beta stand together.
_EXTRAS = {5: (), 6: ("player",), 7: ("alpha beta",), 8: ("alpha beta", "player")}
# The steps for all the trials together. With the wrong arguments, a search may never end.
_EFFORT = 2_000_000


def with_its_form(candidate: Candidate) -> Candidate:
    """The candidate with the parameter list on which it does best. A tie goes to ours."""
    search, known = candidate.search, candidate.machine.state(_known_forms)
    count = argument_count(search)
    if count is None:
        return candidate
    if search in known:
        return candidate._replace(form=known[search][0], gives_player=known[search][1])
    best, most, effort = candidate, -1, _EFFORT
    probes = [Puzzle(board_of(_START), _OTHELLO, depth) for depth in (2, 1)]
    for form in _forms(count):
        trial = candidate._replace(form=form)
        records = [trial.run(probes[0])]
        if records[0].asked:
            records.append(trial.run(probes[1]))
        if (merit := sum(map(_merit, records))) > most:
            best, most = trial._replace(gives_player=records[0].gave_player), merit
        if all(each.has_right_value for each in records) and len(records) == len(probes):
            known[search] = best.form, best.gives_player
            break
        if (effort := effort - sum(each.steps for each in records)) < 0:
            break
    return best


def in_our_order(candidate: Candidate, arguments: list[Value]) -> list[Value]:
    """The five arguments that our search would take, from those of a call in either form."""
    machine = candidate.machine
    if candidate.has_our_form or len(arguments) != len(candidate.form):
        return arguments
    if not machine.is_false(_call(machine, "our-arguments?", make_list(arguments))):
        return arguments
    given = dict(zip(candidate.form, arguments, strict=True))
    if is_procedure(score := given["eval-fn"]) and not info_of(score).accepts(1):
        given["eval-fn"] = _call(machine, "evaluation-for", score, given.get("player", PLAYER))
    return [given[word] for word in OUR_FORM]


def accept_our_form(machine: Machine) -> None:
    """Lets the program's `ab-minimax` take our arguments from now on, as well as its own."""
    name = Symbol("ab-minimax")
    if is_procedure(search := machine.environment.peek(name)):
        # A search that uses up the time will do so again, where that can be reported.
        with suppress(LimitExceeded), machine.limits.applied():
            if (adapted := _call(machine, "in-either-form", search)) is not search:
                machine.environment.define(name, adapted)


def _call(machine: Machine, name: str, *arguments: Value) -> Value:
    return machine.call(machine.library.lookup(Symbol(name)), *arguments)


def argument_count(search: Value) -> int | None:
    """How many arguments to give the search. None if it cannot take a game and a depth."""
    return next((n for n in _EXTRAS if is_procedure(search) and info_of(search).accepts(n)), None)


def _known_forms(machine: Machine) -> WeakKeyDictionary[Value, tuple[tuple[str, ...], bool]]:
    return WeakKeyDictionary()


@cache
def _forms(count: int) -> list[tuple[str, ...]]:
    """Ours first, and then the others that keep the order of `minimax`'s three."""

    def is_unusual(order: tuple[str, ...]) -> bool:
        return tuple(word for word in order if word in OUR_FORM[:3]) != OUR_FORM[:3]

    orders = sorted(permutations(OUR_FORM + _EXTRAS[count]), key=is_unusual)
    return [tuple(" ".join(order).split()) for order in orders]


def _merit(record: SearchRecord) -> int:
    """A faulty search gets further with the right arguments than with the wrong ones."""
    if not any(position.ply for _, position in record.asked):
        questions = [question for question, _ in record.asked]
        # A single question fares alike whichever procedure answers it, so it shows no order.
        if record.value is not None and (len(questions) == 1 or Question.SCORE not in questions):
            return 1
        # In game-end?'s place, either of the others would seem to say that the start is the end.
        goes_on = len(questions) > 1 or record.error is not None
        return questions[:1] == [Question.IS_OVER] and goes_on
    return 2 + 2 * (record.value is not None) + 20 * record.has_right_value


def _children(board: Value) -> list[Value]:
    position = position_of(board)
    return [board_of(position.play(move)) for move in position.options()]


# The trials are of Othello, which is the one game that the handout asks the search to play. The
# scores are made up, so that a wrong depth or window gives a wrong value.
_START = Position.from_text("---- -ooo -xxx ----", "x")
_OTHELLO = PuzzleRules(
    _children,
    lambda board: position_of(board).is_over(),
    lambda board: 5 + position_of(board).pieces("x") % 41,
    ("othello-gc", "othello-end?", "piece-difference"),
)
