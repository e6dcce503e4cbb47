"""Why a person should look at a mark: it may be our mistake, or the handout's."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from schemely.advice.catalogue import built_in
from schemely.classroom.grade.attempts import LoadedSubmission
from schemely.classroom.grade.examining import ExaminedSearch, SearchCase, candidate_in
from schemely.classroom.grade.linting import used_by
from schemely.classroom.grade.marking import Marker
from schemely.classroom.grade.marks import MISSING, NO_END, CheckMark, score_text
from schemely.classroom.grade.rubric import Problem, Rubric
from schemely.classroom.sandbox.submissions import Submission
from schemely.course.examiner.forms import argument_count
from schemely.course.near_misses import near_misses
from schemely.data.dialect import DIALECTS
from schemely.data.errors import SchemeError
from schemely.data.procedures import info_of, is_procedure
from schemely.support.text import counted, printable
from schemely.syntax.definitions import definitions
from schemely.syntax.outline import tokens

_GAMES = {"nim": "Nim", "coin": "the coin strip", "othello": "Othello"}
# How many cases of each game a search is tried on.
_SAMPLE = 8


def written_doubts(rubric: Rubric, submission: Submission, checks: list[CheckMark]) -> list[str]:
    """The reasons that show in one problem's marks and in the text, without running anything."""
    name, sources = checks[0].problem, submission.sources
    failures = [check.failure for check in checks if check.failure]
    reasons = [
        f"It met a limit: {each.actual.rstrip('.')}." for each in failures if each.kind == NO_END
    ][:1]
    if any(each.kind == MISSING for each in failures):
        wanted = [each.name for problem in rubric.problems.values() for each in problem.names]
        misses = near_misses(sources, wanted)
        for written, meant, span in misses:
            if meant in [each.name for each in rubric.problems[name].names]:
                place = printable(span.line_in_words)
                reasons.append(f"{printable(written)}, on {place}, may be meant for {meant}.")
        found = [each for source in sources for each in definitions(source.text)]
        defined = {token.value.name.lower() for each in found for token in each.names}
        if defined and not misses and defined.isdisjoint(map(str.lower, wanted)):
            reasons.append("It is a program, but has none of the names that the rubric asks for.")
    return reasons


def tried_doubts(
    rubric: Rubric,
    reload: Callable[[], Submission],
    checks: list[CheckMark],
    announce: Callable[[], None],
) -> Iterator[str]:
    """The reasons that take more runs to find. `reload` gives the submission, not yet loaded."""
    problem, submission = rubric.problems[checks[0].problem], reload()
    if not any(problem.name.lower() in each.text.lower() for each in submission.sources):
        return
    if checks[0].failure and not checks[0].kept:
        with suppress(SchemeError):
            yield from _only_one_game(rubric, problem, submission)
    own = DIALECTS[rubric.dialect]
    code = [each.text for each in submission.sources]
    words = [text[it.start : it.end] for text in code for it in tokens(text) if it.type == "ATOM"]
    has_capitals = any(word != word.lower() for word in words)
    # Dialects differ for a mark in whether () is false, and in whether capitals count.
    ways = {
        (it.false_is_empty, has_capitals and it.folds_case): it for it in [*DIALECTS.values()][::-1]
    }
    del ways[own.false_is_empty, has_capitals and own.folds_case]
    for dialect in ways.values():
        # A teacher's rubric need not load in every dialect.
        with suppress(SchemeError, KeyError):
            if better := _better_marks(rubric.in_dialect(dialect.name), reload, checks, announce):
                yield f"It gets {score_text(better)} with --dialect {dialect.name}."
                return


def _better_marks(
    rubric: Rubric,
    reload: Callable[[], Submission],
    checks: list[CheckMark],
    announce: Callable[[], None],
) -> list[CheckMark]:
    """The marks under this rubric, if they are higher. Most faults show again at once."""
    problem, submission = rubric.problems[checks[0].problem], reload()

    def marks(problem: Problem) -> list[CheckMark]:
        return Marker(rubric, problem, submission, lambda place: announce(), explains=False).mark()

    lost = {check.title for check in checks if check.failure}
    again = [check for check in problem.checks if printable(check.title) in lost]
    if again and all(
        each.failure and not each.kept for each in marks(problem._replace(checks=again))
    ):
        return []
    found = marks(problem)
    return found if sum(it.points for it in found) > sum(it.points for it in checks) else []


def _only_one_game(rubric: Rubric, problem: Problem, submission: Submission) -> Iterator[str]:
    """For a search that fails its first check: signs that it was written for one game."""
    cases = [each for each in problem.stages()[0].cases if type(each) is SearchCase]
    loaded = LoadedSubmission(rubric, submission, problem.names, [])
    if not cases or loaded.refusal():
        return
    candidate = candidate_in(loaded.bridge, problem.names[0])
    own = used_by(problem.name, submission.sources)
    words = {word for each in own for word in each.words}
    words -= {token.value.name for each in own for token in each.names} - set(rubric.problems)
    for word in sorted(words):
        if (known := built_in(rubric.parts, word)) and known.topic in _GAMES:
            yield f"It may play only {_GAMES[known.topic]}: it uses {word}."
            return
    takes_depth = cases[0].puzzle().depth is not None
    if takes_depth and is_procedure(candidate.search) and not argument_count(candidate.search):
        count = counted(info_of(candidate.search).least, "argument")
        yield f"It takes {count}, so we cannot give it a game, an evaluation and a depth."
    else:
        yield from _right_only_in(ExaminedSearch(lambda: candidate, lambda note: None), cases)


def _right_only_in(search: ExaminedSearch, cases: Sequence[SearchCase]) -> Iterator[str]:
    games = defaultdict(list)
    for case in cases:
        games[case.puzzle().rules.words[0]].append(case)
    faults = {
        word: [search.fault(case) for case in game[:: len(game) // _SAMPLE + 1]]
        for word, game in games.items()
    }
    trees = faults.pop("tree-gc", [])
    right = [word for word, found in faults.items() if len(found) > 2 and not any(found)]
    if right and trees.count(None) < len(trees) / 2:
        yield f"It may play only one game: it is right with {right[0]}, but not on most trees."
