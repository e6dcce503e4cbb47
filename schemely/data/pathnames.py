"""File names, taken apart."""

import os
import re

from schemely.data.types import String, Transparent, Value

# A type follows the last dot, unless that starts or ends the name, or follows another dot.
_NAME_AND_TYPE = re.compile(r"(.*[^.])\.([^.]+)", re.DOTALL)


class Pathname(Transparent):
    """A part that is absent is "". `device` is a drive of Windows, and `directory` ends in "/"."""

    def __init__(
        self, device: str = "", directory: str = "", name: str = "", type: str = ""
    ) -> None:
        self.device = device
        self.directory = directory
        self.name = name
        self.type = type

    @classmethod
    def parse(cls, text: str) -> "Pathname":
        device, rest = os.path.splitdrive(text.replace(os.path.sep, "/"))
        directory, slash, file = re.sub("/+", "/", rest).rpartition("/")
        typed = _NAME_AND_TYPE.fullmatch(file)
        return cls(device, directory + slash, *(typed.groups() if typed else [file]))

    @property
    def file(self) -> str:
        return f"{self.name}.{self.type}" if self.type else self.name

    def changed(self, **parts: str) -> "Pathname":
        return Pathname(**vars(self) | parts)

    def as_directory(self) -> "Pathname":
        return Pathname(self.device, f"{self.directory}{self.file}/") if self.file else self

    def __str__(self) -> str:
        return self.device + self.directory + self.file

    def parts(self) -> list[Value]:
        return [String(part) for part in (self.device, self.directory, self.name, self.type)]

    def type_name(self) -> str:
        return "pathname"

    def details(self) -> list[Value]:
        return [String(str(self))]


def file_name(value: Value) -> str | None:
    """The text of a string or a pathname; None for any other value."""
    if type(value) is Pathname:
        return str(value)
    return value.chars if type(value) is String else None
