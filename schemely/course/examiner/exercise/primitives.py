"""Game trees. A tree is a number or a list of trees, and its root is MAX's."""

from schemely.course.examiner.exercise.pruning import ORDERS, Pruning
from schemely.course.examiner.exercise.tree import Node, Score, build, group
from schemely.course.examiner.positions import is_number
from schemely.course.games.dialogue import painter, print_figure
from schemely.data.errors import SchemeError
from schemely.data.numerals import format_number
from schemely.data.types import Symbol, Value, list_items, make_list
from schemely.library.declare import primitive
from schemely.runtime.machine import Machine


def _tree(machine: Machine, tree: Value) -> Node:
    def unfold(part: Value) -> Score | list[Value]:
        machine.poll()
        if is_number(part):
            return Score(part, format_number(part))
        subtrees = list_items(part)
        if subtrees is None:
            raise SchemeError("A tree must be a real number or a list of trees, not", part)
        return subtrees

    return build(tree, unfold)


def _pruning(root: Node, order: Value) -> Pruning:
    if type(order) is not Symbol or order.name not in ORDERS:
        raise SchemeError(f"The order must be {' or '.join(ORDERS)}, not", order)
    return Pruning(root, order.name)


@primitive("game-tree")
def game_tree(branching: Value, leaves: Value) -> Value:
    """The tree over a flat list of leaves in which each node has `branching` children."""
    if type(branching) is not int or branching < 2:
        raise SchemeError("The branching must be a whole number, 2 or more, not", branching)
    items = list_items(leaves)
    if items is None:
        raise SchemeError("The leaves must be a list of numbers, not", leaves)
    for leaf in items:
        if not is_number(leaf):
            raise SchemeError("Each leaf must be a real number, not", leaf)
    return group(branching, items, make_list)


@primitive("tree-values")
def tree_values(machine: Machine, tree: Value) -> list[list[Value]]:
    """The minimax values of a game tree's interior nodes: one list for each level, root first."""
    levels = _tree(machine, tree).interior_levels()
    return [[node.score.number for node in level] for level in levels]


@primitive("tree-pruned")
def tree_pruned(machine: Machine, tree: Value, order: Value) -> list[int]:
    """The leaves that alpha-beta never checks when it searches `left-to-right` or `right-to-left`.
    Either way, they are numbered from 1 at the left."""
    return _pruning(_tree(machine, tree), order).pruned


@primitive("tree-visited")
def tree_visited(machine: Machine, tree: Value, order: Value) -> list[int]:
    """The numbers of the leaves that alpha-beta checks, in the order in which it checks them."""
    return list(_pruning(_tree(machine, tree), order).checks)


@primitive("print-tree")
def print_tree(machine: Machine, tree: Value, order: Value = None) -> None:
    """Prints a game tree with its minimax values, and with its cut-offs if an order is given."""
    from schemely.course.examiner.exercise.text import tree_lines

    root = _tree(machine, tree)
    pruning = None if order is None else _pruning(root, order)
    print_figure(machine, tree_lines(root, pruning, painter(machine)), lambda: _svg(root, pruning))


def _svg(root: Node, pruning: Pruning | None) -> str:
    from schemely.course.examiner.exercise import picture

    return picture.tree_svg(root, pruning)


@primitive("tree->svg")
def tree_svg(machine: Machine, tree: Value, order: Value = None) -> str:
    """A picture of a game tree, as the text of an SVG file. With an order, it shows the pruning."""
    root = _tree(machine, tree)
    return _svg(root, None if order is None else _pruning(root, order))
