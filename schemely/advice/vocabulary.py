"""What is known of the built-in procedures, beyond how many arguments they take."""

import re

# Each needs its first argument to be data, and no procedure.
_TAKERS = r"""
    c[ad]+r | first | second | third | fourth | last | last-pair | length | reverse | list-ref
    | list-tail | list-head | sublist | list-copy | list->(string|vector) | vector-(ref|length)
    | vector->list | string-(length|ref|append|upcase|downcase) | substring | string->(symbol|list)
    | symbol->string | number->string | string->number
"""
# Each needs all its arguments to be numbers.
_ARITHMETIC = r"""
    [-+*/=<>] | <= | >= | -?1\+ | add1 | sub1 | min | max | abs | quotient | remainder | modulo
    | expt | sqrt | square | cube | gcd | lcm | floor | ceiling | round | truncate | exact | inexact
    | exact->inexact | inexact->exact | (zero|positive|negative|odd|even)\?
"""
_SELECTORS = "c[ad]+r | first | second | third | fourth | last | (list|vector)-ref"
_TESTS = r"""
    not | (eq|eqv|equal|null|pair|list|number|integer|symbol|string|boolean|procedure|vector)\?
    | (string|char)[=<>]\?
"""
_BUILDERS = r"""
    cons | cons\* | list | append | vector | make-list | make-vector | iota | mem[qv] | member
    | ass[qv] | assoc | delete | except-last-pair | take | drop | othello-gc | nim-gc | make-move
    | legal-moves | count-pieces | opponent
"""
_OUTPUT = "display | write | newline | write-line | write-string | write-char | for-each | pp"

_MAPPERS = "map | append-map | filter-map | for-each | filter | remove | any | every | count"
_FOLDS = "sort | reduce | fold | fold-left | fold-right | apply"


def _names(*patterns: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(patterns)})\\Z", re.VERBOSE)


_takes_data = _names(_TAKERS).match
takes_numbers = _names(_ARITHMETIC).match
# Its only work is to give a value.
is_pure = _names(_TAKERS, _ARITHMETIC, _TESTS, _BUILDERS).match
# The same, if that is true of the procedure that it is given.
is_pure_if_operands_are = _names(_MAPPERS, _FOLDS).match
# It calls its first operand with an element of each of the others.
maps = _names(_MAPPERS).match
is_output = _names(_OUTPUT).match
_selects = _names(_SELECTORS).match
may_give_empty = _names(
    "map | append-map | filter-map | filter | remove | delete | reverse | append | list-tail | sort"
    "| (nim|coin|othello|sim)-gc | legal-moves"
).match
may_give_false = _names(r".+\? | not | [=<>] | <= | >= | mem[qv] | member | ass[qv] | assoc").match
LIST_TESTS = ("null?", "pair?", "list?", "eq?", "eqv?", "equal?")


def wants_data(name: str, position: int) -> bool:
    """Whether it would fail on a procedure as that argument. Positions start at 0."""
    return bool(takes_numbers(name) or (maps(name) if position else _takes_data(name)))


def gives_data(name: str) -> bool:
    """Whether its result is never a procedure."""
    gives_list = name in ("map", "filter", "sort")
    return gives_list or bool((is_pure(name) and not _selects(name)) or is_output(name))
