"""`rate-evaluation`."""

import csv
import io
import re
from statistics import correlation, fmean
from xml.etree import ElementTree

import pytest
from harness import ROOT, failure

from schemely import Interpreter
from schemely.course.games.othello.evaluation import evaluate
from schemely.course.games.othello.mistakes import habits
from schemely.course.games.othello.notation import parse_square
from schemely.course.games.othello.rating import Choice, stored
from schemely.course.games.othello.rating_primitives import Ratings
from schemely.course.games.othello.rules import Position
from schemely.course.games.othello.solver import Solver

STUDY = ROOT / "training" / "judgement"
RUNGS, CHOICES = stored()


class Rater:
    def __init__(self, **settings):
        self.out = io.StringIO()
        self.scheme = Interpreter(stdout=self.out, **settings)

    def __call__(self, evaluation):
        """The value and the text."""
        start = self.out.tell()
        loss = self.scheme.eval(f"(rate-evaluation {evaluation})")
        return loss, self.out.getvalue()[start:]

    @property
    def report(self):
        return self.scheme.machine.state(Ratings).last


def loss_of(evaluation):
    return fmean(
        choice.loss([evaluation(at.play(move), at.player) for move in at.moves()])
        for choice in CHOICES
        for at in [choice.position]
    )


def test_a_tie_loses_the_mean_of_its_moves():
    choice = Choice(Position.start(), [4, -2, 0, 1])
    assert [choice.loss(scores) for scores in ([9, 1, 1, 1], [0, 5, 5, 1], [0] * 4)] == [0, 5, 3.25]


def test_the_stored_figures_are_true():
    assert len(CHOICES) == 600
    for position, values in CHOICES:
        assert len(values) == len(position.moves()) > 1
        if position.empties <= 7:
            solve = Solver(position.rules).solve
            assert values == [-solve(position.play(move))[0] for move in position.moves()]
    assert list(RUNGS.values()) == sorted(RUNGS.values(), reverse=True)
    assert RUNGS["random"] == pytest.approx(loss_of(lambda position, player: 0))
    assert RUNGS["the built-in othello-eval"] == pytest.approx(loss_of(evaluate))


def test_the_sample_is_rated_without_the_solutions():
    rate = Rater(solutions=False)
    loss, text = rate("piece-difference")
    assert loss == round(loss_of(Position.lead), 2) == round(RUNGS["piece-difference"], 2)
    assert re.search(rf"=> +{loss:.2f}  piece-difference \(opening .*, middle .*, end .*\)", text)
    assert fmean(rate.report.stages.values()) == pytest.approx(loss, abs=0.005)
    assert "worst choices it passed up a corner." in text
    assert "last one" not in text
    assert max(map(len, text.splitlines())) <= 80
    assert len(rate.report.mistakes) == 3
    for position, signs, remarks in rate.report.mistakes:
        for (move, sign), remark in zip(signs.items(), remarks, strict=False):
            name, score = position.rules.name(move), position.play(move).lead(position.player)
            assert re.match(rf"\{sign} .* {name}, which it scored {score}\.", remark)
            assert remark in text


def test_each_rating_is_compared_with_the_last():
    rate = Rater()
    rate("piece-difference")
    loss, text = rate("(lambda (board) (/ (piece-difference board 'x) 3))")
    assert f"The same as the last one rated (piece-difference, {loss:.2f})" in text
    assert "read as X's view" in text
    _, text = rate("othello-eval")
    assert "Better than the last" in text
    assert rate.report.name == "the built-in othello-eval"
    _, text = rate("(lambda (b me) (+ (othello-eval b me) (random 2.)))")
    assert "Too close to tell" in text
    _, text = rate("(lambda (board me) (othello-eval board 'x))")
    assert "Worse than the last" in text
    assert "it was playing O" in text


def test_there_is_no_luck_and_no_trace():
    noisy = "(lambda (board me) (display 'noise) (set-cdr! board '()) (random 1.))"
    rate = Rater(seed=1)
    first = rate(noisy)
    assert first == Rater(seed=2)(noisy)
    assert "noise" not in first[1]
    assert rate.scheme.eval("(random 1.)") == Interpreter(seed=1).eval("(random 1.)")


def test_the_boards_are_pictures_where_they_can_be():
    rate, shown = Rater(), []
    rate.scheme.machine.console_out.show = lambda svg, text: shown.append(svg)
    _, text = rate("(lambda (board me) +inf.0)")
    assert (len(shown), "a b c d" in text) == (3, False)
    assert "scored its move and the best alike" in text
    for svg in shown:
        assert {"?", "!"} <= set(ElementTree.fromstring(svg).itertext())


@pytest.mark.parametrize(
    ("evaluation", "words"),
    [
        ("'othello-eval", "with no quote"),
        ("(lambda (board me) 'high)", "must return a real number, but it returned high"),
        ("(lambda (board me) (/ 0. 0.))", "must return a real number"),
        ("(lambda (board me) (/ 1 0))", "Division by zero"),
        ("(lambda (board me depth) 0)", "exactly 3 arguments"),
    ],
)
def test_a_broken_evaluation_is_an_error(evaluation, words):
    assert words in failure(f"(rate-evaluation {evaluation})")


@pytest.mark.parametrize(
    ("rows", "names", "fault"),
    [
        ("X--- -XXO -OO- -OX-", "a2 d4", "passed up a corner"),
        ("X--- -XXO -OO- -OX-", "d4 a4", "gave up a corner to the opponent"),
        ("-O-X -OOO OXOO X-XO", "a2 c1", "played next to an empty corner"),
        ("---- -OX- -OX- -OX-", "a1 a3", "left the opponent several more moves"),
        ("-XOO -OX- OOXX --X-", "b4 a2", "left itself no moves"),
        ("---- -OX- -OX- -OX-", "a4 a1", "turned more discs than the best move"),
    ],
)
def test_a_fault_is_a_habit_unless_its_opposite_is_as_common(rows, names, fault):
    position = Position.from_text(rows, "x")
    move, best = (position.rules.square(*parse_square(name)) for name in names.split())
    assert habits([(position, move, best)] * 2) == [(fault, 2)]
    assert habits([(position, move, best), (position, best, move)]) == []


def ranks(values):
    return [sum((other < value) + (other == value) / 2 for other in values) for value in values]


@pytest.mark.slow
def test_the_rating_follows_the_match_points():
    with (STUDY / "matches.tsv").open(encoding="utf-8") as file:
        points = {row[0]: row[1] for row in csv.reader(file, delimiter="\t")}
    rate = Rater()
    rate.scheme.load(STUDY / "evaluations.scm")
    for group in ("panel", "held-out"):
        names = rate.scheme.eval(f"(map car {group})")
        gains = [-rate(f'(cadr (assoc "{name}" {group}))')[0] for name in names]
        assert correlation(ranks(gains), ranks([float(points[name]) for name in names])) >= 0.85
