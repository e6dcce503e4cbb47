"""What the grading commands' command lines share."""

import argparse
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from schemely.classroom.exports.layouts import LAYOUT_WORDS
from schemely.classroom.sandbox.workers import PoolError, PoolLimits, core_count
from schemely.data.dialect import DIALECTS
from schemely.data.errors import SchemeError
from schemely.support.statuses import INTERRUPTED_STATUS, USAGE_STATUS
from schemely.support.text import printable

_LEAST_MEGABYTES = 200


def whole_number(least: int, most: int = 1_000_000) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"needs a whole number from {least} to {most}")
        return int(text)

    return convert


def above_zero(unit: str) -> Callable[[str], float]:
    def convert(text: str) -> float:
        with suppress(ValueError):
            if 0 < float(text) <= 1e6:
                return float(text)
        raise argparse.ArgumentTypeError(f"needs a number of {unit} above 0")

    return convert


def parser_for(command: str, description: str, timed: str) -> argparse.ArgumentParser:
    """A parser with the shared options. `timed` says what `--timeout` applies to."""
    parser = argparse.ArgumentParser(
        prog=f"schemely {command}", description=description, allow_abbrev=False
    )
    add, seconds = parser.add_argument, above_zero("seconds")
    add("--dialect", choices=DIALECTS, default="handout", help="default: %(default)s")
    add("--seed", type=int, default=0, metavar="N", help="for all that is random (default: 0)")
    add("--timeout", type=seconds, default=30, metavar="SECONDS", help=f"for {timed} (default: 30)")
    return parser


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs",
        type=whole_number(1, 1024),
        default=core_count(),
        metavar="N",
        help="worker processes (default: one for each core)",
    )
    parser.add_argument(
        "--memory",
        type=whole_number(_LEAST_MEGABYTES),
        default=1024,
        metavar="MB",
        help="for each worker (default: %(default)s)",
    )


def add_export_options(add: Callable[..., object]) -> None:
    add("--by-student", action="store_true", help="take each student in a zip or folder as one")
    add(
        "--layout",
        choices=LAYOUT_WORDS,
        metavar="NAME",
        help=f"the export's, if its names leave that open: {', '.join(LAYOUT_WORDS)}",
    )


def bounds_of(settings: argparse.Namespace) -> PoolLimits:
    return PoolLimits(settings.jobs, settings.timeout, settings.memory)


def status_of(command: str, work: Callable[[], int]) -> int:
    """Does a command's work, and reports whatever stops it."""
    try:
        return work()
    except SchemeError as error:
        return complain(command, error)
    except PoolError as error:
        return complain(command, f"a worker could not start: {error}")
    except KeyboardInterrupt:
        return INTERRUPTED_STATUS


def cannot_write(error: OSError, path: Path | None) -> SchemeError:
    """The error for a failure to write the path, or a file in it."""
    return SchemeError(f"cannot write {error.filename or path}: {error.strerror or error}.")


def complain(command: str, problem: object) -> int:
    """Reports a problem on stderr, and gives the exit status for it."""
    place = f"{problem.span}: " if isinstance(problem, SchemeError) and problem.span else ""
    print(f"schemely {command}: {printable(f'{place}{problem}')}", file=sys.stderr)
    return USAGE_STATUS
