"""An embeddable, MIT-compatible Scheme for courses on game search."""

from schemely.data.errors import LimitExceeded, SchemeError
from schemely.data.types import Symbol
from schemely.interpreter import Interpreter
from schemely.version import __version__

__all__ = ["Interpreter", "LimitExceeded", "SchemeError", "Symbol", "__version__"]
