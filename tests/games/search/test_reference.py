"""The calls in data/reference.tsv, whose results come from an independent implementation."""

import csv
from pathlib import Path

import pytest
from harness import printed

with Path(__file__).with_name("reference.tsv").open(encoding="utf-8") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["expression"][:70])
def test_reference_call(row):
    report = "" if row["states"] == "-" else f"Evaluated {row['states']} states.\n"
    assert printed(f"(write {row['expression']})") == report + row["value"]
