"""Canvas adds -1, -2 and so on to a file that is handed in again. Students number files too."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations

from schemely.classroom.exports.layouts import Owner
from schemely.classroom.sandbox.arrangement import definitions_in, without_ending
from schemely.data.source import Source

_NUMBERED = re.compile(r"(?P<stem>.+)-(?P<number>\d{1,3})(?P<ending>(?:\.[A-Za-z0-9]+)*)")


def newest(
    uploads: Sequence[Owner], programs_in: Callable[[Owner], list[Source]]
) -> dict[Owner, str]:
    """The uploads that count, oldest first, each with the name that the student gave it."""
    programs_in = cache(programs_in)
    names = {upload.file for upload in uploads}

    def is_students_number(name: str, bare: str) -> bool:
        mention = re.compile(rf'["/\\]{re.escape(without_ending(name))}(?:\.\w+)*"', re.IGNORECASE)
        if any(mention.search(source.text) for each in uploads for source in programs_in(each)):
            return True
        if bare in names:
            return False
        # Of two parts of a program, each defines something that the other does not.
        family = {each.file: each for each in uploads if _bare(each.file) == bare}
        defined = [
            {name for source in programs_in(each) for name in definitions_in(source)}
            for each in family.values()
        ]
        return any(these - those and those - these for these, those in combinations(defined, 2))

    def version(name: str) -> tuple[str, tuple[int, ...]]:
        found, bare = _NUMBERED.fullmatch(name), _bare(name)
        if not found or is_students_number(name, bare):
            return name, ()
        original, numbers = version(bare) if bare in names else (bare, ())
        return original, (*numbers, int(found["number"]))

    versions = {upload: version(upload.file) for upload in uploads}
    by_age = sorted(uploads, key=lambda upload: (versions[upload][1], upload.upload))
    latest = {versions[upload][0]: upload for upload in by_age}
    return {each: name for name, each in sorted(latest.items(), key=lambda item: item[1].upload)}


def _bare(name: str) -> str:
    found = _NUMBERED.fullmatch(name)
    return found["stem"] + found["ending"] if found else name
