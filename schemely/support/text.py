"""Makes any text safe to show."""

import re
from collections.abc import Iterable

LONGEST_TEXT = 600

# What a terminal is sent to change its colour, and what to say to someone who has copied it.
COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
COLOUR_ADVICE = (
    "a terminal's colour code. Copy the text again without colours, or delete the codes."
)


def printable(text: str) -> str:
    """One line, in which control codes and undecodable bytes show as Scheme's `\\x1b;`."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else f"\\x{ord(each):x};" for each in text)


def printable_prose(text: str) -> str:
    """Like `printable`, for a name or a sentence. Lines are joined. Japanese and Persian keep their
    own spaces and joiners, which Python counts as unprintable."""
    line = re.sub(r"[ \t\r\n]+", " ", text).strip()
    return "".join(each if each in "\xa0\u3000\u200c\u200d" else printable(each) for each in line)


def listed(names: Iterable[str], most: int = 10) -> str:
    """The first few, and how many more there are."""
    names = list(names)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return printable(", ".join(names[:most]) + more)


def excerpt(text: str, longest: int = LONGEST_TEXT) -> str:
    """The start of a text of any size, as one printable line."""
    return printable(text[:longest].replace("\n", " ")) + (" ..." if len(text) > longest else "")


def spreadsheet_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with one of these signs for a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("s" if number != 1 else "")


def exception_text(exception: BaseException, with_name: bool = False) -> str:
    """What an exception says, or else its name."""
    name = type(exception).__name__
    try:
        text = str(exception)
    except Exception:
        # As for `KeyError(10**5000)`, which Python refuses to write out.
        return name
    return f"{name}: {text}" if text and with_name else text or name
