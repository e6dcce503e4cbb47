"""Making pathnames and taking them apart. Nothing here touches a file."""

from typing import Annotated, Any

from schemely.data.equality import is_equal
from schemely.data.errors import SchemeError, Words, bad_range, not_a, wrong_type
from schemely.data.pathnames import Pathname, file_name
from schemely.data.types import FALSE, Opaque, String, Symbol, Value, list_items
from schemely.library.declare import ArgumentCheck, constant, declare_predicate, primitive
from schemely.library.operands import declare_as
from schemely.runtime.loading import with_home, working_folder
from schemely.runtime.machine import Machine

_ABSOLUTE, _RELATIVE, _UNSPECIFIC, _WILD = map(
    Symbol, ("absolute", "relative", "unspecific", "wild")
)
_STEPS = {".": Symbol("here"), "..": Symbol("up")}
_STEP_NAMES = {symbol: name for name, symbol in _STEPS.items()}
_PARTS = ("device", "directory", "name", "type", "version")

Named = Annotated[
    Any,
    ArgumentCheck(
        lambda value: file_name(value) is not None, None, lambda x: wrong_type(x, "->pathname")
    ),
]


class _Host(Opaque):
    def type_name(self) -> str:
        return "host"


_HOST = _Host()


@primitive("->pathname")
def to_pathname(machine: Machine, pathname: Named) -> Pathname:
    """The pathname that a string spells. Every procedure that takes a pathname takes a string."""
    if type(pathname) is Pathname:
        return pathname
    text = with_home(machine, pathname.chars)
    is_home = text != pathname.chars and "/" not in pathname.chars
    return Pathname.parse(text + ("/" if is_home else ""))


@primitive("parse-namestring")
def parse_namestring(
    machine: Machine, string: Named, host: Value = FALSE, defaults: Value = FALSE
) -> Pathname:
    """The same as `->pathname`, since there is only one host."""
    return to_pathname(machine, string)


declare_predicate("pathname?", Pathname, "a pathname")


@primitive("->namestring")
def namestring(machine: Machine, pathname: Named) -> str:
    """The pathname as a string."""
    return str(to_pathname(machine, pathname))


@primitive("pathname=?")
def are_equal(machine: Machine, one: Named, other: Named) -> bool:
    """Whether the pathnames have the same parts."""
    return is_equal(to_pathname(machine, one), to_pathname(machine, other))


@primitive("pwd", "working-directory-pathname")
def working_directory(machine: Machine) -> Pathname:
    """The working directory, in which relative file names are sought."""
    return Pathname.parse(str(working_folder(machine).value.absolute())).as_directory()


def _invalid(value: Value, part: str) -> SchemeError:
    complaint = Words(f"is not a valid pathname {part}.")
    fields = {"datum": value, "type": String(part)}
    return SchemeError(
        "The object", value, complaint, kind="illegal-pathname-component", fields=fields
    )


def _read_part(pathname: Pathname, part: str) -> Value:
    text = getattr(pathname, part, "")
    if not text:
        return _UNSPECIFIC if part in ("device", "version") else FALSE
    if part != "directory":
        return _WILD if text == "*" else text
    steps = [_STEPS.get(step, step) for step in text.split("/") if step]
    return [_ABSOLUTE if text[0] == "/" else _RELATIVE, *steps]


def _directory_text(value: Value) -> str:
    start, *steps = list_items(value) or [FALSE]
    names = [step.chars if type(step) is String else _STEP_NAMES.get(step) for step in steps]
    if start not in (_ABSOLUTE, _RELATIVE) or not all(names):
        raise _invalid(value, "directory")
    return ("/" if start is _ABSOLUTE else "") + "".join(f"{name}/" for name in names)


def _with_part(machine: Machine, pathname: Pathname, part: str, value: Value) -> Pathname:
    if part == "version":
        if not machine.is_false(value) and value not in (_UNSPECIFIC, Symbol("newest")):
            raise _invalid(value, part)
        return pathname
    text = value.chars if type(value) is String else ""
    if machine.is_false(value) or (part == "device" and value is _UNSPECIFIC):
        text = ""
    elif part == "directory":
        text = _directory_text(value)
    elif value is _WILD and part != "device":
        text = "*"
    elif not text or (part == "device" and Pathname.parse(text).device != text):
        raise _invalid(value, part)
    return pathname.changed(**{part: text})


def _with_default(machine: Machine, pathname: Pathname, part: str, value: Value) -> Pathname:
    return pathname if getattr(pathname, part, "") else _with_part(machine, pathname, part, value)


def _declare_part(part: str, description: str) -> None:
    def read(machine: Machine, pathname: Named) -> Value:
        return _read_part(to_pathname(machine, pathname), part)

    def replace(machine: Machine, pathname: Named, new: Value) -> Pathname:
        return _with_part(machine, to_pathname(machine, pathname), part, new)

    def supply(machine: Machine, pathname: Named, default: Value) -> Pathname:
        return _with_default(machine, to_pathname(machine, pathname), part, default)

    declare_as(f"pathname-{part}", description, read)
    declare_as(f"pathname-new-{part}", f"The pathname with another {part}.", replace)
    declare_as(
        f"pathname-default-{part}", f"The pathname, with that {part} if it has none.", supply
    )


_declare_part("device", 'The drive on Windows, such as "C:", or else `unspecific`.')
_declare_part("directory", "#f, or a list of `absolute` or `relative` and then the folders.")
_declare_part("name", "The file's name without its type: a string, `wild` or #f.")
_declare_part("type", "What follows the last dot of the file's name: a string, `wild` or #f.")
_declare_part("version", "Always `unspecific`.")


@primitive("pathname-default")
def with_defaults(
    machine: Machine,
    pathname: Named,
    device: Value,
    directory: Value,
    name: Value,
    type_: Value,
    version: Value,
) -> Pathname:
    """The pathname, with these in place of the parts that it lacks."""
    result = to_pathname(machine, pathname)
    for part, value in zip(_PARTS, (device, directory, name, type_, version), strict=True):
        result = _with_default(machine, result, part, value)
    return result


@primitive("make-pathname")
def make_pathname(
    machine: Machine,
    host: Value,
    device: Value,
    directory: Value,
    name: Value,
    type_: Value,
    version: Value,
) -> Pathname:
    """The pathname with these parts, any of which may be #f."""
    if not machine.is_false(host) and host is not _HOST:
        raise not_a(host, "a host", "make-pathname")
    return with_defaults(machine, Pathname(), device, directory, name, type_, version)


def _defaults(machine: Machine, defaults: Value) -> Pathname:
    if defaults is FALSE:
        return working_directory(machine)
    if file_name(defaults) is None:
        raise wrong_type(defaults, "->pathname")
    return to_pathname(machine, defaults)


@primitive("merge-pathnames")
def merged(
    machine: Machine, pathname: Named, defaults: Value = FALSE, version: Value = FALSE
) -> Pathname:
    """The pathname, with what it lacks taken from `defaults`, or else from the working directory.
    A relative directory is added to the default one."""
    own, other = to_pathname(machine, pathname), _defaults(machine, defaults)
    directory = own.directory if own.directory.startswith("/") else other.directory + own.directory
    return Pathname(
        own.device or other.device, directory, own.name or other.name, own.type or other.type
    )


@primitive("enough-pathname")
def enough_pathname(machine: Machine, pathname: Named, defaults: Value = FALSE) -> Pathname:
    """The pathname without what `merge-pathnames` would take from `defaults`."""
    own, other = to_pathname(machine, pathname), _defaults(machine, defaults)
    if own.device == other.device:
        own = own.changed(device="", directory=own.directory.removeprefix(other.directory))
    shared = [part for part in ("name", "type") if getattr(own, part) == getattr(other, part)]
    return own.changed(**dict.fromkeys(shared, ""))


@primitive("enough-namestring")
def enough_namestring(machine: Machine, pathname: Named, defaults: Value = FALSE) -> str:
    """What `enough-pathname` gives, as a string."""
    return str(enough_pathname(machine, pathname, defaults))


@primitive("file-pathname")
def file_pathname(machine: Machine, pathname: Named) -> Pathname:
    """The pathname's name and type alone."""
    return to_pathname(machine, pathname).changed(device="", directory="")


@primitive("directory-pathname")
def directory_pathname(machine: Machine, pathname: Named) -> Pathname:
    """The pathname without its name and type."""
    return to_pathname(machine, pathname).changed(name="", type="")


@primitive("file-namestring")
def file_namestring(machine: Machine, pathname: Named) -> str:
    """What `file-pathname` gives, as a string."""
    return str(file_pathname(machine, pathname))


@primitive("directory-namestring")
def directory_namestring(machine: Machine, pathname: Named) -> str:
    """What `directory-pathname` gives, as a string."""
    return str(directory_pathname(machine, pathname))


@primitive("pathname-as-directory")
def as_directory(machine: Machine, pathname: Named) -> Pathname:
    """The pathname with its file as one more folder: "a/b/" for "a/b"."""
    return to_pathname(machine, pathname).as_directory()


@primitive("directory-pathname-as-file")
def as_file(machine: Machine, pathname: Named) -> Pathname:
    """The pathname with its last folder as its file: "a/b" for "a/b/"."""
    own = to_pathname(machine, pathname)
    if not own.directory:
        raise bad_range(own, "directory-pathname-as-file")
    return own if own.file or own.directory == "/" else Pathname.parse(str(own)[:-1])


@primitive("directory-pathname?")
def is_directory(machine: Machine, pathname: Named) -> bool:
    """Whether the pathname has neither name nor type."""
    return not to_pathname(machine, pathname).file


@primitive("pathname-wild?")
def is_wild(machine: Machine, pathname: Named) -> bool:
    """Whether the pathname's name or type is `*`."""
    own = to_pathname(machine, pathname)
    return "*" in (own.name, own.type)


@primitive("pathname-absolute?")
def is_absolute(machine: Machine, pathname: Named) -> bool:
    """Whether the pathname's directory starts at the root."""
    return to_pathname(machine, pathname).directory.startswith("/")


@primitive("pathname-relative?")
def is_relative(machine: Machine, pathname: Named) -> bool:
    """Whether the pathname has a directory that does not start at the root."""
    return to_pathname(machine, pathname).directory[:1] not in ("", "/")


@constant("local-host")
def local_host(machine: Machine) -> _Host:
    """The host of every pathname."""
    return _HOST


@primitive("pathname-host")
def host_of(pathname: Named) -> _Host:
    """Always `local-host`."""
    return _HOST


@primitive("host?")
def is_host(value: Value) -> bool:
    """Whether the value is `local-host`."""
    return value is _HOST


@primitive("host=?")
def are_one_host(one: _Host, other: _Host) -> bool:
    """Whether two hosts are the same, as they always are."""
    return one is other


@primitive("host-namestring")
def host_namestring(pathname: Named) -> str:
    """Always the empty string."""
    return ""
