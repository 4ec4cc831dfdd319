"""The bundled examples. Listing them loads none of the core, so that the start page is up at once."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from workbench.bundled import GRAMMARS, RESOURCES

_DERIVATIONS = "coda-onset", "canadian-raising", "serial-footing", "stress-grid"
# The order in which a newcomer should meet them. Any others follow.
_FIRST = (
    *("german-devoicing", "turkish-suffixes", "english-inflection", "stress-length", "turkish-phonotactics"),
    *("final-devoicing", "nasal-assimilation", "epenthesis", "vowel-harmony"),
    *_DERIVATIONS,
    *("cv-syllables", "subjects", "subjects-italian", "ranking-paradox", "variation"),
    *("metrical-stress", "stress-failure", "latin"),
    *("verb-phrase-rule", "switch-rule", "english", "head-final", "objects-and-actions"),
    *("ranking-exercise", "parsing-exercise"),
)


class Example(NamedTuple):
    name: str
    kind: str
    title: str
    summary: str
    source: str
    exercise: bool
    words: bool  # It starts from words. The start page shows some of them, from its summary, and no picture.
    paradigms: bool
    derivations: bool  # It has derivations, or can have them. It too is shown by its summary.

    @property
    def picture(self) -> Path | None:
        shown_in_words = self.words or self.derivations or self.kind == "phonotactics"
        return None if shown_in_words else RESOURCES / "examples" / f"{self.name}.png"


def example_path(name: str) -> Path | None:
    return {path.stem: path for path in GRAMMARS.glob("*.toml")}.get(name)


@cache
def examples() -> list[Example]:
    found = []
    for path in GRAMMARS.glob("*.toml"):
        # Only the head of a file is parsed, since its data may be long. The rest is searched as text.
        start, _, rest = path.read_text("utf-8").partition("\n[settings]")
        head = tomllib.loads(start)
        about = head["about"]
        found.append(
            Example(
                path.stem,
                head["kind"],
                about["title"],
                about["summary"],
                about["source"],
                about.get("exercise", False),
                '\nsystem = "words"' in rest,
                "\nparadigms = " in rest,
                path.stem in _DERIVATIONS,
            )
        )
    return sorted(
        found, key=lambda each: (_FIRST.index(each.name) if each.name in _FIRST else len(_FIRST), each.name)
    )
