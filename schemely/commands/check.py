"""`schemely check`: replays transcripts, and compares the results."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from rich.text import Text

from schemely.classroom.check.passages import PROMPT, passages
from schemely.classroom.check.replay import Comparison, Replay, Settings
from schemely.classroom.check.transcripts import ShownForm
from schemely.classroom.check.updates import needs_update, updated
from schemely.classroom.reports import display
from schemely.classroom.sandbox.submissions import Submission, read_submission
from schemely.commands import options
from schemely.commands.arguments import add_solutions, solutions_setting
from schemely.data.errors import SchemeError
from schemely.frontends.console.screen import Screen
from schemely.support.saving import obstacle, save
from schemely.support.statuses import FOUND_FAULT_STATUS
from schemely.support.terminals import is_capable, is_terminal
from schemely.support.text import COLOUR_ADVICE, COLOUR_CODE, counted, excerpt, printable
from schemely.syntax.files import read_source
from schemely.wiring import PARTS


def _parser() -> argparse.ArgumentParser:
    description = "Runs the expressions in transcripts, and compares their results."
    parser = options.parser_for("check", description, "each expression")
    add = parser.add_argument
    add("transcripts", nargs="+", metavar="TRANSCRIPT", help="a handout, a session or a document")
    add(
        "--load",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="check the procedures in this file; implies --no-solutions",
    )
    add_solutions(parser)
    add("--update", action="store_true", help="rewrite the expectations that differ")
    add("--skip-empty", action="store_true", help="pass over files with nothing to check")
    return parser


@options.subcommand("check")
def main(arguments: Sequence[str]) -> int:
    settings = _parser().parse_intermixed_args(arguments)
    submission = read_submission(settings.load) if settings.load else None
    statuses = [_check_file(name, settings, submission) for name in settings.transcripts]
    if all(status is None for status in statuses):
        return options.complain("check", "no file has anything to check.")
    return max(status or 0 for status in statuses)


def _check_file(
    name: str, settings: argparse.Namespace, submission: Submission | None
) -> int | None:
    """The file's exit status, or None if it is skipped."""
    try:
        text = read_source(name)
    except SchemeError as error:
        return options.complain("check", error)
    if code := COLOUR_CODE.search(text):
        line = text.count("\n", 0, code.start()) + 1
        options.complain(
            "check", f"{name}:{line}: unless a program prints it, this is {COLOUR_ADVICE}"
        )
    comparisons = _replay(name, text, settings, submission) if passages(text)[1] else []
    stale = list(filter(needs_update, comparisons)) if settings.update else []
    checked = sum(comparison.is_checked for comparison in comparisons)
    if not checked and not stale:
        if settings.skip_empty:
            return None
        reason = "it shows no expression followed by its result"
        if PROMPT.search(text):
            reason += " (a piped session leaves the expressions out; try --transcript)"
        return options.complain("check", f"nothing to check in {name}: {reason}.")
    if stale and (problem := _update(Path(name), text, stale)):
        return options.complain("check", f"cannot update {name}: {problem}.")
    wrong = [each for each in comparisons if each.difference and each not in stale]
    if stale:
        summary = Text(f"updated {counted(len(stale), 'result')}", "yellow")
    elif wrong:
        summary = Text(f"{len(wrong)} of {counted(checked, 'result')} differ", "red")
        summary.append("s" if len(wrong) == 1 else "")
    else:
        summary = Text(f"{counted(checked, 'result')} checked, no differences", "green")
    display.console().print(Text.assemble(f"{printable(name)}: ", summary))
    return FOUND_FAULT_STATUS if wrong else 0


def _replay(
    name: str, text: str, settings: argparse.Namespace, submission: Submission | None
) -> list[Comparison]:
    screen = Screen(sys.stderr)

    def heading(entry: ShownForm) -> tuple[str, str]:
        line = text.count("\n", 0, entry.start) + 1
        return f"{printable(name)}:{line}: ", excerpt(" ".join(entry.source.split()), 200)

    def wait_on(work: str) -> None:
        screen.running = work
        screen.set_busy(True)

    out, comparisons, replay = display.console(), [], None
    solutions = solutions_setting(settings)
    rules = Settings(
        PARTS, settings.dialect, solutions, settings.timeout, settings.seed, settings.assignment
    )
    try:
        with screen.showing_progress() if is_capable(sys.stderr) else nullcontext():
            wait_on(f"loading {', '.join(map(str, settings.load)) or name}")
            replay = Replay(rules, submission)
            screen.states = replay.states
            screen.set_busy(False)
            if submission:
                for note in submission.notes:
                    out.print(f"Note: {note}", style="dim")
            for comparison in replay.run(text, lambda entry: wait_on("".join(heading(entry)))):
                screen.set_busy(False)
                comparisons.append(comparison)
                _show(comparison, *heading(comparison.entry))
    except KeyboardInterrupt:
        sys.stderr.write("\n" if is_terminal(sys.stderr) else "")
        options.complain("check", f"interrupted, waiting on {screen.running}")
        if replay is not None:
            replay.show_interruption(sys.stderr)
        raise
    return comparisons


def _show(comparison: Comparison, place: str, form: str) -> None:
    if comparison.difference or comparison.note:
        out = display.console()
        out.print(Text.assemble((place, "bold"), form))
        if comparison.difference:
            out.print(display.difference(*comparison.difference), end="")
        if comparison.note:
            out.print(f"  {excerpt(comparison.note)}")


def _update(path: Path, text: str, stale: list[Comparison]) -> str | None:
    """Rewrites the file, or says why it could not."""
    if problem := obstacle(path):
        return problem
    try:
        if read_source(path) != text:
            return "it changed while it was being checked"
        save(path, updated(path.read_bytes(), text, stale))
    except UnicodeError:
        return "its encoding cannot hold the new results"
    except (OSError, SchemeError) as error:
        return str(getattr(error, "strerror", None) or error).rstrip(".")
    return None
