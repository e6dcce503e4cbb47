"""A search to examine, and how to call it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from typing import NamedTuple

from schemely.course.examiner.nested import Tree, tree_puzzle
from schemely.course.examiner.positions import Puzzle
from schemely.course.examiner.record import Question, SearchRecord
from schemely.course.examiner.watching import Watcher
from schemely.course.examiner.wording import literal, written
from schemely.data.equality import is_equal
from schemely.data.errors import Interrupted, SchemeError
from schemely.data.procedures import info_of
from schemely.data.types import Symbol, Value
from schemely.library.numbers.randomness import default_state
from schemely.runtime.machine import Machine
from schemely.support.terminals import nowhere

# A search starts with these steps, and earns more with each new position.
FIRST_STEPS = 200_000
_STEPS_PER_QUESTION = 100
_INFINITY = 1_000_000

OUR_FORM = ("start", "get-children", "game-end?", "eval-fn", "depth")
# What a search that takes a player is told that MAX is.
PLAYER = Symbol("x")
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
    state. `form` is its parameter list, and it `gives_player` if that goes to `eval-fn` too."""

    name: str
    search: Value
    machine: Machine
    hand_over: Callable[[Value], Value] = lambda state: state
    form: tuple[str, ...] = OUR_FORM
    gives_player: bool = False
    steps: int = FIRST_STEPS

    def run(self, puzzle: Puzzle) -> SearchRecord:
        """The record of the search on one game. Raises only what is not the search's doing: Ctrl-C,
        an outer limit, or a broken game."""
        machine, record = self.machine, SearchRecord(puzzle)
        given, words = self._data(puzzle), self._words(puzzle)
        budget = machine.limits.budget(self.steps, machine.options.count_steps)
        chance = machine.state(default_state).generator
        before = chance.getstate()
        with silenced(machine), budget as steps:
            watcher = Watcher(record, machine, steps, self.hand_over, "player" in words)
            # Without a copy, a change to the start spoils the game itself.
            shared = watcher.start is puzzle.root.state and written(watcher.start)
            procedures = {question.value: watcher.procedure(question) for question in Question}
            given |= {"start": watcher.start, **procedures}
            try:
                with _named(machine, tuple(procedures.values())):
                    record.result = machine.call(self.search, *(given[word] for word in words))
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
        words = dict(zip(OUR_FORM[1:], puzzle.rules.words, strict=False))
        if self.gives_player and "eval-fn" in words:
            score = f"({words['eval-fn']} state)"
            if "player" in self.form:
                score = f"(if (eq? player '{PLAYER}) {score} (- {score}))"
            words["eval-fn"] = f"(lambda (state player) {score})"
        data = self._data(puzzle) | {"start": puzzle.root.state}
        operands = (words.get(word) or literal(data[word]) for word in self._words(puzzle))
        return f"({self.name} {' '.join(operands)})"

    def _words(self, puzzle: Puzzle) -> tuple[str, ...]:
        return OUR_FORM[:3] if puzzle.depth is None else self.form

    def _data(self, puzzle: Puzzle) -> dict[str, Value]:
        """The arguments that are no part of the game. The window is of whole numbers where they
        will do, since `max` makes all inexact that meets +inf.0."""
        is_large = "alpha" in self._words(puzzle) and abs(puzzle.root.value) >= _INFINITY
        bound = inf if is_large else _INFINITY
        return {"depth": puzzle.depth, "alpha": -bound, "beta": bound, "player": PLAYER}

    @property
    def has_our_form(self) -> bool:
        return self.form == OUR_FORM and not self.gives_player

    @property
    def remark_on_form(self) -> str:
        if self.has_our_form:
            return ""
        theirs, ours = (f"({self.name} {' '.join(form)})" for form in (self.form, OUR_FORM))
        if self.gives_player:
            theirs, ours = f"{theirs} with (eval-fn state player)", f"{ours} with (eval-fn state)"
        return f"Called as {theirs}, which costs nothing. Ours is {ours}."
