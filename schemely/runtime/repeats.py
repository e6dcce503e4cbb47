"""Keeps the code of the expressions that are evaluated again and again."""

from collections.abc import Hashable

from schemely.compiler.convention import Action
from schemely.data.hashing import equal_key
from schemely.data.numbers import NUMBER_TYPES
from schemely.data.types import Constant, Pair, Symbol, Value
from schemely.runtime.environment import Environment
from schemely.runtime.machine import Machine
from schemely.syntax.keywords import SpecialForm
from schemely.syntax.reader import Form
from schemely.syntax.scope import Keyword

_MOST_KEPT = 100
_MOST_PARTS = 500
# These define nothing, and what they mean depends on no other name.
_PLAIN_FORMS = frozenset({"if", "and", "or", "let", "let*", "lambda"})
_UNCHANGING = NUMBER_TYPES | {Constant}


class Repeat:
    """A form that would compile to the same code, so long as its names keep their `keywords`."""

    def __init__(self, machine: Machine, form: Form, environment: Environment) -> None:
        self.form = form
        self.keywords = _keywords_in(form.datum, environment)
        self._machine, self._environment = machine, environment
        self._compiled: Action | None = None

    def holds_in(self, environment: Environment) -> bool:
        return environment is self._environment and self.keywords == {
            symbol: environment.keyword(symbol) for symbol in self.keywords or ()
        }

    def run(self, depth: int) -> Value:
        self._compiled = self._compiled or self._machine.compile(self.form, self._environment)
        return self._compiled(depth)


class Repeats(dict[Hashable, Repeat]):
    """A machine's kept expressions: the host's by text and name, and those of `eval` by datum."""

    def __init__(self, machine: Machine) -> None:
        super().__init__()
        self._machine = machine

    def evaluate(self, datum: Value, environment: Environment, depth: int) -> Value:
        """The action of `eval`."""
        repeat = self.get(key := equal_key(datum))
        if repeat is None or not repeat.holds_in(environment):
            repeat = self._keep(key, Form(datum), environment)
        return repeat.run(depth)

    def note(self, text: str, name: str, form: Form) -> None:
        """Keeps a text that has been evaluated, given its last form, if that is safe."""
        # A `#` may start a directive to the reader, or name an object by its hash number.
        if form.span is not None and form.span.text == text.strip() and "#" not in text:
            self._keep((text, name), form, self._machine.environment)

    def _keep(self, key: Hashable, form: Form, environment: Environment) -> Repeat:
        repeat = Repeat(self._machine, form, environment)
        if repeat.keywords is not None and not self._machine.options.dump:
            if len(self) >= _MOST_KEPT:
                self.clear()
            self[key] = repeat
        return repeat


def _keywords_in(datum: Value, environment: Environment) -> dict[Symbol, Keyword | None] | None:
    """What its names mean; None if it is long, uses a macro, or has a constant that may change."""
    keywords, parts = {}, [datum]
    for part in parts:
        if type(part) is Pair and len(parts) < _MOST_PARTS:
            parts += part.car, part.cdr
        elif type(part) is Symbol:
            keyword = keywords[part] = environment.keyword(part)
            if keyword and not (type(keyword) is SpecialForm and keyword.name in _PLAIN_FORMS):
                return None
        elif type(part) not in _UNCHANGING:
            return None
    return keywords
