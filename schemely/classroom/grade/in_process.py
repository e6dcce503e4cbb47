"""Marks one student's work without workers, as a REPL or a browser must."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import NoReturn

from schemely.classroom.grade.linting import note_mistakes
from schemely.classroom.grade.marking import Marker
from schemely.classroom.grade.marks import CheckMark, Marks
from schemely.classroom.grade.rubric import BUILT_IN, Problem, Rubric
from schemely.classroom.sandbox.submissions import MAX_DEPTH, Submission
from schemely.course.assignments import Assignment
from schemely.course.examiner.candidate import silenced
from schemely.course.homework import Homework
from schemely.data.errors import SchemeError
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.source import Source
from schemely.data.types import Symbol, Value
from schemely.runtime.environment import Binding, Environment
from schemely.runtime.machine import Machine, Parts


def mark_text(
    parts: Parts,
    text: str,
    rubric: Path = BUILT_IN,
    names: Sequence[str] = (),
    report: Callable[[list[CheckMark]], None] = lambda checks: None,
    *,
    name: str = "submission",
    dialect: str = "handout",
    seed: int = 0,
    helpers: Sequence[Source] = (),
    support: Sequence[Source] = (),
) -> Marks:
    """The marks that `schemely grade` gives a file of this text, when it is handed in with the
    `helpers` and the teacher adds the `support`. Only steps are limited."""
    submission = Submission([*helpers, Source(name, text)], support=support)
    return _mark(Rubric(parts, rubric, dialect, seed), submission, names, report)._replace(
        name=name
    )


def _mark(
    rubric: Rubric,
    submission: Submission,
    names: Sequence[str],
    report: Callable[[list[CheckMark]], None],
    around: Callable[[Problem], AbstractContextManager[None]] = lambda problem: nullcontext(),
) -> Marks:
    """The marks for the problems named, or for all. `report` hears of each problem's in turn."""
    for name in names:
        if name not in rubric.problems:
            known = ", ".join(rubric.problems)
            raise SchemeError(f"The rubric has no problem {name}. It has {known}.")
    checks: list[CheckMark] = []
    for name in names or rubric.problems:
        with around(rubric.problems[name]):
            marked = Marker(rubric, rubric.problems[name], submission).mark()
        for check in marked:
            if check.mistake and check.mistake.is_certain:
                raise SchemeError(f"The rubric has a mistake: {check.mistake.text}")
        report(marked)
        checks += marked
    note_mistakes(rubric, submission, checks)
    return Marks("", checks, submission.notes, {})


def mark_definitions(
    machine: Machine,
    assignment: Assignment,
    names: Sequence[str] = (),
    report: Callable[[list[CheckMark]], None] = lambda checks: None,
) -> Marks:
    """The marks for what is defined in a session. No Scheme code may be on Python's stack."""
    path, rubrics = assignment.rubric, machine.state(_rubrics)
    if path not in rubrics:
        dialect, seed = machine.dialect.name, machine.seed or 0
        rubrics[path] = Rubric(machine.parts, path, dialect, seed, assignment=assignment.name)
    around = partial(_as_if_handed_in, machine, assignment.withheld)
    return _mark(rubrics[path], _Definitions(machine), names, report, around)


def _rubrics(machine: Machine) -> dict[Path, Rubric]:
    return {}


class _Definitions(Submission):
    """A session's definitions. They cannot be loaded afresh, so calls meet them as they are."""

    def __init__(self, machine: Machine) -> None:
        super().__init__([])
        self._machine = machine

    def capitalised_names(self) -> set[str]:
        return self._machine.capitals.kept

    def confined(self, *settings: object) -> Machine:
        return self._machine


@contextmanager
def _as_if_handed_in(machine: Machine, withheld: Iterable[str], problem: Problem) -> Iterator[None]:
    """Gives the program a submission's limits, and none of our solutions. What the marking changes
    in it is then changed back."""
    limits, system, environment = machine.limits, machine.system, machine.environment
    before = limits.max_steps, limits.max_depth
    with ExitStack() as undoing, silenced(machine):
        for name in problem.relies_on:
            undoing.enter_context(_restoring(environment, name))
        for name in map(Symbol, withheld):
            if environment.binds(name) and machine.state(Homework).whose(name.name) == "ours":
                undoing.enter_context(_restoring(environment, name))
                environment.forget(name)
        for name in {*map(Symbol, withheld), *problem.forbidden}:
            if system.binds(name) and not system.keyword(name):
                undoing.enter_context(_restoring(system, name))
                system.define(name, _refusal(name))
        try:
            limits.max_depth = min(limits.max_depth, limits.depth_used + MAX_DEPTH)
            yield
        finally:
            limits.max_steps, limits.max_depth = before
    # The session's own time may have run out, which is no fault of the program's.
    machine.poll()


@contextmanager
def _restoring(environment: Environment, name: Symbol) -> Iterator[None]:
    was_bound, meaning = environment.binds(name), environment.bindings.get(name)
    value = environment.own_value(name)
    try:
        yield
    finally:
        if isinstance(meaning, Binding):
            environment.import_binding(name, *meaning)
        elif meaning is not None:
            environment.define_keyword(name, meaning)
        elif was_bound and environment.own_value(name) is not value:
            environment.define(name, value)
        elif not was_bound and environment.binds(name):
            environment.forget(name)


def _refusal(name: Symbol) -> Value:
    def refuse(depth: int, *arguments: Value) -> NoReturn:
        raise SchemeError(f"A submission cannot use the built-in {name}.")

    return describe(refuse, ProcedureInfo(name, 0, None))
