"""Editing Scheme at the prompt, with prompt_toolkit."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import is_searching
from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.layout.utils import explode_text_fragments
from prompt_toolkit.lexers import PygmentsLexer
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.styles import Style
from pygments.lexers.lisp import SchemeLexer

from schemely.advice import catalogue
from schemely.classroom.check.passages import RESULT
from schemely.data.errors import Interrupted
from schemely.frontends.console.pastes import typed_part
from schemely.runtime.machine import Machine
from schemely.support.terminals import wants_colour
from schemely.syntax import outline

# The terminal's own colours, which suit its background whether that is light or dark.
_STYLE = {
    "prompt": "bold",
    "error-prompt": "bold ansired",
    "signature": "ansibrightblack",
    "partner": "bold underline",
    "pygments.keyword": "nobold ansimagenta",
    "pygments.name.builtin": "ansiblue",
    "pygments.name.function": "ansidefault",
    "pygments.name.variable": "ansidefault",
    "pygments.name.constant": "ansicyan",
    "pygments.operator": "ansidefault",
    "pygments.literal.number": "ansicyan",
    "pygments.literal.string": "ansigreen",
    "pygments.literal.string.symbol": "ansiyellow",
    "pygments.comment": "italic ansibrightblack",
}
# Longer text is a paste. Following its brackets at every key would slow the editor down.
_LONGEST_FOLLOWED = 20_000


class Editor:
    """Edits forms and replies. Each comes with its line end, or is "" for Ctrl-D."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        output: Any = create_output(sys.stdout)
        # Nothing here needs the cursor's position, and some terminals never answer the question.
        output.enable_cpr = False
        depth = None if wants_colour(sys.stdout) else ColorDepth.MONOCHROME
        self._forms: PromptSession[str] = PromptSession(
            multiline=True,
            lexer=PygmentsLexer(SchemeLexer),
            style=Style.from_dict(_STYLE),
            include_default_pygments_style=False,
            completer=_Names(machine),
            complete_while_typing=False,
            input_processors=[_Partners()],
            key_bindings=_keys(),
            rprompt=self._signature,
            history=_history(),
            enable_suspend=True,
            output=output,
            color_depth=depth,
        )
        self._replies: PromptSession[str] = PromptSession(output=output, color_depth=depth)

    def edit_forms(self, prompt: str, is_error: bool) -> str:
        style = "class:error-prompt" if is_error else "class:prompt"
        while True:
            try:
                return self._forms.prompt([(style, prompt)]) + "\n"
            except KeyboardInterrupt:
                continue
            except EOFError:
                return ""

    def edit_reply(self, prompt: str) -> str:
        try:
            return self._replies.prompt(ANSI(prompt)) + "\n"
        except KeyboardInterrupt:
            raise Interrupted from None
        except EOFError:
            return ""

    def _signature(self) -> StyleAndTextTuples:
        """How the call that the cursor is in should look."""
        text = self._forms.default_buffer.document.text_before_cursor
        if get_app().is_done or len(text) > _LONGEST_FOLLOWED:
            return []
        for call in reversed(outline.open_lists(text)):
            found = catalogue.describe(self._machine, call.operator) if call.operator else None
            if found is not None and found.kind != "variable":
                return [("class:signature", found.signature + " ")]
        return []


class _SavedHistory(FileHistory):
    def store_string(self, string: str) -> None:
        # On a full disk, the history still lasts as long as this run.
        with suppress(OSError, UnicodeError):
            super().store_string(string)


def _history() -> History:
    with suppress(OSError, RuntimeError):
        path = user_state_path("schemely", appauthor=False, ensure_exists=True) / "history"
        path.touch(mode=0o600)
        with path.open("a+b"):
            return _SavedHistory(path)
    return InMemoryHistory()


class _Names(Completer):
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        prefix = outline.word_before(document.text, document.cursor_position)
        for found in catalogue.completions(self._machine, prefix):
            signature = found.kind if found.kind == "variable" else found.signature
            yield Completion(found.name, -len(prefix), display_meta=signature)


class _Partners(Processor):
    """Marks the bracket beside the cursor and its partner, ignoring strings and comments."""

    def __init__(self) -> None:
        self._document: Document | None = None
        self._marked: list[tuple[int, int]] = []

    def apply_transformation(self, line: TransformationInput) -> Transformation:
        if get_app().is_done:
            return Transformation(line.fragments)
        if line.document != self._document:
            self._document = line.document
            self._marked = list(map(line.document.translate_index_to_position, self._pair()))
        columns = [line.source_to_display(at) for row, at in self._marked if row == line.lineno]
        fragments = explode_text_fragments(line.fragments) if columns else line.fragments
        for at in columns:
            style, text, *_ = fragments[at]
            fragments[at] = f"{style} class:partner", text
        return Transformation(fragments)

    def _pair(self) -> tuple[int, ...]:
        assert self._document is not None
        text, cursor = self._document.text, self._document.cursor_position
        for at, brackets in ((cursor - 1, ")]"), (cursor, "([")):
            if 0 <= at < len(text) <= _LONGEST_FOLLOWED and text[at] in brackets:
                other = outline.partner(text, at)
                return () if other is None else (at, other)
        return ()


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=~is_searching)
    def submit_or_go_on(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None
        elif _is_finished(buffer.text) and not RESULT.search(_keys_waiting(event)):
            buffer.validate_and_handle()
        else:
            break_line(event)

    @keys.add("escape", "enter", filter=~is_searching)
    def break_line(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text("\n")
        if not _keys_waiting(event).startswith((" ", "\t")):
            _indent(event.current_buffer)

    @keys.add("tab", filter=~is_searching)
    def complete_or_indent(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state:
            buffer.complete_next()
        elif not buffer.document.current_line_before_cursor.strip():
            _indent(buffer)
        elif outline.word_before(buffer.text, buffer.cursor_position):
            buffer.start_completion(insert_common_part=True)

    return keys


def _is_finished(text: str) -> bool:
    forms = typed_part(text + "\n")
    return forms is not None and outline.is_complete(forms)


def _keys_waiting(event: KeyPressEvent) -> str:
    """The rest of a paste, on a terminal that sends one as if it were typed."""
    return "".join(key.data for key in event.app.key_processor.input_queue).replace("\r", "\n")


def _indent(buffer: Buffer) -> None:
    """Gives the cursor's line the indentation that the lines above it call for."""
    start = outline.line_start(buffer.text, buffer.cursor_position)
    above, rest = buffer.text[:start], buffer.text[start:]
    margin = " " * outline.indentation(above)
    buffer.document = Document(above + margin + rest.lstrip(" "), start + len(margin))
