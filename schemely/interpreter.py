"""The class that Python hosts use."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO, cast

from schemely.compiler.options import Options
from schemely.course.homework import start_session
from schemely.data.dialect import DIALECTS
from schemely.data.errors import SchemeError
from schemely.data.ports import lines_from
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import UNASSIGNED, Symbol, Value
from schemely.embedding.boundary import Boundary
from schemely.embedding.callbacks import HostProcedureInfo
from schemely.embedding.failures import UnboundName
from schemely.embedding.settings import (
    CurrentStdout,
    PathName,
    checked_count,
    checked_folders,
    checked_memory,
    checked_timeout,
    require,
)
from schemely.runtime.limits import DEFAULT_MAX_DEPTH
from schemely.runtime.repeats import Repeats
from schemely.runtime.results import result_lines
from schemely.session.front_end import FrontEnd
from schemely.syntax.files import read_source
from schemely.syntax.reader import Form
from schemely.wiring import PARTS


class Interpreter:
    """One Scheme system, independent of all others.

    Output goes to `stdout`, by default whatever `sys.stdout` is at the time, and input comes from
    `stdin`, by default empty. `timeout` (in seconds), `max_steps`, `max_depth` and `max_memory` (in
    bytes) limit each call from Python. Scheme code may use only the files under `folders`; None
    grants every file, and the environment variables. The built-in `solutions` answer always if
    True, never if False, and by default until the program begins their assignment.
    """

    # Names are looked up one at a time. Otherwise Python would try the keys 0, 1, 2...
    __iter__ = None

    def __init__(
        self,
        dialect: str = "handout",
        stdout: TextIO | None = None,
        timeout: float | None = None,
        max_steps: int | None = None,
        max_depth: int = DEFAULT_MAX_DEPTH,
        max_memory: int | None = None,
        *,
        stdin: TextIO | None = None,
        solutions: bool | None = None,
        folders: PathName | Iterable[PathName] | None = (),
        seed: int | None = None,
        arguments: Sequence[str] = (),
        options: Options | None = None,
    ) -> None:
        if dialect not in DIALECTS:
            raise ValueError(f"dialect must be one of {', '.join(DIALECTS)}, not {dialect!r}")
        require("stdout", stdout, stdout is None or hasattr(stdout, "write"), "a text stream")
        require("stdin", stdin, stdin is None or hasattr(stdin, "readline"), "a text stream")
        require("seed", seed, seed is None or isinstance(seed, int), "an int or None")
        require("arguments", arguments, not isinstance(arguments, str), "a list of strings")
        output = cast(TextIO, CurrentStdout()) if stdout is None else stdout
        self.session = start_session(
            PARTS,
            FrontEnd(output, None if stdin is None else lines_from(stdin)),
            dialect,
            options=options,
            solutions=solutions,
            folders=None if folders is None else checked_folders(folders),
            timeout=checked_timeout(timeout),
            max_steps=None if max_steps is None else checked_count("max_steps", max_steps, 0),
            max_depth=checked_count("max_depth", max_depth, 1),
            max_memory=checked_memory(max_memory),
            seed=seed,
            arguments=[str(argument) for argument in arguments],
        )
        self.machine = self.session.machine
        self._boundary = Boundary(self.machine)
        self._converter = self._boundary.converter
        self._repeats = self.machine.state(Repeats)

    def eval(self, text: str, name: str = "string") -> Any:
        """Evaluates the forms in a text, and gives the last one's value as a Python object.
        Errors call the text by `name`."""
        return self._boundary.run(lambda: self._converter.to_python(self._evaluate(text, name)))

    async def eval_async(self, text: str, name: str = "string") -> Any:
        """Like `eval`, but off the event loop. Cancelling it stops the program."""
        from schemely.embedding.cancelling import run_in_thread

        return await run_in_thread(
            self._boundary, lambda: self._converter.to_python(self._evaluate(text, name))
        )

    def eval_raw(self, text: str, name: str = "string") -> Value:
        """Like `eval`, but leaves the value as the Scheme object."""
        return self._boundary.run(self._evaluate, text, name)

    def eval_text(self, text: str, name: str = "string") -> str:
        """Like `eval`, but gives what the REPL would print for the value, such as `;Value: 3`."""
        return self._boundary.run(
            lambda: "\n".join(result_lines(self.machine, self._evaluate(text, name)))
        )

    def load(self, path: PathName) -> Any:
        """Like `eval`, for a file. The host may load any; that grants Scheme code no access."""
        name = os.fsdecode(path)

        def load() -> Any:
            outcome = self.session.run_file(read_source(name), name)
            if outcome.error is not None:
                raise outcome.error
            return self._converter.to_python(outcome.value)

        return self._boundary.run(self._boundary.checked, load)

    def written(self, value: Any) -> str:
        """A Python or Scheme value as `write` prints it."""
        return self._boundary.written(value)

    def forms(self, text: str, name: str = "string") -> Iterator[Form]:
        """The forms in a text, each read only when the one before has been dealt with."""
        return self.session.forms(text, name)

    def _evaluate(self, text: str, name: str) -> Value:
        require("the Scheme text", text, isinstance(text, str), "a str")
        return self._boundary.checked(self._run_text, text, name)

    def _run_text(self, text: str, name: str) -> Value:
        repeat = self._repeats.get((text, name))
        if repeat is not None and repeat.holds_in(self.machine.environment):
            outcome = self.session.run_compiled(repeat.form, repeat.run)
        else:
            outcome = self.session.run_all(self.forms(text, name))
            if outcome.form is not None:
                self._repeats.note(text, name, outcome.form)
        if outcome.error is not None:
            raise outcome.error
        return outcome.value

    def __getitem__(self, name: str | Symbol) -> Any:
        """A global variable's value."""

        def fetch(symbol: Symbol) -> Any:
            try:
                value = self.machine.environment.lookup(symbol)
            except SchemeError as error:
                raise UnboundName(
                    error.message, *error.irritants, kind=error.kind, fields=error.fields
                ) from None
            return self._converter.to_python(value)

        return self._boundary.run(fetch, self._symbol(name))

    def __setitem__(self, name: str | Symbol, value: Any) -> None:
        """Defines a global variable."""

        def define(symbol: Symbol) -> None:
            converted = self._converter.to_scheme(value)
            info = info_of(converted) if is_procedure(converted) else None
            if isinstance(info, HostProcedureInfo):
                info.name = info.name or symbol
            self.machine.environment.define(symbol, converted)

        self._boundary.run(define, self._symbol(name))

    def __contains__(self, name: str | Symbol) -> bool:
        """Whether the name is a global variable with a value."""
        symbol = self._symbol(name)
        return self._boundary.run(lambda: self.machine.environment.peek(symbol) is not UNASSIGNED)

    def _symbol(self, name: str | Symbol) -> Symbol:
        """A `str` folds case as it would in a program. A `Symbol` is taken as it is."""
        if isinstance(name, Symbol):
            return name
        require("a variable's name", name, isinstance(name, str), "a str or a Symbol")
        return Symbol(self.machine.capitals.fold(name) if self.machine.dialect.folds_case else name)

    def interrupt(self) -> None:
        """Makes the call in progress, if any, raise `Interrupted`. Any thread may do this."""
        self.machine.limits.interrupt()

    @property
    def timeout(self) -> float | None:
        """The seconds that each call from Python may take."""
        return self.machine.limits.timeout

    @timeout.setter
    def timeout(self, seconds: float | None) -> None:
        self.machine.limits.timeout = checked_timeout(seconds)

    @property
    def max_steps(self) -> int | None:
        """The procedure calls and loop turns that each call from Python may make."""
        return self.machine.limits.max_steps

    @max_steps.setter
    def max_steps(self, steps: int | None) -> None:
        if steps is not None:
            steps = checked_count("max_steps", steps, 0)
            if not self.machine.options.count_steps:
                raise ValueError("only an interpreter made with max_steps counts its steps")
        self.machine.limits.max_steps = steps

    @property
    def max_depth(self) -> int:
        """How many calls may be waiting for their results."""
        return self.machine.limits.max_depth

    @max_depth.setter
    def max_depth(self, depth: int) -> None:
        self.machine.limits.max_depth = checked_count("max_depth", depth, 1)

    @property
    def max_memory(self) -> int | None:
        """By how many bytes the process may grow during each call from Python."""
        limit = self.machine.limits.max_memory
        return None if limit is None else limit.size

    @max_memory.setter
    def max_memory(self, size: int | None) -> None:
        self.machine.limits.max_memory = checked_memory(size)
