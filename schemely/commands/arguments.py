"""The options of the `schemely` command."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import filterfalse, takewhile

from schemely.compiler.options import STAGES
from schemely.course.assignments import find_assignment
from schemely.data.dialect import DIALECTS
from schemely.data.errors import SchemeError
from schemely.frontends.console.streams import argument_text
from schemely.runtime.gauges import DEFAULT_MEMORY, MemoryLimit
from schemely.runtime.limits import DEFAULT_MAX_DEPTH
from schemely.support.memory import MEGABYTE
from schemely.support.version import __version__

_USAGE = """\
%(prog)s [OPTION]... [FILE]...
       %(prog)s starter|lint|check|grade|match|tree|kernel ..."""
_DESCRIPTION = """\
An MIT-compatible Scheme for courses on game search. Runs the FILEs in one
environment, or with none, starts the REPL."""
_EPILOGUE = """\
commands (each has its own --help):
  starter   write the file from which to start an assignment
  lint      find likely mistakes without running
  check     replay transcripts and compare the results
  grade     grade submissions
  match     play Othello or Sim between players
  tree      work the alpha-beta pruning exercise
  kernel    run or install the Jupyter kernel

examples:
  schemely                                 start the REPL, then try (help)
  schemely -e "(minimax '(2 3 2) nim-gc nim-end?)"
  schemely -e "(play-nim '(2 3 2))"        play against the search
  schemely -i mine.scm                     try your own procedures
  schemely --transcript mine.scm > run.txt
  schemely --dialect mit < tests.scm       print what mit-scheme prints

exit status: 0 done, 1 a failed check, 2 wrong usage or an unreadable file, 14
a Scheme error or an exceeded limit, 130 Ctrl-C; otherwise what (exit n) asked."""

_LEAST_MEGABYTES = 32

# Options of `mit-scheme` that have no meaning here.
_IGNORED = ("--no-init-file", "--no-suspend-file", "--nocore", "--interactive", "--emacs")
_IGNORED_WITH_VALUE = (
    "--heap",
    "--stack",
    "--constant",
    "--band",
    "--library",
    "--prepend-library",
)
# Its earlier releases wrote each option with one dash, as editors still do.
_ONE_DASH = (
    "--load",
    "--eval",
    "--args",
    "--quiet",
    "--silent",
    "--batch-mode",
    *_IGNORED,
    *_IGNORED_WITH_VALUE,
)


def above_zero(unit: str, most: float = 1e6) -> Callable[[str], float]:
    """The type of an option that is a number of these units."""

    def convert(text: str) -> float:
        with suppress(ValueError):
            if 0 < float(text) <= most:
                return float(text)
        raise argparse.ArgumentTypeError(f"needs a number of {unit} above 0")

    return convert


def _depth(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a positive whole number, not {text!r}")
    return int(text)


def _memory(text: str) -> MemoryLimit:
    found = re.fullmatch(r"(\d{1,7}(?:\.\d+)?) ?(?:([mg])(?:i?b)?)?", text.lower())
    megabytes = float(found[1]) * (1024 if found[2] == "g" else 1) if found else 0
    if megabytes < _LEAST_MEGABYTES:
        raise argparse.ArgumentTypeError(
            f"must be in megabytes, such as 500, or like 4G, and {_LEAST_MEGABYTES} or more"
        )
    return MemoryLimit(int(megabytes * MEGABYTE))


def _evaluation(text: str) -> tuple[str, str]:
    return "--eval", argument_text(text)


def _assignment(text: str) -> str:
    try:
        return find_assignment(text).name
    except SchemeError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_assignment(parser: argparse.ArgumentParser, purpose: str) -> None:
    """Adds `--assignment`, whose value is a name for `find_assignment`."""
    parser.add_argument("--assignment", type=_assignment, metavar="NAME", help=purpose)


def add_solutions(parser: argparse.ArgumentParser) -> None:
    """Adds the options that `solutions_setting` reads."""
    add = partial(parser.add_mutually_exclusive_group().add_argument, dest="solutions")
    constant = partial(add, action="store_const")
    constant("--solutions", const=True, help="let ours answer for whatever you have not defined")
    constant("--no-solutions", const=False, help="put the built-in solutions out of reach")
    add_assignment(parser, "search, sim or a folder; implies --no-solutions")


def solutions_setting(settings: argparse.Namespace) -> bool | None:
    """The `solutions` of `start_session`."""
    given: bool | None = settings.solutions
    return False if given is None and settings.assignment else given


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "schemely",
        _USAGE,
        _DESCRIPTION,
        _EPILOGUE,
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80),
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="a Scheme file, or - for standard input")
    add("--version", action="version", version=f"schemely {__version__}")
    add(
        "-e",
        dest="expressions",
        action="append",
        default=[],
        type=argument_text,
        metavar="EXPR",
        help="evaluate EXPR after the files, then exit; may be repeated",
    )
    add("-i", dest="stays", action="store_true", help="stay in the REPL after the files")
    add("--watch", action="store_true", help="run the files again each time one is saved")
    add("--transcript", action="store_true", help="show each form and result; go on after errors")
    add_solutions(parser)
    add("--dialect", choices=DIALECTS, default="handout", help="how to read and print (handout)")
    seconds = above_zero("seconds", sys.float_info.max)
    add("--timeout", type=seconds, metavar="SECONDS", help="limit the run, or each REPL form")
    add(
        "--max-depth",
        type=_depth,
        default=DEFAULT_MAX_DEPTH,
        metavar="N",
        help=f"limit the depth of recursion ({DEFAULT_MAX_DEPTH})",
    )
    add(
        "--max-memory",
        type=_memory,
        default=DEFAULT_MEMORY,
        metavar="MB",
        help=f"limit the memory, as in 500 or 4G ({DEFAULT_MEMORY.size // MEGABYTE})",
    )
    add("--seed", type=int, metavar="N", help="make random repeatable")
    add(
        "--dump",
        action="append",
        choices=STAGES,
        default=[],
        metavar="STAGE",
        help=f"show a stage of the compiler on stderr: {', '.join(STAGES)}",
    )
    _add_mit_options(parser)
    return parser


def _add_mit_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("as in mit-scheme").add_argument
    add("--quiet", action="store_true", help="no banner; no values from files or piped input")
    add("--batch-mode", "--silent", dest="quiet", action="store_true", help=argparse.SUPPRESS)
    # These two share a list, which keeps their order.
    step = partial(add, dest="steps", action="extend", nargs="+", default=[])
    step("--load", metavar="FILE", type=lambda name: ("--load", name), help="load the files first")
    step("--eval", metavar="EXPR", type=_evaluation, help="evaluate these first")
    add("--args", nargs="*", metavar="ARG", help="what (command-line-arguments) returns")
    add(
        "-emacs",
        dest="editor",
        action="store_const",
        const="xscheme",
        help="speak to Emacs's xscheme",
    )
    add(*_IGNORED, dest="ignored", action="store_true", help=argparse.SUPPRESS)
    add(*_IGNORED_WITH_VALUE, dest="ignored", help=argparse.SUPPRESS)


def _loads_geiser(step: tuple[str, str]) -> bool:
    return step[0] == "--load" and step[1].endswith("/geiser/load.scm")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """The settings. `args` gathers what follows `--args` up to the next long option, and all after
    `--`."""
    ours = list(takewhile("--".__ne__, arguments))
    options, programs, is_programs = [], [], False
    for argument in ours:
        if f"-{argument}" in _ONE_DASH and argument != "-emacs" and not is_programs:
            argument = f"-{argument}"
        if argument.startswith("--"):
            is_programs = argument == "--args"
        if not is_programs:
            options.append(argument)
        elif argument != "--args":
            programs.append(argument)
    parser = _parser()
    settings = parser.parse_intermixed_args(options)
    if settings.watch and (not settings.files or "-" in settings.files or settings.stays):
        parser.error("--watch needs the name of a FILE, and cannot go with -i")
    if any(map(_loads_geiser, settings.steps)):
        settings.editor, settings.steps = "geiser", list(filterfalse(_loads_geiser, settings.steps))
    settings.args = [argument_text(each) for each in (*programs, *arguments[len(ours) + 1 :])]
    return settings
