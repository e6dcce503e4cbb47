"""`schemely lint`: likely mistakes, found without running."""

import argparse
import sys
from collections.abc import Sequence

from schemely.advice.lint.findings import Setting
from schemely.advice.lint.linter import lint_together
from schemely.data.dialect import DIALECTS
from schemely.data.errors import SchemeError
from schemely.support.statuses import FOUND_FAULT_STATUS, USAGE_STATUS
from schemely.support.text import printable
from schemely.syntax.files import decode_source, read_source
from schemely.syntax.outline import walk
from schemely.wiring import PARTS


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="schemely lint",
        description="Finds likely mistakes without running the files: misplaced parentheses, "
        "unbound or twice defined names, calls that cannot work and dropped values. Each file "
        "may use what the others define.",
        epilog="exit status: 0 nothing found, 1 something found, 2 an unreadable file.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a Scheme file, or - for standard input")
    add("--dialect", choices=DIALECTS, default="handout", help="default: %(default)s")
    return parser


def _is_rubric(text: str) -> bool:
    """Whether it has a `check` in a `problem`, words that only the grader defines."""
    return any([it.operator for it in lists[:2]] == ["problem", "check"] for _, lists in walk(text))


def main(arguments: Sequence[str]) -> int:
    settings = _parser().parse_intermixed_args(arguments)
    files = []
    for name in settings.files:
        try:
            if name == "-":
                files.append(("stdin", decode_source(sys.stdin.buffer.read(), "stdin")))
            else:
                files.append((name, read_source(name)))
        except SchemeError as error:
            print(f"schemely lint: {printable(str(error))}", file=sys.stderr)
    setting = Setting(PARTS, settings.dialect, folders=None, has_flags=True)
    if any(_is_rubric(text) for _, text in files):
        from schemely.classroom.grade.rubric import rubric_words

        setting = setting._replace(names=rubric_words(PARTS))
    findings = lint_together(files, setting)
    for finding in findings:
        print(finding)
    if len(files) < len(settings.files):
        return USAGE_STATUS
    return FOUND_FAULT_STATUS if findings else 0
