"""Loading, files, the console's end, what a guest cannot reach, and departures from MIT Scheme."""

import io
import random

import pytest
from harness import failure, needs_links, printed, session, written

from schemely import Interpreter, SchemeError
from schemely.data.types import Char, String, Symbol


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working directory, with some files to load."""
    (tmp_path / "sub").mkdir()
    for name, text in {
        "quiet.scm": "(define a 1) (define (b) 2)",
        "loud.scm": '(display "hi") 5',
        "bad.scm": '(car 0) (display "after")',
        "open.scm": "(display 1) (foo",
        "part.scm": "'outer",
        "sub/part.scm": "'inner",
        "sub/main.scm": '(list (load "part"))',
        "sub/up.scm": '(load "quiet")',
    }.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ('(load "quiet")', ';Loading "quiet.scm"... done\n;Value: b\n'),
        ('(load "loud.scm")', ';Loading "loud.scm"...hi\n;... done\n;Value: 5\n'),
        (
            '(load "sub/main")',
            ';Loading "sub/main.scm"...\n;  Loading "part.scm"... done\n;... done\n;Value: (inner)',
        ),
        ('(load "sub/up")', ';  Loading "quiet.scm"... done\n'),
        ('(load "sub/main") (load "part")', ";Value: outer\n"),
        ('(load "bad") (restart 2) \'(1)', "New argument: after\n;... done\n"),
        ('(load "bad") (restart 1)', ";... aborted\n;Abort!\n"),
        ('(ignore-errors (lambda () (load "bad")))', ';Loading "bad.scm"... aborted\n'),
        ('(load "open")', ';Loading "open.scm"...1\n;Premature EOF on #[textual-input-port 12 for'),
        ('(load "no")', ';Unable to find file "no" because: File does not exist.\n'),
        ('(load "no") (restart 2) "part"', ";Value: outer\n"),
        ('(load \'("quiet" "loud"))', '"quiet.scm"... done\n;Loading "loud.scm"...hi\n'),
        ('(load "sub/up" (make-top-level-environment)) a', ";Unbound variable: a\n"),
        ('(fluid-let ((load/suppress-loading-message? #t)) (load "loud"))', "]=> hi\n;Value: 5"),
        ('(parameterize ((param:suppress-loading-message? #t)) (load "loud"))', "]=> hi\n;Value"),
    ],
)
def test_load(folder, text, output):
    assert output in session(text)[0]


def test_an_error_in_a_loaded_file_has_its_place(folder):
    with pytest.raises(SchemeError) as caught:
        written('(load "bad")', folders=None)
    assert str(caught.value.span) == "bad.scm:1:1"


def test_a_file_that_is_never_closed_loses_nothing(folder):
    scheme = Interpreter(folders=None)
    scheme.eval_raw('(define p (open-output-file "out")) (write 1 p)')
    scheme.eval_raw('(call-with-append-file "out" (lambda (p) (write 2 p)))')
    assert (folder / "out").read_text() == "12"


def test_a_missing_file_can_be_tried_again(folder):
    text = """(read (open-input-file "late"))
              (with-output-to-file "late" (lambda () (write 'here)))
              (restart 3)"""
    assert ";Value: here" in session(text)[0]


FILE_PROCEDURES = [
    "load",
    "open-input-file",
    "open-binary-input-file",
    "open-output-file",
    "open-binary-output-file",
    "file-exists?",
    "delete-file",
]


@pytest.mark.parametrize("procedure", FILE_PROCEDURES)
@pytest.mark.parametrize(
    "name", ["quiet.scm", "sub/../quiet.scm", pytest.param("sub/link.scm", marks=needs_links)]
)
def test_a_guest_reaches_only_the_folders_it_was_given(folder, procedure, name):
    if name == "sub/link.scm":
        (folder / name).symlink_to(folder / "quiet.scm")
    assert "has no access" in failure(f'({procedure} "{name}")', folders=[folder / "sub"])
    assert (folder / "quiet.scm").read_text() == "(define a 1) (define (b) 2)"


def test_a_guest_loads_from_the_folders_it_was_given(folder):
    assert written('(load "sub/main")', folders=[folder / "sub"]) == "(inner)"


@pytest.mark.parametrize("procedure", [each for each in FILE_PROCEDURES if each != "file-exists?"])
@pytest.mark.parametrize("name", ["", "a\\x0;b", "x" * 5000, "sub"], ids=len)
def test_an_impossible_name_is_a_file_error(folder, procedure, name):
    assert written(f'(guard (e (#t (file-error? e))) ({procedure} "{name}"))', folders=None) == "#t"


def test_a_guest_sees_no_environment_variables(monkeypatch):
    monkeypatch.setenv("COLOUR", "red")
    text = '(list (get-environment-variable "COLOUR") (get-environment-variables))'
    assert written(text) == "(#f ())"


def test_the_programs_arguments():
    text = "(list (command-line) (command-line-arguments))"
    assert written(text, arguments=["a"]) == '(("schemely" "a") ("a"))'


@pytest.mark.parametrize(
    "environment",
    [
        "system-global-environment",
        "#f",
        "(make-top-level-environment)",
        "(->environment '())",
        "(procedure-environment (lambda () 1))",
        "(environment-parent (nearest-repl/environment))",
    ],
)
@pytest.mark.parametrize("name", ["minimax", "othello-solve", "%user-value", "with-parameter"])
def test_no_environment_reaches_a_hidden_name(environment, name):
    assert failure(f"(eval '{name} {environment})", solutions=False) == f"Unbound variable: {name}"
    listed = f"(memq '{name} (environment-bound-names {environment}))"
    assert written(listed, solutions=False) == "#f"


def test_a_built_in_procedure_shows_no_source_and_no_environment():
    assert printed("(pp play-nim)", solutions=False) == "#[compiled-procedure 12 play-nim]\n"
    assert "not the correct type" in failure("(procedure-environment play-nim)")
    assert "not the correct type" in failure("(trace play-nim)")


@pytest.mark.parametrize("reader", ["(read)", "(read-line)", "(read-char)", "(read-string 1)"])
def test_the_end_of_input_ends_only_a_repl(reader):
    assert printed(f"(write {reader})") == "#!eof"
    assert session(f"(write {reader})") == ("\n1 ]=> \nEnd of input stream reached.\n", 0)


def test_confirmation_asks_until_it_is_answered():
    text = '(write (prompt-for-confirmation "Again"))'
    question = "Again (y or n)? "
    assert printed(text, typed="x\nn\n") == f"\n{question}#\\x\a\n{question}No#f"
    assert printed(text) == f"\n{question}#f"


@pytest.mark.parametrize(
    ("argument", "status"), [("", 0), ("#t", 0), ("7", 7), ("#f", 24), ("256", 24), ("'a", 24)]
)
def test_exit_status(argument, status):
    assert session(f"(exit {argument})")[1] == status


OWN_CONDITION = """
(define illegal
  (condition-signaller
   (make-condition-type 'illegal condition-type:error '(square)
     (lambda (c port) (write-string "Cannot play " port) (write (access-condition c 'square) port)))
   '(square)
   standard-error-handler))
(define caught (ignore-errors (lambda () (illegal 'e4))))
"""


@pytest.mark.parametrize(
    "text",
    ["(illegal 'e4)", "(raise caught)", "(error caught)", "(guard (e (#f 1)) (illegal 'e4))"],
)
def test_a_programs_own_condition_reaches_python_with_its_report(text):
    assert failure(OWN_CONDITION + text) == "Cannot play e4"


def test_older_names_for_the_parts_of_an_error():
    text = """(define e (ignore-errors (lambda () (error "Bad:" 1))))
              (list (error? e) (error? 1) (error-message e) (error-irritants e)
                    (error-message-string e))"""
    assert written(text) == '(#t #f "Bad:" (1) "Bad: 1")'


POINT = "(define-record-type point (make-point x) point? (x point-x))"


@pytest.mark.parametrize(
    ("method", "shown"),
    [
        ('(lambda (p port) (write-string "at " port) (write (point-x p) port))', "at at 1"),
        ("(standard-print-method 'pt (lambda (p) (list (point-x p))))", "#[pt 12 #[pt 13 1]]"),
        ("(bracketed-print-method 'pt #f)", "#[pt 12]"),
    ],
)
def test_print_methods_apply_wherever_a_value_prints(method, shown):
    start = f"{POINT} (define-print-method point? {method}) (define p (make-point (make-point 1)))"
    assert printed(f"{start} (display (list p))") == f"({shown})"
    assert printed(f'{start} (format #t "~s" p)') == shown
    assert failure(f'{start} (error "Bad:" p)') == f"Bad: {shown}"
    assert f";Value: {shown}\n" in session(f"{start} p")[0]


def test_a_faulty_print_method_is_the_programs_error_or_else_is_passed_over():
    start = f'{POINT} (define-print-method point? (lambda (p port) (error "Oops" p)))'
    assert failure(f"{start} (display (make-point 1))") == "Oops #[point 12]"
    assert ";Value: #[point 12]" in session(f"{start} (make-point 1)")[0]


def test_a_print_method_that_prints_its_own_object_is_stopped():
    text = f"{POINT} (define-print-method point? write) (display (make-point 1))"
    assert failure(text) == "Aborting!: maximum recursion depth exceeded"


def test_result_numbers_can_be_turned_on_and_off():
    assert ";Value 12: (1)" in session("(set! repl:write-result-hash-numbers? #t) '(1)")[0]
    assert ";Value: (1)" in session("(set! repl:write-result-hash-numbers? #f) '(1)", "handout")[0]


def test_format_needs_no_option_and_knows_radixes():
    assert written('(format #f "~b ~o ~4d ~x" 5 8 10 255)') == '"101 10   10 ff"'


def test_a_trace_outlasts_the_redefinition_of_a_built_in_that_the_procedure_uses():
    text = """(define (f n) (if (= n 0) (car '(1)) (f (- n 1))))
              (trace-entry f) (define (car x) 5) (write (f 1)) (untrace f) (write (f 1))"""
    entering = "[Entering #[compound-procedure 12 f]\n    Args: {}]\n".format
    assert printed(text) == entering(1) + entering(0) + "55"


def test_a_trace_shows_calls_from_procedures_defined_before_it():
    text = "(define (f x) (car x)) (define (g x) (list (f x))) (g '(1)) (trace-entry f) (g '(2))"
    assert printed(text) == "[Entering #[compound-procedure 12 f]\n    Args: (2)]\n"


def test_timings():
    text = "(with-timings (lambda () 'result) (lambda times (write (map exact-integer? times))))"
    assert printed(f"(write {text})") == "(#t #t #t)result"
    assert printed("(show-time list)").startswith(";process time: ")
    assert written("(map real? (list (runtime) (real-time) (current-time)))") == "(#t #t #t)"


@pytest.mark.parametrize("dialect", ["mit", "r7rs"])
def test_what_is_written_reads_back(dialect):
    choose = random.Random(3)
    alphabet = "aZ019+-./ie#|\\\"';`,@()[]{} \n\t\x00\x7f\xa0ßİλ‘’“”„−–‐‑ﬁ\u2028\ufeff😀"
    scheme = Interpreter(dialect, stdout=io.StringIO())
    write = scheme.machine.printer.write
    for _ in range(1000):
        name = "".join(choose.choices(alphabet, k=choose.randint(1, 3)))
        text = " ".join(map(write, (Symbol(name), String(name), Char(name[0]))))
        symbol, string, char = (form.datum for form in scheme.forms(text))
        assert (symbol, string.chars, char) == (Symbol(name), name, Char(name[0])), text
