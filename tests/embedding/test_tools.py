"""A host's own tools, which see the code that we generate."""

import subprocess
import sys

import pytest

HOST = '''
import schemely
schemely.Interpreter().eval("""
  (define-record-type point (make-point x) point? (x point-x))
  (define (count n) (if (= n 0) 0 (+ 1 (count (- n 1)))))
  (trace count)
  (untrace count)
  (list (count 1000) (point-x (make-point 1)) (minimax '(1 2) nim-gc nim-end?))""")
'''


@pytest.mark.slow
def test_coverage_can_report(tmp_path):
    (tmp_path / "host.py").write_text(HOST)
    for step in (["run", "host.py"], ["report", "--omit", "*/schemely/*.py"]):
        result = subprocess.run(
            [sys.executable, "-m", "coverage", *step], cwd=tmp_path, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
    assert "host.py" in result.stdout
