"""What the REPL printed for one form, and where two such answers first differ."""

import re
import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from schemely.classroom.check.passages import (
    FAREWELL,
    MESSAGE,
    RESTART,
    RESULT,
    VALUE,
    value_length,
    words,
)
from schemely.data.dialect import Dialect
from schemely.data.errors import SchemeError
from schemely.data.ports import InputPort
from schemely.data.printer import Printer
from schemely.data.types import Value
from schemely.syntax.reader import read_form

_VALUE_LABEL = ";Value: "
_HASH_NUMBER = re.compile(r"(#\[[^\s\]]+) \d+")
# The least that is worth pointing at in a line, which may be any output.
_PART = re.compile(r"[^\s()\[\]{}]+|\S")
_TOP_LEVEL = "Return to read-eval-print."


class Answer(NamedTuple):
    """Lines of `output` and messages, then of `results`, then of `restarts`. None is blank."""

    output: list[str]
    results: list[str]
    restarts: list[str]

    @property
    def lines(self) -> list[str]:
        return [*self.output, *self.results, *self.restarts]


class Marked(NamedTuple):
    """A line, and the part of it to point at."""

    line: str
    start: int = 0
    end: int = 0


def parse_answer(text: str, dialect: Dialect) -> Answer:
    """Each value comes out on one line, spelled as the printer would, and without its number."""
    answer = Answer([], [], [])
    lines = text.split("\n")
    index = 0
    while index < len(lines):
        line, length = lines[index].rstrip(), 1
        if label := VALUE.match(line):
            length = value_length(lines, index)
            pieces = [line[label.end() :], *lines[index + 1 : index + length]]
            spelled = _respell(" ".join(map(str.strip, pieces)).strip(), dialect)
            answer.results.append(_VALUE_LABEL + spelled)
        elif RESULT.match(line):
            answer.results.append(line.strip())
        elif RESTART.match(line):
            answer.restarts.append(line.strip())
        elif line and not FAREWELL.match(line):
            answer.output.append(line)
        index += length
    # The REPL starts a message at the margin, wherever the output began.
    plain = [line for line in answer.output if not MESSAGE.match(line)]
    dedented = iter(textwrap.dedent("\n".join(plain)).split("\n"))
    output = [line.strip() if MESSAGE.match(line) else next(dedented) for line in answer.output]
    return answer._replace(output=output)


def value_of(answer: Answer) -> Value | None:
    """The one value that an answer shows, if it can be read back."""
    if len(answer.results) != 1 or not answer.results[0].startswith(_VALUE_LABEL):
        return None
    return _read_whole(answer.results[0].removeprefix(_VALUE_LABEL), folds_case=False)


def _read_whole(text: str, folds_case: bool) -> Value | None:
    port = InputPort(text)
    try:
        form = read_form(port, folds_case)
    except SchemeError:
        return None
    return form.datum if form and not text[port.index :].strip() else None


def _respell(text: str, dialect: Dialect) -> str:
    datum = None if "#[" in text else _read_whole(text, dialect.folds_case)
    return text if datum is None else Printer(dialect).write(datum)


def first_difference(expected: Answer, actual: Answer) -> tuple[Marked, Marked] | None:
    """The first lines that differ. A transcript may leave out the result, or the restarts."""
    parts = [(expected.output, actual.output)]
    if expected.results or expected.restarts:
        parts.append((expected.results, actual.results))
    if expected.restarts:
        parts.append((expected.restarts, actual.restarts))
    wanted, found = ([line for part in side for line in part] for side in zip(*parts, strict=True))
    for left, right in zip_longest(wanted, found, fillvalue=""):
        if _essence(left) != _essence(right):
            return _mark(left, right)
    return None


def _essence(line: str) -> str:
    """A line without what varies between sessions, or between releases of MIT Scheme."""
    line = _HASH_NUMBER.sub(r"\1", line)
    if line.startswith(_VALUE_LABEL):
        return " ".join([_VALUE_LABEL, *words(line.removeprefix(_VALUE_LABEL))])
    if line == ";No value":
        return ";Unspecified return value"
    return line.replace("Return to read-eval-print level 1.", _TOP_LEVEL)


def _mark(left: str, right: str) -> tuple[Marked, Marked]:
    def parts(line: str) -> Iterator[re.Match[str]]:
        return _PART.finditer(_HASH_NUMBER.sub(lambda found: found[1].ljust(len(found[0])), line))

    def marked(line: str, word: re.Match[str] | None) -> Marked:
        return Marked(line, *word.span()) if word else Marked(line, len(line), len(line) + 1)

    for one, other in zip_longest(parts(left), parts(right)):
        if not one or not other or one[0] != other[0]:
            return marked(left, one), marked(right, other)
    # Only the spacing differs.
    column = next((at for at, pair in enumerate(zip_longest(left, right)) if len(set(pair)) > 1), 0)
    return Marked(left, column, column + 1), Marked(right, column, column + 1)
