"""`define-library` and `import`. They only parse: `library/control/libraries.py` does the work."""

from schemely.data.errors import SchemeError
from schemely.data.types import Opaque, Symbol, Value, list_items, make_list
from schemely.syntax import core
from schemely.syntax.budget import MACRO_COST
from schemely.syntax.core import Expression
from schemely.syntax.expander import Expander, Part
from schemely.syntax.forms.inclusion import cond_expand, included
from schemely.syntax.keywords import SPECIAL_FORMS, ill_formed, special_form
from schemely.syntax.reader import Form
from schemely.syntax.scope import Scope, is_identifier, strip, symbol_of


class LibrarySource(Opaque):
    """What a `define-library` says. `exports` maps each outside name to the one inside."""

    def __init__(self, name: Value) -> None:
        self.name = name
        self.exports: dict[Symbol, Symbol] = {}
        self.imports: list[Value] = []
        self.body: list[Form] = []

    def type_name(self) -> str:
        return "library"

    def export(self, spec: Value) -> None:
        match [spec] if type(spec) is Symbol else list_items(spec):
            case [Symbol() as inside] if spec is inside:
                outside = inside
            case [Symbol(name="rename"), Symbol() as inside, Symbol() as outside]:
                pass
            case _:
                raise ill_formed(spec, "Ill-formed export:")
        if self.exports.setdefault(outside, inside) is not inside:
            raise SchemeError("Two things are exported under the name", outside)

    def add(self, part: Part) -> None:
        _, _, span, positions = part.place
        self.body.append(Form(strip(part.form), span, positions))


@special_form("import", "import-set more ...")
def import_(expander: Expander, scope: Scope, *sets: Value) -> Expression:
    """Brings in what libraries export, as in `(import (scheme base) (prefix (srfi 1) list:))`.
    `only`, `except`, `prefix` and `rename` choose and change the names."""
    return expander.call("%import", expander.environment(scope), core.Quote(strip(make_list(sets))))


@special_form("define-library", "(part more ...) (name form ...) ...", defines=True)
def define_library(expander: Expander, scope: Scope, name: Value, *forms: Value) -> Expression:
    """Defines a library from declarations: `export`, `import`, `begin`, `include`, `include-ci`,
    `include-library-declarations` and `cond-expand`. Its body runs when it is first imported."""
    expander.environment(scope)
    library = LibrarySource(strip(name))
    folds_case = expander.host.dialect.folds_case
    waiting = [Part(expander, form, scope, expander.place) for form in reversed(forms)]
    while waiting:
        expander.budget.spend(MACRO_COST)
        declaration = waiting.pop()
        form, expander.place = declaration.form, declaration.place
        head, *operands = list_items(form) or [None]
        expander.form = form
        match symbol_of(head).name if is_identifier(head) else None:
            case "export":
                for spec in operands:
                    library.export(strip(spec))
            case "import":
                library.imports += map(strip, operands)
            case "begin":
                for each in operands:
                    library.add(Part(expander, each, scope, expander.place))
            case "include" | "include-ci" as kind:
                for part in included(expander, scope, operands, folds_case or kind != "include"):
                    library.add(part)
            case "include-library-declarations":
                waiting += reversed(included(expander, scope, operands, folds_case))
            case "cond-expand":
                chosen = cond_expand(expander, scope, *SPECIAL_FORMS["cond-expand"].operands(form))
                waiting += [Part(expander, each, scope, expander.place) for each in chosen][::-1]
            case _:
                raise ill_formed(form, "Ill-formed library declaration:")
    return expander.call("%define-library", core.Quote(library))
