"""Keeps the code of the expressions that a host evaluates again and again."""

from schemely.compiler.convention import Action
from schemely.data.numbers import NUMBER_TYPES
from schemely.data.types import Constant, Pair, Symbol, Value
from schemely.runtime.machine import Machine
from schemely.syntax.keywords import SpecialForm
from schemely.syntax.reader import Form
from schemely.syntax.scope import Keyword

_MOST_KEPT = 100
_LONGEST_TEXT = 500
# These define nothing, and what they mean depends on no other name.
_PLAIN_FORMS = frozenset({"if", "and", "or", "let", "let*", "lambda"})
_UNCHANGING = NUMBER_TYPES | {Constant}


class Repeat:
    """A form that would compile to the same code, so long as its names keep their `keywords`."""

    def __init__(
        self, machine: Machine, form: Form, keywords: dict[Symbol, Keyword | None]
    ) -> None:
        self.form = form
        self._machine, self._environment, self._keywords = machine, machine.environment, keywords
        self._compiled: Action | None = None

    @property
    def holds(self) -> bool:
        environment = self._machine.environment
        return environment is self._environment and self._keywords == {
            symbol: environment.keyword(symbol) for symbol in self._keywords
        }

    def run(self, depth: int) -> Value:
        self._compiled = self._compiled or self._machine.compile(self.form, self._environment)
        return self._compiled(depth)


class Repeats(dict[tuple[str, str], Repeat]):
    """The kept expressions, by text and name."""

    def note(self, machine: Machine, text: str, name: str, form: Form) -> None:
        """Keeps a text that has been evaluated, given its last form, if that is safe."""
        if form.span is None or form.span.text != text.strip():
            return
        # A `#` may start a directive to the reader, or name an object by its hash number.
        if len(text) > _LONGEST_TEXT or "#" in text or machine.options.dump:
            return
        if (keywords := _keywords_in(form.datum, machine)) is not None:
            if len(self) >= _MOST_KEPT:
                self.clear()
            self[text, name] = Repeat(machine, form, keywords)


def _keywords_in(datum: Value, machine: Machine) -> dict[Symbol, Keyword | None] | None:
    """What its names mean; None if it uses a macro, or has a constant that could change."""
    keywords, parts = {}, [datum]
    for part in parts:
        if type(part) is Pair:
            parts += part.car, part.cdr
        elif type(part) is Symbol:
            keyword = keywords[part] = machine.environment.keyword(part)
            if keyword and not (type(keyword) is SpecialForm and keyword.name in _PLAIN_FORMS):
                return None
        elif type(part) not in _UNCHANGING:
            return None
    return keywords
