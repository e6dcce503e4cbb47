"""The cells that this kernel has run, for a front end that asks for them."""

from fnmatch import fnmatchcase
from typing import Any, NamedTuple

# Nothing is kept from one start of the kernel to the next, so there is only one session.
SESSION = 1


class PastCell(NamedTuple):
    line: int
    code: str
    result: str | None


def requested(cells: list[PastCell], kind: str, query: dict[str, Any]) -> list[PastCell]:
    """The cells that a request for a "range", the "tail" or a "search" means, oldest first."""
    if kind == "range":
        if query.get("session") not in (None, 0, SESSION):
            return []
        later = [each for each in cells if each.line >= (query.get("start") or 0)]
        return [each for each in later if not query.get("stop") or each.line < query["stop"]]
    if kind == "search":
        # Only * and ? are wild. Square brackets are Scheme's.
        glob = (query.get("pattern") or "*").replace("[", "[[]")
        cells = [each for each in cells if fnmatchcase(each.code, glob)]
        if query.get("unique"):
            cells = sorted({each.code: each for each in cells}.values())
    return cells if query.get("n") is None else cells[max(len(cells) - query["n"], 0) :]
