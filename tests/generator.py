"""Seeded random programs that always end, and print a trace of what they do."""

import random
import re

SUPPORT = """
(define out (current-output-port))
(define (note x) (write x out) (display " " out) x)
(define fuel 0)
(define (more?) (set! fuel (- fuel 1)) (> fuel 0))
(define later #f)
(define (repair thunk)
  (call/cc (lambda (k)
    (with-exception-handler (lambda (e) (note 'handler) (if (more?) (use-value 6)) (k -1)) thunk))))
(define (try thunk)
  (set! fuel 4)
  (set! later #f)
  (write (call/cc (lambda (k)
    (with-exception-handler (lambda (e) (k (if (condition? e) (condition/report-string e) e)))
                            thunk))))
  (newline))
"""

# {n} is an integer, {l} a list of integers, {b} a test, and {r} an error that a restart may turn
# into an integer. {n:x,y} also binds the integers x and y in that operand. Names in capitals are
# fresh, {var} is an integer variable in scope, and {closed} is an {r} with no local variables.
SHAPES = {
    "n": [
        "(+ {n} {n})", "(- {n} {n})", "(+ {n} {n} {n})", "(- {n} {n} {n})", "(- {n})",
        "(remainder (* {n} {n}) 97)", "(quotient {n} 3)", "(modulo {n} 7)", "(max {n} {n})",
        "(min {n} {n})", "(abs {n})", "(1+ {n})", "(length {l})", "(apply + {l})",
        "(car (cons {n} {l}))", "(cadr (cons* {n} {n} {l}))", "(note {n})", "(note {n})",
        "(exact (round (* {n} 1.5)))", "(numerator (+ 1/2 (/ {n} 3)))",
        "(if {b} {n} {n})", "(if {b} {n} {n})", "(cond ({b} {n}) ({b} {n}) (else {n}))",
        "(case (modulo {n} 4) ((0) {n}) ((1 2) {n}) (else {n}))", "(or (and {b} {n}) {n})",
        "(cond ((memv {n} {l}) => car) (else {n}))",
        "(let ((X {n}) (Y {n})) {n:X,Y})", "(let* ((X {n}) (Y {n:X})) {n:X,Y})",
        "((lambda (X Y) {n:X,Y}) {n} {n})", "((lambda (X . R) (+ (length R) {n:X})) {n} {n})",
        "(begin (set! {var} {n}) {n})", "(set! {var} {n})", "(begin (if {b} (note {n})) {n})",
        "(fluid-let (({var} {n})) {n})",
        "(let () (define X {n}) (define (F Y) {n:X,Y}) (+ (F {n:X}) (F 1)))",
        "(let () (define (F Y) (+ X {n:Y})) (define X {n}) (F {n:X}))",
        "(let () (define (F X) (if (< X 1) {n:X} (+ {n} (G (- X 1)))))"
        " (define (G Y) (if (< Y 1) {n} (F (- Y 1)))) (F 3))",
        "(let ((F (let ((X {n})) (lambda (Y) (set! X (+ X Y)) {n:X,Y})))) (- (F {n}) (F {n})))",
        "(let F ((I 0) (X {n})) (if (< I 3) (F (+ I 1) {n:X}) {n:X}))",
        "(let F ((I 0)) (if (< I 3) (+ {n} (F (+ I 1))) {n}))",
        "(let F ((I 0) (X {n})) (if (> I 2) X (let G ((J 0) (Y X))"
        " (cond ((> J 1) (F (+ I 1) Y)) ({b:Y} (G (+ J 1) {n:X,Y}))"
        " ({b} {n:Y}) (else (F (+ I 2) J))))))",
        "(do ((I 0 (+ I 1)) (X {n} {n:X})) ((= I 2) {n:X}) (note {n:X}))",
        "(let ((V (vector {n} {n}))) (vector-set! V 0 {n}) (vector-ref V (modulo {n} 2)))",
        "(fold-left (lambda (X Y) {n:X,Y}) {n} {l})", "(fold-right (lambda (X Y) {n:X,Y}) {n} {l})",
        "(let ((X 0)) (for-each (lambda (Y) (set! X {n:X,Y})) {l}) X)",
        "(call/cc (lambda (K) (+ {n} (if {b} (K {n}) {n}))))",
        "(call/cc (lambda (K) (for-each (lambda (X) (if {b:X} (K X))) {l}) {n}))",
        "(call/cc (lambda (K) (set! later K) {n}))", "(if (and later (more?)) (later {n}) {n})",
        "(dynamic-wind (lambda () (note 'in)) (lambda () {n}) (lambda () (note 'out)))",
        "(guard (E ((number? E) {n})) (+ {n} (if {b} (raise {n}) {n})))",
        "(with-exception-handler (lambda (E) 1) (lambda () (raise-continuable 'ask)))",
        "(call-with-values (lambda () (values {n} {n})) (lambda (X Y) {n:X,Y}))",
        "(repair (lambda () {r}))", "(repair (lambda () (+ {n} {r})))",
        "(eval '(repair (lambda () {closed})) (nearest-repl/environment))",
    ],
    # Whether these offer `use-value` depends on who gets the result: the program or a built-in.
    "r": [
        "(quotient 'a 3)", "(car {n})", "(+ {n} 'a)", "(vector-ref (vector 1) 'a)", "(+ 1 {r})",
        "(if {b} {r} {r})", "(let ((X {n})) {r:X})", "(begin {r} {r})", "(or #f {r})",
        "(let F ((I 0)) (if (< I 1) (F (+ I 1)) {r}))", "(let () (define (F X) {r:X}) (F 1))",
        "(car (map (lambda (X) {r:X}) '(4 5)))", "(car (map (lambda (X Y) {r:X,Y}) '(4) '(5)))",
        "(car (map 1+ '(a)))", "(length (filter (lambda (X) {r:X}) '(4 5)))",
        "(begin (for-each (lambda (X) {r:X}) '(4 5)) 0)", "(any (lambda (X) {r:X}) '(4))",
        "(every (lambda (X) {r:X}) '(4 5))", "(fold-left (lambda (X Y) {r:X,Y}) 0 '(4 5))",
        "(fold-right (lambda (X Y) {r:X,Y}) 0 '(4))",
        "(vector-ref (vector-map (lambda (X) {r:X}) (vector 4)) 0)",
    ],
    "l": [
        "(list {n} {n})", "(cons {n} {l})", "(append {l} {l})", "(reverse {l})", "`(,{n} ,@{l} 5)",
        "(if {b} {l} {l})", "(map (lambda (X) {n:X}) {l})", "(filter (lambda (X) {b:X}) {l})",
        "(map (lambda (X Y) {n:X,Y}) {l} {l})", "(sort {l} (lambda (X Y) (< (note X) Y)))",
        "(append-map (lambda (X) (list {n:X})) {l})",
        "(map (lambda (F) (F))"
        " (do ((I 0 (+ I 1)) (R '() (cons (lambda () (+ I {n})) R))) ((= I 2) R)))",
    ],
    "b": [
        "(< {n} {n})", "(= {n} {n})", "(>= {n} {n})", "(even? {n})", "(zero? {n})", "(eq? {n} {n})",
        "(eqv? {n} 2)", "(equal? {l} {l})", "(null? {l})", "(pair? {l})", "(not {b})",
        "(and {b} {b})", "(or {b} {b})", "(if {b} {b} {b})", "(member {n} {l})",
        "(any (lambda (X) {b:X}) {l})", "(every (lambda (X) {b:X}) {l})",
    ],
}  # fmt: skip

MISTAKES = [
    "(car {n})", "(cdr (list))", "(+ {n} #t)", "(- 'a {n})", "(< {n} \"s\")", "(= #f {n})",
    "(+ {n} (vector 1))", "(vector-ref (vector 1) -1)", "(vector-ref (vector 1) #f)", "missing",
    "(missing {n})", "({n} {n})", "(/ {n} 0)", "(error \"Stop:\" {n})", "(raise 'oops)",
    "(length (cons {n} 1))", "(cadr (list {n}))", "(letrec ((a (+ b 1)) (b 1)) a)",
]  # fmt: skip

REDEFINITIONS = [
    "(define (1+ x) (+ x 2))",
    "(define (abs x) (note 'abs) x)",
    "(define (cadr x) (car x))",
    "(define (reverse x) x)",
    "(define (filter keep? items) (map (lambda (x) (if (keep? x) x 0)) items))",
    "(define max max) (set! max min)",
    "(define even? even?) (set! even? odd?)",
    "(define (zero? x) #t)",
]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.serial = 0
        self.procedures = []

    def program(self):
        forms = [SUPPORT, "(define g1 1)", "(define g2 2)"]
        for index in range(12):
            name = f"p{index % 8}"
            # A redefined procedure calls only those numbered below it, so that none recurses.
            known, self.procedures = self.procedures, self.procedures[: index % 8]
            body = self.expression("n", self.random.choice([1, 1, 2, 3, 4]), ["a", "b", "g1"])
            self.procedures = known if name in known else [*known, name]
            forms.append(f"(define ({name} a b) {body})")
            if index > 5 and self.random.random() < 0.4:
                forms.append(self.random.choice(REDEFINITIONS))
            forms.append(f"(try (lambda () ({name} {index} -2)))")
            forms.append(f"(try (lambda () {self.expression('l', 3, ['g1', 'g2'])}))")
        return "\n".join(forms) + "\n"

    def expression(self, kind, depth, variables):
        choice, luck = self.random.choice, self.random.random()
        if kind == "closed":
            return self.expression("r", depth, ["g1", "g2"])
        if depth == 0:
            if kind == "r":
                return choice(["(quotient 'a 3)", "(car (map (lambda (x) (+ x 'a)) '(4)))"])
            if kind == "n":
                return choice(variables) if luck < 0.6 else str(self.random.randint(-3, 300))
            return choice(
                ["'()", "'(3 1 2)", "(list 7)"] if kind == "l" else ["#t", "#f", "(odd? g2)"]
            )
        shape = choice(SHAPES[kind])
        if kind == "n" and luck < 0.015:
            shape = choice(MISTAKES)
        elif kind == "n" and luck < 0.12 and self.procedures:
            shape = f"({choice(self.procedures[:4])} {{n}} {{n}})"
        self.serial += 1
        suffix = self.serial
        shape = "".join(f"{c.lower()}{suffix}_" if c.isupper() else c for c in shape)
        pieces = shape.replace("}", "{").split("{")
        for index in range(1, len(pieces), 2):
            wanted, _, bound = pieces[index].partition(":")
            inner = [*variables[-3:], *filter(None, bound.split(","))]
            smaller = self.random.randint(max(0, depth - 2), depth - 1)
            pieces[index] = (
                choice(variables) if wanted == "var" else self.expression(wanted, smaller, inner)
            )
        return "".join(pieces)


def under_call_tree(program):
    """The program, with each trial followed by `call-tree`, whose own lines are thrown away."""
    followed = r"(try (lambda () (parameterize ((current-output-port (open-output-string)))"
    return re.sub(r"(?m)^\(try \(lambda \(\) (.*)\)\)$", followed + r" (call-tree \1))))", program)
