"""One run of `schemely` itself: files, expressions and the REPL, as the options ask."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from functools import partial
from typing import TextIO, cast

from schemely.commands.arguments import solutions_setting
from schemely.compiler.convention import Action
from schemely.course.homework import Homework, start_session
from schemely.data.errors import Exit, Interrupted, SchemeError
from schemely.data.ports import ErrorOutput, InputPort
from schemely.data.source import Source
from schemely.frontends.console.batch import Batch
from schemely.frontends.console.screen import Screen
from schemely.frontends.console.streams import StandardInput, is_regular_file
from schemely.runtime.checks import CheckCount
from schemely.runtime.loading import find_source, load_file, read_from
from schemely.session.front_end import FrontEnd
from schemely.session.outcomes import Outcome
from schemely.session.repl import Repl
from schemely.session.session import developer_options
from schemely.support.statuses import (
    ERROR_STATUS,
    FOUND_FAULT_STATUS,
    INTERRUPTED_STATUS,
    USAGE_STATUS,
)
from schemely.support.terminals import is_capable, is_terminal
from schemely.support.version import __version__
from schemely.syntax.files import read_source
from schemely.wiring import PARTS


def source_name(name: str) -> str:
    """The file that an argument means. The `.scm` may be left off."""
    return f"{name}.scm" if not os.path.lexists(name) and os.path.isfile(f"{name}.scm") else name


class Run:
    def __init__(self, settings: Namespace) -> None:
        self.settings = settings
        self.screen = Screen(sys.stdout)
        self._has_screen = is_capable(sys.stdout)
        self.session = start_session(
            PARTS,
            FrontEnd(
                cast(TextIO, self.screen if self._has_screen else sys.stdout), self._next_line
            ),
            settings.dialect,
            max_depth=min(settings.max_depth, sys.maxsize),
            max_memory=settings.max_memory,
            solutions=solutions_setting(settings),
            assignment=settings.assignment,
            folders=None,
            seed=settings.seed,
            arguments=settings.args,
            options=developer_options()._replace(
                dump=self._dump if settings.dump else None, may_deepen=True
            ),
        )
        self.screen.states = self.session.progress.states
        self.machine = self.session.machine
        self.machine.has_flags = True
        self.out = self.machine.console_out
        self.machine.error_out = ErrorOutput(sys.stderr, self.out)
        self.input = StandardInput()
        self.interrupts = self.session.interrupts
        self.interrupts.limit_time(settings.timeout)
        # Someone at a prompt has seen each failed check, and may have mended it since.
        self._has_had_prompt = False

    def run(self) -> int:
        """Gives the exit status."""
        with self.screen.showing_progress() if self._has_screen else nullcontext():
            status = self._run()
        has_failed = self.machine.state(CheckCount).unmet and not self._has_had_prompt
        return status or (FOUND_FAULT_STATUS if has_failed else 0)

    def _run(self) -> int:
        settings = self.settings
        # No file runs unless all can be read.
        files = [self._named_text(name) for name in settings.files]
        with self.interrupts.handling_interrupts():
            with self.interrupts.timing():
                self.machine.state(Homework).run_support()
            loaded, typed = self._files_to_load(), self._typed_texts()
            self.session.on_reading(
                [Source("-e", text) for text in typed], [Source(*it) for it in (*loaded, *files)]
            )
            if is_terminal(sys.stderr):
                self._warn_of_mistakes(loaded, files, typed)
            self.screen.set_busy(True)
            if settings.transcript:
                return self._transcribe(files)
            if not files and not settings.expressions:
                return self._converse(self._first_steps(shows_loading=not settings.quiet))
            error = self._run_files(files)
            if isinstance(error, Exit):
                return error.status
            if settings.stays:
                return self._converse(iter(()))
            if isinstance(error, Interrupted):
                return INTERRUPTED_STATUS
            return ERROR_STATUS if error else 0

    def _named_text(self, name: str) -> tuple[str, str]:
        if name == "-":
            return "stdin", self.input.read_all()
        name = source_name(name)
        return name, read_source(name)

    def _typed_texts(self) -> list[str]:
        evaluated = [text for option, text in self.settings.steps if option == "--eval"]
        return [*self.settings.expressions, *evaluated]

    def _files_to_load(self) -> list[tuple[str, str]]:
        loaded = []
        for option, argument in self.settings.steps:
            # What is wrong with a file is reported when its turn comes.
            with suppress(SchemeError):
                path = find_source(self.machine, argument) if option == "--load" else None
                if path is not None and path.is_file():
                    loaded.append((str(path), read_source(path)))
        return loaded

    def _warn_of_mistakes(
        self, loaded: list[tuple[str, str]], files: list[tuple[str, str]], typed: list[str]
    ) -> None:
        """Lints all that the command line names as one program, and later files as they load."""
        from schemely.frontends.console.warnings import warn

        def on_load(source: Source) -> None:
            if (file := (source.name, source.text)) in loaded:
                loaded.remove(file)
            else:
                warn(self.machine, [file])

        self.session.on_load = on_load
        if loaded or files:
            warn(self.machine, [*loaded, *files, *(("-e", text) for text in typed)])

    def _dump(self, stage: str, text: str) -> None:
        if stage in self.settings.dump:
            self.out.flush()
            print(f"---- {stage}\n{text}", file=sys.stderr)

    def _next_line(self) -> str:
        self.out.flush()
        with self.screen.idle(), self.interrupts.waiting(has_prompt=False):
            try:
                line = self.input.next_lines()
            except SchemeError as unreadable:
                print(f"schemely: {unreadable}", file=sys.stderr)
                raise Exit(USAGE_STATUS) from None
        if line.endswith("\n") and is_terminal(sys.stdin) and is_terminal(sys.stdout):
            self.screen.line, self.out.column = "", 0
        return line

    def _run_files(self, files: list[tuple[str, str]]) -> SchemeError | None:
        """Gives whatever stopped them."""
        try:
            with self.interrupts.timing():
                error = next(filter(None, (each.error for each in self._outcomes(files))), None)
                return error or self.session.let_threads_run()
        finally:
            if is_terminal(sys.stdout):
                self.out.fresh_line()

    def _outcomes(self, files: list[tuple[str, str]]) -> Iterator[Outcome]:
        session = self.session
        batch = Batch(session)
        for action, _ in self._first_steps(shows_loading=False):
            yield session.perform(action, shows_result=False)
        batch.shows_values = not self.settings.quiet
        for name, text in files:
            yield session.run_file(text, name)
        batch.shows_values = True
        for text in self.settings.expressions:
            yield session.run_all(session.forms(text, "-e"))

    def _first_steps(self, shows_loading: bool) -> Iterator[tuple[Action, bool]]:
        """What `--load` and `--eval` ask for, and whether the REPL shows each result."""
        for option, argument in self.settings.steps:
            if option == "--load":
                yield partial(load_file, self.machine, argument, None, not shows_loading), False
            else:
                # MIT Scheme, too, reads no further than an argument's first form.
                read = partial(read_from, self.machine, InputPort(argument, "--eval"))
                yield self.session.evaluation(read), True

    def _transcribe(self, files: list[tuple[str, str]]) -> int:
        from schemely.frontends.console.transcript import Transcript

        texts = [*files, *(("-e", text) for text in self.settings.expressions)]
        inputs = [InputPort(text, name) for name, text in texts] or [self.machine.console_in]
        is_typed = is_terminal(sys.stdin) and is_terminal(sys.stdout)
        transcript = Transcript(self.session, sys.stderr, inputs, shows_replies=not is_typed)
        steps = ((action, False) for action, _ in self._first_steps(shows_loading=False))
        status = transcript.run(steps)
        return self._converse(iter(())) if self.settings.stays else status

    def _converse(self, first: Iterator[tuple[Action, bool]]) -> int:
        settings = self.settings
        at_terminal = is_terminal(sys.stdin) and not settings.editor
        if not (settings.quiet or settings.files or settings.expressions):
            welcome = ". Type (help) for help, and Ctrl-D to leave." if at_terminal else ""
            self.out.write(f"schemely {__version__}{welcome}\n")
        if settings.editor:
            from schemely.frontends.editors.geiser import GeiserRepl
            from schemely.frontends.editors.xscheme import XschemeRepl

            kind = GeiserRepl if settings.editor == "geiser" else XschemeRepl
            return kind(self.session).run(first)
        if at_terminal:
            from schemely.frontends.console.terminal import TerminalRepl

            self._has_had_prompt = True
            return TerminalRepl(self.session, self.screen).run(first)
        repl = Repl(self.session, sys.stderr, settings.quiet)
        if is_regular_file(sys.stdin):
            self.machine.console_in.source.echo = repl.echo
        return repl.run(first)
