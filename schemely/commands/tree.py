"""`schemely tree`: the pruning exercise."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from schemely.data.errors import SchemeError
from schemely.games.errors import RuleError
from schemely.games.trees.marking import marking_lines
from schemely.games.trees.pruning import ORDERS, Pruning
from schemely.games.trees.reading import read_answer, read_items
from schemely.games.trees.text import tree_lines
from schemely.games.trees.tree import Nested, Node, build, group, uniform_size
from schemely.support.terminals import painter_for
from schemely.syntax.files import decode_source, read_source

_USAGE_STATUS = 2
_DEFAULT_BRANCHING = 3


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="schemely tree",
        usage="%(prog)s FILE [--branching B] [--order ORDER] [--answer LEAF...] [--svg F]",
        description="Shows a game tree's minimax values, and what alpha-beta prunes and why. "
        "The root is MAX's, and leaves are numbered from 1 at the left.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="leaves in a row, or a nested list; - for stdin")
    add("--branching", type=int, metavar="B", help="children of each node, for a row (default: 3)")
    add("--order", choices=ORDERS, default=ORDERS[0], help="default: %(default)s")
    add(
        "--answer",
        nargs="+",
        metavar="LEAF",
        help="marks your list of pruned leaves: numbers and ranges (5 6 22-27), none, or a file",
    )
    add("--svg", metavar="F", help="also draws the tree in this file")
    return parser


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    settings = parser.parse_args(arguments)
    # `--answer` takes every word after it, which may include FILE.
    if settings.file is None and len(settings.answer or ()) > 1:
        settings.file = settings.answer.pop()
    if settings.file is None:
        parser.error("name the FILE that holds the tree")
    if settings.branching is not None and settings.branching < 2:
        parser.error(f"the branching must be 2 or more, not {settings.branching}")
    try:
        _run(settings)
    except (RuleError, SchemeError) as error:
        print(f"schemely tree: {error}", file=sys.stderr)
        return _USAGE_STATUS
    return 0


def _run(settings: argparse.Namespace) -> None:
    root = _read_tree(settings.file, settings.branching)
    pruning = Pruning(root, settings.order)
    if settings.answer is None:
        lines = tree_lines(root, pruning, painter_for(sys.stdout))
    else:
        lines = marking_lines(pruning, _read_answer(settings.answer, root.last))
    if settings.svg is not None:
        _draw(pruning, settings.svg, settings.file)
    for line in lines:
        print(line)


def _read_tree(name: str, branching: int | None) -> Node:
    text = decode_source(sys.stdin.buffer.read(), "stdin") if name == "-" else read_source(name)
    try:
        return _shaped(read_items(text), branching)
    except RuleError as error:
        raise RuleError(f"{name}: {error}") from None


def _shaped(items: list[Nested], branching: int | None) -> Node:
    """Brackets give a tree its shape. A row of leaves takes its shape from the branching."""
    only = items[0] if len(items) == 1 else None
    children = only if isinstance(only, list) else items
    if any(isinstance(child, list) for child in children):
        root = build(children)
        if branching and any(len(node.children) not in (0, branching) for node in root.walk()):
            raise RuleError(f"Its brackets do not give each node {branching} children.")
        return root
    if children is only and branching is None:
        return _bracketed_row(children)
    return build(group(branching or _DEFAULT_BRANCHING, children))


def _bracketed_row(leaves: list[Nested]) -> Node:
    """One flat list could be a row of leaves or a tree one move deep, so say how it is read."""
    is_row = len(leaves) > 1 and uniform_size(_DEFAULT_BRANCHING, len(leaves)) == len(leaves)
    if len(leaves) > _DEFAULT_BRANCHING:
        branching = _DEFAULT_BRANCHING if is_row else len(leaves)
        note = f"reading {len(leaves)} leaves with branching {branching}; --branching changes that."
        print(f"schemely tree: {note}", file=sys.stderr)
    return build(group(_DEFAULT_BRANCHING, leaves) if is_row else leaves)


def _read_answer(words: list[str], leaves: int) -> set[int]:
    text = " ".join(words)
    if not text.isdecimal() and os.path.isfile(text):
        text = read_source(text)
    try:
        return read_answer(text, leaves)
    except RuleError as error:
        raise RuleError(f"--answer: {error}") from None


def _draw(pruning: Pruning, name: str, source: str) -> None:
    from schemely.games.trees.picture import tree_svg

    if os.path.exists(name) and os.path.exists(source) and os.path.samefile(name, source):
        raise RuleError(f"--svg would overwrite the tree's own file, {name}.")
    try:
        Path(name).write_text(tree_svg(pruning.root, pruning), encoding="utf-8")
    except OSError as error:
        raise RuleError(f"{name} cannot be written: {error.strerror}.") from None
