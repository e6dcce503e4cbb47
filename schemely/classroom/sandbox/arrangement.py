"""Which file of a submission a `load` means, and in what order the files run.

A student's own `load`s settle the order. Where they are silent, a file runs after those that it
needs, and nothing replaces the helpers of the procedure that is being marked.
"""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from schemely.data.errors import SchemeError
from schemely.data.ports import InputPort
from schemely.data.source import Source, Span
from schemely.data.types import String, Symbol, list_items
from schemely.syntax import outline
from schemely.syntax.definitions import Definition, definitions
from schemely.syntax.reader import Form, read_form

SUFFIXES = (".scm", ".ss", ".sch", ".scheme", ".rkt")

_MARGIN = re.compile(r"^\(", re.MULTILINE)
_ENDINGS = re.compile(rf"(?:{'|'.join(map(re.escape, SUFFIXES))})?(?:\.txt)?$", re.IGNORECASE)
# What a browser adds to the name of a second download.
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
# What Canvas adds to the name of a file that it has had before.
_UPLOAD_NUMBER = re.compile(r"-\d+$")
_DRAFT = re.compile(
    r"(?<![a-z])(?:old|backup|draft|copy|scratch|starter|template|skeleton|test)s?(?![a-z])",
    re.IGNORECASE,
)
_LONGEST_NAME = 1000


def has_scheme_name(name: str) -> bool:
    """Whether it is named as a program is. Windows' Notepad adds `.txt` unasked."""
    return name.lower().removesuffix(".txt").endswith(SUFFIXES)


def without_ending(name: str) -> str:
    return _ENDINGS.sub("", name, count=1)


def draft_words(source: Source) -> int:
    """How many words of its name say that it is not the work itself."""
    return len(_DRAFT.findall(source.name))


def is_prose(source: Source) -> bool:
    """Whether it seems to be a report or a transcript, which may quote code."""
    if has_scheme_name(source.name) or source.text.lstrip().startswith(("#lang", "#reader")):
        return False
    first = next(outline.tokens(source.text), None)
    return first is None or not first.type.startswith("OPEN")


def forms_in(
    source: Source,
    folds_case: bool = True,
    complain: Callable[[SchemeError, Span], None] = lambda error, span: None,
) -> Iterator[tuple[Form, Span]]:
    """The forms that can be read. `complain` hears of the others."""
    port = InputPort(source.text, source.name)
    while True:
        start = port.index
        try:
            form = read_form(port, folds_case, ignore_stray_close=True)
        except SchemeError as error:
            span = error.span or Span(port.source, port.index, port.index)
            complain(error, span)
            # One slip should spoil one definition, so go on at the next in the left margin.
            following = _MARGIN.search(source.text, max(span.start, start) + 1)
            if following is None:
                return
            port.index = following.start()
            continue
        if form is None or form.span is None:
            return
        yield form, form.span


def definitions_in(source: Source) -> dict[str, Definition]:
    """The last top-level definition of each name, which is in lower case."""
    outermost = (each for each in definitions(source.text) if each.is_top_level)
    return {name.value.name.lower(): each for each in outermost for name in each.names}


def _plain(name: str) -> str:
    """A file's name without what uploading, or another kind of disk, may have changed."""
    name = _COPY_NUMBER.sub("", without_ending(name))
    return re.sub("[ +]", "_", unicodedata.normalize("NFC", name).casefold())


def _words(text: str) -> set[str]:
    return {it.value.name.lower() for it in outline.tokens(text) if type(it.value) is Symbol}


class _FileFacts(NamedTuple):
    """What one file holds. `loads` are the files that it is sure to run, and `mentions` all that
    its strings name. The `urgent` words are in definitions that are worked out as it loads."""

    definitions: dict[str, str]
    macros: set[str]
    words: set[str]
    urgent: set[str]
    loads: list[Source]
    mentions: set[Source]


class Arrangement:
    """Where files disagree, the later of the `sources` counts. If they are `is_ordered`, a person
    has listed them, and that order changes only where it must. The teacher's `support` files
    run first, unless the student has a copy."""

    def __init__(
        self, sources: Sequence[Source], support: Sequence[Source] = (), is_ordered: bool = True
    ) -> None:
        self._sources, self._support, self._is_ordered = sources, support, is_ordered
        self._named: dict[str, list[Source]] = {}
        self._renumbered: dict[str, list[Source]] = {}
        for source in (*support, *sources):
            name = _plain(posixpath.basename(source.name))
            self._named.setdefault(name, []).append(source)
            self._renumbered.setdefault(_UPLOAD_NUMBER.sub("", name), []).append(source)

    def find(self, name: str, beside: Source | None = None) -> Source | None:
        """The file that a `load` means. The name may hold folders of the student's machine, so the
        file counts whose path ends most like it. The student's come before the teacher's, and the
        asking file comes last."""
        if len(name) > _LONGEST_NAME:
            return None
        folder = posixpath.dirname(beside.name) if beside else ""
        path = posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))

        def likeness(source: Source) -> tuple[int, ...]:
            ours, theirs = (_plain(each).split("/")[::-1] for each in (source.name, path))
            shared = next(
                (place for place, part in enumerate(ours) if [part] != theirs[place : place + 1]),
                len(ours),
            )
            whose = source is not beside, source not in self._support
            return *whose, source.name == path, shared, -len(ours), has_scheme_name(source.name)

        wanted = _plain(posixpath.basename(path))
        alike = self._named.get(wanted) or self._renumbered.get(wanted, [])
        return max(reversed(alike), key=likeness, default=None)

    def loaded_by(self, form: Form, source: Source) -> Source | None:
        """The file that a top-level form of the source does nothing but run."""
        match list_items(form.datum) if form.operator in ("load", "include") else None:
            case [_, String() as name]:
                loaded = self.find(name.chars, source)
                return None if loaded is source else loaded
        return None

    def order(self, name: str = "") -> list[Source]:
        """The files to run, to have the student's `name` defined. They load the rest."""
        if len(self._sources) < 2 and not self._support:
            return list(self._sources)
        roots = self._roots(self._sources)
        if self._is_ordered:
            roots = self._by_need(roots, is_ordered=True)
        else:
            programs = [root for root in roots if not is_prose(root)]
            roots = programs if self._home(name, programs) else roots
            home, roots = self._home(name, roots), self._by_need(roots)
            if home and any(
                self._given(home) & self._given(later) for later in roots[roots.index(home) + 1 :]
            ):
                roots = [*(root for root in roots if root is not home), home]
        return [*self._support_order(), *roots]

    def order_apart(self, name: str) -> list[Source] | None:
        """Another way in which the student may have run it: the file that defines the name, with
        what that loads, and without their tests and other files."""
        if self._is_ordered or len(self._sources) < 2:
            return None
        usual, word = self.order(name), name.lower()
        counting = list(filter(None, (self._defined(root).get(word) for root in usual)))[-1:]
        likely = [it for it in self._sources if has_scheme_name(it.name) and not draft_words(it)]
        for sources in (likely, self._sources):
            roots = [it for it in self._roots(sources) if self._defined(it).get(word) in counting]
            if home := self._home(name, roots):
                order = [*self._support_order(), home]
                return None if order == usual else order
        return None

    def _support_order(self) -> list[Source]:
        support = [each for each in self._support if self.find(each.name) in self._support]
        return self._by_need(self._roots(support))

    def rivals(self, name: str) -> list[Source]:
        """The files that define the name in different ways, with no `load` to say which is meant.
        The last one counts."""
        if len(self._sources) < 2:
            return []
        run = [root for root in self.order(name) if root not in self._support]
        # What was taken for a report may have been the work.
        roots = [*(root for root in self._roots(self._sources) if root not in run), *run]
        homes = [home for root in roots if (home := self._defined(root).get(name.lower()))]
        texts = {" ".join(self._surveys[it].definitions[name.lower()].split()): it for it in homes}
        others = [home for home in texts.values() if home is not homes[-1]]
        return [*others, homes[-1]] if others else []

    def is_borrowed(self, name: str) -> bool:
        """Whether only the teacher's files define it."""

        def is_in(sources: Sequence[Source]) -> bool:
            return any(name.lower() in self._surveys[each].definitions for each in sources)

        return is_in(self._support) and not is_in(self._sources)

    @cached_property
    def _surveys(self) -> dict[Source, _FileFacts]:
        return {source: self._survey(source) for source in (*self._support, *self._sources)}

    def _survey(self, source: Source) -> _FileFacts:
        defined = definitions_in(source)
        values = [it for it in defined.values() if it.operator == "define" and not it.is_procedure]
        strings = (it.value for it in outline.tokens(source.text) if type(it.value) is String)
        loads = (self.loaded_by(form, source) for form, _ in forms_in(source))
        mentions = (self.find(each.chars, source) for each in strings)
        return _FileFacts(
            {name: source.text[each.start : each.end] for name, each in defined.items()},
            {name for name, each in defined.items() if each.is_macro},
            _words(source.text),
            {word.lower() for each in values for word in each.words},
            list(filter(None, loads)),
            {each for each in mentions if each and each is not source},
        )

    def reached(self, root: Source) -> list[Source]:
        """The file, after all that it loads."""
        return _depth_first([root], lambda source: self._surveys[source].loads)

    def _defined(self, root: Source) -> dict[str, Source]:
        """The student's file that has the last word on each name."""
        reached = (each for each in self.reached(root) if each not in self._support)
        return {name: each for each in reached for name in self._surveys[each].definitions}

    def _given(self, root: Source) -> set[str]:
        """What running it defines, be that the student's or the teacher's."""
        return {name for each in self.reached(root) for name in self._surveys[each].definitions}

    def _roots(self, sources: Sequence[Source]) -> list[Source]:
        """The files that no other program loads, and one of each ring that load each other."""
        programs = [each for each in sources if self._is_ordered or not is_prose(each)]
        loaded = {target for each in programs for target in self._surveys[each].loads}
        roots = {each for each in sources if each not in loaded}
        reached = {each for root in roots.intersection(programs) for each in self.reached(root)}
        for source in reversed(programs):
            if source not in reached:
                roots.add(source)
                reached.update(self.reached(source))
        return [each for each in sources if each in roots]

    def _home(self, name: str, roots: list[Source]) -> Source | None:
        """The file whose definition counts. One that names another file builds on that one."""
        homes = [root for root in roots if name.lower() in self._defined(root)]
        named = {each for home in homes for each in self._surveys[home].mentions}

        def rank(home: Source) -> tuple[bool, int]:
            return home not in named, self._sources.index(self._defined(home)[name.lower()])

        return max(reversed(homes), key=rank, default=None)

    def _by_need(self, roots: list[Source], is_ordered: bool = False) -> list[Source]:
        """The files, each after those that it needs. Two files may use each other. What one needs
        as it loads then outweighs the rest."""
        surveys = {root: [self._surveys[each] for each in self.reached(root)] for root in roots}
        gives = {root: self._given(root) for root in roots}
        macros = {name for root in roots for each in surveys[root] for name in each.macros}

        def uses(root: Source) -> Iterator[Source]:
            lacks = {word for each in surveys[root] for word in each.words} - gives[root]
            named = {source for each in surveys[root] for source in each.mentions}
            return (other for other in roots if other in named or lacks & gives[other])

        def needs(root: Source) -> Iterator[Source]:
            words = {word for each in surveys[root] for word in each.urgent | (each.words & macros)}
            lacks = words - gives[root]
            return (other for other in roots if lacks & gives[other])

        if is_ordered and sum(map(len, gives.values())) > len(set().union(*gives.values())):
            # The list says whose definition counts.
            return roots
        return _depth_first(roots if is_ordered else _depth_first(roots, uses), needs)


def _depth_first(
    starts: Iterable[Source], before: Callable[[Source], Iterable[Source]]
) -> list[Source]:
    """Each file once, after those that come `before` it, as far as rings allow."""
    ordered: list[Source] = []
    seen: set[Source] = set()
    trail: list[tuple[Source | None, Iterator[Source]]] = [(None, iter(starts))]
    while trail:
        source, waiting = trail[-1]
        if following := next((each for each in waiting if each not in seen), None):
            seen.add(following)
            trail.append((following, iter(before(following))))
        else:
            trail.pop()
            ordered += [source] if source else []
    return ordered
