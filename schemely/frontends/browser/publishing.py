"""Checks a teacher's choices while the page is built, so that no student meets a fault in them."""

import json

from schemely.classroom.grade.rubric import Rubric
from schemely.course.assignments import ASSIGNMENTS
from schemely.data.dialect import DIALECTS
from schemely.data.errors import SchemeError
from schemely.frontends.browser.checking import rubric_path
from schemely.frontends.browser.course import Course, opened
from schemely.wiring import PARTS


def prepare(choices: str) -> str:
    """The course for some choices whose files are in base 64, or a refusal."""
    course = Course(**json.loads(choices))
    try:
        for option, known in (("assignment", ASSIGNMENTS), ("dialect", DIALECTS)):
            if getattr(course, option) not in known:
                raise SchemeError(f"--{option} must be one of {', '.join(known)}.")
        for files in (course.starters, course.rubric):
            files.update({name: opened(name, contents) for name, contents in files.items()})
        with rubric_path(course) as path:
            problems = Rubric(PARTS, path, course.dialect).problems.values()
        if any(check.is_hidden for problem in problems for check in problem.checks):
            raise SchemeError("Anyone can read a page's rubric, so take out its (hidden) checks.")
    except SchemeError as error:
        return json.dumps({"refusal": f"{error.span}: {error}" if error.span else str(error)})
    return json.dumps({"answer": course._asdict()})
