"""Sound programs, other ways to lay them out, and mistakes to make in them: for trying lint."""

import random
import re
from itertools import pairwise
from pathlib import Path

from schemely.advice.lint.findings import Setting
from schemely.classroom.grade.rubric import rubric_words
from schemely.data.types import Symbol
from schemely.runtime import prelude
from schemely.syntax import outline
from schemely.syntax.files import read_source
from schemely.syntax.keywords import SPECIAL_FORMS
from schemely.wiring import PARTS

ROOT = Path(__file__).parent.parent


def sound_programs():
    """Each program's name, text and setting."""
    own = [
        *prelude.entries(),
        *(name for name in [*PARTS.primitives.names(), *SPECIAL_FORMS] if name[0] == "%"),
    ]
    hidden = [each for each in prelude.entries().values() if each.is_macro and not each.comment]
    macros = frozenset(Symbol(each.name) for each in hidden)
    inside = Setting(PARTS, names=frozenset(map(Symbol, own)) - macros, macros=macros)
    rubric = Setting(PARTS, names=rubric_words(PARTS))
    # The first pattern that fits a file holds.
    settings = {}
    for pattern, setting in [
        ("prelude/course/assignments/**/*.scm", rubric),
        ("examples/**/*rubric.scm", rubric),
        ("tests/classroom/rubrics/other-course.scm", rubric),
        ("tests/classroom/rubrics/released/*.scm", rubric),
        ("tests/classroom/**/rubric.scm", rubric),
        ("prelude/course/*.scm", inside),
        ("prelude/library/*/*.scm", inside),
        ("benchmarks/programs/*/*.scm", Setting(PARTS)),
        ("examples/**/*.scm", Setting(PARTS)),
        ("training/**/*.scm", Setting(PARTS)),
        ("web/*.scm", Setting(PARTS)),
        ("tests/classroom/**/*.scm", Setting(PARTS)),
        ("tests/library/racket/programs/*.rkt", Setting(PARTS)),
    ]:
        for path in sorted(ROOT.glob(pattern)):
            settings.setdefault(path, setting)
    for path, setting in settings.items():
        # Many answers to the same problems, a file that needs its support, and faulty work.
        if path.name not in ("sound.scm", "starter.scm") and path.parent.name != "ranges":
            yield path.relative_to(ROOT).as_posix(), read_source(path), setting


def reindented(text, rule):
    """`rule(stack, columns, margins, old)` gives the column of a line inside the open lists."""
    pieces, columns, margins, end, column, margin = [], {}, {}, 0, 0, 0
    for token, stack in outline.walk(text):
        gap = text[end : token.start]
        if "\n" in gap and token.type != "END":
            old = outline.column(text, token.start)
            margin = max(0, rule(stack, columns, margins, old)) if stack else 0
            gap = gap.rpartition("\n")[0] + "\n" + " " * margin
        for piece in (gap, text[token.start : token.end]):
            columns[token.start], margins[token.start] = column, margin
            pieces.append(piece)
            column = len(piece.rpartition("\n")[2]) + column * ("\n" not in piece)
        end = token.end
    return "".join(pieces)


def aligned(stack, columns, margins, old):
    inner = stack[-1]
    edge = columns[inner.bracket.start]
    if inner.has_body:
        return edge + 2
    return columns[inner.items[1].start] if inner.operator and inner.items[1:] else edge + 1


def flush(operators):
    """Puts the operands of some forms right under the opening parenthesis."""

    def rule(stack, columns, *rest):
        is_flush = re.fullmatch(operators, stack[-1].operator or "")
        return columns[stack[-1].bracket.start] if is_flush else aligned(stack, columns, *rest)

    return rule


def by_depth(step):
    return lambda stack, *_: step * len(stack)


def by_bracket(step):
    return lambda stack, columns, *_: columns[stack[-1].bracket.start] + step


def by_margin(step):
    return lambda stack, columns, margins, old: margins[stack[-1].bracket.start] + step


def staircase(stack, columns, margins, old):
    return margins[stack[-1].items[-1].start] + 2 if stack[-1].items else old


def careless(share, spread):
    def style(text):
        dice = random.Random(text)
        return reindented(
            text, lambda *facts: facts[-1] + (dice.random() < share) * dice.randint(-spread, spread)
        )

    return style


def with_tabs(text, width):
    return re.sub("(?m)^ +", lambda run: run[0].replace(" " * width, "\t"), text)


def _respaced(text, spacing):
    """`spacing(token, stack, gap)` gives what goes before a token, where no comment does."""
    pieces, end = [], 0
    for token, stack in outline.walk(text):
        gap = text[end : token.start]
        pieces += [
            gap if gap.strip() else spacing(token, stack, gap),
            text[token.start : token.end],
        ]
        end = token.end
    return "".join(pieces)


def lone_closers(text):
    def spacing(token, stack, gap):
        spans_lines = token.type == "CLOSE" and "\n" in text[stack[-1].bracket.start : token.start]
        return "\n" if spans_lines else gap

    return reindented(_respaced(text, spacing), by_margin(4))


def narrow(text):
    def spacing(token, stack, gap):
        return "\n" if gap and stack and len(stack[-1].items) > 1 else gap

    return reindented(_respaced(text, spacing), aligned)


def _ruled(rule):
    return lambda text: reindented(text, rule)


STYLES = {
    "as written": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "aligned": _ruled(aligned),
    "tabs of 8": lambda text: with_tabs(text, 8),
    "tabs of 4": lambda text: with_tabs(text, 4),
    "tabs of 2": lambda text: with_tabs(text, 2),
    "a tab a level": lambda text: with_tabs(reindented(text, by_margin(4)), 4),
    "a tab a parenthesis": lambda text: with_tabs(reindented(text, by_depth(1)), 1),
    "2 a level": _ruled(by_margin(2)),
    "4 a level": _ruled(by_margin(4)),
    "2 a parenthesis": _ruled(by_depth(2)),
    "1 past the parenthesis": _ruled(by_bracket(1)),
    "2 past the parenthesis": _ruled(by_bracket(2)),
    "closers on their own lines": lone_closers,
    "an operand a line": narrow,
    "flush let": _ruled(flush(r"let\*?|begin")),
    "flush if": _ruled(flush("if|cond")),
    "all flush": _ruled(by_bracket(0)),
    "no indentation": _ruled(by_depth(0)),
    "one indentation": _ruled(lambda *_: 2),
    "staircase": _ruled(staircase),
    "careless": careless(0.3, 2),
    "very careless": careless(1, 6),
}


def _code_lists(text):
    """Each list outside quoted data and macro definitions, with its closer and those around it."""
    for token, stack in outline.walk(text):
        if token.type == "CLOSE" and not any(
            text[each.bracket.start - 1] in "'`#" or each.operator == "define-syntax"
            for each in stack
        ):
            yield stack[-1], token, stack[:-1]


def _spliced(text, *edits):
    """Makes each `(start, end, replacement)`, and gives the lines that change too."""
    lines = {text.count("\n", 0, start) + 1 for start, _, _ in edits}
    for start, end, replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[end:]
    return text, lines


def _line_ends(text):
    """For each top-level form, the last token of each of its lines."""
    forms, previous = [], None
    for token, stack in outline.walk(text):
        if previous and (token.type == "END" or "\n" in text[previous.end : token.start]):
            forms[-1].append(previous)
        if not stack:
            forms.append([])
        previous = token
    return forms


def _moved_between_lines(text, direction):
    for ends in _line_ends(text):
        for at, source in enumerate(ends):
            others = ends[at + 1 :] if direction > 0 else ends[:at]
            for target in others if source.type == "CLOSE" else ():
                yield (source.start, source.end, ""), (target.end, target.end, ")")


def closed_late(text):
    return _moved_between_lines(text, 1)


def closed_early(text):
    return _moved_between_lines(text, -1)


def swallowed_form(text):
    lasts = [ends[-1] for ends in _line_ends(text) if ends and ends[-1].type == "CLOSE"]
    for first, second in pairwise(lasts):
        yield (first.start, first.end, ""), (second.end, second.end, ")")


def _calls(text):
    """The lists that call a procedure which the text defines, or a common built-in one."""
    names = {*re.findall(r"\(define \(([^\s()]+)", text), "car", "cdr", "cons", "null?", "eq?"}
    for call, closer, around in _code_lists(text):
        is_header = around and around[-1].has_body and len(around[-1].items) == 2
        if call.operator in names and not is_header:
            yield call, closer


def closed_one_operand_early(text):
    for call, closer in _calls(text):
        if len(call.items) > 1 and "\n" not in text[call.bracket.start : closer.start]:
            place = len(text[: call.items[-1].start].rstrip())
            yield (place, place, ")"), (closer.start, closer.end, "")


def misspelt(text):
    for call, _ in _calls(text):
        if len(call.operator) > 2 and call.operator[0] != call.operator[1]:
            start = call.items[0].start
            yield ((start, start + 2, call.operator[1::-1]),)


def argument_left_out(text):
    for call, closer in _calls(text):
        if len(call.items) > 1 and "\n" not in text[call.bracket.start : closer.start]:
            yield ((call.items[-1].start, closer.start, ""),)


def extra_argument(text):
    return (((closer.start, closer.start, " 0"),) for _, closer in _calls(text))


def doubled_parentheses(text):
    for call, closer in _calls(text):
        yield (call.bracket.start, call.bracket.start, "("), (closer.end, closer.end, ")")


def variable_called(text):
    for call, _, _ in _code_lists(text):
        if call.operator in ("car", "cdr", "+", "-", "=", "<", "cons", "list"):
            for item in call.items[1:]:
                if item.type == "ATOM":
                    yield (item.start, item.start, "("), (item.end, item.end, ")")


def parameter_named_list(text):
    for form, closer, around in _code_lists(text):
        whole = text[form.bracket.start : closer.end]
        header = re.match(r"\(define \(\S+ ([\w-]+)", whole)
        if header and not around and "(list " in whole:
            renamed = re.sub(rf"(?<=[\s(]){header[1]}(?=[\s)])", "list", whole)
            if header[1] != "list":
                yield ((form.bracket.start, closer.end, renamed),)


def result_dropped(text):
    """Leaves a variable after the last expression of a procedure, as if that had changed it."""
    for form, closer, around in _code_lists(text):
        header = re.match(r"\(define \(\S+ ([\w-]+)", text[form.bracket.start : closer.end])
        if header and not around:
            yield ((closer.start, closer.start, f" (cons 0 {header[1]}) {header[1]}"),)


SLIPS = [
    closed_late,
    closed_early,
    swallowed_form,
    closed_one_operand_early,
    misspelt,
    argument_left_out,
    extra_argument,
    doubled_parentheses,
    variable_called,
    parameter_named_list,
    result_dropped,
]


def mistaken(text, slip, count):
    """Up to `count` copies of the text with one slip each, and the lines that were changed."""
    choices = list(slip(text))
    chosen = random.Random(text).sample(choices, min(count, len(choices)))
    return [_spliced(text, *edits) for edits in chosen]
