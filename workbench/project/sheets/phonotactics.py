"""The sheets of a project that learns phonotactics."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.notation import read_number, write_number
from workbench.core.ot.phonotactics.document import Nonce, PhonotacticDocument
from workbench.core.ot.phonotactics.grammar import Phonotactics
from workbench.core.ot.phonotactics.learners import WEIGH
from workbench.formats import word_lists
from workbench.formats.choices import TEST_WORDS, Choices
from workbench.formats.importing import reading_of
from workbench.formats.sources import Pasted
from workbench.formats.tables.word_lists import has_word_heading, read_rating
from workbench.project.ot_edits import reweighted
from workbench.project.sheets.base import Changes, Column, RecordSheet
from workbench.project.sheets.ot import entry_with_text, optional_text
from workbench.project.sheets.words import DefinitionsSheet
from workbench.render.phonotactics.grammar import figures

_WEIGHT, _FIGURE_WIDTH = "Weight", 4
_FIGURES = {
    _WEIGHT: "What each mark takes from a word’s harmony. You can type one.",
    "Observed": "How many marks the words have.",
    "Expected": "How many the grammar expected, before this constraint had a weight.",
}


def _pasted(
    document: PhonotacticDocument, text: str, kind: str
) -> tuple[PhonotacticDocument, tuple[str, ...]] | None:
    """Read pasted lines as a file would be, if they have a heading or there is nothing here to paste over."""
    with suppress(InputError):
        reading = reading_of(place := Pasted(text), Choices(kind=kind))
        rows = document.nonces if kind == TEST_WORDS else document.entries
        if len(reading.grid) > 1 and (not rows or has_word_heading(reading.grid)):
            read, notes = word_lists.onto(reading, place, document)
            assert isinstance(read, PhonotacticDocument)
            return read, notes
    return None


class WordListSheet(RecordSheet[PhonotacticDocument, Entry]):
    name = "words"
    title = "Words"
    hint = "Type or paste words in IPA, or with spaces between their segments. Counts are optional."
    blank = Entry("")
    sortable = True

    @property
    def records(self) -> Sequence[Entry]:
        return self.document.entries

    def columns(self) -> Sequence[Column]:
        return [
            Column("form", "Word", width=18, linguistic=True),
            Column("frequency", "Count", "How often it is heard. With none, it is left out.", 0),
        ]

    def text(self, row: int, key: str) -> str:
        return self.records[row].form if key == "form" else write_number(self.records[row].frequency)

    def input_at(self, row: int, key: str) -> str:
        return self.records[row].form

    def with_text(self, record: Entry, key: str, text: str) -> Entry:
        return entry_with_text(record, key, text)

    def with_records(self, records: list[Entry], sources: list[int | None]) -> PhonotacticDocument:
        return word_lists.with_words(self.document, records)

    def whole_table(self, text: str) -> tuple[PhonotacticDocument, tuple[str, ...]] | None:
        """The words join those that are there."""
        if not (found := _pasted(self.document, text, "words")):
            return None
        return word_lists.with_words(self.document, self.document.entries + found[0].entries), found[1]


class NonceSheet(RecordSheet[PhonotacticDocument, Nonce]):
    name = "tests"
    title = "Test words"
    hint = "Words to score, which are never learned from. Test, at the top, has their scores."
    blank = Nonce("")
    sortable = True

    @property
    def records(self) -> Sequence[Nonce]:
        return self.document.nonces

    def columns(self) -> Sequence[Column]:
        return [
            Column("form", "Word", width=16, linguistic=True),
            Column("rating", "Rating", "How good people found it, on any scale where higher is better.", 0),
            Column("label", "Label", "Its condition, such as legal or illegal."),
        ]

    def text(self, row: int, key: str) -> str:
        return optional_text(getattr(self.records[row], key))

    def input_at(self, row: int, key: str) -> str:
        return self.records[row].form

    def with_text(self, record: Nonce, key: str, text: str) -> Nonce:
        if key == "rating":
            return record._replace(rating=read_rating(text))
        return record._replace(form=text) if key == "form" else record._replace(label=text)

    def with_records(self, records: list[Nonce], sources: list[int | None]) -> PhonotacticDocument:
        return replace(self.document, nonces=tuple(records))

    def whole_table(self, text: str) -> tuple[PhonotacticDocument, tuple[str, ...]] | None:
        if not (found := _pasted(self.document, text, TEST_WORDS)):
            return None
        return replace(self.document, nonces=self.document.nonces + found[0].nonces), found[1]


class WeightedSheet(DefinitionsSheet):
    """Each constraint has its weight beside it, and the counts that the weight rests on."""

    document: PhonotacticDocument

    def __init__(self, document: OtDocument) -> None:
        super().__init__(document)
        self.hint = "Type your own, such as *#ŋ or *[+round][-round] on V. Untick one to do without it."
        self._places = {row: place for place, row in enumerate(document.rows_on)}

    def columns(self) -> Sequence[Column]:
        columns = {each.key: each for each in super().columns() if each.key != "family"}
        return [
            columns.pop("name")._replace(title="Constraint", width=23),
            columns.pop("on"),
            *(
                Column(key, key, help, _FIGURE_WIDTH, editable=key == _WEIGHT)
                for key, help in _FIGURES.items()
            ),
            *(
                each._replace(help="Such as *CC.") if key == "pattern" else each
                for key, each in columns.items()
            ),
        ]

    def text(self, row: int, key: str) -> str:
        if key not in _FIGURES:
            return super().text(row, key)
        return figures(self.document, self._places[row])[key] if row in self._places else ""

    def sort_keys(self, key: str) -> Sequence[Any]:
        return [float(each or 0) for each in self.texts(key)] if key in _FIGURES else super().sort_keys(key)

    def changed(self, changes: Changes) -> OtDocument:
        others = {
            row: {key: text for key, text in cells.items() if key != _WEIGHT}
            for row, cells in changes.items()
        }
        document = super().changed(others)
        places, weights = {row: at for at, row in enumerate(document.rows_on)}, list(document.grammar.numbers)
        for row, cells in changes.items():
            try:
                if _WEIGHT in cells and row in places:
                    weights[places[row]] = read_number(cells[_WEIGHT].strip() or "0")
            except InputError as error:
                raise error.at(self.place(row, _WEIGHT)) from None
        if weights == list(document.grammar.numbers):
            return document
        return reweighted(document, Phonotactics(tuple(weights)))

    def with_records(self, records: list[tuple[Constraint, bool]], sources: list[int | None]) -> OtDocument:
        """Once a found constraint is removed, Play weighs the rest. The other learner would find it again."""
        document = super().with_records(records, sources)
        if not document.constraints:
            return document.with_settings(learner="")
        removed = {each for each in self.document.constraints if each.found}.difference(document.constraints)
        return document.with_settings(learner=WEIGH) if removed else document
