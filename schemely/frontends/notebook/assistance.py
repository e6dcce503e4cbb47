"""The kernel's replies to an editor: completion, help, and whether a cell is finished."""

from typing import Any, TypeAlias

from schemely.advice import catalogue
from schemely.data.errors import InputEndedEarly, ReadError
from schemely.data.ports import InputPort
from schemely.runtime.machine import Machine
from schemely.session.session import Session
from schemely.syntax import outline

Reply: TypeAlias = dict[str, Any]

_KINDS = {"procedure": "function", "syntax": "keyword", "variable": "instance"}


def completion(machine: Machine, code: str, cursor: int) -> Reply:
    prefix = outline.word_before(code, cursor)
    found, start = catalogue.completions(machine, prefix), cursor - len(prefix)
    details = [
        {
            "start": start,
            "end": cursor,
            "text": each.name,
            "type": _KINDS[each.kind],
            "signature": each.signature,
        }
        for each in found
    ]
    return {
        "status": "ok",
        "matches": [each.name for each in found],
        "cursor_start": start,
        "cursor_end": cursor,
        "metadata": {"_jupyter_types_experimental": details},
    }


def inspection(machine: Machine, code: str, cursor: int) -> Reply:
    """Help on the name at the cursor, or else on the innermost call around it."""
    backwards = code[cursor:][::-1]
    word = outline.word_before(code, cursor) + outline.word_before(backwards, len(backwards))[::-1]
    operators = [each.operator for each in reversed(outline.open_lists(code[:cursor]))]
    names = filter(None, [word.lower() if machine.dialect.folds_case else word, *operators])
    text = next(filter(None, (catalogue.help_text(machine, name) for name in names)), None)
    data = {"text/plain": text} if text else {}
    return {"status": "ok", "found": bool(text), "data": data, "metadata": {}}


def completeness(session: Session, code: str) -> Reply:
    port = InputPort(code)
    try:
        while session.machine.read(port):
            pass
    except InputEndedEarly:
        return {"status": "incomplete", "indent": " " * outline.indentation(code)}
    except ReadError:
        return {"status": "invalid"}
    return {"status": "complete"}
