"""R7RS sections 4.2.5 (delayed evaluation) and 6.4 (pairs and lists)."""

import pytest
from harness import failure, written

DELAYED_EVALUATION = [
    ("(force (delay (* 6 7)))", "42"),
    ("(promise? (delay (car '())))", "#t"),
    ("(map promise? (list 1 (lambda () 1) (make-promise 1) (delay-force 1)))", "(#f #f #t #t)"),
    ("(force (make-promise 'Ready))", "Ready"),
    ("(let ((p (delay 1))) (eq? p (make-promise p)))", "#t"),
    ("(force 'plain)", "plain"),
    ("(promise? (force (delay (delay 1))))", "#t"),
    ("(let* ((n 0) (p (delay (begin (set! n (+ n 1)) n)))) (force p) (force p) n)", "1"),
    # A promise that forces itself keeps the first value to be returned.
    (
        """(define inner? #f)
           (define p (delay (if inner? 'inner (begin (set! inner? #t) (force p) 'outer))))
           (force p)""",
        "inner",
    ),
    (
        """(define runs 0)
           (define base (delay (begin (set! runs (+ runs 1)) 'done)))
           (define middle (delay-force base))
           (define top (delay-force middle))
           (let* ((a (force top)) (b (force middle)) (c (force base))) (list a b c runs))""",
        "(done done done 1)",
    ),
    (
        """(define (countdown n) (if (= n 0) (delay 'zero) (delay-force (countdown (- n 1)))))
           (force (countdown 500))""",
        "zero",
    ),
    (
        """(define depth (make-parameter 1))
           (define p (delay (depth)))
           (list (parameterize ((depth 2)) (force p)) (parameterize ((depth 2)) (depth)))""",
        "(2 2)",
    ),
    (
        """(define tries 0)
           (define p (delay (begin (set! tries (+ tries 1)) (if (= tries 1) (raise 'no) tries))))
           (guard (e (#t (force p))) (force p))""",
        "2",
    ),
]

PAIRS_AND_LISTS = [
    ("(map pair? '((x . y) (x) () #(x)))", "(#t #t #f #f)"),
    ("(list (cons 'x '()) (cons '(x) '(y)) (cons 1 2))", "((x) ((x) y) (1 . 2))"),
    ("(list (car '((1) 2)) (cdr '((1) 2)) (cdr '(1 . 2)))", "((1) (2) 2)"),
    ("(let ((p (cons 1 2))) (set-car! p 'A) (set-cdr! p '(B)) p)", "(A B)"),
    ("(map (lambda (f) (f '((1 . 2) 3 . 4))) (list caar cdar cadr cddr))", "(1 2 3 4)"),
    ("(list (caddr '(1 2 3)) (cddddr '(1 2 3 4 5)) (caadar '((0 (7)))))", "(3 (5) 7)"),
    ("(map null? '(() (()) #f))", "(#t #f #f)"),
    ("(map list? '(() (1) (1 . 2) 3 #0=(1 . #0#)))", "(#t #t #f #f #f)"),
    ("(list (make-list 3 'x) (make-list 0 'x) (length (make-list 2)))", "((x x x) () 2)"),
    ("(map length '(() (1) ((1 2) 3)))", "(0 1 2)"),
    ("(list (append) (append 1) (append '() 2) (append '(1) '(2) 3))", "(() 1 2 (1 2 . 3))"),
    ("(let ((end (list 2))) (eq? end (cdr (append '(1) end))))", "#t"),
    ("(reverse '(1 (2 3) 4))", "(4 (2 3) 1)"),
    ("(list (list-tail '(1 2 3) 1) (list-tail '(1) 1))", "((2 3) ())"),
    ("(list (list-ref '(x y z) 2) (list-ref '#0=(x y . #0#) 5))", "(z y)"),
    ("(let ((l (list 1 2 3))) (list-set! l 1 'two) l)", "(1 two 3)"),
    ("(list (memq 'y '(x y z)) (memq (list 1) '((1))) (memv 1.5 '(1 1.5)))", "((y z) #f (1.5))"),
    ("""(list (member '(1) '(0 (1))) (member "Y" '("x" "y") string-ci=?))""", '(((1)) ("y"))'),
    ("(list (assq 'y '((x 1) (y 2))) (assq 'z '()) (assv 2 '((1) (2))))", "((y 2) #f (2))"),
    ("(list (assoc '(k) '(((k) . 1))) (assoc 2.0 '((1) (2)) =))", "(((k) . 1) (2))"),
    ("(let* ((l (list 1 2)) (c (list-copy l))) (set-car! c 0) (list l c))", "((1 2) (0 2))"),
    ("(map list-copy '(() (1 2 . 3) 4))", "(() (1 2 . 3) 4)"),
    ("(let ((l (list (list 1)))) (eq? (car l) (car (list-copy l))))", "#t"),
]


@pytest.mark.parametrize(("text", "expected"), DELAYED_EVALUATION + PAIRS_AND_LISTS)
def test_value(text, expected):
    assert written(text, "r7rs") == expected


@pytest.mark.parametrize(
    "text", ["(car '())", "(length '(1 . 2))", "(list-ref '(1) 1)", "(list-set! (list 1) 1 0)"]
)
def test_error(text):
    assert "is not the correct type" in failure(text, "r7rs")
