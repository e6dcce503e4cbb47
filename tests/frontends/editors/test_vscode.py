"""The tasks for VS Code: their commands are run, and their patterns applied to what that prints."""

import json
import re

import pytest
from harness import ROOT, command

TASKS = json.loads((ROOT / "examples/vscode/tasks.json").read_text())["tasks"]


def problems(task, file):
    result = command(*(each.replace("${file}", str(file)) for each in task["args"]))
    lines, patterns = (
        (result.stdout + result.stderr).splitlines(),
        task["problemMatcher"]["pattern"],
    )
    for start in range(len(lines) - len(patterns) + 1):
        pairs = [
            (each, re.match(each["regexp"], lines[row])) for row, each in enumerate(patterns, start)
        ]
        if all(found for _, found in pairs):
            yield {
                key: found[each[key]] for each, found in pairs for key in each.keys() - {"regexp"}
            }


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task["label"])
@pytest.mark.parametrize(
    ("mistake", "column", "word"), [("(+ 1 (lenght x)))\n(f 1)", "9", "lenght"), ('"x)', "3", "")]
)
def test_a_mistake_is_one_problem_with_its_place(tmp_path, task, mistake, column, word):
    file = tmp_path / "my work.scm"
    file.write_text(f"(+ 1 2)\n(define (f x)\n  {mistake}\n")
    [problem] = problems(task, file)
    assert word in problem.pop("message")
    assert problem == {"file": str(file), "line": "3", "column": column}
