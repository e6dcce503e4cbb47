"""CSV files as spreadsheets save them, in which some cells are to change and nothing else."""

import csv
import io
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


class Row(NamedTuple):
    """One row, and its `text` as it stands in the file from the start of that `line`."""

    line: int
    cells: tuple[str, ...]
    text: str

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


class Sheet:
    """A CSV file. The `header` is the first row that `is_header`, under whichever delimiter gives
    one. The `rows` are those below it."""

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
        self.header: Row | None = None
        self.rows: list[Row] = []
        for self._delimiter in _DELIMITERS:
            self._top = text[: len(text) - len(body)]
            rows = self._rows(body)
            for row in rows:
                self._top += row.text
                if is_header(row.cells):
                    self.header, self.rows = row, list(rows)
                    return

    def _rows(self, text: str) -> Iterator[Row]:
        lines = io.StringIO(text, newline="").readlines()
        reader, start = csv.reader(lines, delimiter=self._delimiter), 0
        try:
            for cells in reader:
                yield Row(start + 1, tuple(cells), "".join(lines[start : reader.line_num]))
                start = reader.line_num
        except csv.Error as error:
            raise SchemeError(f"{self._name}:{start + 1} is not CSV: {error}.") from None

    def with_cells(self, column: int, cells: Mapping[Row, str]) -> bytes:
        """The file with these rows' cells in one column replaced."""
        rows = (self._with(it, {column: cells[it]}) if it in cells else it.text for it in self.rows)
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
