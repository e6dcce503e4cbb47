"""What a session is made of. Everything that starts one takes `PARTS` from here, and hands it
down. Each part is imported when first used, since most runs need few of them."""

# ruff: noqa: F401 (a module declares its primitives as it is imported)

from collections.abc import Callable, Collection
from typing import TextIO

from schemely.compiler.convention import Action
from schemely.data.calls import Activation
from schemely.data.errors import SchemeError
from schemely.data.figures import Figure
from schemely.data.source import Source, Span
from schemely.data.types import Symbol, Value
from schemely.library.index import Index
from schemely.runtime.environment import Environment
from schemely.runtime.machine import Machine, Observer, Parts
from schemely.syntax.reader import Form


def _import_primitives() -> None:
    import schemely.advice.primitives
    import schemely.advice.reloading
    import schemely.classroom.grade.primitives
    import schemely.course.examiner.exercise.primitives
    import schemely.course.examiner.primitives
    import schemely.course.games.dialogue
    import schemely.course.games.othello.player_primitives
    import schemely.course.games.othello.primitives
    import schemely.course.games.othello.rating_primitives
    import schemely.course.games.sim.primitives
    import schemely.course.primitives
    import schemely.debugger.primitives
    import schemely.debugger.tracing
    import schemely.embedding.primitives
    import schemely.library.containers.bit_strings
    import schemely.library.containers.bytevectors
    import schemely.library.containers.cells
    import schemely.library.containers.hash_tables
    import schemely.library.containers.property_tables
    import schemely.library.containers.record_types
    import schemely.library.containers.records
    import schemely.library.containers.vectors
    import schemely.library.control.applying
    import schemely.library.control.conditions
    import schemely.library.control.control
    import schemely.library.control.environments
    import schemely.library.control.errors
    import schemely.library.control.libraries
    import schemely.library.control.predicates
    import schemely.library.control.procedures
    import schemely.library.control.signalling
    import schemely.library.control.syntax
    import schemely.library.filesystem.file_attributes
    import schemely.library.filesystem.file_operations
    import schemely.library.filesystem.folders
    import schemely.library.filesystem.pathnames
    import schemely.library.lists.list_deletion
    import schemely.library.lists.lists
    import schemely.library.lists.pairs
    import schemely.library.lists.promises
    import schemely.library.lists.sorting
    import schemely.library.numbers.arithmetic
    import schemely.library.numbers.bits
    import schemely.library.numbers.fixnums
    import schemely.library.numbers.integers
    import schemely.library.numbers.numbers
    import schemely.library.numbers.numerals
    import schemely.library.numbers.powers
    import schemely.library.numbers.randomness
    import schemely.library.numbers.trigonometry
    import schemely.library.operands
    import schemely.library.system.binary_ports
    import schemely.library.system.date_strings
    import schemely.library.system.dates
    import schemely.library.system.files
    import schemely.library.system.format
    import schemely.library.system.input
    import schemely.library.system.output
    import schemely.library.system.ports
    import schemely.library.system.relayed_output
    import schemely.library.system.subsystems
    import schemely.library.system.system
    import schemely.library.text.character_sets
    import schemely.library.text.characters
    import schemely.library.text.regexps
    import schemely.library.text.string_search
    import schemely.library.text.strings
    import schemely.library.text.symbols
    import schemely.library.threads.threads
    import schemely.library.tools.checking
    import schemely.library.tools.printing
    import schemely.racket.library.modules
    import schemely.racket.library.numbers
    import schemely.racket.library.regexps
    import schemely.racket.library.structs
    import schemely.racket.library.tables
    import schemely.racket.library.text


_PRIMITIVES = Index(_import_primitives)


class _StandardParts:
    @property
    def primitives(self) -> Index:
        return _PRIMITIVES

    def declare_languages(self) -> None:
        import schemely.racket.forms

    def racket_writer(self, machine: Machine, notation: str = "print") -> Callable[[Value], str]:
        from schemely.racket.library.printer import writer_for

        return writer_for(machine, notation)

    def explain(self, machine: Machine, error: SchemeError, stream: TextIO, taken: int) -> None:
        from schemely.advice.reports import write_details

        write_details(machine, error, stream, taken)

    def evaluation_in(
        self, machine: Machine, call: Activation | None, form: Form, observer: Observer
    ) -> Action:
        from schemely.debugger.evaluation import evaluation_in

        return evaluation_in(machine, call, form, observer)

    def figure_of(self, value: Value) -> Figure | None:
        from schemely.course.catalogue import figure_of

        return figure_of(value)

    def advice_on(self, machine: Machine, error: SchemeError) -> str | None:
        from schemely.course.catalogue import advice_on

        return advice_on(machine, error)

    def misnamed(self, source: Source, defined: Collection[str]) -> list[tuple[Span, str]]:
        from schemely.course.hints import misnamed

        return misnamed(source, defined)

    def examples(self) -> list[str]:
        from schemely.course.catalogue import GAMES

        return [example for game in GAMES.values() for example in game.examples]


PARTS: Parts = _StandardParts()
