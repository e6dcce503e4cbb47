"""`schemely tree`: the pruning exercise."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from schemely.commands.options import complain, subcommand
from schemely.course.examiner.exercise.generating import (
    DEFAULT_BRANCHING,
    DEFAULT_DEPTH,
    random_tree,
)
from schemely.course.examiner.exercise.marking import (
    Marking,
    mark_pruned,
    mark_values,
    marking_lines,
)
from schemely.course.examiner.exercise.pruning import ORDERS, Pruning
from schemely.course.examiner.exercise.reading import read_answer, read_tree, read_values
from schemely.course.examiner.exercise.text import exercise_lines, step_lines, tree_lines
from schemely.course.examiner.exercise.tree import Node, build
from schemely.course.games.errors import RuleError
from schemely.support.saving import obstacle, save
from schemely.support.terminals import painter_for
from schemely.syntax.files import decode_source, read_source

_Answer = TypeVar("_Answer")

# How a saved random tree starts. To mark it as MAX's would be wrong.
_SAVED_WITH_MIN = re.compile(r"; schemely tree --random .* --root min\b")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="schemely tree",
        usage="%(prog)s FILE [OPTION]...\n       %(prog)s --random SEED [OPTION]...",
        description="Shows a game tree's minimax values, and what alpha-beta prunes and why. "
        "Leaves are numbered from 1 at the left.",
        allow_abbrev=False,
    )
    add = parser.add_argument_group("the tree").add_argument
    add("file", nargs="?", metavar="FILE", help="leaves in a row, or a nested list; - for stdin")
    add("--random", type=int, metavar="SEED", help="makes up a tree, and shows it unsolved")
    add("--depth", type=int, metavar="D", help="moves from root to leaf, for --random (default: 4)")
    add("--branching", type=int, metavar="B", help="children of each node (default: 3)")
    add("--root", type=str.lower, choices=("max", "min"), help="default: max")
    add("--order", choices=ORDERS, help=f"default: {ORDERS[0]}")
    add = parser.add_argument_group("your answers").add_argument
    add(
        "--answer",
        nargs="+",
        metavar="LEAF",
        help="marks your list of pruned leaves: numbers and ranges (5 6 22-27), none, or a file",
    )
    add(
        "--values",
        nargs="+",
        metavar="VALUE",
        help="marks your interior values: level by level from the root, or a file",
    )
    add = parser.add_argument_group("what to show").add_argument
    add(
        "--solution",
        "--key",
        action="store_true",
        help="solves a random tree, explains every mistake, or fills in the worksheet",
    )
    add("--steps", action="store_true", help="lists each visit, with its alpha and beta")
    add("--svg", metavar="F", help="also draws the solved tree in this file")
    add("--worksheet", metavar="F", help="writes the blank exercise as SVG, to print on one page")
    return parser


def _settings(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    # Without the space, argparse would take -1/2 or -inf for an option.
    settings = parser.parse_args([re.sub(r"^(?=-([.\d]|inf))", " ", word) for word in arguments])
    # An answer takes every word after its option, which may include FILE.
    answers = [words for words in (settings.answer, settings.values) if len(words or ()) > 1]
    if settings.file is None and settings.random is None and answers:
        settings.file = max(answers, key=lambda words: os.path.isfile(words[-1])).pop()
    if settings.file is None and settings.random is None:
        parser.error("name the FILE that holds the tree, or make one with --random SEED")
    if settings.file is not None and settings.random is not None:
        parser.error("give a FILE or --random, not both")
    if settings.file is not None and settings.depth is not None:
        parser.error("--depth is for --random; a FILE's tree has its own")
    if settings.branching is not None and settings.branching < 2:
        parser.error(f"the branching must be 2 or more, not {settings.branching}")
    if settings.worksheet is not None:
        if Path(settings.worksheet).suffix.lower() not in (".svg", ""):
            parser.error("a worksheet is SVG, so end its name in .svg; a browser prints it to PDF")
        if _is_same_file(settings.worksheet, settings.svg):
            parser.error("--svg and --worksheet need a file each")
    return settings


@subcommand("tree")
def main(arguments: Sequence[str]) -> int:
    settings = _settings(arguments)
    pruning = Pruning(_tree(settings), settings.order or ORDERS[0])
    markings = list(_markings(settings, pruning))
    if settings.svg is not None or settings.worksheet is not None:
        _draw(settings, pruning)
    for line in _lines(settings, pruning, markings):
        print(line)
    return 0


def _lines(
    settings: argparse.Namespace, pruning: Pruning, markings: list[Marking]
) -> Iterator[str]:
    root, paint = pruning.root, painter_for(sys.stdout)
    for marking in markings:
        yield from marking_lines(marking, settings.solution)
    if markings and (settings.steps or settings.solution):
        yield ""
    if settings.steps:
        yield from step_lines(pruning, paint)
    elif settings.worksheet is not None and not markings:
        sheet = "key" if settings.solution else "worksheet"
        yield f"Wrote the {sheet} to {settings.worksheet}. Print it from a browser."
    elif settings.solution or (settings.random is None and not markings):
        yield from tree_lines(root, pruning, paint)
    elif not markings:
        yield f"; schemely tree {_recipe(settings)}"
        yield f"; {root.player} moves first. Mark your work with --values and --answer."
        yield from exercise_lines(root)
    elif not all(marking.is_correct for marking in markings):
        yield "Try again, or add --solution to see it all."


def _recipe(settings: argparse.Namespace) -> str:
    """The options that make this random tree again."""
    shape = {name: getattr(settings, name) for name in ("random", "depth", "branching")}
    words = [f"--{name} {number}" for name, number in shape.items() if number is not None]
    return " ".join(words + (["--root min"] if settings.root == "min" else []))


def _tree(settings: argparse.Namespace) -> Node:
    name, root_is_max = settings.file, settings.root != "min"
    if name is None:
        depth = DEFAULT_DEPTH if settings.depth is None else settings.depth
        branching = settings.branching or DEFAULT_BRANCHING
        return random_tree(settings.random, depth, branching, root_is_max)
    text = decode_source(sys.stdin.buffer.read(), "stdin") if name == "-" else read_source(name)
    if settings.root is None and _SAVED_WITH_MIN.match(text):
        root_is_max = False
    try:
        return build(read_tree(text, settings.branching, _say_branching), root_is_max=root_is_max)
    except RuleError as error:
        raise RuleError(f"{name}: {error}") from None


def _say_branching(leaves: int, branching: int) -> None:
    note = f"reading {leaves} leaves with branching {branching}; --branching changes that."
    complain("tree", note)


def _markings(settings: argparse.Namespace, pruning: Pruning) -> Iterator[Marking]:
    root = pruning.root
    if settings.values is not None:
        values = _answer("--values", settings.values, lambda text: read_values(text, root))
        yield mark_values(root, values)
    if settings.answer is not None:
        leaves = _answer("--answer", settings.answer, lambda text: read_answer(text, root.last))
        yield mark_pruned(pruning, leaves)


def _answer(option: str, words: list[str], read: Callable[[str], _Answer]) -> _Answer:
    text = " ".join(words)
    if not text.isdecimal() and os.path.isfile(text):
        text = read_source(text)
    try:
        return read(text)
    except RuleError as error:
        raise RuleError(f"{option}: {error}") from None


def _draw(settings: argparse.Namespace, pruning: Pruning) -> None:
    from schemely.course.examiner.exercise.picture import tree_svg
    from schemely.course.examiner.exercise.worksheet import worksheet_svg

    pictures = {}
    if settings.svg is not None:
        pictures["--svg"] = settings.svg, tree_svg(pruning.root, pruning)
    if settings.worksheet is not None:
        orders = [settings.order] if settings.order else ORDERS
        sheet = worksheet_svg(pruning.root, orders, settings.solution)
        pictures["--worksheet"] = settings.worksheet, sheet
    for option, (name, _) in pictures.items():
        if _is_same_file(name, settings.file):
            raise RuleError(f"{option} would overwrite the tree's own file, {name}.")
        if problem := obstacle(Path(name)):
            raise RuleError(f"{name} cannot be written: {problem}.")
    for name, picture in pictures.values():
        try:
            save(Path(name), picture.encode("utf-8"))
        except OSError as error:
            raise RuleError(f"{name} cannot be written: {error.strerror}.") from None


def _is_same_file(one: str, other: str | None) -> bool:
    if other is None:
        return False
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)
