"""Runs a notebook's cells in one interpreter."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO, cast

from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

from schemely.data.errors import InternalError, Interrupted, SchemeError
from schemely.data.types import UNSPECIFIC
from schemely.embedding.interpreter import Interpreter
from schemely.frontends.console.batch import evaluate_for_show
from schemely.frontends.notebook import assistance
from schemely.frontends.notebook.assistance import Reply
from schemely.frontends.notebook.output import CellOutput
from schemely.frontends.notebook.pictures import picture_of
from schemely.games.dialogue_primitives import Easel
from schemely.runtime.results import result_lines
from schemely.session.advice import reports
from schemely.support.version import __version__
from schemely.syntax.files import NOTE_LISTENER
from schemely.syntax.reader import Form

# After this many seconds, a second interrupt breaks the program off wherever it is.
_GRACE = 1.0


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

    def prepare(self, dialect: str, solutions: bool) -> None:
        self._output = CellOutput(lambda text: self._print("stdout", text))
        self._scheme = Interpreter(
            dialect, cast(TextIO, self._output), solutions=solutions, folders=None
        )
        self._machine = self._scheme.machine
        self._machine.console_in.next_line = self._next_line
        self._machine.state(Easel).show = self._show_picture
        self._request: Reply | None = None
        self._is_waiting = False
        self._interrupted_at: float | None = None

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
        NOTE_LISTENER.set(self._note)
        reply = {"status": "ok", "execution_count": self.execution_count}
        try:
            with self._output.streaming(), self._machine.limits.applied(), self._interruptible():
                self._run_cell(code)
        except SchemeError as error:
            return reply | self._report(error)
        except KeyboardInterrupt:
            return reply | self._report(Interrupted())
        except Exception as fault:
            return reply | self._report(InternalError(fault))
        return reply | {"payload": [], "user_expressions": {}}

    def _run_cell(self, code: str) -> None:
        """Shows each value as a file's run would. The last form's is the cell's result."""
        machine = self._machine
        machine.console_in.index = len(machine.console_in.buffer)
        machine.console_out.column = 0
        # A cell with an unbalanced bracket runs not at all, rather than in part.
        forms = list(self._scheme.forms(code, f"In[{self.execution_count}]"))
        for form in forms:
            machine.limits.check()
            self._run_form(form, "execute_result" if form is forms[-1] else "display_data")

    def _run_form(self, form: Form, kind: str) -> None:
        value = evaluate_for_show(self._machine, form)
        if value is not UNSPECIFIC:
            text = "\n".join(result_lines(self._machine, value))
            self._show(kind, text, picture_of(self._machine, value, form.datum))

    def _show_picture(self, picture: str, text: str) -> None:
        self._show("display_data", text, picture)

    def _show(self, kind: str, text: str, picture: str | None) -> None:
        self._output.send_all()
        self._machine.console_out.column = 0
        data = {"text/plain": text} | ({"image/svg+xml": picture} if picture else {})
        count = {"execution_count": self.execution_count} if kind == "execute_result" else {}
        self._publish(kind, {"data": data, "metadata": {}, **count})

    def _report(self, error: SchemeError) -> Reply:
        machine = self._machine
        content = {
            "ename": type(error).__name__,
            "evalue": reports.message(machine, error).removeprefix(";"),
            "traceback": reports.error_report(machine, error, reports.coloured).split("\n"),
        }
        self._publish("error", content)
        return {"status": "error", **content}

    def _note(self, text: str) -> None:
        self._output.send_all()
        self._print("stderr", text + "\n")

    def _print(self, stream: str, text: str) -> None:
        self._publish("stream", {"name": stream, "text": text})

    def _publish(self, kind: str, content: Reply) -> None:
        if self._request is not None and self.session is not None:
            self.session.send(self.iopub_socket, kind, content, self._request)

    def _next_line(self) -> str:
        """Asks in an input box. Where the front end has none, the input has ended."""
        if not self._allow_stdin:
            return ""
        prompt = self._output.take_prompt()
        try:
            self._is_waiting = True
            self._machine.limits.check()
            line: str = self.raw_input(prompt)  # type: ignore[no-untyped-call]
        except KeyboardInterrupt:
            raise Interrupted from None
        except EOFError:
            return ""
        finally:
            self._is_waiting = False
        # The front end has shown the prompt and the reply as one line.
        self._machine.console_out.column = 0
        return line + "\n"

    @contextmanager
    def _interruptible(self) -> Iterator[None]:
        self._interrupted_at = None
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        outer = signal.signal(signal.SIGINT, self._on_interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, outer)

    def _on_interrupt(self, number: int, frame: object) -> None:
        now = time.monotonic()
        self._interrupted_at = self._interrupted_at or now
        if self._is_waiting or now - self._interrupted_at > _GRACE:
            raise KeyboardInterrupt
        self._scheme.interrupt()

    async def do_complete(self, code: str, cursor_pos: int) -> Reply:
        return assistance.completion(self._machine, code, cursor_pos)

    async def do_inspect(
        self, code: str, cursor_pos: int, detail_level: int = 0, omit_sections: Any = ()
    ) -> Reply:
        return assistance.inspection(self._machine, code, cursor_pos)

    async def do_is_complete(self, code: str) -> Reply:
        return assistance.completeness(code)


def serve(connection_file: str, dialect: str, solutions: bool) -> None:
    """Answers a front end until it shuts the kernel down."""
    app: Any = IPKernelApp.instance(kernel_class=SchemeKernel, outstream_class=None)
    app.initialize(["-f", connection_file])
    app.kernel.prepare(dialect, solutions)
    app.start()
