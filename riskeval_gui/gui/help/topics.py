"""The guide's topics. Each Markdown file is a chapter, and each `## Title {#id}` in it starts a topic."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from riskeval_gui.formats import Language

_HEADING = re.compile(r"^## (.+) \{#(\w+)\}\n", re.MULTILINE)
_TARGET = re.compile(r"\]\(#\w+\)")


@dataclass(frozen=True)
class Topic:
    id: str
    chapter: str
    title: str
    body: str


@cache
def topics(language: Language) -> dict[str, Topic]:
    found = {}
    for file in sorted((files("riskeval_resources") / "help" / language).iterdir(), key=lambda file: file.name):
        chapter, *parts = _HEADING.split(file.read_text(encoding="utf-8"))
        for title, name, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            found[name] = Topic(name, chapter.strip("# \n"), title, body.strip())
    return found


def search(language: Language, typed: str) -> list[Topic]:
    """The topics that hold every word, those with the words in their title first."""
    words = typed.casefold().split()

    def holds(text: str) -> bool:
        return all(word in text.casefold() for word in words)

    found = (one for one in topics(language).values() if holds(f"{one.id} {one.title} {_TARGET.sub('', one.body)}"))
    return sorted(found, key=lambda one: not holds(one.title))
