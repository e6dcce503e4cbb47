"""Puts the parts together: the class that the command line, the grader and Python hosts all use."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO

from schemely import primitives
from schemely.compiler.options import OPTIMISATIONS, Options
from schemely.data.dialect import DIALECTS
from schemely.data.ports import ConsoleInput, ConsoleOutput, InputPort
from schemely.data.types import UNSPECIFIC, Value
from schemely.runtime.limits import DEFAULT_MAX_DEPTH
from schemely.runtime.machine import Machine
from schemely.syntax.reader import Form


class Interpreter:
    """One Scheme system, independent of all others."""

    def __init__(
        self,
        dialect: str = "handout",
        stdout: TextIO | None = None,
        timeout: float | None = None,
        max_steps: int | None = None,
        max_depth: int = DEFAULT_MAX_DEPTH,
        *,
        stdin: TextIO | None = None,
        solutions: bool = True,
        folders: Sequence[str | os.PathLike[str]] | None = (),
        seed: int | None = None,
        arguments: Sequence[str] = (),
        options: Options | None = None,
    ) -> None:
        if dialect not in DIALECTS:
            raise ValueError(f"dialect must be one of {', '.join(DIALECTS)}, not {dialect!r}")
        self.machine = Machine(
            primitives,
            DIALECTS[dialect],
            ConsoleInput(stdin.readline if stdin else None),
            ConsoleOutput(sys.stdout if stdout is None else stdout),
            options=options or developer_options(),
            solutions=solutions,
            folders=None if folders is None else [Path(each).resolve() for each in folders],
            timeout=timeout,
            max_steps=max_steps,
            max_depth=max_depth,
            seed=seed,
            arguments=arguments,
        )

    def forms(self, text: str, name: str = "string") -> Iterator[Form]:
        """The forms in a text, each read only when the one before has been dealt with."""
        port = InputPort(text, name)
        while (form := self.machine.read(port)) is not None:
            yield form

    def eval_raw(self, text: str, name: str = "string") -> Value:
        """Evaluates the forms in a text, and gives the last one's value as a Scheme object."""
        value = UNSPECIFIC
        with self.machine.limits.applied():
            for form in self.forms(text, name):
                value = self.machine.evaluate(form)
        return value


def developer_options() -> Options:
    """The compiler's options, as changed by `SCHEMELY_COUNTDOWN` and `SCHEMELY_DISABLE`."""
    options = Options(OPTIMISATIONS.difference(os.environ.get("SCHEMELY_DISABLE", "").split(",")))
    countdown = os.environ.get("SCHEMELY_COUNTDOWN", "")
    return options._replace(countdown=max(1, int(countdown))) if countdown.isdecimal() else options
