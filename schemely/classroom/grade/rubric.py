"""Rubrics: Scheme files that say which calls to make, and which results deserve the points.

A rubric runs in an interpreter of its own, the judge, where no submission can redefine anything.
"""

import re
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple

from schemely.classroom.grade import examining
from schemely.classroom.grade.vocabulary import (
    DEFAULT_STEPS,
    Case,
    Check,
    Option,
    Positive,
    define_words,
    judging_session,
    sort_parts,
)
from schemely.classroom.sandbox.submissions import built_ins_named
from schemely.course.assignments import assignment_with
from schemely.data.errors import SchemeError
from schemely.data.source import Span
from schemely.data.types import Procedure, Symbol, Value, make_list
from schemely.runtime import prelude
from schemely.runtime.loading import running_file
from schemely.runtime.machine import Parts
from schemely.syntax.files import read_source
from schemely.syntax.reader import Form

BUILT_IN = prelude.folder() / "course" / "assignments" / "search" / "rubric.scm"
_LOAD = re.compile(r'^\(load "(.+)"\)\n', re.MULTILINE)


def whole_text(built_in: Path) -> str:
    """A built-in rubric with the files that it loads put in their places, for a teacher to copy."""
    text = built_in.read_text(encoding="utf-8")
    return _LOAD.sub(lambda line: whole_text(built_in.parent / line[1]), text)


def rubric_words(parts: Parts) -> frozenset[Symbol]:
    """The names that a rubric has, and other programs lack."""
    machine = judging_session(parts, "handout").machine
    define_words(machine, *examining.WORDS)
    own = map(Symbol, ("problem", "leaderboard", "forbid", "hidden"))
    return frozenset((*machine.user.bound_names(), *own))


class OtherForm(NamedTuple):
    """The checks for a student's procedure that takes at most `arguments`, and a note on that."""

    arguments: int
    note: str
    checks: list[Check]


class Stage(NamedTuple):
    """The ordinary cases of a check, or else its corner cases."""

    check: Check
    cases: list[Case]
    is_corner: bool


class Problem(NamedTuple):
    """One procedure to mark. `names` are the student's in its calls. The judge's may replace those
    that it `relies_on`. The submission may not use the `forbidden` built-in names."""

    name: str
    points: float
    checks: list[Check]
    names: list[Symbol]
    relies_on: list[Symbol]
    forbidden: tuple[Symbol, ...] = ()
    other_form: OtherForm | None = None

    def points_for(self, check: Check) -> float:
        return self.points * check.weight / sum(each.weight for each in self.checks)

    def stages(self) -> list[Stage]:
        """Corner cases come after all the ordinary ones, which they can then not spoil."""
        stages = [
            Stage(check, cases, is_corner)
            for is_corner in (False, True)
            for check in self.checks
            if (cases := [each for each in check.cases if (each.corner is not None) == is_corner])
        ]
        return sorted(stages, key=lambda stage: stage.check.is_hidden)


class Contest(NamedTuple):
    """A figure for the leaderboard: the value of a call that uses the student's `name`."""

    title: str
    name: Symbol
    call: Value
    steps: int


def _visible_first(checks: list[Check]) -> list[Check]:
    """What a submission remembers of a hidden case could otherwise show in later feedback."""
    return sorted(checks, key=lambda check: check.is_hidden)


class Rubric:
    """The problems that a file sets. One that fails or sets none raises `SchemeError`. `announce`
    hears where each of its forms is, before that runs. A submission loads without the solutions of
    the `assignment`, which is by default the one that the problems belong to."""

    def __init__(
        self,
        parts: Parts,
        path: Path = BUILT_IN,
        dialect: str = "handout",
        seed: int = 0,
        announce: Callable[[Span | None], None] = lambda span: None,
        assignment: str | None = None,
        capitals: Collection[str] = (),
    ) -> None:
        self.parts = parts
        self.dialect = dialect
        self.problems: dict[str, Problem] = {}
        self.contests: list[Contest] = []
        self._compiled: dict[tuple[Value, Symbol], Procedure] = {}
        scheme = judging_session(parts, dialect, seed=seed, folders=[path.parent.resolve()])
        self.machine = scheme.machine
        self.machine.capitals.kept.update(capitals)
        self._read_again = partial(Rubric, parts, path, seed=seed, assignment=assignment)
        self._readings: dict[frozenset[str] | str, Rubric] = {}
        self._options: list[Option] = []
        define_words(self.machine, *self._words(), *examining.WORDS)
        with running_file(self.machine, path):
            for form in scheme.forms(read_source(path), str(path)):
                announce(form.span)
                if error := scheme.run(form).error:
                    raise error
        if not self.problems:
            raise SchemeError(f"{path} is not a rubric: it never calls problem.")
        self.assignment = assignment or assignment_with(self.problems)
        for name, problem in self.problems.items():
            for helper in problem.relies_on:
                self.machine.user_value(helper.name)
            self.problems[name] = self._with_general_options(problem)

    def keeping(self, capitals: Collection[str]) -> "Rubric":
        """The rubric as it is read after a `#lang` file that has these capitalised names. Its
        problems keep their titles."""
        shared = frozenset(self.machine.capitals.folded.intersection(capitals))
        if not shared:
            return self
        if shared not in self._readings:
            other = self._readings[shared] = self._read_again(self.dialect, capitals=shared)
            pairs = zip(self.problems, other.problems.values(), strict=False)
            other.problems = {name: problem._replace(name=name) for name, problem in pairs}
        return self._readings[shared]

    def in_dialect(self, dialect: str) -> "Rubric":
        if dialect not in self._readings:
            self._readings[dialect] = self._read_again(dialect)
        return self._readings[dialect]

    def _words(self) -> list[Callable[..., Value]]:
        def problem(name: Symbol, points: Positive, *parts: Value) -> None:
            if name.name in self.problems:
                raise SchemeError("This problem is in the rubric twice:", name)
            allowed = "together-with", "relies-on", "forbid", "if-it-takes"
            checks, options = sort_parts("problem", parts, Check, allowed)
            other = options.get("if-it-takes")
            self.problems[name.name] = Problem(
                name.name,
                float(points),
                _visible_first(checks),
                list(dict.fromkeys([name, *options.get("together-with", [])])),
                options.get("relies-on", []),
                tuple(options.get("forbid", ())),
                other and OtherForm(other[0], other[1], _visible_first(other[2])),
            )

        def leaderboard(
            title: str, name: Symbol, call: Value, steps: Positive | None = None
        ) -> None:
            self.contests.append(Contest(title, name, call, int(steps or DEFAULT_STEPS)))

        def forbid(*names: Symbol) -> Option:
            for name in names:
                if not built_ins_named(self.machine, name):
                    raise SchemeError("Only a built-in name can be forbidden, not", name)
            self._options.append(Option("forbid", list(names)))
            return self._options[-1]

        def hidden() -> Option:
            self._options.append(Option("hidden", True))
            return self._options[-1]

        return [problem, leaderboard, forbid, hidden]

    def _with_general_options(self, problem: Problem) -> Problem:
        """A `forbid` that stands in no problem holds for all."""
        for option in self._options:
            if option.name == "hidden" and not option.is_used:
                raise SchemeError("(hidden) must stand among the cases of a check.")
            if not option.is_used:
                problem = problem._replace(forbidden=(*problem.forbidden, *option.setting))
        return problem

    def procedure_for(self, call: Value, names: list[Symbol]) -> Procedure:
        """A procedure that makes the call, given a value for each name."""
        key = call, names[0]
        if key not in self._compiled:
            expression = make_list([Symbol("lambda"), make_list(names), call])
            self._compiled[key] = self.machine.evaluate(Form(expression))
        return self._compiled[key]
