"""Runs a notebook's cells in one interpreter."""

from collections.abc import Callable, Iterator
from typing import Any, TextIO, cast

from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

from schemely.advice import reports
from schemely.course.catalogue import picture_of
from schemely.course.homework import Homework, start_session
from schemely.data.errors import InternalError, Interrupted, SchemeError, from_python
from schemely.data.ports import ErrorOutput
from schemely.frontends.notebook import assistance, history
from schemely.frontends.notebook.assistance import Reply
from schemely.frontends.notebook.output import CellOutput
from schemely.runtime.gauges import DEFAULT_MEMORY
from schemely.runtime.results import result_lines
from schemely.session.front_end import FrontEnd
from schemely.session.outcomes import Outcome, OutcomeKind
from schemely.support.terminals import coloured
from schemely.support.version import __version__
from schemely.syntax.files import NOTE_LISTENER
from schemely.syntax.reader import Form
from schemely.wiring import PARTS


class _CellFrontEnd(FrontEnd):
    """Shows each value as a file's run would. The last form's is the cell's result."""

    mutes_assignments = shows_pictures = True

    def __init__(self, kernel: "SchemeKernel", output: CellOutput) -> None:
        super().__init__(cast(TextIO, output), kernel.next_line)
        self._kernel = kernel
        self._last: Form | None = None
        self.result: Reply | None = None

    def forms(self, code: str, name: str) -> Iterator[Form]:
        self.result = None
        # A cell with an unbalanced bracket runs not at all, rather than in part.
        forms = list(self._kernel.scheme.forms(code, name))
        self._last = forms[-1] if forms else None
        yield from forms

    def show(self, outcome: Outcome) -> None:
        if outcome.kind is OutcomeKind.VALUE:
            machine = self._kernel.scheme.machine
            text = "\n".join(result_lines(machine, outcome.value))
            bundle = _bundle(text, picture_of(machine, outcome))
            self.result = bundle if outcome.form is self._last else None
            self._kernel.display("execute_result" if self.result else "display_data", bundle)

    def show_picture(self, svg: str, text: str) -> None:
        self._kernel.display("display_data", _bundle(text, svg))


def _bundle(text: str, picture: str | None = None) -> Reply:
    data = {"text/plain": text} | ({"image/svg+xml": picture} if picture else {})
    return {"data": data, "metadata": {}}


class _ErrorStream:
    def __init__(self, send: Callable[[str], None]) -> None:
        self.write = send

    def flush(self) -> None:
        """Does nothing, since nothing is held back."""


class SchemeKernel(Kernel):
    implementation = "schemely"
    implementation_version = __version__
    banner = f"schemely {__version__}. Type (help) for help."
    language_info = {  # noqa: RUF012 (ipykernel's own declaration)
        "name": "scheme",
        "mimetype": "text/x-scheme",
        "file_extension": ".scm",
        "codemirror_mode": "scheme",
        "pygments_lexer": "scheme",
    }

    def prepare(self, dialect: str, solutions: bool | None, assignment: str | None) -> None:
        self._output = CellOutput(lambda text: self._print("stdout", text))
        self._cell = _CellFrontEnd(self, self._output)
        self.scheme = start_session(
            PARTS,
            self._cell,
            dialect,
            solutions=solutions,
            assignment=assignment,
            folders=None,
            max_memory=DEFAULT_MEMORY,
        )
        self._machine = self.scheme.machine
        errors = cast(TextIO, _ErrorStream(self._print_error))
        self._machine.error_out = ErrorOutput(errors, self._machine.console_out)
        self._request: Reply | None = None
        self._history: list[history.PastCell] = []
        self._machine.state(Homework).run_support()

    @property
    def kernel_info(self) -> Reply:
        # ipykernel would offer its debugger for Python, and subshells, which need threads.
        return {**super().kernel_info, "supported_features": []}

    async def do_execute(
        self,
        code: str,
        silent: bool,
        store_history: bool = True,
        user_expressions: Any = None,
        allow_stdin: bool = False,
        **metadata: Any,
    ) -> Reply:
        request = self.get_parent("shell")  # type: ignore[no-untyped-call]
        self._request = None if silent else request
        self._allow_stdin = allow_stdin
        NOTE_LISTENER.set(lambda text: self._print_error(text + "\n"))
        if not (silent or store_history):
            # ipykernel has counted this cell, but only those in the history count.
            self.execution_count -= 1
        failure = self._failure_of(code, f"In[{self.execution_count}]")
        if store_history and not silent:
            result = self._cell.result and self._cell.result["data"]["text/plain"]
            self._history.append(history.PastCell(self.execution_count, code, result or None))
        reply: Reply = {"execution_count": self.execution_count}
        if failure is not None:
            self._publish("error", failure)
            return reply | failure | {"status": "error"}
        # What these print goes nowhere.
        self._request, self._allow_stdin = None, False
        values = {name: self._value_of(text) for name, text in (user_expressions or {}).items()}
        return reply | {"status": "ok", "payload": [], "user_expressions": values}

    def _value_of(self, expression: str) -> Reply:
        if (failure := self._failure_of(expression, "expression")) is not None:
            return failure | {"status": "error"}
        return {"status": "ok"} | (self._cell.result or _bundle(""))

    def _failure_of(self, code: str, name: str) -> Reply | None:
        """Runs code, and describes the error that ends it, if any."""
        try:
            error = self._run_cell(code, name)
        except KeyboardInterrupt:
            error = Interrupted()
        except Exception as fault:
            error = from_python(fault) or InternalError(fault)
        if error is None:
            return None
        return {
            "ename": type(error).__name__,
            "evalue": reports.message(self._machine, error).removeprefix(";"),
            "traceback": reports.error_report(self._machine, error, coloured).split("\n"),
        }

    def _run_cell(self, code: str, name: str) -> SchemeError | None:
        machine, watch = self._machine, self.scheme.interrupts
        machine.console_in.index = len(machine.console_in.buffer)
        machine.console_out.column = 0
        with self._output.streaming(), watch.timing(), watch.handling_interrupts():
            outcome = self.scheme.run_all(self._cell.forms(code, name))
            return outcome.error or self.scheme.let_threads_run()

    def display(self, kind: str, bundle: Reply) -> None:
        self._output.send_all()
        self._machine.console_out.column = 0
        count = {"execution_count": self.execution_count} if kind == "execute_result" else {}
        self._publish(kind, bundle | count)

    def _print_error(self, text: str) -> None:
        self._output.send_all()
        self._print("stderr", text)

    def _print(self, stream: str, text: str) -> None:
        self._publish("stream", {"name": stream, "text": text})

    def _publish(self, kind: str, content: Reply) -> None:
        if self._request is not None and self.session is not None:
            self.session.send(self.iopub_socket, kind, content, self._request)

    def next_line(self) -> str:
        """Asks in an input box. Where the front end has none, the input has ended."""
        if not self._allow_stdin:
            return ""
        prompt = self._output.take_prompt()
        try:
            with self.scheme.interrupts.waiting():
                line: str = self.raw_input(prompt)  # type: ignore[no-untyped-call]
        except EOFError:
            return ""
        # The front end has shown the prompt and the reply as one line.
        self._machine.console_out.column = 0
        return line + "\n"

    async def do_complete(self, code: str, cursor_pos: int) -> Reply:
        return assistance.completion(self._machine, code, cursor_pos)

    async def do_inspect(
        self, code: str, cursor_pos: int, detail_level: int = 0, omit_sections: Any = ()
    ) -> Reply:
        return assistance.inspection(self._machine, code, cursor_pos)

    async def do_is_complete(self, code: str) -> Reply:
        return assistance.completeness(self.scheme, code)

    async def do_history(  # type: ignore[override]
        self, hist_access_type: str, output: bool, **query: Any
    ) -> Reply:
        rows = [
            (history.SESSION, line, (code, result) if output else code)
            for line, code, result in history.requested(self._history, hist_access_type, query)
        ]
        return {"status": "ok", "history": rows}


def serve(
    connection_file: str, dialect: str, solutions: bool | None, assignment: str | None
) -> None:
    """Answers a front end until it shuts the kernel down."""
    # Without `ignore_cwd`, IPython would have Python import from the notebook's folder.
    app: Any = IPKernelApp.instance(
        kernel_class=SchemeKernel, outstream_class=None, ignore_cwd=True
    )
    app.initialize(["-f", connection_file])
    app.kernel.prepare(dialect, solutions, assignment)
    app.start()
