"""Characters to tokens, taken from a port no further than the token's end."""

import re
from collections.abc import Callable
from functools import cache

from schemely.data.bit_strings import BitString
from schemely.data.errors import InputEndedEarly, ReadError, SchemeError, bad_range
from schemely.data.languages import Module, marker
from schemely.data.numerals import parse_number
from schemely.data.ports import InputPort
from schemely.data.source import Span
from schemely.data.types import (
    CHARACTER_NAMES,
    DEFAULT,
    EOF,
    FALSE,
    OPTIONAL,
    REST,
    TRUE,
    UNSPECIFIC,
    Char,
    String,
    Symbol,
    Value,
    make_list,
)
from schemely.support.text import COLOUR_ADVICE, COLOUR_CODE

# What word processors and PDFs make of plain text. It is undone everywhere but in "..." and |...|.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}", "-")
    | dict.fromkeys("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}", " ")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_BLANK = r"\s\u200b\ufeff"
_CONSTITUENT = rf"""[^{_BLANK}()\[\]{{}}"“”„'‘’;`,|\x1b]"""
# Most words are names like these, which mean what they spell in every dialect.
_PLAIN_NAME = r"(?:[a-z*/<=>][-a-z0-9*/<=>+!?]*|[-+])(?=[ \n()])"
_TOKEN = re.compile(
    rf"""[{_BLANK}]*(?:;[^\n]*[{_BLANK}]*)*
    (?: (?P<OPEN>[(\[]) | (?P<CLOSE>[)\]]) | (?P<ATOM>{_PLAIN_NAME})
      | (?P<digits>[0-9]{{1,18}}(?=[ \n()])) | (?P<QUOTE>['‘’`]|,@?) | (?P<string>["“”„])
      | (?P<OPEN_VECTOR>\#\() | (?P<OPEN_BYTES>\#[uU]8\() | (?P<SKIP>\#;) | (?P<comment>\#\|)
      | (?P<LABEL>\#[0-9]{{1,9}}=) | (?P<character>\#\\(?:\s|.{_CONSTITUENT}*))
      | (?P<hash>\#{_CONSTITUENT}*) | (?P<word>{_CONSTITUENT}+|(?=\|))
      | (?P<colour>{COLOUR_CODE.pattern}) | (?P<illegal>.) )?""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(f"{_CONSTITUENT}*")
_COMMENT_EDGE = re.compile(r"#\||\|#")
_ESCAPE = re.compile(r"\\(?:[xX]([0-9a-fA-F]+);|[ \t]*\r?\n[ \t]*|(.))", re.DOTALL)
_ESCAPED = {"a": "\a", "b": "\b", "t": "\t", "n": "\n", "r": "\r"} | {c: c for c in "\\\"|'"}
_RACKET_ESCAPE = re.compile(
    r"\\(?:(x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8})|([0-7]{1,3})|(.))", re.DOTALL
)
_CONTROLS = {"v": 11, "f": 12, "e": 27}
_RACKET_SYNTAX = re.compile(r"""#(?:[:'`&"]|hash|[rp]x|s\()""")
_REGEXP_MAKERS = {"#rx": "regexp", "#px": "pregexp"}
_LANGUAGE_NAME = re.compile(rf"[^\S\n]*((?:planet )?{_CONSTITUENT}*)(?:[^\S\n]+{_CONSTITUENT}+)*")
_CURLY = '"“”'
_QUOTED_TEXT = {
    closers: re.compile(rf"(?:[^{closers}\\]+|\\.)*", re.DOTALL) for closers in ('"', "|", _CURLY)
}
_ABBREVIATIONS = {"'": "quote", "`": "quasiquote", ",": "unquote", ",@": "unquote-splicing"}
_CONSTANTS = {"#true": TRUE, "#false": FALSE} | {
    constant.spelling: constant
    for constant in (TRUE, FALSE, DEFAULT, EOF, UNSPECIFIC, OPTIONAL, REST)
}
_DIRECTIVES = {"#!fold-case": True, "#!no-fold-case": False}
# The same as calling `Symbol`, but several times faster.
_symbol = cache(Symbol)


class Token:
    """A token, or a datum that the parser has built: `type` is the grammar's name for it."""

    __slots__ = ("end", "start", "type", "value")

    def __init__(self, type: str, value: Value, start: int, end: int) -> None:
        self.type = type
        self.value = value
        self.start = start
        self.end = end


class LabelReference:
    """`#0#`, until the datum that it names is complete."""

    def __init__(self, number: int) -> None:
        self.number = number


class Scanner:
    """The tokens of a port. `find_object` gives the object that `#@12` names, and `fold` the
    name that a word stands for where case is folded."""

    def __init__(
        self,
        port: InputPort,
        folds_case: bool,
        find_object: Callable[[int], Value | None],
        fold: Callable[[str], str] = str.lower,
    ) -> None:
        self.port = port
        self._fold_word = fold
        self._folds_by_default = folds_case
        self._find_object = find_object
        self._start = 0
        # What is wrong with a token that was let through, so that its form is read whole.
        self.complaint: ReadError | None = None

    def next_token(self) -> Token | None:
        """The next token, or None at the end of the input."""
        port = self.port
        while port.index < len(port.buffer) or port.fill():
            match = _TOKEN.match(port.buffer, port.index)
            assert match is not None
            port.index = end = match.end()
            kind = match.lastgroup
            if kind is None:
                continue
            text = match[kind]
            end += port.base
            self._start = start = end - len(text)
            if kind == "OPEN" or kind == "CLOSE":
                return Token(kind, text, start, end)
            if kind == "ATOM":
                return Token(kind, _symbol(text), start, end)
            if kind == "digits":
                return Token("ATOM", int(text), start, end)
            if kind == "comment":
                self._skip_block_comment()
            elif kind == "hash" and text.lower() in _DIRECTIVES:
                port.folds_case = _DIRECTIVES[text.lower()]
            elif kind == "hash" and text in ("#lang", "#reader"):
                self._enter_language(text)
            else:
                kind, value = self._interpret(kind, text)
                return Token(kind, value, self._start, port.offset)
        return None

    def _enter_language(self, header: str) -> None:
        port = self.port
        if header == "#lang":
            line = _LANGUAGE_NAME.match(port.buffer, port.index)
            assert line is not None
            name, port.index = _plain(line[1]), line.end()
        else:
            # DrRacket names its reader in one list, and gives its settings in another.
            words = [self._skip_list(), self._skip_list()]
            name = "teaching" if "htdp-" in words[0] else words[0]
            name = "htdp/bsl" if "htdp-beginner-reader" in words[0] else name
        port.source.module = Module(name)
        port.folds_case = port.source.module.language.folds_case

    def _skip_list(self) -> str:
        start, nesting = self.port.offset, 0
        while token := self.next_token():
            nesting += token.type.startswith("OPEN") - (token.type == "CLOSE")
            if nesting <= 0:
                break
        return self.port.source.between(start, self.port.offset)

    def _interpret(self, kind: str, text: str) -> tuple[str, Value]:
        match kind:
            case "word" if text == "." and not self._at_bar():
                return "DOT", text
            case "word":
                return "ATOM", self._word(_plain(text))
            case "string":
                return "ATOM", String(self._quoted(text if text == '"' else _CURLY))
            case "character":
                return "ATOM", self._character(text[2:])
            case "hash":
                return "ATOM", self._hash(_plain(text))
            case "QUOTE":
                return kind, Symbol(_ABBREVIATIONS[_plain(text)])
            case "LABEL":
                return kind, int(text[1:-1])
            case "colour":
                raise ReadError(f"This is {COLOUR_ADVICE}", span=self._span())
            case "illegal" if text in "{}" and self.port.source.module:
                return "OPEN" if text == "{" else "CLOSE", text
            case "illegal":
                raise ReadError("Illegal character:", Char(text), span=self._span())
        return kind, text

    def _span(self) -> Span:
        return Span(self.port.source, self._start, self.port.offset)

    def _fold(self, text: str) -> str:
        folds = self._folds_by_default if self.port.folds_case is None else self.port.folds_case
        return self._fold_word(text) if folds else text

    def _at_bar(self) -> bool:
        return self.port.buffer.startswith("|", self.port.index)

    def _word(self, text: str) -> Value:
        if not self._at_bar():
            number = self._number(text) if text[0] in "0123456789+-." else None
            module = self.port.source.module
            if type(number) is float and module and module.language.exact_decimals:
                number = number if number - number else self._number("#e" + text)
            return Symbol(self._fold(text)) if number is None else number
        port = self.port
        pieces = [self._fold(text)]
        while self._at_bar():
            port.index += 1
            pieces.append(self._quoted("|"))
            rest = _WORD.match(port.buffer, port.index)
            assert rest is not None
            port.index = rest.end()
            pieces.append(self._fold(_plain(rest[0])))
        return Symbol("".join(pieces))

    def _number(self, text: str) -> Value | None:
        try:
            return parse_number(text)
        except SchemeError as error:
            raise ReadError(error.message, *error.irritants, span=self._span()) from None

    def _quoted(self, closers: str) -> str:
        port = self.port
        pieces = []
        while port.fill():
            piece = _QUOTED_TEXT[closers].match(port.buffer, port.index)
            assert piece is not None
            pieces.append(piece[0])
            port.index = piece.end()
            if port.index < len(port.buffer) and port.read_char() in closers:
                text = "".join(pieces)
                if port.source.module:
                    text = _RACKET_ESCAPE.sub(_in_standard_form, text)
                return _ESCAPE.sub(self._unescape, _plain(text) if closers == _CURLY else text)
        raise self._unfinished("symbol" if closers == "|" else "string")

    def _unescape(self, escape: re.Match[str]) -> str:
        code, letter = escape.groups()
        character = _from_code(code) if code else _ESCAPED.get(letter) if letter else ""
        if character is None:
            raise ReadError(f"Ill-formed string escape: {escape[0]}", span=self._span())
        return character

    def _skip_block_comment(self) -> None:
        port = self.port
        nesting = 1
        while nesting:
            if not port.fill():
                raise self._unfinished("comment")
            edge = _COMMENT_EDGE.search(port.buffer, port.index)
            port.index = edge.end() if edge else len(port.buffer)
            if edge:
                nesting += 1 if edge[0] == "#|" else -1

    def _unfinished(self, what: str) -> InputEndedEarly:
        opening = Span(self.port.source, self._start, self._start + 1)
        return InputEndedEarly(f"The input ended inside a {what}.", span=opening)

    def _character(self, name: str) -> Char:
        character = character_named(name)
        if character is None:
            error = bad_range(String(name), "name->char")
            raise ReadError(error.message, *error.irritants, span=self._span())
        return Char(character)

    def _hash(self, text: str) -> Value:
        value = _CONSTANTS.get(text.lower()) or self._number(text)
        if value is not None:
            return value
        if re.fullmatch(r"#\*[01]*", text):
            return BitString(len(text) - 2, int(text[2:] or "0", 2))
        if label := re.fullmatch("#([0-9]{1,9})#", text):
            return LabelReference(int(label[1]))
        if hashed := re.fullmatch("#@([0-9]{1,9})", text):
            found = self._find_object(int(hashed[1]))
            if found is None:
                raise ReadError("Invalid hash number:", int(hashed[1]), span=self._span())
            return make_list([Symbol("quote"), found])
        if self.port.source.module and (racket := self._racket_hash(text)) is not None:
            return racket
        if not text.startswith("#:"):
            complaint = ReadError(f"Ill-formed special form: {text}", span=self._span())
        elif self.port.source.module:
            return marker(text)
        else:
            complaint = ReadError("Illegal character:", Char(":"), span=self._span())
        if not _RACKET_SYNTAX.match(text + self.port.buffer[self.port.index : self.port.index + 1]):
            raise complaint
        self.complaint = self.complaint or complaint
        return UNSPECIFIC

    def _racket_hash(self, text: str) -> Value | None:
        if text in _REGEXP_MAKERS and self.port.buffer.startswith('"', self.port.index):
            self.port.index += 1
            return make_list([Symbol(_REGEXP_MAKERS[text]), String(self._quoted('"'))])
        return Symbol(text) if text.startswith("#%") else None


def _in_standard_form(escape: re.Match[str]) -> str:
    digits, octal, letter = escape.groups()
    code = int(digits[1:], 16) if digits else int(octal, 8) if octal else _CONTROLS.get(letter)
    return escape[0] if code is None else f"\\x{code:x};"


def _plain(text: str) -> str:
    return text if text.isascii() else text.translate(_TYPOGRAPHY)


def character_named(name: str) -> str | None:
    """The character that `#\\name` stands for."""
    if len(name) == 1:
        return name
    code = re.fullmatch(r"(?:x|u\+?)([0-9a-f]+)", name.lower())
    return _from_code(code[1]) if code else CHARACTER_NAMES.get(name.lower())


def _from_code(digits: str) -> str | None:
    code = int(digits, 16)
    return chr(code) if code < 0xD800 or 0xDFFF < code <= 0x10FFFF else None
