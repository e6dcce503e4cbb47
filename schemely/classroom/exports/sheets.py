"""CSV files as spreadsheets save them, in which some cells are to change and nothing else."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from schemely.classroom.exports.archives import cannot_read
from schemely.data.errors import SchemeError
from schemely.support.decoding import BYTE_ORDER_MARK, decode_exactly, extensions_of
from schemely.support.text import printable

_DELIMITERS = ",;\t|"
_WORKBOOKS = {".xlsx", ".xls"}
# A spreadsheet may show an ID as 12,345 or 12345.00.
_ID = re.compile(r"(?:participant ?)?'?(\d{1,3}(?:[,. ]\d{3})+|\d+)(?:[.,]0{1,2})?")
# 1,000 may be 1 or 1000, so it is no number.
_NUMBER = re.compile(r"[-+]?(?:\d{1,9}|\d{0,9}\.\d+|\d{0,9},(?!\d{3}$)\d+)(?:e[-+]\d\d)?")

# The marks that an output holds: by ID or else by name, a student's name and their cells by title.
Snapshot = dict[str, tuple[str, dict[str, str]]]


def plain(cell: str) -> str:
    """A cell without what differs from one typist to the next."""
    return " ".join(unicodedata.normalize("NFKC", cell).split()).casefold()


def id_in(cell: str) -> str:
    found = _ID.fullmatch(plain(cell))
    return (re.sub(r"\D", "", found[1]).lstrip("0") or "0") if found else plain(cell)


def number_in(cell: str) -> float | None:
    text = re.sub("^'?[−–-] ?", "-", plain(cell)).removeprefix("'")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def is_same(cell: str, other: str) -> bool:
    """Whether they are one text or one number, as 5 and 5,00 are."""
    number = number_in(cell)
    return plain(cell) == plain(other) if number is None else number == number_in(other)


class Row(NamedTuple):
    """One row, and its `text` as it stands in the file from the start of that `line`."""

    line: int
    cells: tuple[str, ...]
    text: str

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


class Sheet:
    """A CSV file. The `header` is the first row that `is_header`, under whichever delimiter gives
    one, or else empty. The `rows` are those below it."""

    def __init__(self, path: Path, is_header: Callable[[Sequence[str]], bool]) -> None:
        self._name = printable(str(path))
        try:
            data = path.read_bytes()
            if _WORKBOOKS.intersection(extensions_of(data[:16])):
                raise SchemeError(f"{self._name} is a workbook. Save it as CSV.")
            text, self._encode = decode_exactly(data)
        except OSError as error:
            raise cannot_read(error) from None
        body = text.removeprefix(BYTE_ORDER_MARK)
        self.header: tuple[str, ...] = ()
        self.rows: list[Row] = []
        for self._delimiter in _DELIMITERS:
            self._top = text[: len(text) - len(body)]
            rows = self._rows(body)
            for row in rows:
                self._top += row.text
                if is_header(row.cells):
                    self.header, self.rows = row.cells, list(rows)
                    self._columns = {plain(title): at for at, title in enumerate(self.header)}
                    self._refuse_open_quote()
                    return

    def _refuse_open_quote(self) -> None:
        """Such a cell has swallowed all the rows after it."""
        for row in self.rows[-1:]:
            if len(list(self._rows(row.text + "\nend"))) == 1:
                raise SchemeError(f"{self._name}:{row.line}: a quotation mark is never closed.")

    def has(self, title: str) -> bool:
        return plain(title) in self._columns

    def cell(self, row: Row, title: str) -> str:
        return row.cell(self._columns[plain(title)]) if self.has(title) else ""

    def _rows(self, text: str) -> Iterator[Row]:
        lines = io.StringIO(text, newline="").readlines()
        reader, start = csv.reader(lines, delimiter=self._delimiter), 0
        try:
            for cells in reader:
                yield Row(start + 1, tuple(cells), "".join(lines[start : reader.line_num]))
                start = reader.line_num
        except csv.Error as error:
            raise SchemeError(f"{self._name}:{start + 1} is not CSV: {error}.") from None

    def with_cells(self, cells: Mapping[Row, Mapping[str, str]]) -> bytes:
        """The file with these rows' cells under these titles replaced."""
        changes = {
            row: {self._columns[plain(title)]: cell for title, cell in own.items()}
            for row, own in cells.items()
        }
        rows = (self._with(it, changes[it]) if it in cells else it.text for it in self.rows)
        return self._encode(self._top + "".join(rows))

    def with_rows(self, rows: Mapping[Row, Sequence[str]], added: Sequence[Sequence[str]]) -> bytes:
        """The file with these rows' cells replaced, and with more rows."""
        texts = [
            self._with(row, dict(enumerate(rows[row]))) if row in rows else row.text
            for row in self.rows
        ]
        text = self._top + "".join(texts)
        newline = self._top[len(self._top.rstrip("\r\n")) :] or "\n"
        text += newline if added and text[-1] not in "\r\n" else ""
        for cells in added:
            text += self._with(Row(0, (), newline), dict(enumerate(cells)))
        return self._encode(text)

    def _with(self, row: Row, changes: Mapping[int, str]) -> str:
        """The row's text with some cells changed. Each keeps its quotes, or its lack of them."""
        body = row.text.rstrip("\r\n")
        pieces, joint = iter(body.split(self._delimiter)), self._delimiter
        texts = [joint.join(islice(pieces, 1 + cell.count(joint))) for cell in row.cells]
        texts += [""] * (max(changes) + 1 - len(texts))
        for column, cell in changes.items():
            texts[column] = self._written(cell, has_quotes=texts[column].startswith('"'))
        return joint.join(texts) + row.text[len(body) :]

    def _written(self, cell: str, has_quotes: bool) -> str:
        text = io.StringIO()
        quoting: Any = csv.QUOTE_ALL if has_quotes else csv.QUOTE_MINIMAL
        # Alone in its row, an empty cell would get quotes.
        csv.writer(text, delimiter=self._delimiter, quoting=quoting).writerow([cell, "x"])
        return text.getvalue().rpartition(self._delimiter)[0]
