import pytest

from schemely.classroom.grade.rubric import Rubric
from schemely.commands import check, grade, match
from schemely.wiring import PARTS


@pytest.fixture(scope="session")
def rubric():
    return Rubric(PARTS)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder that first gets the `files`. Gives its status and text."""
    monkeypatch.chdir(tmp_path)

    def run_command(name, *arguments, files=None):
        for file, content in (files or {}).items():
            path = tmp_path / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        main = {"check": check, "grade": grade, "match": match}[name].main
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as leaving:
            status = leaving.code
        out, err = capsys.readouterr()
        return status, out + err

    return run_command
