"""Symbols, characters, strings, vectors, bytevectors and cells."""

import pytest
from harness import failure, written

VALUES = [
    ("(list (symbol 'a 1 \"b\") (boolean/or #f 2) (symbol<? 'a 'b 'c))", "(a1b #t #t)"),
    ('(list (name->char "U+41") (char->digit #\\A 16) (char-upcase #\\ß))', "(#\\A 10 #\\ß)"),
    ('(char-set->list (char-set-difference (char-set "abc") (char-set #\\b)))', "(#\\a #\\c)"),
    ('(char-in-set? #\\a (char-set-union (char-set-invert (char-set "ab")) (char-set 97)))', "#t"),
    (
        '(list (string-search-backward "ab" "babab" 2 5) (string-search-all "aa" "aaa"))',
        "(3 (0 1))",
    ),
    ('(string-trim "12a3" char-set:alphabetic)', '"a"'),
    ('((string-splitter \'delimiter char-numeric?) "a1b22c")', '("a" "b" "c")'),
    ('(burst-string ",a,,b," #\\, #f)', '("" "a" "" "b" "")'),
    ('((string-joiner \'prefix "<" \'suffix ">" \'infix ",") "a" "b")', '"<a>,<b>"'),
    (
        "(let ((b (string-builder))) (b \"ab\") (b 'reset!) (b #\\c) (list (b) (b 'count)))",
        '("c" 1)',
    ),
    (
        '(list (string-find-first-index char=? "abc" "xbc") (string-any char-numeric? "a"))',
        "(1 #f)",
    ),
    ("(let ((v (vector 1 2 3 4))) (subvector-move-left! v 0 3 v 1) v)", "#(1 1 1 1)"),
    ("(list (vector-binary-search #(1 3 5) > - -3) (vector-binary-search #(1) < + 2))", "(3 #f)"),
    (
        "(let ((c (make-cell 1))) (set-cell-contents! c 2) (list (cell? c) (cell-contents c)))",
        "(#t 2)",
    ),
    # What only earlier releases of MIT Scheme allow.
    ('(list (string-index "abcb" #\\b 2) (string-count "banana" #\\a))', "(3 3)"),
    ('(list (string-reverse "abc") (string-capitalize "hi YOU"))', '("cba" "Hi you")'),
    ('(list (string-trim "12a3" char-alphabetic?) (digit->char 11 10))', '("a" #f)'),
    ("(list (vector-count odd? #(1 2 3)) (vector-last #(1 2)) (bit-xor 5 1))", "(2 2 4)"),
    ("(vector-binary-search #(1 3 5) 5 -)", "5"),
    (
        """(define again #f)
           (define results '())
           (define (element i) (call/cc (lambda (k) (set! again k) i)))
           (let ((v (make-initialized-vector 2 element)))
             (set! results (cons v results))
             (if (null? (cdr results)) (again 'new) results))""",
        "(#(0 new) #(0 1))",
    ),
]

# The report's sections 6.1, 6.3 and 6.5 to 6.9.
REPORT = [
    ("(list (eqv? 0. -0.) (eqv? 1/2 (/ 2 4)) (equal? #u8(1) (bytevector 1)))", "(#f #t #t)"),
    ("(list (boolean=? #f #f #f) (boolean=? #t #t #f) (boolean? 0))", "(#t #f #f)"),
    ("(list (symbol->string 'Nim) (symbol=? 'a 'a 'A))", '("Nim" #f)'),
    ("(list (digit-value #\\x664) (char-foldcase #\\Σ) (char-ci<? #\\a #\\B #\\c))", "(4 #\\σ #t)"),
    ('(list (string-downcase "ΟΔΟΣ") (string-ci=? "Maße" "MASSE"))', '("οδος" #t)'),
    ('(let ((s (string-copy "abcde"))) (string-copy! s 1 s 0 3) s)', '"aabce"'),
    ("(let ((s (make-string 4 #\\-))) (string-fill! s #\\x 1 3) s)", '"-xx-"'),
    ('(string-map (lambda (a b) (if (char<? a b) a b)) "adc" "bb")', '"ab"'),
    ('(list (string->vector "abc" 1) (vector->string #(#\\a #\\b) 0 1))', '(#(#\\b #\\c) "a")'),
    ("(let ((v (vector 1 2 3 4))) (vector-copy! v 1 v 0 3) v)", "#(1 1 2 3)"),
    ("(let ((b (bytevector 1 2 3 4))) (bytevector-copy! b 0 b 2) b)", "#u8(3 4 3 4)"),
    ('(list (string->utf8 "aλ" 1) (utf8->string #u8(97 206 187) 1))', '(#u8(206 187) "λ")'),
]

ERRORS = [
    ('(string-ref "a" -1)', "-1, passed as an argument to string-ref, is not the correct type."),
    ('(string-head "a" 2)', "2, passed as an argument to substring, is not in the correct range."),
    ('(string<? "a" 1)', "1, passed as an argument to string->nfc, is not the correct type."),
    ('(string-map char->integer "a")', "Unsupported argument: 97"),
    ("(vector-copy #(1) -1)", "-1, passed as an argument to vector-copy, is not a vector index."),
    ("(vector->list #(1) 0 2)", "third argument to subvector->list, is not in the correct range."),
    ("(bytevector 256)", "third argument to bytevector-u8-set!, is not in the correct range."),
    ("(utf8->string #u8(255))", "Ill-formed UTF-8 sequence: #u8(255)"),
    ('(re-string-match "[a" "a")', "Premature end of regular expression"),
]

MATCHES = [
    (r"\\(a\\|b\\)+c", "xaabc", "aabc"),
    ("(a)|b", "b (a)|b", "(a)|b"),
    ("*a", "a*a", "*a"),
    ("[]a-]+", "x]-a", "]-a"),
    ("a+?", "aaa", "a"),
    (r"\\<b.", "abc bd", "bd"),
    (r"\\(a\\)\\1", "a aa", "aa"),
    ("a^$", "a^", "a^"),
]


@pytest.mark.parametrize(("text", "expected"), VALUES)
def test_value(text, expected):
    assert written(text) == expected


@pytest.mark.parametrize(("text", "expected"), REPORT)
def test_report(text, expected):
    assert written(text, "r7rs") == expected


@pytest.mark.parametrize(("text", "ending"), ERRORS)
def test_error(text, ending):
    assert failure(text).endswith(ending)


@pytest.mark.parametrize(("pattern", "string", "found"), MATCHES)
def test_regular_expression(pattern, string, found):
    text = f'(re-match-extract "{string}" (re-string-search-forward "{pattern}" "{string}") 0)'
    assert written(text) == f'"{found}"'
