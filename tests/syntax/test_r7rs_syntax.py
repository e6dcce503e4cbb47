"""R7RS, sections 3.5, 4 and 5 (but for libraries), under the `r7rs` dialect."""

import pytest
from harness import failure, printed, written

SECTIONS = {
    "4.1.1 variables": [("(define Ab 1) (define ab 2) (list Ab ab)", "(1 2)")],
    "4.1.2 literals": [
        ("(list 'a '(b . c) '#(d) #(e) #u8(1) \"f\" #\\g)",
         '(a (b . c) #(d) #(e) #u8(1) "f" #\\g)'),
        ("(car ''a)", "quote"),
        ("(let ((x '#0=(1 . #0#))) (eq? x (cdr x)))", "#t"),
    ],
    "4.1.3 calls": [("((if (odd? 1) - +) 5 2)", "3")],
    "4.1.4 procedures": [
        ("((lambda all all) 1 2)", "(1 2)"),
        ("((lambda (a . more) (list more a)) 1)", "(() 1)"),
        ("(let ((given (list 1))) (eq? given (apply (lambda all all) given)))", "#f"),
    ],
    "4.1.5 if": [("(list (if '() 1 2) (if 0 1 2) (if #f 1 2))", "(1 1 2)")],
    "4.1.6 set!": [("(define (f n) (lambda () (set! n (* n 2)) n)) (define g (f 1)) (g) (g)", "4")],
    "4.2.1 conditionals": [
        ("(list (cond (#f 1) (2)) (cond ((memv 2 '(1 2 3)) => cdr)) (cond (else 1 2)))",
         "(2 (3) 2)"),
        ("(let ((=> #f)) (cond (1 => 2)))", "2"),
        ("(list (case 2 ((1) 'a) ((2 3) => -)) (case 'z (() 1) (else => list)))", "(-2 (z))"),
        ("(case 2. ((2) 'exact) ((2.) 'inexact))", "inexact"),
        ("(list (and) (and 1 2) (and #f (car 0)) (or) (or #f 1 (car 0)))", "(#t 2 #f #f 1)"),
        ("(list (when 1 2 3) (unless #f 4 5))", "(3 5)"),
        ("(cond-expand ((and r7rs (not no-such)) 1) (else 2))", "1"),
        ("(cond-expand ((or) 1) ((library (no such)) 2) ((library (scheme cxr)) 3))", "3"),
        ("(let () (cond-expand (no-such (define x 1)) (else (define x 2))) x)", "2"),
    ],
    "4.2.2 binding": [
        ("(let ((a 1) (b 2)) (let ((a b) (b a)) (list a b)))", "(2 1)"),
        ("(let* ((a 1) (a (+ a 1)) (b a)) (list a b))", "(2 2)"),
        ("(letrec ((f (lambda (n) (if (= n 0) 'f (g (- n 1))))) (g (lambda (n) (f n)))) (f 3))",
         "f"),
        ("(letrec* ((a 1) (b (+ a 1))) b)", "2"),
        ("(let ((a 0)) (let-values (((a . r) (values 1 2)) (all (values a))) (list a r all)))",
         "(1 (2) (0))"),
        ("(let*-values (((a b) (values 1 2)) ((a b) (values b a)) (() (values))) (list a b))",
         "(2 1)"),
        ("(let ((x 1)) (let*-values () (define x 2) x) x)", "1"),
    ],
    "4.2.3 begin": [("(begin (define a 1) (begin (define b 2))) (+ (begin 0 a) b)", "3")],
    "4.2.4 iteration": [
        ("(do ((i 3 (- i 1)) (fixed 'f) (all '() (cons i all))) ((= i 0) 1 (cons fixed all)))",
         "(f 1 2 3)"),
        ("(do ((i 0 (+ i 1)) (fs '() (cons (lambda () i) fs)))"
         "    ((= i 2) (map (lambda (f) (f)) fs)))",
         "(1 0)"),
        ("(let - ((n (- 1))) n)", "-1"),
    ],
    "4.2.5 promises": [
        ("(define n 0) (define p (delay (begin (set! n (+ n 1)) n))) (force p) (force p)", "1"),
        ("(define (f n) (if (= n 0) (delay 'end) (delay-force (f (- n 1))))) (force (f 50))",
         "end"),
    ],
    "4.2.6 parameters": [
        ("(define p (make-parameter 1 -)) (list (p) (parameterize ((p 2)) (p)) (p))", "(-1 -2 -1)"),
        ("(define p (make-parameter 1)) (call/cc (lambda (k) (parameterize ((p 2)) (k 0)))) (p)",
         "1"),
        ("(parameterize () (define x 1) x)", "1"),
    ],
    "4.2.7 guard": [
        ("(guard (e ((assv 1 e) => cdr) ((assv 2 e))) (raise '((2 . b))))", "(2 . b)"),
        ("(guard (e (else (list e))) (guard (e ((string? e) 0)) (raise 1)))", "(1)"),
        ("(with-exception-handler - (lambda () (guard (e (#f 0)) (* 2 (raise-continuable 4)))))",
         "-8"),
        ("(define p (make-parameter 1)) (guard (e (#t (p))) (parameterize ((p 2)) (raise 0)))",
         "1"),
        ("(call-with-values (lambda () (guard (e (#t 0)) (define x 1) (values x 2))) list)",
         "(1 2)"),
        ("(let ((raise 0) (call/cc 0)) (guard (e (#t 'caught)) (car 0)))", "caught"),
    ],
    "4.2.8 quasiquote": [
        ("`(1 ,@'() ,@(list 2 3) . ,(+ 2 2))", "(1 2 3 . 4)"),
        ("`#(a ,@(list 1 2) (,3))", "#(a 1 2 (3))"),
        ("(equal? `(a `(b ,(c ,(+ 1 2) ,@(list 4)))) '(a `(b ,(c 3 4))))", "#t"),
        ("(equal? `(1 `(,,@(list 2 3))) '(1 `((unquote 2 3))))", "#t"),
        ("(let ((x (list 1))) (eq? x (cdr `(0 ,@x))))", "#t"),
        ("`#(a unquote b)", "#(a unquote b)"),
    ],
    "4.2.9 case-lambda": [
        ("(define f (case-lambda (() 0) ((a) (f a a)) ((a b) (* a b)) ((a . r) r)))"
         "(list (f) (f 3) (f 2 4) (f 1 2 3))", "(0 9 8 (2 3))"),
        ("((case-lambda (all 'first) ((a) 'second)) 1)", "first"),
    ],
    "4.3 macros": [
        ("(let ((x 1)) (let-syntax () (define x 2) x) x)", "1"),
        ("(define x 1) (letrec-syntax () (define x 2) x) x", "1"),
        ("(letrec-syntax ((ev (syntax-rules () ((_) #t) ((_ a . r) (od . r))))"
         "                (od (syntax-rules () ((_) #f) ((_ a . r) (ev . r))))) (ev 1 2 3))", "#f"),
    ],
    "5.3 definitions": [
        ("(define (f) (define (g) b) (define a 1) (define b (+ a 1)) (g)) (f)", "2"),
        ("(define-values (a b) (values 1 2)) (define-values (a b) (values b a)) (list a b)",
         "(2 1)"),
        ("(define-values all (values 1 2)) (define-values () (values)) all", "(1 2)"),
        ("(let () (define (f) b) (define-values (a . b) (values 1 2)) (list a (f)))", "(1 (2))"),
    ],
    "5.5 records": [
        ("(define-record-type <Cell> (Cell v) Cell? (v get put!))"
         "(let ((c (Cell 1))) (put! c 2) (list (get c) (Cell? c) (vector? c)))", "(2 #t #f)"),
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "expected"),
    [pytest.param(*case, id=section) for section, cases in SECTIONS.items() for case in cases],
)
def test_value(text, expected):
    assert written(text, "r7rs") == expected


def test_guard_leaves_to_choose_a_clause_and_goes_back_in_to_raise_again():
    text = """(guard (e (#t (display "outer")))
                (guard (e ((begin (display "test ") #f) 0))
                  (dynamic-wind (lambda () (display "in "))
                                (lambda () (raise 1))
                                (lambda () (display "out ")))))"""
    assert printed(text, "r7rs") == "in out test in out outer"


TAIL_POSITIONS = [
    "(if #t @ 0)", "(if #f 0 @)", "(cond (#f 0) (#t 0 @))", "(cond (else @))",
    "(cond (1 => (lambda (x) @)))", "(case 1 ((1) @))", "(case 1 ((2) 0) (else @))",
    "(case 1 ((1) => (lambda (x) @)))", "(and 1 @)", "(or #f @)", "(when 1 0 @)", "(unless #f 0 @)",
    "(let ((x 1)) @)", "(let again () @)", "(let* ((x 1) (y x)) @)", "(letrec ((x 1)) @)",
    "(letrec* ((x 1)) @)", "(let-values (((x y) (values 1 2))) @)",
    "(let*-values (((x) 1) (y 2)) @)", "(let-syntax () @)", "(letrec-syntax () @)", "(begin 0 @)",
    "(do () (#t 0 @))", "((lambda () (define x 1) @))", "((case-lambda ((x) 0) (() @)))",
    "(apply (lambda () @) '())", "(call/cc (lambda (k) @))",
    "(call-with-values values (lambda () @))", "(guard (e (#t @)) (raise 1))",
    "(receive x 1 @)", "(and-let* ((x 1)) @)", "(cond-expand (else @))",
]  # fmt: skip


def looping(context):
    step = context.replace("@", "(back (- n 1))")
    return f"(define (go n) (if (= n 0) 'end {step})) (define (back n) (go n)) (go 2000)"


@pytest.mark.parametrize("context", TAIL_POSITIONS)
def test_a_call_in_tail_position_takes_no_room(context):
    assert written(looping(context), "r7rs", max_depth=100) == "end"


def test_a_call_elsewhere_does():
    assert "maximum recursion depth" in failure(looping("(list @)"), "r7rs", max_depth=100)
