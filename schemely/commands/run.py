"""One run of `schemely` itself: files, expressions and the REPL, as the options ask."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from schemely.compiler.convention import Action
from schemely.data.errors import Exit, Interrupted, SchemeError
from schemely.data.ports import ErrorOutput, InputPort
from schemely.data.types import UNSPECIFIC, Value
from schemely.embedding.interpreter import Interpreter, developer_options
from schemely.frontends.console.batch import run_forms
from schemely.frontends.console.streams import StandardInput, is_regular_file
from schemely.runtime.loading import load_file, read_from, running_file
from schemely.session.repl import ERROR_STATUS, Repl, write_details
from schemely.session.watch import Watch
from schemely.support.terminals import is_terminal, wants_colour
from schemely.support.version import __version__
from schemely.syntax.files import read_source

USAGE_STATUS = 2


class Session:
    def __init__(self, settings: Namespace) -> None:
        self.settings = settings
        self.scheme = Interpreter(
            settings.dialect,
            max_depth=settings.max_depth,
            solutions=not settings.no_solutions,
            folders=None,
            seed=settings.seed,
            arguments=settings.args,
            options=developer_options()._replace(dump=self._dump if settings.dump else None),
        )
        self.machine = self.scheme.machine
        self.machine.console_in.next_line = self._next_line
        self.out = self.machine.console_out
        self.machine.error_out = ErrorOutput(sys.stderr, self.out)
        self.input = StandardInput()
        self.watch = Watch(self.machine, settings.timeout)

    def run(self) -> int:
        """Gives the exit status."""
        settings = self.settings
        # No file runs unless all can be read.
        files = [self._named_text(name) for name in settings.files]
        with self.watch.handling_interrupts():
            if settings.transcript:
                return self._transcribe(files)
            if not files and not settings.expressions:
                return self._converse(self._first_steps(shows_loading=not settings.quiet))
            try:
                status = self._run_files(files)
            except Exit as leaving:
                return leaving.status
            return self._converse(iter(())) if settings.stays else status

    def _named_text(self, name: str) -> tuple[str, str]:
        if name == "-":
            return "stdin", self.input.read_all()
        if not os.path.lexists(name) and os.path.isfile(f"{name}.scm"):
            name += ".scm"
        return name, read_source(name)

    def _dump(self, stage: str, text: str) -> None:
        if stage in self.settings.dump:
            self.out.flush()
            print(f"---- {stage}\n{text}", file=sys.stderr)

    def _next_line(self) -> str:
        self.out.flush()
        with self.watch.waiting():
            try:
                line = self.input.next_lines()
            except Interrupted:
                # With nobody at a prompt, there is nothing for Ctrl-C to return to.
                raise KeyboardInterrupt from None
            except SchemeError as unreadable:
                print(f"schemely: {unreadable}", file=sys.stderr)
                raise Exit(USAGE_STATUS) from None
        if line.endswith("\n") and is_terminal(sys.stdin) and is_terminal(sys.stdout):
            self.out.column = 0
        return line

    def _run_files(self, files: list[tuple[str, str]]) -> int:
        machine = self.machine
        try:
            with self.watch.timing():
                for action, _ in self._first_steps(shows_loading=False):
                    machine.execute(action)
                for name, text in files:
                    with running_file(machine, name):
                        run_forms(machine, self.scheme.forms(text, name), not self.settings.quiet)
                for text in self.settings.expressions:
                    run_forms(machine, self.scheme.forms(text, "-e"))
        except SchemeError as error:
            if isinstance(error, Exit) or (
                isinstance(error, Interrupted) and not self.settings.stays
            ):
                raise
            self._report(error)
            return ERROR_STATUS
        finally:
            if is_terminal(sys.stdout):
                self.out.fresh_line()
        return 0

    def _report(self, error: SchemeError) -> None:
        from schemely.session.advice import reports

        if is_terminal(sys.stdout):
            self.out.fresh_line()
        self.out.flush()
        paint = reports.coloured if wants_colour(sys.stderr) else reports.unpainted
        print(paint("message", reports.message(self.machine, error)), file=sys.stderr)
        write_details(self.machine, error, sys.stderr)

    def _first_steps(self, shows_loading: bool) -> Iterator[tuple[Action, bool]]:
        """What `--load` and `--eval` ask for, and whether the REPL shows each result."""
        for option, argument in self.settings.steps:
            if option == "--load":
                yield partial(load_file, self.machine, argument, None, not shows_loading), False
            else:
                yield partial(self._evaluate_first_form, argument), True

    def _evaluate_first_form(self, text: str, depth: int) -> Value:
        # MIT Scheme, too, reads no further than an argument's first form.
        form = read_from(self.machine, InputPort(text, "--eval"))
        return UNSPECIFIC if form is None else self.machine.evaluation(form)(depth)

    def _transcribe(self, files: list[tuple[str, str]]) -> int:
        from schemely.frontends.console.transcript import Transcript

        texts = [*files, *(("-e", text) for text in self.settings.expressions)]
        inputs = [InputPort(text, name) for name, text in texts] or [self.machine.console_in]
        transcript = Transcript(self.machine, sys.stderr, self.watch, inputs)
        if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
            transcript.show_replies()
        steps = ((action, False) for action, _ in self._first_steps(shows_loading=False))
        status = transcript.run(steps)
        return self._converse(iter(())) if self.settings.stays else status

    def _converse(self, first: Iterator[tuple[Action, bool]]) -> int:
        settings, at_terminal = self.settings, is_terminal(sys.stdin)
        if not (settings.quiet or settings.files or settings.expressions):
            welcome = ". Type (help) for help, and Ctrl-D to leave." if at_terminal else ""
            self.out.write(f"schemely {__version__}{welcome}\n")
        if at_terminal:
            from schemely.frontends.console.terminal import TerminalRepl

            return TerminalRepl(self.machine, self.watch).run(first)
        repl = Repl(self.machine, sys.stderr, self.watch, settings.quiet)
        if is_regular_file(sys.stdin):
            self.machine.console_in.source.echo = repl.echo
        return repl.run(first)
