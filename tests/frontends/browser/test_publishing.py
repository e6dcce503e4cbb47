"""A teacher's choices are checked while the page is built."""

import json
from base64 import b64encode

import pytest

from schemely.frontends.browser.publishing import prepare


def prepared(rubric=None, starter=b"", **choices):
    files = {
        "starters": {"hw.scm": b64encode(starter).decode()},
        "rubric": {"rubric.scm": b64encode(rubric.encode()).decode()} if rubric else {},
    }
    usual = {"title": "", "assignment": "search", "dialect": "handout"}
    return json.loads(prepare(json.dumps(usual | files | choices)))


def test_a_starter_becomes_plain_text():
    course = prepared(starter="; é\r\n(f)\r\n".encode("utf-16"))["answer"]
    assert course["starters"] == {"hw.scm": "; é\n(f)\n"}


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"dialect": "lisp"}, "--dialect must be one of handout"),
        ({"assignment": "chess"}, "--assignment must be one of"),
        ({"starter": b"%PDF-1.7\n\0"}, "hw.scm"),
        ({"rubric": "(define x 1)"}, "is not a rubric"),
        ({"rubric": '(load "cases.scm")'}, "cases.scm"),
        ({"rubric": "(problem 'f 1 (check \"\" 1 (hidden) (expect '(f) 1)))"}, "(hidden) checks"),
    ],
)
def test_a_faulty_choice_is_refused(choices, cause):
    assert cause in prepared(**choices)["refusal"]
