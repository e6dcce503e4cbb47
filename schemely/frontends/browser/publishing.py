"""Checks a teacher's choices while the page is built, so that no student meets a fault in them."""

import json
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from schemely.classroom.grade.rubric import Rubric
from schemely.course.assignments import ASSIGNMENTS, find_assignment
from schemely.data.dialect import DIALECTS
from schemely.data.errors import SchemeError
from schemely.frontends.browser.course import Course, Work, new_session, opened, write_file
from schemely.syntax.files import read_source
from schemely.wiring import PARTS


def prepare(choices: str) -> str:
    """The course for some choices whose files are in base 64, or a refusal."""
    try:
        return json.dumps({"answer": _checked(Course(**json.loads(choices)))._asdict()})
    except SchemeError as error:
        return json.dumps({"refusal": f"{error.span}: {error}" if error.span else str(error)})


def _checked(course: Course) -> Course:
    if course.dialect not in DIALECTS:
        raise SchemeError(f"--dialect must be one of {', '.join(DIALECTS)}.")
    starters = {name: opened(name, contents) for name, contents in course.starters.items()}
    with TemporaryDirectory() as place:
        for path, contents in course.folder.items():
            write_file(Path(place, path), b64decode(contents))
        assignment = find_assignment(place if course.folder else course.assignment)
        if assignment.starter.is_file() and not starters:
            starters["homework.scm"] = read_source(assignment.starter)
        support = sorted(assignment.support.glob("*.scm"))
        starters.update((path.name, read_source(path)) for path in support)
        # A teacher's folder may hold secrets. Files that they have listed one by one do not.
        needed = {path.resolve() for path in (*support, *assignment.rubric_files())}
        folder = {
            path: opened(path, contents)
            for path, contents in course.folder.items()
            if course.assignment in ASSIGNMENTS or Path(place, path).resolve() in needed
        }
    course = course._replace(starters=starters, folder=folder)
    with TemporaryDirectory() as place:
        published = course.unpacked(Path(place))
        new_session(published, Work("", {}))
        rubric = Rubric(PARTS, find_assignment(published.assignment).rubric, course.dialect)
    if any(check.is_hidden for problem in rubric.problems.values() for check in problem.checks):
        raise SchemeError("Anyone can read a page's rubric, so take out its (hidden) checks.")
    return course
