"""Files to program text, in whatever form an editor or a download left them."""

import errno
import os
import re
from collections.abc import Callable
from contextvars import ContextVar

from schemely.data.errors import SchemeError
from schemely.data.types import String
from schemely.support.decoding import decode_text, extensions_of

# Who is told about text that was passed over. It is nobody unless a host, such as `cli`, listens.
NOTE_LISTENER: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)

LARGEST_FILE = 20_000_000

_DOCUMENTS = {
    ".pdf": "a PDF document",
    ".rtf": "an RTF document",
    ".zip": "a ZIP archive",
    ".doc": "a Word or other Office document",
    ".png": "a PNG image",
    ".jpg": "a JPEG image",
    ".gif": "a GIF image",
    ".gz": "a gzip archive",
}
_ZIP_MEMBERS = {b"word/": "a Word document", b"opendocument": "an OpenDocument file"}
_DRRACKET_MEDIA = b'#reader(lib"read.ss""wxme")'
_CONTROL = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")
_SHEBANG = re.compile("#![/ ]")


def note(remark: str) -> None:
    if (listener := NOTE_LISTENER.get()) is not None:
        listener(remark)


def read_source(path: str | os.PathLike[str]) -> str:
    """The text of a program's file."""
    name = os.fspath(path)
    if os.path.isdir(name):
        raise _refusal(name, "is a folder, not a file")
    try:
        with open(name, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise _refusal(name, "does not exist") from None
    except OSError as error:
        if error.errno == errno.EINVAL:
            # Windows allows no such name: it has a wildcard that matched nothing.
            raise _refusal(name, "does not exist") from None
        raise _refusal(name, f"cannot be read: {error.strerror}") from None
    return decode_source(data, name)


def decode_source(data: bytes, name: str) -> str:
    """Text with LF line ends. A `#!/` line becomes a comment, so lines keep their numbers."""
    kind = _document_kind(data)
    if kind is not None:
        raise _refusal(name, f"is {kind}, not plain text")
    text = decode_text(data)
    # DOS ends a file with Ctrl-Z, and may pad it.
    before, mark, after = text.partition("\x1a")
    if mark and not after.strip("\x1a\x00 \n"):
        text = before
    if "\x00" in text or len(_CONTROL.findall(text, 0, 4096)) > min(len(text), 4096) / 20 + 1:
        raise _refusal(name, "is a binary file, not plain text")
    if len(data) > LARGEST_FILE:
        raise _refusal(name, f"is too large: the limit is {LARGEST_FILE:,} bytes")
    return without_header(text)


def without_header(text: str) -> str:
    """Comments out an opening line that is meant for the shell."""
    return ";" + text[1:] if _SHEBANG.match(text) else text


def _document_kind(data: bytes) -> str | None:
    if data.startswith(_DRRACKET_MEDIA):
        return "a DrRacket file with pictures or boxes"
    if data.lstrip().startswith((b"(", b";", b"#")):
        # No document starts as a program does, and the signatures are slow to load.
        return None
    extensions = extensions_of(data[:16])
    kinds = [
        kind for member, kind in _ZIP_MEMBERS.items() if ".zip" in extensions and member in data
    ]
    kinds += [kind for extension, kind in _DOCUMENTS.items() if extension in extensions]
    return next(iter(kinds), None)


def _refusal(name: str, problem: str) -> SchemeError:
    shown = name if name.isprintable() and name else repr(name)
    return SchemeError(f"{shown} {problem}.", kind="file-error", fields={"filename": String(name)})
