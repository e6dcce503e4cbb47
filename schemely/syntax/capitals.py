"""Which words keep their capitals in a dialect that folds case: those of a `#lang` file."""

from collections.abc import Callable

from schemely.data.types import Symbol
from schemely.syntax.definitions import defined_names, quoted_names


def capitalised_names(text: str) -> set[str]:
    """The names with capitals that a `#lang` file defines or quotes."""
    if "#lang" not in text and "#reader" not in text:
        return set()
    names = quoted_names(text) | {symbol.name for symbol in defined_names(text)}
    return {name for name in names if name != name.lower()}


class Capitals:
    """One machine's exceptions to folding. `folded` are the words that have lost capitals."""

    def __init__(self, is_defined: Callable[[Symbol], bool]) -> None:
        self._is_defined = is_defined
        self.kept: set[str] = set()
        self.folded: set[str] = set()

    def fold(self, word: str) -> str:
        """The name that a word stands for."""
        name = word.lower()
        if name == word:
            return name
        # A `struct` defines names that its file need not spell out.
        if word in self.kept or (self.kept and self._is_defined(Symbol(word))):
            return word
        self.folded.add(word)
        return name
