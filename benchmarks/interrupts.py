"""How long Ctrl-C takes to stop a running program at the terminal REPL. The target is 0.1 s."""

import os
import sys
import tempfile
import time

import pexpect

PROGRAMS = {
    "minimax": "(minimax '(9 9 9 9) nim-gc nim-end?)",
    "ab-minimax": "(ab-minimax (othello-start) othello-gc othello-end? othello-eval 20)",
    "othello-solve": "(othello-solve (othello-start))",
    "empty loop": "(let loop () (loop))",
}
TARGET = 0.1
_TRIES = 5
_EDITOR_READY = "\x1b[?2004h"


def main() -> int:
    worst = 0.0
    with tempfile.TemporaryDirectory() as home:
        variables = os.environ | {"TERM": "xterm", "HOME": home, "XDG_STATE_HOME": home}
        with pexpect.spawn(sys.executable, ["-m", "schemely"], env=variables) as repl:
            for name, program in PROGRAMS.items():
                delays = []
                for _ in range(_TRIES):
                    repl.expect_exact(_EDITOR_READY)
                    repl.sendline(program)
                    repl.expect_exact("running")
                    start = time.perf_counter()
                    repl.sendintr()
                    repl.expect_exact(";Quit!")
                    delays.append(time.perf_counter() - start)
                print(f"{name:16}{max(delays):.3f} s at worst in {_TRIES} tries")
                worst = max(worst, *delays)
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
