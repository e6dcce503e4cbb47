"""`reload` forgets what the file defined before."""

import io

import pytest

from schemely import Interpreter, SchemeError


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Loads one text, types something, saves another and reloads. Gives what that prints."""
    monkeypatch.chdir(tmp_path)

    def edit(before, after, typed=""):
        out = io.StringIO()
        scheme = Interpreter(stdout=out, folders=[tmp_path])
        (tmp_path / "f.scm").write_text(before)
        scheme.eval(f'(load "f") {typed}')
        (tmp_path / "f.scm").write_text(after)
        start = out.tell()
        scheme.eval("(reload)")
        return scheme, out.getvalue()[start:].splitlines()

    return edit


def test_a_definition_that_has_left_is_unbound_and_its_use_is_named(edit):
    scheme, lines = edit("(define (g) 1) (define (f) (g)) (define x 1)", "(define (f) (g))")
    assert lines == [
        ";Warning: g is no longer defined in f.scm, but is still used at f.scm:1:14. "
        "It is unbound.",
        ";x is no longer defined in f.scm, and is forgotten.",
        ';Loading "f.scm"... done',
    ]
    with pytest.raises(SchemeError, match="Unbound variable: g"):
        scheme.eval("(f)")


def test_the_built_in_comes_back_even_where_the_old_one_was_inlined(edit):
    scheme, lines = edit("(define (square x) 0)", "", "(define (h) (square 3)) (h)")
    assert lines[0].endswith("but is still used by h. The built-in one takes its place.")
    assert scheme.eval("(h)") == 9


def test_what_was_typed_is_kept(edit):
    scheme, lines = edit("(define (g) 1)", "(define (f) (+ (g) y))", "(define (g) 2) (define y 1)")
    assert (scheme.eval("(f)"), len(lines)) == (3, 1)


def test_macros_records_and_files_that_it_loaded_go_too(edit, tmp_path):
    (tmp_path / "lib.scm").write_text("(define helper 1)")
    before = '(load "lib") (define-structure p x) (define-syntax m (syntax-rules () ((_) 1)))'
    scheme, _ = edit(before, "(define (f) (m 1)) (define (m x) x)")
    assert scheme.eval("(f)") == 1
    assert scheme.eval("(map symbol->string (environment-bound-names (the-environment)))") == [
        "f",
        "m",
    ]


def test_a_missing_file_loses_nothing(edit, tmp_path):
    scheme, _ = edit("(define x 1)", "(define x 2)")
    (tmp_path / "f.scm").unlink()
    with pytest.raises(SchemeError, match="does not exist"):
        scheme.eval("(reload)")
    assert scheme.eval("x") == 2


def test_refusals(edit):
    with pytest.raises(SchemeError, match="No file has been loaded yet"):
        Interpreter().eval("(reload)")
    with pytest.raises(SchemeError, match="being loaded cannot use reload"):
        edit("", "(reload)")
