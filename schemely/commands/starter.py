"""`schemely starter`: writes the file from which a student starts an assignment."""

import argparse
from collections.abc import Sequence

from schemely.commands.arguments import add_assignment
from schemely.course.assignments import DEFAULT_ASSIGNMENT, find_assignment
from schemely.data.errors import SchemeError
from schemely.support.text import printable
from schemely.syntax.files import read_source


def main(arguments: Sequence[str]) -> int:
    description = "Writes a file with each procedure's contract, an empty definition and checks."
    parser = argparse.ArgumentParser("schemely starter", None, description, allow_abbrev=False)
    parser.add_argument("file", metavar="FILE", help="the new file, such as hw4.scm")
    add_assignment(parser, "search (the default), sim, or a folder with a starter.scm")
    settings = parser.parse_args(arguments)
    text = read_source(find_assignment(settings.assignment or DEFAULT_ASSIGNMENT).starter)
    name = printable(settings.file)
    try:
        with open(settings.file, "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        message = f"{name} already exists, and was left as it is. Choose another name."
        raise SchemeError(message, kind="file-error") from None
    print(f"Wrote {name}. Its opening comment says how to go on.")
    return 0
