"""Loading a file again without what it left behind the last time."""

import os
from functools import partial
from typing import NoReturn

from schemely.compiler.convention import Request
from schemely.data.errors import SchemeError
from schemely.data.source import Source
from schemely.data.types import Value
from schemely.library.declare import primitive
from schemely.runtime.checks import tally_of
from schemely.runtime.loading import LastLoad, load_file
from schemely.runtime.machine import Machine
from schemely.runtime.notices import notify
from schemely.support.text import printable
from schemely.syntax.files import read_source


@primitive("reload")
def reload(machine: Machine) -> NoReturn:
    """Loads the last file again, afresh: what it defined before is forgotten first. Says so if a
    definition has left the file, and where it is still used."""
    raise Request(partial(_reload, machine))


def _reload(machine: Machine, depth: int) -> Value:
    from schemely.advice.lint.versions import departures, left_behind

    last = machine.state(LastLoad)
    if tally_of(machine) is not None:
        raise SchemeError("A file that is being loaded cannot use reload.")
    if not last.sources:
        raise SchemeError('No file has been loaded yet. Use (load "name") first.')
    name = last.sources[0].name
    # The working directory may have changed.
    name = name if os.path.abspath(name) == str(last.path) else str(last.path)
    environment = last.environment or machine.environment
    new = Source(name, read_source(machine.permitted_path(last.path)))
    old = left_behind(machine, last.sources, environment)
    for symbol in old:
        environment.forget(symbol)
    for notice in departures(machine, old, new, environment):
        notify(machine, printable(notice))
    return load_file(machine, name, last.environment, False, depth)
