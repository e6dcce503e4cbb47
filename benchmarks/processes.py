"""Runs a command and reports what it cost."""

import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import NamedTuple

SCHEMELY = [sys.executable, "-m", "schemely", "--quiet", "{}"]
MIT = ["mit-scheme", "--quiet", "--load", "{}", "--eval", "(exit)"]


class Cost(NamedTuple):
    output: str
    seconds: float
    megabytes: float


def measure(command: list[str], program: str, time_limit: float = 600) -> Cost:
    """Runs `command` with `{}` replaced by a file that holds `program`. Times are CPU times."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "program.scm")
        path.write_text(program, encoding="utf-8")
        with subprocess.Popen(
            [part.replace("{}", str(path)) for part in command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process:
            assert process.stdout is not None
            watchdog = threading.Timer(time_limit, process.kill)
            watchdog.start()
            output = process.stdout.read()
            watchdog.cancel()
            usage = os.wait4(process.pid, 0)[2]
    unit = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return Cost(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit)
