"""The `[parsifal]` table of a project file."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from itertools import chain
from typing import Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.frequencies import Event, Frequencies
from workbench.core.parsifal.grammar.lexicon import Entry
from workbench.core.parsifal.grammar.rules import PARAMETERS, Grammar, Parameter, Rule, read_rule
from workbench.core.parsifal.grammar.schemas import ENDOWMENTS, MOST_COSTLY, Revisions, endowment
from workbench.core.parsifal.grammar.sentences import MinimalPair, Sentence, Token
from workbench.core.wording import quoted
from workbench.formats.project_file.common import Bulk, checked, read_rows, write_rows

# Each status gives whether a rule is provisional, and whether it is disabled.
_STATUS = {
    "on": (False, False),
    "provisional": (True, False),
    "off": (False, True),
    "provisional off": (True, True),
}
_SENTENCE_CELLS, _TOKEN_CELLS = 3, 4
_MOST_DIGITS = 9  # of a count or a number
_Read = TypeVar("_Read")


class _GrammarTable(Struct, forbid_unknown_fields=True):
    nearest: bool = True
    guesses: bool = False
    endowment: str = "careful"
    before_head: dict[str, bool] = {}
    rules: str = ""  # number, rule, status, uses, and the sentences that made it
    words: str = ""
    frequencies: str = ""  # a context, and then each outcome with its count


class _RevisionsTable(Struct, forbid_unknown_fields=True):
    off: list[str] = []
    prices: dict[str, float] = {}


class _Table(Struct, forbid_unknown_fields=True):
    lexicon: str = ""  # word, category, features, frames, lemma
    training: str = ""  # sentence, label, tags
    tests: str = ""  # the same, and then the form, tag, head and relation of each token
    treebank: str = ""  # as the tests
    pairs: str = ""  # good, bad, phenomenon
    revisions: _RevisionsTable = field(default_factory=_RevisionsTable)
    start: _GrammarTable | None = None
    learned: _GrammarTable | None = None


def dump(document: ParsifalDocument) -> dict[str, Any]:
    table: dict[str, Any] = {
        "lexicon": _entry_rows(document.lexicon),
        **dump_data(document),
        "tests": write_rows(map(_sentence_row, document.tests)),
        "treebank": write_rows(map(_sentence_row, document.treebank)) or None,
        "pairs": _trimmed((each.good, each.bad, each.phenomenon) for each in document.pairs) or None,
    }
    if (revisions := document.revisions) != Revisions():
        table["revisions"] = {"off": sorted(revisions.off), "prices": dict(revisions.prices)}
    for name, grammar in (("start", document.start), ("learned", document.learned)):
        if grammar is not None:
            table[name] = {
                "nearest": grammar.nearest,
                "guesses": grammar.guesses,
                "endowment": grammar.endowment,
                "rules": write_rows(map(_rule_row, grammar.rules)),
                "words": _entry_rows(grammar.words),
                "frequencies": _frequency_rows(grammar.frequencies) or None,
                "before_head": {each.name: each.before for each in grammar.parameters},
            }
    return table


def load(table: dict[str, Any]) -> ParsifalDocument:
    found = checked(table, _Table)
    return ParsifalDocument(
        lexicon=_entries(found.lexicon, "lexicon", learned=False),
        training=tuple(Sentence(row[0], row[1], row[2]) for row in _rows(found.training, "training", 3)),
        tests=_each_row(found.tests, "tests", _sentence),
        treebank=_each_row(found.treebank, "treebank", _annotated),
        pairs=tuple(MinimalPair(*row) for row in _rows(found.pairs, "pairs", 3)),
        revisions=_revisions(found.revisions),
        start=_grammar(found.start, "start") if found.start else None,
        learned=_grammar(found.learned, "learned") if found.learned else None,
    )


def dump_data(document: ParsifalDocument) -> dict[str, Any]:
    """What one language of an experiment has of its own."""
    return {"training": _trimmed((each.text, each.label, each.tags) for each in document.training)}


def load_data(table: dict[str, Any], base: ParsifalDocument) -> ParsifalDocument:
    return dataclasses.replace(base, training=load(table).training)


def _without_empty_end(row: Sequence[str]) -> Sequence[str]:
    return row[: max((at for at, cell in enumerate(row) if cell), default=0) + 1]


def _trimmed(rows: Iterable[Sequence[str]]) -> Bulk:
    return write_rows(map(_without_empty_end, rows))


def _sentence_row(sentence: Sentence) -> Sequence[object]:
    row = (sentence.text, sentence.label, sentence.tags)
    cells = [cell for each in sentence.tokens for cell in (each.form, each.upos, each.head, each.relation)]
    return (*row, *cells) if cells else _without_empty_end(row)


def _frequency_rows(frequencies: Frequencies) -> Bulk:
    rows = frequencies.table.items()
    return write_rows((context, *chain.from_iterable(outcomes.items())) for context, outcomes in rows)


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


def _each_row(text: str, name: str, read: Callable[[list[str]], _Read]) -> tuple[_Read, ...]:
    found: list[_Read] = []
    try:
        for row in filter(None, read_rows(text)):
            found.append(read(row))
    except InputError as error:
        raise error.at(f"{name}, row {len(found) + 1}") from None
    return tuple(found)


def _is_count(cell: str) -> bool:
    return cell.isdecimal() and len(cell) <= _MOST_DIGITS


def _sentence(row: list[str]) -> Sentence:
    text, label, tags = (*row, "", "")[:_SENTENCE_CELLS]
    cells = row[_SENTENCE_CELLS:]
    length, spare = divmod(len(cells), _TOKEN_CELLS)
    if spare:
        raise InputError(
            "after the sentence, label and tags, each token needs a form, tag, head and relation"
        )
    tokens = []
    for at in range(0, len(cells), _TOKEN_CELLS):
        form, upos, head, relation = cells[at : at + _TOKEN_CELLS]
        if head != "-1" and not (_is_count(head) and int(head) <= length):
            raise InputError(
                f"the head of {quoted(form)} is {quoted(head)}, and must be a number from -1 to {length}"
            )
        tokens.append(Token(form, upos, int(head), relation))
    return Sentence(text, label, tags, tuple(tokens))


def _annotated(row: list[str]) -> Sentence:
    if not (sentence := _sentence(row)).tokens:
        raise InputError("the sentence has no tokens, and so no tree")
    return sentence


def _counts(row: list[str]) -> list[tuple[Event, int]]:
    context, outcomes, counts = row[0], row[1::2], row[2::2]
    if len(outcomes) != len(counts) or not all(map(_is_count, counts)):
        raise InputError("expected a context, and then each outcome with its count, which is a whole number")
    return [((context, outcome), int(count)) for outcome, count in zip(outcomes, counts, strict=True)]


def _revisions(table: _RevisionsTable) -> Revisions:
    """A project keeps its revisions when its learner changes, so a name may be from either endowment."""
    schemas = [schema.name for name in ENDOWMENTS for schema in endowment(name).schemas]
    costs = [cost for name in ENDOWMENTS for cost in endowment(name).costs]
    for key, names, known, what in (
        ("off", list(table.off), schemas, "schema or constraint"),
        ("prices", list(table.prices), schemas + costs, "schema, constraint or cost"),
    ):
        if unknown := [name for name in names if name not in known]:
            nearest = "".join(
                f"; the nearest is “{each}”" for each in get_close_matches(unknown[0], known, 1)
            )
            raise InputError(f"revisions.{key}: there is no {what} {quoted(unknown[0])}{nearest}")
    for name, price in table.prices.items():
        if not 0 <= price <= MOST_COSTLY:
            raise InputError(f"revisions.prices: the price of “{name}” must be from 0 to {MOST_COSTLY:g}")
    return Revisions(frozenset(table.off), tuple(table.prices.items()))


def _entries(text: str, name: str, learned: bool) -> tuple[Entry, ...]:
    return tuple(Entry(row[0], row[1], row[2], row[3], row[4], learned) for row in _rows(text, name, 5))


def _grammar(table: _GrammarTable, name: str) -> Grammar:
    if unknown := [each for each in table.before_head if each not in PARAMETERS]:
        raise InputError(
            f"{name}.before_head: “{unknown[0]}” is not a parameter; choose from {', '.join(PARAMETERS)}"
        )
    if table.endowment not in ENDOWMENTS:
        raise InputError(
            f"{name}.endowment: there is no {quoted(table.endowment)}; choose from {', '.join(ENDOWMENTS)}"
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
    counts = chain.from_iterable(_each_row(table.frequencies, f"{name}.frequencies", _counts))
    return Grammar(
        rules=tuple(rules.values()),
        parameters=parameters,
        words=_entries(table.words, f"{name}.words", True),
        nearest=table.nearest,
        guesses=table.guesses,
        endowment=table.endowment,
        frequencies=Frequencies(dict(counts)),
    )


def _rule(row: list[str]) -> Rule:
    if len(row) < 4 or row[2] not in _STATUS or not (_is_count(row[0]) and _is_count(row[3])):
        raise InputError(
            "expected a number, a rule, its status (on, off or provisional) and its count of uses"
        )
    provisional, disabled = _STATUS[row[2]]
    rule = read_rule(row[1], int(row[0]))
    return replace(rule, provisional=provisional, disabled=disabled, uses=int(row[3]), sources=tuple(row[4:]))
