"""Where the `schemely` command and `python -m schemely` start."""

# `signal` takes milliseconds to import, in which Ctrl-C would still print a traceback.
import _signal  # type: ignore[import-not-found]
import gc
import os
import sys

from schemely.support.statuses import INTERRUPTED_STATUS


def main() -> int:
    usual = _signal.getsignal(_signal.SIGINT)
    abrupt = _quit if usual is _signal.default_int_handler else usual
    _signal.signal(_signal.SIGINT, abrupt)
    from schemely.support.collector import collect_rarely

    collect_rarely()
    from schemely.commands import cli

    arguments = sys.argv[1:]
    if sys.platform == "win32":
        from schemely.support.windows import expanded

        arguments = list(expanded(arguments))
    sys.unraisablehook = _pass_over_stops
    gc.freeze()
    try:
        try:
            _signal.signal(_signal.SIGINT, usual)
            return cli.main(arguments)
        finally:
            _signal.signal(_signal.SIGINT, abrupt)
    except KeyboardInterrupt:
        return INTERRUPTED_STATUS


def _quit(number: int, frame: object) -> None:
    """Ends the process, for Ctrl-C before or after the command's work."""
    try:
        os.write(2, b";Quit!\n")
    finally:
        os._exit(INTERRUPTED_STATUS)


def _pass_over_stops(report: "sys.UnraisableHookArgs") -> None:
    """Hides the traceback that Python prints if Ctrl-C or a full memory strikes in a destructor."""
    from schemely.data.errors import SchemeError

    if not issubclass(report.exc_type, (KeyboardInterrupt, MemoryError, SchemeError)):
        sys.__unraisablehook__(report)


def _leave_current_folder() -> None:
    """Takes the current folder, which may hold students' files, off `python -m`'s path."""
    if sys.flags.isolated or getattr(sys.flags, "safe_path", False):
        return
    home = os.path.dirname(os.path.dirname(__file__))
    if os.path.isdir(sys.path[0]) and os.path.samefile(sys.path[0], os.curdir):
        first = sys.path.pop(0)
        if first == home:
            # This is a clone, and the workers must find it too.
            sys.path.append(home)


if __name__ == "__main__":
    _leave_current_folder()
    sys.exit(main())
