"""Our parsers, as targets for a fuzzer. Each takes any bytes, and may raise only a clear error.

    pip install atheris
    python tests/fuzzing.py reader -max_total_time=180

What fails goes into test_fuzzing.py.
"""

import io
import random
import sys
import tempfile
import zipfile
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path

if __name__ == "__main__":
    import atheris

with atheris.instrument_imports(include=["schemely"]) if __name__ == "__main__" else nullcontext():
    from schemely import Interpreter, SchemeError
    from schemely.advice.reports import error_report
    from schemely.classroom.check.answers import first_difference, parse_answer
    from schemely.classroom.check.passages import passages
    from schemely.classroom.check.replay import Comparison
    from schemely.classroom.check.transcripts import TranscriptReader
    from schemely.classroom.check.updates import needs_update, updated
    from schemely.classroom.exports.extraction import extract
    from schemely.classroom.exports.gradebook import Gradebook
    from schemely.classroom.exports.roster import read_export
    from schemely.course.examiner.exercise import marking, reading
    from schemely.course.examiner.exercise.picture import tree_svg
    from schemely.course.examiner.exercise.pruning import ORDERS, Pruning
    from schemely.course.examiner.exercise.text import tree_lines
    from schemely.course.examiner.exercise.tree import build
    from schemely.course.games.errors import RuleError
    from schemely.course.games.othello import notation, player_primitives  # noqa: F401 (to instrument)
    from schemely.course.games.sim import primitives  # noqa: F401 (to instrument)
    from schemely.data.dialect import DIALECTS
    from schemely.support.decoding import decode_text
    from schemely.support.terminals import plain
    from schemely.syntax.files import decode_source


@cache
def _scheme():
    return Interpreter("r7rs", stdout=io.StringIO())


def reader(data):
    """What is read can be written, and read back the same."""
    scheme = _scheme()
    write = scheme.machine.printer.write
    try:
        texts = [write(form.datum) for form in scheme.forms(decode_source(data, "input"))]
    except SchemeError as error:
        assert error_report(scheme.machine, error).startswith(";")
        return
    for text in texts:
        # Racket's keywords and objects with a hash number have no written form.
        if "#[" not in text and b"#lang" not in data and b"#reader" not in data:
            assert [write(form.datum) for form in scheme.forms(text)] == [text]


def transcript(data):
    """No form is run. Each is taken to print one of a few answers."""
    answers = (";Value: 3\n", "Your move: a\n(1 2)\n;Unspecified return value\n", ";Oops\n", "")
    dialect, stale = DIALECTS["handout"], []
    with suppress(SchemeError):
        whole = decode_source(data, "input")
        text, found = passages(whole)
        for passage in found:
            walk = TranscriptReader(text, passage)
            while (entry := walk.next_entry()) is not None:
                printed = answers[len(entry.source) % len(answers)]
                if printed.startswith("Your"):
                    walk.reply("Your move: ")
                expected = walk.expectation(entry, printed)
                sides = (parse_answer(each, dialect) for each in (expected.text, printed))
                stale.append(
                    Comparison(entry, passage, expected, printed, first_difference(*sides))
                )
        updated(data, whole, filter(needs_update, stale))


def tree(data):
    """A tree's file, and after `@` the answers to its exercise."""
    text, _, answer = decode_text(data).partition("@")
    for branching in (None, 2):
        with suppress(RuleError):
            root = build(reading.read_tree(text, branching))
            pruning = Pruning(root, ORDERS[0])
            assert list(tree_lines(root, pruning, plain))
            assert tree_svg(root, pruning)
            with suppress(RuleError):
                assert marking.mark_pruned(pruning, reading.read_answer(answer, root.last)).verdict
            assert marking.mark_values(root, reading.read_values(answer, root)).verdict


GAMES = (
    "(play-nim '(2 1))",
    "(play-coin '(2 4))",
    "(play-game '(2 1) nim-gc nim-end?)",
    "(play-sim 'red 4)",
    "(fluid-let ((board-size 4)) (play-othello human-player random-player))",
)


@cache
def _table():
    keyboard, screen = io.StringIO(), io.StringIO()
    return Interpreter(stdin=keyboard, stdout=screen, seed=1), keyboard, screen


def moves(data):
    """Typed into a game. Nothing but the end of the input may end it early."""
    scheme, keyboard, screen = _table()
    for stream in (keyboard, screen):
        stream.seek(0)
        stream.truncate()
    keyboard.write(decode_text(data[1:]))
    keyboard.seek(0)
    try:
        scheme.eval_raw(GAMES[sum(data[:1]) % len(GAMES)])
    except SchemeError as error:
        assert error.kind == "exit", error
    assert screen.getvalue()


def _zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def archive(data):
    """An export's bytes."""
    with tempfile.TemporaryDirectory() as folder, suppress(SchemeError):
        path = Path(folder, "hw-submissions.zip")
        path.write_bytes(data)
        handins = read_export(path).handins
        assert len({each.label.casefold() for each in handins}) == len(handins)
        extract(handins, Path(folder, "out"))
        assert {each.name for each in Path(folder).iterdir()} <= {path.name, "out"}


def export(data):
    """A sound zip, with a line for each member's name."""
    names = dict.fromkeys(name[:500].partition("\0")[0] for name in decode_text(data).splitlines())
    program = b"(define x 1)"
    inner = _zipped([("a.scm", program)])
    archive(_zipped((name, inner if name.endswith(".zip") else program) for name in names if name))


def gradebook(data):
    with tempfile.TemporaryDirectory() as folder, suppress(SchemeError):
        path = Path(folder, "marks.csv")
        path.write_bytes(data)
        book = Gradebook(path)
        column = book.column(None)
        book.maximum(column)
        assert book.with_cells({}) == data
        path.write_bytes(book.with_cells({number: {column: "7.5"} for number in book.people}))
        filled = Gradebook(path)
        assert all(filled.cell(number, column) == "7.5" for number in book.people)


SEEDS = {
    reader: [
        b'(define (f x . y) `(,x ,@y #(1 2.5e3) #u8(0) #\\a #\\x41 "a\\n\\x41;" |a b|)) ; c',
        b"#0=(a . #0#) #;b #|c #|d|# |# [1/2 #e1.5 #xff +inf.0 1+2i 1@2 #t #!default #@1]",
        b'#!fold-case #lang racket\n(f #:a {b} "\\u41\\101" #hash() #rx"a")',
        '‘(“a” −1) \x1b[0m (load "C:\\U.scm")'.encode(),
    ],
    transcript: [
        b"1 ]=> (f 1) (g)\nYour move: a\n;Value 1: (1\n  2)\n\n2 error> x\n;Unbound variable: x\n"
        b";To continue, call RESTART with an option number:\n; (RESTART 1) => Return.\n",
        b"Prose (x).\r\n> ```scheme\r\n> (f)\r\n> ;Value: 3\r\n> ```\r\n- ~~~\n  'a\n  ;Value: a\n",
    ],
    tree: [
        b"((1 -2) (3/4 [5.5e1 inf])) ; c\n@3-4, none",
        b"1;2;3\n4 5 6\t7 8 9 # c@Depth 0: 7 / 1 4 7",
    ],
    moves: [
        b"A1 1\n(2, 1)\n",
        b"B4 3\nhelp\n",
        b"C1\nhint\n",
        b"DA-B\nac\nb, d\n",
        b"Eb1\n(1 2)\npass\nundo\n",
    ],
    archive: [_zipped([("ann_12_3_hw.scm", "(define x 1)"), ("b.zip", _zipped([("c", "(f 1)")]))])],
    export: [
        b"ann_12_3_hw.scm\nann_LATE_12_4_hw-1.scm\nbob_13_5_all.zip\nbob_13_text.html",
        b"Ann B_12_assignsubmission_file_/hw.scm\nParticipant_13_assignsubmission_file_a.zip",
        b"hw-submissions/hw-ann/.git/HEAD\nhw-submissions/hw-ann/a.scm\nhw-submissions/hw-bob/b/c",
    ],
    gradebook: [
        b'Student,ID,SIS Login ID,HW (7)\r\n Points Possible,,,10.00\r\n"B, Ann",12,ann,\r\n',
        b"\xef\xbb\xbfIdentifier;Full name;Grade;Maximum Grade\nParticipant 12;Ann;1,5;100,00\n",
    ],
}

# Pieces that a change of single bytes is slow to find.
_PIECES = [
    *"()[]{}\"'`,;|\\#.-+/@:>~_ \n\r\t\f\v\0\x1a\x1c\x85\u2028\xa0\ufeff\u200b²٣Ⅷ½İßﬁ−😀",
    *("9" * 5000, "(" * 300, "a" * 300, "a/" * 150, "1e999", "1e-999", "1/0", "e", "i", "#e", "#x"),
    *("#\\x", "\\x", "d800;", "110000", "+nan.0", "-inf.0", "#0=", "#0#", "#;", "#|", "|#"),
    *("#lang ", "#reader", "\n1 ]=> ", "\n2 error> ", ";Value: ", ";Value 1:", "\n> ", "\n\n"),
    *("\n```scheme\n", "\n```\n", "../", ".zip", ".scm", "CON", "C:"),
]


def mutant(data, chance):
    """The data with a part of it replaced, by a piece that may be awkward or by another part."""
    start = chance.randint(0, len(data))
    other = chance.randint(0, len(data))
    piece = chance.choice([chance.choice(_PIECES).encode()] * 3 + [data[other : other + 20], b""])
    return data[:start] + piece + data[start + chance.choice([0, 0, 1, 3, 30]) :]


def _mutate(data, longest, seed):
    chance = random.Random(seed)
    return mutant(data, chance)[:longest] if seed % 3 else atheris.Mutate(data, longest)


if __name__ == "__main__":
    target = next(each for each in SEEDS if each.__name__ == sys.argv[1])
    corpus = tempfile.mkdtemp()
    for number, seed in enumerate(SEEDS[target]):
        Path(corpus, str(number)).write_bytes(seed)
    options = [corpus, "-timeout=20", "-max_len=6000", *sys.argv[2:]]
    atheris.Setup([sys.argv[0], *options], target, custom_mutator=_mutate)
    atheris.Fuzz()
