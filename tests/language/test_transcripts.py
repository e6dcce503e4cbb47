"""Each NAME.out is what MIT Scheme 12.1 printed for NAME.scm."""

from pathlib import Path

import pytest
from harness import session

FOLDER = Path(__file__).with_name("transcripts")
STATUSES = dict(line.split() for line in (FOLDER / "exit-codes.tsv").read_text().splitlines()[1:])


@pytest.mark.parametrize("name", STATUSES)
def test_transcript_matches_mit(name):
    output, status = session((FOLDER / f"{name}.scm").read_text(encoding="utf-8"))
    assert output == (FOLDER / f"{name}.out").read_text(encoding="utf-8")
    assert status == int(STATUSES[name])
