"""Builds the LALR table for grammar.lark. `python -m schemely.syntax.tabulate` stores it."""

from pathlib import Path
from typing import TypeAlias
from zlib import crc32

from lark import Lark

# What to do on each token or rule name: go to a state, or reduce by (rule, length, method).
State: TypeAlias = dict[str, int | tuple[str, int, str]]


def built_states(text: str) -> list[State]:
    """Lark's table, with its states numbered in a fixed order from the start, 0."""
    table = Lark(text, parser="lalr").parse_interactive("").parser_state.parse_conf
    order = [table.start_state]
    states: list[State] = []
    for number in order:
        states.append({})
        for symbol, (_, target) in sorted(table.states[number].items()):
            if isinstance(target, int):
                order += [target] * (target not in order)
                states[-1][str(symbol)] = order.index(target)
            else:
                rule = str(target.origin.name), len(target.expansion), str(target.alias)
                states[-1][str(symbol)] = rule
    return states


def table_module() -> str:
    """The text of parse_table.py."""
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    states = built_states(text)
    rules = sorted({step for state in states for step in state.values() if type(step) is tuple})
    lines = [
        '"""Made from grammar.lark by `python -m schemely.syntax.tabulate`. Do not edit."""',
        "# ruff: noqa: E501\n# fmt: off\n",
        f"GRAMMAR_CHECKSUM = {crc32(text.encode())}\n",
        *(f"R{number} = {rule}" for number, rule in enumerate(rules)),
        "\nSTATES: list[dict[str, object]] = [",
    ]
    for state in states:
        steps = (
            f"{symbol!r}: {f'R{rules.index(step)}' if type(step) is tuple else step}"
            for symbol, step in state.items()
        )
        lines.append(f"    {{{', '.join(steps)}}},")
    return "\n".join([*lines, "]\n"])


if __name__ == "__main__":
    Path(__file__).with_name("parse_table.py").write_text(table_module(), encoding="utf-8")
