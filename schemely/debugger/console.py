"""The debugger's use of the console, which every front end has."""

from schemely.data.errors import Interrupted
from schemely.data.ports import InputPort, OutputPort
from schemely.runtime.machine import Machine
from schemely.session.session import Session
from schemely.support import terminals
from schemely.support.text import printable
from schemely.syntax.reader import Form


class Quit(Interrupted):
    """The user knows where the program was, so this has no report."""

    def __init__(self) -> None:
        super().__init__()
        self.stack = ()


class Console:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._out = machine.console_out
        self.front_end = Session.of(machine).front_end
        self.paint = terminals.painter_for(self._out.stream)

    @property
    def width(self) -> int:
        stream = self._out.stream
        return terminals.columns(stream) - 1 if terminals.is_terminal(stream) else 99

    def painter_for(self, port: OutputPort) -> terminals.Painter:
        return self.paint if port is self._out else terminals.plain

    def say(self, *lines: str) -> None:
        self._out.fresh_line()
        self._out.write("".join(f"{line}\n" for line in lines))

    def ask(self, prompt: str) -> str | None:
        """The line that the user types; None at the end of the input."""
        self._out.fresh_line()
        self._out.write(prompt)
        try:
            line = self._machine.console_in.read_line()
        except Interrupted:
            raise Quit from None
        # Unless a terminal has shown the line, it is shown here, so that a pipe reads the same.
        if self._out.column:
            self._out.write(printable((line or "").strip()) + "\n")
        return line

    def form_from(self, text: str) -> Form | None:
        """The expression that starts with the text. If it is unfinished, more lines are read."""

        def more() -> str:
            line = self.ask("... ")
            return "" if line is None else line + "\n"

        return self._machine.read(InputPort(text + "\n", "debug", more))
