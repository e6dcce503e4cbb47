"""Why a person should look at a mark: it may be our mistake, or the handout's."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from schemely.classroom.grade.attempts import LoadedSubmission
from schemely.classroom.grade.examining import SearchCase, candidate_in
from schemely.classroom.grade.linting import used_by
from schemely.classroom.grade.marking import Marker
from schemely.classroom.grade.marks import MISSING, NO_END, CheckMark, score_text
from schemely.classroom.grade.rubric import Problem, Rubric
from schemely.classroom.sandbox.submissions import Submission
from schemely.course.assignments import SEARCHES
from schemely.course.examiner.feedback.causes.memory import renamed
from schemely.course.examiner.forms import argument_count, with_its_form
from schemely.course.near_misses import near_misses
from schemely.data.dialect import DIALECTS, Dialect
from schemely.data.errors import SchemeError
from schemely.data.procedures import info_of, is_procedure
from schemely.support.text import counted, printable
from schemely.syntax.definitions import definitions
from schemely.syntax.outline import tokens


def written_doubts(rubric: Rubric, submission: Submission, checks: list[CheckMark]) -> list[str]:
    """The reasons that show in one problem's marks and in the text, without running anything."""
    name, sources = checks[0].problem, submission.sources
    failures = [check.failure for check in checks if check.failure]
    limits = [each.actual.rstrip(".") for each in failures if each.kind == NO_END]
    reasons = [f"It met a limit: {each}." for each in limits[:1]]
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
    announce: Callable[[object], None],
) -> Iterator[str]:
    """The reasons that take more runs to find. `reload` gives the submission, not yet loaded."""
    problem, submission = rubric.problems[checks[0].problem], reload()
    if not any(problem.name.lower() in each.text.lower() for each in submission.sources):
        return
    if checks[0].failure and not checks[0].kept:
        with suppress(SchemeError):
            yield from _only_one_game(rubric, problem, submission)
    lost = {check.title for check in checks if check.failure}
    for dialect in _other_dialects(DIALECTS[rubric.dialect], submission):
        # A teacher's rubric need not load in every dialect.
        with suppress(SchemeError, KeyError):
            other = rubric.in_dialect(dialect)
            whole, fresh = other.problems[problem.name], reload()
            # Most faults show again at once, in the checks that were lost.
            again = [each for each in whole.checks if printable(each.title) in lost] or whole.checks
            marker = partial(Marker, other, submission=fresh, announce=announce, explains=False)
            if any(each.points for each in marker(whole._replace(checks=again)).mark()):
                found = marker(whole).mark()
                if sum(each.points for each in found) > sum(each.points for each in checks):
                    yield f"It gets {score_text(found)} with --dialect {dialect}."
                    return


def _other_dialects(own: Dialect, submission: Submission) -> Iterable[str]:
    """One for each other way to read the code: whether () is false, and whether capitals count."""
    texts = [each.text for each in submission.sources]
    words = (text[it.start : it.end] for text in texts for it in tokens(text) if it.type == "ATOM")
    has_capitals = any(word != word.lower() for word in words)
    ways: dict[tuple[bool, bool], str] = {}
    for each in (own, *DIALECTS.values()):
        ways.setdefault((each.false_is_empty, has_capitals and each.folds_case), each.name)
    return list(ways.values())[1:]


def _only_one_game(rubric: Rubric, problem: Problem, submission: Submission) -> Iterator[str]:
    """For a search that fails its first check: signs that it was written for one game."""
    cases = [each for each in problem.stages()[0].cases if type(each) is SearchCase]
    loaded = LoadedSubmission(rubric, submission, problem.names, [])
    if not cases or loaded.refusal():
        return
    candidate = candidate_in(loaded.bridge, problem.names[0])
    puzzles = [case.puzzle() for case in cases]
    used = {word for each in used_by(problem.name, submission.sources) for word in each.words}
    games = {each.rules.words[0] for each in puzzles}
    if fixed := sorted(used & {*games, *rubric.problems} - {problem.name, *SEARCHES}):
        yield f"It may play only one game: it uses {', '.join(fixed)}."
        return
    if puzzles[0].depth is not None:
        if is_procedure(candidate.search) and not argument_count(candidate.search):
            count = counted(info_of(candidate.search).least, "argument")
            yield f"It takes {count}, so we cannot give it a game, an evaluation and a depth."
            return
        candidate = with_its_form(candidate)
    for game in sorted(games, reverse=True):
        # The cases are in order of size.
        for puzzle in [each for each in puzzles if each.rules.words[0] == game][-3:]:
            plain, disguised = candidate.run(puzzle), candidate.run(renamed(puzzle, {}))
            if plain.has_right_value and not (disguised.has_right_value or plain.used_chance):
                yield f"It may play only {game}'s game: it goes wrong if the states are renamed."
                return
