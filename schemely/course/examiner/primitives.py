"""Small games to try a search on, and the tool that shows what a search did."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

from schemely.compiler.convention import Request
from schemely.course.examiner import nested
from schemely.course.examiner.positions import Puzzle, scheme_rules
from schemely.course.games.dialogue import painter, print_figure
from schemely.data.errors import SchemeError
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import FALSE, Symbol, Value, make_list
from schemely.library.declare import primitive, to_scheme
from schemely.runtime.machine import Machine

if TYPE_CHECKING:
    from schemely.course.examiner.feedback.explanation import Explanation

_PARAMETERS = ("get-children", "game-end?", "eval-fn")


@primitive("tree-gc")
def tree_gc(tree: Value) -> list[Value]:
    """The moves in a nested list of numbers, taken as a game: its elements. A leaf has none."""
    return nested.subtrees(tree)


@primitive("tree-end?")
def is_tree_end(tree: Value) -> bool:
    """Whether the game in a nested list is over, as it is at a leaf."""
    return nested.is_leaf(tree)


@primitive("tree-eval")
def tree_eval(tree: Value) -> Value:
    """The value of a leaf: the number itself. A list is estimated by its first leaf."""
    return nested.first_leaf(tree)


def _name(procedure: Value, otherwise: str) -> str:
    name = info_of(procedure).name
    return otherwise if name is None else name.name


def puzzle_of(machine: Machine, arguments: list[Value], words: tuple[str, ...] = ()) -> Puzzle:
    """The puzzle that our `minimax` or `ab-minimax` would solve, given these arguments. `words`
    are the expressions for the procedures among them, if those are known."""
    if len(arguments) not in (3, 5):
        raise SchemeError(
            "A game is a start, get-children and game-end?, "
            "and then both an evaluation function and a depth, or neither."
        )
    start, *procedures = arguments[:4]
    depth = arguments[4] if len(arguments) == 5 else None
    for procedure, parameter in zip(procedures, _PARAMETERS, strict=False):
        if not is_procedure(procedure):
            raise SchemeError(f"{parameter} must be a procedure, not", procedure)
    if depth is not None and (type(depth) is not int or depth < 0):
        raise SchemeError("The depth must be a whole number, 0 or more, not", depth)
    for rules in (nested.SCORED, nested.UNSCORED):
        if procedures == [machine.library.peek(Symbol(word)) for word in rules.words]:
            return Puzzle(start, rules, depth)
    words = words or tuple(map(_name, procedures, _PARAMETERS))
    return Puzzle(start, scheme_rules(machine, procedures, words), depth)


def explanation_for(
    machine: Machine,
    search: Value,
    arguments: list[Value],
    most_nodes: int | None = None,
    texts: Sequence[str] = (),
) -> "Explanation":
    """What `explain-search` shows, as data. `texts` are the arguments as they were written, if that
    is known. No Scheme code may be on Python's stack."""
    from schemely.course.examiner.candidate import Candidate, silenced
    from schemely.course.examiner.feedback.diagnosis import explain
    from schemely.course.examiner.feedback.explanation import MOST_NODES
    from schemely.course.examiner.forms import in_our_order, with_its_form

    if not is_procedure(search):
        raise SchemeError("explain-search takes your search first, with no quote, not", search)
    name, info = _name(search, "search"), info_of(search)
    if len(arguments) == 3 and info.least >= 5:
        raise SchemeError(f"{name} takes more: add an evaluation function and a depth.")
    if len(arguments) == 5 and info.most == 3:
        raise SchemeError(f"{name} takes no evaluation function or depth: leave them out.")
    candidate = Candidate(name, search, machine)
    written = dict(zip(map(id, arguments), texts, strict=False))
    with machine.limits.applied(), silenced(machine):
        if len(arguments) >= 5:
            arguments = in_our_order(with_its_form(candidate), arguments)
        if len(arguments) == 5 and is_procedure(arguments[4]):
            # The depth may come before the evaluation, whichever the search takes first.
            arguments = [*arguments[:3], arguments[4], arguments[3]]
        words = tuple(written.get(id(each), "") for each in arguments[1:4])
        puzzle = puzzle_of(machine, arguments, words if all(words) else ())
        found = explain(candidate, puzzle, most_nodes or MOST_NODES)
    return found.of_built_in() if search is machine.library.peek(Symbol(name)) else found


@primitive("%parameter-list")
def parameter_list(machine: Machine, search: Value) -> NoReturn:
    """The names of a search's parameters, found by trial. `#f` if it can be called as ours is."""

    def find(depth: int) -> Value:
        from schemely.course.examiner.candidate import Candidate
        from schemely.course.examiner.forms import with_its_form

        found = with_its_form(Candidate("ab-minimax", search, machine))
        return FALSE if found.has_our_form else make_list(map(Symbol, found.form))

    raise Request(find)


def _svg(explanation: "Explanation") -> str:
    from schemely.course.examiner.feedback.picture import explanation_svg

    return explanation_svg(explanation)


@primitive("explain-search")
def explain_search(
    machine: Machine,
    search: Value,
    start: Value,
    get_children: Value,
    game_end: Value,
    *more: Value,
) -> NoReturn:
    """Runs your search on a game, and shows the order of its visits, the true values, what it
    skipped or should have, and where it first went wrong. For `ab-minimax`, add `eval-fn` and
    `depth`. Returns `#t` if it found no fault."""

    def show(stack_depth: int) -> Value:
        from schemely.course.examiner.feedback.outline import explanation_lines

        explanation = explanation_for(machine, search, [start, get_children, game_end, *more])
        lines = explanation_lines(explanation, painter(machine))
        print_figure(machine, lines, lambda: _svg(explanation))
        return to_scheme(not explanation.kind)

    raise Request(show)
