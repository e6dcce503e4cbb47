"""Loading a file of Scheme code, for `load` and for the command line."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from schemely.compiler.convention import Action, Request
from schemely.data.errors import InputEndedEarly, Recovery, SchemeError, Words, wrong_type
from schemely.data.pathnames import file_name
from schemely.data.ports import InputPort
from schemely.data.source import Source, Span
from schemely.data.types import UNSPECIFIC, Box, String, Value
from schemely.runtime.checks import Tally, current_tally, tally_of
from schemely.runtime.continuations import Parameter
from schemely.runtime.environment import Environment
from schemely.runtime.machine import Machine
from schemely.runtime.notices import with_notice
from schemely.syntax.files import read_source
from schemely.syntax.reader import Form


class _LoadContext(NamedTuple):
    """What a nested `load` takes over from the one in progress."""

    file: Path | None = None
    environment: Environment | None = None


def _loading(machine: Machine) -> Parameter:
    return Parameter(_LoadContext())


def current_source(machine: Machine) -> Path | None:
    """The file that is being loaded."""
    file: Path | None = machine.driver.cell(machine.state(_loading)).value.file
    return file


def working_parameter(machine: Machine) -> Parameter:
    """The interpreter's own working directory, which starts as the process's."""
    return Parameter(Path())


def working_folder(machine: Machine) -> Box:
    return machine.driver.cell(machine.state(working_parameter))


class LastLoad:
    """The last file that no other file loaded. `sources` are its text and those that it loaded, and
    `stop` is the place of the first error since it began."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.path = Path()
        self.environment: Environment | None = None
        self.sources: list[Source] = []
        self.stop: Span | None = None

    def note(self, source: Source, environment: Environment | None = None) -> None:
        if tally_of(self._machine) is None:
            self.path = Path(os.path.abspath(source.name))
            self.environment, self.sources, self.stop = environment, [], None
        self.sources.append(source)


@contextmanager
def running_file(
    machine: Machine, path: str | os.PathLike[str], tally: Tally | None = None
) -> Iterator[None]:
    """For a host that runs a file's forms itself: has `load` look beside that file."""
    setting, checks = (machine.state(each).outermost for each in (_loading, current_tally))
    outer = setting.value, checks.value
    setting.value, checks.value = _LoadContext(Path(path)), tally
    try:
        yield
    finally:
        setting.value, checks.value = outer


def file_error(
    verb: str,
    name: str,
    reason: str,
    again: Callable[[str], Value] | None = None,
    noun: str = "file",
) -> SchemeError:
    """MIT's complaint about a file. `again(name)` makes another attempt, for the restarts."""
    filename = String(name)
    error = SchemeError(
        f"Unable to {verb} {noun}",
        filename,
        Words(f"because: {reason}."),
        kind="file-operation-error",
        fields={"filename": filename}
        | {
            "verb": String(verb),
            "noun": String(noun),
            "reason": String(reason[0].lower() + reason[1:]),
        },
    )
    if again is not None:

        def instead(other: Value) -> Value:
            if (text := file_name(other)) is None:
                raise wrong_type(other, "merge-pathnames")
            return again(text)

        prompt = f"New {noun} name (an expression to be evaluated)"
        error.recoveries = [
            Recovery("retry", f"Try to {verb} the same {noun} again.", "", lambda _: again(name)),
            Recovery("use-value", f"Try to {verb} a different {noun}.", prompt, instead),
        ]
    return error


def with_home(machine: Machine, name: str) -> str:
    """The name with any `~` spelled out. An embedded interpreter has no home."""
    return os.path.expanduser(name) if machine.folders is None and "\0" not in name else name


def usable_path(machine: Machine, name: str, folder: Path | None = None) -> Path:
    """The file that a program means by a name, if it may use that file."""
    if "\0" in name:
        raise file_error("open", name, "A file's name cannot hold a null character")
    folder = folder or working_folder(machine).value
    try:
        return machine.permitted_path(folder / with_home(machine, name))
    except (OSError, RuntimeError, ValueError):
        raise file_error("open", name, "The name does not lead to a file") from None


def find_source(machine: Machine, name: str, loader: Path | None = None) -> Path | None:
    """Looks beside the `loader`, by default the file being loaded, then in the working directory;
    but there first if the program has chosen it. `.scm` is optional."""
    working, source = working_folder(machine).value, loader or current_source(machine)
    beside = working if source is None else source.parent
    refusals = []
    nearby = (beside, working) if working == Path() else (working, beside)
    folders = [*nearby, *machine.load_path]
    for folder in folders:
        try:
            for spelling in (name, f"{name}.scm"):
                path = usable_path(machine, spelling, folder)
                if os.path.exists(path) and not os.path.isdir(path):
                    return path
        except SchemeError as refusal:
            refusals.append(refusal)
    if len(refusals) == len(folders):
        raise refusals[0]
    return None


def read_from(machine: Machine, port: InputPort) -> Form | None:
    """The port's next form, with MIT's complaint if the input ends inside it."""
    try:
        return machine.read(port)
    except InputEndedEarly as early:
        error = InputEndedEarly("Premature EOF on", port, span=early.span)
        error.kind = "premature-eof"
        raise error from None


def load_file(
    machine: Machine, name: str, environment: Environment | None, quiet: bool, depth: int
) -> Value:
    """An action, given all but `depth`. Evaluates a file's forms and gives the last one's value."""

    def again(other: str) -> NoReturn:
        raise Request(partial(load_file, machine, other, environment, quiet))

    path = find_source(machine, name)
    if path is None:
        raise file_error("find", name, "File does not exist", again)
    label = f"for file: {machine.printer.write(String(os.path.abspath(path)))}"
    port = InputPort(read_source(path), str(path), label=label)
    run = run_port(machine, port, environment)
    if quiet:
        return run(depth)
    shown = machine.printer.write(String(_shown_name(machine, name, path)))
    return with_notice(machine, f"Loading {shown}", run, depth)


def run_port(machine: Machine, port: InputPort, environment: Environment | None) -> Action:
    """The action that evaluates the forms of a file that has been opened."""
    driver, loading, path = machine.driver, machine.state(_loading), Path(port.source.name)
    environment = environment or driver.cell(loading).value.environment
    last, tally = machine.state(LastLoad), Tally(machine, str(path))
    last.note(port.source, environment)
    machine.host.loading(port.source, tally_of(machine) is not None)

    def run(depth: int) -> Value:
        outer = driver.dynamic

        def leave(depth: int, value: Value) -> Value:
            driver.dynamic = outer
            return value

        def go_on(depth: int, value: Value) -> Value:
            form = read_from(machine, port)
            if form is None:
                driver.push(leave)
                return tally.settle(value, depth)
            machine.poll()
            driver.push(go_on)
            return machine.evaluation(form, environment)(depth)

        driver.bind(loading, _LoadContext(path, environment))
        driver.bind(machine.state(current_tally), tally)
        return go_on(depth, UNSPECIFIC)

    return run


def _shown_name(machine: Machine, name: str, path: Path) -> str:
    """The name as the program gave it, with any `.scm`, and without the working directory."""
    if path.name != Path(name).name:
        name += ".scm"
    return name.removeprefix(f"{working_folder(machine).value.absolute()}{os.sep}")
