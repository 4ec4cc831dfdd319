"""What `workbench show` prints of a Parsifal project."""

from collections import defaultdict

from msgspec.structs import asdict

from workbench.cli.common import print_json
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.base_rules import base_rules
from workbench.render.innate import revision_lines

_SENTENCES_SHOWN = 10


def show_language(document: ParsifalDocument, as_json: bool) -> None:
    grammar = document.grammar
    if as_json:
        print_json(
            {
                "lexicon": [asdict(entry) for entry in (*document.lexicon, *grammar.words)],
                "training": [each.text for each in document.training],
                "tests": [each.text for each in document.tests],
                "treebank": [each.text for each in document.treebank],
                "pairs": list(map(asdict, document.pairs)),
                "revisions": {
                    "off": sorted(document.revisions.off),
                    "prices": dict(document.revisions.prices),
                },
                "base_rules": base_rules(grammar),
                "parameters": [str(each) for each in grammar.parameters],
                "rules": [
                    {
                        "number": rule.number,
                        "rule": rule.text,
                        "kind": rule.kind,
                        "active": rule.active,
                        "uses": rule.uses,
                        "sources": rule.sources,
                    }
                    for rule in grammar.rules
                ],
            }
        )
        return
    words: dict[str, dict[str, None]] = defaultdict(dict)
    for entry in (*document.lexicon, *grammar.words):
        words[f"{entry.category} (learned)" if entry.learned else entry.category][entry.word] = None
    _section("Lexicon", [f"{category}: {' '.join(each)}" for category, each in words.items()])
    _first_of("Training", [each.text for each in document.training])
    _first_of("Tests", [each.text for each in document.tests])
    if document.treebank:
        _first_of("Treebank", [each.text for each in document.treebank])
    if document.pairs:
        _first_of("Minimal pairs", [f"{each.good}  *{each.bad}" for each in document.pairs])
    _section("Revisions of what is innate", revision_lines(document.revisions))
    _section("Base rules", [*base_rules(grammar), *map(str, grammar.parameters)])
    _section(
        f"Rules ({len(grammar.rules):,})",
        [
            f"{rule.number}. {rule.text} ({f'uses: {rule.uses:,}' if rule.active else 'not in force'})"
            for rule in grammar.rules
        ],
    )


def _first_of(title: str, lines: list[str]) -> None:
    shown = lines[:_SENTENCES_SHOWN]
    _section(f"{title} ({len(lines):,})", [*shown, "…"] if len(lines) > len(shown) else shown)


def _section(title: str, lines: list[str]) -> None:
    print("\n  ".join([title, *(lines or ["none"])]))
