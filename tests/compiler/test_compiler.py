"""Code that Python could not take as it stands, and what the compiler promises about memory."""

import ast
import gc
import io
import re
import weakref

import pytest
from harness import command, written

from schemely import Interpreter, SchemeError
from schemely.compiler import inline
from schemely.compiler.options import STAGES, Options
from schemely.compiler.support import SUPPORT
from schemely.data.types import Pair
from schemely.runtime import prelude

RESUMING = [Options(), Options(countdown=1)]
SAME = "(define (same x) (if (pair? x) (same (cdr x)) x))"


@pytest.mark.parametrize("options", RESUMING)
@pytest.mark.parametrize("context", ["{}", "(- (+ 1 {}) 1)"])
def test_long_cond(options, context):
    clauses = " ".join(f"((= (same x) {n}) {n * 2})" for n in range(300))
    program = f"{SAME} (define (f x) {context.format(f'(cond {clauses})')}) (list (f 0) (f 299))"
    assert written(program, options=options) == "(0 598)"


@pytest.mark.parametrize("options", RESUMING)
def test_deep_ifs(options):
    body = "(if (same x) " * 300 + "x" + " 0)" * 300
    assert written(f"{SAME} (define (f x) (+ 1 {body})) (f 4)", options=options) == "5"


@pytest.mark.parametrize("options", RESUMING)
def test_deep_loops(options):
    body = "(set! total (+ total (same 1)))"
    for level in range(45):
        body = f"(do ((i 0 (+ i 1))) ((= i {2 if level % 15 == 0 else 1})) {body})"
    assert written(f"{SAME} (let ((total 0)) {body} total)", options=options) == "8"


@pytest.mark.parametrize("operator", ["+ 1", "add 1", "(lambda (a b) (+ a (same b))) 1"])
def test_deep_calls(operator):
    program = f"{SAME} (define (add a b) (+ a (same b))) (let ((x 0)) {f'({operator} ' * 1200}x"
    assert written(program + ")" * 1201) == "1200"


def test_deep_lambdas():
    assert written("(" * 300 + "(lambda (x) " * 300 + "x" + ")" * 300 + " 7)" * 300) == "7"


def test_a_large_procedure_can_be_recompiled():
    body = "(if (pair? x) " * 100 + "(car x)" + " 0)" * 100
    program = f"(define (f x) {body}) (f '(1 2)) (define car cdr) (define pair? list?) (f '(1 2))"
    assert written(program) == "(2)"


def test_an_error_knows_its_place_and_its_callers():
    scheme = Interpreter()
    with pytest.raises(SchemeError) as caught:
        scheme.eval_raw(
            "(define (inner x)\n  (car x))\n"
            "(define (outer l)\n  (list (map inner l)))\n"
            "(display (outer '(5)))",
            "a.scm",
        )
    assert (str(caught.value.span), caught.value.span.text) == ("a.scm:2:3", "(car x)")
    assert [(call.procedure, call.span.line) for call in caught.value.backtrace] == [
        ("inner", 2),
        ("outer", 4),
        (None, 5),
    ]


def live_pairs():
    gc.collect()
    return sum(type(each) is Pair for each in gc.get_objects())


def test_a_loop_does_not_pin_what_its_caller_has_finished_with():
    counts = []

    class Probe(io.StringIO):
        def write(self, text):
            counts.append(live_pairs())

    Interpreter(stdout=Probe()).eval_raw(
        """(define (from n) (cons-stream n (from (+ n 1))))
           (define (walk s n) (if (= n 0) (display "end") (walk (stream-cdr s) (- n 1))))
           (define (start s) (display "start") (walk s 100000) 'done)
           (start (from 0))"""
    )
    assert counts[1] - counts[0] < 30_000


def test_an_interpreter_is_freed():
    scheme = Interpreter()
    scheme.eval_raw("(define here (the-environment)) (define (f) (call/cc (lambda (k) here))) (f)")
    machine = weakref.ref(scheme.machine)
    del scheme
    gc.collect()
    assert machine() is None


SAMPLES = ["1", "-2", "0", "1.5", "0.", "1/2", "+i", "#f", "'a", '"ab"', "#\\a", "'()"]
SAMPLES += ["(cons 1 2)", "(list (list 'a 1) 1)", "(vector 1 2)", "car"]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), sorted(inline.inlined_calls()))
def test_a_template_agrees_with_its_primitive(name, count):
    operands = " ".join(["a", "b", "a"][:count])
    program = f"""
        (define (outcome f a b) (call/cc (lambda (k)
          (with-exception-handler (lambda (e) (k (condition/report-string e)))
                                  (lambda () (f a b))))))
        (define (samples) (list {" ".join(SAMPLES)}))
        (define (outcomes f)
          (map (lambda (a) (map (lambda (b) (write-to-string (outcome f a b))) (samples)))
               (samples)))
        (outcomes (lambda (a b) ({name} {operands})))"""
    if count == 1:
        program = program.replace("(outcome f a b))) (samples))", "(outcome f a b))) '(0))")
    assert written(program) == written(program, options=Options(frozenset()))


@pytest.mark.parametrize(
    ("stage", "shown"), list(zip(STAGES, ["(+ x 1)", "Call", "Fetch", "def "], strict=True))
)
def test_each_stage_can_be_dumped(stage, shown):
    result = command("--dump", stage, "-e", "(define (f x) (+ x 1))")
    assert shown in result.stderr
    assert result.stdout == ""


def test_specialising_ends_for_every_prelude_procedure():
    scheme = Interpreter()
    for name, entry in prelude.entries().items():
        if entry.comment and entry.is_procedure:
            for operands in ("(lambda (x) x) s", "s (lambda (x) x)", "(lambda (x y) x) s s"):
                assert scheme.eval_raw(f"(define (f s) ({name} {operands}))").name == "f"


def test_emitted_code_names_only_what_it_is_given():
    # A missing name would not change a result: the line would fail, and run again very slowly.
    calls = " ".join(f"({name} {'x ' * count})" for name, count in inline.inlined_calls())
    dumped = []
    options = Options(dump=lambda stage, text: dumped.append(text) if stage == "python" else None)
    Interpreter(options=options).eval_raw(
        f"(define (f x) (cons-stream (list {calls}) (lambda () (x))))"
    )
    nodes = [node for text in dumped for node in ast.walk(ast.parse(text))]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    unknown = {name for name in names - SUPPORT.keys() if not re.search(r"\d", name)}
    assert unknown == {"cell", "depth", "floor", "hop", "make", "run_out", "stale"}


def test_loops_nest_to_any_depth():
    loops = "(do ((i 0 (+ i 1))) ((= i 1) n) " * 501 + "(set! n (+ n 1))" + ")" * 501
    assert written(f"(define n 0) {loops}") == "1"


@pytest.mark.slow
@pytest.mark.parametrize(
    "body", ["(+ 1 (f{next} x))", "(f{next} (+ x 1))", "(if (< x 0) (f{own} 0) (f{next} (+ x 1)))"]
)
def test_many_internal_procedures_may_call_one_another(body):
    chain = "".join(f"(define (f{n} x) {body.format(own=n, next=n + 1)})" for n in range(600))
    assert written(f"(let () {chain} (define (f600 x) x) (f0 0))") == "600"


def test_an_old_closure_follows_a_redefinition():
    program = """(define (part x) (car x))
        (define (maker n) (define (get x . more) (list n (part x) more)) get)
        (define (walker l)
          (let walk ((l l)) (if (null? l) '() (cons (part l) (walk (cdr l))))))
        (define old (maker 1))
        (define before (list (old '(a b)) (walker '(a))))
        (define (part x) (cdr x))
        (list before (old '(a b) 3) ((maker 2) '(a b)) (walker '(a b)))"""
    assert written(program) == "(((1 a ()) (a)) (1 (b) (3)) (2 (b) ()) ((b) ()))"


def test_reloading_compiles_as_much_each_time():
    pieces = []
    scheme = Interpreter(options=Options(dump=lambda stage, text: pieces.append(stage)))
    counts = []
    for _ in range(20):
        pieces.clear()
        assert scheme.eval("(define (h x) (car x)) (define (f x) (* 2 (h x))) (f '(2))") == 4
        counts.append(pieces.count("python"))
    assert counts[-1] == counts[1]


@pytest.mark.slow
def test_a_long_chain_of_definitions_is_compiled_on_first_use():
    chain = " ".join(f"(define (f{n} x) (+ 1 (f{n + 1} x)))" for n in range(1200))
    assert written(f"{chain} (define (f1200 x) x) (f0 0)") == "1200"


def test_an_assignment_in_a_procedure_not_yet_compiled_is_respected():
    program = """(define (one) 1)
        (define (change) (set! one (lambda () 2)))
        (define here (the-environment))
        (define (run) ((environment-lookup here 'change)) (one))
        (run)"""
    assert written(program) == "2"
