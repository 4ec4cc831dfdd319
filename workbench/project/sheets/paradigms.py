"""The sheets of a project that starts from paradigms: the table, and its lexicon."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice

from workbench.core.errors import Fault, InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.paradigms.opacity import opacity
from workbench.core.ot.paradigms.review import Item, Review
from workbench.core.ot.paradigms.table import STEM, Cell, Morpheme, Paradigm, Paradigms, sides_of
from workbench.core.ot.theories import PARALLEL
from workbench.core.wording import listed
from workbench.formats.limits import within
from workbench.formats.tables.paradigms import MOST_INFLECTIONS
from workbench.project.sheets.base import TICKED, Column, RecordSheet, is_ticked
from workbench.project.sheets.words import with_pasted_paradigms

_GLOSS = "gloss"
_NAMED_WORDS, _MOST_FAULTS = 4, 200


def review_of(document: OtDocument) -> Review | None:
    """There is nothing to review until there are constraints and underlying forms."""
    if not (document.paradigms and document.paradigms.analysed and document.constraints and document.words):
        return None
    return Review(document.paradigms, document.words, document.grammar)


def exception_faults(document: OtDocument) -> Iterator[Fault]:
    """Yield a line of the problems list for each word that the grammar does not derive."""
    if not (review := review_of(document)) or not document.words:
        return
    table = review.paradigms
    for cell in islice(review.exceptions(), _MOST_FAULTS):
        input, form = table.input(cell), table.text(cell)
        said = listed(review.outputs(input), "or") or "nothing"
        cause = (
            opacity(document.words.con, document.grammar.costs, input, form)
            if document.theory == PARALLEL
            else ""
        )
        message = f"{table.place(cell)}: {form} is an exception, since /{input}/ gives {said}. {cause}"
        yield Fault(message.strip(), ParadigmsSheet.name, cell.row, str(cell.column))


class ParadigmsSheet(RecordSheet[OtDocument, Paradigm]):
    """An empty cell shows what the grammar predicts. There is a spare column, as there is a spare row."""

    name = "paradigms"
    title = "Paradigms"
    sortable = True

    def __init__(self, document: OtDocument) -> None:
        super().__init__(document)
        assert document.paradigms
        self.table, self.blank = document.paradigms, Paradigm(Morpheme(), ())
        self.hint = (
            "Grey italics are predictions. A hyphen in a form pins a boundary."
            if self.table.analysed
            else "Type or paste a row for each stem, in IPA, and press Play. Name the columns under Lexicon."
        )

    @cached_property
    def _review(self) -> Review | None:
        return review_of(self.document)

    @property
    def records(self) -> Sequence[Paradigm]:
        return self.table.rows

    def columns(self) -> Sequence[Column]:
        headings = map(self.table.heading, range(len(self.table.affixes)))
        forms = [Column(str(place), each, width=9, linguistic=True) for place, each in enumerate(headings)]
        spare = Column(str(len(forms)), "+", "Type here to add a column.", 4, linguistic=True)
        return [Column(_GLOSS, "Gloss", width=8), *forms, spare]

    def cell(self, row: int, key: str) -> Cell | None:
        inside = key != _GLOSS and row < len(self) and int(key) < len(self.table.affixes)
        return Cell(row, int(key)) if inside else None

    def text(self, row: int, key: str) -> str:
        if not (cell := self.cell(row, key)):
            return self.records[row].stem.name if key == _GLOSS else ""
        return self.table.text(cell) or (self._review.prediction(cell) if self._review else "")

    def is_inferred(self, row: int, key: str) -> bool:
        return (cell := self.cell(row, key)) is not None and not self.table.text(cell)

    def input_at(self, row: int, key: str) -> str:
        entry = self.table.words.get(self.cell(row, key) or Cell(row, 0))
        return entry.input if entry else ""

    def with_text(self, record: Paradigm, key: str, text: str) -> Paradigm:
        if key == _GLOSS:
            return record._replace(stem=record.stem._replace(name=text))
        cells = [*record.cells, *[""] * (int(key) + 1 - len(record.cells))]
        cells[int(key)] = text
        return record._replace(cells=tuple(cells))

    def with_records(self, records: list[Paradigm], sources: list[int | None]) -> OtDocument:
        filled = (place + 1 for each in records for place, text in enumerate(each.cells) if text)
        width = max([len(self.table.affixes), *filled])
        within(width, MOST_INFLECTIONS, "columns of forms")
        affixes = (*self.table.affixes, *[Morpheme()] * width)[:width]
        rows = tuple(each._replace(cells=(*each.cells, *[""] * width)[:width]) for each in records)
        return replace(self.document, paradigms=Paradigms(affixes, rows))

    def room_for(self, columns: int) -> Sequence[Column]:
        own = self.columns()
        return [*own, *(Column(str(each - 1), "") for each in range(len(own), columns))]

    def whole_table(self, text: str) -> tuple[OtDocument, tuple[str, ...]] | None:
        return with_pasted_paradigms(self.document, text)


class LexiconSheet(RecordSheet[OtDocument, Morpheme]):
    """The affixes come first, and then the stems."""

    name = "lexicon"
    title = "Lexicon"
    blank = Morpheme()
    hint = "Type over an underlying form to pin it, and press Play again."

    def __init__(self, document: OtDocument) -> None:
        super().__init__(document)
        assert document.paradigms
        self.table, self._worked_out = document.paradigms, cache(self._work_out)

    @cached_property
    def _review(self) -> Review | None:
        return review_of(self.document)

    @cached_property
    def records(self) -> Sequence[Morpheme]:
        return [*self.table.affixes, *self.table.stems]

    def columns(self) -> Sequence[Column]:
        free = "The features that the data leave open. Of the values, the one that is heard is stored."
        return [
            Column("name", "Morpheme", "The heading of a column, or the gloss of a row.", 9),
            Column(
                "underlying",
                "Underlying",
                f"An affix is written as {STEM}a, ku{STEM} or ku{STEM}a.",
                9,
                linguistic=True,
            ),
            Column("pinned", "Pinned", "No learner changes a form that is pinned.", 0, tick=True),
            Column("alternants", "Alternants", width=20, editable=False, linguistic=True),
            Column("open", "Open", free, 16, editable=False, linguistic=True),
        ]

    def _item(self, row: int) -> Item:
        affixes = len(self.table.affixes)
        return Item(row < affixes, row if row < affixes else row - affixes)

    def _work_out(self, row: int, key: str) -> str:
        if not self._review:
            return ""
        if key == "alternants":
            return " ~ ".join(self._review.spelled_alternants(self._item(row)))
        return "; ".join(map(str, self._review.open_features(self._item(row))))

    def text(self, row: int, key: str) -> str:
        morpheme, item = self.records[row], self._item(row)
        if key == "name":
            return self.table.heading(item.place) if item.is_affix else morpheme.name
        if key == "underlying":
            return morpheme.underlying
        if key == "pinned":
            return TICKED if morpheme.pinned else ""
        return self._worked_out(row, key)

    def texts(self, key: str) -> list[str]:
        """Find skips the columns that are worked out, since filling every row would freeze the window."""
        return super().texts(key) if key not in ("alternants", "open") else [""] * len(self)

    def starts_group(self, row: int) -> bool:
        return row == len(self.table.affixes)

    def gloss(self, row: int, key: str, text: str) -> str:
        """Give the reasons for the underlying form or, while another is typed, say what that would do."""
        if not self._review or row >= len(self):
            return ""
        try:
            if key == "underlying" and text.strip() not in ("", self.records[row].underlying):
                return self._review.verdict_on(self._item(row), text.strip())
            return " ".join(self._review.reasons(self._item(row)))
        except InputError as error:
            return f"⚠ {error}"

    def aligned(self, row: int) -> list[list[str]]:
        """Set out a morpheme's underlying form and its alternants, with a segment to a cell."""
        if not self._review or row >= len(self):
            return []
        return [
            [
                *segments,
                f"in {listed(list(map(self.table.text, cells)), most=_NAMED_WORDS)}"
                if cells
                else "underlying",
            ]
            for segments, cells in self._review.aligned(self._item(row))
        ]

    def input_at(self, row: int, key: str) -> str:
        cell = self._review.telling_word(self._item(row)) if self._review and row < len(self) else None
        return self.table.input(cell) if cell else ""

    def with_text(self, record: Morpheme, key: str, text: str) -> Morpheme:
        if key == "pinned":
            if text and not record.underlying:
                raise InputError("there is no underlying form to pin yet; type one")
            return record._replace(pinned=is_ticked(text))
        if key == "name":
            return record._replace(name=text)
        return record._replace(underlying=text, pinned=bool(text))

    def with_records(self, records: list[Morpheme], sources: list[int | None]) -> OtDocument:
        affixes: list[tuple[Morpheme, int | None]] = []
        stems: list[tuple[Morpheme, int | None]] = []
        for place, (record, source) in enumerate(zip(records, sources, strict=True)):
            item = self._item(place if source is None else source)
            (affixes if item.is_affix else stems).append(
                (_tidied(record, item), None if source is None else item.place)
            )
        rows = tuple(
            Paradigm(
                stem,
                tuple(
                    "" if row is None or column is None else self.table.rows[row].cells[column]
                    for _, column in affixes
                ),
            )
            for stem, row in stems
        )
        return replace(self.document, paradigms=Paradigms(tuple(each for each, _ in affixes), rows))

    def question(self, after: OtDocument) -> str:
        lost = len(self.document.forms) - len(after.forms)
        return f"That deletes {lost:,} of the table’s forms too. Go on?" if lost > 0 else ""


def _tidied(morpheme: Morpheme, item: Item) -> Morpheme:
    """Give a typed form its one spelling, so that -a becomes …a."""
    if not morpheme.pinned:
        return morpheme
    text = morpheme.underlying
    return morpheme._replace(underlying=STEM.join(sides_of(text)) if item.is_affix else text.strip("/|-+ "))
