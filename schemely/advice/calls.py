"""The calls in a report, with their variables: as data for a page, and as text."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from wcwidth import wcswidth

from schemely.advice.values import ROOM, board_in, brief, likeness
from schemely.data.calls import Activation, Slot
from schemely.data.errors import SchemeError
from schemely.data.procedures import info_of, is_procedure
from schemely.runtime.frames import Stack
from schemely.runtime.machine import Machine
from schemely.session.stops import CallView, VariableView
from schemely.support.terminals import Painter, plain
from schemely.support.text import counted, printable

_MOST_CALLS = 10
_MOST_CALLS_OF_ONE = 3
_MOST_VARIABLES = 20
_MOST_BOARDS = 3
_TALLEST_BOARD = 14
_LONGEST_CYCLE = 12
_INDENT = " " * 6


def numbered(stack: Iterable[Activation] | None) -> dict[int, Activation]:
    """The calls that are known, by their distance from the innermost."""
    if not isinstance(stack, Stack):
        return dict(enumerate(stack or ()))
    stack.abridge()
    outer = enumerate(stack.outermost, len(stack.innermost) + stack.omitted)
    return dict(enumerate(stack.innermost)) | dict(outer)


def calls_of(machine: Machine, error: SchemeError) -> list[CallView]:
    """What an error's report shows: the calls under way, innermost first, with repeats folded."""
    return folded(machine, numbered(error.stack))


def folded(machine: Machine, calls: dict[int, Activation]) -> list[CallView]:
    chosen = _chosen(machine, calls)
    ends = [*chosen[1:], max(calls, default=0) + 1]
    views = []
    # Of the variables around a procedure, only data are shown, and just once.
    shared: set[tuple[Hashable, int]] = set()
    for number, end in zip(chosen, ends, strict=False):
        call = calls[number]
        slots = [
            slot
            for slot in call.slots
            if slot.is_own
            or not (is_procedure(slot.value) or (slot.name, id(slot.value)) in shared)
        ]
        shared.update((slot.name, id(slot.value)) for slot in slots)
        between = (each for at, each in calls.items() if number < at < end)
        names = tuple(dict.fromkeys(each.procedure or "a lambda" for each in between))
        view = view_of(machine, call, number, slots=slots)
        views.append(view._replace(folded=end - number - 1, folded_names=names))
    return views


def _chosen(machine: Machine, calls: dict[int, Activation]) -> list[int]:
    """Of each procedure's calls, the innermost few and the outermost, unless they look alike."""
    outermost = {call.procedure: number for number, call in calls.items()}
    counts: Counter[str | None] = Counter()
    seen = set()
    chosen: list[int] = []
    for number, call in calls.items():
        counts[call.procedure] += 1
        # To fold a single call would save nothing.
        last = outermost[call.procedure]
        is_lone = number + 1 == last and number - 1 in chosen[-1:]
        if counts[call.procedure] <= _MOST_CALLS_OF_ONE or number == last or is_lone:
            look = call.procedure, *(likeness(machine, slot.value) for slot in call.slots)
            if look not in seen or call.procedure is None:
                chosen.append(number)
            seen.add(look)
    return chosen if len(chosen) <= _MOST_CALLS else chosen[: _MOST_CALLS - 2] + chosen[-2:]


def view_of(
    machine: Machine,
    call: Activation,
    number: int = 0,
    room: int = ROOM,
    slots: list[Slot] | None = None,
) -> CallView:
    slots = call.slots if slots is None else slots
    visible = {slot.name: slot for slot in call.slots}
    variables = []
    for slot in sorted(slots, key=lambda slot: not slot.is_own):
        is_hidden = visible[slot.name] is not slot
        if _is_telling(machine, slot) and not (
            is_hidden and slot.value is visible[slot.name].value
        ):
            text, figure = brief(machine, slot.value, room), board_in(machine, slot.value)
            variables.append(VariableView(printable(slot.name.name), text, figure, is_hidden))
    return CallView(title_of(call), call.procedure, call.span, variables, number)


def title_of(call: Activation) -> str:
    if call.procedure is not None:
        return f"in {printable(call.procedure)}"
    return "in a lambda" if call.is_anonymous else "at top level"


def _is_telling(machine: Machine, slot: Slot) -> bool:
    """A local definition of a procedure says no more than the source does."""
    value = slot.value
    if is_procedure(value) and info_of(value).name is slot.name:
        return slot.is_own and machine.environment.peek(slot.name) is value
    return slot.has_value


def repeating(machine: Machine, calls: list[Activation]) -> list[str]:
    """For calls of one procedure: a phrase for each variable whose values come round again."""
    rows = [{x.name: x.value for x in reversed(call.slots) if x.is_own} for call in calls]
    phrases = []
    for name, value in reversed(rows[-1].items()):
        if value is None or is_procedure(value):
            continue
        looks = [likeness(machine, row[name]) for row in rows if name in row]
        cycles = range(1, min(_LONGEST_CYCLE, len(looks) // 3) + 1)
        if cycle := next((n for n in cycles if looks[n:] == looks[:-n]), None):
            when = "in every call" if cycle == 1 else f"every {cycle} calls"
            phrases.append(f"{name.name}={brief(machine, value)} {when}")
    return phrases


def backtrace_lines(
    calls: list[CallView],
    paint: Painter = plain,
    width: int = 100,
    most_boards: int = _MOST_BOARDS,
    most_variables: int = _MOST_VARIABLES,
) -> list[str]:
    if not any(call.variables or call.title != "at top level" for call in calls):
        return []
    lines = [paint("dim", "Backtrace, innermost first:")]
    drawn: list[list[str]] = []
    for call in calls:
        lines.append(f"  {call.title}, {printable(str(call.span))}")
        lines += variable_lines(call.variables[:most_variables], paint, width, drawn, most_boards)
        if (more := len(call.variables) - most_variables) > 0:
            lines.append(paint("dim", f"{_INDENT}... {counted(more, 'more variable')}"))
        if call.folded:
            names = call.folded_names
            which = f" of {printable(' and '.join(names))}" if 0 < len(names) <= 3 else ""
            lines.append(paint("dim", f"  ... {counted(call.folded, 'more call')}{which}"))
    return lines


def shorter_backtraces(calls: list[CallView], paint: Painter, width: int) -> Iterator[list[str]]:
    """Ever shorter ones: the board goes, then the calls in between, and then the variables."""
    yield backtrace_lines(calls, paint, width, most_boards=1)
    while len(calls) > 2:
        yield backtrace_lines(calls, paint, width, most_boards=0)
        *inner, kept, gone, outermost = calls
        names = dict.fromkeys(
            [*kept.folded_names, gone.procedure or "a lambda", *gone.folded_names]
        )
        kept = kept._replace(folded=kept.folded + 1 + gone.folded, folded_names=tuple(names))
        calls = [*inner, kept, outermost]
    for count in range(_MOST_VARIABLES, -1, -1):
        yield backtrace_lines(calls, paint, width, most_boards=0, most_variables=count)


def variable_lines(
    variables: list[VariableView],
    paint: Painter = plain,
    width: int = 100,
    drawn: list[list[str]] | None = None,
    most_boards: int = _MOST_BOARDS,
) -> Iterator[str]:
    """As many `name=value` to a line as fit, and then the boards that are not `drawn` already."""
    drawn = [] if drawn is None else drawn
    line, used = "", 0
    boards = []
    for name, text, figure, is_hidden in variables:
        board = list(figure.lines()) if figure and len(drawn) < most_boards else []
        if 0 < len(board) <= _TALLEST_BOARD and board not in drawn:
            drawn.append(board)
            is_node = text.startswith("((")
            caption = "a node with this state:" if is_node else ""
            boards.append((f"{paint('cyan', name)}={caption}", board))
            continue
        opening, closing = ("(outer ", ")") if is_hidden else ("", "")
        size = wcswidth(f"{opening}{name}={text}{closing}")
        if line and len(_INDENT) + used + size > width:
            yield _INDENT + line.rstrip()
            line, used = "", 0
        line += f"{opening}{paint('cyan', name)}={text}{closing}  "
        used += size + 2
    if line:
        yield _INDENT + line.rstrip()
    for heading, board in boards:
        yield _INDENT + heading
        yield from (f"{_INDENT}  {row}" for row in board)
