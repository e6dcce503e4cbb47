"""One Scheme system: all the state that a running program can reach."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TextIO, TypeVar

from schemely.compiler.analyse import globals_in
from schemely.compiler.assemble import Target
from schemely.compiler.convention import Action, checked_call
from schemely.compiler.dialects import make_false_empty, order_left_to_right
from schemely.compiler.options import Options
from schemely.compiler.pipeline import compile_expression, defines_procedure
from schemely.data.calls import Activation
from schemely.data.dialect import Dialect
from schemely.data.errors import SchemeError
from schemely.data.figures import Figure
from schemely.data.ports import ConsoleInput, ConsoleOutput, InputPort, OutputPort
from schemely.data.printer import Printer
from schemely.data.source import Source, Span
from schemely.data.types import FALSE, NIL, Procedure, String, Symbol, Value
from schemely.runtime.continuations import Parameter, Root
from schemely.runtime.driver import Driver
from schemely.runtime.environment import Environment, Registry
from schemely.runtime.gauges import MemoryLimit
from schemely.runtime.library import Builtins, Library, SystemEnvironment
from schemely.runtime.limits import DEFAULT_MAX_DEPTH, Limits
from schemely.runtime.signals import signal
from schemely.syntax.capitals import Capitals, capitalised_names
from schemely.syntax.core import Expression
from schemely.syntax.expander import Expander
from schemely.syntax.reader import Form, read_form
from schemely.syntax.scope import Scope

State = TypeVar("State")


class Observer:
    """Hears what the compiler learns of a top-level form, and of each part that it splices in."""

    def classify(self, defines: bool) -> None:
        """Called, inside an action, once it is known whether the form defines or assigns."""

    def adjust(self, expression: Expression) -> Expression:
        """What to compile in place of the form's expansion."""
        return expression

    def show_module_value(self, notation: str, depth: int, value: Value) -> Value:
        """A frame that sees the value of each top-level expression of a Racket file."""
        return value

    def loading(self, source: Source, is_nested: bool) -> None:
        """Called before `load` runs a file, which `is_nested` if another file loads it."""


_NOBODY = Observer()


class Parts(Hashable, Protocol):
    """What the layers above lend to a machine. `schemely/wiring.py` says where each part is."""

    @property
    def primitives(self) -> Builtins: ...

    def declare_languages(self) -> None:
        """Declares the special forms of `#lang` files."""

    def racket_writer(self, machine: "Machine", notation: str = "print") -> Callable[[Value], str]:
        """What gives a value's text in one of Racket's notations."""

    def explain(self, machine: "Machine", error: SchemeError, stream: TextIO, taken: int) -> None:
        """Writes what follows an error's message: its place, its calls and a hint."""

    def evaluation_in(
        self, machine: "Machine", call: Activation | None, form: Form, observer: Observer
    ) -> Action:
        """The action that evaluates a form among the variables of a call that has stopped."""

    def figure_of(self, value: Value) -> Figure | None:
        """The value's picture, if it has one."""

    def advice_on(self, machine: "Machine", error: SchemeError) -> str | None:
        """A sentence to add to an error's hint."""

    def misnamed(self, source: Source, defined: Collection[str]) -> list[tuple[Span, str]]:
        """For lint: each definition whose name is a slip for one that is wanted, and what to say.
        The `defined` names come from other texts."""

    def examples(self) -> list[str]:
        """The expressions that `(help)` suggests."""


class Machine:
    """One Scheme system. `folders` are those whose files the program may use; None gives it the run
    of the system, environment variables included. The `withheld` built-in names are left
    unbound."""

    def __init__(
        self,
        parts: Parts,
        dialect: Dialect,
        console_in: ConsoleInput,
        console_out: ConsoleOutput,
        *,
        options: Options,
        withheld: frozenset[str] = frozenset(),
        folders: Sequence[Path] | None = (),
        timeout: float | None = None,
        max_steps: int | None = None,
        max_depth: int = DEFAULT_MAX_DEPTH,
        max_memory: MemoryLimit | None = None,
        seed: int | None = None,
        arguments: Sequence[str] = (),
    ) -> None:
        self.parts = parts
        # Whoever runs the machine's top-level forms.
        self.host = _NOBODY
        # If set, it finds each file that `require` names, and one that it lacks is passed over.
        self.find_required: Callable[[str], Source | None] | None = None
        # Where `load` looks last.
        self.load_path: list[Path] = []
        # Whether its user can give it the command line's flags, so that a hint may name one.
        self.has_flags = False
        self.dialect = dialect
        self.options = options._replace(count_steps=max_steps is not None)
        self.folders = folders
        self.seed = seed
        self.arguments = arguments
        self.printer = Printer(dialect)
        self.console_in = console_in
        self.console_out = console_out
        self.error_out: OutputPort = console_out
        self.current_input = Parameter(console_in, name="current-input-port")
        self.current_output = Parameter(console_out, name="current-output-port")
        registry = Registry()
        self.following = registry.following
        self.limits = Limits(registry.builtins, timeout, max_steps, max_depth, max_memory)
        self.printer.poll = self.limits.poll
        self.driver = Driver(registry.builtins, self.limits, options)
        self.driver.signal = partial(signal, self.driver, self.printer)
        self.library = Library(registry, self, parts.primitives, parts.declare_languages)
        self.system = SystemEnvironment(self.library, withheld)
        self.user = Environment(registry, self.system)
        self.capitals = Capitals(self.user.binds)
        # Where the REPL evaluates; `ge` changes it.
        self.environment: Environment = self.user
        self._states: dict[object, Any] = {}
        # Set when an exception may have broken off the interpreter's own work, as Ctrl-C can.
        self.needs_repair = False

    def repair(self) -> None:
        if self.needs_repair:
            self.library.forget_half_loaded()
            self.library.registry.repair()
            self.needs_repair = False

    def state(self, make: Callable[["Machine"], State]) -> State:
        """What `make` gave when first asked. Lets a module keep state for each interpreter."""
        if make not in self._states:
            self._states[make] = make(self)
        made: State = self._states[make]
        return made

    @property
    def output(self) -> OutputPort:
        port: OutputPort = self.driver.cell(self.current_output).value
        return port

    @property
    def input(self) -> InputPort:
        port: InputPort = self.driver.cell(self.current_input).value
        return port

    def is_false(self, value: Value) -> bool:
        """Whether a value from the program, in which `#f` may be `()`, is false."""
        return value is FALSE or (value is NIL and self.dialect.false_is_empty)

    def poll(self) -> None:
        self.limits.poll()

    def permitted_path(self, path: Path) -> Path:
        """The path, if the program may use that file."""
        if self.folders is None or any(map(path.resolve().is_relative_to, self.folders)):
            return path
        name = String(str(path))
        message = "This interpreter has no access to the file"
        raise SchemeError(message, name, kind="file-error", fields={"filename": name})

    def user_value(self, name: str) -> Value:
        """The current value of a global in the user's environment."""
        return self.environment.lookup(Symbol(name))

    def read(self, port: InputPort) -> Form | None:
        is_console = port is self.console_in
        form = read_form(
            port,
            self.dialect.folds_case,
            find_object=self.printer.hashes.find,
            ignore_stray_close=is_console,
            fold=self.capitals.fold,
        )
        if is_console:
            port.skip_blanks()
        return form

    def compile(self, form: Form, environment: Environment, observer: Observer = _NOBODY) -> Action:
        """Expands and compiles a top-level form. A primitive must do this inside a `Request`."""
        if self.options.dump and not environment.is_library:
            self.options.dump("read", self.printer.write(form.datum))
        scope, names = Scope(environment), None
        if form.module:
            from schemely.syntax.languages import LanguageNames

            if form.span and form.module.own_names is None:
                self.capitals.kept |= capitalised_names(form.span.source.text)
            scope.language = names = LanguageNames(
                form.module, form.span, environment, self.library, self.system.withheld
            )
        is_definition = False

        def classify(defines: bool) -> None:
            nonlocal is_definition
            observer.classify(is_definition := defines)

        expanded = Expander(self, form).top_level(form.datum, scope, classify)
        if isinstance(expanded, Expression):
            if names is not None:
                order_left_to_right(expanded, names.is_unknown)
            action = self.compile_expression(observer.adjust(expanded), environment)
            notation = names.module.language.notation if names else ""
            if is_definition or environment.is_library or not notation:
                return action
            return partial(self._show_value, notation, action)
        parts = [self.evaluation(form._replace(datum=x), environment, observer) for x in expanded]
        return partial(self.run_in_turn, parts)

    def _show_value(self, notation: str, action: Action, depth: int) -> Value:
        self.driver.push(partial(self.host.show_module_value, notation))
        return action(depth)

    def compile_expression(self, expression: Expression, environment: Environment) -> Action:
        is_library = environment.is_library
        if self.dialect.false_is_empty:
            make_false_empty(expression, self.library)
        options = self.options._replace(dump=None) if is_library else self.options
        target = Target(environment.namespace, options)
        build = partial(compile_expression, expression, target, environment.link, is_library)
        if environment is not self.user or options.dump or not defines_procedure(expression):
            return build()
        # What a procedure assigns must be known now: other code may be running when it is compiled.
        used, assigned = globals_in(expression)
        for name in assigned:
            environment.link(name).expect_assignment()
        symbol, uses = expression.name.symbol, [name.symbol for name in used]
        return lambda depth: environment.define_later(symbol, uses, lambda: build()(depth))

    def run_in_turn(self, actions: list[Action], depth: int) -> Value:
        # Each form is compiled only once the one before it has run, since that may define a macro.
        def run(action: Action, depth: int, previous: Value) -> Value:
            return action(depth)

        for action in reversed(actions):
            self.driver.push(partial(run, action))
        return None

    def evaluation(
        self, form: Form, environment: Environment | None = None, observer: Observer = _NOBODY
    ) -> Action:
        """The action that compiles a form and runs it."""
        return lambda depth: self.compile(form, environment or self.environment, observer)(depth)

    def execute(self, action: Action, level: Root | None = None) -> Value:
        """Runs an action for a caller in Python. An error comes out with its `report` filled in."""
        try:
            result = self.driver.execute(action, level)
        except SchemeError as error:
            error.report = error.report or self.printer.report(error)
            raise
        finally:
            if not self.driver.is_running:
                self.following.close()
        return NIL if result is FALSE and self.dialect.false_is_empty else result

    def evaluate(self, form: Form) -> Value:
        """The value of a form that Python code has built. What a user wrote goes through a
        session."""
        return self.execute(self.evaluation(form))

    def call(self, procedure: Procedure, *arguments: Value) -> Value:
        """Calls a procedure and waits for its result. Continuations cannot re-enter such a call."""
        return self.execute(lambda depth: checked_call(depth, procedure, *arguments))

    def run_expression(self, expression: Expression, environment: Environment) -> Value:
        return self.execute(self.compile_expression(expression, environment))
