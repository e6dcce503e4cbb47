"""The traps of compiling Scheme to Python."""

import pytest
from harness import failure, printed, written

VALUES = [
    # Python's own values and operators never show through.
    ("(define (f a b) (* a b)) (list (f 0 1.5) (f 1.5 0) (f 0. 2) (f 2/3 3/2))", "(0 0 0. 1)"),
    ("(define (f a b) (+ a b)) (f (expt 10 400) 1.)", "+inf.0"),
    ("(define (f a b) (eq? a b)) (list (f 1000 (+ 999 1)) (f 1 1.) (f 'a 'a))", "(#t #f #t)"),
    ("(define (f x) (list (eqv? x 1) (equal? 1 x))) (f 1.)", "(#f #f)"),
    ("(define (f a b) (list (quotient a b) (remainder a b) (modulo a b))) (f -7 2)", "(-3 -1 1)"),
    (
        "(list (if 0 1 2) (if '() 1 2) (not 0) (null? 5) (eq? 1.5 'a) +inf.0)",
        "(1 1 #f #f #f +inf.0)",
    ),
    ("(define (f x) (null? x)) (define (g y) (list y (f 5))) (g 1)", "(1 #f)"),
    ("(define (try class depth) (let ((floor class) (None depth)) (+ floor None))) (try 1 2)", "3"),
    ('(define |a"); import os #| 1) (list |a"); import os #| "{0}\\n\'\'\'")', "(1 \"{0}\\n'''\")"),
    # Each turn of a loop has its own variables.
    (
        """(let loop ((i 0) (fs '()))
             (if (< i 3)
                 (loop (+ i 1) (cons (lambda () (set! i (+ i 10)) i) fs))
                 (map (lambda (f) (f) (f)) fs)))""",
        "(22 21 20)",
    ),
    ("(let loop ((a 1) (b 2) (n 3)) (if (= n 0) (list a b) (loop b a (- n 1))))", "(2 1)"),
    ("(define (f) (define (get) x) (define x 1) (get)) (f)", "1"),
    ("(define (f x) (define y x) (define x 2) (list x y)) (f 1)", "(2 1)"),
    # An operand is read when its turn comes, not when the call is made.
    ("(define x 1) (define (bump!) (set! x (+ x 1)) x) (list x (bump!) x)", "(2 2 1)"),
    ("(let ((p (list 1))) (list (car p) (begin (set-car! p 2) 0) (car p)))", "(2 0 1)"),
    # Any global can be redefined at any time.
    ("(define (f x) (+ x 1)) (f 1) (define + -) (f 1)", "0"),
    ("(define (make) (lambda (p) (car p))) (define f (make)) (define car cdr) (f '(1 2))", "(2)"),
    ("(define (g x) (car x)) (define (f x) (g x)) (define (g x) 'new) (f '(1))", "new"),
    ("(define (g x) (car x)) (define (f x) (g x)) (define car cdr) (f '(1))", "()"),
    ("(define (f l) (map (lambda (x) x) l)) (f '(1)) (define (map f l) 'mine) (f '(1))", "mine"),
    (
        "(let loop ((i 0) (n 10)) (if (= i 2) (set! * +)) (if (< i 3) (loop (+ i 1) (* n 2)) n))",
        "42",
    ),
    (
        """(define (change!) (eval '(define (car p) 'changed) (the-top)))
           (define (the-top) user-initial-environment)
           (define (f p) (let ((before (car p))) (change!) (list before (car p))))
           (f '(1))""",
        "(1 changed)",
    ),
    (
        """(define (count n) (if (= n 0) 'old (count (- n 1))))
           (define old count)
           (define (count n) 'new)
           (old 5)""",
        "new",
    ),
    (
        """(define n 0)
           (define (bump!) (set! n (+ n 1)))
           (define child (extend-top-level-environment (the-environment)))
           (eval '(define (get) n) child)
           (bump!)
           (eval '(get) child)""",
        "1",
    ),
    ("(define (append . x) 0) (define (map . x) 0) `(,@(list 1) ,@(nim-gc '(1)) 2)", "(1 (0) 2)"),
    # Continuations.
    (
        """(define k #f) (define results '())
           (let ((r (map (lambda (x) (call/cc (lambda (c) (if (= x 2) (set! k c)) x))) '(1 2 3))))
             (set! results (cons r results))
             (if (< (length results) 3) (k (* 10 (length results))) results))""",
        "((1 20 3) (1 10 3) (1 2 3))",
    ),
    ("(define (f n) (if (= n 0) 0 (+ 1 (f (- n 1))))) (f 100000)", "100000"),
]


@pytest.mark.parametrize(("program", "value"), VALUES)
def test_value(program, value):
    assert written(program) == value


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("(+ x 1)", "The object #t, passed as the first argument to integer-add"),
        ("(= 0 x)", "The object #t, passed as the second argument to integer-equal?"),
        ("(* (vector 1) 2)", "The object #(1), passed as the first argument to integer-zero?"),
        ('(+ "a" "b")', 'The object "a", passed as the first argument to integer-add'),
        (
            "(vector-ref (vector 1) -1)",
            "The object -1, passed as the second argument to vector-ref",
        ),
        ("(set-car! car 1)", "The object #[compiled-procedure 12 car], passed as the first"),
        ("(list (car 1) (cdr 2))", "The object 2, passed as the first argument to cdr"),
        ("(ignore (car x))", "The object #t, passed as the first argument to car"),
        ("(choose #f (car x))", "The object #t, passed as the first argument to car"),
        ("(5 6 7)", "The object 5 is not applicable."),
        ("(remainder 5.5 2)", "The object 5.5, passed as an argument to remainder"),
    ],
)
def test_inlined_code_reports_errors(call, message):
    program = f"(define (ignore a) 1) (define (choose a b) (and a b)) (define (f x) {call}) (f #t)"
    assert failure(program).startswith(message)


def test_a_failed_line_repeats_no_effect():
    program = """(define (f x) (display "once") (+ (car x) (begin (display " only") 1)))
                 (call/cc (lambda (k) (with-exception-handler k (lambda () (f 5)))))"""
    assert printed(program) == "once only"


@pytest.mark.parametrize(
    "step",
    ["(other (- n 1))", "(apply other (list (- n 1)))", "(call/cc (lambda (k) (other (- n 1))))"],
)
def test_tail_calls_use_no_depth(step):
    program = f"(define (one n) (if (= n 0) 'done {step})) (define (other n) (one n)) (one 5000)"
    assert written(program, max_depth=50) == "done"


@pytest.mark.parametrize("limit", [50, 5000])
def test_the_depth_limit(limit):
    program = "(define (f n) (if (= n 0) 0 (+ 1 (f (- n 1))))) (f {})"
    assert written(program.format(limit - 5), max_depth=limit) == str(limit - 5)
    aborted = failure(program.format(limit + 5), max_depth=limit)
    assert aborted == "Aborting!: maximum recursion depth exceeded"
