"""The `schemely` command: what all its uses share, from start-up to the last resort."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from schemely.commands.arguments import parse
from schemely.commands.run import Run
from schemely.data.errors import Exit, InternalError, Interrupted, OutOfMemory, SchemeError
from schemely.data.ports import StreamFailed
from schemely.frontends.console.streams import OutputLost, prepare_output
from schemely.support.memory import is_exhaustion, spare_address_space
from schemely.support.statuses import (
    CLOSED_PIPE_STATUS,
    ERROR_STATUS,
    INTERRUPTED_STATUS,
    USAGE_STATUS,
)
from schemely.support.terminals import is_terminal
from schemely.syntax.files import NOTE_LISTENER

# Each is a module of `schemely.commands` with a `main(arguments) -> int`, imported only if used.
SUBCOMMANDS = ("starter", "lint", "check", "grade", "match", "tree", "kernel")


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_output()
    listening = NOTE_LISTENER.set(_tell)
    try:
        try:
            return _run(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            NOTE_LISTENER.reset(listening)
            sys.stdout.flush()
    except OutputLost as lost:
        return _last_resort(lost.__cause__ or lost)
    except (Exception, KeyboardInterrupt) as exception:
        return _last_resort(exception)


def _run(arguments: list[str]) -> int:
    spare_address_space()
    if arguments and arguments[0] in SUBCOMMANDS:
        status: int = import_module(f"schemely.commands.{arguments[0]}").main(arguments[1:])
        return status
    settings = parse(arguments)
    if settings.watch:
        from schemely.commands.watching import keep_running

        return keep_running(settings, arguments)
    return Run(settings).run()


def _last_resort(exception: BaseException) -> int:
    """Says in a line why the command has stopped, and gives its exit status."""
    match exception:
        case StreamFailed(__cause__=OSError() as cause):
            return _last_resort(cause)
        case RuntimeError(__cause__=KeyboardInterrupt() as cause):
            # Before 3.12, Python wraps what strikes while an import is making a class.
            return _last_resort(cause)
        case BrokenPipeError():
            return CLOSED_PIPE_STATUS
        case Exit():
            return exception.status
        case KeyboardInterrupt() | Interrupted():
            _tell(";Quit!", heading="\n" if is_terminal(sys.stderr) else "")
            return INTERRUPTED_STATUS
        case SchemeError():
            _tell(str(exception))
            return USAGE_STATUS if exception.kind == "file-error" else ERROR_STATUS
        case OSError():
            _tell(f"{exception.filename or 'input or output'}: {exception.strerror or exception}")
            return USAGE_STATUS
        case _ if is_exhaustion(exception):
            _tell(f";{OutOfMemory()}", heading="")
        case _:
            _tell(str(InternalError(exception)))
    return ERROR_STATUS


def _tell(message: str, heading: str = "schemely: ") -> None:
    sys.stdout.flush()
    with suppress(OutputLost, OSError):
        print(heading + message, file=sys.stderr, flush=True)
