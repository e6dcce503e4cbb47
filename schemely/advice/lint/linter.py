"""Texts to findings."""

from collections.abc import Sequence

from schemely.advice.lint import calls, falsity, names, results
from schemely.advice.lint.findings import MOST_FINDINGS, Finding, Setting
from schemely.advice.lint.parentheses import Interpretation, with_parentheses
from schemely.advice.lint.program import Program
from schemely.advice.lint.survey import Survey
from schemely.advice.wordings import quoted
from schemely.data.source import Source
from schemely.data.types import Symbol
from schemely.syntax import core
from schemely.syntax.definitions import defined_names
from schemely.syntax.files import NOTE_LISTENER, without_header

_CHECKS = (
    names.unbound_names,
    names.early_locals,
    names.misnamed_procedures,
    names.redefinitions,
    calls.bad_calls,
    calls.variables_called,
    falsity.confused_tests,
    results.dropped_values,
    results.missing_results,
)


def lint(text: str, name: str, setting: Setting) -> list[Finding]:
    """The likely mistakes in a text, which may be unfinished, in order. Nothing is run.

    Those in files that it loads come last, and their spans have those files' names."""

    def read(edited: Source | None = None) -> Interpretation:
        program = Program(Survey(without_header(text), name, setting, edited))
        found: list[Finding] = []
        for check in (program.survey.failures, *(check(program) for check in _CHECKS)):
            # A macro may use an operand twice.
            distinct = {}
            for each in check:
                distinct[each.span, each.message] = each
                if len(distinct) > MOST_FINDINGS:
                    break
            found += distinct.values()
        return Interpretation(program, found)

    # What the reader passes over is told when the text is run.
    listening = NOTE_LISTENER.set(None)
    try:
        written = read()
        findings, survey = with_parentheses(written, read), written.program.survey
    finally:
        NOTE_LISTENER.reset(listening)
    findings.sort(key=lambda each: (each.span.source.name, each.span.start))
    findings.sort(key=lambda each: each.span.source is not survey.source)
    shown = [_with_hint(survey, each) for each in findings[:MOST_FINDINGS]]
    if len(findings) > MOST_FINDINGS:
        message = f"Lint stops here, after {MOST_FINDINGS} findings. There are more."
        shown.append(Finding("limit", findings[MOST_FINDINGS].span, message))
    return shown


def lint_together(files: Sequence[tuple[str, str]], setting: Setting) -> list[Finding]:
    """The findings in named texts that may be parts of one program."""
    given = [_given_by(Survey(text, name, setting)) for name, text in files if len(files) > 1]
    findings: dict[str, Finding] = {}
    for number, (name, text) in enumerate(files):
        others = given[:number] + given[number + 1 :]
        defined = {each for variables, _ in others for each in variables}
        macros = {each for _, keywords in others for each in keywords}
        for finding in lint(text, name, setting.beside(defined, macros)):
            findings.setdefault(str(finding), finding)
    return list(findings.values())


def _given_by(survey: Survey) -> tuple[set[Symbol], set[Symbol]]:
    """The variables that a text defines or assigns, and its macros."""
    changes = (core.GlobalDefine, core.GlobalSet)
    changed = {each.name.symbol for each in Program(survey).order if isinstance(each, changes)}
    # A definition may fail here only for want of the other texts.
    return changed | (survey.uncertain & defined_names(survey.source.text)), survey.macros


def _with_hint(survey: Survey, finding: Finding) -> Finding:
    """Adds what the REPL would say after the error."""
    if finding.error is None:
        return finding
    from schemely.advice.reports import safe_hint

    message, span, error = finding.message, finding.span, finding.error
    if finding.kind == "syntax" and "form" in error.fields:
        message = f"{error.message} {quoted(span)}"
    error.span = error.span or span
    if (hint := safe_hint(survey, error)) is not None:
        message = f"{message.removesuffix('.')}. {hint.text}" if message else hint.text
        if finding.kind == "unreadable" and hint.span is not None:
            span = hint.span
    return Finding(finding.kind, span, message.rstrip() or f"{quoted(span)} calls no procedure.")
