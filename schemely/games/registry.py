"""Finds the games and assignments by their folders, so that nothing has to list them."""

from collections.abc import Collection
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from schemely.games.records import Assignment, Game

DEFAULT_ASSIGNMENT = "search"


class Homework:
    """Which assignment an interpreter's user is working on."""

    def __init__(self, machine: object) -> None:
        self.name = DEFAULT_ASSIGNMENT


@cache
def games() -> dict[str, "Game"]:
    """The `GAME` of each folder's game.py, by the folder's name."""
    return _declared("game")


@cache
def assignments() -> dict[str, "Assignment"]:
    """The `ASSIGNMENT` of each folder's assignment.py, by the folder's name."""
    return _declared("assignment")


def assignment_with(names: Collection[str]) -> str:
    """The assignment in which students hand in any of these procedures, or else the usual one."""
    found = (key for key, each in assignments().items() if set(each.handed_in) & set(names))
    return next(found, DEFAULT_ASSIGNMENT)


def _declared(kind: str) -> dict[str, Any]:
    names = sorted(path.parent.name for path in Path(__file__).parent.glob(f"*/{kind}.py"))
    modules = {name: import_module(f"{__package__}.{name}.{kind}") for name in names}
    return {name: getattr(module, kind.upper()) for name, module in modules.items()}
