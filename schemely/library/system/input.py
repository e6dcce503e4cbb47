"""Reading text, and prompting for it."""

from schemely.data.errors import EndOfInput, InputEndedEarly
from schemely.data.lists import unify_false
from schemely.data.ports import InputPort, OutputPort
from schemely.data.printer import character_name
from schemely.data.types import DEFAULT, EOF, Char, Value
from schemely.library.declare import Index, primitive
from schemely.library.operands import Text
from schemely.library.system.ports import open_port
from schemely.runtime.loading import read_from
from schemely.runtime.machine import Machine


def _source(machine: Machine, port: Value, caller: str) -> InputPort:
    source = open_port(machine, port, InputPort, caller)
    if source is machine.console_in:
        machine.console_out.flush()
    return source


def _ends_session(machine: Machine, port: InputPort) -> bool:
    """Whether the end of this input is the end of a REPL session, as it is in MIT Scheme."""
    is_repl = port is machine.console_in and machine.driver.root.is_level
    return is_repl and not machine.dialect.follows_report


def _end(machine: Machine, port: InputPort) -> Value:
    if _ends_session(machine, port):
        raise EndOfInput
    return EOF


@primitive("read")
def read(machine: Machine, port: Value = DEFAULT) -> Value:
    """Reads one datum, such as a number, a symbol or a whole list."""
    source = _source(machine, port, "read")
    try:
        form = read_from(machine, source)
    except InputEndedEarly:
        if not _ends_session(machine, source):
            raise
        form = None
    if form is None:
        return _end(machine, source)
    return unify_false(form.datum) if machine.dialect.false_is_empty else form.datum


@primitive("read-char")
def read_char(machine: Machine, port: Value = DEFAULT) -> Value:
    """Reads one character."""
    source = _source(machine, port, "read-char")
    character = source.read_char()
    return Char(character) if character else _end(machine, source)


@primitive("peek-char")
def peek_char(machine: Machine, port: Value = DEFAULT) -> Value:
    """The next character, which stays to be read."""
    source = _source(machine, port, "read-char")
    character = source.peek_char()
    return Char(character) if character else _end(machine, source)


@primitive("char-ready?")
def is_char_ready(machine: Machine, port: Value = DEFAULT) -> bool:
    """Whether `read-char` is sure to return without waiting."""
    source = _source(machine, port, "char-ready?")
    return source.next_line is None or source.index < len(source.buffer)


@primitive("read-line")
def read_line(machine: Machine, port: Value = DEFAULT) -> Value:
    """Reads the rest of the line, and gives it as a string without the line's end."""
    source = _source(machine, port, "read-line")
    line = source.read_line(any_ending=machine.dialect.follows_report)
    return _end(machine, source) if line is None else line


@primitive("read-string")
def read_string(machine: Machine, count: Index, port: Value = DEFAULT) -> Value:
    """Reads that many characters, or as many as are left."""
    source = _source(machine, port, "read-string")
    text = source.read_text(count)
    return text if text or not count else _end(machine, source)


@primitive("%read-reply")
def read_reply(machine: Machine) -> Value:
    """A line of a dialogue, or the eof object. It never ends the session."""
    machine.output.flush()
    line = _source(machine, DEFAULT, "read-line").read_line()
    return EOF if line is None else line


def _ask(machine: Machine, prompt: str) -> OutputPort:
    console = machine.console_out
    console.fresh_line()
    console.write("\n" + prompt)
    return console


@primitive("prompt-for-expression")
def prompt_for_expression(machine: Machine, prompt: Text) -> Value:
    """Shows the prompt, with a colon unless it ends in a space, and reads a datum."""
    _ask(machine, prompt if prompt.endswith(" ") else f"{prompt}: ")
    return read(machine, machine.console_in)


@primitive("prompt-for-command-expression")
def prompt_for_command_expression(machine: Machine, prompt: Text) -> Value:
    """Shows the prompt as it is, and reads a datum."""
    _ask(machine, prompt)
    return read(machine, machine.console_in)


@primitive("prompt-for-confirmation")
def prompt_for_confirmation(machine: Machine, prompt: Text) -> bool:
    """Asks until the user types y or n, and says whether it was y."""
    question = prompt if prompt.endswith(" ") else f"{prompt} (y or n)? "
    console = _ask(machine, question)
    while (key := read_char(machine, machine.console_in)) is not EOF:
        machine.poll()
        if key.character in "yYnN ":
            is_yes = key.character not in "nN"
            console.write("Yes" if is_yes else "No")
            return is_yes
        if key.character != "\n":
            console.write(f"#\\{character_name(key.character)}\a\n{question}")
    return False
