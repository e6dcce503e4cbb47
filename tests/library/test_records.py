"""`define-record-type` and `define-structure`."""

import pytest
from harness import failure, written

POINT = "(define-record-type point (make-point x y) point? (x px set-px!) (y py) (z pz set-pz!)) "

CASES = [
    (POINT + "(define p (make-point 1 2)) (set-px! p 3) (list (px p) (py p) (pz p))", "(3 2 #f)"),
    (POINT + "(map point? (list (make-point 1 2) point 1 car '#(1 2)))", "(#t #f #f #f #f)"),
    (POINT + "(map px (map make-point '(1 2) '(3 4)))", "(1 2)"),
    (POINT + "(list (point? 5) (point? 1.5) (point? 'a))", "(#f #f #f)"),
    (POINT + "(define (f) (make-point 1 2)) (eq? (f) (f))", "#f"),
    (POINT + "(do ((p 0 (make-point p p)) (n 0 (+ n 1))) ((= n 2) (py (px p))))", "0"),
    (POINT + "(define (f p) (px p)) (define (px p) 'mine) (f 1)", "mine"),
    (POINT + "(define old (make-point 1 2))" + POINT + "(point? old)", "#f"),
    (POINT + "(define (f) (py (make-point 1 2))) (f)" + POINT + "(f)", "2"),
    (POINT + "(define-record-type (spot point) spot spot? (w pw)) (define s (spot 1 2 3 4))"
     "(list (px s) (pw s) (point? s) (spot? (make-point 1 2)))", "(1 4 #t #f)"),
    ("(define-record-type pare (pare b a) #f (a kar) (b kdr)) (kar (pare 1 2))", "2"),
    ("(let () (define-record-type t (t a) t? (a ta)) (list (ta (t 1)) (t? 1)))", "(1 #f)"),
    ("(define-record-type <box> #t #t a (b get)) (list (get (make-box 1 2)) (box? 1))", "(2 #f)"),
    ("(define (new) (define-record-type t #t t?) (cons (make-t) t?))"
     "((cdr (new)) (car (new)))", "#f"),
    ("(define-record-type |a; b| (new |{0}| class) #f (|{0}| one) (class two)) (two (new 1 2))",
     "2"),
    ("(define-syntax m (syntax-rules ()"
     "  ((_ () (f g) ...) (define-record-type t (new f ...) #f (f g) ...))"
     "  ((_ (g . r) done ...) (m r done ... (field g)))))"
     "(m (a b)) (list (a (new 1 2)) (b (new 1 2)))", "(1 2)"),
    ("(define-structure (s (constructor new (a #!optional b))) a (b (+ a 1)) (c 'c))"
     "(list (s-b (new 1)) (s-b (new 1 5)) (s-c (new 1)))", "(2 5 c)"),
    ("(define-structure (s (constructor new (a . b))) a b) (s-b (new 1 2 3))", "(2 3)"),
    ("(define-structure (s keyword-constructor) (a (list 1)) b)"
     "(list (s-b (make-s 'b 2)) (eq? (s-a (make-s)) (s-a (make-s))))", "(2 #f)"),
    ("(define-structure (s copier) a) (define x (make-s 1)) (set-s-a! (copy-s x) 2) (s-a x)", "1"),
    ("(define-structure (s (type list) (initial-offset 2)) a) (make-s 1)", "(#f #f 1)"),
    ("(define-structure (s (type vector) (named 'tag)) a)"
     "(list (vector->list (make-s 1)) (s? (make-s 1)) (s? '#()) (s-a (make-s 1)))",
     "((tag 1) #t #f 1)"),
    ("(define-structure (s (type list) named) a) (list (s? '(1 2)) (make-s 1))", "(#f #[s 12])"),
    ("(define-structure (s (print-procedure (lambda (s port) (write 'hi port)))) a) (make-s 1)",
     "hi"),
    ("(define (f) (define-structure s list) (s-list (make-s 1))) (f)", "1"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_value(text, expected):
    assert written(text) == expected


def not_a_point(datum, caller):
    caller = f"#[compound-procedure 12 {caller}]"
    return f"The object {datum}, passed as an argument to {caller}, is not the correct type."


MISTAKES = [
    (POINT + "(px 5)", not_a_point(5, "px")),
    (POINT + "(set-px! 5 1)", not_a_point(5, "set-px!")),
    (POINT + "(map px '(a))", not_a_point("a", "px")),
    (POINT + "(set-px! car 1)", "is not the correct type."),
    (POINT + "(make-point 1)", "called with 1 argument; it requires exactly 2 arguments."),
    ("(define-record-type r (new z) #f (x rx))",
     "No slot named z in records of type #[record-type 12 r]."),
    ("(define-record-type r #f #f (x a) (x b))",
     "The object (x x), passed as an argument to make-record-type, is not the correct type."),
    ("(define-record-type r)", "Ill-formed syntax: (define-record-type r)"),
    ("(define-record-type r 1 r?)", "Ill-formed syntax: (define-record-type r 1 r?)"),
    ("(define-structure s a) (s-a 5)",
     "The object 5, passed as the first argument to %record-ref, is not the correct type."),
    ("(define-structure (s odd) a)", "Ill-formed structure option: odd"),
    ("(define-structure s a a)", "Structure slots must not have duplicate names: a a"),
    ("(define-structure s (a 1 odd 2))", "Unrecognized structure slot option: (odd 2)"),
    ("(define-structure (s (constructor new (b))) a)", "Not a defined structure slot: b"),
    ("(define-structure (s keyword-constructor) a) (make-s 'a 1 'a 2)", "Duplicate keyword: a"),
    ("(define-structure 5)", "Structure name must be a symbol: 5"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "message"), MISTAKES)
def test_mistake(text, message):
    assert failure(text).endswith(message)
