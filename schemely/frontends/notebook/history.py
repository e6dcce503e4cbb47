"""The cells that this kernel has run, for a front end that asks for them."""

from fnmatch import fnmatchcase
from typing import Any, NamedTuple

# Nothing is kept from one start of the kernel to the next, so there is only one session.
_SESSION = 1


class PastCell(NamedTuple):
    line: int
    code: str
    result: str | None


class History(list[PastCell]):
    def select(
        self,
        kind: str,
        session: int | None,
        start: int | None,
        stop: int | None,
        most: int | None,
        pattern: str | None,
        is_unique: bool,
    ) -> list[PastCell]:
        """What a request for a "range", the "tail" or a "search" means, oldest first."""
        if kind == "range":
            entries = self if session in (None, 0, _SESSION) else []
            later = [each for each in entries if each.line >= (start or 0)]
            return [each for each in later if not stop or each.line < stop]
        found = list(self)
        if kind == "search":
            # Only * and ? are wild. Square brackets are Scheme's.
            glob = (pattern or "*").replace("[", "[[]")
            found = [each for each in found if fnmatchcase(each.code, glob)]
            if is_unique:
                found = sorted({each.code: each for each in found}.values())
        return found if most is None else found[max(len(found) - most, 0) :]


def rows(entries: list[PastCell], with_results: bool) -> list[tuple[int, int, Any]]:
    return [
        (_SESSION, line, (code, result) if with_results else code) for line, code, result in entries
    ]
