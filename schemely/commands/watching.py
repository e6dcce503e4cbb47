"""`schemely --watch`: the same run again, each time that one of its files is saved."""

import os
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from schemely.advice.lint.findings import Setting
from schemely.advice.lint.survey import Survey
from schemely.commands.run import source_name
from schemely.data.errors import SchemeError
from schemely.support.terminals import painter_for
from schemely.support.text import printable
from schemely.syntax.files import read_source
from schemely.wiring import PARTS

# In milliseconds: how often to see whether the run has ended.
_TICK = 100


def keep_running(settings: Namespace, arguments: Sequence[str]) -> int:
    """Ends only by Ctrl-C. Each run is a process of its own, so that a save can stop any loop."""
    names = [source_name(name) for name in settings.files]
    for name in names:
        read_source(name)
    others = list(arguments)
    others.remove("--watch")
    command = [sys.executable, "-m", "schemely", *others]
    while True:
        _run_until_saved(command, names, _files_of(names, settings.dialect))


def _files_of(names: list[str], dialect: str) -> set[Path]:
    """The files, and those that they load."""
    paths = {Path(name).resolve() for name in names}
    for name in names:
        with suppress(SchemeError):
            survey = Survey(read_source(name), name, Setting(PARTS, dialect, folders=None))
            paths.update(Path(source.name).resolve() for source in survey.sources)
    return paths


def _run_until_saved(command: list[str], names: list[str], paths: set[Path]) -> None:
    process, has_ended = None, False
    # Many editors save by putting a new file in the old one's place, which only its folder shows.
    events = watch(
        *{path.parent for path in paths},
        watch_filter=lambda change, path: Path(path) in paths and os.path.exists(path),
        recursive=False,
        rust_timeout=_TICK,
        yield_on_timeout=True,
    )
    try:
        for changes in events:
            if process is None:
                # Only now is it certain that no save will be missed.
                _say(f"Running {' '.join(names)}")
                process = subprocess.Popen(command)
            elif changes:
                return
            elif not has_ended and (status := process.poll()) is not None:
                has_ended = True
                result = f"Ended with status {status}" if status else "Done"
                _say(f"{result}. Save to run again; Ctrl-C leaves.")
    finally:
        if process is not None and process.poll() is None:
            process.kill()
            process.wait()
            print(file=sys.stderr)


def _say(news: str) -> None:
    line = f"[{time.strftime('%H:%M:%S')}] {printable(news)}"
    print(painter_for(sys.stderr)("cyan", line), file=sys.stderr, flush=True)
