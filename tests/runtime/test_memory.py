"""Running out of memory, under our own limits and under the system's."""

import subprocess
import sys

import pytest
from harness import command

from schemely import Interpreter, LimitExceeded
from schemely.support.memory import MEGABYTE, in_use

ABORT = ";Aborting!: out of memory\n"
RUNAWAYS = {
    "pairs and numbers": "(let loop ((i 0) (l '())) (loop (+ i 1) (cons (list i i) l)))",
    "calls": "(define (f l) (f (cons 1 l))) (f '())",
    "doubling": "(let loop ((l '(1))) (loop (append l l)))",
    "vectors": "(let loop ((l '())) (loop (cons (make-vector 10000 0) l)))",
    "a table": "(do ((h (make-equal-hash-table)) (i 0 (+ i 1))) (#f) (hash-table-set! h i i))",
}
HOST = """
import schemely, sys
from schemely.session.repl import Repl
sys.exit(Repl(schemely.Interpreter(stdin=sys.stdin).session).run())"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")


def within(megabytes):
    def confine():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (megabytes * MEGABYTE,) * 2)

    return confine


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize("start", [("-m", "schemely"), ("-c", HOST)], ids=["command", "host"])
def test_a_session_outlives_the_systems_limit(start):
    result = subprocess.run(
        [sys.executable, *start],
        input="\n".join([*RUNAWAYS.values(), "(+ 1 2)"]),
        capture_output=True,
        text=True,
        preexec_fn=within(140),
        timeout=300,
    )
    assert (result.stdout.count(ABORT), result.returncode) == (len(RUNAWAYS), 0), result.stderr
    assert ";Value: 3\n" in result.stdout


@on_linux
def test_the_hint_names_the_limit_that_was_met():
    result = command("-e", RUNAWAYS["vectors"], preexec_fn=within(140))
    assert "140 MB (ulimit -v)" in " ".join(result.stderr.split())
    assert "--max-memory" not in result.stderr


def test_a_full_session_can_let_go_of_its_data():
    fill = "(do () (#f) (set! kept (cons (make-vector 1000 0) kept)))"
    program = f"""(define kept '()) {fill} (> (length kept) 1000) (define kept '())
      (dynamic-wind list (lambda () (guard (e (#t e)) {fill})) (lambda () (display "left")))"""
    result = command("--max-memory", "100M", stdin=program)
    assert (result.stdout.count(ABORT), result.returncode) == (2, 0)
    assert ";Value: #t" in result.stdout
    assert "left\n" + ABORT in result.stdout
    assert "--max-memory" in result.stderr


def test_a_file_ends_at_the_limit():
    result = command("--max-memory", "0.1g", "-e", RUNAWAYS["vectors"], "-e", "1")
    assert (result.stdout, result.returncode) == ("", 14)
    assert result.stderr.startswith(ABORT + "-e:1:")


@pytest.mark.parametrize("size", ["0", "1", "lots", "500000000"])
def test_a_senseless_limit_is_refused(size):
    assert "must be in megabytes" in command("--max-memory", size).stderr


@pytest.mark.slow
@pytest.mark.parametrize("program", [*RUNAWAYS.values(), "(make-vector 20000000 0)"])
def test_an_interpreter_stays_usable(program):
    scheme = Interpreter(max_memory=20 * MEGABYTE)
    scheme.eval("(define kept 7)")
    with pytest.raises(LimitExceeded, match="out of memory"):
        scheme.eval_raw(program)
    assert scheme.eval("(length (iota (* kept 1000)))") == 7000


def test_the_error_does_not_hold_the_programs_data():
    scheme = Interpreter(max_memory=200 * MEGABYTE)
    before = in_use()
    with pytest.raises(LimitExceeded) as caught:
        scheme.eval("(define (grow l) (grow (cons (make-vector 5000000 0) l))) (grow '())")
    assert caught.value.backtrace[0].procedure == "grow"
    assert in_use() - before < 100 * MEGABYTE


def test_a_loop_stops_at_the_turn_that_passed_the_limit():
    scheme = Interpreter(max_memory=20 * MEGABYTE)
    scheme.eval("(define turns 0)")
    with pytest.raises(LimitExceeded):
        scheme.eval(
            "(do ((l '() (cons (make-vector 40000000 0) l))) (#f) (set! turns (+ turns 1)))"
        )
    assert scheme["turns"] == 1


def test_garbage_does_not_count():
    scheme = Interpreter(max_memory=20 * MEGABYTE)
    assert scheme.eval("(do ((i 0 (+ i 1))) ((= i 500) i) (make-vector 100000 i))") == 500


def test_the_limit_is_an_attribute():
    scheme = Interpreter()
    assert scheme.max_memory is None
    scheme.max_memory = 5 * MEGABYTE
    assert scheme.max_memory == 5 * MEGABYTE
    with pytest.raises(ValueError, match="in bytes"):
        scheme.max_memory = 500
    with pytest.raises(TypeError):
        scheme.max_memory = "1G"


@pytest.mark.slow
def test_the_grader_tells_a_student_whose_list_doubles(tmp_path):
    (tmp_path / "hog.scm").write_text(f"(define (coin-gc state) {RUNAWAYS['doubling']})")
    result = command("grade", "hog.scm", "--problem", "coin-gc", "--memory", "200", cwd=tmp_path)
    assert result.returncode == 0
    expected = "out of memory" if sys.platform == "linux" else "Memory limit of 200 MB exceeded"
    assert expected in result.stdout
    assert "Internal" not in result.stdout
