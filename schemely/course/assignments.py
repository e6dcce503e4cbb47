"""An assignment: a folder with `rubric.scm`, and perhaps `starter.scm` and `support/`."""

from collections.abc import Collection
from functools import cache, cached_property
from pathlib import Path

from schemely.data.errors import SchemeError
from schemely.runtime import prelude
from schemely.support.cache import cached
from schemely.syntax.definitions import literal_operands
from schemely.syntax.files import read_source

DEFAULT_ASSIGNMENT = "search"
# These may print as they search.
SEARCHES = ("minimax", "ab-minimax")
# These give a state's children, in an order that is the student's choice.
GENERATORS = ("coin-gc",)
# Each built-in procedure would spare a student the work of the one beside it.
_STAND_INS = {
    "memo-minimax": "minimax",
    "othello-solve": "ab-minimax",
    "create-timed-player": "othello-eval",
    "sim-solve": "sim-choose",
}


class Assignment:
    """One homework. Its `name` is what `--assignment` takes: a word for ours, or else a path."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.folder = folder
        self.rubric = folder / "rubric.scm"
        self.starter = folder / "starter.scm"
        self.support = folder / "support"

    @cached_property
    def handed_in(self) -> tuple[str, ...]:
        """The names in the rubric's `(problem 'name ...)` forms, found without running it."""

        def names() -> bytes:
            return "\n".join(_problems_in(self.rubric, set())).encode()

        if self.name in ASSIGNMENTS:
            files = [str(path) for path in sorted(self.folder.glob("*.scm"))]
            found = cached(f"problems-{self.name}", files, names)
        else:
            found = names()
        return tuple(found.decode().splitlines())

    def rubric_files(self) -> set[Path]:
        """The rubric, and the files that it loads by name."""
        files: set[Path] = set()
        _problems_in(self.rubric, files)
        return files

    @cached_property
    def withheld(self) -> frozenset[str]:
        """The built-in names that would do the work. One that shares a problem with one of our
        assignments withholds all that ours does."""
        names = set(self.handed_in)
        for ours in ASSIGNMENTS.values():
            if not names.isdisjoint(ours.handed_in):
                names.update(ours.handed_in)
        return frozenset(names | {each for each, name in _STAND_INS.items() if name in names})


ASSIGNMENTS = {
    name: Assignment(name, prelude.folder() / "course" / "assignments" / name)
    for name in ("search", "sim")
}


def _problems_in(rubric: Path, seen: set[Path]) -> list[str]:
    """The problems that a file sets, with those of the files that it loads."""
    seen.add(rubric.resolve())
    names = []
    for operator, operand in literal_operands(read_source(rubric)):
        if operator == "problem":
            names.append(operand)
        elif operator == "load":
            for path in (rubric.parent / operand, rubric.parent / f"{operand}.scm"):
                if path.is_file() and path.resolve() not in seen:
                    names += _problems_in(path, seen)
    return names


@cache
def find_assignment(name: str) -> Assignment:
    """The assignment that `search`, `sim` or a folder's path means."""
    if name in ASSIGNMENTS:
        return ASSIGNMENTS[name]
    folder = Path(name).absolute()
    found = Assignment(str(folder), folder)
    if not found.rubric.is_file():
        problem = "has no rubric.scm" if folder.is_dir() else "is not a folder"
        advice = f"An assignment is {', '.join(ASSIGNMENTS)}, or a folder with a rubric.scm."
        raise SchemeError(f"{name} {problem}. {advice}", kind="file-error")
    return found


def assignment_with(names: Collection[str]) -> str:
    """The assignment in which students hand in any of these procedures, or else the usual one."""
    found = (key for key, each in ASSIGNMENTS.items() if set(each.handed_in) & set(names))
    return next(found, DEFAULT_ASSIGNMENT)
