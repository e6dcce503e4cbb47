"""Under `mit7`, `#f` and `()` are one object: in the built-ins, the games and the grader."""

import pytest
from harness import ROOT, command, printed, written

# The idioms of 1999: a list as a test, `#f` as a list's end, and `null?` of a failed search.
OLD_SUBMISSION = """
(define (coin-end? coins)
  (let loop ((rest coins) (box 1))
    (or (not rest) (and (= (car rest) box) (loop (cdr rest) (+ box 1))))))
(define (coin-gc coins)
  (let next ((before #f) (rest coins))
    (and rest
         (append (let slide ((box (- (car rest) 1)))
                   (and (> box (if before (car before) 0))
                        (cons (append (reverse before) (cons box (cdr rest))) (slide (- box 1)))))
                 (next (cons (car rest) before) (cdr rest))))))
(define (minimax start get-children game-end?)
  (let search ((node (list start #f)) (sign 1))
    (if (null? (game-end? (car node)))
        (let best ((children (get-children (car node))) (so-far ()))
          (if children
              (let ((result (search (list (car children) node) (- sign))))
                (best (cdr children)
                      (if (and so-far (>= (* sign (car so-far)) (* sign (car result))))
                          so-far
                          result)))
              so-far))
        (list (- sign) node))))
"""


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (
            "(list #f (eq? #f '()) (null? #f) (not '()) (boolean? '()) (list? #f))",
            "(()" + " #t" * 5 + ")",
        ),
        ("(list (if (cdr '(1)) 1 2) (null? (assq 'a '())) (or '() 3) (if () 1 2))", "(2 #t 3 2)"),
        ("(list (cons 1 (= 1 2)) (length (memq 'z '(a))) `(1 ,@#f . #f))", "((1) 0 (1))"),
        ("(map null? (map even? '(1 2)))", "(#t ())"),
        ("(append-map (lambda (x) (and (odd? x) (list x))) '(1 2 3))", "(1 3)"),
        ("(list (filter cdr '((1) (1 2))) (count cdr '((1) (1 2))))", "(((1 2)) 1)"),
        ("(sort '(3 1 2) (lambda (a b) (if (< a b) #t '())))", "(1 2 3)"),
        ("(list (case #f ((()) 1)) (case '() ((#f) 2)) (assq '() '((#f . 3))))", "(1 2 (() . 3))"),
        ('(equal? (read (open-input-string "(1 . #f)")) \'(1))', "#t"),
        ("(eval (list 'if (list 'cdr ''(1)) 1 2) system-global-environment)", "2"),
        ("(null? (call/cc (lambda (k) (k #f))))", "#t"),
        ("(guard (e ((cdr e) 'long) (else 'short)) (raise '(1)))", "short"),
        ("(define-structure spot x) (null? (spot? 1))", "#t"),
        ("(bit-string-ref (make-bit-string 1 '()) 0)", "()"),
    ],
)
def test_false_is_the_empty_list(expression, value):
    assert written(expression, "mit7") == value


@pytest.mark.parametrize(
    "expression",
    [
        "(minimax '(2 3 2) nim-gc nim-end?)",
        "(memo-minimax '(3 5 6) coin-gc coin-end?)",
        "(ab-minimax (othello-start 4) othello-gc othello-end? piece-difference 3)",
        "(play-othello random-player (create-minimax-player othello-eval 1))",
        "(sim-game sim-choose sim-random 5)",
        "(tree-pruned '((1 2) (0 3)) 'left-to-right)",
        "(explain-search minimax '(1 2) nim-gc nim-end?)",
        "(explain-search ab-minimax '((3 5) (2 9)) tree-gc tree-end? tree-eval 2)",
    ],
)
def test_the_games_go_as_in_the_default_dialect(expression):
    program = f"(define board-size 4) (write {expression})"
    assert printed(program, "mit7", seed=1) == printed(program, "handout", seed=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dialect", "is_right"), [("mit7", [True] * 3), ("handout", [False] * 3)], ids=str
)
def test_the_grader_marks_old_code_by_its_own_rules(tmp_path, dialect, is_right):
    (tmp_path / "old.scm").write_text(OLD_SUBMISSION)
    marks = tmp_path / "marks.csv"
    command("grade", tmp_path / "old.scm", "--dialect", dialect, "--csv", marks, cwd=ROOT)
    points = marks.read_text().splitlines()[1].split(",")[1:4]
    assert [each == "20" for each in points] == is_right


def test_self_check_agrees():
    assert written(OLD_SUBMISSION + "(self-check 'minimax)", "mit7") == "#t"
