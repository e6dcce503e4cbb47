"""Lark's parser for `grammar.lark`.

It is the standalone module that lark writes, kept in the cache: importing lark itself and analysing
the grammar would take twice as long at each start.
"""

import io
import marshal
import os
import sys
from types import ModuleType
from typing import Any

from schemely.support.cache import cached

_GRAMMAR = os.path.join(os.path.dirname(__file__), "grammar.lark")


def standalone_module() -> Any:
    module = sys.modules[f"{__name__}_standalone"] = ModuleType(f"{__name__}_standalone")
    exec(marshal.loads(cached("parser", [_GRAMMAR, __file__], _generate)), vars(module))
    return module


def _generate() -> bytes:
    from lark import Lark
    from lark.tools.standalone import gen_standalone

    text = io.StringIO()
    parser = Lark.open(_GRAMMAR, parser="lalr", lexer="basic")
    gen_standalone(parser, out=text)  # type: ignore[no-untyped-call]
    # To evaluate its annotations would slow each start.
    source = "from __future__ import annotations\n" + text.getvalue()
    return marshal.dumps(compile(source, "<lark>", "exec", optimize=2))
