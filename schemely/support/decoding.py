"""The one way from a file's bytes to its text, and to what kind of file it is."""

from collections.abc import Callable

BYTE_ORDER_MARK = "\ufeff"
# The first that fits counts. The wide ones need their mark, and the last fits any bytes.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1"]


def _encoding_of(data: bytes) -> str:
    if data.isascii():
        # There is nothing to tell apart, and the import takes a tenth of start-up.
        return "utf_8"
    from charset_normalizer import from_bytes

    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    names = {name for fit in fits for name in fit.could_be_from_charset}
    return min(names, key=_ENCODINGS.index)


def decode_exactly(data: bytes) -> tuple[str, Callable[[str], bytes]]:
    """The text of a file that is to be edited, and the way back to the very same bytes."""
    encoding = _encoding_of(data)
    if encoding in _ENCODINGS[:2]:
        # Under these codecs, the mark is one more character and the order of bytes is kept.
        encoding += "_le" if data[0] == 0xFF else "_be"
    return data.decode(encoding), lambda text: text.encode(encoding)


def decode(data: bytes) -> str:
    """The text without its byte-order mark."""
    data = data.removeprefix(BYTE_ORDER_MARK.encode())
    return data.decode(_encoding_of(data)).removeprefix(BYTE_ORDER_MARK)


def decode_text(data: bytes) -> str:
    """Like `decode`, but line ends become LF."""
    return decode(data).replace("\r\n", "\n").replace("\r", "\n")


def extensions_of(start: bytes) -> list[str]:
    """The endings, such as ".pdf", of the kinds of file that start with these bytes."""
    import puremagic

    try:
        return [match.extension for match in puremagic.magic_string(start) if match.offset >= 0]
    except (puremagic.PureError, ValueError):
        return []
