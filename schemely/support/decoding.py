"""The one way from a file's bytes to its text."""

import codecs
from collections.abc import Callable

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
BYTE_ORDER_MARK = "\ufeff"


def encoding_of(data: bytes) -> str:
    """UTF-16 or UTF-32 by its mark, or else UTF-8, or else Windows-1252. Under the codec that this
    names a mark is one more character, so the text can be written back as it was."""
    for encoding in _MARKED:
        if data.startswith(BYTE_ORDER_MARK.encode(encoding)):
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode_exactly(data: bytes) -> tuple[str, Callable[[str], bytes]]:
    """For a file that is to be edited: its text, and the way back to the very same bytes."""
    encoding = encoding_of(data)
    errors = "surrogateescape" if encoding == "cp1252" else "surrogatepass"
    return data.decode(encoding, errors), lambda text: text.encode(encoding, errors)


def decode(data: bytes) -> str:
    """The text without its byte-order mark."""
    text = data.removeprefix(codecs.BOM_UTF8).decode(encoding_of(data), errors="replace")
    return text.removeprefix(BYTE_ORDER_MARK)


def decode_text(data: bytes) -> str:
    """Like `decode`, but line ends become LF."""
    return decode(data).replace("\r\n", "\n").replace("\r", "\n")
