"""Makes a student's text safe to show."""

LONGEST_TEXT = 600


def printable(text: str) -> str:
    """One line, in which control codes and undecodable bytes show as Scheme's `\\x1b;`."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else f"\\x{ord(each):x};" for each in text)


def excerpt(text: str, longest: int = LONGEST_TEXT) -> str:
    """The start of a text of any size, as one printable line."""
    return printable(text[:longest].replace("\n", " ")) + " ..." * (len(text) > longest)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)
