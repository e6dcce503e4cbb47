"""Which frame each definition in a body goes to, when some come from inside closures."""

from schemely.syntax.core import GlobalName
from schemely.syntax.scope import Closure, Identifier, Meaning, Scope


class BodyFrames:
    """A body's own frame, and one for each closure in it that holds definitions."""

    def __init__(self, body: Scope) -> None:
        self._body = body
        self._frames = {body}
        # What closures have defined, and the body sees unless it defines the name itself.
        self._lent: set[Identifier] = set()

    def open(self, scope: Scope) -> Scope:
        """The scope for the parts of a definition that is met in `scope`."""
        if scope.home not in self._frames:
            scope = scope.child()
            self._frames.add(scope)
        return scope

    def _locate(self, name: Identifier, scope: Scope) -> tuple[Identifier, Scope]:
        """A name that a macro has closed in its user's scope is defined there."""
        place = name, scope.home
        while type(name) is Closure and name.free is not None:
            name, frame = name.form, name.scope.home
            if frame in self._frames and frame is not scope.home:
                place = name, frame
        return place

    def existing(self, name: Identifier, scope: Scope) -> Meaning | None:
        name, frame = self._locate(name, scope)
        return None if frame is self._body and name in self._lent else frame.names.get(name)

    def define(self, name: Identifier, scope: Scope, meaning: Meaning) -> None:
        name, frame = self._locate(name, scope)
        frame.define(name, meaning)
        if frame is self._body:
            self._lent.discard(name)
        elif isinstance(self._body.lookup(name), GlobalName):
            self._body.define(name, meaning)
            self._lent.add(name)
