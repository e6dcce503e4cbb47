"""The pages' templates, which escape all text that is put into them."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from schemely.classroom.grade.marks import figure
from schemely.support.text import counted

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"figure": figure, "counted": counted}
    return templates


def render(name: str, **values: object) -> str:
    return _templates().get_template(name).render(values)
