"""How often lint is wrong about sound programs, and how many made-up slips in them it finds.

python benchmarks/lint.py [--style NAME]... [--each N] [--missed SLIP]
"""

import argparse
import sys
import time
from pathlib import Path

from schemely.advice.lint.linter import lint

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from slips import SLIPS, STYLES, mistaken, sound_programs


def false_alarms(programs):
    copies = [
        (name, style(text), *rest) for name, text, *rest in programs for style in STYLES.values()
    ]
    started = time.process_time()
    findings = [finding for name, text, setting in copies for finding in lint(text, name, setting)]
    seconds = time.process_time() - started
    lines = sum(text.count("\n") for _, text, _ in copies)
    print(*findings, sep="\n")
    print(f"{len(programs)} programs in {len(STYLES)} styles, {lines:,} lines:", end=" ")
    print(f"{len(findings)} findings, {lines / seconds:,.0f} lines a CPU second")


def slips_found(programs, style, count, shown):
    """A slip is placed if a finding lies between the lines that it changed, or next to them."""
    print(f"\n{style:26} {'made':>6} {'found':>6} {'placed':>6}")
    for slip in SLIPS:
        made = found = placed = 0
        for name, sound, setting in programs:
            for text, changed in mistaken(STYLES[style](sound), slip, count):
                lines = [finding.span.line for finding in lint(text, name, setting)]
                first, last = min(changed) - 1, max(changed) + 1
                made += 1
                found += bool(lines)
                placed += any(first <= line <= last for line in lines)
                if slip.__name__ in shown and not lines:
                    print(
                        f"-- {name} {changed}",
                        *text.split("\n")[max(0, first - 1) : last],
                        sep="\n",
                    )
        print(f"{slip.__name__:26} {made:6} {found / made:6.0%} {placed / made:6.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--style", action="append", choices=STYLES, help="only slips, in this style"
    )
    parser.add_argument("--each", type=int, default=5, help="slips of each kind in each program")
    parser.add_argument("--missed", action="append", default=[], help="show the misses of a kind")
    settings = parser.parse_args()
    programs = list(sound_programs())
    if not settings.style:
        false_alarms(programs)
    for style in settings.style or ["as written"]:
        slips_found(programs, style, settings.each, settings.missed)


if __name__ == "__main__":
    main()
