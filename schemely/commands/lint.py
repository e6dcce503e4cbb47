"""`schemely lint`: likely mistakes, found without running."""

import argparse
import sys
from collections.abc import Sequence

from schemely.advice.lint.findings import Finding, Setting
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
    """Whether the program sets a problem, in a word that only the grader defines."""
    span = finding.span
    if finding.kind != "unbound" or span.text != "problem":
        return False
    return any(lists and lists[-1].operator == "check" for _, lists in walk(span.source.text))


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
    findings = lint_together(files, setting)
    if any(map(_is_in_rubric, findings)):
        from schemely.classroom.grade.rubric import rubric_words

        findings = lint_together(files, setting._replace(names=rubric_words(PARTS)))
    for finding in findings:
        print(finding)
    if len(files) < len(settings.files):
        return USAGE_STATUS
    return FOUND_FAULT_STATUS if findings else 0
