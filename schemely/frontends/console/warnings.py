"""Lint's findings on a terminal, as files are loaded."""

import sys
import textwrap
from collections.abc import Sequence

from schemely.runtime.machine import Machine
from schemely.support.terminals import columns, painter_for
from schemely.support.text import counted, printable

_MOST_WARNINGS = 10
# In characters. Linting more would hold up the run.
_LONGEST_TEXT = 300_000


def warn(machine: Machine, files: Sequence[tuple[str, str]]) -> None:
    """Reports on named texts that are about to run together."""
    if not 0 < sum(len(text) for _, text in files) <= _LONGEST_TEXT:
        return
    from schemely.advice.lint.findings import Setting
    from schemely.advice.lint.linter import lint_together

    environment = machine.environment
    names = environment.bound_names() if environment is not machine.system else []
    setting = Setting.of(machine).beside(names, set(filter(environment.keyword, names)))
    findings = [
        each
        for each in lint_together(files, setting)
        # Running reports these by itself.
        if each.kind not in ("unreadable", "syntax") and each.span.source.name != "-e"
    ]
    if not findings:
        return
    machine.console_out.flush()
    paint, lines = painter_for(sys.stderr), ([""] if machine.console_out.column else [])
    for finding in findings[:_MOST_WARNINGS]:
        text = printable(f"{finding.span}: warning: {finding.message}")
        wrapped = textwrap.fill(
            text, columns(sys.stderr) - 1, subsequent_indent="  ", break_on_hyphens=False
        )
        lines.append(wrapped.replace("warning:", paint("yellow", "warning:"), 1))
    if (more := len(findings) - _MOST_WARNINGS) > 0:
        lines.append(f"schemely lint lists {counted(more, 'more warning')}.")
    print(*lines, sep="\n", file=sys.stderr, flush=True)
