"""The `schemely` command, run as a process."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from harness import ROOT, command

from schemely import __version__
from schemely.commands import cli

SCHEMELY = [sys.executable, "-m", "schemely"]
TRANSCRIPTS = ROOT / "tests" / "language"
FOREVER = "(let loop () (loop))"
CAR_ERROR = (
    ";The object 1, passed as the first argument to car, is not the correct type.\n"
    ";To continue, call RESTART with an option number:\n"
    "; (RESTART 2) => Specify an argument to use in its place.\n"
    "; (RESTART 1) => Return to read-eval-print level 1.\n"
)


@pytest.fixture
def run(tmp_path):
    """Runs the command in a folder with two small files, and gives its output and status."""
    (tmp_path / "good.scm").write_text('(define x 2)\n(display "hi")\n(list x)\n')
    (tmp_path / "bad.scm").write_text('(display "before")\n(car 1)\n(display "after")\n')

    def run(*arguments, stdin=""):
        run.last = command(*arguments, stdin=stdin, cwd=tmp_path)
        return run.last.stdout, run.last.returncode

    return run


@contextmanager
def start(*arguments, launcher=SCHEMELY):
    """Kills the process at the end, or a failed test would wait for an endless program."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*launcher, *arguments], **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def native(text):
    """The exact bytes, with this system's line ends."""
    return text.replace("\n", os.linesep).encode()


needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def test_files_then_expressions_share_one_environment(run):
    assert run("-e", "(+ x 1)", "good.scm", "-e", "x") == (
        "hi\n;Value 1: (2)\n;Value: 3\n;Value: 2\n",
        0,
    )


def test_quiet_hides_the_values_of_files(run):
    assert run("--quiet", "good") == ("hi", 0)


def test_the_first_error_stops_the_run_and_goes_to_stderr(run):
    assert run("bad.scm", "good.scm") == ("before", 14)
    assert run.last.stderr.startswith(CAR_ERROR.splitlines()[0] + "\nbad.scm:2:1\n")


def test_no_file_runs_if_one_is_missing(run):
    assert run("good.scm", "absent.scm") == ("", 2)
    assert run.last.stderr == "schemely: absent.scm does not exist.\n"


def test_exit_sets_the_status(run):
    assert run("-e", '(display "a") (exit 7) (display "b")') == ("a", 7)


def test_a_file_loads_its_neighbours(run, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "main.scm").write_text('(load "other") (display y)')
    (tmp_path / "sub" / "other.scm").write_text("(define y 5)")
    output, status = run("--quiet", "sub/main.scm")
    assert (output.splitlines()[-1], status) == ("5", 0)


def test_staying_in_the_repl_even_after_an_error(run):
    output, status = run("-i", "good.scm", "bad.scm", stdin="x")
    assert output.endswith("1 ]=> \n;Value: 2\n\n1 ]=> \nEnd of input stream reached.\n")
    assert status == 0


def test_a_transcript_goes_on_after_errors_and_passes_check(run, tmp_path):
    output, status = run("--transcript", "bad.scm", "-e", "(list\n 1)")
    assert output == (
        '1 ]=> (display "before")\nbefore\n;Unspecified return value\n\n'
        f"1 ]=> (car 1)\n{CAR_ERROR}\n"
        '2 error> (display "after")\nafter\n;Unspecified return value\n\n'
        "2 error> (list\n 1)\n;Value 1: (1)\n"
    )
    assert status == 14
    (tmp_path / "run.txt").write_text(output)
    assert run("check", "run.txt")[1] == 0


def test_a_transcript_shows_an_unreadable_form_as_far_as_it_was_read(run):
    output, _ = run("--transcript", stdin="; note\n'(1 . 2 3")
    assert output.startswith("1 ]=> '(1 . 2 3\n;Ill-formed dotted list: (1 . 2 3\n")


def test_a_transcript_shows_what_programs_read(run, tmp_path):
    output, _ = run("--transcript", stdin='(begin (display "n? ") (+ 1 (read)))\n4\n')
    assert output == '1 ]=> (begin (display "n? ") (+ 1 (read)))\nn? 4\n;Value: 5\n'
    (tmp_path / "run.txt").write_text(output)
    assert run("check", "run.txt")[1] == 0


@pytest.mark.parametrize("name", ["console-read", "errors-restarts", "exit-explicit", "reader"])
def test_a_pipe_gets_mits_protocol_after_our_banner(name):
    statuses = dict(map(str.split, (TRANSCRIPTS / "exit-codes.tsv").read_text().splitlines()))
    program, expected = (
        next(TRANSCRIPTS.glob(f"*/{name}.{suffix}")).read_text(encoding="utf-8")
        for suffix in ("scm", "out")
    )
    done = command("--dialect", "mit", stdin=program)
    assert done.stdout == f"schemely {__version__}\n{expected}"
    assert done.returncode == int(statuses[name])


def test_hints_and_notes_stay_off_the_protocol(run):
    output, _ = run(stdin="(minimx 1 2 3))\n(open")
    assert "Hint" not in output
    assert "console:" not in output
    for remark in ("Did you mean minimax?", "console:1:15: ignored a )", "console:2:1\n"):
        assert remark in run.last.stderr


def test_input_from_a_regular_file_is_echoed(tmp_path):
    (tmp_path / "in.scm").write_text('; note\n(display\n "a")  (read)\nb\n')
    with (tmp_path / "in.scm").open() as file:
        done = subprocess.run(SCHEMELY, stdin=file, capture_output=True, text=True, check=False)
    assert done.stdout.partition("\n")[2] == (
        '\n1 ]=> ; note\n(display\n "a")a\n;Unspecified return value\n'
        "\n1 ]=> (read)b\n;Value: b\n\n1 ]=> \nEnd of input stream reached.\n"
    )


def test_quiet_load_and_eval_run_in_order_and_print_only_output(run):
    arguments = "--quiet", "--heap", "9000", "--no-init-file", "--eval", "(display 1)", "2"
    assert run(*arguments, "--load", "good", stdin="(display x) x") == ("1hi2", 0)


def test_a_quiet_repl_speaks_up_after_an_error(run):
    assert run("--quiet", "--load", "bad.scm", "good.scm", stdin="5") == (
        f"before\n{CAR_ERROR}\n2 error> \n;Value: 5\n\n2 error> \nEnd of input stream reached.",
        14,
    )


def test_load_without_quiet_says_so(run):
    assert ';Loading "good.scm"...hi\n;... done\n\n1 ]=> ' in run("--load", "good.scm")[0]


def test_program_arguments(run):
    arguments = "--args", "a", "-e", "--quiet", "-e", "(command-line-arguments)", "--", "--b"
    assert run(*arguments) == (';Value 1: ("a" "-e" "--b")\n', 0)


def test_no_solutions(run):
    assert run("--no-solutions", "-e", "(minimax '(1) nim-gc nim-end?)") == ("", 14)
    assert "minimax is yours to write" in run.last.stderr
    run("--assignment", "sim", "-e", "sim-solve")
    assert "sim-solve is left unbound" in run.last.stderr


def test_a_seed_repeats(run):
    first, again, other = (run("--seed", seed, "-e", "(random 1000000000)") for seed in (1, 1, 2))
    assert first == again != other


def test_max_depth(run):
    program = "(define (f n) (if (= n 0) 0 (+ 1 (f (- n 1))))) (f 50) (f 500)"
    assert run("--max-depth", 100, "-e", program) == (";Value: 50\n", 14)
    assert run.last.stderr.startswith(";Aborting!: maximum recursion depth exceeded\n")


@pytest.mark.parametrize(
    "program",
    [
        f"(let again () (guard (e (#t (again))) {FOREVER}))",
        f"(dynamic-wind list (lambda () {FOREVER}) (lambda () {FOREVER}))",
        "(let double ((x '()) (n 60)) (if (= n 0) x (double (cons x x) (- n 1))))",
    ],
)
def test_timeout_ends_any_loop(run, program):
    assert run("--timeout", 0.3, "-e", program) == ("", 14)
    assert run.last.stderr.startswith(";Time limit of 0.3 s exceeded\n")


def test_the_repl_goes_on_after_a_timeout(run):
    output, status = run("--timeout", 1, stdin=f"{FOREVER} 5")
    assert ";Time limit of 1 s exceeded\n\n1 ]=> \n;Value: 5\n" in output
    assert status == 14


def test_waiting_for_input_takes_no_time_from_the_program():
    with start("--timeout", "2", "-e", '(display "?") (+ 1 (read))') as process:
        assert process.stdout.read(1) == b"?"
        time.sleep(2.2)
        assert process.communicate(b"41\n") == (native("\n;Value: 42\n"), b"")


@needs_signals
def test_ctrl_c_ends_a_run_and_says_where_it_was():
    program = "(define (spin n) (display '?) (flush-output) (let loop () (loop))) (spin 7)"
    with start("-e", program) as process:
        assert process.stdout.read(1) == b"?"
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        report = process.stderr.read().decode()
    assert report.startswith(";Quit!\n-e:1:")
    assert report.count("Quit!") == 1
    assert "in spin, -e:1:" in report
    assert "n=7" in report


@needs_signals
def test_ctrl_c_ends_a_read():
    with start("-e", '(display "?") (read)') as process:
        assert process.stdout.read(1) == b"?"
        process.send_signal(signal.SIGINT)
        # If it comes just before the read, the place follows.
        assert (process.wait(60), process.stderr.readline()) == (130, b";Quit!\n")


@needs_signals
def test_ctrl_c_ends_a_read_that_it_came_too_early_to_break_off():
    # Like a signal just before the system call, this leaves the handler pending and wakes nothing.
    program = """
import _thread, sys, threading, time
from schemely.commands import cli
def interrupt():
    while sys._current_frames()[threading.main_thread().ident].f_code.co_name != "_await_input":
        time.sleep(0.01)
    time.sleep(0.1)
    _thread.interrupt_main()
threading.Thread(target=interrupt, daemon=True).start()
sys.exit(cli.main(["-e", "(read)"]))"""
    with start("-c", program, launcher=[sys.executable]) as process:
        assert (process.wait(30), process.stderr.read()) == (130, b";Quit!\n")


def test_input_that_is_not_open_for_reading_is_empty():
    arguments = [*SCHEMELY, "-e", "(eof-object? (read))"]
    reading, writing = os.pipe()
    with open(reading), open(writing, "w") as wrong_end:
        output = subprocess.check_output(arguments, stdin=wrong_end, timeout=60)
    assert output == native(";Value: #t\n")


def test_a_closed_pipe_ends_quietly_whatever_the_handlers():
    with start("-e", '(let loop () (guard (e (#t 0)) (display "line\\n")) (loop))') as process:
        assert process.stdout.readline() == native("line\n")
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_text_is_utf_8_in_any_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = command("-e", '(string-length "λé") (read)', stdin="ñ", env=os.environ | ascii_only)
    assert done.stdout == ";Value: 2\n;Value: ñ\n"


@pytest.mark.parametrize(
    "arguments",
    [["--timeout", "0"], ["--timeout", "nan"], ["--max-depth", "-1"], ["--dialect", "x"], ["--x"]],
)
def test_wrong_usage(run, arguments):
    assert run(*arguments) == ("", 2)
    assert arguments[0] in run.last.stderr


def test_help_and_version(run):
    assert "examples:" in run("--help")[0]
    assert run("--version") == (f"schemely {__version__}\n", 0)


def test_a_fault_of_ours_gets_one_line(capsys):
    assert cli._last_resort(KeyError("key")) == 14
    assert capsys.readouterr().err == (
        "schemely: Internal error in schemely, not in your program: KeyError: 'key'\n"
    )


def test_a_plain_run_imports_nothing_heavy():
    done = command("-e", "(car '(1))", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported
    assert imported.isdisjoint({"prompt_toolkit", "pygments", "rich", "difflib"})


def test_the_error_port_is_stderr():
    ran = command("-e", '(display "out") (display "err" (current-error-port))')
    assert (ran.stdout.strip(), ran.stderr) == ("out", "err")
