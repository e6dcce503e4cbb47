"""Rubrics: Scheme files that say which calls to make, and which results deserve the points.

A rubric runs in an interpreter of its own, the judge, where no submission can redefine anything.
"""

import re
from pathlib import Path
from typing import NamedTuple

from schemely.classroom.grade.vocabulary import (
    DEFAULT_STEPS,
    Check,
    Positive,
    define_words,
    judging_interpreter,
    sort_parts,
)
from schemely.data.errors import SchemeError
from schemely.data.types import Procedure, Symbol, Value, make_list
from schemely.runtime import prelude
from schemely.runtime.loading import running_file
from schemely.syntax.files import read_source
from schemely.syntax.reader import Form

BUILT_IN = prelude.folder() / "course" / "rubrics" / "search.scm"
_LOAD = re.compile(r'^\(load "(.+)"\)\n', re.MULTILINE)


def whole_text(built_in: Path) -> str:
    """A built-in rubric with the files that it loads put in their places, for a teacher to copy."""
    text = built_in.read_text(encoding="utf-8")
    return _LOAD.sub(lambda line: whole_text(built_in.parent / line[1]), text)


class Problem(NamedTuple):
    """`names` are the student's in its calls. The judge's may replace those that it `relies_on`."""

    name: str
    points: float
    checks: list[Check]
    names: list[Symbol]
    relies_on: list[Symbol]

    def points_for(self, check: Check) -> float:
        return self.points * check.weight / sum(each.weight for each in self.checks)


class Contest(NamedTuple):
    """A figure for the leaderboard: the value of a call that uses the student's `name`."""

    title: str
    name: Symbol
    call: Value
    steps: int


class Rubric:
    """Raises `SchemeError` for a file that cannot be read, fails, or sets no problem."""

    def __init__(self, path: Path = BUILT_IN, dialect: str = "handout", seed: int = 0) -> None:
        self.dialect = dialect
        self.seed = seed
        self.problems: dict[str, Problem] = {}
        self.contests: list[Contest] = []
        self._compiled: dict[tuple[int, Symbol], Procedure] = {}
        scheme = judging_interpreter(dialect, seed=seed, folders=[path.parent])
        self.machine = scheme.machine

        def problem(name: Symbol, points: Positive, *parts: Value) -> None:
            if name.name in self.problems:
                raise SchemeError("This problem is in the rubric twice:", name)
            checks, options = sort_parts("problem", parts, Check, ("together-with", "relies-on"))
            names = list(dict.fromkeys([name, *options.get("together-with", [])]))
            relies_on = options.get("relies-on", [])
            self.problems[name.name] = Problem(name.name, float(points), checks, names, relies_on)

        def leaderboard(
            title: str, name: Symbol, call: Value, steps: Positive | None = None
        ) -> None:
            self.contests.append(Contest(title, name, call, int(steps or DEFAULT_STEPS)))

        define_words(self.machine, problem, leaderboard)
        with running_file(self.machine, path):
            scheme.eval_raw(read_source(path), str(path))
        if not self.problems:
            raise SchemeError(f"{path} is not a rubric: it never calls problem.")
        for each in self.problems.values():
            for name in each.relies_on:
                self.machine.user_value(name.name)

    def procedure_for(self, call: Value, names: list[Symbol]) -> Procedure:
        """A procedure that makes the call, given a value for each name."""
        key = id(call), names[0]
        if key not in self._compiled:
            expression = make_list([Symbol("lambda"), make_list(names), call])
            self._compiled[key] = self.machine.evaluate(Form(expression))
        return self._compiled[key]
