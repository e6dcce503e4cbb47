"""An Othello engine in another process, spoken to in the Go Text Protocol."""

import os
import queue
import shlex
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

from schemely.course.games.errors import PlayerFailed
from schemely.course.games.othello.notation import parse_square
from schemely.course.games.othello.rules import PASS, Position

COLOURS = {"x": "black", "o": "white"}
# Debian puts engines here, which is not on every user's PATH.
GAME_FOLDERS = ("/usr/games", "/usr/local/games")
SET_UP = "grhino-setup_board"
# Where the search for the moves that led to a position gives up.
ROUTE_POSITIONS = 200_000


class EngineError(PlayerFailed):
    """The engine is missing, has died, is silent, or refuses the game."""


def _route(start: Position, goal: Position) -> list[int] | None:
    """Moves that lead from one position to another, if a few do."""
    filled = goal.own | goal.other
    if start.rules.size != goal.rules.size or (start.own | start.other) & ~filled:
        return None
    seen: set[Position] = set()
    pending: list[tuple[Position, list[int]]] = [(start, [])]
    while pending and len(seen) < ROUTE_POSITIONS:
        position, moves = pending.pop()
        if position[1:] == goal[1:]:
            return moves
        if position not in seen:
            seen.add(position)
            options = [move for move in position.options() if not move & ~filled]
            pending += [(position.play(move), [*moves, move]) for move in options]
    return None


def _words(command: str) -> list[str]:
    if os.path.isfile(command):
        # The shell has taken the quotes off a path with spaces in it.
        return [command]
    if sys.platform == "win32":
        from schemely.support.windows import command_words

        return command_words(command)
    return shlex.split(command)


class Engine:
    """A player, to be used in a `with` block. It waits `patience` seconds for each answer.

    An engine with GRhino's set-up command is given each position whole, which also turns its
    opening book off. Any other is told the moves that lead to the position.
    """

    def __init__(self, command: str | Sequence[str], patience: float = 300) -> None:
        try:
            words = _words(command) if isinstance(command, str) else list(command)
        except ValueError as error:
            raise EngineError(f"The engine's command cannot be read: {error}.") from None
        if not words:
            raise EngineError("The engine's command is empty.")
        self.name = words[0]
        self.patience = patience
        # The board as the engine has it.
        self._position: Position | None = None
        program = shutil.which(
            self.name, path=os.pathsep.join([*os.get_exec_path(), *GAME_FOLDERS])
        )
        if program is None:
            raise EngineError(f"The engine {self.name} was not found, or is not a program.")
        try:
            self._process = subprocess.Popen(
                [program, *words[1:]],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise EngineError(f"The engine {self.name} cannot start: {error.strerror}.") from None
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        try:
            self._can_set_up = SET_UP in self.ask("list_commands").split()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __call__(self, position: Position) -> int:
        if self._can_set_up:
            self._new_game(position.rules.size)
            self.ask(f"{SET_UP} {position.text()} {position.player.upper()}")
        else:
            self._catch_up(position)
        answer = self.ask(f"genmove {COLOURS[position.player]}")
        for move in position.moves():
            if position.rules.coordinates(move) == parse_square(answer):
                self._position = position.play(move)
                return move
        raise EngineError(f"The engine {self.name} played {answer!r}, which is not a legal move.")

    def _new_game(self, size: int) -> Position:
        self.ask(f"boardsize {size}")
        self.ask("clear_board")
        return Position.start(size)

    def _catch_up(self, goal: Position) -> None:
        current, self._position = self._position, None
        if current is None or (moves := _route(current, goal)) is None:
            current = self._new_game(goal.rules.size)
            moves = _route(current, goal)
        if moves is None:
            raise EngineError(
                f"The engine {self.name} cannot set up a board, and no moves were found that"
                " lead to this one. Begin nearer the start."
            )
        for move in moves:
            # Passes are implicit.
            if move != PASS:
                self.ask(f"play {COLOURS[current.player]} {current.rules.name(move)}")
            current = current.play(move)

    def ask(self, command: str) -> str:
        """Sends one command, and returns the answer."""
        assert self._process.stdin is not None
        # If the engine has gone, reading says so, with its last words.
        with suppress(OSError, ValueError):
            print(command, file=self._process.stdin, flush=True)
        deadline = time.monotonic() + self.patience
        answer: list[str] = []
        remark = ""
        while (line := self._next_line(command, deadline, remark)) or not answer:
            if answer or line.startswith(("=", "?")):
                answer.append(line)
            elif line:
                remark = line
        text = "\n".join(answer)[1:].strip()
        if answer[0].startswith("?"):
            raise EngineError(f"The engine {self.name} refused {command!r}: {text!r}.")
        return text

    def _next_line(self, command: str, deadline: float, remark: str) -> str:
        with suppress(queue.Empty):
            if (left := deadline - time.monotonic()) > 0:
                if (line := self._lines.get(timeout=left)) is not None:
                    return line
                self._lines.put(None)
                self.close()
                raise EngineError(
                    f"The engine {self.name} ended with status {self._process.returncode}"
                    f" before it answered {command!r}."
                    + (f" It last said {remark[:200]!r}." if remark else "")
                )
        self.close()
        raise EngineError(
            f"The engine {self.name} did not answer {command!r} within {self.patience:g} s."
        )

    def _read(self, output: IO[str]) -> None:
        with output:
            for line in output:
                self._lines.put(line.strip())
        self._lines.put(None)

    def close(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError, ValueError), self._process.stdin as commands:
            print("quit", file=commands)
        try:
            self._process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
