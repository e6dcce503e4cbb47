"""The built-in rubric, on right answers in many styles and on each kind of fault."""

from pathlib import Path

import pytest
from harness import written

from schemely.classroom.grade.marking import Marker
from schemely.classroom.sandbox.submissions import Submission
from schemely.data.source import Source

SUBMISSIONS = Path(__file__).parent.with_name("submissions")


def changed(text, *edits):
    """The text, with each odd edit replaced by the one after it."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


MINIMAX = """
(define (minimax start gc end?)
  (define (search node max?)
    (if (end? (car node))
        (list (if max? -1 1) node)
        (let loop ((kids (gc (car node))) (best #f))
          (if (null? kids)
              best
              (let ((r (search (list (car kids) node) (not max?))))
                (loop (cdr kids)
                      (if (or (not best) ((if max? > <) (car r) (car best))) r best)))))))
  (search (list start '()) #t))"""

MEMOISED = """
(define (minimax start gc end?)
  (define table (make-equal-hash-table))
  (define (wins? state)
    (hash-table-ref table state
      (lambda ()
        (let ((answer (and (not (end? state)) (any (lambda (s) (not (wins? s))) (gc state)))))
          (hash-table-set! table state answer)
          answer))))
  (let walk ((node (list start '())))
    (if (end? (car node))
        (list (if (wins? start) 1 -1) node)
        (let ((kids (gc (car node))))
          (walk (list (or (find (lambda (s) (not (wins? s))) kids) (last kids)) node))))))"""

SOFT = """
(define (ab-minimax start gc end? score depth)
  (define (search node depth max? alpha beta)
    (if (or (= depth 0) (end? (car node)))
        (list (score (car node)) node)
        (let loop ((kids (gc (car node))) (best #f) (alpha alpha) (beta beta))
          (if (or (null? kids) (>= alpha beta))
              best
              (let* ((r (search (list (car kids) node) (- depth 1) (not max?) alpha beta))
                     (v (car r))
                     (best (if (or (not best) ((if max? > <) v (car best))) r best)))
                (if max?
                    (loop (cdr kids) best (max alpha v) beta)
                    (loop (cdr kids) best alpha (min beta v))))))))
  (search (list start '()) depth #t -1000000 1000000))"""

ESCAPING = """
(define (ab-minimax start gc end? score depth)
  (let search ((node (list start '())) (depth depth) (sign 1) (alpha -1e9) (beta 1e9))
    (if (or (end? (car node)) (< depth 1))
        (list (* sign (score (car node))) node)
        (call/cc
         (lambda (return)
           (let ((line #f))
             (for-each (lambda (kid)
                         (let ((r (search (list kid node) (- depth 1) (- sign) (- beta) (- alpha))))
                           (when (> (- (car r)) alpha)
                             (set! alpha (- (car r)))
                             (set! line (cadr r)))
                           (if (>= alpha beta) (return (list beta line)))))
                       (gc (car node)))
             (list alpha line)))))))"""

COIN_END = "(define (coin-end? s) (= (last s) (length s)))"
COIN_GC = """
(define (coin-gc state)
  (let next ((before '()) (after state) (wall 0))
    (if (null? after)
        '()
        (append (map (lambda (box) (append before (cons box (cdr after))))
                     (iota (- (car after) wall 1) (+ wall 1)))
                (next (append before (list (car after))) (cdr after) (car after))))))"""


def wrapped(text, name, body):
    """A procedure whose `body` may call the one in the text, as `inner`, on its `arguments`."""
    return changed(text, f"({name} ", "(inner ") + f"(define ({name} . arguments) {body})"


KIDS = "(kids (gc (car node)))"
BACKWARDS = KIDS, "(kids (reverse (gc (car node))))"
SHUFFLED = KIDS, "(kids (sort (gc (car node)) (lambda (a b) (= (random 2) 0))))"
CUT = "(>= alpha beta)"
SEARCH = "(apply inner arguments)"

RIGHT = {
    "minimax": {
        "last tie wins": changed(MINIMAX, "> <", ">= <="),
        "children backwards": changed(MINIMAX, *BACKWARDS),
        "stops at a win": changed(
            MINIMAX, "(null? kids)", "(or (null? kids) (and best (= (car best) (if max? 1 -1))))"
        ),
        "memoised": MEMOISED,
        "inexact value": changed(MINIMAX, "-1 1", "-1. 1."),
        "wrecks the list of children": changed(MINIMAX, KIDS, "(kids (reverse! (gc (car node))))"),
        "built-in names redefined": MINIMAX
        + "(define (nim-gc s) '()) (define (coin-end? s) #t) (define (equal? a b) #f)"
        + "(define (filter . x) 0) (define (cadr x) 0) (define report-states? 'many)",
        "re-enters a continuation": wrapped(
            MINIMAX,
            "minimax",
            f"(let* ((n 0) (k (call/cc values)) (r {SEARCH})) (set! n (+ n 1)) (if k (k #f) r))",
        ),
    },
    "ab-minimax": {
        "fail-soft": SOFT,
        "cuts at >": changed(SOFT, CUT, "(> alpha beta)"),
        "last tie wins, and cuts at >": changed(SOFT, "> <", ">= <=", CUT, "(> alpha beta)"),
        "children backwards": changed(SOFT, *BACKWARDS),
        "children shuffled": changed(SOFT, *SHUFFLED),
        "children sorted by value": changed(
            SOFT,
            KIDS,
            "(kids (sort (gc (car node)) (lambda (a b) ((if max? > <) (score a) (score b)))))",
        ),
        "infinite window": changed(SOFT, "-1000000 1000000", "-inf.0 +inf.0"),
        "1000 for infinity": changed(SOFT, "-1000000 1000000", "-1000 1000"),
        "fail-hard with call/cc": ESCAPING,
        "iterative deepening": changed(
            SOFT,
            "(search (list start '()) depth #t -1000000 1000000)",
            "(last (map (lambda (d) (search (list start '()) d #t -1e6 1e6)) (iota (+ depth 1))))",
        ),
    },
    "coin-end?": {
        "last box": COIN_END,
        "any true value": "(define (coin-end? s) (memv (length s) (last-pair s)))",
        "by way of coin-gc": COIN_GC + "(define (coin-end? s) (null? (coin-gc s)))",
        "by way of a wrong coin-gc": "(define (coin-gc s) '())"
        "(define (coin-end? s) (null? (coin-gc s)))",
    },
    "coin-gc": {
        "longest move first": COIN_GC,
        "asks a wrong coin-end?": "(define (coin-end? s) (= (car s) 1))"
        + wrapped(COIN_GC, "coin-gc", f"(if (apply coin-end? arguments) '() {SEARCH})"),
    },
}

# Each fault, with the points that are left and words from the first report.
WRONG = {
    "minimax": {
        "wrong side's value": (changed(MINIMAX, "-1 1", "1 -1"), 6, "the winner is reversed"),
        "MIN maximises": (changed(MINIMAX, "> <", "> >"), 6, "MIN maximises"),
        "a state for a node": (
            wrapped(MINIMAX, "minimax", f"(let ((r {SEARCH})) (list (car r) (caadr r)))"),
            8,
            "must be a node",
        ),
        "a state for a parent": (
            changed(MINIMAX, "(list (car kids) node)", "(list (car kids) (car node))"),
            8,
            "must be a node",
        ),
        "the first move for the last": (
            changed(MINIMAX, " r best)", " (list (car r) (list (car kids) node)) best)"),
            8,
            "stops too early",
        ),
        "a path that is not optimal": (
            changed(MINIMAX, " r best)", " (if best (list (car r) (cadr best)) r) best)"),
            14,
            "which is worth",
        ),
        "a path with two blunders": (
            changed(
                wrapped(MINIMAX, "minimax", "(apply any-line arguments)"),
                "(define (minimax",
                """(define (any-line start gc end?)
                     (let ((value (car (inner start gc end?))))
                       (let walk ((node (list start '())) (lost -1))
                         (if (end? (car node))
                             (and (= lost value) (list value node))
                             (any (lambda (s) (walk (list s node) (- lost))) (gc (car node)))))))
                   (define (minimax""",
            ),
            14,
            "moves to (3), which is worth -1",
        ),
        "value alone": (wrapped(MINIMAX, "minimax", f"(car {SEARCH})"), 8, "two elements"),
        "plays only Nim": (changed(MINIMAX, "(gc (", "(nim-gc (", "(end? (", "(nim-end? ("), 0, ""),
        "hard-coded": (
            "(define (minimax s g e) '(-1 ((0 0 0) ((0 0 1) ((0 1 1) ((2 3 2) ()))))))",
            0,
            "never called the get-children",
        ),
        "missing": ("(define (mini-max s g e) 0)", 0, "does not define minimax"),
        "not a procedure": ("(define minimax 5)", 0, "not applicable"),
        "loops through our procedures": (
            "(define (minimax s gc end?) (gc s) (minimax s gc end?))",
            0,
            "Step limit",
        ),
        "recurses without end": ("(define (minimax . a) (list (minimax)))", 0, "recursion depth"),
        "hands a node to game-end?": (changed(MINIMAX, "(end? (car node))", "(end? node)"), 0, ""),
        "keeps its table between games": (
            "(define table (make-equal-hash-table))"
            + changed(MEMOISED, "(define table (make-equal-hash-table))", ""),
            6,
            "kept from one call to the next",
        ),
        "circular node": (
            "(define (minimax s g e) (let ((n (list s 0))) (set-car! (cdr n) n) (list -1 n)))",
            0,
            "#0=((1) #0#)",
        ),
        "huge result": (
            "(define (minimax s g e) (do ((i 0 (+ i 1)) (x 0 (list x x))) ((= i 99) x)))",
            0,
            "too large to show",
        ),
        "borrows the built-in": (
            "(define (minimax s g e) ((eval 'minimax system-global-environment) s g e))",
            0,
            "Unbound variable: minimax",
        ),
    },
    "ab-minimax": {
        "no cut-off": (changed(SOFT, CUT, "#f"), 10, "nothing is ever cut off"),
        "last tie wins": (changed(SOFT, "> <", ">= <="), 16, "a tie takes a cut branch"),
        "no bound at the root": (
            changed(SOFT, "(max alpha v)", "(if (null? (cadr node)) alpha (max alpha v))"),
            16,
            "the root never raises alpha",
        ),
        "no cut-off for MAX": (
            changed(SOFT, CUT, f"(and best (not max?) {CUT})"),
            13,
            "MAX never cuts off",
        ),
        "no cut-off for MIN": (
            changed(SOFT, CUT, f"(and best max? {CUT})"),
            13,
            "MIN never cuts off",
        ),
        "cuts too soon": (changed(SOFT, CUT, "(>= (+ alpha 1) beta)"), 12, "value"),
        "bounds negated": (
            changed(SOFT, "(not max?) alpha beta", "(not max?) (- beta) (- alpha)"),
            10,
            "nothing is ever cut off",
        ),
        "bounds kept in globals": (
            "(define alpha 0) (define beta 0)"
            + changed(
                SOFT,
                "max? alpha beta)",
                "max?)",
                " (alpha alpha) (beta beta)",
                "",
                "(not max?) alpha beta",
                "(not max?)",
                "(loop (cdr kids) best (max alpha v) beta)",
                "(begin (set! alpha (max alpha v)) (loop (cdr kids) best))",
                "(loop (cdr kids) best alpha (min beta v))",
                "(begin (set! beta (min beta v)) (loop (cdr kids) best))",
                "(search (list start '()) depth #t -1000000 1000000)",
                "(set! alpha -1e6) (set! beta 1e6) (search (list start '()) depth #t)",
            ),
            None,
            "",
        ),
        "bounds not swapped": (
            changed(ESCAPING, "(- beta) (- alpha)", "(- alpha) (- beta)"),
            None,
            "",
        ),
        "one ply too deep": (changed(SOFT, "(= depth 0)", "(< depth 0)"), 10, "one move too far"),
        "one ply too shallow": (
            changed(SOFT, "(= depth 0)", "(<= depth 1)"),
            10,
            "one move too soon",
        ),
        "ignores game-end?": (changed(SOFT, "(end? (car node))", "#f"), 10, "not the correct type"),
        "the mover's value": (
            changed(
                SOFT, "(list (score (car node))", "(list (* (if max? 1 -1) (score (car node)))"
            ),
            None,
            "wrong sign when MIN is to move",
        ),
        "100 for infinity": (changed(ESCAPING, "1e9", "100"), 17, "100 stands for infinity"),
        "a bound's line": (
            changed(ESCAPING, "(> (- (car", "(>= (- (car"),
            14,
            "must be a node",
        ),
        "a constant": ("(define (ab-minimax s g e f d) (list 0 (list s '())))", 0, "value"),
        "three arguments": (changed(MINIMAX, "(minimax", "(ab-minimax"), 0, "exactly 3 arguments"),
    },
    "coin-end?": {
        "never": ("(define (coin-end? s) #f)", 0, "expected: #t"),
        "() for false": ("(define (coin-end? s) (if (= (last s) (length s)) #t '()))", 0, "()"),
        "only adjacent": (
            "(define (coin-end? s) (equal? s (iota (length s) (car s))))",
            0,
            "There is still a move, to (1 3 4)",
        ),
        "a table": (
            "(define (coin-end? s) (member s (map (lambda (n) (iota n 1)) (iota 9))))",
            16,
            "expected: #t",
        ),
        "exits": ("(define (coin-end? s) (exit 0))", 0, "called exit"),
        "prints without end": (
            "(define (coin-end? s) (display (make-string 100000 #\\a)) (coin-end? s))",
            0,
            "Output limit",
        ),
        "catches its own errors and loops": (
            "(define (coin-end? s) (guard (e (#t #t)) (let loop () (loop))))",
            0,
            "Step limit",
        ),
    },
    "coin-gc": {
        "one box at a time": (
            changed(
                COIN_GC, "(- (car after) wall 1) (+ wall 1)", "(min 1 (- (car after) wall 1))"
            ).replace("(cons box", "(cons (- (car after) 1)"),
            0,
            "is missing. The coin in box",
        ),
        "each child twice": (
            wrapped(COIN_GC, "coin-gc", f"(append {SEARCH} {SEARCH})"),
            0,
            "there twice",
        ),
        "coins in reverse": (
            wrapped(COIN_GC, "coin-gc", f"(map reverse {SEARCH})"),
            0,
            "increasing order",
        ),
        "onto the next coin": (
            changed(COIN_GC, "wall 1) (+ wall 1)", "(max wall 1)) (max wall 1)"),
            0,
            "Two coins are in one box",
        ),
        "#f for no moves": (
            wrapped(COIN_GC, "coin-gc", f"(and (pair? {SEARCH}) {SEARCH})"),
            17,
            "not a list of states. This is only a corner case: a game that is over.",
        ),
        "changes its argument": (
            wrapped(COIN_GC, "coin-gc", f"(let ((r {SEARCH})) (set-car! (car arguments) 1) r)"),
            0,
            "changed its argument",
        ),
        "collects in a global": (
            "(define all '())"
            + wrapped(COIN_GC, "coin-gc", f"(set! all (append {SEARCH} all)) all"),
            0,
            "kept from the earlier",
        ),
    },
}


def each(table):
    """The searches take the longest, so most are left to the slow tests."""
    slow = {"minimax": [pytest.mark.slow], "ab-minimax": [pytest.mark.slow]}
    return [
        pytest.param(
            problem, entry, id=f"{problem}: {title}", marks=slow.get(problem, ()) if at % 4 else ()
        )
        for problem, entries in table.items()
        for at, (title, entry) in enumerate(entries.items())
    ]


def marks(rubric, problem, text):
    return Marker(rubric, rubric.problems[problem], Submission([Source("hw.scm", text)])).mark()


@pytest.mark.slow
@pytest.mark.parametrize(("problem", "text"), each(RIGHT))
def test_right_answers_get_full_points(rubric, problem, text):
    checks = marks(rubric, problem, text)
    assert [check.failure for check in checks if check.failure] == []
    assert sum(check.points for check in checks) == 20


@pytest.mark.slow
@pytest.mark.parametrize(("problem", "fault"), each(WRONG))
def test_faults_lose_points_and_say_why(rubric, problem, fault):
    text, points, words = fault
    checks = marks(rubric, problem, text)
    total = sum(check.points for check in checks)
    assert total < 20 and points in (None, total), total
    failure = next(check.failure for check in checks if check.failure)
    report = "\n".join(failure.lines())
    assert words in report
    if failure.actual.startswith("(") and "random" not in text:
        assert written(f"{text}\n{report}", "handout", solutions=True) == failure.actual


def test_one_problem_leaves_nothing_behind_for_another(rubric):
    text = COIN_GC.replace("(let next", "(set! ready #t) (let next") + (
        "(define ready #f) (define (coin-end? s) (and ready (= (last s) (length s))))"
    )
    submission = Submission([Source("hw.scm", text)])
    points = [
        sum(check.points for check in Marker(rubric, rubric.problems[name], submission).mark())
        for name in ("coin-gc", "coin-end?")
    ]
    assert points == [20, 0]


def test_the_smallest_failing_call_is_the_one_reported(rubric):
    checks = marks(rubric, "coin-gc", (SUBMISSIONS / "s08.scm").read_text())
    assert checks[1].failure.lines() == [
        "(coin-gc '(2 3))",
        "; expected: ((1 3))",
        "; got:      ((1 3) (1 2))",
        "; (1 2) is not one legal move away. The coin in box 3 has passed another.",
    ]


@pytest.mark.parametrize(
    ("leftover", "note"),
    [
        ("(car '())", "hw.scm:1: The object ()"),
        ("(let loop () (loop))", "hw.scm:1: Step limit"),
        ("(define forever (let loop () (loop)))", "hw.scm:1: Step limit"),
        ("(exit 3)", "Ignored a call of exit"),
        ('(load "a4code")', 'Skipped (load "a4code")'),
        ('(open-output-file "out.txt")', "no access to the file"),
        ("(define (unfinished x) (+ x 1)", "never closed"),
        ('(display "unfinished)', "never closed"),
        ("(list #<junk> 1)", "hw.scm:1:"),
        ("(define (f) 1))) (read) (play-nim '(1 2)) (car 0)", "The object 0"),
    ],
)
def test_a_leftover_costs_nothing(rubric, leftover, note):
    submission = Submission([Source("hw.scm", f"{leftover}\n{COIN_END}")])
    checks = Marker(rubric, rubric.problems["coin-end?"], submission).mark()
    assert sum(check.points for check in checks) == 20
    assert note in "\n".join(submission.notes)
