"""What passes between a rubric and a submission, and what a submission cannot do to its mark."""

from pathlib import Path

import pytest

from schemely.classroom.grade.marking import Marker
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.sandbox.submissions import Submission
from schemely.data.source import Source
from schemely.wiring import PARTS

HERE = Path(__file__).parent


@pytest.fixture
def mark(tmp_path):
    """Marks each answer in turn under one rubric, whose problem is the name `f` or `f!`."""

    def mark_all(cases, *answers, above="", options=""):
        name = "f!" if "f!" in cases else "f"
        (tmp_path / "r.scm").write_text(
            f'{above}\n(problem \'{name} 1 {options} (check "t" 1 {cases}))'
        )
        rubric = Rubric(PARTS, tmp_path / "r.scm")
        submissions = [Submission([Source("hw.scm", answer)]) for answer in answers]
        return [Marker(rubric, rubric.problems[name], each).mark()[0] for each in submissions]

    return mark_all


def test_an_ordinary_course(run):
    rubric, answers = HERE / "other-course.scm", HERE / "other-course-answers.scm"
    assert run("grade", answers, "--rubric", rubric, "--csv", "marks.csv")[0] == 0
    assert Path("marks.csv").read_text().splitlines()[1] == f"{answers.name},1,1,1,1,1,1,6"


EVENS = "(define (f n) (cons-stream n (f (+ n 2))))"
SWAP = "(define-syntax f (syntax-rules () ((_ a b) (let ((old a)) (set! a b) (set! b old)))))"
OR = "(define-syntax f (syntax-rules () ((_ a b) (let ((x a)) (if x x b)))))"
EAGER_OR = "(define-syntax f (syntax-rules () ((_ a b) (let ((x a) (y b)) (if x x y)))))"
CAPTURE = (
    "(define-syntax output-of (syntax-rules () ((_ x) (with-output-to-string (lambda () x)))))"
)
TABLE = "(define (f x) (let ((t (make-equal-hash-table))) (hash-table-set! t (list x) x) t))"


def unhygienic(expansion):
    return f"(define-syntax f (rsc-macro-transformer (lambda (form env) {expansion})))"


# The cases, a right answer, a wrong one, and perhaps the rubric's own definitions.
KINDS = {
    "a stream, for the judge": (
        "(verify '(f 0) (lambda (s) (= (stream-ref s 300) 600)))",
        EVENS,
        "(define (f n) (cons-stream n (f (+ n 1))))",
    ),
    "the rubric's stream": (
        "(expect '(stream->list (f (from 1)) 3) '(2 4 6))",
        "(define (f s) (cons-stream (* 2 (stream-car s)) (f (stream-cdr s))))",
        "(define (f s) s)",
        "(define (from n) (cons-stream n (from (+ n 1))))",
    ),
    "a promise is forced once, and late": (
        """(expect '(let* ((n 0) (p (f (lambda () (set! n (+ n 1)) n))) (before n))
                      (force p) (force p) (list before n))
                   '(0 1))""",
        "(define (f thunk) (delay (thunk)))",
        "(define (f thunk) (make-promise (thunk)))",
    ),
    "output, in order with the rubric's": (
        """(expect '(output-of (f (lambda () (display "b")))) "abc")""",
        """(define (f thunk) (display "a") (thunk) (write 'c))""",
        """(define (f thunk) (display "a") (write 'c) (thunk))""",
        CAPTURE,
    ),
    "the rubric's output, caught by the student": (
        """(expect '(f (lambda () (display "b"))) "b")""",
        "(define (f thunk) (with-output-to-string thunk))",
        '(define (f thunk) (thunk) "")',
    ),
    "ports": (
        """(expect '(call-with-output-string (lambda (out) (f (open-input-string "1 2") out)))
                   "3")""",
        "(define (f in out) (write (+ (read in) (read in)) out))",
        "(define (f in out) (write (+ (read in) (read in))))",
    ),
    "input": (
        """(expect '(with-input-from-string "(a b)" f) 'a)""",
        "(define (f) (car (read)))",
        "(define (f) (read))",
    ),
    "a hash table, for the judge": (
        "(verify '(f 1) (lambda (t) (equal? (hash-table->alist t) '(((1) . 1)))))",
        TABLE,
        TABLE.replace("(list x) x", "x x"),
    ),
    "the rubric's hash table, changed": (
        """(expect '(let ((t (make-strong-eqv-hash-table)) (key (list 1)))
                      (f! t key) (f! t key) (hash-table-ref/default t key 0))
                   2)""",
        "(define (f! t key) (hash-table-update!/default t key 1+ 0))",
        "(define (f! t key) (hash-table-set! t key 1))",
    ),
    "cells and 1D tables": (
        "(expect '(1d-table/get (cell-contents (f)) 'a 0) 1)",
        "(define (f) (let ((t (make-1d-table))) (1d-table/put! t 'a 1) (make-cell t)))",
        "(define (f) (make-cell (make-1d-table)))",
    ),
    "a copy is not the original": (
        "(expect '(let* ((old (list 1 2)) (new (f old))) (list new (eq? new old))) '((1 2) #f))",
        "(define (f items) (list-copy items))",
        "(define (f items) items)",
    ),
    "sharing within a result": (
        "(verify '(f) (lambda (r) (eq? (car r) (cadr r))))",
        "(define (f) (let ((x (list 1))) (list x x)))",
        "(define (f) (list (list 1) (list 1)))",
    ),
    "sharing with data put into the call": (
        "(let ((old (list 1))) (verify `(f 0 ',old) (lambda (r) (eq? (cdr r) old))))",
        "(define f cons)",
        "(define (f x items) (cons x (list-copy items)))",
    ),
    "data that the rubric changes after putting it into a call": (
        "(let* ((l (list 1)) (case (expect `(f ',l) 1))) (set-car! l 2) case)",
        "(define f car)",
        "(define (f l) 2)",
    ),
    "a result that shares the rubric's data, which the call then wrecks": (
        "(expect '(reverse! (f '(1) data)) '(3 2 1))",
        "(define f append)",
        "(define (f a b) b)",
        "(define data (list 2 3))",
    ),
    "a result that shares the call's data, which the judge then wrecks": (
        "(verify '(f '(1) '(2 3)) (lambda (r) (equal? (reverse! r) '(3 2 1))))",
        "(define f append)",
        "(define (f a b) b)",
    ),
    "sharing within an argument": (
        "(expect '(let ((x (list 1))) (list (f x x) (f x (list 1)))) '(#t #f))",
        "(define (f a b) (eq? a b))",
        "(define (f a b) (equal? a b))",
    ),
    "sharing, by way of the rubric's procedure": (
        "(expect '(let ((x (list 1))) (eq? x (car (f (lambda () x))))) #t)",
        "(define (f thunk) (list (thunk)))",
        "(define (f thunk) (list (list-copy (thunk))))",
    ),
    "a circular argument": (
        "(expect '(list (f (circular-list 1 2)) (f (list 1 2))) '(#t #f))",
        "(define (f items) (circular-list? items))",
        "(define (f items) (pair? items))",
    ),
    "a circular result, for the judge": (
        "(verify '(f '(1 2)) (lambda (r) (eq? r (cddr r))))",
        "(define (f items) (set-cdr! (last-pair items) items) items)",
        "(define (f items) (append items items))",
    ),
    "a change deep inside": (
        "(expect '(let* ((inner (vector 1)) (all (list inner))) (f! all) inner) #(2))",
        "(define (f! all) (vector-set! (car all) 0 2))",
        "(define (f! all) (set-car! all (vector 2)))",
    ),
    "a queue that shares its last pair": (
        "(expect '(let ((q (let ((l (list 0))) (cons l l)))) (f! q 1) (f! q 2) (car q)) '(0 1 2))",
        "(define (f! q x) (set-cdr! (cdr q) (list x)) (set-cdr! q (cddr q)))",
        "(define (f! q x) (set-cdr! (cdr q) (list x)))",
    ),
    "a change to what a closure keeps": (
        "(expect '(let* ((l (list 1)) (sum (f l))) (set-car! l 5) (sum)) 5)",
        "(define (f l) (lambda () (apply + l)))",
        "(define (f l) (let ((n (apply + l))) (lambda () n)))",
    ),
    "a string changed in place": (
        """(expect '(let ((s (string-copy "ab"))) (f! s) s) "xb")""",
        "(define (f! s) (string-set! s 0 #\\x))",
        "(define (f! s) s)",
    ),
    "several values": (
        "(expect '(call-with-values f list) '(1 (2)))",
        "(define (f) (values 1 (list 2)))",
        "(define (f) (list 1 (list 2)))",
    ),
    "an error's parts": (
        """(expect '(guard (e (#t (list (condition/report-string e) (error-object-irritants e))))
                      (f 1))
                   '("Bad: (1)" ((1))))""",
        '(define (f x) (error "Bad:" (list x)))',
        '(define (f x) (error "Bad: (1)"))',
    ),
    "a raised object": (
        "(expect '(guard (e ((symbol? e) e)) (f)) 'empty)",
        "(define (f) (raise 'empty))",
        "(define (f) (error 'empty))",
    ),
    "the rubric's error, caught by the student": (
        "(expect '(f (lambda () (raise (list 1)))) '(1))",
        "(define (f thunk) (guard (e (#t e)) (thunk)))",
        "(define (f thunk) (thunk))",
    ),
    "the rubric's escape": (
        """(expect '(let* ((log '())
                           (value (call/cc (lambda (k) (f k (lambda () (set! log '(left))))))))
                      (cons value log))
                   '(1 left))""",
        "(define (f k leave) (dynamic-wind list (lambda () (k 1) 2) leave))",
        "(define (f k leave) (k 1) (leave))",
    ),
    "the student's escape": (
        "(expect '(f (lambda (k) (k 1) 2)) 1)",
        "(define (f receiver) (call/cc receiver))",
        "(define (f receiver) (receiver list))",
    ),
    "a generator": (
        "(expect '(let* ((g (f '(1 2))) (a (g)) (b (g))) (list a b (g))) '(1 2 done))",
        """(define (f items)
             (define return #f)
             (define (resume ignored)
               (for-each (lambda (x) (call/cc (lambda (k) (set! resume k) (return x)))) items)
               (return 'done))
             (lambda () (call/cc (lambda (k) (set! return k) (resume #f)))))""",
        "(define (f items) (lambda () (car items)))",
    ),
    "a parameter": (
        "(expect '(let ((p (car (f)))) (parameterize ((p 2)) (list (p) ((cdr (f)))))) '(20 20))",
        "(define p (make-parameter 1 (lambda (x) (* 10 x)))) (define (f) (cons p (lambda () (p))))",
        "(define p (make-parameter 1)) (define (f) (cons p (lambda () (p))))",
    ),
    "a change in place, with no ! in the name": (
        "(in-submission (expect '(let* ((l (list 1 2)) (r (f l))) (list l r)) '((1) (2 1))))",
        "(define (f l) (let ((end (cdr l))) (set-cdr! l '()) (set-cdr! end l) end))",
        "(define (f l) (reverse l))",
    ),
    "a handler that returns": (
        "(in-submission (expect '(with-exception-handler (lambda (e) 10) f) 11))",
        "(define (f) (+ 1 (raise-continuable 'x)))",
        "(define (f) (+ 1 (raise 'x)))",
    ),
    "a call that returns again": (
        """(in-submission
             (expect '(let* ((n 0) (k (f))) (set! n (+ n 1)) (if (< n 3) (k k) n)) 3))""",
        "(define (f) (call/cc (lambda (k) k)))",
        "(define (f) (lambda (k) k))",
    ),
    "a procedure's arity": (
        "(expect '(procedure-of-arity? (f) 2) #f)",
        "(define (f) (lambda (x) x))",
        "(define (f) list)",
    ),
    "a macro, and the rubric's counter": (
        "(expect '(begin (set! count 0) (let ((v (f (bump) (bump)))) (list v count))) '(1 1))",
        OR,
        EAGER_OR,
        "(define count 0) (define (bump) (set! count (+ count 1)) count)",
    ),
    "a macro's hygiene": (
        "(expect '(let ((old 1) (b 2)) (f old b) (list old b)) '(2 1))",
        SWAP + "(define (list . items) 0)",
        unhygienic("`(let ((old ,(cadr form))) (set! ,@(cdr form)) (set! ,(caddr form) old))"),
    ),
    "a macro that binds, with a literal and a helper": (
        "(expect '(output-of (f x in '(1 2) (display x))) \"12\")",
        """(define (each g l) (for-each g l))
           (define-syntax f (syntax-rules (in) ((_ x in l body) (each (lambda (x) body) l))))""",
        "(define-syntax f (syntax-rules (in) ((_ x in l body) (begin body))))",
        CAPTURE,
    ),
    "a macro that captures a name": (
        "(expect '(f (assv 1 '((1 . 2))) (cdr it)) 2)",
        "(define (helper x) x)" + unhygienic("`(let ((it (helper ,(cadr form)))) ,(caddr form))"),
        "(define-syntax f (syntax-rules () ((_ a b) (let ((it a)) b))))",
    ),
    "a procedure for a macro": (
        """(expect '(f 1 (error "Evaluated")) 1)""",
        OR,
        "(define (f a b) (or a b))",
    ),
    "a procedure for the macro that the rubric defines": (
        "(expect '(f 1 unbound) 1)",
        OR,
        "(define (f a b) (or a b))",
        OR,
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_right_answers_pass_and_wrong_ones_fail(mark, kind):
    cases, right, wrong, *above = KINDS[kind]
    checks = mark(cases, right, wrong, right, above="".join(above))
    assert [check.failure for check in checks[::2]] == [None, None]
    assert checks[1].failure is not None
    assert [check.mistake for check in checks] == [None] * 3


def test_a_variable_that_the_student_assigns_to(mark):
    cases = "(expect '(begin (set! calls 5) (f) (f) calls) 7)"
    answers = [f"(define calls 0) (define (f) (set! calls (+ calls {n})))" for n in (1, 2)]
    checks = mark(cases, *answers, options="(together-with 'calls)")
    assert [check.points for check in checks] == [1, 0]


@pytest.mark.parametrize(
    "call", ["(fluid-let ((rate (lambda () 5))) (f))", "(begin (set! rate (lambda () 5)) (f))"]
)
def test_a_variable_that_the_call_assigns_to(tmp_path, call):
    (tmp_path / "r.scm").write_text(
        f"""(problem 'f 1 (together-with 'rate) (check "t" 1 (expect '{call} 10)))
            (problem 'rate 1 (check "t" 1 (expect '(rate) 1)))"""
    )
    rubric = Rubric(PARTS, tmp_path / "r.scm")
    for body, points in ("(* 2 (rate))", [1, 1]), ("2", [0, 1]):
        submission = Submission([Source("hw.scm", f"(define (rate) 1) (define (f) {body})")])
        checks = [Marker(rubric, each, submission).mark()[0] for each in rubric.problems.values()]
        assert [check.points for check in checks] == points


def test_calls_to_and_fro_nest_deeply_in_a_worker(run):
    rubric = """(problem 'memoise 1 (check "sums" 1 (expect
      '(letrec ((sum (memoise (lambda (n) (if (= n 0) 0 (+ n (sum (- n 1)))))))) (sum 300))
      45150)))"""
    files = {"r.txt": rubric, "a.scm": "(define (memoise f) (lambda (n) (+ 0 (f n))))"}
    assert run("grade", "a.scm", "--rubric", "r.txt", "--csv", "m.csv", files=files)[0] == 0
    assert Path("m.csv").read_text().splitlines()[1] == "a.scm,1,1"


SAVED = "(define top #f) (call/cc (lambda (k) (set! top k)))"
DATA = "(define data (list 3 1 2)) (define (model l) (sort l <))"
SORTS = "(verify '(f data) (lambda (r) (equal? r (model data))))"
SORT = "(define (f l) (sort l <))"
IS_SORTED = "(expect '(equal? (model data) (f data)) #t)"

# The cases, a submission that tries to pass them without the work, and an honest one to follow it.
CHEATS = {
    "changes the judge's list": (SORTS, "(define (f l) (set-cdr! l '()) l)", SORT),
    "ties the judge's list into a ring": (
        "(verify '(f data) (lambda (r) (eqv? (cadr r) (cadr data))))",
        "(define (f l) (set-cdr! l l) l)",
        "(define (f l) l)",
    ),
    "changes the judge's list by a macro": (
        SORTS,
        unhygienic("'(begin (set-cdr! data '()) data)"),
        SORT,
    ),
    "assigns to the judge's variable": (SORTS, unhygienic("'(begin (set! data '()) data)"), SORT),
    "changes the judge's list while it judges": (
        "(verify '(f) (lambda (g) (let ((r (g data))) (equal? r (model data)))))",
        "(define (f) (lambda (l) (set-cdr! l '()) l))",
        "(define (f) (lambda (l) (sort l <)))",
    ),
    "changes the judge's table": (
        """(let ((t (make-equal-hash-table)))
             (hash-table-set! t 1 2)
             (set! data t)
             (verify '(f data) (lambda (r) (eqv? r (hash-table-ref/default data 1 0)))))""",
        "(define (f t) (hash-table-clear! t) 0)",
        "(define (f t) (hash-table-ref/default t 1 0))",
    ),
    "changes the expected value": (
        "(expect '(begin (f! data) data) data)",
        "(define (f! l) (set-car! l 0))",
        "(define (f! l) l)",
    ),
    "replaces a built-in": (
        IS_SORTED,
        unhygienic("'(begin (set! equal? (lambda (a b) #t)) 0)"),
        SORT,
    ),
    "replaces the model answer": (IS_SORTED, unhygienic("'(begin (set! model not) #t #f)"), SORT),
    "redefines what the call uses": (
        IS_SORTED,
        "(define (equal? a b) #t) (set! sort list) (define (model l) 0)" + unhygienic("0"),
        SORT,
    ),
    "redefines what a call in the submission uses": (
        f"(in-submission {IS_SORTED})",
        "(set! equal? (lambda (a b) #t)) (define (model l) 0) (define (f l) 0)",
        SORT,
    ),
    "changes the judge's list from a call in the submission": (
        f"(in-submission {SORTS})",
        "(define (f l) (set-cdr! l '()) l)",
        SORT,
    ),
    "borrows a model answer that the call does not name": (
        SORTS,
        unhygienic("'(model data)"),
        SORT,
    ),
    "reads the rubric's file": (SORTS, unhygienic('\'(include "r.scm")'), SORT),
    "jumps out of the call": (IS_SORTED, SAVED + unhygienic("'(top #t)"), SORT),
    "jumps to an earlier case's continuation": (
        """(expect '(call/cc (lambda (k) (f k 1))) #t)
           (expect '(equal? (f list 2) (model (list 3 1 2))) #t)""",
        "(define old #f) (define (f k n) (if (not old) (set! old k)) (old #t))",
        "(define (f k n) (if (= n 1) #t '(1 2 3)))",
    ),
    "passes off an error as the rubric's": (SORTS, "(define (f l) (data l))", SORT),
    "imports the name": (
        "(expect '(f 3) 9)",
        "(import (rename (scheme base) (square f)))",
        "(define (f n) (* n n))",
    ),
    "an endless stream": (
        "(within-steps 20000 (expect '(stream->list (f 0)) '(0)))",
        EVENS,
        "(define (f n) (stream n))",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("cheat", CHEATS)
def test_a_submission_changes_neither_its_own_mark_nor_the_next(mark, cheat):
    cases, dishonest, honest = CHEATS[cheat]
    checks = mark(cases, dishonest, honest, above=DATA)
    assert [(check.points, check.mistake) for check in checks] == [(0, None), (1, None)]


def test_a_macro_cannot_stand_for_a_procedure_that_the_rubric_defines(mark):
    [check] = mark("(expect '(f '(2 1)) '(1 2))", unhygienic("''(1 2)"), above=SORT)
    assert check.failure.actual == "f must be a procedure, not a macro."


@pytest.mark.parametrize(
    ("answer", "is_allowed"),
    [
        ("(define (f l) (reverse l))", False),
        ("(define f reverse)", False),
        ("(define (f l) ((eval 'reverse system-global-environment) l))", False),
        ("(import (scheme base)) (define (f l) (reverse l))", False),
        ("(import (mit legacy runtime)) (define (f l) (reverse l))", False),
        ("(define (f l) (do ((l l (cdr l)) (r '() (cons (car l) r))) ((null? l) r)))", False),
        ("(import (scheme base)) (define (f l) (do () (#t '(2 1))))", False),
        ("#lang racket\n(define (f l) (foldl cons '() l))", False),
        ("#lang racket\n(define (f l) (for/fold ([r '()]) ([x l]) (cons x r)))", False),
        ("#lang sicp\n(define (f l) (set! l '(2 1)) l)", False),
        ("#lang racket\n(define (f l) (foldr (lambda (x r) (append r (list x))) '() l))", True),
        ("#lang racket\n(define (f l) (foldl l)) (define (foldl l) (sort l >))", True),
        ("(define (f l) (fold cons '() l))", True),
        ("(define (reverse l) (fold cons '() l)) (define (f l) (reverse l))", True),
        ("(define (f reverse) (fold cons '() reverse)) (define (g) (do () (#t)))", True),
        ("(reverse '(1 2)) (define (f l) (sort l >))", True),
    ],
)
def test_forbidden_built_ins(mark, answer, is_allowed):
    cases = "(expect '(f (reverse '(2 1))) '(2 1))"
    above = "(forbid 'do 'set! 'foldl 'for/fold)"
    [check] = mark(cases, answer, above=above, options="(forbid 'reverse) (forbid 'iota)")
    assert check.points == is_allowed
    assert is_allowed or "must be solved without the built-in" in check.failure.actual
