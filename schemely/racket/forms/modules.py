"""`require`, `provide` and `module+`. `library/racket/modules.py` does their work."""

from schemely.data.types import UNSPECIFIC, Pair, Symbol, Value, cons, make_list
from schemely.racket.forms.writing import racket_form, spelling
from schemely.syntax import core
from schemely.syntax.core import Expression
from schemely.syntax.expander import Expander
from schemely.syntax.keywords import special_form
from schemely.syntax.reader import Form
from schemely.syntax.scope import Scope, strip


@racket_form("require", "library ...", role="expression", defines=True)
def require(expander: Expander, scope: Scope, *specs: Value) -> Expression:
    """Brings in what a file provides. The libraries that a first course uses are always there."""
    return _at_top_level(expander, scope, "%require", specs)


@racket_form("provide", "export ...", role="expression", defines=True)
def provide(expander: Expander, scope: Scope, *specs: Value) -> Expression:
    """Says which names a file that requires this one receives."""
    return _at_top_level(expander, scope, "%provide", specs)


_PLAIN_WORDS = {"only": "only-in", "prefix": "prefix-in", "all-except": "except-in"}
_PLAIN_WORDS |= {"all-defined": "all-defined-out"}


def _in_full(spec: Value) -> Value:
    word = _PLAIN_WORDS.get(spelling(spec.car)) if type(spec) is Pair else None
    return cons(Symbol(word), spec.cdr) if word else spec


@special_form("#%require", "library ...", role="expression", defines=True, layer="sicp")
def plain_require(expander: Expander, scope: Scope, *specs: Value) -> Expression:
    """`require` for `#lang sicp`. From here on, Racket's names stand behind the language's own."""
    if scope.language:
        module = scope.language.module
        module.language = module.language._replace(layers=("sicp", "racket"))
    return require(expander, scope, *map(_in_full, specs))


@special_form("#%provide", "export ...", role="expression", defines=True, layer="sicp")
def plain_provide(expander: Expander, scope: Scope, *specs: Value) -> Expression:
    """`provide` for `#lang sicp`."""
    return provide(expander, scope, *map(_in_full, specs))


def _at_top_level(
    expander: Expander, scope: Scope, primitive: str, specs: tuple[Value, ...]
) -> Expression:
    module = scope.language.module if scope.language else UNSPECIFIC
    given = core.Quote(module), core.Quote(strip(make_list(specs)))
    return expander.call(primitive, expander.environment(scope), *given)


@racket_form("module+", "name form ...", role="expression")
def submodule(expander: Expander, scope: Scope, name: Value, *body: Value) -> Expression:
    """Runs the forms of `main` or `test` at the end of the file, unless the file is required."""
    module = scope.language.module if scope.language else None
    forms = tuple(Form(strip(each), expander.span, expander.positions, module) for each in body)
    if strip(name) not in (Symbol("main"), Symbol("test")):
        return core.Quote(UNSPECIFIC)
    parts = core.Quote(strip(name)), core.Quote(make_list(forms))
    return expander.call("%submodule", expander.environment(scope), *parts)
