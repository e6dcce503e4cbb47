"""A student's own page. It depends on nobody else's work, and on no clock."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from schemely.advice.lint.findings import Finding
from schemely.classroom.grade.marks import Failure, Marks, losses
from schemely.classroom.reports.listings import listings
from schemely.classroom.reports.scorecards import scorecard
from schemely.classroom.reports.templates import render
from schemely.classroom.sandbox.handins import Handin
from schemely.data.source import Source


def student_page(
    handin: Handin,
    marks: Marks,
    sources: Sequence[Source],
    findings: Sequence[Finding],
    is_published: bool,
    parts: Mapping[str, float],
    out_of: float | None,
) -> str:
    """A student's page. Until marks are published, it tells nothing of the hidden checks."""
    shown = marks._replace(checks=[it for it in marks.checks if is_published or not it.is_hidden])
    card = scorecard(handin, marks, parts, is_published)
    lost = [] if marks.is_forfeit else losses(shown.checks)
    return render(
        "student.html",
        handin=handin,
        marks=shown,
        card=card,
        out_of=out_of,
        withheld=round(sum(marks.worth().values()) + sum(parts.values()) - card.most, 6),
        losses=[(failure, checks, _picture(failure)) for failure, checks in lost],
        listings=list(listings(sources, findings)),
    )


def _picture(failure: Failure) -> Markup:
    """The failure's drawing, which has escaped its own text. HTML has no use for its XML
    declaration."""
    svg = failure.picture()
    return Markup(svg[svg.index("<svg") :] if svg else "")
