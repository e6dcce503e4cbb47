"""Hygiene, patterns and templates, and macros written as procedures."""

import pytest
from harness import failure, written


def macro(rules, literals=""):
    return f"(define-syntax m (syntax-rules ({literals}) {rules})) "


def procedural(kind, body, name="m"):
    parameters = "form rename compare" if kind == "er" else "form env"
    return f"(define-syntax {name} ({kind}-macro-transformer (lambda ({parameters}) {body}))) "


PATTERNS = [
    ("(_ a ...)", "'(a ... end)", "1 2", "(1 2 end)"),
    ("(_ a ... y z)", "'(z y a ...)", "1 2 3 4", "(4 3 1 2)"),
    ("(_ a ... y z)", "'(z y a ...)", "1 2", "(2 1)"),
    ("(_ (a ... z . t))", "'((a ...) z t)", "(1 2 3 . 4)", "((1 2) 3 4)"),
    ("(_ (a ... . t))", "'((a ...) t)", "5", "(() 5)"),
    ("(_ (a b ...) ...)", "'((b ... a) ...)", "(1 2 3) (4)", "((2 3 1) (4))"),
    ("(_ (a b ...) ...)", "'(((a b) ...) ...)", "(1 2 3) (4 5)", "(((1 2) (1 3)) ((4 5)))"),
    ("(_ (a ...) (b ...))", "'((a b ...) ...)", "(1 2) (3 4 5)", "((1 3 4 5) (2 3 4 5))"),
    ("(_ (a ...) (b ...))", "'((a . b) ...)", "(1 2) (3 4)", "((1 . 3) (2 . 4))"),
    ("(_ a ...)", "'((a a ...) ...)", "1 2", "((1 1 2) (2 1 2))"),
    ("(_ k a ...)", "'((k a) ...)", "0 1 2", "((0 1) (0 2))"),
    ("(_ ((a ...) ...) ...)", "'(a ... ... ...)", "((1) (2 3)) () ((4))", "(1 2 3 4)"),
    ("(_ #(a b ...))", "'#(b ... #(a) x)", "#(1 2 3)", "#(2 3 #(1) x)"),
    ("(_ a ...)", "#(a ... x)", "1", "#(1 x)"),
    ("(_ _ b _)", "'(b _)", "1 2 3", "(2 _)"),
    ("(_ a)", "'(... (a ...))", "1", "(1 ...)"),
    ("(_ a ...)", "'((a (... ...)) ...)", "1 2", "((1 ...) (2 ...))"),
    ("(_ (a ...) t)", "'(a ... . t)", "() 2", "2"),
    ('(_ 1 "two" #\\3 #t () a)', "a", '1 "two" #\\3 #t () 6', "6"),
    ("(anything . rest)", "'(anything rest)", "1", "(anything (1))"),
    ("(_ a)", "`(x ,a ,@(list a) #(y ,a))", "(+ 1 2)", "(x 3 3 #(y 3))"),
]


@pytest.mark.parametrize(("pattern", "template", "operands", "expected"), PATTERNS)
def test_patterns_and_templates(pattern, template, operands, expected):
    assert written(macro(f"({pattern} {template})") + f"(m {operands})") == expected


HYGIENE = [
    (macro("((_ a) (let ((x 1)) (+ x a)))") + "(let ((x 10)) (m x))", "11"),
    (macro("((_ a) (if a 1 2))") + "(let ((if list)) (m #f))", "2"),
    (macro("((_ a) (cond (a 1) (else 2)))") + "(let ((else #f)) (m #f))", "2"),
    (macro("((_ a) (case a ((x) 1) (else 2)))") + "(m 'x)", "1"),
    (macro("((_ e) (let loop ((i 0)) (if (< i 2) (loop (+ i 1)) e)))") + "(define i 7) (m i)", "7"),
    (macro("((_ in) 'word) ((_ x) 'other)", "in") + "(list (m in) (let ((in 1)) (m in)))",
     "(word other)"),
    (macro("((_ a ...) 'literal) ((_ a b) 'other)", "...") + "(list (m 1 ...) (m 1 2))",
     "(literal other)"),
    (macro("((m _) 'literal) ((m a) 'other)", "_") + "(list (m _) (m 1))", "(literal other)"),
    (macro("((_ (v ...)) ((lambda (v ...) (list v ...)) 1 2)) ((_ v x . r) (m (t . v) . r))")
     + "(m () a b)", "(1 2)"),
    (macro("((_ get v) (begin (define hidden v) (define (get) hidden)))")
     + "(let ((hidden 0)) (m a 1) (m b 2) (list (a) (b) hidden))", "(1 2 0)"),
    (macro("((_ get) (begin (define (get) (later)) (define (later) 3)))") + "(m f) (f)", "3"),
    (macro("((_ name) (define-syntax name (syntax-rules () ((_ x) (let ((t 1)) (list t x))))))")
     + "(m n) (let ((t 2)) (n t))", "(1 2)"),
    (macro("((_ y) (let-syntax ((n (syntax-rules () ((_ x) '(x y))))) (n 1)))") + "(m x)", "(1 x)"),
    (macro("((_ k) (let-syntax ((n (syntax-rules (k) ((_ x) 'free) ((_ y) 'bound)))) (n z)))")
     + "(m x)", "free"),
    (macro("((_) (helper))") + "(define (helper) 1) (define (f helper) (m)) (f 2)", "1"),
    (macro("((_) (set! n (+ n 1)))") + "(define n 0) (let ((n 5)) (m)) n", "1"),
    (macro("((_) 1)") + "(define (f m) (m)) (f list)", "()"),
    (macro("((_) 1)") + "(define (m . n) (if (null? n) (m 2) n)) (m)", "(2)"),
    (macro("((_) 1)") + "(let () (define (f) (m)) (define (m) 2) (f))", "2"),
    ("(let () (define (f) (m)) " + macro("((_) (g))") + "(define (g) 4) (f))", "4"),
    ("(let ((x 1)) " + macro("((_) x)") + "(let ((x 2)) (list (m) x (let ((x 3)) (list (m) x)))))",
     "(1 2 (1 3))"),
    ("(let ((... 1)) (let-syntax ((m (syntax-rules () ((_ a ...) (list ... a))))) (m 2 3)))",
     "(3 2)"),
    ("(define-syntax m (syntax-rules dots () ((_ ... a dots) '(a dots ...)))) (m 1 2 3)",
     "(2 3 1)"),
    ("(define-syntax fn lambda) ((fn (x) x) 1)", "1"),
    (macro("((_ x) (syntax-rules () ((_) x)))") + "(define-syntax n (m 5)) (n)", "5"),
    ("(define (f define) (define 1 2)) (f +)", "3"),
    ("(define (f quote) 'quote) (f procedure?)", "#t"),
    ("(define lambda 1) (define ((f a) b) (let ((c a)) (+ b c))) ((f 1) 2)", "3"),
    ("(define (cons . x) 0) (define append 0) `(1 ,@(list 2) ,3)", "(1 2 3)"),
    ("(let ((unquote 1)) `(,x))", "((unquote x))"),
    ("(let-syntax ((a (syntax-rules () ((_) 1)))) (define x (a))) x", "1"),
    ("(let () (let-syntax ((a (syntax-rules () ((_) y)))) (define (x) (a))) (define y 2) (x))",
     "2"),
    (macro("((_) 1)") + "(let-syntax ((m (syntax-rules () ((_) (+ 1 (m)))))) (m))", "2"),
    ("(let*-syntax ((a (syntax-rules () ((_) 1))) (a (syntax-rules () ((_) (- (a)))))) (a))", "-1"),
]  # fmt: skip

DEFINE_COUNTER = """(let ((name (close-syntax (cadr form) env)))
                      `(begin (define n 0) (define (,name) (set! n (+ n 1)) n)))"""

PROCEDURAL = [
    (procedural("sc", DEFINE_COUNTER) + "(m a) (a) (a)", "2"),
    (procedural("sc", DEFINE_COUNTER) + "(let ((n 9)) (m a) (m b) (a) (list (a) (b) n))",
     "(2 1 9)"),
    (procedural("sc", DEFINE_COUNTER) + "(let () (m a) (define n 9) (a) (list (a) n))", "(2 9)"),
    (procedural("sc", DEFINE_COUNTER)
     + procedural("sc", "`(m ,(close-syntax (cadr form) env))", "outer")
     + "(let () (outer a) (a) (a))", "2"),
    (procedural("sc", "`(define ,(cadr form) (list))") + "(let ((list 0)) (m a) a)", "()"),
    (procedural("sc", "(close-syntax (cadr form) env)") + "(let ((x 1)) (m (define y x)) y)", "1"),
    (macro("((_ (a b)) (list b a))")
     + procedural("sc", "`(m ,(close-syntax (cadr form) env))", "outer")
     + "(let ((x 1)) (outer (x 2)))", "(2 1)"),
    (procedural("sc", "`(quote (,(close-syntax (cadr form) env)))") + "(m (a b))", "((a b))"),
    (procedural("sc", "`(let ((it 1)) ,(make-syntactic-closure env '(it) (cadr form)))")
     + "(let ((it 2) (x 3)) (m (list it x)))", "(1 3)"),
    (procedural("sc", "(capture-syntactic-environment"
                " (lambda (here) (identifier=? env (cadr form) here 'else)))")
     + "(list (m else) (m x) (let ((else 1)) (m else)))", "(#t #f #f)"),
    (procedural("rsc", "(let ((t (make-synthetic-identifier 't)))"
                " `(let ((,t 1)) (+ ,t ,(cadr form))))") + "(let ((t 5)) (m t))", "6"),
    (procedural("er", "(eq? (rename 'a) (rename 'a))") + "(m)", "#t"),
    (procedural("er", "`(,(rename 'define) ,(rename 'x) 1)") + "(let ((x 2)) (m) x)", "2"),
    ("(let ((car 1)) " + procedural("er", "(car (cdr form))") + "(m car))", "1"),
    ("(let () " + macro("((_) 7)") + procedural("er", "(m)", "n") + "(n))", "7"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), HYGIENE + PROCEDURAL)
def test_names_keep_their_meaning(text, expected):
    assert written(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (macro("((_ a a) 1)"), "Duplicate vars in pattern: (_ a a)"),
        (macro("((_ a ... b ...) 1)"), "Only one ellipsis allowed in pattern: (_ a ... b ...)"),
        (macro("((_ (... a)) 1)"), "Misplaced ellipsis in pattern: (_ (... a))"),
        (macro("((_ a ...) (f a))"), "Mismatched ellipsis depth in template: (f a)"),
        (macro("((_ a) (f a ...))"), "Mismatched ellipsis depth in template: (f a ...)"),
        (macro("((_ a) (... a a))"), "Misplaced ellipsis in template: (... a a)"),
        (macro("(_ 1)"), "Ill-formed special form: (syntax-rules () (_ 1))"),
        (macro("((_) 1)", "1"), "Ill-formed special form: (syntax-rules (1) ((_) 1))"),
        (macro("((_ a ...) 1)") + "(m 1 . 2)", "Ill-formed special form: (m 1 . 2)"),
        (macro("((_ a) (if))") + "(m 1)", "Ill-formed syntax: (if)"),
        (
            macro("((_ (a ...) (b ...)) ((a b) ...))") + "(m (1) ())",
            "Mismatched ellipses in template: ((a b) ...)",
        ),
        ("(define-syntax m 5)", "Keyword binding value must be a keyword: 5"),
        (procedural("er", '(error "No:" (cadr form))') + "(m 1)", "No: 1"),
        (procedural("er", "1").replace("form ", "") + "(m)", "requires exactly 2 arguments."),
        ("(define-syntax m (er-macro-transformer 5)) (m)", "The object 5 is not applicable."),
    ],
)
def test_mistakes_are_named(text, message):
    assert failure(text).endswith(message)


def test_an_error_in_a_transformer_can_be_caught():
    text = "(define here (the-environment)) (guard (e (#t e)) (eval '(m) here))"
    assert written(procedural("er", "(raise 'no)") + text) == "no"
