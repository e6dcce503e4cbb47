"""Texts to findings."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice

from schemely.advice.lint.calls import bad_calls
from schemely.advice.lint.findings import Finding, Setting
from schemely.advice.lint.names import misnamed_procedures, unbound_names
from schemely.advice.lint.parentheses import Interpretation, with_parentheses
from schemely.advice.lint.program import Program
from schemely.advice.lint.results import dropped_values, missing_results
from schemely.advice.lint.survey import Survey
from schemely.advice.wordings import quoted
from schemely.data.source import Source
from schemely.data.types import Symbol
from schemely.syntax import core
from schemely.syntax.files import NOTE_LISTENER, without_header

# Of each check, for one text.
MOST_FINDINGS = 100

_CHECKS = (unbound_names, misnamed_procedures, bad_calls, dropped_values, missing_results)


def lint(text: str, name: str, setting: Setting) -> list[Finding]:
    """The likely mistakes in a text, which may be unfinished, in order. Nothing is run.

    Those in files that it loads come last, and their spans have those files' names."""

    def read(edited: Source | None = None) -> Interpretation:
        program = Program(Survey(without_header(text), name, setting, edited))
        found = chain.from_iterable(islice(check(program), MOST_FINDINGS) for check in _CHECKS)
        failures = program.survey.failures[:MOST_FINDINGS]
        # A macro may use an operand twice.
        distinct = {(each.span, each.message): each for each in (*failures, *found)}
        return Interpretation(program, list(distinct.values()))

    # What the reader passes over is told when the text is run.
    listening = NOTE_LISTENER.set(None)
    try:
        written = read()
        findings, survey = with_parentheses(written, read), written.program.survey
    finally:
        NOTE_LISTENER.reset(listening)
    findings = [_with_hint(survey, each) for each in findings]
    return sorted(
        findings,
        key=lambda each: (
            each.span.source is not survey.source,
            each.span.source.name,
            each.span.start,
        ),
    )


def lint_together(files: Sequence[tuple[str, str]], setting: Setting) -> list[Finding]:
    """The findings in named texts that may be parts of one program."""
    given = [_given_by(Survey(text, name, setting)) for name, text in files if len(files) > 1]
    findings: dict[str, Finding] = {}
    for number, (name, text) in enumerate(files):
        others = given[:number] + given[number + 1 :]
        names = setting.names.union(*(names for names, _ in others))
        macros = setting.macros.union(*(macros for _, macros in others))
        for finding in lint(text, name, setting._replace(names=names, macros=macros)):
            findings.setdefault(str(finding), finding)
    return list(findings.values())


def _given_by(survey: Survey) -> tuple[set[Symbol], set[Symbol]]:
    """The variables that a text defines or assigns, and its macros."""
    changes = (core.GlobalDefine, core.GlobalSet)
    names = {each.name.symbol for each in Program(survey).order if isinstance(each, changes)}
    return names, {name for name in survey.macros if not survey.system.offers(name)}


def _with_hint(survey: Survey, finding: Finding) -> Finding:
    """Adds what the REPL would say after the error."""
    if finding.error is None:
        return finding
    from schemely.advice.hints import hint_for

    message, span, hint = finding.message, finding.span, None
    if finding.kind == "syntax" and "form" in finding.error.fields:
        message = f"{finding.error.message} {quoted(span)}"
    with suppress(LookupError, ValueError, OSError, RecursionError):
        hint = hint_for(survey, finding.error)
    if hint is not None:
        message = f"{message}{'' if message.endswith('.') else '.'} {hint.text}".rstrip()
        if finding.kind == "unreadable" and hint.span is not None:
            span = hint.span
    return Finding(finding.kind, span, message)
