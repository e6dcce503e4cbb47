"""Othello, as the rest of schemely sees it."""

import random
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress

from schemely.course.games.errors import RuleError
from schemely.course.games.game import Entrant, MatchGame, Opponent, Player, Terms, play
from schemely.course.games.othello.boards import board_of, checked_move, checked_rules, position_of
from schemely.course.games.othello.openings import openings
from schemely.course.games.othello.pictures import as_scene, as_svg, as_text
from schemely.course.games.othello.rules import PASS, Position
from schemely.course.games.scenes import Scene
from schemely.data.errors import SchemeError
from schemely.data.figures import Figure
from schemely.data.procedures import info_of
from schemely.data.types import Symbol, Value, list_items
from schemely.runtime.machine import Machine
from schemely.support.text import printable
from schemely.syntax import outline

_LARGEST = 12
_DEFAULT_SECONDS = 0.3
# An engine's own time-out says more than the tournament's, so it gets the chance to come first.
_ENGINE_GRACE = 3


def _playing(title: str, strategy: str, *needs: str) -> Opponent:
    move = f"({strategy} state (board-player state))"
    return Opponent(title, f"(make-move state (board-player state) {move})", needs)


class Othello(MatchGame):
    title = "Othello"
    how_to_play = (
        "Click a marked square to trap a line of your opponent's pieces, and turn it. "
        "Whoever ends with more pieces wins."
    )
    sides = ("X (black)", "O (white)")
    opponents = (
        _playing("Built-in: counts pieces", "(create-minimax-player piece-difference 2)"),
        _playing("Built-in: strong", "(create-timed-player 1)"),
        _playing("Built-in: random", "random-player"),
        _playing(
            "Your ab-minimax, counting pieces",
            "(create-minimax-player piece-difference 3)",
            "ab-minimax",
        ),
        _playing(
            "Your ab-minimax and othello-eval",
            "(create-minimax-player othello-eval 3)",
            "ab-minimax",
            "othello-eval",
        ),
        _playing(
            "Your othello-eval, with the built-in search",
            "(create-minimax-player othello-eval 3)",
            "othello-eval",
        )._replace(borrows=("ab-minimax",)),
    )
    setting_name, setting = "Size", "8"
    examples = ("(play-othello human-player random-player)",)
    searches = (
        (
            "Alpha-beta: Othello",
            "(ab-minimax '(x (- - - -) (- o o o) (- x x x) (- - - -))"
            " othello-gc othello-end? piece-difference 2)",
        ),
    )
    choices = "random, piece-difference, othello-eval, timed[:SECONDS], gtp:COMMAND"
    handed_in = "othello-eval"
    sizes = range(4, 27, 2)
    usual_size = 8

    def start(self, rules: Machine, numbers: list[int]) -> Position:
        if len(numbers) > 1 or numbers[0] > _LARGEST:
            raise RuleError(f"Give one even size, from 4 to {_LARGEST}.")
        return Position.start(checked_rules(numbers[0]).size)

    def side(self, position: Position) -> int:
        return "xo".index(position.player)

    def moves(self, position: Position) -> list[int]:
        return position.options()

    def after(self, position: Position, move: int) -> Position:
        return position.play(move)

    def move_name(self, position: Position, move: int) -> str:
        return position.rules.name(move)

    def outcome(self, position: Position) -> int:
        return position.lead("x")

    def ending(self, position: Position, users_side: int) -> str:
        lead = position.lead("xo"[users_side])
        return f"You {'win' if lead > 0 else 'lose'} by {abs(lead)}." if lead else "It is a draw."

    def state(self, position: Position) -> Value:
        return board_of(position)

    def scene(self, history: Sequence[Position], moves: Collection[int]) -> Scene:
        return as_scene(history[-2:][0], history[-1], moves)

    def figure(self, state: Value) -> Figure:
        position = position_of(state)
        return Figure(lambda: as_text(position).splitlines(), lambda: as_svg(position))

    def advise(self, error: SchemeError) -> str | None:
        """Advice for an evaluation of a board and a player, which was given the board alone."""
        if error.kind != "wrong-number-of-arguments":
            return None
        info, operands = info_of(error.fields["datum"]), list_items(error.fields["operands"]) or []
        if info.name is None or (len(operands), info.least) != (1, 2):
            return None
        if info.name is not Symbol("othello-eval"):
            position_of(operands[0])
            call = outline.open_lists(error.span.text[:-1]) if error.span else []
            if info.kind != "compound-procedure" or not call or call[0].operator == info.name.name:
                return None
        return (
            "ab-minimax passes its eval-fn the state alone, so say who MAX is by giving it"
            f" (lambda (board) ({info.name} board 'o)), or 'x."
        )

    def entrant(self, word: str) -> Entrant | None:
        name = printable(word)
        kind, colon, detail = word.partition(":")
        if word == "random":
            return Entrant(name, "random")
        if word in ("piece-difference", "othello-eval"):
            return Entrant(name, "built-in", word)
        if kind == "gtp" and colon:
            return Entrant(name, "engine", detail, _ENGINE_GRACE)
        if kind != "timed":
            return None
        with suppress(ValueError):
            if 0 < (seconds := float(detail) if colon else _DEFAULT_SECONDS) <= 1e6:
                return Entrant(name, "timed", seconds=seconds)
        raise SchemeError(f"{name}: the timed player needs a number of seconds above 0.")

    def admit(self, entrant: Entrant, terms: Terms) -> None:
        if entrant.kind == "engine":
            from schemely.course.games.othello.gtp import Engine

            with Engine(entrant.detail, terms.timeout) as engine:
                engine.ask(f"boardsize {terms.size}")

    def openings(self, count: int, terms: Terms) -> list[Position]:
        # A 4x4 game would be half over after the usual six plies.
        return openings(count, terms.seed, terms.size, plies=2 if terms.size == 4 else 6)

    def player(
        self, entrant: Entrant, terms: Terms, seed: str, judge: Machine, game: ExitStack
    ) -> Player:
        from schemely.course.games.othello.gtp import Engine
        from schemely.course.games.othello.players import TimedPlayer

        match entrant.kind:
            case "random":
                generator = random.Random(seed)
                return passing(lambda position: generator.choice(position.moves()))
            case "timed":
                return passing(TimedPlayer(entrant.seconds))
            case "engine":
                return passing(game.enter_context(Engine(entrant.detail, terms.timeout)))
        return self.player_from(judge.user_value(entrant.detail), terms, judge)

    def player_from(self, procedure: Value, terms: Terms, judge: Machine) -> Player:
        strategy = judge.call(judge.user_value("create-minimax-player"), procedure, terms.depth)

        def choose(position: Position) -> int:
            move = judge.call(strategy, board_of(position), Symbol(position.player))
            return checked_move(position, move)

        return passing(choose)

    def widest_lead(self, terms: Terms) -> int:
        return terms.size**2

    def conditions(self, terms: Terms) -> str:
        board = f"on {terms.size}x{terms.size}"
        return f"{board}, depth {terms.depth}, seed {terms.seed}. The margin is in discs a game."


def passing(player: Player) -> Player:
    """The player, who is not asked when the only move is to pass."""
    return lambda position: player(position) if position.moves() else PASS


def play_game(position: Position, x: Player, o: Player) -> tuple[Position, list[int]]:
    """The final position, and the moves that led to it."""
    history, moves = play(Othello(), position, [passing(x), passing(o)])
    return history[-1], moves
