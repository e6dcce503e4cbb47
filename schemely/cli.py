"""The `schemely` command."""

import argparse
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from schemely.compiler.options import STAGES
from schemely.console.batch import run_forms
from schemely.console.repl import ERROR_STATUS, Repl
from schemely.data.dialect import DIALECTS
from schemely.data.errors import Exit, SchemeError
from schemely.interpreter import Interpreter, developer_options
from schemely.version import __version__

# Each is a module of `schemely.commands` with a `main(arguments) -> int`, imported only if used.
SUBCOMMANDS = ("check", "grade", "match", "tree", "kernel")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="schemely", allow_abbrev=False)
    parser.add_argument("files", nargs="*", metavar="FILE")
    parser.add_argument("-e", dest="expressions", action="append", default=[], metavar="EXPR")
    parser.add_argument("--dialect", choices=DIALECTS, default="handout")
    parser.add_argument("--quiet", action="store_true")
    parser.add_argument("--dump", action="append", choices=STAGES, default=[])
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    # Scheme programs allocate many pairs and few cycles. Only a command may tune the whole process.
    gc.freeze()
    gc.set_threshold(200_000, 20, 100)
    if arguments and arguments[0] in SUBCOMMANDS:
        status: int = import_module(f"schemely.commands.{arguments[0]}").main(arguments[1:])
        return status
    settings = _parser().parse_args(arguments)

    def dump(stage: str, text: str) -> None:
        if stage in settings.dump:
            print(f"---- {stage}\n{text}", file=sys.stderr)

    options = developer_options()._replace(dump=dump if settings.dump else None)
    scheme = Interpreter(settings.dialect, stdin=sys.stdin, folders=None, options=options)
    machine = scheme.machine
    if not settings.files and not settings.expressions:
        machine.console_out.write(f"schemely {__version__}\n")
        return Repl(machine).run()
    try:
        for name in settings.files:
            text = Path(name).read_text(encoding="utf-8")
            run_forms(machine, scheme.forms(text, name), not settings.quiet)
        for text in settings.expressions:
            run_forms(machine, scheme.forms(text, "-e"))
    except Exit as leaving:
        return leaving.status
    except SchemeError as error:
        machine.console_out.flush()
        print(f";{machine.printer.report(error)}\n{error.span}", file=sys.stderr)
        return ERROR_STATUS
    return 0
