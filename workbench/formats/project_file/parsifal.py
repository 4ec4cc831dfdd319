"""The `[parsifal]` table of a project file."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.rules import PARAMETERS, Grammar, Parameter, Rule, read_rule
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.formats.project_file.common import Bulk, checked, read_rows, write_rows

_STATUS = {
    "on": (False, False),
    "provisional": (True, False),
    "off": (False, True),
    "provisional off": (True, True),
}


class _GrammarTable(Struct, forbid_unknown_fields=True):
    nearest: bool = True
    before_head: dict[str, bool] = {}
    rules: str = ""  # number, rule, status, uses, and the sentences that made it
    words: str = ""


class _Table(Struct, forbid_unknown_fields=True):
    lexicon: str = ""  # word, category, features, frames, lemma
    training: str = ""  # sentence, label, tags
    tests: str = ""
    start: _GrammarTable | None = None
    learned: _GrammarTable | None = None


def dump(document: ParsifalDocument) -> dict[str, Any]:
    table: dict[str, Any] = {
        "lexicon": _entry_rows(document.lexicon),
        "training": _trimmed((each.text, each.label, each.tags) for each in document.training),
        "tests": _trimmed((each.text, each.label, each.tags) for each in document.tests),
    }
    for name, grammar in (("start", document.start), ("learned", document.learned)):
        if grammar is not None:
            table[name] = {
                "nearest": grammar.nearest,
                "rules": write_rows(map(_rule_row, grammar.rules)),
                "words": _entry_rows(grammar.words),
                "before_head": {each.name: each.before for each in grammar.parameters},
            }
    return table


def load(table: dict[str, Any]) -> ParsifalDocument:
    found = checked(table, _Table)
    return ParsifalDocument(
        lexicon=_entries(found.lexicon, "lexicon", learned=False),
        training=tuple(Sentence(*row) for row in _rows(found.training, "training", 3)),
        tests=tuple(Sentence(*row) for row in _rows(found.tests, "tests", 3)),
        start=_grammar(found.start, "start") if found.start else None,
        learned=_grammar(found.learned, "learned") if found.learned else None,
    )


def dump_data(document: ParsifalDocument) -> dict[str, Any]:
    """What one language of an experiment has of its own."""
    return {"training": dump(document)["training"]}


def load_data(table: dict[str, Any], base: ParsifalDocument) -> ParsifalDocument:
    return dataclasses.replace(base, training=load(table).training)


def _trimmed(rows: Iterable[Sequence[str]]) -> Bulk:
    return write_rows(row[: max((at for at, cell in enumerate(row) if cell), default=0) + 1] for row in rows)


def _entry_rows(entries: Iterable[Entry]) -> Bulk:
    return _trimmed((each.word, each.category, each.features, each.frames, each.lemma) for each in entries)


def _rule_row(rule: Rule) -> list[object]:
    status = next(name for name, flags in _STATUS.items() if flags == (rule.provisional, rule.disabled))
    return [rule.number, rule.text, status, rule.uses, *rule.sources]


def _rows(text: str, name: str, width: int) -> list[list[str]]:
    rows = [row for row in read_rows(text) if row]
    for number, row in enumerate(rows, 1):
        if len(row) > width:
            raise InputError(
                f"{name}, row {number}: there are {len(row)} columns, and at most {width} are expected"
            )
    return [row + [""] * (width - len(row)) for row in rows]


def _entries(text: str, name: str, learned: bool) -> tuple[Entry, ...]:
    return tuple(Entry(row[0], row[1], row[2], row[3], row[4], learned) for row in _rows(text, name, 5))


def _grammar(table: _GrammarTable, name: str) -> Grammar:
    if unknown := [each for each in table.before_head if each not in PARAMETERS]:
        raise InputError(
            f"{name}.before_head: “{unknown[0]}” is not a parameter; choose from {', '.join(PARAMETERS)}"
        )
    rules: dict[int, Rule] = {}
    for number, row in enumerate(filter(None, read_rows(table.rules)), 1):
        try:
            rule = _rule(row)
            if rules.setdefault(rule.number, rule) is not rule:
                raise InputError(f"there is already a rule {rule.number}")
        except InputError as error:
            raise error.at(f"{name}.rules, row {number}") from None
    parameters = tuple(Parameter(*each) for each in table.before_head.items())
    return Grammar(
        tuple(rules.values()), parameters, _entries(table.words, f"{name}.words", True), table.nearest
    )


def _rule(row: list[str]) -> Rule:
    if (
        len(row) < 4
        or row[2] not in _STATUS
        or not all(row[at].isdecimal() and len(row[at]) < 10 for at in (0, 3))
    ):
        raise InputError(
            "expected a number, a rule, its status (on, off or provisional) and its count of uses"
        )
    provisional, disabled = _STATUS[row[2]]
    rule = read_rule(row[1], int(row[0]))
    return replace(rule, provisional=provisional, disabled=disabled, uses=int(row[3]), sources=tuple(row[4:]))
