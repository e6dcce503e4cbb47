"""A search to examine, and how to call it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import permutations
from math import inf
from typing import NamedTuple

from schemely.course.examiner.nested import Tree, tree_puzzle
from schemely.course.examiner.positions import Number, Puzzle
from schemely.course.examiner.record import Question, SearchRecord
from schemely.course.examiner.watching import Watcher
from schemely.course.examiner.wording import literal, written
from schemely.data.equality import is_equal
from schemely.data.errors import Interrupted, SchemeError
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import Value
from schemely.library.numbers.randomness import default_state
from schemely.runtime.machine import Machine
from schemely.support.terminals import nowhere

# A search starts with these steps, and earns more with each new position.
FIRST_STEPS = 200_000
_STEPS_PER_QUESTION = 100
_INFINITY = 1_000_000

# What may follow `game-end?` in a parameter list, since the handout gives none.
OUR_FORM = ("eval-fn", "depth")
_FORMS = [*permutations(OUR_FORM), *permutations([*OUR_FORM, "alpha beta"])]
_PROBES: list[tuple[Tree, int]] = [(5, 1), ([1, 3], 1), ([[4, 2], [7, 3]], 2), ([[[1, 2]]], 2)]


@contextmanager
def silenced(machine: Machine) -> Iterator[None]:
    """What the program prints inside is lost, and it finds nothing to read."""
    out, keys, driver = machine.console_out, machine.console_in, machine.driver
    before = out.stream, out.column, out.show, driver.dynamic
    typed = keys.next_line, keys.buffer, keys.index
    try:
        out.stream, out.show = nowhere(), None
        keys.next_line, keys.buffer, keys.index = None, "", 0
        driver.bind(machine.current_output, out)
        yield
    finally:
        out.stream, out.column, out.show, driver.dynamic = before
        keys.next_line, keys.buffer, keys.index = typed


@contextmanager
def _named(machine: Machine, procedures: tuple[Value, ...]) -> Iterator[None]:
    """Has these procedures print as their names. Their numbers, new in each run, would tell
    nothing."""
    printer, outer = machine.printer, machine.printer.custom

    def text(value: Value) -> str | None:
        if any(value is each for each in procedures):
            return str(info_of(value).name)
        return outer(value) if outer else None

    printer.custom = text
    try:
        yield
    finally:
        if printer.custom is text:
            printer.custom = outer


class Candidate(NamedTuple):
    """A search, which belongs to `machine`. If the games belong to another, `hand_over` copies a
    state."""

    name: str
    search: Value
    machine: Machine
    hand_over: Callable[[Value], Value] = lambda state: state
    form: tuple[str, ...] = OUR_FORM
    steps: int = FIRST_STEPS

    def run(self, puzzle: Puzzle) -> SearchRecord:
        """The record of the search on one game. Raises only what is not the search's doing: Ctrl-C,
        an outer limit, or a broken game."""
        machine, record = self.machine, SearchRecord(puzzle)
        window = self._window(puzzle)
        budget = machine.limits.budget(self.steps, machine.options.count_steps)
        chance = machine.state(default_state).generator
        before = chance.getstate()
        with silenced(machine), budget as steps:
            watcher = Watcher(record, machine, steps, self.hand_over)
            # Without a copy, a change to the start spoils the game itself.
            shared = watcher.start is puzzle.root.state and written(watcher.start)
            children, is_over, score = map(watcher.procedure, Question)
            more: dict[str, list[Value]] = {"eval-fn": [score], "depth": [puzzle.depth]}
            more["alpha beta"] = window
            rest = [each for word in self._words(puzzle) for each in more[word]]
            try:
                with _named(machine, (children, is_over, score)):
                    record.result = machine.call(
                        self.search, watcher.start, children, is_over, *rest
                    )
            except Interrupted:
                raise
            except SchemeError as error:
                record.error = error
            record.steps = steps.spent + _STEPS_PER_QUESTION * len(record.asked)
        record.used_chance = chance.getstate() != before
        machine.poll()
        if watcher.broken_game is not None:
            raise watcher.broken_game
        if shared and shared != written(watcher.start):
            raise SchemeError(f"Your search changed its argument from {shared} into", watcher.start)
        if not is_equal(watcher.start, self.hand_over(puzzle.root.state)):
            record.changed_start = watcher.start
        if record.may_be_slow:
            small = (tree_puzzle(tree, puzzle.depth and depth) for tree, depth in _PROBES)
            record.is_inconclusive = all(self.run(each).error is None for each in small)
        return record

    def call_text(self, puzzle: Puzzle) -> str:
        """The call as the student would type it."""
        words, window = puzzle.rules.words, " ".join(map(written, self._window(puzzle)))
        more = {"eval-fn": words[-1], "depth": str(puzzle.depth), "alpha beta": window}
        rest = [more[word] for word in self._words(puzzle)]
        return f"({' '.join([self.name, literal(puzzle.root.state), *words[:2], *rest])})"

    def _words(self, puzzle: Puzzle) -> tuple[str, ...]:
        return () if puzzle.depth is None else self.form

    def _window(self, puzzle: Puzzle) -> list[Number]:
        """Whole numbers where they will do, since `max` makes all inexact that meets +inf.0."""
        if "alpha beta" not in self._words(puzzle):
            return []
        bound = _INFINITY if abs(puzzle.root.value) < _INFINITY else inf
        return [-bound, bound]

    def with_its_form(self) -> "Candidate":
        """The candidate with the order of arguments on which it does best. A tie goes to ours."""
        forms = [form for form in _FORMS if self._accepts(form)] or [OUR_FORM]
        best, most = self, -1
        for form in forms:
            trial = self._replace(form=form)
            records = [trial.run(tree_puzzle(*probe)) for probe in _PROBES]
            merit = sum(map(_merit, records))
            if merit > most:
                best, most = trial, merit
            if all(each.has_right_value for each in records):
                break
        return best

    def _accepts(self, form: tuple[str, ...]) -> bool:
        count = 3 + len(" ".join(form).split())
        return is_procedure(self.search) and info_of(self.search).accepts(count)

    @property
    def remark_on_form(self) -> str:
        if self.form == OUR_FORM:
            return ""
        theirs, ours = (
            f"({self.name} start get-children game-end? {' '.join(form)})"
            for form in (self.form, OUR_FORM)
        )
        return (
            f"Called as {theirs}, which costs nothing. "
            f"Ours is {ours}, and the Othello players call it so."
        )


def _merit(record: SearchRecord) -> int:
    """A faulty search gets further with the right arguments than with the wrong ones."""
    return 20 * record.has_right_value + 5 * (record.error is None) + min(len(record.asked), 4)
