"""What the subcommands share."""

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from schemely.classroom.exports.layouts import LAYOUT_WORDS
from schemely.classroom.sandbox.workers import PoolError, PoolLimits, core_count
from schemely.commands.arguments import above_zero
from schemely.data.dialect import DIALECTS
from schemely.data.errors import SchemeError
from schemely.support.statuses import INTERRUPTED_STATUS, USAGE_STATUS
from schemely.support.text import printable

_LEAST_MEGABYTES = 200
_Main = Callable[[Sequence[str]], int]


def whole_number(least: int, most: int = 1_000_000) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"needs a whole number from {least} to {most}")
        return int(text)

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


def subcommand(name: str) -> Callable[[_Main], _Main]:
    """Has a command's `main` report whatever stops it."""

    def run(main: _Main, arguments: Sequence[str]) -> int:
        try:
            return main(arguments)
        except SchemeError as error:
            return complain(name, error)
        except PoolError as error:
            return complain(name, f"a worker could not start: {error}")
        except KeyboardInterrupt:
            return INTERRUPTED_STATUS

    return lambda main: partial(run, main)


def cannot_write(error: OSError, path: Path | None) -> SchemeError:
    """The error for a failure to write the path, or a file in it."""
    return SchemeError(f"cannot write {error.filename or path}: {error.strerror or error}.")


def complain(command: str, problem: object) -> int:
    """Reports a problem on stderr, and gives the exit status for it."""
    place = f"{problem.span}: " if isinstance(problem, SchemeError) and problem.span else ""
    print(f"schemely {command}: {printable(f'{place}{problem}')}", file=sys.stderr)
    return USAGE_STATUS
