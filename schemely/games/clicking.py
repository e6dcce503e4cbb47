"""What a game provides so that it can be played by clicking."""

from typing import NamedTuple, Protocol

from schemely.data.types import Value
from schemely.runtime.machine import Machine


class Shape(NamedTuple):
    """An SVG element, with no colours: the page has those for each word of its `look`. Clicking it
    makes its `move`, if it has one."""

    tag: str
    look: str
    geometry: dict[str, float]
    text: str = ""
    move: str | None = None


class Scene(NamedTuple):
    """`summary` is the position in words."""

    width: float
    height: float
    shapes: list[Shape]
    summary: str


class Opponent(NamedTuple):
    """`reply` is a Scheme expression for the state that follows `state`. It `needs` some of the
    student's procedures, or none if it is ours."""

    title: str
    reply: str
    needs: tuple[str, ...] = ()


class Board(Protocol):
    """`rules` is always a machine with nothing of the student's in it. The sides take turns, and
    a move goes by its name, which is what a player would call it."""

    title: str
    how_to_play: str
    sides: tuple[str, str]
    opponents: tuple[Opponent, ...]
    # The numbers that a game starts from: what they are called, and the usual ones.
    setting_name: str
    setting: str

    def start(self, rules: Machine, numbers: list[int]) -> Value:
        """Raises `RuleError` or `SchemeError` for numbers that make no game, or too large a one."""

    def moves(self, rules: Machine, state: Value) -> dict[str, Value]:
        """The state after each legal move. A game that is over has none."""

    def scene(self, states: list[Value], moves: dict[str, Value]) -> Scene:
        """The last of the game's states so far, with a shape to click for each of the moves."""

    def ending(self, states: list[Value], users_side: int) -> str:
        """Unless the game says otherwise, whoever cannot move has lost."""
        is_stuck = (len(states) - 1) % 2 == users_side
        return "You cannot move, so you lose." if is_stuck else "You moved last, so you win."

    def listing(self, states: list[Value]) -> str | None:
        """The game as a text to hand in, if the course asks for one."""
        return None


def label(text: object, x: float, y: float) -> Shape:
    return Shape("text", "label", {"x": x, "y": y}, str(text))


def circle(look: str, x: float, y: float, radius: float, move: str | None = None) -> Shape:
    return Shape("circle", look, {"cx": x, "cy": y, "r": radius}, move=move)


def square(look: str, x: float, y: float, side: float, move: str | None = None) -> Shape:
    """Its centre is at `x` and `y`."""
    geometry = {"x": x - side / 2, "y": y - side / 2, "width": side, "height": side}
    return Shape("rect", look, geometry, move=move)
