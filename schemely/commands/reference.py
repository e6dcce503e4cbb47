"""Writes the list of names: `python -m schemely.commands.reference > docs/reference.md`."""

import re
from collections import defaultdict

from schemely.advice.catalogue import Description, built_in, built_in_names
from schemely.frontends.console.streams import prepare_output
from schemely.wiring import PARTS

_OPENING = """\
# Reference

Every built-in name, with the description that `(help 'name)` prints. In a signature, `[x]` may be
left out and `x ...` stands for any number of arguments. Names on one line mean the same.

This page is made from the source by `python -m schemely.commands.reference > docs/reference.md`."""


def reference() -> str:
    topics: defaultdict[str, dict[str, list[Description]]] = defaultdict(dict)
    for each in filter(None, (built_in(PARTS, name) for name in built_in_names(PARTS))):
        title = re.sub("[-_]", " ", each.topic).capitalize()
        topics[f"Syntax: {title.lower()}" if each.kind == "syntax" else title].setdefault(
            each.text, []
        ).append(each)
    titles = sorted(topics)
    contents = ",\n".join(f"[{title}](#{_anchor(title)})" for title in titles)
    sections = [
        f"## {title}\n\n" + "\n".join(map(_entry, topics[title].values())) for title in titles
    ]
    return "\n\n".join([_OPENING, contents, *sections]) + "\n"


def _anchor(title: str) -> str:
    return title.lower().replace(":", "").replace(" ", "-")


def _entry(synonyms: list[Description]) -> str:
    signatures = ", ".join(f"`{each.signature}`" for each in synonyms)
    # Outside code spans, Markdown would take these characters for markup.
    text = re.sub(r"(`[^`]*`)|[*<_]", lambda found: found[1] or "\\" + found[0], synonyms[0].text)
    return f"- {signatures}: {text}"


if __name__ == "__main__":
    prepare_output()
    print(reference(), end="")
