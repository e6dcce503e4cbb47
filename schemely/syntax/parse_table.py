"""Made from grammar.lark by `python -m schemely.syntax.tabulate`. Do not edit."""
# ruff: noqa: E501
# fmt: off

GRAMMAR_CHECKSUM = 929495510

R0 = ('datum', 1, 'last')
R1 = ('datum', 3, 'abbreviation')
R2 = ('datum', 3, 'bytevector')
R3 = ('datum', 3, 'labelled')
R4 = ('datum', 3, 'plain_list')
R5 = ('datum', 3, 'vector')
R6 = ('datum', 7, 'dotted_list')
R7 = ('items', 0, 'no_items')
R8 = ('items', 2, 'one_more_item')
R9 = ('items', 4, 'same_items')
R10 = ('skipped', 0, 'no_items')
R11 = ('skipped', 4, 'same_items')
R12 = ('start', 2, 'last')

STATES: list[dict[str, object]] = [
    {'ATOM': R10, 'LABEL': R10, 'OPEN': R10, 'OPEN_BYTES': R10, 'OPEN_VECTOR': R10, 'QUOTE': R10, 'SKIP': R10, 'skipped': 1, 'start': 2},
    {'ATOM': 3, 'LABEL': 4, 'OPEN': 5, 'OPEN_BYTES': 6, 'OPEN_VECTOR': 7, 'QUOTE': 8, 'SKIP': 9, 'datum': 10},
    {},
    {'$END': R0, 'ATOM': R0, 'CLOSE': R0, 'DOT': R0, 'LABEL': R0, 'OPEN': R0, 'OPEN_BYTES': R0, 'OPEN_VECTOR': R0, 'QUOTE': R0, 'SKIP': R0},
    {'ATOM': R10, 'LABEL': R10, 'OPEN': R10, 'OPEN_BYTES': R10, 'OPEN_VECTOR': R10, 'QUOTE': R10, 'SKIP': R10, 'skipped': 11},
    {'ATOM': R7, 'CLOSE': R7, 'DOT': R7, 'LABEL': R7, 'OPEN': R7, 'OPEN_BYTES': R7, 'OPEN_VECTOR': R7, 'QUOTE': R7, 'SKIP': R7, 'items': 12},
    {'ATOM': R7, 'CLOSE': R7, 'LABEL': R7, 'OPEN': R7, 'OPEN_BYTES': R7, 'OPEN_VECTOR': R7, 'QUOTE': R7, 'SKIP': R7, 'items': 13},
    {'ATOM': R7, 'CLOSE': R7, 'LABEL': R7, 'OPEN': R7, 'OPEN_BYTES': R7, 'OPEN_VECTOR': R7, 'QUOTE': R7, 'SKIP': R7, 'items': 14},
    {'ATOM': R10, 'LABEL': R10, 'OPEN': R10, 'OPEN_BYTES': R10, 'OPEN_VECTOR': R10, 'QUOTE': R10, 'SKIP': R10, 'skipped': 15},
    {'ATOM': R10, 'LABEL': R10, 'OPEN': R10, 'OPEN_BYTES': R10, 'OPEN_VECTOR': R10, 'QUOTE': R10, 'SKIP': R10, 'skipped': 16},
    {'$END': R12},
    {'ATOM': 3, 'LABEL': 4, 'OPEN': 5, 'OPEN_BYTES': 6, 'OPEN_VECTOR': 7, 'QUOTE': 8, 'SKIP': 9, 'datum': 17},
    {'ATOM': 3, 'CLOSE': 18, 'DOT': 19, 'LABEL': 4, 'OPEN': 5, 'OPEN_BYTES': 6, 'OPEN_VECTOR': 7, 'QUOTE': 8, 'SKIP': 20, 'datum': 21},
    {'ATOM': 3, 'CLOSE': 22, 'LABEL': 4, 'OPEN': 5, 'OPEN_BYTES': 6, 'OPEN_VECTOR': 7, 'QUOTE': 8, 'SKIP': 20, 'datum': 21},
    {'ATOM': 3, 'CLOSE': 23, 'LABEL': 4, 'OPEN': 5, 'OPEN_BYTES': 6, 'OPEN_VECTOR': 7, 'QUOTE': 8, 'SKIP': 20, 'datum': 21},
    {'ATOM': 3, 'LABEL': 4, 'OPEN': 5, 'OPEN_BYTES': 6, 'OPEN_VECTOR': 7, 'QUOTE': 8, 'SKIP': 9, 'datum': 24},
    {'ATOM': 3, 'LABEL': 4, 'OPEN': 5, 'OPEN_BYTES': 6, 'OPEN_VECTOR': 7, 'QUOTE': 8, 'SKIP': 9, 'datum': 25},
    {'$END': R3, 'ATOM': R3, 'CLOSE': R3, 'DOT': R3, 'LABEL': R3, 'OPEN': R3, 'OPEN_BYTES': R3, 'OPEN_VECTOR': R3, 'QUOTE': R3, 'SKIP': R3},
    {'$END': R4, 'ATOM': R4, 'CLOSE': R4, 'DOT': R4, 'LABEL': R4, 'OPEN': R4, 'OPEN_BYTES': R4, 'OPEN_VECTOR': R4, 'QUOTE': R4, 'SKIP': R4},
    {'ATOM': R10, 'LABEL': R10, 'OPEN': R10, 'OPEN_BYTES': R10, 'OPEN_VECTOR': R10, 'QUOTE': R10, 'SKIP': R10, 'skipped': 26},
    {'ATOM': R10, 'LABEL': R10, 'OPEN': R10, 'OPEN_BYTES': R10, 'OPEN_VECTOR': R10, 'QUOTE': R10, 'SKIP': R10, 'skipped': 27},
    {'ATOM': R8, 'CLOSE': R8, 'DOT': R8, 'LABEL': R8, 'OPEN': R8, 'OPEN_BYTES': R8, 'OPEN_VECTOR': R8, 'QUOTE': R8, 'SKIP': R8},
    {'$END': R2, 'ATOM': R2, 'CLOSE': R2, 'DOT': R2, 'LABEL': R2, 'OPEN': R2, 'OPEN_BYTES': R2, 'OPEN_VECTOR': R2, 'QUOTE': R2, 'SKIP': R2},
    {'$END': R5, 'ATOM': R5, 'CLOSE': R5, 'DOT': R5, 'LABEL': R5, 'OPEN': R5, 'OPEN_BYTES': R5, 'OPEN_VECTOR': R5, 'QUOTE': R5, 'SKIP': R5},
    {'$END': R1, 'ATOM': R1, 'CLOSE': R1, 'DOT': R1, 'LABEL': R1, 'OPEN': R1, 'OPEN_BYTES': R1, 'OPEN_VECTOR': R1, 'QUOTE': R1, 'SKIP': R1},
    {'ATOM': R11, 'CLOSE': R11, 'LABEL': R11, 'OPEN': R11, 'OPEN_BYTES': R11, 'OPEN_VECTOR': R11, 'QUOTE': R11, 'SKIP': R11},
    {'ATOM': 3, 'LABEL': 4, 'OPEN': 5, 'OPEN_BYTES': 6, 'OPEN_VECTOR': 7, 'QUOTE': 8, 'SKIP': 9, 'datum': 28},
    {'ATOM': 3, 'LABEL': 4, 'OPEN': 5, 'OPEN_BYTES': 6, 'OPEN_VECTOR': 7, 'QUOTE': 8, 'SKIP': 9, 'datum': 29},
    {'CLOSE': R10, 'SKIP': R10, 'skipped': 30},
    {'ATOM': R9, 'CLOSE': R9, 'DOT': R9, 'LABEL': R9, 'OPEN': R9, 'OPEN_BYTES': R9, 'OPEN_VECTOR': R9, 'QUOTE': R9, 'SKIP': R9},
    {'CLOSE': 31, 'SKIP': 9},
    {'$END': R6, 'ATOM': R6, 'CLOSE': R6, 'DOT': R6, 'LABEL': R6, 'OPEN': R6, 'OPEN_BYTES': R6, 'OPEN_VECTOR': R6, 'QUOTE': R6, 'SKIP': R6},
]
