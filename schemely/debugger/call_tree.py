"""`call-tree`: a line for each call of the user's own procedures, with its result."""

from collections import Counter
from typing import Any

from schemely.compiler import flow
from schemely.data.types import Value
from schemely.debugger.console import Console
from schemely.debugger.following import Follower, Frame, Mark
from schemely.runtime.frames import height
from schemely.runtime.machine import Machine
from schemely.support.text import printable

# Unless it is told a depth, the tree is as deep as fits in so many lines.
_SCREENFUL = 50
_MOST_LINES = 20_000
_MOST_LINES_UNASKED = 200
_LEAST_ROOM = 40


class _TreeLine:
    def __init__(self, caller: "_TreeLine | None", text: str) -> None:
        self.caller = caller
        self.level: int = caller.level + 1 if caller else 0
        self.text = text
        self.result: str | None = None
        self.hides_calls = False


class _TreeCall(Mark):
    """The `line` that calls from here are listed under. The call's result goes to its `own` lines,
    which are several if it has gone round by tail calls of itself."""

    line: _TreeLine
    own: list[_TreeLine]
    is_too_deep = False


class CallTree(Follower):
    def __init__(self, machine: Machine, depth: int | None) -> None:
        super().__init__(machine)
        self._port = machine.output
        self._console = Console(machine)
        self._is_depth_given = depth is not None
        self._depth = _SCREENFUL if depth is None else depth
        self._most = _MOST_LINES_UNASKED if depth is None else _MOST_LINES
        self._lines: list[_TreeLine] = []
        self._is_cut_short = False
        self._line = _TreeLine(None, "")
        self._base: int | None = None

    def enter(self, frame: Frame, depth: int) -> Value:
        mark = self._open(frame.entry, frame.arguments())
        return frame.run(depth, stepwise=not mark.is_too_deep)

    def go_on(self, frame: Frame, depth: int) -> Value:
        if self._base is None:
            self._base = height(self.driver.frames)
            self._push(None, self._line, [])
        elif height(self.driver.frames) <= self._base:
            # A continuation has left the expression.
            self.machine.following.close()
            return frame.run(depth, stepwise=False)
        self.pass_exit(frame)
        callee = frame.node.enters
        mark = self.top_mark()
        if mark is not None:
            self._resume(mark)
            if callee is not None and not callee.is_loop and not mark.is_too_deep:
                mark = self._open(callee, frame.values(frame.node.operands))
        is_followed = mark is not None and (not mark.is_too_deep or mark.exit is not None)
        return frame.run(depth, stepwise=is_followed)

    def returned(self, mark: Any, value: str) -> None:
        for line in mark.own:
            line.result = value
        self._line, self.skips_calls = mark.own[0].caller if mark.own else mark.line, False

    def _resume(self, mark: _TreeCall) -> None:
        self._line, self.skips_calls = mark.line, mark.is_too_deep

    def _open(self, entry: flow.Entry, arguments: list[Value]) -> _TreeCall:
        """Lists a call, if there is room, and marks it."""
        top, caller = self.top_mark(), self._line
        goes_round = top is not None and top.entry is entry and bool(top.own)
        if goes_round:
            caller = top.own[0].caller
        is_full = len(self._lines) >= self._most
        if entry.name is None:
            # A `lambda` without a name gets no line. Its calls count as its caller's.
            is_tail_call = top is not None and top.exit is None
            return top if is_tail_call else self._push(entry, caller, [])
        if caller.level >= self._depth or is_full:
            caller.hides_calls |= not is_full
            self._is_cut_short |= is_full
            mark = self._push(entry, caller, [])
            mark.is_too_deep = self.skips_calls = True
            return mark
        room = max(_LEAST_ROOM, self._console.width - 2 * caller.level - 25)
        line = _TreeLine(caller, self.call_text(printable(entry.name), arguments, room))
        self._lines.append(line)
        self._make_room()
        if not goes_round:
            return self._push(entry, line, [line])
        top.own.append(line)
        top.line = self._line = line
        round_again: _TreeCall = top
        return round_again

    def _push(self, entry: flow.Entry | None, line: _TreeLine, own: list[_TreeLine]) -> _TreeCall:
        mark = _TreeCall(self, entry)
        mark.line, mark.own = line, own
        self.push_mark(mark)
        self._resume(mark)
        return mark

    def _make_room(self) -> None:
        """Gives up the deepest level, once the tree has outgrown the screen."""
        if self._is_depth_given or len(self._lines) <= _SCREENFUL:
            return
        levels = Counter(line.level for line in self._lines)
        if len(levels) > 2:
            self._depth = max(levels) - 1
            for line in self._lines:
                if line.level > self._depth and line.caller is not None:
                    line.caller.hides_calls = True
            self._lines = [line for line in self._lines if line.level <= self._depth]

    def end(self) -> None:
        paint = self._console.painter_for(self._port)
        texts = []
        for line in self._lines:
            result = "did not return" if line.result is None else f"=> {line.result}"
            more = paint("dim", "  [+]") if line.hides_calls else ""
            texts.append(f"{paint('dim', '| ' * (line.level - 1))}{line.text} {result}{more}")
        if any(line.hides_calls for line in self._lines):
            more = f"(call-tree expression {self._depth + 1}) goes deeper"
            texts.append(paint("dim", f"[+] marks calls below depth {self._depth}; {more}."))
        if self._is_cut_short:
            texts.append(paint("dim", f"Only the first {self._most:,} calls are shown."))
        self._port.fresh_line()
        for text in texts or ["No procedure of yours was called."]:
            self._port.write(text + "\n")
