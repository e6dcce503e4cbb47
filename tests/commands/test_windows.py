"""What differs on Windows. `.ci/windows` runs these under Wine."""

import os
import subprocess
import sys
import time

import pytest
from harness import command

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="for Windows")

SCHEMELY = [sys.executable, "-m", "schemely"]
FOREVER = "(begin (write-line (* 111 111)) (flush-output) (let loop () (loop)))"
USER = """if True:
        import ctypes, sys
        from pathlib import Path
        from subprocess import PIPE, STDOUT, Popen
        kernel = ctypes.WinDLL("kernel32")
        kernel.SetConsoleCtrlHandler(None, False)
        child = Popen(sys.argv[1:], stdin=PIPE, stdout=PIPE, stderr=STDOUT, text=True)
        kernel.SetConsoleCtrlHandler(None, True)
        def until(text): next(line for line in child.stdout if text in line)
        def press_ctrl_c(): kernel.GenerateConsoleCtrlEvent(0, 0)"""


def in_console(arguments, script, **settings):
    """What a script prints that works the command, in a console that the two have to themselves."""
    result = subprocess.run(
        [sys.executable, "-c", USER + script, *SCHEMELY, *arguments],
        input="",
        capture_output=True,
        text=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
        timeout=300,
        **settings,
    )
    assert result.stderr == ""
    return result.stdout


@pytest.fixture
def folder(tmp_path):
    for name in ("a", "b [1]"):
        (tmp_path / f"{name}.scm").write_text(f'(display "{name};")')
    return tmp_path


def test_wildcards_are_expanded_in_names_but_not_in_code(folder):
    assert command("*.scm", "b [?].scm", cwd=folder).stdout == "a;b [1];b [1];"
    assert "procedure" in command("-e", "*", cwd=folder).stdout
    marks = command("grade", "--quiet", "--problem", "coin-end?", "*.scm", cwd=folder).stdout
    assert "a.scm" in marks
    assert "b [1].scm" in marks


@pytest.mark.parametrize("subcommand", [(), ("lint",), ("grade",), ("check",)])
def test_a_wildcard_that_matches_nothing_is_named(folder, subcommand):
    result = command(*subcommand, "*.ss", cwd=folder)
    assert result.returncode == 2
    assert "*.ss does not exist" in result.stderr


def test_a_home_folder_as_powershell_passes_it(folder):
    result = command("~\\a.scm", env={**os.environ, "USERPROFILE": str(folder)})
    assert result.stdout == "a;"


def test_nul_is_no_terminal(tmp_path):
    (tmp_path / "bad.scm").write_text("(car 1)")
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    assert subprocess.run([*SCHEMELY, "--load", tmp_path / "bad.scm"], **quiet).returncode == 14


def test_a_console_is_told_to_act_on_colour_codes(tmp_path):
    probe = """if True:
        import ctypes, msvcrt, sys
        from schemely.support.terminals import wants_colour
        kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
        console = open("CONOUT$", "w")
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno()))
        kernel.SetConsoleMode(handle, 3)
        is_wanted = wants_colour(console)
        kernel.GetConsoleMode(handle, ctypes.byref(mode))
        print(is_wanted, mode.value)"""
    result = subprocess.run(
        [sys.executable, "-c", probe],
        input="",
        capture_output=True,
        text=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
        env={**os.environ, "TERM": "", "NO_COLOR": ""},
    )
    assert (result.stdout, result.stderr) == ("True 7\n", "")


def test_ctrl_c_in_a_console_stops_the_form_and_keeps_the_session():
    script = f"""
        child.stdin.write("(define kept 7) {FOREVER}\\n")
        child.stdin.flush()
        until("12321")
        press_ctrl_c()
        until(";Quit!")
        print(child.communicate("(* kept 6)")[0])"""
    assert ";Value: 42" in in_console([], script)


def test_ctrl_c_ends_a_run_and_says_where_it_was():
    script = """
        until("12321")
        press_ctrl_c()
        print(child.communicate()[0], child.returncode)"""
    report = in_console(["-e", f"(define (spin n) {FOREVER}) (spin 7)"], script)
    assert "in spin, -e:1:" in report
    assert report.endswith(" 130\n")


def test_watch_runs_each_save_until_ctrl_c(tmp_path):
    (tmp_path / "main.scm").write_text(FOREVER)
    script = """
        until("12321")
        Path("main.scm").write_text("(+ 1 2)")
        until("Done.")
        press_ctrl_c()
        print("Traceback" in child.communicate()[0], child.returncode)"""
    assert in_console(["--watch", "main.scm"], script, cwd=tmp_path) == "False 130\n"


def test_an_engine_keeps_its_backslashes():
    from schemely.support.windows import command_words

    line = r'''C:\O'Neil\#1\engine.exe -b "D:\my books\a.bin"'''
    assert command_words(line) == [r"C:\O'Neil\#1\engine.exe", "-b", r"D:\my books\a.bin"]


def test_a_report_that_a_spreadsheet_holds_is_refused_before_grading(folder):
    import _winapi

    (folder / "marks.csv").write_text("old")
    held = _winapi.CreateFile(
        str(folder / "marks.csv"), _winapi.GENERIC_WRITE, 0, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    try:
        result = command("grade", "a.scm", "--csv", "marks.csv", cwd=folder)
    finally:
        _winapi.CloseHandle(held)
    assert (result.returncode, result.stdout) == (2, "")
    assert "another program has it open" in result.stderr


def test_workers_end_with_a_command_that_is_killed():
    import psutil

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    match = [*SCHEMELY, "match", "timed:100", "timed:100", "--timeout", "999", "--jobs", "1"]
    with subprocess.Popen(match, **pipes) as process:
        family = psutil.Process(process.pid)
        while not any(sum(each.cpu_times()[:2]) > 2 for each in family.children(recursive=True)):
            assert process.poll() is None
            time.sleep(0.1)
        children = family.children(recursive=True)
        process.kill()
    assert psutil.wait_procs(children, timeout=60)[1] == []
