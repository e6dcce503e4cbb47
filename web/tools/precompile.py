"""Runs in Pyodide during the build, and does there what each visit would otherwise wait for."""

import importlib.util
import marshal
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from schemely import Interpreter

# Large parts of the standard library that nothing in the page imports.
UNUSED = ("unittest/", "xmlrpc/", "wsgiref/", "zoneinfo/", "pydoc", "doctest", "_pydecimal", "pdb")
# The flags of bytecode that is used without a look at its source, and room for a hash.
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def bytecode(source: bytes, path: str, optimize: int) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)


def add(archive: ZipFile, name: str, data: bytes) -> None:
    # Without a date, the same contents give the same archive, which browsers need not fetch again.
    archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)


def wheel(before: str, after: str, packages: str) -> None:
    """Adds each module's bytecode, and the caches that schemely keeps beside it."""
    Interpreter().eval("(car (list 1))")
    with ZipFile(before) as old, ZipFile(after, "w") as new:
        for name in old.namelist():
            add(new, name, data := old.read(name))
            if name.endswith(".py"):
                cached = importlib.util.cache_from_source(name)
                add(new, cached, bytecode(data, f"{packages}/{name}", 0))
        if "schemely/__init__.py" in old.namelist():
            for cache in sorted(Path(packages).glob("schemely/**/*.cache")):
                add(new, str(cache.relative_to(packages)), cache.read_bytes())


def library(before: str, after: str, packages: str) -> None:
    """Puts each module's bytecode in the place of its source."""
    with ZipFile(before) as old, ZipFile(after, "w") as new:
        for name in old.namelist():
            if name.startswith(UNUSED):
                continue
            if name.endswith(".py"):
                # Pyodide's own modules read their docstrings.
                add(new, f"{name}c", bytecode(old.read(name), name, 0 if "pyodide" in name else 2))
            else:
                add(new, name, old.read(name))
