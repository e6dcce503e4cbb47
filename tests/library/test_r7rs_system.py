"""R7RS-small, sections 6.10 to 6.14: control, exceptions, evaluation, ports and the system."""

import pytest
from harness import failure, printed, written

CONTROL = [
    ("(list (procedure? car) (procedure? 'car) (call/cc procedure?))", "(#t #f #t)"),
    ("(apply list 1 2 '(3 4))", "(1 2 3 4)"),
    ("(map + '(1 2 3) '(10 20))", "(11 22)"),
    ('(string-map (lambda (a b) (if (char<? a b) a b)) "dog" "cats")', '"cag"'),
    ("(vector-map * #(1 2 3) #(4 5))", "#(4 10)"),
    ("(let ((n 0)) (for-each (lambda (a b) (set! n (+ (* n 10) a b))) '(1 2) '(3 4)) n)", "46"),
    ('(let ((l (list))) (string-for-each (lambda (c) (set! l (cons c l))) "a") l)', "(#\\a)"),
    ("(let ((n 0)) (vector-for-each (lambda (x) (set! n (- x n))) #(1 5)) n)", "4"),
    ("(+ 1 (call-with-current-continuation (lambda (k) (* 10 (k 2)))))", "3"),
    ("(call-with-values (lambda () (call/cc (lambda (k) (k 1 2)))) list)", "(1 2)"),
    ("(call-with-values values list)", "()"),
    (
        """(let ((log '()) (again #f))
             (define (note x) (lambda () (set! log (cons x log))))
             (dynamic-wind (note 'in) (lambda () (call/cc (lambda (k) (set! again k)))) (note 'out))
             (if (< (length log) 4) (again #f) (reverse log)))""",
        "(in out in out)",
    ),
]

EXCEPTIONS = [
    ("(with-exception-handler list (lambda () (cons 1 (raise-continuable 2))))", "(1 2)"),
    (
        "(with-exception-handler - (lambda () (+ (raise-continuable 1) (raise-continuable 2))))",
        "-3",
    ),
    ("(call/cc (lambda (k) (with-exception-handler k (lambda () (raise 'Up)))))", "Up"),
    (
        "(guard (e (#t e)) (with-exception-handler (lambda (e) (raise 2)) (lambda () (raise 1))))",
        "2",
    ),
    (
        "(guard (e (#t (error-object? e))) (with-exception-handler list (lambda () (raise 1))))",
        "#t",
    ),
    ('(guard (e (#t (error-object-message e))) (error "No move:" 1 2))', '"No move:"'),
    ('(guard (e (#t (error-object-irritants e))) (error "No move:" 1 2))', "(1 2)"),
    ("(map error-object? (list 1 'a car))", "(#f #f #f)"),
    (
        '(guard (e (#t (list (read-error? e) (file-error? e)))) (read (open-input-string ")")))',
        "(#t #f)",
    ),
    ('(guard (e (#t (list (read-error? e) (file-error? e)))) (open-input-file "none"))', "(#f #t)"),
    ('(guard (e ((file-error? e) 1)) (delete-file "none"))', "1"),
    (
        """(let ((p (make-parameter 'outside)))
             (with-exception-handler (lambda (e) (p))
               (lambda () (parameterize ((p 'inside)) (raise-continuable 0)))))""",
        "inside",
    ),
]

EVALUATION = [
    ("(eval '(* 6 7) (environment '(scheme base)))", "42"),
    ("((eval '(lambda (f) (f 1 2)) (null-environment 5)) +)", "3"),
    ("(eval '(expt 2 3) (scheme-report-environment 5))", "8"),
    ("(eval '(define Made 1) (interaction-environment)) Made", "1"),
    (
        "(define (f n) (if (= n 0) 'done (eval `(f ,(- n 1)) (interaction-environment)))) (f 50)",
        "done",
    ),
]

PORTS = [
    ("(map input-port? (list (current-input-port) (open-output-string) 1))", "(#t #f #f)"),
    ("(map output-port? (list (current-error-port) (open-output-bytevector)))", "(#t #t)"),
    ("(map binary-port? (list (open-input-bytevector #u8()) (open-output-string)))", "(#t #f)"),
    ("(map textual-port? (list (open-input-bytevector #u8()) (open-output-string)))", "(#f #t)"),
    (
        '(define p (open-input-string "a")) (close-input-port p) (input-port-open? p)',
        "#f",
    ),
    ("(define p (open-output-string)) (call-with-port p list) (output-port-open? p)", "#f"),
    ("(input-port-open? (open-output-string))", "#f"),
    (
        "(let-values ((all (call-with-port (open-output-string) (lambda (p) (values 1 2))))) all)",
        "(1 2)",
    ),
    ('(read (open-input-string "#;a (B . #(1))"))', "(B . #(1))"),
    ('(define p (open-input-string "ab")) (peek-char p) (read-char p) (read-char p)', "#\\b"),
    ('(define p (open-input-string "a\\nb")) (read-line p) (read-line p)', '"b"'),
    ('(define p (open-input-string "a\\r\\nb")) (read-line p)', '"a"'),
    ('(read-string 9 (open-input-string "abc"))', '"abc"'),
    (
        '(map (lambda (f) (eof-object? (f (open-input-string "")))) (list read read-line))',
        "(#t #t)",
    ),
    ("(list (eof-object? (eof-object)) (eof-object? (read)))", "(#t #t)"),
    (
        '(list (char-ready? (open-input-string "")) (u8-ready? (open-input-bytevector #u8(1))))',
        "(#t #t)",
    ),
    (
        "(define p (open-input-bytevector #u8(1 2))) (peek-u8 p) (read-u8 p) (read-bytevector 5 p)",
        "#u8(2)",
    ),
    ("(eof-object? (read-bytevector 1 (open-input-bytevector #u8())))", "#t"),
    (
        """(define b (make-bytevector 4 0))
           (define n (read-bytevector! b (open-input-bytevector #u8(7 8 9)) 1 3))
           (list n b)""",
        "(2 #u8(0 7 8 0))",
    ),
    (
        """(define p (open-output-bytevector))
           (write-u8 9 p) (write-bytevector #u8(1 2 3 4) p 1 3) (flush-output-port p)
           (get-output-bytevector p)""",
        "#u8(9 2 3)",
    ),
    (
        """(with-output-to-file "t" (lambda () (write '(a "λ"))))
           (with-input-from-file "t" read)""",
        '(a "λ")',
    ),
    (
        """(call-with-port (open-binary-output-file "b") (lambda (p) (write-u8 255 p)))
           (call-with-port (open-binary-input-file "b") read-u8)""",
        "255",
    ),
]

SYSTEM = [
    (
        """(call-with-output-file "f.scm" (lambda (p) (write '(define V 4) p))) (load "f.scm") V""",
        "4",
    ),
    ('(close-port (open-output-file "f")) (file-exists? "f")', "#t"),
    ('(close-port (open-output-file "f")) (delete-file "f") (file-exists? "f")', "#f"),
    ("(map string? (command-line))", "(#t)"),
    (
        '(list (get-environment-variable "COLOUR") (get-environment-variable "NO SUCH"))',
        '("red" #f)',
    ),
    ('(assoc "COLOUR" (get-environment-variables))', '("COLOUR" . "red")'),
    ("(list (inexact? (current-second)) (> (current-second) 1e9))", "(#t #t)"),
    ("(map exact-integer? (list (current-jiffy) (jiffies-per-second)))", "(#t #t)"),
    ("(map (lambda (name) (pair? (memq name (features)))) '(r7rs ratios none))", "(#t #t #f)"),
]


@pytest.mark.parametrize(("text", "value"), CONTROL + EXCEPTIONS + EVALUATION + PORTS + SYSTEM)
def test_value(text, value, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLOUR", "red")
    assert written(text, "r7rs", folders=None) == value


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ('(write \'(Up |a b| "s" #\\c))', '(Up |a b| "s" #\\c)'),
        ('(display \'(Up |a b| "s" #\\c))', "(Up a b s c)"),
        (
            "(let ((x (list 1))) (write (list x x)) (write-shared (list x x)))",
            "((1) (1))(#0=(1) #0#)",
        ),
        ("(let ((x (list 1))) (write-simple (list x x)))", "((1) (1))"),
        ("(let ((x (list 1))) (set-cdr! x x) (write x) (display x))", "#0=(1 . #0#)" * 2),
        ('(write-string "abcd" (current-output-port) 1 3) (write-char #\\!) (newline)', "bc!\n"),
    ],
)
def test_output(text, output):
    assert printed(text, "r7rs") == output


@pytest.mark.parametrize(
    "text",
    [
        '(define p (open-input-string "a")) (close-port p) (read-char p)',
        "(define p (open-output-string)) (close-output-port p) (write 1 p)",
    ],
)
def test_a_closed_port_is_an_error(text):
    assert "is not in the correct range" in failure(text, "r7rs")
