"""What the system says of itself: its versions, and that it has no graphics device."""

from typing import NoReturn

from schemely.data.errors import SchemeError
from schemely.data.types import FALSE, Value
from schemely.library.declare import primitive
from schemely.library.operands import Text
from schemely.support.version import __version__

# Editors ask for the "Release" to learn which MIT Scheme they are to speak to.
_VERSIONS = {"Release": "12.1", "Schemely": __version__}


@primitive("get-subsystem-names")
def subsystem_names() -> list[str]:
    """The names that have versions: "Release", of the MIT Scheme that is matched, and our own."""
    return list(_VERSIONS)


@primitive("get-subsystem-version-string")
def version_string(name: Text) -> Value:
    """The version of a subsystem, such as "12.1" for "Release", or #f."""
    return _VERSIONS.get(name.title(), FALSE)


@primitive("get-subsystem-version")
def version(name: Text) -> Value:
    """The version of a subsystem as a list, such as `(12 1)` for "Release", or #f."""
    text = _VERSIONS.get(name.title())
    return FALSE if text is None else [int(x) if x.isdigit() else x for x in text.split(".")]


@primitive("get-subsystem-identification-string")
def identification(name: Text) -> Value:
    """The name and version of a subsystem, such as "Release 12.1", or #f."""
    return name.title() in _VERSIONS and f"{name.title()} {_VERSIONS[name.title()]}"


@primitive("graphics-type-available?", "graphics-device?", "graphics-type?")
def has_graphics(value: Value) -> bool:
    """Always #f: there is no graphics device."""
    return False


@primitive("enumerate-graphics-types")
def graphics_types() -> list[Value]:
    """The empty list: there is no graphics device."""
    return []


@primitive("make-graphics-device")
def make_graphics_device(type_: Value = FALSE, *arguments: Value) -> NoReturn:
    """Signals an error: there is no graphics device."""
    if type_ is FALSE:
        raise SchemeError("No graphics types supported.")
    raise SchemeError("Graphics type unknown:", type_)
