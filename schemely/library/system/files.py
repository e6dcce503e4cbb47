"""Files, and loading code from them."""

import os
from collections.abc import Callable
from functools import partial
from io import FileIO
from pathlib import Path
from typing import Annotated, Any, NoReturn

from schemely.compiler.convention import Request
from schemely.data.errors import LARGEST_OBJECT, check_size, wrong_type
from schemely.data.pathnames import file_name
from schemely.data.ports import BinaryInputPort, BinaryOutputPort, InputPort, OutputPort
from schemely.data.types import DEFAULT, FALSE, UNSPECIFIC, String, Symbol, Value, list_items
from schemely.library.control.environments import to_environment
from schemely.library.declare import ArgumentCheck, constant, primitive
from schemely.library.parameters import parameter_procedure
from schemely.runtime.continuations import Parameter
from schemely.runtime.loading import file_error, load_file, usable_path
from schemely.runtime.machine import Machine
from schemely.support.decoding import decode

Filename = Annotated[
    str,
    ArgumentCheck(
        lambda value: file_name(value) is not None,
        file_name,
        lambda value: wrong_type(value, "merge-pathnames"),
    ),
]


def usable_entry(machine: Machine, name: str) -> Path:
    """Like `usable_path`, for a change to the folder that holds the file. So a program cannot
    move or delete a folder that it was granted."""
    path = usable_path(machine, name)
    machine.permitted_path(path / ".." if path.name in ("", "..") else path.parent)
    return path


def on_file(
    machine: Machine,
    verb: str,
    operation: Callable[[Path], Value],
    name: str,
    noun: str = "file",
    locate: Callable[[Machine, str], Path] = usable_path,
) -> Value:
    """The operation's result for the file, or MIT's complaint that it could not `verb` it."""
    path = locate(machine, name).absolute()
    try:
        return operation(path)
    except (OSError, ValueError) as failure:
        reason = getattr(failure, "strerror", None) or "The name does not lead to a file"
        again = partial(on_file, machine, verb, operation, noun=noun, locate=locate)
        raise file_error(verb, str(path), reason, again, noun) from None


on_entry = partial(on_file, locate=usable_entry)


def _contents(path: Path) -> bytes:
    with path.open("rb") as file:
        octets = file.read(LARGEST_OBJECT + 1)
    check_size(len(octets))
    return octets


def _label(machine: Machine, path: Path) -> str:
    return f"for file: {machine.printer.write(String(str(path)))}"


class _FileWriter:
    """Holds nothing back, so that a port that is never closed loses nothing."""

    def __init__(self, path: Path, append: Value) -> None:
        self._name = str(path)
        self._file: FileIO | None = None
        self._file = FileIO(path, "w" if append is FALSE else "a")

    def write(self, data: str | bytes) -> None:
        octets = data.encode(errors="replace") if isinstance(data, str) else data
        try:
            while octets and self._file:
                octets = octets[self._file.write(octets) :]
        except OSError as failure:
            raise file_error("write", self._name, str(failure.strerror)) from None

    def flush(self) -> None:
        """Does nothing, since nothing is waiting."""

    def close(self) -> None:
        if self._file:
            self._file.close()

    __del__ = close


class _TextFile(OutputPort):
    def close(self) -> None:
        super().close()
        self.stream.close()


class _BinaryFile(BinaryOutputPort):
    def close(self) -> None:
        super().close()
        self.stream.close()


@primitive("open-input-file")
def open_input_file(machine: Machine, filename: Filename) -> Value:
    """A port that reads a file's characters, in any encoding that `load` reads."""

    def opened(path: Path) -> InputPort:
        return InputPort(decode(_contents(path)), str(path), label=_label(machine, path))

    return on_file(machine, "open", opened, filename)


@primitive("open-binary-input-file")
def open_binary_input_file(machine: Machine, filename: Filename) -> Value:
    """A port that reads a file's bytes."""
    return on_file(machine, "open", lambda path: BinaryInputPort(_contents(path)), filename)


@primitive("open-output-file")
def open_output_file(machine: Machine, filename: Filename, append: Value = FALSE) -> Value:
    """A port that writes characters to a file, in place of its contents unless `append` is true."""

    def opened(path: Path) -> OutputPort:
        writer: Any = _FileWriter(path, append)
        return _TextFile(writer, _label(machine, path))

    return on_file(machine, "open", opened, filename)


@primitive("open-exclusive-output-file")
def open_exclusive_output_file(machine: Machine, filename: Filename) -> Value:
    """Like `open-output-file`, but it is an error if the file exists."""
    on_file(machine, "open", lambda path: path.touch(exist_ok=False), filename)
    return open_output_file(machine, filename)


@primitive("open-binary-output-file")
def open_binary_output_file(machine: Machine, filename: Filename, append: Value = FALSE) -> Value:
    """A port that writes bytes to a file, in place of its contents unless `append` is true."""

    def opened(path: Path) -> BinaryOutputPort:
        writer: Any = _FileWriter(path, append)
        return _BinaryFile(writer)

    return on_file(machine, "open", opened, filename)


@primitive("file-exists?")
def file_exists(machine: Machine, filename: Filename) -> bool:
    """Whether there is a file or folder of that name."""
    return os.path.exists(usable_path(machine, filename))


@primitive("delete-file")
def delete_file(machine: Machine, filename: Filename) -> Value:
    """Deletes a file."""

    def delete(path: Path) -> Value:
        path.unlink()
        return UNSPECIFIC

    return on_file(machine, "delete", delete, filename)


@primitive("load")
def load(machine: Machine, filename: Value, environment: Value = DEFAULT) -> NoReturn:
    """Evaluates the forms in a file and gives the last value; or loads each of a list of files.
    The `.scm` may be left off. A file is sought beside the one being loaded, then in the working
    directory."""
    names = list_items(filename) or [filename]
    for name in names:
        if file_name(name) is None:
            raise wrong_type(name, "merge-pathnames")
    target = None if environment is DEFAULT else to_environment(machine, environment)
    variable = machine.system.peek(Symbol("load/suppress-loading-message?"))
    parameter = machine.driver.cell(machine.state(_quiet_loading)).value
    quiet = not (machine.is_false(variable) and machine.is_false(parameter))

    def load_one(name: Value, depth: int, previous: Value) -> Value:
        return load_file(machine, file_name(name) or "", target, quiet, depth)

    def load_all(depth: int) -> Value:
        if file_name(filename) is None:
            machine.driver.push(lambda depth, last: UNSPECIFIC)
        for name in reversed(names):
            machine.driver.push(partial(load_one, name))
        return UNSPECIFIC

    raise Request(load_all)


@constant("load/suppress-loading-message?")
def suppress_loading_message(machine: Machine) -> bool:
    """Set this to #t, and `load` prints no `;Loading` lines."""
    return False


def _quiet_loading(machine: Machine) -> Parameter:
    return Parameter(FALSE)


@constant("param:suppress-loading-message?")
def suppress_loading_parameter(machine: Machine) -> Value:
    """While this parameter is true, `load` prints no `;Loading` lines."""
    return parameter_procedure(machine, machine.state(_quiet_loading))
