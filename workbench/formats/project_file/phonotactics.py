"""The [phonotactics] part of a project file. Its constraints and segments are kept as in the [ot] part."""

from typing import Any

import msgspec

from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.notation import read_frequency, read_number, write_number
from workbench.core.ot.phonotactics.document import Nonce, PhonotacticDocument
from workbench.core.ot.phonotactics.grammar import Phonotactics
from workbench.formats.project_file import ot
from workbench.formats.project_file.common import checked, padded_rows, write_rows

_SHARED = ("constraints", "switched_off", "classes", "feature_table", "segments", "start", "learned")


class _Part(msgspec.Struct, forbid_unknown_fields=True):
    words: str = ""
    test_words: str = ""
    expected: dict[str, float] = {}


def dump(document: PhonotacticDocument) -> dict[str, Any]:
    grammar = document.grammar
    shared = ot.dump(OtDocument(**{each: getattr(document, each) for each in _SHARED}))
    own = {
        "words": write_rows((each.form, write_number(each.frequency)) for each in document.entries),
        "test_words": write_rows(document.nonces),
        "expected": dict(grammar.expected) if isinstance(grammar, Phonotactics) else {},
    }
    return {key: value for key, value in (own | shared).items() if value}


def load(table: dict[str, Any]) -> PhonotacticDocument:
    part = checked({key: value for key, value in table.items() if key not in _SHARED}, _Part)
    read = ot.load({key: value for key, value in table.items() if key in _SHARED})
    shared = {each: getattr(read, each) for each in _SHARED}
    shared["start"] = _grammar(read.start, {} if read.learned else part.expected)
    shared["learned"] = _grammar(read.learned, part.expected)
    entries, nonces = [], []
    for number, (form, count) in padded_rows(part.words, "words", 2):
        with blamed_on(f"words, row {number}"):
            entries.append(Entry("", form, read_frequency(count)))
    for number, (form, rating, label) in padded_rows(part.test_words, "test_words", 3):
        with blamed_on(f"test_words, row {number}"):
            nonces.append(Nonce(form, read_number(rating) if rating else None, label))
    return PhonotacticDocument(entries=tuple(entries), nonces=tuple(nonces), **shared)


def _grammar(read: Grammar | None, expected: dict[str, float]) -> Phonotactics | None:
    if read and read.scale.ordinal:
        raise InputError("phonotactic constraints have weights, and not strata")
    return Phonotactics(tuple(read.numbers), expected=expected) if read else None
