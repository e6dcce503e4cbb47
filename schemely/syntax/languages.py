"""What the top-level names mean in a file that has a `#lang` line."""

from schemely.data.languages import LANGUAGES, Module, layered
from schemely.data.source import Span
from schemely.data.types import Symbol
from schemely.syntax.core import GlobalName
from schemely.syntax.definitions import defined_names
from schemely.syntax.files import note
from schemely.syntax.keywords import unsupported
from schemely.syntax.scope import Keyword, TopLevel

# In the prelude of a language, this leads past the language's own name to the built-in one.
_BUILT_IN = "scheme:"


class LanguageNames:
    """The language's names stand before the environment's, but for those that the file defines.
    Its definitions go to the environment, so other files and the REPL see them and nothing else.
    The language gives no meaning to the `withheld` names."""

    def __init__(
        self,
        module: Module,
        span: Span | None,
        top: TopLevel,
        library: TopLevel,
        withheld: frozenset[str],
    ) -> None:
        self.module = module
        self._top = top
        self._library = library
        self._withheld = withheld
        if module.language_name.startswith("typed"):
            error = unsupported(f"#lang {module.language_name}", "types")
            if span and (start := span.source.text.find(module.language_name)) >= 0:
                error.span = Span(span.source, start, start + len(module.language_name))
            raise error
        if module.own_names is None:
            source = span and span.source
            # Found ahead of time, since a procedure may call one that is defined further on.
            module.own_names = defined_names(source.text) if source else set()
            if source and module.language_name not in LANGUAGES:
                note(f"{source.name}: #lang {module.language_name} is run as #lang racket.")
        self._own = module.own_names

    def meaning(self, symbol: Symbol) -> Keyword | GlobalName | None:
        is_prelude, name = self._top is self._library, symbol.name
        if is_prelude and name.startswith(_BUILT_IN):
            return self._in_library(name.removeprefix(_BUILT_IN))
        is_private = name[:1] == "%" or name in self._withheld
        if symbol in self._own or not symbol.is_interned or (is_private and not is_prelude):
            return None
        meanings = (self._in_library(layered(each, name)) for each in self.module.language.layers)
        return next(filter(None, meanings), None)

    def _in_library(self, name: str) -> Keyword | GlobalName | None:
        symbol, library = Symbol(name), self._library
        if library.origin(symbol) is symbol:
            return None
        return library.keyword(symbol) or GlobalName(library, symbol)

    def is_unknown(self, name: GlobalName) -> bool:
        """Whether the name is neither bound now nor defined by the file."""
        symbol = name.symbol
        is_outside = name.environment is not self._library and symbol not in self._own
        return is_outside and name.environment.origin(symbol) is symbol

    def define(self, symbol: Symbol) -> Symbol:
        if self._top is self._library:
            return Symbol(layered(self.module.language.layers[0], symbol.name))
        self._own.add(symbol)
        return symbol
