"""Bit strings, which the reader and the printer both know."""

from schemely.data.types import Transparent, Value


class BitString(Transparent):
    """A string of bits, of which bit 0 is the least significant of `bits`."""

    __slots__ = ("bits", "length")

    def __init__(self, length: int, bits: int) -> None:
        self.length = length
        self.bits = bits

    def parts(self) -> list[Value]:
        return [self.length, self.bits]

    def __str__(self) -> str:
        return f"#*{self.bits:0{self.length}b}" if self.length else "#*"
