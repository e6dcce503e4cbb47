"""The cheap shapes of promises, strings and lists in the making cannot be told from plain ones."""

import pytest
from harness import failure, written

from schemely.compiler.options import OPTIMISATIONS, Options

SETTINGS = [Options(), Options(countdown=1), Options(OPTIMISATIONS - {"lifting", "primitives"})]

AGAIN = """
(define again #f)
(define results '())
(define (pause x) (if (= x 2) (call/cc (lambda (k) (set! again k) #t)) #t))
(define (twice make)
  (let ((result (make)))
    (set! results (cons result results))
    (if (null? (cdr results)) (again #f) (reverse results))))
"""

CHANGING = """
(define items (list 1 1 1))
(define (change first . others) (set-car! (cdr items) 5) first)
"""

SMALL = ["(define (f x) (car x)) (map f '(1))", "(define (f x) x) (for-each f '(1) '(2))"]

PROGRAMS = {
    CHANGING + "(map change items items items)": "(1 5 1)",
    CHANGING + "(map change items items items items)": "(1 5 1)",
    CHANGING + "(filter-map change items items)": "(1 5 1)",
    CHANGING + "(count (lambda (a b) (= 5 (change a))) items items)": "1",
    CHANGING + "(fold-left (lambda (sum a b) (+ sum (change a))) 0 items items)": "7",
    "(map (lambda (n) (list-ref (iota 200) n)) '(0 63 64 65 128 199))": "(0 63 64 65 128 199)",
    "(map (lambda (n) (list-ref (circular-list 0 1 2) (expt 10 n))) '(2 30))": "(1 1)",
    "(define (f a b c) (delay (list a b c))) (force (f 1 2 3))": "(1 2 3)",
    "(define (f a) (let ((p (delay a))) (set! a 2) p)) (force (f 1))": "2",
    """(define (f a) (delay (car a))) (define p (f '(1 2))) (force (f '(0)))
       (define car cdr) (force p)""": "(2)",
    "(map force (let loop ((i 0)) (if (= i 3) '() (cons (delay i) (loop (+ i 1))))))": "(0 1 2)",
    """(define (f n) (letrec ((p (delay (if (= n 0) 'inner (begin (set! n 0) (force p) 'outer)))))
                       (list (force p) (force p))))
       (f 1)""": "(inner inner)",
    """(define n 0) (define p (delay (begin (set! n (+ n 1)) n))) (define q (delay-force p))
       (define r (delay-force q))
       (let* ((a (force r)) (b (promise-forced? p))) (list a b (force p) (force q) n))""": (
        "(1 #t 1 1 1)"
    ),
    """(define s (make-string 4 #\\a)) (string-set! s 1 #\\b)
       (let* ((a (string-ref s 1)) (b (substring s 0 2)) (c (equal? s "abaa")))
         (string-copy! s 2 "xy")
         (list a b c (string-length s) (string=? s "abxy") s))""": '(#\\b "ab" #t 4 #t "abxy")',
    AGAIN + "(twice (lambda () (filter pause '(1 2))))": "((1 2) (1))",
    AGAIN + "(twice (lambda () (filter (lambda (x) (not (pause x))) '(1 2 3))))": "(() (2))",
    AGAIN + "(twice (lambda () (map (lambda (x) (pause x)) '(1 2 3))))": "((#t #t #t) (#t #f #t))",
    AGAIN + "(twice (lambda () (map (lambda (x y) (and (pause x) y)) '(1 2) '(3 4))))": (
        "((3 4) (3 #f))"
    ),
    "(define (f l) (map car l)) (f '((1))) (define car cdr) (f '((1 2)))": "((2))",
    "(define (f l) (map car l)) (f '()) (define (map p l) (eq? p car)) (f '())": "#t",
    """(define (twice n) (* 2 n)) (define (f l) (map twice l)) (f '(1))
       (define (twice n) n) (f '(1))""": "(1)",
    """(define (twice n) (* 2 n)) (define (f l) (map twice l)) (f '(1))
       (set! twice -) (f '(1))""": "(-1)",
    """(define (head p) (if (pair? p) (car p) missing))
       (define (mend e) (eval '(define (head p) 0) user-initial-environment) (use-value 2))
       (bind-condition-handler '() mend (lambda () (map head '((1) 2 (3)))))""": "(1 2 3)",
    "(list (map - '(5 6) '(1)) (map list '(1) '(2) '(3)) (map + '(1) '(2) '(3) '(4)))": (
        "((4) ((1 2 3)) (10))"
    ),
    AGAIN + "(twice (lambda () (filter-map pause '(1 2 3))))": "((#t #t #t) (#t #t))",
    """(define t (make-strong-eqv-hash-table)) (hash-table-set! t 1 'a) (hash-table-keys t)
       (hash-table-delete! t 1) (hash-table-set! t 2 'b) (hash-table->alist t)""": "((2 . b))",
    "(list (memv 2 '(2. 2)) (assv 2 '((2. . a) (2 . b))) (equal? '((a b) c) '((a b . c) c)))": (
        "((2) (2 . b) #f)"
    ),
    "(map (lambda (n) (length (delete 0 (iota n)))) '(0 250 251 600))": "(0 249 250 599)",
    "(del-assv 1 '((1 . a) (1. . b) (2 . c) (1 . d)))": "((1. . b) (2 . c))",
    "(list (apply + '(1/2 1 1/2)) (apply + '(1/2 .25)) (max 1/2 1/3 0))": "(2 .75 1/2)",
    "(list (apply max '(1 3 2)) (apply min '(2 1 3)) (apply max '(1 2.)) (apply + (iota 2000)))": (
        "(3 1 2. 1999000)"
    ),
    "(map (lambda (l) (apply append l)) '(() (()) ((1) () (2) 3) (() 4) ((1) ())))": (
        "(() () (1 2 . 3) 4 (1))"
    ),
    "(define (f l) (apply + l)) (f '(2 3)) (define + *) (f '(2 3))": "6",
    "(list (member '(1 2) '((1. 2) (1 3) (1 2))) (delete 1 '(1 1. a 1)))": "(((1 2)) (1. a))",
    "(map (lambda (n) (length (append (iota n) (reverse (iota n))))) '(250 251 252 502 1001))": (
        "(500 502 504 1004 2002)"
    ),
}


@pytest.mark.parametrize("options", SETTINGS)
@pytest.mark.parametrize(("program", "value"), PROGRAMS.items())
def test_value(program, value, options):
    assert written(program, options=options) == value


def test_a_primitive_run_in_place_fails_as_it_would_have():
    plain = Options(OPTIMISATIONS - {"specialising"})
    for program in ("(map car '(1))", "(fold-left + 0 '(a))", "(map cons '(1))", *SMALL):
        assert failure(program) == failure(program, options=plain)


@pytest.mark.parametrize("call", ["+ '(1 a)", "+ '(1 . 2)", "max '()", "append '(1 (2))", "min 5"])
def test_an_inlined_apply_fails_as_it_would_have(call):
    plain = Options(OPTIMISATIONS - {"primitives"})
    assert failure(f"(apply {call})") == failure(f"(apply {call})", options=plain)
