"""The debugger's prompt: up and down the calls, their source and variables, and the way on."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple

from schemely.advice import reports
from schemely.advice.calls import backtrace_lines, folded, numbered, variable_lines, view_of
from schemely.advice.catalogue import describe
from schemely.data.calls import Activation
from schemely.data.errors import Aborted, Interrupted, SchemeError
from schemely.debugger.console import Console, Quit
from schemely.debugger.evaluation import evaluation_in
from schemely.runtime.machine import Machine
from schemely.runtime.results import result_lines
from schemely.session.levels import Level
from schemely.session.stops import CallView, Stop, VariableView
from schemely.support.text import counted
from schemely.syntax.reader import Form

# How much of a value shows when the user asks for the variables.
_ROOM_WHEN_ASKED = 400
_LINES_AROUND = 4
_MOST_LINES_AROUND = 100


class StepMode(Enum):
    STEP = "step"
    NEXT = "next"
    FINISH = "finish"
    CONTINUE = "continue"


# The ways to say each move, and what it does. Its initial will do too, except in `debug`, where
# the letters are MIT's.
_MOVES = {
    StepMode.STEP: (("step", "in", "(step)"), "make the marked call, and stop inside it"),
    StepMode.NEXT: (
        ("next", "over", "n", "(step-over)"),
        "make the marked call, and stop after it",
    ),
    StepMode.FINISH: (("finish", "out", "(step-out)"), "run until this procedure has its value"),
    StepMode.CONTINUE: (("continue", "(continue)"), "run on"),
}


class _Command(NamedTuple):
    """One of the debugger's commands. `letters` are MIT Scheme's, for the nearest thing that it
    has."""

    words: tuple[str, ...]
    letters: str
    operand: str
    description: str
    run: Callable[["Conversation", str], None]


_COMMANDS: list[_Command] = []
_Method = Callable[["Conversation", str], None]


def _command(words: str, letters: str, operand: str = "") -> Callable[[_Method], _Method]:
    def declare(method: _Method) -> _Method:
        description = (method.__doc__ or "").removesuffix(".")
        description = description[:1].lower() + description[1:]
        _COMMANDS.append(_Command(tuple(words.split()), letters, operand, description, method))
        return method

    return declare


class Conversation:
    """Runs inside an action. `reason` is the word of its prompt."""

    def __init__(self, machine: Machine, reason: str) -> None:
        self._machine = machine
        self._reason = reason
        self._console = Console(machine)
        self._calls: dict[int, Activation] = {}
        self._number = 0
        self._message = ""
        self._pending: str | None = None
        self._can_move = True
        self._has_quit = False
        self._last_move: StepMode | None = None
        self._last_shown: CallView | None = None

    def at_step(self, stack: Iterable[Activation], pending: str) -> StepMode:
        """Shows only the variables that are new since the step before."""
        self._begin(stack, f"About to do {pending}")
        self._pending = pending
        if self._last_shown is None:
            self._advise("s steps in, n steps over, f finishes the call, c continues, ? says more.")
        view, last = self._view(), self._last_shown
        known = last.variables if last and last.procedure == view.procedure else []
        seen = {(each.name, each.text) for each in known}
        self._last_shown = view
        self._show(view, [each for each in view.variables if (each.name, each.text) not in seen])
        return self._converse() or StepMode.CONTINUE

    def about(self, stack: Iterable[Activation], message: str, can_move: bool) -> StepMode | None:
        """Talks with the user after an error or at a breakpoint, and gives the way to go on. None
        if the user only leaves."""
        self._begin(stack, message)
        self._can_move = can_move
        if self._calls:
            self._frame("")
        way_on = "step or continue goes on" if can_move else "quit leaves"
        self._advise(f"Type an expression, up or down; {way_on}, ? says more.")
        return self._converse()

    def _begin(self, stack: Iterable[Activation], message: str) -> None:
        self._calls, self._number, self._message = numbered(stack), 0, message

    def _converse(self) -> StepMode | None:
        root, front_end = self._machine.driver.root, self._console.front_end
        level = f"{root.number + 1} " if isinstance(root, Level) else ""
        calls = folded(self._machine, self._calls)
        moves = {move.value: move.value for move in StepMode if self._can_move}
        try:
            while not self._has_quit:
                span = self._call.span if self._call else None
                pending = None if self._number else self._pending
                front_end.show_stop(Stop(self._reason, span, calls, moves, pending))
                line = self._console.ask(f"\n{level}{self._reason}> ")
                if line is None:
                    break
                if move := self._obey(line.strip()):
                    self._last_move = move
                    return move
        finally:
            front_end.show_stop(None)
        return None

    def _obey(self, line: str) -> StepMode | None:
        word, _, operand = line.partition(" ")
        word, operand = word.lower(), operand.strip()
        move = None if operand else self._move_named(word)
        command = next((each for each in _COMMANDS if word in (*each.words, *each.letters)), None)
        # The stepper shows the variables unasked, and its moves are typed over and over.
        if self._is_variable(line) and not (move and self._reason == "step"):
            self._evaluate(line)
            words = _MOVES[move][0] if move else command.words if command else ()
            if other := next((each for each in words if not self._is_variable(each)), None):
                self._advise(f"That is the variable {line}. For the command, type {other}.")
        elif move and not self._can_move:
            self._console.say("The program cannot go on from here. quit leaves the debugger.")
        elif move:
            return move
        elif command and (command.operand or not operand):
            command.run(self, operand)
        elif line and not line.startswith(";"):
            self._evaluate(line)
        return None

    def _move_named(self, word: str) -> StepMode | None:
        if not word and self._reason == "step":
            return self._last_move or StepMode.STEP
        for move, (words, _) in _MOVES.items():
            if word in words or (self._reason != "debug" and word == move.value[0]):
                return move
        return None

    def _is_variable(self, name: str) -> bool:
        """Whether the name is one of this call's variables, or the user's for some data."""
        machine = self._machine
        name = name.lower() if machine.dialect.folds_case else name
        if self._call is not None and any(slot.name.name == name for slot in self._call.slots):
            return True
        found = describe(machine, name)
        return found is not None and found.kind == "variable" and not found.topic

    @property
    def _call(self) -> Activation | None:
        return self._calls.get(self._number)

    def _view(self) -> CallView:
        return view_of(self._machine, self._calls[self._number], self._number)

    def _advise(self, text: str) -> None:
        self._console.say(self._console.paint("dim", text))

    def _show(self, view: CallView, variables: list[VariableView]) -> None:
        console, paint = self._console, self._console.paint
        place, *source = reports.excerpt(view.span, paint, console.width)
        console.say(f"#{view.number} {view.title}, {place}", *source)
        console.say(*variable_lines(variables, paint, console.width))
        if self._pending and not view.number:
            console.say(f"Next: {paint('bold', self._pending)}")

    def _go(self, number: int | None, complaint: str) -> None:
        if number not in self._calls:
            self._console.say(complaint)
            return
        self._number = number
        self._frame("")

    @_command("up", "ub")
    def _up(self, operand: str) -> None:
        """Go to the call that is waiting for this one."""
        number = next((each for each in self._calls if each > self._number), None)
        self._go(number, "This is the outermost call.")

    @_command("down", "df")
    def _down(self, operand: str) -> None:
        """Go back towards the innermost call."""
        number = max((each for each in self._calls if each < self._number), default=None)
        self._go(number, "This is the innermost call.")

    @_command("goto", "g", "N")
    def _goto(self, operand: str) -> None:
        """Go to the call with that number."""
        text = (operand or self._console.ask("Call number: ") or "").strip().replace(",", "")
        last = max(self._calls, default=0)
        number = int(text) if text.isdecimal() and len(text) < 20 else None
        if number is not None and number < last:
            self._go(number, "Of so many calls, only those at each end are kept.")
        else:
            self._go(number, f"The calls are numbered from 0 to {last:,}.")

    @_command("backtrace bt history", "hr")
    def _backtrace(self, operand: str) -> None:
        """List the calls."""
        console = self._console
        views = folded(self._machine, self._calls)
        calls = [each._replace(title=f"#{each.number} {each.title}") for each in views]
        console.say(*backtrace_lines(calls, console.paint, console.width))

    @_command("frame", "tym")
    def _frame(self, operand: str) -> None:
        """Show this call again."""
        if self._has_call():
            view = self._view()
            self._show(view, view.variables)

    @_command("variables vars where", "acwps")
    def _variables(self, operand: str) -> None:
        """Show its variables at length, and those around it."""
        if self._has_call():
            show_variables(self._machine, self._calls[self._number])

    @_command("list source", "l")
    def _list(self, operand: str) -> None:
        """Show the source around the marked expression."""
        if self._has_call():
            self._listing(self._calls[self._number], _LINES_AROUND)

    @_command("procedure", "o")
    def _procedure(self, operand: str) -> None:
        """Show the whole procedure."""
        if self._has_call():
            self._listing(self._calls[self._number], _MOST_LINES_AROUND)

    def _listing(self, call: Activation, around: int) -> None:
        paint, span = self._console.paint, call.span
        is_in_definition = call.definition is not None and call.definition.source is span.source
        whole = call.definition if call.definition and is_in_definition else span
        first, last = whole.line, whole.line + whole.text.count("\n")
        lines = span.source.text.split("\n")
        shown = []
        for number in range(max(first, span.line - around), min(last, span.line + around) + 1):
            if number == span.line:
                shown += reports.excerpt(span, paint, self._console.width)[1:]
            else:
                text = reports.harmless(lines[number - 1][:_ROOM_WHEN_ASKED].expandtabs())
                shown.append((paint("dim", f"{number:4} | ") + text).rstrip())
        self._console.say(*shown)

    def _has_call(self) -> bool:
        if self._call is None:
            self._console.say("No procedure of yours was running.")
        return self._call is not None

    @_command("eval print", "vex", "EXPR")
    def _evaluate(self, operand: str) -> None:
        """Evaluate it in this call, as typing it alone does."""
        machine, console = self._machine, self._console
        text = operand or console.ask("Expression to evaluate: ")
        try:
            if text and not text.isspace() and (form := console.form_from(text)):
                console.say(*result_lines(machine, self._value_of(form)))
        except SchemeError as error:
            if not (error.catchable or isinstance(error, Interrupted | Aborted)):
                raise
            console.say(console.paint("message", reports.message(machine, error)))
            if error.kind == "unbound-variable" and text and text.isalpha():
                self._advise("Nor is that a command: ? lists them.")
            console.say(*backtrace_lines(folded(machine, numbered(error.stack)), console.paint))

    def _value_of(self, form: Form) -> object:
        machine = self._machine
        try:
            return machine.execute(evaluation_in(machine, self._call, form))
        finally:
            machine.following.close()

    @_command("restart", "kjz", "[N]")
    def _restart(self, operand: str) -> None:
        """Go on by one of the error's restarts."""
        if not isinstance(self._machine.driver.root, Level):
            self._console.say("Only the REPL has restarts.")
        else:
            self._evaluate(f"((access restart system-global-environment) {operand})")

    @_command("info", "i")
    def _info(self, operand: str) -> None:
        """Say again why the program has stopped."""
        self._console.say(self._message)

    @_command("quit", "q")
    def _quit(self, operand: str) -> None:
        """Leave the debugger; while stepping, give up the run."""
        if self._reason != "debug":
            raise Quit
        self._has_quit = True

    @_command("help", "?")
    def _help(self, operand: str) -> None:
        """Show this list."""
        is_stepping = self._reason == "step"
        rows = []
        if self._can_move:
            for move, (words, description) in _MOVES.items():
                initial = move.value[0] if self._reason != "debug" or move.value[0] in words else ""
                rows.append((initial, move.value, description))
        taken = "".join(initial for initial, _, _ in rows)
        for each in _COMMANDS:
            letters = " ".join(letter for letter in each.letters if letter not in taken)
            rows.append((letters, f"{each.words[0]} {each.operand}", each.description))
        self._console.say(*(f"  {letters:10}{word:13}{text}" for letters, word, text in rows))
        if is_stepping:
            self._console.say("  Enter repeats the last move.")


def show_variables(machine: Machine, call: Activation) -> None:
    """A line for each variable: the call's own, and then those of the procedures around it."""
    console = Console(machine)
    drawn: list[list[str]] = []
    for is_own in (True, False):
        slots = [slot for slot in call.slots if slot.is_own is is_own]
        view = view_of(machine, call, room=_ROOM_WHEN_ASKED, slots=slots)
        if is_own or view.variables:
            count = counted(len(view.variables), "variable")
            console.say(f"{count} {view.title}:" if is_own else f"{count} around it:")
        for variable in view.variables:
            console.say(*variable_lines([variable], console.paint, console.width, drawn))
