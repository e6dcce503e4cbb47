"""Each kind of mistake is found at its place, and its sound neighbours are left alone."""

import pytest
from harness import ROOT, command

from schemely.advice.lint import linter
from schemely.advice.lint.findings import Setting
from schemely.classroom.grade.rubric import Rubric, rubric_words
from schemely.data.types import Symbol
from schemely.wiring import PARTS

ALONE = Setting(PARTS)


def lint(text, name="string", setting=ALONE):
    return linter.lint(text, name, setting)


def found(text, **setting):
    return [(each.kind, each.span.text) for each in lint(text, "f.scm", Setting(PARTS, **setting))]


MISTAKES = [
    ("(define (f x) (min-palyer x))", "unbound", "min-palyer"),
    ("(define (f x) (let ((a 1) (b a)) b))", "unbound", "a"),
    ("(define (f) (set! total 1))", "unbound", "total"),
    ("(define (f x) (cond (x 1)\n (else reslt)))", "unbound", "reslt"),
    ("(define (f x) (cond (x x (newline))))", "dropped", "x"),
    ("(display size) (define size 8)", "unbound", "size"),
    ("(define-syntax m (syntax-rules () ((_ e) (let ((t 1)) e)))) (m (+ t 1))", "unbound", "t"),
    ("(define-library (a) (export f) (import (scheme base)) (begin (define (f) (g))))"
     "(import (a))", "unbound", "g"),
    ("(define (f a b) a) (define (g) (f 1))", "arguments", "(f 1)"),
    ("(define (f a #!optional b) a) (f 1 2 3)", "arguments", "(f 1 2 3)"),
    ("(define (f x) (cons x))", "arguments", "(cons x)"),
    ("(minimax '(1) nim-gc)", "arguments", "(minimax '(1) nim-gc)"),
    ("(define head car) (head 1 2)", "arguments", "(head 1 2)"),
    ("(let loop ((i 0) (n 1)) (loop i))", "arguments", "(loop i)"),
    ("(define-record-type p (make-p x y) p? (x px) (y py)) (make-p 1)", "arguments", "(make-p 1)"),
    ("(define f (case-lambda ((a) 1) ((a b c) 3))) (f 1 2)", "arguments", "(f 1 2)"),
    ("(define (f a b) a) (map f '(1))", "arguments", "(map f '(1))"),
    ("(define (f list) (list (cdr list)))", "hidden", "(list (cdr list))"),
    ("(define (f max) (if (> max 3) (max 1 2) 0))", "hidden", "(max 1 2)"),
    ("(define (f l) (let ((length (length l))) (length l)))", "hidden", "(length l)"),
    ("(define (size l) 1) (define (f size) (size 1)) (f 3)", "hidden", "(size 1)"),
    ("(define depth 3) (define (f) (depth))", "not-a-procedure", "(depth)"),
    ("(define (f) (-1))", "not-a-procedure", "(-1)"),
    ("(nim-gc (2 3 2))", "not-a-procedure", "(2 3 2)"),
    ("(define (f n) (if (= n 0) (n) 1))", "not-a-procedure", "(n)"),
    ("(define (f l) (if (null? l) (l) (cdr l)))", "not-a-procedure", "(l)"),
    ("(define (f) ((display 1) (newline)))", "not-a-procedure", "((display 1) (newline))"),
    ("(define (f n) (if n 1 (+ 1 (f n)))) ((f 2))", "not-a-procedure", "((f 2))"),
    ("(define (f x l) (cons x l) l)", "dropped", "(cons x l)"),
    ("(define (f l) (if (null? l) '()) (cdr l))", "dropped", "'()"),
    ("(define (f s end?) (if (end? s) -1) (car s))", "dropped", "-1"),
    ("(define (f s) (cond ((nim-end? s) #t)) (car s))", "dropped", "#t"),
    ("(define (f s end?) (when (end? (car s)) s) (cdr s))", "dropped", "s"),
    ("(define (f x) (display x) newline x)", "dropped", "newline"),
    ("(define (add x l) (cons x l)) (define (f l) (add 1 l) l)", "dropped", "(add 1 l)"),
    ("(define (f l) (sort l <) (car l))", "dropped", "(sort l <)"),
    ("(define (f l) (for-each (lambda (x) (* x x)) l))", "dropped", "(* x x)"),
    ("(define (f x) (define (g y) (+ y 1)))", "no-result", "(define (g y) (+ y 1))"),
    ("(define (f x) (if x 1 2 3))", "syntax", "(if x 1 2 3)"),
    ("(letrec ((a (+ b 1)) (b 1)) a)", "unbound", "b"),
    ("(letrec* ((a 1) (b (+ a c)) (c 1)) b)", "unbound", "c"),
    ("(define (f l) (map l car))", "arguments", "(map l car)"),
    ("(define (size) 1) (+ size 1)", "arguments", "(+ size 1)"),
    ("(define (f x) (+ 1 (display x)))", "arguments", "(+ 1 (display x))"),
    ('(* 2 "3")', "arguments", '(* 2 "3")'),
    ("(define (f) 1) (define (f) 2)", "redefined", "(define (f) 2)"),
    ("(define (f a) a) (define (g) (f 1)) (f (g)) (define (F) 2)", "redefined", "(define (F) 2)"),
    ("(define (size l) (if l (+ 1 (size (cdr l))) 0))", "dialect", "l"),
    ("(define (f l) (if (cdr l) (f (cdr l)) (car l)))", "dialect", "(cdr l)"),
    ("(define (f l) (do ((r l (cdr r))) ((not r) 1) (write r)))", "dialect", "r"),
    ("(define (f s) (let ((kids (nim-gc s))) (and kids (car kids))))", "dialect", "kids"),
    ("(define (f g) (let loop ((best '())) (if (not best) (loop (g)) best)))", "dialect", "best"),
    ("(define (odds l) (filter odd? l)) (define (f l) (or (odds l) 0))", "dialect", "(odds l)"),
    ("(define (f l) (if (cdr l) (cadr l) 0))", "dialect", "(cdr l)"),
    ("(if (cdr '(a)) 'more 'last)", "dialect", "(cdr '(a))"),
    ("(define (f x l) (null? (assq x l)))", "dialect", "(assq x l)"),
    ("(define (f x l) (let ((at (member x l))) (eq? at '())))", "dialect", "at"),
    ("(define (f g) (let loop ((best #f)) (if (null? best) (loop (g)) best)))", "dialect", "best"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "kind", "place"), MISTAKES)
def test_a_mistake(text, kind, place):
    assert found(text) == [(kind, place)]


SOUND = [
    "(define (f) (g)) (define (g) (f))",
    "(define (F x) (f X))",
    "(define (f a) a) (f 1) (define (f a b) a) (f 1 2)",
    "(car '(1)) (define (car a b) a) (car 1 2)",
    "(define (f a) a) (set! f (lambda (a b) a)) (f 1 2)",
    "(define (end? s) #t) (define (search s end?) (end? s))",
    "(define (f filter l) (filter l))",
    "(define (f list) (list 1)) (f vector)",
    "(define (f . less) (set! less (car less)) (less 1 2))",
    "(define (f x) (if (procedure? x) (x) (+ x 1)))",
    "(define (f kind x) (if kind (x) (+ x 1)))",
    "(define hook #f) (define (f) (if hook (hook)))",
    "(define k #f) (call/cc (lambda (c) (set! k c))) (k 1)",
    "(define (adder n) (lambda (x) (+ x n))) ((adder 1) 2) ((car (list car)) '(1))",
    '(define (f x) "Gives x." x)',
    "(define (f x ignored) ignored x)",
    "(define (f x) (if x (display x) #f) (if x '() (newline)) x)",
    "(define (f x) (or (pair? x) (error x)) (and (null? x) (display x)) x)",
    "(define (f l) (map display l) l)",
    "(define (sq n) (* n n)) (define (f n) (do ((i 0 (+ i 1))) ((= i n)) (sq i)))",
    "(define (f n) (let ((start (runtime))) (iota n) (- (runtime) start)))",
    "(define-syntax both (syntax-rules () ((_ a b) (let () a b)))) (both (+ 1 2) 3)",
    "(define-structure node state) (node-state (make-node 1))",
    "(define-values (a b) (values 1 2)) (+ a b)",
    "(check-error (car 1 2))",
    "(define (try thunk) (ignore-errors thunk)) (try (lambda () (5)))",
    '(load "support.scm") (given 1) (last 1 2) (match 1 (else 2))',
    "(eval '(define x 1) system-global-environment) x",
    "(cond-expand (chicken (no-such-name)) (else 1))",
    "(define f #f) (define (f) 1) (define f (let ((old f)) (lambda () (old))))",
    "(define (f x l) (let loop ((r (memq x l))) (if r (loop (memq x (cdr r))) 0)))",
    "(define (root s) (cons s #f)) (define (depth n) (if n (+ 1 (depth (cdr n))) 0))",
    "(define (f l) (cond ((not l) 0) ((null? l) 1) (else (f (cdr l)))))",
    "(define (f options) (if (cdr (assq 'on options)) 1 2))",
    "(define (add x b) (and x (cons x b))) (let loop ((b '())) (if b (loop (add (read) b))))",
    "(import (prefix (scheme base) s:)) (s:car '(1))",
]


@pytest.mark.parametrize("text", SOUND)
def test_sound_code(text):
    assert found(text) == []


def test_the_dialect_and_withheld_names_count():
    assert found("(define x 1) X", dialect="r7rs") == [("unbound", "X")]
    assert found("minimax", withheld=frozenset(["minimax"])) == [("unbound", "minimax")]
    assert found("(given 1)", names=frozenset([Symbol("given")])) == []


def test_a_test_from_1999_is_told_its_dialect():
    text = "(define (size l) (if l (+ 1 (size (cdr l))) 0))"
    assert "use the dialect mit7" in lint(text)[0].message
    assert "use --dialect mit7" in command("lint", "-", stdin=text).stdout
    assert found(text, dialect="mit7") == []


@pytest.mark.parametrize("text", ["((+ 1 2))", "(1 + 2)", "(define (f list) (list 1)) (f 1)"])
def test_lint_and_the_repl_have_one_wording(text):
    assert lint(text)[0].message in " ".join(command("-e", text).stderr.split())


@pytest.mark.parametrize("line", ["(car)\n", "(f #<)\n"])
def test_it_says_when_it_stops(line):
    assert "limit" not in [each.kind for each in lint(line * 100)]
    *shown, last = lint(line * 150)
    assert (len(shown), last.span.line) == (100, 101)
    assert last.message.startswith("Lint stops here, after 100 findings.")


@pytest.mark.parametrize(
    "definition",
    ["(define (let-values form) form)", "(define-syntax let-values (syntax-rules () ((_ x) x)))"],
)
def test_a_file_may_redefine_a_keyword_for_another(definition):
    files = [("a", definition), ("b", "(define (f form) (let-values form))"), ("c", "(f 1)")]
    assert linter.lint_together(files, ALONE) == []
    assert [each.kind for each in linter.lint_together(files[1:], ALONE)] == ["syntax"]


def test_nothing_runs(tmp_path, capsys):
    effect = f'(call-with-output-file "{(tmp_path / "made").as_posix()}" newline)'
    text = f"""{effect} (define x {effect}) (display "hello") (exit 3) (let loop () (loop))
        (define-library (a) (import (scheme base) (scheme file)) (begin {effect})) (import (a))
        (define-syntax m (begin-transformer))
        (define-syntax n (er-macro-transformer (begin {effect} (lambda (form r c) {effect}))))
        (n 1) (car)"""
    assert [kind for kind, _ in found(text, folders=None)] == ["syntax", "arguments"]
    assert (list(tmp_path.iterdir()), capsys.readouterr().out) == ([], "")


def test_unfinished_text_is_one_finding_and_the_rest_is_checked():
    text = "(define (f x)\n  (+ x 1\n\n(define (g) (f) (car))\n"
    assert found(text) == [("unreadable", ""), ("arguments", "(car)")]


def test_every_stage_of_typing_gives_places_inside_the_text():
    text = '(define (f x) ; é\n  #|c|# (let ([y #\\(])\n\t`(,x "s\\n" . #(1 |a b|)))) #;(g) \'z'
    for end in range(len(text)):
        assert all(0 <= it.span.start <= it.span.end <= end for it in lint(text[:end]))
    assert lint(text) == []


def test_an_endless_macro_is_reported():
    text = "(define-syntax m (syntax-rules () ((_ x) (m (x))))) (m 1)"
    assert "macro expansion does not end" in lint(text)[0].message


@pytest.mark.slow
def test_deep_code():
    assert found("(list\n" * 3000 + "(car)" + ")" * 3000) == [("arguments", "(car)")]


def test_files_share_definitions_and_loads_are_followed(tmp_path):
    files = [("a", "(define (f) (twice (g)))"), ("b", "(define (g) (f) (h))")]
    files.append(("c", "(define-syntax twice (syntax-rules () ((_ e) (begin e e))))"))
    assert [each.span.text for each in linter.lint_together(files, ALONE)] == ["h"]
    (tmp_path / "lib.scm").write_text('(load "main") (define (f x)\n  (g x)\n(define (g x) x))')
    (tmp_path / "main.scm").write_text(text := '(load "lib") (f)')
    findings = lint(text, str(tmp_path / "main.scm"), Setting(PARTS, folders=None))
    assert [(each.kind, each.span.line) for each in findings] == [
        ("arguments", 1),
        ("parenthesis", 2),
    ]


def test_the_command(tmp_path):
    (tmp_path / "good.scm").write_text("#!/usr/bin/env schemely\n(define (g node) node)")
    (tmp_path / "bad.scm").write_bytes("(define (f node)\r\n  (lenght (g node)))".encode("utf-16"))
    good, bad = (command("lint", "good.scm", *more, cwd=tmp_path) for more in ([], ["bad.scm"]))
    assert (good.returncode, good.stdout, good.stderr) == (0, "", "")
    line = "bad.scm:2:4: lenght is not defined. Did you mean length?\n"
    assert (bad.returncode, bad.stdout) == (1, line)
    lost = command("lint", "lost.scm", "-", stdin="(|\x1b[2J|)", cwd=tmp_path)
    assert (lost.returncode, lost.stderr) == (2, "schemely lint: lost.scm does not exist.\n")
    assert lost.stdout.startswith("stdin:1:2: \\x1b;[2J is not defined.")


def test_a_rubric_may_use_the_graders_words(tmp_path):
    path = ROOT / "examples/rubric.scm"
    rubric = Rubric(PARTS, path)
    own = {"model-flatten", "random-tree"}
    assert {it.name for it in {*rubric.machine.user.bound_names()} ^ rubric_words(PARTS)} == own
    (tmp_path / "r.scm").write_text(path.read_text(encoding="utf-8").replace("(wrong", "(wrnog"))
    (line,) = command("lint", "r.scm", cwd=tmp_path).stdout.splitlines()
    assert "wrnog is not defined" in line
