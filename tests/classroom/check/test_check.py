"""`schemely check`."""

from pathlib import Path

import pytest
from harness import command

SUBMISSIONS = Path(__file__).parent.with_name("submissions")

HANDOUT = """\
(a) Write (minimax start children end?), which returns a list.

```
(minimax '(2 3 2) nim-gc nim-end?)\x20\x20
Evaluated 1682 states.\x20\x20
;Value 7: (-1 ((0 0 0)\x20\x20
              ((0 0 1) ((0 1 1) ((0 3 1)
              ((1 3 1) ((1 3 2)
              ((2 3 2) ()))))))))
```

(Yours need not count.)
"""

MIT_SESSION = """\
MIT/GNU Scheme running under GNU/Linux

1 ]=> (define (f x)
        (* x 2))

;Value: f

1 ]=> f

;Value 11: #[compound-procedure 11 f]

1 ]=> (display "(f 1)")
(f 1)
;Unspecified return value

1 ]=> (+ 1 bonus)

;Unbound variable: bonus
;To continue, call RESTART with an option number:
; (RESTART 3) => Specify a value to use instead of bonus.
; (RESTART 2) => Define bonus to a given value.
; (RESTART 1) => Return to read-eval-print.

2 error> (restart 3)

Value to use instead of bonus: (f 5)

;Value: 11

1 ]=> (f 1) (f 2)

;Value: 2

1 ]=>\x20
;Value: 4

1 ]=>\x20
End of input stream reached.
Moriturus te salutat.
"""

DOCUMENT = """\
```sh
(exit 1)
;Value: left alone
```

```scheme
(define x 3)
x
;Value: 3
; A comment.
(write-line (list x))
(3)
(values 'A '(quote b) "two  spaces" 1.0)
;Value: a
;Value: 'b
;Value: "two  spaces"
;Value: 1.
(error "stopped at" x)
;stopped at 3
```

- In a list:

  ~~~scheme
  (begin (display "Move? ") (list x (read)))
  Move? (4 5)
  ;Value: (3 . ((4 5)))
  ~~~
"""

BARE = """\
Doubling, in short:

    (define (f x) (* 2 x))
    (f 4)
    ;Value: 8

(as promised)

    f
    ;Value: #[compound-procedure 12 f]
"""


@pytest.mark.parametrize(
    ("text", "count"), [(HANDOUT, 1), (MIT_SESSION, 7), (DOCUMENT, 5), (BARE, 2)]
)
def test_each_layout_passes(run, text, count):
    status, shown = run("check", "t", files={"t": text})
    assert (status, shown.split()[:2]) == (0, ["t:", str(count)]), shown


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (HANDOUT, "1682", "1683"),
        (HANDOUT, "(1 3 1)", "(1 2 2)"),
        (HANDOUT, "Evaluated 1682 states.  \n", ""),
        (MIT_SESSION, "11 f]", "11 g]"),
        (MIT_SESSION, "\n(f 1)\n", "\n(f 3)\n"),
        (MIT_SESSION, "variable: bonus", "variable: f"),
        (MIT_SESSION, "Define bonus", "Set bonus"),
        (MIT_SESSION, ";Value: 11", ";Value: 12"),
        (MIT_SESSION, ";Value: 4", ";Value: 5"),
        (DOCUMENT, ";Value: 3", ";Value: 3."),
        (DOCUMENT, "\n(3)\n", "\n(4)\n"),
        (DOCUMENT, ';Value: "two  spaces"', ';Value: "two spaces"'),
        (DOCUMENT, ";Value: 1.\n", ""),
        (DOCUMENT, ";stopped at 3", ";stopped at 4"),
        (DOCUMENT, "\n;stopped at 3", ""),
        (DOCUMENT, "  Move? (4", "  Turn? (4"),
        (BARE, ";Value: 8", ";Value: 9"),
    ],
    ids=lambda text: repr(text[:16]),
)
def test_a_change_is_found_and_update_undoes_it(run, text, old, new):
    assert old in text
    status, shown = run("check", "t", files={"t": text.replace(old, new)})
    assert status == 1
    assert "expected:" in shown
    if "Turn?" not in new:
        assert "t: 1 of" in shown
        assert run("check", "t", "--update")[0] == 0
        assert run("check", "t")[0] == 0


def test_a_reader_directive_lasts(run):
    text = "```scheme\n#!no-fold-case\n(define A 1)\n(eq? 'A 'a)\n;Value: #f\n```\n"
    assert run("check", "t", files={"t": text})[0] == 0


def test_the_first_difference_is_marked(run):
    _, shown = run("check", "t", files={"t": "(list 1 20 3)\n;Value: (1\n  200 4)\n"})
    assert shown.splitlines()[:5] == [
        "t:1: (list 1 20 3)",
        "  expected: ;Value: (1 200 4)",
        "                       ^^^",
        "  actual:   ;Value: (1 20 3)",
        "                       ^^",
    ]


@pytest.mark.parametrize("text", ["(+ 1\n;Value: 1\n", "Try it.\n\n;Value: 1\n"])
def test_a_result_without_its_expression_is_not_passed_over(run, text):
    assert run("check", "t", files={"t": text})[0] == 1


@pytest.mark.parametrize(
    "content",
    [
        "",
        "Only prose.",
        "(define (f) 1)\n(f)\n",
        "```scheme\n(define x 1)\n```\n",
        "```text\n1\n;Value: 1\n```\n",
        "\n1 ]=> \n;Value: 3\n",
        b"%PDF-1.4",
    ],
)
def test_nothing_to_check(run, content):
    assert run("check", "t", files={"t": content})[0] == 2


def test_empty_files_can_be_skipped(run):
    files = {"good": BARE, "empty": "Prose."}
    assert run("check", "good", "empty", files=files)[0] == 2
    assert run("check", "good", "empty", "--skip-empty")[0] == 0
    assert run("check", "empty", "--skip-empty")[0] == 2
    assert run("check", "missing", "--skip-empty") == (
        2,
        "schemely check: missing does not exist.\n",
    )


def test_an_endless_form_is_a_difference(run):
    text = "(let loop () (loop))\n;Value: 1\n(exit)\n(+ 1 1)\n;Value: 2\n"
    status, shown = run("check", "t", "--timeout", "0.2", files={"t": text})
    assert (status, "Time limit" in shown, "1 of 2" in shown) == (1, True, True)


@pytest.mark.parametrize("dialect", ["handout", "mit"])
def test_it_accepts_what_transcript_prints(run, tmp_path, dialect):
    program = """(define (f x) ; twice
      (* 2 x))
    (display "a") (display '(1 2)) f "text" (begin (newline) (display "  b") (values 1 '(2)))
    (car 0) (error "second" 'level) (values) (warn "careful") (f 2)"""
    (tmp_path / "p.scm").write_text(program)
    transcript = command("--dialect", dialect, "--transcript", tmp_path / "p.scm").stdout
    assert run("check", "t", files={"t": transcript}) == (
        0,
        "t: 11 results checked, no differences\n",
    )


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_update_keeps_the_prose_byte_for_byte(run, tmp_path, encoding, newline):
    def encoded(first, second):
        text = f"Café  \n\n  ```scheme\n  (iota 2)\n{first}  (define x 1)\n  x\n{second}  ```\nEnd"
        return text.replace("\n", newline).encode(encoding)

    assert run("check", "t", "--update", files={"t": encoded("  ;Value: (0\n  5)\n", "")})[0] == 0
    assert (tmp_path / "t").read_bytes() == encoded("  ;Value 1: (0 1)\n", "  ;Value: 1\n")
    assert [path.name for path in tmp_path.iterdir()] == ["t"]


def test_a_failed_update_leaves_the_file_whole(run, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    status, shown = run("check", "t", "--update", files={"t": "(+ 1 1)\n;Value: 3\n"})
    assert (status, "No space left" in shown) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["(+ 1 1)\n;Value: 3\n"]


def check_student(run, text, transcript=HANDOUT):
    return run("check", "t", "--load", "hw.scm", files={"t": transcript, "hw.scm": text})


@pytest.mark.parametrize(("name", "status"), [("s01", 0), ("s02", 0), ("s09", 1)])
def test_a_submission_is_checked_without_its_count(run, name, status):
    assert check_student(run, (SUBMISSIONS / f"{name}.scm").read_text())[0] == status


def test_an_empty_submission_fails(run):
    status, shown = check_student(run, "")
    assert (status, "Unbound variable: minimax" in shown) == (1, True)


def test_another_optimal_game_passes(run):
    text = (SUBMISSIONS / "s01.scm").read_text().replace("(> (first r)", "(>= (first r)")
    status, shown = check_student(run, text + "(let loop () (loop))")
    assert (status, "both are legal and optimal" in shown) == (0, True)
    status, shown = check_student(run, text, HANDOUT.replace("(1 3 1)", "(1 2 2)"))
    assert (status, "the one in the transcript is not" in shown) == (1, True)


@pytest.mark.parametrize(
    ("node", "reason"),
    [
        ("((0) ((1) ((2) ((4) ()))))", "MAX at (4): your line moves to (2), which is worth -1"),
        ("((0) ((4) ()))", "No move leads from (4) to (0)"),
    ],
)
def test_a_worse_game_fails_whatever_the_student_redefines(run, node, reason):
    transcript = "(minimax '(4) nim-gc nim-end?)\n;Value: (1 ((0) ((2) ((3) ((4) ())))))\n"
    text = f"(define (minimax . a) '(1 {node})) (define (nim-gc s) '((0))) (define (= . a) #t)"
    status, shown = check_student(run, text, transcript)
    assert (status, reason in shown) == (1, True)


def test_update_answers_a_call_whose_name_starts_with_define(run, tmp_path):
    text = "```scheme\n(define (defined-moves) 3)\n(defined-moves)\n```\n"
    assert run("check", "t", "--update", files={"t": text})[0] == 0
    assert (tmp_path / "t").read_text() == text.replace("s)\n```", "s)\n;Value: 3\n```")


@pytest.mark.parametrize(
    ("first", "rest"), [("> ", "> "), ("> > ", "> > "), ("- ", "  "), ("1. > ", "   > ")]
)
def test_a_fence_in_a_quotation_or_a_list_is_checked_and_updated(run, tmp_path, first, rest):
    lines = ["```scheme", "(list 1", "      (> 2 1))", ";Value 1: (1 {})", "```"]
    text = first + f"\n{rest}".join(lines) + "\n"
    assert run("check", "t", files={"t": text.format("#f")})[0] == 1
    assert run("check", "t", "--update")[0] == 0
    assert (tmp_path / "t").read_text() == text.format("#t")
    assert run("check", "t")[0] == 0


@pytest.mark.parametrize("ending", ["", ")" * 300 + " and so on\n"])
def test_prose_with_open_brackets_is_read_once(monkeypatch, ending):
    from schemely.classroom.check import replay, transcripts
    from schemely.wiring import PARTS

    reads, read_form = [], transcripts.read_form
    monkeypatch.setattr(
        transcripts, "read_form", lambda *a, **k: reads.append(a) or read_form(*a, **k)
    )
    text = "(an aside\n" * 300 + ending + "(+ 1 2)\n;Value: 3\n"
    (only,) = replay.Replay(replay.Settings(PARTS)).run(text)
    assert (only.entry.source, only.difference) == ("(+ 1 2)", None)
    assert len(reads) < 5
