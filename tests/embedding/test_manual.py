"""The Python examples in the manual print what it says."""

import doctest

from harness import ROOT


def test_the_examples_on_embedding():
    path = str(ROOT / "docs/embedding.md")
    failed, attempted = doctest.testfile(path, module_relative=False, encoding="utf-8")
    assert attempted and not failed
