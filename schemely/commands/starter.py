"""`schemely starter`: writes the file from which a student starts an assignment."""

import argparse
from collections.abc import Sequence
from shlex import join

from schemely.commands.arguments import add_assignment
from schemely.course.assignments import ASSIGNMENTS, DEFAULT_ASSIGNMENT, find_assignment
from schemely.data.errors import SchemeError
from schemely.support.text import printable
from schemely.syntax.files import read_source


def main(arguments: Sequence[str]) -> int:
    description = "Writes a file with each procedure's contract, an empty definition and checks."
    parser = argparse.ArgumentParser("schemely starter", None, description, allow_abbrev=False)
    parser.add_argument("file", metavar="FILE", help="the new file, such as hw4.scm")
    add_assignment(parser, "search (the default), sim, or a folder with a starter.scm")
    settings = parser.parse_args(arguments)
    assignment = find_assignment(settings.assignment or DEFAULT_ASSIGNMENT)
    text, name = read_source(assignment.starter), printable(settings.file)
    try:
        with open(settings.file, "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        message = f"{name} already exists, and was left as it is. Choose another name."
        raise SchemeError(message, kind="file-error") from None
    flag = [] if assignment.name in ASSIGNMENTS else ["--assignment", assignment.name]
    print(f"Wrote {name}. To work on it: {printable(join(['schemely', *flag, '-i', name]))}")
    return 0
