"""A right answer to both assignments, followed by a helper for each name that the course uses.

Each helper is an error to call. What a name meant before is kept as `our:name`.
"""

import re
from functools import cache

from harness import ROOT

from schemely import Interpreter
from schemely.course.assignments import ASSIGNMENTS
from schemely.syntax.definitions import defined_names, quoted_names, used_names


@cache
def clashing_program():
    files = ("submission.scm", "sim/player.scm")
    answer = "".join((ROOT / "examples" / name).read_text(encoding="utf-8") for name in files)
    course = "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "prelude/course").rglob("*.scm")
    )
    words = (
        used_names(course) | quoted_names(course) | {name.name for name in defined_names(course)}
    )
    words |= {"explain-search", "self-check", "make-move", "opponent", "sim-move"}
    words -= {name.name for name in defined_names(answer)}
    words -= {name for each in ASSIGNMENTS.values() for name in each.withheld}
    scheme = Interpreter()
    names = sorted(word for word in words if word in scheme)
    aliases = {name: f"our:{name}" for name in names}
    return "\n".join(
        [
            *(f"(define our:{name} {name})" for name in names),
            re.sub(r"(?<=[\s(])[^\s()'\";]+", lambda word: aliases.get(word[0], word[0]), answer),
            *(f'(define ({name} . more) (our:error "Called the helper {name}"))' for name in names),
        ]
    )
