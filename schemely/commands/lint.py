"""`schemely lint`: likely mistakes, found without running."""

import argparse
import sys
from collections.abc import Sequence

from schemely.data.dialect import DIALECTS
from schemely.data.errors import SchemeError
from schemely.lint.findings import Finding, Setting
from schemely.lint.linter import lint_together
from schemely.support.text import printable
from schemely.syntax.files import decode_source, read_source

_FOUND_STATUS = 1
_USAGE_STATUS = 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="schemely lint",
        description="Finds likely mistakes without running the files: misplaced parentheses, "
        "unbound names, calls that cannot work and dropped values. Each file may use what the "
        "others define.",
        epilog="exit status: 0 nothing found, 1 something found, 2 an unreadable file.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a Scheme file, or - for standard input")
    add("--dialect", choices=DIALECTS, default="handout", help="default: %(default)s")
    return parser


def _is_in_rubric(finding: Finding) -> bool:
    """A rubric is a program that sets problems with checks, in words that the grader defines."""
    span = finding.span
    return finding.kind == "unbound" and span.text == "problem" and "(check" in span.source.text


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
    setting = Setting(settings.dialect, folders=None)
    findings = lint_together(files, setting)
    if any(map(_is_in_rubric, findings)):
        from schemely.classroom.grade.rubric import rubric_words

        findings = lint_together(files, setting._replace(names=rubric_words()))
    for finding in findings:
        print(finding)
    if len(files) < len(settings.files):
        return _USAGE_STATUS
    return _FOUND_STATUS if findings else 0
