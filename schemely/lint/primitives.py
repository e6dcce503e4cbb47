"""`reload`, which asks lint's survey what a file used to define."""

from functools import partial
from typing import NoReturn

from schemely.compiler.convention import Request
from schemely.library.declare import primitive
from schemely.runtime.machine import Machine


@primitive("reload")
def reload(machine: Machine) -> NoReturn:
    """Loads the last file again, afresh: what it defined before is forgotten first. Says so if a
    definition has left the file, and where it is still used."""
    from schemely.lint.reloading import reload_last

    raise Request(partial(reload_last, machine))
