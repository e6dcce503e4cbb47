"""What a session is made of is listed in one place, and imported only when needed."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from harness import printed

import schemely
from schemely import SchemeError, wiring

PACKAGE = Path(schemely.__file__).parent


def test_every_module_that_declares_a_primitive_is_listed():
    declaring = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for path in PACKAGE.rglob("*.py")
        if re.search(r"^@primitive\(", path.read_text(encoding="utf-8"), re.MULTILINE)
    }
    listed = re.findall(
        r"^    import (\S+)", Path(wiring.__file__).read_text("utf-8"), re.MULTILINE
    )
    assert declaring and declaring <= set(listed)


def test_an_error_and_its_hint_import_no_solver():
    program = (
        "import sys; from schemely.commands import cli; cli.main(['-e', '(car 1)']);"
        "print([name for name in sys.modules if name.endswith('othello.solver')])"
    )
    # The first run may have to fill the cache.
    for _ in range(2):
        ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "is not the correct type" in ran.stdout + ran.stderr
    assert ran.stdout.endswith("[]\n")


@pytest.mark.parametrize("name", ["call-tree", "step"])
def test_another_name_for_a_tracer_is_refused(name):
    with pytest.raises(SchemeError, match=f"{name} works only under its own name"):
        printed(f"(define (f n) n) (define other {name}) (other (f 2))")
