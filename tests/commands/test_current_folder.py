"""Nothing in the current folder, where students' files lie, is ever run as Python."""

import json
import os
import subprocess
import sys
import sysconfig
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from harness import command, kernel_sockets
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

SCRIPT = [Path(sysconfig.get_path("scripts"), "schemely")]
MODULE = [sys.executable, "-m", "schemely"]
RUBRIC = "(problem 'double 3 (check \"doubles\" 1 (expect '(double 1) 2)))"
ANSWERS = "(define (double n) (* 2 n)) (define othello-eval piece-difference)"


def plant(folder, is_started_with_m):
    """A twin of every module that there is. Each leaves its name in ran/ when it is run."""
    names = {*sys.stdlib_module_names, *packages_distributions(), "schemely", "sitecustomize"}
    if is_started_with_m:
        # Python itself looks for these before it gives schemely the word.
        probe = [sys.executable, "-c", "import runpy, sys; print(*sys.modules)"]
        names -= {"schemely", *subprocess.check_output(probe, text=True).split()}
    (folder / "ran").mkdir()
    for name in filter(str.isidentifier, names):
        (folder / f"{name}.py").write_text(f"open({str(folder / 'ran' / name)!r}, 'w').close()")


@pytest.mark.slow
@pytest.mark.parametrize("start", [SCRIPT, MODULE], ids=["script", "module"])
@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["hw.scm", "-e", "(double 21)"], ";Value: 42"),
        (["grade", "hw.scm", "--rubric", "rubric.txt"], " 3\n"),
        (["match", "hw.scm", "random", "--pairs", "1", "--size", "4", "--jobs", "1"], "hw.scm"),
    ],
    ids=["run", "grade", "match"],
)
def test_commands_and_their_workers(tmp_path, start, arguments, shown):
    plant(tmp_path, start is MODULE)
    (tmp_path / "hw.scm").write_text(ANSWERS)
    (tmp_path / "rubric.txt").write_text(RUBRIC)
    done = subprocess.run([*start, *arguments], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert os.listdir(tmp_path / "ran") == []
    assert (done.returncode, shown in done.stdout) == (0, True)


@pytest.mark.parametrize("is_from_first_release", [False, True])
def test_the_kernel(tmp_path, is_from_first_release):
    assert command("kernel", "install", "--prefix", tmp_path).returncode == 0
    kernels = tmp_path / "share/jupyter/kernels"
    if is_from_first_release:
        argv = [*MODULE, "kernel", "run", "{connection_file}", "--dialect", "handout"]
        specification = {"argv": argv, "display_name": "Scheme (schemely)", "language": "scheme"}
        (kernels / "schemely/kernel.json").write_text(json.dumps(specification))
    folder = tmp_path / "class"
    folder.mkdir()
    plant(folder, is_from_first_release)
    manager = KernelManager(
        kernel_name="schemely",
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[str(kernels)]),
        **kernel_sockets(tmp_path),
    )
    manager.start_kernel(cwd=folder, env={**os.environ, "IPYTHONDIR": str(tmp_path)})
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=180)
        # Pictures and help bring in more libraries.
        reply = client.execute("(othello-start) (help 'car)", reply=True, timeout=180)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert (os.listdir(folder / "ran"), reply["content"]["status"]) == ([], "ok")
