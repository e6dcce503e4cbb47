"""Output that is passed on: to a port up to a length, or from the console to a transcript."""

import re
from typing import Any

from schemely.compiler.convention import SPENT, checked_call
from schemely.data.errors import SchemeError
from schemely.data.ports import OutputPort
from schemely.data.types import TRUE, Procedure, Value
from schemely.library.declare import Index, primitive
from schemely.library.system.files import Filename, open_output_file
from schemely.library.system.ports import open_port
from schemely.runtime.machine import Machine

# What a terminal is sent besides text.
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|\r")


class _Truncated(OutputPort):
    def __init__(self, target: Any, limit: int, escape: Procedure) -> None:
        super().__init__(target, label="")
        self._limit = limit
        self._escape = escape

    def write(self, text: str) -> None:
        room = self._limit - self.length
        super().write(text[:room])
        if len(text) > room:
            checked_call(SPENT, self._escape, TRUE)


@primitive("%truncated-port", blame="call-with-truncated-output-port")
def truncated_port(machine: Machine, limit: Index, port: Value, escape: Value) -> OutputPort:
    target = open_port(machine, port, OutputPort, "call-with-truncated-output-port")
    return _Truncated(target, limit, escape)


@primitive("transcript-on")
def transcript_on(machine: Machine, filename: Filename) -> None:
    """Copies the console's session to a file from now on, in place of the file's contents."""
    console = machine.console_out
    if console.transcript is not None:
        raise SchemeError("Transcript already turned on.")
    file = open_output_file(machine, filename)

    def record(text: str) -> None:
        # A file that fails is dropped, or even its error could not be shown.
        console.transcript = None
        file.write(_CONTROLS.sub("", text))
        console.transcript = record

    console.transcript = record


@primitive("transcript-off")
def transcript_off(machine: Machine) -> None:
    """Ends the copy that `transcript-on` started."""
    machine.console_out.transcript = None
